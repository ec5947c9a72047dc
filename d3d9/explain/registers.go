package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// variables is a compiled shader's constant table, which has the names from its HLSL.
type variables []d3dx.ConstantDesc

func variablesOf(shader *driver.Shader) variables {
	table, err := d3dx.GetShaderConstantTable(shader.Tokens)
	if err != nil { // the shader runs as well without one
		return nil
	}
	return table.Constants()
}

var registerLetters = map[d3dx.RegisterSet]string{
	d3dx.RegisterSetFloat4:  "c",
	d3dx.RegisterSetInt4:    "i",
	d3dx.RegisterSetBool:    "b",
	d3dx.RegisterSetSampler: "s",
}

// name returns the likes of "c4", "c4 (tint)" and, for the second register of a variable, "c1 (world+1)".
func (all variables) name(set d3dx.RegisterSet, index int) string {
	register := registerLetters[set] + strconv.Itoa(index)
	for _, v := range all {
		offset := index - v.RegisterIndex
		if v.RegisterSet != set || offset < 0 || offset >= v.RegisterCount {
			continue
		}
		name := v.Name
		if strings.ContainsFunc(name, unicode.IsControl) {
			name = strconv.Quote(name)
		}
		if offset > 0 {
			name += "+" + strconv.Itoa(offset)
		}
		return register + " (" + name + ")"
	}
	return register
}

// describeConstants lists the device's constants that a shader reads, with their values.
func describeConstants(s *driver.State, shader *driver.Shader) []string {
	values, names := &s.PixelConstants, variablesOf(shader)
	if shader.Version.Kind() == bytecode.Vertex {
		values = &s.VertexConstants
	}
	var lines []string
	for _, index := range shader.Floats.Read {
		lines = append(lines, names.name(d3dx.RegisterSetFloat4, index)+" = "+describeFloats(shader, values.Float(index)))
	}
	for _, index := range shader.Ints.Read {
		lines = append(lines, names.name(d3dx.RegisterSetInt4, index)+" = "+describeInts(values.Int(index)))
	}
	for _, index := range shader.Bools.Read {
		lines = append(lines, names.name(d3dx.RegisterSetBool, index)+" = "+strconv.FormatBool(values.Bool(index)))
	}
	if shader.Floats.Relative {
		lines = append(lines, describeIndexed(shader, values, names)...)
	}
	return append(lines, describeBumpStates(s, shader)...)
}

// describeDefinitions lists the constants that a shader sets itself.
func describeDefinitions(shader *driver.Shader) []string {
	var lines []string
	for _, d := range shader.Floats.Defined {
		lines = append(lines, fmt.Sprintf("def c%d = %s", d.Index, describeFloats(shader, d.Value)))
	}
	for _, d := range shader.Ints.Defined {
		lines = append(lines, fmt.Sprintf("defi i%d = %s", d.Index, describeInts(d.Value)))
	}
	for _, d := range shader.Bools.Defined {
		lines = append(lines, fmt.Sprintf("defb b%d = %t", d.Index, d.Value))
	}
	return lines
}

func describeFloats(shader *driver.Shader, value [4]float32) string {
	if shader.Version.Kind() == bytecode.Pixel && shader.Version.Major() == 1 {
		var clamped [4]float32
		for i, v := range value {
			clamped[i] = mgl32.Clamp(v, -1, 1)
		}
		if clamped != value {
			return vector(value) + ", which ps_1_x reads as " + vector(clamped)
		}
	}
	return vector(value)
}

func describeInts(value [4]int32) string {
	return fmt.Sprintf("(%d, %d, %d, %d)", value[0], value[1], value[2], value[3])
}

// maxIndexedShown keeps a large palette of matrices from burying the rest of a description.
const maxIndexedShown = 48

// describeIndexed lists the further constants that a relative address can reach.
func describeIndexed(shader *driver.Shader, values *driver.Constants, names variables) []string {
	var lines []string
	for index, value := range values.Reachable() {
		_, defined := shader.Floats.Lookup(index)
		listed := slices.Contains(shader.Floats.Read, index)
		if value != (mgl32.Vec4{}) && !defined && !listed {
			lines = append(lines, "  "+names.name(d3dx.RegisterSetFloat4, index)+" = "+vector(value))
		}
	}
	if len(lines) == 0 {
		return []string{"a relative address may reach any other, and all those are zero"}
	}
	if len(lines) > maxIndexedShown {
		lines = append(lines[:maxIndexedShown], fmt.Sprintf("  and %d more", len(lines)-maxIndexedShown))
	}
	return slices.Insert(lines, 0, "a relative address may reach any other, and these are not zero:")
}

// describeBumpStates lists the stage states that the bump mapping of ps_1_x reads.
func describeBumpStates(s *driver.State, shader *driver.Shader) []string {
	var lines []string
	for _, in := range shader.Instructions {
		if in.Op != bytecode.OpTexBem && in.Op != bytecode.OpTexBemL && in.Op != bytecode.OpBem {
			continue
		}
		stage := in.Dest.Index
		state := func(name d3d9.TextureStageState) float32 { return s.Stage[stage][name].Float() }
		matrix := [4]float32{
			state(d3d9.TSS_BUMPENVMAT00), state(d3d9.TSS_BUMPENVMAT01),
			state(d3d9.TSS_BUMPENVMAT10), state(d3d9.TSS_BUMPENVMAT11),
		}
		lines = append(lines, fmt.Sprintf("stage %d's TSS_BUMPENVMAT00 to 11 = %s", stage, vector(matrix)))
		if in.Op == bytecode.OpTexBemL {
			luminance := tuple(registerNumber, state(d3d9.TSS_BUMPENVLSCALE), state(d3d9.TSS_BUMPENVLOFFSET))
			lines = append(lines, fmt.Sprintf("stage %d's TSS_BUMPENVLSCALE and LOFFSET = %s", stage, luminance))
		}
	}
	return lines
}
