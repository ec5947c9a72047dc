package d3dx

import (
	"errors"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

const (
	patternBits  = 32
	solidPattern = 0xffffffff
)

// A Line draws strips of lines as blended triangles, so that they can be wide, dashed and smooth. Corners are mitred,
// or cut off where they are sharp, and a strip that ends where it began is joined there too.
type Line struct {
	dev     *d3d9.Device  // nil once it is released
	texture *d3d9.Texture // a texel for each bit of the pattern
	pattern uint32
	style   strokeStyle

	begun  bool
	saved  stateLoan
	stroke stroke
}

var errNoLine = invalidTextureCall("the line is nil or released")

// CreateLine makes a Line that is solid and one pixel wide, without antialiasing.
func CreateLine(dev *d3d9.Device) (*Line, error) {
	const call = "CreateLine"
	if dev == nil {
		return nil, errorIn(call, errNilTextureDevice)
	}
	texture, err := createCoverageTexture(dev, patternBits, 1, 0xff)
	if err != nil {
		return nil, errorIn(call, err)
	}
	style := strokeStyle{width: 1, patternScale: 1}
	return &Line{dev: dev, texture: texture, pattern: solidPattern, style: style, saved: stateLoan{dev: dev}}, nil
}

func (l *Line) usable() bool { return l != nil && l.dev != nil }

// Release frees the line's texture. Between Begin and End it restores the device's state.
func (l *Line) Release() {
	if l.usable() {
		l.saved.restore() // a failure still reaches Config.OnError
		l.texture.Release()
		*l = Line{}
	}
}

// SetWidth sets the width in pixels, which must be more than 0.
func (l *Line) SetWidth(width float32) error {
	if err := l.checkLength(width); err != nil {
		return errorIn("Line.SetWidth", err)
	}
	l.style.width = float64(width)
	return nil
}

// SetPatternScale sets the pixels that each bit of the pattern covers, which must be more than 0.
func (l *Line) SetPatternScale(scale float32) error {
	if err := l.checkLength(scale); err != nil {
		return errorIn("Line.SetPatternScale", err)
	}
	l.style.patternScale = float64(scale)
	return nil
}

func (l *Line) checkLength(pixels float32) error {
	if !l.usable() {
		return errNoLine
	}
	if !(pixels > 0 && pixels <= math.MaxFloat32) {
		return invalidTextureCall("%v is not a finite number above 0", pixels)
	}
	return nil
}

// SetPattern sets the dashes, which repeat along a strip: its bits from the lowest on, of which a 1 is drawn.
func (l *Line) SetPattern(pattern uint32) error {
	const call = "Line.SetPattern"
	if !l.usable() {
		return errorIn(call, errNoLine)
	}
	if pattern == l.pattern {
		return nil
	}
	whole := d3d9.Rect{Right: patternBits, Bottom: 1}
	if err := writeCoverage(l.texture, whole, func(x, _ int) byte { return byte(pattern>>x&1) * 0xff }); err != nil {
		return errorIn(call, err)
	}
	l.pattern = pattern
	return nil
}

// SetAntialias makes the long edges fade over one pixel.
func (l *Line) SetAntialias(on bool) {
	if l.usable() {
		l.style.antialias = on
	}
}

// GetWidth returns the width in pixels.
func (l *Line) GetWidth() float32 { return float32(l.orZero().style.width) }

// GetPatternScale returns the pixels that each bit of the pattern covers.
func (l *Line) GetPatternScale() float32 { return float32(l.orZero().style.patternScale) }

// GetPattern returns the bits of the dashes.
func (l *Line) GetPattern() uint32 { return l.orZero().pattern }

// GetAntialias reports whether edges fade.
func (l *Line) GetAntialias() bool { return l.orZero().style.antialias }

func (l *Line) orZero() *Line {
	if l == nil {
		return new(Line)
	}
	return l
}

// Begin saves the device's state and sets its own, but leaves the depth and scissor tests as they are. It is optional:
// outside Begin and End, each strip does both for itself.
func (l *Line) Begin() error { return errorIn("Line.Begin", l.begin()) }

func (l *Line) begin() error {
	if !l.usable() {
		return errNoLine
	}
	if l.begun {
		return errAlreadyBegun
	}
	l.saved.keepSpriteState()
	err := errors.Join(
		setSpriteStates(l.dev, true),
		setPixelTransforms(l.dev),
		l.dev.SetSamplerState(0, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_WRAP),
		l.dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_POINT),
		l.dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_POINT),
	)
	if err != nil {
		return errors.Join(err, l.saved.restore())
	}
	l.begun = true
	return nil
}

// End restores the state that Begin saved.
func (l *Line) End() error { return errorIn("Line.End", l.end()) }

func (l *Line) end() error {
	if !l.usable() {
		return errNoLine
	}
	if !l.begun {
		return errNotBegun
	}
	l.begun = false
	return l.saved.restore()
}

// Draw draws a strip through points of the render target, at depth 0. Pixel centres are at whole numbers.
func (l *Line) Draw(points []mgl32.Vec2, color d3d9.Color) error {
	const call = "Line.Draw"
	if !l.usable() {
		return errorIn(call, errNoLine)
	}
	l.stroke.start(l.style, color, l.dev.GetViewport())
	for _, p := range points {
		l.stroke.lineTo(mgl64.Vec4{float64(p.X()), float64(p.Y()), 0, 1})
	}
	return errorIn(call, l.drawStroke())
}

// DrawTransform draws a strip through points in space, at their own depths and with its width still in pixels.
// transform takes them to clip space, so it is usually Multiply(world, view, projection).
func (l *Line) DrawTransform(points []mgl32.Vec3, transform mgl32.Mat4, color d3d9.Color) error {
	const call = "Line.DrawTransform"
	if !l.usable() {
		return errorIn(call, errNoLine)
	}
	viewport := l.dev.GetViewport()
	viewport.MinZ, viewport.MaxZ = 0, 1 // the device applies its range of depths later
	toScreen := viewportMatrix(viewport).Mul4(preciseMat4(transform))
	l.stroke.start(l.style, color, viewport)
	for _, p := range points {
		l.stroke.lineTo(toScreen.Mul4x1(preciseVec3(p).Vec4(1)))
	}
	return errorIn(call, l.drawStroke())
}

func (l *Line) drawStroke() error {
	quads := l.stroke.finish()
	if l.begun {
		return drawQuads(l.dev, l.texture, quads)
	}
	if err := l.begin(); err != nil {
		return err
	}
	return errors.Join(drawQuads(l.dev, l.texture, quads), l.end())
}
