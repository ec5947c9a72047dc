package main

import (
	_ "embed"
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

//go:generate vkd3d-compiler -x hlsl -b d3dbc -p vs_2_a -o skin.vso skin.hlsl

var (
	//go:embed skin.vsh
	assemblyText string
	//go:embed skin.vso
	compiledHLSL []byte
)

// shaderPaletteSize is how many matrices both shaders have room for.
const shaderPaletteSize = 26

type shaders struct {
	assembly, hlsl *d3d9.VertexShader
	table          *d3dx.ConstantTable // of the HLSL one
}

func loadShaders(dev *d3d9.Device) (*shaders, error) {
	assembled, err := d3dx.AssembleShader(assemblyText)
	if err != nil {
		return nil, err
	}
	compiled, err := d3dx.ShaderFromBytes(compiledHLSL)
	if err != nil {
		return nil, err
	}
	s := new(shaders)
	var errs [3]error
	s.assembly, errs[0] = dev.CreateVertexShader(assembled)
	s.hlsl, errs[1] = dev.CreateVertexShader(compiled)
	s.table, errs[2] = d3dx.GetShaderConstantTable(compiled)
	return s, errors.Join(errs[:]...)
}

// constants is what either shader needs for one draw.
type constants struct {
	viewProjection             mgl32.Mat4
	palette                    []mgl32.Mat4
	lastBone, diffuse, ambient mgl32.Vec4
}

func (s *sample) constantsFor(palette []mgl32.Mat4, weights int, m *d3dx.Material) constants {
	rgb := func(c d3d9.ColorValue) mgl32.Vec3 { return mgl32.Vec3{c.R, c.G, c.B} }
	c := constants{
		viewProjection: s.viewProjection,
		palette:        palette,
		diffuse:        rgb(m.Diffuse).Mul(1 - ambient).Vec4(m.Diffuse.A),
		ambient:        rgb(m.Ambient).Mul(ambient).Add(rgb(m.Emissive)).Vec4(0),
	}
	c.lastBone[weights] = 1
	return c
}

// setByRegister binds the shader in assembly, and puts each constant where skin.vsh expects it.
func (s *shaders) setByRegister(dev *d3d9.Device, c constants) error {
	const paletteRegister = 9
	var rows []mgl32.Vec4
	for _, m := range c.palette {
		rows = append(rows, m.Row(0), m.Row(1), m.Row(2))
	}
	m := c.viewProjection
	return errors.Join(
		dev.SetVertexShader(s.assembly),
		dev.SetVertexShaderConstantF(0, []mgl32.Vec4{
			m.Row(0), m.Row(1), m.Row(2), m.Row(3), c.lastBone, toLight.Vec4(0), c.diffuse, c.ambient,
		}),
		dev.SetVertexShaderConstantF(paletteRegister, rows),
	)
}

// setByName binds the compiled shader, whose table knows where the compiler put each constant.
func (s *shaders) setByName(dev *d3d9.Device, c constants) error {
	return errors.Join(
		dev.SetVertexShader(s.hlsl),
		s.table.SetMatrix(dev, "viewProjection", c.viewProjection),
		s.table.SetMatrixArray(dev, "palette", c.palette),
		s.table.SetVector(dev, "lastBone", c.lastBone),
		s.table.SetVector(dev, "toLight", toLight.Vec4(0)),
		s.table.SetVector(dev, "diffuse", c.diffuse),
		s.table.SetVector(dev, "ambient", c.ambient),
	)
}
