// Package binding chooses the implementation of glapi: go-gl with cgo, and purego without it or with
// the build tag puregl.
package binding

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// Load returns the functions of the current context, for one thread.
func Load(procAddress func(name string) unsafe.Pointer) (functions glapi.Host, err error) {
	if procAddress == nil {
		return nil, errors.New("the host has no GetProcAddress")
	}
	defer func() {
		// GLFW's loader panics if no context is current.
		if failure := recover(); failure != nil {
			err = fmt.Errorf("no OpenGL context is current on this thread: %v", failure)
		}
	}()
	return load(procAddress)
}
