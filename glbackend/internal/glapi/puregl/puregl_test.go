//go:build (amd64 || arm64) && ((linux && !android) || darwin)

package puregl

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

// loadWith returns a binding to a driver in which a Go function stands for the C function of one name.
func loadWith(t *testing.T, name string, function any) glapi.Host {
	t.Helper()
	callback := purego.NewCallback(function)
	functions, err := Load(func(asked string) unsafe.Pointer {
		if asked == name {
			return *(*unsafe.Pointer)(unsafe.Pointer(&callback))
		}
		return unsafe.Pointer(new(byte)) // never called
	})
	if err != nil {
		t.Fatal(err)
	}
	return functions
}

// example returns a value that is like no other at its place in a call, and what C should get for it.
func example(kind reflect.Type, place int) (sent, received reflect.Value) {
	sent = reflect.New(kind).Elem()
	switch {
	case kind.Kind() == reflect.Slice:
		sent = reflect.MakeSlice(kind, 1, 1)
		return sent, reflect.ValueOf(sent.Pointer())
	case kind.Kind() == reflect.Bool:
		sent.SetBool(place%2 == 0)
	case sent.CanInt():
		sent.SetInt(int64(-1000 - place))
	case sent.CanUint():
		sent.SetUint(uint64(0xf000_0000 + place))
	default:
		sent.SetFloat(0.1 + float64(place))
	}
	return sent, sent
}

// differsFromC reports whether a method's parameters or result are not those of its C function.
func differsFromC(method reflect.Method) bool {
	kinds := slices.AppendSeq(slices.Collect(method.Type.Ins()), method.Type.Outs())
	return slices.Contains(kinds, reflect.TypeFor[string]()) ||
		strings.HasPrefix(method.Name, "Gen") || strings.HasPrefix(method.Name, "Delete") ||
		method.Name == "MapBufferRange" || method.Name == "ViewportIndexedf" || method.Name == "DepthRangeIndexed"
}

func TestArgumentsAndResultsCrossUnchanged(t *testing.T) {
	for method := range reflect.TypeFor[glapi.Host]().Methods() {
		if differsFromC(method) {
			continue
		}
		var sent, want, results, got []reflect.Value
		var params, resultKinds []reflect.Type
		for kind := range method.Type.Ins() {
			value, inC := example(kind, len(sent))
			sent, want, params = append(sent, value), append(want, inC), append(params, inC.Type())
		}
		for kind := range method.Type.Outs() {
			value, _ := example(kind, 100)
			results, resultKinds = append(results, value), append(resultKinds, kind)
		}
		called := false
		inC := reflect.MakeFunc(reflect.FuncOf(params, resultKinds, false), func(args []reflect.Value) []reflect.Value {
			called, got = true, slices.Clone(args)
			return results
		})
		functions := loadWith(t, "gl"+method.Name, inC.Interface())
		returned := reflect.ValueOf(functions).MethodByName(method.Name).Call(sent)
		if !called || !slices.EqualFunc(got, want, reflect.Value.Equal) {
			t.Errorf("gl%s did not get the arguments that were sent", method.Name)
		}
		if !slices.EqualFunc(returned, results, reflect.Value.Equal) {
			t.Errorf("%s returned %v, want %v", method.Name, returned[0], results[0])
		}
	}
}

func TestMappedMemoryIsASliceOrNil(t *testing.T) {
	memory := make([]byte, 16)
	functions := loadWith(t, "glMapBufferRange", func(_ uint32, offset, _ int, _ uint32) uintptr {
		if offset >= len(memory) {
			return 0
		}
		return uintptr(unsafe.Pointer(&memory[offset]))
	})
	got := functions.MapBufferRange(gl.ARRAY_BUFFER, 4, 8, gl.MAP_WRITE_BIT)
	if len(got) != 8 || cap(got) != 8 || &got[0] != &memory[4] {
		t.Errorf("got %d bytes at %p, want 8 at %p", len(got), got, &memory[4])
	}
	if functions.MapBufferRange(gl.ARRAY_BUFFER, 16, 8, gl.MAP_WRITE_BIT) != nil {
		t.Error("a null pointer gave memory")
	}
}

func TestAnEmptySliceIsANullPointer(t *testing.T) {
	got := uintptr(1)
	functions := loadWith(t, "glBufferData", func(_ uint32, _ int, data uintptr, _ uint32) { got = data })
	functions.BufferData(gl.ARRAY_BUFFER, 16, make([]byte, 0, 16), gl.STREAM_DRAW)
	if got != 0 {
		t.Errorf("got %#x", got)
	}
}

func TestFloatsBesideAnIndexGoByAddress(t *testing.T) {
	var index, count uint32
	var viewport [4]float32
	functions := loadWith(t, "glViewportIndexedfv", func(i uint32, v *[4]float32) { index, viewport = i, *v })
	functions.ViewportIndexedf(9, 0.5, 1.5, 6, 7)
	if index != 9 || viewport != [4]float32{0.5, 1.5, 6, 7} {
		t.Errorf("viewport %d is %v", index, viewport)
	}
	var depths [2]float64
	functions = loadWith(t, "glDepthRangeArrayv", func(i, n uint32, v *[2]float64) { index, count, depths = i, n, *v })
	functions.DepthRangeIndexed(2, 0.1, 0.7)
	if index != 2 || count != 1 || depths != [2]float64{0.1, 0.7} {
		t.Errorf("%d depth ranges from %d are %v", count, index, depths)
	}
}

func TestReflectionPassesFloatsOfBothSizes(t *testing.T) {
	var c caller
	var floats [3]float32
	takesFloats := purego.NewCallback(func(a, b, c float32) { floats = [3]float32{a, b, c} })
	c.callByReflection(takesFloats, []uintptr{float32Word(0.1), float32Word(-2), float32Word(1e30)})
	var double float64
	c.callByReflection(purego.NewCallback(func(a float64) { double = a }), []uintptr{float64Word(0.1)})
	if floats != [3]float32{0.1, -2, 1e30} || double != 0.1 {
		t.Errorf("got %v and %v", floats, double)
	}
}

func TestANullStringIsEmpty(t *testing.T) {
	functions := loadWith(t, "glGetString", func(uint32) uintptr { return 0 })
	if got := functions.GetString(gl.VERSION); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyExtensionsMayBeMissing(t *testing.T) {
	loadWithout := func(missing string) error {
		_, err := Load(func(name string) unsafe.Pointer {
			if name == missing {
				return nil
			}
			return unsafe.Pointer(new(byte))
		})
		return err
	}
	if err := loadWithout("glBindSampler"); err == nil || !strings.Contains(err.Error(), "lacks glBindSampler") {
		t.Errorf("without glBindSampler: got %v", err)
	}
	for _, name := range []string{"glClipControl", "glGetDebugMessageLog", "glGetGraphicsResetStatusARB"} { // as on macOS
		if err := loadWithout(name); err != nil {
			t.Errorf("without %s: %v", name, err)
		}
	}
}
