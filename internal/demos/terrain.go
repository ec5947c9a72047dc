package demos

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/internal/island"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

const (
	treeCount  = 900
	shadowSize = 1024
)

// terrain is a flat grid that a vertex shader lifts into an island, with a forest and their shadows.
type terrain struct {
	tenths    int // of the island's full height
	sunTurns  int
	noShadows bool
	wireframe bool
	camera    ui.Orbit
	seconds   float64
}

func newTerrain() Demo {
	return &terrain{tenths: 10, camera: ui.Orbit{
		Target: art.Vec{0, 2, -4}, Yaw: 0.3, Pitch: 0.26, Distance: 76,
		Pitches: ui.Range{Min: 0.1, Max: 1.4}, Distances: ui.Range{Min: 40, Max: 160},
	}}
}

func (d *terrain) Describe() Description {
	return Description{
		Title:   "Terrain",
		Caption: "A vertex texture lifts a flat grid, one draw plants the forest, and a depth texture casts shadows.",
		Keys: []ui.Binding{
			{Key: "↑ ↓", Does: fmt.Sprintf("height: %d%%", 10*d.tenths)},
			{Key: "← →", Does: "move the sun"},
			ui.Switch{Key: "S", On: "no shadows", Off: "shadows"}.Binding(d.noShadows),
			ui.Switch{Key: "W", On: "wireframe", Off: "solid"}.Binding(d.wireframe),
		},
	}
}

func (d *terrain) Update(in ui.Input) {
	d.seconds += in.Seconds
	d.camera.Update(in)
	d.tenths = min(max(d.tenths+in.Count(ui.Up)-in.Count(ui.Down), 2), 14)
	d.sunTurns += in.Count(ui.Right) - in.Count(ui.Left)
	in.Toggle('s', &d.noShadows)
	in.Toggle('w', &d.wireframe)
}

func (d *terrain) toSun() art.Vec {
	angle := art.Turn * (0.78 - float32(d.sunTurns)/24 + art.Cycle(d.seconds, 240))
	return art.Vec{art.Sin(angle), 0.48, art.Cos(angle)}.Normalize()
}

// shaded is a mesh with its shaders.
type shaded struct {
	mesh   *art.Buffers
	vertex *d3d9.VertexShader
	pixel  *d3d9.PixelShader
}

type terrainScene struct {
	*terrain
	dev                              *d3d9.Device
	land, sea, fir                   shaded
	sky                              *art.Buffers
	heights, colors, slopes, ripples *d3d9.Texture
	trees                            *d3d9.VertexBuffer
	treeDeclaration                  *d3d9.VertexDeclaration
	shadowMap                        *d3d9.Texture
	noColor                          *d3d9.Surface
	depthOnly                        *d3d9.PixelShader
}

func (d *terrain) Load(dev *d3d9.Device) (Scene, error) {
	l := &art.Loader{Dev: dev}
	load := func(name string, mesh *art.Mesh[art.Vertex]) shaded {
		return shaded{
			mesh:   art.Upload(l, mesh),
			vertex: l.VertexShader(shaderWithin(l, "island.vsh", name+".vsh")),
			pixel:  l.PixelShader(shaderWithin(l, "island.psh", name+".psh")),
		}
	}
	s := &terrainScene{
		terrain: d, dev: dev,
		land:            load("land", island.Square(island.Width, 160)),
		sea:             load("sea", island.Square(1200, 24)),
		fir:             load("tree", island.Fir()),
		sky:             art.Upload(l, island.Sky()),
		heights:         l.TextureWith(island.Heights(), d3dx.TextureOptions{}),
		colors:          l.Texture(island.Colors()),
		slopes:          l.Texture(island.Slopes()),
		ripples:         l.Texture(island.Ripples()),
		treeDeclaration: l.Declaration(island.TreeElements...),
		depthOnly:       l.PixelShader(shaderText(l, "depth.psh")),
	}
	var errs [3]error
	s.shadowMap, errs[0] = dev.CreateTexture(
		shadowSize, shadowSize, 1, d3d9.USAGE_DEPTHSTENCIL, d3d9.FMT_D24X8, d3d9.POOL_DEFAULT)
	s.noColor, errs[1] = dev.CreateRenderTarget(shadowSize, shadowSize, d3d9.FMT_NULL, d3d9.MULTISAMPLE_NONE, false)
	s.trees, errs[2] = dev.CreateVertexBuffer(treeCount*island.TreeSize, d3d9.USAGE_WRITEONLY, 0, d3d9.POOL_MANAGED)
	if err := errors.Join(l.Err, errors.Join(errs[:]...)); err != nil {
		return nil, err
	}
	return s, s.trees.Write(0, d3d9.Bytes(island.Forest(treeCount)))
}

func (s *terrainScene) Draw(c *ui.Canvas) error {
	const reach = 0.5 * island.Width
	view, projection := s.camera.View(), d3dx.PerspectiveFovLH(0.7, c.Aspect(), 2, 1200)
	sun := d3dx.Multiply(
		d3dx.LookAtLH(s.toSun().Mul(reach), art.Vec{}, art.Vec{0, 1, 0}),
		d3dx.OrthoOffCenterLH(-reach, reach, -0.5*reach, 0.8*reach, 0, 2*reach),
	)
	if !s.noShadows {
		if err := s.drawShadowMap(sun); err != nil {
			return err
		}
	}
	drawSky := func() error {
		return errors.Join(s.dev.SetRenderStateBool(d3d9.RS_LIGHTING, false), s.sky.Draw())
	}
	drawIsland := func() error { return s.drawIsland(d3dx.Multiply(view, projection), sun) }
	return errors.Join(c.RestoreDefaults(), drawParts(s.dev, c, view, projection, drawSky, drawIsland))
}

// drawShadowMap draws the depth of the land and the trees as the sun sees them.
func (s *terrainScene) drawShadowMap(sun mgl32.Mat4) error {
	dev, depthBuffer := s.dev, s.dev.GetDepthStencilSurface()
	shadowSurface, err := s.shadowMap.GetSurfaceLevel(0)
	if err != nil {
		return err
	}
	return errors.Join(
		dev.SetRenderTarget(0, s.noColor),
		dev.SetDepthStencilSurface(shadowSurface),
		dev.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, 1, 0),
		// The bias keeps a surface from shadowing itself.
		dev.SetRenderStateFloat(d3d9.RS_DEPTHBIAS, 0.001),
		dev.SetRenderStateFloat(d3d9.RS_SLOPESCALEDEPTHBIAS, 2.5),
		s.setVertexInputs(sun, sun),
		dev.SetPixelShader(s.depthOnly),
		dev.SetVertexShader(s.land.vertex),
		s.land.mesh.Draw(),
		s.drawTrees(),
		dev.SetRenderTarget(0, dev.GetBackBuffer()),
		dev.SetDepthStencilSurface(depthBuffer),
	)
}

func (s *terrainScene) drawIsland(camera, sun mgl32.Mat4) error {
	dev, fill := s.dev, d3d9.FILL_SOLID
	if s.wireframe {
		fill = d3d9.FILL_WIREFRAME
	}
	return errors.Join(
		s.setVertexInputs(camera, sun),
		s.setPixelInputs(),
		dev.SetRenderState(d3d9.RS_FILLMODE, fill),
		dev.SetPixelShader(s.fir.pixel),
		s.drawTrees(),

		dev.SetVertexShader(s.land.vertex),
		dev.SetPixelShader(s.land.pixel),
		s.land.mesh.Draw(),

		dev.SetRenderState(d3d9.RS_FILLMODE, d3d9.FILL_SOLID),
		dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true),
		dev.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA),
		dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA),
		dev.SetVertexShader(s.sea.vertex),
		dev.SetPixelShader(s.sea.pixel),
		s.sea.mesh.Draw(),
	)
}

// drawTrees draws the whole forest at once: stream 0 repeats, and stream 1 moves on for each tree.
func (s *terrainScene) drawTrees() error {
	dev := s.dev
	return errors.Join(
		dev.SetVertexShader(s.fir.vertex),
		dev.SetVertexDeclaration(s.treeDeclaration),
		dev.SetStreamSource(1, s.trees, 0, island.TreeSize),
		dev.SetStreamSourceFreq(0, d3d9.STREAMSOURCE_INDEXEDDATA|treeCount),
		dev.SetStreamSourceFreq(1, d3d9.STREAMSOURCE_INSTANCEDATA|1),
		s.fir.mesh.DrawAsDeclared(),
		dev.SetStreamSourceFreq(0, 1),
		dev.SetStreamSourceFreq(1, 1),
	)
}

// relief returns the share of its full height that the island has, and so what white and black stand for.
func (d *terrain) relief() (share, white, black float32) {
	share = float32(d.tenths) / 10
	return share, share * (island.Highest - island.Lowest), share * island.Lowest
}

// setVertexInputs sets what shaders/island.vsh reads.
func (s *terrainScene) setVertexInputs(toClip, sun mgl32.Mat4) error {
	// The middle of a texel is half a texel on from the middle of the pixel that was drawn into it.
	const middle = 0.5 + 0.5/shadowSize
	toShadow := d3dx.Multiply(sun, mgl32.Scale3D(0.5, -0.5, 1), mgl32.Translate3D(middle, middle, 0))
	_, white, black := s.relief()
	return errors.Join(
		bindClamped(s.dev, d3d9.VERTEXTEXTURESAMPLER0, s.heights),
		s.dev.SetVertexShaderConstantF(0, art.Registers(toClip)),
		s.dev.SetVertexShaderConstantF(4, art.Registers(toShadow)),
		s.dev.SetVertexShaderConstantF(8, []mgl32.Vec4{
			s.camera.Eye().Vec4(1),
			{1.0 / island.Width, white, black, art.Cycle(s.seconds, 3)},
		}),
	)
}

// setPixelInputs sets what shaders/island.psh and the shaders within it read.
func (s *terrainScene) setPixelInputs() error {
	const tap, hazeDensity = 0.6 / shadowSize, 1.3e-5
	sunlight, skylight := mgl32.Vec4{1.3, 1.08, 0.8}, mgl32.Vec4{0.38, 0.47, 0.66}
	share, white, black := s.relief()
	return errors.Join(
		bindClamped(s.dev, 0, s.shadowMap),
		bindClamped(s.dev, 1, s.colors),
		bindClamped(s.dev, 2, s.slopes),
		bindClamped(s.dev, 3, s.heights),
		art.Bind(s.dev, 4, s.ripples),
		s.dev.SetPixelShaderConstantB(0, []bool{!s.noShadows}),
		s.dev.SetPixelShaderConstantF(0, []mgl32.Vec4{
			s.toSun().Vec4(0),
			sunlight,
			skylight,
			island.Haze.Vec4(hazeDensity),
			{tap, -tap, 0, 0},
			{share * island.Steepest, white, black, art.Cycle(s.seconds, 50)},
		}),
	)
}

func bindClamped(dev *d3d9.Device, sampler int, tex *d3d9.Texture) error {
	return errors.Join(
		art.Bind(dev, sampler, tex),
		dev.SetSamplerState(sampler, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_CLAMP),
		dev.SetSamplerState(sampler, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP),
	)
}
