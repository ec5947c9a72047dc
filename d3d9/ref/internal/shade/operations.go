package shade

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
)

// usesOf says which of arguments 0, 1 and 2 an operation reads.
func usesOf(op d3d9.TextureOp) [3]bool {
	switch op {
	case d3d9.TOP_DISABLE, d3d9.TOP_BUMPENVMAP, d3d9.TOP_BUMPENVMAPLUMINANCE:
		return [3]bool{}
	case d3d9.TOP_SELECTARG1, d3d9.TOP_PREMODULATE:
		return [3]bool{1: true}
	case d3d9.TOP_SELECTARG2:
		return [3]bool{2: true}
	case d3d9.TOP_MULTIPLYADD, d3d9.TOP_LERP:
		return [3]bool{true, true, true}
	}
	return [3]bool{1: true, 2: true}
}

// blendsBy returns the register whose alpha is an operation's factor, if it has one.
func blendsBy(op d3d9.TextureOp) (register d3d9.TextureArg, blends bool) {
	switch op {
	case d3d9.TOP_BLENDDIFFUSEALPHA:
		return d3d9.TA_DIFFUSE, true
	case d3d9.TOP_BLENDTEXTUREALPHA, d3d9.TOP_BLENDTEXTUREALPHAPM:
		return d3d9.TA_TEXTURE, true
	case d3d9.TOP_BLENDFACTORALPHA:
		return d3d9.TA_TFACTOR, true
	case d3d9.TOP_BLENDCURRENTALPHA:
		return d3d9.TA_CURRENT, true
	}
	return 0, false
}

// operands are what one half of a stage reads.
type operands struct {
	args   [3]lanes.Rows
	factor *lanes.Row
}

// operate computes one channel of an operation, before it is clamped. It returns out or an operand.
func operate(n lanes.Count, op d3d9.TextureOp, out *lanes.Row, from *operands, channel int, scratch *lanes.Vec) *lanes.Row {
	arg0, arg1, arg2 := from.args[0][channel], from.args[1][channel], from.args[2][channel]
	alpha1 := from.args[1][3]
	switch op {
	case d3d9.TOP_SELECTARG1, d3d9.TOP_PREMODULATE:
		return arg1
	case d3d9.TOP_SELECTARG2:
		return arg2
	case d3d9.TOP_MODULATE:
		n.Mul(out, arg1, arg2)
	case d3d9.TOP_MODULATE2X:
		n.Mul(out, arg1, arg2)
		n.Scale(out, out, 2)
	case d3d9.TOP_MODULATE4X:
		n.Mul(out, arg1, arg2)
		n.Scale(out, out, 4)
	case d3d9.TOP_ADD:
		n.Add(out, arg1, arg2)
	case d3d9.TOP_ADDSIGNED:
		n.Add(out, arg1, arg2)
		n.Shift(out, out, -0.5)
	case d3d9.TOP_ADDSIGNED2X:
		n.Add(out, arg1, arg2)
		n.Affine(out, out, 2, -1)
	case d3d9.TOP_SUBTRACT:
		n.Sub(out, arg1, arg2)
	case d3d9.TOP_ADDSMOOTH:
		n.Add(out, arg1, arg2)
		n.Mul(&scratch[0], arg1, arg2)
		n.Sub(out, out, &scratch[0])
	case d3d9.TOP_BLENDDIFFUSEALPHA, d3d9.TOP_BLENDTEXTUREALPHA, d3d9.TOP_BLENDFACTORALPHA, d3d9.TOP_BLENDCURRENTALPHA:
		n.Lerp(out, arg2, arg1, from.factor)
	case d3d9.TOP_BLENDTEXTUREALPHAPM:
		n.Complement(out, from.factor)
		n.MulAdd(out, out, arg2, arg1)
	case d3d9.TOP_MODULATEALPHA_ADDCOLOR:
		n.MulAdd(out, alpha1, arg2, arg1)
	case d3d9.TOP_MODULATECOLOR_ADDALPHA:
		n.MulAdd(out, arg1, arg2, alpha1)
	case d3d9.TOP_MODULATEINVALPHA_ADDCOLOR:
		n.Complement(out, alpha1)
		n.MulAdd(out, out, arg2, arg1)
	case d3d9.TOP_MODULATEINVCOLOR_ADDALPHA:
		n.Complement(out, arg1)
		n.MulAdd(out, out, arg2, alpha1)
	case d3d9.TOP_DOTPRODUCT3:
		signedDot(n, out, from.args[1], from.args[2], scratch)
	case d3d9.TOP_MULTIPLYADD:
		n.MulAdd(out, arg1, arg2, arg0)
	case d3d9.TOP_LERP:
		n.Lerp(out, arg2, arg1, arg0)
	}
	return out
}

// signedDot takes colours from 0 to 1 as vectors from −1 to 1.
func signedDot(n lanes.Count, out *lanes.Row, a, b lanes.Rows, scratch *lanes.Vec) {
	n.Fill(out, 0)
	for channel := range 3 {
		n.Shift(&scratch[0], a[channel], -0.5)
		n.Shift(&scratch[1], b[channel], -0.5)
		n.MulAdd(out, &scratch[0], &scratch[1], out)
	}
	n.Scale(out, out, 4)
}
