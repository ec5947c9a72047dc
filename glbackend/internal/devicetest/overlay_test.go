package devicetest

import (
	"errors"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/go-gl/mathgl/mgl32"
)

// overlay is a frame of each kind of sprite, text and line.
type overlay struct {
	dev          *d3d9.Device
	sprite       *d3dx.Sprite
	line         *d3dx.Line
	small, large *d3dx.Font
	disc         *d3d9.Texture
}

var overlayConfig = d3d9.Config{Width: 640, Height: 360, Format: d3d9.FMT_X8R8G8B8}

func newOverlay(dev *d3d9.Device) (*overlay, error) {
	disc := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	for y := range 32 {
		for x := range 32 {
			inside := 15 - math.Hypot(float64(x)-15.5, float64(y)-15.5)
			disc.SetNRGBA(x, y, color.NRGBA{uint8(8 * x), uint8(255 - 8*y), 200, uint8(255 * min(max(inside/2, 0), 1))})
		}
	}
	o := &overlay{dev: dev}
	var errs [5]error
	o.sprite, errs[0] = d3dx.CreateSprite(dev)
	o.line, errs[1] = d3dx.CreateLine(dev)
	o.small, errs[2] = d3dx.CreateFont(dev, nil, 14)
	o.large, errs[3] = d3dx.CreateFont(dev, nil, 32)
	o.disc, errs[4] = d3dx.CreateTextureFromImage(dev, disc, nil)
	return o, errors.Join(errs[:]...)
}

func (o *overlay) draw() error {
	return errors.Join(
		o.dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0xff182030, 1, 0),
		o.drawSpace(),
		o.drawText(),
		o.drawLines(),
	)
}

// drawSpace draws a square in perspective, with a billboard at each corner.
func (o *overlay) drawSpace() error {
	view := d3dx.LookAtLH(mgl32.Vec3{2, 2, -4}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	projection := d3dx.Multiply(d3dx.PerspectiveFovLH(1, 16.0/9, 1, 20), mgl32.Translate3D(0.55, 0.45, 0))
	square := []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}}
	o.line.SetAntialias(true)
	err := errors.Join(
		o.line.SetWidth(2),
		o.line.SetPattern(0xffffffff),
		o.line.DrawTransform(square, d3dx.Multiply(view, projection), 0xffffffff),
		o.dev.SetTransform(d3d9.TS_VIEW, view),
		o.dev.SetTransform(d3d9.TS_PROJECTION, projection),
		o.sprite.Begin(d3dx.SPRITE_ALPHABLEND|d3dx.SPRITE_OBJECTSPACE|d3dx.SPRITE_BILLBOARD|d3dx.SPRITE_SORT_DEPTH_BACKTOFRONT),
	)
	for _, corner := range square[1:] {
		o.sprite.SetTransform(d3dx.Multiply(mgl32.Scale3D(0.025, -0.025, 0.025), mgl32.Translate3D(corner.Elem())))
		err = errors.Join(err, o.sprite.Draw(o.disc, nil, mgl32.Vec3{16, 32, 0}, mgl32.Vec3{}, 0xffffffff))
	}
	return errors.Join(err, o.sprite.End())
}

func (o *overlay) drawText() error {
	const paragraph = "Text wraps between words, and can be aligned. Größe, Ελληνικά, Кириллица: all is UTF-8."
	o.sprite.SetTransform(mgl32.Ident4())
	err := o.sprite.Begin(d3dx.SPRITE_ALPHABLEND)
	write := func(f *d3dx.Font, text string, box d3d9.Rect, format d3dx.TextFormat, color d3d9.Color) {
		_, failure := f.DrawText(o.sprite, text, &box, format, color)
		err = errors.Join(err, failure)
	}
	write(o.large, "Sprites, text and lines", rect(16, 12, 400, 60), 0, 0xffffc766)
	for i, format := range [...]d3dx.TextFormat{0, d3dx.DT_CENTER | d3dx.DT_VCENTER, d3dx.DT_RIGHT | d3dx.DT_BOTTOM} {
		left := 16 + 124*i
		err = errors.Join(err, o.sprite.DrawStretched(nil, nil, mgl32.Vec3{float32(left), 60, 0}, mgl32.Vec2{116, 140}, 0x30ffffff))
		write(o.small, paragraph, rect(left+4, 64, left+112, 196), format|d3dx.DT_WORDBREAK, 0xffffffff)
	}
	o.sprite.SetTransform(d3dx.Multiply(mgl32.HomogRotate3DZ(-0.3), mgl32.Translate3D(480, 300, 0)))
	err = errors.Join(err, o.sprite.Draw(o.disc, nil, mgl32.Vec3{36, -2, 0}, mgl32.Vec3{}, 0xffffffff))
	write(o.large, "Turned", d3d9.Rect{}, d3dx.DT_NOCLIP, 0xff80d0ff)
	return errors.Join(err, o.sprite.End())
}

func (o *overlay) drawLines() error {
	err := o.line.Begin()
	for i, style := range [...]struct {
		width   float32
		pattern uint32
		smooth  bool
	}{{1, 0xffffffff, false}, {3, 0x0fff0fff, true}, {12, 0xffffffff, true}} {
		x := float32(20 + 135*i)
		o.line.SetAntialias(style.smooth)
		err = errors.Join(
			err,
			o.line.SetWidth(style.width),
			o.line.SetPattern(style.pattern),
			o.line.Draw([]mgl32.Vec2{{x, 330}, {x + 21, 230}, {x + 43, 330}, {x + 70, 261}, {x + 110, 261}, {x + 110, 330}}, 0xc080ffb0),
		)
	}
	return errors.Join(err, o.line.End())
}

func TestOverlayIsTheSameOnBothRenderers(t *testing.T) {
	d3d9test.Agree(t, ref.Renderer(), headless.Renderer(glbackend.Options{}), overlayConfig, func(dev *d3d9.Device) error {
		o, err := newOverlay(dev)
		if err != nil {
			return err
		}
		return o.draw()
	}, d3d9test.BetweenRenderers())
}

func TestASteadyOverlayAllocatesNothing(t *testing.T) {
	d3d9test.Render(t, headless.Renderer(glbackend.Options{Compile: glbackend.CompileNow}), overlayConfig, func(dev *d3d9.Device) error {
		o, err := newOverlay(dev)
		if err != nil {
			return err
		}
		frame := func() { err = errors.Join(err, o.draw(), dev.Present()) }
		for range 10 { // until every queue has grown
			frame()
		}
		if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
			t.Errorf("a frame allocates %v times", allocations)
		}
		return err
	})
}
