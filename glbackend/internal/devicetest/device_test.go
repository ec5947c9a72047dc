package devicetest

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	reference = ref.Renderer()
	openGL    = headless.Renderer(glbackend.Options{Debug: true})
	plainGL   = headless.Renderer(glbackend.Options{Debug: true, NoExtensions: true})
)

func eachRenderer(t *testing.T, test func(*testing.T, d3d9.Renderer)) {
	t.Run("ref", func(t *testing.T) { test(t, reference) })
	t.Run("gl", func(t *testing.T) { test(t, openGL) })
	t.Run("plaingl", func(t *testing.T) { test(t, plainGL) })
}

// device fails its test at the first error of any call, so tests can ignore results.
type device struct {
	*d3d9.Device
	t *testing.T
}

const side = 16 // of the back buffer

func onEach(t *testing.T, test func(d device)) {
	eachRenderer(t, func(t *testing.T, r d3d9.Renderer) {
		dev, _ := d3d9.CreateDevice(r, d3d9.Config{Width: side, Height: side, OnError: func(err error) { t.Fatal(err) }})
		defer dev.Close()
		test(device{dev, t})
		dev.Finish()
	})
}

// made drops an error that the device's hook has already seen.
func made[T any](v T, _ error) T { return v }

const (
	black, white     d3d9.Color = 0xff000000, 0xffffffff
	red, green, blue d3d9.Color = 0xffff0000, 0xff00ff00, 0xff0000ff
)

// A picture gives the colour of each pixel.
type picture func(x, y int) d3d9.Color

func solid(c d3d9.Color) picture { return func(int, int) d3d9.Color { return c } }

// pattern differs at every pixel of 16×16, and is linear in x and y.
func pattern(x, y int) d3d9.Color {
	return d3d9.ARGB(uint8(255-4*x-8*y), uint8(16*x), uint8(16*y), uint8(40+8*x+4*y))
}

// inset is one picture moved into a rectangle of another.
func inset(r d3d9.Rect, inside, outside picture) picture {
	return func(x, y int) d3d9.Color {
		if image.Pt(x, y).In(image.Rect(r.Left, r.Top, r.Right, r.Bottom)) {
			return inside(x-r.Left, y-r.Top)
		}
		return outside(x, y)
	}
}

func rect(left, top, right, bottom int) d3d9.Rect {
	return d3d9.Rect{Left: left, Top: top, Right: right, Bottom: bottom}
}

func (d device) expectIn(s *d3d9.Surface, what any, tolerance int, want picture) {
	d.t.Helper()
	m := made(s.Image())
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			c := m.NRGBAAt(x, y)
			got, wanted := d3d9.ARGB(c.A, c.R, c.G, c.B), want(x, y)
			for shift := 0; shift < 32; shift += 8 {
				if off := int(uint8(got>>shift)) - int(uint8(wanted>>shift)); max(off, -off) > tolerance {
					d.t.Errorf("%v: pixel %d,%d is %v, want %v", what, x, y, got, wanted)
					return
				}
			}
		}
	}
}

func (d device) expect(what any, tolerance int, want picture) {
	d.t.Helper()
	d.expectIn(d.GetBackBuffer(), what, tolerance, want)
}

func label(parts ...any) string { return strings.TrimSpace(fmt.Sprintln(parts...)) }

// paint writes a picture into a rectangle, or all, of a lockable surface of 32-bit ARGB.
func paint(s *d3d9.Surface, r *d3d9.Rect, p picture) {
	width, height := s.GetDesc().Width, s.GetDesc().Height
	if r != nil {
		width, height = r.Right-r.Left, r.Bottom-r.Top
	}
	locked := made(s.LockRect(r, 0))
	for y := range height {
		for x := range width {
			copy(locked.Bits[y*locked.Pitch+4*x:], d3d9.Bytes([]d3d9.Color{p(x, y)}))
		}
	}
	s.UnlockRect()
}

func (d device) plain(width, height int, pool d3d9.Pool, p picture) *d3d9.Surface {
	s := made(d.CreateOffscreenPlainSurface(width, height, d3d9.FMT_A8R8G8B8, pool))
	paint(s, nil, p)
	return s
}

func (d device) texture(size, levels int, usage d3d9.Usage, pool d3d9.Pool) *d3d9.Texture {
	return made(d.CreateTexture(size, size, levels, usage, d3d9.FMT_A8R8G8B8, pool))
}

func level(tex *d3d9.Texture, n int) *d3d9.Surface { return made(tex.GetSurfaceLevel(n)) }

type vertex struct {
	Position mgl32.Vec4
	Color    d3d9.Color
	Coords   mgl32.Vec3
}

const vertexSize = 32

var (
	vertexFVF = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1 | d3d9.FVF_TEXCOORDSIZE3(0)
	whole     = rect(0, 0, side, side)
)

// A lookup turns a place on a quad, from 0 to 1 each way, into texture coordinates.
type lookup func(u, v float32) mgl32.Vec3

func flat(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u, v, 0} }

func onFace(face d3d9.CubeMapFace) lookup {
	return func(u, v float32) mgl32.Vec3 {
		s, t := 2*u-1, 2*v-1
		return [...]mgl32.Vec3{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[face]
	}
}

// quad is a strip that covers exactly the pixels of a rectangle.
func quad(r d3d9.Rect, z float32, c d3d9.Color, at lookup) (strip []vertex) {
	for i := range 4 {
		x, y := [2]int{r.Left, r.Right}[i%2], [2]int{r.Top, r.Bottom}[i/2]
		strip = append(strip, vertex{mgl32.Vec4{float32(x) - 0.5, float32(y) - 0.5, z, 1}, c, at(float32(i%2), float32(i/2))})
	}
	return strip
}

func (d device) drawStrip(tex d3d9.BaseTexture, strip []vertex) {
	d.SetTexture(0, tex)
	d.SetFVF(vertexFVF)
	d.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, len(strip)-2, d3d9.Bytes(strip), vertexSize)
}

func (d device) fill(r d3d9.Rect, z float32, c d3d9.Color) { d.drawStrip(nil, quad(r, z, c, flat)) }

// show stretches a texture over a rectangle, in front of everything.
func (d device) show(tex d3d9.BaseTexture, r d3d9.Rect, at lookup) {
	d.drawStrip(tex, quad(r, 0, white, at))
}

func (d device) clear(c d3d9.Color) { d.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, c, 1, 0) }

// magnified is a picture with each pixel n times as large.
func magnified(p picture, n int) picture { return func(x, y int) d3d9.Color { return p(x/n, y/n) } }
