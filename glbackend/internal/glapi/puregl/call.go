//go:build (amd64 || arm64) && ((linux && !android) || darwin || windows)

package puregl

import (
	"math"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

const (
	// packsStack is whether arguments on the stack take their own size, not a word each.
	packsStack = runtime.GOOS == "darwin" && runtime.GOARCH == "arm64"
	// syscallPassesFloats is whether SyscallN also copies its words to the floating-point registers.
	syscallPassesFloats = runtime.GOOS != "windows" || runtime.GOARCH != "arm64"
)

// caller calls C functions, one at a time, and allocates nothing once it has made the longest call.
type caller struct {
	words []uintptr        // SyscallN makes its list escape, so one list is used again
	lent  []unsafe.Pointer // what the next call's words point to

	floatFunctions map[uintptr]func(a, b, c, d float64)
}

// call takes integers and pointers.
func (c *caller) call(function uintptr, words ...uintptr) uintptr {
	c.words = append(c.words[:0], words...)
	result, _, _ := purego.SyscallN(function, c.words...)
	clear(c.lent)
	c.lent = c.lent[:0]
	return result
}

// callWithFloats takes the bits of one to four floats.
func (c *caller) callWithFloats(function uintptr, words ...uintptr) {
	if syscallPassesFloats {
		c.call(function, words...)
	} else {
		c.callByReflection(function, words)
	}
}

// callByReflection fills four floating-point registers. It is slow and allocates.
func (c *caller) callByReflection(function uintptr, words []uintptr) {
	if c.floatFunctions == nil {
		c.floatFunctions = map[uintptr]func(a, b, c, d float64){}
	}
	if c.floatFunctions[function] == nil {
		var registered func(a, b, c, d float64)
		purego.RegisterFunc(&registered, function)
		c.floatFunctions[function] = registered
	}
	var registers [4]float64 // a float32 is the low half of its register
	for i, word := range words {
		registers[i] = math.Float64frombits(uint64(word))
	}
	c.floatFunctions[function](registers[0], registers[1], registers[2], registers[3])
}

// lend returns the address of a slice, or 0 if it is empty. The slice lives until the next call has
// returned, and on the heap, where nothing moves.
func lend[T any](f *functions, slice []T) uintptr {
	if len(slice) == 0 {
		return 0
	}
	first := unsafe.Pointer(&slice[0])
	f.lent = append(f.lent, first)
	return uintptr(first)
}

func boolWord(b bool) uintptr {
	if b {
		return 1
	}
	return 0
}

func float32Word(x float32) uintptr { return uintptr(math.Float32bits(x)) }

func float64Word(x float64) uintptr { return uintptr(math.Float64bits(x)) }

func pair(first, second uint32) uintptr { return uintptr(first) | uintptr(second)<<32 }

func cString(text string) []byte { return append([]byte(text), 0) }

// bytesAt takes an address in C's memory, over which the collector has no say.
func bytesAt(address uintptr) *byte { return *(**byte)(unsafe.Pointer(&address)) }

// goString copies a string of C's. A null pointer gives "".
func goString(address uintptr) string {
	first := bytesAt(address)
	length := 0
	for first != nil && *(*byte)(unsafe.Add(unsafe.Pointer(first), length)) != 0 {
		length++
	}
	return string(unsafe.Slice(first, length))
}
