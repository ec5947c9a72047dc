package script

import (
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/go-gl/mathgl/mgl32"
)

var stateCalls = []call{
	{"SetRenderState(state, value)", "", func(c *compiler) {
		setState(c, opRenderState, 0,
			func(d *d3d9.Device, _ int, s d3d9.RenderState, v d3d9.Value) error { return d.SetRenderState(s, v) },
			func(d *d3d9.Device, _ int, s d3d9.RenderState, v float32) error { return d.SetRenderStateFloat(s, v) })
	}},
	{"SetTextureStageState(stage, state, value)", "", func(c *compiler) {
		setState(c, opStageState, c.int(), (*d3d9.Device).SetTextureStageState, (*d3d9.Device).SetTextureStageStateFloat)
	}},
	{"SetSamplerState(sampler, state, value)", "", func(c *compiler) {
		setState(c, opSamplerState, c.int(), (*d3d9.Device).SetSamplerState, (*d3d9.Device).SetSamplerStateFloat)
	}},
	{"SetTexture(sampler, texture)", "The texture may be `NULL`.", func(c *compiler) {
		sampler := c.int()
		// Once the script has made something, an unknown name is more likely a misspelling.
		name := c.args[0].Unset()
		if name != "" && len(c.script.objects) == len(firstObjects) {
			c.emit(func(*Player) error { return foreignTexture(name) })
			return
		}
		n := c.object(aTexture, aNullReference)
		if uint(sampler) <= math.MaxUint8 {
			c.add(instruction{op: opTexture, unit: uint8(sampler), value: uint32(n)})
			return
		}
		c.emit(func(p *Player) error { return p.dev.SetTexture(sampler, p.resources[n].texture) })
	}},
	{"SetTransform(state, matrix)", "", func(c *compiler) {
		state, m := enum[d3d9.TransformState](c), c.next().Matrix()
		c.emit(func(p *Player) error { return p.dev.SetTransform(state, m) })
	}},
	{"MultiplyTransform(state, matrix)", "", func(c *compiler) {
		state, m := enum[d3d9.TransformState](c), c.next().Matrix()
		c.emit(func(p *Player) error { return p.dev.MultiplyTransform(state, m) })
	}},
	{"SetMaterial(material)", "", func(c *compiler) {
		material := record[d3d9.Material](c)
		c.emit(func(p *Player) error { return p.dev.SetMaterial(material) })
	}},
	{"SetLight(index, light)", "", func(c *compiler) {
		index, light := c.int(), record[d3d9.Light](c)
		c.emit(func(p *Player) error { return p.dev.SetLight(index, light) })
	}},
	{"LightEnable(index, on)", "", func(c *compiler) {
		index, on := c.int(), c.bool()
		c.emit(func(p *Player) error { return p.dev.LightEnable(index, on) })
	}},
	{"SetViewport(viewport)", "", func(c *compiler) {
		viewport := record[d3d9.Viewport](c)
		c.emit(func(p *Player) error { return p.dev.SetViewport(viewport) })
	}},
	{"SetScissorRect(rect)", "", func(c *compiler) {
		rect := record[d3d9.Rect](c)
		c.emit(func(p *Player) error { return p.dev.SetScissorRect(rect) })
	}},
	{"SetClipPlane(index, plane)", "", func(c *compiler) {
		index, plane := c.int(), record[mgl32.Vec4](c)
		c.emit(func(p *Player) error { return p.dev.SetClipPlane(index, plane) })
	}},
	{"SetPaletteEntries(palette, {colours})",
		"Up to 256 colours as `0xAARRGGBB`. The rest are opaque white.",
		func(c *compiler) {
			palette, list := c.int(), c.next()
			entries := new([256]d3d9.Color)
			for i := range entries {
				entries[i] = 0xffffffff
			}
			n := 0
			list.Flatten(func(v lang.Value) {
				if n == len(entries) {
					v.Fail("a palette has %d colours", len(entries))
				}
				entries[n] = d3d9.Color(v.Dword())
				n++
			})
			c.emit(func(p *Player) error { return p.dev.SetPaletteEntries(palette, *entries) })
			c.memory += 4 * int64(len(entries))
		}},
	{"SetCurrentTexturePalette(palette)", "", func(c *compiler) {
		palette := c.int()
		c.emit(func(p *Player) error { return p.dev.SetCurrentTexturePalette(palette) })
	}},
	{"SetSoftwareVertexProcessing(on)", "", func(c *compiler) {
		on := c.bool()
		c.emit(func(p *Player) error { return p.dev.SetSoftwareVertexProcessing(on) })
	}},
	{"SetNPatchMode(segments)", "Below 1, N-patches are off.", func(c *compiler) {
		segments := c.float()
		c.emit(func(p *Player) error { return p.dev.SetNPatchMode(segments) })
	}},
}

// foreignTexture is the name of a texture of the program that calls were pasted from. It is a mistake
// only once the call is played, so that the calls round it can still be explained.
type foreignTexture string

func (name foreignTexture) Error() string {
	return fmt.Sprintf(`unknown texture %s; make it first, as in %[1]s = LoadTexture("file"), or write NULL`,
		string(name))
}

// Foreign is how the explain command knows the mistake.
func (foreignTexture) Foreign() {}

// setState takes a state and its value, and makes them an instruction of their own if they fit one.
func setState[S ~uint32](c *compiler, op opcode, unit int,
	set func(*d3d9.Device, int, S, d3d9.Value) error, setFloat func(*d3d9.Device, int, S, float32) error,
) {
	state, v := enum[S](c), c.next()
	switch {
	case v.Kind == lang.Float:
		value := v.Float()
		c.emit(func(p *Player) error { return setFloat(p.dev, unit, state, value) })
	case uint(unit) <= math.MaxUint8 && state <= math.MaxUint16:
		c.add(instruction{op, uint8(unit), uint16(state), v.Dword()})
	default:
		var value d3d9.Value = d3d9.DWORD(v.Dword())
		c.emit(func(p *Player) error { return set(p.dev, unit, state, value) })
	}
}
