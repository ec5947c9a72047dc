package explain

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/shadergen"
)

var inputNames = [driver.TexCoord0]string{
	driver.Position: "position", driver.Normal: "normal", driver.Diffuse: "diffuse", driver.Specular: "specular",
	driver.PointSize: "point size", driver.BlendIndices: "blend indices", driver.Position2: "second position", driver.Normal2: "second normal",
}

func describeLayout(l *driver.Layout) string {
	var parts []string
	for in, e := range l.Elements {
		switch in := driver.Input(in); {
		case e.Components == 0:
		case in == driver.BlendWeights:
			parts = append(parts, count(int(e.Components), "blend weight"))
		case in >= driver.TexCoord0:
			parts = append(parts, fmt.Sprintf("%dD coordinate set %d", e.Components, in-driver.TexCoord0))
		default:
			parts = append(parts, inputNames[in])
		}
	}
	return join(", ", parts...)
}

func describePosition(needs shadergen.Needs) string {
	if needs.Matrices == 0 {
		return "already in pixels (XYZRHW), so neither transformed nor lit"
	}
	world := either(needs.Indexed, "a world matrix from the palette", "world")
	if needs.Matrices > 1 {
		world = fmt.Sprintf("a blend of %d world matrices%s", needs.Matrices, when(needs.Indexed, " from the palette"))
	}
	return either(needs.Tweened, "tweened position", "position") + " × " + world + " × view × projection" +
		when(needs.ClipPlanes > 0, ", cut by "+count(needs.ClipPlanes, "clip plane"))
}

func describeColors(s *driver.State, needs shadergen.Needs) []string {
	flat := when(d3d9.ShadeMode(s.Render[d3d9.RS_SHADEMODE]) == d3d9.SHADE_FLAT, "flat: each primitive has those of its first vertex")
	switch {
	case !s.Render[d3d9.RS_LIGHTING].Bool() || s.Layout.Transformed:
		return []string{"unlit: diffuse is " + either(s.Layout.Has(driver.Diffuse), "the vertex's", "white"), flat}
	case !needs.Lit:
		return []string{"lighting is on, but nothing reads its result"}
	}
	var kinds [d3d9.LIGHT_DIRECTIONAL + 1]int
	for _, l := range s.Lights {
		kinds[l.Type]++
	}
	lights := func(kind d3d9.LightType, noun string) string { return when(kinds[kind] > 0, count(kinds[kind], noun)) }
	by := join(", ", lights(d3d9.LIGHT_DIRECTIONAL, "directional light"), lights(d3d9.LIGHT_POINT, "point light"), lights(d3d9.LIGHT_SPOT, "spot light"))
	term := func(source d3d9.RenderState, name string) string {
		switch from := d3d9.MaterialColorSource(s.Render[source]); {
		case !s.Render[d3d9.RS_COLORVERTEX].Bool():
		case from == d3d9.MCS_COLOR1 && s.Layout.Has(driver.Diffuse):
			return "vertex.Diffuse"
		case from == d3d9.MCS_COLOR2 && s.Layout.Has(driver.Specular):
			return "vertex.Specular"
		}
		return "material." + name
	}
	normals := s.Layout.Has(driver.Normal)
	direct := by != "" && normals
	return []string{
		"lit by " + either(by != "", by+" and RS_AMBIENT", "RS_AMBIENT alone, since no light is enabled") + when(by != "" && !normals, ", with no normals") +
			when(direct && s.Render[d3d9.RS_NORMALIZENORMALS].Bool(), ", with normals made unit length"),
		"diffuse = " + term(d3d9.RS_EMISSIVEMATERIALSOURCE, "Emissive") + " + " + term(d3d9.RS_AMBIENTMATERIALSOURCE, "Ambient") + " × ambient" +
			when(direct, " + "+term(d3d9.RS_DIFFUSEMATERIALSOURCE, "Diffuse")+" × lights"),
		when(direct && s.Render[d3d9.RS_SPECULARENABLE].Bool(), "specular = "+term(d3d9.RS_SPECULARMATERIALSOURCE, "Specular")+" × highlights"+
			when(!s.Render[d3d9.RS_LOCALVIEWER].Bool(), ", seen from infinitely far")),
		flat,
	}
}

// shapeOf says what primitives are drawn as, unless that is solid triangles.
func shapeOf(s *driver.State, primitive d3d9.PrimitiveType) (text string, sprites bool) {
	switch fill := d3d9.FillMode(s.Render[d3d9.RS_FILLMODE]); {
	case primitive == d3d9.PT_POINTLIST || primitive >= d3d9.PT_TRIANGLELIST && fill == d3d9.FILL_POINT:
		sprites = s.Render[d3d9.RS_POINTSPRITEENABLE].Bool()
		return either(sprites, "point sprites", "points"), sprites
	case primitive == d3d9.PT_LINELIST || primitive == d3d9.PT_LINESTRIP:
		return "lines", false
	default:
		return when(fill == d3d9.FILL_WIREFRAME, "wireframe"), false
	}
}
