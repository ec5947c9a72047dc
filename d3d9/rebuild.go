package d3d9

import (
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/tessellate"
	"github.com/go-gl/mathgl/mgl32"
)

// A draw that no renderer can take as it stands is rebuilt: its vertices are decoded to floats,
// changed here, and drawn from one stream. That serves N-patches and divided streams.

// rebuilder is the memory of such draws.
type rebuilder struct {
	inputs   []driver.Input // those that a rebuilt vertex has, in order
	corners  [3][]mgl32.Vec4
	mesh     tessellate.Mesh
	vertices []mgl32.Vec4
	source   driver.Rebuilt
	draw     driver.Draw
	buffers  [2]driver.Buffer
}

// dividesStreams reports whether a draw's streams obey frequencies that have no flag.
func (d *Device) dividesStreams(draw *driver.Draw) bool {
	s := &d.state
	if !s.hasFrequencies || !d.software || draw.Indices != nil {
		return false
	}
	return s.VertexShader != nil && s.VertexShader.Version == bytecode.VS30
}

// divisorOf returns what the vertex number is divided by in one of the device's streams.
func (s *settings) divisorOf(stream uint8) int {
	if s.frequencies[stream]&frequencyFlags != 0 {
		return 1
	}
	return s.frequencies[stream].number()
}

func (r *rebuilder) start(layout *driver.Layout, draw *driver.Draw) {
	r.source = driver.Rebuilt{Layout: layout, Draw: draw}
	r.inputs = r.inputs[:0]
	for in := range driver.Inputs {
		if layout.Has(in) {
			r.inputs = append(r.inputs, in)
		}
	}
}

// decode appends the elements of one vertex.
func (d *Device) decode(to []mgl32.Vec4, draw *driver.Draw, vertex int) []mgl32.Vec4 {
	layout := d.rebuilder.source.Layout
	for _, in := range d.rebuilder.inputs {
		e, number := layout.Elements[in], vertex
		if d.dividesStreams(draw) {
			number /= d.state.divisorOf(layout.Sources[e.Stream])
		}
		v := mgl32.Vec4{3: 1}
		if layout.Has(in) {
			v = draw.Fetch(e, number)
		}
		if in == driver.BlendIndices && !layout.Shaded {
			for i, index := range draw.FetchIndices(e, number) {
				v[i] = float32(index)
			}
		}
		to = append(to, v)
	}
	return to
}

// drawDivided draws without indices, so the rebuilt vertices keep their primitive type.
func (d *Device) drawDivided(draw *driver.Draw) error {
	r := &d.rebuilder
	r.start(d.state.Layout, draw)
	if draw.Count > maxDividedVertices {
		return invalid("%d vertices are more than the %d that divided streams allow", draw.Count, maxDividedVertices)
	}
	r.vertices = r.vertices[:0]
	for i := range draw.Count {
		r.vertices = d.decode(r.vertices, draw, draw.VertexAt(i))
	}
	r.draw = driver.Draw{Primitive: draw.Primitive, Count: draw.Count, MaxVertex: draw.Count - 1}
	return d.drawRebuilt(r.vertices)
}

const maxDividedVertices = 1 << 20

// drawRebuilt draws the rebuilder's draw from vertices that have one vector for each input.
func (d *Device) drawRebuilt(vertices []mgl32.Vec4) error {
	const vectorSize = 16
	s, r := &d.state, &d.rebuilder
	given := s.Layout
	l := driver.Layout{Shaded: given.Shaded}
	for element, in := range r.inputs {
		kind := driver.Float4
		if !given.Shaded {
			kind = driver.Float1 + driver.ElementType(given.Elements[in].Components-1)
		}
		if !given.Shaded || in < driver.ShaderInputs {
			l.Add(in, 0, element*vectorSize, kind)
		}
	}
	r.buffers[0] = driver.Buffer{Data: Bytes(vertices), Lifetime: driver.Transient}
	r.draw.Streams[0] = driver.Stream{Buffer: &r.buffers[0], Stride: len(r.inputs) * vectorSize}
	r.draw.Instances, r.draw.Rebuilt = 1, &r.source

	store(s, &s.Layout, d.intern(l), driver.DirtyProgram)
	err := d.submit(&r.draw)
	store(s, &s.Layout, given, driver.DirtyProgram)
	r.source.Piece++
	return err
}
