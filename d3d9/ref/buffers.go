package ref

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/region"
)

// bufferCopy is the renderer's own copy of a static buffer. Queued draws read it, and so need copy
// nothing for themselves.
type bufferCopy struct {
	data  []byte
	stale region.Spans

	// Generations of the queue.
	lastUse int
	frozen  int // the buffer changed while draws were reading the copy
}

// Steady implements vertex.Buffers.
func (r *renderer) Steady(b *driver.Buffer, start, end int) []byte {
	if b.Lifetime != driver.Static {
		return nil
	}
	place := r.buffers.At(b.ID)
	if *place == nil {
		*place = &bufferCopy{data: make([]byte, len(b.Data)), stale: region.Whole(len(b.Data))}
	}
	c := *place
	if c.frozen == r.queue.generation {
		return nil
	}
	if !c.stale.Empty() {
		c.stale.Take(region.Span{Start: start, End: end}, func(part region.Span) {
			copy(c.data[part.Start:part.End], b.Data[part.Start:])
		})
	}
	c.lastUse = r.queue.generation
	return c.data[start:end]
}

func (r *renderer) BufferChanged(b *driver.Buffer, start, end int) {
	c := *r.buffers.At(b.ID)
	if c == nil {
		return
	}
	c.stale.Add(region.Span{Start: start, End: end})
	if c.lastUse == r.queue.generation {
		c.frozen = r.queue.generation
	}
}

func (r *renderer) DestroyBuffer(b *driver.Buffer) { *r.buffers.At(b.ID) = nil }
