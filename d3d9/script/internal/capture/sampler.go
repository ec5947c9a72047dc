package capture

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

const cascadeSamplers driver.SamplerSet = 1<<driver.Stages - 1

// samplersOf returns the samplers whose textures and states can matter to a draw.
func (r *Recorder) samplersOf(s *driver.State) driver.SamplerSet {
	samplers := cascadeSamplers
	if s.PixelShader != nil {
		samplers = s.PixelShader.Sampled
	}
	if s.VertexShader == nil {
		return samplers
	}
	samplers |= s.VertexShader.Sampled
	looksUp := func(e d3d9.VertexElement) bool { return e.Usage == d3d9.DECLUSAGE_SAMPLE }
	if slices.ContainsFunc(r.dev.GetVertexDeclaration().GetDeclaration(), looksUp) {
		samplers |= 1 << driver.DisplacementSampler
	}
	return samplers
}

func samplerName(sampler int) string {
	switch {
	case sampler >= driver.FirstVertexSampler:
		return fmt.Sprint("D3DVERTEXTEXTURESAMPLER", sampler-driver.FirstVertexSampler)
	case sampler == driver.DisplacementSampler:
		return "D3DDMAPSAMPLER"
	}
	return strconv.Itoa(sampler)
}

// boundTexture returns what the program has set on one of the driver's samplers.
func (r *Recorder) boundTexture(sampler int) d3d9.BaseTexture {
	if sampler >= driver.DisplacementSampler {
		sampler += d3d9.DMAPSAMPLER - driver.DisplacementSampler
	}
	t, _ := r.dev.GetTexture(sampler) // the number is valid
	return t
}

func (r *Recorder) useTextures(s *driver.State) {
	for sampler := range r.samplersOf(s).All {
		source := s.Textures[sampler]
		name := "NULL"
		if source != nil {
			name = r.useTexture(source)
		}
		if source != nil && source.Reading == driver.ThroughPalette {
			r.setPalette()
		}
		if r.have.Textures[sampler] != source {
			r.have.Textures[sampler] = source
			r.frame.line("SetTexture(%s, %s);", samplerName(sampler), name)
		}
	}
}
