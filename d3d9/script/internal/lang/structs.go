package lang

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// elementNames gives C's field names to the arrays that stand for structs, by their length.
var elementNames = map[int][]string{
	3:  {"x", "y", "z"},
	4:  {"a", "b", "c", "d"},
	16: strings.Fields("_11 _12 _13 _14 _21 _22 _23 _24 _31 _32 _33 _34 _41 _42 _43 _44"),
}

// aliases turns the fields of a D3DRECT into those of a RECT, and a D3DMATRIX's m[0][0] into _11.
var aliases = func() map[string]string {
	all := map[string]string{"x1": "left", "y1": "top", "x2": "right", "y2": "bottom"}
	for i, name := range elementNames[16] {
		all[fmt.Sprintf("m[%d][%d]", i/4, i%4)] = name
	}
	return all
}()

// Decode returns a struct or a list as a T whose fields have the C header's names and order.
func Decode[T any](v Value) T {
	var result T
	if v.Kind == List {
		v.list.budget.spend(v.at, max(0, v.list.size-maxFields)) // a struct of the usual size is as cheap as its call
	}
	fill(reflect.ValueOf(&result).Elem(), v)
	return result
}

// Matrix returns 16 numbers, however they are grouped, or a struct of the fields _11 to _44.
func (v Value) Matrix() mgl32.Mat4 {
	var m mgl32.Mat4
	switch {
	case v.Kind != List:
		v.Want("a matrix")
	case v.list.fields != nil:
		return Decode[mgl32.Mat4](v)
	case v.list.size > maxFields:
		v.Fail("a matrix has 16 numbers, and this list has far more")
	}
	n := 0
	v.walk(func(item Value) {
		m[n%len(m)] = item.Float()
		n++
	})
	if n != len(m) {
		v.Fail("a matrix has 16 numbers, not %d", n)
	}
	return m
}

func isCompound(dst reflect.Value) bool {
	return dst.Kind() == reflect.Struct || dst.Kind() == reflect.Array
}

func partCount(dst reflect.Value) int {
	if dst.Kind() == reflect.Array {
		return dst.Len()
	}
	return dst.NumField()
}

func part(dst reflect.Value, i int) reflect.Value {
	if dst.Kind() == reflect.Array {
		return dst.Index(i)
	}
	return dst.Field(i)
}

func fill(dst reflect.Value, v Value) {
	switch dst.Kind() {
	case reflect.Float32:
		dst.SetFloat(float64(v.Float()))
	case reflect.Int:
		dst.SetInt(int64(int32(v.Dword())))
	case reflect.Uint8, reflect.Uint32:
		if dst.OverflowUint(uint64(v.Dword())) {
			v.Fail("%d is too large for the field", v.Int())
		}
		dst.SetUint(uint64(v.Dword()))
	case reflect.Bool:
		dst.SetBool(v.Bool())
	case reflect.String:
		dst.SetString(v.Text())
	default:
		fillCompound(dst, v)
	}
}

func fillCompound(dst reflect.Value, v Value) {
	if v.Kind != List {
		v.Want("a struct or a list")
	}
	l := v.list
	dst.SetZero()
	for i, path := range l.fields {
		field := dst
		for name := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
			field = fieldNamed(field, name, l.item(i))
		}
		fill(field, l.item(i))
	}
	switch {
	case l.fields != nil || len(l.cells) == 0:
	case dst.Type() == reflect.TypeFor[mgl32.Mat4]():
		dst.Set(reflect.ValueOf(v.Matrix()))
	default:
		used := fillInOrder(dst, l, 0)
		if used < len(l.cells) {
			l.item(used).Fail("there are more values than the struct has fields")
		}
	}
}

// fillInOrder takes items from next on, and returns the first that it left. As in C, an inner
// struct may leave out its braces.
func fillInOrder(dst reflect.Value, l *list, next int) int {
	for i := 0; i < partCount(dst) && next < len(l.cells); i++ {
		field, item := part(dst, i), l.item(next)
		if isCompound(field) && item.IsNumber() {
			next = fillInOrder(field, l, next)
		} else {
			fill(field, item)
			next++
		}
	}
	return next
}

func fieldNamed(dst reflect.Value, name string, blame Value) reflect.Value {
	var names []string
	switch dst.Kind() {
	case reflect.Array:
		names = elementNames[dst.Len()]
		if name == "m" && dst.Len() == 16 {
			return dst
		}
	case reflect.Struct:
		for field := range dst.Type().Fields() {
			names = append(names, field.Name)
		}
	}
	i := slices.IndexFunc(names, func(field string) bool {
		return strings.EqualFold(field, name) || strings.EqualFold(field, aliases[name])
	})
	if i < 0 {
		blame.Fail("%s", unknown("field", name, slices.Values(names)))
	}
	return part(dst, i)
}
