//go:build cgo

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

type screenVertex struct {
	position mgl32.Vec4
	color    d3d9.Color
	uv       mgl32.Vec2
}

const (
	screenFVF    = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1
	screenStride = 28
)

// A quad is a strip of two triangles.
type quad [4]screenVertex

// newQuad covers a rectangle of pixels with so many repeats of a texture each way.
func newQuad(x, y, width, height, repeats float32, color d3d9.Color) (q quad) {
	for i := range q {
		u, v := float32(i%2), float32(i/2)
		q[i] = screenVertex{
			position: mgl32.Vec4{x + u*width - 0.5, y + v*height - 0.5, 0.5, 1},
			color:    color,
			uv:       mgl32.Vec2{u * repeats, v * repeats},
		}
	}
	return q
}

func (st *stage) drawQuad(q *quad) {
	st.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(q[:]), screenStride)
}

type mesh[V any] struct {
	vertices []V
	indices  []uint16
}

// sheet makes a grid of vertices, with u and v running from 0 to 1. Its front is the side from
// which u runs right and v runs down.
func sheet[V any](columns, rows int, at func(u, v float32) V) (m mesh[V]) {
	for row := range rows {
		for column := range columns {
			u := float32(column) / float32(columns-1)
			v := float32(row) / float32(rows-1)
			m.vertices = append(m.vertices, at(u, v))
			if row > 0 && column > 0 {
				here := uint16(row*columns + column)
				above := here - uint16(columns)
				m.indices = append(m.indices, above-1, above, here-1, here-1, above, here)
			}
		}
	}
	return m
}

func (m mesh[V]) stride() int { return len(d3d9.Bytes(m.vertices[:1])) }

// unitSquare has texture coordinates from 0 to 1, and positions that are the same.
func unitSquare() mesh[d3dx.ShapeVertex] {
	return sheet(2, 2, func(u, v float32) d3dx.ShapeVertex {
		return d3dx.ShapeVertex{
			Position: mgl32.Vec3{u, v, 0.5},
			Normal:   mgl32.Vec3{u - 0.5, v - 0.5, -1}.Normalize(),
			TexCoord: mgl32.Vec2{u, v},
		}
	})
}

func (st *stage) bindMesh(b *buffers) {
	st.SetStreamSource(0, b.vertices, 0, b.stride)
	st.SetIndices(b.indices)
}

func (st *stage) drawMesh(b *buffers) {
	st.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, 0, b.vertexCount, 0, b.triangles)
}
