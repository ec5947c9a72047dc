package d3dx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// The table is a comment that starts with ctabMark. The ctab structures are those of d3dx9shader.h, and their offsets
// count bytes from after the mark.
const ctabMark = 'C' | 'T'<<8 | 'A'<<16 | 'B'<<24

type (
	ctabHeader struct {
		Size, Creator, Version, Constants, ConstantInfo, Flags, Target uint32
	}
	ctabConstant struct {
		Name                                         uint32
		RegisterSet, RegisterIndex, RegisterCount, _ uint16
		TypeInfo, DefaultValue                       uint32
	}
	ctabType struct {
		Class, Type, Rows, Columns, Elements, StructMembers uint16
		StructMemberInfo                                    uint32
	}
	ctabMember struct{ Name, TypeInfo uint32 }
)

// Types can refer to each other, so a small table could describe an endless one.
const (
	ctabMaxTypes     = 1 << 14
	ctabMaxDepth     = 32
	ctabMaxName      = 1024
	ctabMaxRegisters = 1 << 20 // of a type, used or not
)

var registersOfSet = [...]bytecode.RegisterType{
	RegisterSetBool:    bytecode.RegBool,
	RegisterSetInt4:    bytecode.RegInt,
	RegisterSetFloat4:  bytecode.RegConst,
	RegisterSetSampler: bytecode.RegSampler,
}

// GetShaderConstantTable reads the table of a shader that was compiled from HLSL. It is an error if there is none,
// as in a shader that was assembled or stripped of its comments.
func GetShaderConstantTable(code []uint32) (*ConstantTable, error) {
	const call = "GetShaderConstantTable"
	listing, err := bytecode.Parse(code)
	if err != nil {
		return nil, shaderError(call, err)
	}
	for _, comment := range listing.Comments {
		if len(comment) == 0 || comment[0] != ctabMark {
			continue
		}
		var r ctabReader
		for _, token := range comment[1:] {
			r.data = binary.LittleEndian.AppendUint32(r.data, token)
		}
		table := r.table(listing.Version.Kind())
		if r.err != nil {
			return nil, shaderError(call, fmt.Errorf("the constant table is damaged: %w", r.err))
		}
		return table, nil
	}
	return nil, shaderError(call, errors.New("the shader has no constant table; only an HLSL compiler writes one"))
}

// ctabReader keeps its first error, after which what it returns means nothing.
type ctabReader struct {
	data  []byte
	types int
	err   error
}

func (r *ctabReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *ctabReader) from(offset uint32) []byte {
	return r.data[min(offset, uint32(len(r.data))):]
}

// ctabRecords reads an array. After an error it is empty.
func ctabRecords[T any](r *ctabReader, what string, offset, count uint32) []T {
	var one T
	if int64(count)*int64(binary.Size(one)) > int64(len(r.from(offset))) {
		r.fail("%s at offset %d runs past its end", what, offset)
	}
	if r.err != nil || count == 0 {
		return nil
	}
	records := make([]T, count)
	_, r.err = binary.Decode(r.from(offset), binary.LittleEndian, records)
	return records
}

func ctabRecord[T any](r *ctabReader, what string, offset uint32) (record T) {
	if records := ctabRecords[T](r, what, offset, 1); records != nil {
		record = records[0]
	}
	return record
}

func (r *ctabReader) text(offset uint32) string {
	data := r.from(offset)
	text, _, ended := bytes.Cut(data[:min(len(data), ctabMaxName)], []byte{0})
	if !ended {
		r.fail("the name at offset %d has no end", offset)
	}
	return string(text)
}

func (r *ctabReader) table(kind bytecode.Kind) *ConstantTable {
	header := ctabRecord[ctabHeader](r, "the header", 0)
	if header.Size != uint32(binary.Size(header)) {
		r.fail("its header has a size of %d", header.Size)
	}
	t := &ConstantTable{kind: kind}
	if header.Creator != 0 {
		t.Creator = r.text(header.Creator)
	}
	if header.Target != 0 {
		t.Target = r.text(header.Target)
	}
	for _, info := range ctabRecords[ctabConstant](r, "the list of constants", header.ConstantInfo, header.Constants) {
		c := r.constant(info)
		t.constants = append(t.constants, c)
		t.staged.reserve(c.set, c.used)
	}
	return t
}

func (r *ctabReader) constant(info ctabConstant) placedConstant {
	name := r.text(info.Name)
	set := RegisterSet(info.RegisterSet)
	if set > RegisterSetSampler {
		r.fail("%q is in register set %d", name, set)
	}
	c := placedConstant{constantType: r.typeAt(info.TypeInfo, name, set, 0), set: set, first: int(info.RegisterIndex)}
	// Microsoft's compiler counts four for each integer register.
	c.used = min(int(info.RegisterCount), c.registers())
	if info.DefaultValue != 0 && set != RegisterSetSampler {
		c.defaults = ctabRecords[uint32](r, "a default value", info.DefaultValue, uint32(c.used*set.valuesPerRegister()))
	}
	return c
}

func (r *ctabReader) typeAt(offset uint32, name string, set RegisterSet, depth int) constantType {
	r.types++
	if r.types > ctabMaxTypes || depth > ctabMaxDepth {
		r.fail("it has more than %d constants and members, or nests them more than %d deep", ctabMaxTypes, ctabMaxDepth)
	}
	info := ctabRecord[ctabType](r, "a type", offset)
	t := constantType{
		name:     name,
		class:    ParameterClass(info.Class),
		base:     ParameterType(info.Type),
		rows:     int(info.Rows),
		columns:  int(info.Columns),
		elements: max(1, int(info.Elements)),
	}
	var stride int64
	switch {
	case t.class > ClassStruct:
		r.fail("%q has class %d", name, t.class)
	case t.class == ClassStruct:
		members := ctabRecords[ctabMember](r, "a list of members", info.StructMemberInfo, uint32(info.StructMembers))
		for _, m := range members {
			member := r.typeAt(m.TypeInfo, r.text(m.Name), set, depth+1)
			if r.err != nil {
				break
			}
			t.members = append(t.members, member)
			stride += int64(member.registers())
		}
	case t.class != ClassObject && (t.rows < 1 || t.rows > 4 || t.columns < 1 || t.columns > 4):
		r.fail("%q has %d rows and %d columns", name, t.rows, t.columns)
	default:
		stride = int64(t.leafRegisters(set))
	}
	if stride*int64(t.elements) > ctabMaxRegisters {
		r.fail("%q needs more than %d registers", name, ctabMaxRegisters)
		stride = 0
	}
	t.stride = int(stride)
	return t
}

// leafRegisters returns how many registers of a set one scalar, vector, matrix or sampler takes.
func (t *constantType) leafRegisters(set RegisterSet) int {
	switch {
	case (t.class == ClassObject) != (set == RegisterSetSampler):
		return 0
	case t.class == ClassObject:
		return 1
	case set == RegisterSetBool:
		return t.rows * t.columns
	case t.class == ClassMatrixColumns:
		return t.columns
	}
	return t.rows
}
