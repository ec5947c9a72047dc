// Package engine is the OpenGL renderer behind packages glbackend, headless and window.
//
// It has two halves. The recorder runs on the device's goroutine and makes no GL call: it turns
// device calls into batches of commands and data, merging draws as it goes. The executor runs
// each batch where the context is current, while the recorder fills the next. A field that
// holds a GL name belongs to the executor.
package engine

import (
	"image"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// CompileMode says when programs are compiled. Package glbackend documents it and Options.
type CompileMode int

// The modes.
const (
	CompileNow CompileMode = iota
	CompileInBackground
	CompileNever
)

// Options is glbackend.Options.
type Options struct {
	Compile      CompileMode
	CacheDir     string
	NoExtensions bool
	NoMerging    bool
	Debug        bool
}

// Context is an OpenGL 3.3 core context that the engine makes current on a thread of its own.
type Context interface {
	MakeCurrent() error
	ProcAddress(name string) unsafe.Pointer
	// Destroy is called last, on that thread.
	Destroy()
	// Share returns a second context with the same objects, for compiling in the background.
	// It is called on the goroutine that creates the device, and may fail.
	Share() (Context, error)
}

// Screen is a Context that has a window. Its methods are called on the engine's thread.
type Screen interface {
	Size() (width, height int)
	Swap()
}

// Host is glbackend.Host.
type Host struct {
	GetProcAddress func(name string) unsafe.Pointer
	Framebuffer    uint32
	Direct         bool
}

// Renderer returns a renderer that gives each device a context from open, and a thread.
func Renderer(open func() (Context, error), opts Options) d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) {
		context, err := open()
		if err != nil {
			return nil, err
		}
		e := newEngine(opts)
		if opts.Compile == CompileInBackground {
			// Without a second context, programs compile on the first, a few in each frame.
			e.programs.shared, _ = context.Share()
		}
		return e, e.startThread(context)
	})
}

// Embedded returns a renderer that draws on the caller's thread, with the host's context.
func Embedded(host Host, opts Options) d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) {
		e := newEngine(opts)
		e.gl.host = &host
		return e, e.gl.start(host.GetProcAddress)
	})
}

// Engine is the recorder, and the driver.Driver.
type Engine struct {
	opts  Options
	gl    executor
	queue queue
	batch *batch

	programs programs
	textures textures
	buffers  driver.Table[buffer]
	samplers samplers

	current   current
	data      drawData
	reorder   reorderer
	run       run
	drawCount int
}

func newEngine(opts Options) *Engine {
	e := &Engine{opts: opts, batch: newBatch(), samplers: samplers{}}
	e.gl.opts = opts
	e.programs.init()
	e.textures.init()
	e.current.dirty = driver.DirtyAll
	if opts.Compile == CompileInBackground {
		e.prepareGenerals()
	}
	return e
}

// Of returns the engine of a device, or nil if it has another renderer or is closed.
func Of(dev *d3d9.Device) *Engine {
	if dev == nil || driver.CoreOf(dev) == nil {
		return nil
	}
	if e, ok := driver.CoreOf(dev).Renderer.(*Engine); ok && e.batch != nil {
		return e
	}
	return nil
}

// Limits implements driver.Driver, as do the other methods without a comment.
func (e *Engine) Limits() driver.Limits {
	limits := e.gl.features.limits
	limits.HostsBackBuffer = e.gl.host != nil && e.gl.host.Direct
	return limits
}

func (e *Engine) Stats() driver.Stats {
	return driver.Stats{Draws: e.drawCount, Programs: e.programs.made, PendingPrograms: len(e.programs.pending)}
}

// ProcessVertices is done by the reference renderer, since its results go to the CPU anyway.
func (e *Engine) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	software, _ := driver.Open(ref.Renderer()) // cannot fail
	software.ProcessVertices(s, d, out)
}

func (e *Engine) Clear(c driver.Clear) {
	cmd := clearCommand{Clear: c}
	if c.Target.Texture != nil {
		cmd.color, cmd.ColorValue = e.writable(c.Target), withMissingChannels(c.ColorValue, c.Target.Texture.Format)
	}
	cmd.depth = e.depthAttachment(c.DepthBuffer)
	record(e, &e.batch.clears, clearKind, cmd)
	e.submitIfFull()
}

func (e *Engine) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	cmd := blitCommand{from: from, to: to, linear: linear && from.Size() != to.Size()}
	if dst.Texture.Role == driver.DepthTarget {
		cmd.src, cmd.dst, cmd.depth = e.depthAttachment(src), e.depthAttachment(dst), true
	} else {
		cmd.src, cmd.dst = e.readable(src), e.writable(dst)
		for channel, stored := range infoOf(dst.Texture.Format).Stored {
			cmd.missing[channel] = !stored
		}
	}
	record(e, &e.batch.blits, blitKind, cmd)
	e.submitIfFull()
}

func (e *Engine) Read(src driver.Surface, dst pixel.Image) error {
	from := e.readable(src)
	record(e, &e.batch.reads, readKind, readCommand{from, dst})
	return e.wait()
}

func (e *Engine) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	staging := newStorage(storageDesc{target: texture2D, format: formatOf(dst.Texture.Format, false), width: src.Width, height: src.Height, depth: 1, levels: 1})
	size := image.Pt(src.Width, src.Height)
	e.upload(attachment{storage: staging}, pixel.Box{}, src, nil)
	cmd := blitCommand{src: attachment{storage: staging}, dst: e.writable(dst), from: image.Rectangle{Max: size}, to: image.Rectangle{Min: at, Max: at.Add(size)}}
	record(e, &e.batch.blits, blitKind, cmd)
	e.deleteStorage(staging)
	e.submitIfFull()
}

func (e *Engine) Present(backBuffer driver.Surface) error {
	e.returnSharedTextures()
	source := e.readable(backBuffer)
	record(e, &e.batch.presents, presentKind, source)
	e.submit()
	e.endFrame()
	return e.gl.failure.take()
}

func (e *Engine) Finish() error {
	e.returnSharedTextures()
	e.batch.add(finishKind, 0)
	err := e.wait()
	e.endFrame()
	return err
}

func (e *Engine) Close() error {
	e.programs.stop()
	e.call(e.gl.deleteEverything)
	err := e.wait()
	e.queue.close()
	e.batch, e.textures, e.buffers, e.reorder = nil, textures{}, nil, reorderer{}
	return err
}
