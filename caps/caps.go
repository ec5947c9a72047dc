// Package caps describes what a device can do, as D3DCAPS9 does, and has profiles that make a
// device report and behave like more limited hardware.
package caps

// Caps is the fixed-function part of D3DCAPS9, under the same field names.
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

	// There are no programmable shaders and no N-patches, so these are zero.
	VertexShaderVersion        uint32
	PixelShaderVersion         uint32
	MaxNpatchTessellationLevel float32
}
