package explain

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// readingNotes are for depth textures.
var readingNotes = map[driver.Reading]string{
	driver.AsComparison: "giving 1 where the third coordinate ≤ its depth and 0 elsewhere",
	driver.AsDepth:      "giving its depth in every channel",
	driver.AsDepthInRed: "giving its depth in red",
}

var declaredShapes = map[bytecode.TextureType]driver.Shape{
	bytecode.Texture2D:     driver.Flat,
	bytecode.TextureCube:   driver.Cube,
	bytecode.TextureVolume: driver.Volume,
}

const noTexture = "(0, 0, 0, 1), since no texture is bound"

// outlineSamplers gives the kind of texture at each sampler that a shader reads.
func outlineSamplers(s *driver.State, shader *driver.Shader) []string {
	var lines []string
	for _, sampler := range shader.Samplers {
		texture := s.Textures[shader.SamplerOf(sampler.Index)]
		text := noTexture
		if texture != nil {
			text = join(", ", "a "+shapeNames[texture.Shape]+" texture", readingNotes[texture.Reading])
		}
		lines = append(lines, fmt.Sprintf("s%d = %s", sampler.Index, text))
	}
	return lines
}

// describeSamplers gives the texture and the states of each sampler that a shader reads.
func describeSamplers(s *driver.State, shader *driver.Shader) []string {
	names := variablesOf(shader)
	var lines []string
	for _, sampler := range shader.Samplers {
		slot := shader.SamplerOf(sampler.Index)
		name := names.name(d3dx.RegisterSetSampler, sampler.Index)
		if shader.Version.Kind() == bytecode.Vertex {
			name += fmt.Sprint(" = VERTEXTEXTURESAMPLER", sampler.Index)
		}
		lines = append(lines, name+" = "+describeSampler(s, slot))

		texture := s.Textures[slot]
		if texture == nil {
			continue
		}
		note, isDepth := readingNotes[texture.Reading]
		if isDepth {
			lines = append(lines, "  it is a depth texture, "+note)
		}
		shape, declared := declaredShapes[sampler.Type]
		if declared && shape != texture.Shape {
			bound, wanted := shapeNames[texture.Shape], shapeNames[shape]
			lines = append(lines, fmt.Sprintf("  it is read as %s, though the shader declares %s", bound, wanted))
		}
	}
	return lines
}

// describeSampler takes the driver's number for a sampler.
func describeSampler(s *driver.State, slot int) string {
	texture, states := s.Textures[slot], &s.Sampler[slot]
	if texture == nil {
		return noTexture
	}
	text := describeTexture(texture)
	if texture.Shape == driver.Cube {
		text += " cube"
	}
	filter := func(state d3d9.SamplerState) string { return withoutPrefix(d3d9.TextureFilter(states[state])) }
	parts := []string{text, "min " + filter(d3d9.SAMP_MINFILTER), "mag " + filter(d3d9.SAMP_MAGFILTER)}
	if texture.Levels > 1 {
		parts = append(parts, fmt.Sprintf("mip %s of %d levels", filter(d3d9.SAMP_MIPFILTER), texture.Levels))
	}
	parts = append(parts, describeAddressing(texture.Shape, states))
	if states[d3d9.SAMP_SRGBTEXTURE].Bool() {
		parts = append(parts, "sRGB")
	}
	return join(", ", parts...)
}

// describeTexture returns the likes of "256×256 FMT_DXT1".
func describeTexture(t *driver.Texture) string {
	size := fmt.Sprintf("%d×%d", t.Width, t.Height)
	if t.Shape == driver.Volume {
		size += fmt.Sprint("×", t.Depth)
	}
	return fmt.Sprintf("%s %v", size, d3d9.Format(t.Format))
}

// addressedAxes is how many address modes apply to each shape.
var addressedAxes = [...]int{driver.Flat: 2, driver.Cube: 0, driver.Volume: 3}

// describeAddressing returns the likes of "WRAP" or, where the axes differ, "WRAP/CLAMP".
func describeAddressing(shape driver.Shape, states *driver.SamplerTable) string {
	var modes []string
	for _, mode := range addressModes(states)[:addressedAxes[shape]] {
		modes = append(modes, withoutPrefix(d3d9.TextureAddress(mode)))
	}
	allAlike := len(slices.Compact(slices.Clone(modes))) == 1
	if allAlike {
		return modes[0]
	}
	return join("/", modes...)
}
