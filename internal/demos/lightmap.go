package demos

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/internal/hall"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// lightmap is a hall whose light is all baked, with a dancer in it.
type lightmap struct {
	monochrome, oneTexture, matte, lightOnly bool

	camera  ui.Orbit
	seconds float64
	passes  int // of the floor, when last drawn
}

func newLightmap() Demo {
	return &lightmap{camera: ui.Orbit{
		Target: art.Vec{-0.1, 1.85, 0}, Yaw: -0.2, Pitch: 0.02, Distance: 4.7,
		Yaws:      ui.Range{Min: -0.32, Max: 0.28},
		Pitches:   ui.Range{Min: -0.15, Max: 0.22},
		Distances: ui.Range{Min: 2.5, Max: 7.2},
	}}
}

func (d *lightmap) Describe() Description {
	about := Description{
		Title: "Light maps", Caption: "Sun, sky, lamps and their soft shadows are baked into one texture.",
		Keys: []ui.Binding{
			ui.Switch{Key: "M", On: "monochrome", Off: "colour"}.Binding(d.monochrome),
			ui.Switch{Key: "O", On: fmt.Sprintf("one texture, %d passes", d.passes), Off: "one pass"}.Binding(d.oneTexture),
			ui.Switch{Key: "S", On: "no specular map", Off: "specular map"}.Binding(d.matte),
			ui.Switch{Key: "L", On: "light alone", Off: "light on stone"}.Binding(d.lightOnly),
		},
	}
	if d.oneTexture {
		about.Profile = caps.OneTexture
	}
	return about
}

func (d *lightmap) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	in.Toggle('m', &d.monochrome)
	in.Toggle('o', &d.oneTexture)
	in.Toggle('s', &d.matte)
	in.Toggle('l', &d.lightOnly)
}

type lightmapScene struct {
	*lightmap
	dev                *d3d9.Device
	stone              [hall.Materials]*d3d9.Texture
	surfaces           [hall.Materials]*art.Buffers
	color, mono, sheen *d3d9.Texture
	glass, glow        *d3d9.Texture
	windows, shafts    *art.Buffers
	fittings, dancer   *art.Buffers
	figure             *art.Figure
}

func (d *lightmap) Load(dev *d3d9.Device) (Scene, error) {
	figure, err := art.NewFigure()
	if err != nil {
		return nil, err
	}
	l, h := &art.Loader{Dev: dev}, hall.Build()
	s := &lightmapScene{
		lightmap: d, dev: dev, figure: figure,
		color: l.TextureWith(h.Light, d3dx.TextureOptions{Format: d3d9.FMT_X8R8G8B8}),
		mono:  l.TextureWith(h.Light, d3dx.TextureOptions{Format: d3d9.FMT_A8}),
		sheen: l.TextureWith(h.Sheen, d3dx.TextureOptions{}),
		glass: l.Texture(h.Glass), glow: l.Texture(art.Glow()),
		windows: art.Upload(l, &h.Windows), shafts: art.Upload(l, &h.Shafts),
		fittings: art.Upload(l, &h.Fittings), dancer: art.Upload(l, art.FigureMesh(16)),
	}
	for m := range hall.Materials {
		s.stone[m], s.surfaces[m] = l.Texture(h.Stone[m]), art.Upload(l, &h.Surfaces[m])
	}
	return s, l.Err
}

func (s *lightmapScene) Draw(c *ui.Canvas) error {
	projection := d3dx.PerspectiveFovLH(0.95, c.Aspect(), 0.2, 40)
	return drawParts(s.dev, c, s.camera.View(), projection, s.drawStone, s.drawDancer, s.drawLights)
}

// drawStone leaves it to d3dx to find the passes that the device's caps call for.
func (s *lightmapScene) drawStone() error {
	light := d3dx.LightMap{Kind: d3dx.LightMapColor, Texture: s.color, Coords: 1, Overbright: true}
	if s.monochrome {
		light.Kind, light.Texture = d3dx.LightMapMonochrome, s.mono
	}
	base := d3d9.TA_TEXTURE
	if s.lightOnly {
		base = d3d9.TA_TFACTOR
	}
	err := errors.Join(
		s.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		s.dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.XRGB(150, 150, 150)),
		s.dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG1),
		s.dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, base),
	)
	for material := range hall.Materials {
		maps := []d3dx.LightMap{light}
		if material == hall.Floor && !s.matte {
			maps = append(maps, d3dx.LightMap{Kind: d3dx.LightMapSpecular, Texture: s.sheen, Coords: 2})
		}
		err = errors.Join(err, art.Bind(s.dev, 0, s.stone[material]))
		passes, drawErr := d3dx.DrawLightMapped(s.dev, maps, s.surfaces[material].Draw)
		err = errors.Join(err, drawErr)
		if material == hall.Floor {
			s.passes = passes
		}
	}
	return err
}

// drawDancer lights the dancer to match the bake, and flattens it along the sun for a shadow.
func (s *lightmapScene) drawDancer() error {
	dev, a := s.dev, art.Turn*art.Cycle(s.seconds, 22)+2.2
	world := d3dx.Multiply(mgl32.Translate3D(-0.55, 0, 0), mgl32.HomogRotate3DY(a), mgl32.Translate3D(-0.9, 0, 0.4))
	var palette art.Palette
	s.figure.Pose(&palette, world, art.Cycle(s.seconds+0.4, 2), 1)
	flatten := d3dx.Shadow(hall.Sunlight.Mul(-1).Vec4(0), mgl32.Vec4{0, 1, 0, -0.01})
	return errors.Join(
		art.Lights(dev, art.Vec{0.3, 0.28, 0.36},
			art.Sun(hall.Sunlight, art.Vec{1.3, 1.1, 0.8}),
			art.Sun(art.Vec{-1, -0.3, 0.3}, art.Vec{0.5, 0.3, 0.14}),
		),
		s.fittings.Draw(),

		// Hardware with one texture blends no vertices, so its games did that in software.
		dev.SetSoftwareVertexProcessing(s.oneTexture),
		art.BlendFigures(dev),
		palette.Draw(s.dancer),

		// The stencil darkens each pixel once, however many limbs lie over it.
		dev.SetTransform(d3d9.TS_VIEW, d3dx.Multiply(flatten, s.camera.View())),
		art.Additive(dev),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_ZERO),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_SRCCOLOR),
		dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.XRGB(150, 150, 172)),
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG1),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR),
		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_EQUAL),
		dev.SetRenderState(d3d9.RS_STENCILPASS, d3d9.STENCILOP_INCR),
		s.dancer.Draw(),
		dev.SetSoftwareVertexProcessing(false),
	)
}

// drawLights draws what shines: the glass, the sunbeams and the lamps' flames.
func (s *lightmapScene) drawLights() error {
	var flames []art.Spark
	for i, at := range hall.Lamps {
		flicker := art.Noise(art.Vec{float32(i), 0, 600 * art.Cycle(s.seconds, 100)}, 2)
		halo := art.Spark{Position: at, Size: 0.9 + 0.25*flicker, Color: 0xffffb060}
		core := art.Spark{Position: at, Size: 0.5, Color: 0xffffffe0}
		flames = append(flames, halo, core)
	}
	return errors.Join(
		s.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		art.Bind(s.dev, 0, s.glass),
		s.windows.Draw(),
		art.Additive(s.dev),
		s.shafts.Draw(),
		art.DrawSparks(s.dev, s.glow, flames),
	)
}
