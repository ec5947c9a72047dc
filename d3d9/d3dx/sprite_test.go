package d3dx_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// easel is a strict device with a black picture, a sprite and a line.
type easel struct {
	textureBench
	sprite *d3dx.Sprite
	line   *d3dx.Line
}

func newEasel(t *testing.T, config d3d9.Config) easel {
	config.Strict = true
	config.OnWarning = func(w d3d9.Warning) { t.Error(w) }
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	e := easel{textureBench: textureBench{t, dev}}
	e.ok(err)
	t.Cleanup(func() { dev.Close() })
	e.sprite, err = d3dx.CreateSprite(dev)
	e.ok(err)
	e.line, err = d3dx.CreateLine(dev)
	e.ok(err)
	e.clear()
	return e
}

func (e easel) clear() { e.ok(e.dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, argbBlack, 1, 0)) }

func (e easel) picture() *image.NRGBA {
	m, err := e.dev.Image()
	e.ok(err)
	return m
}

var colorLetters = map[color.RGBA]byte{
	{}: '.', {R: 255}: 'r', {G: 255}: 'g', {B: 255}: 'b', {R: 255, G: 255, B: 255}: '#', {R: 128, G: 128, B: 128}: '+',
}

// expect compares the picture with rows of colorLetters, and clears it.
func (e easel) expect(what string, rows ...string) {
	e.Helper()
	m := e.picture()
	var got strings.Builder
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			c := m.NRGBAAt(x, y)
			letter, ok := colorLetters[color.RGBA{R: c.R, G: c.G, B: c.B}]
			if !ok {
				letter = '?'
			}
			got.WriteByte(letter)
		}
		got.WriteByte('\n')
	}
	if want := strings.Join(rows, "\n") + "\n"; got.String() != want {
		e.Errorf("%s: got\n%swant\n%s", what, &got, want)
	}
	e.clear()
}

// quarters is red, green, blue and white from the top left.
func (e easel) quarters() d3d9.BaseTexture {
	return e.load(argbFile(pixel.A8R8G8B8, 2, argbRed, argbGreen, argbBlue, argbWhite), nil)
}

func (e easel) dot(at mgl32.Vec3, color d3d9.Color) {
	e.ok(e.sprite.Draw(nil, nil, mgl32.Vec3{}, at, color))
}

func TestSpritePlacesTexelsOnPixels(t *testing.T) {
	type v = mgl32.Vec3
	e := newEasel(t, d3d9.Config{Width: 7, Height: 4, Profile: caps.OneTexture})
	tex, s := e.quarters(), e.sprite

	e.ok(s.Begin(d3dx.SPRITE_ALPHABLEND))
	e.ok(s.Draw(tex, nil, v{}, v{0, 0, 0}, argbWhite))
	e.ok(s.Draw(tex, &d3d9.Rect{Left: 1, Right: 2, Bottom: 2}, v{1, 1, 0}, v{4, 2, 0}, argbWhite))
	e.ok(s.Draw(tex, nil, v{}, v{5, 0, 0}, argbBlue))
	e.ok(s.DrawStretched(nil, nil, v{1, 3, 0}, mgl32.Vec2{3, 1}, 0x80ffffff))
	e.ok(s.End())
	e.expect("whole, part, tinted and filled", "rg.....", "b#.g.bb", "...#...", ".+++...")

	e.ok(s.Begin(0))
	s.SetTransform(d3dx.Multiply(mgl32.HomogRotate3DZ(math.Pi/2), mgl32.Translate3D(2, 1, 0)))
	e.ok(s.Draw(tex, nil, v{1, 1, 0}, v{}, 0x00ffffff))
	s.SetTransform(mgl32.Diag4(mgl32.Vec4{-2, 2, 2, 2}))
	e.ok(s.Draw(tex, nil, v{}, v{-7, 2, 0}, argbWhite))
	e.ok(s.End())
	e.expect("turned and mirrored, without blending", ".br....", ".#g....", ".....gr", ".....#b")

	s.SetTransform(mgl32.Ident4())
	e.ok(e.dev.SetViewport(d3d9.Viewport{X: 3, Y: 1, Width: 3, Height: 2, MaxZ: 1}))
	e.ok(errors.Join(s.Begin(0), s.Draw(tex, nil, v{}, v{2, 1, 0}, argbWhite), s.End()))
	e.expect("cut by a viewport", ".......", "...g...", "...#...", ".......")
}

func TestSpriteSorting(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 3, Height: 1})
	e.ok(e.dev.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE))
	white := e.load(argbFile(pixel.L8, 1, argbWhite), nil)
	for _, c := range []struct {
		flags d3dx.SpriteFlags
		want  string
		draws int
	}{
		{0, "bg#", 3},
		{d3dx.SPRITE_SORT_TEXTURE, "br#", 2},
		{d3dx.SPRITE_SORT_DEPTH_BACKTOFRONT, "rg#", 3},
		{d3dx.SPRITE_SORT_DEPTH_FRONTTOBACK, "gg#", 3},
		{d3dx.SPRITE_SORT_DEPTH_FRONTTOBACK | d3dx.SPRITE_SORT_TEXTURE, "gr#", 3},
	} {
		before := e.dev.Stats().Draws
		e.ok(e.sprite.Begin(c.flags))
		e.dot(mgl32.Vec3{0, 0, 0.2}, argbRed)
		e.dot(mgl32.Vec3{0, 0, 0.8}, argbGreen)
		e.dot(mgl32.Vec3{0, 0, 0.5}, argbBlue)
		e.ok(e.sprite.Draw(white, nil, mgl32.Vec3{}, mgl32.Vec3{1, 0, 0.5}, argbRed))
		e.dot(mgl32.Vec3{1, 0, 0.5}, argbGreen)
		for range 40 { // enough for a sort that is not stable to show it
			e.dot(mgl32.Vec3{2, 0, 0.5}, argbRed)
		}
		e.dot(mgl32.Vec3{2, 0, 0.5}, argbWhite)
		e.ok(e.sprite.End())
		e.expect(fmt.Sprintf("flags %#x", c.flags), c.want)
		if draws := e.dev.Stats().Draws - before; draws != c.draws {
			t.Errorf("flags %#x: %d draws, want %d", c.flags, draws, c.draws)
		}
	}
}

func TestBillboardsFaceTheCameraAndSortByItsDepth(t *testing.T) {
	type v = mgl32.Vec3
	e := newEasel(t, d3d9.Config{Width: 4, Height: 4})
	tex := e.quarters()
	left := d3dx.LookAtLH(v{5, 0, 0}, v{}, v{0, 1, 0}) // +z is to the right
	right := mgl32.Scale3D(1, 1, -1).Mul4(left)
	projection := d3dx.OrthoOffCenterLH(-1.5, 2.5, -2.5, 1.5, 1, 9)
	e.ok(e.dev.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE))
	e.ok(errors.Join(e.dev.SetTransform(d3d9.TS_VIEW, left), e.dev.SetTransform(d3d9.TS_PROJECTION, projection)))
	e.sprite.SetTransform(mgl32.Scale3D(1, -1, 1)) // a texture's rows run down, and the world's y runs up
	draw := func(what string) {
		e.ok(e.sprite.Begin(d3dx.SPRITE_OBJECTSPACE | d3dx.SPRITE_BILLBOARD | d3dx.SPRITE_SORT_DEPTH_BACKTOFRONT))
		e.ok(e.sprite.Draw(tex, nil, v{1, 1, 0}, v{1, 0, 0}, argbWhite))
		e.ok(e.sprite.Draw(tex, nil, v{1, 1, 0}, v{-1, 1, 1}, argbWhite))
		e.ok(e.sprite.End())
		e.expect(what, "....", ".rg.", ".b#g", "..b#")
	}
	draw("the device's camera")
	e.sprite.SetWorldViewLH(mgl32.Ident4(), left)
	draw("left-handed")
	e.sprite.SetWorldViewRH(mgl32.Ident4(), right)
	draw("right-handed")
}

// awkwardState sets states under which a sprite would not show.
func (e easel) awkwardState() {
	dev := e.dev
	vertices, err := dev.CreateVertexBuffer(64, 0, 0, d3d9.POOL_MANAGED)
	e.ok(err)
	indices, err := dev.CreateIndexBuffer(64, 0, d3d9.FMT_INDEX16, d3d9.POOL_MANAGED)
	e.ok(err)
	tex := e.quarters()
	tokens, err := d3dx.AssembleShader("vs_1_1\nmov oPos, c0")
	e.ok(err)
	vertexShader, err := dev.CreateVertexShader(tokens)
	e.ok(err)
	tokens, err = d3dx.AssembleShader("ps_1_1\nmov r0, c0")
	e.ok(err)
	pixelShader, err := dev.CreatePixelShader(tokens)
	e.ok(err)
	e.ok(errors.Join(
		dev.SetVertexShader(vertexShader),
		dev.SetPixelShader(pixelShader),
		dev.SetStreamSourceFreq(0, d3d9.STREAMSOURCE_INDEXEDDATA|2),
		dev.SetNPatchMode(3),
		dev.SetStreamSource(0, vertices, 4, 12),
		dev.SetIndices(indices),
		dev.SetTexture(0, tex),
		dev.SetFVF(d3d9.FVF_XYZ|d3d9.FVF_NORMAL),
		dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(100, 0, 0)),
		dev.SetTransform(d3d9.TS_VIEW, mgl32.Translate3D(0, 100, 0)),
		dev.SetTransform(d3d9.TS_PROJECTION, mgl32.Scale3D(9, 9, 9)),
		dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_CW),
		dev.SetRenderState(d3d9.RS_FILLMODE, d3d9.FILL_POINT),
		dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_3WEIGHTS),
		dev.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.COLORWRITEENABLE_RED),
		dev.SetRenderState(d3d9.RS_BLENDOP, d3d9.BLENDOP_MIN),
		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_NEVER),
		dev.SetTextureStageState(0, d3d9.TSS_RESULTARG, d3d9.TA_TEMP),
		dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_SUBTRACT),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_BORDER),
	))
	// From here on, being bound is all that keeps them alive.
	vertices.Release()
	indices.Release()
	vertexShader.Release()
	pixelShader.Release()
	tex.Release()
}

func (e easel) describeState() string {
	state := driver.CoreOf(e.dev).State
	tex, _ := e.dev.GetTexture(0)
	vertices, offset, stride, _ := e.dev.GetStreamSource(0)
	text := fmt.Sprintf("%p %p %d %d %p %v", tex, vertices, offset, stride, e.dev.GetIndices(), e.dev.GetFVF())
	frequency, _ := e.dev.GetStreamSourceFreq(0)
	text += fmt.Sprintf(" %p %p %v %v", e.dev.GetVertexShader(), e.dev.GetPixelShader(), frequency, e.dev.GetNPatchMode())
	for _, which := range []d3d9.TransformState{d3d9.TS_WORLD, d3d9.TS_VIEW, d3d9.TS_PROJECTION} {
		m, _ := e.dev.GetTransform(which)
		text += m.String()
	}
	return fmt.Sprint(text, state.Render, state.Stage, state.Sampler)
}

func TestSpritesAndLinesIgnoreAndRestoreTheState(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 3, Height: 2})
	e.awkwardState()
	before := e.describeState()
	e.ok(e.sprite.Begin(d3dx.SPRITE_ALPHABLEND))
	if e.dev.GetVertexShader() != nil || e.dev.GetPixelShader() != nil {
		t.Error("Begin leaves a shader set")
	}
	e.dot(mgl32.Vec3{1, 0, 0}, argbGreen)
	e.ok(e.line.Draw([]mgl32.Vec2{{0, 1}, {2, 1}}, argbBlue))
	e.ok(e.dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE))
	e.ok(e.sprite.End())
	e.expect("under awkward states", ".g.", "bb.")
	if after := e.describeState(); after != before {
		t.Errorf("the state was\n%s\nand is\n%s", before, after)
	}
}

func TestSpriteFlagsThatLeaveTheStateAlone(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 1, Height: 1})
	e.ok(errors.Join(e.sprite.Begin(d3dx.SPRITE_DONOTSAVESTATE|d3dx.SPRITE_ALPHABLEND), e.sprite.End()))
	e.ok(e.dev.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.COLORWRITEENABLE_GREEN))
	e.ok(e.sprite.Begin(d3dx.SPRITE_DONOTMODIFY_RENDERSTATE))
	e.dot(mgl32.Vec3{}, argbWhite)
	e.ok(e.sprite.End())
	e.expect("unlit by the first Begin, and masked by the caller", "g")
}

func TestABatchKeepsItsTexturesUntilItIsDrawn(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 2, Height: 2})
	tex := e.quarters()
	e.ok(e.sprite.Begin(0))
	for range 20_000 {
		e.ok(e.sprite.Draw(tex, nil, mgl32.Vec3{}, mgl32.Vec3{}, argbWhite))
	}
	tex.Release()
	e.ok(e.sprite.End())
	e.expect("a released texture", "rg", "b#")
	if _, err := tex.GetLevelDesc(0); err == nil {
		t.Error("the texture outlives the batch")
	}
	if draws := e.dev.Stats().Draws; draws != 3 {
		t.Errorf("20,000 sprites took %d draws, want 3", draws)
	}
}

func TestInvalidOverlayCalls(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 2, Height: 2})
	var none mgl32.Vec3
	cube := e.load(noiseFiles(pixel.L8, 1)[d3d9.RTYPE_CUBETEXTURE], nil)
	released := e.quarters()
	released.Release()
	font, begun := e.font(12), newEasel(t, d3d9.Config{Width: 2, Height: 2})
	e.ok(errors.Join(begun.sprite.Begin(0), begun.line.Begin()))
	errorOf := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"sprite without a device": errorOf(d3dx.CreateSprite(nil)),
		"line without a device":   errorOf(d3dx.CreateLine(nil)),
		"font without a device":   errorOf(d3dx.CreateFont(nil, nil, 12)),
		"font without a face":     errorOf(d3dx.CreateFontFromFace(e.dev, nil)),
		"font without files":      errorOf(d3dx.LoadFont(e.dev, nil, "a.ttf", 12)),
		"font of no size":         errorOf(d3dx.CreateFont(e.dev, nil, float32(math.NaN()))),
		"font too large":          errorOf(d3dx.CreateFont(e.dev, nil, 1025)),
		"nil sprite":              (*d3dx.Sprite)(nil).Begin(0),
		"zero sprite":             new(d3dx.Sprite).Draw(nil, nil, none, none, 0),
		"zero line":               new(d3dx.Line).Draw(nil, 0),
		"nil line":                (*d3dx.Line)(nil).SetWidth(1),
		"zero font":               errorOf(new(d3dx.Font).DrawText(nil, "a", nil, 0, 0)),
		"draw before Begin":       e.sprite.Draw(nil, nil, none, none, 0),
		"text before Begin":       errorOf(font.DrawText(e.sprite, "a", nil, 0, 0)),
		"Flush before Begin":      e.sprite.Flush(),
		"End before Begin":        e.sprite.End(),
		"line End before Begin":   e.line.End(),
		"Begin twice":             begun.sprite.Begin(0),
		"line Begin twice":        begun.line.Begin(),
		"unknown flag":            e.sprite.Begin(1 << 9),
		"two orders":              e.sprite.Begin(d3dx.SPRITE_SORT_DEPTH_BACKTOFRONT | d3dx.SPRITE_SORT_DEPTH_FRONTTOBACK),
		"unknown format":          errorOf(font.DrawText(nil, "a", nil, 0x20000, 0)),
		"a cube":                  begun.sprite.Draw(cube, nil, none, none, 0),
		"a released texture":      begun.sprite.Draw(released, nil, none, none, 0),
		"no width":                e.line.SetWidth(0),
		"endless dashes":          e.line.SetPatternScale(float32(math.Inf(1))),
	} {
		if !errors.Is(err, d3d9.ErrInvalidCall) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// BenchmarkSprite times a batch as far as the renderer, for each sprite.
func BenchmarkSprite(b *testing.B) {
	dev := overlayDevice()
	defer dev.Close()
	core := driver.CoreOf(dev)
	core.Driver = noDraws{core.Driver}
	sprite, _ := d3dx.CreateSprite(dev)
	const count = 20_000
	for b.Loop() {
		sprite.Begin(d3dx.SPRITE_ALPHABLEND)
		for i := range count {
			sprite.Draw(nil, nil, mgl32.Vec3{}, mgl32.Vec3{float32(i), 5, 0}, argbWhite)
		}
		sprite.End()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/sprite")
}
