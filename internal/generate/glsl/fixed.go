package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// writeFixedVertex writes transform, lighting and texture coordinates.
func (p *program) writeFixedVertex(t *text) {
	v := &p.Vertex
	if v.Pretransformed {
		writePretransformed(t)
	} else {
		p.writeTransform(t)
	}
	if v.Lit() {
		p.writeLights(t)
	}
	p.writeSignature(t, p.fixedValue)
	if p.interpolatesFog() {
		t.line("c.fogFactor = saturate(%s);", p.vertexFog())
	}
	if p.Primitive.Shape != key.Points {
		return
	}
	size := "pointSizes.x"
	if v.PointSize {
		size = "inPointSize.x"
	}
	if v.ScalePoints {
		size = "scalePoint(" + size + ", eye.position.xyz)"
	}
	t.line("c.pointSize = limitPoint(%s);", size)
}

func writePretransformed(t *text) {
	t.line("c.position = pretransformed(inPosition);")
	t.line("c.rhw = abs(rhwOf(inPosition));")
}

var blendIndices = [...]string{
	key.InOrder:      "ivec4(0, 1, 2, 3)",
	key.WholeIndices: "blendIndices(inIndices)",
	key.ColorIndices: "blendIndices(255.0 * inIndices)",
}

func (p *program) writeTransform(t *text) {
	v := &p.Vertex
	position, normal := "inPosition.xyz", "vec3(0.0)"
	if v.TweenPosition {
		position = "tween(inPosition, inPosition2)"
	}
	if v.TweenNormal {
		normal = "tween(inNormal, inNormal2)"
	} else if v.Normal {
		normal = "inNormal.xyz"
	}
	weights, indices := "vec4(1.0)", blendIndices[v.Indices]
	switch {
	case v.Weights > 0:
		weights = fmt.Sprintf("blendWeights(inWeights, %d)", v.Weights)
		t.line("Eye eye = blend(%s, %s, %s, %s, %d);", position, normal, weights, indices, v.Matrices())
	case v.Indices == key.InOrder:
		t.line("Eye eye = transform(%s, %s, 0);", position, normal)
	default:
		t.line("Eye eye = transform(%s, %s, %s.x);", position, normal, indices)
	}
	if v.Normalize {
		t.line("eye.normal = unit(eye.normal);")
	}
	t.line("c.position = project(eye.position);")
	p.writePlanes(t, fmt.Sprintf("toWorld(%s, %s, %s, %d)", position, weights, indices, v.Matrices()))
}

func (p *program) sight() string {
	if p.Vertex.LocalViewer {
		return "localSight(eye)"
	}
	return "DISTANT_SIGHT"
}

var rays = [...]string{
	key.DirectionalLights: "directionalRay(%d)",
	key.PointLights:       "pointRay(%d, eye)",
	key.SpotLights:        "spotRay(%d, pointRay(%[1]d, eye))",
}

func (p *program) writeLights(t *text) {
	t.line("Glow glow = ambientGlow();")
	n := 0
	for kind, count := range p.Vertex.Lights {
		for range count {
			t.line("vec4 ray%d = %s;", n, fmt.Sprintf(rays[kind], n))
			t.line("shine(glow, %d, ray%[1]d, eye);", n)
			if p.Vertex.Specular == key.LitColor {
				t.line("highlight(glow, %d, ray%[1]d, eye, %s);", n, p.sight())
			}
			n++
		}
	}
}

func (p *program) fixedValue(usage bytecode.Usage, index int) string {
	switch {
	case usage == bytecode.UsageTexCoord:
		return p.coords(index)
	case usage == bytecode.UsageColor && index == 0:
		lit := fmt.Sprintf("litDiffuse(glow, %s, %s, %s)", p.material(key.DiffuseMaterial, "materialDiffuse()"),
			p.material(key.AmbientMaterial, "materialAmbient()"), p.material(key.EmissiveMaterial, "materialEmissive()"))
		return color(p.Vertex.Diffuse, "NO_DIFFUSE", "inDiffuse", lit)
	case usage == bytecode.UsageColor && index == 1:
		lit := fmt.Sprintf("litSpecular(glow, %s)", p.material(key.SpecularMaterial, "materialSpecular()"))
		return color(p.Vertex.Specular, "NO_SPECULAR", "inSpecular", lit)
	}
	return translate.Unwritten(usage, index)
}

func color(source key.ColorSource, otherwise, own, lit string) string {
	switch source {
	case key.VertexColor:
		return "saturate(" + own + ")"
	case key.LitColor:
		return "saturate(" + lit + ")"
	}
	return otherwise
}

func (p *program) material(which int, own string) string {
	switch d3d9.MaterialColorSource(p.Vertex.MaterialSources[which]) {
	case d3d9.MCS_COLOR1:
		return "inDiffuse"
	case d3d9.MCS_COLOR2:
		return "inSpecular"
	}
	return own
}

func (p *program) coords(stage int) string {
	c := p.Vertex.Coords[stage]
	var source string
	switch c.Generator {
	case key.PassThrough:
		source = p.inputName(driver.TexCoord0 + driver.Input(c.Set))
	case key.FromNormal:
		source = "vec4(eye.normal, 0.0)"
	case key.FromPosition:
		source = "eye.position"
	case key.FromReflection:
		source = fmt.Sprintf("vec4(reflection(eye, %s), 0.0)", p.sight())
	case key.FromSphereMap:
		source = fmt.Sprintf("vec4(sphereMap(eye, %s), 0.0)", p.sight())
	}
	switch {
	case c.Size == 0:
		return "vec4(0.0)"
	case c.Count == 0:
		return fmt.Sprintf("keep(%s, %d)", source, c.Size)
	}
	return fmt.Sprintf("transformCoords(%s, %d, %d, %d)", source, c.Size, stage, c.Count)
}

// fogFunction takes the one for FOG_LINEAR, which differs between vertices and pixels.
func fogFunction(formula uint8, linear string) string {
	switch d3d9.FogMode(formula) {
	case d3d9.FOG_EXP:
		return "expFog"
	case d3d9.FOG_EXP2:
		return "exp2Fog"
	}
	return linear
}

func (p *program) vertexFog() string {
	function := fogFunction(p.Vertex.FogFormula, "linearVertexFog")
	switch p.Vertex.Fog {
	case key.FogFromZ:
		return function + "(abs(eye.position.z))"
	case key.FogFromRange:
		return function + "(length(eye.position.xyz))"
	}
	return "inSpecular.a"
}
