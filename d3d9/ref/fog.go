package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

// fogSource is where the fog factor, 1 for no fog, comes from.
type fogSource uint8

const (
	noFog fogSource = iota
	fogFromSpecular
	fogFromVertex
	fogFromDepth
	fogFromW
)

type fog struct {
	source              fogSource
	mode                d3d9.FogMode
	byRange             bool
	start, end, density float32
	color               vec
}

func fogOf(s *driver.State) fog {
	r := &s.Render
	f := fog{
		byRange: r[d3d9.RS_RANGEFOGENABLE].Bool(),
		start:   r[d3d9.RS_FOGSTART].Float(), end: r[d3d9.RS_FOGEND].Float(), density: r[d3d9.RS_FOGDENSITY].Float(),
		color: colorOf(r[d3d9.RS_FOGCOLOR].Color()),
	}
	switch table, vertex := d3d9.FogMode(r[d3d9.RS_FOGTABLEMODE]), d3d9.FogMode(r[d3d9.RS_FOGVERTEXMODE]); {
	case !r[d3d9.RS_FOGENABLE].Bool():
	case table != d3d9.FOG_NONE && matrix.Affine(&s.Projection):
		f.source, f.mode = fogFromDepth, table
	case table != d3d9.FOG_NONE:
		f.source, f.mode = fogFromW, table
	case vertex != d3d9.FOG_NONE && !s.Layout.Transformed:
		f.source, f.mode = fogFromVertex, vertex
	default:
		f.source = fogFromSpecular
	}
	return f
}

func (f *fog) atVertex(camera vec, specularAlpha float32) float32 {
	switch {
	case f.source != fogFromVertex:
		return saturate(specularAlpha)
	case f.mode == d3d9.FOG_LINEAR && f.start == f.end:
		return 0
	case f.byRange:
		return f.at(camera.length3())
	}
	return f.at(abs(camera.z))
}

func (f *fog) at(distance float32) float32 {
	switch thickness := distance * f.density; {
	case f.mode == d3d9.FOG_EXP:
		return saturate(exp(-thickness))
	case f.mode == d3d9.FOG_EXP2:
		return saturate(exp(-thickness * thickness))
	case f.start != f.end:
		return saturate((f.end - distance) / (f.end - f.start))
	case distance < f.start:
		return 1
	}
	return 0
}

// applyFog mixes the fog's colour into a span's.
func (s *span) applyFog(colors []vec) {
	f := &s.stage.fog
	factors := s.scratch[0][:len(colors)]
	switch f.source {
	case fogFromDepth:
		for i := range factors {
			x, y := s.pixel(i)
			factors[i].x = f.at(float32(s.triangle.depth.at(float64(x), float64(y))))
		}
	case fogFromW:
		for i := range factors {
			factors[i].x = f.at(s.w[i])
		}
	default:
		s.interpolate(factors, fogVarying)
	}
	if s.watched != nil {
		s.watched.Fogged, s.watched.FogFactor = true, saturate(factors[s.lane].x)
	}
	for i, c := range colors {
		colors[i] = f.color.lerp(c, saturate(factors[i].x)).withW(c.w)
	}
}
