package xfile

import (
	"slices"

	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/go-gl/mathgl/mgl32"
)

// A meshReader holds the parts of a mesh, which may come in any order, until all are known.
type meshReader struct {
	*Mesh
	faces         faceList
	faceMaterials []uint32
	normals       []mgl32.Vec3
	cornerNormals []uint32    // an index into normals for each of faces.corners; nil if normals go by position
	texCoords     []TexCoords // sets that do not say which they are
	fvfTexCoords  []TexCoords // sets that follow those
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
	m.faces = p.faces(func() uint32 { return p.index("vertex", len(m.Positions)) })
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
		p.finishMesh(m)
	}
	if len(m.Skins) > 0 {
		p.skinned = append(p.skinned, m.Mesh)
	}
	return m.Mesh
}

// faces reads a list of polygons, with corner reading each index.
func (p *parser) faces(corner func() uint32) faceList {
	f := faceList{ends: make([]uint32, p.count("faces", 1))}
	f.corners = make([]uint32, 0, min(3*len(f.ends), p.lex.maxNumbers()))
	for i := range f.ends {
		for range p.count("corners of a face", 1) {
			f.corners = append(f.corners, corner())
		}
		f.ends[i] = uint32(len(f.corners))
	}
	return f
}

// finishMesh turns faces into triangles, and corners into vertices.
func (p *parser) finishMesh(m *meshReader) {
	p.numberTexCoords(m)
	makeOpaque(m.Colors[0])
	if len(m.Materials) == 0 {
		m.Materials = []*Material{defaultMaterial()}
	}
	p.triangulate(m, m.makeVertices())
	m.computeMissingNormals()
}

// numberTexCoords gives the sets that do not say which they are the places that are free.
func (p *parser) numberTexCoords(m *meshReader) {
	unnumbered := slices.Concat(m.texCoords, m.fvfTexCoords)
	for i, set := range m.TexCoords {
		if set.Values == nil && len(unnumbered) > 0 {
			m.TexCoords[i] = unnumbered[0]
			unnumbered = unnumbered[1:]
		}
	}
	if len(unnumbered) > 0 {
		p.warnOfSets(m)
	}
}

func (p *parser) warnOfSets(m *meshReader) {
	p.warn("mesh %.80q has more than %d sets of texture coordinates; the rest are left out", m.Name, len(m.TexCoords))
}

func (p *parser) triangulate(m *meshReader, vertexOf []uint32) {
	m.Triangles = make([]uint32, 0, len(vertexOf))
	m.TriangleMaterials = make([]uint32, 0, m.faces.len())
	var cutter polygon.Cutter
	var start, material uint32
	var corners []int
	thin, tangled := false, false
	for face, end := range m.faces.ends {
		if face < len(m.faceMaterials) {
			material = m.faceMaterials[face]
		}
		var ok bool
		corners, ok = cutter.Triangulate(corners[:0], m.faces.corners[start:end], m.Positions)
		tangled = tangled || !ok
		thin = thin || len(corners) == 0
		for _, corner := range corners {
			m.Triangles = append(m.Triangles, vertexOf[int(start)+corner])
		}
		for range len(corners) / 3 {
			m.TriangleMaterials = append(m.TriangleMaterials, material)
		}
		start = end
	}
	if thin {
		p.warn("mesh %.80q has faces with fewer than three corners, which are left out", m.Name)
	}
	if tangled {
		p.warn("mesh %.80q has a face too tangled to cut up along its outline", m.Name)
	}
}

// makeVertices makes a vertex of each pair of position and normal in use, and returns the vertex at each corner.
func (m *meshReader) makeVertices() []uint32 {
	for i, normal := range m.normals {
		m.normals[i] = polygon.Unit(normal)
	}
	first := make([]uint32, len(m.Positions)) // 1 more than the position's first vertex, which is usually its only one
	others := map[Vertex]uint32{}
	vertexOf := make([]uint32, len(m.faces.corners))
	m.Vertices = make([]Vertex, 0, min(len(m.Positions), len(vertexOf)))
	for corner, position := range m.faces.corners {
		v := Vertex{Position: position, Normal: m.normalAt(corner)}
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

// normalAt returns zero for a corner that has no normal.
func (m *meshReader) normalAt(corner int) mgl32.Vec3 {
	index := m.faces.corners[corner]
	if m.cornerNormals != nil {
		index = m.cornerNormals[corner]
	}
	if int64(index) >= int64(len(m.normals)) {
		return mgl32.Vec3{}
	}
	return m.normals[index]
}

func (m *Mesh) computeMissingNormals() {
	missing := func(v Vertex) bool { return v.Normal == mgl32.Vec3{} }
	if !slices.ContainsFunc(m.Vertices, missing) {
		return
	}
	triangles := make([]uint32, len(m.Triangles))
	for i, vertex := range m.Triangles {
		triangles[i] = m.Vertices[vertex].Position
	}
	normals := polygon.SmoothNormals(triangles, m.Positions)
	for i, v := range m.Vertices {
		if missing(v) {
			m.Vertices[i].Normal = normals[v.Position]
		}
	}
}
