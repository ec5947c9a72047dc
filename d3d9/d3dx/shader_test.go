package d3dx_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

func ExampleAssembleShader() {
	code, err := d3dx.AssembleShader(`
		ps.1.1
		tex t0             ; the base texture
		mul_x2 r0, t0, v0  ; lit, up to twice as bright
	`)
	if err != nil {
		log.Fatal(err)
	}
	text, err := d3dx.DisassembleShader(code)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)

	_, err = d3dx.AssembleShader("ps_1_1\nmov r0, v2")
	fmt.Println(err)
	// Output:
	// ps_1_1
	// tex t0
	// mul_x2 r0, t0, v0
	// AssembleShader: line 2, column 9: ps_1_1 has no register v2: the last is v1 (D3DERR_INVALIDCALL)
}

func TestAssemblyErrorsGiveTheirPlace(t *testing.T) {
	_, err := d3dx.AssembleShader("vs_1_1\n\n  frob r0")
	mistake, ok := errors.AsType[*d3dx.AssemblyError](err)
	if !ok || mistake.Line != 3 || mistake.Column != 3 || !errors.Is(err, d3d9.ErrInvalidCall) {
		t.Errorf("got %v", err)
	}
}

func ExampleAssembleShaderFromFile() {
	files := fstest.MapFS{
		"registers.h": {Data: []byte("#define TINT c3")},
		"tint.psh": {Data: []byte(`
			#include "registers.h"
			ps_1_1
			tex t0
			#ifdef BRIGHT
				mul_x2 r0, t0, TINT
			#else
				mul r0, t0, TINT
			#endif
		`)},
	}
	code, err := d3dx.AssembleShaderFromFile(files, "tint.psh", map[string]string{"BRIGHT": "1"})
	if err != nil {
		log.Fatal(err)
	}
	text, err := d3dx.DisassembleShader(code)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output:
	// ps_1_1
	// tex t0
	// mul_x2 r0, t0, c3
}

func TestAssemblyErrorsGiveTheirFile(t *testing.T) {
	files := fstest.MapFS{"a.vsh": {Data: []byte("vs_1_1\n#include <b.h>")}, "b.h": {Data: []byte("\n frob")}}
	_, err := d3dx.AssembleShaderFromFile(files, "a.vsh", nil)
	mistake, ok := errors.AsType[*d3dx.AssemblyError](err)
	if !ok || mistake.File != "b.h" || !strings.Contains(err.Error(), "b.h: line 2, column 2:") {
		t.Errorf("a mistake in an included file: got %v", err)
	}
	if _, err := d3dx.AssembleShaderFromFile(files, "c.vsh", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	if _, err := d3dx.AssembleShaderFromFile(nil, "a.vsh", nil); !errors.Is(err, d3d9.ErrInvalidCall) {
		t.Errorf("no file system: got %v", err)
	}
}

func TestShaderFromBytes(t *testing.T) {
	want := []uint32{0xffff0101, 0x00000001, 0x800f0000, 0xa0e40003, 0x0000ffff}
	file, _ := binary.Append(nil, binary.LittleEndian, want)
	for _, padding := range []string{"", "\x00", "\r\n", "\x00\x00\x00\x00\x00"} {
		if got, err := d3dx.ShaderFromBytes(append(file, padding...)); !slices.Equal(got, want) {
			t.Errorf("with %q after it: got %x, %v", padding, got, err)
		}
	}
	for data, cause := range map[string]string{
		"":                          "empty",
		string(file[:len(file)-1]):  "stops before its end token",
		"DXBC\x00\x00\x00\x00":      "Direct3D 10",
		"\x01\x09\xff\xfe\x00\x00":  "effect",
		"float4 main() : COLOR {}":  "is text",
		"\x89PNG\r\n\x1a\n\x00\x00": "not the version token",
	} {
		_, err := d3dx.ShaderFromBytes([]byte(data))
		if !errors.Is(err, d3d9.ErrInvalidCall) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want %q", data, err, cause)
		}
	}
}
