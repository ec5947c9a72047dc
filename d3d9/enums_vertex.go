package d3d9

// PrimitiveType says how a draw joins its vertices.
type PrimitiveType uint32

// The values of PrimitiveType.
const (
	PT_POINTLIST     PrimitiveType = 1
	PT_LINELIST      PrimitiveType = 2
	PT_LINESTRIP     PrimitiveType = 3
	PT_TRIANGLELIST  PrimitiveType = 4
	PT_TRIANGLESTRIP PrimitiveType = 5 // each vertex makes a triangle with the two before it
	PT_TRIANGLEFAN   PrimitiveType = 6 // each vertex makes one with the one before it and the first
)

// FVF is a flexible vertex format: a position type, joined by | to the parts that follow
// it in a vertex.
//
//names:flags 0x400e 0xf00
type FVF uint32

// The parts of a vertex. In memory their order is position, blend weights and indices,
// normal, point size, diffuse, specular, coordinate sets.
const (
	FVF_POSITION_MASK     FVF = 0x400e // the bits of the position type
	FVF_XYZ               FVF = 0x2    // three floats
	FVF_XYZRHW            FVF = 0x4    // already in pixels; neither transformed nor lit
	FVF_XYZB1             FVF = 0x6    // a position and one DWORD of blend weights or indices
	FVF_XYZB2             FVF = 0x8    // and two, and so on
	FVF_XYZB3             FVF = 0xa
	FVF_XYZB4             FVF = 0xc
	FVF_XYZB5             FVF = 0xe    // the fifth always holds indices
	FVF_XYZW              FVF = 0x4002 // four floats; w is taken as 1
	FVF_NORMAL            FVF = 0x10   // three floats
	FVF_PSIZE             FVF = 0x20   // a float, in place of RS_POINTSIZE
	FVF_DIFFUSE           FVF = 0x40   // a Color
	FVF_SPECULAR          FVF = 0x80   // a Color
	FVF_TEXCOUNT_MASK     FVF = 0xf00  // the bits that count coordinate sets
	FVF_TEX0              FVF = 0x0
	FVF_TEX1              FVF = 0x100 // one set, of two floats unless FVF_TEXCOORDSIZEn says otherwise
	FVF_TEX2              FVF = 0x200
	FVF_TEX3              FVF = 0x300
	FVF_TEX4              FVF = 0x400
	FVF_TEX5              FVF = 0x500
	FVF_TEX6              FVF = 0x600
	FVF_TEX7              FVF = 0x700
	FVF_TEX8              FVF = 0x800
	FVF_LASTBETA_UBYTE4   FVF = 0x1000 // the last such DWORD holds four matrix indices, lowest byte first
	FVF_LASTBETA_D3DCOLOR FVF = 0x8000 // the same, in the order red, green, blue, alpha
)

// DeclType is the data type of a [VertexElement].
type DeclType uint32

// The values of DeclType.
const (
	DECLTYPE_FLOAT1    DeclType = 0 // missing components are those of (0, 0, 0, 1)
	DECLTYPE_FLOAT2    DeclType = 1
	DECLTYPE_FLOAT3    DeclType = 2
	DECLTYPE_FLOAT4    DeclType = 3
	DECLTYPE_D3DCOLOR  DeclType = 4 // a Color, read as red, green, blue, alpha
	DECLTYPE_UBYTE4    DeclType = 5 // whole numbers, 0 to 255
	DECLTYPE_SHORT2    DeclType = 6 // whole numbers, signed
	DECLTYPE_SHORT4    DeclType = 7
	DECLTYPE_UBYTE4N   DeclType = 8 // N scales to 0 to 1, or if signed to −1 to 1
	DECLTYPE_SHORT2N   DeclType = 9
	DECLTYPE_SHORT4N   DeclType = 10
	DECLTYPE_USHORT2N  DeclType = 11
	DECLTYPE_USHORT4N  DeclType = 12
	DECLTYPE_UDEC3     DeclType = 13 // three whole numbers of 10 bits
	DECLTYPE_DEC3N     DeclType = 14 // three signed fractions of 10 bits
	DECLTYPE_FLOAT16_2 DeclType = 15 // half-precision floats
	DECLTYPE_FLOAT16_4 DeclType = 16
	DECLTYPE_UNUSED    DeclType = 17 // in the end marker
)

// DeclMethod says how the tessellator makes a [VertexElement]. DEFAULT and the two lookups
// in the displacement map are supported.
type DeclMethod uint32

// The values of DeclMethod.
const (
	DECLMETHOD_DEFAULT          DeclMethod = 0
	DECLMETHOD_PARTIALU         DeclMethod = 1
	DECLMETHOD_PARTIALV         DeclMethod = 2
	DECLMETHOD_CROSSUV          DeclMethod = 3
	DECLMETHOD_UV               DeclMethod = 4
	DECLMETHOD_LOOKUP           DeclMethod = 5
	DECLMETHOD_LOOKUPPRESAMPLED DeclMethod = 6
)

// DeclUsage is the meaning of a [VertexElement].
type DeclUsage uint32

// The values of DeclUsage.
const (
	DECLUSAGE_POSITION     DeclUsage = 0 // index 1 is the second for tweening
	DECLUSAGE_BLENDWEIGHT  DeclUsage = 1
	DECLUSAGE_BLENDINDICES DeclUsage = 2
	DECLUSAGE_NORMAL       DeclUsage = 3  // index 1 is the second for tweening
	DECLUSAGE_PSIZE        DeclUsage = 4  // point size
	DECLUSAGE_TEXCOORD     DeclUsage = 5  // the index is the set
	DECLUSAGE_TANGENT      DeclUsage = 6  // for vertex shaders
	DECLUSAGE_BINORMAL     DeclUsage = 7  // for vertex shaders
	DECLUSAGE_TESSFACTOR   DeclUsage = 8  // for vertex shaders
	DECLUSAGE_POSITIONT    DeclUsage = 9  // as FVF_XYZRHW
	DECLUSAGE_COLOR        DeclUsage = 10 // index 0 is diffuse, 1 specular
	DECLUSAGE_FOG          DeclUsage = 11 // for vertex shaders
	DECLUSAGE_DEPTH        DeclUsage = 12 // for vertex shaders
	DECLUSAGE_SAMPLE       DeclUsage = 13 // a texel of the displacement map
)

// ProcessVerticesFlags modifies [Device.ProcessVertices].
//
//names:flags
type ProcessVerticesFlags uint32

// The ProcessVerticesFlags flags.
const (
	PV_DONOTCOPYDATA ProcessVerticesFlags = 0x1 // leave alone the parts that vertex processing does not compute
)
