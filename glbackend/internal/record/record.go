// Package record is the half of the OpenGL renderer that runs on the device's goroutine. It turns
// driver calls into batches, and merges draws as it goes. It makes no GL call and holds no GL name.
package record

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Runner takes batches to an executor, and brings them back in order with their Replies.
type Runner interface {
	Start(*batch.Batch)
	// Finished returns the oldest batch that has been run. Unless it waits, it may return nil.
	Finished(wait bool) *batch.Batch
}

// Config is what a recorder needs to know of its surroundings.
type Config struct {
	Features  batch.Features
	Compiling Compiling
	// HasCompiler says that the executor can compile in the background.
	HasCompiler bool
	// OnDisk, if it is set, reports whether a program can be loaded without compiling it.
	OnDisk    func(vertex, fragment string) bool
	NoMerging bool
	// Direct says that the back buffer is a host's framebuffer.
	Direct bool
}

// Recorder has the methods of driver.Driver, except for ProcessVertices.
type Recorder struct {
	Config
	runner   Runner
	batch    *batch.Batch
	spare    []*batch.Batch
	inFlight int

	failure error // the first since the last was returned
	pixels  []byte
	count   uint64

	programs programs
	textures textures
	buffers  buffers
	samplers samplers
	counters handles[batch.Counter]

	current current
	pending pending
	floats  []pixel.RGBA
	glDraws int

	earlier work // in the frame's earlier batches
}

// New returns a recorder with nothing in it.
func New(config Config, runner Runner) *Recorder {
	r := &Recorder{Config: config, runner: runner, batch: batch.New()}
	r.startPrograms()
	r.forgetBatch()
	return r
}

// Limits implements driver.Driver, as do the other methods that have no comment.
func (r *Recorder) Limits() driver.Limits {
	f := &r.Features
	return driver.Limits{
		Name: f.Name, TextureSize: f.TextureSize, VolumeSize: f.VolumeSize, SampleCounts: f.SampleCounts,
		HostsBackBuffer: r.Direct, Lacks: f.Lacks,
	}
}

func (r *Recorder) Stats() driver.Stats {
	return driver.Stats{Draws: r.glDraws, Programs: r.programs.made, PendingPrograms: len(r.programs.pending)}
}

func (r *Recorder) Present(backBuffer driver.Surface) error {
	r.returnSharedTextures()
	r.command(batch.Present, uint32(r.readable(backBuffer).Texture))
	r.submit()
	r.endFrame()
	return r.takeFailure()
}

func (r *Recorder) Finish() error {
	r.returnSharedTextures()
	r.command(batch.Finish, 0)
	err := r.Wait()
	r.endFrame()
	return err
}

func (r *Recorder) Close() error {
	r.command(batch.Close, 0)
	err := r.Wait()
	*r = Recorder{Config: r.Config, glDraws: r.glDraws, programs: programs{made: r.programs.made}}
	return err
}

// Closed reports whether Close has been called.
func (r *Recorder) Closed() bool { return r.batch == nil }

// maxInFlight bounds how far the recorder runs ahead, and so the latency of a window.
const maxInFlight = 2

// submit starts the batch that has been recorded, and begins another.
func (r *Recorder) submit() {
	r.completeDraws()
	r.earlier.draws += len(r.batch.Draws)
	r.earlier.vertices = min(r.earlier.vertices+r.pending.bufferedVertices, manyVertices)
	if !r.batch.Empty() {
		for r.inFlight >= maxInFlight {
			r.takeBack(true)
		}
		r.runner.Start(r.batch)
		r.inFlight++
		for r.inFlight > 0 && r.takeBack(false) {
		}
		if len(r.spare) == 0 {
			r.spare = append(r.spare, batch.New())
		}
		r.batch, r.spare = r.spare[len(r.spare)-1], r.spare[:len(r.spare)-1]
	}
	r.batch.Reset()
	r.forgetBatch()
}

func (r *Recorder) takeBack(wait bool) (taken bool) {
	b := r.runner.Finished(wait)
	if b == nil {
		return false
	}
	r.inFlight--
	r.noteFailure(b.Replies.Failure)
	r.programs.noteCompiled(b.Replies.Compiled)
	r.count = b.Replies.Count
	if b.Replies.Pixels != nil {
		r.pixels, b.Replies.Pixels = b.Replies.Pixels, nil
	}
	r.spare = append(r.spare, b)
	return true
}

// Wait runs everything that has been recorded, and returns the first failure since the last.
func (r *Recorder) Wait() error {
	r.submit()
	for r.inFlight > 0 {
		r.takeBack(true)
	}
	return r.takeFailure()
}

func (r *Recorder) lost() bool { return errors.Is(r.failure, driver.ErrLost) }

func (r *Recorder) noteFailure(f batch.Failure) {
	switch {
	case f.Kind == batch.NoFailure || r.lost():
	case f.Kind == batch.Lost:
		r.failure = fmt.Errorf("%w: %s", driver.ErrLost, f.Text)
	case r.failure != nil:
	case f.Kind == batch.OutOfMemory:
		r.failure = fmt.Errorf("%w: %s", driver.ErrOutOfMemory, f.Text)
	default:
		r.failure = errors.New(f.Text)
	}
}

func (r *Recorder) takeFailure() error {
	err := r.failure
	if err != nil && !r.lost() { // a lost context stays lost
		r.failure = nil
	}
	return err
}

// A batch is handed over early, so that GL works while the rest of the frame is recorded; but
// later if draws are being reordered, since they can join only others of their batch. Either size
// keeps its Data within the 65,536 texels that a buffer texture is sure to have.
const (
	fullBytes          = 192 << 10
	fullReorderedBytes = 768 << 10
	fullCommands       = 2048
	fullPools          = 64
)

// room returns how many more bytes the batch should take.
func (r *Recorder) room() int {
	const recordSize, rangeSize = 4, 16
	b, limit := r.batch, fullBytes
	if r.pending.reordered {
		limit = fullReorderedBytes
	}
	return limit - r.pending.streamedBytes - len(b.Uniforms) - len(b.Bytes) -
		texelSize*len(b.Data) - recordSize*len(b.Records) - rangeSize*len(b.Ranges.Counts)
}

// Draws can be much work for the driver and still add few bytes, so they are counted too. Each
// batch may have as many more as the frame has had before it, which gives the driver an early start
// for few batches. A software driver shades vertices and pixels on different threads, and is
// busiest if its vertices come steadily.
const (
	fullDraws    = 96
	fullVertices = 48 << 10
	manyVertices = 1 << 28 // where counts stop, so that they cannot overflow
)

// work is what the driver has been given to do.
type work struct{ draws, vertices int }

func (r *Recorder) hasMuchWork() bool {
	draws, vertices := fullDraws+r.earlier.draws, fullVertices
	if !r.Features.Software {
		vertices += r.earlier.vertices
	}
	return r.pending.bufferedVertices >= vertices || len(r.batch.Draws) >= draws && !r.pending.reordered
}

func (r *Recorder) submitIfFull() {
	b := r.batch
	if r.room() <= 0 || r.hasMuchWork() || len(b.Commands) > fullCommands || len(b.Pools) >= fullPools {
		r.submit()
	}
}

// command adds one that no draw may be moved past.
func (r *Recorder) command(kind batch.Kind, arg uint32) {
	r.batch.Commands = append(r.batch.Commands, batch.Command{Kind: kind, Arg: arg})
	r.fence()
}

// listed is command for a kind whose arguments have a list in the batch.
func listed[T any](r *Recorder, kind batch.Kind, list *[]T, arguments T) {
	r.command(kind, uint32(len(*list)))
	*list = append(*list, arguments)
}

// reserve returns room in the batch's Bytes that is aligned for any type.
func (r *Recorder) reserve(size int) (batch.Extent, []byte) {
	const alignment = 16
	b := r.batch
	start := alignUp(len(b.Bytes), alignment)
	b.Bytes = batch.Grow(b.Bytes, start+size-len(b.Bytes))
	return batch.Extent{Start: start, End: start + size}, b.Bytes[start:]
}

func alignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }

// handles gives out the handles of one kind.
type handles[H ~uint32] struct {
	last H
	free []H
}

func (h *handles[H]) take() H {
	if len(h.free) == 0 {
		h.last++
		return h.last
	}
	taken := h.free[len(h.free)-1]
	h.free = h.free[:len(h.free)-1]
	return taken
}

func (h *handles[H]) giveBack(handle H) { h.free = append(h.free, handle) }
