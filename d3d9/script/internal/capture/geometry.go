package capture

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
)

// buffer is the script's copy of a buffer, which holds only the words that draws have read.
type buffer struct {
	name     string
	wordSize int
	written  []bool // by word
	streamed bool   // it is filled during the frame, and not before
	stale    bool   // it is not streamed, and the program has rewritten a part that was used
}

func (b *buffer) changed(start, end int) {
	words := b.written[start/b.wordSize : (end+b.wordSize-1)/b.wordSize]
	b.stale = b.stale || !b.streamed && slices.Contains(words, true)
	clear(words)
}

// A rangeWriter writes some bytes of a buffer as a list.
type rangeWriter func(out *text, start, end int)

// useBuffer makes sure that the script's buffer holds the bytes from start to end. The indexSize is 0 for vertices.
func (r *Recorder) useBuffer(source *driver.Buffer, indexSize, start, end int, write rangeWriter) string {
	b := r.buffers[source]
	if b == nil || b.stale {
		b = r.newBuffer(len(source.Data), indexSize, b != nil || source.Lifetime == driver.Dynamic)
		r.buffers[source] = b
	}
	out := r.setUp
	if b.streamed {
		out = r.frame
	}
	for word, last := start/b.wordSize, (end-1)/b.wordSize; word <= last; word++ {
		first := word
		for ; word <= last && !b.written[word]; word++ {
			b.written[word] = true
		}
		if word > first {
			out.print("WriteBuffer(%s, %d, ", b.name, first*b.wordSize)
			write(out, first*b.wordSize, word*b.wordSize)
			out.line(", 0);")
		}
	}
	return b.name
}

func (r *Recorder) newBuffer(size, indexSize int, streamed bool) *buffer {
	b := &buffer{wordSize: cmp.Or(indexSize, 4), streamed: streamed}
	b.written = make([]bool, (size+b.wordSize-1)/b.wordSize)
	size = len(b.written) * b.wordSize
	usage, pool := "D3DUSAGE_WRITEONLY", "D3DPOOL_MANAGED"
	if streamed {
		usage, pool = usage+" | D3DUSAGE_DYNAMIC", "D3DPOOL_DEFAULT"
	}
	if indexSize == 0 {
		b.name = r.newName("vertices")
		r.setUp.line("%s = CreateVertexBuffer(%d, %s, 0, %s);", b.name, size, usage, pool)
	} else {
		b.name = r.newName("indices")
		r.setUp.line("%s = CreateIndexBuffer(%d, %s, D3DFMT_INDEX%d, %s);", b.name, size, usage, 8*indexSize, pool)
	}
	return b
}

// vertices writes the bytes of a stream from start to end, with zeros past the buffer's end.
// Floats are written as floats and all else in hexadecimal, either of which reads back exactly.
func (t *text) vertices(layout *driver.Layout, stream int, source driver.Stream, start, end int) {
	stride := cmp.Or(source.Stride, int(layout.Extents[stream]))
	skipped := max(-source.Offset, 0) // the device copies an UP draw's data from its least vertex on
	isFloat := make([]bool, stride)
	for _, e := range layout.Elements {
		if int(e.Stream) == stream && d3d9.DeclType(e.Type) <= d3d9.DECLTYPE_FLOAT4 {
			for i := range int(e.Components) {
				isFloat[(source.Offset+skipped+int(e.Offset)+4*i)%stride] = true
			}
		}
	}
	data := source.Buffer.Data
	t.list((end-start+3)/4, max(stride/4, 3), func(dst []byte, i int) []byte {
		var word [4]byte
		at := start + 4*i
		if at >= skipped {
			copy(word[:], data[min(at-skipped, len(data)):])
		}
		w := driver.Word(binary.LittleEndian.Uint32(word[:]))
		if isFloat[at%stride] && finite(w) {
			return appendFloat(dst, w.Float())
		}
		return appendHex(dst, word[:])
	})
}

// indices writes count indices from first on, each less base.
func (t *text) indices(d *driver.Draw, first, count, base int) {
	all := driver.Draw{Indices: d.Indices, IndexSize: d.IndexSize, First: first, BaseVertex: -base}
	t.list(count, 24, func(dst []byte, i int) []byte { return strconv.AppendInt(dst, int64(all.VertexAt(i)), 10) })
}

func (r *Recorder) setVertexFormat() {
	fvf := r.dev.GetFVF()
	if fvf != 0 {
		r.set(&r.have.format, "SetFVF(%s);", constant(names.FVF, fvf))
		return
	}
	declaration := r.dev.GetVertexDeclaration()
	if r.declarations[declaration] == "" {
		r.declarations[declaration] = r.newName("declaration")
		r.setUp.line("%s = VertexDeclaration({", r.declarations[declaration])
		for _, e := range declaration.GetDeclaration() {
			r.setUp.line("\t{%d, %d, D3D%v, D3D%v, D3D%v, %d},", e.Stream, e.Offset, e.Type, e.Method, e.Usage, e.UsageIndex)
		}
		r.setUp.line("});")
	}
	r.set(&r.have.format, "SetVertexDeclaration(%s);", r.declarations[declaration])
}

// useStreams sets the streams that have buffers, and returns the one that has an UP draw's data, or -1.
func (r *Recorder) useStreams(layout *driver.Layout, d *driver.Draw) (user int) {
	user = -1
	for i, n := range layout.Sources[:layout.StreamCount] {
		s := d.Streams[i]
		switch {
		case s.Buffer.Lifetime != driver.Transient:
			first, last := r.elementsRead(d, s, n)
			end := s.Offset + last*s.Stride + max(s.Stride, int(layout.Extents[i]))
			name := r.useBuffer(s.Buffer, 0, s.Offset+first*s.Stride, min(end, len(s.Buffer.Data)),
				func(out *text, start, end int) { out.vertices(layout, i, s, start, end) })
			r.set(&r.have.streams[n], "SetStreamSource(%d, %s, %d, %d);", n, name, s.Offset, s.Stride)
		case s.Stride == 0:
			r.set(&r.have.streams[n], "SetStreamSource(%d, NULL, 0, 0);", n)
		default:
			user = i
		}
	}
	return user
}

func (r *Recorder) draw(layout *driver.Layout, d *driver.Draw) {
	r.setVertexFormat()
	r.setFrequencies(layout, d)
	user, primitive, count := r.useStreams(layout, d), constant(names.PrimitiveType, d.Primitive), primitives(d)
	switch {
	case d.Indices == nil && user < 0:
		r.frame.line("DrawPrimitive(%s, %d, %d);", primitive, d.First, count)
	case d.Indices == nil:
		r.frame.print("DrawPrimitiveUP(%s, %d, ", primitive, count)
		r.userVertices(layout, d, user, 0)
	case d.Indices.Lifetime == driver.Transient:
		skipped := 0
		if layout.StreamCount == 1 && user == 0 {
			skipped = d.MinVertex
		}
		r.frame.print("DrawIndexedPrimitiveUP(%s, 0, %d, %d, ", primitive, d.MaxVertex+1-skipped, count)
		r.frame.indices(d, 0, d.Count, skipped)
		r.frame.print(", D3DFMT_INDEX%d, ", 8*d.IndexSize)
		r.userVertices(layout, d, user, skipped)
		r.have.indices = ""
	default:
		size := d.IndexSize
		name := r.useBuffer(d.Indices, size, d.First*size, (d.First+d.Count)*size,
			func(out *text, start, end int) { out.indices(d, start/size, (end-start)/size, 0) })
		r.set(&r.have.indices, "SetIndices(%s);", name)
		r.frame.line("DrawIndexedPrimitive(%s, %d, %d, %d, %d, %d);",
			primitive, d.BaseVertex, d.MinVertex-d.BaseVertex, d.MaxVertex-d.MinVertex+1, d.First, count)
	}
}

// userVertices ends an UP draw with its data and stride.
func (r *Recorder) userVertices(layout *driver.Layout, d *driver.Draw, stream, skipped int) {
	r.have.streams[0] = ""
	if stream < 0 { // the pipeline reads nothing of stream 0
		r.frame.line("{0}, 4);")
		return
	}
	source := d.Streams[stream]
	size := max(source.Stride, r.dev.GetVertexDeclaration().VertexSize(0))
	r.frame.vertices(layout, stream, source, skipped*source.Stride, d.MaxVertex*source.Stride+size)
	r.frame.line(", %d);", source.Stride)
}

func primitives(d *driver.Draw) int {
	switch d3d9.PrimitiveType(d.Primitive) {
	case d3d9.PT_POINTLIST:
		return d.Count
	case d3d9.PT_LINELIST:
		return d.Count / 2
	case d3d9.PT_LINESTRIP:
		return d.Count - 1
	case d3d9.PT_TRIANGLELIST:
		return d.Count / 3
	}
	return d.Count - 2
}
