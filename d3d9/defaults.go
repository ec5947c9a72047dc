package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// Short names for the tables below: which work a state's change causes.
const (
	program   = driver.DirtyProgram
	output    = driver.DirtyOutput
	blending  = driver.DirtyBlend
	constants = driver.DirtyConstants
	sampling  = driver.DirtySamplers
	patches   = driver.DirtyMaterial // the tessellator needs no mark, so this is the cheapest that is not noEffect
	noEffect  = driver.Dirty(0)
)

var renderRules = func() [driver.RenderStates]rule {
	compare := func(initial CmpFunc, dirty driver.Dirty) rule {
		return between(initial, CMP_NEVER, CMP_ALWAYS, dirty, inPixel)
	}
	source := func(initial MaterialColorSource) rule {
		return between(initial, MCS_MATERIAL, MCS_COLOR2, program, inVertex)
	}
	degree := func(initial Degree) rule {
		exists := func(v Degree) bool { return v >= DEGREE_LINEAR && v <= DEGREE_CUBIC || v == DEGREE_QUINTIC }
		return where(initial, exists, patches, inVertex)
	}
	var (
		stencilOp = between(STENCILOP_KEEP, STENCILOP_KEEP, STENCILOP_DECR, output, inPixel)
		srcBlend  = between(BLEND_ONE, BLEND_ZERO, BLEND_INVBLENDFACTOR, blending, inPixel)
		destBlend = where(BLEND_ZERO, func(v Blend) bool {
			return srcBlend.allows(driver.Word(v)) && v != BLEND_BOTHSRCALPHA && v != BLEND_BOTHINVSRCALPHA
		}, blending, inPixel)
		blendOp     = between(BLENDOP_ADD, BLENDOP_ADD, BLENDOP_MAX, blending, inPixel)
		fogMode     = between(FOG_NONE, FOG_NONE, FOG_LINEAR, program, inVertex)
		vertexBlend = where(VBF_DISABLE, func(v VertexBlendFlags) bool {
			return v <= VBF_3WEIGHTS || v == VBF_TWEENING || v == VBF_0WEIGHTS
		}, program, inVertex)
	)
	rules := [driver.RenderStates]rule{
		RS_ZENABLE:             between(ZB_TRUE, ZB_FALSE, ZB_USEW, output|constants, inPixel).orBool(),
		RS_ZWRITEENABLE:        anyOf(TRUE, output, inPixel),
		RS_ZFUNC:               compare(CMP_LESSEQUAL, output),
		RS_DEPTHBIAS:           number(0, output|constants, inPixel),
		RS_SLOPESCALEDEPTHBIAS: number(0, output|constants, inPixel),

		RS_ALPHATESTENABLE: anyOf(FALSE, program, inPixel),
		RS_ALPHAFUNC:       compare(CMP_ALWAYS, program),
		RS_ALPHAREF:        anyOf(DWORD(0), constants, inPixel),
		RS_TEXTUREFACTOR:   anyOf(Color(0xffffffff), driver.DirtyMaterial, inPixel),

		RS_ALPHABLENDENABLE:         anyOf(FALSE, blending, inPixel),
		RS_SRCBLEND:                 srcBlend,
		RS_DESTBLEND:                destBlend,
		RS_BLENDOP:                  blendOp,
		RS_SEPARATEALPHABLENDENABLE: anyOf(FALSE, blending, inPixel),
		RS_SRCBLENDALPHA:            srcBlend,
		RS_DESTBLENDALPHA:           destBlend,
		RS_BLENDOPALPHA:             blendOp,
		RS_BLENDFACTOR:              anyOf(Color(0xffffffff), blending, inPixel),
		RS_SRGBWRITEENABLE:          anyOf(FALSE, output, inPixel),
		RS_COLORWRITEENABLE:         anyOf(ColorWriteEnable(0xf), output, inPixel),
		RS_COLORWRITEENABLE1:        anyOf(ColorWriteEnable(0xf), output, inPixel),
		RS_COLORWRITEENABLE2:        anyOf(ColorWriteEnable(0xf), output, inPixel),
		RS_COLORWRITEENABLE3:        anyOf(ColorWriteEnable(0xf), output, inPixel),

		RS_STENCILENABLE:       anyOf(FALSE, output, inPixel),
		RS_STENCILFUNC:         compare(CMP_ALWAYS, output),
		RS_STENCILFAIL:         stencilOp,
		RS_STENCILZFAIL:        stencilOp,
		RS_STENCILPASS:         stencilOp,
		RS_STENCILREF:          anyOf(DWORD(0), output, inPixel),
		RS_STENCILMASK:         anyOf(DWORD(0xffffffff), output, inPixel),
		RS_STENCILWRITEMASK:    anyOf(DWORD(0xffffffff), output, inPixel),
		RS_TWOSIDEDSTENCILMODE: anyOf(FALSE, output, inPixel),
		RS_CCW_STENCILFUNC:     compare(CMP_ALWAYS, output),
		RS_CCW_STENCILFAIL:     stencilOp,
		RS_CCW_STENCILZFAIL:    stencilOp,
		RS_CCW_STENCILPASS:     stencilOp,

		RS_FILLMODE:              between(FILL_SOLID, FILL_POINT, FILL_SOLID, program|output, inPixel),
		RS_SHADEMODE:             between(SHADE_GOURAUD, SHADE_FLAT, SHADE_PHONG, program, inPixel|inVertex),
		RS_CULLMODE:              between(CULL_CCW, CULL_NONE, CULL_CCW, output|constants, inVertex).otherwise(CULL_NONE),
		RS_LASTPIXEL:             anyOf(TRUE, constants, inPixel),
		RS_SCISSORTESTENABLE:     anyOf(FALSE, output, inPixel),
		RS_MULTISAMPLEANTIALIAS:  anyOf(TRUE, output, inVertex),
		RS_MULTISAMPLEMASK:       anyOf(DWORD(0xffffffff), output, inVertex),
		RS_DITHERENABLE:          anyOf(FALSE, noEffect, inPixel),
		RS_ANTIALIASEDLINEENABLE: anyOf(FALSE, noEffect, inPixel),
		RS_CLIPPING:              anyOf(TRUE, program, inVertex),
		RS_CLIPPLANEENABLE:       anyOf(DWORD(0), program|constants, inVertex),

		RS_FOGENABLE:      anyOf(FALSE, program, inVertex),
		RS_FOGTABLEMODE:   fogMode,
		RS_FOGVERTEXMODE:  fogMode,
		RS_RANGEFOGENABLE: anyOf(FALSE, program, inVertex),
		RS_FOGCOLOR:       anyOf(Color(0), constants, inVertex),
		RS_FOGSTART:       number(0, constants, inPixel|inVertex),
		RS_FOGEND:         number(1, constants, inPixel|inVertex),
		RS_FOGDENSITY:     number(1, constants, inPixel|inVertex),

		RS_LIGHTING:               anyOf(TRUE, program, inVertex),
		RS_AMBIENT:                anyOf(Color(0), driver.DirtyLights, inVertex),
		RS_SPECULARENABLE:         anyOf(FALSE, program, inVertex),
		RS_COLORVERTEX:            anyOf(TRUE, program, inVertex),
		RS_LOCALVIEWER:            anyOf(TRUE, program, inVertex),
		RS_NORMALIZENORMALS:       anyOf(FALSE, program, inVertex),
		RS_DIFFUSEMATERIALSOURCE:  source(MCS_COLOR1),
		RS_SPECULARMATERIALSOURCE: source(MCS_COLOR2),
		RS_AMBIENTMATERIALSOURCE:  source(MCS_MATERIAL),
		RS_EMISSIVEMATERIALSOURCE: source(MCS_MATERIAL),

		RS_VERTEXBLEND:              vertexBlend,
		RS_INDEXEDVERTEXBLENDENABLE: anyOf(FALSE, program, inVertex),
		RS_TWEENFACTOR:              number(0, driver.DirtyMaterial, inVertex),

		RS_POINTSIZE:         number(1, constants, inVertex),
		RS_POINTSIZE_MIN:     number(1, constants, inVertex),
		RS_POINTSIZE_MAX:     number(driver.MaxPointSize, constants, inVertex),
		RS_POINTSPRITEENABLE: anyOf(FALSE, program, inVertex),
		RS_POINTSCALEENABLE:  anyOf(FALSE, program, inVertex),
		RS_POINTSCALE_A:      number(1, constants, inVertex),
		RS_POINTSCALE_B:      number(0, constants, inVertex),
		RS_POINTSCALE_C:      number(0, constants, inVertex),

		// Continuous edges act as discrete ones, and the caps lack adaptive tessellation.
		RS_PATCHEDGESTYLE:             between(PATCHEDGE_DISCRETE, PATCHEDGE_DISCRETE, PATCHEDGE_CONTINUOUS, noEffect, inVertex),
		RS_POSITIONDEGREE:             degree(DEGREE_CUBIC),
		RS_NORMALDEGREE:               degree(DEGREE_LINEAR),
		RS_MINTESSELLATIONLEVEL:       number(1, noEffect, inVertex),
		RS_MAXTESSELLATIONLEVEL:       number(1, noEffect, inVertex),
		RS_ADAPTIVETESS_X:             number(0, noEffect, inVertex),
		RS_ADAPTIVETESS_Y:             number(0, noEffect, inVertex),
		RS_ADAPTIVETESS_Z:             number(1, noEffect, inVertex),
		RS_ADAPTIVETESS_W:             number(0, noEffect, inVertex),
		RS_ENABLEADAPTIVETESSELLATION: anyOf(FALSE, noEffect, inVertex),

		RS_DEBUGMONITORTOKEN: between(DMT_ENABLE, DMT_ENABLE, DMT_DISABLE, noEffect, 0),
	}
	for set := range RenderState(8) {
		rules[RS_WRAP0+set] = anyOf(Wrap(0), program, inPixel)
		rules[RS_WRAP8+set] = anyOf(Wrap(0), program, inPixel)
	}
	return rules
}()

// stageRules has the defaults of stages 1 to 7. See newSettings for those that differ by stage.
var stageRules = func() [driver.StageStates]rule {
	op := between(TOP_DISABLE, TOP_DISABLE, TOP_LERP, program, inPixel)
	arg := func(initial TextureArg) rule {
		exists := func(v TextureArg) bool { return v&^(TA_COMPLEMENT|TA_ALPHAREPLICATE) <= TA_CONSTANT }
		return where(initial, exists, program, inPixel)
	}
	return [driver.StageStates]rule{
		TSS_COLOROP:   op,
		TSS_COLORARG0: arg(TA_CURRENT),
		TSS_COLORARG1: arg(TA_TEXTURE),
		TSS_COLORARG2: arg(TA_CURRENT),
		TSS_ALPHAOP:   op,
		TSS_ALPHAARG0: arg(TA_CURRENT),
		TSS_ALPHAARG1: arg(TA_TEXTURE),
		TSS_ALPHAARG2: arg(TA_CURRENT),
		TSS_RESULTARG: where(TA_CURRENT, func(v TextureArg) bool { return v == TA_CURRENT || v == TA_TEMP }, program, inPixel),
		TSS_CONSTANT:  anyOf(Color(0), constants, 0),

		TSS_BUMPENVMAT00:   number(0, constants, inPixel),
		TSS_BUMPENVMAT01:   number(0, constants, inPixel),
		TSS_BUMPENVMAT10:   number(0, constants, inPixel),
		TSS_BUMPENVMAT11:   number(0, constants, inPixel),
		TSS_BUMPENVLSCALE:  number(0, constants, inPixel),
		TSS_BUMPENVLOFFSET: number(0, constants, inPixel),

		TSS_TEXCOORDINDEX:         between(TSS_TCI_PASSTHRU, 0, TSS_TCI_SPHEREMAP|0xffff, program, inPixel|inVertex),
		TSS_TEXTURETRANSFORMFLAGS: anyOf(TTFF_DISABLE, program, inPixel|inVertex),
	}
}()

func (f TextureFilter) exists() bool {
	return f <= TEXF_ANISOTROPIC || f == TEXF_PYRAMIDALQUAD || f == TEXF_GAUSSIANQUAD
}

var samplerRules = func() [driver.SamplerStates]rule {
	address := between(TADDRESS_WRAP, TADDRESS_WRAP, TADDRESS_MIRRORONCE, sampling|program, inPixel)
	filter := func(initial TextureFilter, dirty driver.Dirty) rule {
		return where(initial, TextureFilter.exists, dirty, inPixel).otherwise(TEXF_LINEAR)
	}
	return [driver.SamplerStates]rule{
		SAMP_ADDRESSU:      address,
		SAMP_ADDRESSV:      address,
		SAMP_ADDRESSW:      address,
		SAMP_BORDERCOLOR:   anyOf(Color(0), sampling, inPixel),
		SAMP_MAGFILTER:     filter(TEXF_POINT, sampling|program),
		SAMP_MINFILTER:     filter(TEXF_POINT, sampling|program),
		SAMP_MIPFILTER:     filter(TEXF_NONE, sampling),
		SAMP_MIPMAPLODBIAS: number(0, sampling, inPixel),
		SAMP_MAXMIPLEVEL:   anyOf(DWORD(0), sampling, inPixel),
		SAMP_MAXANISOTROPY: anyOf(DWORD(1), sampling|program, inPixel),
		SAMP_SRGBTEXTURE:   anyOf(FALSE, sampling, inPixel),
		SAMP_ELEMENTINDEX:  anyOf(DWORD(0), noEffect, inPixel),
		SAMP_DMAPOFFSET:    anyOf(DWORD(0), patches, inVertex),
	}
}()
