package gltf

import (
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

type materialKey struct {
	index integer // or defaultMaterial
	unlit bool    // for lines and points without normals
}

const defaultMaterial = -1

var alphaModes = map[string]modeldata.AlphaMode{
	"":       modeldata.AlphaOpaque,
	"OPAQUE": modeldata.AlphaOpaque,
	"MASK":   modeldata.AlphaMask,
	"BLEND":  modeldata.AlphaBlend,
}

func (r *reader) material(key materialKey) (*modeldata.Material, error) {
	if known, ok := r.materials[key]; ok {
		return known, nil
	}
	from := new(material)
	var err error
	if key.index != defaultMaterial {
		from, err = element("material", r.Materials, key.index)
		if err != nil {
			return nil, err
		}
	}
	m, err := r.convertMaterial(from)
	if err != nil {
		return nil, fmt.Errorf("material %d: %w", key.index, err)
	}
	m.Unlit = m.Unlit || key.unlit
	r.materials[key] = m
	return m, nil
}

// A surface is what the two ways of describing one have in common.
type surface struct {
	color     mgl32.Vec4
	texture   *textureInfo
	specular  mgl32.Vec3
	roughness float32
	varies    bool // a texture holds the specular colour and the roughness
}

func surfaceOf(from *material) surface {
	white := [4]float32{1, 1, 1, 1}
	glossy := from.Extensions.Glossy
	if glossy != nil {
		return surface{
			color:     orDefault(glossy.DiffuseFactor, white),
			texture:   glossy.DiffuseTexture,
			specular:  orDefault(glossy.SpecularFactor, [3]float32{1, 1, 1}),
			roughness: 1 - orDefault(glossy.GlossinessFactor, 1),
			varies:    glossy.SpecularGlossinessTexture != nil,
		}
	}
	const dielectric = 0.04 // the share of light that anything but a metal reflects
	pbr := &from.PBRMetallicRoughness
	s := surface{
		color:     orDefault(pbr.BaseColorFactor, white),
		texture:   pbr.BaseColorTexture,
		roughness: orDefault(pbr.RoughnessFactor, 1),
		varies:    pbr.MetallicRoughnessTexture != nil,
	}
	metal := orDefault(pbr.MetallicFactor, 1)
	for i := range s.specular {
		s.specular[i] = dielectric*(1-metal) + s.color[i]*metal
	}
	return s
}

func (r *reader) convertMaterial(from *material) (*modeldata.Material, error) {
	alpha, known := alphaModes[from.AlphaMode]
	if !known {
		return nil, fmt.Errorf("the alpha mode %.20q is not OPAQUE, MASK or BLEND", from.AlphaMode)
	}
	s := surfaceOf(from)
	if alpha == modeldata.AlphaOpaque {
		s.color[3] = 1
	}
	m := modeldata.NewMaterial(displayColor(s.color))
	m.Name = from.Name
	m.Alpha = alpha
	m.AlphaCutoff = orDefault(from.AlphaCutoff, 0.5)
	m.AmbientFromVertices = true
	m.Unlit = from.Extensions.Unlit != nil
	m.Sides = modeldata.OneSided
	if from.DoubleSided {
		m.Sides = modeldata.TwoSided
	}
	var err error
	m.Map, err = r.textureMap(s.texture)
	if err != nil || m.Unlit {
		return m, err
	}
	if s.varies || from.NormalTexture != nil {
		r.source.Warn("normal, roughness and metal maps are left out")
	}
	if !s.varies {
		m.Specular, m.Power = highlight(s)
	}
	if from.OcclusionTexture != nil {
		m.OcclusionStrength = orDefault(from.OcclusionTexture.Strength, 1)
		m.Occlusion, err = r.textureMap(from.OcclusionTexture)
		if err != nil {
			return nil, err
		}
	}
	return m, r.readEmission(from, m)
}

// highlight returns the Blinn-Phong highlight that is as wide as the surface's, and fades it as that gets rough.
func highlight(s surface) (color d3d9.ColorValue, power float32) {
	const sharpest = 128 // lighting is by vertex, so a smaller highlight would only flicker
	roughness := mgl32.Clamp(s.roughness, 0, 1)
	color = displayColor(s.specular.Mul(1 - roughness).Vec4(1))
	exact := 2/math.Pow(float64(roughness), 4) - 2
	return color, float32(min(max(exact, 1), sharpest))
}

func (r *reader) readEmission(from *material, m *modeldata.Material) error {
	factor := mgl32.Vec3(from.EmissiveFactor).Mul(orDefault(from.Extensions.Emission.EmissiveStrength, 1))
	if factor == (mgl32.Vec3{}) {
		return nil
	}
	color := displayColor(factor.Vec4(1))
	switch {
	case from.EmissiveTexture != nil:
		var err error
		m.GlowColor = color
		m.Glow, err = r.textureMap(from.EmissiveTexture)
		return err
	case m.Image != nil: // the texture would multiply an emissive colour
		m.GlowColor = color
		m.Glow = modeldata.Map{Image: modeldata.WhiteImage(), Coords: m.Coords}
	default:
		m.Emissive = color
	}
	return nil
}

// displayColor turns linear light into the sRGB in which textures are stored and the cascade works.
func displayColor(linear mgl32.Vec4) d3d9.ColorValue {
	return d3d9.ColorValue{
		R: driver.EncodeSRGB(linear[0]),
		G: driver.EncodeSRGB(linear[1]),
		B: driver.EncodeSRGB(linear[2]),
		A: mgl32.Clamp(linear[3], 0, 1),
	}
}
