package gltf

import (
	"cmp"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/go-gl/mathgl/mgl32"
)

// OpenGL's names for a sampler's settings.
const (
	nearest              = 9728
	linear               = 9729
	nearestMipmapNearest = 9984
	linearMipmapNearest  = 9985
	nearestMipmapLinear  = 9986
	linearMipmapLinear   = 9987
	repeat               = 10497
	clampToEdge          = 33071
	mirroredRepeat       = 33648
)

var addressModes = map[integer]d3d9.TextureAddress{
	repeat:         d3d9.TADDRESS_WRAP,
	clampToEdge:    d3d9.TADDRESS_CLAMP,
	mirroredRepeat: d3d9.TADDRESS_MIRROR,
}

var filters = map[integer]struct{ within, between d3d9.TextureFilter }{
	nearest:              {d3d9.TEXF_POINT, d3d9.TEXF_NONE},
	linear:               {d3d9.TEXF_LINEAR, d3d9.TEXF_NONE},
	nearestMipmapNearest: {d3d9.TEXF_POINT, d3d9.TEXF_POINT},
	linearMipmapNearest:  {d3d9.TEXF_LINEAR, d3d9.TEXF_POINT},
	nearestMipmapLinear:  {d3d9.TEXF_POINT, d3d9.TEXF_LINEAR},
	linearMipmapLinear:   {d3d9.TEXF_LINEAR, d3d9.TEXF_LINEAR},
}

// textureMap returns the zero map for nil.
func (r *reader) textureMap(info *textureInfo) (modeldata.Map, error) {
	var m modeldata.Map
	if info == nil {
		return m, nil
	}
	texture, err := element("texture", r.Textures, info.Index)
	if err != nil {
		return m, err
	}
	m.Coords = int(info.TexCoord)
	transform := info.Extensions.Transform
	if transform != nil {
		m.Coords = int(orDefault(transform.TexCoord, info.TexCoord))
		m.Transform = transform.matrix()
	}
	if m.Coords >= modeldata.MaxTexCoordSets {
		return m, fmt.Errorf("it reads coordinate set %d, and the limit is %d sets", m.Coords, modeldata.MaxTexCoordSets)
	}
	m.Sampler, err = r.sampler(texture.Sampler)
	if err != nil {
		return m, err
	}
	if texture.Source == nil {
		r.source.Warn("texture %d has no picture in a format that is supported", info.Index)
		return m, nil
	}
	m.TextureName, m.Image, err = r.picture(*texture.Source)
	return m, err
}

// matrix turns the coordinates anticlockwise, with v running down.
func (t *textureTransform) matrix() mgl32.Mat3 {
	scale := orDefault(t.Scale, [2]float32{1, 1})
	turned := mgl32.HomogRotate2D(-t.Rotation).Mul3(mgl32.Scale2D(scale[0], scale[1]))
	return mgl32.Translate2D(t.Offset[0], t.Offset[1]).Mul3(turned)
}

func (r *reader) sampler(index *integer) (*modeldata.Sampler, error) {
	from := new(sampler)
	if index != nil {
		var err error
		from, err = element("sampler", r.Samplers, *index)
		if err != nil {
			return nil, err
		}
	}
	minify := filters[cmp.Or(from.MinFilter, linearMipmapLinear)]
	s := &modeldata.Sampler{
		AddressU:  addressModes[cmp.Or(from.WrapS, repeat)],
		AddressV:  addressModes[cmp.Or(from.WrapT, repeat)],
		MagFilter: filters[cmp.Or(from.MagFilter, linear)].within,
		MinFilter: minify.within,
		MipFilter: minify.between,
	}
	if s.AddressU == 0 || s.AddressV == 0 || s.MagFilter == 0 || s.MinFilter == 0 {
		r.source.Warn("sampler %d has a setting that glTF does not define, and takes the default for it", *index)
	}
	return s, nil
}

// picture gives a nil image, and a warning, for one that cannot be read.
func (r *reader) picture(index integer) (name string, image *modeldata.Image, err error) {
	from, err := element("image", r.Images, index)
	if err != nil {
		return "", nil, err
	}
	if from.BufferView == nil && from.URI != "" && !isDataURI(from.URI) {
		name = pathOf(from.URI)
		return name, r.source.Picture(name), nil
	}
	name = cmp.Or(from.Name, fmt.Sprint("image ", index))
	if known, ok := r.pictures[index]; ok {
		return name, known, nil
	}
	var data []byte
	if from.BufferView != nil {
		data, _, err = r.view(*from.BufferView)
	} else {
		data, err = decodeDataURI(from.URI)
	}
	if err != nil {
		r.source.Warn("texture left out: image %d: %v", index, err)
		r.pictures[index] = nil
		return name, nil, nil
	}
	r.pictures[index] = &modeldata.Image{Name: fmt.Sprint("image ", index), Data: data}
	return name, r.pictures[index], r.spend(len(data)/4, 1)
}
