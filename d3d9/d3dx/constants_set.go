package d3dx

import (
	"errors"
	"fmt"
	"math"
	"reflect"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// ConstantSetter is the part of a [d3d9.Device] that a [ConstantTable] needs. The slices are lent for the call only.
type ConstantSetter interface {
	SetVertexShaderConstantF(start int, values []mgl32.Vec4) error
	SetVertexShaderConstantI(start int, values [][4]int32) error
	SetVertexShaderConstantB(start int, values []bool) error
	SetPixelShaderConstantF(start int, values []mgl32.Vec4) error
	SetPixelShaderConstantI(start int, values [][4]int32) error
	SetPixelShaderConstantB(start int, values []bool) error
}

// SetFloat sets a scalar. Like all the setters, it converts to the constant's own type: to an int by dropping the
// fraction, and to a bool by comparing with 0.
func (t *ConstantTable) SetFloat(dev ConstantSetter, name string, value float32) error {
	return t.set("SetFloat", dev, name, constantValues{count: 1, at: func(int) float64 { return float64(value) }})
}

// SetInt sets a scalar.
func (t *ConstantTable) SetInt(dev ConstantSetter, name string, value int32) error {
	return t.set("SetInt", dev, name, constantValues{count: 1, at: func(int) float64 { return float64(value) }})
}

// SetBool sets a scalar.
func (t *ConstantTable) SetBool(dev ConstantSetter, name string, value bool) error {
	return t.set("SetBool", dev, name, constantValues{count: 1, at: func(int) float64 { return oneIfTrue(value) }})
}

// SetFloatArray sets a constant of any type from its numbers with no gaps: element after element, member after member,
// and each matrix row after row. Values beyond the constant are ignored. Fewer values set only its first elements or
// members, but it is an error to stop within a vector or a matrix.
func (t *ConstantTable) SetFloatArray(dev ConstantSetter, name string, values []float32) error {
	at := func(i int) float64 { return float64(values[i]) }
	return t.set("SetFloatArray", dev, name, constantValues{count: len(values), at: at})
}

// SetIntArray is [ConstantTable.SetFloatArray] for integers.
func (t *ConstantTable) SetIntArray(dev ConstantSetter, name string, values []int32) error {
	at := func(i int) float64 { return float64(values[i]) }
	return t.set("SetIntArray", dev, name, constantValues{count: len(values), at: at})
}

// SetBoolArray is [ConstantTable.SetFloatArray] for booleans.
func (t *ConstantTable) SetBoolArray(dev ConstantSetter, name string, values []bool) error {
	at := func(i int) float64 { return oneIfTrue(values[i]) }
	return t.set("SetBoolArray", dev, name, constantValues{count: len(values), at: at})
}

// SetVector sets a vector or a scalar from the first components of value.
func (t *ConstantTable) SetVector(dev ConstantSetter, name string, value mgl32.Vec4) error {
	at := func(i int) float64 { return float64(value[i]) }
	return t.set("SetVector", dev, name, constantValues{count: 4, at: at, shape: givenAsVectors})
}

// SetVectorArray gives one of values to each scalar, vector and row of a matrix in the constant.
func (t *ConstantTable) SetVectorArray(dev ConstantSetter, name string, values []mgl32.Vec4) error {
	at := func(i int) float64 { return float64(values[i/4][i%4]) }
	return t.set("SetVectorArray", dev, name, constantValues{count: 4 * len(values), at: at, shape: givenAsVectors})
}

// SetMatrix sets a matrix, whether it is row_major or column_major, so that mul(v, m) in HLSL transforms v as
// SetTransform would. For a shader that has mul(m, v), pass m.Transpose(). A smaller matrix takes the first rows and
// columns: a float4x3 keeps the translation.
func (t *ConstantTable) SetMatrix(dev ConstantSetter, name string, m mgl32.Mat4) error {
	at := func(i int) float64 { return float64(m[i]) }
	return t.set("SetMatrix", dev, name, constantValues{count: 16, at: at, shape: givenAsMatrices})
}

// SetMatrixArray is [ConstantTable.SetMatrix] for an array, or for its first elements.
func (t *ConstantTable) SetMatrixArray(dev ConstantSetter, name string, matrices []mgl32.Mat4) error {
	at := func(i int) float64 { return float64(matrices[i/16][i%16]) }
	return t.set("SetMatrixArray", dev, name, constantValues{count: 16 * len(matrices), at: at, shape: givenAsMatrices})
}

// SetDefaults sets every constant that the HLSL initialises. A device does not do that by itself.
func (t *ConstantTable) SetDefaults(dev ConstantSetter) error {
	const call = "SetDefaults"
	if err := checkConstantSetter(dev); err != nil {
		return shaderError(call, err)
	}
	for _, c := range t.constants {
		if c.defaults == nil {
			continue
		}
		for i, bits := range c.defaults {
			value := float64(int32(bits))
			if c.set == RegisterSetFloat4 {
				value = float64(math.Float32frombits(bits))
			}
			t.staged.put(c.set, i, value)
		}
		if err := t.send(dev, c.set, c.first, c.used); err != nil {
			return fmt.Errorf("%s: %s: %w", call, c.name, err)
		}
	}
	return nil
}

func checkConstantSetter(dev ConstantSetter) error {
	if value := reflect.ValueOf(dev); dev == nil || value.Kind() == reflect.Pointer && value.IsNil() {
		return errors.New("the device is nil")
	}
	return nil
}

func (t *ConstantTable) set(call string, dev ConstantSetter, name string, values constantValues) error {
	if err := checkConstantSetter(dev); err != nil {
		return shaderError(call, err)
	}
	found := false
	for c := range t.named(name) {
		if c.set == RegisterSetSampler {
			continue
		}
		found = true
		packer := constantPacker{staged: &t.staged, set: c.set, used: c.used}
		if err := packer.pack(&c.constantType, values); err != nil {
			return shaderError(call, fmt.Errorf("%q: %w", name, err))
		}
		if err := t.send(dev, c.set, c.first, min(packer.filled, c.used)); err != nil {
			return fmt.Errorf("%s: %q: %w", call, name, err)
		}
	}
	if found {
		return nil
	}
	if _, err := t.GetSamplerIndex(name); err == nil {
		return shaderError(call, fmt.Errorf("%q is a sampler; see GetSamplerIndex", name))
	}
	return shaderError(call, unknownConstant(name))
}

// send gives the device the first staged registers.
func (t *ConstantTable) send(dev ConstantSetter, set RegisterSet, start, count int) error {
	vertex := t.kind == bytecode.Vertex
	switch {
	case count == 0:
		return nil
	case set == RegisterSetFloat4 && vertex:
		return dev.SetVertexShaderConstantF(start, t.staged.floats[:count])
	case set == RegisterSetFloat4:
		return dev.SetPixelShaderConstantF(start, t.staged.floats[:count])
	case set == RegisterSetInt4 && vertex:
		return dev.SetVertexShaderConstantI(start, t.staged.ints[:count])
	case set == RegisterSetInt4:
		return dev.SetPixelShaderConstantI(start, t.staged.ints[:count])
	case vertex:
		return dev.SetVertexShaderConstantB(start, t.staged.bools[:count])
	}
	return dev.SetPixelShaderConstantB(start, t.staged.bools[:count])
}
