package skin

import "github.com/go-gl/mathgl/mgl32"

// Palette holds the matrices that vertices are blended between, as D3DTS_WORLDMATRIX(0) to (255) do.
// In the zero value they are all zero. Several goroutines may blend with one palette while none sets it.
type Palette struct {
	entries [PaletteSize]entry
}

// An entry is the four rows of a D3DMATRIX, each beside the same row of the normal matrix,
// so that one 256-bit operation serves the position and the normal.
type entry [4]struct{ position, normal mgl32.Vec4 }

// NewPalette returns a palette of identity matrices.
func NewPalette() *Palette {
	p := new(Palette)
	p.Set(0, mgl32.Ident4())
	for i := range p.entries {
		p.entries[i] = p.entries[0]
	}
	return p
}

// Set stores a matrix. Normals are transformed by its inverse transpose or, if it is singular, by the matrix itself.
func (p *Palette) Set(index uint8, m mgl32.Mat4) {
	e := &p.entries[index]
	for i, row := range normalMatrix(m) {
		e[i].position, e[i].normal = m.Col(i), row.Vec4(0)
	}
	e[3].position = m.Col(3)
}

// Matrix returns the matrix stored at an index.
func (p *Palette) Matrix(index uint8) mgl32.Mat4 {
	e := &p.entries[index]
	return mgl32.Mat4FromCols(e[0].position, e[1].position, e[2].position, e[3].position)
}

// normalMatrix works in float64, since a determinant is the cube of a scale and soon leaves float32's range.
func normalMatrix(m mgl32.Mat4) [3]mgl32.Vec3 {
	x, y, z := axes(m)
	yz := y.Cross(z)
	det := x.Dot(yz)
	if det == 0 {
		return [3]mgl32.Vec3{narrow(x), narrow(y), narrow(z)}
	}
	return [3]mgl32.Vec3{narrow(yz.Mul(1 / det)), narrow(z.Cross(x).Mul(1 / det)), narrow(x.Cross(y).Mul(1 / det))}
}
