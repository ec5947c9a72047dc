// Package blocks is the data that programs read. Each struct has the std140 layout of a uniform
// block, and shaders/generated.glsl declares that block with the same names.
package blocks

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

//go:generate go test . -run TestGeneratedGLSLIsCurrent -update

// Bool is a GLSL bool.
type Bool int32

// BoolOf converts a Go bool.
func BoolOf(b bool) Bool {
	if b {
		return 1
	}
	return 0
}

// Constants is what seldom changes from one draw to the next.
type Constants struct {
	Projection     mgl32.Mat4
	ClipToPixels   mgl32.Vec4 `glsl:"scale in xy and offset in zw: the viewport"`
	PixelsToTarget mgl32.Vec4 `glsl:"the same for the half pixel and the direction of y"`
	FogColor       pixel.RGBA
	FogRange       mgl32.Vec3 `glsl:"start, end, density"`
	CulledWinding  float32    `glsl:"1 for clockwise, -1 for counter-clockwise, 0 for neither"`
	PointSizes     mgl32.Vec3 `glsl:"RS_POINTSIZE, least, greatest"`
	ViewportHeight float32
	PointScales    mgl32.Vec3 `glsl:"A, B, C"`
	LastPixel      float32
	DepthRange     mgl32.Vec2 `glsl:"MinZ and MaxZ - MinZ"`
	AlphaTest      mgl32.Vec2 `glsl:"the reference, and the steps in which it counts"`
	LineDepthBias  mgl32.Vec2 `glsl:"constant and slope, for wireframe"`
	FogDepthBias   mgl32.Vec2 `glsl:"the same, for solid triangles"`
	ClipsDepth     float32
	FlippedHeight  float32 `glsl:"the target's height if gl_FragCoord.y grows up the picture, and otherwise 0"`
	FloatTarget    Bool    `glsl:"target 0 keeps colours outside 0 to 1"`

	VertexDepthBias float32 `glsl:"RS_DEPTHBIAS before the viewport, where the rasteriser cannot add it"`

	ClipPlanes    [driver.ClipPlanes]mgl32.Vec4 `glsl:"the enabled ones"`
	StageConstant [driver.Stages]pixel.RGBA
	BumpMatrix    [driver.Stages]mgl32.Vec4 `glsl:"M00, M01, M10, M11"`
	BumpLuminance [driver.Stages]mgl32.Vec4 `glsl:"scale and offset"`
	DrawnArea     mgl32.Vec4                `glsl:"left, top, right and bottom, in pixels"`
}

// Lights is the enabled lights, in camera space.
type Lights struct {
	AmbientLight pixel.RGBA
	Lights       [driver.Lights]Light `glsl:"directional, then point, then spot"`
}

// Light is one of them.
type Light struct {
	Diffuse     mgl32.Vec3
	Range       float32
	Specular    mgl32.Vec3
	Falloff     float32
	Ambient     mgl32.Vec3
	CosInner    float32
	Position    mgl32.Vec3
	CosOuter    float32
	Direction   mgl32.Vec3
	_           float32
	Attenuation mgl32.Vec3
	_           float32
}

// Samplings has the sampler states that OpenGL's samplers lack.
type Samplings struct {
	Samplings [driver.Samplers]Sampling
}

// Sampling is those of one sampler.
type Sampling struct {
	TieBreak   float32 `glsl:"see settled"`
	MostProbes float32 `glsl:"SAMP_MAXANISOTROPY"`
	Bias       float32 `glsl:"SAMP_MIPMAPLODBIAS"`
	BaseLevel  float32 `glsl:"the level of the texture that OpenGL has as level 0"`
}

// Filterings has the other sampler states, for programs that filter texels themselves.
type Filterings struct {
	Filterings [driver.Samplers]Filtering
}

// Filtering is those of one sampler.
type Filtering struct {
	Border                          pixel.RGBA
	Address                         [3]int32
	LastLevel                       int32
	MagLinear, MinLinear, MipLinear Bool
	DecodesSRGB                     Bool `glsl:"the palette's colours"`
}

// TexturePalette is the current palette of P8 and A8P8.
type TexturePalette struct {
	PaletteEntries [len(pixel.Palette{}) / 4]Texel `glsl:"four D3DCOLORs each"`
}

// PixelConstants is what [AppendConstants] gives for a pixel shader.
type PixelConstants struct {
	PixelConstants [256]Texel
}

// Switches tells a general program what others have built in.
type Switches struct {
	StoredWeights, IndexSource   int32
	TweensPosition, TweensNormal Bool
	HasNormal, Normalizes        Bool
	LocalViewer, AddsSpecular    Bool

	DiffuseMaterial, AmbientMaterial, SpecularMaterial, EmissiveMaterial int32

	DirectionalEnd, PointEnd, SpotEnd int32 `glsl:"where the lights of this kind end"`
	StageCount                        int32

	DiffuseSource, SpecularSource   int32
	VertexFogSource, PixelFogSource int32
	FogFormula, AlphaTestFunction   int32
	_                               [2]int32

	StageSwitches [driver.Stages]StageSwitch
}

// StageSwitch is the switches of one stage.
type StageSwitch struct {
	Generator    int32
	Location     int32 `glsl:"which of the eight attributes of coordinates it reads"`
	Size, Count  int32 `glsl:"components of the source, and of the matrix's result or 0"`
	Color, Alpha Operation
	HasTexture   Bool
	Divisor      int32 `glsl:"a component, or -1"`
	Bump         int32 `glsl:"the operation of the stage before, or 0"`
	ToTemp       Bool
}

// Operation is the colour or the alpha half of a stage.
type Operation struct {
	Args [3]int32
	Op   int32
}

// Block numbers the uniform blocks, and is the binding point of each.
type Block int

// The blocks.
const (
	ConstantsBlock Block = iota
	LightsBlock
	SwitchesBlock
	SamplingsBlock
	FilteringsBlock
	TexturePaletteBlock
	PixelConstantsBlock
	Count
)
