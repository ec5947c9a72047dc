package capture

import (
	"cmp"
	"encoding/binary"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// The parts of a texel of pixel.D24S8, and its value in a new depth buffer.
const (
	depthBits   uint32 = 0xffffff00
	stencilBits uint32 = 0x000000ff
	blankTexel         = depthBits
)

// depthBuffer is what the script needs of one. Most frames clear what they use, and need nothing.
type depthBuffer struct {
	name           string
	samples        int
	earlier        pixel.Image     // what it held when the frame first touched it; empty if that cannot matter
	needed         uint32          // the bits of those texels that the frame uses
	depth, stencil image.Rectangle // where the frame has replaced them
}

// touchDepth returns the record of a depth buffer that is about to be read or changed.
func (r *Recorder) touchDepth(s driver.Surface, overwritten bool) *depthBuffer {
	t := r.declare(s.Texture)
	b := t.depthBuffers[s.Index()]
	if b == nil {
		b = &depthBuffer{name: r.surface(s), samples: s.Texture.Samples}
		t.depthBuffers[s.Index()] = b
		if !overwritten && !t.fresh {
			r.keepEarlierDepth(b, s)
		}
	}
	if overwritten {
		b.depth, b.stencil = s.Bounds(), s.Bounds()
	}
	return b
}

func (r *Recorder) keepEarlierDepth(b *depthBuffer, s driver.Surface) {
	size := s.Bounds().Size()
	b.earlier = pixel.NewImage(pixel.D24S8, size.X, size.Y, 1)
	r.err = cmp.Or(r.err, r.next.Read(s, b.earlier))
	r.earlierDepths = append(r.earlierDepths, b)
}

// need notes that the frame uses some bits of the texels in an area.
func (b *depthBuffer) need(area image.Rectangle, bits uint32) {
	if !area.In(b.depth) {
		b.needed |= bits & depthBits
	}
	if !area.In(b.stencil) {
		b.needed |= bits & stencilBits
	}
}

func (r *Recorder) useDepth(s *driver.State) {
	var bits uint32
	test := d3d9.CmpFunc(s.Render[d3d9.RS_ZFUNC])
	if s.Render[d3d9.RS_ZENABLE].Bool() && test != d3d9.CMP_ALWAYS && test != d3d9.CMP_NEVER {
		bits |= depthBits
	}
	if s.Render[d3d9.RS_STENCILENABLE].Bool() {
		bits |= stencilBits
	}
	r.touchDepth(s.DepthBuffer, false).need(s.Area, bits)
}

func (r *Recorder) clearDepth(c driver.Clear) {
	b := r.touchDepth(c.DepthBuffer, c.Depth && c.Stencil && c.Rect == c.DepthBuffer.Bounds())
	if c.Depth {
		b.depth = grow(b.depth, c.Rect)
	}
	if c.Stencil {
		b.stencil = grow(b.stencil, c.Rect)
	}
}

// grow returns a rectangle inside the union of two, as large as is easily had.
func grow(old, added image.Rectangle) image.Rectangle {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	union := old.Union(added)
	switch {
	case area(union) == area(old)+area(added)-area(old.Intersect(added)):
		return union
	case area(added) >= area(old):
		return added
	}
	return old
}

// writeEarlierDepths has the set-up give each depth buffer what the frame has turned out to use of its contents.
func (r *Recorder) writeEarlierDepths() {
	bound := r.firstDepth
	for _, b := range r.earlierDepths {
		data := b.earlier.Data
		for i := 0; i < len(data); i += 4 {
			texel := binary.LittleEndian.Uint32(data[i:])
			binary.LittleEndian.PutUint32(data[i:], texel&b.needed|blankTexel&^b.needed)
		}
		flat := uniform(data, 4)
		if flat && binary.LittleEndian.Uint32(data) == blankTexel {
			continue
		}
		if !flat && b.samples > 1 {
			r.caveat("the frame uses earlier depth or stencil values of %s, whose samples cannot be read one by one, "+
				"so the script starts from the first of each pixel", b.name)
		}
		if b.name != bound {
			bound, r.movedDepth = b.name, true
			r.setUp.line("SetDepthStencilSurface(%s);", bound)
		}
		r.setUp.writeDepth(b.earlier)
	}
	r.earlierDepths = nil
}

func (t *text) writeDepth(m pixel.Image) {
	t.print("WriteDepthStencil(")
	t.texels(m)
	t.line(");")
}
