//go:build (amd64 || arm64) && ((linux && !android) || darwin || windows)

// Package puregl implements glapi with purego, which calls C without cgo.
package puregl

import (
	"fmt"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

type functions struct {
	addresses
	caller

	// These are arguments passed by address. Locals would escape, and so allocate.
	name    [1]uint32
	floats  [4]float32
	doubles [2]float64
}

// Load returns the functions of the current context, for one thread.
func Load(procAddress func(name string) unsafe.Pointer) (glapi.Host, error) {
	var missing string
	optional := func(name string) uintptr { return uintptr(procAddress(name)) }
	required := func(name string) uintptr {
		address := optional(name)
		if address == 0 && missing == "" {
			missing = name
		}
		return address
	}
	f := &functions{addresses: findAddresses(required, optional)}
	if missing != "" {
		return nil, fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %s", missing)
	}
	return f, nil
}

func (f *functions) genOne(gen uintptr) uint32 {
	f.name[0] = 0 // a lost context writes nothing
	f.call(gen, 1, lend(f, f.name[:]))
	return f.name[0]
}

func (f *functions) deleteOne(del uintptr, name uint32) {
	f.name[0] = name
	f.call(del, 1, lend(f, f.name[:]))
}

func (f *functions) ShaderSource(shader glapi.Shader, source string) {
	sources := []uintptr{lend(f, cString(source))}
	f.call(f.glShaderSource, uintptr(shader), 1, lend(f, sources), 0)
}

func (f *functions) MapBufferRange(target gl.Enum, offset, size int, access gl.Enum) []byte {
	address := f.call(f.glMapBufferRange, uintptr(target), uintptr(offset), uintptr(size), uintptr(access))
	if address == 0 {
		return nil
	}
	return unsafe.Slice(bytesAt(address), size)
}

// ViewportIndexedf passes its floats by address, since a call cannot mix them with an integer.
func (f *functions) ViewportIndexedf(index uint32, x, y, width, height float32) {
	f.floats = [...]float32{x, y, width, height}
	f.call(f.glViewportIndexedfv, uintptr(index), lend(f, f.floats[:]))
}

// DepthRangeIndexed passes its floats by address too.
func (f *functions) DepthRangeIndexed(index uint32, near, far float64) {
	f.doubles = [...]float64{near, far}
	f.call(f.glDepthRangeArrayv, uintptr(index), 1, lend(f, f.doubles[:]))
}
