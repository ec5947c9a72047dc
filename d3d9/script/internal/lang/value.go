// Package lang reads the language of scene scripts. Scripts have no control flow, so one pass
// both parses and evaluates, and hands each call to a [Host] with its arguments worked out.
//
// A mistake unwinds to [Run], which returns it. The methods of [Value] may therefore be called
// only while Run is at work.
package lang

import (
	"fmt"
	"math"
)

// Kind is the type of a Value.
type Kind uint8

// The kinds.
const (
	Nothing   Kind = iota // the result of a call that gives no value
	Undefined             // a name that has no value yet
	Decimal               // an integer, but a float in vertex data
	Dword                 // an integer everywhere
	Float
	String
	List
	Object // something of the host's, known by a number
)

var kindNames = [...]string{
	Nothing: "a call that gives no value", Decimal: "an integer", Dword: "an integer", Float: "a float",
	String: "a string", List: "a list", Object: "a resource",
}

// Value is the result of an expression.
type Value struct {
	Kind   Kind
	Called bool   // it comes straight from a call of the host's
	at     int32  // the byte offset of its expression
	bits   uint64 // an int64, a float64, an object's number or the offset of a string's literal
	list   *list
	text   string // a string's contents, or the name that has no value
	name   string // after an &, so that a call can assign to it
}

// NewObject returns a value that stands for the host's object n.
func NewObject(n int) Value { return Value{Kind: Object, bits: uint64(n)} }

func integer(kind Kind, n int64) Value { return Value{Kind: kind, bits: uint64(n)} }

func dword(n uint32) Value { return Value{Kind: Dword, bits: uint64(n)} }

func float(f float64) Value { return Value{Kind: Float, bits: math.Float64bits(f)} }

// mistake is what unwinds the parser.
type mistake struct {
	at        int32
	message   string
	undefined string // instead of a message: a name, for which the parser has suggestions
}

func fail(at int32, format string, args ...any) {
	panic(mistake{at: at, message: fmt.Sprintf(format, args...)})
}

// Fail stops the parser with a mistake at the value.
func (v Value) Fail(format string, args ...any) { fail(v.at, format, args...) }

// Want stops the parser because the value is not what is described.
func (v Value) Want(wanted string) {
	if v.Kind == Undefined {
		panic(mistake{at: v.at, undefined: v.text})
	}
	v.Fail("expected %s, found %s", wanted, kindNames[v.Kind])
}

// IsInteger reports whether the value is an integer.
func (v Value) IsInteger() bool { return v.Kind == Decimal || v.Kind == Dword }

// IsNumber reports whether the value is an integer or a float.
func (v Value) IsNumber() bool { return v.IsInteger() || v.Kind == Float }

// IsNull reports whether the value is NULL.
func (v Value) IsNull() bool { return v.IsInteger() && v.bits == 0 }

// int64 returns an integer, or a colour as a D3DCOLOR.
func (v Value) int64() int64 {
	if v.IsInteger() {
		return int64(v.bits)
	}
	if !v.isColor() {
		v.Want("an integer")
	}
	return int64(v.packedColor())
}

// Int returns an integer that fits in 32 bits, signed or not.
func (v Value) Int() int {
	n := v.int64()
	if n < math.MinInt32 || n > math.MaxUint32 {
		v.Fail("%d does not fit in 32 bits", n)
	}
	return int(n)
}

// Dword returns an integer as C converts it to a DWORD.
func (v Value) Dword() uint32 { return uint32(v.Int()) }

// Bool returns an integer as a BOOL.
func (v Value) Bool() bool { return v.Int() != 0 }

// Float64 returns any number.
func (v Value) Float64() float64 {
	if v.Kind == Float {
		return math.Float64frombits(v.bits)
	}
	if !v.IsInteger() {
		v.Want("a number")
	}
	return float64(int64(v.bits))
}

// Float returns any number as C converts it to a float.
func (v Value) Float() float32 { return float32(v.Float64()) }

// Text returns a string's contents.
func (v Value) Text() string {
	if v.Kind != String {
		v.Want("a string")
	}
	return v.text
}

// Unset returns the name, if the value is a name that is unknown or only declared.
func (v Value) Unset() string {
	if v.Kind == String {
		return ""
	}
	return shorten(v.text)
}

// Number returns what was given to NewObject.
func (v Value) Number() int { return int(v.bits) }

// IsAddress reports whether the value was written as &name.
func (v Value) IsAddress() bool { return v.name != "" }
