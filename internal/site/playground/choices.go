package playground

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

// A Choice is one line of a menu.
type Choice struct {
	Value string // as a script writes it
	Label string
}

// An operation's formula also says which arguments it reads.
type operation struct {
	op        d3d9.TextureOp
	formula   string
	colorOnly bool
}

var operations = []operation{
	{op: d3d9.TOP_DISABLE},
	{op: d3d9.TOP_SELECTARG1, formula: "a1"},
	{op: d3d9.TOP_SELECTARG2, formula: "a2"},
	{op: d3d9.TOP_MODULATE, formula: "a1 × a2"},
	{op: d3d9.TOP_MODULATE2X, formula: "a1 × a2 × 2"},
	{op: d3d9.TOP_MODULATE4X, formula: "a1 × a2 × 4"},
	{op: d3d9.TOP_ADD, formula: "a1 + a2"},
	{op: d3d9.TOP_ADDSIGNED, formula: "a1 + a2 − ½"},
	{op: d3d9.TOP_ADDSIGNED2X, formula: "(a1 + a2 − ½) × 2"},
	{op: d3d9.TOP_SUBTRACT, formula: "a1 − a2"},
	{op: d3d9.TOP_ADDSMOOTH, formula: "a1 + a2 − a1 × a2"},
	{op: d3d9.TOP_BLENDDIFFUSEALPHA, formula: "a2 to a1 by diffuse.a"},
	{op: d3d9.TOP_BLENDTEXTUREALPHA, formula: "a2 to a1 by texture.a"},
	{op: d3d9.TOP_BLENDFACTORALPHA, formula: "a2 to a1 by tfactor.a"},
	{op: d3d9.TOP_BLENDCURRENTALPHA, formula: "a2 to a1 by current.a"},
	{op: d3d9.TOP_BLENDTEXTUREALPHAPM, formula: "a1 + a2 × (1 − texture.a)"},
	{op: d3d9.TOP_LERP, formula: "a2 to a1 by a0"},
	{op: d3d9.TOP_MULTIPLYADD, formula: "a0 + a1 × a2"},
	{op: d3d9.TOP_DOTPRODUCT3, formula: "dot(a1 − ½, a2 − ½) × 4"},
	{op: d3d9.TOP_PREMODULATE, formula: "a1, then × the next texture"},
	{op: d3d9.TOP_MODULATEALPHA_ADDCOLOR, formula: "a1 + a1.a × a2", colorOnly: true},
	{op: d3d9.TOP_MODULATEINVALPHA_ADDCOLOR, formula: "a1 + (1 − a1.a) × a2", colorOnly: true},
	{op: d3d9.TOP_MODULATECOLOR_ADDALPHA, formula: "a1 × a2 + a1.a", colorOnly: true},
	{op: d3d9.TOP_MODULATEINVCOLOR_ADDALPHA, formula: "(1 − a1) × a2 + a1.a", colorOnly: true},
	{op: d3d9.TOP_BUMPENVMAP, formula: "move the next texture", colorOnly: true},
	{op: d3d9.TOP_BUMPENVMAPLUMINANCE, formula: "move and dim the next texture", colorOnly: true},
}

// reads reports whether an operation's formula has a word such as "a1".
func reads(op d3d9.TextureOp, word string) bool {
	for _, o := range operations {
		if o.op == op {
			return strings.Contains(o.formula, word)
		}
	}
	return false
}

func operationChoices(forAlpha bool) []Choice {
	var choices []Choice
	for _, o := range operations {
		if forAlpha && o.colorOnly {
			continue
		}
		label := strings.TrimPrefix(o.op.String(), "TOP_")
		if o.formula != "" {
			label += ": " + o.formula
		}
		choices = append(choices, Choice{spell(o.op), label})
	}
	return choices
}

var sources = []d3d9.TextureArg{
	d3d9.TA_TEXTURE, d3d9.TA_CURRENT, d3d9.TA_DIFFUSE, d3d9.TA_SPECULAR, d3d9.TA_TFACTOR, d3d9.TA_CONSTANT, d3d9.TA_TEMP,
}

var modifiers = []struct {
	flags  d3d9.TextureArg
	format string
}{
	{0, "%s"},
	{d3d9.TA_COMPLEMENT, "1 − %s"},
	{d3d9.TA_ALPHAREPLICATE, "%s.a"},
	{d3d9.TA_COMPLEMENT | d3d9.TA_ALPHAREPLICATE, "1 − %s.a"},
}

func argumentChoices(forAlpha bool) []Choice {
	var choices []Choice
	for _, m := range modifiers {
		if forAlpha && m.flags&d3d9.TA_ALPHAREPLICATE != 0 {
			continue
		}
		for _, source := range sources {
			name := strings.ToLower(strings.TrimPrefix(source.String(), "TA_"))
			choices = append(choices, Choice{spell(source | m.flags), fmt.Sprintf(m.format, name)})
		}
	}
	return choices
}

var (
	coordinateChoices = []Choice{
		{"0", "set 0"},
		{"1", "set 1"},
		{"D3DTSS_TCI_SPHEREMAP", "sphere"},
		{"D3DTSS_TCI_CAMERASPACENORMAL", "normal"},
		{"D3DTSS_TCI_CAMERASPACEPOSITION", "position"},
		{"D3DTSS_TCI_CAMERASPACEREFLECTIONVECTOR", "reflection"},
	}
	filterChoices = []Choice{{"D3DTEXF_POINT", "point"}, {"D3DTEXF_LINEAR", "linear"}}
	resultChoices = []Choice{{"D3DTA_CURRENT", "current"}, {"D3DTA_TEMP", "temp"}}
)

// spell writes a constant, or several joined by |, as a script does.
func spell(value fmt.Stringer) string {
	terms := strings.Split(value.String(), "|")
	for i, term := range terms {
		if strings.HasPrefix(term, "T") { // the others are numbers
			terms[i] = "D3D" + term
		}
	}
	return strings.Join(terms, " | ")
}
