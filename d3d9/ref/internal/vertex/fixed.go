package vertex

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/go-gl/mathgl/mgl32"
)

// fixedFunction is the state of transform, lighting and texture coordinates.
type fixedFunction struct {
	view, projection mgl32.Mat4
	worlds           []mgl32.Mat4 // those after them are the identity

	weights     int // stored ones; there is one matrix more
	indexed     bool
	tweens      bool
	tweenFactor float32
	normalizes  bool

	lit      bool
	lighting lighting
	coords   []CoordSource // for the signature's texture coordinates, in order
}

func (f *fixedFunction) prepare(s *driver.State, signature *Signature, shared *Shared) {
	f.coords = f.coords[:0]
	for _, varying := range signature.Varyings {
		if varying.Usage == bytecode.UsageTexCoord {
			f.coords = append(f.coords, CoordSourceOf(s, varying.Index))
		}
	}
	f.lit = !s.Layout.Transformed && s.Render[d3d9.RS_LIGHTING].Bool()
	if s.Layout.Transformed {
		return
	}
	f.view, f.projection = s.View, s.Projection
	f.normalizes = s.Render[d3d9.RS_NORMALIZENORMALS].Bool()
	f.chooseBlending(s)
	if f.indexed {
		f.worlds = shared.worldsOf(s, driver.Worlds)
	} else {
		f.worlds = shared.worldsOf(s, f.weights+1)
	}
	if f.lit {
		f.lighting.prepare(s, shared.lightsOf(s))
	}
}

func (f *fixedFunction) chooseBlending(s *driver.State) {
	mode := d3d9.VertexBlendFlags(s.Render[d3d9.RS_VERTEXBLEND])
	f.tweens, f.tweenFactor = mode == d3d9.VBF_TWEENING, s.Render[d3d9.RS_TWEENFACTOR].Float()
	f.weights = 0
	if mode >= d3d9.VBF_1WEIGHTS && mode <= d3d9.VBF_3WEIGHTS && s.Layout.Has(driver.BlendWeights) {
		f.weights = int(mode)
	}
	blends := f.weights > 0 || mode == d3d9.VBF_0WEIGHTS
	f.indexed = blends && s.Render[d3d9.RS_INDEXEDVERTEXBLENDENABLE].Bool() && s.Layout.Has(driver.BlendIndices)
}

func (f *fixedFunction) world(index uint8) *mgl32.Mat4 {
	if int(index) < len(f.worlds) {
		return &f.worlds[index]
	}
	return &identity
}

// palette holds the products of the world matrices that vertices have used so far.
type palette struct {
	known   [driver.Worlds]bool
	entries [driver.Worlds]paletteEntry
}

type paletteEntry struct {
	worldView mgl32.Mat4
	normal    [3]mgl32.Vec4
}

func (p *palette) entry(f *fixedFunction, index uint8) *paletteEntry {
	if !p.known[index] {
		p.multiply(f, index)
	}
	return &p.entries[index]
}

func (p *palette) multiply(f *fixedFunction, index uint8) {
	e := &p.entries[index]
	e.worldView = matrix.Mul(f.world(index), &f.view)
	matrix.NormalTo(&e.normal, &e.worldView)
	p.known[index] = true
}

// eye is a vertex in camera space.
type eye struct{ position, normal exact.Vec }

func (st *Stage) runFixedFunction(out []Vertex, source *Source, refs []Ref, w *Workspace) {
	clear(w.palette.known[:])
	in := input{layout: st.layout, source: source}
	for i, ref := range refs {
		in.ref = ref
		var e eye
		if st.layout.Transformed {
			out[i].Position = homogeneous(in.get(driver.Position, exact.Vec{}))
		} else {
			st.toCamera(&e, &out[i], &in, &w.palette)
			out[i].Position = toPixels(e.position.Times(&st.fixed.projection), &st.viewport)
		}
		st.fillSlots(&out[i], &in, &e)
		out[i].PointSize = st.pointSize(&in, &e)
	}
}

// homogeneous takes a position whose w is 1/w.
func homogeneous(p exact.Vec) Position {
	w := 1.0
	if p.W != 0 {
		w = 1 / float64(p.W)
	}
	return Position{exact.Mul(float64(p.X), w), exact.Mul(float64(p.Y), w), exact.Mul(float64(p.Z), w), w}
}

// toCamera tweens or blends a vertex, and measures it against the clip planes on the way.
func (st *Stage) toCamera(e *eye, out *Vertex, in *input, matrices *palette) {
	f := &st.fixed
	position, normal := in.get(driver.Position, exact.Vec{}), in.get(driver.Normal, exact.Vec{})
	if f.tweens {
		position = position.Lerp(in.get(driver.Position2, position), f.tweenFactor)
		if st.layout.Has(driver.Normal) {
			normal = normal.Lerp(in.get(driver.Normal2, normal), f.tweenFactor)
		}
	}
	position.W = 1

	indices, weights := [4]uint8{0, 1, 2, 3}, [4]float32{1}
	if f.indexed {
		indices = in.blendIndices()
	}
	if f.weights > 0 {
		weights = withLastWeight(in.get(driver.BlendWeights, exact.Vec{}), f.weights)
	}
	var world exact.Vec
	for i, index := range indices[:f.weights+1] {
		e.add(weights[i], position, normal, matrices.entry(f, index))
		if len(st.planes) > 0 {
			world = world.Plus(weights[i], position.Times(f.world(index)))
		}
	}
	if f.normalizes {
		e.normal = e.normal.Unit3()
	}
	st.measurePlanes(out, world)
}

func (e *eye) add(weight float32, position, normal exact.Vec, by *paletteEntry) {
	e.position = e.position.Plus(weight, position.Times(&by.worldView))
	e.normal = e.normal.Plus(weight, normal.Rotate(&by.normal))
}

// withLastWeight adds the weight that brings the sum of the stored ones to 1.
func withLastWeight(stored exact.Vec, count int) [4]float32 {
	weights := stored.Array()
	last := float32(1)
	for _, weight := range weights[:count] {
		last -= weight
	}
	weights[count] = last
	return weights
}

func (st *Stage) fillSlots(out *Vertex, in *input, e *eye) {
	diffuse, specular := in.get(driver.Diffuse, exact.Splat(1)), in.get(driver.Specular, exact.Vec{W: 1})
	givenFog := specular.W
	if st.fixed.lit {
		diffuse, specular = st.fixed.lighting.shade(e, diffuse, specular)
	}
	coords := st.fixed.coords
	for i := range st.signature.Varyings {
		varying := &st.signature.Varyings[i]
		switch {
		case varying.Usage == bytecode.UsageTexCoord:
			out.set(varying, coords[0].evaluate(in, e))
			coords = coords[1:]
		case varying.Usage == bytecode.UsageColor && varying.Index == 0:
			out.set(varying, diffuse.Saturate())
		case varying.Usage == bytecode.UsageColor && varying.Index == 1:
			out.set(varying, specular.Saturate())
		case varying.Usage == FogFactor:
			out.set(varying, exact.Vec{X: st.fog.AtVertex(e.position, givenFog)})
		default:
			out.set(varying, interpret.Unwritten(varying.Usage, varying.Index))
		}
	}
}

func (st *Stage) pointSize(in *input, e *eye) float32 {
	size := st.points.usual
	if st.layout.Has(driver.PointSize) {
		size = in.get(driver.PointSize, exact.Vec{}).X
	}
	if st.points.scaled {
		divisor := attenuate(st.points.attenuation, e.position.Length3())
		size *= float32(st.viewport.Height) / exact.Sqrt(divisor)
	}
	return st.points.limit(size)
}

// attenuate returns the constant, linear and quadratic terms at a distance. It is never zero.
func attenuate(terms exact.Vec, distance float32) float32 {
	return max(terms.Dot3(exact.Vec{X: 1, Y: distance, Z: distance * distance}), exact.Tiny)
}
