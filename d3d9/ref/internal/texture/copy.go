package texture

import (
	"encoding/binary"
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// pieces yields the start and the length of each piece of a row that fills the lanes.
func pieces(from, to int) func(yield func(x int, n lanes.Count) bool) {
	return func(yield func(int, lanes.Count) bool) {
		for x := from; x < to; x += lanes.Width {
			if !yield(x, lanes.Count(min(to-x, lanes.Width))) {
				return
			}
		}
	}
}

// Resolved returns the surface that Resolve writes to.
func (s Surface) Resolved() Surface {
	t := s.Texture
	if t.resolved.Slices == 0 {
		t.resolved = t.newLevel(s.Width, s.Height, 1)
	}
	return Surface{Texture: t, Level: &t.resolved}
}

// Resolve averages the samples in a rectangle of a colour target.
func (s Surface) Resolve(into Surface, r image.Rectangle, w *Workspace) {
	sum := w.sum.Rows()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x, n := range pieces(r.Min.X, r.Max.X) {
			s.average(n, sum, x, y, w)
			into.store(n, into.Offset(x, y, 0), sum, w)
		}
	}
}

func (s Surface) average(n lanes.Count, sum lanes.Rows, x, y int, w *Workspace) {
	one := w.probe.Rows()
	n.FillVec(sum, exact.Vec{})
	for sample := range s.Texture.Samples {
		s.load(n, one, s.Offset(x, y, sample), w)
		for channel := range sum {
			n.Add(sum[channel], sum[channel], one[channel])
		}
	}
	for _, row := range sum {
		n.Scale(row, row, 1/float32(s.Texture.Samples))
	}
}

// Pixel returns one pixel of a colour target, as reading the target would.
func (s Surface) Pixel(x, y int, w *Workspace) exact.Vec {
	sum := w.sum.Rows()
	s.average(1, sum, x, y, w)
	return s.Texture.Storage().Round(sum.At(0))
}

// ReadRow copies the first samples of a row into an image of that one row.
func (s Surface) ReadRow(y int, row pixel.Image, w *Workspace) {
	offset := s.Offset(0, y, 0)
	if s.Packed == nil {
		row.Encode(exact.AsColors(s.Floats[offset:][:row.Width]))
		return
	}
	w.bytes = w.bytes[:0]
	for _, texel := range s.Packed[offset:][:row.Width] {
		w.bytes = binary.LittleEndian.AppendUint32(w.bytes, texel)
	}
	if s.Texture.Role == driver.DepthTarget {
		copy(row.Data, w.bytes)
	} else {
		row.EncodeBGRA8(w.bytes)
	}
}

// WriteRow copies an image of one row to a place in a target.
func (s Surface) WriteRow(at image.Point, row pixel.Image, w *Workspace) {
	if s.Texture.Role == driver.DepthTarget {
		for sample := range s.Texture.Samples {
			cells := s.Packed[s.Offset(at.X, at.Y, sample):][:row.Width]
			for x := range cells {
				cells[x] = binary.LittleEndian.Uint32(row.Data[4*x:])
			}
		}
		return
	}
	w.floats = slices.Grow(w.floats[:0], row.Width)[:row.Width]
	row.Decode(exact.AsColors(w.floats), nil)
	colors := w.sum.Rows()
	for x, n := range pieces(0, row.Width) {
		for i, texel := range w.floats[x:][:n] {
			colors.Put(i, texel)
		}
		s.store(n, s.Offset(at.X+x, at.Y, 0), colors, w)
	}
}

// CopySamples copies a whole target that is alike, but for having as many samples or more.
func (s Surface) CopySamples(from Surface) {
	step := from.Texture.Samples / s.Texture.Samples
	for sample := range s.Texture.Samples {
		s.copyRun(s.Offset(0, 0, sample), from, from.Offset(0, 0, sample*step), s.SliceSize)
	}
}

func (s Surface) copyRun(offset int, from Surface, fromOffset, length int) {
	if s.Packed != nil {
		copy(s.Packed[offset:][:length], from.Packed[fromOffset:])
	} else {
		copy(s.Floats[offset:][:length], from.Floats[fromOffset:])
	}
}

// Stretch scales a part of one surface onto a colour target.
type Stretch struct {
	Target, Source Surface // of which the first sample is read
	To, From       image.Rectangle
	Linear         bool
}

// Row writes one row of the target.
func (c *Stretch) Row(y int, w *Workspace) {
	first := c.Target.Offset(c.To.Min.X, y, 0)
	alike := c.Source.Texture.Role == driver.ColorTarget && c.Source.Texture.Format == c.Target.Texture.Format
	if alike && c.To.Size() == c.From.Size() {
		c.Target.copyRun(first, c.Source, c.Source.Offset(c.From.Min.X, c.From.Min.Y+y-c.To.Min.Y, 0), c.To.Dx())
	} else {
		c.filterRow(y, w)
	}
	for sample := 1; sample < c.Target.Texture.Samples; sample++ {
		c.Target.copyRun(c.Target.Offset(c.To.Min.X, y, sample), c.Target, first, c.To.Dx())
	}
}

func (c *Stretch) filterRow(y int, w *Workspace) {
	sampler := Sampler{texture: c.Source.Texture, shape: driver.Cube} // which clamps, and reads the slice that it is told
	sampler.address = [3]d3d9.TextureAddress{d3d9.TADDRESS_CLAMP, d3d9.TADDRESS_CLAMP}
	at, colors := w.gathered.Rows(), w.sum.Rows()
	for x, n := range pieces(c.To.Min.X, c.To.Max.X) {
		for i := range int(n) {
			at[0][i] = placeOf(x+i-c.To.Min.X, c.To.Dx(), c.From.Min.X, c.From.Dx(), c.Source.Width)
		}
		n.Fill(at[1], placeOf(y-c.To.Min.Y, c.To.Dy(), c.From.Min.Y, c.From.Dy(), c.Source.Height))
		n.Fill(at[2], float32(c.Source.first))
		sampler.filterLevel(n, colors, c.Source.Level, at, c.Linear && c.To.Size() != c.From.Size(), w)
		c.Target.store(n, c.Target.Offset(x, y, 0), colors, w)
	}
}

// placeOf maps the centre of one of count pixels to the source's range of 0 to 1.
func placeOf(i, count, start, length, size int) float32 {
	return float32((float64(start) + float64((2*i+1)*length)/float64(2*count)) / float64(size))
}
