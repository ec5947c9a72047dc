// Package caps describes what a device can do, as D3DCAPS9 does, and has profiles that make a
// device report and behave like more limited hardware.
package caps

// Caps is the part of D3DCAPS9 that is about drawing, under the same field names.
type Caps struct {
	Caps2              Caps2
	DevCaps            DevCaps
	DevCaps2           DevCaps2
	PrimitiveMiscCaps  PrimitiveMiscCaps
	RasterCaps         RasterCaps
	ZCmpCaps           CmpCaps
	AlphaCmpCaps       CmpCaps
	SrcBlendCaps       BlendCaps
	DestBlendCaps      BlendCaps
	ShadeCaps          ShadeCaps
	LineCaps           LineCaps
	StencilCaps        StencilCaps
	NumSimultaneousRTs int // render targets bound at once

	TextureCaps              TextureCaps
	TextureFilterCaps        FilterCaps
	CubeTextureFilterCaps    FilterCaps
	VolumeTextureFilterCaps  FilterCaps
	StretchRectFilterCaps    FilterCaps
	TextureAddressCaps       AddressCaps
	VolumeTextureAddressCaps AddressCaps
	MaxTextureWidth          int
	MaxTextureHeight         int
	MaxVolumeExtent          int
	MaxTextureRepeat         int // how far coordinates may run and still address single texels, in texels
	MaxTextureAspectRatio    int
	MaxAnisotropy            int

	TextureOpCaps           TextureOpCaps
	MaxTextureBlendStages   int // stages of the cascade that may be active
	MaxSimultaneousTextures int // active stages that may read a texture

	FVFCaps                   FVFCaps
	DeclTypes                 DeclTypeCaps
	VertexProcessingCaps      VertexProcessingCaps
	MaxActiveLights           int
	MaxUserClipPlanes         int
	MaxVertexBlendMatrices    int // matrices blended for one vertex
	MaxVertexBlendMatrixIndex int // the highest palette index; 0 means no indexing
	MaxPointSize              float32
	MaxPrimitiveCount         int
	MaxVertexIndex            int
	MaxStreams                int
	MaxStreamStride           int

	MaxNpatchTessellationLevel float32 // the most steps along an edge of an N-patch

	VertexShaderVersion               uint32 // see VS_VERSION; 0 for no shaders
	MaxVertexShaderConst              int    // float registers
	VS20Caps                          VShaderCaps2_0
	VertexTextureFilterCaps           FilterCaps
	MaxVShaderInstructionsExecuted    int
	MaxVertexShader30InstructionSlots int

	PixelShaderVersion               uint32 // see PS_VERSION; 0 for no shaders
	PixelShader1xMaxValue            float32
	PS20Caps                         PShaderCaps2_0
	MaxPShaderInstructionsExecuted   int
	MaxPixelShader30InstructionSlots int
}

// VS_VERSION returns a vertex shader version as [Caps] has it. A later version is a greater number.
func VS_VERSION(major, minor uint8) uint32 { return 0xfffe0000 | uint32(major)<<8 | uint32(minor) }

// PS_VERSION is [VS_VERSION] for pixel shaders.
func PS_VERSION(major, minor uint8) uint32 { return 0xffff0000 | uint32(major)<<8 | uint32(minor) }

// LeastTemps is the temporary registers of plain vs_2_0 and ps_2_0. A device with more runs the 2_x profiles.
const LeastTemps = 12

// VShaderCaps2_0 is what vs_2_x adds to vs_2_0.
type VShaderCaps2_0 struct {
	Caps                    VS20Caps
	DynamicFlowControlDepth int
	NumTemps                int
	StaticFlowControlDepth  int
}

// PShaderCaps2_0 is what ps_2_x adds to ps_2_0.
type PShaderCaps2_0 struct {
	Caps                    PS20Caps
	DynamicFlowControlDepth int
	NumTemps                int
	StaticFlowControlDepth  int
	NumInstructionSlots     int
}
