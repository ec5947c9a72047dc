package d3d9

import (
	"fmt"
	"math"
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/tessellate"
)

const (
	maxPrimitives    = 1<<24 - 1
	maxStride        = 1024
	maxTextureBytes  = 1 << 30
	maxBufferBytes   = 1 << 30
	instructionSlots = 32768
)

// fullCaps returns everything that a renderer with these limits can do.
func fullCaps(l driver.Limits) caps.Caps {
	const (
		stretch = caps.PTFILTERCAPS_MINFPOINT | caps.PTFILTERCAPS_MINFLINEAR |
			caps.PTFILTERCAPS_MAGFPOINT | caps.PTFILTERCAPS_MAGFLINEAR
		filters = stretch | caps.PTFILTERCAPS_MIPFPOINT | caps.PTFILTERCAPS_MIPFLINEAR

		// Each of these is every flag up to the one named.
		compares  = caps.PCMPCAPS_ALWAYS<<1 - 1
		blends    = caps.PBLENDCAPS_BLENDFACTOR<<1 - 1
		addresses = caps.PTADDRESSCAPS_MIRRORONCE<<1 - 1
	)
	full := caps.Caps{
		Caps2: caps.CAPS2_DYNAMICTEXTURES | caps.CAPS2_CANAUTOGENMIPMAP,
		DevCaps: caps.DEVCAPS_TLVERTEXSYSTEMMEMORY | caps.DEVCAPS_TLVERTEXVIDEOMEMORY | caps.DEVCAPS_TEXTUREVIDEOMEMORY |
			caps.DEVCAPS_DRAWPRIMTLVERTEX | caps.DEVCAPS_HWTRANSFORMANDLIGHT | caps.DEVCAPS_HWRASTERIZATION | caps.DEVCAPS_NPATCHES,
		DevCaps2: caps.DEVCAPS2_STREAMOFFSET | caps.DEVCAPS2_CAN_STRETCHRECT_FROM_TEXTURES |
			caps.DEVCAPS2_VERTEXELEMENTSCANSHARESTREAMOFFSET | caps.DEVCAPS2_DMAPNPATCH | caps.DEVCAPS2_PRESAMPLEDDMAPNPATCH,
		PrimitiveMiscCaps: caps.PMISCCAPS_MASKZ | caps.PMISCCAPS_CULLNONE | caps.PMISCCAPS_CULLCW | caps.PMISCCAPS_CULLCCW |
			caps.PMISCCAPS_COLORWRITEENABLE | caps.PMISCCAPS_CLIPTLVERTS | caps.PMISCCAPS_TSSARGTEMP | caps.PMISCCAPS_BLENDOP |
			caps.PMISCCAPS_PERSTAGECONSTANT | caps.PMISCCAPS_FOGANDSPECULARALPHA | caps.PMISCCAPS_SEPARATEALPHABLEND |
			caps.PMISCCAPS_FOGVERTEXCLAMPED | caps.PMISCCAPS_POSTBLENDSRGBCONVERT | caps.PMISCCAPS_INDEPENDENTWRITEMASKS |
			caps.PMISCCAPS_MRTINDEPENDENTBITDEPTHS | caps.PMISCCAPS_MRTPOSTPIXELSHADERBLENDING,
		RasterCaps: caps.PRASTERCAPS_ZTEST | caps.PRASTERCAPS_FOGVERTEX | caps.PRASTERCAPS_FOGTABLE | caps.PRASTERCAPS_FOGRANGE |
			caps.PRASTERCAPS_WFOG | caps.PRASTERCAPS_ZFOG | caps.PRASTERCAPS_MIPMAPLODBIAS | caps.PRASTERCAPS_COLORPERSPECTIVE |
			caps.PRASTERCAPS_SCISSORTEST | caps.PRASTERCAPS_DEPTHBIAS | caps.PRASTERCAPS_SLOPESCALEDEPTHBIAS |
			caps.PRASTERCAPS_MULTISAMPLE_TOGGLE | caps.PRASTERCAPS_ANISOTROPY,
		ZCmpCaps:      compares,
		AlphaCmpCaps:  compares,
		SrcBlendCaps:  blends,
		DestBlendCaps: blends &^ (caps.PBLENDCAPS_BOTHSRCALPHA | caps.PBLENDCAPS_BOTHINVSRCALPHA),
		ShadeCaps: caps.PSHADECAPS_COLORGOURAUDRGB | caps.PSHADECAPS_SPECULARGOURAUDRGB | caps.PSHADECAPS_ALPHAGOURAUDBLEND |
			caps.PSHADECAPS_FOGGOURAUD,
		LineCaps:           caps.LINECAPS_FOG<<1 - 1,
		StencilCaps:        caps.STENCILCAPS_TWOSIDED<<1 - 1,
		NumSimultaneousRTs: driver.Targets,

		TextureCaps: caps.PTEXTURECAPS_PERSPECTIVE | caps.PTEXTURECAPS_ALPHA | caps.PTEXTURECAPS_ALPHAPALETTE |
			caps.PTEXTURECAPS_PROJECTED | caps.PTEXTURECAPS_MIPMAP | caps.PTEXTURECAPS_CUBEMAP | caps.PTEXTURECAPS_MIPCUBEMAP |
			caps.PTEXTURECAPS_VOLUMEMAP | caps.PTEXTURECAPS_MIPVOLUMEMAP,
		TextureFilterCaps:        filters | caps.PTFILTERCAPS_MINFANISOTROPIC | caps.PTFILTERCAPS_MAGFANISOTROPIC,
		CubeTextureFilterCaps:    filters,
		VolumeTextureFilterCaps:  filters,
		StretchRectFilterCaps:    stretch,
		TextureAddressCaps:       addresses,
		VolumeTextureAddressCaps: addresses,
		MaxTextureWidth:          l.TextureSize,
		MaxTextureHeight:         l.TextureSize,
		MaxVolumeExtent:          l.VolumeSize,
		MaxTextureRepeat:         1 << 15,
		MaxTextureAspectRatio:    l.TextureSize,
		MaxAnisotropy:            driver.MaxAnisotropy,

		TextureOpCaps:           caps.TEXOPCAPS_LERP<<1 - 1,
		MaxTextureBlendStages:   driver.Stages,
		MaxSimultaneousTextures: driver.Stages,

		FVFCaps: driver.Stages | caps.FVFCAPS_PSIZE,
		DeclTypes: caps.DTCAPS_UBYTE4 | caps.DTCAPS_UBYTE4N | caps.DTCAPS_SHORT2N | caps.DTCAPS_SHORT4N |
			caps.DTCAPS_USHORT2N | caps.DTCAPS_USHORT4N | caps.DTCAPS_FLOAT16_2 | caps.DTCAPS_FLOAT16_4 |
			caps.DTCAPS_UDEC3 | caps.DTCAPS_DEC3N,
		VertexProcessingCaps: caps.VTXPCAPS_TEXGEN | caps.VTXPCAPS_TEXGEN_SPHEREMAP | caps.VTXPCAPS_MATERIALSOURCE7 |
			caps.VTXPCAPS_DIRECTIONALLIGHTS | caps.VTXPCAPS_POSITIONALLIGHTS | caps.VTXPCAPS_LOCALVIEWER | caps.VTXPCAPS_TWEENING,
		MaxActiveLights:           driver.Lights,
		MaxUserClipPlanes:         driver.ClipPlanes,
		MaxVertexBlendMatrices:    4,
		MaxVertexBlendMatrixIndex: driver.Worlds - 1,
		MaxPointSize:              driver.MaxPointSize,
		MaxPrimitiveCount:         maxPrimitives,
		MaxVertexIndex:            maxBufferBytes/4 - 1,
		MaxStreams:                driver.Streams,
		MaxStreamStride:           maxStride,

		MaxNpatchTessellationLevel: tessellate.MaxSegments,

		VertexShaderVersion:  caps.VS_VERSION(3, 0),
		MaxVertexShaderConst: hardwareFloats,
		VS20Caps: caps.VShaderCaps2_0{
			Caps: caps.VS20CAPS_PREDICATION, DynamicFlowControlDepth: 24, NumTemps: 32, StaticFlowControlDepth: 4,
		},
		VertexTextureFilterCaps:           filters,
		MaxVShaderInstructionsExecuted:    bytecode.MaxExecuted,
		MaxVertexShader30InstructionSlots: instructionSlots,

		PixelShaderVersion:    caps.PS_VERSION(3, 0),
		PixelShader1xMaxValue: math.MaxFloat32,
		PS20Caps: caps.PShaderCaps2_0{
			Caps: caps.PS20CAPS_NOTEXINSTRUCTIONLIMIT<<1 - 1, DynamicFlowControlDepth: 24, NumTemps: 32,
			StaticFlowControlDepth: 4, NumInstructionSlots: 512,
		},
		MaxPShaderInstructionsExecuted:   bytecode.MaxExecuted,
		MaxPixelShader30InstructionSlots: instructionSlots,
	}
	if l.Lacks.MultisampleSwitch {
		full.RasterCaps &^= caps.PRASTERCAPS_MULTISAMPLE_TOGGLE
	}
	if l.Lacks.IndependentMasks {
		full.PrimitiveMiscCaps &^= caps.PMISCCAPS_INDEPENDENTWRITEMASKS
	}
	return full
}

// GetDeviceCaps returns what the device can do. In software vertex processing every profile
// blends four matrices from a palette of 256, and runs vs_3_0 with 8,192 constants.
func (d *Device) GetDeviceCaps() caps.Caps { return d.capsIn(d.software) }

func (d *Device) capsIn(software bool) caps.Caps {
	c := d.hardware
	if software {
		full := fullCaps(d.limits)
		c.MaxVertexBlendMatrices, c.MaxVertexBlendMatrixIndex = full.MaxVertexBlendMatrices, full.MaxVertexBlendMatrixIndex
		c.VertexProcessingCaps |= caps.VTXPCAPS_TWEENING
		c.VertexShaderVersion, c.VS20Caps, c.MaxVertexShaderConst = full.VertexShaderVersion, full.VS20Caps, softwareFloats
		c.VertexTextureFilterCaps = full.VertexTextureFilterCaps
		c.MaxVShaderInstructionsExecuted = full.MaxVShaderInstructionsExecuted
		c.MaxVertexShader30InstructionSlots = full.MaxVertexShader30InstructionSlots
	}
	return c
}

var (
	targetFormats = []Format{
		FMT_A8R8G8B8, FMT_X8R8G8B8, FMT_A8B8G8R8, FMT_X8B8G8R8, FMT_R5G6B5, FMT_X1R5G5B5, FMT_A1R5G5B5, FMT_A4R4G4B4,
		FMT_X4R4G4B4, FMT_A2R10G10B10, FMT_A2B10G10R10, FMT_G16R16, FMT_A16B16G16R16,
		FMT_R16F, FMT_G16R16F, FMT_A16B16G16R16F, FMT_R32F, FMT_G32R32F, FMT_A32B32G32R32F,
	}
	depthFormats = []Format{FMT_D16, FMT_D24S8, FMT_D24X8, FMT_INTZ, FMT_DF16, FMT_DF24}
)

func (f Format) info() pixel.Info {
	info, _ := pixel.Format(f).Info()
	return info
}

// CheckDeviceFormat returns nil if resources of a kind can have a format and be put to every
// use in usage, and otherwise an error that matches [ErrNotAvailable]. Being a question, it
// does not call [Config.OnError].
func (d *Device) CheckDeviceFormat(usage Usage, kind ResourceType, format Format) error {
	if err := d.checkFormat(usage, kind, format); err != nil {
		return ErrNotAvailable.because("CheckDeviceFormat: %w", err)
	}
	return nil
}

func (d *Device) checkFormat(usage Usage, kind ResourceType, format Format) error {
	info, known := pixel.Format(format).Info()
	volume := kind == RTYPE_VOLUME || kind == RTYPE_VOLUMETEXTURE
	switch {
	case kind < RTYPE_SURFACE || kind > RTYPE_CUBETEXTURE:
		return fmt.Errorf("%v has no pixel format", kind)
	case format == FMT_NULL && usage&^USAGE_QUERY_POSTPIXELSHADER_BLENDING == USAGE_RENDERTARGET && !volume:
		return nil
	case format == FMT_NULL:
		return fmt.Errorf("%v is only for render targets", format)
	case !known:
		return fmt.Errorf("%v is not supported", format)
	case info.Depth && usage&USAGE_DEPTHSTENCIL == 0:
		return fmt.Errorf("%v is only for depth buffers", format)
	case volume && d.hardware.TextureCaps&caps.PTEXTURECAPS_VOLUMEMAP == 0,
		kind == RTYPE_CUBETEXTURE && d.hardware.TextureCaps&caps.PTEXTURECAPS_CUBEMAP == 0:
		return fmt.Errorf("the caps lack %v", kind)
	}
	target := !volume && slices.Contains(targetFormats, format)
	if d.limits.Lacks.FloatTargets && info.Precision != pixel.Unorm8 {
		target = false
	}
	blends := target && !(d.limits.Lacks.FloatBlending && info.Precision == pixel.Float)
	for _, use := range [...]struct {
		flag Usage
		ok   bool
	}{
		{USAGE_RENDERTARGET, target},
		{USAGE_DEPTHSTENCIL, (kind == RTYPE_SURFACE || kind == RTYPE_TEXTURE) && slices.Contains(depthFormats, format)},
		{USAGE_AUTOGENMIPMAP, !volume && !info.Paletted && !info.Depth},
		{USAGE_DMAP, kind == RTYPE_TEXTURE && !info.Depth && d.hardware.DevCaps2&caps.DEVCAPS2_DMAPNPATCH != 0},
		{USAGE_QUERY_VERTEXTEXTURE, d.GetDeviceCaps().VertexTextureFilterCaps != 0},
		{USAGE_QUERY_LEGACYBUMPMAP, info.Signed && d.hardware.TextureOpCaps&caps.TEXOPCAPS_BUMPENVMAP != 0},
		{USAGE_QUERY_SRGBREAD, driver.HasSRGB(pixel.Format(format))},
		{USAGE_QUERY_SRGBWRITE, target && driver.HasSRGB(pixel.Format(format))},
		{USAGE_QUERY_POSTPIXELSHADER_BLENDING, blends},
	} {
		if usage&use.flag != 0 && !use.ok {
			return fmt.Errorf("a %v of %v cannot have %v", kind, format, use.flag)
		}
	}
	return nil
}

// CheckDeviceFormatConversion returns nil if StretchRect can convert from one format to a render
// target of another, and otherwise an error that matches [ErrNotAvailable].
func (d *Device) CheckDeviceFormatConversion(from, to Format) error {
	if !convertible(from, to) || !slices.Contains(targetFormats, to) {
		return ErrNotAvailable.because("CheckDeviceFormatConversion: %v cannot be converted to a render target of %v", from, to)
	}
	return nil
}

// CheckDeviceMultiSampleType returns nil if targets can have that many samples a pixel, and
// otherwise an error that matches [ErrNotAvailable].
func (d *Device) CheckDeviceMultiSampleType(samples MultisampleType) error {
	if _, err := d.sampleCount(samples); err != nil {
		return fmt.Errorf("CheckDeviceMultiSampleType: %w", err)
	}
	return nil
}

func (d *Device) sampleCount(samples MultisampleType) (int, error) {
	counts := d.limits.SampleCounts
	switch {
	case samples == MULTISAMPLE_NONE:
		return 1, nil
	case samples == MULTISAMPLE_NONMASKABLE && len(counts) > 0:
		return counts[0], nil
	case slices.Contains(counts, int(samples)):
		return int(samples), nil
	}
	return 0, ErrNotAvailable.because("the renderer lacks %v; its sample counts are %v", samples, d.limits.SampleCounts)
}
