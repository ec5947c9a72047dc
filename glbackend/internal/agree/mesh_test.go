package agree

import (
	"math"
	"slices"
)

// patch is a square of the scene: its centre and half its side.
type patch struct{ x, y, size float64 }

// topology lays primitives out over a patch, so that they are seldom slivers.
type topology struct {
	name      string
	corners   int
	connected bool
	place     func(w *writer, i, n int) (x, y float64) // of vertex i of n, from -1 to 1
}

func scattered(w *writer, _, _ int) (x, y float64) { return w.around(1), w.around(1) }

func onCircle(w *writer, turns, jitter float64) (x, y float64) {
	y, x = math.Sincos(2*math.Pi*turns + w.around(jitter))
	return 1.2 * x, 1.2 * y
}

var (
	points    = []topology{{"POINTLIST", 1, false, scattered}}
	lines     = []topology{{"LINELIST", 2, false, scattered}, {"LINESTRIP", 2, true, scattered}}
	triangles = []topology{
		{"TRIANGLELIST", 3, false, func(w *writer, i, _ int) (x, y float64) {
			turn := float64(i%3) / 3 * float64(1-i/3%2*2) // every other one faces away
			return onCircle(w, turn+0.15*float64(i/3), 0.25)
		}},
		{"TRIANGLESTRIP", 3, true, func(w *writer, i, n int) (x, y float64) {
			return 2*float64(i/2)/float64((n-1)/2) - 1 + w.around(0.6/float64(n)), float64(2*(i%2)-1) + w.around(0.15)
		}},
		{"TRIANGLEFAN", 3, true, func(w *writer, i, n int) (x, y float64) {
			return onCircle(w, 0.125-float64(i)/float64(n), 1/float64(n))
		}},
	}
)

type mesh struct {
	primitive string
	count     int
	vertices  []map[int][]string // by stream, the words of each
	indices   []int              // nil if it has none
}

// A backend may copy a mesh of a few vertices, and draw a dense one from its buffers.
const (
	leastDense   = 18
	mostVertices = 27
)

// mesh makes one that is dense with probability p.
func (w *writer) mesh(at patch, p float64) mesh {
	t := pick(w, w.primitives...)
	m := mesh{primitive: "D3DPT_" + t.name, count: w.count(1, 4)}
	if t.corners < 3 && at.size > 0.5 {
		m.count *= 3
	}
	if w.chance(p) {
		if m.count = w.count(leastDense, mostVertices-2); !t.connected {
			m.count /= t.corners
		}
	}
	n := m.count * t.corners
	if t.connected {
		n = m.count + t.corners - 1
	}
	order := repeat(n, func(i int) int { return i })
	if w.chance(0.5) {
		order = w.Perm(n)
		m.indices = order
	}
	mirror, depth, relief := pick(w, 1., 1, -1), w.around(0.3), pick(w, 0.1, 0.5)
	m.vertices = make([]map[int][]string, n)
	for i, slot := range order {
		x, y := t.place(w, i, n)
		p := point{at.x + mirror*at.size*x, at.y + at.size*y, depth + at.size*w.around(relief)}
		if at.size > 0.5 && w.chance(0.01) {
			p.z = -4 // behind the eye
		}
		m.vertices[slot] = map[int][]string{}
		for _, e := range w.vertices.elements {
			m.vertices[slot][e.stream] = append(m.vertices[slot][e.stream], e.encode(p)...)
		}
	}
	return m
}

// data returns the words of one stream, with some unused ones after each vertex.
func (m mesh) data(stream, padding int) (words []string) {
	for _, v := range m.vertices {
		words = append(append(words, v[stream]...), unused(padding)...)
	}
	return words
}

func unused(words int) []string { return slices.Repeat([]string{"0x7f"}, words) }

func (w *writer) indexFormat() string { return w.oneOf("D3DFMT_INDEX", "16 32") }

// drawFromMemory uses the UP calls, which supply stream 0 alone.
func (w *writer) drawFromMemory(m mesh) {
	f := &w.vertices
	w.lines = append(w.lines, w.instances(m)...)
	for _, stream := range f.streams[1:] {
		w.call("SetStreamSource", stream, apply("VertexBuffer", list(m.data(stream, 0)...)), 0, f.stride(stream))
	}
	padding := pick(w, 0, 0, 0, 1)
	data, stride := list(m.data(0, padding)...), f.stride(0)+4*padding
	if m.indices == nil {
		w.call("DrawPrimitiveUP", m.primitive, m.count, data, stride)
	} else {
		w.call("DrawIndexedPrimitiveUP", m.primitive, 0, len(m.vertices), m.count, list(m.indices...), w.indexFormat(), data, stride)
	}
}

// storedMesh is a mesh in buffers of its own, as the lines that bind and draw it.
type storedMesh []string

func (w *writer) drawStored(m storedMesh) { w.lines = append(w.lines, m...) }
func (w *writer) drawFromBuffers(m mesh)  { w.drawStored(w.store(m)) }

func (w *writer) store(m mesh) (stored storedMesh) {
	first := pick(w, 0, 0, 2)
	stored = w.instances(m)
	for _, stream := range w.vertices.streams {
		offset, padding := pick(w, 0, 0, 3), pick(w, 0, 0, 1)
		stride := w.vertices.stride(stream) + 4*padding
		buffer := w.define("vertices", "VertexBuffer", list(append(unused(offset+first*stride/4), m.data(stream, padding)...)...))
		if stream != 0 && w.chance(0.05) {
			stride, offset = 0, offset+first*stride/4 // every vertex reads the first one's data
		} else if stream != 0 && stream == w.vertices.perInstance {
			offset += first * stride / 4 // the first vertex does not move it
		}
		stored = append(stored, apply("SetStreamSource", stream, buffer, 4*offset, stride)+";")
	}
	if m.indices == nil {
		return append(stored, apply("DrawPrimitive", m.primitive, first, m.count)+";")
	}
	start, base := pick(w, 0, 0, 5), pick(w, first, 0, -3)
	indices := repeat(len(m.indices), func(i int) int { return m.indices[i] + first - base })
	buffer := w.define("indices", "IndexBuffer", w.indexFormat(), list(append(make([]int, start), indices...)...))
	return append(stored, apply("SetIndices", buffer)+";",
		apply("DrawIndexedPrimitive", m.primitive, base, first-base, len(m.vertices), start, m.count)+";")
}

// ring is a set of buffers that meshes are written into one after another.
type ring struct {
	vertices       map[int]string // by stream
	indices        string
	dynamic        bool
	capacity, used int // in vertices
}

func (w *writer) newRing() *ring {
	r := &ring{vertices: map[int]string{}, dynamic: w.chance(0.7), capacity: pick(w, mostVertices, 60, 400)}
	usage, pool := "0", "D3DPOOL_MANAGED"
	if r.dynamic {
		usage, pool = "D3DUSAGE_DYNAMIC | D3DUSAGE_WRITEONLY", "D3DPOOL_DEFAULT"
	}
	for _, stream := range w.vertices.streams {
		stride := w.vertices.stride(stream)
		r.vertices[stream] = w.define("vertices", "CreateVertexBuffer", r.capacity*stride, usage, 0, pool)
		w.call("SetStreamSource", stream, r.vertices[stream], 0, stride)
	}
	r.indices = w.define("indices", "CreateIndexBuffer", 2*r.capacity, usage, "D3DFMT_INDEX16", pool)
	w.call("SetIndices", r.indices)
	return r
}

func (w *writer) drawFromRing(r *ring, m mesh) {
	w.lines = append(w.lines, w.instances(m)...)
	flags := "D3DLOCK_NOOVERWRITE"
	if r.used+len(m.vertices) > r.capacity {
		r.used, flags = 0, pick(w, "D3DLOCK_DISCARD", "D3DLOCK_DISCARD", "0")
	}
	if !r.dynamic {
		flags = "0"
	}
	for _, stream := range w.vertices.streams {
		w.call("WriteBuffer", r.vertices[stream], r.used*w.vertices.stride(stream), list(m.data(stream, 0)...), flags)
	}
	if m.indices == nil {
		w.call("DrawPrimitive", m.primitive, r.used, m.count)
	} else {
		// Indices always discard, since a mesh without any may have started the ring afresh.
		w.call("WriteBuffer", r.indices, 2*r.used, list(m.indices...), map[bool]string{true: "D3DLOCK_DISCARD", false: "0"}[r.dynamic])
		w.call("DrawIndexedPrimitive", m.primitive, r.used, 0, len(m.vertices), r.used, m.count)
	}
	r.used += len(m.vertices)
}
