package d3dx_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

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
