package driver

import (
	"image"

	"github.com/cascade9/cascade9/internal/pixel"
)

// ID numbers a device's textures, and apart from them its buffers. Numbers are small and are
// used again once free, so a driver can keep its own records in a [Table].
type ID int

// Table holds a driver's record of each texture or buffer.
type Table[T any] []*T

// At returns the place of a resource's record, which is nil until the driver fills it.
func (t *Table[T]) At(id ID) **T {
	for int(id) >= len(*t) {
		*t = append(*t, nil)
	}
	return &(*t)[id]
}

// Shape is the dimensionality of a texture.
type Shape uint8

// The shapes.
const (
	Flat Shape = iota
	Cube
	Volume
)

// Role says who owns a texture's contents.
type Role uint8

// The roles.
const (
	Plain       Role = iota // the device keeps the contents, in Images
	ColorTarget             // the driver keeps them
	DepthTarget             // likewise; every format has 24 bits of depth and 8 of stencil
)

// Reading is how a sampler turns what a texture stores into a colour.
type Reading uint8

// The readings.
const (
	AsColor        Reading = iota
	ThroughPalette         // each texel is looked up before it is filtered
	AsComparison           // 1 in all channels where the third coordinate is at most the depth
	AsDepth                // the depth in all channels
	AsDepthInRed           // (depth, 0, 0, 1)
)

// Texture is the storage of any texture or surface. A colour target holds its values at the
// format's pixel.Precision, and 1 in the channels that the format lacks.
type Texture struct {
	ID                   ID
	Shape                Shape
	Role                 Role
	Reading              Reading
	Format               pixel.Format
	Width, Height, Depth int
	Levels               int
	Samples              int           // 1 unless multisampled
	Bindable             bool          // a texture, and not a lone surface
	BackBuffer           bool          // the device's own back buffer or depth buffer
	Shared               bool          // it belongs to the host of an embedded renderer
	LOD                  int           // the largest level that may be sampled
	Images               []pixel.Image // by Surface.Index; Plain textures only
}

// Faces returns 6 for a cube and 1 otherwise.
func (t *Texture) Faces() int {
	if t.Shape == Cube {
		return 6
	}
	return 1
}

// SampledLike reports whether the same program can read both textures.
func (t *Texture) SampledLike(other *Texture) bool {
	return t.Shape == other.Shape && t.Reading == other.Reading && t.Shared == other.Shared
}

// Surfaces returns how many levels all the faces have together.
func (t *Texture) Surfaces() int { return t.Faces() * t.Levels }

// Surface returns the surface that has an Index.
func (t *Texture) Surface(index int) Surface {
	return Surface{Texture: t, Face: index / t.Levels, Level: index % t.Levels}
}

// LevelSize returns the size of a mip level.
func (t *Texture) LevelSize(level int) (width, height, depth int) {
	return max(1, t.Width>>level), max(1, t.Height>>level), max(1, t.Depth>>level)
}

// Surface is one level of one face. The zero Surface is no surface.
type Surface struct {
	Texture     *Texture
	Face, Level int
}

// Exists reports whether s is a surface.
func (s Surface) Exists() bool { return s.Texture != nil }

// Index numbers a texture's surfaces, face by face.
func (s Surface) Index() int { return s.Face*s.Texture.Levels + s.Level }

// Image returns the contents of a Plain surface.
func (s Surface) Image() pixel.Image { return s.Texture.Images[s.Index()] }

// Bounds returns the whole surface.
func (s Surface) Bounds() image.Rectangle {
	width, height, _ := s.Texture.LevelSize(s.Level)
	return image.Rect(0, 0, width, height)
}

// Buffer holds vertices or indices.
type Buffer struct {
	ID       ID
	Data     []byte
	Lifetime Lifetime
}

// Lifetime says how long a buffer's contents are likely to last.
type Lifetime uint8

// The lifetimes.
const (
	Static    Lifetime = iota
	Dynamic            // rewritten often
	Transient          // for one draw; it has no ID and its changes are not announced
)
