//go:build !js

package headless

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/binding"
	"github.com/cascade9/cascade9/glbackend/internal/glcontext"
)

// Renderer returns a renderer for [d3d9.CreateDevice], which fails with the reason, and with what
// to install, if OpenGL 3.3 cannot be had.
func Renderer(opts glbackend.Options) d3d9.Renderer {
	open := func() (engine.Context, error) { return forEngine(glcontext.New(opts.Debug)) }
	return engine.Renderer(open, opts)
}

// context is an engine.Context.
type context struct{ *glcontext.Context }

func (c context) MakeCurrent() (glapi.Functions, error) {
	if err := c.Context.MakeCurrent(); err != nil {
		return nil, err
	}
	return binding.Load(c.ProcAddress)
}

func (c context) Share() (engine.Context, error) { return forEngine(c.Context.Share()) }

func forEngine(c *glcontext.Context, err error) (engine.Context, error) {
	if err != nil {
		return nil, err
	}
	return context{c}, nil
}
