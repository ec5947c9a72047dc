package lang

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// list is the contents of braces. It never changes, so that names can share it.
type list struct {
	cells  []cell
	others []Value  // the items that are not numbers
	fields []string // of a struct, one for each cell: a path such as "Diffuse.r", or "" for all of it
	size   int      // the items at every depth
	inner  int      // those of them that are lists
	depth  int
	class  *vectorType // if it is a colour or a vector

	budget *budget
	// What the list was decoded to, kept so that a name used by many calls costs no more than one.
	vertices, indices16, indices32 []byte
	texels                         *Texels
	registers                      []mgl32.Vec4
}

// cell is a compact item with no pointer, since lists hold millions.
type cell struct {
	kind Kind
	at   int32
	bits uint64 // a number, or an index into others
}

func (l *list) add(v Value) {
	c := cell{v.Kind, v.at, v.bits}
	if !v.IsNumber() {
		if v.Kind <= Undefined {
			v.Want("a value")
		}
		l.budget.lists--
		if l.budget.lists < 0 {
			v.Fail("lists hold more than the limit of %d other lists", MaxBrackets)
		}
		v.Called, v.name, c.bits = false, "", uint64(len(l.others))
		l.others = append(l.others, v)
	}
	l.size++
	if v.Kind == List {
		l.inner += 1 + v.list.inner
		l.size += v.list.size
		l.depth = max(l.depth, v.list.depth+1)
	}
	switch {
	case l.size > MaxValues:
		v.Fail("the list has more than the limit of %d values", MaxValues)
	case l.depth >= MaxNesting:
		v.Fail("lists are nested more than the limit of %d deep", MaxNesting)
	}
	l.cells = append(l.cells, c)
}

func (l *list) item(i int) Value {
	c := l.cells[i]
	v := Value{Kind: c.kind, at: c.at, bits: c.bits}
	if v.IsNumber() {
		return v
	}
	return l.others[c.bits]
}

func (p *parser) listOf(items ...Value) Value {
	l := &list{budget: &p.budget, cells: make([]cell, 0, len(items))}
	for _, item := range items {
		l.add(item)
	}
	return Value{Kind: List, list: l}
}

// maxFields is well above the fields of any struct.
const maxFields = 64

// withField returns a struct that is like v but for one field.
func (p *parser) withField(v Value, path string, field Value) Value {
	if v.Kind != List {
		v.Want("a struct")
	}
	member := v.memberIndex(path)
	if member >= 0 {
		values := v.components()
		values[member] = field.Float()
		return p.floats(v.list.class, field.at, values)
	}
	old, result := v.list, p.listOf()
	set := func(path string, v Value) {
		result.list.add(v)
		result.list.fields = append(result.list.fields, path)
	}
	if old.fields == nil && len(old.cells) > 0 {
		set("", v)
	}
	for i, other := range old.fields {
		if other != path {
			set(other, old.item(i))
		}
	}
	set(path, field)
	if len(result.list.fields) > maxFields {
		field.Fail("no struct has so many fields")
	}
	p.budget.spend(field.at, len(result.list.fields))
	return result
}

func (v Value) plainList() *list {
	switch {
	case v.Kind != List:
		v.Want("a list")
	case v.list.fields != nil:
		v.Fail("expected a list, found a struct")
	}
	return v.list
}

// Items returns a list's own items.
func (v Value) Items() []Value {
	l := v.plainList()
	l.budget.spend(v.at, len(l.cells))
	items := make([]Value, len(l.cells))
	for i := range items {
		items[i] = l.item(i)
	}
	return items
}

// IsRecord reports whether the value is a struct, or a list that starts with a number, as
// opposed to a list of such things.
func (v Value) IsRecord() bool {
	return v.Kind == List && (v.list.fields != nil || len(v.list.cells) > 0 && v.list.item(0).IsNumber())
}

// Flatten visits the items of a list and of the lists in it.
func (v Value) Flatten(visit func(Value)) {
	v.plainList().budget.spend(v.at, v.list.size)
	v.walk(visit)
}

func (v Value) walk(visit func(Value)) {
	l := v.plainList()
	for i, c := range l.cells {
		if c.kind == List {
			l.item(i).walk(visit)
		} else {
			visit(l.item(i))
		}
	}
}

func (v Value) encoded(cache *[]byte, size int, word func(Value) uint32) []byte {
	if *cache == nil {
		v.list.budget.spend(v.at, v.list.size)
		data := make([]byte, 0, size*v.list.size+2)
		v.walk(func(item Value) {
			end := len(data) + size
			data = binary.LittleEndian.AppendUint32(data, word(item))[:end]
		})
		*cache = slices.Clip(data)
	}
	return *cache
}

// Vertices returns a list as vertex data.
func (v Value) Vertices() []byte {
	return v.encoded(&v.plainList().vertices, 4, func(item Value) uint32 {
		if item.Kind == Dword {
			return item.Dword()
		}
		return math.Float32bits(item.Float())
	})
}

// Indices returns a list as indices of 2 or 4 bytes.
func (v Value) Indices(size int) []byte {
	if size == 4 {
		return v.encoded(&v.plainList().indices32, size, Value.Dword)
	}
	return v.encoded(&v.plainList().indices16, size, func(item Value) uint32 {
		if item.Dword() > math.MaxUint16 {
			item.Fail("the index %d does not fit in 16 bits", item.Int())
		}
		return item.Dword()
	})
}

// Texels is a list of texels whose format is not known yet.
type Texels struct {
	Words  []uint64
	Bits   int  // that the widest word needs
	Floats bool // some words were written as floats, and hold their 32 bits
}

// Texels returns a list as texels.
func (v Value) Texels() *Texels {
	l := v.plainList()
	if l.texels == nil {
		l.budget.spend(v.at, l.size)
		t := &Texels{Words: make([]uint64, 0, l.size)}
		v.walk(func(item Value) {
			var word uint64
			if item.Kind == Float {
				word, t.Floats = uint64(math.Float32bits(item.Float())), true
			} else {
				word = uint64(item.int64())
			}
			need := bits.Len64(word)
			if int64(word) < 0 {
				need = bits.Len64(^word) + 1
			}
			t.Words, t.Bits = append(t.Words, word), max(t.Bits, need)
		})
		l.texels = t
	}
	return l.texels
}

// TexelWord returns the bytes that one value of a list of texels stands for, and how many such
// values make a texel.
func TexelWord(format pixel.Format) (size, perTexel int) {
	info, _ := format.Info()
	switch {
	case info.Compressed:
		return 1, 1
	case info.Bytes > 8:
		return 4, info.Bytes / 4
	default:
		return max(info.Bytes, 1), 1
	}
}
