// Package texture keeps the reference renderer's textures and targets, samples them and copies them.
//
// Formats of up to 8 bits a channel stay packed in 32 bits a texel. All others are four floats.
package texture

import (
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/region"
)

// The limits of one texture.
const (
	MaxSize   = 8192
	maxTexels = 1 << 28                     // of its top level, counting each sample
	maxBytes  = min(2<<30, math.MaxInt/4+1) // likewise
)

// A cell of a depth target has its depth above its stencil value.
const (
	StencilBits = 8
	MaxDepth    = 1<<24 - 1
)

// Level is one mip level. The faces of a cube are its slices, and so are the samples of a
// multisampled target. Rows and columns are padded to even numbers, so that every quad is whole.
type Level struct {
	Width, Height, Slices int
	Pitch, SliceSize      int // in texels

	Packed []uint32    // colours, palette indices or depth cells
	Floats []exact.Vec // in their place
}

// Texture is the renderer's side of a texture or surface.
type Texture struct {
	*driver.Texture
	info   pixel.Info
	unorm  *lanes.Unorm // nil unless it holds packed colours
	levels []Level      // those of a Plain texture are made when it is first read

	stale    []region.Boxes // by driver.Surface.Index: what must be decoded again
	anyStale bool
	resolved Level // of a multisampled target; only the part that was last asked for is current

	// LastUse is for the renderer, to tell whether queued draws need the texture.
	LastUse int
}

// New makes a texture. Colour targets start as zero, and depth targets as far away.
func New(from *driver.Texture) (*Texture, error) {
	t := &Texture{Texture: from}
	t.info, _ = from.Format.Info()
	if t.Role != driver.DepthTarget && t.info.Precision == pixel.Unorm8 {
		t.unorm = t.chooseUnorm()
	}
	if err := t.checkSize(); err != nil {
		return nil, err
	}
	if t.Role == driver.Plain {
		return t, nil
	}
	t.makeLevels()
	blank := t.Storage().Round(exact.Vec{})
	for i := range t.levels {
		if t.Role == driver.DepthTarget {
			fill(t.levels[i].Packed, MaxDepth<<StencilBits)
		} else if blank != (exact.Vec{}) {
			fill(t.levels[i].Packed, lanes.Pack(blank))
			fill(t.levels[i].Floats, blank)
		}
	}
	return t, nil
}

// HasStencil reports whether a depth target's format has stencil bits.
func (t *Texture) HasStencil() bool { return t.info.StencilBits > 0 }

func (t *Texture) packed() bool { return t.unorm != nil || t.Role == driver.DepthTarget }

func (t *Texture) checkSize() error {
	texels := int64(t.Width) * int64(t.Height) * int64(t.Depth*t.Faces()*t.Samples)
	limit := int64(maxBytes / 16)
	if t.packed() {
		limit = min(maxBytes/4, maxTexels)
	}
	if texels > limit {
		return fmt.Errorf("%w: %d texels and samples are more than its limit of %d", driver.ErrOutOfMemory, texels, limit)
	}
	return nil
}

func (t *Texture) makeLevels() {
	t.levels = make([]Level, t.Levels)
	for i := range t.levels {
		width, height, depth := t.LevelSize(i)
		t.levels[i] = t.newLevel(width, height, depth*t.Faces()*t.Samples)
	}
}

func (t *Texture) newLevel(width, height, slices int) Level {
	l := Level{Width: width, Height: height, Slices: slices, Pitch: width + width%2}
	l.SliceSize = l.Pitch * (height + height%2)
	if t.packed() {
		l.Packed = make([]uint32, l.SliceSize*slices)
	} else {
		l.Floats = make([]exact.Vec, l.SliceSize*slices)
	}
	return l
}

// Free gives up the texels, even if a Sampler still refers to them.
func (t *Texture) Free() {
	clear(t.levels)
	t.resolved = Level{}
}

// TradeWith exchanges the contents of two targets that are alike.
func (t *Texture) TradeWith(other *Texture) { t.levels, other.levels = other.levels, t.levels }

// fill doubles the part that is done, since copy is much faster than a loop.
func fill[T uint32 | exact.Vec](texels []T, value T) {
	if len(texels) == 0 {
		return
	}
	texels[0] = value
	for done := 1; done < len(texels); done *= 2 {
		copy(texels[done:], texels[:done])
	}
}
