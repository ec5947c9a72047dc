package d3dx

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"log/slog"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// FullMipChain, as [TextureOptions.MipLevels], asks for every level down to one texel.
const FullMipChain = -1

// TextureOptions changes what is made of an image. The zero value, like nil, gives a managed texture with the
// image's own size, format and levels.
type TextureOptions struct {
	// Width, Height and Depth scale the image; 0 keeps that side. A cube takes Width for both sides, and only a
	// volume takes Depth. A side beyond the device's caps is scaled down to them, with a warning.
	Width, Height, Depth int

	// MipLevels is the most levels to make, or FullMipChain; 0 keeps the file's number. Levels that the file lacks
	// are generated.
	MipLevels int

	// Format is the texture's format, or the nearest that the device has for Usage. FMT_UNKNOWN keeps the
	// image's, except that a palette is expanded and a ColorKey adds alpha. FMT_P8 and FMT_A8P8 index the device's
	// current palette.
	Format d3d9.Format

	// Usage is as for [d3d9.Device.CreateTexture].
	Usage d3d9.Usage

	// Pool is given as new(d3d9.POOL_SCRATCH), say. Nil means POOL_MANAGED, or POOL_DEFAULT for a dynamic texture
	// or a render target.
	Pool *d3d9.Pool

	// Filter scales the image, and MipFilter generates levels.
	Filter, MipFilter Filter

	// ColorKey is a colour to replace with transparent black, or 0 for none. Its alpha counts, so the key for
	// opaque black is 0xff000000.
	ColorKey d3d9.Color
}

// LoadTexture makes a texture from a DDS, TGA, BMP, DIB, PNG or JPEG file, which it knows by content. The name may have
// backslashes and any letter case. The result is a [*d3d9.Texture], or a [*d3d9.CubeTexture] or [*d3d9.VolumeTexture]
// if the file holds one. DXT stays compressed, bit for bit, unless opts asks for a change. Every error names the file.
//
// [d3d9.Config.OnWarning] is told if the texture had to be shrunk, or if the file lacks faces or levels.
func LoadTexture(dev *d3d9.Device, fsys fs.FS, name string, opts *TextureOptions) (d3d9.BaseTexture, error) {
	file, err := readImageFile(fsys, name)
	if err != nil {
		return nil, err
	}
	tex, err := textureFromFile(dev, file, opts)
	return tex, errorIn(name, err)
}

// CreateTextureFromImage makes a texture from any image, with straight alpha. Its own format is FMT_L8 or FMT_L16 if
// the image is grey, FMT_A16B16G16R16 if it has 16-bit channels, FMT_X8R8G8B8 if it is opaque, and otherwise
// FMT_A8R8G8B8.
func CreateTextureFromImage(dev *d3d9.Device, m image.Image, opts *TextureOptions) (*d3d9.Texture, error) {
	const call = "CreateTextureFromImage"
	if m == nil {
		return nil, errorIn(call, invalidTextureCall("the image is nil"))
	}
	file, err := imagefile.FromImage(m)
	if err != nil {
		return nil, errorIn(call, invalidTextureCall("%v", err))
	}
	tex, err := textureFromFile(dev, file, opts)
	if err != nil {
		return nil, errorIn(call, err)
	}
	return tex.(*d3d9.Texture), nil
}

// FilterTexture generates every level after srcLevel from that level, in any format and for every face or slice.
// Paletted textures use the device's current palette. A texture in POOL_DEFAULT must be dynamic or a render target,
// or it cannot be read.
func FilterTexture(dev *d3d9.Device, tex d3d9.BaseTexture, srcLevel int, filter Filter) error {
	return errorIn("FilterTexture", filterTexture(dev, tex, srcLevel, filter))
}

func filterTexture(dev *d3d9.Device, tex d3d9.BaseTexture, srcLevel int, filter Filter) error {
	if err := filter.check(); err != nil {
		return err
	}
	file, err := readTexture(dev, tex)
	if err != nil {
		return err
	}
	if srcLevel < 0 || srcLevel >= file.Levels {
		return invalidTextureCall("level %d is not from 0 to %d", srcLevel, file.Levels-1)
	}
	for face := range file.Faces {
		levels := facePictures(file, face, 0)
		fillMipmaps(levels[srcLevel+1:], levels[srcLevel], filter)
	}
	return writeTexture(dev, tex, file, srcLevel+1)
}

// errorIn puts the name of a call or a file to an error. Nil passes through.
func errorIn(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}

func textureFromFile(dev *d3d9.Device, file *imagefile.File, opts *TextureOptions) (d3d9.BaseTexture, error) {
	opts = cmp.Or(opts, &TextureOptions{})
	plan, err := planTexture(dev, file, opts)
	if err != nil {
		return nil, err
	}
	// The device refuses a size that is too much before any work is spent on it.
	tex, err := plan.create(dev)
	if err != nil {
		return nil, err
	}
	converted := plan.convert(file, currentPalette(dev, plan.format), opts)
	if err := writeTexture(dev, tex, converted, 0); err != nil {
		tex.Release()
		return nil, err
	}
	for _, warning := range file.Warnings {
		warnOfImage(dev, file, warning)
	}
	if plan.size != plan.wanted {
		const shrunk = "%s is beyond the device's caps, and was scaled down to %s"
		warnOfImage(dev, file, fmt.Sprintf(shrunk, plan.describe(plan.wanted), plan.describe(plan.size)))
	}
	return tex, nil
}

func (p texturePlan) describe(size pixel.Size) string {
	if p.kind == d3d9.RTYPE_VOLUMETEXTURE {
		return fmt.Sprintf("%d×%d×%d", size[0], size[1], size[2])
	}
	return fmt.Sprintf("%d×%d", size[0], size[1])
}

func warnOfImage(dev *d3d9.Device, file *imagefile.File, message string) {
	message = cmp.Or(file.Name, "an image") + ": " + message
	hook := dev.Config().OnWarning
	if hook == nil {
		slog.Warn("d3dx: " + message)
		return
	}
	hook(d3d9.Warning{Kind: d3d9.WarnFile, Message: message})
}

// convert returns src with the plan's size, format and levels.
func (p texturePlan) convert(src *imagefile.File, palette *pixel.Palette, opts *TextureOptions) *imagefile.File {
	scaled := p.size != src.Images[0].Size()
	if !scaled && p.format == src.Format && p.levels == src.Levels && opts.ColorKey == 0 && palette == nil {
		return src
	}
	dst := &imagefile.File{Format: p.format, Faces: src.Faces, Volume: src.Volume, Levels: p.levels, Palette: palette}
	for face := range src.Faces {
		for level := range p.levels {
			size := p.size.Level(level)
			dst.Images = append(dst.Images, pixel.NewImage(p.format, size[0], size[1], size[2]))
		}
		from, to := facePictures(src, face, opts.ColorKey), facePictures(dst, face, 0)
		if scaled {
			to[0].fill(from[0], opts.Filter)
			fillMipmaps(to[1:], to[0], opts.MipFilter)
			continue
		}
		given := min(len(from), len(to))
		for level := range given {
			to[level].fill(from[level], FILTER_POINT)
		}
		fillMipmaps(to[given:], from[given-1], opts.MipFilter)
	}
	return dst
}

// facePictures returns the levels of a face.
func facePictures(file *imagefile.File, face int, key d3d9.Color) []picture {
	levels := make([]picture, file.Levels)
	for i := range levels {
		levels[i] = newPicture(file.Images[face*file.Levels+i], file.Palette)
		levels[i].key = key
	}
	return levels
}
