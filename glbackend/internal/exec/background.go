package exec

import (
	"slices"
	"sync"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// Background compiles programs on a second thread, whose context shares the executor's objects.
type Background struct {
	compiler compiler

	mutex    sync.Mutex
	changed  sync.Cond
	waiting  []*program
	urgent   []*program // a batch is waiting for these
	finished []batch.Program
	stopped  bool
}

// NewBackground lets batches ask for batch.Background. Someone must then call Serve.
func (x *Executor) NewBackground() *Background {
	b := &Background{compiler: compiler{cache: x.compiler.cache, binaryFormats: x.compiler.binaryFormats}}
	b.changed.L = &b.mutex
	x.background = b
	return b
}

func (b *Background) add(p *program) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.waiting = append(b.waiting, p)
	b.changed.Signal()
}

// hurry puts a program before all others. So the executor compiles a batch's programs from the
// first, and this thread from the last.
func (b *Background) hurry(p *program) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.urgent = append(b.urgent, p)
	b.changed.Signal()
}

func (b *Background) appendFinished(to []batch.Program) []batch.Program {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	to, b.finished = append(to, b.finished...), b.finished[:0]
	return to
}

// next returns nil once Stop has been called. The recorder awaits news only of what it asked for.
func (b *Background) next() (p *program, awaited bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for len(b.waiting)+len(b.urgent) == 0 && !b.stopped {
		b.changed.Wait()
	}
	if b.stopped {
		return nil, false
	}
	if len(b.urgent) > 0 {
		last := len(b.urgent) - 1
		p = b.urgent[last]
		b.urgent = slices.Delete(b.urgent, last, last+1)
		return p, false
	}
	p = b.waiting[0]
	b.waiting[0], b.waiting = nil, b.waiting[1:]
	return p, true
}

// Serve compiles until Stop is called. If functions is nil, it leaves each program for its first draw.
func (b *Background) Serve(functions glapi.Functions) {
	b.compiler.gl = functions
	for {
		p, awaited := b.next()
		if p == nil {
			return
		}
		if functions != nil {
			p.claimed.Do(func() { b.compile(p) })
		}
		if awaited {
			b.mutex.Lock()
			b.finished = append(b.finished, p.handle)
			b.mutex.Unlock()
		}
	}
}

func (b *Background) compile(p *program) {
	b.compiler.start(p)
	b.compiler.finish(p)
	b.compiler.gl.Finish() // another context may use only what this one has finished
}

// Stop makes Serve return after the program in hand.
func (b *Background) Stop() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.stopped = true
	b.changed.Signal()
}
