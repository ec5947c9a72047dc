package d3d9

// Format is the bit layout of texels, depth values or indices. Channels are named from the
// most significant bit of a little-endian word. [Device.CheckDeviceFormat] tells which
// formats serve which uses.
type Format uint32

// The values of Format.
const (
	FMT_UNKNOWN       Format = 0
	FMT_R8G8B8        Format = 20
	FMT_A8R8G8B8      Format = 21
	FMT_X8R8G8B8      Format = 22 // X bits are unused; a missing channel reads as 1
	FMT_R5G6B5        Format = 23
	FMT_X1R5G5B5      Format = 24
	FMT_A1R5G5B5      Format = 25
	FMT_A4R4G4B4      Format = 26
	FMT_R3G3B2        Format = 27
	FMT_A8            Format = 28 // its colour reads as black
	FMT_A8R3G3B2      Format = 29
	FMT_X4R4G4B4      Format = 30
	FMT_A2B10G10R10   Format = 31
	FMT_A8B8G8R8      Format = 32
	FMT_X8B8G8R8      Format = 33
	FMT_G16R16        Format = 34
	FMT_A2R10G10B10   Format = 35
	FMT_A16B16G16R16  Format = 36
	FMT_A8P8          Format = 40 // a palette index, with an alpha of its own
	FMT_P8            Format = 41 // an index into the current palette
	FMT_L8            Format = 50 // luminance, read as grey
	FMT_A8L8          Format = 51
	FMT_A4L4          Format = 52
	FMT_V8U8          Format = 60         // signed, for bump mapping
	FMT_L6V5U5        Format = 61         // signed U and V, unsigned luminance
	FMT_X8L8V8U8      Format = 62         // signed U and V, unsigned luminance
	FMT_Q8W8V8U8      Format = 63         // signed
	FMT_V16U16        Format = 64         // signed
	FMT_A2W10V10U10   Format = 67         // signed, but for alpha
	FMT_UYVY          Format = 0x59565955 // video: the bytes U, Y, V, Y for each pair of texels
	FMT_YUY2          Format = 0x32595559 // video: the bytes Y, U, Y, V for each pair of texels
	FMT_DXT1          Format = 0x31545844 // 4×4 blocks of 8 bytes, with 1-bit alpha
	FMT_DXT2          Format = 0x32545844 // decodes as DXT3
	FMT_DXT3          Format = 0x33545844 // 4×4 blocks of 16 bytes, with 4-bit alpha
	FMT_DXT4          Format = 0x34545844 // decodes as DXT5
	FMT_DXT5          Format = 0x35545844 // 4×4 blocks of 16 bytes, with interpolated alpha
	FMT_ATI1          Format = 0x31495441 // 4×4 blocks of 8 bytes, with one channel that reads as grey
	FMT_ATI2          Format = 0x32495441 // 4×4 blocks of 16 bytes, with green and then red
	FMT_INTZ          Format = 0x5a544e49 // as D24S8; a texture of it reads as the depth
	FMT_DF16          Format = 0x36314644 // depth alone; a texture of it reads as the depth, in red
	FMT_DF24          Format = 0x34324644 // the same
	FMT_NULL          Format = 0x4c4c554e // a render target that takes no colour
	FMT_MULTI2_ARGB8  Format = 0x3154454d // not supported
	FMT_G8R8_G8B8     Format = 0x42475247 // not supported
	FMT_R8G8_B8G8     Format = 0x47424752 // not supported
	FMT_D16_LOCKABLE  Format = 70         // not supported
	FMT_D32           Format = 71         // not supported
	FMT_D15S1         Format = 73         // not supported
	FMT_D24S8         Format = 75         // depth and stencil
	FMT_D24X8         Format = 77         // depth alone
	FMT_D24X4S4       Format = 79         // not supported
	FMT_D16           Format = 80         // depth alone
	FMT_L16           Format = 81
	FMT_D32F_LOCKABLE Format = 82  // not supported
	FMT_D24FS8        Format = 83  // not supported
	FMT_VERTEXDATA    Format = 100 // the format of every vertex buffer
	FMT_INDEX16       Format = 101
	FMT_INDEX32       Format = 102
	FMT_Q16W16V16U16  Format = 110 // signed
	FMT_R16F          Format = 111 // F marks floating-point channels
	FMT_G16R16F       Format = 112
	FMT_A16B16G16R16F Format = 113
	FMT_R32F          Format = 114
	FMT_G32R32F       Format = 115
	FMT_A32B32G32R32F Format = 116
	FMT_CxV8U8        Format = 117 // signed U and V of a unit vector, whose third part is computed
)

// Pool is the memory class of a resource, which decides how it may be used.
type Pool uint32

// The values of Pool.
const (
	POOL_DEFAULT   Pool = 0 // render targets and dynamic resources; textures lock only if dynamic
	POOL_MANAGED   Pool = 1 // can be locked and drawn with
	POOL_SYSTEMMEM Pool = 2 // a source or destination of copies
	POOL_SCRATCH   Pool = 3 // can only be locked
)

// Usage says what a resource is for. The QUERY flags are for [Device.CheckDeviceFormat]
// alone.
//
//names:flags
type Usage uint32

// The Usage flags.
const (
	USAGE_RENDERTARGET                   Usage = 0x1
	USAGE_DEPTHSTENCIL                   Usage = 0x2
	USAGE_WRITEONLY                      Usage = 0x8      // a hint for buffers, with no effect
	USAGE_SOFTWAREPROCESSING             Usage = 0x10     // a hint for buffers, with no effect
	USAGE_DONOTCLIP                      Usage = 0x20     // a hint for buffers, with no effect
	USAGE_POINTS                         Usage = 0x40     // a hint for buffers, with no effect
	USAGE_RTPATCHES                      Usage = 0x80     // a hint for buffers, with no effect
	USAGE_NPATCHES                       Usage = 0x100    // a hint for buffers, with no effect
	USAGE_DYNAMIC                        Usage = 0x200    // rewritten often; lets a texture in POOL_DEFAULT be locked
	USAGE_AUTOGENMIPMAP                  Usage = 0x400    // the device makes the lower levels, and hides them
	USAGE_DMAP                           Usage = 0x4000   // a displacement map, for DMAPSAMPLER
	USAGE_QUERY_LEGACYBUMPMAP            Usage = 0x8000   // suits TOP_BUMPENVMAP
	USAGE_QUERY_SRGBREAD                 Usage = 0x10000  // obeys SAMP_SRGBTEXTURE
	USAGE_QUERY_FILTER                   Usage = 0x20000  // can be filtered linearly
	USAGE_QUERY_SRGBWRITE                Usage = 0x40000  // obeys RS_SRGBWRITEENABLE
	USAGE_QUERY_POSTPIXELSHADER_BLENDING Usage = 0x80000  // a target that can be blended into
	USAGE_QUERY_VERTEXTEXTURE            Usage = 0x100000 // can be read by a vertex shader
	USAGE_QUERY_WRAPANDMIP               Usage = 0x200000 // can repeat and have mip levels
)

// LockFlags modifies a lock.
//
//names:flags
type LockFlags uint32

// The LockFlags flags.
const (
	LOCK_READONLY        LockFlags = 0x10   // nothing will be written
	LOCK_NOSYSLOCK       LockFlags = 0x800  // no effect
	LOCK_NOOVERWRITE     LockFlags = 0x1000 // no data that a draw has used will change
	LOCK_DISCARD         LockFlags = 0x2000 // the old contents are not needed
	LOCK_DONOTWAIT       LockFlags = 0x4000 // no effect
	LOCK_NO_DIRTY_UPDATE LockFlags = 0x8000 // UpdateTexture will not copy what is written
)

// ResourceType is the kind of a resource.
type ResourceType uint32

// The values of ResourceType.
const (
	RTYPE_SURFACE       ResourceType = 1
	RTYPE_VOLUME        ResourceType = 2 // a level of a volume texture
	RTYPE_TEXTURE       ResourceType = 3
	RTYPE_VOLUMETEXTURE ResourceType = 4
	RTYPE_CUBETEXTURE   ResourceType = 5
	RTYPE_VERTEXBUFFER  ResourceType = 6
	RTYPE_INDEXBUFFER   ResourceType = 7
)

// CubeMapFace names a face of a [CubeTexture].
type CubeMapFace uint32

// The values of CubeMapFace.
const (
	CUBEMAP_FACE_POSITIVE_X CubeMapFace = 0
	CUBEMAP_FACE_NEGATIVE_X CubeMapFace = 1
	CUBEMAP_FACE_POSITIVE_Y CubeMapFace = 2
	CUBEMAP_FACE_NEGATIVE_Y CubeMapFace = 3
	CUBEMAP_FACE_POSITIVE_Z CubeMapFace = 4
	CUBEMAP_FACE_NEGATIVE_Z CubeMapFace = 5
)

// MultisampleType is a number of samples in each pixel.
type MultisampleType uint32

// The values of MultisampleType.
const (
	MULTISAMPLE_NONE        MultisampleType = 0
	MULTISAMPLE_NONMASKABLE MultisampleType = 1 // the fewest samples above 1 that the renderer has
	MULTISAMPLE_2_SAMPLES   MultisampleType = 2
	MULTISAMPLE_3_SAMPLES   MultisampleType = 3
	MULTISAMPLE_4_SAMPLES   MultisampleType = 4
	MULTISAMPLE_5_SAMPLES   MultisampleType = 5
	MULTISAMPLE_6_SAMPLES   MultisampleType = 6
	MULTISAMPLE_7_SAMPLES   MultisampleType = 7
	MULTISAMPLE_8_SAMPLES   MultisampleType = 8
	MULTISAMPLE_9_SAMPLES   MultisampleType = 9
	MULTISAMPLE_10_SAMPLES  MultisampleType = 10
	MULTISAMPLE_11_SAMPLES  MultisampleType = 11
	MULTISAMPLE_12_SAMPLES  MultisampleType = 12
	MULTISAMPLE_13_SAMPLES  MultisampleType = 13
	MULTISAMPLE_14_SAMPLES  MultisampleType = 14
	MULTISAMPLE_15_SAMPLES  MultisampleType = 15
	MULTISAMPLE_16_SAMPLES  MultisampleType = 16
)

// QueryType is the kind of a [Query]. EVENT and OCCLUSION are supported.
type QueryType uint32

// The values of QueryType.
const (
	QUERYTYPE_VCACHE            QueryType = 4
	QUERYTYPE_RESOURCEMANAGER   QueryType = 5
	QUERYTYPE_VERTEXSTATS       QueryType = 6
	QUERYTYPE_EVENT             QueryType = 8 // waits for earlier draws
	QUERYTYPE_OCCLUSION         QueryType = 9 // counts the samples that pass every test
	QUERYTYPE_TIMESTAMP         QueryType = 10
	QUERYTYPE_TIMESTAMPDISJOINT QueryType = 11
	QUERYTYPE_TIMESTAMPFREQ     QueryType = 12
	QUERYTYPE_PIPELINETIMINGS   QueryType = 13
	QUERYTYPE_INTERFACETIMINGS  QueryType = 14
	QUERYTYPE_VERTEXTIMINGS     QueryType = 15
	QUERYTYPE_PIXELTIMINGS      QueryType = 16
	QUERYTYPE_BANDWIDTHTIMINGS  QueryType = 17
	QUERYTYPE_CACHEUTILIZATION  QueryType = 18
	QUERYTYPE_MEMORYPRESSURE    QueryType = 19
)

// IssueFlags marks one end of a [Query].
//
//names:flags
type IssueFlags uint32

// The IssueFlags flags.
const (
	ISSUE_BEGIN IssueFlags = 0x2
	ISSUE_END   IssueFlags = 0x1
)

// CreateFlags selects a device's vertex processing. The choice changes what the caps
// report, never where the work is done.
//
//names:flags
type CreateFlags uint32

// The CreateFlags flags.
const (
	CREATE_SOFTWARE_VERTEXPROCESSING CreateFlags = 0x20
	CREATE_HARDWARE_VERTEXPROCESSING CreateFlags = 0x40
	CREATE_MIXED_VERTEXPROCESSING    CreateFlags = 0x80 // Device.SetSoftwareVertexProcessing switches
)
