// Package glbackend draws with OpenGL 3.3 on a context that a host program owns. It works in
// whatever GL state the host left, and puts that state back. It needs no cgo on amd64 and arm64.
//
// Packages headless and window make contexts of their own, and share this package's [Options].
//
// Each unique configuration of the pipeline becomes a cached GLSL program. Draws are queued, and
// those that differ only in geometry, matrices, material, shader constants or 2D texture become one GL draw.
package glbackend

import (
	"fmt"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/binding"
)

// CompileMode says when GLSL programs are compiled. Vertex and pixel shaders, points, lines and
// RS_WRAPn have no general program, and compile at their first draw in every mode.
type CompileMode = engine.CompileMode

// The modes.
const (
	// CompileDefault is CompileInBackground in a window, and CompileNow elsewhere.
	CompileDefault CompileMode = engine.CompileDefault
	// CompileNow compiles a program at its first draw, so that pictures repeat exactly.
	CompileNow CompileMode = engine.CompileNow
	// CompileInBackground suits games. A new configuration draws at once through a general
	// program, which is slower and may differ by a level, while its own compiles. Where the general
	// program would first have to be compiled, and a frame has only a few new configurations, they
	// are compiled at once instead. Programs are started and brought in by Present and Finish.
	CompileInBackground CompileMode = engine.CompileInBackground
	// CompileNever draws all that it can through the general program.
	CompileNever CompileMode = engine.CompileNever
)

// Options tunes an OpenGL renderer. The zero value suits most programs. Its fields are:
//
//   - Compile, a [CompileMode].
//   - CacheDir, a directory that keeps compiled programs from one run to the next. Processes may
//     share it, and it may be deleted at any time.
//   - NoExtensions, which uses plain OpenGL 3.3: DXT textures are decompressed, streamed
//     vertices are copied once more, and there is no cache on disk.
//   - NoMerging, which makes one GL draw for each draw call, as is easier to follow in a GL debugger.
//   - Debug, which turns the driver's debug output about wrong use into errors. It has no effect
//     on a host's context.
type Options = engine.Options

// Host describes the program that a device draws inside.
type Host struct {
	// GetProcAddress finds a GL function, as glfw.GetProcAddress does.
	GetProcAddress func(name string) unsafe.Pointer
	// Framebuffer is the GL name of the host's framebuffer; 0 is the window.
	Framebuffer uint32
	// Direct makes that framebuffer the device's back buffer and depth buffer, so that the host's
	// draws and the device's hide each other. The device must have its size. Otherwise the device
	// has buffers of its own, and Present copies the picture to the framebuffer.
	Direct bool
}

// Renderer returns a renderer for [d3d9.CreateDevice] that uses the host's context, which must be
// current on the calling thread during every call of the device and its resources. The host
// must have no query, transform feedback or conditional rendering under way at those times.
//
// Draws are queued: call the device's Present before the host draws again.
func Renderer(host Host, opts Options) d3d9.Renderer {
	load := func() (glapi.Host, error) { return binding.Load(host.GetProcAddress) }
	return engine.Embedded(engine.Host{Load: load, Framebuffer: glapi.Framebuffer(host.Framebuffer), Direct: host.Direct}, opts)
}

// SetFramebuffer replaces a device's [Host.Framebuffer], as a host needs that makes a new one when
// its size changes. Call it before the device's Resize.
func SetFramebuffer(dev *d3d9.Device, name uint32) error {
	if err := engine.Of(dev).SetFramebuffer(glapi.Framebuffer(name)); err != nil {
		return fmt.Errorf("SetFramebuffer: %w (%w)", err, d3d9.ErrInvalidCall)
	}
	return nil
}

// WrapTexture returns a texture that stands for level 0 of one of the host's, which is a
// GL_TEXTURE_2D of GL_RGBA8 and of this size. It can be set on a stage, and its surface can be a
// render target. GL's row 0 is Direct3D's top row. The host still owns it, and may read or change
// it after each Present.
func WrapTexture(dev *d3d9.Device, name uint32, width, height int) (t *d3d9.Texture, err error) {
	refusal := engine.Of(dev).Wrap(glapi.Texture(name), width, height, func() {
		t, err = dev.CreateTexture(width, height, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
	})
	if refusal != nil {
		return nil, fmt.Errorf("WrapTexture: %w (%w)", refusal, d3d9.ErrInvalidCall)
	}
	return t, err
}
