package ref

import (
	"image"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// copier spreads the rows of a rectangle over the cores.
type copier struct {
	crew        *crew
	rect        image.Rectangle
	rowsPerTask int
	work        rowWork

	// Kept here so that they need not be allocated.
	clearing   clearing
	resolving  resolving
	stretching stretching
}

type rowWork interface {
	rows(r image.Rectangle, w *texture.Workspace)
}

func (c *copier) run(r image.Rectangle, work rowWork) {
	const pixelsPerTask = 1 << 15
	if r.Empty() {
		return
	}
	c.rect, c.rowsPerTask, c.work = r, pixelsPerTask/r.Dx()+1, work
	tasks := (r.Dy() + c.rowsPerTask - 1) / c.rowsPerTask
	c.crew.run(c, tasks, tasks/2)
}

func (c *copier) do(w *worker, task int) {
	part := c.rect
	part.Min.Y += task * c.rowsPerTask
	part.Max.Y = min(part.Min.Y+c.rowsPerTask, part.Max.Y)
	c.work.rows(part, &w.textures)
}

type clearing struct {
	target, depthBuffer texture.Surface
	color               exact.Vec
	cell, changed       uint32
}

func (c *clearing) rows(r image.Rectangle, _ *texture.Workspace) {
	if c.target.Exists() {
		c.target.Fill(r, c.color)
	}
	if c.changed != 0 {
		c.depthBuffer.FillCells(r, c.cell, c.changed)
	}
}

func (r *renderer) Clear(c driver.Clear) {
	r.flush()
	work := &r.copier.clearing
	*work = clearing{depthBuffer: r.surfaceOf(c.DepthBuffer)}
	if c.Color {
		work.target = r.surfaceOf(c.Target)
		work.color = work.target.Texture.Storage().Round(exact.FromColor(c.ColorValue))
	}
	work.cell = texture.QuantizeDepth(float64(c.DepthValue))<<texture.StencilBits | uint32(c.StencilValue)
	if c.Depth {
		work.changed |= texture.MaxDepth << texture.StencilBits
	}
	if c.Stencil {
		work.changed |= 1<<texture.StencilBits - 1
	}
	r.copier.run(c.Rect, work)
}

type resolving struct{ from, into texture.Surface }

func (c *resolving) rows(r image.Rectangle, w *texture.Workspace) { c.from.Resolve(c.into, r, w) }

// picture returns a surface whose first samples, within a rectangle, are the pixels of a source.
func (r *renderer) picture(src driver.Surface, within image.Rectangle) texture.Surface {
	r.flush()
	s := r.surfaceOf(src)
	if src.Texture.Samples == 1 || src.Texture.Role == driver.DepthTarget {
		return s
	}
	r.copier.resolving = resolving{s, s.Resolved()}
	r.copier.run(within.Intersect(src.Bounds()), &r.copier.resolving)
	return s.Resolved()
}

func rowOf(m pixel.Image, y int) pixel.Image {
	return m.Sub(pixel.Box{Top: y, Right: m.Width, Bottom: y + 1, Back: 1})
}

func (r *renderer) Read(src driver.Surface, dst pixel.Image) error {
	s := r.picture(src, src.Bounds())
	for y := range dst.Height {
		s.ReadRow(y, rowOf(dst, y), &r.crew.caller().textures)
	}
	return nil
}

func (r *renderer) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	r.flush()
	s := r.surfaceOf(dst)
	for y := range src.Height {
		s.WriteRow(at.Add(image.Pt(0, y)), rowOf(src, y), &r.crew.caller().textures)
	}
}

type stretching struct{ texture.Stretch }

func (c *stretching) rows(r image.Rectangle, w *texture.Workspace) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		c.Row(y, w)
	}
}

func (r *renderer) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	source := r.picture(src, from.Inset(-1)) // the filter reaches just past the rectangle
	if dst.Texture.Role == driver.DepthTarget {
		r.surfaceOf(dst).CopySamples(source)
		return
	}
	r.copier.stretching.Stretch = texture.Stretch{Target: r.surfaceOf(dst), Source: source, To: to, From: from, Linear: linear}
	r.copier.run(to, &r.copier.stretching)
}

func (r *renderer) Preserve(front, back *driver.Texture, overwritten bool) {
	r.flush()
	if overwritten {
		r.textures[front.ID].TradeWith(r.textures[back.ID])
		return
	}
	r.surfaceOf(front.Surface(0)).CopySamples(r.surfaceOf(back.Surface(0)))
}
