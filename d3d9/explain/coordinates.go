package explain

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

var shapeNames = [...]string{driver.Flat: "2D", driver.Cube: "cube", driver.Volume: "volume"}

var generators = map[d3d9.TexCoordIndex]string{
	d3d9.TSS_TCI_CAMERASPACENORMAL:           "the camera-space normal",
	d3d9.TSS_TCI_CAMERASPACEPOSITION:         "the camera-space position",
	d3d9.TSS_TCI_CAMERASPACEREFLECTIONVECTOR: "the camera-space reflection vector",
	d3d9.TSS_TCI_SPHEREMAP:                   "sphere-map coordinates",
}

// setMask is the part of TSS_TEXCOORDINDEX that names a coordinate set. The rest names a generator.
const setMask = 0xffff

// describeLookUp says where and how a stage of the cascade reads its texture, which is bound.
func (u *setup) describeLookUp(stage int) string {
	s := u.state
	texture, sampler := s.Textures[stage], &s.Sampler[stage]
	place, fromVertices := u.describeCoordinates(stage)
	text := fmt.Sprintf("texture is %s, read at %s", shapeNames[texture.Shape], place)
	if fromVertices {
		if isProjected(s, stage) && texture.Shape != driver.Cube {
			text += ", projected"
		}
		if slices.Contains(addressModes(sampler), driver.Word(d3d9.TADDRESS_MIRRORONCE)) {
			text += ", mirrored once"
		}
		anisotropic := d3d9.TextureFilter(sampler[d3d9.SAMP_MINFILTER]) == d3d9.TEXF_ANISOTROPIC
		if anisotropic && texture.Shape == driver.Flat && sampler[d3d9.SAMP_MAXANISOTROPY] > 1 {
			text += ", anisotropically"
		}
	}
	return join(", ", text, readingNotes[texture.Reading])
}

// addressModes returns those of u, v and w.
func addressModes(sampler *driver.SamplerTable) []driver.Word {
	return sampler[d3d9.SAMP_ADDRESSU : d3d9.SAMP_ADDRESSW+1]
}

func transformFlagsOf(s *driver.State, stage int) d3d9.TextureTransformFlags {
	return d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS])
}

func isProjected(s *driver.State, stage int) bool {
	return transformFlagsOf(s, stage)&d3d9.TTFF_PROJECTED != 0
}

func hasTextureMatrix(s *driver.State, stage int) bool {
	kept := transformFlagsOf(s, stage) &^ d3d9.TTFF_PROJECTED
	return kept >= d3d9.TTFF_COUNT2 && kept <= d3d9.TTFF_COUNT4
}

// describeCoordinates says where the n'th texture coordinates of a pixel come from. Only ps_3_0
// has more of them than there are stages.
func (u *setup) describeCoordinates(n int) (text string, fromVertices bool) {
	s := u.state
	if u.drawsSprites() {
		return "the place in the point sprite", false
	}
	if s.VertexShader != nil {
		output, written := outputOf(s.VertexShader, bytecode.UsageTexCoord, n)
		if !written {
			return fmt.Sprintf("(0, 0), since the vertex shader does not write texcoord%d", n), false
		}
		return "the vertex shader's " + output + describeWrap(s, n), true
	}

	set := n
	var generator, matrix string
	if n < driver.Stages {
		index := d3d9.TexCoordIndex(s.Stage[n][d3d9.TSS_TEXCOORDINDEX])
		set = int(index & setMask)
		generator = generators[index&^setMask]
		if hasTextureMatrix(s, n) && !s.Layout.Transformed {
			matrix = fmt.Sprint(" × TS_TEXTURE", n)
		}
	}
	switch {
	case generator != "" && !s.Layout.Transformed:
		text = generator
	case set < driver.CoordSets && s.Layout.Has(driver.TexCoord0+driver.Input(set)):
		text = fmt.Sprint("coordinate set ", set)
	default:
		return fmt.Sprintf("(0, 0), since the vertices lack coordinate set %d", set), false
	}
	return text + matrix + describeWrap(s, set), true
}

// describeWrap returns a clause if RS_WRAPn is on for a coordinate set.
func describeWrap(s *driver.State, set int) string {
	if set >= driver.CoordSets {
		return ""
	}
	state := d3d9.RS_WRAP0 + d3d9.RenderState(set)
	if set >= 8 { // RS_WRAP8 does not follow RS_WRAP7
		state = d3d9.RS_WRAP8 + d3d9.RenderState(set-8)
	}
	if s.Render[state] == 0 {
		return ""
	}
	return fmt.Sprint(", under ", state)
}
