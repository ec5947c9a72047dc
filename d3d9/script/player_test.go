package script

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

func TestScenes(t *testing.T) {
	for name, src := range scenes(t) {
		t.Run(name, func(t *testing.T) {
			s := parse(t, src)
			result := s.Play(newDevice(t, s.Config()))
			if want := strings.Count(src, "Expect"); result.Err() != nil || result.Checks != want {
				t.Errorf("%d checks of %d were made; failures: %v", result.Checks, want, result.Err())
			}
		})
	}
}

func TestFailures(t *testing.T) {
	const quad = "SetFVF(D3DFVF_XYZ); q = {0,0,0, 0,1,0, 1,0,0};"
	for _, c := range []struct {
		src     string
		kind    FailureKind
		message string
	}{
		{"ExpectPixel(0, 0, 0x02000000, 1);", CheckFailed, "at (0, 0) expected 0x02000000 within 1, got 0x00000000"},
		{"ExpectRGB(1, 0, 0x0000ff, 0);", CheckFailed, "expected 0x0000ff within 0, got 0x000000"},
		{"ExpectRGB(2, 0, 0, 0);", Mistake, "outside the 2×2 picture"},
		{"ExpectError(D3DERR_INVALIDCALL, BeginScene());", CheckFailed, "but the call succeeded"},
		{"ExpectError(D3DERR_NOTAVAILABLE, EndScene());", CheckFailed, "expected D3DERR_NOTAVAILABLE, got EndScene"},
		{"ExpectError(D3D_OK, EndScene());", CheckFailed, "expected D3D_OK"},
		{"e = CreateQuery(D3DQUERYTYPE_EVENT); ExpectQuery(e, 3, 1);", CheckFailed, "give 3 within 1, got 1"},
		{"ExpectVertices(VertexBuffer({1, 2}), 4, {2.5}, 0.25);", CheckFailed, "at byte 4 expected 2.5"},
		{"ExpectVertices(VertexBuffer({0x10}), 0, {0x12}, 9);", CheckFailed, "at byte 0 expected"},
		{"SetTextureStageState(8, D3DTSS_COLOROP, 1);", CallFailed, "stages are 0 to 7"},
		{"SetTextureStageState(256, D3DTSS_COLOROP, 1);", CallFailed, "stages are 0 to 7"},
		{"SetRenderState(0x10007, 1);", CallFailed, "no such state"},
		{"SetRenderState(D3DRS_ALPHAREF, 0.5);", CallFailed, "float"},
		{"SetTexture(-1, NULL);", CallFailed, "samplers"},
		{"SetRenderTarget(0, NULL);", CallFailed, "nil"},
		{"b = VertexBuffer({1}); Release(b); WriteBuffer(b, 0, {1}, 0);", CallFailed, "released"},
		{"SetTexture(0, m_pWall);", Mistake, "unknown texture m_pWall"},
		{"SetTexture(0, (LPDIRECT3DBASETEXTURE9)level->textures[i]);", Mistake, "unknown texture level"},
		{"IDirect3DTexture9* wall; ExpectError(D3DERR_INVALIDCALL, SetTexture(0, wall));", Mistake, "unknown texture wall"},
		{`LoadTexture("a.png");`, Mistake, "no files"},
		{"WriteTexels(CubeTexture(1, D3DFMT_L8, {0},{0},{0},{0},{0},{0}), 0, NULL, {0});", Mistake, "needs a 2D texture"},
		{"Texture(1, 1, D3DFMT_L8, {256});", Mistake, "9 bits"},
		{"Texture(1, 1, D3DFMT_A8R8G8B8, {0.5});", Mistake, "float"},
		{"ExpectError(D3DERR_INVALIDCALL, b = CreateStateBlock(9)); Apply(b);", Mistake, "did not make a state block"},
		{"b = VertexBuffer({1}); b->Lock(0, 0, &p, 0); memcpy(p, {1, 2}, 8);", Mistake, "8 bytes do not fit in the 4"},
		{"b = VertexBuffer({1}); b->Lock(0, 0, &p, 0); b->Unlock(); memcpy(p, {1}, 4);", Mistake, "has been unlocked"},
		// A short list never satisfies ExpectError.
		{"ExpectError(D3DERR_INVALIDCALL, Texture(2, 2, D3DFMT_L8, {1, 2}));", Mistake, "need 4 values, and the list has 2"},
		{quad + "ExpectError(D3DERR_INVALIDCALL, DrawPrimitiveUP(D3DPT_TRIANGLEFAN, 2, q));", Mistake, "needs 4 vertices"},
		{quad + "ExpectError(D3DERR_INVALIDCALL, DrawIndexedPrimitiveUP(D3DPT_LINELIST, 0, 3, 1, {0, 3}, D3DFMT_INDEX16, q));", Mistake, "needs 4 vertices"},
		{quad + "ExpectError(D3DERR_INVALIDCALL, DrawIndexedPrimitiveUP(D3DPT_LINESTRIP, 0, 3, 2, {0, 1}, D3DFMT_INDEX32, q));", Mistake, "needs 3 indices"},
	} {
		s := parse(t, "Target(2, 2);\n"+c.src+"\nExpectPixel(1, 1, 0, 0);")
		config := s.Config()
		config.Strict = true
		result := s.Play(newDevice(t, config))
		if len(result.Failures) != 1 || result.Checks != 1+strings.Count(c.src, "Expect") {
			t.Errorf("%s: %d checks, and failures %v", c.src, result.Checks, result.Failures)
		} else if f := result.Failures[0]; f.Kind != c.kind || f.Line != 2 || !strings.Contains(f.Message, c.message) {
			t.Errorf("%s: got the %v %v, want a %v with %q", c.src, f.Kind, f, c.kind, c.message)
		}
	}
}

func TestWritesOutsideATexture(t *testing.T) {
	const textures = `Target(1, 1);
		flat = CreateTexture(4, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED);
		solid = CreateVolumeTexture(4, 4, 4, 1, 0, D3DFMT_L8, D3DPOOL_MANAGED);`
	for call, mistakes := range map[string]int{
		"WriteTexels(flat, 0, {2, 2, 9, 9}, {1});":              1,
		"WriteTexels(flat, 0, {-1, 0, 4, 4}, {1});":             1,
		"WriteVolumeTexels(solid, 0, {0, 0, 4, 4, 3, 5}, {1});": 1,
		"WriteTexels(flat, 0, {2, 2, 2, 2}, {1});":              0,
		"WriteTexels(flat, 0, {3, 0, 1, 4}, {1});":              0,
	} {
		s := parse(t, textures+call+"WriteTexels(flat, 0, NULL, {1}); WriteVolumeTexels(solid, 0, NULL, {1});")
		failures := s.Play(newDevice(t, s.Config())).Failures
		if len(failures) != mistakes || mistakes > 0 && !strings.Contains(failures[0].Message, "reach outside") {
			t.Errorf("%s: got %v, want %d mistakes", call, failures, mistakes)
		}
	}
}

func TestWithoutAWorkingDevice(t *testing.T) {
	s := parse(t, "Target(1, 1); WriteDepthStencil({0});")
	closed := newDevice(t, s.Config())
	closed.Close()
	for _, dev := range []*d3d9.Device{nil, {}, closed} {
		if failures := s.Play(dev).Failures; len(failures) != 1 || failures[0].Kind != CallFailed {
			t.Errorf("the failures are %v, want one failed call", failures)
		}
		if _, err := Capture(dev).Stop(); err == nil {
			t.Error("a capture succeeded")
		}
	}
}

func TestFailureDetails(t *testing.T) {
	s := parse(t, "Target(2, 2);\n  dev->EndScene();\nExpectRGB(1, 0, 0x102030, 3);")
	result := s.Play(newDevice(t, s.Config()))
	if !errors.Is(result.Err(), d3d9.ErrInvalidCall) || !strings.HasPrefix(result.Err().Error(), "test.d3d:2:8: EndScene") {
		t.Errorf("the failures are %v", result.Err())
	}
	if got, want := *result.Failures[1].Pixel, (PixelMismatch{1, 0, 0xff102030, 0xff000000, 3}); got != want {
		t.Errorf("the pixel is %+v, want %+v", got, want)
	}
}

func TestPlayerParts(t *testing.T) {
	s := parse(t, `Target(1, 1);
		SetRenderState(D3DRS_ALPHABLENDENABLE, TRUE); SetRenderState(D3DRS_DESTBLEND, D3DBLEND_ONE); SetFVF(D3DFVF_XYZRHW | D3DFVF_DIFFUSE);
		BeginScene();
		DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0, 1, 0x01020304});
		SetRenderTarget(0, NULL);
		EndScene();
		ExpectPixel(0, 0, 0x0306090c, 0);`)
	var p *Player
	var lines []int
	config := s.Config()
	config.OnError = func(error) { lines = append(lines, p.Position().Line) }
	p = s.NewPlayer(newDevice(t, config))
	defer p.Close()
	p.SetUp()
	for range 3 {
		p.Frame()
	}
	p.Rest()
	if r := p.Result(); !s.HasFrame() || r.Checks != 1 || len(r.Failures) != 1 || r.Failures[0].Line != 5 {
		t.Errorf("three frames gave %+v", r)
	}
	if !slices.Equal(lines, []int{5, 5, 5}) || p.Position().Line != 0 {
		t.Errorf("the hook saw lines %v, and the idle player is at %v", lines, p.Position())
	}
	for _, src := range []string{"", "BeginScene();", "EndScene(); BeginScene();"} {
		if parse(t, src).HasFrame() {
			t.Errorf("%q has a frame", src)
		}
	}
}

func TestPlayOnManyDevices(t *testing.T) {
	s := parse(t, scenes(t)["surfaces.d3d"])
	want := play(t, s)
	var group sync.WaitGroup
	for range 4 {
		dev := newDevice(t, s.Config())
		group.Go(func() {
			if err := s.Play(dev).Err(); err != nil || !bytes.Equal(must(dev.Image()).Pix, want.Pix) {
				t.Errorf("another device drew another picture; failures: %v", err)
			}
		})
	}
	group.Wait()
}

// idle is a driver that draws nothing, and counts the textures and buffers that are destroyed.
type idle struct {
	driver.Driver
	textures, buffersDestroyed int
}

func (*idle) Draw(*driver.State, *driver.Draw) {}

func (*idle) Clear(driver.Clear) {}

func (d *idle) CreateTexture(t *driver.Texture) error {
	d.textures++
	return d.Driver.CreateTexture(t)
}

func (d *idle) DestroyTexture(*driver.Texture) { d.textures-- }

func (d *idle) DestroyBuffer(*driver.Buffer) { d.buffersDestroyed++ }

func idlePlayer(t testing.TB, src string) (*Player, *idle) {
	s := parse(t, src)
	dev := newDevice(t, s.Config())
	drv := &idle{Driver: driver.CoreOf(dev).Driver}
	driver.CoreOf(dev).Driver = drv
	p := s.NewPlayer(dev)
	p.SetUp()
	return p, drv
}

func TestCloseLeavesNothing(t *testing.T) {
	p, drv := idlePlayer(t, `Target(2, 2); a = CreateRenderTarget(1, 1, D3DFMT_A8R8G8B8); SetRenderTarget(0, a); b = GetRenderTarget(0);
		SetRenderTarget(0, BackBuffer); Release(a); Release(a);
		BeginScene(); Texture(1, 1, D3DFMT_L8, {0}); VertexBuffer({0}); Texture(2, 2, D3DFMT_L8, {0, 0}); EndScene();
		BeginScene(); BeginStateBlock();`)
	for range 3 {
		p.Frame()
	}
	if drv.textures != 2 {
		t.Errorf("%d textures are alive after three frames, want the target and the last frame's", drv.textures)
	}
	p.Rest()
	p.Close()
	if drv.textures != 0 || drv.buffersDestroyed != 3 {
		t.Errorf("%d textures are left, and %d buffers of 3 were destroyed", drv.textures, drv.buffersDestroyed)
	}
	if err := errors.Join(p.dev.BeginScene(), p.dev.BeginStateBlock()); err != nil {
		t.Error(err)
	}
}

func TestAReleasedResourceIsLetGo(t *testing.T) {
	p, _ := idlePlayer(t, strings.Repeat("t = Texture(1, 1, D3DFMT_L8, {0}); SetTexture(0, t); Release(t); Release(CreateStateBlock(1));", 3))
	for n, r := range p.resources {
		if r.texture != nil || r.block != nil {
			t.Errorf("the player still holds object %d", n)
		}
	}
}

// reader counts the pictures that are read back.
type reader struct {
	driver.Driver
	reads int
}

func (d *reader) Read(s driver.Surface, m pixel.Image) error {
	d.reads++
	return d.Driver.Read(s, m)
}

func TestChecksInARowReadEachSurfaceOnce(t *testing.T) {
	checks := strings.Repeat(`ExpectTexel(BackBuffer, 0, 0, c, 0); ExpectTexel(GetSurfaceLevel(t, 0), 0, 0, c, 0);
		ExpectPixel(0, 0, c, 0); ExpectTexel(t, 0, 0, c, 0);`, 5)
	const fill = "ColorFill(BackBuffer, NULL, c); ColorFill(t, NULL, c);"
	s := parse(t, "Target(1, 1); t = CreateTexture(1, 1, 1, D3DUSAGE_RENDERTARGET, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);"+
		"c = 1;"+fill+checks+"c = 2;"+fill+checks)
	dev := newDevice(t, s.Config())
	drv := &reader{Driver: driver.CoreOf(dev).Driver}
	driver.CoreOf(dev).Driver = drv
	if err := s.Play(dev).Err(); err != nil || drv.reads != 2*3 {
		t.Errorf("%d reads; failures: %v", drv.reads, err)
	}
}

func TestFrameAllocatesNothing(t *testing.T) {
	p, _ := idlePlayer(t, `Target(2, 2); t = Texture(2, 2, D3DFMT_L8, {0}); v = VertexBuffer({0, 0, 0}); i = IndexBuffer(D3DFMT_INDEX16, {0});
		b = CreateStateBlock(D3DSBT_ALL);
		BeginScene(); Apply(b); Clear(1, {0, 0, 1, 1}, D3DCLEAR_TARGET, 0, 1, 0);
		SetRenderState(D3DRS_TEXTUREFACTOR, 0x12345678); SetRenderState(D3DRS_FOGEND, 7.5);
		SetTextureStageState(1, D3DTSS_CONSTANT, 0x12345678); SetSamplerState(D3DDMAPSAMPLER, D3DSAMP_BORDERCOLOR, 0x12345678);
		SetTexture(0, t); WriteTexels(t, 0, {0, 0, 1, 1}, {1}); WriteBuffer(v, 0, {1}, 0); SetRenderTarget(0, BackBuffer);
		SetTransform(D3DTS_WORLD, RotationX(1)); SetMaterial({}); SetLight(0, {D3DLIGHT_POINT}); LightEnable(0, TRUE);
		SetFVF(D3DFVF_XYZ); SetStreamSource(0, v, 0, 12); SetIndices(i);
		DrawPrimitive(D3DPT_POINTLIST, 0, 1); DrawIndexedPrimitive(D3DPT_POINTLIST, 0, 0, 1, 0, 1);
		SetFVF(D3DFVF_XYZRHW); DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0, 1});
		SetFVF(D3DFVF_XYZ); DrawIndexedPrimitiveUP(D3DPT_POINTLIST, 0, 1, 1, {0}, D3DFMT_INDEX16, {0, 0, 0});
		EndScene();`)
	if n := testing.AllocsPerRun(10, p.Frame); n != 0 || p.Result().Err() != nil {
		t.Errorf("a frame allocates %v times; failures: %v", n, p.Result().Err())
	}
}

const stateCallCount = 30000

func stateCallScript() string {
	var src strings.Builder
	src.WriteString("BeginScene();\n")
	for i := range stateCallCount {
		fmt.Fprintf(&src, "SetTextureStageState(%d, D3DTSS_COLORARG1, D3DTA_TEXTURE);\n", i%8)
	}
	return src.String() + "EndScene();"
}

// BenchmarkStateCall plays calls that change nothing. The player's own cost is the difference from "direct".
func BenchmarkStateCall(b *testing.B) {
	p, _ := idlePlayer(b, stateCallScript())
	direct := func() {
		for i := range stateCallCount {
			p.dev.SetTextureStageState(i%8, d3d9.TSS_COLORARG1, d3d9.DWORD(d3d9.TA_TEXTURE))
		}
	}
	for name, frame := range map[string]func(){"script": p.Frame, "direct": direct} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				frame()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*stateCallCount), "ns/call")
		})
	}
}

func BenchmarkParse(b *testing.B) {
	for name, src := range map[string]string{
		"calls":  stateCallScript(),
		"texels": "Texture(512, 512, D3DFMT_A8R8G8B8, {" + strings.Repeat("0xff8040c0, ", 512*512) + "});",
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				parse(b, src)
			}
		})
	}
}
