package engine

import (
	"runtime"
	"sync"

	"github.com/cascade9/cascade9/internal/driver"
)

// queue carries batches to the engine's own GL thread and back. An embedded engine has none,
// and runs each batch as it is submitted.
type queue struct {
	work, done chan *batch
	spare      []*batch
	inFlight   int
}

// maxInFlight bounds how far the recorder runs ahead, and so the latency of a window.
const maxInFlight = 2

func (e *Engine) startThread(context Context) error {
	q := &e.queue
	q.work, q.done = make(chan *batch, maxInFlight), make(chan *batch, maxInFlight)
	e.gl.screen, _ = context.(Screen)
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // for good, so that the thread and the driver's state in it end with the goroutine
		defer close(q.done)
		defer context.Destroy()
		err := context.MakeCurrent()
		if err == nil {
			err = e.gl.start(context.ProcAddress)
		}
		started <- err
		for b := range q.work {
			e.gl.run(b)
			q.done <- b
		}
	}()
	err := <-started
	if err != nil {
		e.programs.stop()
		q.close()
	} else if e.programs.shared != nil {
		e.programs.startCompiler(&e.gl.features, e.opts.CacheDir)
	}
	return err
}

func (q *queue) close() {
	if q.work != nil {
		close(q.work)
		<-q.done
	}
	q.spare = nil
}

func (q *queue) takeBack() {
	q.spare = append(q.spare, <-q.done)
	q.inFlight--
}

// submit starts the batch that has been recorded, and begins another.
func (e *Engine) submit() {
	if q := &e.queue; q.work == nil {
		e.gl.run(e.batch)
	} else {
		if q.inFlight == maxInFlight {
			q.takeBack()
		}
		q.work <- e.batch
		q.inFlight++
		if n := len(q.spare); n > 0 {
			e.batch, q.spare = q.spare[n-1], q.spare[:n-1]
		} else {
			e.batch = newBatch()
		}
	}
	// Whatever pointed into the old batch must be recorded again.
	e.current.forgetBatch()
	e.data.forgetBatch()
	e.reorder.forgetBatch()
}

func (e *Engine) submitIfFull() {
	if e.batch.full() {
		e.submit()
	}
}

// wait runs everything that has been recorded, and returns the first failure since the last.
func (e *Engine) wait() error {
	e.submit()
	for e.queue.inFlight > 0 {
		e.queue.takeBack()
	}
	return e.gl.failure.take()
}

// failure keeps the executor's first error until the recorder can return it.
type failure struct {
	mutex sync.Mutex
	err   error
}

func (f *failure) note(err error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.err == nil || err == driver.ErrLost {
		f.err = err
	}
}

func (f *failure) take() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	err := f.err
	if err != driver.ErrLost { // a lost context stays lost
		f.err = nil
	}
	return err
}
