package engine

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/exec"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/driver"
)

// Canvas is a WebGL context. If it is a [Screen], it shows what is presented.
type Canvas interface {
	glapi.Functions
	// Submit runs the calls so far, and reports whether the context is still there.
	Submit() bool
	Destroy()
}

// OnCanvas returns a renderer that gives each device a canvas from open. A page has one thread,
// so the device draws on the caller's goroutine.
func OnCanvas(open func() (Canvas, error), options Options) d3d9.Renderer {
	return driver.NewRenderer(func() (driver.Driver, error) {
		canvas, err := open()
		if err != nil {
			return nil, err
		}
		config := options.forExecutor()
		config.Screen, _ = canvas.(Screen)
		executor, err := exec.New(canvas, config)
		if err == nil {
			err = executor.Start()
		}
		if err != nil {
			canvas.Destroy()
			return nil, err
		}
		runner := &canvasRunner{canvas: canvas, executor: executor}
		return &Engine{Recorder: record.New(options.forRecorder(executor), runner), canvas: canvas}, nil
	})
}

// canvasRunner is a record.Runner that runs each batch at once.
type canvasRunner struct {
	canvas   Canvas
	executor *exec.Executor
	finished *batch.Batch
}

func (r *canvasRunner) Start(work *batch.Batch) {
	r.finished = work
	r.executor.Run(work)
	if !r.canvas.Submit() {
		work.Replies.Failure = batch.Failure{Kind: batch.Lost, Text: "the browser took the WebGL context away"}
	}
}

func (r *canvasRunner) Finished(bool) *batch.Batch {
	finished := r.finished
	r.finished = nil
	return finished
}
