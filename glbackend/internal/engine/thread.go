package engine

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/exec"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/driver"
)

// Context is an OpenGL 3.3 core context that the engine makes current on a thread of its own. If
// it is a [Screen], it shows what is presented. If it is a sync.Locker, it is held for each batch.
type Context interface {
	// MakeCurrent also returns the context's functions.
	MakeCurrent() (glapi.Functions, error)
	// Destroy is called last, on that thread.
	Destroy()
	// Share returns a second context with the same objects, for compiling in the background. It is
	// called first, on the goroutine that creates the device, and may fail.
	Share() (Context, error)
}

// Screen is a Context that has a window. Its methods are called on the engine's thread.
type Screen = exec.Screen

// Renderer returns a renderer that gives each device a context from open, and a thread.
func Renderer(open func() (Context, error), options Options) d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) {
		context, err := open()
		if err != nil {
			return nil, err
		}
		return onThread(context, options)
	})
}

func onThread(context Context, options Options) (driver.Driver, error) {
	screen, shown := context.(Screen)
	if options.Compile == CompileDefault && shown {
		options.Compile = CompileInBackground
	}
	var second Context
	if options.Compile == CompileInBackground {
		second, _ = context.Share() // without it, programs compile on the first, a few in each frame
	}
	config := options.forExecutor()
	config.Screen = screen
	t := newThread()
	if err := t.start(context, config); err != nil {
		if second != nil {
			second.Destroy()
		}
		return nil, err
	}
	recording := options.forRecorder(t.executor)
	if second != nil {
		t.startCompiler(second)
		recording.HasCompiler = true
	}
	return &Engine{Recorder: record.New(recording, t), thread: t}, nil
}

// patience is how long the driver may spend on one command before it is taken to be stuck.
var patience = 2 * time.Minute

// thread is a record.Runner whose executor has a thread of its own.
type thread struct {
	executor   *exec.Executor
	work, done chan *batch.Batch
	ended      chan struct{}
	timer      *time.Timer
	stuck      bool

	compiler      *exec.Background
	compilerEnded chan struct{}
}

func newThread() *thread {
	const room = 4 // more than the recorder ever has in flight
	return &thread{
		work: make(chan *batch.Batch, room), done: make(chan *batch.Batch, room),
		ended: make(chan struct{}), timer: time.NewTimer(patience),
	}
}

// guarded turns a panic into an error.
func guarded(do func() error) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("the OpenGL thread failed: %v", failure)
		}
	}()
	return do()
}

func holding(context Context, do func() error) error {
	if lock, locks := context.(sync.Locker); locks {
		lock.Lock()
		defer lock.Unlock()
	}
	return guarded(do)
}

func (t *thread) start(context Context, config exec.Config) error {
	started := make(chan error, 1)
	go func() {
		runtime.LockOSThread() // for good, so that the thread and the driver's state in it end with the goroutine
		defer close(t.ended)
		defer context.Destroy()
		var executor *exec.Executor
		err := guarded(func() (err error) {
			executor, err = startExecutor(context, config)
			return err
		})
		t.executor = executor
		started <- err
		if err == nil {
			t.serve(context)
		}
	}()
	select {
	case err := <-started:
		if err != nil {
			t.await(t.ended)
		}
		return err
	case <-t.timer.C:
		close(t.work)
		return errors.New("the OpenGL driver does not answer")
	}
}

func startExecutor(context Context, config exec.Config) (x *exec.Executor, err error) {
	functions, err := context.MakeCurrent()
	if err != nil {
		return nil, err
	}
	err = holding(context, func() error {
		x, err = exec.New(functions, config)
		if err != nil {
			return err
		}
		return x.Start()
	})
	return x, err
}

// serve runs nothing after a panic, which leaves the executor in no known state.
func (t *thread) serve(context Context) {
	var broken error
	var b *batch.Batch
	run := func() error {
		t.executor.Run(b)
		return nil
	}
	for b = range t.work {
		if broken == nil {
			broken = holding(context, run)
		}
		if broken != nil {
			b.Replies.Failure = batch.Failure{Kind: batch.Lost, Text: broken.Error()}
		}
		t.done <- b
	}
}

func (t *thread) Start(b *batch.Batch) {
	if !t.stuck {
		t.work <- b
	}
}

// Finished leaves to a stuck thread the batches that it has, and gives others in their place.
func (t *thread) Finished(wait bool) *batch.Batch {
	if !t.stuck && !wait && len(t.done) == 0 {
		return nil
	}
	for !t.stuck {
		progress := t.executor.Progress()
		t.timer.Reset(patience)
		select {
		case b := <-t.done:
			return b
		case <-t.timer.C:
			t.stuck = t.executor.Progress() == progress
		}
	}
	failure := batch.Failure{Kind: batch.Lost, Text: fmt.Sprintf("the OpenGL driver has not answered for %v", patience)}
	b := batch.New()
	b.Replies.Failure = failure
	return b
}

// await gives up on a thread that is stuck.
func (t *thread) await(ended chan struct{}) {
	if t.stuck {
		return
	}
	t.timer.Reset(patience)
	select {
	case <-ended:
	case <-t.timer.C:
		t.stuck = true
	}
}

func (t *thread) stop() {
	close(t.work)
	t.await(t.ended)
	t.timer.Stop()
}

func (t *thread) startCompiler(context Context) {
	t.compiler, t.compilerEnded = t.executor.NewBackground(), make(chan struct{})
	go func() {
		runtime.LockOSThread() // for good, like the executor's
		defer close(t.compilerEnded)
		defer context.Destroy()
		err := guarded(func() error {
			functions, err := context.MakeCurrent()
			if err == nil {
				t.compiler.Serve(functions)
			}
			return err
		})
		if err != nil {
			t.compiler.Serve(nil)
		}
	}()
}

// stopCompiler must come before the programs are deleted.
func (t *thread) stopCompiler() {
	if t.compiler != nil {
		t.compiler.Stop()
		t.await(t.compilerEnded)
	}
}
