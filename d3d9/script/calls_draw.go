package script

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

var drawCalls = []call{
	{"Clear(count, rects, flags, colour, z, stencil)",
		"`rects` is `NULL`, a rectangle or a list of them.",
		func(c *compiler) {
			rects := c.rectangles()
			flags, color, z, stencil := enum[d3d9.ClearFlags](c), enum[d3d9.Color](c), c.float(), enum[uint32](c)
			c.emit(func(p *Player) error { return p.dev.Clear(rects, flags, color, z, stencil) })
		}},
	{"SetFVF(fvf)", "", func(c *compiler) {
		fvf := enum[d3d9.FVF](c)
		c.emit(func(p *Player) error { return p.dev.SetFVF(fvf) })
	}},
	{"SetVertexDeclaration(declaration)", "The declaration may be `NULL`.", func(c *compiler) {
		n := c.object(aDeclaration, aNullReference)
		c.emit(func(p *Player) error { return p.dev.SetVertexDeclaration(p.resources[n].declaration) })
	}},
	{"SetStreamSource(stream, buffer, offset, stride)", "The buffer may be `NULL`.", func(c *compiler) {
		stream, n, offset, stride := c.int(), c.object(aVertexBuffer, aNullReference), c.int(), c.int()
		c.emit(func(p *Player) error { return p.dev.SetStreamSource(stream, p.resources[n].vertices, offset, stride) })
	}},
	{"SetStreamSourceFreq(stream, setting)", "Makes indexed draws repeat, for instancing.", func(c *compiler) {
		stream, setting := c.int(), enum[d3d9.StreamFrequency](c)
		c.emit(func(p *Player) error { return p.dev.SetStreamSourceFreq(stream, setting) })
	}},
	{"SetIndices(buffer)", "The buffer may be `NULL`.", func(c *compiler) {
		n := c.object(anIndexBuffer, aNullReference)
		c.emit(func(p *Player) error { return p.dev.SetIndices(p.resources[n].indices) })
	}},
	{"DrawPrimitive(type, startVertex, count)", "", func(c *compiler) {
		primitive, start, count := enum[d3d9.PrimitiveType](c), c.int(), c.int()
		c.emit(func(p *Player) error { return p.dev.DrawPrimitive(primitive, start, count) })
	}},
	{"DrawIndexedPrimitive(type, baseVertex, minIndex, numVertices, startIndex, count)", "", func(c *compiler) {
		primitive, base := enum[d3d9.PrimitiveType](c), int(int32(c.int()))
		minIndex, vertices, start, count := c.int(), c.int(), c.int(), c.int()
		c.emit(func(p *Player) error {
			return p.dev.DrawIndexedPrimitive(primitive, base, minIndex, vertices, start, count)
		})
	}},
	{"DrawPrimitiveUP(type, count, {data}, [stride])",
		"The stride defaults to the size of a vertex in stream 0.",
		func(c *compiler) {
			primitive, count := enum[d3d9.PrimitiveType](c), c.int()
			vertices := c.userVertices(verticesIn(primitive, count))
			c.emit(func(p *Player) error {
				stride, err := p.strideOf(vertices)
				if err != nil {
					return err
				}
				return p.dev.DrawPrimitiveUP(primitive, count, vertices.data, stride)
			})
		}},
	{"DrawIndexedPrimitiveUP(type, minIndex, numVertices, count, {indices}, format, {data}, [stride])",
		"The same.",
		drawIndexedUP},
	{"ProcessVertices(srcStart, dstIndex, count, buffer, [NULL], [flags])",
		"The buffer's FVF describes the output.",
		func(c *compiler) {
			start, index, count, n := c.int(), c.int(), c.int(), c.object(aVertexBuffer, aNullReference)
			c.null("the buffer's FVF describes the output")
			flags := enum[d3d9.ProcessVerticesFlags](c)
			c.emit(func(p *Player) error {
				return p.dev.ProcessVertices(start, index, count, p.resources[n].vertices, flags)
			})
		}},
}

// rectangles takes Clear's count and list.
func (c *compiler) rectangles() []d3d9.Rect {
	count, list := int64(c.next().Dword()), c.next()
	if list.IsNull() {
		return nil
	}
	items := []lang.Value{list}
	if !list.IsRecord() {
		items = list.Items()
	}
	if count > int64(len(items)) {
		list.Fail("the count is %d, and the list has %s", count, lang.Plural(len(items), "rectangle"))
	}
	rects := make([]d3d9.Rect, count)
	for i := range rects {
		rects[i] = lang.Decode[d3d9.Rect](items[i])
	}
	return rects
}

// verticesIn returns the vertices or indices that a draw reads, or 0 if the device will refuse it.
func verticesIn(primitive d3d9.PrimitiveType, count int) int {
	if count <= 0 || count > math.MaxInt32/3 {
		return 0
	}
	switch primitive {
	case d3d9.PT_POINTLIST:
		return count
	case d3d9.PT_LINELIST:
		return 2 * count
	case d3d9.PT_LINESTRIP:
		return count + 1
	case d3d9.PT_TRIANGLELIST:
		return 3 * count
	case d3d9.PT_TRIANGLESTRIP, d3d9.PT_TRIANGLEFAN:
		return count + 2
	}
	return 0
}

func drawIndexedUP(c *compiler) {
	primitive, minIndex, numVertices, count := enum[d3d9.PrimitiveType](c), c.int(), c.int(), c.int()
	list, format := c.next(), enum[d3d9.Format](c)
	size, used := indexSize(format), verticesIn(primitive, count)
	indices := list.Indices(size)
	if len(indices)/size < used {
		c.emit(func(*Player) error {
			return fmt.Errorf("the draw needs %d indices, and the list has %d", used, len(indices)/size)
		})
		return
	}
	vertices := c.userVertices(0)
	// Only a draw that fails can have an index past its list, so others are spared the search.
	explain := func(p *Player, refusal error) error {
		v := vertices
		for i := range used {
			var index [4]byte
			copy(index[:size], indices[i*size:])
			v.needed = max(v.needed, 1+int(min(binary.LittleEndian.Uint32(index[:]), math.MaxInt32-1)))
		}
		_, err := p.strideOf(v)
		return cmp.Or(err, refusal)
	}
	c.emit(func(p *Player) error {
		stride, _ := p.strideOf(vertices)
		err := p.dev.DrawIndexedPrimitiveUP(primitive, minIndex, numVertices, count, indices, format, vertices.data, stride)
		if err != nil {
			return explain(p, err)
		}
		return nil
	})
}

// userVertices is the data of an UP draw.
type userVertices struct {
	data      []byte
	needed    int
	stride    int
	hasStride bool
}

func (c *compiler) userVertices(needed int) userVertices {
	v := userVertices{data: c.next().Vertices(), needed: needed}
	v.hasStride = c.more()
	v.stride = c.int()
	return v
}

// strideOf returns the stride, once the list proves long enough. Direct3D could not see that it
// is not, so that is the script's mistake.
func (p *Player) strideOf(v userVertices) (int, error) {
	d := p.dev.GetVertexDeclaration()
	if d != p.declaration {
		p.declaration, p.vertexSize = d, 0
		if d != nil {
			p.vertexSize = d.VertexSize(0)
		}
	}
	if !v.hasStride {
		v.stride = p.vertexSize
	}
	if v.needed > 0 && v.stride > 0 && float64(v.needed-1)*float64(v.stride) > float64(len(v.data)-p.vertexSize) {
		return 0, fmt.Errorf("the draw needs %d vertices, %d bytes apart, and the list has %d bytes",
			v.needed, v.stride, len(v.data))
	}
	return v.stride, nil
}
