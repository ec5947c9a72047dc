// Package batch is the plain data that passes between the recorder and the executor: commands,
// handles and arenas of bytes on the way down, and replies on the way up. It holds no function,
// and no pointer into either side's data. Whoever has a batch owns all of it.
package batch

import (
	"unsafe"

	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// Handles are small numbers that the recorder gives out, and uses again once it has recorded a
// deletion. 0 is none.
type (
	Texture uint32
	Buffer  uint32
	Sampler uint32
	Program uint32
	Counter uint32
)

// Batch is a run of commands with all the data that they need. Batches are used again, so a
// steady frame allocates nothing.
type Batch struct {
	// These come before the commands, in this order.
	DeletedPrograms []Program
	Compiles        []Compile

	Commands    []Command
	Draws       []Draw
	Clears      []Clear
	Copies      []Copy
	Reads       []Read
	Uploads     []Upload
	Writes      []Write
	NewTextures []NewTexture
	NewBuffers  []NewBuffer
	NewSamplers []NewSampler

	// What draws refer to.
	Targets  []Targets
	Outputs  []Output
	Bindings []Binding
	Sources  []Source
	Pools    []Pool   // MappedPool, and then any others
	Indices  []uint32 // of streamed draws
	Records  []int32  // where the record of each instance starts, for draws from buffers
	Ranges   Ranges
	Data     []blocks.Texel // the records, and what they refer to
	Uniforms []byte
	Bytes    []byte // of uploads and writes
	Units    int    // how many texture units, from 0 on, cover those that are used

	// Mapping is whose memory the mapped pool has, or 0. The executor chooses another at each run.
	Mapping Mapping

	Replies Replies
}

// Mapping is the executor's handle of a buffer that stays mapped.
type Mapping uint32

// New returns an empty batch.
func New() *Batch { return &Batch{Pools: make([]Pool, MappedPool+1)} }

// Command is one step. For the kinds up to CreateSampler, Arg is an index into the batch's list
// of that kind, and for the others it is a handle.
type Command struct {
	Kind Kind
	Arg  uint32
}

// Kind is what a Command does.
type Kind uint8

// The kinds.
const (
	DoDraw Kind = iota
	DoClear
	DoCopy
	DoRead // into Replies.Pixels
	DoUpload
	DoWrite
	CreateTexture
	CreateBuffer
	CreateSampler

	DeleteTexture
	DeleteBuffer
	DeleteSampler
	DeleteCounter
	Count       // samples from now on with a counter, or with none
	ReadCounter // into Replies.Count
	Present     // a texture
	Finish
	Close // deletes every object
)

// Replies is what running a batch gave.
type Replies struct {
	Failure  Failure
	Pixels   []byte // in tight rows; the recorder may lend the memory
	Count    uint64
	Compiled []Program // in the background, since the last batch
}

// Failure is the first thing that went wrong in a batch, or the loss of the context.
type Failure struct {
	Kind FailureKind
	Text string
}

// FailureKind says how bad a failure is.
type FailureKind uint8

// The kinds.
const (
	NoFailure FailureKind = iota
	Failed
	OutOfMemory
	Lost // no later batch will be run
)

// Empty reports whether there is nothing to run.
func (b *Batch) Empty() bool { return len(b.Commands)+len(b.Compiles)+len(b.DeletedPrograms) == 0 }

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	clear(b.Compiles) // their sources
	for i := range b.Pools {
		empty(&b.Pools[i].Vertices)
		empty(&b.Pools[i].Records)
	}
	empty(&b.DeletedPrograms)
	empty(&b.Compiles)
	empty(&b.Commands)
	empty(&b.Draws)
	empty(&b.Clears)
	empty(&b.Copies)
	empty(&b.Reads)
	empty(&b.Uploads)
	empty(&b.Writes)
	empty(&b.NewTextures)
	empty(&b.NewBuffers)
	empty(&b.NewSamplers)
	empty(&b.Targets)
	empty(&b.Outputs)
	empty(&b.Bindings)
	empty(&b.Sources)
	b.Pools = b.Pools[:MappedPool+1]
	empty(&b.Indices)
	empty(&b.Records)
	empty(&b.Ranges.Counts)
	empty(&b.Ranges.Firsts)
	empty(&b.Ranges.Offsets)
	empty(&b.Data)
	empty(&b.Uniforms)
	empty(&b.Bytes)
	empty(&b.Replies.Pixels)
	empty(&b.Replies.Compiled)
	b.Units, b.Replies.Failure, b.Replies.Count = 0, Failure{}, 0
}

// empty keeps a slice's memory, unless one huge call made it far larger than frames need.
func empty[T any](s *[]T) {
	const kept = 64 << 20
	var item T
	*s = (*s)[:0]
	if uintptr(cap(*s)) > kept/unsafe.Sizeof(item) {
		*s = nil
	}
}

// Grow returns s with n more items, which may hold anything.
func Grow[T any](s []T, n int) []T {
	if len(s)+n > cap(s) {
		s = append(make([]T, 0, max(2*cap(s), len(s)+n)), s...)
	}
	return s[:len(s)+n]
}

// BytesOf shows the memory of values that hold no pointer, which saves copying each frame's data once more.
func BytesOf[T any](values []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), uintptr(len(values))*unsafe.Sizeof(item))
}
