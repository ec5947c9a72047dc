package d3d9

import (
	"fmt"
	"math"
	"reflect"

	"github.com/cascade9/cascade9/internal/driver"
)

// rule is all that the device knows about one render, stage or sampler state.
type rule struct {
	kind        reflect.Type           // nil if there is no such state
	takes       [3]kindID              // its own type, DWORD, and any third
	first, last driver.Word            // of the values that it allows
	only        func(driver.Word) bool // nil, or which of those
	plain       uint64                 // a bit for each value below 64 that isPlain
	initial     driver.Word
	instead     driver.Word // what a value that it does not allow draws as
	dirty       driver.Dirty
	blocks      blockSet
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
	return between(initial, 0, math.MaxUint32, dirty, blocks)
}

// between is a state that takes a run of an enum's values.
func between[T stateType](initial, first, last T, dirty driver.Dirty, blocks blockSet) rule {
	own := partsOf(initial).kind
	r := rule{
		kind:    reflect.TypeFor[T](),
		takes:   [3]kindID{own, partsOf(DWORD(0)).kind, own},
		first:   driver.Word(first),
		last:    driver.Word(last),
		initial: driver.Word(initial),
		instead: driver.Word(initial),
		dirty:   dirty,
		blocks:  blocks,
	}
	r.listPlainValues()
	return r
}

// where is a state whose values are not a run.
func where[T stateType](initial T, allows func(T) bool, dirty driver.Dirty, blocks blockSet) rule {
	r := anyOf(initial, dirty, blocks)
	r.only = func(w driver.Word) bool { return allows(T(w)) }
	r.listPlainValues()
	return r
}

const listedValues = 64

func (r *rule) listPlainValues() {
	r.plain = 0
	for w := range driver.Word(listedValues) {
		if r.allows(w) && !r.suspects(w) {
			r.plain |= 1 << w
		}
	}
}

// isPlain reports whether a value is a small and valid one, which needs no further look.
func (r *rule) isPlain(w driver.Word) bool { return r.plain>>w&1 != 0 }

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

// otherwise names what a value outside the enum draws as, where that is not the default.
func (r rule) otherwise(instead Value) rule {
	r.instead, _ = unpack(instead)
	return r
}

// read returns a value's word, if there is such a state and the value has one of its types.
func (r *rule) read(v Value) (driver.Word, bool) {
	p := partsOf(v)
	if r != nil && (p.kind == r.takes[0] || p.kind == r.takes[1] || p.kind == r.takes[2]) {
		return *p.word, true
	}
	return 0, false
}

func (r *rule) allows(w driver.Word) bool {
	return r.first <= w && w <= r.last && (r.only == nil || r.only(w))
}

// effect returns the valid value that renderers see for one that was set.
func (r *rule) effect(w driver.Word) driver.Word {
	if r.allows(w) {
		return w
	}
	return r.instead
}

// suspects reports whether a word looks like an integer, and the state takes a float.
func (r *rule) suspects(w driver.Word) bool { return r.takes[0] == floatKind && looksLikeInteger(w) }

var errNoValue = invalid("the value is nil, or not a number")

// checkValue returns the word to store for a state. Windows sees only a number, and stores any.
func (d *Device) checkValue(r *rule, state int, v Value) (driver.Word, error) {
	w, typed := r.read(v)
	if !typed {
		var kind reflect.Type
		w, kind = unpack(v)
		if kind == nil {
			return 0, errNoValue
		}
		err := d.tolerate(valueOfOtherType, state, func() error {
			return invalid("the state takes a %s, and %s is a %s", typeName(r.kind), spell(w, kind), typeName(kind))
		})
		if err != nil {
			return 0, err
		}
	}
	if r.allows(w) {
		return w, nil
	}
	return w, d.tolerate(valueOutsideEnum, state, func() error {
		return invalid("the state does not take the value %s", spell(w, r.kind))
	})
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
