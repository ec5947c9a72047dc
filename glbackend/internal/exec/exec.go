// Package exec runs batches. It owns every GL object, is the only user of its context, and knows
// no Direct3D state.
package exec

import (
	"errors"
	"sync/atomic"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/programcache"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// Config is what an executor needs besides its functions.
type Config struct {
	NoExtensions bool
	Debug        bool // the driver's debug output becomes failures
	CacheDir     string
	// MeasuresCompiling asks for Features.CompilesAtDraw, which takes some time to find.
	MeasuresCompiling bool
	// Borrowed says that the context is a host's. Its debug output and its news of a reset are left alone.
	Borrowed bool
	// Screen, if it is set, shows what is presented.
	Screen Screen
}

// Screen is a window.
type Screen interface {
	Size() (width, height int)
	Swap()
}

// Executor belongs to the thread on which its context is current.
type Executor struct {
	gl       glapi.Functions
	config   Config
	features batch.Features
	driver   driverFacts
	host     hostObjects

	textures     table[batch.Texture, texture]
	buffers      table[batch.Buffer, buffer]
	samplers     table[batch.Sampler, glapi.Sampler]
	programs     table[batch.Program, program]
	counters     table[batch.Counter, counter]
	framebuffers map[attachments]glapi.Framebuffer
	screen       texture

	compiler   compiler
	background *Background
	streams    streams
	mappings   mappings
	copier     copier
	counting   *counter
	heldFences heldFences

	deleted  int64 // bytes, since GL was last made to finish
	bound    bound
	failure  batch.Failure
	progress atomic.Uint32
	numbers  [4]int32 // for answers; a local would escape through the interface
}

// table finds an object by its handle.
type table[Handle ~uint32, T any] []*T

func (t *table[Handle, T]) set(h Handle, object *T) {
	for int(h) >= len(*t) {
		*t = append(*t, nil)
	}
	(*t)[h] = object
}

func (t table[Handle, T]) get(h Handle) *T {
	if int(h) >= len(t) {
		return nil
	}
	return t[h]
}

// take removes an object, and returns it or nil.
func (t table[Handle, T]) take(h Handle) *T {
	object := t.get(h)
	if object != nil {
		t[h] = nil
	}
	return object
}

// New finds out what the current context can do. It changes no state, and Start must follow.
func New(functions glapi.Functions, config Config) (*Executor, error) {
	x := &Executor{gl: functions, config: config, framebuffers: map[attachments]glapi.Framebuffer{}}
	if err := x.detect(); err != nil {
		return nil, err
	}
	x.compiler = compiler{gl: functions, binaryFormats: x.driver.binaryFormats}
	if x.features.Binaries {
		x.compiler.cache = programcache.New(config.CacheDir, x.features.Name)
	}
	return x, nil
}

// Start makes the executor's own objects, and measures the driver. If it fails, it leaves no object.
func (x *Executor) Start() error {
	if x.readsDebugOutput() {
		x.gl.Enable(gl.DEBUG_OUTPUT)
		x.gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	}
	x.copier.create(x.gl)
	x.streams.create(x.gl)
	x.TakeOver()
	err := x.measure()
	x.checkErrors()
	if x.failure.Kind != batch.NoFailure {
		err = errors.Join(err, errors.New(x.failure.Text))
	}
	if err != nil {
		x.deleteEverything()
	}
	return err
}

// Features is complete once Start has returned.
func (x *Executor) Features() batch.Features { return x.features }

// Cache returns the programs on disk, or nil.
func (x *Executor) Cache() *programcache.Cache { return x.compiler.cache }

// Progress changes with each step that the executor takes. It may be called on any goroutine.
func (x *Executor) Progress() uint32 { return x.progress.Load() }

// TakeOver must be called after anyone else has used the context.
func (x *Executor) TakeOver() {
	x.gl.Disable(gl.DITHER)
	if !x.features.WebGL {
		x.gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
	}
	x.bound = bound{unit: -1}
}

// Run runs a batch and fills its Replies. Once the context is lost, it runs nothing but Close.
func (x *Executor) Run(b *batch.Batch) {
	if x.failure.Kind != batch.Lost {
		x.failure = batch.Failure{}
		x.run(b)
	}
	if x.failure.Kind == batch.Lost { // its mapped memory may have gone too
		b.Mapping, b.Pools[batch.MappedPool].Vertices = 0, nil
	}
	n := len(b.Commands)
	if n > 0 && b.Commands[n-1].Kind == batch.Close {
		x.deleteEverything()
	}
	b.Replies.Failure = x.failure
}

func (x *Executor) run(b *batch.Batch) {
	x.startPrograms(b)
	x.bound.forgetBatch()
	drawable := len(b.Draws) > 0 && x.uploadStreams(b)
	if x.failure.Kind == batch.Lost {
		return
	}
	x.resumeCounting()
	for _, c := range b.Commands {
		x.progress.Add(1)
		if c.Kind != batch.DoDraw {
			x.execute(b, c)
		} else if drawable {
			x.draw(b, &b.Draws[c.Arg])
			x.paceScenes(int(c.Arg) + 1)
		}
	}
	x.pauseCounting() // so that a host's own draws are not counted
	x.endScene()
	x.exchangeMapping(b)
	x.gl.Flush() // so that the driver works on this batch while the next is recorded
	if x.checksErrorsOf(b) {
		x.checkErrors()
	}
	if x.background != nil {
		b.Replies.Compiled = x.background.appendFinished(b.Replies.Compiled)
	}
}

func (x *Executor) execute(b *batch.Batch, c batch.Command) {
	if mayEndScene(c.Kind) {
		x.endScene()
		defer x.endScene()
	}
	switch c.Kind {
	case batch.DoClear, batch.DoCopy, batch.DoRead, batch.Present:
		x.pauseCounting()
		defer x.resumeCounting()
	}
	switch c.Kind {
	case batch.DoClear:
		x.clear(&b.Clears[c.Arg])
	case batch.DoCopy:
		x.copy(&b.Copies[c.Arg])
	case batch.DoRead:
		b.Replies.Pixels = x.read(&b.Reads[c.Arg], b.Replies.Pixels)
	case batch.DoUpload:
		upload := &b.Uploads[c.Arg]
		x.upload(upload, b.Bytes[upload.Data.Start:upload.Data.End])
	case batch.DoWrite:
		write := &b.Writes[c.Arg]
		x.write(write, b.Bytes[write.Data.Start:write.Data.End])
	case batch.CreateTexture:
		x.createTexture(&b.NewTextures[c.Arg])
	case batch.CreateBuffer:
		x.createBuffer(&b.NewBuffers[c.Arg])
	case batch.CreateSampler:
		x.createSampler(&b.NewSamplers[c.Arg])
	case batch.DeleteTexture:
		x.deleteTexture(x.textures.take(batch.Texture(c.Arg)))
	case batch.DeleteBuffer:
		x.deleteBuffer(x.buffers.take(batch.Buffer(c.Arg)))
	case batch.DeleteSampler:
		x.deleteSampler(x.samplers.take(batch.Sampler(c.Arg)))
	case batch.DeleteCounter:
		x.deleteCounter(x.counters.take(batch.Counter(c.Arg)))
	case batch.Count:
		x.countWith(batch.Counter(c.Arg))
	case batch.ReadCounter:
		b.Replies.Count = x.total(x.counters.get(batch.Counter(c.Arg)))
	case batch.Present:
		x.present(x.surface(batch.Image{Texture: batch.Texture(c.Arg)}))
	case batch.Finish:
		x.gl.Finish()
	}
}

// deleteEverything leaves nothing in a host's context.
func (x *Executor) deleteEverything() {
	x.gl.UseProgram(0)
	for _, t := range x.textures {
		x.deleteTexture(t)
	}
	for _, b := range x.buffers {
		x.deleteBuffer(b)
	}
	for _, s := range x.samplers {
		x.deleteSampler(s)
	}
	for _, c := range x.counters {
		x.deleteCounter(c)
	}
	for _, p := range x.programs {
		x.deleteProgram(p)
	}
	x.compiler.deleteShaders()
	x.copier.delete(x.gl)
	x.streams.delete(x.gl)
	x.deleteMappings()
	x.deleteHeldFences()
	x.textures, x.buffers, x.samplers, x.counters, x.programs = nil, nil, nil, nil, nil
	x.counting, x.bound = nil, bound{}
}

// bound is what GL's state is known to be, so that calls that change nothing are not made.
type bound struct {
	attachments attachments
	viewport    [4]int32
	output      batch.Output
	outputKnown bool
	program     glapi.Program
	vertexArray glapi.VertexArray
	arrayBuffer glapi.Buffer
	unit        int
	textures    [batch.MostUnits]*texture
	samplers    [batch.MostUnits]glapi.Sampler

	// These are places in the batch in hand.
	outputIndex int32
	blocks      [blocks.Count]int32
	vertices    vertexBinding
}

const unknownIndex = -1

func (b *bound) forgetBatch() {
	b.outputIndex, b.vertices = unknownIndex, vertexBinding{}
	for i := range b.blocks {
		b.blocks[i] = batch.NoBlock
	}
}
