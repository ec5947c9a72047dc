package demos

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// formulas holds what each operation computes from its arguments $0, $1 and $2.
var formulas = [...]string{
	d3d9.TOP_SELECTARG1:                "$1",
	d3d9.TOP_SELECTARG2:                "$2",
	d3d9.TOP_MODULATE:                  "$1 × $2",
	d3d9.TOP_MODULATE2X:                "2 × $1 × $2",
	d3d9.TOP_MODULATE4X:                "4 × $1 × $2",
	d3d9.TOP_ADD:                       "$1 + $2",
	d3d9.TOP_ADDSIGNED:                 "$1 + $2 − ½",
	d3d9.TOP_ADDSIGNED2X:               "2 × ($1 + $2 − ½)",
	d3d9.TOP_SUBTRACT:                  "$1 − $2",
	d3d9.TOP_ADDSMOOTH:                 "1 − (1−$1) × (1−$2)",
	d3d9.TOP_BLENDDIFFUSEALPHA:         "mix($2, $1, diffuse.a)",
	d3d9.TOP_BLENDTEXTUREALPHA:         "mix($2, $1, texture.a)",
	d3d9.TOP_BLENDFACTORALPHA:          "mix($2, $1, tfactor.a)",
	d3d9.TOP_BLENDTEXTUREALPHAPM:       "$1 + $2 × (1−texture.a)",
	d3d9.TOP_BLENDCURRENTALPHA:         "mix($2, $1, current.a)",
	d3d9.TOP_PREMODULATE:               "$1, next read × next texture",
	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    "$1 + $1.a × $2",
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    "$1 × $2 + $1.a",
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: "$1 + (1−$1.a) × $2",
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: "(1−$1) × $2 + $1.a",
	d3d9.TOP_DOTPRODUCT3:               "4 × dot($1 − ½, $2 − ½)",
	d3d9.TOP_MULTIPLYADD:               "$0 + $1 × $2",
	d3d9.TOP_LERP:                      "mix($2, $1, $0)",
}

// effects describes the operations that write no result.
var effects = map[d3d9.TextureOp]string{
	d3d9.TOP_DISABLE:             "the cascade ends here",
	d3d9.TOP_BUMPENVMAP:          "texture.rg shifts the next stage's coordinates",
	d3d9.TOP_BUMPENVMAPLUMINANCE: "texture.rg shifts the next texel, .b scales it",
}

func argumentText(arg d3d9.TextureArg) string {
	text := strings.ToLower(strings.TrimPrefix((arg & d3d9.TA_SELECTMASK).String(), "TA_"))
	if arg&d3d9.TA_ALPHAREPLICATE != 0 {
		text += ".aaaa"
	}
	if arg&d3d9.TA_COMPLEMENT != 0 {
		text = "(1−" + text + ")"
	}
	return text
}

func (s stage) formula() string {
	if effect, ok := effects[s.op]; ok {
		return effect
	}
	text := argumentText(s.result) + " = " + formulas[s.op]
	for i, arg := range s.args {
		text = strings.ReplaceAll(text, fmt.Sprint("$", i), argumentText(arg))
	}
	return text
}

// stageRows lays the list out at the left of a wide canvas, or across the foot of an upright one.
func stageRows(c *ui.Canvas) (rows [stageCount]ui.Box) {
	const gap, roomForKeys = 3, 66
	row := ui.Box{X: ui.Margin, Y: 76, W: 440, H: 46}
	if c.Upright() {
		row.W, row.H = c.Width-2*ui.Margin, 74
		row.Y = max(c.Height-roomForKeys-stageCount*(row.H+gap), 0)
	}
	for i := range rows {
		rows[i] = row
		row.Y += row.H + gap
	}
	return rows
}

// drawList writes out the stages, and leaves the device in its default state.
func (s *cascadeScene) drawList(c *ui.Canvas) error {
	ink := ui.Bright
	strong, body, code := c.Label(ui.Strong), c.Label(ui.Body), c.Label(ui.Code)
	for i, st := range s.stages {
		row, name := s.rows[i], ink
		c.Panel(row, 0xd8141a2a)
		if i == s.selected {
			c.Panel(row, 0x30ffc766)
			name = ui.Accent
		}
		left, right := row.X+row.H+14, row.X+row.W-10 // a square at the left is for the planet
		upper, lower := row.Y+row.H*0.39, row.Y+row.H*0.78
		c.Text(left, upper, strong, name, fmt.Sprint(i, "  ", st.op))
		c.Text(right-c.Measure(body, planetLayers[i].name), upper, body, ui.Dim, planetLayers[i].name)
		c.Text(left, lower, code, ink, st.formula())
		if st.op == d3d9.TOP_DISABLE {
			ink = 0xff69718a
		}
	}
	return errors.Join(c.Flush(), c.RestoreDefaults())
}
