package ref

import "github.com/cascade9/cascade9/d3d9"

// operation is one of the cascade's formulas. It works on all four channels, of which a stage
// keeps three or one.
type operation struct {
	uses    [3]bool // arguments 0, 1 and 2
	formula func(a0, a1, a2 vec, f float32) vec

	blends bool            // f is the alpha of...
	factor d3d9.TextureArg // ...this register
}

var (
	onlyArg1 = [3]bool{1: true}
	onlyArg2 = [3]bool{2: true}
	twoArgs  = [3]bool{1: true, 2: true}
	allArgs  = [3]bool{true, true, true}
)

func selectArg1(_, a1, _ vec, _ float32) vec { return a1 }

func blendBy(register d3d9.TextureArg) operation {
	return operation{twoArgs, func(_, a1, a2 vec, f float32) vec { return a2.lerp(a1, f) }, true, register}
}

func binary(formula func(_, a1, a2 vec, _ float32) vec) operation {
	return operation{uses: twoArgs, formula: formula}
}

// operations lacks DISABLE and the two bump operations, which compute nothing.
var operations = [...]operation{
	d3d9.TOP_SELECTARG1:  {uses: onlyArg1, formula: selectArg1},
	d3d9.TOP_SELECTARG2:  {uses: onlyArg2, formula: func(_, _, a2 vec, _ float32) vec { return a2 }},
	d3d9.TOP_PREMODULATE: {uses: onlyArg1, formula: selectArg1},

	d3d9.TOP_MODULATE:    binary(func(_, a1, a2 vec, _ float32) vec { return a1.mul(a2) }),
	d3d9.TOP_MODULATE2X:  binary(func(_, a1, a2 vec, _ float32) vec { return a1.mul(a2).scale(2) }),
	d3d9.TOP_MODULATE4X:  binary(func(_, a1, a2 vec, _ float32) vec { return a1.mul(a2).scale(4) }),
	d3d9.TOP_ADD:         binary(func(_, a1, a2 vec, _ float32) vec { return a1.add(a2) }),
	d3d9.TOP_ADDSIGNED:   binary(func(_, a1, a2 vec, _ float32) vec { return a1.add(a2).sub(splat(0.5)) }),
	d3d9.TOP_ADDSIGNED2X: binary(func(_, a1, a2 vec, _ float32) vec { return a1.add(a2).sub(splat(0.5)).scale(2) }),
	d3d9.TOP_SUBTRACT:    binary(func(_, a1, a2 vec, _ float32) vec { return a1.sub(a2) }),
	d3d9.TOP_ADDSMOOTH:   binary(func(_, a1, a2 vec, _ float32) vec { return a1.add(a2).sub(a1.mul(a2)) }),

	d3d9.TOP_BLENDDIFFUSEALPHA: blendBy(d3d9.TA_DIFFUSE),
	d3d9.TOP_BLENDTEXTUREALPHA: blendBy(d3d9.TA_TEXTURE),
	d3d9.TOP_BLENDFACTORALPHA:  blendBy(d3d9.TA_TFACTOR),
	d3d9.TOP_BLENDCURRENTALPHA: blendBy(d3d9.TA_CURRENT),
	d3d9.TOP_BLENDTEXTUREALPHAPM: {
		twoArgs, func(_, a1, a2 vec, f float32) vec { return a1.plus(1-f, a2) }, true, d3d9.TA_TEXTURE,
	},

	d3d9.TOP_MODULATEALPHA_ADDCOLOR:    binary(func(_, a1, a2 vec, _ float32) vec { return a1.plus(a1.w, a2) }),
	d3d9.TOP_MODULATECOLOR_ADDALPHA:    binary(func(_, a1, a2 vec, _ float32) vec { return a1.mul(a2).add(splat(a1.w)) }),
	d3d9.TOP_MODULATEINVALPHA_ADDCOLOR: binary(func(_, a1, a2 vec, _ float32) vec { return a1.plus(1-a1.w, a2) }),
	d3d9.TOP_MODULATEINVCOLOR_ADDALPHA: binary(func(_, a1, a2 vec, _ float32) vec { return a1.complement().mul(a2).add(splat(a1.w)) }),

	d3d9.TOP_DOTPRODUCT3: binary(func(_, a1, a2 vec, _ float32) vec { return splat(4 * a1.sub(splat(0.5)).dot3(a2.sub(splat(0.5)))) }),
	d3d9.TOP_MULTIPLYADD: {uses: allArgs, formula: func(a0, a1, a2 vec, _ float32) vec { return a0.add(a1.mul(a2)) }},
	d3d9.TOP_LERP:        {uses: allArgs, formula: func(a0, a1, a2 vec, _ float32) vec { return a2.add(a0.mul(a1.sub(a2))) }},
}
