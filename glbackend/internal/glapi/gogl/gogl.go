//go:build cgo

// Package gogl implements glapi with go-gl. No other package of the library imports that.
package gogl

/*
#include <stdint.h>

#ifdef _WIN32
#define GL_CALL __stdcall
#else
#define GL_CALL
#endif

typedef void (GL_CALL *DrawInstanced)(unsigned, int, unsigned, const void *, int, int);

static void drawInstanced(uintptr_t function, unsigned mode, int count, unsigned kind, uintptr_t offset, int instances, int base) {
	((DrawInstanced)function)(mode, count, kind, (const void *)offset, instances, base);
}
*/
import "C"

import (
	"fmt"
	"sync"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	gogl "github.com/go-gl/gl/v3.3-core/gl"
)

// go-gl has one table of functions for the whole process.
var table struct {
	sync.Mutex
	drawInstanced uintptr // 0 until the table is filled
}

type functions struct {
	name          uint32 // a local would escape through go-gl, and so allocate
	drawInstanced uintptr
}

// Load returns the functions of the current context, for one thread.
func Load(procAddress func(name string) unsafe.Pointer) (glapi.Host, error) {
	table.Lock()
	defer table.Unlock()
	if table.drawInstanced == 0 {
		if err := gogl.InitWithProcAddrFunc(procAddress); err != nil {
			return nil, fmt.Errorf("OpenGL 3.3 is needed, and the driver lacks %w", err)
		}
		table.drawInstanced = uintptr(procAddress("glDrawElementsInstancedBaseVertex"))
	}
	return &functions{drawInstanced: table.drawInstanced}, nil
}

func pointerTo(data []byte) unsafe.Pointer {
	if len(data) == 0 {
		return nil
	}
	return unsafe.Pointer(&data[0])
}

func text(bytes *uint8) string {
	if bytes == nil {
		return ""
	}
	return gogl.GoStr(bytes)
}

func (f *functions) ShaderSource(shader glapi.Shader, source string) {
	sources, free := gogl.Strs(source + "\x00")
	defer free()
	gogl.ShaderSource(uint32(shader), 1, sources, nil)
}

func (f *functions) MapBufferRange(target gl.Enum, offset, size int, access gl.Enum) []byte {
	memory := gogl.MapBufferRange(uint32(target), offset, size, uint32(access))
	if memory == nil {
		return nil
	}
	return unsafe.Slice((*byte)(memory), size)
}

func (f *functions) DrawElementsInstanced(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances int32) {
	f.DrawElementsInstancedBaseVertex(mode, count, kind, offset, instances, 0)
}

// DrawElementsInstancedBaseVertex goes round go-gl, which takes this offset only as a pointer.
func (f *functions) DrawElementsInstancedBaseVertex(mode gl.Enum, count int32, kind gl.Enum, offset glapi.Offset, instances, base int32) {
	C.drawInstanced(C.uintptr_t(f.drawInstanced), C.unsigned(mode), C.int(count), C.unsigned(kind), C.uintptr_t(offset), C.int(instances), C.int(base))
}
