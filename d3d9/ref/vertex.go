package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/go-gl/mathgl/mgl32"
)

// The values that are interpolated across a primitive.
const (
	diffuseVarying = iota
	specularVarying
	fogVarying // the factor, in x
	coordVarying

	varyings = coordVarying + driver.Stages
)

// position is homogeneous: x/w and y/w are in pixels, and z/w runs from 0 to 1 before the
// viewport's depth range applies.
type position struct{ x, y, z, w float64 }

// vertex is a vertex after transform and lighting.
type vertex struct {
	position
	planes    [driver.ClipPlanes]float32 // distances from the user's clip planes
	pointSize float32
	varyings  [varyings]vec
}

// stageSet has a bit for each stage of the cascade.
type stageSet uint8

func (s stageSet) has(stage int) bool { return s>>stage&1 != 0 }

// vertexStage is the vertex half of the pipeline, set up for one draw.
type vertexStage struct {
	*driver.State
	worldView, normalMatrix [driver.Worlds]mgl32.Mat4
	fresh                   [len(driver.State{}.ChangedWorlds)]uint64 // which of those are up to date

	weights        int // stored ones; there is one matrix more
	indexed, tween bool
	planes         uint8 // the enabled clip planes
	lit            bool
	lighting       lighting
	fog            fog
	sampled        stageSet
	coords         [driver.Stages]coordSource
	noise          *driver.Noise
}

func (vs *vertexStage) prepare(s *driver.State, dirty driver.Dirty, sampled stageSet) {
	if vs.State == nil {
		dirty = driver.DirtyAll
	}
	vs.State, vs.sampled = s, sampled
	untransformed := !s.Layout.Transformed
	vs.chooseBlending()
	vs.refreshMatrices(dirty)
	if vs.planes = 0; untransformed && s.Render[d3d9.RS_CLIPPING].Bool() {
		vs.planes = uint8(s.Render[d3d9.RS_CLIPPLANEENABLE] & (1<<driver.ClipPlanes - 1))
	}
	if vs.lit = untransformed && s.Render[d3d9.RS_LIGHTING].Bool(); vs.lit {
		vs.lighting.prepare(s)
	}
	vs.fog = fogOf(s)
	for stage := range vs.coords {
		if sampled.has(stage) {
			vs.coords[stage] = coordSourceOf(s, stage)
		}
	}
}

func (vs *vertexStage) chooseBlending() {
	mode := d3d9.VertexBlendFlags(vs.Render[d3d9.RS_VERTEXBLEND])
	vs.weights, vs.tween = 0, mode == d3d9.VBF_TWEENING
	blends := mode == d3d9.VBF_0WEIGHTS
	if mode >= d3d9.VBF_1WEIGHTS && mode <= d3d9.VBF_3WEIGHTS && vs.Layout.Has(driver.BlendWeights) {
		vs.weights, blends = int(mode), true
	}
	vs.indexed = blends && vs.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() && vs.Layout.Has(driver.BlendIndices)
}

func (vs *vertexStage) refreshMatrices(dirty driver.Dirty) {
	for i := range vs.fresh {
		if vs.fresh[i] &^= vs.ChangedWorlds[i]; dirty&driver.DirtyView != 0 {
			vs.fresh[i] = 0
		}
	}
	needed := vs.weights + 1
	if vs.indexed {
		needed = driver.Worlds
	}
	for i := range needed {
		if bit := uint64(1) << (i % 64); vs.fresh[i/64]&bit == 0 {
			vs.fresh[i/64] |= bit
			vs.worldView[i] = matrix.Mul(&vs.World[i], &vs.View)
			vs.normalMatrix[i] = matrix.Normal(&vs.worldView[i])
		}
	}
}

// input reads one vertex of a draw.
type input struct {
	layout *driver.Layout
	draw   *driver.Draw
	number int
}

func (in input) get(part driver.Input, otherwise vec) vec {
	if !in.layout.Has(part) {
		return otherwise
	}
	return vecOf(in.draw.Fetch(in.layout.Elements[part], in.number))
}

// eye is a vertex in camera space.
type eye struct{ position, normal vec }

func (vs *vertexStage) process(out *vertex, d *driver.Draw, number int) {
	in := input{vs.Layout, d, number}
	var e eye
	if vs.Layout.Transformed {
		p, w := in.get(driver.Position, vec{}), 1.0
		if p.w != 0 {
			w = 1 / float64(p.w)
		}
		out.position = position{mul(float64(p.x), w), mul(float64(p.y), w), mul(float64(p.z), w), w}
	} else {
		e = vs.toCamera(out, in)
		out.position = toPixels(e.position.times(&vs.Projection), &vs.Viewport)
	}
	if vs.noise != nil {
		out.disturb(vs.noise)
	}

	diffuse, specular := in.get(driver.Diffuse, splat(1)), in.get(driver.Specular, vec{w: 1})
	out.varyings[fogVarying].x = vs.fog.atVertex(e.position, specular.w)
	if vs.lit {
		diffuse, specular = vs.lighting.shade(e, diffuse, specular)
	}
	out.varyings[diffuseVarying], out.varyings[specularVarying] = diffuse.saturate(), specular.saturate()
	for stage := range vs.coords {
		if vs.sampled.has(stage) {
			out.varyings[coordVarying+stage] = vs.coords[stage].evaluate(in, e)
		}
	}
	out.pointSize = vs.pointSize(in, e)
}

// toCamera tweens or blends a vertex, and measures it against the clip planes on the way.
func (vs *vertexStage) toCamera(out *vertex, in input) (e eye) {
	p, n := in.get(driver.Position, vec{}), in.get(driver.Normal, vec{})
	if vs.tween {
		t := vs.Render[d3d9.RS_TWEENFACTOR].Float()
		if p = p.lerp(in.get(driver.Position2, p), t); vs.Layout.Has(driver.Normal) {
			n = n.lerp(in.get(driver.Normal2, n), t)
		}
	}
	p.w = 1

	indices, weights := [4]uint8{0, 1, 2, 3}, mgl32.Vec4{}
	if vs.indexed {
		indices = in.draw.FetchIndices(vs.Layout.Elements[driver.BlendIndices], in.number)
	}
	if vs.weights > 0 {
		weights = in.get(driver.BlendWeights, vec{}).array()
	}
	weights[vs.weights] = 1
	for _, w := range weights[:vs.weights] {
		weights[vs.weights] -= w
	}
	var world vec
	for i, index := range indices[:vs.weights+1] {
		e.position = e.position.plus(weights[i], p.times(&vs.worldView[index]))
		e.normal = e.normal.plus(weights[i], n.rotate(&vs.normalMatrix[index]))
		if vs.planes != 0 {
			world = world.plus(weights[i], p.times(&vs.World[index]))
		}
	}
	if vs.Render[d3d9.RS_NORMALIZENORMALS].Bool() {
		e.normal = e.normal.unit3()
	}
	for i := 0; vs.planes>>i != 0; i++ {
		plane := vecOf(vs.ClipPlanes[i])
		out.planes[i] = plane.dot3(world) + mul(plane.w, world.w)
	}
	return e
}

// toPixels applies the viewport to a clip-space position, without dividing by w.
func toPixels(clip vec, v *driver.Viewport) position {
	x, y, w := float64(clip.x), float64(clip.y), float64(clip.w)
	return position{
		x: mul(float64(v.X), w) + mul(w+x, float64(v.Width)/2),
		y: mul(float64(v.Y), w) + mul(w-y, float64(v.Height)/2),
		z: float64(clip.z),
		w: w,
	}
}

func (vs *vertexStage) pointSize(in input, e eye) float32 {
	r := &vs.Render
	size := in.get(driver.PointSize, vec{x: r[d3d9.RS_POINTSIZE].Float()}).x
	if r[d3d9.RS_POINTSCALEENABLE].Bool() && !vs.Layout.Transformed {
		d := e.position.length3()
		scale := vec{r[d3d9.RS_POINTSCALE_A].Float(), r[d3d9.RS_POINTSCALE_B].Float(), r[d3d9.RS_POINTSCALE_C].Float(), 0}
		size *= float32(vs.Viewport.Height) / sqrt(max(scale.dot3(vec{1, d, d * d, 0}), tiny))
	}
	largest := clamp(r[d3d9.RS_POINTSIZE_MAX].Float(), 0, driver.MaxPointSize)
	return clamp(size, clamp(r[d3d9.RS_POINTSIZE_MIN].Float(), 0, largest), largest)
}

// export returns a vertex as ProcessVertices writes it.
func (vs *vertexStage) export(v *vertex) driver.ProcessedVertex {
	depth := depthRangeOf(vs.State).apply(v.z / v.w)
	out := driver.ProcessedVertex{
		Position:  mgl32.Vec4{float32(v.x / v.w), float32(v.y / v.w), float32(depth), float32(1 / v.w)},
		Diffuse:   v.varyings[diffuseVarying].rgba(),
		Specular:  v.varyings[specularVarying].rgba(),
		PointSize: v.pointSize,
	}
	if vs.fog.source == fogFromVertex {
		out.Specular.A = v.varyings[fogVarying].x
	}
	for stage := range out.TexCoords {
		out.TexCoords[stage] = v.varyings[coordVarying+stage].array()
	}
	return out
}
