//go:build cgo

package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

func (st *stage) vertexShader(source string) *d3d9.VertexShader {
	tokens, err := d3dx.AssembleShader(source)
	st.note(err)
	shader, _ := st.CreateVertexShader(tokens)
	return shader
}

func (st *stage) pixelShader(source string) *d3d9.PixelShader {
	tokens, err := d3dx.AssembleShader(source)
	st.note(err)
	shader, _ := st.CreatePixelShader(tokens)
	return shader
}

// registers returns a matrix as the four constants that m4x4 multiplies by.
func registers(m mgl32.Mat4) []mgl32.Vec4 {
	return []mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)}
}

func vector(c d3d9.ColorValue) mgl32.Vec4 { return mgl32.Vec4{c.R, c.G, c.B, c.A} }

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

// A box is a rectangle of pixels.
type box struct{ x, y, width, height float32 }

// placing returns the matrix that puts the unit square on a box of a target, with texels on the pixels' centres.
func (b box) placing(targetWidth, targetHeight int) mgl32.Mat4 {
	return d3dx.Multiply(
		mgl32.Scale3D(b.width, b.height, 1),
		mgl32.Translate3D(b.x-0.5, b.y-0.5, 0),
		d3dx.OrthoOffCenterLH(0, float32(targetWidth), float32(targetHeight), 0, 0, 1))
}
