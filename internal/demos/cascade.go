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

const stageCount = 8

// stage is the colour half of a stage of the cascade.
type stage struct {
	op     d3d9.TextureOp
	args   [3]d3d9.TextureArg
	result d3d9.TextureArg
}

// planetStages paints a planet. Diffuse is sunlight at the vertices, and the texture factor is the
// direction to the sun.
var planetStages = func() [stageCount]stage {
	const current, texture, temp, diffuse = d3d9.TA_CURRENT, d3d9.TA_TEXTURE, d3d9.TA_TEMP, d3d9.TA_DIFFUSE
	type args = [3]d3d9.TextureArg
	return [...]stage{
		{d3d9.TOP_DOTPRODUCT3, args{current, texture, d3d9.TA_TFACTOR}, current},
		{d3d9.TOP_MODULATE2X, args{current, texture, current}, current},
		{d3d9.TOP_MODULATE, args{current, texture, d3d9.TA_CONSTANT}, temp},
		{d3d9.TOP_MULTIPLYADD, args{current, texture, temp}, current},
		{d3d9.TOP_MULTIPLYADD, args{current, texture, diffuse | d3d9.TA_COMPLEMENT}, current},
		{d3d9.TOP_BLENDTEXTUREALPHA, args{current, diffuse, current}, current},
		{d3d9.TOP_ADDSMOOTH, args{current, texture, current}, current},
		{d3d9.TOP_ADDSIGNED, args{current, texture, current}, current},
	}
}()

// cascade lets the user rewire the eight stages that paint a planet.
type cascade struct {
	stages   [stageCount]stage
	selected int
	rows     [stageCount]ui.Box // where the list was last drawn
	camera   ui.Orbit
	seconds  float64
}

func newCascade() Demo {
	return &cascade{stages: planetStages, camera: ui.Orbit{
		Distance: 4.6, Pitch: 0.25, Pitches: ui.Range{Min: -1.4, Max: 1.4}, Distances: ui.Range{Min: 2, Max: 9},
	}}
}

func (d *cascade) Describe() Description {
	return Description{
		Title: "Cascade", Caption: "Eight texture stages paint a planet in one draw. Change any of them.",
		Keys: []ui.Binding{
			{Key: "↑ ↓", Does: fmt.Sprint("stage ", d.selected)}, {Key: "← →", Does: "operation"},
			{Key: "0 1 2", Does: "arguments"}, {Key: "T", Does: "result register"}, {Key: "Z", Does: "start again"},
		},
	}
}

func (d *cascade) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	for i, row := range d.rows {
		if in.Clicked && row.Contains(in.Pointer) {
			d.selected = i
		}
	}
	for _, key := range in.Keys {
		s := &d.stages[d.selected]
		switch key {
		case ui.Up, ui.Down:
			d.selected = next(d.selected, keyStep[key], stageCount)
		case ui.Left, ui.Right:
			s.op = d3d9.TOP_DISABLE + d3d9.TextureOp(next(int(s.op-d3d9.TOP_DISABLE), keyStep[key], int(d3d9.TOP_LERP)))
		case '0', '1', '2':
			s.args[key-'0'] = nextArgument(s.args[key-'0'])
		case 't':
			s.result = d3d9.TA_CURRENT + d3d9.TA_TEMP - s.result
		case 'z':
			d.stages = planetStages
		}
	}
}

var keyStep = map[ui.Key]int{ui.Up: -1, ui.Down: 1, ui.Left: -1, ui.Right: 1}

// nextArgument goes through the sources, then through them again with each set of modifiers.
func nextArgument(arg d3d9.TextureArg) d3d9.TextureArg {
	const modifiers = d3d9.TA_COMPLEMENT | d3d9.TA_ALPHAREPLICATE
	if arg&d3d9.TA_SELECTMASK < d3d9.TA_CONSTANT {
		return arg + 1
	}
	return (arg + d3d9.TA_COMPLEMENT) & modifiers
}

type cascadeScene struct {
	*cascade
	dev         *d3d9.Device
	textures    [stageCount]*d3d9.Texture
	glow, halo  *d3d9.Texture
	globe, card *art.Buffers
}

func (d *cascade) Load(dev *d3d9.Device) (Scene, error) {
	l, p := &art.Loader{Dev: dev}, makePlanet()
	s := &cascadeScene{cascade: d, dev: dev, glow: l.Texture(art.Glow()), halo: l.Texture(p.halo)}
	for i, m := range p.layers {
		s.textures[i] = l.Texture(m)
	}
	var globe, card art.Mesh[art.Vertex]
	globe.Grid(64, 32, art.Plain(art.Sphere(art.Vec{}, 1), art.Grey(1)))
	card.Grid(1, 1, art.Plain(art.Quad(art.Vec{-1, 1, 0}, art.Vec{2, 0, 0}, art.Vec{0, -2, 0}), art.Grey(1)))
	s.globe, s.card = art.Upload(l, &globe), art.Upload(l, &card)
	return s, l.Err
}

// besideList moves the planet, after projection, to the middle of what the list leaves free.
func besideList(c *ui.Canvas, firstRow ui.Box) mgl32.Mat4 {
	if !c.Upright() {
		return mgl32.Translate3D((firstRow.X+firstRow.W)/c.Width, 0.01, 0)
	}
	size := min(firstRow.Y, c.Width) / c.Height
	return d3dx.Multiply(mgl32.Scale3D(size, size, 1), mgl32.Translate3D(0, 1-firstRow.Y/c.Height, 0))
}

func (s *cascadeScene) Draw(c *ui.Canvas) error {
	s.rows = stageRows(c)
	projection := d3dx.Multiply(d3dx.PerspectiveFovLH(0.6, c.Aspect(), 0.5, 50), besideList(c, s.rows[0]))
	err := errors.Join(
		s.dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0xff05070f, 1, 0),
		s.drawSpace(projection),
		c.RestoreDefaults(),
		s.drawPlanet(stageCount, s.camera, projection),
		s.drawList(c),
	)
	// Each row shows the cascade cut short after its stage.
	small := s.camera
	small.Distance = 4.6
	err = errors.Join(err, s.dev.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, 1, 0))
	for i, row := range s.rows {
		err = errors.Join(err,
			s.dev.SetViewport(c.Viewport(ui.Box{X: row.X + 4, Y: row.Y, W: row.H, H: row.H})),
			s.drawPlanet(i+1, small, d3dx.PerspectiveFovLH(0.49, 1, 0.5, 50)),
		)
	}
	return err
}

// drawPlanet draws the planet with the first stages of the cascade.
func (s *cascadeScene) drawPlanet(stages int, camera ui.Orbit, projection mgl32.Mat4) error {
	dev, view := s.dev, camera.View()
	world := d3dx.Multiply(mgl32.HomogRotate3DY(1.1-art.Turn*art.Cycle(s.seconds, 90)), mgl32.HomogRotate3DZ(0.3))
	toSun := mgl32.TransformNormal(sunInView, view.Inv())
	err := errors.Join(
		art.Camera(dev, view, projection),
		dev.SetTransform(d3d9.TS_WORLD, world),
		// DOTPRODUCT3 needs the sun in the space of the normal map, packed as a colour.
		dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, art.Pack(packDirection(mgl32.TransformNormal(toSun, world.Inv())), 1)),
		art.Lights(dev, art.Vec{0.02, 0.03, 0.06}, art.Sun(toSun.Mul(-1), art.Vec{1.35, 1.3, 1.25})),
	)
	for i, st := range s.stages {
		if i >= stages {
			st.op = d3d9.TOP_DISABLE
		}
		err = errors.Join(err,
			art.Bind(dev, i, s.textures[i]),
			dev.SetTextureStageState(i, d3d9.TSS_COLOROP, st.op),
			dev.SetTextureStageState(i, d3d9.TSS_COLORARG0, st.args[0]),
			dev.SetTextureStageState(i, d3d9.TSS_COLORARG1, st.args[1]),
			dev.SetTextureStageState(i, d3d9.TSS_COLORARG2, st.args[2]),
			dev.SetTextureStageState(i, d3d9.TSS_RESULTARG, st.result),
			dev.SetTextureStageState(i, d3d9.TSS_CONSTANT, d3d9.XRGB(255, 226, 180)),
			dev.SetTextureStageStateFloat(i, d3d9.TSS_BUMPENVMAT00, 0.1),
			dev.SetTextureStageStateFloat(i, d3d9.TSS_BUMPENVMAT11, 0.1),
			dev.SetTextureStageStateFloat(i, d3d9.TSS_BUMPENVLSCALE, 1),
			s.setCoordinates(i),
		)
	}
	return errors.Join(err, s.globe.Draw())
}

// setCoordinates wraps a stage's texture round the globe, or pins it to the globe's outline.
func (s *cascadeScene) setCoordinates(stage int) error {
	layer, source, matrix := planetLayers[stage], d3d9.TSS_TCI_PASSTHRU, mgl32.Ident4()
	matrix[8] = layer.drift * art.Cycle(s.seconds, 240) // _31 scrolls two-dimensional coordinates
	if layer.facesCamera {
		source = d3d9.TSS_TCI_CAMERASPACENORMAL
		matrix = d3dx.Multiply(mgl32.Scale3D(0.49, -0.49, 0), mgl32.Translate3D(0.5, 0.5, 0))
	}
	return errors.Join(
		s.dev.SetTextureStageState(stage, d3d9.TSS_TEXCOORDINDEX, source),
		s.dev.SetTextureStageState(stage, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT2),
		s.dev.SetTransform(d3d9.TS_TEXTURE0+d3d9.TransformState(stage), matrix),
		s.dev.SetSamplerState(stage, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
	)
}

// drawSpace draws the stars, and the glow of the air on a card behind the planet.
func (s *cascadeScene) drawSpace(projection mgl32.Mat4) error {
	distance := s.camera.Distance
	outline := haloSize * distance / art.Pow(distance*distance-1, 0.5)
	cardInView := d3dx.Multiply(mgl32.Scale3D(outline, outline, 1), mgl32.Translate3D(0, 0, distance))
	return errors.Join(
		art.Camera(s.dev, s.camera.View(), projection),
		art.DrawSparks(s.dev, s.glow, makePlanet().stars),
		s.dev.SetTransform(d3d9.TS_VIEW, cardInView),
		art.Bind(s.dev, 0, s.halo),
		s.card.Draw(),
	)
}
