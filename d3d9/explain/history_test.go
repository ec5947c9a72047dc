package explain_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
)

func TestHistoryEndsInTheRenderedPixelAndWatchingChangesNothing(t *testing.T) {
	outcomes := map[explain.Outcome]int{}
	for seed := range 240 {
		config := d3d9.Config{
			Width: side, Height: side,
			Format:      []d3d9.Format{d3d9.FMT_A8R8G8B8, d3d9.FMT_X8R8G8B8, d3d9.FMT_R5G6B5, d3d9.FMT_A16B16G16R16}[seed%4],
			MultiSample: []d3d9.MultisampleType{0, 0, 4}[seed%3],
		}
		plain, watched, x, y := open(t, config), open(t, config), seed%side, seed/side%side
		newDice(t, plain, seed).scene()
		var r explain.Recorder
		r.Start(watched)
		check(t, r.Watch(x, y))
		newDice(t, watched, seed).scene()
		history := r.Stop().History

		want := pictureOf(t, plain)
		if !bytes.Equal(pictureOf(t, watched).Pix, want.Pix) {
			t.Errorf("seed %d: watching changed the picture", seed)
		}
		if c := want.NRGBAAt(x, y); lastOf(history) != d3d9.ARGB(c.A, c.R, c.G, c.B) {
			t.Errorf("seed %d: the pixel is %v, and its history is\n%v", seed, c, history)
		}
		pixel := history.First
		for _, e := range history.Events {
			for _, f := range e.Fragments {
				if f.Before.Color() != pixel || f.Outcome != explain.Written && f.After != f.Before {
					t.Errorf("seed %d: the history has a gap before %q\n%v", seed, e.Summary, history)
				}
				pixel = f.After.Color()
				outcomes[f.Outcome]++
			}
			pixel = e.After
		}
	}
	if len(outcomes) != 4 || outcomes[explain.Written] < 300 {
		t.Errorf("the scenes are too tame: %v", outcomes)
	}
}

func wantLines(t *testing.T, text string, lines ...string) {
	t.Helper()
	rest := text
	for _, line := range lines {
		var found bool
		if _, rest, found = strings.Cut(rest, line+"\n"); !found {
			t.Errorf("%q is missing or out of order in\n%s", line, text)
			return
		}
	}
}

func TestHistoryShowsEachStep(t *testing.T) {
	report := record(t, `Clear(0, NULL, D3DCLEAR_TARGET | D3DCLEAR_STENCIL, 0xff0000ff, 1.0, 3);
		SetTexture(0, Texture(1, 1, D3DFMT_A8R8G8B8, {0x33cccccc})); SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_BLENDTEXTUREALPHA);
		SetRenderState(D3DRS_FOGENABLE, TRUE); SetRenderState(D3DRS_FOGTABLEMODE, D3DFOG_LINEAR); SetRenderState(D3DRS_FOGEND, 2.0);
		SetRenderState(D3DRS_ALPHATESTENABLE, TRUE); SetRenderState(D3DRS_ALPHAFUNC, D3DCMP_GREATER); SetRenderState(D3DRS_ALPHAREF, 50);
		SetRenderState(D3DRS_STENCILENABLE, TRUE); SetRenderState(D3DRS_STENCILFUNC, D3DCMP_LESS);
		SetRenderState(D3DRS_STENCILPASS, D3DSTENCILOP_ZERO); SetRenderState(D3DRS_ALPHABLENDENABLE, TRUE);
		SetRenderState(D3DRS_DESTBLEND, D3DBLEND_INVSRCALPHA); `+cover+cover+`SetRenderState(D3DRS_ALPHAREF, 51);`+cover+`
		Clear(1, {{2, 2, 4, 4}}, D3DCLEAR_TARGET, 0, 1.0, 0); Resize(2, 2); Resize(1, 1);`)
	wantLines(t, report.History.String(),
		"s:1: clear colour to 0xff0000ff, stencil to 3",
		"s:8: draw 1, in configuration 1",
		"diffuse: (1, 0.502, 0, 0.502)",
		"stage 0: texture = (0.8, 0.8, 0.8, 0.2) at (0, 0) of 1×1 FMT_A8R8G8B8",
		"= (0.8, 0.8, 0.8) × 0.2 + (1, 0.502, 0) × (1 − 0.2) = (0.96, 0.562, 0.16)",
		"fog: 0.75 of the colour, and 0.25 of (0, 0, 0)",
		"source: (0.72, 0.421, 0.12, 0.2)",
		"alpha 51 > reference 50 passes", "stencil reference 0 < stored 3 passes",
		"depth 0.5 ≤ stored 1 passes", "the stencil goes from 3 to 0",
		"dest: (0, 0, 1, 1)", "blend: source + dest × (1 − source.a)", "pixel: 0xffb86beb",
		"stencil reference 0 < stored 0 fails", "as before: it failed the stencil test",
		"alpha 51 > reference 51 fails", "as before: it failed the alpha test",
		"s:11: a new back buffer", "Pixel (1, 1) ends as 0x00000000.")
	if n := len(report.History.Events); n != 5 {
		t.Errorf("there are %d events", n)
	}
}

func TestWatchRefuses(t *testing.T) {
	var r explain.Recorder
	if r.Watch(0, 0) == nil {
		t.Error("a recorder worked before Start")
	}
	r.Start(open(t, d3d9.Config{Width: 2, Height: 2}))
	for _, at := range [][2]int{{-1, 0}, {2, 0}, {0, 2}} {
		if r.Watch(at[0], at[1]) == nil {
			t.Errorf("%v was watched", at)
		}
	}
}

func TestNothingPanicsWithoutAWorkingDevice(t *testing.T) {
	closed := open(t, d3d9.Config{Width: 2, Height: 2})
	check(t, closed.Close())
	for name, dev := range map[string]*d3d9.Device{"nil": nil, "blank": {}, "closed": closed} {
		var r explain.Recorder
		r.Start(dev)
		if r.Watch(0, 0) == nil {
			t.Errorf("a pixel of a %s device was watched", name)
		}
		if history := r.Stop().History; history != nil || history.String() == "" {
			t.Errorf("a %s device has the history %q", name, history)
		}
		if c := explain.Current(dev, d3d9.PT_TRIANGLELIST); len(c.Stages) != 0 || explain.Formula(dev, 0) != "" {
			t.Errorf("a %s device has stages:\n%v", name, c)
		}
		if _, err := explain.Sheet(dev, func() error { return nil }); err == nil {
			t.Errorf("a %s device has a sheet", name)
		}
	}
	if _, err := explain.Sheet(open(t, d3d9.Config{Width: 2, Height: 2}), nil); err == nil {
		t.Error("there is a sheet of no frame")
	}
}
