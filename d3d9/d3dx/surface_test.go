package d3dx_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

func (b textureBench) surface(file *imagefile.File, usage d3d9.Usage) *d3d9.Surface {
	s, err := b.load(file, &d3dx.TextureOptions{Usage: usage}).(*d3d9.Texture).GetSurfaceLevel(0)
	b.ok(err)
	return s
}

func (b textureBench) surfaceContents(s *d3d9.Surface, rect *d3d9.Rect) *imagefile.File {
	b.Helper()
	var out bytes.Buffer
	b.ok(d3dx.SaveSurface(b.dev, &out, d3dx.IFF_DDS, s, rect))
	file, err := imagefile.Decode(out.Bytes())
	b.ok(err)
	return file
}

func (b textureBench) surfaceTexels(s *d3d9.Surface, rect *d3d9.Rect) []uint32 {
	b.Helper()
	return argbTexels(b.surfaceContents(s, rect), 0)
}

func rectAt(x, y, width, height int) *d3d9.Rect {
	return &d3d9.Rect{Left: x, Top: y, Right: x + width, Bottom: y + height}
}

// Red and blue alone are exact in every format here, and the rectangles cut through DXT blocks.
func TestLoadSurfaceBetweenFormatsAndPools(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	const side = 9
	from, blank := make([]uint32, side*side), slices.Repeat([]uint32{argbBlue}, side*side)
	want := slices.Clone(blank)
	for i := range from {
		from[i] = [...]uint32{argbRed, argbRed, argbBlue, argbRed, argbBlue}[i%5]
	}
	for y := range 3 {
		copy(want[(6+y)*side+5:][:4], from[(2+y)*side+1:])
	}
	kinds := []struct {
		format pixel.Format
		usage  d3d9.Usage
	}{
		{pixel.R8G8B8, 0}, {pixel.DXT1, 0}, {pixel.DXT5, d3d9.USAGE_DYNAMIC}, {pixel.A16B16G16R16F, d3d9.USAGE_DYNAMIC},
		{pixel.R5G6B5, d3d9.USAGE_RENDERTARGET},
	}
	for _, s := range kinds {
		for _, d := range kinds {
			src, dst := b.surface(argbFile(s.format, side, from...), s.usage), b.surface(argbFile(d.format, side, blank...), d.usage)
			b.ok(d3dx.LoadSurfaceFromSurface(b.dev, dst, rectAt(5, 6, 4, 3), src, rectAt(1, 2, 4, 3), d3dx.FILTER_DEFAULT, 0))
			if got := b.surfaceTexels(dst, nil); !slices.Equal(got, want) {
				t.Errorf("%v to %v: got %#x", s, d, got)
			}
		}
	}
}

func TestLoadSurfaceFilters(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	for _, c := range []struct {
		filter    d3dx.Filter
		key       d3d9.Color
		src, want []uint32
	}{
		{d3dx.FILTER_NONE, 0, []uint32{8, 16}, []uint32{8, 16, 0, 0, 0}},
		{d3dx.FILTER_POINT, 0, []uint32{8, 16}, []uint32{8, 8, 16, 16}},
		{d3dx.FILTER_LINEAR, 0, []uint32{8, 16}, []uint32{8, 10, 14, 16}},
		{d3dx.FILTER_LINEAR, 16, []uint32{8, 16}, []uint32{8, 6, 2, 0}},
		{d3dx.FILTER_BOX, 0, []uint32{0, 3, 6}, []uint32{1, 5}},
		{d3dx.FILTER_TRIANGLE, 0, []uint32{0, 8, 0, 0}, []uint32{3, 1}},
	} {
		for _, across := range []bool{true, false} {
			line := func(texels []uint32) *d3d9.Surface {
				if across {
					return b.surface(argbFile(pixel.A8R8G8B8, len(texels), texels...), 0)
				}
				return b.surface(argbFile(pixel.A8R8G8B8, 1, texels...), 0)
			}
			dst := line(slices.Repeat([]uint32{argbWhite}, len(c.want)))
			b.ok(d3dx.LoadSurfaceFromSurface(b.dev, dst, nil, line(c.src), nil, c.filter, c.key))
			if got := b.surfaceTexels(dst, nil); !slices.Equal(got, c.want) {
				t.Errorf("%v of %v: got %v, want %v", c.filter, c.src, got, c.want)
			}
		}
	}
}

func TestLoadSurfaceOntoItself(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	s := b.surface(argbFile(pixel.A8R8G8B8, 1, 1, 2, 3, 4), 0)
	b.ok(d3dx.LoadSurfaceFromSurface(b.dev, s, rectAt(0, 1, 1, 3), s, rectAt(0, 0, 1, 3), d3dx.FILTER_NONE, 0))
	if got := b.surfaceTexels(s, nil); !slices.Equal(got, []uint32{1, 1, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestLoadSurfaceCopiesWholeBlocksAsTheyAre(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	noise := noiseFiles(pixel.DXT5, 1)[d3d9.RTYPE_TEXTURE]
	dst := b.surface(argbFile(pixel.DXT5, 8, make([]uint32, 64)...), 0)
	b.ok(d3dx.LoadSurfaceFromSurface(b.dev, dst, rectAt(4, 4, 4, 4), b.surface(noise, 0), rectAt(0, 0, 4, 4), d3dx.FILTER_DEFAULT, 0))
	if got, want := b.surfaceContents(dst, rectAt(4, 4, 4, 4)).Images[0].Data, noise.Images[0].Data[:16]; !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestLoadSurfaceMakesABumpMapOfAPicture(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	dst := b.surface(argbFile(pixel.V8U8, 1, 0), 0)
	b.ok(d3dx.LoadSurfaceFromSurface(b.dev, dst, nil, b.surface(argbFile(pixel.X8R8G8B8, 1, argbRed), 0), nil, d3dx.FILTER_DEFAULT, 0))
	if got := b.surfaceContents(dst, nil).Images[0].Data; int8(got[0]) != 127 || int8(got[1]) != -127 {
		t.Errorf("U and V are %d and %d, want 127 and -127", int8(got[0]), int8(got[1]))
	}
}

func TestSaveSurfaceResolvesMultisampling(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	s, err := b.dev.CreateRenderTarget(2, 1, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONMASKABLE, false)
	b.ok(err)
	b.ok(b.dev.ColorFill(s, rectAt(1, 0, 1, 1), argbGreen))
	if got := b.surfaceTexels(s, nil); !slices.Equal(got, []uint32{0, argbGreen}) {
		t.Errorf("got %#x", got)
	}
}

func TestInvalidSurfaceCalls(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	s := b.surface(argbFile(pixel.A8R8G8B8, 2, 1, 2), 0)
	depth, err := b.dev.CreateDepthStencilSurface(2, 1, d3d9.FMT_D16, d3d9.MULTISAMPLE_NONE)
	b.ok(err)
	for name, err := range map[string]error{
		"no device":      d3dx.LoadSurfaceFromSurface(nil, s, nil, s, nil, 0, 0),
		"no destination": d3dx.LoadSurfaceFromSurface(b.dev, nil, nil, s, nil, 0, 0),
		"depth":          d3dx.LoadSurfaceFromSurface(b.dev, s, nil, depth, nil, 0, 0),
		"outside":        d3dx.LoadSurfaceFromSurface(b.dev, s, rectAt(1, 0, 2, 1), s, nil, 0, 0),
		"inverted":       d3dx.LoadSurfaceFromSurface(b.dev, s, nil, s, rectAt(2, 0, -2, 1), 0, 0),
		"filter":         d3dx.LoadSurfaceFromSurface(b.dev, s, nil, s, nil, 6, 0),
		"saving nothing": d3dx.SaveSurface(b.dev, new(bytes.Buffer), d3dx.IFF_PNG, s, &d3d9.Rect{}),
	} {
		if !errors.Is(err, d3d9.ErrInvalidCall) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if got := b.surfaceTexels(s, nil); !slices.Equal(got, []uint32{1, 2}) {
		t.Errorf("a failed call left %v", got)
	}
}
