package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// These are the parts of general.glsl that must choose among attributes, varyings or samplers,
// none of which GLSL can index while it runs.

func (p *program) declareCoordsAttribute(t *text) {
	t.open("vec4 coordsAttribute(int n) {")
	t.line("vec4 chosen = vec4(0.0);")
	for n := range driver.Stages {
		t.line("chosen = n == %d ? inTexCoord%[1]d : chosen;", n)
	}
	t.line("return chosen;")
	t.close()
}

func (p *program) writeGeneralVertex(t *text) {
	diffuse, specular, fog, coords := "unlitDiffuse()", "unlitSpecular()", "inSpecular.a", "storedCoords(n)"
	if p.Vertex.Pretransformed {
		writePretransformed(t)
	} else {
		diffuse, specular, fog, coords = "generalDiffuse(glow)", "generalSpecular(glow)", "generalVertexFog(eye)", "generalCoords(n, eye)"
		t.line("Eye eye = generalEye();")
		t.line("c.position = project(eye.position);")
		t.line("Glow glow = generalGlow(eye);")
		p.writePlanes(t, "generalWorld()")
	}
	t.line("c.fogFactor = saturate(%s);", fog)
	t.line("vec4 sets[%d];", driver.Stages)
	t.line("for (int n = 0; n < activeStages(); n++) sets[n] = %s;", coords)
	p.writeSignature(t, func(usage bytecode.Usage, index int) string {
		switch {
		case usage == bytecode.UsageTexCoord:
			return fmt.Sprintf("stageCount > %d ? sets[%[1]d] : vec4(0.0)", index)
		case index == 0:
			return "saturate(" + diffuse + ")"
		}
		return "saturate(" + specular + ")"
	})
}

func (p *program) declareStageChoosers(t *text) {
	t.open("vec4 stageCoords(int n) {")
	t.line("vec4 at = vec4(0.0);")
	for n := range driver.Stages {
		t.line("at = n == %d ? coords%[1]d : at;", n)
	}
	t.line("return at;")
	t.close()

	t.open("vec4 stageTexel(int n, vec4 at) {")
	t.line("vec4 texel = vec4(0.0);")
	for n := range driver.Stages {
		t.line("if (n == %d) texel = %s%[1]d(at);", n, translate.Sample)
	}
	t.line("return texel;")
	t.close()
}
