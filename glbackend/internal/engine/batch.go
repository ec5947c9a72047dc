package engine

import (
	"image"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// batch is a run of commands with all the data that they need. Batches are used again, so a
// steady frame allocates nothing.
type batch struct {
	commands []command
	draws    []drawCommand
	clears   []clearCommand
	blits    []blitCommand
	reads    []readCommand
	presents []attachment
	uploads  []uploadCommand
	writes   []writeCommand
	counters []*counter
	calls    []func()

	outputs      []output
	outputIndex  map[output]int32
	sources      []vertexSource
	groups       map[uint64]int // the last streamed draw of each kind, by groupHash
	pools        []*vertexPool
	poolsUsed    int
	indices      []uint32 // of streamed draws, in the order of recording
	indexRuns    []indexRun
	instances    []int32 // the record of each instance of the draws from buffers
	ranges       drawRanges
	drawData     []mgl32.Vec4
	uniforms     []byte
	bytes        []byte // of uploads and writes
	streamedSize int
	reordered    bool
}

type commandKind uint8

const (
	drawKind commandKind = iota
	clearKind
	blitKind
	readKind
	presentKind
	uploadKind
	writeKind
	countKind
	callKind
	finishKind
)

// command points into the batch's list for its kind.
type command struct {
	kind  commandKind
	index int32
}

type clearCommand struct {
	driver.Clear
	color, depth attachment
}

type blitCommand struct {
	src, dst      attachment
	from, to      image.Rectangle
	linear, depth bool
	missing       [4]bool // the channels of dst that must stay 1
}

type readCommand struct {
	src attachment
	dst pixel.Image
}

// extent is a part of batch.bytes.
type extent struct{ start, end int }

type uploadCommand struct {
	dst  attachment
	box  pixel.Box
	data extent
}

type writeCommand struct {
	dst    *buffer
	offset int
	data   extent
}

func newBatch() *batch { return &batch{outputIndex: map[output]int32{}, groups: map[uint64]int{}} }

func (b *batch) add(kind commandKind, index int) {
	b.commands = append(b.commands, command{kind, int32(index)})
}

// record adds a command that is not a draw, and that draws must not be moved past.
func record[T any](e *Engine, list *[]T, kind commandKind, c T) {
	e.batch.add(kind, len(*list))
	*list = append(*list, c)
	e.reorder.floor, e.run.pool = len(e.batch.draws), nil
}

// call has the executor run f. It suits what is rare, since a closure allocates.
func (e *Engine) call(f func()) { record(e, &e.batch.calls, callKind, f) }

// reserve returns room for data that is aligned for any type.
func (b *batch) reserve(size int) (extent, []byte) {
	start := alignUp(len(b.bytes), 16)
	b.bytes = grown(b.bytes, start+size-len(b.bytes))
	return extent{start, start + size}, b.bytes[start:]
}

// A batch is handed over early, so that GL works while the rest of the frame is recorded; but
// later if draws are being reordered, since they can join only others of their batch. Either
// size keeps drawData within the 65,536 texels that a buffer texture is sure to have.
const (
	fullBytes          = 192 << 10
	fullReorderedBytes = 896 << 10
	fullCommands       = 2048
	fullPools          = 64
)

// room returns how many more bytes the batch should take.
func (b *batch) room() int {
	return pick(b.reordered, fullReorderedBytes, fullBytes) -
		(b.streamedSize + 16*len(b.drawData) + len(b.uniforms) + len(b.bytes) + 4*len(b.instances) + 16*len(b.ranges.counts))
}

func (b *batch) full() bool {
	return b.room() <= 0 || len(b.commands) > fullCommands || b.poolsUsed >= fullPools
}

func (b *batch) reset() {
	empty(&b.commands)
	forget(&b.draws)
	forget(&b.clears)
	forget(&b.blits)
	forget(&b.reads)
	forget(&b.presents)
	forget(&b.uploads)
	forget(&b.writes)
	forget(&b.counters)
	forget(&b.calls)
	forget(&b.outputs)
	forget(&b.sources)
	clear(b.outputIndex)
	clear(b.groups)
	for _, p := range b.pools[:b.poolsUsed] {
		empty(&p.vertices)
		empty(&p.records)
	}
	empty(&b.indices)
	empty(&b.indexRuns)
	empty(&b.instances)
	empty(&b.ranges.counts)
	empty(&b.ranges.firsts)
	empty(&b.ranges.offsets)
	empty(&b.drawData)
	empty(&b.uniforms)
	empty(&b.bytes)
	b.poolsUsed, b.streamedSize, b.reordered = 0, 0, false
}

// empty keeps a slice's memory, unless one huge call made it far larger than frames need.
func empty[T any](s *[]T) {
	const kept = 64 << 20
	var item T
	if *s = (*s)[:0]; cap(*s)*int(unsafe.Sizeof(item)) > kept {
		*s = nil
	}
}

// forget is empty for items with pointers.
func forget[T any](s *[]T) {
	clear(*s)
	*s = (*s)[:0]
}

// grown returns s with n more items, which may hold anything.
func grown[T any](s []T, n int) []T {
	if len(s)+n > cap(s) {
		s = append(make([]T, 0, max(2*cap(s), len(s)+n)), s...)
	}
	return s[:len(s)+n]
}

func alignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }

func bytesOf[T any](v *T) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v)) }

func pointerTo[T any](s []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(s)) }
