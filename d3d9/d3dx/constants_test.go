package d3dx_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// hlslVariable is a constant, or without its registers a member.
type hlslVariable struct {
	name                    string
	class                   d3dx.ParameterClass
	base                    d3dx.ParameterType
	rows, columns, elements int
	members                 []hlslVariable
	set                     d3dx.RegisterSet
	first, count            int
	defaults                []uint32
}

func (v hlslVariable) at(set d3dx.RegisterSet, first, count int, defaults ...uint32) hlslVariable {
	v.set, v.first, v.count, v.defaults = set, first, count, defaults
	return v
}

func hlsl(name string, class d3dx.ParameterClass, base d3dx.ParameterType, rows, columns, elements int,
	members ...hlslVariable) hlslVariable {
	return hlslVariable{
		name: name, class: class, base: base, rows: rows, columns: columns, elements: elements, members: members,
	}
}

// ctabWriter lays out the structures of d3dx9shader.h. Its methods return the offset of what they add.
type ctabWriter struct{ data []byte }

func (w *ctabWriter) words(words ...uint32) uint32 {
	offset := len(w.data)
	w.data, _ = binary.Append(w.data, binary.LittleEndian, words)
	return uint32(offset)
}

func (w *ctabWriter) text(text string) uint32 {
	offset := len(w.data)
	w.data = append(w.data, text+strings.Repeat("\x00", 4-len(text)%4)...)
	return uint32(offset)
}

func twoShorts(low, high int) uint32 { return uint32(low) | uint32(high)<<16 }

func (w *ctabWriter) typeOf(v hlslVariable) uint32 {
	var members []uint32
	for _, m := range v.members {
		members = append(members, w.text(m.name), w.typeOf(m))
	}
	return w.words(twoShorts(int(v.class), int(v.base)), twoShorts(v.rows, v.columns),
		twoShorts(v.elements, len(v.members)), w.words(members...))
}

func ctabOf(variables ...hlslVariable) []byte {
	const headerSize = 28
	w := ctabWriter{make([]byte, headerSize)}
	var infos []uint32
	for _, v := range variables {
		var defaults uint32
		if v.defaults != nil {
			defaults = w.words(v.defaults...)
		}
		infos = append(infos, w.text(v.name), twoShorts(int(v.set), v.first), uint32(v.count), w.typeOf(v), defaults)
	}
	header := []uint32{headerSize, w.text("a compiler"), 0, uint32(len(variables)), w.words(infos...), 0, w.text("a target")}
	binary.Encode(w.data, binary.LittleEndian, header)
	return w.data
}

const (
	emptyVertexShader = "vs_3_0 dcl_position o0 mov o0, c0"
	emptyPixelShader  = "ps_3_0 mov oC0, c0"
)

func shaderWithTable(source string, ctab []byte) []uint32 {
	code, _ := d3dx.AssembleShader(source)
	data := append([]byte("CTAB"), ctab...)
	comment := make([]uint32, len(data)/4)
	binary.Decode(data, binary.LittleEndian, comment)
	return slices.Concat(code[:1], []uint32{twoShorts(0xfffe, len(comment))}, comment, code[1:])
}

var hlslVariables = func() []hlslVariable {
	const floats, ints, bools = d3dx.RegisterSetFloat4, d3dx.RegisterSetInt4, d3dx.RegisterSetBool
	const float, integer, boolean = d3dx.ParameterFloat, d3dx.ParameterInt, d3dx.ParameterBool
	half := math.Float32bits(0.5)
	return []hlslVariable{
		hlsl("world", d3dx.ClassMatrixColumns, float, 4, 4, 1).at(floats, 0, 4),
		hlsl("worldRows", d3dx.ClassMatrixRows, float, 4, 3, 1).at(floats, 4, 4),
		hlsl("bones", d3dx.ClassMatrixColumns, float, 4, 3, 3).at(floats, 8, 7),
		hlsl("lights", d3dx.ClassStruct, d3dx.ParameterVoid, 1, 8, 2,
			hlsl("color", d3dx.ClassVector, float, 1, 3, 1),
			hlsl("spin", d3dx.ClassMatrixColumns, float, 2, 2, 1),
			hlsl("on", d3dx.ClassScalar, boolean, 1, 1, 1),
		).at(floats, 20, 8),
		hlsl("$weights", d3dx.ClassScalar, float, 1, 1, 2).at(floats, 30, 2, half, 0, 0, 0, 0, 0, 0, 0),
		hlsl("count", d3dx.ClassScalar, integer, 1, 1, 1).at(ints, 2, 4, 3, 0, 1, 0),
		hlsl("count", d3dx.ClassScalar, integer, 1, 1, 1).at(floats, 32, 1),
		hlsl("flags", d3dx.ClassMatrixColumns, boolean, 2, 3, 1).at(bools, 1, 5, 1, 0, 0, 0xffffffff, 0),
		hlsl("maps", d3dx.ClassObject, d3dx.ParameterSampler2D, 1, 1, 3).at(d3dx.RegisterSetSampler, 1, 2),
	}
}()

func constantTable(t testing.TB, source string) *d3dx.ConstantTable {
	t.Helper()
	table, err := d3dx.GetShaderConstantTable(shaderWithTable(source, ctabOf(hlslVariables...)))
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// constantLog stands in for a device.
type constantLog struct {
	calls  []string
	silent bool
	err    error
}

func logConstants[T any](l *constantLog, file string, start int, values []T) error {
	if !l.silent {
		l.calls = append(l.calls, fmt.Sprint(file, start, values))
	}
	return l.err
}

func (l *constantLog) SetVertexShaderConstantF(start int, v []mgl32.Vec4) error {
	return logConstants(l, "vs c", start, v)
}

func (l *constantLog) SetVertexShaderConstantI(start int, v [][4]int32) error {
	return logConstants(l, "vs i", start, v)
}

func (l *constantLog) SetVertexShaderConstantB(start int, v []bool) error {
	return logConstants(l, "vs b", start, v)
}

func (l *constantLog) SetPixelShaderConstantF(start int, v []mgl32.Vec4) error {
	return logConstants(l, "ps c", start, v)
}

func (l *constantLog) SetPixelShaderConstantI(start int, v [][4]int32) error {
	return logConstants(l, "ps i", start, v)
}

func (l *constantLog) SetPixelShaderConstantB(start int, v []bool) error {
	return logConstants(l, "ps b", start, v)
}

func TestConstantsReachTheirRegisters(t *testing.T) {
	m := mgl32.Mat4{11, 12, 13, 14, 21, 22, 23, 24, 31, 32, 33, 34, 41, 42, 43, 44}
	const columns = "[11 21 31 41] [12 22 32 42] [13 23 33 43]"
	for kind, source := range map[string]string{"vs ": emptyVertexShader, "ps ": emptyPixelShader} {
		table := constantTable(t, source)
		dev := new(constantLog)
		check := func(err error, want ...string) {
			t.Helper()
			for i := range want {
				want[i] = kind + want[i]
			}
			if err != nil || !slices.Equal(dev.calls, want) {
				t.Errorf("got %q, %v; want %q", dev.calls, err, want)
			}
			dev.calls = nil
		}
		check(table.SetMatrix(dev, "world", m), "c0 ["+columns+" [14 24 34 44]]")
		check(table.SetMatrix(dev, "worldRows", m), "c4 [[11 12 13 0] [21 22 23 0] [31 32 33 0] [41 42 43 0]]")
		check(table.SetMatrix(dev, "bones[1]", m), "c11 ["+columns+"]")
		check(table.SetMatrixArray(dev, "bones", []mgl32.Mat4{m, m, m, m}), "c8 ["+columns+" "+columns+" [11 21 31 41]]")
		check(table.SetMatrixArray(dev, "bones", nil))
		check(table.SetFloatArray(dev, "lights", []float32{1, 2, 3, 11, 12, 21, 22, 0.25, 4, 5, 6}),
			"c20 [[1 2 3 0] [11 21 0 0] [12 22 0 0] [1 0 0 0] [4 5 6 0]]")
		check(table.SetVectorArray(dev, "lights[1].spin", []mgl32.Vec4{{1, 2, 9, 9}, {3, 4, 9, 9}}),
			"c25 [[1 3 0 0] [2 4 0 0]]")
		check(table.SetBool(dev, "lights[1].on", true), "c27 [[1 0 0 0]]")
		check(table.SetIntArray(dev, "weights", []int32{5, -6}), "c30 [[5 0 0 0] [-6 0 0 0]]")
		check(table.SetFloat(dev, "$weights[1]", 0.5), "c31 [[0.5 0 0 0]]")
		check(table.SetFloat(dev, "count", 2.9), "i2 [[2 0 1 0]]", "c32 [[2 0 0 0]]")
		check(table.SetInt(dev, "count", 1<<24+1), "i2 [[16777217 0 1 0]]", "c32 [[1.6777216e+07 0 0 0]]")
		check(table.SetBoolArray(dev, "flags", []bool{true, true, false, false, false, true}),
			"b1 [true false true false false]")
		check(table.SetDefaults(dev), "c30 [[0.5 0 0 0] [0 0 0 0]]", "i2 [[3 0 1 0]]", "b1 [true false false true false]")
	}
}

func TestConstantDescriptions(t *testing.T) {
	table := constantTable(t, emptyPixelShader)
	if table.Creator != "a compiler" || table.Target != "a target" || len(table.Constants()) != len(hlslVariables) {
		t.Errorf("got %q, %q and %d constants", table.Creator, table.Target, len(table.Constants()))
	}
	for _, want := range []d3dx.ConstantDesc{
		{Name: "lights[1]", RegisterSet: d3dx.RegisterSetFloat4, RegisterIndex: 24, RegisterCount: 4,
			Class: d3dx.ClassStruct, Rows: 1, Columns: 8, Elements: 1, Members: []string{"color", "spin", "on"}},
		{Name: "bones[2]", RegisterSet: d3dx.RegisterSetFloat4, RegisterIndex: 14, RegisterCount: 1,
			Class: d3dx.ClassMatrixColumns, Type: d3dx.ParameterFloat, Rows: 4, Columns: 3, Elements: 1},
		{Name: "count", RegisterSet: d3dx.RegisterSetInt4, RegisterIndex: 2, RegisterCount: 1,
			Type: d3dx.ParameterInt, Rows: 1, Columns: 1, Elements: 1, DefaultValue: []uint32{3, 0, 1, 0}},
	} {
		if got, err := table.GetConstantDesc(want.Name); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
	if index, err := table.GetSamplerIndex("maps[1]"); index != 2 {
		t.Errorf("maps[1] is sampler %d, %v", index, err)
	}
}

func TestConstantMistakes(t *testing.T) {
	table := constantTable(t, emptyVertexShader)
	dev := new(constantLog)
	refused := func(err error, cause string) {
		t.Helper()
		if !errors.Is(err, d3d9.ErrInvalidCall) || !strings.Contains(err.Error(), cause) || dev.calls != nil {
			t.Errorf("got %v and the calls %q, want %q and none", err, dev.calls, cause)
		}
	}
	unknown := []string{"", "wor", "worlds", "World", "bones[3]", "bones[-1]", "bones[1", "lights.on", "lights[0].o"}
	for _, name := range unknown {
		refused(table.SetMatrix(dev, name, mgl32.Ident4()), "uses no constant")
	}
	refused(table.SetFloatArray(dev, "lights", []float32{1, 2, 3, 4}), "needs 4 numbers, but 1")
	refused(table.SetVector(dev, "world", mgl32.Vec4{}), "needs 16 numbers")
	refused(table.SetInt(dev, "maps", 0), "is a sampler")
	refused(table.SetInt(nil, "count", 0), "nil")
	refused(table.SetDefaults((*constantLog)(nil)), "nil")
	for _, name := range []string{"world", "maps[2]"} {
		_, err := table.GetSamplerIndex(name)
		refused(err, "uses no sampler")
	}

	dev.err = d3d9.ErrDeviceLost
	if err := table.SetInt(dev, "count", 0); !errors.Is(err, d3d9.ErrDeviceLost) {
		t.Errorf("the device's error became %v", err)
	}
}

func TestSettingConstantsAllocatesNothing(t *testing.T) {
	table := constantTable(t, emptyVertexShader)
	dev := &constantLog{silent: true}
	allocations := testing.AllocsPerRun(10, func() {
		err := errors.Join(
			table.SetMatrix(dev, "world", mgl32.Ident4()),
			table.SetMatrixArray(dev, "bones", []mgl32.Mat4{{}, {}}),
			table.SetVector(dev, "lights[1].color", mgl32.Vec4{}),
			table.SetFloatArray(dev, "weights", []float32{1, 2}),
			table.SetInt(dev, "count", 1),
			table.SetDefaults(dev),
		)
		if err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestDamagedConstantTables(t *testing.T) {
	scalar := hlsl("x", d3dx.ClassScalar, d3dx.ParameterFloat, 1, 1, 1)
	structOf := func(member hlslVariable, elements int) hlslVariable {
		return hlsl("s", d3dx.ClassStruct, 0, 1, 1, elements, member)
	}
	// The struct's type comes straight after its one member, whose own type is then pointed at it.
	endless := ctabOf(structOf(scalar, 1))
	const memberTypeField = 28 + 4 + 4 + 16 + 4
	binary.LittleEndian.PutUint32(endless[memberTypeField:], memberTypeField+4)

	for cause, ctab := range map[string][]byte{
		"the header at offset 0": nil,
		"has no end":             ctabOf(scalar)[:28],
		"register set 4":         ctabOf(scalar.at(4, 0, 1)),
		"class 6":                ctabOf(hlsl("x", 6, 0, 1, 1, 1)),
		"5 rows":                 ctabOf(hlsl("x", d3dx.ClassMatrixRows, d3dx.ParameterFloat, 5, 1, 1)),
		"a default value":        ctabOf(structOf(scalar, 99).at(d3dx.RegisterSetFloat4, 0, 99, 1)),
		"registers":              ctabOf(structOf(structOf(scalar, 65535), 65535)),
		"nests them":             endless,
	} {
		code := shaderWithTable(emptyPixelShader, ctab)
		if _, err := d3dx.GetShaderConstantTable(code); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if _, err := d3dx.DisassembleShader(code); err != nil {
			t.Errorf("%s: %v", cause, err)
		}
	}
	code, _ := d3dx.AssembleShader(emptyPixelShader)
	if _, err := d3dx.GetShaderConstantTable(code); err == nil || !strings.Contains(err.Error(), "no constant table") {
		t.Errorf("without a table: %v", err)
	}
}

func TestDisassemblyListsConstants(t *testing.T) {
	twoLines := hlsl("x\nmov oC1, c0", d3dx.ClassScalar, d3dx.ParameterBool, 1, 1, 1).at(d3dx.RegisterSetBool, 3, 1)
	text, err := d3dx.DisassembleShader(shaderWithTable(emptyPixelShader, ctabOf(hlslVariables[2], twoLines)))
	want := "// c8-14     bones\n// b3        x\\nmov oC1, c0\nps_3_0\nmov oC0, c0\n"
	if text != want {
		t.Errorf("got %q, %v; want %q", text, err, want)
	}
}

func FuzzConstantTable(f *testing.F) {
	f.Add(ctabOf(hlslVariables...), "lights[1].spin")
	for _, v := range hlslVariables {
		f.Add(ctabOf(v), v.name+"[0]")
	}
	f.Fuzz(func(t *testing.T, ctab []byte, name string) {
		table, err := d3dx.GetShaderConstantTable(shaderWithTable(emptyVertexShader, ctab))
		if err != nil {
			return
		}
		dev := &constantLog{silent: true}
		if err := table.SetDefaults(dev); err != nil {
			t.Fatal(err)
		}
		for _, c := range append(table.Constants(), d3dx.ConstantDesc{Name: name}) {
			table.GetConstantDesc(c.Name)
			table.SetFloatArray(dev, c.Name, make([]float32, 48))
			table.SetMatrixArray(dev, c.Name, make([]mgl32.Mat4, 3))
		}
	})
}

var _ d3dx.ConstantSetter = (*d3d9.Device)(nil)
