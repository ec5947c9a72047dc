package explain

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// formulas spells the operations. $n is argument n, @1 the alpha of argument 1, and #n all
// three colour channels of an argument, even in an alpha operation.
var formulas = [...]string{
	d3d9.TOP_SELECTARG1:  "$1",
	d3d9.TOP_SELECTARG2:  "$2",
	d3d9.TOP_PREMODULATE: "$1",
	d3d9.TOP_MODULATE:    "$1 × $2",
	d3d9.TOP_MODULATE2X:  "$1 × $2 × 2",
	d3d9.TOP_MODULATE4X:  "$1 × $2 × 4",
	d3d9.TOP_ADD:         "$1 + $2",
	d3d9.TOP_ADDSIGNED:   "$1 + $2 − 0.5",
	d3d9.TOP_ADDSIGNED2X: "($1 + $2 − 0.5) × 2",
	d3d9.TOP_SUBTRACT:    "$1 − $2",
	d3d9.TOP_ADDSMOOTH:   "$1 + $2 − $1 × $2",
	d3d9.TOP_DOTPRODUCT3: "dot(#1 − 0.5, #2 − 0.5) × 4",
	d3d9.TOP_MULTIPLYADD: "$0 + $1 × $2",
	d3d9.TOP_LERP:        "$1 × $0 + $2 × (1 − $0)",

	d3d9.TOP_BLENDDIFFUSEALPHA:   "$1 × diffuse.a + $2 × (1 − diffuse.a)",
	d3d9.TOP_BLENDTEXTUREALPHA:   "$1 × texture.a + $2 × (1 − texture.a)",
	d3d9.TOP_BLENDFACTORALPHA:    "$1 × tfactor.a + $2 × (1 − tfactor.a)",
	d3d9.TOP_BLENDCURRENTALPHA:   "$1 × current.a + $2 × (1 − current.a)",
	d3d9.TOP_BLENDTEXTUREALPHAPM: "$1 + $2 × (1 − texture.a)",

	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    "$1 + @1 × $2",
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    "$1 × $2 + @1",
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: "$1 + (1 − @1) × $2",
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: "(1 − $1) × $2 + @1",
}

var sourceNames = [...]string{
	d3d9.TA_DIFFUSE: "diffuse", d3d9.TA_CURRENT: "current", d3d9.TA_TEXTURE: "texture", d3d9.TA_TFACTOR: "tfactor",
	d3d9.TA_SPECULAR: "specular", d3d9.TA_TEMP: "temp", d3d9.TA_CONSTANT: "constant",
}

// operation is the colour or the alpha half of a stage, as it is set.
type operation struct {
	op           d3d9.TextureOp
	args         [3]d3d9.TextureArg
	alpha        bool
	premodulated bool
}

func operationsOf(s *driver.State, stage int) (color, alpha operation) {
	color, alpha = operationsIn(&s.Stage[stage])
	if stage > 0 && s.Textures[stage] != nil {
		colorBefore, alphaBefore := operationsIn(&s.Stage[stage-1])
		color.premodulated = colorBefore.op == d3d9.TOP_PREMODULATE
		alpha.premodulated = alphaBefore.op == d3d9.TOP_PREMODULATE && alphaBefore.runsBeside(colorBefore)
	}
	return color, alpha
}

func operationsIn(t *driver.StageTable) (color, alpha operation) {
	read := func(op, arg0, arg1, arg2 d3d9.TextureStageState) operation {
		args := [3]d3d9.TextureArg{d3d9.TextureArg(t[arg0]), d3d9.TextureArg(t[arg1]), d3d9.TextureArg(t[arg2])}
		return operation{op: d3d9.TextureOp(t[op]), args: args, alpha: op == d3d9.TSS_ALPHAOP}
	}
	return read(d3d9.TSS_COLOROP, d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2),
		read(d3d9.TSS_ALPHAOP, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2)
}

// runsBeside reports whether an alpha operation is carried out, given its stage's colour one.
func (o operation) runsBeside(color operation) bool {
	return o.op != d3d9.TOP_DISABLE && !o.bumps() && !color.bumps() && color.op != d3d9.TOP_DOTPRODUCT3
}

func (o operation) bumps() bool {
	return o.op == d3d9.TOP_BUMPENVMAP || o.op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

// argument spells argument i, or only its alpha.
func (o operation) argument(i int, alpha bool) string {
	arg := o.args[i]
	source, channel := arg&d3d9.TA_SELECTMASK, when(alpha || arg&d3d9.TA_ALPHAREPLICATE != 0, ".a")
	text := sourceNames[source] + channel
	if o.premodulated && source == d3d9.TA_CURRENT {
		text = fmt.Sprintf("(%s × texture%s)", text, channel)
	}
	return either(arg&d3d9.TA_COMPLEMENT != 0, "(1 − "+text+")", text)
}

// operands calls visit with each placeholder of the formula, and what it stands for.
func (o operation) operands(visit func(placeholder string, arg int, alpha bool)) {
	for i := range o.args {
		for _, kind := range "$#@" {
			if placeholder := fmt.Sprintf("%c%d", kind, i); strings.Contains(formulas[o.op], placeholder) {
				visit(placeholder, i, kind == '@' || kind == '$' && o.alpha)
			}
		}
	}
}

func (o operation) String() string {
	text := formulas[o.op]
	o.operands(func(placeholder string, arg int, alpha bool) {
		name := o.argument(arg, alpha)
		if text == placeholder && name[0] == '(' {
			name = name[1 : len(name)-1]
		}
		text = strings.ReplaceAll(text, placeholder, name)
	})
	return text
}

// formulasOf spells an active stage. The alpha is empty where the stage has no operation for it.
func formulasOf(s *driver.State, stage int, last bool) (colorText, alphaText string) {
	color, alpha := operationsOf(s, stage)
	toTemp := !last && d3d9.TextureArg(s.Stage[stage][d3d9.TSS_RESULTARG]) == d3d9.TA_TEMP
	colorText, alphaName := either(toTemp, "temp.rgb = ", "rgb = ")+color.String(), either(toTemp, "temp.a", "alpha")
	switch {
	case color.bumps():
		return fmt.Sprintf("texture moves the coordinates of stage %d%s", stage+1, when(color.op != d3d9.TOP_BUMPENVMAP, ", and dims its texel")), ""
	case color.op == d3d9.TOP_DOTPRODUCT3:
		return colorText, alphaName + " = the same"
	case alpha.runsBeside(color):
		return colorText, alphaName + " = " + alpha.String()
	case stage == 0 && toTemp:
		return colorText, "temp.a = diffuse.a"
	}
	return colorText, ""
}
