package key

import "github.com/cascade9/cascade9/d3d9"

// Op is a d3d9.TextureOp in a byte, or 0 for none.
type Op uint8

// Is reports whether o is an operation.
func (o Op) Is(other d3d9.TextureOp) bool { return o == Op(other) }

func (o Op) bumps() bool { return o.Is(d3d9.TOP_BUMPENVMAP) || o.Is(d3d9.TOP_BUMPENVMAPLUMINANCE) }

// Arg is a d3d9.TextureArg in a byte, with one more modifier.
type Arg uint8

// The modifiers.
const (
	Complemented = Arg(d3d9.TA_COMPLEMENT)
	Replicated   = Arg(d3d9.TA_ALPHAREPLICATE)
	Premodulated = Arg(0x40) // times this stage's texel, before the other two
)

// Source returns the argument without its modifiers.
func (a Arg) Source() d3d9.TextureArg { return d3d9.TextureArg(a) & d3d9.TA_SELECTMASK }

// Half is the colour or the alpha operation of a stage.
type Half struct {
	Op   Op
	Args [3]Arg
}

// Form says how an operation is written in a key and in GLSL. Operations that differ only in
// where they find an operand become one.
type Form struct {
	Function string // of cascade.glsl; empty for the argument itself
	Args     []int  // which the function takes, in order

	commutative bool // in arguments 1 and 2
	alphaOfArg1 bool // even the colour operation reads that
	blends      bool // argument 0 stands for the register whose alpha is the factor
}

var (
	pair         = []int{1, 2}
	triple       = []int{0, 1, 2}
	pairByFactor = []int{1, 2, 0}
)

// Forms has the form of each Op that a key can hold. The others have no Args.
var Forms = [d3d9.TOP_LERP + 1]Form{
	d3d9.TOP_SELECTARG1:  {Args: []int{1}},
	d3d9.TOP_MODULATE:    {Function: "modulate", Args: pair, commutative: true},
	d3d9.TOP_MODULATE2X:  {Function: "modulate2x", Args: pair, commutative: true},
	d3d9.TOP_MODULATE4X:  {Function: "modulate4x", Args: pair, commutative: true},
	d3d9.TOP_ADD:         {Function: "add", Args: pair, commutative: true},
	d3d9.TOP_ADDSIGNED:   {Function: "addSigned", Args: pair, commutative: true},
	d3d9.TOP_ADDSIGNED2X: {Function: "addSigned2x", Args: pair, commutative: true},
	d3d9.TOP_SUBTRACT:    {Function: "subtract", Args: pair},
	d3d9.TOP_ADDSMOOTH:   {Function: "addSmooth", Args: pair, commutative: true},
	d3d9.TOP_DOTPRODUCT3: {Function: "dotProduct3", Args: pair, commutative: true},
	d3d9.TOP_MULTIPLYADD: {Function: "multiplyAdd", Args: triple, commutative: true},
	d3d9.TOP_LERP:        {Function: "lerp", Args: triple},

	d3d9.TOP_BLENDDIFFUSEALPHA:   {Function: "blendByAlpha", Args: pairByFactor, blends: true},
	d3d9.TOP_BLENDTEXTUREALPHAPM: {Function: "blendPremultiplied", Args: pairByFactor, blends: true},

	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    {Function: "modulateAlphaAddColor", Args: pair, alphaOfArg1: true},
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    {Function: "modulateColorAddAlpha", Args: pair, alphaOfArg1: true},
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: {Function: "modulateInvAlphaAddColor", Args: pair, alphaOfArg1: true},
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: {Function: "modulateInvColorAddAlpha", Args: pair, alphaOfArg1: true},
}

// canonical returns a half, as it was set, in one of the Forms and without its unused arguments.
func (h Half) canonical(premodulate bool) Half {
	blendBy := d3d9.TA_DIFFUSE
	switch d3d9.TextureOp(h.Op) {
	case d3d9.TOP_DISABLE:
		return Half{}
	case d3d9.TOP_SELECTARG2:
		h.Op, h.Args[1] = Op(d3d9.TOP_SELECTARG1), h.Args[2]
	case d3d9.TOP_PREMODULATE:
		h.Op = Op(d3d9.TOP_SELECTARG1)
	case d3d9.TOP_BLENDTEXTUREALPHAPM:
		blendBy = d3d9.TA_TEXTURE
	case d3d9.TOP_BLENDTEXTUREALPHA:
		h.Op, blendBy = Op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_TEXTURE
	case d3d9.TOP_BLENDFACTORALPHA:
		h.Op, blendBy = Op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_TFACTOR
	case d3d9.TOP_BLENDCURRENTALPHA:
		h.Op, blendBy = Op(d3d9.TOP_BLENDDIFFUSEALPHA), d3d9.TA_CURRENT
	}
	form, out := &Forms[h.Op], Half{Op: h.Op}
	for _, i := range form.Args {
		out.Args[i] = h.Args[i]
		if premodulate && h.Args[i].Source() == d3d9.TA_CURRENT {
			out.Args[i] |= Premodulated
		}
	}
	if form.blends {
		out.Args[0] = Arg(blendBy)
	}
	return out
}

// parts is a set of the colour and the alpha parts of the sources of arguments.
type parts uint16

const (
	colorPart parts = 1
	alphaPart parts = 2
	bothParts       = colorPart | alphaPart
)

func partsOf(source d3d9.TextureArg, which parts) parts { return which << (2 * source) }
func (p parts) any(source d3d9.TextureArg) bool         { return p&partsOf(source, bothParts) != 0 }

// partsRead returns which parts of argument i the half reads, when it computes the given part.
func (h *Half) partsRead(i int, computes parts) parts {
	form := &Forms[h.Op]
	switch {
	case h.Args[i]&Replicated != 0 || form.blends && i == 0:
		return alphaPart
	case h.Op.Is(d3d9.TOP_DOTPRODUCT3):
		return colorPart
	case form.alphaOfArg1 && i == 1:
		return computes | alphaPart
	}
	return computes
}

func (h *Half) reads(computes parts) (all parts) {
	for _, i := range Forms[h.Op].Args {
		which := h.partsRead(i, computes)
		all |= partsOf(h.Args[i].Source(), which)
		if h.Args[i]&Premodulated != 0 {
			all |= partsOf(d3d9.TA_TEXTURE, which)
		}
	}
	return all
}

// spell names DIFFUSE for the parts of CURRENT that no stage has written yet.
func spell(a Arg, which, written parts) Arg {
	if a.Source() == d3d9.TA_CURRENT && written&partsOf(d3d9.TA_CURRENT, which) == 0 {
		return a&^Arg(d3d9.TA_SELECTMASK) | Arg(d3d9.TA_DIFFUSE)
	}
	return a
}

// simplify gives one spelling to halves that compute the same, and empties one that changes nothing.
func (h *Half) simplify(computes parts, result d3d9.TextureArg, written parts) {
	form := &Forms[h.Op]
	for _, i := range form.Args {
		if computes == alphaPart && !h.Op.Is(d3d9.TOP_DOTPRODUCT3) {
			h.Args[i] &^= Replicated
		}
		h.Args[i] = spell(h.Args[i], h.partsRead(i, computes), written)
	}
	if form.commutative && h.Args[1] < h.Args[2] {
		h.Args[1], h.Args[2] = h.Args[2], h.Args[1]
	}
	if h.Op.Is(d3d9.TOP_SELECTARG1) && h.Args[1] == spell(Arg(result), computes, written) {
		*h = Half{}
	}
}
