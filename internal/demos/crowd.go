package demos

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

const maxRings = 16

// crowd is a festival: rings of dancers round a tower, each posed and drawn by itself.
type crowd struct {
	rings     int
	noShadows bool
	camera    ui.Orbit
	seconds   float64
}

func newCrowd() Demo {
	return &crowd{rings: 8, camera: ui.Orbit{
		Target: art.Vec{0, 2.5, 0}, Yaw: 0.42, Pitch: 0.14, Distance: 24,
		Pitches: ui.Range{Min: 0.02, Max: 1.4}, Distances: ui.Range{Min: 6, Max: 70},
	}}
}

// ringOfDancers returns a ring's radius and the number of dancers in it.
func ringOfDancers(ring int) (radius float32, dancers int) {
	radius = 4.4 + 2.1*float32(ring)
	return radius, int(art.Turn * radius / 1.6)
}

func (d *crowd) Describe() Description {
	total := 0
	for ring := range d.rings {
		_, dancers := ringOfDancers(ring)
		total += dancers
	}
	return Description{
		Title: "Crowd",
		Caption: fmt.Sprintf("%d dancers, each with its own pose, palette of %d matrices and draw.",
			total, art.FigureBones),
		Keys: []ui.Binding{
			{Key: "↑ ↓", Does: fmt.Sprint("rings: ", d.rings)},
			ui.Switch{Key: "S", On: "no shadows", Off: "stencil shadows"}.Binding(d.noShadows),
		},
	}
}

func (d *crowd) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	d.rings = min(max(d.rings+in.Count(ui.Up)-in.Count(ui.Down), 1), maxRings)
	in.Toggle('s', &d.noShadows)
}

type dancer struct {
	palette art.Palette
	coat    d3d9.Color
	near    bool
}

type crowdScene struct {
	*crowd
	dev                *d3d9.Device
	figure             *art.Figure
	dancers            []dancer
	fine, coarse, flat *art.Buffers
	sky, ground, tower *art.Buffers
	paving, glow       *d3d9.Texture
	lanterns           []art.Spark
}

func (d *crowd) Load(dev *d3d9.Device) (Scene, error) {
	figure, err := art.NewFigure()
	if err != nil {
		return nil, err
	}
	l := &art.Loader{Dev: dev}
	return &crowdScene{
		crowd: d, dev: dev, figure: figure,
		fine:   art.Upload(l, art.FigureMesh(10)),
		coarse: art.Upload(l, art.FigureMesh(5)),
		flat:   art.Upload(l, art.FigureMesh(4)),
		sky:    art.Upload(l, duskSky()), ground: art.Upload(l, festivalGround()), tower: art.Upload(l, festivalTower()),
		paving: l.Texture(festivalPaving()), glow: l.Texture(art.Glow()), lanterns: festivalLanterns(),
	}, l.Err
}

// pose places every dancer. Neighbouring rings go opposite ways, and a wave of dancing runs outward.
func (s *crowdScene) pose() {
	s.dancers = s.dancers[:0]
	eye := s.camera.Eye()
	for ring := range s.rings {
		radius, count := ringOfDancers(ring)
		way := float32(1 - ring%2*2)
		for i := range count {
			whim := art.Hash(ring, i, 0)
			around := art.Turn * (float32(i)/float32(count) + way*art.Cycle(s.seconds, float64(radius)*8))
			size := 0.9 + 0.16*art.Hash(ring, i, 1)
			outward := mgl32.Translate3D(-way*(radius+0.3*whim), 0, 0)
			world := d3dx.Multiply(mgl32.Scale3D(size, size, size), outward, mgl32.HomogRotate3DY(around))
			wave := art.Sin(art.Turn*art.Cycle(s.seconds, 9) - 1.3*float32(ring) + 2*around)
			d := dancer{
				coat: art.Pack(art.RGB(coats[ring%len(coats)]).Mul(0.85+0.3*whim), 1),
				near: world.Col(3).Vec3().Sub(eye).Len() < 16,
			}
			s.dancers = append(s.dancers, d)
			phase := art.Cycle(s.seconds+0.5*float64(whim), 1.4)
			s.figure.Pose(&s.dancers[len(s.dancers)-1].palette, world, phase, art.Step(-0.8, 0, wave))
		}
	}
}

var coats = [...]uint32{0xf4f0e8, 0xe8443c, 0xffb838, 0x30b8a8, 0xf078a8, 0x4a84f0}

func (s *crowdScene) Draw(c *ui.Canvas) error {
	s.pose()
	projection := d3dx.PerspectiveFovLH(0.78, c.Aspect(), 0.5, 500)
	return drawParts(s.dev, c, s.camera.View(), projection, s.markShadows, s.drawDancers, s.drawScenery)
}

// markShadows sets the stencil wherever a dancer hides the beacon from the ground.
func (s *crowdScene) markShadows() error {
	if s.noShadows {
		return nil
	}
	// A point light's shadow is a projection, so it joins that matrix and leaves the palette alone.
	dev, flatten := s.dev, d3dx.Shadow(beacon.Position.Vec4(1), mgl32.Vec4{0, 1, 0, 0})
	err := errors.Join(
		dev.MultiplyTransform(d3d9.TS_PROJECTION, d3dx.Multiply(flatten, s.camera.View())),
		dev.SetTransform(d3d9.TS_VIEW, mgl32.Ident4()),
		art.BlendFigures(dev),
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.SetRenderStateBool(d3d9.RS_ZENABLE, false),
		dev.SetRenderState(d3d9.RS_COLORWRITEENABLE, d3d9.ColorWriteEnable(0)),
		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		dev.SetRenderState(d3d9.RS_STENCILPASS, d3d9.STENCILOP_INCRSAT),
	)
	for i := 0; i < len(s.dancers) && err == nil; i++ {
		err = s.dancers[i].palette.Draw(s.flat)
	}
	return err
}

func (s *crowdScene) light() error {
	return errors.Join(
		art.Lights(s.dev, art.Vec{0.2, 0.19, 0.3}, beacon, art.Sun(art.Vec{0.1, -0.25, 0.8}, art.Vec{0.4, 0.4, 0.55})),
		art.Fog(s.dev, duskHaze, 0.012),
	)
}

func (s *crowdScene) drawDancers() error {
	dev := s.dev
	err := errors.Join(
		s.light(),
		s.tower.Draw(),
		art.BlendFigures(dev),
		// Stage 0 picks the coat's colour or white by the vertex's alpha, and stage 1 lights that.
		dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_BLENDDIFFUSEALPHA),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR),
		dev.SetTextureStageState(0, d3d9.TSS_COLORARG2, d3d9.TA_TFACTOR|d3d9.TA_ALPHAREPLICATE),
		dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE),
		dev.SetTextureStageState(1, d3d9.TSS_COLORARG1, d3d9.TA_DIFFUSE),
	)
	for i := 0; i < len(s.dancers) && err == nil; i++ {
		d, mesh := &s.dancers[i], s.coarse
		if d.near {
			mesh = s.fine
		}
		err = errors.Join(dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d.coat), d.palette.Draw(mesh))
	}
	return err
}

// drawScenery draws the ground twice: with the beacon on outside the shadows, and off inside them.
func (s *crowdScene) drawScenery() error {
	dev := s.dev
	return errors.Join(
		s.light(),
		art.Bind(dev, 0, s.paving),
		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, true),
		dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_EQUAL),
		s.ground.Draw(),
		dev.LightEnable(0, false),
		dev.SetRenderState(d3d9.RS_STENCILFUNC, d3d9.CMP_NOTEQUAL),
		s.ground.Draw(),

		dev.SetRenderStateBool(d3d9.RS_STENCILENABLE, false),
		dev.SetRenderStateBool(d3d9.RS_FOGENABLE, false),
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.SetTexture(0, nil),
		s.sky.Draw(),
		art.DrawSparks(dev, s.glow, s.lanterns),
	)
}
