package demos

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/internal/urn"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// patches shows one coarse mesh three times: as it is, curved, and curved and carved.
type patches struct {
	segments  int
	depth     int // of the carving, in hundredths of a unit
	wireframe bool
	camera    ui.Orbit
	seconds   float64
}

func newPatches() Demo {
	return &patches{segments: 20, depth: 5, camera: ui.Orbit{
		Target: art.Vec{0, 0.75, 0}, Pitch: 0.2, Distance: 8.2,
		Pitches: ui.Range{Min: 0, Max: 1.2}, Distances: ui.Range{Min: 4.5, Max: 14},
	}}
}

func (d *patches) Describe() Description {
	return Description{
		Title: "Patches", Caption: "One mesh is drawn flat, as N-patches, and displaced through DMAPSAMPLER.",
		Keys: []ui.Binding{
			{Key: "← →", Does: fmt.Sprint("segments: ", d.segments)},
			{Key: "↑ ↓", Does: fmt.Sprint("relief: ", d.depth)},
			ui.Switch{Key: "W", On: "wireframe", Off: "solid"}.Binding(d.wireframe),
		},
	}
}

func (d *patches) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	d.segments = min(max(d.segments+2*(in.Count(ui.Right)-in.Count(ui.Left)), 2), 32)
	d.depth = min(max(d.depth+in.Count(ui.Up)-in.Count(ui.Down), 0), 12)
	in.Toggle('w', &d.wireframe)
}

var plinths = []art.Vec{{-2.3, 0, 0}, {0, 0, 0}, {2.3, 0, 0}}

type patchesScene struct {
	*patches
	dev        *d3d9.Device
	urn        shaded
	room       *art.Buffers
	relief     *d3d9.Texture
	withLookup *d3d9.VertexDeclaration
}

func (d *patches) Load(dev *d3d9.Device) (Scene, error) {
	const uvOffset = 28 // the lookup shares the bytes of a vertex's texture coordinates
	l := &art.Loader{Dev: dev}
	s := &patchesScene{
		patches: d, dev: dev,
		urn: shaded{
			mesh:   art.Upload(l, urn.Mesh()),
			vertex: l.VertexShader(shaderText(l, "urn.vsh")),
			pixel:  l.PixelShader(shaderText(l, "urn.psh")),
		},
		room:   art.Upload(l, urn.Room(plinths)),
		relief: l.TextureWith(urn.Relief(), d3dx.TextureOptions{Usage: d3d9.USAGE_DMAP}),
		withLookup: l.Declaration(d3d9.VertexElement{
			Offset: uvOffset, Type: d3d9.DECLTYPE_FLOAT2, Method: d3d9.DECLMETHOD_LOOKUP, Usage: d3d9.DECLUSAGE_SAMPLE,
		}),
	}
	return s, l.Err
}

func (s *patchesScene) Draw(c *ui.Canvas) error {
	const fittingAspect = 1.45 // on a narrower canvas the three urns must shrink to fit
	size := min(c.Aspect()/fittingAspect, 1)
	projection := d3dx.Multiply(d3dx.PerspectiveFovLH(0.55, c.Aspect(), 0.5, 50), mgl32.Scale3D(size, size, 1))
	view := s.camera.View()
	drawUrns := func() error { return s.drawUrns(d3dx.Multiply(view, projection)) }
	err := drawParts(s.dev, c, view, projection, s.drawRoom, drawUrns)

	coarse := s.urn.mesh.Triangles
	labels := []string{
		fmt.Sprintf("Flat: %d triangles", coarse),
		fmt.Sprintf("N-patches: %d triangles", coarse*s.segments*s.segments),
		"Displaced",
	}
	canvas := d3d9.Viewport{Width: int(c.Width), Height: int(c.Height), MaxZ: 1}
	font := c.Label(ui.Strong)
	for i, label := range labels {
		at := d3dx.Project(plinths[i].Sub(art.Vec{0, 0.5, 0.85}), canvas, projection, view, mgl32.Ident4())
		c.Text(at.X()-c.Measure(font, label)/2, at.Y(), font, ui.Bright, label)
	}
	return err
}

func (s *patchesScene) drawRoom() error {
	return errors.Join(
		s.dev.Clear(nil, d3d9.CLEAR_TARGET, art.Pack(urn.Dark, 1), 1, 0),
		s.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		s.room.Draw(),
	)
}

func (s *patchesScene) drawUrns(toClip mgl32.Mat4) error {
	dev, fill := s.dev, d3d9.FILL_SOLID
	if s.wireframe {
		fill = d3d9.FILL_WIREFRAME
	}
	spin := mgl32.HomogRotate3DY(art.Turn * art.Cycle(s.seconds, 30))
	place := func(plinth int) error {
		return dev.SetVertexShaderConstantF(4, art.Registers(d3dx.Multiply(spin, mgl32.Translate3D(plinths[plinth].Elem()))))
	}
	depth := float32(s.depth) / 100
	return errors.Join(
		dev.SetRenderState(d3d9.RS_FILLMODE, fill),
		dev.SetVertexShader(s.urn.vertex),
		dev.SetPixelShader(s.urn.pixel),
		dev.SetVertexShaderConstantF(0, art.Registers(toClip)),
		dev.SetVertexShaderConstantF(8, []mgl32.Vec4{s.camera.Eye().Vec4(1), {}}), // no relief yet
		dev.SetPixelShaderConstantF(0, []mgl32.Vec4{urn.ToLamp.Vec4(0)}),
		place(0),
		s.urn.mesh.Draw(),

		dev.SetNPatchMode(float32(s.segments)),
		dev.SetRenderState(d3d9.RS_NORMALDEGREE, d3d9.DEGREE_QUADRATIC),
		place(1),
		s.urn.mesh.Draw(),

		art.Bind(dev, d3d9.DMAPSAMPLER, s.relief),
		dev.SetSamplerState(d3d9.DMAPSAMPLER, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
		dev.SetVertexDeclaration(s.withLookup),
		dev.SetVertexShaderConstantF(9, []mgl32.Vec4{{depth, depth * urn.Steepest, 1, 0}}),
		place(2),
		s.urn.mesh.DrawAsDeclared(),
	)
}
