package explain

import (
	"fmt"
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// describeFixedVertices lists what the fixed-function pipeline does to a vertex.
func (u *setup) describeFixedVertices(l *listing, stages []Stage) {
	s := u.state
	if u.call.declaration != nil {
		l.add("vertices", describeLayout(s.Layout))
	}
	switch {
	case !s.Layout.Transformed:
		l.add("position", join(", ", describeTransform(s), describeClipPlanes(s)))
	case u.call.hasVertexShader:
		l.add("position", "already in pixels (XYZRHW), so the vertex shader that is bound does not run")
	default:
		l.add("position", "already in pixels (XYZRHW), so neither transformed nor lit")
	}
	l.add("drawn as", u.describeShape())
	l.add("colours", describeColors(s, stages)...)
}

var inputNames = [driver.TexCoord0]string{
	driver.Position:     "position",
	driver.Normal:       "normal",
	driver.Diffuse:      "diffuse",
	driver.Specular:     "specular",
	driver.PointSize:    "point size",
	driver.BlendIndices: "blend indices",
	driver.Position2:    "second position",
	driver.Normal2:      "second normal",
}

func describeLayout(l *driver.Layout) string {
	var parts []string
	for input := range driver.Inputs {
		components := int(l.Elements[input].Components)
		switch {
		case components == 0:
			continue
		case input == driver.BlendWeights:
			parts = append(parts, count(components, "blend weight"))
		case input >= driver.TexCoord0:
			parts = append(parts, fmt.Sprintf("%dD coordinate set %d", components, input-driver.TexCoord0))
		default:
			parts = append(parts, inputNames[input])
		}
	}
	return join(", ", parts...)
}

func blendModeOf(s *driver.State) d3d9.VertexBlendFlags {
	return d3d9.VertexBlendFlags(s.Render[d3d9.RS_VERTEXBLEND])
}

// worldMatrices returns how many a fixed-function vertex is transformed by, and whether its indices choose them.
func worldMatrices(s *driver.State) (matrices int, indexed bool) {
	mode := blendModeOf(s)
	if s.VertexShader != nil || s.Layout.Transformed || mode == d3d9.VBF_DISABLE || mode == d3d9.VBF_TWEENING {
		return 1, false
	}
	indexed = s.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() && s.Layout.Has(driver.BlendIndices)
	if mode == d3d9.VBF_0WEIGHTS {
		return 1, indexed
	}
	if !s.Layout.Has(driver.BlendWeights) {
		return 1, false
	}
	weights := int(mode)
	return weights + 1, indexed
}

func describeTransform(s *driver.State) string {
	position := "position"
	if blendModeOf(s) == d3d9.VBF_TWEENING && s.Layout.Has(driver.Position2) {
		position = "tweened position"
	}
	matrices, indexed := worldMatrices(s)
	world := "world"
	switch {
	case matrices > 1 && indexed:
		world = fmt.Sprintf("a blend of %d world matrices from the palette", matrices)
	case matrices > 1:
		world = fmt.Sprintf("a blend of %d world matrices", matrices)
	case indexed:
		world = "a world matrix from the palette"
	}
	return position + " × " + world + " × view × projection"
}

func describeClipPlanes(s *driver.State) string {
	const allPlanes = 1<<driver.ClipPlanes - 1
	planes := bits.OnesCount32(uint32(s.Render[d3d9.RS_CLIPPLANEENABLE] & allPlanes))
	if planes == 0 || !s.Render[d3d9.RS_CLIPPING].Bool() {
		return ""
	}
	return "cut by " + count(planes, "clip plane")
}

func describeFlatShading(s *driver.State) string {
	if d3d9.ShadeMode(s.Render[d3d9.RS_SHADEMODE]) != d3d9.SHADE_FLAT {
		return ""
	}
	return "flat: each primitive has those of its first vertex"
}

func describeColors(s *driver.State, stages []Stage) []string {
	lit := s.Render[d3d9.RS_LIGHTING].Bool() && !s.Layout.Transformed
	switch {
	case !lit && s.Layout.Has(driver.Diffuse):
		return []string{"unlit: diffuse is the vertex's", describeFlatShading(s)}
	case !lit:
		return []string{"unlit: diffuse is white", describeFlatShading(s)}
	case !showsLighting(s, stages):
		return []string{"lighting is on, but nothing reads its result"}
	}
	return append(describeLighting(s), describeFlatShading(s))
}

// showsLighting reports whether pixels can depend on a colour that lighting computes.
func showsLighting(s *driver.State, stages []Stage) bool {
	highlights := s.Render[d3d9.RS_SPECULARENABLE].Bool()
	if s.PixelShader != nil {
		diffuse := hasInput(s.PixelShader, bytecode.UsageColor, 0)
		specular := hasInput(s.PixelShader, bytecode.UsageColor, 1)
		return diffuse || specular && highlights
	}
	return highlights || showsDiffuse(stages)
}

func describeLighting(s *driver.State) []string {
	r := &s.Render
	diffuse := fmt.Sprintf("diffuse = %s + %s × ambient",
		materialTerm(s, d3d9.RS_EMISSIVEMATERIALSOURCE, "Emissive"),
		materialTerm(s, d3d9.RS_AMBIENTMATERIALSOURCE, "Ambient"))
	if len(s.Lights) == 0 {
		return []string{"lit by RS_AMBIENT alone, since no light is enabled", diffuse}
	}
	lights := "lit by " + describeLights(s.Lights) + " and RS_AMBIENT"
	if !s.Layout.Has(driver.Normal) {
		return []string{lights + ", with no normals", diffuse}
	}

	if r[d3d9.RS_NORMALIZENORMALS].Bool() {
		lights += ", with normals made unit length"
	}
	diffuse += " + " + materialTerm(s, d3d9.RS_DIFFUSEMATERIALSOURCE, "Diffuse") + " × lights"
	if !r[d3d9.RS_SPECULARENABLE].Bool() {
		return []string{lights, diffuse}
	}
	specular := "specular = " + materialTerm(s, d3d9.RS_SPECULARMATERIALSOURCE, "Specular") + " × highlights"
	if !r[d3d9.RS_LOCALVIEWER].Bool() {
		specular += ", seen from infinitely far"
	}
	return []string{lights, diffuse, specular}
}

var lightKinds = []struct {
	kind d3d9.LightType
	noun string
}{
	{d3d9.LIGHT_DIRECTIONAL, "directional light"},
	{d3d9.LIGHT_POINT, "point light"},
	{d3d9.LIGHT_SPOT, "spot light"},
}

func describeLights(lights []driver.Light) string {
	counts := map[d3d9.LightType]int{}
	for _, light := range lights {
		counts[d3d9.LightType(light.Type)]++
	}
	var parts []string
	for _, each := range lightKinds {
		if counts[each.kind] > 0 {
			parts = append(parts, count(counts[each.kind], each.noun))
		}
	}
	return join(", ", parts...)
}

// materialTerm names a colour of the material, or the vertex colour that stands in for it.
func materialTerm(s *driver.State, source d3d9.RenderState, name string) string {
	if s.Render[d3d9.RS_COLORVERTEX].Bool() {
		from := d3d9.MaterialColorSource(s.Render[source])
		if from == d3d9.MCS_COLOR1 && s.Layout.Has(driver.Diffuse) {
			return "vertex.Diffuse"
		}
		if from == d3d9.MCS_COLOR2 && s.Layout.Has(driver.Specular) {
			return "vertex.Specular"
		}
	}
	return "material." + name
}
