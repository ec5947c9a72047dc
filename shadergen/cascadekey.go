package shadergen

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// op is a d3d9.TextureOp in a byte, or 0 for none.
type op uint8

func (o op) is(other d3d9.TextureOp) bool { return o == op(other) }
func (o op) bumps() bool                  { return o.is(d3d9.TOP_BUMPENVMAP) || o.is(d3d9.TOP_BUMPENVMAPLUMINANCE) }

// arg is a d3d9.TextureArg in a byte, with one more modifier.
type arg uint8

const (
	complemented = arg(d3d9.TA_COMPLEMENT)
	replicated   = arg(d3d9.TA_ALPHAREPLICATE)
	premodulated = arg(0x40) // times this stage's texel, before the other two
)

func (a arg) source() d3d9.TextureArg { return d3d9.TextureArg(a) & d3d9.TA_SELECTMASK }

// half is the colour or the alpha operation of a stage.
type half struct {
	Op   op
	Args [3]arg
}

// opForm says how an operation is written in a key and in GLSL. Operations that differ only
// in where they find an operand become one.
type opForm struct {
	function    string // empty for the argument itself
	args        []int  // which the function takes, in order
	commutative bool   // in arguments 1 and 2
	alphaOf     bits   // the arguments whose alpha a colour operation reads
	onlyAlphaOf bits   // those of which it reads nothing else
}

var (
	pair   = []int{1, 2}
	triple = []int{0, 1, 2}
)

var opForms = [d3d9.TOP_LERP + 1]opForm{
	d3d9.TOP_SELECTARG1:  {args: []int{1}},
	d3d9.TOP_MODULATE:    {function: "modulate", args: pair, commutative: true},
	d3d9.TOP_MODULATE2X:  {function: "modulate2x", args: pair, commutative: true},
	d3d9.TOP_MODULATE4X:  {function: "modulate4x", args: pair, commutative: true},
	d3d9.TOP_ADD:         {function: "add", args: pair, commutative: true},
	d3d9.TOP_ADDSIGNED:   {function: "addSigned", args: pair, commutative: true},
	d3d9.TOP_ADDSIGNED2X: {function: "addSigned2x", args: pair, commutative: true},
	d3d9.TOP_SUBTRACT:    {function: "subtract", args: pair},
	d3d9.TOP_ADDSMOOTH:   {function: "addSmooth", args: pair, commutative: true},
	d3d9.TOP_DOTPRODUCT3: {function: "dotProduct3", args: pair, commutative: true},
	d3d9.TOP_MULTIPLYADD: {function: "multiplyAdd", args: triple, commutative: true},
	d3d9.TOP_LERP:        {function: "lerp", args: triple},

	d3d9.TOP_BLENDDIFFUSEALPHA:   {function: "blendByAlpha", args: []int{1, 2, 0}, alphaOf: 1, onlyAlphaOf: 1},
	d3d9.TOP_BLENDTEXTUREALPHAPM: {function: "blendPremultiplied", args: []int{1, 2, 0}, alphaOf: 1, onlyAlphaOf: 1},

	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    {function: "modulateAlphaAddColor", args: pair, alphaOf: 2},
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    {function: "modulateColorAddAlpha", args: pair, alphaOf: 2},
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: {function: "modulateInvAlphaAddColor", args: pair, alphaOf: 2},
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: {function: "modulateInvColorAddAlpha", args: pair, alphaOf: 2},
}

// halfOf reads a half in its canonical form, and says whether its own arguments name TEXTURE.
func halfOf(t *driver.StageTable, state, arg0, arg1, arg2 d3d9.TextureStageState, premodulate bool) (h half, namesTexture bool) {
	given := [3]arg{arg(t[arg0]), arg(t[arg1]), arg(t[arg2])}
	h.Op = op(t[state])
	var blendBy d3d9.TextureArg
	switch d3d9.TextureOp(h.Op) {
	case d3d9.TOP_DISABLE:
		return half{}, false
	case d3d9.TOP_SELECTARG2:
		given[1] = given[2]
		fallthrough
	case d3d9.TOP_PREMODULATE:
		h.Op = op(d3d9.TOP_SELECTARG1)
	case d3d9.TOP_BLENDTEXTUREALPHAPM:
		blendBy = d3d9.TA_TEXTURE
	case d3d9.TOP_BLENDTEXTUREALPHA:
		h.Op, blendBy = op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_TEXTURE
	case d3d9.TOP_BLENDFACTORALPHA:
		h.Op, blendBy = op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_TFACTOR
	case d3d9.TOP_BLENDCURRENTALPHA:
		h.Op, blendBy = op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_CURRENT
	}
	form := &opForms[h.Op]
	for _, i := range form.args {
		if form.onlyAlphaOf.has(i) {
			h.Args[i] = arg(blendBy)
			continue
		}
		if h.Args[i] = given[i]; premodulate && given[i].source() == d3d9.TA_CURRENT {
			h.Args[i] |= premodulated
		}
		namesTexture = namesTexture || given[i].source() == d3d9.TA_TEXTURE
	}
	return h, namesTexture
}

// parts is a set of the colour and the alpha parts of the sources of arguments.
type parts uint16

const (
	colorPart parts = 1
	alphaPart parts = 2
)

func partsOf(source d3d9.TextureArg, which parts) parts { return which << (2 * source) }
func (p parts) any(source d3d9.TextureArg) bool         { return p&partsOf(source, colorPart|alphaPart) != 0 }

// partsRead returns which parts of argument i the half reads, when it computes the given part.
func (h *half) partsRead(i int, computes parts) parts {
	form := &opForms[h.Op]
	switch {
	case h.Args[i]&replicated != 0 || form.onlyAlphaOf.has(i):
		return alphaPart
	case h.Op.is(d3d9.TOP_DOTPRODUCT3):
		return colorPart
	case form.alphaOf.has(i):
		return computes | alphaPart
	}
	return computes
}

func (h *half) reads(computes parts) (all parts) {
	for _, i := range opForms[h.Op].args {
		which := h.partsRead(i, computes)
		if all |= partsOf(h.Args[i].source(), which); h.Args[i]&premodulated != 0 {
			all |= partsOf(d3d9.TA_TEXTURE, which)
		}
	}
	return all
}

// simplify gives one spelling to halves that compute the same, and empties one that changes
// nothing. The parts of CURRENT that are not in written still hold the diffuse colour.
func (h *half) simplify(computes parts, result d3d9.TextureArg, written parts) {
	spell := func(a arg, which parts) arg {
		if a.source() == d3d9.TA_CURRENT && written&partsOf(d3d9.TA_CURRENT, which) == 0 {
			return a&^arg(d3d9.TA_SELECTMASK) | arg(d3d9.TA_DIFFUSE)
		}
		return a
	}
	form := &opForms[h.Op]
	for _, i := range form.args {
		if computes == alphaPart && !h.Op.is(d3d9.TOP_DOTPRODUCT3) {
			h.Args[i] &^= replicated
		}
		h.Args[i] = spell(h.Args[i], h.partsRead(i, computes))
	}
	if form.commutative && h.Args[1] < h.Args[2] {
		h.Args[1], h.Args[2] = h.Args[2], h.Args[1]
	}
	if h.Op.is(d3d9.TOP_SELECTARG1) && h.Args[1] == spell(arg(result), computes) {
		*h = half{}
	}
}

func (st *stageKey) result() d3d9.TextureArg {
	if st.ToTemp {
		return d3d9.TA_TEMP
	}
	return d3d9.TA_CURRENT
}

// readCascade fills in the active stages as they are set, and returns how many there are.
func (f *fragmentKey) readCascade(s *driver.State) (length int) {
	var premodulateColor, premodulateAlpha bool
	var bump op
	for ; length < driver.Stages; length++ {
		t, texture := &s.Stage[length], textureKindOf(s.Textures[length])
		bound := texture != noTexture
		color, namesTexture := halfOf(t, d3d9.TSS_COLOROP, d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2, premodulateColor && bound)
		namesTexture = namesTexture || !s.IgnoreUnusedArg1 && arg(t[d3d9.TSS_COLORARG1]).source() == d3d9.TA_TEXTURE
		if color.Op == 0 || namesTexture && !bound {
			break
		}
		alpha, _ := halfOf(t, d3d9.TSS_ALPHAOP, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2, premodulateAlpha && bound)
		premodulateColor = op(t[d3d9.TSS_COLOROP]).is(d3d9.TOP_PREMODULATE)
		premodulateAlpha = op(t[d3d9.TSS_ALPHAOP]).is(d3d9.TOP_PREMODULATE)
		st := &f.Stages[length]
		st.Texture, st.Bump, bump = texture, bump, 0
		switch {
		case color.Op.bumps():
			bump, color, alpha, premodulateAlpha = color.Op, half{}, half{}, false
		case color.Op.is(d3d9.TOP_DOTPRODUCT3):
			alpha, premodulateAlpha = color, false
		case alpha.Op == 0 || alpha.Op.bumps():
			// The result keeps its alpha, which at stage 0 is the diffuse alpha even for TEMP.
			if alpha = (half{}); length == 0 {
				alpha.Op = op(d3d9.TOP_SELECTARG1)
			}
		}
		st.Color, st.Alpha, st.ToTemp = color, alpha, d3d9.TextureArg(t[d3d9.TSS_RESULTARG]) == d3d9.TA_TEMP
	}
	if length > 0 {
		f.Stages[length-1].ToTemp = false
	}
	return length
}

// prune simplifies the stages and then, from the last back, removes what nothing reads. It
// returns the parts of the sources that are read as they are before the first stage.
func (f *fragmentKey) prune(length int) (live parts) {
	var written parts
	for i := range length {
		st := &f.Stages[i]
		st.Color.simplify(colorPart, st.result(), written)
		st.Alpha.simplify(alphaPart, st.result(), written)
		written |= st.writes()
	}
	live = partsOf(d3d9.TA_CURRENT, colorPart|alphaPart)
	bumps := false // the next stage needs this one's texel
	for i := length - 1; i >= 0; i-- {
		st := &f.Stages[i]
		if live&partsOf(st.result(), colorPart) == 0 {
			st.Color = half{}
		}
		if live&partsOf(st.result(), alphaPart) == 0 {
			st.Alpha = half{}
		}
		reads := st.Color.reads(colorPart) | st.Alpha.reads(alphaPart)
		live = live&^st.writes() | reads
		st.ToTemp = st.ToTemp && st.writes() != 0
		if !bumps && !reads.any(d3d9.TA_TEXTURE) {
			st.Texture = unread
		}
		if st.Texture == unread || st.Texture == noTexture && st.Bump.is(d3d9.TOP_BUMPENVMAP) {
			st.Bump = 0
		}
		bumps = st.Bump != 0
	}
	return live
}

func (st *stageKey) writes() (p parts) {
	if st.Color.Op != 0 {
		p |= colorPart
	}
	if st.Alpha.Op != 0 {
		p |= alphaPart
	}
	return partsOf(st.result(), p)
}
