package lang

import (
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

// A vectorType is one of the classes of a few floats that D3DX gives operators to.
type vectorType struct {
	members []string
}

var (
	colorType   = &vectorType{[]string{"r", "g", "b", "a"}}
	vector3Type = &vectorType{[]string{"x", "y", "z"}}

	vectorTypes = map[string]*vectorType{
		"D3DXCOLOR": colorType, "D3DCOLORVALUE": colorType,
		"D3DXVECTOR3": vector3Type, "D3DVECTOR": vector3Type,
		"D3DXVECTOR2": {[]string{"x", "y"}},
		"D3DXVECTOR4": {[]string{"x", "y", "z", "w"}},
		"D3DXPLANE":   {[]string{"a", "b", "c", "d"}},
	}
)

const matrixCells = len(mgl32.Mat4{})

func defineVectors() {
	for _, name := range []string{"D3DXVECTOR2", "D3DXVECTOR3", "D3DXVECTOR4", "D3DXCOLOR", "D3DXPLANE"} {
		t := vectorTypes[name]
		construct := func(p *parser, a []Value) Value { return p.asVector(t, p.listOf(a...)) }
		macros[name] = &macro{arguments: len(t.members), evaluate: construct, converts: t}
	}
	macros["D3DXMATRIX"] = &macro{arguments: matrixCells, evaluate: func(p *parser, a []Value) Value {
		return p.listOf(a...)
	}}

	vector := Decode[mgl32.Vec3]
	define(1, func(a []Value) Value { return float(float64(vector(a[0]).Len())) }, "D3DXVec3Length")
	define(2, func(a []Value) Value { return float(float64(vector(a[0]).Dot(vector(a[1])))) }, "D3DXVec3Dot")
	macros["D3DXVec3Cross"] = &macro{arguments: 2, output: true, evaluate: func(p *parser, a []Value) Value {
		cross := vector(a[0]).Cross(vector(a[1]))
		return p.floats(vector3Type, p.at(), cross[:])
	}}
	macros["D3DXVec3Normalize"] = &macro{arguments: 1, output: true, evaluate: func(p *parser, a []Value) Value {
		v := vector(a[0])
		if v.Len() > 0 {
			v = v.Normalize()
		}
		return p.floats(vector3Type, p.at(), v[:])
	}}
}

// floats returns a list of numbers, of a type that may be nil.
func (p *parser) floats(t *vectorType, at int32, values []float32) Value {
	l := &list{budget: &p.budget, cells: make([]cell, len(values)), size: len(values), class: t}
	for i, f := range values {
		l.cells[i] = cell{Float, at, math.Float64bits(float64(f))}
	}
	return Value{Kind: List, list: l}
}

// asVector gives a type to a short list of numbers, and unpacks a D3DCOLOR into a colour. Other values stay.
func (p *parser) asVector(t *vectorType, v Value) Value {
	if t == colorType && v.IsInteger() {
		channel := func(shift int) Value { return float(float64(v.Dword()>>shift&0xff) / 255) }
		return p.asVector(t, p.listOf(channel(16), channel(8), channel(0), channel(24)))
	}
	if v.Kind != List || v.list.fields != nil || v.list.others != nil || v.list.size > len(t.members) {
		return v
	}
	v.list = &list{budget: &p.budget, cells: v.list.cells, size: v.list.size, class: t}
	return v
}

func (v Value) isColor() bool { return v.Kind == List && v.list.class == colorType }

// packedColor converts as D3DXCOLOR's operator DWORD does.
func (v Value) packedColor() uint32 {
	c := v.components()
	return uint32(d3d9.ColorValue{R: c[0], G: c[1], B: c[2], A: c[3]}.Color())
}

// components returns the numbers of a colour, a vector or a matrix.
func (v Value) components() []float32 {
	l := v.plainList()
	if l.size > matrixCells+matrixCells/4 { // a matrix may have a list for each row
		v.Fail("arithmetic is for colours, vectors and matrices, and this list is longer")
	}
	var values []float32
	v.walk(func(item Value) { values = append(values, item.Float()) })
	for l.class != nil && len(values) < len(l.class.members) {
		values = append(values, 0)
	}
	return values
}

// memberIndex returns the place of a member such as x in a colour or a vector, or -1.
func (v Value) memberIndex(name string) int {
	if v.Kind != List || v.list.class == nil {
		return -1
	}
	return slices.Index(v.list.class.members, name)
}

// operateOnLists does D3DX's arithmetic, where one operand or both are lists.
func (p *parser) operateOnLists(op token, a, b Value) Value {
	both := a.Kind == List && b.Kind == List
	switch {
	case both && op == '*':
		return p.matrix(a.at, d3dx.Multiply(a.Matrix(), b.Matrix()))
	case both && (op == '+' || op == '-'):
		return p.combine(op, a, b)
	case !both && op == '*' && b.Kind == List:
		return p.scale(op, b, a.Float())
	case !both && (op == '*' || op == '/') && a.Kind == List:
		return p.scale(op, a, b.Float())
	}
	a.Fail("a list can be added to another, taken from it, or multiplied or divided by a number")
	return Value{}
}

func (p *parser) combine(op token, a, b Value) Value {
	values, others := a.components(), b.components()
	if len(values) != len(others) {
		a.Fail("the lists have %d and %d numbers", len(values), len(others))
	}
	for i := range values {
		values[i] = calculate(op, values[i], others[i])
	}
	class := a.list.class
	if class == nil {
		class = b.list.class
	}
	return p.floats(class, a.at, values)
}

func (p *parser) scale(op token, v Value, by float32) Value {
	values := v.components()
	for i := range values {
		values[i] = calculate(op, values[i], by)
	}
	p.budget.spend(v.at, len(values))
	return p.floats(v.list.class, v.at, values)
}
