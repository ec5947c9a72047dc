package d3dx

import (
	"errors"
	"image"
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
	Background d3d9.Color // if it is not opaque, read the picture with [Preview.Image]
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
	previewDepth             = 2    // in radii, from the middle to the near and far planes
	previewMargin            = 1.12 // around the model
	previewSamples           = 16   // poses that the framing looks at
	previewLeastExtent       = 1e-3
)

// NewPreview frames a model so that it stays in view throughout a clip, or at rest for nil.
func NewPreview(model *Model, clip *skin.Clip) (*Preview, error) {
	if model == nil {
		return nil, badArgument("NewPreview", "the model is nil")
	}
	p := &Preview{
		Yaw:        previewYaw,
		Pitch:      previewPitch,
		Zoom:       1,
		Background: d3d9.XRGB(0x5a, 0x66, 0x78),
		model:      model,
		clip:       clip,
		pose:       model.Skeleton().NewPose(),
		extent:     mgl32.Vec2{previewLeastExtent, previewLeastExtent},
	}
	bounds := emptyBounds()
	if err := p.eachPoint(bounds.add); err != nil {
		return nil, err
	}
	p.center, p.radius = bounds.Center(), bounds.Radius()
	if !(p.radius > 0 && p.radius <= math.MaxFloat32) {
		p.radius = 1
	}
	toCamera := Multiply(p.toUnitSphere(), p.view())
	return p, p.eachPoint(func(point mgl32.Vec3) {
		seen := mgl32.TransformCoordinate(point, toCamera)
		for axis := range p.extent {
			tangent := mgl32.Abs(seen[axis] / seen[2])
			if tangent > p.extent[axis] {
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
	turn := Multiply(mgl32.HomogRotate3DY(-p.Yaw), mgl32.HomogRotate3DX(-p.Pitch))
	return Multiply(turn, mgl32.Translate3D(0, 0, previewDistance))
}

// Draw clears the viewport and draws the model at a time in its clip, which repeats. It expects the states of a
// new device, and leaves its own camera, lights 0 to 7, and some render, stage and sampler states set.
func (p *Preview) Draw(seconds float64) error {
	if !(p.Zoom > 0) || math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		return badArgument("Preview.Draw", "zoom %v must be positive, and time %v finite", p.Zoom, seconds)
	}
	dev := p.model.device
	buffers := d3d9.CLEAR_TARGET
	if dev.GetDepthStencilSurface() != nil {
		buffers |= d3d9.CLEAR_ZBUFFER
	}
	p.pose.Sample(p.clip, p.clip.Loop(seconds))
	background := premultiplied(p.Background)
	if err := errors.Join(dev.Clear(nil, buffers, background, 1, 0), p.setCamera(dev), p.setLook(dev)); err != nil {
		return err
	}
	for i := range previewPasses {
		if err := previewPasses[i].draw(p); err != nil {
			return err
		}
	}
	return nil
}

func premultiplied(color d3d9.Color) d3d9.Color {
	c := color.Value()
	return d3d9.ColorValue{R: c.R * c.A, G: c.G * c.A, B: c.B * c.A, A: c.A}.Color()
}

// Image returns the back buffer after [Preview.Draw]. Blending leaves each colour there multiplied by its alpha, and
// this undoes that, so that glass over a transparent background keeps its own colour.
func (p *Preview) Image() (*image.NRGBA, error) {
	picture, err := p.model.device.GetBackBuffer().Image()
	if err != nil {
		return nil, err
	}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		alpha := int(pixel[3])
		if alpha == 0 || alpha == math.MaxUint8 {
			continue
		}
		for i, level := range pixel[:3] {
			pixel[i] = uint8(min(math.MaxUint8, (int(level)*math.MaxUint8+alpha/2)/alpha))
		}
	}
	return picture, nil
}

func (p *Preview) setCamera(dev *d3d9.Device) error {
	viewport := dev.GetViewport()
	aspect := float32(max(1, viewport.Width)) / float32(max(1, viewport.Height))
	tangent := max(p.extent[0]/aspect, p.extent[1]) * previewMargin / p.Zoom
	fov := float32(2 * math.Atan(float64(tangent)))
	projection := PerspectiveFovLH(fov, aspect, previewDistance-previewDepth, previewDistance+previewDepth)
	return errors.Join(
		dev.SetTransform(d3d9.TS_WORLD, p.toUnitSphere()),
		dev.SetTransform(d3d9.TS_VIEW, p.view()),
		dev.SetTransform(d3d9.TS_PROJECTION, projection),
	)
}

func (p *Preview) setLook(dev *d3d9.Device) error {
	return errors.Join(
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, true),
		dev.SetRenderStateBool(d3d9.RS_SPECULARENABLE, true),
		dev.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(0x50, 0x50, 0x50)),
		dev.SetRenderState(d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.MCS_COLOR1),
		dev.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_MODULATE),
		dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR),
		p.setLights(dev),
	)
}
