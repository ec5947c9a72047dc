// Package glbackend draws with OpenGL 3.3 on a context that a host program owns. It works in
// whatever GL state the host left, and puts that state back.
//
// Packages headless and window make contexts of their own, and share this package's [Options].
//
// Each unique configuration of the pipeline becomes a cached GLSL program. Draws are queued, and
// those that differ only in geometry, matrices, material or 2D texture become one GL draw.
package glbackend

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/shadergen"
)

// CompileMode says when GLSL programs are compiled.
type CompileMode = engine.CompileMode

// The modes.
const (
	// CompileNow compiles a program at its first draw, so that pictures repeat exactly.
	CompileNow CompileMode = engine.CompileNow
	// CompileInBackground suits games. A new configuration draws at once through a general
	// shader, which is slower and may differ by a level, while its own program compiles. Programs
	// are started and brought in by Present and Finish. Making the device compiles the general
	// shader.
	CompileInBackground CompileMode = engine.CompileInBackground
	// CompileNever draws everything through the general shader.
	CompileNever CompileMode = engine.CompileNever
)

// Options tunes an OpenGL renderer. The zero value suits tests and tools.
type Options struct {
	Compile CompileMode
	// CacheDir, if set, is a directory that keeps compiled programs from one run to the next.
	// Processes may share it, and it may be deleted at any time.
	CacheDir string
	// NoExtensions uses plain OpenGL 3.3: DXT textures are decompressed, and there is no cache on
	// disk.
	NoExtensions bool
	// NoMerging makes one GL draw for each draw call, which is easier to follow in a GL debugger.
	NoMerging bool
	// Debug turns the driver's debug output about wrong use into errors. It has no effect on a
	// host's context.
	Debug bool
}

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
	return engine.Embedded(engine.Host(host), engine.Options(opts))
}

var errNotGL = errors.New("the device is closed or does not draw with OpenGL")

// WrapTexture returns a texture that stands for level 0 of one of the host's, which is a
// GL_TEXTURE_2D of GL_RGBA8 and of this size. It can be set on a stage, and its surface can be a
// render target. GL's row 0 is Direct3D's top row. The host still owns it, and may read or change
// it after each Present.
func WrapTexture(dev *d3d9.Device, name uint32, width, height int) (t *d3d9.Texture, err error) {
	switch e := engine.Of(dev); {
	case e == nil || !e.Embedded():
		err = errors.New("the device is closed or does not draw on a host's context")
	default:
		if err = e.CheckHostTexture(name, width, height); err != nil {
			break
		}
		e.Adopt(name, func() {
			t, err = dev.CreateTexture(width, height, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_A8R8G8B8, d3d9.POOL_DEFAULT)
		})
		return t, err
	}
	return nil, fmt.Errorf("WrapTexture: %w (%w)", err, d3d9.ErrInvalidCall)
}

// keysHeader is the first line of a list of keys.
const keysHeader = "cascade9 keys 1"

// WriteKeys writes a list of the configurations that a device has drawn with, for [WarmUp]. The
// list is text, a key a line, and does not depend on the driver, so a game can ship it.
func WriteKeys(w io.Writer, dev *d3d9.Device) error {
	e := engine.Of(dev)
	if e == nil {
		return fmt.Errorf("WriteKeys: %w", errNotGL)
	}
	text := []byte(keysHeader + "\n")
	for _, key := range e.Keys() {
		line, err := key.MarshalText()
		if err != nil {
			return fmt.Errorf("WriteKeys: %w", err)
		}
		text = append(append(text, line...), '\n')
	}
	_, err := w.Write(text)
	return err
}

// WarmUp compiles the programs of a list from [WriteKeys], or of several lists joined, and waits
// for them. If the list is damaged it compiles none.
func WarmUp(dev *d3d9.Device, list io.Reader) error {
	e := engine.Of(dev)
	keys, err := readKeys(list)
	if e == nil {
		err = errNotGL
	}
	if err == nil {
		err = e.WarmUp(keys)
	}
	if err != nil {
		return fmt.Errorf("WarmUp: %w", err)
	}
	return nil
}

const maxKeys = 1 << 16

func readKeys(list io.Reader) (keys []shadergen.Key, err error) {
	lines, headed, n := bufio.NewScanner(list), false, 1
	for ; lines.Scan(); n++ {
		var key shadergen.Key
		switch line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff")); {
		case line == "":
		case line == keysHeader:
			headed = true
		case !headed:
			return nil, fmt.Errorf("line %d: a list of keys starts with %q", n, keysHeader)
		case len(keys) == maxKeys:
			return nil, fmt.Errorf("line %d: the list has more than %d keys", n, maxKeys)
		default:
			if err := key.UnmarshalText([]byte(line)); err != nil {
				return nil, fmt.Errorf("line %d: %w", n, err)
			}
			keys = append(keys, key)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", n, err)
	}
	if !headed {
		return nil, fmt.Errorf("it is empty, and a list of keys starts with %q", keysHeader)
	}
	return keys, nil
}
