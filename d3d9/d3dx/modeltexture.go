package d3dx

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/imagefile"
)

// TextureCache makes one texture of each picture, however many materials and models use it. It knows a picture by its
// contents, so their names and file systems do not matter. The zero value is an empty cache.
type TextureCache struct {
	made map[textureKey]madeTexture
}

type textureKey struct {
	device           *d3d9.Device
	picture, opacity uint64 // hashes of their files
	recipe           textureRecipe
}

type madeTexture struct {
	texture d3d9.BaseTexture
	err     error
}

var pictureSeed = maphash.MakeSeed()

// Load gives each of a material's maps that has an Image and no Texture a texture with every mip level. The texture
// belongs to the cache.
func (c *TextureCache) Load(dev *d3d9.Device, material *Material) error {
	if c == nil || dev == nil || material == nil {
		return badArgument("TextureCache.Load", "the cache, the device or the material is nil")
	}
	return errors.Join(newTextureLoader(dev, c).load(material)...)
}

// Release gives up the textures and empties the cache. Those that a [Model] uses live as long as it does.
func (c *TextureCache) Release() {
	for _, made := range c.made {
		if made.texture != nil {
			made.texture.Release()
		}
	}
	c.made = nil
}

// maxModelTexels is the most texels in the top levels of one model's textures. Small files can hold large pictures.
const maxModelTexels = 1 << 29

// A textureLoader makes the textures of one model.
type textureLoader struct {
	device *d3d9.Device
	cache  *TextureCache
	hashes map[*modeldata.Image]uint64
	texels int64
}

func newTextureLoader(dev *d3d9.Device, cache *TextureCache) *textureLoader {
	if cache.made == nil {
		cache.made = map[textureKey]madeTexture{}
	}
	return &textureLoader{device: dev, cache: cache, hashes: map[*modeldata.Image]uint64{}}
}

// load returns an error for each texture that could not be made.
func (l *textureLoader) load(material *Material) []error {
	const opaque = 0xff000000
	strength := float32(0)
	if material.OcclusionStrength > 0 {
		strength = min(material.OcclusionStrength, 1)
	}
	errs := []error{
		l.fill(&material.Map, material.Opacity, textureRecipe{tint: noTint}),
		l.fill(&material.Occlusion, nil, textureRecipe{occlusion: true, strength: strength}),
		l.fill(&material.Glow, nil, textureRecipe{tint: material.GlowColor.Color() | opaque}),
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (l *textureLoader) hash(picture *modeldata.Image) uint64 {
	if _, known := l.hashes[picture]; !known && picture != nil {
		l.hashes[picture] = maphash.Bytes(pictureSeed, picture.Data)
	}
	return l.hashes[picture]
}

func (l *textureLoader) fill(m *modeldata.Map, opacity *modeldata.Image, recipe textureRecipe) error {
	if m.Image == nil || m.Texture != nil {
		return nil
	}
	key := textureKey{l.device, l.hash(m.Image), l.hash(opacity), recipe}
	made, known := l.cache.made[key]
	if !known && l.texels >= maxModelTexels {
		return fmt.Errorf("the model's textures are over the limit of %d texels", maxModelTexels)
	}
	if !known {
		made.texture, made.err = l.create(m.Image, opacity, recipe)
		l.cache.made[key] = made
	}
	m.Texture = made.texture
	return made.err
}

func (l *textureLoader) decode(picture *modeldata.Image) (*imagefile.File, error) {
	file, err := imagefile.Decode(picture.Data)
	if err != nil {
		return nil, errorIn(picture.Name, err)
	}
	top := file.Images[0]
	l.texels += int64(top.Width) * int64(top.Height) * int64(top.Depth) * int64(file.Faces)
	return file, nil
}

func (l *textureLoader) create(picture, opacity *modeldata.Image, recipe textureRecipe) (d3d9.BaseTexture, error) {
	file, err := l.decode(picture)
	if err != nil {
		return nil, err
	}
	if recipe.tint != noTint || opacity != nil {
		file, err = l.change(file, opacity, recipe)
		if err != nil {
			return nil, err
		}
	}
	options := &TextureOptions{MipLevels: FullMipChain}
	if recipe.occlusion {
		options.Format = d3d9.FMT_A8
	}
	texture, err := textureFromFile(l.device, file, options)
	return texture, errorIn(picture.Name, err)
}

func (l *textureLoader) change(
	file *imagefile.File, opacity *modeldata.Image, recipe textureRecipe,
) (*imagefile.File, error) {
	texels := imagefile.ToNRGBA(file.Images[0], file.Palette)
	recipe.apply(texels)
	if opacity != nil {
		mask, err := l.decode(opacity)
		if err != nil {
			return nil, err
		}
		texels = withOpacity(texels, imagefile.ToNRGBA(mask.Images[0], mask.Palette))
	}
	return imagefile.FromImage(texels)
}
