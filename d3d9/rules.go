package d3d9

import (
	"fmt"
	"reflect"

	"github.com/cascade9/cascade9/internal/driver"
)

// rule is all that the device knows about one render, stage or sampler state.
type rule struct {
	kind    reflect.Type // nil if there is no such state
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

var (
	dwordType = reflect.TypeFor[DWORD]()
	boolType  = reflect.TypeFor[Bool]()
	floatType = reflect.TypeFor[floatBits]()
	zType     = reflect.TypeFor[ZBufferType]()
)

// anyOf is a state that takes every value of its type.
func anyOf[T stateType](initial T, dirty driver.Dirty, blocks blockSet) rule {
	return where(initial, func(T) bool { return true }, dirty, blocks)
}

// between is a state that takes a run of an enum's values.
func between[T stateType](initial, first, last T, dirty driver.Dirty, blocks blockSet) rule {
	return where(initial, func(v T) bool { return first <= v && v <= last }, dirty, blocks)
}

func where[T stateType](initial T, allows func(T) bool, dirty driver.Dirty, blocks blockSet) rule {
	return rule{reflect.TypeFor[T](), func(w driver.Word) bool { return allows(T(w)) }, driver.Word(initial), dirty, blocks}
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

// takes reports whether a value of this type can mean anything to the state.
func (r *rule) takes(kind reflect.Type) bool {
	return kind == r.kind || kind == dwordType || kind == boolType && r.kind == zType
}

// check explains why a state cannot be given a value, if it cannot.
func (r *rule) check(w driver.Word, kind reflect.Type) error {
	switch {
	case r == nil:
		return invalid("there is no such state")
	case kind == nil:
		return invalid("the value is nil")
	case !r.takes(kind):
		return invalid("the state takes a %s, and %s is a %s", typeName(r.kind), spell(w, kind), typeName(kind))
	case !r.allows(w):
		return invalid("the state does not take the value %s", spell(w, r.kind))
	}
	return nil
}

func typeName(kind reflect.Type) string {
	if kind == floatType {
		return "float"
	}
	return kind.Name()
}

func spell(w driver.Word, kind reflect.Type) string {
	return fmt.Sprint(reflect.ValueOf(w).Convert(kind))
}
