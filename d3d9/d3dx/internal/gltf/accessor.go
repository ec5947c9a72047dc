package gltf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

// The component types.
const (
	typeByte          = 5120
	typeUnsignedByte  = 5121
	typeShort         = 5122
	typeUnsignedShort = 5123
	typeUnsignedInt   = 5125
	typeFloat         = 5126
)

type componentType struct {
	bytes   int
	largest float64 // which stands for 1 when normalised
	read    func([]byte) float64
}

var (
	little         = binary.LittleEndian
	componentTypes = map[integer]componentType{
		typeByte:          {1, math.MaxInt8, func(b []byte) float64 { return float64(int8(b[0])) }},
		typeUnsignedByte:  {1, math.MaxUint8, func(b []byte) float64 { return float64(b[0]) }},
		typeShort:         {2, math.MaxInt16, func(b []byte) float64 { return float64(int16(little.Uint16(b))) }},
		typeUnsignedShort: {2, math.MaxUint16, func(b []byte) float64 { return float64(little.Uint16(b)) }},
		typeUnsignedInt:   {4, math.MaxUint32, func(b []byte) float64 { return float64(little.Uint32(b)) }},
		typeFloat:         {4, 1, func(b []byte) float64 { return float64(math.Float32frombits(little.Uint32(b))) }},
	}
	typeSizes = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// values are the elements of an accessor, end to end. They are shared, and so never changed.
type values struct {
	size    int // of an element
	numbers []float32
}

func (v values) len() int { return len(v.numbers) / v.size }

func (v values) at(i int) []float32 { return v.numbers[i*v.size:][:v.size] }

// floats reads an accessor that must be of one of some types.
func (r *reader) floats(index integer, types ...string) (values, error) {
	a, err := element("accessor", r.Accessors, index)
	if err != nil {
		return values{}, err
	}
	if !slices.Contains(types, a.Type) {
		return values{}, fmt.Errorf("accessor %d has the type %.20q, where %s is needed", index, a.Type, types[0])
	}
	if known, ok := r.decoded[index]; ok {
		return known, nil
	}
	numbers, err := decode[float32](r, a)
	if err != nil {
		return values{}, fmt.Errorf("accessor %d: %w", index, err)
	}
	for i, x := range numbers {
		if !(math.Abs(float64(x)) <= math.MaxFloat32) {
			r.source.Warn("numbers that are not finite were read as 0")
			numbers[i] = 0
		}
	}
	r.decoded[index] = values{typeSizes[a.Type], numbers}
	return r.decoded[index], nil
}

// indices reads an accessor of indices.
func (r *reader) indices(index integer) ([]uint32, error) {
	a, err := element("accessor", r.Accessors, index)
	if err != nil {
		return nil, err
	}
	if a.Type != "SCALAR" || !isUnsigned(a.ComponentType) || a.Normalized {
		return nil, fmt.Errorf("accessor %d holds indices, which must be unsigned scalars", index)
	}
	list, err := decode[uint32](r, a)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return list, nil
}

func isUnsigned(t integer) bool {
	return t == typeUnsignedByte || t == typeUnsignedShort || t == typeUnsignedInt
}

func decode[T float32 | uint32](r *reader, a *accessor) ([]T, error) {
	numbers, err := decodeDense[T](r, a)
	if err != nil || a.Sparse == nil {
		return numbers, err
	}
	sparse := a.Sparse
	if !isUnsigned(sparse.Indices.ComponentType) {
		return nil, fmt.Errorf("its sparse indices have the component type %d", sparse.Indices.ComponentType)
	}
	places, err := decodeDense[uint32](r, &accessor{
		BufferView:    &sparse.Indices.BufferView,
		ByteOffset:    sparse.Indices.ByteOffset,
		ComponentType: sparse.Indices.ComponentType,
		Count:         sparse.Count,
		Type:          "SCALAR",
	})
	if err != nil {
		return nil, fmt.Errorf("its sparse indices: %w", err)
	}
	changes := *a
	changes.BufferView = &sparse.Values.BufferView
	changes.ByteOffset = sparse.Values.ByteOffset
	changes.Count = sparse.Count
	changed, err := decodeDense[T](r, &changes)
	if err != nil {
		return nil, fmt.Errorf("its sparse values: %w", err)
	}
	size := typeSizes[a.Type]
	for i, place := range places {
		if place >= uint32(a.Count) {
			return nil, fmt.Errorf("sparse index %d is past its %d elements", place, a.Count)
		}
		copy(numbers[int(place)*size:], changed[i*size:][:size])
	}
	return numbers, nil
}

// decodeDense gives zeros for an accessor without a buffer view.
func decodeDense[T float32 | uint32](r *reader, a *accessor) ([]T, error) {
	component, known := componentTypes[a.ComponentType]
	if !known {
		return nil, fmt.Errorf("%d is not a component type", a.ComponentType)
	}
	size, count := typeSizes[a.Type], int(a.Count)
	var data []byte
	var stride int
	if a.BufferView != nil {
		var err error
		data, stride, err = r.elements(a, size*component.bytes)
		if err != nil {
			return nil, err
		}
	}
	if err := r.spend(count, size); err != nil {
		return nil, err
	}
	numbers := make([]T, count*size)
	if a.BufferView == nil {
		return numbers, nil
	}
	normalized := a.Normalized && a.ComponentType != typeFloat
	for i := range count {
		for k := range size {
			x := component.read(data[i*stride+k*component.bytes:])
			if normalized {
				x = max(x/component.largest, -1)
			}
			numbers[i*size+k] = T(x)
		}
	}
	return numbers, nil
}

// elements returns the bytes from an accessor's first element on, once it knows that its last is there.
func (r *reader) elements(a *accessor, elementBytes int) (data []byte, stride int, err error) {
	data, stride, err = r.view(*a.BufferView)
	if err != nil || a.Count == 0 {
		return nil, 0, err
	}
	if stride == 0 {
		stride = elementBytes
	}
	if stride < elementBytes {
		return nil, 0, fmt.Errorf("a stride of %d is less than its elements' %d bytes", stride, elementBytes)
	}
	end := int64(a.ByteOffset) + int64(a.Count-1)*int64(stride) + int64(elementBytes)
	if end > int64(len(data)) {
		return nil, 0, fmt.Errorf("its %d elements need %d bytes, and buffer view %d has %d",
			a.Count, end, *a.BufferView, len(data))
	}
	return data[a.ByteOffset:], stride, nil
}
