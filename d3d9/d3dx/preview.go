package d3dx

import (
	"errors"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// Preview shows a model of any size framed and lit on a plain background, for a thumbnail or a viewer.
// Its fields may be changed between frames.
type Preview struct {
	Yaw, Pitch float32    // of the camera, in radians; at 0 and 0 it looks along +z with +y up
	Zoom       float32    // 1 fits the model to the viewport as seen from the starting angles
	Background d3d9.Color // also the alpha of the pixels that the model leaves
	Options    DrawOptions

	model  *Model
	clip   *skin.Clip
	pose   *skin.Pose
	center mgl32.Vec3
	radius float32
	extent mgl32.Vec2 // the tangents of the half angles that the model fills
}

const (
	previewYaw, previewPitch = -0.6, 0.3
	previewDistance          = 4    // in radii
	previewMargin            = 1.12 // around the model
	previewSamples           = 16   // poses that the framing looks at
)

// NewPreview frames a model so that it stays in view throughout a clip, or at rest for nil.
func NewPreview(model *Model, clip *skin.Clip) (*Preview, error) {
	if model == nil {
		return nil, badArgument("NewPreview", "the model is nil")
	}
	p := &Preview{
		Yaw: previewYaw, Pitch: previewPitch, Zoom: 1, Background: d3d9.XRGB(0x5a, 0x66, 0x78),
		model: model, clip: clip, pose: model.skeleton.NewPose(),
	}
	bounds := emptyBounds()
	if err := p.eachPoint(bounds.add); err != nil {
		return nil, err
	}
	p.center, p.radius, p.extent = bounds.Center(), bounds.Radius(), mgl32.Vec2{1e-3, 1e-3}
	if !(p.radius > 0 && p.radius <= math.MaxFloat32) {
		p.radius = 1
	}
	toCamera := Multiply(p.toUnitSphere(), p.view())
	return p, p.eachPoint(func(point mgl32.Vec3) {
		seen := mgl32.TransformCoordinate(point, toCamera)
		for axis := range p.extent {
			if tangent := mgl32.Abs(seen[axis] / seen[2]); tangent > p.extent[axis] {
				p.extent[axis] = tangent
			}
		}
	})
}

func (p *Preview) eachPoint(visit func(mgl32.Vec3)) error {
	if p.clip == nil {
		return p.model.eachPoint("NewPreview", nil, visit)
	}
	for i := range previewSamples + 1 {
		p.pose.Sample(p.clip, p.clip.Duration*float64(i)/previewSamples)
		if err := p.model.eachPoint("NewPreview", p.pose, visit); err != nil {
			return err
		}
	}
	return nil
}

// toUnitSphere brings every model to one size, so that one camera and one set of lights suit them all.
func (p *Preview) toUnitSphere() mgl32.Mat4 {
	scale := 1 / p.radius
	return Multiply(mgl32.Translate3D(p.center.Mul(-1).Elem()), mgl32.Scale3D(scale, scale, scale))
}

func (p *Preview) view() mgl32.Mat4 {
	return Multiply(mgl32.HomogRotate3DY(-p.Yaw), mgl32.HomogRotate3DX(-p.Pitch), mgl32.Translate3D(0, 0, previewDistance))
}

// previewLights are a key, a fill and a rim light. Their directions are the camera's, so they turn with it.
var previewLights = [...]struct {
	direction         mgl32.Vec3
	diffuse, specular d3d9.ColorValue
}{
	{mgl32.Vec3{0.45, -0.6, 0.66}, d3d9.ColorValue{R: 0.78, G: 0.76, B: 0.72}, d3d9.ColorValue{R: 0.3, G: 0.3, B: 0.3}},
	{mgl32.Vec3{-0.8, 0.1, 0.6}, d3d9.ColorValue{R: 0.26, G: 0.28, B: 0.32}, d3d9.ColorValue{}},
	{mgl32.Vec3{-0.5, -0.5, -0.7}, d3d9.ColorValue{R: 0.3, G: 0.3, B: 0.3}, d3d9.ColorValue{}},
}

// Draw clears the viewport and draws the model at a time in its clip, which repeats. It expects the states of a
// new device, and leaves its own camera, lights 0 to 2, and render, stage and sampler states set.
func (p *Preview) Draw(seconds float64) error {
	if !(p.Zoom > 0) || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return badArgument("Preview.Draw", "zoom %v must be positive, and time %v finite", p.Zoom, seconds)
	}
	dev := p.model.device
	clear := d3d9.CLEAR_TARGET
	if dev.GetDepthStencilSurface() != nil {
		clear |= d3d9.CLEAR_ZBUFFER
	}
	if err := errors.Join(dev.Clear(nil, clear, p.Background, 1, 0), p.setCamera(dev), p.setLook(dev)); err != nil {
		return err
	}
	p.pose.Sample(p.clip, p.clip.Loop(seconds))
	for _, pass := range previewPasses {
		options := p.Options
		options.opaque = !pass.translucent
		options.Only = func(m *Material) bool {
			return isTranslucent(m) == pass.translucent && (p.Options.Only == nil || p.Options.Only(m))
		}
		if !slices.ContainsFunc(p.model.materials, options.Only) {
			continue
		}
		if err := errors.Join(
			dev.SetRenderState(d3d9.RS_CULLMODE, pass.cull),
			dev.SetRenderStateFloat(d3d9.RS_DEPTHBIAS, pass.bias),
			dev.SetRenderStateFloat(d3d9.RS_SLOPESCALEDEPTHBIAS, pass.slopeBias),
			dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, pass.translucent),
			dev.SetRenderStateBool(d3d9.RS_ZWRITEENABLE, !pass.translucent),
			p.model.Draw(p.pose, &options),
		); err != nil {
			return err
		}
	}
	return nil
}

// previewPasses show back faces too, since exporters differ on winding, but behind any front face in the same place.
var previewPasses = [...]struct {
	cull            d3d9.Cull
	bias, slopeBias float32
	translucent     bool
}{{d3d9.CULL_CW, 1e-4, 1, false}, {d3d9.CULL_CCW, 0, 0, false}, {d3d9.CULL_NONE, 0, 0, true}}

// isTranslucent takes an alpha of 0 as opaque, since that is what some exporters write for every material.
func isTranslucent(m *Material) bool { return m.Diffuse.A > 0 && m.Diffuse.A < 1 }

func (p *Preview) setCamera(dev *d3d9.Device) error {
	viewport := dev.GetViewport()
	aspect := float32(max(1, viewport.Width)) / float32(max(1, viewport.Height))
	tangent := max(p.extent[0]/aspect, p.extent[1]) * previewMargin / p.Zoom
	fov := float32(2 * math.Atan(float64(tangent)))
	return errors.Join(
		dev.SetTransform(d3d9.TS_WORLD, p.toUnitSphere()),
		dev.SetTransform(d3d9.TS_VIEW, p.view()),
		dev.SetTransform(d3d9.TS_PROJECTION, PerspectiveFovLH(fov, aspect, previewDistance-2, previewDistance+2)),
	)
}

func (p *Preview) setLook(dev *d3d9.Device) error {
	err := errors.Join(
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, true),
		dev.SetRenderStateBool(d3d9.RS_SPECULARENABLE, true),
		dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(0x50, 0x50, 0x50)),
		dev.SetRenderState(d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.MCS_COLOR1),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		dev.SetRenderStateBool(d3d9.RS_SEPARATEALPHABLENDENABLE, true),
		dev.SetRenderState(d3d9.RS_DESTBLENDALPHA, d3d9.BLEND_INVSRCALPHA),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAARG1, d3d9.TA_DIFFUSE),
		dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR),
	)
	toWorld := p.view().Mat3().Transpose()
	for i, l := range previewLights {
		light := d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Diffuse: l.diffuse, Specular: l.specular, Direction: toWorld.Mul3x1(l.direction)}
		err = errors.Join(err, dev.SetLight(i, light), dev.LightEnable(i, true))
	}
	return err
}
