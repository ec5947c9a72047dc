package key

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Likely returns the key that two shaders are most often drawn with: solid triangles that have every
// input, linear samplers with the kinds of texture that the shaders declare, and no fog or alpha test.
func Likely(vertex, pixel *driver.Shader, target Target) Key {
	layout := &driver.Layout{Shaded: true}
	for _, input := range vertex.Inputs {
		layout.Elements[input.Register.Index] = driver.Float4.At(0, 0)
	}
	c := Choices{
		layout: layout, vertexShader: vertex, pixelShader: pixel, target: target,
		corners: uint8(Corners(d3d9.PT_TRIANGLELIST)), fill: uint8(d3d9.FILL_SOLID), allLinear: target.Software,
	}
	for _, shader := range [...]*driver.Shader{vertex, pixel} {
		for _, sampler := range shader.Samplers {
			c.lookups[shader.SamplerOf(sampler.Index)].Kind = KindOf(&driver.Texture{Shape: shapeOf(sampler.Type)}, target)
		}
	}
	return c.Key()
}

func shapeOf(declared bytecode.TextureType) driver.Shape {
	switch declared {
	case bytecode.TextureCube:
		return driver.Cube
	case bytecode.TextureVolume:
		return driver.Volume
	}
	return driver.Flat
}
