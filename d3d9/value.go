package d3d9

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
)

// Value is the value of a render, stage or sampler state: a constant of the enum that the
// state takes, a [Bool], a [Color], or a [DWORD], which suits every state.
type Value interface{ stateValue() }

// DWORD is a state's value as a plain number. The getters return it, and it converts to the
// state's own type: Cull(v), Color(v).
type DWORD uint32

// Float returns the number that a float-valued state holds.
func (v DWORD) Float() float32 { return math.Float32frombits(uint32(v)) }

// Bool reports whether a state that is on or off is on.
func (v DWORD) Bool() bool { return v != 0 }

// Bool is the value of a state that is on or off.
type Bool uint32

// The values of Bool.
const (
	FALSE Bool = 0
	TRUE  Bool = 1
)

// String returns "FALSE" or "TRUE".
func (v Bool) String() string {
	if v == FALSE {
		return "FALSE"
	}
	return "TRUE"
}

func boolOf(on bool) Bool {
	if on {
		return TRUE
	}
	return FALSE
}

// floatBits is the type of the float-valued states.
type floatBits uint32

func bitsOf(f float32) floatBits { return floatBits(math.Float32bits(f)) }

func (v floatBits) String() string { return fmt.Sprint(DWORD(v).Float()) }

// A Value is taken apart without a call of its methods, which would let it escape: setting a
// computed colour must not allocate.

// valueParts is how Go lays out a Value. Reading it takes a fraction of the time that reflection
// does, and games call setters a hundred thousand times a frame.
type valueParts struct {
	kind kindID
	word *driver.Word // may be read only once kind is known
}

// kindID is equal for Values of one type.
type kindID uintptr

func partsOf(v Value) valueParts { return *(*valueParts)(unsafe.Pointer(&v)) }

// unpack takes any Value apart, for a message.
func unpack(v Value) (driver.Word, reflect.Type) {
	if r := reflect.ValueOf(v); r.Kind() == reflect.Uint32 {
		return driver.Word(r.Uint()), reflect.TypeOf(v)
	}
	return 0, nil
}

func (DWORD) stateValue()                 {}
func (Bool) stateValue()                  {}
func (Color) stateValue()                 {}
func (floatBits) stateValue()             {}
func (TextureOp) stateValue()             {}
func (TextureArg) stateValue()            {}
func (TexCoordIndex) stateValue()         {}
func (TextureTransformFlags) stateValue() {}
func (Wrap) stateValue()                  {}
func (TextureAddress) stateValue()        {}
func (TextureFilter) stateValue()         {}
func (ZBufferType) stateValue()           {}
func (FillMode) stateValue()              {}
func (ShadeMode) stateValue()             {}
func (Cull) stateValue()                  {}
func (CmpFunc) stateValue()               {}
func (StencilOp) stateValue()             {}
func (Blend) stateValue()                 {}
func (BlendOp) stateValue()               {}
func (ColorWriteEnable) stateValue()      {}
func (FogMode) stateValue()               {}
func (MaterialColorSource) stateValue()   {}
func (VertexBlendFlags) stateValue()      {}
func (PatchEdgeStyle) stateValue()        {}
func (Degree) stateValue()                {}
func (DebugMonitorToken) stateValue()     {}
