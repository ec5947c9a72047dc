package explain_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
)

const side = 12

func check(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, config d3d9.Config) *d3d9.Device {
	t.Helper()
	if config.OnWarning == nil {
		config.OnWarning = func(d3d9.Warning) {} // random states give many
	}
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	check(t, err)
	t.Cleanup(func() { dev.Close() })
	return dev
}

func pictureOf(t testing.TB, dev *d3d9.Device) *image.NRGBA {
	t.Helper()
	m, err := dev.Image()
	check(t, err)
	return m
}

// record plays a script of 4×4 pixels while watching pixel (1, 1).
func record(t *testing.T, text string) explain.Report {
	t.Helper()
	s, err := script.Parse("s", []byte(text), nil)
	check(t, err)
	var r explain.Recorder
	dev := open(t, d3d9.Config{Width: 4, Height: 4, OnWarning: r.Warn})
	r.Start(dev)
	check(t, r.Watch(1, 1))
	player := s.NewPlayer(dev)
	defer player.Close()
	r.Where = func() string { return fmt.Sprint("s:", player.Position().Line) }
	player.SetUp()
	player.Frame()
	player.Rest()
	check(t, player.Result().Err())
	return r.Stop()
}

// lastOf returns the pixel with which a history ends.
func lastOf(h *explain.History) d3d9.Color {
	if len(h.Events) == 0 {
		return h.First
	}
	return h.Events[len(h.Events)-1].After
}

// cover draws over a 4×4 target.
const cover = `SetFVF(D3DFVF_XYZRHW | D3DFVF_DIFFUSE | D3DFVF_TEX1);
	DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, {0,0,.5,1, 0x80ff8000, 0,0,  8,0,.5,1, 0x80ff8000, 0,0,  0,8,.5,1, 0x80ff8000, 0,0});`

// dice makes the same calls for the same seed.
type dice struct {
	*rand.Rand
	t   testing.TB
	dev *d3d9.Device
}

func newDice(t testing.TB, dev *d3d9.Device, seed int) dice {
	return dice{rand.New(rand.NewPCG(uint64(seed), 9)), t, dev}
}

func (d dice) between(first, last int) d3d9.DWORD { return d3d9.DWORD(first + d.IntN(last-first+1)) }
func (d dice) color() d3d9.Color                  { return d3d9.Color(d.Uint32()) }
func (d dice) oneIn(n int) bool                   { return d.IntN(n) == 0 }

func (d dice) rect() *d3d9.Rect {
	return &d3d9.Rect{Left: d.IntN(side / 2), Top: d.IntN(side / 2), Right: side - d.IntN(side/2), Bottom: side - d.IntN(side/2)}
}

func (d dice) texture(format d3d9.Format, pool d3d9.Pool) *d3d9.Texture {
	texture, err := d.dev.CreateTexture(side, side, 1, 0, format, pool)
	check(d.t, err)
	locked, err := texture.LockRect(0, nil, 0)
	check(d.t, err)
	for i := range locked.Bits {
		locked.Bits[i] = uint8(d.Uint32())
	}
	check(d.t, texture.UnlockRect(0))
	return texture
}

func (d dice) cascade() {
	length := d.IntN(9)
	for stage := range 8 {
		set := func(state d3d9.TextureStageState, v d3d9.Value) {
			check(d.t, d.dev.SetTextureStageState(stage, state, v))
		}
		set(d3d9.TSS_COLOROP, d.between(2, 26))
		set(d3d9.TSS_ALPHAOP, d.between(1, 26))
		if d.oneIn(8) {
			set(d3d9.TSS_COLOROP, d3d9.TOP_PREMODULATE)
		}
		if stage == length {
			set(d3d9.TSS_COLOROP, d3d9.TOP_DISABLE)
		}
		for _, arg := range []d3d9.TextureStageState{
			d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2,
		} {
			source := d.between(0, 6)
			if d.oneIn(4) {
				source = d3d9.DWORD(d3d9.TA_CURRENT)
			}
			set(arg, source|d.between(0, 3)*d.between(0, 1)<<4)
		}
		set(d3d9.TSS_RESULTARG, []d3d9.TextureArg{d3d9.TA_CURRENT, d3d9.TA_CURRENT, d3d9.TA_TEMP}[d.IntN(3)])
		set(d3d9.TSS_CONSTANT, d.color())
		set(d3d9.TSS_TEXCOORDINDEX, d3d9.DWORD(0))
		var texture d3d9.BaseTexture
		if !d.oneIn(8) {
			texture = d.texture(d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
		}
		check(d.t, d.dev.SetTexture(stage, texture), d.dev.SetTextureStageStateFloat(stage, d3d9.TSS_BUMPENVMAT00, 0.5),
			d.dev.SetTextureStageStateFloat(stage, d3d9.TSS_BUMPENVLSCALE, 0.8))
	}
	check(d.t, d.dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d.color()))
}

func (d dice) renderStates() {
	for _, s := range []struct {
		state       d3d9.RenderState
		first, last int
	}{
		{d3d9.RS_CULLMODE, 1, 3}, {d3d9.RS_ZFUNC, 2, 8}, {d3d9.RS_SPECULARENABLE, 0, 1},
		{d3d9.RS_FOGENABLE, 0, 1}, {d3d9.RS_FOGTABLEMODE, 0, 3},
		{d3d9.RS_ALPHATESTENABLE, 0, 1}, {d3d9.RS_ALPHAFUNC, 4, 8}, {d3d9.RS_ALPHAREF, 0, 255},
		{d3d9.RS_STENCILENABLE, 0, 1}, {d3d9.RS_STENCILFUNC, 3, 8}, {d3d9.RS_STENCILREF, 0, 1}, {d3d9.RS_STENCILPASS, 1, 8},
		{d3d9.RS_ALPHABLENDENABLE, 0, 1}, {d3d9.RS_SRCBLEND, 1, 15}, {d3d9.RS_DESTBLEND, 1, 11}, {d3d9.RS_BLENDOP, 1, 5},
		{d3d9.RS_COLORWRITEENABLE, 12, 15}, {d3d9.RS_SRGBWRITEENABLE, 0, 1}, {d3d9.RS_FILLMODE, 2, 3},
	} {
		check(d.t, d.dev.SetRenderState(s.state, d.between(s.first, s.last)))
	}
}

type vertex struct {
	x, y, z           float32
	diffuse, specular d3d9.Color
	u, v              float32
}

const vertexFVF = d3d9.FVF_XYZ | d3d9.FVF_DIFFUSE | d3d9.FVF_SPECULAR | d3d9.FVF_TEX1

// draw scatters primitives up to reach from the middle of clip space.
func (d dice) draw(primitive d3d9.PrimitiveType, count int, reach float32) {
	vertices := make([]vertex, 3*count)
	for i := range vertices {
		at := func() float32 { return reach * (2*d.Float32() - 1) }
		vertices[i] = vertex{at(), at(), 0.5 + at()/4, d.color(), d.color(), at(), at()}
	}
	check(d.t, d.dev.SetFVF(vertexFVF), d.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		d.dev.DrawPrimitiveUP(primitive, count, d3d9.Bytes(vertices), vertexFVF.Size()))
}

// scene makes draws, clears and copies, some of them into another target.
func (d dice) scene() {
	dev, back := d.dev, d.dev.GetBackBuffer()
	other, err := dev.CreateRenderTarget(side, side, d3d9.FMT_A8R8G8B8, dev.Config().MultiSample, false)
	check(d.t, err)
	for range 10 {
		switch d.IntN(14) {
		case 0:
			check(d.t, dev.Clear([]d3d9.Rect{*d.rect()}, d3d9.ClearFlags(d.between(1, 7)), d.color(), d.Float32(), 1))
		case 1:
			check(d.t, dev.ColorFill(back, d.rect(), d.color()), dev.ColorFill(other, d.rect(), d.color()))
		case 2:
			check(d.t, dev.StretchRect(other, d.rect(), back, d.rect(), d3d9.TEXF_LINEAR))
		case 3:
			if dev.Config().MultiSample == d3d9.MULTISAMPLE_NONE {
				source, err := d.texture(dev.Config().Format, d3d9.POOL_SYSTEMMEM).GetSurfaceLevel(0)
				check(d.t, err, dev.UpdateSurface(source, d.rect(), back, image.Point{}))
			}
		case 4:
			check(d.t, dev.SetRenderTarget(0, other))
			d.draw(d3d9.PT_TRIANGLELIST, 4, 3)
			check(d.t, dev.SetRenderTarget(0, back))
		default:
			d.cascade()
			d.renderStates()
			d.draw(d3d9.PrimitiveType(max(d.between(1, 6), d.between(1, 6))), 8, 2)
		}
	}
}
