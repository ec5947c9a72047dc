package d3dx

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// constantValues are the numbers that a caller gave, whatever their Go type.
type constantValues struct {
	count int
	at    func(int) float64
	shape constantShape
}

type constantShape int

const (
	givenPacked     constantShape = iota
	givenAsVectors                // each row is padded to four numbers
	givenAsMatrices               // and each matrix to four rows
)

// stagedRegisters hold a constant on its way to the device.
type stagedRegisters struct {
	floats []mgl32.Vec4
	ints   [][4]int32
	bools  []bool
}

func (s *stagedRegisters) reserve(set RegisterSet, count int) {
	switch {
	case set == RegisterSetFloat4 && count > len(s.floats):
		s.floats = make([]mgl32.Vec4, count)
	case set == RegisterSetInt4 && count > len(s.ints):
		s.ints = make([][4]int32, count)
	case set == RegisterSetBool && count > len(s.bools):
		s.bools = make([]bool, count)
	}
}

// blank gives a register what it holds where a constant has no number. For an int that makes a loop's step 1.
func (s *stagedRegisters) blank(set RegisterSet, register int) {
	switch set {
	case RegisterSetFloat4:
		s.floats[register] = mgl32.Vec4{}
	case RegisterSetInt4:
		s.ints[register] = [4]int32{0, 0, 1, 0}
	}
}

// put stores a number. Its place counts components, through all the registers.
func (s *stagedRegisters) put(set RegisterSet, place int, value float64) {
	switch set {
	case RegisterSetFloat4:
		s.floats[place/4][place%4] = float32(value)
	case RegisterSetInt4:
		s.ints[place/4][place%4] = int32(ParameterInt.convert(value))
	case RegisterSetBool:
		s.bools[place] = value != 0
	}
}

// convert returns what a variable of the type holds when it is given a value.
func (t ParameterType) convert(value float64) float64 {
	switch {
	case t == ParameterBool:
		return oneIfTrue(value != 0)
	case t == ParameterInt && math.IsNaN(value):
		return 0
	case t == ParameterInt:
		return float64(int32(max(math.MinInt32, min(value, math.MaxInt32))))
	}
	return value
}

func oneIfTrue(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// constantPacker lays values out in the staged registers.
type constantPacker struct {
	staged *stagedRegisters
	set    RegisterSet
	used   int // the registers after these are another constant's
	filled int // registers so far
	taken  int // values so far
}

func (p *constantPacker) pack(t *constantType, values constantValues) error {
	if t.stride == 0 {
		return nil
	}
	for range t.elements {
		if p.filled >= p.used || p.taken == values.count {
			break
		}
		if t.class != ClassStruct {
			if err := p.packNumbers(t, values); err != nil {
				return err
			}
		}
		for i := range t.members {
			if err := p.pack(&t.members[i], values); err != nil {
				return err
			}
		}
	}
	return nil
}

// packNumbers packs one scalar, vector or matrix.
func (p *constantPacker) packNumbers(t *constantType, values constantValues) error {
	givenRows, givenColumns := t.rows, t.columns
	if values.shape != givenPacked {
		givenColumns = 4
	}
	if values.shape == givenAsMatrices && (t.class == ClassMatrixRows || t.class == ClassMatrixColumns) {
		givenRows = 4
	}
	needed := givenRows * givenColumns
	if left := values.count - p.taken; left < needed {
		return fmt.Errorf("a value of %d by %d needs %d numbers, but %d are left", t.rows, t.columns, needed, left)
	}

	for register := p.filled; register < min(p.filled+t.stride, p.used); register++ {
		p.staged.blank(p.set, register)
	}
	size := p.set.valuesPerRegister()
	for row := range t.rows {
		for column := range t.columns {
			place := size*p.filled + t.placeOf(row, column, p.set)
			if place < size*p.used {
				p.staged.put(p.set, place, t.base.convert(values.at(p.taken+row*givenColumns+column)))
			}
		}
	}
	p.filled += t.stride
	p.taken += needed
	return nil
}

// placeOf returns how many components into its registers a number of a vector or matrix is.
func (t *constantType) placeOf(row, column int, set RegisterSet) int {
	line, within, length := row, column, t.columns
	if t.class == ClassMatrixColumns {
		line, within, length = column, row, t.rows
	}
	if set != RegisterSetBool {
		length = 4
	}
	return line*length + within
}
