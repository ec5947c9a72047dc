package d3d9

import (
	"cmp"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/region"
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

	locks  int
	locked region.Span // the bytes that the open locks may write

	// An index buffer's locks give out a copy, so that a write through a stale or read-only lock
	// cannot make a draw reach vertices that were not checked.
	indexRanges indexRanges
	lent        []byte
	unchecked   region.Spans // where lent is newer than the storage
}

type span struct{ first, last int }

// CreateVertexBuffer makes a buffer of size zero bytes. The FVF may be 0; only ProcessVertices
// needs it. Give USAGE_DYNAMIC to a buffer that is rewritten often.
func (d *Device) CreateVertexBuffer(size int, usage Usage, fvf FVF, pool Pool) (*VertexBuffer, error) {
	b := new(VertexBuffer)
	if err := d.initBuffer(&b.buffer, BufferDesc{FMT_VERTEXDATA, usage, pool, size, fvf}); err != nil {
		return nil, d.conclude("CreateVertexBuffer", err)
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
		return nil, d.conclude("CreateIndexBuffer", err)
	}
	b.lent = alignedBytes(size)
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

// alignedBytes returns memory that starts at a multiple of 16, as that of a lock does on Windows.
// Go aligns a block so when its capacity is such a multiple.
func alignedBytes(size int) []byte {
	const alignment = 16
	return make([]byte, size, (size+alignment-1)/alignment*alignment)
}

func (d *Device) initBuffer(b *buffer, desc BufferDesc) error {
	const usages = USAGE_WRITEONLY | USAGE_SOFTWAREPROCESSING | USAGE_DONOTCLIP | USAGE_POINTS |
		USAGE_RTPATCHES | USAGE_NPATCHES | USAGE_DYNAMIC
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
	b.desc = desc
	b.storage = driver.Buffer{ID: d.bufferIDs.take(), Data: alignedBytes(desc.Size)}
	if dynamic {
		b.storage.Lifetime = driver.Dynamic
	}
	b.resource = d.newResource(func() {
		d.core.Driver.DestroyBuffer(&b.storage)
		d.bufferIDs.giveBack(b.storage.ID)
		b.storage.Data, b.lent, b.indexRanges = nil, nil, indexRanges{}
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
		return nil, b.device.conclude("Lock", err)
	}
	end := offset + cmp.Or(size, b.desc.Size-offset)
	if flags&LOCK_READONLY == 0 {
		if b.locked.Start == b.locked.End {
			b.locked = region.Span{Start: offset, End: end}
		}
		b.locked = region.Span{Start: min(b.locked.Start, offset), End: max(b.locked.End, end)}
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
		return b.device.conclude("Unlock", err)
	}
	if b.locks == 0 {
		err := b.device.tolerate(secondUnlock, 0, func() error { return invalid("the buffer is not locked") })
		return b.device.conclude("Unlock", err)
	}
	b.publish()
	b.locks--
	if b.locks == 0 {
		b.locked = region.Span{}
	}
	return nil
}

// Write copies data into the buffer at a byte offset. It is Lock, copy and Unlock.
func (b *buffer) Write(offset int, data []byte) error {
	if err := b.checkRange(offset, len(data)); err != nil || len(data) == 0 {
		return b.device.conclude("Write", err)
	}
	dst, _ := b.Lock(offset, len(data), 0) // it checks the same
	copy(dst, data)
	return b.Unlock()
}

// publish announces what the open locks may have written. A draw calls it too, since games
// draw from buffers that they keep locked.
func (b *buffer) publish() {
	switch {
	case b.locked.Start == b.locked.End:
	case b.lent != nil:
		b.unchecked.Add(b.locked)
	default:
		b.device.core.Driver.BufferChanged(&b.storage, b.locked.Start, b.locked.End)
	}
}

// checkIndices takes what the program has written among the bytes that a draw needs.
func (b *buffer) checkIndices(needed region.Span) {
	if b.unchecked.Empty() {
		return
	}
	b.unchecked.Take(needed, func(written region.Span) {
		copy(b.storage.Data[written.Start:written.End], b.lent[written.Start:])
		b.device.core.Driver.BufferChanged(&b.storage, written.Start, written.End)
		b.indexRanges.forget()
	})
}

// pad lengthens the storage with zeros, for a draw that reads past the end.
func (b *buffer) pad(size int) {
	old := b.storage.Data
	if size <= len(old) {
		return
	}
	b.device.core.Driver.DestroyBuffer(&b.storage)
	b.storage.Data = alignedBytes(size + (size - b.desc.Size)) // with room for the next such draw
	copy(b.storage.Data, old)
}
