package d3d9

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// Color is a D3DCOLOR: 0xAARRGGBB.
type Color uint32

// ARGB makes a colour from its channels.
func ARGB(a, r, g, b uint8) Color { return Color(a)<<24 | Color(r)<<16 | Color(g)<<8 | Color(b) }

// XRGB makes an opaque colour.
func XRGB(r, g, b uint8) Color { return ARGB(0xff, r, g, b) }

// Value returns the colour with channels from 0 to 1.
func (c Color) Value() ColorValue { return ColorValue(driver.Word(c).Color()) }

// String returns the colour in hexadecimal.
func (c Color) String() string { return fmt.Sprintf("%#08x", uint32(c)) }

// ColorValue is a D3DCOLORVALUE. Its channels usually run from 0 to 1.
type ColorValue struct{ R, G, B, A float32 }

// Color returns the nearest D3DCOLOR.
func (c ColorValue) Color() Color {
	level := func(v float32) uint8 { return uint8(float32(saturate(v)*255) + 0.5) }
	return ARGB(level(c.A), level(c.R), level(c.G), level(c.B))
}

// Material is a D3DMATERIAL9: how a surface answers to light. A device starts with all zeros,
// which is black.
type Material struct {
	Diffuse, Ambient, Specular, Emissive ColorValue
	Power                                float32 // sharpness of the specular highlight
}

// Light is a D3DLIGHT9. Its position and direction are in world space.
type Light struct {
	Type                       LightType
	Diffuse, Specular, Ambient ColorValue
	Position                   mgl32.Vec3 // of a point or spot light
	Direction                  mgl32.Vec3 // in which a directional or spot light shines
	Range                      float32    // beyond which a point or spot light has no effect
	Falloff                    float32    // exponent of the fade between a spot's two cones

	// A point or spot light at distance d is divided by
	// Attenuation0 + Attenuation1·d + Attenuation2·d².
	Attenuation0, Attenuation1, Attenuation2 float32

	Theta, Phi float32 // full angles of a spot's inner and outer cones, in radians
}

// Viewport is a D3DVIEWPORT9: the pixels and the depth range that clip space maps to.
type Viewport struct {
	X, Y, Width, Height int
	MinZ, MaxZ          float32
}

// Rect is a rectangle of pixels. Right and Bottom lie just outside it.
type Rect struct{ Left, Top, Right, Bottom int }

// rectangle keeps an inverted Rect inverted, and so empty, which image.Rect would not.
func (r Rect) rectangle() image.Rectangle {
	return image.Rectangle{Min: image.Pt(r.Left, r.Top), Max: image.Pt(r.Right, r.Bottom)}
}

func rectOf(r image.Rectangle) Rect { return Rect{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

func boxOf(r image.Rectangle) pixel.Box {
	return pixel.Box{Left: r.Min.X, Top: r.Min.Y, Right: r.Max.X, Bottom: r.Max.Y, Back: 1}
}

// Box is a block of a volume's texels. Right, Bottom and Back lie just outside it.
type Box struct{ Left, Top, Right, Bottom, Front, Back int }

func (b *Box) texels() *pixel.Box {
	if b == nil {
		return nil
	}
	return &pixel.Box{Left: b.Left, Top: b.Top, Front: b.Front, Right: b.Right, Bottom: b.Bottom, Back: b.Back}
}

// Bytes returns the memory of a slice of vertices, indices or texels, without copying it.
// T must hold no pointers.
func Bytes[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}
