//go:build cgo

package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

func (t *transcript) BeginScene() error {
	t.line("BeginScene()")
	return t.dev.BeginScene()
}

func (t *transcript) EndScene() error {
	t.line("EndScene()")
	return t.dev.EndScene()
}

// Clear always clears the whole viewport, as every scene does.
func (t *transcript) Clear(_ []d3d9.Rect, flags d3d9.ClearFlags, color d3d9.Color, z float32, stencil uint32) error {
	t.line("Clear(0, NULL, %d, %#x, %#g, %d)", flags, uint32(color), z, stencil)
	return t.dev.Clear(nil, flags, color, z, stencil)
}

func (t *transcript) SetRenderTarget(index int, surface *d3d9.Surface) error {
	t.line("SetRenderTarget(%d, %s)", index, t.names[surface])
	return t.dev.SetRenderTarget(index, surface)
}

// writeRenderState writes the value that a state has just been given, whichever setter gave it.
func (t *transcript) writeRenderState(state d3d9.RenderState, setErr error) error {
	value, err := t.dev.GetRenderState(state)
	t.line("SetRenderState(D3D%v, %#x)", state, uint32(value))
	return errors.Join(setErr, err)
}

func (t *transcript) SetRenderState(state d3d9.RenderState, value d3d9.Value) error {
	return t.writeRenderState(state, t.dev.SetRenderState(state, value))
}

func (t *transcript) SetRenderStateBool(state d3d9.RenderState, on bool) error {
	return t.writeRenderState(state, t.dev.SetRenderStateBool(state, on))
}

func (t *transcript) SetRenderStateFloat(state d3d9.RenderState, value float32) error {
	return t.writeRenderState(state, t.dev.SetRenderStateFloat(state, value))
}

func (t *transcript) SetTextureStageState(stage int, state d3d9.TextureStageState, value d3d9.Value) error {
	if err := t.dev.SetTextureStageState(stage, state, value); err != nil {
		return err
	}
	number, err := t.dev.GetTextureStageState(stage, state)
	t.line("SetTextureStageState(%d, D3D%v, %d)", stage, state, number)
	return err
}

func (t *transcript) SetSamplerState(sampler int, state d3d9.SamplerState, value d3d9.Value) error {
	if err := t.dev.SetSamplerState(sampler, state, value); err != nil {
		return err
	}
	number, err := t.dev.GetSamplerState(sampler, state)
	t.line("SetSamplerState(%d, D3D%v, %d)", sampler, state, number)
	return err
}

func (t *transcript) SetTexture(sampler int, texture d3d9.BaseTexture) error {
	t.line("SetTexture(%d, %s)", sampler, t.names[texture])
	return t.dev.SetTexture(sampler, texture)
}

func (t *transcript) SetTransform(state d3d9.TransformState, m mgl32.Mat4) error {
	if state > d3d9.TS_WORLD {
		t.line("SetTransform(D3DTS_WORLDMATRIX(%d), %s)", state-d3d9.TS_WORLD, list(m[:]...))
	} else {
		t.line("SetTransform(D3D%v, %s)", state, list(m[:]...))
	}
	return t.dev.SetTransform(state, m)
}

func colorList(c d3d9.ColorValue) string { return list(c.R, c.G, c.B, c.A) }

func (t *transcript) SetMaterial(m d3d9.Material) error {
	t.line("SetMaterial({%s, %s, %s, %s, %v})",
		colorList(m.Diffuse), colorList(m.Ambient), colorList(m.Specular), colorList(m.Emissive), m.Power)
	return t.dev.SetMaterial(m)
}

func (t *transcript) SetLight(index int, l d3d9.Light) error {
	t.line("SetLight(%d, {D3D%v, %s, %s, %s, %s, %s, %v, %v, %v, %v, %v, %v, %v})", index, l.Type,
		colorList(l.Diffuse), colorList(l.Specular), colorList(l.Ambient),
		list(l.Position[:]...), list(l.Direction[:]...),
		l.Range, l.Falloff, l.Attenuation0, l.Attenuation1, l.Attenuation2, l.Theta, l.Phi)
	return t.dev.SetLight(index, l)
}

func (t *transcript) LightEnable(index int, on bool) error {
	t.line("LightEnable(%d, %t)", index, on)
	return t.dev.LightEnable(index, on)
}

func (t *transcript) SetVertexShader(shader *d3d9.VertexShader) error {
	t.line("SetVertexShader(%s)", t.names[shader])
	return t.dev.SetVertexShader(shader)
}

func (t *transcript) SetPixelShader(shader *d3d9.PixelShader) error {
	t.line("SetPixelShader(%s)", t.names[shader])
	return t.dev.SetPixelShader(shader)
}

func registerList[Register ~[4]Number, Number float32 | int32](registers []Register) string {
	var numbers []Number
	for _, r := range registers {
		numbers = append(numbers, r[:]...)
	}
	return list(numbers...)
}

func (t *transcript) SetVertexShaderConstantF(start int, values []mgl32.Vec4) error {
	t.line("SetVertexShaderConstantF(%d, %s, %d)", start, registerList(values), len(values))
	return t.dev.SetVertexShaderConstantF(start, values)
}

func (t *transcript) SetPixelShaderConstantF(start int, values []mgl32.Vec4) error {
	t.line("SetPixelShaderConstantF(%d, %s, %d)", start, registerList(values), len(values))
	return t.dev.SetPixelShaderConstantF(start, values)
}

func (t *transcript) SetPixelShaderConstantI(start int, values [][4]int32) error {
	t.line("SetPixelShaderConstantI(%d, %s, %d)", start, registerList(values), len(values))
	return t.dev.SetPixelShaderConstantI(start, values)
}

func (t *transcript) SetFVF(fvf d3d9.FVF) error {
	t.line("SetFVF(%#x)", uint32(fvf))
	return t.dev.SetFVF(fvf)
}

func (t *transcript) SetVertexDeclaration(declaration *d3d9.VertexDeclaration) error {
	t.line("SetVertexDeclaration(%s)", t.names[declaration])
	return t.dev.SetVertexDeclaration(declaration)
}

func (t *transcript) SetStreamSource(stream int, buffer *d3d9.VertexBuffer, offset, stride int) error {
	t.line("SetStreamSource(%d, %s, %d, %d)", stream, t.names[buffer], offset, stride)
	return t.dev.SetStreamSource(stream, buffer, offset, stride)
}

func (t *transcript) SetIndices(buffer *d3d9.IndexBuffer) error {
	t.line("SetIndices(%s)", t.names[buffer])
	return t.dev.SetIndices(buffer)
}

func (t *transcript) DrawPrimitiveUP(primitive d3d9.PrimitiveType, count int, vertices []byte, stride int) error {
	t.line("DrawPrimitiveUP(D3D%v, %d, %s, %d)", primitive, count, words(vertices), stride)
	return t.dev.DrawPrimitiveUP(primitive, count, vertices, stride)
}

func (t *transcript) DrawIndexedPrimitive(
	primitive d3d9.PrimitiveType, baseVertex, minIndex, numVertices, startIndex, count int,
) error {
	t.line("DrawIndexedPrimitive(D3D%v, %d, %d, %d, %d, %d)",
		primitive, baseVertex, minIndex, numVertices, startIndex, count)
	return t.dev.DrawIndexedPrimitive(primitive, baseVertex, minIndex, numVertices, startIndex, count)
}
