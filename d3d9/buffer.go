package d3d9

import (
	"cmp"
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
)

// VertexBuffer holds vertices.
type VertexBuffer struct{ buffer }

// IndexBuffer holds 16- or 32-bit indices.
type IndexBuffer struct{ buffer }

// BufferDesc describes a vertex or index buffer.
type BufferDesc struct {
	Format Format // FMT_VERTEXDATA, FMT_INDEX16 or FMT_INDEX32
	Usage  Usage
	Pool   Pool
	Size   int // in bytes
	FVF    FVF // of a vertex buffer, if it was given one
}

type buffer struct {
	resource
	storage driver.Buffer
	desc    BufferDesc

	locks      int
	start, end int // the bytes that the open locks may write

	// An index buffer remembers the least and greatest index of the runs that were drawn. Its
	// locks give out a copy, so that a write through a stale or read-only lock cannot make a
	// draw reach vertices that were not checked.
	indexRanges map[span]span
	lent        []byte
}

type span struct{ first, last int }

// CreateVertexBuffer makes a buffer of size zero bytes. The FVF may be 0; only ProcessVertices
// needs it. Give USAGE_DYNAMIC to a buffer that is rewritten often.
func (d *Device) CreateVertexBuffer(size int, usage Usage, fvf FVF, pool Pool) (*VertexBuffer, error) {
	b := new(VertexBuffer)
	if err := d.initBuffer(&b.buffer, BufferDesc{FMT_VERTEXDATA, usage, pool, size, fvf}); err != nil {
		return nil, d.reject("CreateVertexBuffer", err)
	}
	return b, nil
}

// CreateIndexBuffer makes a buffer of size zero bytes for FMT_INDEX16 or FMT_INDEX32 indices.
func (d *Device) CreateIndexBuffer(size int, usage Usage, format Format, pool Pool) (*IndexBuffer, error) {
	b := new(IndexBuffer)
	_, err := indexSize(format)
	if err == nil {
		err = d.initBuffer(&b.buffer, BufferDesc{format, usage, pool, size, 0})
	}
	if err != nil {
		return nil, d.reject("CreateIndexBuffer", err)
	}
	b.indexRanges, b.lent = map[span]span{}, make([]byte, size)
	return b, nil
}

func indexSize(format Format) (int, error) {
	switch format {
	case FMT_INDEX16:
		return 2, nil
	case FMT_INDEX32:
		return 4, nil
	}
	return 0, invalid("%v is neither FMT_INDEX16 nor FMT_INDEX32", format)
}

func (d *Device) initBuffer(b *buffer, desc BufferDesc) error {
	const usages = USAGE_WRITEONLY | USAGE_SOFTWAREPROCESSING | USAGE_DONOTCLIP | USAGE_POINTS | USAGE_RTPATCHES | USAGE_NPATCHES | USAGE_DYNAMIC
	dynamic := desc.Usage&USAGE_DYNAMIC != 0
	switch {
	case d.closed:
		return errClosed
	case desc.Size < 1:
		return invalid("the size %d is not positive", desc.Size)
	case desc.Size > maxBufferBytes:
		return ErrOutOfVideoMemory.because("%d bytes are more than the limit of %d MiB", desc.Size, maxBufferBytes>>20)
	case desc.Usage&^usages != 0:
		return invalid("a buffer cannot have %v", desc.Usage&^usages)
	case desc.Pool >= POOL_SCRATCH || dynamic && desc.Pool == POOL_MANAGED:
		return invalid("a buffer with usage %v cannot be in %v", desc.Usage, desc.Pool)
	}
	b.desc, b.storage = desc, driver.Buffer{ID: d.bufferIDs.take(), Data: make([]byte, desc.Size)}
	if dynamic {
		b.storage.Lifetime = driver.Dynamic
	}
	b.resource = d.newResource(func() {
		d.core.Driver.DestroyBuffer(&b.storage)
		d.bufferIDs.giveBack(b.storage.ID)
		b.storage.Data, b.lent, b.indexRanges = nil, nil, nil
	})
	return nil
}

// GetDesc describes the buffer.
func (b *buffer) GetDesc() BufferDesc { return b.desc }

// Lock gives access to size bytes from offset on, or to all the rest if size is 0. Earlier
// draws never see what is written, whatever the flags, and no lock waits for the renderer.
// Locks may nest.
func (b *buffer) Lock(offset, size int, flags LockFlags) ([]byte, error) {
	if err := b.checkRange(offset, size); err != nil {
		return nil, b.device.reject("Lock", err)
	}
	end := offset + cmp.Or(size, b.desc.Size-offset)
	if flags&LOCK_READONLY == 0 {
		if b.start == b.end {
			b.start, b.end = offset, end
		}
		b.start, b.end = min(b.start, offset), max(b.end, end)
	}
	b.locks++
	if b.lent != nil {
		return b.lent[offset:end:end], nil
	}
	return b.storage.Data[offset:end:end], nil
}

func (b *buffer) checkRange(offset, size int) error {
	err := b.usable()
	if err == nil && (offset < 0 || size < 0 || offset > b.desc.Size || size > b.desc.Size-offset) {
		return invalid("%d bytes at offset %d are not inside the buffer's %d", size, offset, b.desc.Size)
	}
	return err
}

// Unlock ends a Lock.
func (b *buffer) Unlock() error {
	if err := b.usable(); err != nil {
		return b.device.reject("Unlock", err)
	}
	if b.locks == 0 {
		return b.device.reject("Unlock", invalid("the buffer is not locked"))
	}
	b.publish()
	if b.locks--; b.locks == 0 {
		b.start, b.end = 0, 0
	}
	return nil
}

// Write copies data into the buffer at a byte offset. It is Lock, copy and Unlock.
func (b *buffer) Write(offset int, data []byte) error {
	if err := b.checkRange(offset, len(data)); err != nil || len(data) == 0 {
		return b.device.reject("Write", err)
	}
	dst, _ := b.Lock(offset, len(data), 0) // it checks the same
	copy(dst, data)
	return b.Unlock()
}

// publish announces what the open locks may have written. A draw calls it too, since games
// draw from buffers that they keep locked.
func (b *buffer) publish() {
	if b.start < b.end {
		if b.lent != nil {
			copy(b.storage.Data[b.start:b.end], b.lent[b.start:])
		}
		b.device.core.Driver.BufferChanged(&b.storage, b.start, b.end)
		clear(b.indexRanges)
	}
}

var errNoStream = invalid("the streams are 0 to %d", driver.Streams-1)

// SetStreamSource makes a stream read vertices of stride bytes from a byte offset in b, and
// keeps b alive while it does. A stride of 0 gives every vertex the same data.
func (d *Device) SetStreamSource(stream int, b *VertexBuffer, offset, stride int) error {
	var err error
	switch {
	case stream < 0 || stream >= driver.Streams:
		err = errNoStream
	case offset < 0 || offset > maxBufferBytes || stride < 0 || stride > maxStride:
		err = invalid("offset %d must not be negative, and stride %d must be from 0 to %d", offset, stride, maxStride)
	case b != nil:
		err = b.usableOn(d)
	}
	if err != nil {
		return d.reject(fmt.Sprintf("SetStreamSource(%d)", stream), err)
	}
	d.writable(item{kind: streamItem, index: stream}).setStream(stream, streamSource{b, offset, stride})
	return nil
}

// GetStreamSource returns what SetStreamSource set.
func (d *Device) GetStreamSource(stream int) (b *VertexBuffer, offset, stride int, err error) {
	if stream < 0 || stream >= driver.Streams {
		return nil, 0, 0, d.reject(fmt.Sprintf("GetStreamSource(%d)", stream), errNoStream)
	}
	s := d.state.streams[stream]
	return s.buffer, s.offset, s.stride, nil
}

// SetIndices sets the buffer that DrawIndexedPrimitive reads, or none for nil.
func (d *Device) SetIndices(b *IndexBuffer) error {
	if b != nil {
		if err := b.usableOn(d); err != nil {
			return d.reject("SetIndices", err)
		}
	}
	d.writable(item{kind: indicesItem}).setIndices(b)
	return nil
}

// GetIndices returns the index buffer, or nil.
func (d *Device) GetIndices() *IndexBuffer { return d.state.indices }
