package headless

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
	"github.com/cascade9/cascade9/glbackend/internal/glapi/webgl"
)

// Renderer returns a renderer for [d3d9.CreateDevice], which fails with the reason if WebGL 2
// cannot be had. A browser allows a page about 16 contexts, and loses the oldest to make another.
func Renderer(opts glbackend.Options) d3d9.Renderer {
	return engine.OnCanvas(func() (engine.Canvas, error) { return webgl.Offscreen() }, opts)
}
