package xfile

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The parts of a mesh are often a little wrong. As long as its positions and faces hold, it loads with a warning.

// skipSurplus passes over the end of a list that goes on past its count.
func (p *parser) skipSurplus(m *meshReader, what string) {
	if p.peek(false) != tokenNumber {
		return
	}
	p.warn("mesh %.80q has more %s than their count says; the rest are left out", m.Name, what)
	for p.accept(tokenNumber) {
	}
}

func (p *parser) meshNormals(m *meshReader) {
	normals := p.vectors("normals")
	var faces faceList
	if p.peek(false) == tokenNumber {
		faces = p.faces(p.dword)
	}
	p.skipSurplus(m, "faces of normals")
	switch {
	case len(normals) == 0:
	case len(faces.ends) >= m.faces.len() && slices.Equal(faces.ends[:m.faces.len()], m.faces.ends):
		m.normals, m.cornerNormals = normals, faces.corners
		if slices.ContainsFunc(faces.corners, func(index uint32) bool { return int64(index) >= int64(len(normals)) }) {
			p.warn("mesh %.80q names normals beyond its %d, which are computed instead", m.Name, len(normals))
		}
	case len(normals) == len(m.Positions):
		m.normals, m.cornerNormals = normals, nil
	default:
		p.warn("the faces of normals in mesh %.80q are not the mesh's own, so its normals are computed", m.Name)
	}
}

func (p *parser) textureCoords(m *meshReader) {
	const size = 2
	count := p.count("texture coordinates", size)
	if count == 0 {
		return
	}
	values := make([]float32, size*count)
	p.floats(values)
	p.skipSurplus(m, "texture coordinates")
	if len(m.texCoords) == len(m.TexCoords) {
		p.warnOfSets(m)
		return
	}
	if count != len(m.Positions) {
		p.warn("mesh %.80q has %d texture coordinates for %d vertices", m.Name, count, len(m.Positions))
		fitted := make([]float32, size*len(m.Positions))
		copy(fitted, values)
		values = fitted
	}
	m.texCoords = append(m.texCoords, TexCoords{size, values})
}

const (
	white  = 0xFFFFFFFF
	opaque = 0xFF000000
)

func (p *parser) vertexColors(m *meshReader) {
	const numbers = 5 // an index and a colour
	stray := false
	for range p.count("vertex colours", numbers) {
		index := p.dword()
		var color mgl32.Vec4
		p.floats(color[:])
		if int64(index) >= int64(len(m.Positions)) {
			stray = true
			continue
		}
		if m.Colors[0] == nil {
			m.Colors[0] = slices.Repeat([]uint32{white}, len(m.Positions))
		}
		m.Colors[0][index] = packColor(color)
	}
	if stray {
		p.warn("mesh %.80q has colours for vertices beyond its %d", m.Name, len(m.Positions))
	}
	p.skipSurplus(m, "vertex colours")
}

// makeOpaque undoes the alpha of 0 throughout that exporters write when nobody painted one.
func makeOpaque(colors []uint32) {
	if slices.ContainsFunc(colors, func(c uint32) bool { return c&opaque != 0 }) {
		return
	}
	for i := range colors {
		colors[i] |= opaque
	}
}

func packColor(rgba mgl32.Vec4) (argb uint32) {
	for i, shift := range [4]int{16, 8, 0, 24} {
		argb |= uint32(mgl32.Clamp(rgba[i], 0, 1)*255+0.5) << shift
	}
	return argb
}

func (p *parser) skinWeights(m *meshReader) {
	skin := Skin{Bone: DecodeName(p.text())}
	positions := make([]uint32, p.count("weights", 2))
	for i := range positions {
		positions[i] = p.dword()
	}
	for _, position := range positions {
		weight := p.float()
		if int64(position) < int64(len(m.Positions)) {
			skin.Positions = append(skin.Positions, position)
			skin.Weights = append(skin.Weights, weight)
		}
	}
	if len(skin.Positions) < len(positions) {
		p.warn("bone %.80q has weights for vertices beyond its mesh's %d", skin.Bone, len(m.Positions))
	}
	skin.Offset = p.matrix()
	m.Skins = append(m.Skins, skin)
}
