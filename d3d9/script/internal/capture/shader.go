package capture

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

func (r *Recorder) useShaders(s *driver.State) {
	have := &r.have
	r.setShader("Vertex", &have.vertexShader, s.VertexShader)
	r.setConstants("Vertex", s.VertexShader, &have.VertexConstants, &s.VertexConstants)
	r.setShader("Pixel", &have.pixelShader, s.PixelShader)
	r.setConstants("Pixel", s.PixelShader, &have.PixelConstants, &s.PixelConstants)
}

// setShader takes the kind as the calls spell it.
func (r *Recorder) setShader(kind string, have *string, shader *driver.Shader) {
	name := "NULL"
	if shader != nil {
		name = r.declareShader(kind, shader)
	}
	if *have != name {
		*have = name
		r.frame.line("Set%sShader(%s);", kind, name)
	}
}

func (r *Recorder) declareShader(kind string, shader *driver.Shader) string {
	if name, ok := r.shaders[shader.Code]; ok {
		return name
	}
	name := r.newName(strings.ToLower(kind) + "Shader")
	r.shaders[shader.Code] = name
	out := r.setUp
	out.print("%s = Create%sShader(", name, kind)
	if assembly, ok := exactAssembly(shader); ok {
		out.line(`AssembleShader(R"(`)
		for line := range strings.Lines(assembly) {
			out.line("\t%s", strings.TrimSuffix(line, "\n"))
		}
		out.print(`)")`)
	} else {
		out.list(len(shader.Code)/4, 8, func(dst []byte, i int) []byte {
			return appendHex(dst, []byte(shader.Code[4*i:][:4]))
		})
	}
	out.line(");")
	return name
}

// exactAssembly returns a shader as text, if a raw string can hold that and it gives the same instructions again.
// The text has the names of the constants, which may be anything.
func exactAssembly(shader *driver.Shader) (assembly string, ok bool) {
	assembly, err := d3dx.DisassembleShader(shader.Tokens)
	if err != nil || strings.Contains(assembly, `)"`) || strings.Contains(assembly, `\`) {
		return "", false
	}
	tokens, err := d3dx.AssembleShader(assembly)
	if err != nil {
		return "", false
	}
	again, err := driver.NewShader(tokens)
	return assembly, err == nil && again.Code == shader.Code
}

// setConstants sets the registers that a shader can read, where they differ from the script's.
func (r *Recorder) setConstants(kind string, shader *driver.Shader, have, want *driver.Constants) {
	if shader == nil {
		return
	}
	call := "Set" + kind + "ShaderConstant"
	read, value := shader.Floats.Read, want.Float
	if shader.Floats.Relative {
		// Past the limit of this device, which may be lower than that of the script's, a register reads as zero.
		reachable := driver.Constants{Floats: want.Reachable()}
		read, value = nil, reachable.Float
		for register := range max(len(reachable.Floats), len(have.Floats)) {
			if _, hidden := shader.Floats.Lookup(register); !hidden {
				read = append(read, register)
			}
		}
	}
	setRegisters(r.frame, call+"F", &have.Floats, read, value, func(v mgl32.Vec4) string { return floats(v[:]...) })
	setRegisters(r.frame, call+"I", &have.Ints, shader.Ints.Read, want.Int, func(v [4]int32) string {
		return fmt.Sprintf("{%d, %d, %d, %d}", v[0], v[1], v[2], v[3])
	})
	setRegisters(r.frame, call+"B", &have.Bools, shader.Bools.Read, want.Bool, boolName)
}

// setRegisters writes a call for each run of registers that change. Those to read are in order.
func setRegisters[T any](out *text, call string, have *[]T, read []int, value func(int) T, spell func(T) string) {
	var changed []int
	for _, register := range read {
		if register >= len(*have) {
			*have = slices.Concat(*have, make([]T, read[len(read)-1]+1-len(*have)))
		}
		if update(&(*have)[register], value(register)) {
			changed = append(changed, register)
		}
	}
	for len(changed) > 0 {
		start, count := changed[0], 1
		for count < len(changed) && changed[count] == start+count {
			count++
		}
		changed = changed[count:]
		out.print("%s(%d, ", call, start)
		out.list(count, 1, func(dst []byte, i int) []byte { return append(dst, spell((*have)[start+i])...) })
		out.line(", %d);", count)
	}
}
