package engine

import (
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// ProcessVertices is done by the reference renderer, since its results go to the CPU anyway.
func (e *Engine) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	if e.software == nil {
		e.software, _ = driver.Open(ref.Renderer()) // cannot fail
	}
	if s.VertexShader == nil || s.VertexShader.Sampled == 0 {
		e.software.ProcessVertices(s, d, out)
		return
	}
	lent := *s
	for slot := range s.VertexShader.Sampled.All {
		lent.Textures[slot] = e.lend(s.Textures[slot], driver.ID(slot))
	}
	e.software.ProcessVertices(&lent, d, out)
	for slot := range s.VertexShader.Sampled.All {
		if lent.Textures[slot] != nil {
			e.software.DestroyTexture(lent.Textures[slot])
		}
	}
}

// lend gives the reference a copy of a texture. One that it has no room for reads as no texture.
func (e *Engine) lend(t *driver.Texture, id driver.ID) *driver.Texture {
	if t == nil {
		return nil
	}
	copied := *t
	copied.ID = id
	if e.software.CreateTexture(&copied) != nil {
		return nil
	}
	for i := 0; i < t.Surfaces() && t.Role != driver.Plain; i++ {
		format, size := t.Format, t.Surface(i).Bounds()
		if t.Role == driver.DepthTarget {
			format = pixel.D24S8
		}
		contents := pixel.NewImage(format, size.Dx(), size.Dy(), 1)
		if e.Read(t.Surface(i), contents) == nil { // a lost context stays lost, and the next frame says so
			e.software.Write(copied.Surface(i), size.Min, contents)
		}
	}
	return &copied
}
