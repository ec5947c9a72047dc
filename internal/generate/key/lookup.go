package key

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Lookup is how a program reads one sampler.
type Lookup struct {
	Kind        TextureKind
	Reading     driver.Reading
	MirrorOnce  Bits // by axis
	Anisotropic bool
	ByTexels    bool // the program filters, from single texels
}

// TextureKind is the form in which OpenGL holds a texture.
type TextureKind uint8

// The kinds.
const (
	NoTexture TextureKind = iota
	Layer                 // 2D, as a layer of an array
	Flat                  // 2D, by itself: a host's texture, or a depth texture
	Cube
	Volume
	CubeLayers // a cube, as six layers of an array
)

// KindOf returns the form of a texture.
func KindOf(t *driver.Texture, target Target) TextureKind {
	switch {
	case t.Shape == driver.Volume:
		return Volume
	case t.Shape == driver.Cube && (target.WebGL || t.Reading != driver.AsColor):
		return CubeLayers
	case t.Shape == driver.Cube:
		return Cube
	case t.Shared || t.Role == driver.DepthTarget:
		return Flat
	}
	return Layer
}

// Axes returns how many have an address mode.
func (k TextureKind) Axes() int {
	switch k {
	case Layer, Flat:
		return 2
	case Volume:
		return 3
	}
	return 0
}

// isLinear reports whether a sampler blends texels both where it enlarges and where it reduces.
func isLinear(states *driver.SamplerTable) bool {
	return d3d9.TextureFilter(min(states[d3d9.SAMP_MINFILTER], states[d3d9.SAMP_MAGFILTER])) >= d3d9.TEXF_LINEAR
}

// read fills a zero Lookup.
func (l *Lookup) read(t *driver.Texture, states *driver.SamplerTable, target Target) {
	l.Kind, l.Reading = KindOf(t, target), t.Reading
	l.Anisotropic = d3d9.TextureFilter(states[d3d9.SAMP_MINFILTER]) == d3d9.TEXF_ANISOTROPIC &&
		states[d3d9.SAMP_MAXANISOTROPY] > 1 && t.Shape == driver.Flat
	for axis := range l.Kind.Axes() {
		switch d3d9.TextureAddress(states[d3d9.SAMP_ADDRESSU+d3d9.SamplerState(axis)]) {
		case d3d9.TADDRESS_MIRRORONCE:
			l.MirrorOnce |= 1 << axis
		case d3d9.TADDRESS_BORDER:
			l.ByTexels = target.WebGL
		}
	}
	if target.UnfilteredFloats {
		info, _ := t.Format.Info()
		l.ByTexels = l.ByTexels || info.Precision == pixel.Float || info.Precision == pixel.Unorm16
	}
	switch t.Reading {
	case driver.ThroughPalette:
		l.ByTexels = true
	case driver.AsComparison:
		l.ByTexels = l.ByTexels || l.Kind != Flat
	case driver.AsDepth, driver.AsDepthInRed:
		l.ByTexels = target.WebGL
	}
}
