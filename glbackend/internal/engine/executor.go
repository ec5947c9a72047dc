package engine

import (
	"errors"
	"fmt"
	"strings"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// The texture units after those of the stages.
const (
	dataUnit   = driver.Stages
	uploadUnit = dataUnit + 1
	unitCount  = uploadUnit + 1
)

// executor runs batches. It is the only user of the context.
type executor struct {
	opts     Options
	features features // constant after start, so the recorder may read it
	failure  failure
	host     *Host
	screen   Screen
	saved    hostState

	objects      objects
	compiler     compiler
	framebuffers map[framebufferKey]uint32
	vertexArray  uint32
	streams      [streamCount]uint32
	dataTexture  uint32
	counter      *counter
	starved      bool // GL had no memory for this batch's streams, and drawing from them could crash

	bound         bound
	attributes    [recordAttribute]bool // which are enabled in vertexArray
	recordDivisor uint32

	gathered []uint32
	pixels   []byte
}

// bound is what GL's state is known to be, so that calls that change nothing are not made.
type bound struct {
	output                   output
	outputKnown              bool
	outputIndex              int32 // in this batch, or -1
	targets                  framebufferKey
	program                  *program
	unit                     int
	textures                 [unitCount]*storage
	samplers                 [driver.Stages]*sampler
	blocks                   [blockCount]int32
	vertices                 vertexBinding
	arrayBuffer, indexBuffer uint32
}

func (x *executor) start(procAddress func(string) unsafe.Pointer) error {
	if err := loadFunctions(procAddress); err != nil {
		return err
	}
	if err := x.features.detect(x.opts); err != nil {
		return err
	}
	x.objects, x.framebuffers = objects{}, map[framebufferKey]uint32{}
	x.compiler = newCompiler(&x.features, x.opts.CacheDir)
	if x.host != nil {
		if err := x.host.check(); err != nil {
			return err
		}
		x.saved.save(x)
		defer x.saved.restore(x)
	} else if x.opts.Debug && x.features.debugOutput {
		gl.Enable(gl.DEBUG_OUTPUT)
		gl.Enable(gl.DEBUG_OUTPUT_SYNCHRONOUS)
	}
	x.vertexArray, x.dataTexture = x.objects.create(vertexArrayObject), x.objects.create(textureObject)
	for i := range x.streams {
		x.streams[i] = x.objects.create(bufferObject)
	}
	x.takeOver()
	err := x.probe()
	gl.EnableVertexAttribArray(recordAttribute)
	x.checkErrors()
	if err = errors.Join(err, x.failure.take()); err != nil {
		x.deleteEverything()
	}
	return err
}

// takeOver sets the state that the executor never changes, and forgets the rest.
func (x *executor) takeOver() {
	setBaseline(&x.features)
	gl.BindVertexArray(x.vertexArray)
	x.bound = bound{unit: -1}
}

func (x *executor) run(b *batch) {
	defer b.reset()
	if len(b.commands) == 0 {
		return
	}
	if x.host != nil {
		x.saved.save(x)
		defer x.saved.restore(x)
		x.takeOver()
	}
	x.bound.outputIndex, x.bound.vertices = -1, vertexBinding{}
	x.bound.blocks = [blockCount]int32{noBlock, noBlock, noBlock}
	if len(b.draws) > 0 {
		x.uploadStreams(b)
		x.starved = x.noteErrors("")
	}
	x.resumeCounting()
	for _, c := range b.commands {
		x.execute(b, c)
	}
	x.pauseCounting() // so that a host's own draws are not counted
	if !x.features.compilesAtDraw {
		gl.Flush() // a GPU can start now; a software renderer would only take the recorder's core
	}
	x.checkErrors()
}

func (x *executor) execute(b *batch, c command) {
	if x.counter != nil && (c.kind == clearKind || c.kind == blitKind || c.kind == readKind || c.kind == presentKind) {
		x.pauseCounting() // softpipe counts the pixels of its own clears and copies
		defer x.resumeCounting()
	}
	switch i := c.index; c.kind {
	case drawKind:
		if !x.starved {
			x.draw(b, &b.draws[i])
		}
	case clearKind:
		x.clear(&b.clears[i])
	case blitKind:
		x.blit(&b.blits[i])
	case readKind:
		x.read(&b.reads[i])
	case presentKind:
		x.present(b.presents[i])
	case uploadKind:
		u := &b.uploads[i]
		x.upload(u, b.bytes[u.data.start:u.data.end])
	case writeKind:
		w := &b.writes[i]
		x.write(w, b.bytes[w.data.start:w.data.end])
	case countKind:
		x.pauseCounting()
		x.counter = b.counters[i]
		x.resumeCounting()
	case callKind:
		b.calls[i]()
	case finishKind:
		gl.Finish()
	}
}

// drainErrors returns GL's error flags, of which there are few unless the context is lost.
func drainErrors(note func(code uint32)) {
	for range 8 {
		code := gl.GetError()
		if code == gl.NO_ERROR {
			return
		}
		note(code)
	}
}

func (x *executor) checkErrors() {
	messages := ""
	if x.opts.Debug && x.features.debugOutput && x.host == nil {
		messages = debugMessages()
	}
	x.noteErrors(messages)
	// Asking would use up the news that a host waits for.
	if x.features.resetStatus && x.host == nil && gl.GetGraphicsResetStatusARB() != gl.NO_ERROR {
		x.failure.note(driver.ErrLost)
	}
	if messages != "" {
		x.failure.note(fmt.Errorf("OpenGL debug output%s", messages))
	}
}

func (x *executor) noteErrors(messages string) (outOfMemory bool) {
	drainErrors(func(code uint32) {
		switch code {
		case gl.OUT_OF_MEMORY:
			outOfMemory = true
			x.failure.note(driver.ErrOutOfMemory)
		case gl.CONTEXT_LOST:
			x.failure.note(driver.ErrLost)
		default:
			x.failure.note(fmt.Errorf("OpenGL error %#x%s", code, messages))
		}
	})
	return outOfMemory
}

// debugMessages empties GL's log, and returns what in it is about wrong use.
func debugMessages() string {
	var all strings.Builder
	var kind uint32
	var length int32
	var text [4096]byte
	for gl.GetDebugMessageLog(1, int32(len(text)), nil, &kind, nil, nil, &length, &text[0]) == 1 {
		if kind == gl.DEBUG_TYPE_ERROR || kind == gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR || kind == gl.DEBUG_TYPE_DEPRECATED_BEHAVIOR {
			all.WriteString(": " + string(text[:length-1]))
		}
	}
	return all.String()
}

func (x *executor) deleteEverything() {
	x.pauseCounting()
	x.counter = nil
	gl.UseProgram(0)
	x.objects.deleteAll()
	x.compiler.objects.deleteAll()
	x.framebuffers, x.gathered, x.pixels, x.bound = nil, nil, nil, bound{}
}

// counter is the GL queries of one driver.Counter: one for each batch that it spans.
type counter struct {
	engine  *Engine
	queries []uint32
	total   uint64
}

func (e *Engine) CountSamples() driver.Counter {
	c := &counter{engine: e}
	record(e, &e.batch.counters, countKind, c)
	return c
}

func (e *Engine) StopCounting() { record(e, &e.batch.counters, countKind, nil) }

func (x *executor) resumeCounting() {
	if c := x.counter; c != nil {
		c.queries = append(c.queries, x.objects.create(queryObject))
		gl.BeginQuery(gl.SAMPLES_PASSED, c.queries[len(c.queries)-1])
	}
}

func (x *executor) pauseCounting() {
	if x.counter != nil {
		gl.EndQuery(gl.SAMPLES_PASSED)
	}
}

func (c *counter) Result() (uint64, error) {
	c.engine.call(func() {
		c.total = 0
		for _, query := range c.queries {
			var samples uint64
			gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &samples)
			c.total += samples
		}
	})
	err := c.engine.wait()
	return c.total, err
}

func (c *counter) Release() {
	c.engine.call(func() {
		for _, query := range c.queries {
			c.engine.gl.objects.delete(queryObject, query)
		}
	})
	c.engine.submitIfFull()
}
