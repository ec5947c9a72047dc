// Package engine puts the OpenGL renderer together for packages glbackend, headless and window: a
// recorder, an executor, and what carries batches between the two.
package engine

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/exec"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/driver"
)

// Engine is the driver.Driver.
type Engine struct {
	*record.Recorder
	borrowed *borrowed // nil unless the context is a host's
	thread   *thread   // nil if it is a host's or a canvas
	canvas   Canvas    // nil outside a browser
	software driver.Driver
}

// Of returns the engine of a device, or nil if it has another renderer or is closed.
func Of(dev *d3d9.Device) *Engine {
	if dev == nil || driver.CoreOf(dev) == nil {
		return nil
	}
	e, isEngine := driver.CoreOf(dev).Renderer.(*Engine)
	if !isEngine || e.Closed() {
		return nil
	}
	return e
}

func (o *Options) forExecutor() exec.Config {
	return exec.Config{
		NoExtensions: o.NoExtensions, Debug: o.Debug, CacheDir: o.CacheDir,
		MeasuresCompiling: o.Compile == CompileInBackground,
	}
}

func (o *Options) forRecorder(x *exec.Executor) record.Config {
	config := record.Config{Features: x.Features(), NoMerging: o.NoMerging}
	switch o.Compile {
	case CompileInBackground:
		config.Compiling = record.CompileInBackground
	case CompileNever:
		config.Compiling = record.CompileNever
	}
	cache := x.Cache()
	if cache != nil {
		config.OnDisk = func(vertex, fragment string) bool { // a file that is there may be damaged
			_, found := cache.Load(vertex, fragment)
			return found
		}
	}
	return config
}

// Close implements driver.Driver.
func (e *Engine) Close() error {
	if e.thread != nil {
		e.thread.stopCompiler()
		defer e.thread.stop()
	}
	if e.borrowed != nil {
		defer e.borrowed.keeper.Close()
	}
	if e.canvas != nil {
		defer e.canvas.Destroy()
	}
	e.software = nil
	return e.Recorder.Close()
}
