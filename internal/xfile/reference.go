package xfile

import (
	"strings"
	"unicode"
)

// A reference identifies an object by its name, its GUID or both.
type reference struct {
	name, guid string
	offset     int
}

// A directory holds the objects of one template, for references to find. A name used twice means the latest so far.
type directory[T any] struct {
	byGUID, byName, byLooseName map[string]T
}

func (d *directory[T]) add(id reference, value T) {
	if d.byName == nil {
		d.byGUID, d.byName, d.byLooseName = map[string]T{}, map[string]T{}, map[string]T{}
	}
	if id.guid != "" {
		d.byGUID[id.guid] = value
	}
	if id.name != "" {
		d.byName[id.name] = value
		d.byLooseName[loosely(id.name)] = value
	}
}

// exactly finds the object with the reference's GUID or very name.
func (d *directory[T]) exactly(ref reference) (value T, ok bool) {
	value, ok = d.byGUID[ref.guid]
	if !ok {
		value, ok = d.byName[ref.name]
	}
	return value, ok
}

func (d *directory[T]) find(ref reference) (value T, ok bool) {
	value, ok = d.exactly(ref)
	if !ok {
		value, ok = d.byLooseName[loosely(ref.name)]
	}
	return value, ok
}

// loosely drops the differences between a name in a string, "Bip01 Head", and the same made into an identifier.
func loosely(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return '_'
	}, name)
}

// resolve gives use the object that ref means: now if it has been read, or else once the whole file has.
func resolve[T any](p *parser, d *directory[T], what string, ref reference, use func(T)) {
	if value, ok := d.exactly(ref); ok {
		use(value)
		return
	}
	p.forward = append(p.forward, func() {
		if value, ok := d.find(ref); ok {
			use(value)
		} else {
			p.warn("%s %.80q is referred to, but not in the file", what, ref.name)
		}
	})
}
