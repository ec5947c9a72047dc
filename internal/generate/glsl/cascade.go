package glsl

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

func (p *program) writeCascade(t *text) {
	start := "vec4(0.0)"
	if p.Signature(nil).Find(bytecode.UsageColor, 0) >= 0 {
		start = "diffuse"
	}
	t.line("vec4 current = %s, temp = vec4(0.0);", start)
	for n, stage := range p.Fragment.Stages {
		if stage != (key.Stage{}) {
			p.writeStage(t, n, &stage)
		}
	}
	if p.Fragment.AddSpecular {
		t.line("current = addSpecular(current, specular);")
	}
}

// writeStage puts both halves in one assignment, because the alpha operation must see its
// arguments as they were before the colour one ran.
func (p *program) writeStage(t *text, n int, stage *key.Stage) {
	t.line("// stage %d", n)
	if stage.ReadsTexel {
		t.line("vec4 texel%d = %s;", n, p.texel(n, stage))
	}
	result := "current"
	if stage.ToTemp {
		result = "temp"
	}
	color, alpha := p.operation(n, &stage.Color), p.operation(n, &stage.Alpha)
	switch {
	case color == "" && alpha == "":
	case color == alpha:
		t.line("%s = saturate(%s);", result, color)
	default:
		t.line("%s = saturate(vec4(%s.rgb, %s.a));", result, cmp.Or(color, result), cmp.Or(alpha, result))
	}
}

func (p *program) texel(n int, stage *key.Stage) string {
	texel := "NO_TEXTURE"
	if p.Fragment.Lookups[n].Kind != key.NoTexture {
		at := translate.Projected(nameOf(bytecode.UsageTexCoord, n), stage.Divisor)
		if stage.Bump != 0 {
			at = fmt.Sprintf("bumped(%s, texel%d, %[2]d)", at, n-1)
		}
		texel = fmt.Sprintf("%s%d(%s)", translate.Sample, n, at)
	}
	if stage.Bump.Is(d3d9.TOP_BUMPENVMAPLUMINANCE) {
		texel += fmt.Sprintf(" * saturate(luminance(texel%d, %[1]d))", n-1)
	}
	return texel
}

// operation returns a half's expression, or "" if it does nothing.
func (p *program) operation(stage int, h *key.Half) string {
	form := &key.Forms[h.Op]
	var args []string
	for _, i := range form.Args {
		args = append(args, p.argument(stage, h.Args[i]))
	}
	if form.Function == "" {
		return strings.Join(args, "")
	}
	return fmt.Sprintf("%s(%s)", form.Function, strings.Join(args, ", "))
}

func (p *program) argument(stage int, a key.Arg) string {
	value := p.source(stage, a.Source())
	if a&key.Premodulated != 0 {
		value = fmt.Sprintf("modulate(%s, texel%d)", value, stage)
	}
	if a&key.Complemented != 0 {
		value = fmt.Sprintf("complement(%s)", value)
	}
	if a&key.Replicated != 0 {
		value += ".aaaa"
	}
	return value
}

func (p *program) source(stage int, source d3d9.TextureArg) string {
	switch source {
	case d3d9.TA_DIFFUSE:
		return "diffuse"
	case d3d9.TA_SPECULAR:
		return "specular"
	case d3d9.TA_TEMP:
		return "temp"
	case d3d9.TA_TEXTURE:
		return fmt.Sprint("texel", stage)
	case d3d9.TA_CONSTANT:
		return fmt.Sprintf("stageConstant[%d]", stage)
	case d3d9.TA_TFACTOR:
		if p.Portable {
			return "uTextureFactor"
		}
		return "vFactor"
	}
	return "current"
}
