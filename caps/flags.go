package caps

// Caps2 describes the driver.
//
//names:flags
type Caps2 uint32

// The Caps2 flags.
const (
	CAPS2_FULLSCREENGAMMA   Caps2 = 0x20000  // gamma ramps
	CAPS2_CANCALIBRATEGAMMA Caps2 = 0x100000 // a calibrator adjusts the ramp
	CAPS2_RESERVED          Caps2 = 0x2000000
	CAPS2_CANMANAGERESOURCE Caps2 = 0x10000000 // the driver looks after POOL_MANAGED
	CAPS2_DYNAMICTEXTURES   Caps2 = 0x20000000 // USAGE_DYNAMIC on textures
	CAPS2_CANAUTOGENMIPMAP  Caps2 = 0x40000000 // USAGE_AUTOGENMIPMAP
	CAPS2_CANSHARERESOURCE  Caps2 = 0x80000000 // between devices
)

// DevCaps describes the device as a whole.
//
//names:flags
type DevCaps uint32

// The DevCaps flags.
const (
	DEVCAPS_EXECUTESYSTEMMEMORY     DevCaps = 0x10   // execute buffers, from before Direct3D 7
	DEVCAPS_EXECUTEVIDEOMEMORY      DevCaps = 0x20   // execute buffers, from before Direct3D 7
	DEVCAPS_TLVERTEXSYSTEMMEMORY    DevCaps = 0x40   // XYZRHW vertices from system memory
	DEVCAPS_TLVERTEXVIDEOMEMORY     DevCaps = 0x80   // and from video memory
	DEVCAPS_TEXTURESYSTEMMEMORY     DevCaps = 0x100  // SetTexture takes POOL_SYSTEMMEM
	DEVCAPS_TEXTUREVIDEOMEMORY      DevCaps = 0x200  // and POOL_DEFAULT
	DEVCAPS_DRAWPRIMTLVERTEX        DevCaps = 0x400  // XYZRHW vertices can be drawn
	DEVCAPS_CANRENDERAFTERFLIP      DevCaps = 0x800  // draws can be queued during a page flip
	DEVCAPS_TEXTURENONLOCALVIDMEM   DevCaps = 0x1000 // textures from AGP memory
	DEVCAPS_DRAWPRIMITIVES2         DevCaps = 0x2000 // the driver interface of Direct3D 5
	DEVCAPS_SEPARATETEXTUREMEMORIES DevCaps = 0x4000 // a memory for each texture unit
	DEVCAPS_DRAWPRIMITIVES2EX       DevCaps = 0x8000 // the driver interface of Direct3D 7
	DEVCAPS_HWTRANSFORMANDLIGHT     DevCaps = 0x10000
	DEVCAPS_CANBLTSYSTONONLOCAL     DevCaps = 0x20000 // copies from system to AGP memory
	DEVCAPS_HWRASTERIZATION         DevCaps = 0x80000
	DEVCAPS_PUREDEVICE              DevCaps = 0x100000  // a device without getters
	DEVCAPS_QUINTICRTPATCHES        DevCaps = 0x200000  // patches of degree 5
	DEVCAPS_RTPATCHES               DevCaps = 0x400000  // rectangular and triangular patches
	DEVCAPS_RTPATCHHANDLEZERO       DevCaps = 0x800000  // patches need no caching
	DEVCAPS_NPATCHES                DevCaps = 0x1000000 // triangles curved by their normals
)

// DevCaps2 continues [DevCaps].
//
//names:flags
type DevCaps2 uint32

// The DevCaps2 flags.
const (
	DEVCAPS2_STREAMOFFSET                       DevCaps2 = 0x1 // SetStreamSource takes an offset
	DEVCAPS2_DMAPNPATCH                         DevCaps2 = 0x2 // displacement maps on N-patches
	DEVCAPS2_ADAPTIVETESSRTPATCH                DevCaps2 = 0x4 // adaptive tessellation of patches
	DEVCAPS2_ADAPTIVETESSNPATCH                 DevCaps2 = 0x8 // and of N-patches
	DEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES      DevCaps2 = 0x10
	DEVCAPS2_PRESAMPLEDDMAPNPATCH               DevCaps2 = 0x20 // DECLMETHOD_LOOKUPPRESAMPLED
	DEVCAPS2_VERTEXELEMENTSCANSHARESTREAMOFFSET DevCaps2 = 0x40
)

// PrimitiveMiscCaps holds assorted pipeline features.
//
//names:flags
type PrimitiveMiscCaps uint32

// The PrimitiveMiscCaps flags.
const (
	PMISCCAPS_MASKZ                      PrimitiveMiscCaps = 0x2 // RS_ZWRITEENABLE
	PMISCCAPS_LINEPATTERNREP             PrimitiveMiscCaps = 0x4 // dashed lines, from before Direct3D 9
	PMISCCAPS_CULLNONE                   PrimitiveMiscCaps = 0x10
	PMISCCAPS_CULLCW                     PrimitiveMiscCaps = 0x20
	PMISCCAPS_CULLCCW                    PrimitiveMiscCaps = 0x40
	PMISCCAPS_COLORWRITEENABLE           PrimitiveMiscCaps = 0x80
	PMISCCAPS_CLIPPLANESCALEDPOINTS      PrimitiveMiscCaps = 0x100   // clip planes cut through large points
	PMISCCAPS_CLIPTLVERTS                PrimitiveMiscCaps = 0x200   // XYZRHW vertices are clipped
	PMISCCAPS_TSSARGTEMP                 PrimitiveMiscCaps = 0x400   // TA_TEMP
	PMISCCAPS_BLENDOP                    PrimitiveMiscCaps = 0x800   // operations besides BLENDOP_ADD
	PMISCCAPS_NULLREFERENCE              PrimitiveMiscCaps = 0x1000  // the device draws nothing
	PMISCCAPS_INDEPENDENTWRITEMASKS      PrimitiveMiscCaps = 0x4000  // RS_COLORWRITEENABLE1 to 3
	PMISCCAPS_PERSTAGECONSTANT           PrimitiveMiscCaps = 0x8000  // TA_CONSTANT
	PMISCCAPS_FOGANDSPECULARALPHA        PrimitiveMiscCaps = 0x10000 // fog is interpolated apart from specular alpha
	PMISCCAPS_SEPARATEALPHABLEND         PrimitiveMiscCaps = 0x20000
	PMISCCAPS_MRTINDEPENDENTBITDEPTHS    PrimitiveMiscCaps = 0x40000  // several targets may differ in bits
	PMISCCAPS_MRTPOSTPIXELSHADERBLENDING PrimitiveMiscCaps = 0x80000  // several targets can be blended into
	PMISCCAPS_FOGVERTEXCLAMPED           PrimitiveMiscCaps = 0x100000 // the fog factor is clamped at each vertex
	PMISCCAPS_POSTBLENDSRGBCONVERT       PrimitiveMiscCaps = 0x200000 // sRGB targets blend in linear light
)

// RasterCaps describes the rasteriser.
//
//names:flags
type RasterCaps uint32

// The RasterCaps flags.
const (
	PRASTERCAPS_DITHER              RasterCaps = 0x1
	PRASTERCAPS_ZTEST               RasterCaps = 0x10
	PRASTERCAPS_FOGVERTEX           RasterCaps = 0x80
	PRASTERCAPS_FOGTABLE            RasterCaps = 0x100 // fog for each pixel
	PRASTERCAPS_MIPMAPLODBIAS       RasterCaps = 0x2000
	PRASTERCAPS_ZBUFFERLESSHSR      RasterCaps = 0x8000  // hidden surfaces go without a depth buffer
	PRASTERCAPS_FOGRANGE            RasterCaps = 0x10000 // RS_RANGEFOGENABLE
	PRASTERCAPS_ANISOTROPY          RasterCaps = 0x20000
	PRASTERCAPS_WBUFFER             RasterCaps = 0x40000  // ZB_USEW
	PRASTERCAPS_WFOG                RasterCaps = 0x100000 // table fog by w
	PRASTERCAPS_ZFOG                RasterCaps = 0x200000 // table fog by depth
	PRASTERCAPS_COLORPERSPECTIVE    RasterCaps = 0x400000 // colours are interpolated with perspective
	PRASTERCAPS_SCISSORTEST         RasterCaps = 0x1000000
	PRASTERCAPS_SLOPESCALEDEPTHBIAS RasterCaps = 0x2000000
	PRASTERCAPS_DEPTHBIAS           RasterCaps = 0x4000000
	PRASTERCAPS_MULTISAMPLE_TOGGLE  RasterCaps = 0x8000000 // RS_MULTISAMPLEANTIALIAS may change within a scene
)

// CmpCaps is a set of comparison functions. Function n is bit n−1.
//
//names:flags
type CmpCaps uint32

// The CmpCaps flags.
const (
	PCMPCAPS_NEVER        CmpCaps = 0x1
	PCMPCAPS_LESS         CmpCaps = 0x2
	PCMPCAPS_EQUAL        CmpCaps = 0x4
	PCMPCAPS_LESSEQUAL    CmpCaps = 0x8
	PCMPCAPS_GREATER      CmpCaps = 0x10
	PCMPCAPS_NOTEQUAL     CmpCaps = 0x20
	PCMPCAPS_GREATEREQUAL CmpCaps = 0x40
	PCMPCAPS_ALWAYS       CmpCaps = 0x80
)

// BlendCaps is a set of blend factors.
//
//names:flags
type BlendCaps uint32

// The BlendCaps flags.
const (
	PBLENDCAPS_ZERO            BlendCaps = 0x1
	PBLENDCAPS_ONE             BlendCaps = 0x2
	PBLENDCAPS_SRCCOLOR        BlendCaps = 0x4
	PBLENDCAPS_INVSRCCOLOR     BlendCaps = 0x8
	PBLENDCAPS_SRCALPHA        BlendCaps = 0x10
	PBLENDCAPS_INVSRCALPHA     BlendCaps = 0x20
	PBLENDCAPS_DESTALPHA       BlendCaps = 0x40
	PBLENDCAPS_INVDESTALPHA    BlendCaps = 0x80
	PBLENDCAPS_DESTCOLOR       BlendCaps = 0x100
	PBLENDCAPS_INVDESTCOLOR    BlendCaps = 0x200
	PBLENDCAPS_SRCALPHASAT     BlendCaps = 0x400
	PBLENDCAPS_BOTHSRCALPHA    BlendCaps = 0x800
	PBLENDCAPS_BOTHINVSRCALPHA BlendCaps = 0x1000
	PBLENDCAPS_BLENDFACTOR     BlendCaps = 0x2000 // and its inverse
	PBLENDCAPS_SRCCOLOR2       BlendCaps = 0x4000 // a pixel shader's second output
	PBLENDCAPS_INVSRCCOLOR2    BlendCaps = 0x8000 // a pixel shader's second output
)

// ShadeCaps says what is interpolated across a triangle.
//
//names:flags
type ShadeCaps uint32

// The ShadeCaps flags.
const (
	PSHADECAPS_COLORGOURAUDRGB    ShadeCaps = 0x8
	PSHADECAPS_SPECULARGOURAUDRGB ShadeCaps = 0x200
	PSHADECAPS_ALPHAGOURAUDBLEND  ShadeCaps = 0x4000
	PSHADECAPS_FOGGOURAUD         ShadeCaps = 0x80000
)

// TextureCaps describes textures.
//
//names:flags
type TextureCaps uint32

// The TextureCaps flags.
const (
	PTEXTURECAPS_PERSPECTIVE              TextureCaps = 0x1 // coordinates are interpolated with perspective
	PTEXTURECAPS_POW2                     TextureCaps = 0x2 // a limit: sides are powers of two
	PTEXTURECAPS_ALPHA                    TextureCaps = 0x4
	PTEXTURECAPS_SQUAREONLY               TextureCaps = 0x20  // a limit: textures are square
	PTEXTURECAPS_TEXREPEATNOTSCALEDBYSIZE TextureCaps = 0x40  // MaxTextureRepeat counts repeats, not texels
	PTEXTURECAPS_ALPHAPALETTE             TextureCaps = 0x80  // palette entries have alpha
	PTEXTURECAPS_NONPOW2CONDITIONAL       TextureCaps = 0x100 // eases POW2 for clamped textures of one level
	PTEXTURECAPS_PROJECTED                TextureCaps = 0x400 // TTFF_PROJECTED divides at each pixel
	PTEXTURECAPS_CUBEMAP                  TextureCaps = 0x800
	PTEXTURECAPS_VOLUMEMAP                TextureCaps = 0x2000
	PTEXTURECAPS_MIPMAP                   TextureCaps = 0x4000
	PTEXTURECAPS_MIPVOLUMEMAP             TextureCaps = 0x8000
	PTEXTURECAPS_MIPCUBEMAP               TextureCaps = 0x10000
	PTEXTURECAPS_CUBEMAP_POW2             TextureCaps = 0x20000  // a limit: sides are powers of two
	PTEXTURECAPS_VOLUMEMAP_POW2           TextureCaps = 0x40000  // a limit: sides are powers of two
	PTEXTURECAPS_NOPROJECTEDBUMPENV       TextureCaps = 0x200000 // a limit: no TTFF_PROJECTED after a bump stage
)

// FilterCaps is a set of texture filters.
//
//names:flags
type FilterCaps uint32

// The FilterCaps flags.
const (
	PTFILTERCAPS_MINFPOINT         FilterCaps = 0x100 // MINF flags are values of SAMP_MINFILTER
	PTFILTERCAPS_MINFLINEAR        FilterCaps = 0x200
	PTFILTERCAPS_MINFANISOTROPIC   FilterCaps = 0x400
	PTFILTERCAPS_MINFPYRAMIDALQUAD FilterCaps = 0x800
	PTFILTERCAPS_MINFGAUSSIANQUAD  FilterCaps = 0x1000
	PTFILTERCAPS_MIPFPOINT         FilterCaps = 0x10000 // MIPF flags, of SAMP_MIPFILTER
	PTFILTERCAPS_MIPFLINEAR        FilterCaps = 0x20000
	PTFILTERCAPS_CONVOLUTIONMONO   FilterCaps = 0x40000   // for the 1-bit textures of Direct3D 9Ex
	PTFILTERCAPS_MAGFPOINT         FilterCaps = 0x1000000 // MAGF flags, of SAMP_MAGFILTER
	PTFILTERCAPS_MAGFLINEAR        FilterCaps = 0x2000000
	PTFILTERCAPS_MAGFANISOTROPIC   FilterCaps = 0x4000000
	PTFILTERCAPS_MAGFPYRAMIDALQUAD FilterCaps = 0x8000000
	PTFILTERCAPS_MAGFGAUSSIANQUAD  FilterCaps = 0x10000000
)

// AddressCaps is a set of address modes.
//
//names:flags
type AddressCaps uint32

// The AddressCaps flags.
const (
	PTADDRESSCAPS_WRAP          AddressCaps = 0x1
	PTADDRESSCAPS_MIRROR        AddressCaps = 0x2
	PTADDRESSCAPS_CLAMP         AddressCaps = 0x4
	PTADDRESSCAPS_BORDER        AddressCaps = 0x8
	PTADDRESSCAPS_INDEPENDENTUV AddressCaps = 0x10 // u and v may have different modes
	PTADDRESSCAPS_MIRRORONCE    AddressCaps = 0x20
)

// LineCaps describes line drawing.
//
//names:flags
type LineCaps uint32

// The LineCaps flags.
const (
	LINECAPS_TEXTURE   LineCaps = 0x1
	LINECAPS_ZTEST     LineCaps = 0x2
	LINECAPS_BLEND     LineCaps = 0x4
	LINECAPS_ALPHACMP  LineCaps = 0x8 // the alpha test
	LINECAPS_FOG       LineCaps = 0x10
	LINECAPS_ANTIALIAS LineCaps = 0x20
)

// StencilCaps is a set of stencil operations.
//
//names:flags
type StencilCaps uint32

// The StencilCaps flags.
const (
	STENCILCAPS_KEEP     StencilCaps = 0x1
	STENCILCAPS_ZERO     StencilCaps = 0x2
	STENCILCAPS_REPLACE  StencilCaps = 0x4
	STENCILCAPS_INCRSAT  StencilCaps = 0x8
	STENCILCAPS_DECRSAT  StencilCaps = 0x10
	STENCILCAPS_INVERT   StencilCaps = 0x20
	STENCILCAPS_INCR     StencilCaps = 0x40
	STENCILCAPS_DECR     StencilCaps = 0x80
	STENCILCAPS_TWOSIDED StencilCaps = 0x100 // RS_TWOSIDEDSTENCILMODE
)

// FVFCaps describes flexible vertex formats. Its low bits count coordinate sets.
//
//names:flags 0xffff
type FVFCaps uint32

// The FVFCaps flags.
const (
	FVFCAPS_TEXCOORDCOUNTMASK  FVFCaps = 0xffff   // the bits that count coordinate sets
	FVFCAPS_DONOTSTRIPELEMENTS FVFCaps = 0x80000  // unused parts of a vertex are best left in
	FVFCAPS_PSIZE              FVFCaps = 0x100000 // a point size in each vertex
)

// TextureOpCaps is a set of cascade operations. Operation n is bit n−1.
//
//names:flags
type TextureOpCaps uint32

// The TextureOpCaps flags.
const (
	TEXOPCAPS_DISABLE                   TextureOpCaps = 0x1
	TEXOPCAPS_SELECTARG1                TextureOpCaps = 0x2
	TEXOPCAPS_SELECTARG2                TextureOpCaps = 0x4
	TEXOPCAPS_MODULATE                  TextureOpCaps = 0x8
	TEXOPCAPS_MODULATE2X                TextureOpCaps = 0x10
	TEXOPCAPS_MODULATE4X                TextureOpCaps = 0x20
	TEXOPCAPS_ADD                       TextureOpCaps = 0x40
	TEXOPCAPS_ADDSIGNED                 TextureOpCaps = 0x80
	TEXOPCAPS_ADDSIGNED2X               TextureOpCaps = 0x100
	TEXOPCAPS_SUBTRACT                  TextureOpCaps = 0x200
	TEXOPCAPS_ADDSMOOTH                 TextureOpCaps = 0x400
	TEXOPCAPS_BLENDDIFFUSEALPHA         TextureOpCaps = 0x800
	TEXOPCAPS_BLENDTEXTUREALPHA         TextureOpCaps = 0x1000
	TEXOPCAPS_BLENDFACTORALPHA          TextureOpCaps = 0x2000
	TEXOPCAPS_BLENDTEXTUREALPHAPM       TextureOpCaps = 0x4000
	TEXOPCAPS_BLENDCURRENTALPHA         TextureOpCaps = 0x8000
	TEXOPCAPS_PREMODULATE               TextureOpCaps = 0x10000
	TEXOPCAPS_MODULATEALPHA_ADDCOLOR    TextureOpCaps = 0x20000
	TEXOPCAPS_MODULATECOLOR_ADDALPHA    TextureOpCaps = 0x40000
	TEXOPCAPS_MODULATEINVALPHA_ADDCOLOR TextureOpCaps = 0x80000
	TEXOPCAPS_MODULATEINVCOLOR_ADDALPHA TextureOpCaps = 0x100000
	TEXOPCAPS_BUMPENVMAP                TextureOpCaps = 0x200000
	TEXOPCAPS_BUMPENVMAPLUMINANCE       TextureOpCaps = 0x400000
	TEXOPCAPS_DOTPRODUCT3               TextureOpCaps = 0x800000
	TEXOPCAPS_MULTIPLYADD               TextureOpCaps = 0x1000000
	TEXOPCAPS_LERP                      TextureOpCaps = 0x2000000
)

// VertexProcessingCaps describes transform and lighting.
//
//names:flags
type VertexProcessingCaps uint32

// The VertexProcessingCaps flags.
const (
	VTXPCAPS_TEXGEN                   VertexProcessingCaps = 0x1 // generated coordinates
	VTXPCAPS_MATERIALSOURCE7          VertexProcessingCaps = 0x2 // the MATERIALSOURCE states
	VTXPCAPS_DIRECTIONALLIGHTS        VertexProcessingCaps = 0x8
	VTXPCAPS_POSITIONALLIGHTS         VertexProcessingCaps = 0x10 // point and spot lights
	VTXPCAPS_LOCALVIEWER              VertexProcessingCaps = 0x20
	VTXPCAPS_TWEENING                 VertexProcessingCaps = 0x40
	VTXPCAPS_TEXGEN_SPHEREMAP         VertexProcessingCaps = 0x100
	VTXPCAPS_NO_TEXGEN_NONLOCALVIEWER VertexProcessingCaps = 0x200 // a limit: generators need RS_LOCALVIEWER
)

// DeclTypeCaps is the set of optional vertex data types.
//
//names:flags
type DeclTypeCaps uint32

// The DeclTypeCaps flags.
const (
	DTCAPS_UBYTE4    DeclTypeCaps = 0x1
	DTCAPS_UBYTE4N   DeclTypeCaps = 0x2
	DTCAPS_SHORT2N   DeclTypeCaps = 0x4
	DTCAPS_SHORT4N   DeclTypeCaps = 0x8
	DTCAPS_USHORT2N  DeclTypeCaps = 0x10
	DTCAPS_USHORT4N  DeclTypeCaps = 0x20
	DTCAPS_UDEC3     DeclTypeCaps = 0x40
	DTCAPS_DEC3N     DeclTypeCaps = 0x80
	DTCAPS_FLOAT16_2 DeclTypeCaps = 0x100
	DTCAPS_FLOAT16_4 DeclTypeCaps = 0x200
)

// VS20Caps is the set of optional features of vs_2_x.
//
//names:flags
type VS20Caps uint32

// The VS20Caps flags.
const (
	VS20CAPS_PREDICATION VS20Caps = 0x1
)

// PS20Caps is the set of optional features of ps_2_x.
//
//names:flags
type PS20Caps uint32

// The PS20Caps flags.
const (
	PS20CAPS_ARBITRARYSWIZZLE      PS20Caps = 0x1
	PS20CAPS_GRADIENTINSTRUCTIONS  PS20Caps = 0x2 // dsx, dsy and texldd
	PS20CAPS_PREDICATION           PS20Caps = 0x4
	PS20CAPS_NODEPENDENTREADLIMIT  PS20Caps = 0x8
	PS20CAPS_NOTEXINSTRUCTIONLIMIT PS20Caps = 0x10
)
