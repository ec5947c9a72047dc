package lang

import (
	"math"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/names"
)

// otherConstants are the headers' constants that belong to no type of package d3d9 or caps.
var otherConstants = map[string]uint32{
	"TRUE": 1, "FALSE": 0, "true": 1, "false": 0, "NULL": 0, "nullptr": 0, "D3D_OK": 0, "S_OK": 0,

	"D3DDMAPSAMPLER":           d3d9.DMAPSAMPLER,
	"D3DVERTEXTEXTURESAMPLER0": d3d9.VERTEXTEXTURESAMPLER0, "D3DVERTEXTEXTURESAMPLER1": d3d9.VERTEXTEXTURESAMPLER1,
	"D3DVERTEXTEXTURESAMPLER2": d3d9.VERTEXTEXTURESAMPLER2, "D3DVERTEXTEXTURESAMPLER3": d3d9.VERTEXTEXTURESAMPLER3,

	"D3DTS_WORLD1": 257, "D3DTS_WORLD2": 258, "D3DTS_WORLD3": 259,
	"D3DCLIPPLANE0": 1 << 0, "D3DCLIPPLANE1": 1 << 1, "D3DCLIPPLANE2": 1 << 2,
	"D3DCLIPPLANE3": 1 << 3, "D3DCLIPPLANE4": 1 << 4, "D3DCLIPPLANE5": 1 << 5,
	"D3DFVF_TEXTUREFORMAT1": 3, "D3DFVF_TEXTUREFORMAT2": 0, "D3DFVF_TEXTUREFORMAT3": 1, "D3DFVF_TEXTUREFORMAT4": 2,
	"D3DFVF_TEXCOUNT_SHIFT": 8, "D3DFVF_RESERVED0": 0x1, "D3DFVF_RESERVED2": 0x6000,
	"D3DDP_MAXTEXCOORD": 8, "D3DMAXUSERCLIPPLANES": 32, "MAXD3DDECLLENGTH": 64, "MAXD3DDECLUSAGEINDEX": 15,
	"D3DRENDERSTATE_WRAPBIAS": 128, "D3DBACKBUFFER_TYPE_MONO": 0, "D3DGETDATA_FLUSH": 1,
	"D3DSTREAMSOURCE_INDEXEDDATA": 1 << 30, "D3DSTREAMSOURCE_INSTANCEDATA": 2 << 30,
	"MAXD3DDECLMETHOD": 6, "MAXD3DDECLTYPE": 17, "MAXD3DDECLUSAGE": 13, "D3D_MAX_SIMULTANEOUS_RENDERTARGETS": 4,

	// Values of Direct3D 8 and 9Ex, so that it is the device that refuses them, as ExpectError can check.
	"D3DBLEND_SRCCOLOR2": 16, "D3DBLEND_INVSRCCOLOR2": 17,
	"D3DTEXF_FLATCUBIC": 4, "D3DTEXF_GAUSSIANCUBIC": 5, "D3DTEXF_CONVOLUTIONMONO": 8,
	"D3DFMT_D32_LOCKABLE": 84, "D3DFMT_S8_LOCKABLE": 85, "D3DFMT_A1": 118,
	"D3DFMT_A2B10G10R10_XR_BIAS": 119, "D3DFMT_BINARYBUFFER": 199,

	"D3DERR_CONFLICTINGTEXTUREFILTER": 0x8876081e, "D3DERR_UNSUPPORTEDFACTORVALUE": 0x8876081f,
	"D3DERR_CONFLICTINGTEXTUREPALETTE": 0x88760826, "D3DERR_NOTFOUND": 0x88760866, "D3DERR_MOREDATA": 0x88760867,
	"D3DERR_DEVICENOTRESET": 0x88760869, "D3DERR_INVALIDDEVICE": 0x8876086b, "D3DERR_DRIVERINVALIDCALL": 0x8876086d,
	"D3DERR_WASSTILLDRAWING": 0x8876021c,
}

// sizedEnums end in a _FORCE_DWORD, which is no valid value and so suits ExpectError.
const sizedEnums = `BLEND BLENDOP CMP CUBEMAP_FACE CULL DEGREE DMT FILL FMT FOG LIGHT MCS MULTISAMPLE PATCHEDGE
	POOL PT RS RTYPE SAMP SBT SHADE STENCILOP TADDRESS TEXF TOP TS TSS TTFF ZB`

var codes = []d3d9.Code{
	d3d9.ErrOutOfVideoMemory, d3d9.ErrWrongTextureFormat, d3d9.ErrUnsupportedColorOperation, d3d9.ErrUnsupportedColorArg,
	d3d9.ErrUnsupportedAlphaOperation, d3d9.ErrUnsupportedAlphaArg, d3d9.ErrTooManyOperations, d3d9.ErrConflictingRenderState,
	d3d9.ErrUnsupportedTextureFilter, d3d9.ErrDriverInternalError, d3d9.ErrDeviceLost, d3d9.ErrNotAvailable,
	d3d9.ErrInvalidCall,
}

var constants = func() map[string]Value {
	all := map[string]Value{
		"D3DX_PI": float(math.Pi), "FLT_MAX": float(math.MaxFloat32), "INFINITY": float(math.Inf(1)), "NAN": float(math.NaN()),
	}
	for _, t := range names.All {
		for _, c := range t.Constants {
			all["D3D"+c.Name] = dword(c.Value)
		}
	}
	for name, value := range otherConstants {
		all[name] = dword(value)
	}
	for enum := range strings.FieldsSeq(sizedEnums) {
		all["D3D"+enum+"_FORCE_DWORD"] = dword(math.MaxInt32)
	}
	for _, code := range codes {
		all[code.Error()] = dword(uint32(code))
	}
	return all
}()
