package d3dx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/asm"
)

// AssemblyError is a mistake in a shader's assembly.
type AssemblyError struct {
	File         string // "" for the text that [AssembleShader] was given
	Line, Column int    // from 1; columns count characters
	Message      string
}

// Error returns the place and the message.
func (e *AssemblyError) Error() string { return (*asm.Error)(e).Error() }

// AssembleShader returns the bytecode of a shader in Direct3D's assembly, from vs_1_1 to vs_3_0 or ps_1_1 to ps_3_0.
// It also takes the listings that fxc and [DisassembleShader] write. Letter case does not matter. Comments start with
// "//" or ";", or stand between "/*" and "*/". #define works without arguments, and #if, #ifdef and their kin work as
// in C. For #include, use [AssembleShaderFromFile].
//
// The shader is checked against the rules of its version. An error wraps an [*AssemblyError] and
// [d3d9.ErrInvalidCall]. The text may be at most 4 MiB long.
func AssembleShader(source string) ([]uint32, error) {
	code, err := asm.Assemble(source)
	return code, assemblyError("AssembleShader", err)
}

// AssembleShaderFromFile is [AssembleShader] for a file, which may include others. #include takes a path from the
// folder of the file that it stands in, with either kind of slash and in any letter case, and opens nothing outside
// fsys. defines, which may be nil, has the names and texts of the macros that the file starts with.
//
// If the file itself cannot be read, the error wraps that of fsys.
func AssembleShaderFromFile(fsys fs.FS, name string, defines map[string]string) ([]uint32, error) {
	const call = "AssembleShaderFromFile"
	if fsys == nil {
		return nil, shaderError(call, errors.New("the file system is nil"))
	}
	code, err := asm.AssembleFile(fsys, name, defines)
	return code, assemblyError(call, err)
}

func assemblyError(call string, err error) error {
	if mistake, ok := errors.AsType[*asm.Error](err); ok {
		return shaderError(call, (*AssemblyError)(mistake))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", call, err)
	}
	return nil
}

// DisassembleShader returns bytecode as text that [AssembleShader] turns into the same instructions. If the shader
// was compiled from HLSL, a comment lists the registers of its constants.
func DisassembleShader(code []uint32) (string, error) {
	text, err := asm.Disassemble(code)
	if err != nil {
		return "", shaderError("DisassembleShader", err)
	}
	// A device ignores the table, so the lack of one, or a broken one, hides nothing that runs.
	if table, err := GetShaderConstantTable(code); err == nil {
		text = table.comment() + text
	}
	return text, nil
}

// ShaderFromBytes returns the bytecode in a compiled shader's file, such as fxc writes with /Fo.
func ShaderFromBytes(data []byte) ([]uint32, error) {
	const call = "ShaderFromBytes"
	const effectMark = "\x01\x09\xff\xfe"
	switch {
	case bytes.HasPrefix(data, []byte("DXBC")):
		return nil, shaderError(call, errors.New("the shader is for Direct3D 10 or later; compile it for model 3 or less"))
	case bytes.HasPrefix(data, []byte(effectMark)):
		return nil, shaderError(call, errors.New("the file is a whole effect; compile each of its shaders alone"))
	case len(data) > 0 && bytes.IndexByte(data, 0) < 0:
		return nil, shaderError(call, errors.New("the file is text: assemble it, or if it is HLSL, compile it"))
	}
	code := make([]uint32, len(data)/4)
	for i := range code {
		code[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	listing, err := bytecode.Parse(code)
	if err != nil {
		return nil, shaderError(call, err)
	}
	return code[:listing.Length], nil
}

func shaderError(call string, reason error) error {
	return fmt.Errorf("%s: %w (%w)", call, reason, d3d9.ErrInvalidCall)
}
