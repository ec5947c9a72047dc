package ref

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/region"
)

// bufferCopy is the renderer's own copy of a static buffer. Queued draws read it, and so need copy
// nothing for themselves. BufferChanged keeps it right.
type bufferCopy struct {
	data    []byte
	stale   region.Spans
	lastUse int // a generation of the queue
}

// StableCopy implements vertex.Buffers. A copy is brought up to date only while no queued draw reads it.
func (r *renderer) StableCopy(b *driver.Buffer, start, end int) []byte {
	if b.Lifetime != driver.Static {
		return nil
	}
	place := r.buffers.At(b.ID)
	if *place == nil {
		*place = &bufferCopy{data: make([]byte, len(b.Data)), stale: region.Whole(len(b.Data))}
	}
	c, needed := *place, region.Span{Start: start, End: end}
	if c.stale.Overlap(needed) {
		if c.lastUse == r.queue.generation {
			return nil
		}
		c.stale.Take(needed, func(part region.Span) { copy(c.data[part.Start:part.End], b.Data[part.Start:]) })
	}
	c.lastUse = r.queue.generation
	return c.data[start:end]
}

func (r *renderer) BufferChanged(b *driver.Buffer, start, end int) {
	c := *r.buffers.At(b.ID)
	if c != nil {
		c.stale.Add(region.Span{Start: start, End: end})
	}
}

func (r *renderer) DestroyBuffer(b *driver.Buffer) { *r.buffers.At(b.ID) = nil }
