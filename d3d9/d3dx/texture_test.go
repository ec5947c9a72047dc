package d3dx_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"math/rand/v2"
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

const argbRed, argbGreen, argbBlue, argbBlack, argbWhite = 0xffff0000, 0xff00ff00, 0xff0000ff, 0xff000000, 0xffffffff

// textureBench is a device, with helpers that end the test at any error.
type textureBench struct {
	*testing.T
	dev *d3d9.Device
}

func newTextureBench(t *testing.T, profile caps.Profile) textureBench {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 4, Height: 4, Profile: profile})
	b := textureBench{t, dev}
	b.ok(err)
	t.Cleanup(func() { dev.Close() })
	return b
}

func (b textureBench) ok(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b textureBench) dds(file *imagefile.File) []byte {
	var out bytes.Buffer
	b.ok(file.WriteDDS(&out))
	return out.Bytes()
}

func (b textureBench) asFS(file *imagefile.File) fs.FS {
	return fstest.MapFS{"a.dds": {Data: b.dds(file)}}
}

func (b textureBench) load(file *imagefile.File, opts *d3dx.TextureOptions) d3d9.BaseTexture {
	b.Helper()
	tex, err := d3dx.LoadTexture(b.dev, b.asFS(file), "a.dds", opts)
	b.ok(err)
	return tex
}

func (b textureBench) contents(tex d3d9.BaseTexture) *imagefile.File {
	b.Helper()
	var out bytes.Buffer
	b.ok(d3dx.SaveTexture(b.dev, &out, d3dx.IFF_DDS, tex))
	file, err := imagefile.Decode(out.Bytes())
	b.ok(err)
	return file
}

func (b textureBench) usePalette(entries [256]d3d9.Color) {
	b.ok(errors.Join(b.dev.SetPaletteEntries(3, entries), b.dev.SetCurrentTexturePalette(3)))
}

// argbFile returns an image of 0xAARRGGBB texels in a format.
func argbFile(format pixel.Format, width int, texels ...uint32) *imagefile.File {
	m := pixel.NewImage(format, width, len(texels)/width, 1)
	bgra, _ := binary.Append(nil, binary.LittleEndian, texels)
	m.EncodeBGRA8(bgra)
	return imagefile.Single(m, nil)
}

func argbTexels(file *imagefile.File, index int) []uint32 {
	m := file.Images[index]
	bgra, texels := make([]byte, 4*m.Texels()), make([]uint32, m.Texels())
	m.DecodeBGRA8(bgra, file.Palette)
	binary.Decode(bgra, binary.LittleEndian, texels)
	return texels
}

// noiseFiles returns a flat, a cube and a volume file of odd sizes, whose full chains have 3 levels.
func noiseFiles(format pixel.Format, levels int) map[d3d9.ResourceType]*imagefile.File {
	random := rand.NewChaCha8([32]byte{9})
	noise := func(faces int, top pixel.Size) *imagefile.File {
		file := &imagefile.File{Format: format, Faces: faces, Volume: top[2] > 1, Levels: levels}
		for i := range faces * levels {
			size := top.Level(i % levels)
			m := pixel.NewImage(format, size[0], size[1], size[2])
			random.Read(m.Data)
			file.Images = append(file.Images, m)
		}
		return file
	}
	return map[d3d9.ResourceType]*imagefile.File{
		d3d9.RTYPE_TEXTURE:       noise(1, pixel.Size{7, 5, 1}),
		d3d9.RTYPE_CUBETEXTURE:   noise(6, pixel.Size{5, 5, 1}),
		d3d9.RTYPE_VOLUMETEXTURE: noise(1, pixel.Size{6, 3, 5}),
	}
}

func directFormats() []pixel.Format {
	return slices.DeleteFunc(pixel.Formats(), func(f pixel.Format) bool {
		info, _ := f.Info()
		return info.Depth || info.Paletted
	})
}

func TestLoadTextureKeepsEveryBit(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	for _, format := range directFormats() {
		for kind, file := range noiseFiles(format, 2) {
			for pool, opts := range map[d3d9.Pool]*d3dx.TextureOptions{
				d3d9.POOL_MANAGED: nil,
				d3d9.POOL_DEFAULT: {Usage: d3d9.USAGE_DYNAMIC},
				d3d9.POOL_SCRATCH: {Pool: new(d3d9.POOL_SCRATCH)},
			} {
				tex := b.load(file, opts)
				if desc, _ := tex.GetLevelDesc(0); tex.GetType() != kind || desc.Pool != pool || !bytes.Equal(b.dds(b.contents(tex)), b.dds(file)) {
					t.Errorf("a %v of %v in %v changed: %v %+v", kind, format, pool, tex.GetType(), desc)
				}
			}
		}
	}
}

func TestLoadedTextureDraws(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	texels := slices.Repeat([]uint32{argbRed, argbBlue, argbBlue, argbBlue}, 4)
	texels[15] = argbRed
	quad := []float32{-0.5, -0.5, 0, 1, 0, 0, 3.5, -0.5, 0, 1, 1, 0, -0.5, 3.5, 0, 1, 0, 1, 3.5, 3.5, 0, 1, 1, 1}
	tex := b.load(argbFile(pixel.DXT1, 4, texels...), &d3dx.TextureOptions{Pool: new(d3d9.POOL_DEFAULT)})
	b.ok(errors.Join(
		b.dev.SetTexture(0, tex),
		b.dev.SetFVF(d3d9.FVF_XYZRHW|d3d9.FVF_TEX1),
		b.dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(quad), 24),
	))
	if got := b.surfaceTexels(b.dev.GetBackBuffer(), nil); !slices.Equal(got, texels) {
		t.Errorf("drew %#x, want %#x", got, texels)
	}
}

func TestTextureOptions(t *testing.T) {
	type options = d3dx.TextureOptions
	b := newTextureBench(t, caps.Full)
	greys := argbFile(pixel.L8, 4, 0xff000000, 0xff404040, 0xff808080, 0xff404040)
	redAndBlack := argbFile(pixel.X8R8G8B8, 2, argbRed, argbBlack)
	indexed := imagefile.Single(argbFile(pixel.L8, 2, 0, 0x010101).Images[0], &pixel.Palette{argbRed, 0x80000000})
	indexed.Format, indexed.Images[0].Format = pixel.P8, pixel.P8
	b.usePalette([256]d3d9.Color{5: 0x80000000, 9: argbRed})
	for name, c := range map[string]struct {
		file   *imagefile.File
		opts   options
		format pixel.Format
		levels [][]uint32
	}{
		"format":        {redAndBlack, options{Format: d3d9.FMT_R5G6B5}, pixel.R5G6B5, [][]uint32{{argbRed, argbBlack}}},
		"compression":   {redAndBlack, options{Format: d3d9.FMT_DXT5}, pixel.DXT5, [][]uint32{{argbRed, argbBlack}}},
		"full chain":    {greys, options{MipLevels: d3dx.FullMipChain}, pixel.L8, [][]uint32{argbTexels(greys, 0), {0xff202020, 0xff606060}, {0xff404040}}},
		"point mipmaps": {redAndBlack, options{MipLevels: 9, MipFilter: d3dx.FILTER_POINT}, pixel.X8R8G8B8, [][]uint32{{argbRed, argbBlack}, {argbBlack}}},
		"scaled":        {greys, options{Width: 2, Filter: d3dx.FILTER_BOX, MipLevels: 2}, pixel.L8, [][]uint32{{0xff202020, 0xff606060}, {0xff404040}}},
		"padded":        {redAndBlack, options{Width: 1, Height: 2, Filter: d3dx.FILTER_NONE, Format: d3d9.FMT_A8R8G8B8}, pixel.A8R8G8B8, [][]uint32{{argbRed, 0}}},
		"key":           {redAndBlack, options{ColorKey: argbBlack}, pixel.A8R8G8B8, [][]uint32{{argbRed, 0}}},
		"key's alpha":   {redAndBlack, options{ColorKey: 0x00ff0000}, pixel.A8R8G8B8, [][]uint32{{argbRed, argbBlack}}},
		"key, then mip": {redAndBlack, options{ColorKey: argbRed, MipLevels: 2}, pixel.A8R8G8B8, [][]uint32{{0, argbBlack}, {0x80000000}}},
		"key on grey":   {greys, options{ColorKey: 0xff404040}, pixel.A8L8, [][]uint32{{argbBlack, 0, 0xff808080, 0}}},
		"key on DXT1":   {argbFile(pixel.DXT1, 2, argbRed, argbBlue), options{ColorKey: argbBlue}, pixel.DXT1, [][]uint32{{argbRed, 0}}},
		"palette":       {indexed, options{}, pixel.A8R8G8B8, [][]uint32{{argbRed, 0x80000000}}},
		"reindexed":     {indexed, options{Format: d3d9.FMT_P8}, pixel.P8, [][]uint32{{argbRed, 0x80000000}}},
		"automatic":     {greys, options{Usage: d3d9.USAGE_AUTOGENMIPMAP, MipLevels: 2}, pixel.L8, [][]uint32{argbTexels(greys, 0)}},
	} {
		got := b.contents(b.load(c.file, &c.opts))
		if got.Format != c.format || got.Levels != len(c.levels) {
			t.Errorf("%s: %d levels of %v, want %d of %v", name, got.Levels, got.Format, len(c.levels), c.format)
			continue
		}
		for level, want := range c.levels {
			if texels := argbTexels(got, level); !slices.Equal(texels, want) {
				t.Errorf("%s: level %d is %#x, want %#x", name, level, texels, want)
			}
		}
	}
}

func TestFileLevelsComeBeforeGeneratedOnes(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	file := argbFile(pixel.X8R8G8B8, 4, argbRed, argbRed, argbRed, argbRed)
	file.Levels, file.Images = 2, append(file.Images, argbFile(pixel.X8R8G8B8, 2, argbBlue, argbBlue).Images...)
	if got := argbTexels(b.contents(b.load(file, &d3dx.TextureOptions{MipLevels: d3dx.FullMipChain})), 2); got[0] != argbBlue {
		t.Errorf("the last level is %#x, want the blue of the file's own", got)
	}
}

func TestTextureIsFittedToTheDevice(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	for from, want := range map[pixel.Format]d3d9.Format{
		pixel.R8G8B8: d3d9.FMT_X8R8G8B8, pixel.L8: d3d9.FMT_X8R8G8B8, pixel.DXT1: d3d9.FMT_A8R8G8B8, pixel.R3G3B2: d3d9.FMT_R5G6B5,
		pixel.A4L4: d3d9.FMT_A4R4G4B4, pixel.L16: d3d9.FMT_A16B16G16R16, pixel.V8U8: d3d9.FMT_G16R16F,
	} {
		tex := b.load(argbFile(from, 1, argbWhite), &d3dx.TextureOptions{Usage: d3d9.USAGE_RENDERTARGET})
		if desc, _ := tex.GetLevelDesc(0); desc.Format != want || argbTexels(b.contents(tex), 0)[0] != argbWhite {
			t.Errorf("%v as a render target is %v of %#x, want white %v", from, desc.Format, argbTexels(b.contents(tex), 0), want)
		}
	}
	limit := b.dev.GetDeviceCaps().MaxTextureWidth
	if desc, _ := b.load(argbFile(pixel.L8, 1, 0), &d3dx.TextureOptions{Width: limit + 1}).GetLevelDesc(0); desc.Width != limit {
		t.Errorf("the width is %d, want the limit of %d", desc.Width, limit)
	}
}

// Each face is a flat colour of its own, which every level must keep exactly.
func TestFilterTextureInEveryFormat(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	colors := []uint32{argbRed, argbGreen, argbBlue, argbWhite, argbBlack, 0xffff00ff}
	b.usePalette([256]d3d9.Color{1: argbRed, argbGreen, argbBlue, argbWhite, argbBlack, 0xffff00ff})
	for _, format := range append(directFormats(), pixel.P8, pixel.A8P8) {
		for kind, file := range noiseFiles(pixel.A8R8G8B8, 3) {
			for face := range file.Faces {
				top := file.Images[face*file.Levels]
				top.Encode(slices.Repeat([]pixel.RGBA{pixel.FromARGB(colors[face])}, top.Texels()))
			}
			tex := b.load(file, &d3dx.TextureOptions{Format: d3d9.Format(format)})
			b.ok(d3dx.FilterTexture(b.dev, tex, 0, d3dx.FILTER_DEFAULT))
			got := b.contents(tex)
			for i := range got.Images {
				want := argbTexels(got, i-i%got.Levels)[:1]
				if texels := slices.Compact(argbTexels(got, i)); got.Format != format || !slices.Equal(texels, want) {
					t.Errorf("%v of %v: image %d has %#x, want %#x", kind, format, i, texels, want)
				}
			}
		}
	}
}

func TestFilterTextureAveragesFromTheGivenLevel(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	for _, usage := range []d3d9.Usage{0, d3d9.USAGE_DYNAMIC, d3d9.USAGE_RENDERTARGET} {
		for kind, file := range noiseFiles(pixel.A8R8G8B8, 3) {
			if kind == d3d9.RTYPE_VOLUMETEXTURE && usage == d3d9.USAGE_RENDERTARGET {
				continue // there is no such thing
			}
			tex := b.load(file, &d3dx.TextureOptions{Usage: usage})
			b.ok(d3dx.FilterTexture(b.dev, tex, 1, d3dx.FILTER_BOX))
			got := b.contents(tex)
			above, sum := argbTexels(file, 1), 0
			for _, c := range above {
				sum += int(c & 0xff)
			}
			miss := int(argbTexels(got, 2)[0]&0xff)*len(above) - sum
			if 2*max(miss, -miss) > len(above) || !slices.Equal(argbTexels(got, 1), above) {
				t.Errorf("%v with %v: %#x over %#x", kind, usage, argbTexels(got, 1), argbTexels(got, 2))
			}
		}
	}
}

func TestImageComesBackFromPNG(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	narrow, wide := image.NewNRGBA(image.Rect(3, 3, 5, 4)), image.NewNRGBA64(image.Rect(3, 3, 5, 4))
	narrow.Set(4, 3, color.NRGBA{R: 1, G: 2, B: 3, A: 4})
	wide.Set(4, 3, color.NRGBA64{R: 1, G: 2, B: 3, A: 4})
	for _, want := range []image.Image{narrow, wide} {
		tex, err := d3dx.CreateTextureFromImage(b.dev, want, nil)
		b.ok(err)
		var out bytes.Buffer
		b.ok(d3dx.SaveTexture(b.dev, &out, d3dx.IFF_PNG, tex))
		got, err := png.Decode(&out)
		b.ok(err)
		if got.Bounds().Size() != want.Bounds().Size() || got.At(1, 0) != want.At(4, 3) {
			t.Errorf("%T came back as %v", want, got)
		}
	}
}

func TestReadImageInfo(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	for kind, file := range noiseFiles(pixel.DXT3, 2) {
		top := file.Images[0]
		want := d3dx.ImageInfo{
			Width: top.Width, Height: top.Height, Depth: top.Depth, MipLevels: 2,
			Format: d3d9.FMT_DXT3, ResourceType: kind, ImageFileFormat: d3dx.IFF_DDS,
		}
		if got, err := d3dx.ReadImageInfo(b.asFS(file), "a.dds"); got != want {
			t.Errorf("got %+v, %v, want %+v", got, err, want)
		}
	}
}

// Entries that repeat would merge if the indices were matched by colour.
func TestIndicesAreKeptUnderTheFilesPalette(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	file := noiseFiles(pixel.P8, 1)[d3d9.RTYPE_TEXTURE]
	file.Palette = &pixel.Palette{7: argbRed}
	info, err := d3dx.ReadImageInfo(b.asFS(file), "a.dds")
	b.ok(err)
	b.usePalette(*info.Palette)
	if got := b.contents(b.load(file, &d3dx.TextureOptions{Format: d3d9.FMT_P8})); !bytes.Equal(b.dds(got), b.dds(file)) {
		t.Errorf("got %v, want %v", got.Images, file.Images)
	}
}

func TestLoadTextureErrorsNameTheFile(t *testing.T) {
	type options = d3dx.TextureOptions
	b := newTextureBench(t, caps.TwoStages)
	files := noiseFiles(pixel.L8, 1)
	flat := b.dds(files[d3d9.RTYPE_TEXTURE])
	fsys := fstest.MapFS{
		"flat.dds": {Data: flat}, "cut.dds": {Data: flat[:130]}, "text.png": {Data: []byte("hello")},
		"volume.dds": {Data: b.dds(files[d3d9.RTYPE_VOLUMETEXTURE])}, "folder.png": {Mode: fs.ModeDir},
	}
	for _, c := range []struct {
		name string
		opts options
		want string
	}{
		{"missing.png", options{}, "does not exist"},
		{"folder.png", options{}, "not a regular file"},
		{"text.png", options{}, "not a DDS, TGA, BMP, PNG or JPEG file"},
		{"cut.dds", options{}, "DDS: byte 128: file is cut short"},
		{"volume.dds", options{}, "the caps lack"},
		{"flat.dds", options{Width: -1}, "negative"},
		{"flat.dds", options{MipLevels: -2}, "not a number of levels"},
		{"flat.dds", options{Filter: 6}, "6 is not a filter"},
		{"flat.dds", options{Format: d3d9.FMT_D16}, "cannot be converted to"},
		{"flat.dds", options{Usage: d3d9.USAGE_DYNAMIC, Pool: new(d3d9.POOL_MANAGED)}, "POOL_MANAGED"},
	} {
		tex, err := d3dx.LoadTexture(b.dev, fsys, c.name, &c.opts)
		if tex != nil || err == nil || !strings.Contains(err.Error(), c.name) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestInvalidTextureCalls(t *testing.T) {
	b := newTextureBench(t, caps.Full)
	file := argbFile(pixel.L8, 2, 0, 0)
	tex, released := b.load(file, nil), b.load(file, nil)
	released.Release()
	unreadable := b.load(file, &d3dx.TextureOptions{Pool: new(d3d9.POOL_DEFAULT)})
	failure := func(_ d3d9.BaseTexture, err error) error { return err }
	for name, err := range map[string]error{
		"no device":       failure(d3dx.LoadTexture(nil, b.asFS(file), "a.dds", nil)),
		"no file system":  failure(d3dx.LoadTexture(b.dev, nil, "a.dds", nil)),
		"no image":        failure(d3dx.CreateTextureFromImage(b.dev, nil, nil)),
		"endless image":   failure(d3dx.CreateTextureFromImage(b.dev, image.White, nil)),
		"no texture":      d3dx.FilterTexture(b.dev, nil, 0, 0),
		"nil pointer":     d3dx.FilterTexture(b.dev, (*d3d9.CubeTexture)(nil), 0, 0),
		"released":        d3dx.FilterTexture(b.dev, released, 0, 0),
		"unreadable":      d3dx.FilterTexture(b.dev, unreadable, 0, 0),
		"no such level":   d3dx.FilterTexture(b.dev, tex, 1, 0),
		"no writer":       d3dx.SaveTexture(b.dev, nil, d3dx.IFF_PNG, tex),
		"no JPEG writing": d3dx.SaveTexture(b.dev, io.Discard, d3dx.IFF_JPG, tex),
	} {
		if !errors.Is(err, d3d9.ErrInvalidCall) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
