package caps

import (
	"fmt"
	"strings"
)

// Profile stands for a class of hardware. Profiles are defined by capability and approximate
// the cards of their period; none is a copy of a real card's caps. The zero Profile is [Full].
type Profile string

// The profiles.
const (
	// Full is everything that the renderer can do.
	Full Profile = ""
	// OneTexture has one stage, the basic operations, no destination alpha, no cube or volume
	// textures and no vertex blending in hardware.
	OneTexture Profile = "one-texture"
	// TwoStages has two stages and textures, no bump mapping, no TEMP or CONSTANT, no volume
	// textures, and blends two matrices without indexing.
	TwoStages Profile = "two-stages"
	// FourStages has four stages and textures, no CONSTANT, and a palette of nine matrices.
	FourStages Profile = "four-stages"
	// SystemMemory is Full with DEVCAPS_TEXTURESYSTEMMEMORY.
	SystemMemory Profile = "system-memory"
)

const (
	basicOps = TEXOPCAPS_DISABLE | TEXOPCAPS_SELECTARG1 | TEXOPCAPS_SELECTARG2 | TEXOPCAPS_MODULATE |
		TEXOPCAPS_ADD | TEXOPCAPS_BLENDTEXTUREALPHA
	volumes = PTEXTURECAPS_VOLUMEMAP | PTEXTURECAPS_MIPVOLUMEMAP
	cubes   = PTEXTURECAPS_CUBEMAP | PTEXTURECAPS_MIPCUBEMAP
)

// Profiles lists every profile, Full first.
func Profiles() []Profile {
	return []Profile{Full, OneTexture, TwoStages, FourStages, SystemMemory}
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

// String returns the profile's name, which for Full is "full".
func (p Profile) String() string {
	if p == Full {
		return "full"
	}
	return string(p)
}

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
		c.limit(4, 4, 8)
		c.PrimitiveMiscCaps &^= PMISCCAPS_PERSTAGECONSTANT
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
