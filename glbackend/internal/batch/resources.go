package batch

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Storage describes a GL texture or renderbuffer.
type Storage struct {
	Target               gl.Enum // RENDERBUFFER only if it is multisampled
	Format               gl.Enum
	Width, Height, Depth int // Depth counts the layers of an array
	Levels, Samples      int
}

// Owner says whose memory a texture is.
type Owner uint8

// The owners.
const (
	Own         Owner = iota
	HostTexture       // the next that the host has offered
	HostColor         // the host's framebuffer, which has its bottom row first
	HostDepth         // beside HostColor, that framebuffer's depth buffer; beside any other target, our own
)

// NewTexture makes a texture. Its memory is taken when it is first used.
type NewTexture struct {
	Texture Texture
	Storage Storage
	Owner   Owner
}

// Image is one level of one layer of a texture. A cube's faces count as layers. The zero Image is none.
type Image struct {
	Texture      Texture
	Level, Layer int32
}

// Extent is a part of Batch.Bytes.
type Extent struct{ Start, End int }

// Upload puts texels into an image. They are compressed blocks, or as Features.Transfer says.
type Upload struct {
	To   Image
	Box  pixel.Box
	Data Extent
}

// Channels is a set of colour channels, with red as the lowest bit.
type Channels uint8

// AllChannels has all four.
const AllChannels Channels = 0b1111

// Clear sets a rectangle of one or both images.
type Clear struct {
	Color, Depth Image
	Rect         image.Rectangle
	Buffers      gl.Enum // as glClear takes them
	ColorValue   pixel.RGBA
	DepthValue   float32
	StencilValue uint8
}

// Copy scales a part of one image onto another. It copies the values that are stored, with no sRGB conversion.
type Copy struct {
	Source, Target Image
	From, To       image.Rectangle
	Linear         bool
	Channels       Channels // none for depth and stencil
}

// Read copies a whole image, top row first. Samples are averaged, or for depth the first is taken.
type Read struct {
	From Image
	As   Transfer
}

// NewBuffer makes a buffer.
type NewBuffer struct {
	Buffer           Buffer
	Size             int
	Indices, Dynamic bool
}

// Write puts bytes into a buffer.
type Write struct {
	To     Buffer
	Offset int
	Data   Extent
}

// NewSampler makes a sampler.
type NewSampler struct {
	Sampler  Sampler
	Address  [3]gl.Enum
	Min, Mag gl.Enum
	Bias     float32
	Border   pixel.RGBA
	Compares bool
}

// Compile starts a program. Unless that is in the background, the batch's draws may use it.
type Compile struct {
	Program          Program
	Vertex, Fragment string // only the first time that the program is asked for
	When             When
}

// When says how soon a program is wanted.
type When uint8

// The times.
const (
	ForDraws   When = iota // its first draw waits for it
	Now                    // before the batch ends
	Rehearsed              // as Now, and with a first draw that shows nothing
	Background             // see Replies.Compiled; a draw that comes sooner waits for it
)
