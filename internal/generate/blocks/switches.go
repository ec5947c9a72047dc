package blocks

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// SwitchesOf returns the switches that make a key's stand-in draw what its own program does.
func SwitchesOf(k *key.Key) *Switches {
	v, f := &k.Vertex, &k.Fragment
	s := &Switches{
		StoredWeights:    int32(v.Weights),
		IndexSource:      int32(v.Indices),
		TweensPosition:   BoolOf(v.TweenPosition),
		TweensNormal:     BoolOf(v.TweenNormal),
		HasNormal:        BoolOf(v.Normal),
		Normalizes:       BoolOf(v.Normalize),
		LocalViewer:      BoolOf(v.LocalViewer),
		AddsSpecular:     BoolOf(f.AddSpecular),
		DiffuseMaterial:  int32(v.MaterialSources[key.DiffuseMaterial]),
		AmbientMaterial:  int32(v.MaterialSources[key.AmbientMaterial]),
		SpecularMaterial: int32(v.MaterialSources[key.SpecularMaterial]),
		EmissiveMaterial: int32(v.MaterialSources[key.EmissiveMaterial]),
		DiffuseSource:    int32(v.Diffuse),
		SpecularSource:   int32(v.Specular),
		VertexFogSource:  int32(v.Fog),
		PixelFogSource:   int32(f.Fog),
		FogFormula:       int32(max(v.FogFormula, f.FogFormula)),

		AlphaTestFunction: int32(d3d9.CMP_ALWAYS),
	}
	if f.AlphaFunc != 0 {
		s.AlphaTestFunction = int32(f.AlphaFunc)
	}
	s.DirectionalEnd = int32(v.Lights[key.DirectionalLights])
	s.PointEnd = s.DirectionalEnd + int32(v.Lights[key.PointLights])
	s.SpotEnd = s.PointEnd + int32(v.Lights[key.SpotLights])
	attributes, _ := v.Attributes()
	for n, stage := range f.Stages {
		coords := v.Coords[n]
		location := slices.Index(attributes[key.CoordsLocation:], driver.TexCoord0+driver.Input(coords.Set))
		s.StageSwitches[n] = StageSwitch{
			Generator:  int32(coords.Generator),
			Location:   int32(max(location, 0)),
			Size:       int32(coords.Size),
			Count:      int32(coords.Count),
			Color:      operationOf(stage.Color),
			Alpha:      operationOf(stage.Alpha),
			HasTexture: BoolOf(f.Lookups[n].Kind != key.NoTexture),
			Divisor:    int32(stage.Divisor) - 1,
			Bump:       int32(stage.Bump),
			ToTemp:     BoolOf(stage.ToTemp),
		}
		if stage != (key.Stage{}) {
			s.StageCount = int32(n + 1)
		}
	}
	return s
}

func operationOf(h key.Half) Operation {
	return Operation{Args: [3]int32{int32(h.Args[0]), int32(h.Args[1]), int32(h.Args[2])}, Op: int32(h.Op)}
}
