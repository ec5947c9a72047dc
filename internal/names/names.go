// Package names knows the name of every Direct3D constant. The String methods of the enums
// and the script parser both read it, and it is generated from the constants' own
// declarations, so the three cannot disagree.
package names

import (
	"fmt"
	"strings"
)

//go:generate go run ./gen

// Constant is one named value. Its name is the C header's, less "D3D".
type Constant struct {
	Name  string
	Value uint32
}

// Type is an enumeration or a set of flags.
type Type struct {
	Name      string
	Flags     bool     // values combine with |
	Fields    []uint32 // masks of the enumerations packed among the flags
	Constants []Constant
}

// Lookup returns the first name of exactly this value.
func (t *Type) Lookup(value uint32) (string, bool) {
	for _, c := range t.Constants {
		if c.Value == value && !(t.Flags && strings.HasSuffix(c.Name, "MASK")) {
			return c.Name, true
		}
	}
	return "", false
}

// Format spells a value as Go source would, such as "TA_TEXTURE|TA_COMPLEMENT".
func (t *Type) Format(value uint32) string {
	if t.Flags {
		return strings.Join(t.Terms(value), "|")
	}
	if name, ok := t.Lookup(value); ok {
		return name
	}
	return fmt.Sprintf("%s(%d)", t.Name, value)
}

// Terms splits a set of flags into names, with a number last for any bits that have none.
func (t *Type) Terms(value uint32) []string {
	var terms []string
	rest, single := value, ^uint32(0)
	take := func(mask uint32) {
		if name, ok := t.Lookup(rest & mask); ok {
			terms = append(terms, name)
			rest &^= mask
		}
	}
	for i, mask := range t.Fields {
		single &^= mask
		if i == 0 || rest&mask != 0 {
			take(mask)
		}
	}
	// Bits below the first field are a plain number, such as the index of a coordinate set.
	if len(t.Fields) > 0 && t.Fields[0] > 0xffff {
		single = 0
	}
	for bit := uint32(1); bit != 0; bit <<= 1 {
		if rest&single&bit != 0 {
			take(bit)
		}
	}
	switch {
	case rest > 9:
		return append(terms, fmt.Sprintf("%#x", rest))
	case rest != 0 || len(terms) == 0:
		return append(terms, fmt.Sprint(rest))
	}
	return terms
}
