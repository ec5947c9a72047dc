package devicetest

import (
	"testing"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/go-gl/mathgl/mgl32"
)

// floatScene is every float that a draw reads, apart from the states.
type floatScene struct {
	matrices [5]mgl32.Mat4
	plane    mgl32.Vec4
	material d3d9.Material
	light    d3d9.Light
	vertices [3][13]float32 // position, weight or rhw, matrix index, normal, point size, coordinates
}

func (s *floatScene) draw(d device) {
	for i, state := range []d3d9.TransformState{d3d9.TS_WORLD, d3d9.TS_WORLD1, d3d9.TS_VIEW, d3d9.TS_PROJECTION, d3d9.TS_TEXTURE0} {
		d.SetTransform(state, s.matrices[i])
	}
	d.SetClipPlane(0, s.plane)
	d.SetMaterial(s.material)
	if l := s.light; !(min(l.Attenuation0, l.Attenuation1, l.Attenuation2) < 0) { // which is refused
		d.SetLight(0, l)
	}
	for primitive := d3d9.PT_POINTLIST; primitive <= d3d9.PT_TRIANGLELIST; primitive++ {
		d.DrawPrimitiveUP(primitive, 1, d3d9.Bytes(s.vertices[:]), 4*len(s.vertices[0]))
	}
}

// Random calls seldom put an odd number where it matters, so this puts each in every place of a
// scene that uses them all. What is drawn is not defined; the device must go on working.
func TestOddNumbersInEveryFloat(t *testing.T) {
	identity, grey := mgl32.Ident4(), d3d9.Color(0x80808080).Value()
	scene := floatScene{
		matrices: [5]mgl32.Mat4{identity, identity, identity, identity, identity},
		plane:    mgl32.Vec4{1, 0, 0, 0.5},
		material: d3d9.Material{Diffuse: grey, Specular: grey, Power: 4},
		light: d3d9.Light{Type: d3d9.LIGHT_SPOT, Diffuse: grey, Specular: grey, Position: mgl32.Vec3{0, 0, -2}, Direction: mgl32.Vec3{0, 0, 1},
			Range: 9, Falloff: 2, Attenuation0: 1, Theta: 0.1, Phi: 2},
		vertices: [3][13]float32{
			{0, 0.5, 0.5, 0.5, 1, 0, 0, -1, 2, 0, 0, 1, 1}, {9, 0, 0.5, 0.5, 1, 0, 0, -1, 2, 9, 0, 1, 1}, {-1, -9, 0.5, 0.5, 1, 0, 0, -1, 2, 0, 1, 1, 1},
		},
	}
	onEach(t, func(d device) {
		clean := made(d.CreateStateBlock(d3d9.SBT_ALL))
		d.SetTexture(0, made(d.CreateTexture(8, 8, 0, 0, d3d9.FMT_V8U8, d3d9.POOL_MANAGED)))
		d.LightEnable(0, true)
		for state, value := range map[d3d9.RenderState]d3d9.DWORD{
			d3d9.RS_SPECULARENABLE: 1, d3d9.RS_VERTEXBLEND: 1, d3d9.RS_INDEXEDVERTEXBLENDENABLE: 1, d3d9.RS_CLIPPLANEENABLE: 1, d3d9.RS_CULLMODE: 1,
			d3d9.RS_FOGENABLE: 1, d3d9.RS_FOGTABLEMODE: 1, d3d9.RS_POINTSCALEENABLE: 1, d3d9.RS_WRAP0: 2, d3d9.RS_ZFUNC: 8,
		} {
			d.SetRenderState(state, value)
		}
		d.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_BUMPENVMAPLUMINANCE)
		d.SetTextureStageState(0, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT3|d3d9.TTFF_PROJECTED)
		d.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_ADD)
		d.SetTextureStageState(1, d3d9.TSS_TEXCOORDINDEX, d3d9.TSS_TCI_PASSTHRU)
		for stage := range 2 {
			d.SetSamplerState(stage, d3d9.SAMP_MINFILTER, d3d9.TEXF_ANISOTROPIC)
			d.SetSamplerState(stage, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR)
			d.SetSamplerState(stage, d3d9.SAMP_MAXANISOTROPY, d3d9.DWORD(4))
		}
		for position, tex := range map[d3d9.DeclUsage]d3d9.BaseTexture{
			d3d9.DECLUSAGE_POSITION:  made(d.CreateCubeTexture(4, 0, 0, d3d9.FMT_L8, d3d9.POOL_MANAGED)),
			d3d9.DECLUSAGE_POSITIONT: made(d.CreateVolumeTexture(3, 4, 5, 0, 0, d3d9.FMT_L8, d3d9.POOL_MANAGED)),
		} {
			d.SetTexture(1, tex)
			d.SetVertexDeclaration(made(d.CreateVertexDeclaration([]d3d9.VertexElement{
				{Type: d3d9.DECLTYPE_FLOAT4, Usage: position}, {Offset: 12, Usage: d3d9.DECLUSAGE_BLENDWEIGHT}, {Offset: 16, Usage: d3d9.DECLUSAGE_BLENDINDICES},
				{Offset: 20, Type: d3d9.DECLTYPE_FLOAT3, Usage: d3d9.DECLUSAGE_NORMAL}, {Offset: 32, Usage: d3d9.DECLUSAGE_PSIZE},
				{Offset: 36, Type: d3d9.DECLTYPE_FLOAT4, Usage: d3d9.DECLUSAGE_TEXCOORD},
			})))
			usual := made(d.CreateStateBlock(d3d9.SBT_ALL))
			for _, odd := range oddFloats[:10] {
				for i := range unsafe.Sizeof(scene) / 4 {
					s := scene
					unsafe.Slice(&s.matrices[0][0], unsafe.Sizeof(s)/4)[i] = odd
					s.draw(d)
				}
				for _, set := range floatStates(d) {
					set(odd)
					scene.draw(d)
					usual.Apply()
				}
				d.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, odd, 0)
			}
		}
		clean.Apply()
		d.clear(blue)
		d.fill(whole, 0.5, green)
		d.expect("afterwards", 0, solid(green))
	})
}

// floatStates returns a setter for each state that takes a float.
func floatStates(d device) (setters []func(float32)) {
	probe := made(d3d9.CreateDevice(reference, d3d9.Config{Width: 1, Height: 1}))
	defer probe.Close()
	for _, c := range names.RenderState.Constants {
		if s := d3d9.RenderState(c.Value); probe.SetRenderStateFloat(s, 0) == nil {
			setters = append(setters, func(v float32) { d.SetRenderStateFloat(s, v) })
		}
	}
	for _, c := range names.TextureStageState.Constants {
		if s := d3d9.TextureStageState(c.Value); probe.SetTextureStageStateFloat(0, s, 0) == nil {
			setters = append(setters, func(v float32) { d.SetTextureStageStateFloat(0, s, v) })
		}
	}
	return append(setters, func(v float32) { d.SetSamplerStateFloat(0, d3d9.SAMP_MIPMAPLODBIAS, v) })
}
