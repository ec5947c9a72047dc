package demos

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/internal/octopus"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// detailSides is the sides of an arm at each level of detail.
var detailSides = [...]int{20, 10, 6, 4}

// skinning is an octopus whose bones fill the whole palette.
type skinning struct {
	weights, bones, wireframe bool

	detail    int
	triangles int // when last drawn
	camera    ui.Orbit
	seconds   float64
}

func newSkinning() Demo {
	return &skinning{camera: ui.Orbit{
		Target: art.Vec{0, 2.2, 0}, Yaw: 0.2, Pitch: 0.07, Distance: 10,
		Pitches: ui.Range{Min: -0.15, Max: 1.4}, Distances: ui.Range{Min: 4, Max: 16},
	}}
}

func (d *skinning) Describe() Description {
	return Description{
		Title: "Skinning", Caption: "A palette of 256 matrices, four of them blended at each vertex.",
		Keys: []ui.Binding{
			ui.Switch{Key: "V", On: "weights", Off: "skin"}.Binding(d.weights),
			{Key: "L", Does: fmt.Sprintf("detail %d, %d triangles", d.detail, d.triangles)},
			{Key: "B", Does: "bones"}, {Key: "W", Does: "wireframe"},
		},
	}
}

func (d *skinning) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	d.detail = next(d.detail, in.Count('l'), len(detailSides))
	in.Toggle('v', &d.weights)
	in.Toggle('b', &d.bones)
	in.Toggle('w', &d.wireframe)
}

type skinningScene struct {
	*skinning
	dev                  *d3d9.Device
	rig                  *octopus.Rig
	skins                [octopus.Parts]*d3d9.Texture
	levels               [len(detailSides)][octopus.Parts]*art.Buffers
	sea, bed, rays       *art.Buffers
	sand, caustics, glow *d3d9.Texture
}

func (d *skinning) Load(dev *d3d9.Device) (Scene, error) {
	rig, err := octopus.NewRig()
	if err != nil {
		return nil, err
	}
	l := &art.Loader{Dev: dev}
	s := &skinningScene{
		skinning: d, dev: dev, rig: rig,
		sea: art.Upload(l, openSea()), bed: art.Upload(l, seaBed()), rays: art.Upload(l, sunRays()),
		sand: l.Texture(rippledSand()), caustics: l.Texture(caustics()), glow: l.Texture(art.Glow()),
	}
	for part := range octopus.Parts {
		s.skins[part] = l.Texture(part.Skin())
		for level, sides := range detailSides {
			s.levels[level][part] = art.Upload(l, part.Mesh(sides))
		}
	}
	return s, l.Err
}

func (s *skinningScene) Draw(c *ui.Canvas) error {
	s.rig.Swim(s.seconds)
	projection := d3dx.PerspectiveFovLH(0.72, c.Aspect(), 0.3, 150)
	return drawParts(s.dev, c, s.camera.View(), projection, s.drawOctopus, s.drawSea, s.drawBones)
}

func (s *skinningScene) drawOctopus() error {
	dev := s.dev
	err := errors.Join(
		dev.SetRenderState(d3d9.RS_VERTEXBLEND, d3d9.VBF_3WEIGHTS),
		dev.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, true),
		dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
		art.Lights(dev, art.Vec{0.2, 0.22, 0.34},
			art.Sun(art.Vec{0.6, -0.75, 0.5}, art.Vec{0.85, 0.8, 0.68}),
			art.Sun(art.Vec{-0.9, -0.25, -0.4}, art.Vec{0.15, 0.65, 0.85}),
			art.Sun(art.Vec{0, 0.8, 0.6}, art.Vec{0.22, 0.24, 0.3}),
		),
		dev.SetMaterial(d3d9.Material{
			Diffuse:  art.Value(art.Grey(1)),
			Ambient:  art.Value(art.Grey(1)),
			Specular: art.Value(art.Grey(0.3)),
			Power:    18,
		}),
		dev.SetRenderStateBool(d3d9.RS_SPECULARENABLE, true),
		// The vertices' colours are those of their bones, mixed by weight.
		dev.SetRenderStateBool(d3d9.RS_COLORVERTEX, s.weights),
		s.castCaustics(),
	)
	for i, m := range s.rig.Palette {
		err = errors.Join(err, dev.SetTransform(d3d9.TS_WORLDMATRIX(i), m))
	}
	if s.weights {
		err = errors.Join(err, dev.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE))
	}
	if s.wireframe {
		err = errors.Join(err, dev.SetRenderState(d3d9.RS_FILLMODE, d3d9.FILL_WIREFRAME))
	}
	s.triangles = 0
	for part, mesh := range s.levels[s.detail] {
		err = errors.Join(err, art.Bind(dev, 0, s.skins[part]), mesh.Draw())
		s.triangles += mesh.Triangles
	}
	return err
}

// castCaustics has stages 1 and 2 brighten the colour by two drifting nets of light from above.
func (s *skinningScene) castCaustics() (err error) {
	downward := mgl32.HomogRotate3DX(art.Turn / 4.6)
	for stage := 1; stage <= 2; stage++ {
		size, drift := 0.09+0.05*float32(stage), art.Cycle(s.seconds, 50)*float32(2*stage-3)
		scroll := mgl32.Translate3D(drift, 2*drift, 0)
		matrix := d3dx.Multiply(s.camera.View().Inv(), downward, mgl32.Scale3D(size, size, 0), scroll)
		err = errors.Join(err,
			art.Bind(s.dev, stage, s.caustics),
			s.dev.SetTextureStageState(stage, d3d9.TSS_COLOROP, d3d9.TOP_MULTIPLYADD), // current + texture × current
			s.dev.SetTextureStageState(stage, d3d9.TSS_TEXCOORDINDEX, d3d9.TSS_TCI_CAMERASPACEPOSITION),
			s.dev.SetTextureStageState(stage, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT2),
			s.dev.SetTransform(d3d9.TS_TEXTURE0+d3d9.TransformState(stage), matrix),
		)
	}
	return err
}

func (s *skinningScene) drawSea() error {
	dev := s.dev
	return errors.Join(
		art.Lights(dev, art.Vec{0.08, 0.2, 0.3}, art.Sun(art.Vec{0.5, -1, 0.1}, art.Vec{0.3, 0.5, 0.5})),
		art.Fog(dev, deepWater, 0.062),
		art.Bind(dev, 0, s.sand),
		s.castCaustics(),
		s.bed.Draw(),

		dev.SetRenderStateBool(d3d9.RS_FOGENABLE, false),
		dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE),
		dev.SetTexture(0, nil),
		s.sea.Draw(),
		art.Additive(dev),
		s.rays.Draw(),
		art.DrawSparks(dev, s.glow, plankton(s.seconds)),
	)
}

func (s *skinningScene) drawBones() error {
	if !s.bones {
		return nil
	}
	joints := make([]art.Spark, len(s.rig.Palette))
	for i := range joints {
		pale := art.Mix(octopus.BoneColor(i), art.Grey(1), 0.4)
		joints[i] = art.Spark{Position: s.rig.Joint(i), Size: 0.26, Color: art.Pack(pale, 1)}
	}
	return errors.Join(s.dev.SetRenderStateBool(d3d9.RS_ZENABLE, false), art.DrawSparks(s.dev, s.glow, joints))
}
