package obj

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/go-gl/mathgl/mgl32"
)

// A smoothPoint is a position within one smoothing group, whose polygons share a normal there.
type smoothPoint struct {
	position  int32
	smoothing int
}

type vertex struct {
	position, texCoord int32
	normal             mgl32.Vec3
	color              d3d9.Color
}

type meshMaker struct {
	*reader
	smooth  map[smoothPoint]mgl32.Vec3 // sums of normals
	cutter  polygon.Cutter
	outline []uint32 // the positions of one element
	order   []int    // its corners, face by face

	mesh        *modeldata.Mesh
	colored     bool // some corner of the mesh has a colour
	vertices    []vertex
	indexOf     map[vertex]uint32
	attributeOf map[*modeldata.Material]int
}

func (r *reader) makeMeshes() {
	r.dropStrayIndices()
	r.scaleColors()
	m := meshMaker{reader: r, smooth: map[smoothPoint]mgl32.Vec3{}}
	for _, p := range r.parts {
		if p.primitive == d3d9.PT_TRIANGLELIST {
			m.sumNormals(p.elements)
		}
	}
	for _, p := range r.parts {
		p.frame.Meshes = append(p.frame.Meshes, m.makeMesh(p))
	}
}

// dropStrayIndices also drops the normals that have no direction.
func (r *reader) dropStrayIndices() {
	stray := false
	for i := range r.corners {
		c := &r.corners[i]
		if int(c.texCoord) >= len(r.texCoords) {
			c.texCoord, stray = none, true
		}
		if int(c.normal) >= len(r.normals) {
			c.normal, stray = none, true
		}
		if c.normal != none && r.normals[c.normal] == (mgl32.Vec3{}) {
			c.normal = none
		}
	}
	if stray {
		r.source.Warn("faces name texture coordinates or normals that the file lacks")
	}
}

// scaleColors takes them as levels up to 255 if some are well over 1, as scanners write them.
func (r *reader) scaleColors() {
	wellOverOne := func(c vertexColor) bool { return max(c.rgba[0], c.rgba[1], c.rgba[2]) >= 2 }
	if !slices.ContainsFunc(r.colors, wellOverOne) {
		return
	}
	for i, c := range r.colors {
		r.colors[i].rgba = c.rgba.Vec3().Mul(1.0 / 255).Vec4(1)
	}
}

func (m *meshMaker) trace(e element) []corner {
	corners := m.corners[e.start:e.end]
	m.outline = m.outline[:0]
	for _, c := range corners {
		m.outline = append(m.outline, uint32(c.position))
	}
	return corners
}

func lacksNormal(c corner) bool { return c.normal == none }

func (m *meshMaker) sumNormals(polygons []element) {
	for _, e := range polygons {
		if e.smoothing == 0 || !slices.ContainsFunc(m.corners[e.start:e.end], lacksNormal) {
			continue
		}
		corners := m.trace(e)
		normal := polygon.Normal(m.outline, m.positions)
		for i, c := range corners {
			point := smoothPoint{c.position, e.smoothing}
			m.smooth[point] = m.smooth[point].Add(normal.Mul(polygon.Angle(m.outline, m.positions, i)))
		}
	}
}

func (m *meshMaker) makeMesh(p *part) *modeldata.Mesh {
	m.mesh = &modeldata.Mesh{Name: p.frame.Name, Primitive: p.primitive}
	m.colored = slices.ContainsFunc(p.elements, func(e element) bool {
		return slices.ContainsFunc(m.corners[e.start:e.end], m.hasColor)
	})
	m.vertices = m.vertices[:0]
	m.indexOf = map[vertex]uint32{}
	m.attributeOf = map[*modeldata.Material]int{}
	var indices []uint32
	for _, e := range p.elements {
		corners := m.trace(e)
		flat := polygon.Normal(m.outline, m.positions)
		indices = indices[:0]
		for _, c := range corners {
			v := vertex{position: c.position, texCoord: c.texCoord, normal: m.normalAt(c, e, flat)}
			if m.colored {
				v.color = m.colorAt(c, e.material)
			}
			indices = append(indices, m.index(v))
		}
		m.cutUp()
		for _, i := range m.order {
			m.mesh.Indices = append(m.mesh.Indices, indices[i])
		}
		attribute := m.attribute(e.material)
		for range len(m.order) / m.mesh.Corners() {
			m.mesh.Attributes = append(m.mesh.Attributes, attribute)
		}
	}
	m.fillVertices()
	return m.mesh
}

func (m *meshMaker) normalAt(c corner, e element, flat mgl32.Vec3) mgl32.Vec3 {
	switch {
	case c.normal != none:
		return m.normals[c.normal]
	case m.mesh.Corners() < 3:
		return mgl32.Vec3{0, 1, 0}
	case e.smoothing != 0:
		return polygon.UnitOrUp(m.smooth[smoothPoint{c.position, e.smoothing}])
	}
	return polygon.UnitOrUp(flat)
}

func (r *reader) hasColor(c corner) bool {
	return int(c.position) < len(r.colors) && r.colors[c.position].given
}

// colorAt keeps what the file does not replace of the material's colour, since a vertex's stands in for all of it.
func (r *reader) colorAt(c corner, material *modeldata.Material) d3d9.Color {
	if !r.hasColor(c) {
		return material.Diffuse.Color()
	}
	rgba := r.colors[c.position].rgba
	return colorValue(rgba.Vec3(), rgba.W()*material.Diffuse.A).Color()
}

func (m *meshMaker) index(v vertex) uint32 {
	index, known := m.indexOf[v]
	if !known {
		index = uint32(len(m.vertices))
		m.indexOf[v] = index
		m.vertices = append(m.vertices, v)
	}
	return index
}

// cutUp turns the outline into faces.
func (m *meshMaker) cutUp() {
	m.order = m.order[:0]
	switch m.mesh.Primitive {
	case d3d9.PT_POINTLIST:
		for i := range m.outline {
			m.order = append(m.order, i)
		}
	case d3d9.PT_LINELIST:
		for i := 1; i < len(m.outline); i++ {
			m.order = append(m.order, i-1, i)
		}
	default:
		var ok bool
		m.order, ok = m.cutter.Triangulate(m.order, m.outline, m.positions)
		if !ok {
			m.source.Warn("%.80q has a face too tangled to cut up along its outline", m.mesh.Name)
		}
	}
}

func (m *meshMaker) attribute(material *modeldata.Material) int {
	attribute, known := m.attributeOf[material]
	if known {
		return attribute
	}
	m.attributeOf[material] = len(m.mesh.Materials)
	if m.mesh.Corners() < 3 { // lines and points have no side to light
		material = new(*material)
		material.Unlit = true
	}
	m.mesh.Materials = append(m.mesh.Materials, material)
	return len(m.mesh.Materials) - 1
}

func (m *meshMaker) fillVertices() {
	mesh := m.mesh
	mesh.Positions = make([]mgl32.Vec3, len(m.vertices))
	mesh.Normals = make([]mgl32.Vec3, len(m.vertices))
	for i, v := range m.vertices {
		mesh.Positions[i] = m.positions[v.position]
		mesh.Normals[i] = v.normal
		if m.colored {
			mesh.Diffuse = append(mesh.Diffuse, v.color)
		}
	}
	if slices.ContainsFunc(m.vertices, func(v vertex) bool { return v.texCoord != none }) {
		mesh.TexCoords = []modeldata.TexCoords{m.texCoordSet()}
	}
}

func (m *meshMaker) texCoordSet() modeldata.TexCoords {
	set := modeldata.TexCoords{Size: 2}
	// With a third number a texture's matrix would no longer move the first two.
	moves := func(material *modeldata.Material) bool { return material.Transform != mgl32.Mat3{} }
	if m.hasDepth && !slices.ContainsFunc(m.mesh.Materials, moves) {
		set.Size = 3
	}
	set.Values = make([]float32, set.Size*len(m.vertices))
	for i, v := range m.vertices {
		if v.texCoord != none {
			copy(set.Values[i*set.Size:], m.texCoords[v.texCoord][:set.Size])
		}
	}
	return set
}
