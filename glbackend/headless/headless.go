// Package headless draws with OpenGL and no window. On Linux it uses EGL and needs no display;
// elsewhere it uses a hidden window.
//
// Each device has a context and an OS thread of its own, so it can be used from any goroutine,
// and any number can work at once.
package headless

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
)

// Renderer returns a renderer for [d3d9.CreateDevice], which fails with the reason if OpenGL 3.3
// cannot be had.
func Renderer(opts glbackend.Options) d3d9.Renderer {
	return engine.Renderer(newContext, engine.Options(opts))
}
