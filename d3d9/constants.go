package d3d9

import (
	"bytes"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// The sizes of the files of constant registers. Flow constants are the integers and the booleans.
const (
	hardwareFloats        = 256
	hardwareFlowConstants = 16
	softwareFloats        = 8192
	softwareFlowConstants = 2048
	pixelFloats           = 224
)

// constantFile is one of the six files.
type constantFile uint32

const (
	vertexFloatFile constantFile = iota
	vertexIntFile
	vertexBoolFile
	pixelFloatFile
	pixelIntFile
	pixelBoolFile
)

func (f constantFile) dirty() driver.Dirty {
	if f >= pixelFloatFile {
		return driver.DirtyPixelConstants
	}
	return driver.DirtyVertexConstants
}

// registersIn returns the size of a file. A device that can process vertices in software takes
// the software sizes in either mode.
func (d *Device) registersIn(file constantFile) int {
	software := d.config.VertexProcessing != CREATE_HARDWARE_VERTEXPROCESSING
	switch {
	case file == pixelFloatFile:
		return pixelFloats
	case file == vertexFloatFile && software:
		return softwareFloats
	case file == vertexFloatFile:
		return max(d.hardware.MaxVertexShaderConst, 0)
	case file < pixelFloatFile && software:
		return softwareFlowConstants
	}
	return hardwareFlowConstants
}

func (d *Device) checkRegisters(file constantFile, start, count int) error {
	size := d.registersIn(file)
	if start < 0 || start > size || count > size-start {
		return invalid("%d registers from %d on are not among the %d that there are", count, start, size)
	}
	return nil
}

// constantsToSet returns the settings that a setter of constants should change, or nil and why not.
func (d *Device) constantsToSet(file constantFile, start, count int) (*settings, error) {
	if err := d.checkRegisters(file, start, count); err != nil {
		return nil, err
	}
	if d.recording == nil {
		return &d.state, nil
	}
	for register := start; register < start+count; register++ {
		d.recording.record(item{kind: constantItem, index: register, state: uint32(file)})
	}
	return d.recording.saved, nil
}

// storeRegisters compares bits, so that a NaN equals itself and -0 differs from 0.
func storeRegisters[T any](s *settings, file constantFile, registers *[]T, start int, values []T) {
	if missing := start + len(values) - len(*registers); missing > 0 {
		*registers = append(*registers, make([]T, missing)...)
	}
	place := (*registers)[start : start+len(values)]
	if !bytes.Equal(Bytes(place), Bytes(values)) {
		copy(place, values)
		s.Dirty |= file.dirty()
	}
}

func loadRegisters[T any](d *Device, call string, file constantFile, registers []T, start int, values []T) error {
	if err := d.checkRegisters(file, start, len(values)); err != nil {
		return d.conclude(call, err)
	}
	copied := copy(values, registers[min(start, len(registers)):])
	clear(values[copied:])
	return nil
}

// SetVertexShaderConstantF sets float registers, from c[start] on.
func (d *Device) SetVertexShaderConstantF(start int, values []mgl32.Vec4) error {
	s, err := d.constantsToSet(vertexFloatFile, start, len(values))
	if err == nil {
		storeRegisters(s, vertexFloatFile, &s.VertexConstants.Floats, start, values)
	}
	return d.conclude("SetVertexShaderConstantF", err)
}

// SetVertexShaderConstantI sets integer registers, from i[start] on. A loop takes its count, the
// start of aL and the step from the first three of each.
func (d *Device) SetVertexShaderConstantI(start int, values [][4]int32) error {
	s, err := d.constantsToSet(vertexIntFile, start, len(values))
	if err == nil {
		storeRegisters(s, vertexIntFile, &s.VertexConstants.Ints, start, values)
	}
	return d.conclude("SetVertexShaderConstantI", err)
}

// SetVertexShaderConstantB sets boolean registers, from b[start] on.
func (d *Device) SetVertexShaderConstantB(start int, values []bool) error {
	s, err := d.constantsToSet(vertexBoolFile, start, len(values))
	if err == nil {
		storeRegisters(s, vertexBoolFile, &s.VertexConstants.Bools, start, values)
	}
	return d.conclude("SetVertexShaderConstantB", err)
}

// SetPixelShaderConstantF is [Device.SetVertexShaderConstantF] for pixel shaders, whose registers are their own.
func (d *Device) SetPixelShaderConstantF(start int, values []mgl32.Vec4) error {
	s, err := d.constantsToSet(pixelFloatFile, start, len(values))
	if err == nil {
		storeRegisters(s, pixelFloatFile, &s.PixelConstants.Floats, start, values)
	}
	return d.conclude("SetPixelShaderConstantF", err)
}

// SetPixelShaderConstantI is [Device.SetVertexShaderConstantI] for pixel shaders.
func (d *Device) SetPixelShaderConstantI(start int, values [][4]int32) error {
	s, err := d.constantsToSet(pixelIntFile, start, len(values))
	if err == nil {
		storeRegisters(s, pixelIntFile, &s.PixelConstants.Ints, start, values)
	}
	return d.conclude("SetPixelShaderConstantI", err)
}

// SetPixelShaderConstantB is [Device.SetVertexShaderConstantB] for pixel shaders.
func (d *Device) SetPixelShaderConstantB(start int, values []bool) error {
	s, err := d.constantsToSet(pixelBoolFile, start, len(values))
	if err == nil {
		storeRegisters(s, pixelBoolFile, &s.PixelConstants.Bools, start, values)
	}
	return d.conclude("SetPixelShaderConstantB", err)
}

// GetVertexShaderConstantF fills values with the float registers from c[start] on. Each starts as zeros.
func (d *Device) GetVertexShaderConstantF(start int, values []mgl32.Vec4) error {
	return loadRegisters(d, "GetVertexShaderConstantF", vertexFloatFile, d.state.VertexConstants.Floats, start, values)
}

// GetVertexShaderConstantI fills values with the integer registers from i[start] on.
func (d *Device) GetVertexShaderConstantI(start int, values [][4]int32) error {
	return loadRegisters(d, "GetVertexShaderConstantI", vertexIntFile, d.state.VertexConstants.Ints, start, values)
}

// GetVertexShaderConstantB fills values with the boolean registers from b[start] on.
func (d *Device) GetVertexShaderConstantB(start int, values []bool) error {
	return loadRegisters(d, "GetVertexShaderConstantB", vertexBoolFile, d.state.VertexConstants.Bools, start, values)
}

// GetPixelShaderConstantF is [Device.GetVertexShaderConstantF] for pixel shaders.
func (d *Device) GetPixelShaderConstantF(start int, values []mgl32.Vec4) error {
	return loadRegisters(d, "GetPixelShaderConstantF", pixelFloatFile, d.state.PixelConstants.Floats, start, values)
}

// GetPixelShaderConstantI is [Device.GetVertexShaderConstantI] for pixel shaders.
func (d *Device) GetPixelShaderConstantI(start int, values [][4]int32) error {
	return loadRegisters(d, "GetPixelShaderConstantI", pixelIntFile, d.state.PixelConstants.Ints, start, values)
}

// GetPixelShaderConstantB is [Device.GetVertexShaderConstantB] for pixel shaders.
func (d *Device) GetPixelShaderConstantB(start int, values []bool) error {
	return loadRegisters(d, "GetPixelShaderConstantB", pixelBoolFile, d.state.PixelConstants.Bools, start, values)
}

// constantsOf returns the three files that a file is among.
func (s *settings) constantsOf(file constantFile) *driver.Constants {
	if file >= pixelFloatFile {
		return &s.PixelConstants
	}
	return &s.VertexConstants
}

// copyRegister sets one register to its value in from.
func (s *settings) copyRegister(file constantFile, register int, from *settings) {
	to, source := s.constantsOf(file), from.constantsOf(file)
	switch file {
	case vertexFloatFile, pixelFloatFile:
		storeRegisters(s, file, &to.Floats, register, []mgl32.Vec4{source.Float(register)})
	case vertexIntFile, pixelIntFile:
		storeRegisters(s, file, &to.Ints, register, [][4]int32{source.Int(register)})
	default:
		storeRegisters(s, file, &to.Bools, register, []bool{source.Bool(register)})
	}
}

// copyAllRegisters sets all three files of one kind of shader to their values in from.
func (s *settings) copyAllRegisters(file constantFile, from *settings) {
	to, source := s.constantsOf(file), from.constantsOf(file)
	sameFloats := bytes.Equal(Bytes(to.Floats), Bytes(source.Floats))
	if !sameFloats || !slices.Equal(to.Ints, source.Ints) || !slices.Equal(to.Bools, source.Bools) {
		to.Floats = append(to.Floats[:0], source.Floats...)
		to.Ints = append(to.Ints[:0], source.Ints...)
		to.Bools = append(to.Bools[:0], source.Bools...)
		s.Dirty |= file.dirty()
	}
}
