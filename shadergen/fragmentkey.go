package shadergen

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
)

type fragmentKey struct {
	Stages      [driver.Stages]stageKey
	AddSpecular bool      `json:",omitzero"`
	Fog         fogSource `json:",omitzero"` // only noFog, fogFromVertex, fogFromDepth or fogFromW
	FogFormula  uint8     `json:",omitzero"` // a d3d9.FogMode, for table fog
	AlphaFunc   uint8     `json:",omitzero"` // a d3d9.CmpFunc; 0 for none
}

type stageKey struct {
	Color, Alpha half        `json:",omitzero"`
	ToTemp       bool        `json:",omitzero"`
	Texture      textureKind `json:",omitzero"`
	MirrorOnce   bits        `json:",omitzero"` // by axis
	Anisotropic  bool        `json:",omitzero"`
	Divisor      uint8       `json:",omitzero"` // one more than the component, or 0
	Bump         op          `json:",omitzero"` // the previous stage's, if it reaches this texel
}

// textureKind is how a stage gets its texel.
type textureKind uint8

const (
	unread       textureKind = iota
	noTexture                // unbound, but read
	layerTexture             // 2D, as a layer of an array
	flatTexture              // 2D, shared with the host
	cubeTexture
	volumeTexture
)

// fogSource is where the fog factor comes from. The general shader knows these numbers.
type fogSource uint8

const (
	noFog fogSource = iota
	fogFromSpecular
	fogFromVertex // in a fragment key, any factor that is interpolated
	fogFromZ
	fogFromRange
	fogFromDepth
	fogFromW
)

func fogOf(s *driver.State, layout *driver.Layout) (fogSource, uint8) {
	r := &s.Render
	switch table, vertex := uint8(r[d3d9.RS_FOGTABLEMODE]), uint8(r[d3d9.RS_FOGVERTEXMODE]); {
	case !r[d3d9.RS_FOGENABLE].Bool():
	case table != 0 && matrix.Affine(&s.Projection):
		return fogFromDepth, table
	case table != 0:
		return fogFromW, table
	case vertex != 0 && !layout.Transformed && r[d3d9.RS_RANGEFOGENABLE].Bool():
		return fogFromRange, vertex
	case vertex != 0 && !layout.Transformed:
		return fogFromZ, vertex
	case layout.Has(driver.Specular):
		return fogFromSpecular, 0
	}
	return noFog, 0
}

func (f *fragmentKey) choose(s *driver.State, layout *driver.Layout, sprites bool, link *linkKey) {
	reads := f.prune(f.readCascade(s))
	for i := range f.Stages {
		if st := &f.Stages[i]; st.Texture > noTexture {
			st.chooseLookUp(s, layout, i, sprites)
			link.Coords |= 1 << i
			if st.Texture != cubeTexture {
				link.Layers |= 1 << i
			}
		}
	}
	lit := s.Render[d3d9.RS_LIGHTING].Bool() && !layout.Transformed
	f.AddSpecular = s.Render[d3d9.RS_SPECULARENABLE].Bool() && (lit || layout.Has(driver.Specular))
	if f.Fog, f.FogFormula = fogOf(s, layout); f.Fog != noFog && f.Fog < fogFromDepth {
		f.Fog, f.FogFormula = fogFromVertex, 0
	}
	if test := d3d9.CmpFunc(s.Render[d3d9.RS_ALPHAFUNC]); s.Render[d3d9.RS_ALPHATESTENABLE].Bool() && test != d3d9.CMP_ALWAYS {
		f.AlphaFunc = uint8(test)
	}
	link.Diffuse = reads.any(d3d9.TA_DIFFUSE) || reads.any(d3d9.TA_CURRENT)
	link.Specular = reads.any(d3d9.TA_SPECULAR) || f.AddSpecular
	link.Factor = reads.any(d3d9.TA_TFACTOR)
	link.Fog = f.Fog != noFog && f.Fog != fogFromW
}

func (st *stageKey) chooseLookUp(s *driver.State, layout *driver.Layout, stage int, sprites bool) {
	axes := [...]int{layerTexture: 2, flatTexture: 2, cubeTexture: 0, volumeTexture: 3}[st.Texture]
	states := &s.Sampler[stage]
	st.Anisotropic = axes == 2 && d3d9.TextureFilter(states[d3d9.SAMP_MINFILTER]) == d3d9.TEXF_ANISOTROPIC && states[d3d9.SAMP_MAXANISOTROPY] > 1
	for axis := range axes {
		if d3d9.TextureAddress(states[d3d9.SAMP_ADDRESSU+d3d9.SamplerState(axis)]) == d3d9.TADDRESS_MIRRORONCE {
			st.MirrorOnce |= 1 << axis
		}
	}
	flags := d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS])
	if flags&d3d9.TTFF_PROJECTED == 0 || sprites || st.Texture == cubeTexture {
		return
	}
	switch c, count := coordKeyOf(s, layout, stage), matrixCount(flags); {
	case count == 0:
		st.Divisor = c.Size
	case c.Count != 0 || count <= c.Size:
		st.Divisor = count
	}
}

func textureKindOf(t *driver.Texture) textureKind {
	switch {
	case t == nil:
		return noTexture
	case t.Shared:
		return flatTexture
	}
	return [...]textureKind{driver.Flat: layerTexture, driver.Cube: cubeTexture, driver.Volume: volumeTexture}[t.Shape]
}
