package batch

import (
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Features is what differs between GL drivers. The executor finds them as it starts, and they never change.
type Features struct {
	Name                    string
	TextureSize, VolumeSize int
	ArrayLayers             int
	UniformAlignment        int
	SampleCounts            []int // above 1

	// WebGL lacks much: base vertices, BGRA, strides above 255, the first vertex for flat
	// shading, targets of different sizes, and the switches from DepthClamp on.
	WebGL    bool
	Software bool // it draws on the processor
	S3TC     bool
	Unorm16  bool
	Binaries bool // of programs

	Lacks            driver.Lacks
	UnfilteredFloats bool // samplers cannot filter 32-bit floats

	Measured
}

// Measured is what GL leaves to the driver and has no query for.
type Measured struct {
	OwnsLowEdge  bool // a pixel centre on a horizontal edge goes to the triangle of higher y
	OwnsLeftEdge bool // and one on a vertical edge to the triangle of higher x
	ExactEdges   bool // and vertices snap to Direct3D's grid
	// Under clip control's upper-left origin that edge still has the centre, so a host's
	// framebuffer can be drawn into by Direct3D's rule exactly.
	FlipsExactly bool
	DepthSteps   float32 // units of glPolygonOffset in the range of depth
	// FloatDepth says that WebGL keeps depth as floats, so that those units shrink with the depth.
	FloatDepth bool
	// ScissorLeaks says that, with multisampling, triangles reach samples just outside the scissor.
	ScissorLeaks bool
	// CompilesAtDraw says that a program is compiled again when it first meets each combination
	// of blend and sampler state. It is measured only for compiling in the background.
	CompilesAtDraw bool
}

// Transfer is how texels travel to and from an uncompressed format.
type Transfer struct {
	Format       pixel.Format
	Layout, Kind gl.Enum
}

// RGBABytes suits 8-bit formats on any driver.
var RGBABytes = Transfer{pixel.A8B8G8R8, gl.RGBA, gl.UNSIGNED_BYTE}

// Transfer returns that of a format.
func (f *Features) Transfer(format gl.Enum) Transfer {
	switch format {
	case gl.RGBA16:
		return Transfer{pixel.A16B16G16R16, gl.RGBA, gl.UNSIGNED_SHORT}
	case gl.RGBA16F, gl.RGBA32F:
		return Transfer{pixel.A32B32G32R32F, gl.RGBA, gl.FLOAT}
	case gl.DEPTH24_STENCIL8:
		return Transfer{pixel.D24S8, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8}
	}
	if f.WebGL {
		return RGBABytes
	}
	return Transfer{pixel.A8R8G8B8, gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV}
}

// Compressed reports whether a format holds blocks.
func Compressed(format gl.Enum) bool {
	return format >= gl.COMPRESSED_RGBA_S3TC_DXT1_EXT && format <= gl.COMPRESSED_RGBA_S3TC_DXT5_EXT ||
		format >= gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT && format <= gl.COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT
}
