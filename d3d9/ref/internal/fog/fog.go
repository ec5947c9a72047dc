// Package fog finds the fog factor, which is 1 where there is no fog, for vertices and for pixels.
package fog

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

// Source is where the factor comes from.
type Source uint8

// The sources.
const (
	None           Source = iota
	Given                 // by the specular alpha, or by a vertex shader
	VertexDistance        // in camera space
	PixelDepth
	PixelW
)

// Fog is the fog states.
type Fog struct {
	Source              Source
	mode                d3d9.FogMode
	byRange             bool
	start, end, density float32
}

// Of reads the states.
func Of(s *driver.State) Fog {
	r := &s.Render
	if !r[d3d9.RS_FOGENABLE].Bool() {
		return Fog{}
	}
	f := Fog{
		Source:  Given,
		byRange: r[d3d9.RS_RANGEFOGENABLE].Bool(),
		start:   r[d3d9.RS_FOGSTART].Float(),
		end:     r[d3d9.RS_FOGEND].Float(),
		density: r[d3d9.RS_FOGDENSITY].Float(),
	}
	table, vertex := d3d9.FogMode(r[d3d9.RS_FOGTABLEMODE]), d3d9.FogMode(r[d3d9.RS_FOGVERTEXMODE])
	switch {
	case table != d3d9.FOG_NONE && matrix.Affine(&s.Projection):
		f.Source, f.mode = PixelDepth, table
	case table != d3d9.FOG_NONE:
		f.Source, f.mode = PixelW, table
	case vertex != d3d9.FOG_NONE && !s.Layout.Transformed && s.VertexShader == nil:
		f.Source, f.mode = VertexDistance, vertex
	}
	return f
}

// AtVertex returns the factor of a fixed-function vertex.
func (f *Fog) AtVertex(camera exact.Vec, specularAlpha float32) float32 {
	switch {
	case f.Source != VertexDistance:
		return exact.Saturate(specularAlpha)
	case f.mode == d3d9.FOG_LINEAR && f.start == f.end:
		return 0
	case f.byRange:
		return f.at(camera.Length3())
	}
	return f.at(exact.Abs(camera.Z))
}

func (f *Fog) at(distance float32) float32 {
	thickness := distance * f.density
	switch {
	case f.mode == d3d9.FOG_EXP:
		return exact.Saturate(exact.Exp(-thickness))
	case f.mode == d3d9.FOG_EXP2:
		return exact.Saturate(exact.Exp(-thickness * thickness))
	case f.start != f.end:
		return exact.Saturate((f.end - distance) / (f.end - f.start))
	case distance < f.start:
		return 1
	}
	return 0
}

// AtPixels turns distances into factors, which it does not clamp. out may not be distances.
func (f *Fog) AtPixels(n lanes.Count, out, distances, scratch *lanes.Row) {
	switch {
	case f.mode != d3d9.FOG_LINEAR:
		n.Scale(out, distances, f.density)
		if f.mode == d3d9.FOG_EXP2 {
			n.Mul(out, out, out)
		}
		n.Exp2(out, out, -math.Log2E)
	case f.start != f.end:
		n.Affine(out, distances, -1, f.end)
		n.Fill(scratch, f.end-f.start)
		n.Div(out, out, scratch)
	default:
		for lane, distance := range distances[:n] {
			out[lane] = f.at(distance)
		}
	}
}
