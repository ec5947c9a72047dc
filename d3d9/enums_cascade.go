package d3d9

// TextureStageState names a setting of one of the eight cascade stages.
type TextureStageState uint32

// The stage states, each with the type that it takes and its default.
const (
	TSS_COLOROP               TextureStageState = 1  // TextureOp; MODULATE on stage 0, DISABLE on the rest
	TSS_COLORARG1             TextureStageState = 2  // TextureArg; TEXTURE
	TSS_COLORARG2             TextureStageState = 3  // TextureArg; CURRENT
	TSS_ALPHAOP               TextureStageState = 4  // TextureOp; SELECTARG1 on stage 0, DISABLE on the rest
	TSS_ALPHAARG1             TextureStageState = 5  // TextureArg; TEXTURE
	TSS_ALPHAARG2             TextureStageState = 6  // TextureArg; CURRENT
	TSS_BUMPENVMAT00          TextureStageState = 7  // float; 0
	TSS_BUMPENVMAT01          TextureStageState = 8  // float; 0
	TSS_BUMPENVMAT10          TextureStageState = 9  // float; 0
	TSS_BUMPENVMAT11          TextureStageState = 10 // float; 0
	TSS_TEXCOORDINDEX         TextureStageState = 11 // TexCoordIndex; the stage's number
	TSS_BUMPENVLSCALE         TextureStageState = 22 // float; 0
	TSS_BUMPENVLOFFSET        TextureStageState = 23 // float; 0
	TSS_TEXTURETRANSFORMFLAGS TextureStageState = 24 // TextureTransformFlags; DISABLE
	TSS_COLORARG0             TextureStageState = 26 // TextureArg; CURRENT
	TSS_ALPHAARG0             TextureStageState = 27 // TextureArg; CURRENT
	TSS_RESULTARG             TextureStageState = 28 // TA_CURRENT or TA_TEMP; CURRENT
	TSS_CONSTANT              TextureStageState = 32 // Color; 0
)

// TextureOp is what a stage computes from its arguments.
type TextureOp uint32

// The operations. A0, A1 and A2 are the stage's arguments and T is its texel. Every result
// is clamped to [0, 1].
const (
	TOP_DISABLE                   TextureOp = 1  // as a colour operation, ends the cascade
	TOP_SELECTARG1                TextureOp = 2  // A1
	TOP_SELECTARG2                TextureOp = 3  // A2
	TOP_MODULATE                  TextureOp = 4  // A1·A2
	TOP_MODULATE2X                TextureOp = 5  // 2·A1·A2
	TOP_MODULATE4X                TextureOp = 6  // 4·A1·A2
	TOP_ADD                       TextureOp = 7  // A1 + A2
	TOP_ADDSIGNED                 TextureOp = 8  // A1 + A2 − 0.5
	TOP_ADDSIGNED2X               TextureOp = 9  // 2·(A1 + A2 − 0.5)
	TOP_SUBTRACT                  TextureOp = 10 // A1 − A2
	TOP_ADDSMOOTH                 TextureOp = 11 // A1 + A2 − A1·A2
	TOP_BLENDDIFFUSEALPHA         TextureOp = 12 // A1·f + A2·(1−f), f = diffuse alpha
	TOP_BLENDTEXTUREALPHA         TextureOp = 13 // the same, f = T.a
	TOP_BLENDFACTORALPHA          TextureOp = 14 // the same, f = alpha of RS_TEXTUREFACTOR
	TOP_BLENDTEXTUREALPHAPM       TextureOp = 15 // A1 + A2·(1−T.a)
	TOP_BLENDCURRENTALPHA         TextureOp = 16 // A1·f + A2·(1−f), f = current alpha
	TOP_PREMODULATE               TextureOp = 17 // A1; the next stage reads CURRENT times its own texel
	TOP_MODULATEALPHA_ADDCOLOR    TextureOp = 18 // A1.rgb + A1.a·A2.rgb
	TOP_MODULATECOLOR_ADDALPHA    TextureOp = 19 // A1.rgb·A2.rgb + A1.a
	TOP_MODULATEINVALPHA_ADDCOLOR TextureOp = 20 // A1.rgb + (1−A1.a)·A2.rgb
	TOP_MODULATEINVCOLOR_ADDALPHA TextureOp = 21 // (1−A1.rgb)·A2.rgb + A1.a
	TOP_BUMPENVMAP                TextureOp = 22 // T shifts the next stage's coordinates
	TOP_BUMPENVMAPLUMINANCE       TextureOp = 23 // the same, and T.b scales the next texel
	TOP_DOTPRODUCT3               TextureOp = 24 // 4·dot(A1−0.5, A2−0.5); as a colour operation, sets alpha too
	TOP_MULTIPLYADD               TextureOp = 25 // A0 + A1·A2
	TOP_LERP                      TextureOp = 26 // A0·A1 + (1−A0)·A2
)

// TextureArg is an input of a stage: one source, joined by | to any modifiers.
//
//names:flags 0xf
type TextureArg uint32

// The sources and modifiers.
const (
	TA_SELECTMASK     TextureArg = 0xf  // the bits that name the source
	TA_DIFFUSE        TextureArg = 0x0  // the interpolated diffuse colour
	TA_CURRENT        TextureArg = 0x1  // the result so far; DIFFUSE at stage 0
	TA_TEXTURE        TextureArg = 0x2  // this stage's texel
	TA_TFACTOR        TextureArg = 0x3  // RS_TEXTUREFACTOR
	TA_SPECULAR       TextureArg = 0x4  // the interpolated specular colour
	TA_TEMP           TextureArg = 0x5  // a second register, zero at first
	TA_CONSTANT       TextureArg = 0x6  // this stage's TSS_CONSTANT
	TA_COMPLEMENT     TextureArg = 0x10 // modifier: 1 − x
	TA_ALPHAREPLICATE TextureArg = 0x20 // modifier: x's alpha in every channel
)

// TexCoordIndex says where a stage's coordinates come from: a coordinate set from 0 to 7,
// joined by | to a generator.
//
//names:flags 0xffff0000
type TexCoordIndex uint32

// The coordinate generators.
const (
	TSS_TCI_PASSTHRU                    TexCoordIndex = 0x0 // the vertex's own coordinates
	TSS_TCI_CAMERASPACENORMAL           TexCoordIndex = 0x10000
	TSS_TCI_CAMERASPACEPOSITION         TexCoordIndex = 0x20000
	TSS_TCI_CAMERASPACEREFLECTIONVECTOR TexCoordIndex = 0x30000 // the view ray mirrored in the normal, for cube maps
	TSS_TCI_SPHEREMAP                   TexCoordIndex = 0x40000 // that reflection as a place on a picture of a mirror ball
)

// TextureTransformFlags says how many of a stage's coordinates pass through its matrix,
// and whether the last divides the others.
//
//names:flags 0xff
type TextureTransformFlags uint32

// The values of TextureTransformFlags.
const (
	TTFF_DISABLE   TextureTransformFlags = 0
	TTFF_COUNT1    TextureTransformFlags = 1 // like DISABLE, uses no matrix
	TTFF_COUNT2    TextureTransformFlags = 2
	TTFF_COUNT3    TextureTransformFlags = 3
	TTFF_COUNT4    TextureTransformFlags = 4
	TTFF_PROJECTED TextureTransformFlags = 256 // joined by | to a count
)

// Wrap selects the components of a coordinate set that are interpolated the short way
// round, with 0 and 1 as the same place.
//
//names:flags
type Wrap uint32

// The Wrap flags.
const (
	WRAP_U      Wrap = 0x1
	WRAP_V      Wrap = 0x2
	WRAP_W      Wrap = 0x4
	WRAPCOORD_0 Wrap = 0x1 // the same as WRAP_U
	WRAPCOORD_1 Wrap = 0x2
	WRAPCOORD_2 Wrap = 0x4
	WRAPCOORD_3 Wrap = 0x8
)

// SamplerState names a setting of a sampler.
type SamplerState uint32

// The sampler states, each with the type that it takes and its default.
const (
	SAMP_ADDRESSU      SamplerState = 1  // TextureAddress; WRAP
	SAMP_ADDRESSV      SamplerState = 2  // TextureAddress; WRAP
	SAMP_ADDRESSW      SamplerState = 3  // TextureAddress; WRAP
	SAMP_BORDERCOLOR   SamplerState = 4  // Color; 0
	SAMP_MAGFILTER     SamplerState = 5  // TextureFilter; POINT
	SAMP_MINFILTER     SamplerState = 6  // TextureFilter; POINT
	SAMP_MIPFILTER     SamplerState = 7  // TextureFilter; NONE
	SAMP_MIPMAPLODBIAS SamplerState = 8  // float; 0
	SAMP_MAXMIPLEVEL   SamplerState = 9  // DWORD, the largest level allowed; 0
	SAMP_MAXANISOTROPY SamplerState = 10 // DWORD; 1
	SAMP_SRGBTEXTURE   SamplerState = 11 // Bool; FALSE
	SAMP_ELEMENTINDEX  SamplerState = 12 // DWORD, no effect; 0
	SAMP_DMAPOFFSET    SamplerState = 13 // DWORD, the first texel of a presampled displacement map; 0
)

// TextureAddress says what a sampler reads outside the range 0 to 1.
type TextureAddress uint32

// The values of TextureAddress.
const (
	TADDRESS_WRAP       TextureAddress = 1 // the texture repeats
	TADDRESS_MIRROR     TextureAddress = 2 // it repeats, with every other copy flipped
	TADDRESS_CLAMP      TextureAddress = 3 // the nearest edge texel
	TADDRESS_BORDER     TextureAddress = 4 // SAMP_BORDERCOLOR
	TADDRESS_MIRRORONCE TextureAddress = 5 // it is mirrored about 0, then clamped
)

// TextureFilter says how texels, or mip levels, are blended.
type TextureFilter uint32

// The values of TextureFilter.
const (
	TEXF_NONE          TextureFilter = 0 // for SAMP_MIPFILTER, one level only; otherwise draws as POINT
	TEXF_POINT         TextureFilter = 1 // the nearest
	TEXF_LINEAR        TextureFilter = 2
	TEXF_ANISOTROPIC   TextureFilter = 3 // LINEAR, with up to SAMP_MAXANISOTROPY probes
	TEXF_PYRAMIDALQUAD TextureFilter = 6 // not in the caps; draws as LINEAR
	TEXF_GAUSSIANQUAD  TextureFilter = 7 // not in the caps; draws as LINEAR
)
