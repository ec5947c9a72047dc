package agree

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/internal/pixel"
)

// vertexFormat is what the vertices of a look hold.
type vertexFormat struct {
	elements    []element
	fvf         []string // the flags that describe the elements, if declared is not set
	declared    bool
	streams     []int // the numbers of those in use; the first is 0
	perInstance int   // the stream that holds instances, or 0 for none
	transformed bool
	palette     []int // the world matrices in use
	sets        []coordinateSet
}

type coordinateSet struct {
	components int
	positive   bool // so any component can be a divisor
}

type element struct {
	usage  string
	index  int
	kind   string // a D3DDECLTYPE
	stream int
	values func(at point) []float64
}

// point is a place in the scene, which is in view from about -1 to 1 on each axis.
type point struct{ x, y, z float64 }

// packings says how each type that is not a list of floats is stored.
var packings = map[string]struct {
	components, bits int
	scale            float64 // of 1; 0 for half floats
}{
	"D3DCOLOR": {4, 8, 255}, "UBYTE4": {4, 8, 1}, "UBYTE4N": {4, 8, 255},
	"SHORT2": {2, 16, 1}, "SHORT4": {4, 16, 1}, "SHORT2N": {2, 16, 32767}, "SHORT4N": {4, 16, 32767},
	"USHORT2N": {2, 16, 65535}, "USHORT4N": {4, 16, 65535}, "FLOAT16_2": {2, 16, 0}, "FLOAT16_4": {4, 16, 0},
}

func (e element) components() int {
	if p, packed := packings[e.kind]; packed {
		return p.components
	}
	return int(e.kind[len("FLOAT")] - '0')
}

func (e element) words() int {
	if p, packed := packings[e.kind]; packed {
		return p.components * p.bits / 32
	}
	return e.components()
}

// encode returns the element's words for one vertex.
func (e element) encode(at point) []string {
	values := e.values(at)
	p, packed := packings[e.kind]
	if !packed {
		return repeat(e.words(), func(i int) string { return literal(values[i]) })
	}
	if e.kind == "D3DCOLOR" {
		if e.usage == "BLENDINDICES" {
			p.scale = 1
		}
		values[0], values[2] = values[2], values[0]
	}
	var bits uint64
	for i, v := range values[:p.components] {
		field := uint64(int64(math.Round(v * p.scale)))
		if p.scale == 0 {
			field = uint64(pixel.FloatToHalf(float32(v)))
		}
		bits |= field & (1<<p.bits - 1) << (i * p.bits)
	}
	return repeat(e.words(), func(i int) string { return literal(hex(uint32(bits >> (32 * i)))) })
}

// add appends an element. An FVF has it as the first of the kinds, and a declaration as any.
func (w *writer) add(flag, usage string, index int, kinds string, values func(point) []float64) element {
	f := &w.vertices
	e := element{usage: usage, index: index, kind: strings.Fields(kinds)[0], values: values}
	if f.declared && w.chance(0.5) {
		e.kind = w.oneOf("", kinds)
	}
	if len(f.elements) > 0 {
		e.stream = pick(w, f.streams...)
	}
	f.elements = append(f.elements, e)
	if flag != "" {
		f.fvf = append(f.fvf, "D3DFVF_"+flag)
	}
	return e
}

func (w *writer) chooseVertexFormat() {
	w.vertices = vertexFormat{declared: w.chance(0.4), streams: []int{0}, transformed: w.chance(0.2), palette: []int{0}}
	f := &w.vertices
	if f.declared {
		f.streams = pick(w, []int{0}, []int{0, 1}, []int{0, 2, 15})
	}
	anywhere := func(lo, hi float64) func(point) []float64 {
		return func(point) []float64 { return w.floats(4, lo, hi) }
	}
	position := func(p point) []float64 { return []float64{p.x, p.y, p.z, w.between(0.5, 2)} }
	normal := func(point) []float64 { return []float64{w.around(0.7), w.around(0.7), w.between(-1, 0.1), 0} }
	const normals = "FLOAT3 FLOAT4 SHORT4N FLOAT16_4"
	switch {
	case f.transformed:
		w.add("XYZRHW", "POSITIONT", 0, "FLOAT4", w.screenPosition())
	case w.chance(0.3):
		w.add("", "POSITION", 0, "FLOAT3", position)
		w.skinning()
	default:
		w.add("XYZ", "POSITION", 0, "FLOAT3 FLOAT3 FLOAT4 FLOAT16_4", position)
		if f.declared && w.chance(0.4) {
			w.add("", "POSITION", 1, "FLOAT3", func(p point) []float64 { return position(point{p.x + w.around(0.1), p.y * 0.9, -p.z}) })
			if w.chance(0.7) {
				w.add("", "NORMAL", 1, normals, normal)
			}
			w.mode(func() { w.render("VERTEXBLEND", w.oneOf("D3DVBF_", "TWEENING TWEENING TWEENING DISABLE")) })
			w.value(func() { w.render("TWEENFACTOR", w.between(-0.2, 1.2)) })
		}
	}
	if !f.transformed && w.chance(0.85) {
		w.add("NORMAL", "NORMAL", 0, normals, normal)
	}
	if w.chance(0.15) {
		w.add("PSIZE", "PSIZE", 0, "FLOAT1", anywhere(0.5, 14))
	}
	for i, color := range []string{"DIFFUSE", "SPECULAR"} {
		if w.chance(0.85 - 0.3*float64(i)) {
			w.add(color, "COLOR", i, "D3DCOLOR D3DCOLOR FLOAT3 FLOAT4 UBYTE4N USHORT4N FLOAT16_4", anywhere(0, 1-0.3*float64(i)))
		}
	}
	for i := range pick(w, 0, 1, 1, 1, 2, 2, 3, 8) {
		size := pick(w, 1, 2, 2, 2, 2, 3, 3, 4)
		kinds, span := fmt.Sprint("FLOAT", size, " FLOAT16_2 FLOAT16_4 SHORT2 SHORT4"), pick(w, [2]float64{-1.5, 2.5}, [2]float64{-0.4, 1.4})
		positive := w.chance(0.4)
		if positive {
			kinds, span = fmt.Sprint("FLOAT", size, " SHORT2N USHORT2N USHORT4N UBYTE4N D3DCOLOR"), [2]float64{0.2, 1}
		}
		e := w.add(fmt.Sprintf("TEXCOORDSIZE%d(%d)", size, i), "TEXCOORD", i, kinds, anywhere(span[0], span[1]))
		f.sets = append(f.sets, coordinateSet{e.components(), positive})
	}
	f.fvf = append(f.fvf, fmt.Sprint("D3DFVF_TEX", len(f.sets)))
}

// screenPosition often puts vertices on a coarse grid, where edges pass through pixel centres.
func (w *writer) screenPosition() func(point) []float64 {
	steps, flat := pick(w, 1., 2, 16, 10000), w.chance(0.4)
	return func(p point) []float64 {
		snap := func(v float64, size int) float64 { return math.Round((v+1)/2*float64(size)*steps) / steps }
		rhw := w.between(0.25, 1)
		if flat {
			rhw = pick(w, 1., 1, 1, 0)
		}
		return []float64{snap(p.x, w.width), snap(-p.y, w.height), 0.5 + 0.8*p.z, rhw}
	}
}

// skinning adds weights and indices, which need not suit the render states.
func (w *writer) skinning() {
	f := &w.vertices
	weights, indexed := w.count(0, 3), w.chance(0.6)
	if !indexed {
		weights = max(weights, 1)
	}
	f.palette = []int{0, 1, 2, 3}
	if indexed && w.chance(0.7) {
		f.palette = append(f.palette, repeat(w.count(1, 10), func(int) int { return pick(w, 255, w.IntN(256), w.IntN(256)) })...)
	}
	palette, betas := f.palette, weights
	if weights > 0 {
		least := pick(w, 0, 0, -0.2)
		kinds := fmt.Sprint("FLOAT", weights)
		if least == 0 {
			kinds += " D3DCOLOR UBYTE4N FLOAT16_4"
		}
		w.add("", "BLENDWEIGHT", 0, kinds, func(point) []float64 { return w.floats(4, least, 1.2/float64(weights+1)) })
	}
	if indexed {
		kind := "UBYTE4"
		if weights != 1 && w.chance(0.3) { // with one weight, that FVF means something else
			kind = "D3DCOLOR"
		}
		w.add("LASTBETA_"+kind, "BLENDINDICES", 0, kind+" D3DCOLOR FLOAT4 SHORT4", func(point) []float64 {
			return repeat(4, func(int) float64 { return float64(pick(w, palette...)) })
		})
		betas++
	}
	f.fvf = append(f.fvf, fmt.Sprint("D3DFVF_XYZB", betas))
	w.mode(func() {
		n := pick(w, weights, weights, weights, w.count(0, 3))
		w.render("VERTEXBLEND", fmt.Sprintf("D3DVBF_%dWEIGHTS", n))
	})
	w.mode(func() { w.render("INDEXEDVERTEXBLENDENABLE", indexed != w.chance(0.1)) })
}

func (w *writer) declareVertices() {
	f := &w.vertices
	f.streams = slices.DeleteFunc(f.streams, func(stream int) bool { return f.stride(stream) == 0 })
	if !f.declared {
		w.call("SetFVF", strings.Join(f.fvf, " | "))
		return
	}
	var elements []string
	for _, stream := range f.streams {
		offset := 0
		for _, e := range f.elements {
			if e.stream == stream {
				elements = append(elements, list[any](stream, offset, "D3DDECLTYPE_"+e.kind, "D3DDECLMETHOD_DEFAULT", "D3DDECLUSAGE_"+e.usage, e.index))
				offset += 4 * e.words()
			}
		}
	}
	w.call("SetVertexDeclaration", apply("VertexDeclaration", list(elements...)))
}

func (f *vertexFormat) stride(stream int) (bytes int) {
	for _, e := range f.elements {
		if e.stream == stream {
			bytes += 4 * e.words()
		}
	}
	return bytes
}
