package d3d9_test

import (
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// idle is a renderer that draws nothing, which leaves the device's own cost.
type idle struct{ driver.Driver }

func (idle) Draw(*driver.State, *driver.Draw) {}
func (idle) Clear(driver.Clear)               {}

type hotCall struct {
	name string
	call func(i int) error // sets the same value whenever i is the same
}

func hotCalls(t testing.TB) []hotCall {
	dev := newDevice(t, Config{OnError: func(err error) { t.Error(err) }, OnWarning: func(Warning) {}})
	core := driver.CoreOf(dev)
	core.Driver = idle{core.Driver}
	textures := [2]*Texture{solidTexture(dev, 0), solidTexture(dev, 1)}
	data := cover(0)
	vertices, indices := vertexBuffer(dev, data), indexBuffer(dev, 0, 1, 2)
	bind := func() { _, _ = dev.SetStreamSource(0, vertices, 0, vertexSize), dev.SetIndices(indices) }
	ok(dev.SetFVF(vertexFVF))
	block := must(dev.CreateStateBlock(SBT_ALL))
	return []hotCall{
		{"SetRenderState", func(i int) error { return dev.SetRenderState(RS_TEXTUREFACTOR, Color(i+1000)) }},
		{"SetRenderStateBool", func(i int) error { return dev.SetRenderStateBool(RS_FOGENABLE, i&1 == 0) }},
		{"SetRenderStateFloat", func(i int) error { return dev.SetRenderStateFloat(RS_FOGEND, float32(i)) }},
		{"SetTextureStageState", func(i int) error { return dev.SetTextureStageState(1, TSS_COLOROP, TOP_ADD+TextureOp(i&1)) }},
		{"SetSamplerState", func(i int) error { return dev.SetSamplerState(1, SAMP_BORDERCOLOR, Color(i+1000)) }},
		{"SetTexture", func(i int) error { return dev.SetTexture(0, textures[i&1]) }},
		{"SetTransform", func(i int) error { return dev.SetTransform(TS_WORLD, mgl32.Mat4{12: float32(i)}) }},
		{"MultiplyTransform", func(int) error { return dev.MultiplyTransform(TS_VIEW, mgl32.Ident4()) }},
		{"SetMaterial", func(i int) error { return dev.SetMaterial(Material{Power: float32(i)}) }},
		{"SetLight", func(i int) error { return dev.SetLight(3, Light{Type: LIGHT_POINT, Range: float32(i)}) }},
		{"LightEnable", func(i int) error { return dev.LightEnable(3, i&1 == 0) }},
		{"SetClipPlane", func(i int) error { return dev.SetClipPlane(1, mgl32.Vec4{float32(i)}) }},
		{"SetViewport", func(i int) error { return dev.SetViewport(Viewport{Width: i & 7}) }},
		{"SetScissorRect", func(i int) error { return dev.SetScissorRect(Rect{Right: i}) }},
		{"SetStreamSource", func(i int) error { return dev.SetStreamSource(1, vertices, i&4, 4) }},
		{"SetIndices", func(int) error { return dev.SetIndices(indices) }},
		{"SetFVF", func(i int) error { return dev.SetFVF([...]FVF{vertexFVF, FVF_XYZ}[i&1]) }},
		{"SetPaletteEntries", func(int) error { return dev.SetPaletteEntries(0, [256]Color{}) }},
		{"Apply", func(int) error { return block.Apply() }},
		{"Write", func(int) error { return vertices.Write(0, data) }},
		{"Clear", func(int) error { return dev.Clear([]Rect{{0, 0, 4, 4}}, CLEAR_TARGET, 0, 0, 0) }},
		{"DrawPrimitive", func(int) error { bind(); return dev.DrawPrimitive(PT_TRIANGLELIST, 0, 1) }},
		{"DrawIndexedPrimitive", func(int) error { bind(); return dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 1) }},
		{"DrawPrimitiveUP", func(int) error { return dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, Bytes([]vertex{2: {}}), vertexSize) }},
		{"DrawIndexedPrimitiveUP", func(int) error {
			return dev.DrawIndexedPrimitiveUP(PT_TRIANGLELIST, 0, 3, 1, Bytes([]uint16{0, 1, 2}), FMT_INDEX16, data, vertexSize)
		}},
	}
}

func TestSettersAndDrawsDoNotAllocate(t *testing.T) {
	calls := hotCalls(t)
	drawIt := calls[len(calls)-1].call
	for _, c := range calls {
		i := 0
		equal(t, c.name+"'s allocations", testing.AllocsPerRun(50, func() {
			i++
			ok(c.call(i), drawIt(i))
		}), 0)
	}
}

func BenchmarkCalls(b *testing.B) {
	for _, c := range hotCalls(b) {
		for step, name := range []string{"same", "changing"} {
			b.Run(c.name+"/"+name, func(b *testing.B) {
				for i := 0; b.Loop(); i += step {
					_ = c.call(i) // the hook reports errors
				}
			})
		}
	}
}
