package script

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/go-gl/mathgl/mgl32"
)

func deviceAfter(t *testing.T, src string) *d3d9.Device {
	t.Helper()
	dev := newDevice(t, d3d9.Config{Width: 1, Height: 1})
	if err := parse(t, src).Play(dev).Err(); err != nil {
		t.Fatal(err)
	}
	return dev
}

func TestExpressions(t *testing.T) {
	bits := math.Float32bits
	for expression, want := range map[string]uint32{
		"8u": 8, "0L": 0, "-1": math.MaxUint32, "0XfFul": 255, "07": 7, "true": 1, "NULL": 0,
		".5f": bits(0.5), "1.f": bits(1), "1e-3": bits(0.001), "2E+1F": bits(20), "-0.0": 1 << 31,
		"1 + 2 * 3": 7, "(1 + 2) * 3": 9, "7 / 2": 3, "7 / 2.0": bits(3.5), "8 - 2 - 1": 5, "- -3": 3, "+3": 3,
		"1 << 4 | 1": 17, "0xf0 >> 4": 15, "0xff & ~1": 254, "5 ^ 1": 4, "two * two": 4, "(two) * 3": 6,
		"(DWORD)2.9": 2, "(unsigned long)3": 3, "(float)1": bits(1), "float(1) / 4": bits(0.25), "static_cast<DWORD>(1.5)": 1,
		"(BYTE)(0x123456 >> 8)": 0x34, "(unsigned char)-1": 255, "(char)200 + 56": 0, "(WORD)0x12345": 0x2345, "(BYTE)257.9": 1,
		"(unsigned short int)-1": 0xffff, "(short)0xffff": math.MaxUint32, "(bool)0.5": 1, "(BOOL)5": 5, "low": 44, "(DWORD const)2.9": 2,
		"*(DWORD*)&half": bits(0.5), "*((LPDWORD)(&half))": bits(0.5), "*reinterpret_cast<const DWORD*>(&half)": bits(0.5), "FtoDW(2)": bits(2),
		"sqrtf(16)": bits(4), "cos(0)": bits(1), "D3DXToRadian(180)": bits(math.Pi), "3 * sizeof(float)": 12,
		"D3DCOLOR_ARGB(1, 2, 3, 4)": 0x01020304, "D3DCOLOR_RGBA(1, 2, 3, 260)": 0x04010203, "D3DCOLOR_XRGB(1, 2, 3)": 0xff010203,
		"D3DCOLOR_COLORVALUE(1, 0.5, 0, 1)": 0xffff7f00, "D3DTS_WORLDMATRIX(3)": 259, "D3DFVF_TEXCOORDSIZE1(1)": 3 << 18,
		"D3DERR_INVALIDCALL": 0x8876086c, "D3DPTEXTURECAPS_CUBEMAP": 0x800, "D3DVERTEXTEXTURESAMPLER3": 260, "flags": 6, "größe[1]": 9,
		"two *= 3 + 1": 8, "flags &= ~2": 4, "two <<= 2": 8, "half -= 1": bits(-0.5), "D3DTOP_FORCE_DWORD": 0x7fffffff, "(DWORD)app->Target": 5,
	} {
		dev := deviceAfter(t, "const unsigned char low = 300; two = 2; float half = 0.5f; flags = 2; flags |= 4; größe[1] = 9; app = {.Target = 5}; SetRenderState(D3DRS_FOGEND, "+expression+");")
		if got := must(dev.GetRenderState(d3d9.RS_FOGEND)); uint32(got) != want {
			t.Errorf("%s is %#x, want %#x", expression, got, want)
		}
	}
}

func TestSizesAndVectorArithmetic(t *testing.T) {
	const declarations = `struct V { D3DXVECTOR3 at; DWORD color; unsigned short tag[2]; };
		#define N 5
		V braced[] = {{D3DXVECTOR3(0, 0, 0), 0xff, {1, 2}}, {1}}; V flat[] = {0, 0, 0, 0xff, 1, 2,  0, 0, 0, 0xff, 1, 2,  9};
		const unsigned short list[] = {1, 2, 3}; float grid[N + 1][2]; V foreign[COUNT];
		Unknown rows[] = {{1, 2, 3}, {4, 5, 6}}; plain = {1, {2, 3}};
		D3DXCOLOR red(1, 0, 0, 1), grey = 0xff808080; D3DXVECTOR3 eye(3, 0, 4), unset; unset.y = 2;
		D3DLIGHT9 sun; sun.Diffuse = red * 0.5f; D3DXVec3Normalize((D3DXVECTOR3*)&sun.Direction, &eye);
		D3DXVec3Cross(&side, &unset, &eye);`
	bits := math.Float32bits
	for expression, want := range map[string]uint32{
		"sizeof(V)": 20, "sizeof(braced)": 40, "sizeof flat": 60, "sizeof(list)": 6, "sizeof(list) / sizeof(*list)": 3,
		"sizeof(grid)": 48, "sizeof(grid[0])": 8, "_countof(grid)": 6, "sizeof(rows)": 24, "ARRAYSIZE(rows)": 2,
		"sizeof(plain)": 12, "sizeof(sun)": 104, "sizeof(D3DXMATRIX)": 64, "7 % 4": 3, "colors::red": 0xffff0000, "::sqrtf(4)": bits(2),
		"red": 0xffff0000, "(DWORD)(red * 0.5f)": 0x80800000, "red + grey": 0xffff8080, "grey - red": 0x00008080,
		"D3DXCOLOR(0xff102030) * 2": 0xff204060, "(D3DXCOLOR)0x80402010 / 2": 0x40201008, "red *= 0.2": 0x33330000,
		"sun.Diffuse.r": bits(0.5), "sun.Direction.z": bits(0.8), "side.x": bits(8), "unset.z": 0,
		"D3DXVec3Length(&(-eye))": bits(5), "D3DXVec3Dot(&eye, &(eye + unset))": bits(25),
	} {
		dev := deviceAfter(t, declarations+"SetRenderState(D3DRS_FOGEND, "+expression+");")
		if got := must(dev.GetRenderState(d3d9.RS_FOGEND)); uint32(got) != want {
			t.Errorf("%s is %#x, want %#x", expression, got, want)
		}
	}
	for expression, message := range map[string]string{
		"sizeof(foreign)": "size of foreign is not known", "_countof(red)": "expected an array", "1 % 0": "division by zero",
		"red + eye": "have 4 and 3 numbers", "red + 1": "can be added to another", "eye": "expected an integer, found a list",
	} {
		wantMistake(t, declarations+"SetFVF("+expression+");", message)
	}
}

func TestMatrices(t *testing.T) {
	for expression, want := range map[string]mgl32.Vec3{
		"Identity()": {1, 2, 3},
		"Translation(1, 0, 0) * Scaling(2, 3, 4)":             {4, 6, 12},
		"Multiply(Scaling(2, 3, 4), Translation(1,0,0))":      {3, 6, 12},
		"RotationX(D3DX_PI / 2)":                              {1, -3, 2},
		"RotationY(D3DX_PI / 2)":                              {3, 2, -1},
		"RotationZ(D3DX_PI / 2)":                              {-2, 1, 3},
		"Transpose(RotationAxis({0, 0, 5}, D3DX_PI / 2))":     {2, -1, 3},
		"LookAtLH({1, 2, 0}, {1, 2, 9}, {0, 1, 0})":           {0, 0, 3},
		"OrthoLH(4, 8, 1, 5)":                                 {0.5, 0.5, 0.5},
		"OrthoOffCenterLH(0, 2, 0, 2, 0, 3)":                  {0, 1, 1},
		"PerspectiveFovLH(D3DX_PI / 2, 1, 1, 3)":              {1. / 3, 2. / 3, 1},
		"{{1,0,0,0}, {0,1,0,0}, {0,0,1,0}, {5,6,7,1}}":        {6, 8, 10},
		"{._11 = 2, ._43 = 1, ._44 = 1}":                      {2, 0, 1},
		"{.m = {{1,0,0,0}, {0,1,0,0}, {0,0,1,0}, {5,0,0,1}}}": {6, 2, 3},
		"moved *= Scaling(1, 2, 1)":                           {5, 18, 3},
		"moved":                                               {5, 9, 3},
	} {
		dev := deviceAfter(t, "D3DXMatrixIdentity(&moved); moved._42 = 7; moved.m[3][0] = 4; SetTransform(D3DTS_VIEW, "+expression+");")
		if got := mgl32.TransformCoordinate(mgl32.Vec3{1, 2, 3}, must(dev.GetTransform(d3d9.TS_VIEW))); got.Sub(want).Len() > 1e-5 {
			t.Errorf("%s takes (1, 2, 3) to %v, want %v", expression, got, want)
		}
	}
}

func TestStructs(t *testing.T) {
	want := d3d9.Material{Diffuse: d3d9.ColorValue{R: 1, G: 2, B: 3, A: 4}, Ambient: d3d9.ColorValue{R: 5}}
	for _, material := range []string{
		"{{1, 2, 3, 4}, {5}}", "{1, 2, 3, 4, 5,}", "{.Ambient.r = 5, .Diffuse = {1, 2, 3, 4}}", "{{.a = 4, .r = 1, .g = 2, .b = 3}, 5}",
	} {
		if got := deviceAfter(t, "m = "+material+"; other = m; other.Power = 9; SetMaterial(&m);").GetMaterial(); got != want {
			t.Errorf("%s is %+v", material, got)
		}
	}
	if got := deviceAfter(t, "SetScissorRect({.x2 = 3, .top = -2});").GetScissorRect(); got != (d3d9.Rect{Top: -2, Right: 3}) {
		t.Errorf("the rectangle is %+v", got)
	}
}

func TestWhatSurroundsACall(t *testing.T) {
	for _, receiver := range []string{
		"a.b->", "(*device)->", "::device->", "((IDirect3DDevice9*)p)->", "static_cast<IDirect3DDevice9*>(p)->",
		"Singleton<Renderer>::Get()->devices[0].", "(*app).Get()->",
	} {
		for _, statement := range []string{
			"%s;", "hr = %s;", "V(%s);", "ExpectError(D3D_OK, %s);", "{ { %s; } }", "if (SUCCEEDED(%s)) { Finish(); }",
			"if (SUCCEEDED(BeginScene())) { if (SUCCEEDED(Finish())) %s; EndScene(); }",
		} {
			src := fmt.Sprintf(statement, receiver+"SetRenderState(D3DRS_ALPHAREF, 9)")
			if got := must(deviceAfter(t, src).GetRenderState(d3d9.RS_ALPHAREF)); got != 9 {
				t.Errorf("%s sets %d", src, got)
			}
		}
	}
}

func TestConfig(t *testing.T) {
	if c := parse(t, "").Config(); c.Width != 512 || c.Height != 512 {
		t.Errorf("the default is %+v", c)
	}
	if most := newDevice(t, d3d9.Config{Width: 1, Height: 1}).GetDeviceCaps().MaxTextureWidth; most != maxTargetSide {
		t.Errorf("the reference allows a side of %d, and scripts %d", most, maxTargetSide)
	}
	profile := caps.Profiles()[1]
	c := parse(t, fmt.Sprintf("w = 3; Target(w, 2 * w, {.Profile = %q, .VertexProcessing = D3DCREATE_SOFTWARE_VERTEXPROCESSING});", profile)).Config()
	if c.Width != 3 || c.Height != 6 || c.Profile != profile || c.VertexProcessing != d3d9.CREATE_SOFTWARE_VERTEXPROCESSING {
		t.Errorf("got %+v", c)
	}
}

func wantMistake(t *testing.T, src, message string) {
	t.Helper()
	_, err := Parse("s", []byte(src), nil)
	if f, ok := errors.AsType[Failure](err); !ok || f.Kind != Mistake || !strings.Contains(err.Error(), message) {
		t.Errorf("%.80q: got %v, want a mistake with %q", src, err, message)
	}
}

func TestPackedColorValue(t *testing.T) {
	got := deviceAfter(t, "D3DXCOLOR c(0x33ff0066); SetMaterial({c});").GetMaterial().Diffuse
	if want := (d3d9.ColorValue{R: 1, B: 0.4, A: 0.2}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMistakes(t *testing.T) {
	for src, message := range map[string]string{
		`ExpectImage("a.png", 2, 5);`:                               "expected a fraction from 0 to 1",
		"\n dev->SetRendreState(1, 2);":                             "s:2:7: unknown call SetRendreState; did you mean SetRenderState?",
		"SetFVF(D3DFVF_XYZ | D3DFVF_NROMAL);":                       "s:1:21: unknown name D3DFVF_NROMAL; did you mean D3DFVF_NORMAL?",
		"SetFVF(FVF_XYZ);":                                          "did you mean D3DFVF_XYZ?",
		"wall = 1; SetFVF(Wall);":                                   "did you mean wall?",
		"world = 1; SetMaterial(&wrold);":                           "s:1:24: unknown name wrold; did you mean world?",
		"SetLight(0, {.Difuse = {1}});":                             "unknown field Difuse; did you mean Diffuse?",
		"m = Translaton(1, 2, 3);":                                  "did you mean Translation?",
		"/* é\r\n\r é */\tSetFVF(x);":                               "s:3:14: unknown name x",
		"BeginScene() // first\nEndScene();":                        "s:1:13: expected ';' before 'EndScene'",
		"SetFVF(1, 2);":                                             "SetFVF(fvf) cannot take 2 arguments",
		"Scaling(1);":                                               "Scaling takes 3 arguments, not 1",
		"D3DXMatrixIdentity(1);":                                    "expected &name",
		"SetFVF(1.5);":                                              "expected an integer, found a float",
		"SetFVF(0x100000000);":                                      "does not fit in 32 bits",
		"SetFVF(99999999999999999999);":                             "too large",
		"SetFVF(010);":                                              "octal",
		"SetFVF(1x);":                                               "1x is not a number",
		"SetFVF(1 / 0);":                                            "division by zero",
		"SetFVF(BeginScene());":                                     "found a call that gives no value",
		"SetFVF(sizeof(Vertex));":                                   "size of Vertex is not known",
		"SetFVF(D3DFVF_TEXCOORDSIZE2(8));":                          "sets are 0 to 7",
		"SetTexture(0, VertexBuffer({1}));":                         "s:1:15: expected a texture, found a vertex buffer",
		"VertexBuffer({1, {2, \"x\"}});":                            "s:1:22: expected a number, found a string",
		"IndexBuffer(D3DFMT_INDEX16, {1, 65536});":                  "s:1:33: the index 65536 does not fit",
		"SetTransform(2, {1, 2});":                                  "16 numbers, not 2",
		"SetScissorRect({1, 2, 3, 4, 5});":                          "more values than the struct has fields",
		"Clear(2, {{0, 0, 1, 1}}, 1, 0, 0, 0);":                     "the list has 1 rectangle",
		"CubeTexture(1, D3DFMT_L8, {0});":                           "six lists",
		"BeginScene(); Target(1, 1);":                               "must be the first",
		"Target(1, 1, {.Profile = \"abacus\"});":                    "abacus",
		"Target(0, 4);":                                             "s:1:8: a side of the target is from 1 to 8192 pixels, not 0",
		"Target(4, 16385);":                                         "s:1:11: a side of the target",
		"wall = Texture(1, 1, D3DFMT_L8, {0}); SetTexture(0, wal);": "s:1:53: unknown name wal; did you mean wall?",
		"Version(2);":                                               "needs version 2",
		"SetVertexShader(3);":                                       "expected a vertex shader, found an integer",
		"ExpectError(1, 2);":                                        "expected a call",
		"ExpectError(1, ExpectRGB(0, 0, 0, 0));":                    "expected a call",
		"s = {.f = Finish};":                                        "unknown name",
		"t = VertexBuffer({1}); ExpectError(1, t);":                 "expected a call",
		"ExpectRGB(0, 0, 0, -1);":                                   "from 0 up",
		"a = {1, 2":                                                 "expected ',' or '}', found the end",
		"a = \"open\n\";":                                           "s:1:5: the string is not closed",
		"/* open":                                                   "comment is not closed",
		"1 + 2;":                                                    "expected a call or an assignment",
		"for (;;) {}":                                               `no "for"`,
		"if (a) b();":                                               "only condition",
		"if (SUCCEEDED(Finish())) {} else {}":                       `no "else"`,
		"{ Finish();":                                               "expected '}', found the end",
		"Finish(); }":                                               "s:1:11: expected a value",
		"float p[4]; p[1] = 1; SetClipPlane(0, p);":                 "s:1:39: p was set one element at a time",
		"#ifdef A":                                                  "only directives",
		"#define F(x) x":                                            "cannot have parameters",
		"LoadTexture(“a”);":                                         "unexpected character U+201C",
		"caf\xe9 = 1;":                                              "s:1:4: the byte 0xe9 is not UTF-8",
		"\x89PNG\r\n":                                               "not UTF-8",
		"a = 1;\x00":                                                "control character",
		"\xff\xfe\x00\x00a\x00\x00\x00":                             "a script is UTF-8, or UTF-16",
	} {
		wantMistake(t, src, message)
	}
}

func TestTextAsUsersSaveIt(t *testing.T) {
	src := scenes(t)["pasted.d3d"]
	want := play(t, parse(t, src))
	for name, variant := range map[string]string{
		"byte-order mark":    "\ufeff" + src,
		"CRLF":               strings.ReplaceAll(src, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(src, "\n", "\r"),
		"tabs":               strings.ReplaceAll(src, " ", "\t"),
		"no-break spaces":    strings.ReplaceAll(src, " ", "\u00a0"),
		"non-ASCII names":    strings.NewReplacer("paint", "peinturé", "sun", "太陽", "habits", "習慣").Replace(src),
		"Latin-1 in comment": "// caf\xe9\n" + src,
		"DOS end of file":    src + "\x1a",
	} {
		if !bytes.Equal(play(t, parse(t, variant)).Pix, want.Pix) {
			t.Errorf("%s changes the picture", name)
		}
	}
	for _, mark := range []string{"", "\ufeff"} {
		var little, big []byte
		for _, unit := range utf16.Encode([]rune(mark + src)) {
			little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
		}
		for _, text := range []string{string(little), string(big)} {
			if mark == "" {
				wantMistake(t, text, "UTF-16 with a byte-order mark")
			} else if !bytes.Equal(play(t, parse(t, text)).Pix, want.Pix) {
				t.Error("UTF-16 changes the picture")
			}
		}
	}
}

func TestLimits(t *testing.T) {
	doubled := func(n int) string { return "a = {1};" + strings.Repeat("a = {a, a};", n) }
	for src, message := range map[string]string{
		"a = " + strings.Repeat("(", 1000):                                      "nested more than the limit",
		"a = " + strings.Repeat("{", 1000):                                      "nested more than the limit",
		"a = " + strings.Repeat("- ", 1000):                                     "nested more than the limit",
		strings.Repeat("a = ", 1000):                                            "nested more than the limit",
		"a = 1;" + strings.Repeat("a = {a};", 1000):                             "nested more than the limit",
		"a" + strings.Repeat(".a", 1000):                                        "more than the limit",
		doubled(60):                                                             "list has more than the limit",
		"a = {};" + strings.Repeat("a = {a, a};", 60):                           "list has more than the limit",
		doubled(23) + "VertexBuffer(a);":                                        "grow by more than the limit",
		doubled(23) + "Texture(1, 1, D3DFMT_L8, a);":                            "grow by more than the limit",
		doubled(23) + "SetMaterial(a);":                                         "grow by more than the limit",
		doubled(23) + "b = a * a;":                                              "far more",
		doubled(16) + strings.Repeat("VertexBuffer({a});", 1000):                "grow by more than the limit",
		strings.Repeat("Finish();", lang.MaxBrackets+1):                         "calls and lists",
		"Finish(" + strings.Repeat("0,", 1000):                                  "so many arguments",
		strings.Repeat("CreateTexture(8192, 8192, 1, 0, 21, 1);\n", 99):         "s:5:1: the script's resources take more than the limit of 1024 MiB",
		"CreateVolumeTexture(0x7fffffff, 0x7fffffff, 0x7fffffff, 0, 0, 21, 1);": "resources take more",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantMistake(t, src, message)
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 64<<20 {
			t.Errorf("%.40q took %d MiB to refuse", src, (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
	// What is released or refused does not count, and a list is decoded once however often it is used.
	parse(t, strings.Repeat("t = CreateTexture(8192, 8192, 1, 0, 21, 1); Release(t); ExpectError(1, CreateTexture(99999, 99999, 1, 0, 21, 1));", 99))
	parse(t, doubled(16)+strings.Repeat("DrawPrimitiveUP(1, 1, a);", 1000))
}
