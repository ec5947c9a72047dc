package ref

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// eachRow calls work for the rows of a rectangle, on all cores if it is large.
func eachRow(r image.Rectangle, work func(y int)) {
	const pixelsPerTask = 1 << 15
	parallel(r.Dy(), pixelsPerTask/r.Dx()+1, func(_, from, to int) {
		for y := from; y < to; y++ {
			work(r.Min.Y + y)
		}
	})
}

func (r *renderer) Clear(c driver.Clear) {
	r.flush()
	target, depth := r.planeOf(c.Target), r.planeOf(c.DepthBuffer)
	var color vec
	if c.Color {
		color = storageOf(target.texture.Format).round(colorOf(c.ColorValue))
		target.texture.drawnInto()
	}
	var changed uint32
	if c.Depth {
		changed |= maxDepth << stencilBits
	}
	if c.Stencil {
		changed |= 1<<stencilBits - 1
	}
	value := (quantizeDepth(float64(c.DepthValue))<<stencilBits | uint32(c.StencilValue)) & changed
	eachRow(c.Rect, func(y int) {
		if c.Color {
			fill(target.colors[target.offset(c.Rect.Min.X, y):target.offset(c.Rect.Max.X, y)], color)
		}
		if changed != 0 {
			cells := depth.texture.depth[depth.offset(c.Rect.Min.X, y):depth.offset(c.Rect.Max.X, y)]
			for i := range cells {
				cells[i] = cells[i]&^changed | value
			}
		}
	})
}

// resolved returns the average of a pixel's samples, as the target would keep it.
func (p *plane) resolved(x, y int) vec {
	var sum vec
	for _, sample := range p.colors[p.offset(x, y):][:p.samples] {
		sum = sum.add(sample)
	}
	return storageOf(p.texture.Format).round(sum.scale(1 / float32(p.samples)))
}

// picture returns a surface with one value a pixel. It lasts until the next call.
func (r *renderer) picture(s driver.Surface) level {
	r.flush()
	t, size := r.textures[s.Texture.ID], s.Bounds().Size()
	if t.Samples == 1 {
		return level{size.X, size.Y, 1, r.levelsOf(t, false, nil)[s.Level].face(s.Face)[:size.X*size.Y]}
	}
	if cap(r.resolved) < size.X*size.Y {
		r.resolved = make([]vec, size.X*size.Y)
	}
	p := r.planeOf(s)
	eachRow(s.Bounds(), func(y int) {
		for x := range size.X {
			r.resolved[y*size.X+x] = p.resolved(x, y)
		}
	})
	return level{size.X, size.Y, 1, r.resolved[:size.X*size.Y]}
}

func (r *renderer) Read(src driver.Surface, dst pixel.Image) error {
	if src.Texture.Role == driver.DepthTarget {
		r.flush()
		t := r.textures[src.Texture.ID]
		for i := range dst.Width * dst.Height {
			copy(dst.Row(i/dst.Width, 0)[4*(i%dst.Width):], d3d9.Bytes(t.depth[i*t.Samples:][:1]))
		}
		return nil
	}
	dst.Encode(asRGBA(r.picture(src).texels))
	return nil
}

func (r *renderer) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	r.flush()
	if t := r.textures[dst.Texture.ID]; t.Role == driver.DepthTarget {
		for i := range t.depth {
			n := i / t.Samples
			copy(d3d9.Bytes(t.depth[i:][:1]), src.Row(n/src.Width, 0)[4*(n%src.Width):])
		}
		return
	}
	p, keep := r.planeOf(dst), storageOf(dst.Texture.Format)
	for y := range src.Height {
		row := p.colors[p.offset(at.X, at.Y+y):][:src.Width]
		src.Sub(pixel.Box{Top: y, Right: src.Width, Bottom: y + 1, Back: 1}).Decode(asRGBA(row), nil)
		for x := range row {
			row[x] = keep.round(row[x])
		}
	}
	p.texture.drawnInto()
}

func (r *renderer) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	p := r.planeOf(dst)
	if dst.Texture.Role == driver.DepthTarget {
		r.flush()
		for i := range p.texture.depth {
			p.texture.depth[i] = r.textures[src.Texture.ID].depth[i*(src.Texture.Samples/dst.Texture.Samples)]
		}
		return
	}
	source, keep := r.picture(src), storageOf(dst.Texture.Format)
	sm := sampler{address: [3]d3d9.TextureAddress{d3d9.TADDRESS_CLAMP, d3d9.TADDRESS_CLAMP}}
	// place maps the centre of a pixel of the destination to the source's range of 0 to 1.
	place := func(i, count, start, length, size int) float32 {
		return float32((float64(start) + float64((2*i+1)*length)/float64(2*count)) / float64(size))
	}
	linear = linear && from.Size() != to.Size()
	eachRow(to, func(y int) {
		v := place(y-to.Min.Y, to.Dy(), from.Min.Y, from.Dy(), source.height)
		for x := to.Min.X; x < to.Max.X; x++ {
			u := place(x-to.Min.X, to.Dx(), from.Min.X, from.Dx(), source.width)
			fill(p.colors[p.offset(x, y):][:p.samples], keep.round(sm.filterSlice(&source, 0, u, v, linear)))
		}
	})
	p.texture.drawnInto()
}

func (r *renderer) Preserve(front, back *driver.Texture, _ bool) {
	whole := back.Surface(0).Bounds()
	r.Stretch(front.Surface(0), whole, back.Surface(0), whole, false)
}
