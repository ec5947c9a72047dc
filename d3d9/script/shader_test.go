package script

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
)

func TestMistakesInShaders(t *testing.T) {
	for src, want := range map[string]string{
		"a = AssembleShader(R\"(\n  ps_2_0\n  bad r0\n)\");":               "s:3:3: ",
		"a = AssembleShader(R\"(\r\n  ps_2_0\r\nbad r0\r\n)\");":           "s:3:1: ",
		"a = AssembleShader(R\"x(ps_2_0 /* é)\" */ bad)x\");":              "s:1:41: ",
		"a = AssembleShader(\"ps_2_0\\r\\n\" // one\n  \"\\tbad r0\\n\");": "s:2:6: ",
		"a = AssembleShader(\"ps_2_0 // \\\"\\n\"\n\"bad\");":              "s:2:2: ",
		"text = R\"(ps_2_0\n bad)\";\na = AssembleShader(text);":           "s:2:2: ",
		"a = R\"tag(text)\";":                  `s:1:5: the raw string is not closed by )tag"`,
		"a = R\"text\";":                       "a raw string starts with",
		"a = 'ab';":                            "s:1:5: expected one ASCII character",
		"a = CreatePixelShader({0xffff0101});": "no end token",
		"a = CreatePixelShader({0xffff0101, 0x0001fffe, 0x0000ffff});":      "no end token",
		"SetPixelShaderConstantF(0, {1, 2, 3, 4, 5, 6, 7}, 2);":             "the count is 2, and the list fills 1 register",
		"SetVertexShaderConstantB(0, {1}, -1);":                             "the count is 4294967295",
		"SetVertexShaderConstantI(0, {1, 2, 3, 0.5}, 1);":                   "expected an integer",
		"SetVertexShader(CreatePixelShader({0xffff0101, 0x0000ffff}));":     "expected a vertex shader, found a pixel shader",
		"ExpectError(D3DERR_INVALIDCALL, CreatePixelShader({0xffff0101}));": "no end token",
	} {
		_, err := Parse("s", []byte(src), nil)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", src, err, want)
		}
	}
}

func TestLoadShader(t *testing.T) {
	good := []uint32{0xffff0101, 0x00000001, 0x800f0000, 0x90e40000, 0x0000ffff}
	files := fstest.MapFS{
		"Good.pso":   {Data: d3d9.Bytes(good)},
		"opcode.pso": {Data: d3d9.Bytes([]uint32{0xffff0101, 0x70, 0x0000ffff})},
		"cut.pso":    {Data: d3d9.Bytes(good[:4])},
		"text.hlsl":  {Data: []byte("float4 main() : COLOR { return 1; }")},
	}
	for src, want := range map[string]string{
		`code = LoadShader("good.pso"); SetPixelShader(CreatePixelShader(code));`:       "",
		`ExpectError(D3DERR_INVALIDCALL, CreateVertexShader(LoadShader("good.pso")));`:  "",
		`ExpectError(D3DERR_INVALIDCALL, CreatePixelShader(LoadShader("opcode.pso")));`: "",
		`ExpectError(D3DERR_INVALIDCALL, CreatePixelShader(LoadShader("cut.pso")));`:    "cut.pso",
		`code = LoadShader("text.hlsl");`:                                               "the file is text",
		`code = LoadShader("missing.pso");`:                                             "missing.pso",
		`ExpectPixelShaderConstantB(3, {TRUE}, 1);`:                                     "expected register 3 to hold true, got false",
	} {
		s := must(Parse("s", []byte("Target(1, 1);"+src), files))
		err := s.Play(newDevice(t, s.Config())).Err()
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", src, err, want)
		}
	}
}
