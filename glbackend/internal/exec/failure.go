package exec

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
)

// fail keeps a batch's first failure, unless the context is lost.
func (x *Executor) fail(kind batch.FailureKind, format string, args ...any) {
	if x.failure.Kind == batch.NoFailure || kind == batch.Lost {
		x.failure = batch.Failure{Kind: kind, Text: fmt.Sprintf(format, args...)}
	}
}

func (x *Executor) readsDebugOutput() bool {
	return x.config.Debug && x.driver.debugOutput && !x.config.Borrowed
}

func (x *Executor) checkErrors() {
	messages := ""
	if x.readsDebugOutput() {
		messages = x.debugMessages()
	}
	x.noteErrors(messages)
	if x.driver.resetStatus && !x.config.Borrowed && x.gl.GetGraphicsResetStatusARB() != gl.NO_ERROR {
		x.fail(batch.Lost, "the GPU was reset")
	}
	if messages != "" {
		x.fail(batch.Failed, "OpenGL debug output%s", messages)
	}
}

// noteErrors takes GL's error flags, of which there are few unless the context is lost.
func (x *Executor) noteErrors(messages string) (outOfMemory bool) {
	const mostFlags = 8
	for range mostFlags {
		switch code := x.gl.GetError(); code {
		case gl.NO_ERROR:
			return outOfMemory
		case gl.OUT_OF_MEMORY:
			outOfMemory = true
			x.fail(batch.OutOfMemory, "OpenGL refused an allocation")
		case gl.CONTEXT_LOST, gl.CONTEXT_LOST_WEBGL:
			x.fail(batch.Lost, "OpenGL says so")
		default:
			x.fail(batch.Failed, "OpenGL error %#x%s", uint32(code), messages)
		}
	}
	return outOfMemory
}

// allocated reports whether what was just allocated exists. Drawing from a buffer that does not
// could crash. WebGL checks each draw itself, and is slow to answer.
func (x *Executor) allocated() bool { return x.features.WebGL || !x.noteErrors("") }

// debugMessages empties GL's log, and returns what in it is about wrong use.
func (x *Executor) debugMessages() string {
	const mostMessages, longest = 256, 4096 // a driver in trouble may never run out
	var all strings.Builder
	kind, length, text := make([]gl.Enum, 1), make([]int32, 1), make([]byte, longest)
	for range mostMessages {
		if x.gl.GetDebugMessageLog(1, longest, nil, kind, nil, nil, length, text) == 0 {
			break
		}
		switch kind[0] {
		case gl.DEBUG_TYPE_ERROR, gl.DEBUG_TYPE_UNDEFINED_BEHAVIOR, gl.DEBUG_TYPE_DEPRECATED_BEHAVIOR:
			all.WriteString(": " + string(text[:max(length[0]-1, 0)]))
		}
	}
	return all.String()
}
