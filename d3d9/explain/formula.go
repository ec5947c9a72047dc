package explain

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// An operand is a value in a formula: one of the operation's three arguments, or a source that
// the operation itself names.
type operand struct {
	argument int             // 0 to 2, or noArgument
	source   d3d9.TextureArg // with noArgument
	channels channels
}

const noArgument = -1

// channels says which part of a colour an operand is.
type channels int

const (
	ownChannels channels = iota // rgb in a colour operation, and alpha in an alpha operation
	rgbChannels
	alphaChannel
)

var (
	arg0      = operand{argument: 0}
	arg1      = operand{argument: 1}
	arg2      = operand{argument: 2}
	arg1RGB   = operand{argument: 1, channels: rgbChannels}
	arg2RGB   = operand{argument: 2, channels: rgbChannels}
	arg1Alpha = operand{argument: 1, channels: alphaChannel}
)

func alphaOf(source d3d9.TextureArg) operand {
	return operand{argument: noArgument, source: source, channels: alphaChannel}
}

// A formula has a %s for each of its operands.
type formula struct {
	format   string
	operands []operand
}

func newFormula(format string, operands ...operand) formula { return formula{format, operands} }

func blendBy(source d3d9.TextureArg) formula {
	return newFormula("%s × %s + %s × (1 − %s)", arg1, alphaOf(source), arg2, alphaOf(source))
}

// formulas has every operation but TOP_DISABLE and the two of bump mapping.
var formulas = map[d3d9.TextureOp]formula{
	d3d9.TOP_SELECTARG1:  newFormula("%s", arg1),
	d3d9.TOP_SELECTARG2:  newFormula("%s", arg2),
	d3d9.TOP_PREMODULATE: newFormula("%s", arg1),
	d3d9.TOP_MODULATE:    newFormula("%s × %s", arg1, arg2),
	d3d9.TOP_MODULATE2X:  newFormula("%s × %s × 2", arg1, arg2),
	d3d9.TOP_MODULATE4X:  newFormula("%s × %s × 4", arg1, arg2),
	d3d9.TOP_ADD:         newFormula("%s + %s", arg1, arg2),
	d3d9.TOP_ADDSIGNED:   newFormula("%s + %s − 0.5", arg1, arg2),
	d3d9.TOP_ADDSIGNED2X: newFormula("(%s + %s − 0.5) × 2", arg1, arg2),
	d3d9.TOP_SUBTRACT:    newFormula("%s − %s", arg1, arg2),
	d3d9.TOP_ADDSMOOTH:   newFormula("%s + %s − %s × %s", arg1, arg2, arg1, arg2),
	d3d9.TOP_DOTPRODUCT3: newFormula("dot(%s − 0.5, %s − 0.5) × 4", arg1RGB, arg2RGB),
	d3d9.TOP_MULTIPLYADD: newFormula("%s + %s × %s", arg0, arg1, arg2),
	d3d9.TOP_LERP:        newFormula("%s × %s + %s × (1 − %s)", arg1, arg0, arg2, arg0),

	d3d9.TOP_BLENDDIFFUSEALPHA:   blendBy(d3d9.TA_DIFFUSE),
	d3d9.TOP_BLENDTEXTUREALPHA:   blendBy(d3d9.TA_TEXTURE),
	d3d9.TOP_BLENDFACTORALPHA:    blendBy(d3d9.TA_TFACTOR),
	d3d9.TOP_BLENDCURRENTALPHA:   blendBy(d3d9.TA_CURRENT),
	d3d9.TOP_BLENDTEXTUREALPHAPM: newFormula("%s + %s × (1 − %s)", arg1, arg2, alphaOf(d3d9.TA_TEXTURE)),

	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    newFormula("%s + %s × %s", arg1, arg1Alpha, arg2),
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    newFormula("%s × %s + %s", arg1, arg2, arg1Alpha),
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: newFormula("%s + (1 − %s) × %s", arg1, arg1Alpha, arg2),
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: newFormula("(1 − %s) × %s + %s", arg1, arg2, arg1Alpha),
}

// fill returns the formula with a text in place of each operand.
func (f formula) fill(text func(operand) string) string {
	var texts []any
	for _, each := range f.operands {
		texts = append(texts, text(each))
	}
	return fmt.Sprintf(f.format, texts...)
}

// selects reports whether the result is simply one of the arguments.
func (f formula) selects() bool { return len(f.operands) == 1 }

var sourceNames = [...]string{
	d3d9.TA_DIFFUSE:  "diffuse",
	d3d9.TA_CURRENT:  "current",
	d3d9.TA_TEXTURE:  "texture",
	d3d9.TA_TFACTOR:  "tfactor",
	d3d9.TA_SPECULAR: "specular",
	d3d9.TA_TEMP:     "temp",
	d3d9.TA_CONSTANT: "constant",
}

// operation is the colour or the alpha half of a stage, as it is set.
type operation struct {
	op           d3d9.TextureOp
	args         [3]d3d9.TextureArg
	isAlpha      bool
	premodulated bool // the stage before has TOP_PREMODULATE, so TA_CURRENT is multiplied by the texture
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
	arg := func(state d3d9.TextureStageState) d3d9.TextureArg { return d3d9.TextureArg(t[state]) }
	color = operation{
		op:   d3d9.TextureOp(t[d3d9.TSS_COLOROP]),
		args: [3]d3d9.TextureArg{arg(d3d9.TSS_COLORARG0), arg(d3d9.TSS_COLORARG1), arg(d3d9.TSS_COLORARG2)},
	}
	alpha = operation{
		op:      d3d9.TextureOp(t[d3d9.TSS_ALPHAOP]),
		args:    [3]d3d9.TextureArg{arg(d3d9.TSS_ALPHAARG0), arg(d3d9.TSS_ALPHAARG1), arg(d3d9.TSS_ALPHAARG2)},
		isAlpha: true,
	}
	return color, alpha
}

// runsBeside reports whether an alpha operation is carried out, given its stage's colour one.
func (o operation) runsBeside(color operation) bool {
	return o.op != d3d9.TOP_DISABLE && !o.bumps() && !color.bumps() && color.op != d3d9.TOP_DOTPRODUCT3
}

func (o operation) bumps() bool {
	return o.op == d3d9.TOP_BUMPENVMAP || o.op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

// takesAlpha reports whether an operand is one number, and not three.
func (o operation) takesAlpha(of operand) bool {
	return of.channels == alphaChannel || of.channels == ownChannels && o.isAlpha
}

// A read is what an operand comes to under a stage's states.
type read struct {
	source       d3d9.TextureArg // without modifiers
	alpha        bool            // only the source's alpha is read
	premodulated bool
	complemented bool
}

func (o operation) resolve(of operand) read {
	if of.argument == noArgument {
		return read{source: of.source, alpha: true}
	}
	arg := o.args[of.argument]
	source := arg & d3d9.TA_SELECTMASK
	return read{
		source:       source,
		alpha:        o.takesAlpha(of) || arg&d3d9.TA_ALPHAREPLICATE != 0,
		premodulated: o.premodulated && source == d3d9.TA_CURRENT,
		complemented: arg&d3d9.TA_COMPLEMENT != 0,
	}
}

func (o operation) reads() []read {
	if o.bumps() {
		return []read{{source: d3d9.TA_TEXTURE}}
	}
	var all []read
	for _, each := range formulas[o.op].operands {
		all = append(all, o.resolve(each))
	}
	return all
}

func (r read) usesTexture() bool { return r.source == d3d9.TA_TEXTURE || r.premodulated }

func (r read) String() string {
	suffix := ""
	if r.alpha {
		suffix = ".a"
	}
	text := sourceNames[r.source] + suffix
	if r.premodulated {
		text += " × texture" + suffix
	}
	switch {
	case r.complemented && r.premodulated:
		return "1 − (" + text + ")"
	case r.complemented:
		return "1 − " + text
	}
	return text
}

func (o operation) String() string {
	f := formulas[o.op]
	return f.fill(func(of operand) string {
		r := o.resolve(of)
		if (r.complemented || r.premodulated) && !f.selects() {
			return "(" + r.String() + ")"
		}
		return r.String()
	})
}
