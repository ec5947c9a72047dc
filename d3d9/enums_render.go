package d3d9

// RenderState names a setting of the pipeline. The table in docs/support.md lists what
// each one does here.
type RenderState uint32

// The render states, each with the type that it takes and its default.
const (
	RS_ZENABLE                    RenderState = 7   // ZBufferType or Bool; TRUE unless Config.NoDepthBuffer
	RS_FILLMODE                   RenderState = 8   // FillMode; SOLID
	RS_SHADEMODE                  RenderState = 9   // ShadeMode; GOURAUD
	RS_ZWRITEENABLE               RenderState = 14  // Bool; TRUE
	RS_ALPHATESTENABLE            RenderState = 15  // Bool; FALSE
	RS_LASTPIXEL                  RenderState = 16  // Bool, lines light their end pixel; TRUE
	RS_SRCBLEND                   RenderState = 19  // Blend; ONE
	RS_DESTBLEND                  RenderState = 20  // Blend; ZERO
	RS_CULLMODE                   RenderState = 22  // Cull; CCW
	RS_ZFUNC                      RenderState = 23  // CmpFunc; LESSEQUAL
	RS_ALPHAREF                   RenderState = 24  // DWORD, 0 to 255; 0
	RS_ALPHAFUNC                  RenderState = 25  // CmpFunc; ALWAYS
	RS_DITHERENABLE               RenderState = 26  // Bool, no effect; FALSE
	RS_ALPHABLENDENABLE           RenderState = 27  // Bool; FALSE
	RS_FOGENABLE                  RenderState = 28  // Bool; FALSE
	RS_SPECULARENABLE             RenderState = 29  // Bool, specular is lit and added after the cascade; FALSE
	RS_FOGCOLOR                   RenderState = 34  // Color; 0
	RS_FOGTABLEMODE               RenderState = 35  // FogMode, for each pixel; NONE
	RS_FOGSTART                   RenderState = 36  // float; 0
	RS_FOGEND                     RenderState = 37  // float; 1
	RS_FOGDENSITY                 RenderState = 38  // float; 1
	RS_RANGEFOGENABLE             RenderState = 48  // Bool, vertex fog goes by distance and not depth; FALSE
	RS_STENCILENABLE              RenderState = 52  // Bool; FALSE
	RS_STENCILFAIL                RenderState = 53  // StencilOp; KEEP
	RS_STENCILZFAIL               RenderState = 54  // StencilOp; KEEP
	RS_STENCILPASS                RenderState = 55  // StencilOp; KEEP
	RS_STENCILFUNC                RenderState = 56  // CmpFunc; ALWAYS
	RS_STENCILREF                 RenderState = 57  // DWORD, 0 to 255; 0
	RS_STENCILMASK                RenderState = 58  // DWORD; 0xffffffff
	RS_STENCILWRITEMASK           RenderState = 59  // DWORD; 0xffffffff
	RS_TEXTUREFACTOR              RenderState = 60  // Color; 0xffffffff
	RS_WRAP0                      RenderState = 128 // Wrap; 0
	RS_WRAP1                      RenderState = 129 // Wrap; 0
	RS_WRAP2                      RenderState = 130 // Wrap; 0
	RS_WRAP3                      RenderState = 131 // Wrap; 0
	RS_WRAP4                      RenderState = 132 // Wrap; 0
	RS_WRAP5                      RenderState = 133 // Wrap; 0
	RS_WRAP6                      RenderState = 134 // Wrap; 0
	RS_WRAP7                      RenderState = 135 // Wrap; 0
	RS_CLIPPING                   RenderState = 136 // Bool, the clip planes apply; TRUE
	RS_LIGHTING                   RenderState = 137 // Bool; TRUE
	RS_AMBIENT                    RenderState = 139 // Color; 0
	RS_FOGVERTEXMODE              RenderState = 140 // FogMode, for each vertex; NONE
	RS_COLORVERTEX                RenderState = 141 // Bool, lighting may use vertex colours; TRUE
	RS_LOCALVIEWER                RenderState = 142 // Bool, the eye is at the origin and not at infinity; TRUE
	RS_NORMALIZENORMALS           RenderState = 143 // Bool; FALSE
	RS_DIFFUSEMATERIALSOURCE      RenderState = 145 // MaterialColorSource; COLOR1
	RS_SPECULARMATERIALSOURCE     RenderState = 146 // MaterialColorSource; COLOR2
	RS_AMBIENTMATERIALSOURCE      RenderState = 147 // MaterialColorSource; MATERIAL
	RS_EMISSIVEMATERIALSOURCE     RenderState = 148 // MaterialColorSource; MATERIAL
	RS_VERTEXBLEND                RenderState = 151 // VertexBlendFlags; DISABLE
	RS_CLIPPLANEENABLE            RenderState = 152 // DWORD, a bit for each plane; 0
	RS_POINTSIZE                  RenderState = 154 // float; 1
	RS_POINTSIZE_MIN              RenderState = 155 // float; 1
	RS_POINTSPRITEENABLE          RenderState = 156 // Bool, each texture spans the point; FALSE
	RS_POINTSCALEENABLE           RenderState = 157 // Bool, points shrink with distance; FALSE
	RS_POINTSCALE_A               RenderState = 158 // float; 1
	RS_POINTSCALE_B               RenderState = 159 // float; 0
	RS_POINTSCALE_C               RenderState = 160 // float; 0
	RS_MULTISAMPLEANTIALIAS       RenderState = 161 // Bool, each sample has its own coverage; TRUE
	RS_MULTISAMPLEMASK            RenderState = 162 // DWORD, a bit for each sample; 0xffffffff
	RS_PATCHEDGESTYLE             RenderState = 163 // PatchEdgeStyle, no effect; DISCRETE
	RS_DEBUGMONITORTOKEN          RenderState = 165 // DebugMonitorToken, no effect; ENABLE
	RS_POINTSIZE_MAX              RenderState = 166 // float; the caps' MaxPointSize
	RS_INDEXEDVERTEXBLENDENABLE   RenderState = 167 // Bool; FALSE
	RS_COLORWRITEENABLE           RenderState = 168 // ColorWriteEnable; all four
	RS_TWEENFACTOR                RenderState = 170 // float; 0
	RS_BLENDOP                    RenderState = 171 // BlendOp; ADD
	RS_POSITIONDEGREE             RenderState = 172 // Degree; CUBIC
	RS_NORMALDEGREE               RenderState = 173 // Degree; LINEAR
	RS_SCISSORTESTENABLE          RenderState = 174 // Bool; FALSE
	RS_SLOPESCALEDEPTHBIAS        RenderState = 175 // float; 0
	RS_ANTIALIASEDLINEENABLE      RenderState = 176 // Bool, no effect; FALSE
	RS_MINTESSELLATIONLEVEL       RenderState = 178 // float, no effect; 1
	RS_MAXTESSELLATIONLEVEL       RenderState = 179 // float, no effect; 1
	RS_ADAPTIVETESS_X             RenderState = 180 // float, no effect; 0
	RS_ADAPTIVETESS_Y             RenderState = 181 // float, no effect; 0
	RS_ADAPTIVETESS_Z             RenderState = 182 // float, no effect; 1
	RS_ADAPTIVETESS_W             RenderState = 183 // float, no effect; 0
	RS_ENABLEADAPTIVETESSELLATION RenderState = 184 // Bool, no effect; FALSE
	RS_TWOSIDEDSTENCILMODE        RenderState = 185 // Bool, counter-clockwise triangles use the CCW states; FALSE
	RS_CCW_STENCILFAIL            RenderState = 186 // StencilOp; KEEP
	RS_CCW_STENCILZFAIL           RenderState = 187 // StencilOp; KEEP
	RS_CCW_STENCILPASS            RenderState = 188 // StencilOp; KEEP
	RS_CCW_STENCILFUNC            RenderState = 189 // CmpFunc; ALWAYS
	RS_COLORWRITEENABLE1          RenderState = 190 // ColorWriteEnable; all four
	RS_COLORWRITEENABLE2          RenderState = 191 // ColorWriteEnable; all four
	RS_COLORWRITEENABLE3          RenderState = 192 // ColorWriteEnable; all four
	RS_BLENDFACTOR                RenderState = 193 // Color; 0xffffffff
	RS_SRGBWRITEENABLE            RenderState = 194 // Bool; FALSE
	RS_DEPTHBIAS                  RenderState = 195 // float, on depth's scale of 0 to 1; 0
	RS_WRAP8                      RenderState = 198 // Wrap; 0
	RS_WRAP9                      RenderState = 199 // Wrap; 0
	RS_WRAP10                     RenderState = 200 // Wrap; 0
	RS_WRAP11                     RenderState = 201 // Wrap; 0
	RS_WRAP12                     RenderState = 202 // Wrap; 0
	RS_WRAP13                     RenderState = 203 // Wrap; 0
	RS_WRAP14                     RenderState = 204 // Wrap; 0
	RS_WRAP15                     RenderState = 205 // Wrap; 0
	RS_SEPARATEALPHABLENDENABLE   RenderState = 206 // Bool, alpha uses the next three states; FALSE
	RS_SRCBLENDALPHA              RenderState = 207 // Blend; ONE
	RS_DESTBLENDALPHA             RenderState = 208 // Blend; ZERO
	RS_BLENDOPALPHA               RenderState = 209 // BlendOp; ADD
)

// ZBufferType is the value of RS_ZENABLE, which takes a [Bool] too.
type ZBufferType uint32

// The values of ZBufferType.
const (
	ZB_FALSE ZBufferType = 0
	ZB_TRUE  ZBufferType = 1
	ZB_USEW  ZBufferType = 2 // acts as ZB_TRUE: there is no w-buffer
)

// FillMode is the value of RS_FILLMODE.
type FillMode uint32

// The values of FillMode.
const (
	FILL_POINT     FillMode = 1 // a point at each corner
	FILL_WIREFRAME FillMode = 2
	FILL_SOLID     FillMode = 3
)

// ShadeMode is the value of RS_SHADEMODE.
type ShadeMode uint32

// The values of ShadeMode.
const (
	SHADE_FLAT    ShadeMode = 1 // the colours of the first vertex
	SHADE_GOURAUD ShadeMode = 2
	SHADE_PHONG   ShadeMode = 3 // draws as GOURAUD
)

// Cull is the value of RS_CULLMODE: the winding, on screen, of the triangles to remove.
type Cull uint32

// The values of Cull.
const (
	CULL_NONE Cull = 1
	CULL_CW   Cull = 2
	CULL_CCW  Cull = 3
)

// CmpFunc is an alpha, depth or stencil test. The incoming value is on the left.
type CmpFunc uint32

// The values of CmpFunc.
const (
	CMP_NEVER        CmpFunc = 1
	CMP_LESS         CmpFunc = 2
	CMP_EQUAL        CmpFunc = 3
	CMP_LESSEQUAL    CmpFunc = 4
	CMP_GREATER      CmpFunc = 5
	CMP_NOTEQUAL     CmpFunc = 6
	CMP_GREATEREQUAL CmpFunc = 7
	CMP_ALWAYS       CmpFunc = 8
)

// StencilOp is a change to a stored stencil value.
type StencilOp uint32

// The values of StencilOp.
const (
	STENCILOP_KEEP    StencilOp = 1
	STENCILOP_ZERO    StencilOp = 2
	STENCILOP_REPLACE StencilOp = 3 // with RS_STENCILREF
	STENCILOP_INCRSAT StencilOp = 4 // adds 1, and stops at 255
	STENCILOP_DECRSAT StencilOp = 5 // subtracts 1, and stops at 0
	STENCILOP_INVERT  StencilOp = 6 // flips every bit
	STENCILOP_INCR    StencilOp = 7 // adds 1, and wraps round
	STENCILOP_DECR    StencilOp = 8 // subtracts 1, and wraps round
)

// Blend is a factor of frame-buffer blending.
type Blend uint32

// The values of Blend.
const (
	BLEND_ZERO            Blend = 1
	BLEND_ONE             Blend = 2
	BLEND_SRCCOLOR        Blend = 3
	BLEND_INVSRCCOLOR     Blend = 4 // each INV factor is 1 minus the plain one
	BLEND_SRCALPHA        Blend = 5
	BLEND_INVSRCALPHA     Blend = 6
	BLEND_DESTALPHA       Blend = 7 // 1 on a target without alpha
	BLEND_INVDESTALPHA    Blend = 8
	BLEND_DESTCOLOR       Blend = 9
	BLEND_INVDESTCOLOR    Blend = 10
	BLEND_SRCALPHASAT     Blend = 11 // min(source alpha, 1 − destination alpha); 1 for alpha
	BLEND_BOTHSRCALPHA    Blend = 12 // source only; sets the destination factor too
	BLEND_BOTHINVSRCALPHA Blend = 13 // source only; sets the destination factor too
	BLEND_BLENDFACTOR     Blend = 14 // RS_BLENDFACTOR
	BLEND_INVBLENDFACTOR  Blend = 15
)

// BlendOp joins the two terms of frame-buffer blending.
type BlendOp uint32

// The values of BlendOp.
const (
	BLENDOP_ADD         BlendOp = 1
	BLENDOP_SUBTRACT    BlendOp = 2 // source − destination
	BLENDOP_REVSUBTRACT BlendOp = 3 // destination − source
	BLENDOP_MIN         BlendOp = 4 // ignores the factors
	BLENDOP_MAX         BlendOp = 5 // ignores the factors
)

// ColorWriteEnable is the set of channels that draws may change.
//
//names:flags
type ColorWriteEnable uint32

// The ColorWriteEnable flags.
const (
	COLORWRITEENABLE_RED   ColorWriteEnable = 0x1
	COLORWRITEENABLE_GREEN ColorWriteEnable = 0x2
	COLORWRITEENABLE_BLUE  ColorWriteEnable = 0x4
	COLORWRITEENABLE_ALPHA ColorWriteEnable = 0x8
)

// FogMode is a formula that turns distance into fog.
type FogMode uint32

// The values of FogMode.
const (
	FOG_NONE   FogMode = 0 // if both modes are NONE, the factor is the vertex's specular alpha
	FOG_EXP    FogMode = 1 // exp(−d·density)
	FOG_EXP2   FogMode = 2 // exp(−(d·density)²)
	FOG_LINEAR FogMode = 3 // (end − d) / (end − start)
)

// MaterialColorSource says where lighting finds one of its material colours.
type MaterialColorSource uint32

// The values of MaterialColorSource.
const (
	MCS_MATERIAL MaterialColorSource = 0
	MCS_COLOR1   MaterialColorSource = 1 // the vertex's diffuse colour
	MCS_COLOR2   MaterialColorSource = 2 // the vertex's specular colour
)

// VertexBlendFlags is the value of RS_VERTEXBLEND. With n stored weights a vertex blends
// n+1 matrices.
type VertexBlendFlags uint32

// The values of VertexBlendFlags.
const (
	VBF_DISABLE  VertexBlendFlags = 0
	VBF_1WEIGHTS VertexBlendFlags = 1
	VBF_2WEIGHTS VertexBlendFlags = 2
	VBF_3WEIGHTS VertexBlendFlags = 3
	VBF_TWEENING VertexBlendFlags = 255 // blends two positions and normals by RS_TWEENFACTOR
	VBF_0WEIGHTS VertexBlendFlags = 256 // one matrix, chosen by the first index
)

// PatchEdgeStyle is the value of RS_PATCHEDGESTYLE.
type PatchEdgeStyle uint32

// The values of PatchEdgeStyle.
const (
	PATCHEDGE_DISCRETE   PatchEdgeStyle = 0
	PATCHEDGE_CONTINUOUS PatchEdgeStyle = 1
)

// Degree is the value of RS_POSITIONDEGREE and RS_NORMALDEGREE.
type Degree uint32

// The values of Degree.
const (
	DEGREE_LINEAR    Degree = 1
	DEGREE_QUADRATIC Degree = 2
	DEGREE_CUBIC     Degree = 3
	DEGREE_QUINTIC   Degree = 5
)

// DebugMonitorToken is the value of RS_DEBUGMONITORTOKEN.
type DebugMonitorToken uint32

// The values of DebugMonitorToken.
const (
	DMT_ENABLE  DebugMonitorToken = 0
	DMT_DISABLE DebugMonitorToken = 1
)

// TransformState names a matrix. See also [TS_WORLDMATRIX].
type TransformState uint32

// The values of TransformState.
const (
	TS_VIEW       TransformState = 2
	TS_PROJECTION TransformState = 3
	TS_TEXTURE0   TransformState = 16 // of stage 0; see TSS_TEXTURETRANSFORMFLAGS
	TS_TEXTURE1   TransformState = 17
	TS_TEXTURE2   TransformState = 18
	TS_TEXTURE3   TransformState = 19
	TS_TEXTURE4   TransformState = 20
	TS_TEXTURE5   TransformState = 21
	TS_TEXTURE6   TransformState = 22
	TS_TEXTURE7   TransformState = 23
	TS_WORLD      TransformState = 256 // TS_WORLDMATRIX(0)
	TS_WORLD1     TransformState = 257
	TS_WORLD2     TransformState = 258
	TS_WORLD3     TransformState = 259
)

// LightType is the kind of a [Light].
type LightType uint32

// The values of LightType.
const (
	LIGHT_POINT       LightType = 1
	LIGHT_SPOT        LightType = 2
	LIGHT_DIRECTIONAL LightType = 3
)

// ClearFlags selects what [Device.Clear] clears.
//
//names:flags
type ClearFlags uint32

// The ClearFlags flags.
const (
	CLEAR_TARGET  ClearFlags = 0x1
	CLEAR_ZBUFFER ClearFlags = 0x2
	CLEAR_STENCIL ClearFlags = 0x4
)

// StateBlockType selects what [Device.CreateStateBlock] captures.
type StateBlockType uint32

// The values of StateBlockType.
const (
	SBT_ALL         StateBlockType = 1 // both, and textures, streams, transforms, material, viewport and the rest
	SBT_PIXELSTATE  StateBlockType = 2 // the cascade, samplers, tests and blending
	SBT_VERTEXSTATE StateBlockType = 3 // lights, fog, culling, points, coordinates and the declaration
)
