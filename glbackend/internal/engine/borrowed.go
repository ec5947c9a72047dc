package engine

import (
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/exec"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/host"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/driver"
)

// Host is a context that a program lends.
type Host struct {
	Load        func() (glapi.Host, error)
	Framebuffer glapi.Framebuffer
	Direct      bool
}

// Embedded returns a renderer that draws on the caller's thread, with the host's context.
func Embedded(h Host, options Options) d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) {
		b := &borrowed{direct: h.Direct}
		if err := b.start(h, options.forExecutor()); err != nil {
			return nil, err
		}
		recording := options.forRecorder(b.executor)
		recording.Direct = h.Direct
		return &Engine{Recorder: record.New(recording, b), borrowed: b}, nil
	})
}

// borrowed is a record.Runner that runs each batch at once, and leaves the host's state as it was.
type borrowed struct {
	executor *exec.Executor
	keeper   *host.Keeper
	direct   bool
	finished *batch.Batch
}

func (b *borrowed) start(h Host, config exec.Config) error {
	functions, err := h.Load()
	if err != nil {
		return err
	}
	config.Borrowed = true
	b.executor, err = exec.New(functions, config)
	if err != nil {
		return err
	}
	b.keeper = host.New(functions)
	if err := b.setFramebuffer(h.Framebuffer); err != nil {
		return err
	}
	b.keeper.Borrow(0)
	err = b.executor.Start()
	b.keeper.Return()
	if err != nil {
		b.keeper.Close()
	}
	return err
}

func (b *borrowed) setFramebuffer(name glapi.Framebuffer) error {
	if err := b.keeper.SetFramebuffer(name); err != nil {
		return err
	}
	b.keeper.Borrow(0)
	defer b.keeper.Return()
	b.executor.SetHostFramebuffer(exec.HostFramebuffer{Name: name, SRGB: b.keeper.FramebufferIsSRGB()})
	return nil
}

func (b *borrowed) Start(work *batch.Batch) {
	b.finished = work
	framebufferExists := b.keeper.Borrow(work.Units)
	defer b.keeper.Return()
	skipped := !framebufferExists && b.skipPictures(work)
	b.executor.TakeOver()
	b.executor.Run(work)
	if skipped && work.Replies.Failure.Kind != batch.Lost {
		work.Replies.Failure = batch.Failure{Kind: batch.Failed, Text: host.ErrFramebufferGone.Error()}
	}
}

// skipPictures takes out the commands that may need the host's framebuffer, and reports whether any showed or read it.
func (b *borrowed) skipPictures(work *batch.Batch) (missed bool) {
	work.Commands = slices.DeleteFunc(work.Commands, func(c batch.Command) bool {
		switch c.Kind {
		case batch.Present:
			missed = true
			return true
		case batch.DoRead, batch.DoDraw, batch.DoCopy:
			missed = missed || b.direct
			return b.direct
		case batch.DoClear: // as a Resize makes, of a depth buffer that the host's stands for
			return b.direct
		}
		return false
	})
	return missed
}

func (b *borrowed) Finished(bool) *batch.Batch {
	finished := b.finished
	b.finished = nil
	return finished
}

// ErrNotEmbedded is the error of the methods below for an engine that has a context of its own.
var ErrNotEmbedded = errors.New("the device is closed or does not draw on a host's context")

// SetFramebuffer replaces the host's framebuffer, for the work that is still queued too.
func (e *Engine) SetFramebuffer(name glapi.Framebuffer) error {
	if e == nil || e.borrowed == nil {
		return ErrNotEmbedded
	}
	return e.borrowed.setFramebuffer(name)
}

// Wrap calls create, whose render-target texture becomes a name for the host's.
func (e *Engine) Wrap(name glapi.Texture, width, height int, create func()) error {
	if e == nil || e.borrowed == nil {
		return ErrNotEmbedded
	}
	b := e.borrowed
	b.keeper.Borrow(0)
	err := b.keeper.CheckTexture(name, width, height)
	b.keeper.Return()
	if err == nil {
		b.executor.Offer(name)
		e.Adopt(create)
	}
	return err
}
