package stored

import (
	"encoding/json"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// Line returns the stored form of a key that is not General.
func Line(k *key.Key) []byte {
	p := &k.Primitive
	text := keyText{
		Vertex:   vertexText(&k.Vertex),
		Geometry: geometry{Corners: p.Corners, Shape: shapes.of(p.Shape), Sprites: p.Sprites},
		Fragment: fragmentText(&k.Fragment),
		Link:     link{Flat: p.Flat, ClipPlanes: p.ClipPlanes},
	}
	for _, components := range trimmed(p.Wrap[:]) {
		text.Geometry.Wrap = append(text.Geometry.Wrap, int(components))
	}
	line, _ := json.Marshal(text) // it holds only numbers, flags and bytes
	return line
}

// trimmed leaves out the zero values at the end.
func trimmed[T comparable](list []T) []T {
	var zero T
	for len(list) > 0 && list[len(list)-1] == zero {
		list = list[:len(list)-1]
	}
	return list
}

func vertexText(v *key.Vertex) vertex {
	text := vertex{
		Pretransformed: v.Pretransformed, Weights: v.Weights, IndexScale: indexScales.of(v.Indices),
		TweenPosition: v.TweenPosition, TweenNormal: v.TweenNormal,
		Normal: v.Normal, Normalize: v.Normalize, LocalViewer: v.LocalViewer,
		Diffuse: colorSources.of(v.Diffuse), Specular: colorSources.of(v.Specular),
		MaterialSources: v.MaterialSources, Lights: v.Lights,
		Fog: vertexFogs.of(v.Fog), FogFormula: v.FogFormula,
		PointSize: v.PointSize, ScalePoints: v.ScalePoints,
		Shader: []byte(v.Shader), Present: uint32(v.Present), Swapped: uint16(v.Swapped), TenBit: uint16(v.TenBit),
	}
	for _, c := range trimmed(v.Coords[:]) {
		text.Coords = append(text.Coords, coords{uint8(c.Generator), c.Set, c.Size, c.Count})
	}
	for _, l := range trimmed(v.Lookups[:]) {
		text.Samplers = append(text.Samplers, lookupText(l))
	}
	return text
}

func lookupText(l key.Lookup) lookup {
	return lookup{textureKinds.of(l.Kind), uint8(l.MirrorOnce), l.Anisotropic, readings.of(l.Reading), l.ByTexels}
}

func halfText(h key.Half) half {
	return half{uint8(h.Op), [3]uint8{uint8(h.Args[0]), uint8(h.Args[1]), uint8(h.Args[2])}}
}

func fragmentText(f *key.Fragment) fragment {
	var stages [driver.PixelSamplers]stage
	for n, l := range f.Lookups {
		stages[n].lookup = lookupText(l)
	}
	for n, from := range f.Stages {
		to := &stages[n]
		to.Color, to.Alpha, to.ToTemp = halfText(from.Color), halfText(from.Alpha), from.ToTemp
		to.Divisor, to.Bump = from.Divisor, uint8(from.Bump)
		if from.ReadsTexel && to.Texture == unread {
			to.Texture = readButMissing
		}
	}
	return fragment{
		Stages: trimmed(stages[:]), AddSpecular: f.AddSpecular, Fog: fragmentFogs.of(f.Fog), FogFormula: f.FogFormula,
		AlphaFunc: f.AlphaFunc, Shader: []byte(f.Shader), KeepsToArea: f.KeepsToArea,
	}
}
