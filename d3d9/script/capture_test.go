package script

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// captureFrom plays a script, recording from one of its calls on, and returns the final picture too.
func captureFrom(t *testing.T, s *Script, start int) (*Recording, []byte) {
	t.Helper()
	dev := newDevice(t, s.Config())
	p := s.NewPlayer(dev)
	p.run(0, start)
	recorder := Capture(dev)
	recorder.Checks = true
	p.run(start, len(s.instructions))
	recording, err := recorder.Stop()
	if err != nil {
		t.Fatal(err)
	}
	return recording, must(dev.Image()).Pix
}

func TestCaptureFromEveryCall(t *testing.T) {
	for name, src := range scenesWithShaders(t) {
		s := parse(t, src)
		for start := range len(s.instructions) + 1 {
			recording, want := captureFrom(t, s, start)
			replay := parse(t, string(recording.Source))
			dev := newDevice(t, replay.Config())
			result := replay.Play(dev)
			exact := bytes.Equal(must(dev.Image()).Pix, want) && result.Err() == nil
			refused := slices.ContainsFunc(result.Failures, func(f Failure) bool { return f.Kind != CheckFailed })
			if refused || result.Checks == 0 || !exact && (start == 0 || recording.Caveats == nil) {
				t.Fatalf("%s from call %d replays differently: %v\n%s", name, start, result.Err(), recording.Source)
			}
		}
	}
}

func TestCapturedFrameRepeats(t *testing.T) {
	for name, src := range scenes(t) {
		s := parse(t, src)
		if !s.HasFrame() {
			continue
		}
		recording, want := captureFrom(t, s, s.frameStart)
		replay := parse(t, string(recording.Source))
		p := replay.NewPlayer(newDevice(t, replay.Config()))
		p.SetUp()
		for frame := range 3 {
			if p.Frame(); !bytes.Equal(must(p.dev.Image()).Pix, want) || p.Result().Err() != nil {
				t.Fatalf("%s differs in frame %d: %v\n%s", name, frame, p.Result().Err(), recording.Source)
			}
		}
	}
}

func TestCaptureKeepsToTheCoreCalls(t *testing.T) {
	for _, name := range []string{"states.d3d", "buffers.d3d", "pasted.d3d"} {
		s := parse(t, scenes(t)[name])
		recording, _ := captureFrom(t, s, len(s.instructions)/2)
		for _, call := range regexp.MustCompile(`(?m)^(?:\w+ = )?(\w+)\(`).FindAllSubmatch(recording.Source, -1) {
			if !slices.Contains(coreCalls, string(call[1])) && string(call[1]) != "WriteDepthStencil" {
				t.Errorf("the capture of %s uses %s", name, call[1])
			}
		}
	}
}

// Every state, set to a random value that it takes, must read back with the same bits.
func TestCaptureKeepsEveryState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	floats := []float32{7.038531e-26, float32(math.Inf(-1)), float32(math.NaN()), 1e20, 16777216, 0.1, 3, math.SmallestNonzeroFloat32}
	word := func() d3d9.DWORD {
		words := []uint32{random.Uint32(), random.Uint32N(8), random.Uint32N(64), math.Float32bits(floats[random.IntN(len(floats))])}
		return d3d9.DWORD(words[random.IntN(len(words))])
	}
	for range 20 {
		dev := newDevice(t, d3d9.Config{Width: 1, Height: 1})
		for state := range driver.RenderStates { // a refused value changes nothing
			dev.SetRenderState(d3d9.RenderState(state), word())
			dev.SetTextureStageState(random.IntN(8), d3d9.TextureStageState(state%driver.StageStates), word())
			dev.SetSamplerState(random.IntN(8), d3d9.SamplerState(state%driver.SamplerStates), word())
		}
		var m mgl32.Mat4
		for i := range m {
			m[i] = floats[random.IntN(len(floats))]
		}
		recorder := Capture(dev)
		if err := errors.Join(dev.SetTransform(d3d9.TS_WORLDMATRIX(200), m), dev.SetFVF(d3d9.FVF_XYZRHW),
			dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, d3d9.Bytes(m[:4]), 16)); err != nil {
			t.Fatal(err)
		}
		recording := must(recorder.Stop())
		other := newDevice(t, dev.Config())
		err := parse(t, string(recording.Source)).Play(other).Err()
		want, got := driver.CoreOf(dev).State, driver.CoreOf(other).State
		if err != nil || got.Render != want.Render || got.Stage != want.Stage || got.Sampler != want.Sampler || fmt.Sprint(got.World[200]) != fmt.Sprint(m) {
			t.Fatalf("the states differ; failures: %v\n%s", err, recording.Source)
		}
	}
}

func TestCaptureSpellsStatesOnce(t *testing.T) {
	calls := []string{
		"SetRenderState(D3DRS_CULLMODE, D3DCULL_NONE);", "SetRenderState(D3DRS_FOGEND, 5.0);", "SetRenderState(D3DRS_LIGHTING, FALSE);",
		"SetRenderState(D3DRS_AMBIENT, 0x00102030);", "SetTextureStageState(1, D3DTSS_COLORARG2, D3DTA_TFACTOR | D3DTA_COMPLEMENT);",
		"SetSamplerState(2, D3DSAMP_ADDRESSU, D3DTADDRESS_CLAMP);", "SetFVF(D3DFVF_XYZ | D3DFVF_DIFFUSE);",
	}
	const draw = "DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0.1, -0.0, 1, 0xff00ff00}, 16);"
	recording, _ := captureFrom(t, parse(t, strings.Repeat(strings.Join(calls, "")+draw, 2)), 0)
	src := string(recording.Source)
	for _, call := range calls {
		if strings.Count(src, call) != 1 || strings.Count(src, draw) != 2 {
			t.Fatalf("want %s once and two draws in\n%s", call, src)
		}
	}
}

func TestCaptureHoldsOnlyTheEarlierDepthThatIsUsed(t *testing.T) {
	const earlier = "Target(2, 2); Clear(1, {1, 0, 2, 2}, D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL, 0, 0, 7);"
	const draw = "SetFVF(D3DFVF_XYZRHW); DrawPrimitiveUP(D3DPT_POINTLIST, 1, {1, 0, 0.5, 1});"
	const clearDepth = "Clear(0, NULL, D3DCLEAR_ZBUFFER, 0, 1, 0);"
	const testStencil = "SetRenderState(D3DRS_STENCILENABLE, TRUE); SetRenderState(D3DRS_STENCILFUNC, D3DCMP_EQUAL);"
	for frame, want := range map[string]string{
		"":         "0xffffff00, 0,",
		clearDepth: "",
		"Clear(1, {0, 0, 1, 2}, D3DCLEAR_ZBUFFER, 0, 1, 0);":                 "0xffffff00, 0,",
		"Clear(2, {{0, 0, 1, 2}, {1, 0, 2, 2}}, D3DCLEAR_ZBUFFER, 0, 1, 0);": "",
		"SetRenderState(D3DRS_ZFUNC, D3DCMP_ALWAYS);":                        "",
		testStencil:              "0xffffff00, 0x00000007,",
		clearDepth + testStencil: "0xffffff00, 0xffffff07,",
	} {
		recording, picture := captureFrom(t, parse(t, earlier+frame+draw), 1)
		src := string(recording.Source)
		_, got, written := strings.Cut(src, "WriteDepthStencil({\n\t")
		exact := bytes.Equal(play(t, parse(t, src)).Pix, picture)
		if written != (want != "") || !strings.HasPrefix(got, want) || !exact || recording.Caveats != nil {
			t.Errorf("%s: want the earlier values %q in\n%s", frame, want, src)
		}
	}
}

func TestCaptureOwnsUpToSamplesThatItCannotRead(t *testing.T) {
	const draw = "SetFVF(D3DFVF_XYZRHW); DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0, 1});"
	recording, _ := captureFrom(t, parse(t, "Target(2, 2, {.MultiSample = 4});"+draw+draw), 2)
	if len(recording.Caveats) != 2 || !bytes.Contains(recording.Source, []byte(recording.Caveats[1])) {
		t.Errorf("the caveats of a multisampled picture and its depth are %q", recording.Caveats)
	}
}

func TestCaptureHoldsQueries(t *testing.T) {
	const point = "DrawPrimitiveUP(D3DPT_POINTLIST, 1, {0, 0, 0, 1});"
	recording, _ := captureFrom(t, parse(t, `Target(2, 2); SetFVF(D3DFVF_XYZRHW); q = CreateQuery(D3DQUERYTYPE_OCCLUSION);
		Issue(q, D3DISSUE_BEGIN);`+point+point+"Issue(q, D3DISSUE_END);"+point+
		"Issue(q, D3DISSUE_BEGIN);"+point+"Issue(q, D3DISSUE_END); Issue(q, D3DISSUE_BEGIN);"+point), 0)
	src := string(recording.Source)
	play(t, parse(t, src))
	if !strings.HasSuffix(src, "\nExpectQuery(query1, 2, 0);\nExpectQuery(query2, 1, 0);\n") {
		t.Errorf("the capture is\n%s", src)
	}
}

// A host's texture, wrapped during the frame, is new to the device but already has a picture.
func TestCaptureOfATargetThatStartsFilled(t *testing.T) {
	dev := newDevice(t, d3d9.Config{Width: 1, Height: 1})
	renderer := driver.CoreOf(dev).Driver
	recorder := Capture(dev)
	target := must(dev.CreateRenderTarget(1, 1, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false))
	storage := driver.Surface{Texture: driver.TextureOf(target)}
	renderer.Clear(driver.Clear{Rect: storage.Bounds(), Target: storage, Color: true, ColorValue: driver.Word(0x04010203).Color()})
	if err := dev.StretchRect(target, nil, dev.GetBackBuffer(), nil, d3d9.TEXF_POINT); err != nil {
		t.Fatal(err)
	}
	if got := play(t, parse(t, string(must(recorder.Stop()).Source))).Pix; !bytes.Equal(got, []byte{1, 2, 3, 4}) {
		t.Errorf("the replay has %v", got)
	}
}

func TestCaptureChecksNoticeAChange(t *testing.T) {
	recording, _ := captureFrom(t, parse(t, "Target(256, 256); Clear(1, {100, 100, 105, 105}, D3DCLEAR_TARGET, 0xff404040, 1, 0);"), 0)
	s := parse(t, strings.Replace(string(recording.Source), "0xff404040", "0xff404048", 1))
	if failures := s.Play(newDevice(t, s.Config())).Failures; len(failures) != 1 {
		t.Errorf("a small square of another colour gives %v", failures)
	}
}

func TestCaptureChecksNoticeThatNothingIsDrawn(t *testing.T) {
	noise := rand.New(rand.NewPCG(3, 4))
	var texels strings.Builder
	for range 64 * 64 {
		fmt.Fprint(&texels, noise.IntN(256), ",")
	}
	const start = "Target(64, 64); Clear(0, NULL, D3DCLEAR_TARGET, 0xff808080, 1, 0); SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);"
	for name, draw := range map[string]string{
		"a point": "DrawPrimitiveUP(D3DPT_POINTLIST, 1, {9, 9, 0, 1, 0, 0});",
		"a line":  "DrawPrimitiveUP(D3DPT_LINELIST, 1, {0, 9, 0, 1, 0, 0,  63, 40, 0, 1, 0, 0});",
		"noise": "SetTexture(0, Texture(64, 64, D3DFMT_L8, {" + texels.String() + "}));" +
			"DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, {-.5, -.5, 0, 1, 0, 0,  127.5, -.5, 0, 1, 2, 0,  -.5, 127.5, 0, 1, 0, 2});",
	} {
		recording, _ := captureFrom(t, parse(t, start+draw), 0)
		play(t, parse(t, string(recording.Source)))
		s := parse(t, regexp.MustCompile(`(?ms)^Draw.*?;`).ReplaceAllString(string(recording.Source), ""))
		if s.Play(newDevice(t, s.Config())).Err() == nil {
			t.Errorf("%s: the checks hold without the draw", name)
		}
	}
}

func TestAReleasedVersionsCapturesReplay(t *testing.T) {
	paths := must(filepath.Glob("testdata/captures/*.d3d"))
	if len(paths) == 0 {
		t.Fatal("there are no captures")
	}
	for _, path := range paths {
		s := must(Load(path))
		result := s.Play(newDevice(t, s.Config()))
		if result.Err() != nil || result.Checks == 0 {
			t.Errorf("%s: %d checks; failures: %v", path, result.Checks, result.Err())
		}
	}
}

func TestCaptureTitleStaysText(t *testing.T) {
	recorder := Capture(newDevice(t, d3d9.Config{Width: 1, Height: 1}))
	recorder.Title = "café */\nEndScene();\rEndScene();\x00\xff %d \\"
	path := filepath.Join(t.TempDir(), "frame.d3d")
	if err := must(recorder.Stop()).Save(path); err != nil {
		t.Fatal(err)
	}
	play(t, must(Load(path)))
	if src := string(must(os.ReadFile(path))); !strings.HasPrefix(src, "// café */\n// EndScene();\n// EndScene();\n// \ufffd %d \\ //\n") {
		t.Errorf("the script is\n%s", src)
	}
}

func TestStopGivesTheDriverBack(t *testing.T) {
	dev := newDevice(t, d3d9.Config{Width: 1, Height: 1})
	before := driver.CoreOf(dev).Driver
	outer, inner := Capture(dev), Capture(dev)
	first := must(outer.Stop())
	dev.Clear(nil, d3d9.CLEAR_TARGET, 0xff123456, 1, 0)
	second := must(inner.Stop())
	if bytes.Contains(first.Source, []byte("123456")) || !bytes.Contains(second.Source, []byte("123456")) || driver.CoreOf(dev).Driver != before {
		t.Errorf("overlapping recordings gave\n%s\n%s", first.Source, second.Source)
	}
	if _, err := inner.Stop(); err == nil {
		t.Error("a second Stop succeeded")
	}
	last := Capture(dev)
	dev.Close()
	if _, err := last.Stop(); !errors.Is(err, d3d9.ErrInvalidCall) {
		t.Errorf("Stop of a closed device gives %v", err)
	}
}

func TestCaptureOfATargetThatReadsItsAutomaticMipmaps(t *testing.T) {
	s := parse(t, `Target(2, 2);
		back = GetBackBuffer();
		own = CreateTexture(2, 2, 0, D3DUSAGE_RENDERTARGET | D3DUSAGE_AUTOGENMIPMAP, D3DFMT_A8R8G8B8, D3DPOOL_DEFAULT);
		top = GetSurfaceLevel(own, 0);
		ColorFill(top, {0, 0, 1, 2}, 0x80604020);
		SetRenderTarget(0, top);
		SetTexture(0, own);
		SetSamplerState(0, D3DSAMP_MIPFILTER, D3DTEXF_POINT);
		SetSamplerState(0, D3DSAMP_MAXMIPLEVEL, 1);
		SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);
		DrawPrimitiveUP(D3DPT_POINTLIST, 1, {1, 1, 0, 1, 0, 0});
		SetRenderTarget(0, back);
		StretchRect(top, NULL, back, NULL, D3DTEXF_NONE);
		ExpectPixel(1, 1, 0x40302010, 0);`)
	play(t, s)
	recording, want := captureFrom(t, s, 0)
	if got := play(t, parse(t, string(recording.Source))); !bytes.Equal(got.Pix, want) {
		t.Errorf("the capture draws %x, want %x", got.Pix, want)
	}
}
