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
	allBits            = depthBits | stencilBits
	blankTexel         = depthBits
)

// depthBuffer is what the script needs of one. Most frames clear what they use, and need nothing.
type depthBuffer struct {
	name           string
	samples        int
	earlier        pixel.Image     // what it held before the frame; empty if that cannot matter
	needed         uint32          // the bits of those texels that the frame uses
	depth, stencil image.Rectangle // where the frame has replaced them
}

func (r *Recorder) depthBuffer(s driver.Surface) *depthBuffer {
	t := r.declare(s.Texture)
	b := t.depthBuffers[s.Index()]
	if b == nil {
		b = &depthBuffer{name: r.surface(s), samples: s.Texture.Samples}
		t.depthBuffers[s.Index()] = b
		if t.fresh {
			b.replace(s.Bounds(), allBits)
		}
	}
	return b
}

// touchDepth comes before some bits of a depth buffer are read or partly changed, which is the last chance to
// keep what they were.
func (r *Recorder) touchDepth(s driver.Surface, bits uint32) *depthBuffer {
	b := r.depthBuffer(s)
	if b.earlier.Data == nil && b.earlierBits(s.Bounds())&bits != 0 {
		r.keepEarlierDepth(b, s)
	}
	return b
}

// needDepth notes that the frame reads some bits of the texels in an area.
func (r *Recorder) needDepth(s driver.Surface, area image.Rectangle, bits uint32) {
	b := r.touchDepth(s, bits)
	b.needed |= bits & b.earlierBits(area)
}

func (r *Recorder) keepEarlierDepth(b *depthBuffer, s driver.Surface) {
	size := s.Bounds().Size()
	b.earlier = pixel.NewImage(pixel.D24S8, size.X, size.Y, 1)
	r.err = cmp.Or(r.err, r.next.Read(s, b.earlier))
	r.earlierDepths = append(r.earlierDepths, b)
}

// earlierBits returns the bits of the texels in an area that may still be from before the frame.
func (b *depthBuffer) earlierBits(area image.Rectangle) (bits uint32) {
	if !area.In(b.depth) {
		bits |= depthBits
	}
	if !area.In(b.stencil) {
		bits |= stencilBits
	}
	return bits
}

func (b *depthBuffer) replace(area image.Rectangle, bits uint32) {
	if bits&depthBits != 0 {
		b.depth = grow(b.depth, area)
	}
	if bits&stencilBits != 0 {
		b.stencil = grow(b.stencil, area)
	}
}

func (r *Recorder) useDepth(s *driver.State) {
	if s.Render[d3d9.RS_ZENABLE].Bool() {
		test := d3d9.CmpFunc(s.Render[d3d9.RS_ZFUNC])
		if test == d3d9.CMP_ALWAYS || test == d3d9.CMP_NEVER {
			r.touchDepth(s.DepthBuffer, depthBits)
		} else {
			r.needDepth(s.DepthBuffer, s.Area, depthBits)
		}
	}
	if s.Render[d3d9.RS_STENCILENABLE].Bool() {
		r.needDepth(s.DepthBuffer, s.Area, stencilBits)
	}
}

func (r *Recorder) clearDepth(c driver.Clear) {
	var bits uint32
	if c.Depth {
		bits |= depthBits
	}
	if c.Stencil {
		bits |= stencilBits
	}
	if c.Rect != c.DepthBuffer.Bounds() {
		r.touchDepth(c.DepthBuffer, bits)
	}
	r.depthBuffer(c.DepthBuffer).replace(c.Rect, bits)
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
