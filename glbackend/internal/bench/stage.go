//go:build cgo

package main

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

const background d3d9.Color = 0xff283848

// A scene is one workload.
type scene struct {
	width, height int
	// build makes resources, sets the state that never changes, and returns the draws of a frame, which work out
	// nothing that could be worked out before.
	build func(*stage) (draw func())
	// byHand, if set, does the same as a go-gl programmer would: with a program made for the job, one GL draw for
	// each thing, and no call that changes nothing.
	byHand func(*canvas) (draw func())
	// goOnly marks a scene that measures Go code above the device, and so has no script.
	goOnly bool
}

// deviceCalls are the calls that scenes make. They go straight to the device, or to a transcript, which also
// writes them down.
type deviceCalls interface {
	BeginScene() error
	EndScene() error
	Clear(rects []d3d9.Rect, flags d3d9.ClearFlags, color d3d9.Color, z float32, stencil uint32) error
	SetRenderTarget(index int, surface *d3d9.Surface) error

	SetRenderState(state d3d9.RenderState, value d3d9.Value) error
	SetRenderStateBool(state d3d9.RenderState, on bool) error
	SetRenderStateFloat(state d3d9.RenderState, value float32) error
	SetTextureStageState(stage int, state d3d9.TextureStageState, value d3d9.Value) error
	SetSamplerState(sampler int, state d3d9.SamplerState, value d3d9.Value) error
	SetTexture(sampler int, texture d3d9.BaseTexture) error
	SetTransform(state d3d9.TransformState, m mgl32.Mat4) error
	SetMaterial(m d3d9.Material) error
	SetLight(index int, light d3d9.Light) error
	LightEnable(index int, on bool) error

	SetVertexShader(shader *d3d9.VertexShader) error
	SetPixelShader(shader *d3d9.PixelShader) error
	SetVertexShaderConstantF(start int, values []mgl32.Vec4) error
	SetPixelShaderConstantF(start int, values []mgl32.Vec4) error
	SetPixelShaderConstantI(start int, values [][4]int32) error

	SetFVF(fvf d3d9.FVF) error
	SetVertexDeclaration(declaration *d3d9.VertexDeclaration) error
	SetStreamSource(stream int, buffer *d3d9.VertexBuffer, offset, stride int) error
	SetIndices(buffer *d3d9.IndexBuffer) error
	DrawPrimitiveUP(primitive d3d9.PrimitiveType, count int, vertices []byte, stride int) error
	DrawIndexedPrimitive(primitive d3d9.PrimitiveType, baseVertex, minIndex, numVertices, startIndex, count int) error
}

// A stage is a device with a scene on it. Scenes ignore the results of calls, as games do, and the
// stage keeps the first failure.
type stage struct {
	deviceCalls
	dev    *d3d9.Device
	script *transcript // nil unless one is being written
	draw   func()
	err    error
}

// open makes a device for a scene, and leaves the scene to be built.
func (s scene) open(r d3d9.Renderer) (*stage, error) {
	st := &stage{}
	dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: s.width, Height: s.height, OnError: st.note})
	if err != nil {
		return nil, err
	}
	st.dev = dev
	st.deviceCalls = dev
	return st, nil
}

func (st *stage) note(err error) { st.err = cmp.Or(st.err, err) }

// drawScene clears after BeginScene, which is where a script's frame starts.
func (st *stage) drawScene() {
	st.BeginScene()
	st.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, background, 1, 0)
	st.draw()
	st.EndScene()
}

func (st *stage) frame() error {
	st.drawScene()
	st.dev.Present()
	return st.err
}

func (st *stage) filter(sampler int, mip d3d9.TextureFilter) {
	st.SetSamplerState(sampler, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR)
	st.SetSamplerState(sampler, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR)
	st.SetSamplerState(sampler, d3d9.SAMP_MIPFILTER, mip)
}

func (st *stage) blend() {
	st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
	st.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true)
	st.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA)
	st.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA)
}
