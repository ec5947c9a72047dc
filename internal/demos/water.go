package demos

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/internal/lake"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// water is a lake that mirrors its surroundings through a moving bump map.
type water struct {
	swell   int
	bumps   bool // show the bump map in place of its effect
	camera  ui.Orbit
	seconds float64
}

func newWater() Demo {
	return &water{swell: 3, camera: ui.Orbit{
		Target: art.Vec{-2.6, 1.9, 0}, Yaw: -0.36, Pitch: 0.025, Distance: 21,
		Pitches: ui.Range{Min: 0, Max: 0.7}, Distances: ui.Range{Min: 8, Max: 45},
	}}
}

func (d *water) Describe() Description {
	return Description{
		Title: "Water", Caption: "TOP_BUMPENVMAP bends a reflection that is drawn into a texture each frame.",
		Keys: []ui.Binding{
			{Key: "↑ ↓", Does: fmt.Sprint("swell: ", d.swell)},
			ui.Switch{Key: "B", On: "bump map", Off: "reflection"}.Binding(d.bumps),
		},
	}
}

func (d *water) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	d.swell = min(max(d.swell+in.Count(ui.Up)-in.Count(ui.Down), 0), 12)
	in.Toggle('b', &d.bumps)
}

type waterScene struct {
	*water
	dev                        *d3d9.Device
	dome, hills, gate, lantern *art.Buffers
	sky, glow, waves, mirror   *d3d9.Texture
	mirrorDepth                *d3d9.Surface
	surface                    art.Mesh[art.Vertex]
}

func (d *water) Load(dev *d3d9.Device) (Scene, error) {
	const mirrorWidth, mirrorHeight = 768, 512
	l := &art.Loader{Dev: dev}
	s := &waterScene{
		water: d, dev: dev, surface: lake.Surface(),
		dome: art.Upload(l, lake.Dome()), hills: art.Upload(l, lake.Hills()),
		gate: art.Upload(l, lake.Gate()), lantern: art.Upload(l, lake.Lantern()),
		sky: l.TextureWith(lake.Sky(), d3dx.TextureOptions{}), glow: l.Texture(art.Glow()),
	}
	var errs [3]error
	s.waves, errs[0] = dev.CreateTexture(
		lake.WaveSize, lake.WaveSize, 0, d3d9.USAGE_DYNAMIC, d3d9.FMT_V8U8, d3d9.POOL_DEFAULT)
	s.mirror, errs[1] = dev.CreateTexture(
		mirrorWidth, mirrorHeight, 1, d3d9.USAGE_RENDERTARGET, d3d9.FMT_X8R8G8B8, d3d9.POOL_DEFAULT)
	s.mirrorDepth, errs[2] = dev.CreateDepthStencilSurface(
		mirrorWidth, mirrorHeight, d3d9.FMT_D24S8, d3d9.MULTISAMPLE_NONE)
	return s, cmp.Or(l.Err, errors.Join(errs[:]...))
}

func (s *waterScene) Draw(c *ui.Canvas) error {
	dev, view, projection := s.dev, s.camera.View(), d3dx.PerspectiveFovLH(0.7, c.Aspect(), 0.5, 1000)
	// The mirror sees a little more than the screen, for the waves to bend into view.
	wider := d3dx.Multiply(projection, mgl32.Scale3D(0.92, 0.8, 1))
	depth := dev.GetDepthStencilSurface()
	target, err := s.mirror.GetSurfaceLevel(0)
	if err != nil {
		return err
	}
	return errors.Join(
		dev.SetRenderTarget(0, target),
		dev.SetDepthStencilSurface(s.mirrorDepth),
		dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, art.Pack(lake.Haze, 1), 1, 0),
		art.Camera(dev, d3dx.Multiply(d3dx.Reflect(mgl32.Vec4{0, 1, 0, 0}), view), wider),
		dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_CW), // a mirror turns triangles over
		s.drawLand(),
		s.drawGlows(),

		c.RestoreDefaults(),
		dev.SetDepthStencilSurface(depth),
		dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, art.Pack(lake.Haze, 1), 1, 0),
		art.Camera(dev, view, projection),
		s.drawLand(),
		s.moveWaves(),
		s.drawWater(wider),
		s.drawGlows(),
	)
}

// drawLand draws all that is above the water, and leaves lighting and fog off.
func (s *waterScene) drawLand() error {
	dev := s.dev
	err := errors.Join(
		art.Lights(dev, art.Vec{0.3, 0.24, 0.36},
			art.Sun(lake.ToSun.Mul(-1), art.Vec{1.5, 0.9, 0.45}),
			art.Sun(art.Vec{0.5, -0.35, 0.8}, art.Vec{0.5, 0.36, 0.36}),
		),
		s.gate.Draw(),
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		s.hills.Draw(),
	)
	for _, at := range lake.Lanterns(s.seconds) {
		err = errors.Join(err, dev.SetTransform(d3d9.TS_WORLD, mgl32.Translate3D(at.Elem())), s.lantern.Draw())
	}
	return errors.Join(err,
		dev.SetTransform(d3d9.TS_WORLD, mgl32.Ident4()),
		art.Bind(dev, 0, s.sky),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
		s.dome.Draw(),
		dev.SetSamplerState(0, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_WRAP),
	)
}

func (s *waterScene) drawGlows() error {
	var glows []art.Spark
	for _, at := range lake.Lanterns(s.seconds) {
		glows = append(glows, art.Spark{Position: at.Add(art.Vec{0, 0.25, 0}), Size: 1.7, Color: 0xff90501c})
	}
	return art.DrawSparks(s.dev, s.glow, glows)
}

// moveWaves writes the slopes of the present waves into every level of the bump map.
func (s *waterScene) moveWaves() error {
	for level := range s.waves.GetLevelCount() {
		locked, err := s.waves.LockRect(level, nil, 0)
		if err != nil {
			return err
		}
		lake.WriteWaves(locked.Bits, locked.Pitch, lake.WaveSize>>level, s.seconds)
		if err := s.waves.UnlockRect(level); err != nil {
			return err
		}
	}
	return nil
}

// drawWater looks the mirror up where each pixel is on screen, moved by the slope of the waves.
func (s *waterScene) drawWater(mirrorProjection mgl32.Mat4) error {
	dev, strength := s.dev, 0.02*float32(s.swell)
	sin, cos := art.Sin(s.camera.Yaw)*strength, art.Cos(s.camera.Yaw)*strength
	// From camera space to the mirror's texels, with the divisor third.
	toTexture := d3dx.Multiply(mirrorProjection, mgl32.Mat4{0.5, 0, 0, 0, 0, -0.5, 0, 0, 0, 0, 0, 0, 0.5, 0.5, 1, 0})
	lake.Shade(s.surface.Vertices, s.camera.Eye())
	vertices, indices, fvf := s.surface.Vertices, s.surface.Indices, art.Vertex{}.FVF()
	err := errors.Join(
		art.Bind(dev, 0, s.waves),
		dev.SetSamplerStateFloat(0, d3d9.SAMP_MIPMAPLODBIAS, -1),
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_BUMPENVMAP),
		// The matrix turns the slopes with the camera, and stretches reflections towards it.
		dev.SetTextureStageStateFloat(0, d3d9.TSS_BUMPENVMAT00, 0.25*cos),
		dev.SetTextureStageStateFloat(0, d3d9.TSS_BUMPENVMAT10, -0.25*sin),
		dev.SetTextureStageStateFloat(0, d3d9.TSS_BUMPENVMAT01, sin),
		dev.SetTextureStageStateFloat(0, d3d9.TSS_BUMPENVMAT11, cos),

		art.Bind(dev, 1, s.mirror),
		dev.SetSamplerState(1, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_CLAMP),
		dev.SetSamplerState(1, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
		dev.SetTextureStageState(1, d3d9.TSS_TEXCOORDINDEX, d3d9.TSS_TCI_CAMERASPACEPOSITION),
		dev.SetTextureStageState(1, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT3|d3d9.TTFF_PROJECTED),
		dev.SetTransform(d3d9.TS_TEXTURE1, toTexture),
		// The vertices' alpha is how much they reflect, and their colour is that of the depths.
		dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_BLENDDIFFUSEALPHA),
		dev.SetFVF(fvf),
	)
	if s.bumps {
		err = errors.Join(err,
			dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.XRGB(128, 128, 0)),
			dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_ADD),
			dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_TFACTOR),
			dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE),
		)
	}
	return errors.Join(err,
		dev.DrawIndexedPrimitiveUP(d3d9.PT_TRIANGLELIST, 0, len(vertices), len(indices)/3,
			d3d9.Bytes(indices), d3d9.FMT_INDEX32, d3d9.Bytes(vertices), fvf.Size()),
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_CURRENT),
		dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE),
	)
}
