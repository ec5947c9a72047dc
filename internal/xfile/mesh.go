package xfile

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// A meshReader holds the parts of a mesh, which may come in any order, until all are known.
type meshReader struct {
	*Mesh
	faces         faceList
	faceMaterials []uint32
	normals       []mgl32.Vec3
	cornerNormals []uint32       // an index into normals for each of faces.corners; nil if normals go by position
	texCoords     [][]mgl32.Vec2 // sets that do not say which they are
	fvfTexCoords  [][]mgl32.Vec2 // sets that follow those
}

type faceList struct {
	corners []uint32 // of all faces, end to end
	ends    []uint32 // where each face's corners end
}

func (f faceList) len() int { return len(f.ends) }

func (p *parser) mesh(head object) *Mesh {
	m := &meshReader{Mesh: &Mesh{Name: head.name}}
	p.meshes.add(head.reference, m.Mesh)
	m.Positions = p.vectors("vertices")
	m.faces = p.faces("vertex", len(m.Positions))
	p.children(func(o object) bool {
		switch o.kind() {
		case "meshnormals":
			p.meshNormals(m)
		case "meshtexturecoords":
			p.textureCoords(m)
		case "meshvertexcolors":
			p.vertexColors(m)
		case "meshmateriallist":
			p.materialList(m)
		case "decldata":
			p.declData(m)
		case "fvfdata":
			p.fvfData(m)
		case "skinweights":
			p.skinWeights(m)
		case kindReference:
			p.warn("mesh %.80q has its part %.80q by reference, which is left out", m.Name, o.name)
		default:
			return p.anywhere(o)
		}
		return true
	})
	if p.err == nil {
		m.finish()
	}
	if len(m.Skins) > 0 {
		p.skinned = append(p.skinned, m.Mesh)
	}
	return m.Mesh
}

// faces reads polygons whose corners index an array of n things.
func (p *parser) faces(what string, n int) faceList {
	f := faceList{ends: make([]uint32, p.count("faces", 1))}
	f.corners = make([]uint32, 0, min(3*len(f.ends), p.lex.maxNumbers()))
	for i := range f.ends {
		for range p.count("corners of a face", 1) {
			f.corners = append(f.corners, p.index(what, n))
		}
		f.ends[i] = uint32(len(f.corners))
	}
	return f
}

func (p *parser) meshNormals(m *meshReader) {
	normals := p.vectors("normals")
	var faces faceList
	if p.peek(false) == tokenNumber {
		faces = p.faces("normal", len(normals))
	}
	switch {
	case len(normals) == 0:
	case slices.Equal(faces.ends, m.faces.ends):
		m.normals, m.cornerNormals = normals, faces.corners
	case faces.len() == 0 && len(normals) == len(m.Positions):
		m.normals, m.cornerNormals = normals, nil
	case faces.len() == m.faces.len():
		p.fail("the faces of normals do not have the same numbers of corners as the mesh's")
	default:
		p.fail("there are %d faces of normals for the mesh's %d", faces.len(), m.faces.len())
	}
}

func (p *parser) textureCoords(m *meshReader) {
	coords := make([]mgl32.Vec2, p.count("texture coordinates", 2))
	if len(coords) == 0 {
		return
	}
	if len(coords) != len(m.Positions) {
		p.fail("there are %d texture coordinates for %d vertices", len(coords), len(m.Positions))
	}
	for i := range coords {
		p.floats(coords[i][:])
	}
	m.texCoords = append(m.texCoords, coords)
}

const white, opaque = 0xFFFFFFFF, 0xFF000000

func (p *parser) vertexColors(m *meshReader) {
	for range p.count("vertex colours", 5) {
		index := p.index("vertex", len(m.Positions))
		var color mgl32.Vec4
		if p.floats(color[:]); p.err != nil {
			return
		}
		if m.Colors[0] == nil {
			m.Colors[0] = slices.Repeat([]uint32{white}, len(m.Positions))
		}
		m.Colors[0][index] = packColor(color)
	}
}

// settleColors undoes what exporters write for what nobody painted: an alpha of 0 throughout,
// or white throughout, which under lighting would hide the materials' colours.
func settleColors(colors []uint32) []uint32 {
	if !slices.ContainsFunc(colors, func(c uint32) bool { return c&opaque != 0 }) {
		for i := range colors {
			colors[i] |= opaque
		}
	}
	if !slices.ContainsFunc(colors, func(c uint32) bool { return c != white }) {
		return nil
	}
	return colors
}

func packColor(rgba mgl32.Vec4) (argb uint32) {
	for i, shift := range [4]int{16, 8, 0, 24} {
		argb |= uint32(mgl32.Clamp(rgba[i], 0, 1)*255+0.5) << shift
	}
	return argb
}

func (p *parser) skinWeights(m *meshReader) {
	skin := Skin{Bone: p.string()}
	n := p.count("weights", 2)
	skin.Positions, skin.Weights = make([]uint32, n), make([]float32, n)
	for i := range skin.Positions {
		skin.Positions[i] = p.index("vertex", len(m.Positions))
	}
	p.floats(skin.Weights)
	skin.Offset = p.matrix()
	m.Skins = append(m.Skins, skin)
}

// finish turns faces into triangles, and corners into vertices.
func (m *meshReader) finish() {
	unnumbered := append(m.texCoords, m.fvfTexCoords...)
	for i, set := range m.TexCoords {
		if set == nil && len(unnumbered) > 0 {
			m.TexCoords[i], unnumbered = unnumbered[0], unnumbered[1:]
		}
	}
	m.Colors[0] = settleColors(m.Colors[0])
	if len(m.Materials) == 0 {
		m.Materials = []*Material{defaultMaterial()}
	}

	vertexOf := m.makeVertices()
	m.Triangles = make([]uint32, 0, len(vertexOf))
	m.TriangleMaterials = make([]uint32, 0, m.faces.len())
	var start, material uint32
	var corners []int
	for face, end := range m.faces.ends {
		if face < len(m.faceMaterials) {
			material = m.faceMaterials[face]
		}
		corners = triangulate(corners[:0], m.faces.corners[start:end], m.Positions)
		for _, corner := range corners {
			m.Triangles = append(m.Triangles, vertexOf[int(start)+corner])
		}
		for range len(corners) / 3 {
			m.TriangleMaterials = append(m.TriangleMaterials, material)
		}
		start = end
	}
	m.computeMissingNormals()
}

// makeVertices makes a vertex of each pair of position and normal in use, and returns the vertex at each corner.
func (m *meshReader) makeVertices() []uint32 {
	first := make([]uint32, len(m.Positions)) // 1 more than the position's first vertex, which is usually its only one
	others := map[Vertex]uint32{}
	vertexOf := make([]uint32, len(m.faces.corners))
	for i := range m.normals {
		m.normals[i] = unit(m.normals[i])
	}
	m.Vertices = make([]Vertex, 0, min(len(m.Positions), len(vertexOf)))
	for corner, position := range m.faces.corners {
		v := Vertex{Position: position}
		if m.cornerNormals != nil {
			v.Normal = m.normals[m.cornerNormals[corner]]
		} else if m.normals != nil {
			v.Normal = m.normals[position]
		}
		index := uint32(len(m.Vertices))
		if first[position] == 0 {
			first[position] = index + 1
		} else if m.Vertices[first[position]-1] == v {
			index = first[position] - 1
		} else if other, ok := others[v]; ok {
			index = other
		} else {
			others[v] = index
		}
		if int(index) == len(m.Vertices) {
			m.Vertices = append(m.Vertices, v)
		}
		vertexOf[corner] = index
	}
	return vertexOf
}
