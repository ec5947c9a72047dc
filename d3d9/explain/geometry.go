package explain

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

const frequencyFlags = d3d9.STREAMSOURCE_INDEXEDDATA | d3d9.STREAMSOURCE_INSTANCEDATA

// describeInstances says what SetStreamSourceFreq does to the draw, if it has been used.
func (u *setup) describeInstances(level detail) []string {
	c := &u.call
	var perInstance []string
	for _, stream := range c.streams() {
		setting := c.frequencies[stream]
		if setting&d3d9.STREAMSOURCE_INSTANCEDATA != 0 {
			perInstance = append(perInstance, describeInstanceStream(stream, int(setting&^frequencyFlags)))
		}
	}
	instances := max(int(c.frequencies[0]&^frequencyFlags), 1)
	asksForMany := c.frequencies[0]&d3d9.STREAMSOURCE_INDEXEDDATA != 0 && instances > 1

	var lines []string
	switch {
	case len(perInstance) == 0 && asksForMany:
		lines = []string{"only one, since the draw reads no stream with STREAMSOURCE_INSTANCEDATA"}
	case len(perInstance) > 0 && !c.indexed:
		lines = []string{"only the first, since the draw has no indices"}
	case len(perInstance) > 0 && level == inFull:
		lines = append([]string{fmt.Sprint(instances, ", by the frequency of stream 0")}, perInstance...)
	default:
		lines = perInstance
	}
	return append(lines, u.describeDividers()...)
}

func describeInstanceStream(stream uint8, divisor int) string {
	switch divisor {
	case 0:
		return fmt.Sprintf("stream %d gives every instance its first element", stream)
	case 1:
		return fmt.Sprintf("stream %d moves on with each instance", stream)
	}
	return fmt.Sprintf("stream %d moves on once in %d instances", stream, divisor)
}

// describeDividers lists the streams whose frequency has no flag.
func (u *setup) describeDividers() []string {
	c, shader := &u.call, u.state.VertexShader
	if !c.software || c.indexed || shader == nil || shader.Version != bytecode.VS30 {
		return nil
	}
	var lines []string
	for _, stream := range c.streams() {
		setting := c.frequencies[stream]
		if setting&frequencyFlags == 0 && setting > 1 {
			lines = append(lines, fmt.Sprintf("stream %d moves on once in %d vertices", stream, uint32(setting)))
		}
	}
	return lines
}

// describePatches says what SetNPatchMode and a displacement map do to the draw, if they have been used.
func (u *setup) describePatches(level detail) []string {
	c := &u.call
	var lines []string
	if c.drawsPatches() {
		lines = append(lines, u.describeCurves(level))
	} else if c.segments > 1 {
		lines = append(lines, "none, since N-patches need triangles with normals and untransformed positions")
	}
	for _, e := range c.elements() {
		if e.Usage != d3d9.DECLUSAGE_SAMPLE {
			continue
		}
		lines = append(lines, u.describeDisplacement(e, level))
		if level == inFull {
			lines = append(lines, "DMAPSAMPLER = "+describeSampler(u.state, driver.DisplacementSampler))
		}
	}
	return lines
}

func (u *setup) describeCurves(level detail) string {
	r := &u.state.Render
	text := "each triangle is an N-patch"
	if level == inFull {
		text += fmt.Sprintf(" of %d triangles (%d segments)", u.call.segments*u.call.segments, u.call.segments)
	}
	positions, normals := "cubic", "quadratic"
	if d3d9.Degree(r[d3d9.RS_POSITIONDEGREE]) == d3d9.DEGREE_LINEAR {
		positions = "linear"
	}
	if d3d9.Degree(r[d3d9.RS_NORMALDEGREE]) == d3d9.DEGREE_LINEAR {
		normals = "linear"
	}
	return fmt.Sprintf("%s, with %s positions and %s normals", text, positions, normals)
}

func (u *setup) describeDisplacement(lookUp d3d9.VertexElement, level detail) string {
	if lookUp.Method == d3d9.DECLMETHOD_LOOKUP {
		return "each vertex looks up the displacement map"
	}
	text := "the vertices of each patch take the displacement map's texels in turn"
	if level == inFull {
		text += fmt.Sprint(", from texel ", uint32(u.state.Sampler[driver.DisplacementSampler][d3d9.SAMP_DMAPOFFSET]))
	}
	return text
}

func (u *setup) fillMode() d3d9.FillMode { return d3d9.FillMode(u.state.Render[d3d9.RS_FILLMODE]) }

func (u *setup) drawsPoints() bool {
	return u.call.primitive == d3d9.PT_POINTLIST || u.call.drawsTriangles() && u.fillMode() == d3d9.FILL_POINT
}

func (u *setup) drawsSprites() bool {
	return u.drawsPoints() && u.state.Render[d3d9.RS_POINTSPRITEENABLE].Bool()
}

// describeShape says what primitives are drawn as, unless that is solid triangles.
func (u *setup) describeShape() string {
	switch {
	case u.drawsSprites():
		return "point sprites"
	case u.drawsPoints():
		return "points"
	case !u.call.drawsTriangles():
		return "lines"
	case u.fillMode() == d3d9.FILL_WIREFRAME:
		return "wireframe"
	}
	return ""
}
