package caps

import (
	"cmp"
	"fmt"
	"strings"
)

// Profile stands for a class of hardware. Profiles are defined by capability and approximate
// the cards of their period; none is a copy of a real card's caps. The zero Profile makes no
// choice: a new device is then [Full], and Reset keeps the profile that the device has.
type Profile string

// The profiles.
const (
	// Full is everything that the renderer can do.
	Full Profile = "full"
	// OneTexture has one stage, the basic operations, no destination alpha, no cube or volume
	// textures and no vertex blending in hardware.
	OneTexture Profile = "one-texture"
	// TwoStages has two stages and textures, no bump mapping, no TEMP or CONSTANT, no volume
	// textures, and blends two matrices without indexing.
	TwoStages Profile = "two-stages"
	// FourStages has four stages and textures, no CONSTANT, a palette of nine matrices and, like
	// the two before it, no shaders.
	FourStages Profile = "four-stages"
	// ShaderModel1 is FourStages with vs_1_1, 96 constants, ps_1_4 and N-patches.
	ShaderModel1 Profile = "shader-model-1"
	// ShaderModel2 has eight stages, vs_2_0, ps_2_0, four render targets and N-patches.
	ShaderModel2 Profile = "shader-model-2"
	// ShaderModel3 has vs_3_0, ps_3_0 and vertex textures, but like the cards of its time neither
	// N-patches nor indexed vertex blending.
	ShaderModel3 Profile = "shader-model-3"
	// SystemMemory is Full with DEVCAPS_TEXTURESYSTEMMEMORY.
	SystemMemory Profile = "system-memory"
)

const (
	basicOps = TEXOPCAPS_DISABLE | TEXOPCAPS_SELECTARG1 | TEXOPCAPS_SELECTARG2 | TEXOPCAPS_MODULATE |
		TEXOPCAPS_ADD | TEXOPCAPS_BLENDTEXTUREALPHA
	severalTargets = PMISCCAPS_INDEPENDENTWRITEMASKS | PMISCCAPS_MRTINDEPENDENTBITDEPTHS | PMISCCAPS_MRTPOSTPIXELSHADERBLENDING
	volumes        = PTEXTURECAPS_VOLUMEMAP | PTEXTURECAPS_MIPVOLUMEMAP
	cubes          = PTEXTURECAPS_CUBEMAP | PTEXTURECAPS_MIPCUBEMAP
)

// Profiles lists every profile, Full first.
func Profiles() []Profile {
	return []Profile{Full, OneTexture, TwoStages, FourStages, ShaderModel1, ShaderModel2, ShaderModel3, SystemMemory}
}

// ParseProfile finds a profile by the name that [Profile.String] gives, in any letter case.
func ParseProfile(name string) (Profile, error) {
	var known []string
	for _, p := range Profiles() {
		if strings.EqualFold(name, p.String()) {
			return p, nil
		}
		known = append(known, p.String())
	}
	return Full, fmt.Errorf("unknown caps profile %q: the profiles are %s", name, strings.Join(known, ", "))
}

// String returns the profile's name, which for the zero Profile is that of Full.
func (p Profile) String() string { return string(cmp.Or(p, Full)) }

// Apply returns what a device with this profile reports in hardware vertex processing, given
// the caps of its renderer.
func (p Profile) Apply(c Caps) Caps {
	switch p {
	case OneTexture:
		c = TwoStages.Apply(c)
		c.limit(1, 0, 0)
		c.TextureOpCaps &= basicOps
		c.TextureCaps &^= cubes
		c.CubeTextureFilterCaps = 0
		c.SrcBlendCaps &^= PBLENDCAPS_DESTALPHA | PBLENDCAPS_INVDESTALPHA | PBLENDCAPS_SRCALPHASAT
		c.DestBlendCaps &^= PBLENDCAPS_DESTALPHA | PBLENDCAPS_INVDESTALPHA | PBLENDCAPS_SRCALPHASAT
	case TwoStages:
		c = FourStages.Apply(c)
		c.limit(2, 2, 0)
		c.TextureOpCaps &^= TEXOPCAPS_BUMPENVMAP | TEXOPCAPS_BUMPENVMAPLUMINANCE | TEXOPCAPS_PREMODULATE |
			TEXOPCAPS_MULTIPLYADD | TEXOPCAPS_LERP
		c.PrimitiveMiscCaps &^= PMISCCAPS_TSSARGTEMP
		c.VertexProcessingCaps &^= VTXPCAPS_TWEENING
		c.TextureCaps &^= volumes
		c.VolumeTextureFilterCaps, c.VolumeTextureAddressCaps, c.MaxVolumeExtent = 0, 0, 0
	case FourStages:
		c = ShaderModel1.Apply(c)
		c.VertexShaderVersion, c.PixelShaderVersion, c.MaxVertexShaderConst, c.PixelShader1xMaxValue = 0, 0, 0, 0
		c.dropPatches()
	case ShaderModel1:
		c = ShaderModel2.Apply(c)
		c.limit(4, 4, 8)
		c.limitShaders(VS_VERSION(1, 1), PS_VERSION(1, 4))
		c.MaxVertexShaderConst = min(c.MaxVertexShaderConst, 96)
		c.VS20Caps, c.PS20Caps = VShaderCaps2_0{}, PShaderCaps2_0{}
		c.MaxVShaderInstructionsExecuted, c.MaxPShaderInstructionsExecuted = 0, 0
		c.NumSimultaneousRTs = min(c.NumSimultaneousRTs, 1)
		c.PrimitiveMiscCaps &^= PMISCCAPS_PERSTAGECONSTANT | severalTargets
	case ShaderModel2:
		c.limitShaders(VS_VERSION(2, 0), PS_VERSION(2, 0))
		c.VS20Caps = VShaderCaps2_0{
			NumTemps:               min(c.VS20Caps.NumTemps, LeastTemps),
			StaticFlowControlDepth: min(c.VS20Caps.StaticFlowControlDepth, 1),
		}
		c.PS20Caps = PShaderCaps2_0{
			NumTemps:            min(c.PS20Caps.NumTemps, LeastTemps),
			NumInstructionSlots: min(c.PS20Caps.NumInstructionSlots, 96),
		}
		c.VertexTextureFilterCaps, c.MaxVertexShader30InstructionSlots, c.MaxPixelShader30InstructionSlots = 0, 0, 0
	case ShaderModel3:
		c.limit(8, 4, 0)
		c.dropPatches()
	case SystemMemory:
		c.DevCaps |= DEVCAPS_TEXTURESYSTEMMEMORY
	}
	return c
}

func (c *Caps) limit(stages, matrices, matrixIndex int) {
	c.MaxTextureBlendStages = min(c.MaxTextureBlendStages, stages)
	c.MaxSimultaneousTextures = min(c.MaxSimultaneousTextures, stages)
	c.MaxVertexBlendMatrices = min(c.MaxVertexBlendMatrices, matrices)
	c.MaxVertexBlendMatrixIndex = min(c.MaxVertexBlendMatrixIndex, matrixIndex)
}

func (c *Caps) limitShaders(vertex, pixel uint32) {
	c.VertexShaderVersion = min(c.VertexShaderVersion, vertex)
	c.PixelShaderVersion = min(c.PixelShaderVersion, pixel)
}

func (c *Caps) dropPatches() {
	c.DevCaps &^= DEVCAPS_NPATCHES
	c.DevCaps2 &^= DEVCAPS2_DMAPNPATCH | DEVCAPS2_PRESAMPLEDDMAPNPATCH
	c.MaxNpatchTessellationLevel = 0
}
