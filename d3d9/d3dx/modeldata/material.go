package modeldata

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// Material is a D3DXMATERIAL, and what later formats say beyond it. A field after Name that is left at zero, as all are
// by a .x file, leaves the matter to the device's states.
type Material struct {
	d3d9.Material // a file that has no ambient colour gives the diffuse
	Map           // the texture of stage 0
	Name          string

	Alpha       AlphaMode
	AlphaCutoff float32 // for AlphaMask
	Sides       Sides
	// Unlit shows the diffuse colour as it is, whatever the lights.
	Unlit bool
	// AmbientFromVertices lets a mesh's diffuse colours stand in for the ambient colour too.
	AmbientFromVertices bool

	// Opacity, if it is not nil, gives its alpha to the Texture that is made of Image or, if it is opaque, its red.
	Opacity *Image
	// Occlusion is a monochrome light map. The red of its Image, at a strength from 0 to 1, becomes the alpha of its
	// Texture.
	Occlusion         Map
	OcclusionStrength float32
	// Glow is added after all lighting. Its Image, times GlowColor, becomes its Texture.
	Glow      Map
	GlowColor d3d9.ColorValue
}

// NewMaterial returns a matt material of one colour.
func NewMaterial(color d3d9.ColorValue) *Material {
	return &Material{Material: d3d9.Material{Diffuse: color, Ambient: color}}
}

// Map is a texture, and how it lies on a mesh.
type Map struct {
	TextureName string // as the file has it
	Image       *Image // nil if there is none, or it was not found
	// Texture is what draws use. Where it is nil, d3dx.CreateModel makes it from Image, in its own copy of the material.
	Texture d3d9.BaseTexture

	Coords int // the set of texture coordinates
	// Transform, unless it is zero, multiplies the column (u, v, 1).
	Transform mgl32.Mat3
	// Sampler, if it is not nil, replaces the device's sampler states.
	Sampler *Sampler
}

// Image is a picture file that has been read but not decoded.
type Image struct {
	Name string // its path in the model's file system or, for one inside the model's file, a label
	Data []byte
}

// WhiteImage returns a picture of one white texel, such as for a Glow of one colour.
func WhiteImage() *Image {
	// An uncompressed TGA file: its type is 2, its sides are 1, and its texel has 24 bits.
	return &Image{Name: "white", Data: []byte{2: 2, 12: 1, 14: 1, 16: 24, 18: 255, 255, 255}}
}

// Sampler says how a texture repeats and is filtered. In the zero value it wraps, and is linear within its top level.
type Sampler struct {
	AddressU, AddressV              d3d9.TextureAddress
	MagFilter, MinFilter, MipFilter d3d9.TextureFilter
}

// AlphaMode says what a material does with the product of its own alpha and its texture's.
type AlphaMode int

// The values of AlphaMode.
const (
	AlphaUnspecified AlphaMode = iota // the device's states decide
	AlphaOpaque                       // the texture's alpha is ignored
	AlphaMask                         // pixels under AlphaCutoff are left out
	AlphaBlend                        // blended over the rest, the farthest mesh first; only solid pixels write depth
)

// Sides says from where a material's faces can be seen. Unless it is unspecified, a frame or skeleton that mirrors its
// mesh does not turn the faces inside out.
type Sides int

// The values of Sides.
const (
	SidesUnspecified Sides = iota // RS_CULLMODE decides
	OneSided                      // RS_CULLMODE hides the back
	TwoSided                      // the back shows too, and is lit as a face of its own
)
