package d3dx_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
)

// litWall is a quad that leans away, so that fog varies over it, with a base texture at stage 0.
type litWall struct {
	*d3d9.Device
	t      testing.TB
	random *rand.Rand
}

const (
	litWallSize                  = 32
	litWallBackground d3d9.Color = 0x40336699
)

func newLitWall(t testing.TB, profile caps.Profile) litWall {
	t.Helper()
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: litWallSize, Height: litWallSize, Profile: profile})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	w := litWall{dev, t, rand.New(rand.NewPCG(1, 2))}
	w.check(
		dev.Clear(nil, d3d9.CLEAR_TARGET, litWallBackground, 0, 0),
		dev.SetRenderState(d3d9.RS_LIGHTING, d3d9.FALSE),
		dev.SetFVF(d3d9.FVF_XYZ|d3d9.FVF_DIFFUSE|d3d9.FVF_SPECULAR|d3d9.FVF_TEX2),
		dev.SetTexture(0, w.noise()),
	)
	return w
}

func (w litWall) check(errs ...error) {
	w.t.Helper()
	if err := errors.Join(errs...); err != nil {
		w.t.Fatal(err)
	}
}

func (w litWall) texture(m image.Image) *d3d9.Texture {
	tex, err := d3dx.CreateTextureFromImage(w.Device, m, &d3dx.TextureOptions{Format: d3d9.FMT_A8R8G8B8})
	w.check(err)
	return tex
}

func (w litWall) plain(c color.NRGBA) *d3d9.Texture {
	return w.texture(&image.NRGBA{Pix: []byte{c.R, c.G, c.B, c.A}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
}

func (w litWall) noise() *d3d9.Texture {
	m := image.NewNRGBA(image.Rect(0, 0, 8, 8))
	for i := range m.Pix {
		m.Pix[i] = uint8(w.random.Uint32())
	}
	return w.texture(m)
}

func (w litWall) draw() error {
	type vertex struct {
		position          mgl32.Vec3
		diffuse, specular d3d9.Color
		base, light       mgl32.Vec2
	}
	var quad []vertex
	for _, p := range []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		quad = append(quad, vertex{mgl32.Vec3{1.8*p.X() - 0.9, 0.9 - 1.8*p.Y(), 0.1 + 0.8*p.X()}, 0xffffccff, 0xff102030, p.Mul(2), p})
	}
	return w.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(quad), w.GetFVF().Size())
}

func (w litWall) picture() *image.NRGBA {
	m, err := w.Image()
	w.check(err)
	return m
}

func TestLightMapsFollowTheirFormulas(t *testing.T) {
	// The surface is (200, 100, 40)·(1, 0.8, 1), and the map is (51, 102, 204) with alpha 153.
	for name, c := range map[string]struct {
		layer d3dx.LightMap
		want  color.NRGBA
	}{
		"colour":                {d3dx.LightMap{}, color.NRGBA{40, 32, 32, 77}},
		"overbright colour":     {d3dx.LightMap{Overbright: true}, color.NRGBA{80, 64, 64, 77}},
		"monochrome":            {d3dx.LightMap{Kind: d3dx.LightMapMonochrome}, color.NRGBA{120, 48, 24, 77}},
		"overbright monochrome": {d3dx.LightMap{Kind: d3dx.LightMapMonochrome, Overbright: true}, color.NRGBA{240, 96, 48, 77}},
		"specular":              {d3dx.LightMap{Kind: d3dx.LightMapSpecular}, color.NRGBA{251, 182, 244, 77}},
	} {
		for _, profile := range caps.Profiles() {
			w := newLitWall(t, profile)
			w.check(w.SetTexture(0, w.plain(color.NRGBA{200, 100, 40, 77})))
			c.layer.Texture = w.plain(color.NRGBA{51, 102, 204, 153})
			_, err := d3dx.DrawLightMapped(w.Device, []d3dx.LightMap{c.layer}, w.draw)
			if got := w.picture().NRGBAAt(16, 16); err != nil || got != c.want {
				t.Errorf("%s, %v: got %v, %v; want %v", name, profile, got, err, c.want)
			}
		}
	}
}

func TestLightMapPassesGiveThePictureOfOne(t *testing.T) {
	colour, mono := d3dx.LightMap{}, d3dx.LightMap{Kind: d3dx.LightMapMonochrome}
	specular, bright := d3dx.LightMap{Kind: d3dx.LightMapSpecular}, d3dx.LightMap{Overbright: true}
	type states = map[d3d9.RenderState]d3d9.Value
	fog := states{d3d9.RS_FOGENABLE: d3d9.TRUE, d3d9.RS_FOGTABLEMODE: d3d9.FOG_LINEAR, d3d9.RS_FOGCOLOR: d3d9.XRGB(200, 180, 90)}
	for name, c := range map[string]struct {
		layers     []d3dx.LightMap
		states     states
		untextured bool
		passes     [3]int // with one, two and four stages
	}{
		"no map":             {passes: [3]int{1, 1, 1}},
		"monochrome":         {layers: []d3dx.LightMap{mono}, passes: [3]int{2, 1, 1}},
		"specular first":     {layers: []d3dx.LightMap{specular, colour}, passes: [3]int{3, 2, 1}},
		"products share":     {layers: []d3dx.LightMap{specular, colour, mono, specular, specular}, passes: [3]int{6, 3, 2}},
		"overbright twice":   {layers: []d3dx.LightMap{colour, bright, bright}, passes: [3]int{4, 3, 1}},
		"no base texture":    {layers: []d3dx.LightMap{mono, specular}, untextured: true, passes: [3]int{2, 1, 1}},
		"nothing doubles":    {layers: []d3dx.LightMap{bright}, untextured: true, passes: [3]int{2, 1, 1}},
		"fog":                {layers: []d3dx.LightMap{mono, specular}, states: fog, passes: [3]int{5, 4, 1}},
		"specular lighting":  {layers: []d3dx.LightMap{mono}, states: states{d3d9.RS_SPECULARENABLE: d3d9.TRUE}, passes: [3]int{3, 1, 1}},
		"strict depth test":  {layers: []d3dx.LightMap{mono}, states: states{d3d9.RS_ZFUNC: d3d9.CMP_LESS}, passes: [3]int{2, 1, 1}},
		"no depth test":      {layers: []d3dx.LightMap{mono}, states: states{d3d9.RS_ZENABLE: d3d9.FALSE}, passes: [3]int{2, 1, 1}},
		"only red and alpha": {layers: []d3dx.LightMap{mono}, states: states{d3d9.RS_COLORWRITEENABLE: d3d9.DWORD(9)}, passes: [3]int{2, 1, 1}},
		"cut-outs": {layers: []d3dx.LightMap{mono}, passes: [3]int{2, 1, 1},
			states: states{d3d9.RS_ALPHATESTENABLE: d3d9.TRUE, d3d9.RS_ALPHAFUNC: d3d9.CMP_GREATER, d3d9.RS_ALPHAREF: d3d9.DWORD(128)}},
		"stencil written": {layers: []d3dx.LightMap{mono}, passes: [3]int{2, 1, 1},
			states: states{d3d9.RS_STENCILENABLE: d3d9.TRUE, d3d9.RS_STENCILFUNC: d3d9.CMP_EQUAL, d3d9.RS_STENCILPASS: d3d9.STENCILOP_INCR}},
	} {
		t.Run(name, func(t *testing.T) {
			paint := func(profile caps.Profile, wantPasses int) *image.NRGBA {
				w := newLitWall(t, profile)
				for state, value := range c.states {
					w.check(w.SetRenderState(state, value))
				}
				if c.untextured {
					w.check(w.SetTexture(0, nil))
				}
				for i := range c.layers {
					c.layers[i].Texture, c.layers[i].Coords = w.noise(), 1
				}
				unchanged := w.watchState()
				passes, err := d3dx.DrawLightMapped(w.Device, c.layers, w.draw)
				if err != nil || passes != wantPasses || w.Stats().Draws != passes {
					t.Errorf("%v: %d passes in %d draws, %v; want %d", profile, passes, w.Stats().Draws, err, wantPasses)
				}
				unchanged()
				return w.picture()
			}
			want := paint(caps.Full, 1)
			for i, profile := range []caps.Profile{caps.OneTexture, caps.TwoStages, caps.FourStages} {
				// Each pass rounds its source and its result, by half a level at most.
				limits := d3d9test.Limits{Tolerance: c.passes[i], Alpha: true}
				if err := d3d9test.Compare(want, paint(profile, c.passes[i]), limits); err != nil {
					t.Errorf("%v: %v", profile, err)
				}
			}
		})
	}
}

// watchState returns a function that fails the test if the device's state has changed.
func (w litWall) watchState() (unchanged func()) {
	snapshot := func() []any {
		s := driver.CoreOf(w.Device).State
		return []any{s.Render, s.Stage, s.Sampler, fmt.Sprint(s.Textures)}
	}
	before := snapshot()
	return func() {
		w.t.Helper()
		if !reflect.DeepEqual(before, snapshot()) {
			w.t.Error("the device's state has changed")
		}
	}
}

func TestLightMapsKeepATextureThatOnlyItsBindingHolds(t *testing.T) {
	w := newLitWall(t, caps.OneTexture)
	base := w.plain(color.NRGBA{10, 20, 30, 255})
	w.check(w.SetTexture(0, base))
	base.Release()
	_, err := d3dx.DrawLightMapped(w.Device, []d3dx.LightMap{{Texture: w.noise()}}, w.draw)
	w.check(err, w.draw())
	if got := w.picture().NRGBAAt(16, 16); got != (color.NRGBA{10, 16, 30, 255}) {
		t.Errorf("the base texture draws as %v", got)
	}
	if w.check(w.SetTexture(0, nil)); w.SetTexture(0, base) == nil {
		t.Error("the texture outlived its last binding")
	}
}

func TestLightMapsRefuseBeforeDrawing(t *testing.T) {
	type states = map[d3d9.RenderState]d3d9.Value
	for name, c := range map[string]struct {
		spoil  func(*d3dx.LightMap)
		states states
		want   error
	}{
		"no texture":          {spoil: func(m *d3dx.LightMap) { m.Texture = nil }, want: d3d9.ErrInvalidCall},
		"released texture":    {spoil: func(m *d3dx.LightMap) { m.Texture.Release() }, want: d3d9.ErrInvalidCall},
		"unknown kind":        {spoil: func(m *d3dx.LightMap) { m.Kind = 7 }, want: d3d9.ErrInvalidCall},
		"unknown address":     {spoil: func(m *d3dx.LightMap) { m.Address = 99 }, want: d3d9.ErrInvalidCall},
		"overbright specular": {spoil: func(m *d3dx.LightMap) { m.Kind, m.Overbright = d3dx.LightMapSpecular, true }, want: d3d9.ErrInvalidCall},
		"blending":            {states: states{d3d9.RS_ALPHABLENDENABLE: d3d9.TRUE}, want: d3d9.ErrConflictingRenderState},
		"alpha test alone":    {states: states{d3d9.RS_ALPHATESTENABLE: d3d9.TRUE, d3d9.RS_ZWRITEENABLE: d3d9.FALSE}, want: d3d9.ErrConflictingRenderState},
		"stencil alone": {want: d3d9.ErrConflictingRenderState,
			states: states{d3d9.RS_STENCILENABLE: d3d9.TRUE, d3d9.RS_STENCILPASS: d3d9.STENCILOP_INCR, d3d9.RS_ZENABLE: d3d9.FALSE}},
	} {
		w := newLitWall(t, caps.OneTexture)
		layer := d3dx.LightMap{Texture: w.noise()}
		if c.spoil != nil {
			c.spoil(&layer)
		}
		for state, value := range c.states {
			w.check(w.SetRenderState(state, value))
		}
		unchanged := w.watchState()
		if passes, err := d3dx.DrawLightMapped(w.Device, []d3dx.LightMap{layer}, w.draw); !errors.Is(err, c.want) || passes+w.Stats().Draws != 0 {
			t.Errorf("%s: %d passes, %v; want none and %v", name, passes, err, c.want)
		}
		unchanged()
	}
}

func TestLightMapsRestoreTheStateWhenADrawFails(t *testing.T) {
	w, failure := newLitWall(t, caps.OneTexture), errors.New("no mesh")
	unchanged := w.watchState()
	passes, err := d3dx.DrawLightMapped(w.Device, []d3dx.LightMap{{Texture: w.noise()}}, func() error {
		if w.Stats().Draws == 1 {
			return failure
		}
		return w.draw()
	})
	if passes != 1 || !errors.Is(err, failure) {
		t.Errorf("got %d passes and %v", passes, err)
	}
	unchanged()
}

// BenchmarkDrawLightMapped times the helper's own work on the state, with nothing drawn.
func BenchmarkDrawLightMapped(b *testing.B) {
	for _, profile := range []caps.Profile{caps.Full, caps.OneTexture} {
		b.Run(profile.String(), func(b *testing.B) {
			w := newLitWall(b, profile)
			maps := []d3dx.LightMap{{Texture: w.noise(), Coords: 1}}
			b.ReportAllocs()
			for b.Loop() {
				if _, err := d3dx.DrawLightMapped(w.Device, maps, func() error { return nil }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func ExampleDrawLightMapped() {
	for _, profile := range []caps.Profile{caps.Full, caps.OneTexture} {
		dev, _ := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 4, Height: 4, Profile: profile})
		texel := func(r, g, b, a uint8) *d3d9.Texture {
			tex, _ := d3dx.CreateTextureFromImage(dev, &image.NRGBA{Pix: []byte{r, g, b, a}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}, nil)
			return tex
		}
		brick, shadows := texel(200, 100, 50, 255), texel(0, 0, 0, 102)
		wall := []float32{0, 0, 0.5, 1, 0, 0, 8, 0, 0.5, 1, 1, 0, 0, 8, 0.5, 1, 0, 1}
		dev.SetFVF(d3d9.FVF_XYZRHW | d3d9.FVF_TEX1)

		dev.SetTexture(0, brick)
		maps := []d3dx.LightMap{{Kind: d3dx.LightMapMonochrome, Texture: shadows}}
		passes, err := d3dx.DrawLightMapped(dev, maps, func() error {
			return dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(wall), 24)
		})

		picture, _ := dev.Image()
		fmt.Println(profile, passes, err, picture.NRGBAAt(1, 1))
		dev.Close()
	}
	// Output:
	// full 1 <nil> {80 40 20 255}
	// one-texture 2 <nil> {80 40 20 255}
}
