package playground

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/hostfile"
)

// A Control sets one state. Its statement is Call, then the value, then ");".
type Control struct {
	Row     Row
	Kind    ControlKind
	Label   string
	Call    string
	Value   string
	Choices []Choice // of a menu

	matters bool // it can change the picture, as the stage is now
}

// Row is the part of a stage that a control belongs to.
type Row string

// The rows.
const (
	TextureRow Row = "texture"
	ColorRow   Row = "color"
	AlphaRow   Row = "alpha"
	OtherRow   Row = "other"
)

// ControlKind says what a control's value looks like.
type ControlKind string

// The kinds.
const (
	Menu   ControlKind = "menu"
	Color  ControlKind = "color"  // 0xaarrggbb
	Number ControlKind = "number" // with three decimals
)

const (
	noTexture  = "NULL"
	factorCall = "SetRenderState(D3DRS_TEXTUREFACTOR, "
)

func textureCall(n int) string { return fmt.Sprintf("SetTexture(%d, ", n) }
func filterCall(n int) string  { return fmt.Sprintf("SetSamplerState(%d, D3DSAMP_MAGFILTER, ", n) }

func stageStateCall(n int, state d3d9.TextureStageState) string {
	return fmt.Sprintf("SetTextureStageState(%d, %s, ", n, spell(state))
}

func loadTexture(name string) string { return "LoadTexture(" + quote(name) + ")" }

// A half is the states of a stage's colour or alpha.
type half struct {
	row   Row
	label string
	op    d3d9.TextureStageState
	args  [3]d3d9.TextureStageState
}

var halves = [...]half{
	{ColorRow, "Colour", d3d9.TSS_COLOROP, [...]d3d9.TextureStageState{
		d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2,
	}},
	{AlphaRow, "Alpha", d3d9.TSS_ALPHAOP, [...]d3d9.TextureStageState{
		d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2,
	}},
}

// A panel gathers the controls of one stage.
type panel struct {
	stageState
	number   int
	controls []Control
	read     map[d3d9.TextureArg]bool // the sources that its operations read
}

// controls returns those of a stage that can change the picture.
func (p *Playground) controls(s *snapshot, n int) []Control {
	enabled := d3d9.TextureOp(s.stages[n].states[d3d9.TSS_COLOROP]) != d3d9.TOP_DISABLE
	return slices.DeleteFunc(p.allControls(s, n), func(c Control) bool {
		if !enabled {
			return c.Call != stageStateCall(n, d3d9.TSS_COLOROP)
		}
		return !c.matters
	})
}

func (p *Playground) allControls(s *snapshot, n int) []Control {
	b := &panel{stageState: s.stages[n], number: n, read: map[d3d9.TextureArg]bool{}}
	b.addTexture(s.textureAt(n), p.textureChoices())
	for _, h := range halves {
		b.addHalf(h)
	}
	b.addConstants()
	b.addBumps()
	result := spell(d3d9.TextureArg(b.states[d3d9.TSS_RESULTARG]))
	control := Control{Row: OtherRow, Label: "Write to", Call: b.call(d3d9.TSS_RESULTARG), Value: result}
	control.matters = n < driver.Stages-1 && !b.bumps()
	b.addMenu(control, resultChoices)
	return b.controls
}

// textureAt returns a stage's texture as the script writes it.
func (s *snapshot) textureAt(n int) string {
	if !s.stages[n].hasTexture {
		return noTexture
	}
	return cmp.Or(s.text.value(textureCall(n)), "set by the draw")
}

// pictureNames lists the files that can be textures.
func (p *Playground) pictureNames() []string {
	all := slices.Sorted(maps.Keys(p.files))
	return slices.DeleteFunc(all, func(name string) bool { return !hostfile.IsPicture(name) })
}

func (p *Playground) textureChoices() []Choice {
	choices := []Choice{{noTexture, "none"}}
	for _, name := range p.pictureNames() {
		choices = append(choices, Choice{loadTexture(name), name})
	}
	return choices
}

func (b *panel) call(state d3d9.TextureStageState) string { return stageStateCall(b.number, state) }

func (b *panel) bumps() bool {
	op := d3d9.TextureOp(b.states[d3d9.TSS_COLOROP])
	return op == d3d9.TOP_BUMPENVMAP || op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

// addMenu adds the present value to the choices if they lack it, since a script can set anything.
func (b *panel) addMenu(c Control, choices []Choice) {
	c.Kind, c.Choices = Menu, choices
	if !slices.ContainsFunc(choices, func(choice Choice) bool { return choice.Value == c.Value }) {
		c.Choices = append(slices.Clip(choices), Choice{c.Value, fmt.Sprintf("%.40s", c.Value)})
	}
	b.controls = append(b.controls, c)
}

func (b *panel) addTexture(texture string, choices []Choice) {
	c := Control{Row: TextureRow, Label: "Texture", Call: textureCall(b.number), Value: texture, matters: true}
	b.addMenu(c, choices)

	c = Control{Row: TextureRow, Label: "Coordinates", Call: b.call(d3d9.TSS_TEXCOORDINDEX), matters: b.hasTexture}
	index := b.states[d3d9.TSS_TEXCOORDINDEX]
	c.Value = spell(d3d9.TexCoordIndex(index))
	if index < driver.Stages {
		c.Value = strconv.Itoa(int(index))
	}
	b.addMenu(c, coordinateChoices)

	c.Label, c.Call, c.Value = "Filter", filterCall(b.number), spell(d3d9.TextureFilter(b.filter))
	b.addMenu(c, filterChoices)
}

func (b *panel) addHalf(h half) {
	forAlpha := h.row == AlphaRow
	runs := !forAlpha || !b.bumps() && d3d9.TextureOp(b.states[d3d9.TSS_COLOROP]) != d3d9.TOP_DOTPRODUCT3
	op := d3d9.TextureOp(b.states[h.op])
	menu := Control{Row: h.row, Label: h.label, Call: b.call(h.op), Value: spell(op), matters: runs}
	b.addMenu(menu, operationChoices(forAlpha))
	if runs && reads(op, "tfactor") {
		b.read[d3d9.TA_TFACTOR] = true
	}
	for i, state := range h.args {
		arg := d3d9.TextureArg(b.states[state])
		source := arg & d3d9.TA_SELECTMASK
		c := Control{Row: h.row, Label: fmt.Sprint("a", i), Call: b.call(state), Value: spell(arg)}
		if runs && reads(op, c.Label) {
			c.matters, b.read[source] = true, true
		}
		// This argument ends the cascade even if the operation does not read it.
		if state == d3d9.TSS_COLORARG1 && source == d3d9.TA_TEXTURE && !b.hasTexture {
			c.matters = true
		}
		b.addMenu(c, argumentChoices(forAlpha))
	}
}

func (b *panel) addConstants() {
	add := func(label, call string, value d3d9.DWORD, source d3d9.TextureArg) {
		c := Control{Row: OtherRow, Kind: Color, Label: label, Call: call, matters: b.read[source]}
		c.Value = fmt.Sprintf("0x%08x", uint32(value))
		b.controls = append(b.controls, c)
	}
	add("tfactor", factorCall, b.factor, d3d9.TA_TFACTOR)
	add("constant", b.call(d3d9.TSS_CONSTANT), b.states[d3d9.TSS_CONSTANT], d3d9.TA_CONSTANT)
}

func (b *panel) addBumps() {
	add := func(label string, state d3d9.TextureStageState, matters bool) {
		c := Control{Row: OtherRow, Kind: Number, Label: label, Call: b.call(state), matters: matters}
		c.Value = fmt.Sprintf("%.3f", b.states[state].Float())
		b.controls = append(b.controls, c)
	}
	add("du to u", d3d9.TSS_BUMPENVMAT00, b.bumps())
	add("du to v", d3d9.TSS_BUMPENVMAT01, b.bumps())
	add("dv to u", d3d9.TSS_BUMPENVMAT10, b.bumps())
	add("dv to v", d3d9.TSS_BUMPENVMAT11, b.bumps())
	dims := d3d9.TextureOp(b.states[d3d9.TSS_COLOROP]) == d3d9.TOP_BUMPENVMAPLUMINANCE
	add("L scale", d3d9.TSS_BUMPENVLSCALE, dims)
	add("L offset", d3d9.TSS_BUMPENVLOFFSET, dims)
}
