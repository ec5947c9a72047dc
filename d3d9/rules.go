package d3d9

import (
	"fmt"
	"reflect"

	"github.com/cascade9/cascade9/internal/driver"
)

// rule is all that the device knows about one render, stage or sampler state.
type rule struct {
	kind    reflect.Type // nil if there is no such state
	takes   [3]kindID    // its own type, DWORD, and any third
	allows  func(driver.Word) bool
	initial driver.Word
	dirty   driver.Dirty
	blocks  blockSet
}

// blockSet is the kinds of state block, besides SBT_ALL, that hold a state.
type blockSet uint8

const (
	inPixel blockSet = 1 << iota
	inVertex
)

type stateType interface {
	~uint32
	Value
}

var floatKind = partsOf(floatBits(0)).kind

// anyOf is a state that takes every value of its type.
func anyOf[T stateType](initial T, dirty driver.Dirty, blocks blockSet) rule {
	return where(initial, func(T) bool { return true }, dirty, blocks)
}

// between is a state that takes a run of an enum's values.
func between[T stateType](initial, first, last T, dirty driver.Dirty, blocks blockSet) rule {
	return where(initial, func(v T) bool { return first <= v && v <= last }, dirty, blocks)
}

func where[T stateType](initial T, allows func(T) bool, dirty driver.Dirty, blocks blockSet) rule {
	own := partsOf(initial).kind
	return rule{reflect.TypeFor[T](), [3]kindID{own, partsOf(DWORD(0)).kind, own}, func(w driver.Word) bool { return allows(T(w)) }, driver.Word(initial), dirty, blocks}
}

func number(initial float32, dirty driver.Dirty, blocks blockSet) rule {
	return anyOf(bitsOf(initial), dirty, blocks)
}

// ruleFor returns a state's rule, or nil if there is no such state.
func ruleFor[S ~uint32](rules []rule, state S) *rule {
	if uint64(state) >= uint64(len(rules)) || rules[state].kind == nil {
		return nil
	}
	return &rules[state]
}

// orBool lets a state take a Bool as well as its own enum.
func (r rule) orBool() rule {
	r.takes[2] = partsOf(FALSE).kind
	return r
}

// read returns a value's word, if there is such a state and the value's type can mean anything to it.
func (r *rule) read(v Value) (driver.Word, bool) {
	if p := partsOf(v); r != nil && (p.kind == r.takes[0] || p.kind == r.takes[1] || p.kind == r.takes[2]) {
		return *p.word, true
	}
	return 0, false
}

// suspects reports whether a word looks like an integer, and the state takes a float.
func (r *rule) suspects(w driver.Word) bool { return r.takes[0] == floatKind && looksLikeInteger(w) }

// refusal explains why a state cannot be given a value.
func (r *rule) refusal(v Value) error {
	w, kind := unpack(v)
	switch _, typed := r.read(v); {
	case r == nil:
		return errNoState
	case kind == nil:
		return invalid("the value is nil, or not a number")
	case !typed:
		return invalid("the state takes a %s, and %s is a %s", typeName(r.kind), spell(w, kind), typeName(kind))
	}
	return invalid("the state does not take the value %s", spell(w, r.kind))
}

func typeName(kind reflect.Type) string {
	if kind == reflect.TypeFor[floatBits]() {
		return "float"
	}
	return kind.Name()
}

func spell(w driver.Word, kind reflect.Type) string {
	return fmt.Sprint(reflect.ValueOf(w).Convert(kind))
}
