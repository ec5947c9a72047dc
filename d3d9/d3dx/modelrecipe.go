package d3dx

import (
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
)

// A textureRecipe says how a material's picture is changed on its way to a texture.
type textureRecipe struct {
	occlusion bool
	strength  float32    // of the occlusion
	tint      d3d9.Color // of any other picture
}

const noTint d3d9.Color = 0xffffffff

func (r textureRecipe) apply(picture *image.NRGBA) {
	tint := r.tint.Value()
	for texel := range slices.Chunk(picture.Pix, 4) {
		if r.occlusion {
			texel[3] = 255 - scaledLevel(255-texel[0], r.strength)
			continue
		}
		texel[0] = scaledLevel(texel[0], tint.R)
		texel[1] = scaledLevel(texel[1], tint.G)
		texel[2] = scaledLevel(texel[2], tint.B)
	}
}

func scaledLevel(level uint8, factor float32) uint8 {
	return uint8(float32(float32(level)*factor) + 0.5)
}

// withOpacity gives a picture the alpha of a mask or, if that is opaque, its red. The result has the size of the larger.
func withOpacity(picture, mask *image.NRGBA) *image.NRGBA {
	size := picture.Rect.Size()
	if mask.Rect.Dx()*mask.Rect.Dy() > size.X*size.Y {
		size = mask.Rect.Size()
	}
	fromRed := mask.Opaque()
	joined := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			texel := picture.NRGBAAt(x*picture.Rect.Dx()/size.X, y*picture.Rect.Dy()/size.Y)
			cover := mask.NRGBAAt(x*mask.Rect.Dx()/size.X, y*mask.Rect.Dy()/size.Y)
			texel.A = cover.A
			if fromRed {
				texel.A = cover.R
			}
			joined.SetNRGBA(x, y, texel)
		}
	}
	return joined
}
