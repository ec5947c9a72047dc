package d3dx

import (
	"errors"
	"fmt"
	"hash/maphash"
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/go-gl/mathgl/mgl32"
)

// TextureCache makes one texture of each picture, however many materials and models use it. It knows a picture by its
// contents, so their names and file systems do not matter. The zero value is an empty cache.
type TextureCache struct {
	made map[textureKey]madeTexture
}

type textureKey struct {
	device *d3d9.Device
	hash   uint64
	size   int
	recipe textureRecipe
}

type madeTexture struct {
	texture d3d9.BaseTexture
	err     error
}

// A textureRecipe says how a picture is changed on its way to a texture.
type textureRecipe struct {
	occlusion bool
	strength  float32    // of the occlusion
	tint      d3d9.Color // of any other picture
}

const noTint d3d9.Color = 0xffffffff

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
		l.fill(&material.Map, textureRecipe{tint: noTint}),
		l.fill(&material.Occlusion, textureRecipe{occlusion: true, strength: strength}),
		l.fill(&material.Glow, textureRecipe{tint: material.GlowColor.Color() | opaque}),
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (l *textureLoader) fill(m *modeldata.Map, recipe textureRecipe) error {
	if m.Image == nil || m.Texture != nil {
		return nil
	}
	if _, known := l.hashes[m.Image]; !known {
		l.hashes[m.Image] = maphash.Bytes(pictureSeed, m.Image.Data)
	}
	key := textureKey{l.device, l.hashes[m.Image], len(m.Image.Data), recipe}
	made, known := l.cache.made[key]
	if !known && l.texels >= maxModelTexels {
		return fmt.Errorf("the model's textures are over the limit of %d texels", maxModelTexels)
	}
	if !known {
		made.texture, made.err = l.create(m.Image.Data, recipe)
		l.cache.made[key] = made
	}
	m.Texture = made.texture
	return errorIn(m.Image.Name, made.err)
}

func (l *textureLoader) create(data []byte, recipe textureRecipe) (d3d9.BaseTexture, error) {
	file, err := imagefile.Decode(data)
	if err != nil {
		return nil, err
	}
	top := file.Images[0]
	l.texels += int64(top.Width) * int64(top.Height) * int64(top.Depth) * int64(file.Faces)
	options := &TextureOptions{MipLevels: FullMipChain}
	if recipe.tint != noTint {
		picture := imagefile.ToNRGBA(top, file.Palette)
		recipe.apply(picture)
		file, err = imagefile.FromImage(picture)
		if err != nil {
			return nil, err
		}
	}
	if recipe.occlusion {
		options.Format = d3d9.FMT_A8
	}
	return textureFromFile(l.device, file, options)
}

func (r textureRecipe) apply(picture *image.NRGBA) {
	tint := r.tint.Value()
	scale := mgl32.Vec3{tint.R, tint.G, tint.B}
	for texel := range slices.Chunk(picture.Pix, 4) {
		if r.occlusion {
			shade := r.strength * float32(255-texel[0])
			texel[3] = 255 - uint8(shade+0.5)
			continue
		}
		for channel, factor := range scale {
			texel[channel] = uint8(float32(float32(texel[channel])*factor) + 0.5)
		}
	}
}
