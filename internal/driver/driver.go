// Package driver is the seam between package d3d9, which validates calls and records state,
// and the renderers, which draw. Whatever crosses it is valid: every range lies inside its
// buffer or image, and every enum is one of its values.
//
// Enums cross as their Direct3D numbers, because their types belong to d3d9, which imports
// this package.
package driver

import (
	"errors"
	"image"

	"github.com/cascade9/cascade9/internal/pixel"
)

// Driver is a renderer at work for one device. It may put work off, but must act as if each
// call were done at once, and so must copy whatever it keeps. A failure in such work comes
// back from the next method that returns an error.
type Driver interface {
	Limits() Limits
	Stats() Stats

	CreateTexture(t *Texture) error
	// TextureChanged says that a part of s.Image() was written.
	TextureChanged(s Surface, box pixel.Box)
	DestroyTexture(t *Texture)
	// BufferChanged says that b.Data[start:end] was written.
	BufferChanged(b *Buffer, start, end int)
	DestroyBuffer(b *Buffer)

	// ShaderCreated lets a renderer start on a shader before its first draw.
	ShaderCreated(s *Shader)

	// Draw draws with s. The device clears s.Dirty and s.ChangedWorlds afterwards.
	Draw(s *State, d *Draw)
	// Repeat makes the last draw again with other vertices, which the caller must write at once to the
	// memory that it returns. That draw had one stream and no indices, and no state has changed since.
	// A renderer may return nil and do nothing.
	Repeat() (vertices []byte)
	// ProcessVertices transforms and lights len(out) vertices from d.MinVertex on.
	ProcessVertices(s *State, d *Draw, out []ProcessedVertex)
	Clear(c Clear)
	// Stretch scales a part of any flat, uncompressed surface onto a colour target. It also copies
	// one whole depth target to another, taking the first sample of each pixel if dst has fewer.
	Stretch(dst Surface, to image.Rectangle, src Surface, from image.Rectangle, linear bool)
	// Read copies a whole target to dst. Colours are converted to dst's format. A depth target
	// gives the first sample of each pixel, as pixel.D24S8.
	Read(src Surface, dst pixel.Image) error
	// Write copies src into a colour target that has one sample a pixel, or a whole image of
	// pixel.D24S8 into every sample of a depth target.
	Write(dst Surface, at image.Point, src pixel.Image)
	// Preserve gives the front buffer the picture of the back buffer, which is just like it. If
	// the back buffer is about to be overwritten, the two may simply change places.
	Preserve(front, back *Texture, overwritten bool)

	// CountSamples starts a counter of the samples that pass the depth test, and stops the
	// one that was running.
	CountSamples() Counter
	StopCounting()

	// Present ends a frame, and shows the back buffer if the renderer has somewhere to.
	Present(backBuffer Surface) error
	// Finish waits until everything is drawn.
	Finish() error
	// Close destroys whatever is left.
	Close() error
}

// The failures that a Driver may wrap, which the device turns into Direct3D's codes.
var (
	ErrOutOfMemory = errors.New("the renderer is out of memory")
	ErrLost        = errors.New("the renderer lost its context")
)

// Counter counts samples for occlusion queries.
type Counter interface {
	// Result waits for the count of a stopped counter.
	Result() (uint64, error)
	Release()
}

// Limits is what differs between renderers.
type Limits struct {
	Name         string
	TextureSize  int
	VolumeSize   int
	SampleCounts []int // above 1

	// HostsBackBuffer says that the back buffer is the framebuffer of a host program, whose
	// picture the device cannot keep.
	HostsBackBuffer bool

	Lacks Lacks
}

// Lacks is what a renderer on WebGL cannot do, and the device must not claim.
type Lacks struct {
	OcclusionQueries  bool
	MultisampleSwitch bool // RS_MULTISAMPLEANTIALIAS and RS_MULTISAMPLEMASK
	FloatTargets      bool // of more than 8 bits a channel
	FloatBlending     bool // in targets of 32-bit floats
	IndependentMasks  bool // RS_COLORWRITEENABLE1 to 3
}

// Stats counts a renderer's work since it was opened.
type Stats struct {
	Draws           int // draw calls made to the graphics API
	Programs        int // programs ready for use
	PendingPrograms int // programs being compiled in the background
}

// Clear sets a rectangle of a colour target, a depth target or both, ignoring all masks.
type Clear struct {
	Rect                  image.Rectangle
	Target, DepthBuffer   Surface // either may be empty if it is not cleared
	Color, Depth, Stencil bool
	ColorValue            pixel.RGBA
	DepthValue            float32
	StencilValue          uint8
}

// Renderer makes drivers. It has no exported methods, so that d3d9 can hand it to users
// without promising them this package.
type Renderer struct {
	open func() (Driver, error)
}

// NewRenderer returns a Renderer that calls open for each device.
func NewRenderer(open func() (Driver, error)) Renderer { return Renderer{open} }

// Open starts a driver.
func Open(r Renderer) (Driver, error) {
	if r.open == nil {
		return nil, errors.New("no renderer was given")
	}
	return r.open()
}
