package d3d9

import (
	"math"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// TS_WORLDMATRIX names entry index, 0 to 255, of the palette that vertex blending uses. Entry
// 0 is TS_WORLD.
func TS_WORLDMATRIX(index int) TransformState {
	if index < 0 || index > math.MaxInt16 {
		return math.MaxUint32 // so that it cannot wrap round to another state
	}
	return TS_WORLD + TransformState(index)
}

var errNoTransform = invalid("the transforms are TS_VIEW, TS_PROJECTION, TS_TEXTURE0 to 7 and TS_WORLDMATRIX(0) to (255)")

// SetTransform sets a matrix. Each starts as the identity.
func (d *Device) SetTransform(state TransformState, m mgl32.Mat4) error {
	if d.state.transform(state) == nil {
		return concludeAt(d, errNoTransform, "SetTransform", state)
	}
	d.writable(item{kind: transformItem, state: uint32(state)}).setTransform(state, &m)
	return nil
}

// GetTransform returns a matrix.
func (d *Device) GetTransform(state TransformState) (mgl32.Mat4, error) {
	m := d.state.transform(state)
	if m == nil {
		return mgl32.Mat4{}, concludeAt(d, errNoTransform, "GetTransform", state)
	}
	return *m, nil
}

// MultiplyTransform makes m apply before the matrix that is set. As on Windows, it acts on the
// device even while a state block is being recorded.
func (d *Device) MultiplyTransform(state TransformState, m mgl32.Mat4) error {
	old := d.state.transform(state)
	if old == nil {
		return concludeAt(d, errNoTransform, "MultiplyTransform", state)
	}
	product := matrix.Mul(&m, old)
	d.state.setTransform(state, &product)
	return nil
}

// SetMaterial sets the material that lighting uses. Every material is valid.
func (d *Device) SetMaterial(m Material) error {
	s := d.writable(item{kind: materialItem})
	to := &s.Material
	same := ColorValue(to.Diffuse) == m.Diffuse && ColorValue(to.Ambient) == m.Ambient &&
		ColorValue(to.Specular) == m.Specular && ColorValue(to.Emissive) == m.Emissive && to.Power == m.Power
	if same {
		return nil
	}
	to.Diffuse, to.Ambient = pixel.RGBA(m.Diffuse), pixel.RGBA(m.Ambient)
	to.Specular, to.Emissive = pixel.RGBA(m.Specular), pixel.RGBA(m.Emissive)
	to.Power = m.Power
	s.Dirty |= driver.DirtyMaterial
	return nil
}

// GetMaterial returns the material.
func (d *Device) GetMaterial() Material {
	m := &d.state.Material
	return Material{ColorValue(m.Diffuse), ColorValue(m.Ambient), ColorValue(m.Specular), ColorValue(m.Emissive), m.Power}
}

var (
	errLightIndex = invalid("a light's index cannot be negative")
	errNoLight    = invalid("no light has that index")
)

// SetLight defines the light with any index from 0 up. It shines once LightEnable turns it on.
func (d *Device) SetLight(index int, light Light) error {
	var err error
	positional := light.Type == LIGHT_POINT || light.Type == LIGHT_SPOT
	attenuation := min(light.Attenuation0, light.Attenuation1, light.Attenuation2)
	if index < 0 {
		err = errLightIndex
	} else if positional && attenuation < 0 {
		err = invalid("attenuation %v is negative", attenuation)
	}
	if err != nil {
		return concludeAt(d, err, "SetLight", index)
	}
	d.writable(item{kind: lightItem, index: index}).setLight(index, light)
	return nil
}

// GetLight returns a light that SetLight or LightEnable has made.
func (d *Device) GetLight(index int) (Light, error) {
	light, ok := d.state.lights[index]
	if !ok {
		return light, concludeAt(d, errNoLight, "GetLight", index)
	}
	return light, nil
}

// LightEnable turns a light on or off. An index that was never set becomes a white directional
// light along +z. Of the lights that are on, the eight with the lowest indices shine.
func (d *Device) LightEnable(index int, on bool) error {
	if index < 0 {
		return concludeAt(d, errLightIndex, "LightEnable", index)
	}
	d.writable(item{kind: lightEnableItem, index: index}).enableLight(index, on)
	return nil
}

// GetLightEnable reports whether a light is on.
func (d *Device) GetLightEnable(index int) (bool, error) {
	if _, ok := d.state.lights[index]; !ok {
		return false, concludeAt(d, errNoLight, "GetLightEnable", index)
	}
	return d.state.lightEnabled(index), nil
}

var errNoClipPlane = invalid("the clip planes are 0 to %d", driver.ClipPlanes-1)

// checkClipPlane returns the plane that a call acts on. Windows takes the last for any that is out of range.
func (d *Device) checkClipPlane(index int) (int, error) {
	if index >= 0 && index < driver.ClipPlanes {
		return index, nil
	}
	return driver.ClipPlanes - 1, d.tolerate(clipPlanePastLast, 0, func() error { return errNoClipPlane })
}

// SetClipPlane sets a plane (a, b, c, d) in world space or, for a vertex shader, in clip space.
// While its bit of RS_CLIPPLANEENABLE is set, only the side where ax + by + cz + d ≥ 0 is drawn.
func (d *Device) SetClipPlane(index int, plane mgl32.Vec4) error {
	n, err := d.checkClipPlane(index)
	if err == nil {
		s := d.writable(item{kind: clipPlaneItem, index: n})
		store(s, &s.ClipPlanes[n], plane, driver.DirtyConstants)
	}
	return concludeAt(d, err, "SetClipPlane", index)
}

// GetClipPlane returns a clip plane.
func (d *Device) GetClipPlane(index int) (plane mgl32.Vec4, err error) {
	n, err := d.checkClipPlane(index)
	if err == nil {
		plane = d.state.ClipPlanes[n]
	}
	return plane, concludeAt(d, err, "GetClipPlane", index)
}

// maxViewport keeps a viewport's corners exact in a float32 with eight bits of fraction.
const maxViewport = 1 << 15

// SetViewport says where in the render target draws and Clear go. It may reach past the
// target. SetRenderTarget resets it to the whole target. As on Windows, depth spans at least
// 0.001 from MinZ up, and is never reversed.
func (d *Device) SetViewport(v Viewport) error {
	var err error
	switch {
	case min(v.X, v.Y, v.Width, v.Height) < 0 || max(v.X, v.Y, v.Width, v.Height) > maxViewport:
		err = invalid("the position and size of %+v must be from 0 to %d", v, maxViewport)
	case !(min(v.MinZ, v.MaxZ) >= 0 && max(v.MinZ, v.MaxZ) <= 1):
		err = d.tolerate(viewportDepthOutside, 0, func() error {
			return invalid("MinZ %v and MaxZ %v must be from 0 to 1", v.MinZ, v.MaxZ)
		})
	}
	if err == nil {
		d.writable(item{kind: viewportItem}).setViewport(v)
	}
	return d.conclude("SetViewport", err)
}

// GetViewport returns the viewport as it was set.
func (d *Device) GetViewport() Viewport { return d.state.viewport }

// SetScissorRect sets the rectangle that draws and Clear keep to while RS_SCISSORTESTENABLE
// is on. SetRenderTarget resets it to the whole target.
func (d *Device) SetScissorRect(r Rect) error {
	d.writable(item{kind: scissorItem}).setScissor(r.rectangle())
	return nil
}

// GetScissorRect returns the scissor rectangle.
func (d *Device) GetScissorRect() Rect { return rectOf(d.state.Scissor) }
