package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

func (p *program) writeFragmentShader() string {
	var t text
	p.declareVaryings(&t, "in")
	p.declareLookups(&t, 0, driver.PixelSamplers)
	p.declareFragmentInputs(&t)
	if p.General {
		p.declareStageChoosers(&t)
	}
	if p.pixelShader != nil {
		p.declarePixelShader(&t)
	}

	t.open("void main() {")
	p.writeVaryings(&t)
	discards := p.writeEarlyTests(&t)
	switch {
	case p.pixelShader != nil:
		p.writePixelShader(&t)
	case p.General:
		t.line("vec4 current = generalCascade(diffuse, specular, vFactor);")
		t.line("current = generalFog(current, fogFactor, vDepthTimesW);")
		t.line("%s = %[1]s || !generalAlphaPasses(current);", translate.Killed)
	default:
		p.writeCascade(&t)
	}
	p.writeFog(&t)
	p.writeAlphaTest(&t)
	if discards {
		t.line("if (%s) discard;", translate.Killed)
	}
	t.line("outColor = current;")
	t.close()
	return p.finish(&t)
}

func (p *program) declareFragmentInputs(t *text) {
	t.line("layout(location = 0) out vec4 outColor;")
	t.line("bool %s;", translate.Killed)
	for _, m := range p.members {
		if m.signed {
			t.line("vec4 %s;", m.name)
		}
	}
	if p.Vertex.Pretransformed {
		t.line("float pixelRHW() { return vRhw; }")
	} else {
		t.line("float pixelRHW() { return gl_FragCoord.w; }")
	}
}

// clampsColors is false only of ps_3_0. A multisampled pixel's centre can lie outside its triangle,
// and its colours outside 0 to 1.
func (p *program) clampsColors() bool {
	return p.pixelShader == nil || p.pixelShader.Version < bytecode.PS30
}

func (p *program) writeVaryings(t *text) {
	if p.Vertex.Pretransformed {
		t.line("float w = 1.0 / vRhw;")
	}
	for _, m := range p.members {
		value := m.varying()
		if m.weighted {
			value = "(" + value + " * w)"
		}
		switch {
		case m.name == "fogFactor":
			t.line("float fogFactor = %s;", value)
		case !m.signed:
		case m.Usage == bytecode.UsageColor && p.clampsColors():
			t.line("%s = saturate(%s);", m.name, widened(&m, value))
		default:
			t.line("%s = %s;", m.name, widened(&m, value))
		}
	}
}

// writeEarlyTests reports whether the program can discard a pixel. That waits until its end, since
// derivatives are undefined afterwards.
func (p *program) writeEarlyTests(t *text) (discards bool) {
	var tests []string
	if p.Fragment.KeepsToArea {
		tests = append(tests, "outsideArea()")
	}
	for n := 0; n < p.planeVectors() && p.Primitive.Shape == key.Solid; n++ {
		tests = append(tests, fmt.Sprintf("cutAway(vPlanes%d)", n))
	}
	discards = len(tests) > 0 || p.General || p.Fragment.AlphaFunc != 0 || p.pixelShader != nil && p.pixelShader.Kills
	if discards {
		t.line("%s = false;", translate.Killed)
	}
	for _, test := range tests {
		t.line("%s = %s || %[1]s;", translate.Killed, test)
	}
	return discards
}

func (p *program) writeFog(t *text) {
	f := &p.Fragment
	function := fogFunction(f.FogFormula, "linearTableFog")
	switch f.Fog {
	case key.FogInterpolated:
		t.line("current = applyFog(current, fogFactor);")
	case key.FogFromDepth:
		t.line("current = applyFog(current, %s(pixelDepth(vDepthTimesW)));", function)
	case key.FogFromW:
		t.line("current = applyFog(current, %s(pixelW()));", function)
	}
}

// failures has, for each alpha test, the comparison that makes a pixel fail it.
var failures = [...]string{
	d3d9.CMP_LESS: ">=", d3d9.CMP_EQUAL: "!=", d3d9.CMP_LESSEQUAL: ">",
	d3d9.CMP_GREATER: "<=", d3d9.CMP_NOTEQUAL: "==", d3d9.CMP_GREATEREQUAL: "<",
}

func (p *program) writeAlphaTest(t *text) {
	switch test := d3d9.CmpFunc(p.Fragment.AlphaFunc); test {
	case 0:
	case d3d9.CMP_NEVER:
		t.line("%s = true;", translate.Killed)
	default:
		t.line("%s = %[1]s || alphaLevel(current) %s alphaTest.x;", translate.Killed, failures[test])
	}
}

func (p *program) declarePixelShader(t *text) {
	options := translate.Options{Portable: p.Portable}
	for n, stage := range p.Fragment.Stages {
		options.Divisors[n] = stage.Divisor
	}
	t.own.WriteString(translate.Shader(p.pixelShader, options))
	p.declarePixelConstant(t)
	for target := 1; target < driver.Targets; target++ {
		t.line("layout(location = %d) out vec4 outColor%[1]d;", target)
	}
}

func (p *program) writePixelShader(t *text) {
	shader := p.pixelShader
	p.writeShaderInputs(t)
	t.line("runShader();")
	for _, output := range shader.Outputs {
		register := translate.Register(shader.Program, output.Register)
		switch {
		case output.Usage == bytecode.UsageDepth:
			t.line("gl_FragDepth = saturate(%s.x);", register)
		case output.UsageIndex > 0:
			t.line("outColor%d = %s;", output.UsageIndex, register)
		case p.Fragment.Fog != key.NoFog:
			t.line("vec4 current = inTargetRange(%s);", register)
		default:
			t.line("vec4 current = %s;", register)
		}
	}
}

func (p *program) writeShaderInputs(t *text) {
	shader := p.pixelShader
	if clear := translate.ClearInputs(shader.Program); clear != "" {
		t.line("%s", clear)
	}
	for i, input := range shader.Inputs {
		register, mask := translate.Input(shader.Program, input.Register), key.InputMask(shader, input)
		if mask != bytecode.MaskAll && (i == 0 || shader.Inputs[i-1].Register != input.Register) {
			t.line("%s = vec4(0.0);", register)
		}
		t.line("%s = %s;", translate.Masked(register, mask), translate.Masked(nameOf(input.Usage, input.UsageIndex), mask))
	}
	if shader.UsesPosition {
		t.line("vPos = vec4(pixelPosition(), 0.0, 0.0);")
	}
	if shader.UsesFace {
		t.line("vFace = vec4(gl_FrontFacing ? 1.0 : -1.0);")
	}
}
