package d3dx

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Filter says how an image is brought to another size. Edges are clamped, and alpha is filtered like any channel.
type Filter uint32

// The values of Filter.
const (
	FILTER_DEFAULT  Filter = 0 // TRIANGLE for scaling, BOX for mipmaps
	FILTER_NONE     Filter = 1 // no scaling: cropped, or padded with transparent black
	FILTER_POINT    Filter = 2 // the nearest texel
	FILTER_LINEAR   Filter = 3 // the two nearest texels along each axis
	FILTER_TRIANGLE Filter = 4 // as LINEAR, but every source texel counts when shrinking
	FILTER_BOX      Filter = 5 // the average of the area covered
)

var filters = [...]struct {
	name   string
	kernel pixel.Kernel
}{
	FILTER_DEFAULT:  {"FILTER_DEFAULT", pixel.Triangle},
	FILTER_NONE:     {"FILTER_NONE", pixel.Nearest},
	FILTER_POINT:    {"FILTER_POINT", pixel.Nearest},
	FILTER_LINEAR:   {"FILTER_LINEAR", pixel.Linear},
	FILTER_TRIANGLE: {"FILTER_TRIANGLE", pixel.Triangle},
	FILTER_BOX:      {"FILTER_BOX", pixel.Area},
}

// String returns the constant's name.
func (f Filter) String() string {
	if f.check() != nil {
		return fmt.Sprintf("Filter(%d)", uint32(f))
	}
	return filters[f].name
}

func (f Filter) check() error {
	if f >= Filter(len(filters)) {
		return invalidTextureCall("%d is not a filter", uint32(f))
	}
	return nil
}

func invalidTextureCall(format string, args ...any) error {
	return fmt.Errorf("%s (%w)", fmt.Sprintf(format, args...), d3d9.ErrInvalidCall)
}

// picture is an image with what it takes to read it.
type picture struct {
	pixel.Image
	palette       *pixel.Palette
	premultiplied bool       // it is DXT2 or DXT4, or was unpacked from them
	key           d3d9.Color // reads as transparent black, unless it is 0
}

func newPicture(m pixel.Image, palette *pixel.Palette) picture {
	return picture{Image: m, palette: palette, premultiplied: m.Format.Premultiplied()}
}

// straight returns p, or a copy of it if its colours have to be divided by alpha.
func (p picture) straight() picture {
	if !p.premultiplied {
		return p
	}
	divided := newPicture(pixel.NewImage(pixel.A8R8G8B8, p.Width, p.Height, p.Depth), nil)
	divided.fill(p, FILTER_POINT)
	return divided
}

// texelSource gives out bands of texels, as [pixel.Resize] asks for them.
type texelSource struct {
	size pixel.Size
	read func(texels []pixel.RGBA, band pixel.Box)
}

func (p picture) source() texelSource { return texelSource{p.Size(), p.read} }

func (p picture) read(texels []pixel.RGBA, band pixel.Box) {
	p.Sub(band).Decode(texels, p.palette)
	if p.key == 0 {
		return
	}
	for i, c := range texels {
		if c.ARGB() == uint32(p.key) {
			texels[i] = pixel.RGBA{}
		}
	}
}

// cropped returns s cut or padded to a size.
func (s texelSource) cropped(size pixel.Size) texelSource {
	rows := make([]pixel.RGBA, s.size[0]*pixel.BlockSize)
	return texelSource{size, func(texels []pixel.RGBA, band pixel.Box) {
		clear(texels)
		band.Right, band.Bottom = s.size[0], min(band.Bottom, s.size[1])
		if band.Top >= band.Bottom || band.Front >= s.size[2] {
			return
		}
		s.read(rows[:s.size[0]*(band.Bottom-band.Top)], band)
		for y := range band.Bottom - band.Top {
			copy(texels[y*size[0]:][:size[0]], rows[y*s.size[0]:][:s.size[0]])
		}
	}}
}

func (s texelSource) resize(size pixel.Size, filter Filter, write func([]pixel.RGBA, pixel.Box)) {
	if filter == FILTER_NONE {
		s = s.cropped(size)
	}
	pixel.Resize(s.size, size, filters[filter].kernel, s.read, write)
}

// store encodes a band of texels that were read from another picture. It changes them.
func (p picture) store(texels []pixel.RGBA, band pixel.Box, from picture) {
	if from.premultiplied && !p.premultiplied {
		pixel.DivideByAlpha(texels)
	}
	pixel.Rebias(texels, from.Format, p.Format)
	if p.premultiplied && !from.premultiplied {
		pixel.MultiplyByAlpha(texels)
	}
	if formatInfo(p.Format).Paletted {
		p.Sub(band).EncodeIndices(texels, p.palette)
	} else {
		p.Sub(band).Encode(texels)
	}
}

// fill converts and scales src into p. If neither is needed, the bits are copied.
func (p picture) fill(src picture, filter Filter) {
	if p.Size() == src.Size() && src.key == 0 && p.premultiplied == src.premultiplied && !p.needsNewIndices(src) {
		p.Convert(src.Image, src.palette)
		return
	}
	src.source().resize(p.Size(), filter, func(texels []pixel.RGBA, band pixel.Box) { p.store(texels, band, src) })
}

// needsNewIndices reports whether p has a palette that src's texels are not indices into.
func (p picture) needsNewIndices(src picture) bool {
	if !formatInfo(p.Format).Paletted {
		return false
	}
	return p.Format != src.Format || p.palette == nil || src.palette == nil || *p.palette != *src.palette
}

// fillMipmaps makes each level from the one before, and the first from above. The chain stays in floats, so that
// the errors of rounding and of DXT do not add up along it.
func fillMipmaps(levels []picture, above picture, filter Filter) {
	if filter == FILTER_DEFAULT {
		filter = FILTER_BOX
	}
	src := above.source()
	for _, level := range levels {
		kept := make([]pixel.RGBA, 0, level.Texels())
		src.resize(level.Size(), filter, func(texels []pixel.RGBA, band pixel.Box) {
			kept = append(kept, texels...)
			level.store(texels, band, above)
		})
		src.size = level.Size()
		src.read = func(texels []pixel.RGBA, band pixel.Box) {
			copy(texels, kept[(band.Front*level.Height+band.Top)*level.Width:])
		}
	}
}

func formatInfo(f pixel.Format) pixel.Info {
	info, _ := f.Info()
	return info
}
