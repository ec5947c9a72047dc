package d3dx_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Red at an alpha of 0xaa, in both forms. Every DXT format holds these exactly.
const straightRed, premultipliedRed = 0xaaff0000, 0xaaaa0000

func (b textureBench) expectFlat(what any, file *imagefile.File, want uint32) {
	b.Helper()
	for i := range file.Images {
		if got := slices.Compact(argbTexels(file, i)); !slices.Equal(got, []uint32{want}) {
			b.Errorf("%v: image %d has %#x, want %#x", what, i, got, want)
		}
	}
}

func flatFile(format pixel.Format, texel uint32) *imagefile.File {
	return argbFile(format, 8, slices.Repeat([]uint32{texel}, 64)...)
}

func TestConversionsMultiplyAndDivideByAlpha(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	stored := map[pixel.Format]uint32{
		pixel.A8R8G8B8: straightRed, pixel.DXT3: straightRed, pixel.DXT5: straightRed,
		pixel.DXT2: premultipliedRed, pixel.DXT4: premultipliedRed,
	}
	for from, texel := range stored {
		for to, want := range stored {
			for _, width := range []int{0, 4} {
				opts := &d3dx.TextureOptions{Format: d3d9.Format(to), Width: width, MipLevels: d3dx.FullMipChain}
				b.expectFlat([]any{from, to, width}, b.contents(b.load(flatFile(from, texel), opts)), want)
			}
		}
	}
}

func TestPartsOfPremultipliedBlocks(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	top := func(file *imagefile.File) (d3d9.BaseTexture, *d3d9.Surface) {
		tex := b.load(file, nil)
		s, err := tex.(*d3d9.Texture).GetSurfaceLevel(0)
		b.ok(err)
		return tex, s
	}
	packedTexture, packed := top(flatFile(pixel.DXT4, premultipliedRed))
	plainTexture, plain := top(flatFile(pixel.A8R8G8B8, 0))
	part := &d3d9.Rect{Left: 1, Top: 2, Right: 6, Bottom: 7}

	b.ok(d3dx.LoadSurfaceFromSurface(b.dev, plain, nil, packed, part, d3dx.FILTER_POINT, 0))
	b.expectFlat("out of a part", b.contents(plainTexture), straightRed)
	b.ok(d3dx.LoadSurfaceFromSurface(b.dev, packed, part, plain, nil, d3dx.FILTER_POINT, 0))
	b.expectFlat("into a part", b.contents(packedTexture), premultipliedRed)

	for format, rect := range map[d3dx.ImageFileFormat]*d3d9.Rect{d3dx.IFF_PNG: nil, d3dx.IFF_DDS: part} {
		var saved bytes.Buffer
		b.ok(d3dx.SaveSurface(b.dev, &saved, format, packed, rect))
		file, err := imagefile.Decode(saved.Bytes())
		b.ok(err)
		b.expectFlat(format, file, straightRed)
	}
}

func TestLoadTextureWarnsOfWhatIsLost(t *testing.T) {
	var warnings []string
	config := d3d9.Config{Width: 4, Height: 4, OnWarning: func(w d3d9.Warning) { warnings = append(warnings, w.Message) }}
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	b := textureBench{t, dev}
	b.ok(err)
	defer dev.Close()
	chain := b.dds(noiseFiles(pixel.L8, 3)[d3d9.RTYPE_TEXTURE])
	files := fstest.MapFS{
		"art/whole.dds": {Data: chain},
		"art/short.dds": {Data: chain[:len(chain)-1]},
		"art/strip.dds": {Data: b.dds(imagefile.Single(pixel.NewImage(pixel.L8, 100, 2, 1), nil))},
	}
	for name, want := range map[string]string{
		`Art\WHOLE.dds`: "",
		"art/short.dds": "art/short.dds: the file ends after 2 of its 3 mip levels",
		"art/strip.dds": "art/strip.dds: 20000×2 is beyond the device's caps, and was scaled down to 8192×2",
	} {
		warnings = nil
		opts := &d3dx.TextureOptions{Depth: 2}
		if name == "art/strip.dds" {
			opts.Width = 20000 // no file may be wider than the caps
		}
		_, err := d3dx.LoadTexture(dev, files, name, opts)
		if got := strings.Join(warnings, "\n"); err != nil || got != want {
			t.Errorf("%s: got %v and the warnings %q, want %q", name, err, got, want)
		}
	}
}
