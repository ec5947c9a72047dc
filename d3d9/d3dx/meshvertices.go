package d3dx

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/polygon"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	floatBytes = 4
	vec3Bytes  = 3 * floatBytes
)

func readVec3(from []byte) (v mgl32.Vec3) {
	for axis := range v {
		v[axis] = math.Float32frombits(binary.NativeEndian.Uint32(from[floatBytes*axis:]))
	}
	return v
}

func writeVec3(to []byte, v mgl32.Vec3) {
	for axis, x := range v {
		binary.NativeEndian.PutUint32(to[floatBytes*axis:], math.Float32bits(x))
	}
}

// normalOffset returns the place of the normal in a vertex.
func normalOffset(fvf d3d9.FVF) (offset int, ok bool) {
	return (fvf & d3d9.FVF_POSITION_MASK).Size(), fvf&d3d9.FVF_NORMAL != 0
}

func (m *Mesh) vertex(i int) []byte { return m.data.Vertices[i*m.stride:][:m.stride] }

func (m *Mesh) position(i uint32) mgl32.Vec3 { return readVec3(m.vertex(int(i))) }

// FVF returns the format of the vertices.
func (m *Mesh) FVF() d3d9.FVF { return m.data.FVF }

// VertexBuffer returns the mesh's own buffer, for a program's own draws, or nil once the mesh is released.
func (m *Mesh) VertexBuffer() *d3d9.VertexBuffer { return m.vertices }

// IndexBuffer is like [Mesh.VertexBuffer] for the indices.
func (m *Mesh) IndexBuffer() *d3d9.IndexBuffer { return m.indices }

// LockVertexBuffer returns the vertices to read or change. Draws show the changes after [Mesh.UnlockVertexBuffer].
func (m *Mesh) LockVertexBuffer() ([]byte, error) {
	if err := m.checkAlive("Mesh.LockVertexBuffer"); err != nil {
		return nil, err
	}
	return slices.Clip(m.data.Vertices), nil
}

// UnlockVertexBuffer sends the vertices to the device.
func (m *Mesh) UnlockVertexBuffer() error {
	if err := m.checkAlive("Mesh.UnlockVertexBuffer"); err != nil {
		return err
	}
	return m.upload()
}

// UpdateSemantics makes draws read the vertices by a declaration in place of the FVF. Their bytes stay as they are.
func (m *Mesh) UpdateSemantics(elements []d3d9.VertexElement) error {
	const call = "Mesh.UpdateSemantics"
	if err := m.checkAlive(call); err != nil {
		return err
	}
	declaration, err := m.device.CreateVertexDeclaration(elements)
	if err != nil {
		return err
	}
	if declaration.VertexSize(0) != m.stride {
		return badArgument(call, "the declaration has %d bytes a vertex, and the mesh %d",
			declaration.VertexSize(0), m.stride)
	}
	m.declaration = declaration
	return nil
}

// CloneMeshFVF returns a copy of the mesh with vertices of another format. What both formats have is copied; a new
// diffuse colour is white, and anything else that is new is zero.
func (m *Mesh) CloneMeshFVF(fvf d3d9.FVF) (*Mesh, error) {
	const call = "Mesh.CloneMeshFVF"
	if err := m.checkAlive(call); err != nil {
		return nil, err
	}
	if !hasPosition(fvf) {
		return nil, badArgument(call, "%v has no position", fvf)
	}
	data := m.data
	data.FVF = fvf
	stride := fvf.Size()
	data.Vertices = make([]byte, stride*m.NumVertices())
	own := fieldsOf(m.data.FVF)
	for meaning, to := range fieldsOf(fvf) {
		from, shared := own[meaning]
		for i := range m.NumVertices() {
			field := data.Vertices[i*stride:][to.start:to.end]
			if shared {
				copy(field, m.vertex(i)[from.start:from.end])
			} else if meaning == (fieldMeaning{d3d9.DECLUSAGE_COLOR, 0}) {
				binary.NativeEndian.PutUint32(field, math.MaxUint32)
			}
		}
	}
	return createMesh(m.device, data, m.kind)
}

type fieldMeaning struct {
	usage d3d9.DeclUsage
	index int
}

type byteRange struct{ start, end int }

func fieldsOf(fvf d3d9.FVF) map[fieldMeaning]byteRange {
	fields := map[fieldMeaning]byteRange{}
	end := fvf.Size()
	for _, e := range slices.Backward(fvf.Elements()) {
		fields[fieldMeaning{e.Usage, e.UsageIndex}] = byteRange{e.Offset, end}
		end = e.Offset
	}
	return fields
}

// ComputeNormals gives each vertex the mean of its triangles' normals, as D3DXComputeNormals does.
func (m *Mesh) ComputeNormals() error {
	const call = "Mesh.ComputeNormals"
	if err := m.checkAlive(call); err != nil {
		return err
	}
	offset, ok := normalOffset(m.data.FVF)
	if !ok {
		return badArgument(call, "%v has no normal; add one with CloneMeshFVF", m.data.FVF)
	}
	positions := make([]mgl32.Vec3, m.NumVertices())
	for i := range positions {
		positions[i] = m.position(uint32(i))
	}
	for i, normal := range polygon.SmoothNormals(m.data.Indices, positions) {
		writeVec3(m.vertex(i)[offset:], normal)
	}
	return m.upload()
}

// Bounds works out the box around the triangles, with no transform or blending.
func (m *Mesh) Bounds() Bounds {
	b := emptyBounds()
	for _, index := range m.data.Indices {
		b.add(m.position(index))
	}
	return b
}

// Intersect finds the nearest triangle that a ray meets, from either side, as D3DXIntersect does. The ray is in the
// mesh's own space, and the face is counted as in [Mesh.Data].
func (m *Mesh) Intersect(ray Ray) (nearest Hit, ok bool) {
	for face := range m.NumFaces() {
		corners := m.data.Indices[3*face:]
		hit, met := IntersectTri(m.position(corners[0]), m.position(corners[1]), m.position(corners[2]), ray)
		if met && (!ok || hit.Distance < nearest.Distance) {
			hit.Face = face
			nearest, ok = hit, true
		}
	}
	return nearest, ok
}
