package d3dx

import (
	"cmp"
	"errors"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
	"github.com/go-gl/mathgl/mgl32"
)

// DrawOptions changes how a model is drawn.
type DrawOptions struct {
	// Level is the level of detail: 0 is the full one. Past the levels that were made, it means the coarsest.
	Level int
	// DeviceMaterial draws with the device's material, lighting, alpha test and blending in place of the model's own,
	// and DeviceTexture with its textures and cascade: for a shadow, a highlight or a cascade of your own.
	DeviceMaterial, DeviceTexture bool
	// Only, if set, picks the materials whose triangles are drawn, such as the translucent ones in a second pass.
	Only func(*Material) bool
	// Frames, if set, picks the frames whose meshes are drawn, by their index in [Model.Skeleton].
	Frames func(frame int) bool

	preview *previewPass
}

func (o *DrawOptions) showsFrame(frame int) bool { return o.Frames == nil || o.Frames(frame) }

func (o *DrawOptions) showsMaterial(m *Material) bool { return o.Only == nil || o.Only(m) }

// Draw draws the model in a pose, or at rest for nil, where TS_WORLD places it. opts may be nil.
//
// It sets the material, the texture of stage 0, the vertex streams, the world matrices, vertex blending,
// RS_NORMALIZENORMALS and whatever else a [Material] asks for, and afterwards puts them all back. The camera and the
// lights are the caller's, and so are the cascade and frame-buffer blending where a material says nothing of them. It
// allocates nothing after its first call.
func (m *Model) Draw(pose *skin.Pose, opts *DrawOptions) error {
	const call = "Model.Draw"
	var options DrawOptions
	if opts != nil {
		options = *opts
	}
	if options.Level < 0 {
		return badArgument(call, "level %d is negative", options.Level)
	}
	if err := m.setPose(call, pose); err != nil {
		return err
	}
	d := &m.drawer
	d.choose(&options)
	painter := painterOn(m.device)
	if painter != nil {
		return painter.handOver(d.drawUnder)
	}
	_, err := d.drawUnder(nil)
	return err
}

// A modelDrawer holds the work of one call of Model.Draw, in memory that lasts from one to the next.
type modelDrawer struct {
	*Model
	level                         int
	deviceMaterial, deviceTexture bool
	preview                       *previewPass
	world, toClip                 mgl32.Mat4
	items                         []drawItem
	outerMaps                     []LightMap // of the DrawLightMapped that the call is inside
	passes                        int        // the most that an item took

	item      *drawItem // being drawn
	maps      []LightMap
	drawSides func() error // drawItemSides, made once since that allocates
	worlds    int          // the matrices of the largest palette
}

// A drawItem is one batch of one placement.
type drawItem struct {
	*placement
	*batch
	faces AttributeRange
	layer layer
	depth float32 // in the layers that blend
}

// A layer is a place in the order of drawing. Within one that blends, the farthest item comes first.
type layer int

const (
	layerOpaque  layer = iota
	layerSolid         // the nearly opaque pixels of blended materials, which write depth
	layerBlended       // the rest of those
)

// solidAlpha is the least alpha that hides what is drawn behind it later.
const solidAlpha = 240

// hasSolidLayer reports whether a material is drawn in two layers. Exporters mark a whole figure as blended for the
// sake of its hair, and without depth its far side would show through its near one.
func (d *modelDrawer) hasSolidLayer(material *Material) bool {
	return material.Alpha == modeldata.AlphaBlend && material.Diffuse.A >= 1 && !d.deviceMaterial
}

func (d *modelDrawer) prepare(m *Model) {
	d.Model = m
	d.drawSides = d.drawItemSides
	d.worlds = 1
	for _, mesh := range m.meshes {
		for _, b := range mesh.batches {
			d.worlds = max(d.worlds, len(b.bones))
		}
	}
}

func (d *modelDrawer) levelOf(mesh *modelMesh) *Mesh {
	return mesh.levels[min(d.level, len(mesh.levels)-1)]
}

// choose lists the items to draw, in order.
func (d *modelDrawer) choose(opts *DrawOptions) {
	d.level = opts.Level
	d.deviceMaterial = opts.DeviceMaterial
	d.deviceTexture = opts.DeviceTexture
	d.preview = opts.preview
	d.world, _ = d.device.GetTransform(d3d9.TS_WORLD) // this and TS_VIEW always exist
	view, _ := d.device.GetTransform(d3d9.TS_VIEW)
	projection, _ := d.device.GetTransform(d3d9.TS_PROJECTION)
	d.toClip = Multiply(d.world, view, projection)

	d.items = d.items[:0]
	for i := range d.placements {
		p := &d.placements[i]
		if !opts.showsFrame(p.Frame) {
			continue
		}
		for _, faces := range d.levelOf(p.mesh).ranges {
			item := drawItem{placement: p, batch: &p.mesh.batches[faces.AttribID], faces: faces}
			if opts.showsMaterial(item.material) {
				d.addLayers(item)
			}
		}
	}
	slices.SortStableFunc(d.items, drawOrder)
}

func (d *modelDrawer) addLayers(item drawItem) {
	if d.hasSolidLayer(item.material) {
		d.add(item, layerSolid)
	}
	if item.material.Alpha == modeldata.AlphaBlend || d.preview.blends() {
		d.add(item, layerBlended)
	} else {
		d.add(item, layerOpaque)
	}
}

func (d *modelDrawer) add(item drawItem, in layer) {
	item.layer = in
	if !d.preview.shows(&item) {
		return
	}
	if in != layerOpaque {
		// The z in clip space grows with distance whichever way the camera looks.
		middle := d.figure.Matrix(item.Placement).Mul4x1(item.center.Vec4(1))
		item.depth = d.toClip.Mul4x1(middle).Z()
	}
	d.items = append(d.items, item)
}

func drawOrder(a, b drawItem) int {
	return cmp.Or(cmp.Compare(a.layer, b.layer), cmp.Compare(b.depth, a.depth))
}

// drawUnder draws the items with light maps over their materials, and returns the most passes that one took.
func (d *modelDrawer) drawUnder(maps []LightMap) (passes int, err error) {
	d.outerMaps = append(d.outerMaps[:0], maps...)
	d.passes = 1
	loan := borrowState(d.device)
	loan.keepModelState(d.worlds)
	err = d.drawItems()
	return d.passes, errors.Join(err, loan.giveBack())
}

// keepModelState saves what drawing any model changes, with some number of world matrices.
func (l *stateLoan) keepModelState(worlds int) {
	l.keepRender(d3d9.RS_VERTEXBLEND)
	l.keepRender(d3d9.RS_INDEXEDVERTEXBLENDENABLE)
	l.keepRender(d3d9.RS_NORMALIZENORMALS)
	for i := range worlds {
		l.keepTransform(d3d9.TS_WORLDMATRIX(i))
	}
	l.keepMaterial()
	l.keepTexture(0)
	l.keepGeometry()
}

func (d *modelDrawer) drawItems() error {
	if err := d.device.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true); err != nil {
		return err
	}
	var bound *placement
	for i := range d.items {
		d.item = &d.items[i]
		if d.item.placement != bound {
			bound = d.item.placement
			if err := d.bindMesh(bound); err != nil {
				return err
			}
		}
		if err := d.setPalette(); err != nil {
			return err
		}
		if err := d.drawWithMaterial(); err != nil {
			return err
		}
	}
	return nil
}

func (d *modelDrawer) bindMesh(p *placement) error {
	if err := p.mesh.update(d.figure, p.Placement); err != nil {
		return err
	}
	indexed := p.mesh.skinning == SkinningIndexed
	blend := d3d9.VertexBlendFlags(p.mesh.weights) // VBF_DISABLE, or VBF_1WEIGHTS to VBF_3WEIGHTS
	if indexed && p.mesh.weights == 0 {
		blend = d3d9.VBF_0WEIGHTS
	}
	return errors.Join(
		d.levelOf(p.mesh).bind("Model.Draw"),
		d.device.SetRenderState(d3d9.RS_VERTEXBLEND, blend),
		d.device.SetRenderStateBool(d3d9.RS_INDEXEDVERTEXBLENDENABLE, indexed),
	)
}

func (d *modelDrawer) setPalette() error {
	switch d.item.mesh.skinning {
	case SkinningNone:
		return d.device.SetTransform(d3d9.TS_WORLD, d.world.Mul4(d.figure.Frames[d.item.Frame]))
	case SkinningCPU: // the vertices are in the model's space, since the world matrix need not be affine
		return d.device.SetTransform(d3d9.TS_WORLD, d.world)
	}
	for entry, bone := range d.item.bones {
		matrix := d.world.Mul4(d.figure.Joint(d.item.Placement, bone))
		if err := d.device.SetTransform(d3d9.TS_WORLDMATRIX(entry), matrix); err != nil {
			return err
		}
	}
	return nil
}
