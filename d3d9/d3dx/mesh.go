package d3dx

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// MeshData is what a [Mesh] is made from.
type MeshData struct {
	FVF      d3d9.FVF
	Vertices []byte   // d3d9.Bytes makes this of a slice of structs
	Indices  []uint32 // three for each triangle
	Subsets  []int    // the subset of each triangle, D3DX's attribute; nil puts them all in subset 0
}

// Mesh is an ID3DXMesh: triangles in a device's buffers, in subsets that can each be drawn with their own material.
type Mesh struct {
	device   *d3d9.Device
	data     MeshData // with the triangles in order of subset
	stride   int
	runs     []subsetRun
	vertices *d3d9.VertexBuffer // nil once released
	indices  *d3d9.IndexBuffer
}

// A subsetRun is the triangles of one subset, and the span of vertices that they use.
type subsetRun struct {
	subset, first, count int
	low, high            uint32
}

// badArgument is the error of a mesh or model call that is at fault itself, as against a file or the device.
func badArgument(call, format string, args ...any) error {
	return fmt.Errorf("%s: %s (%w)", call, fmt.Sprintf(format, args...), d3d9.ErrInvalidCall)
}

// CreateMesh copies data into new buffers. It uses 16-bit indices where they are enough.
func CreateMesh(dev *d3d9.Device, data MeshData) (*Mesh, error) {
	data.Vertices = slices.Clone(data.Vertices)
	return createMesh(dev, data, d3d9.USAGE_WRITEONLY, d3d9.POOL_MANAGED)
}

// createMesh keeps data.Vertices.
func createMesh(dev *d3d9.Device, data MeshData, usage d3d9.Usage, pool d3d9.Pool) (*Mesh, error) {
	const call = "CreateMesh"
	m := &Mesh{device: dev, data: data, stride: data.FVF.Size()}
	elements := data.FVF.Elements()
	switch {
	case dev == nil:
		return nil, badArgument(call, "the device is nil")
	case len(elements) == 0 || elements[0].Usage != d3d9.DECLUSAGE_POSITION && elements[0].Usage != d3d9.DECLUSAGE_POSITIONT:
		return nil, badArgument(call, "%v has no position", data.FVF)
	case len(data.Vertices) == 0 || len(data.Vertices)%m.stride != 0:
		return nil, badArgument(call, "%d bytes are not one or more vertices of %v, which take %d each", len(data.Vertices), data.FVF, m.stride)
	}
	var err error
	if m.vertices, err = dev.CreateVertexBuffer(len(data.Vertices), usage, data.FVF, pool); err != nil {
		return nil, err
	}
	defer m.vertices.Release()
	if err := m.vertices.Write(0, data.Vertices); err != nil {
		return nil, err
	}
	return m.withIndices(call, data.Indices, data.Subsets)
}

// WithIndices returns a mesh of other triangles that shares this one's vertex buffer, such as a level of detail.
// The arguments are as in [MeshData]. Each of the two meshes needs its own Release, in either order.
func (m *Mesh) WithIndices(indices []uint32, subsets []int) (*Mesh, error) {
	return m.withIndices("Mesh.WithIndices", indices, subsets)
}

func (m *Mesh) withIndices(call string, indices []uint32, subsets []int) (*Mesh, error) {
	faces := len(indices) / 3
	switch {
	case m.vertices == nil:
		return nil, badArgument(call, "the mesh has been released")
	case faces == 0 || len(indices)%3 != 0:
		return nil, badArgument(call, "%d indices are not one or more triangles", len(indices))
	case uint64(slices.Max(indices)) >= uint64(m.NumVertices()):
		return nil, badArgument(call, "index %d is past the %d vertices", slices.Max(indices), m.NumVertices())
	case subsets == nil:
		subsets = make([]int, faces)
	case len(subsets) != faces:
		return nil, badArgument(call, "there are subsets for %d of %d triangles", len(subsets), faces)
	case slices.Min(subsets) < 0:
		return nil, badArgument(call, "subset %d is negative", slices.Min(subsets))
	}
	other := *m
	other.sortBySubset(indices, subsets)

	format, bytes := d3d9.FMT_INDEX32, d3d9.Bytes(other.data.Indices)
	if m.NumVertices() <= math.MaxUint16+1 {
		short := make([]uint16, len(indices))
		for i, index := range other.data.Indices {
			short[i] = uint16(index)
		}
		format, bytes = d3d9.FMT_INDEX16, d3d9.Bytes(short)
	}
	var err error
	if other.indices, err = m.device.CreateIndexBuffer(len(bytes), d3d9.USAGE_WRITEONLY, format, d3d9.POOL_MANAGED); err != nil {
		return nil, err
	}
	other.vertices.AddRef()
	if err := other.indices.Write(0, bytes); err != nil {
		other.Release()
		return nil, err
	}
	return &other, nil
}

func (m *Mesh) sortBySubset(indices []uint32, subsets []int) {
	order := make([]int, len(subsets))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(subsets[a]-subsets[b], a-b) })
	m.runs, m.data.Indices, m.data.Subsets = nil, make([]uint32, 0, len(indices)), make([]int, 0, len(subsets))
	for i, face := range order {
		corners, subset := indices[3*face:3*face+3], subsets[face]
		if i == 0 || subset != m.data.Subsets[i-1] {
			m.runs = append(m.runs, subsetRun{subset: subset, first: i, low: corners[0]})
		}
		run := &m.runs[len(m.runs)-1]
		run.count, run.low, run.high = run.count+1, min(run.low, slices.Min(corners)), max(run.high, slices.Max(corners))
		m.data.Indices, m.data.Subsets = append(m.data.Indices, corners...), append(m.data.Subsets, subset)
	}
}

// NumVertices returns the number of vertices.
func (m *Mesh) NumVertices() int { return len(m.data.Vertices) / m.stride }

// NumFaces returns the number of triangles.
func (m *Mesh) NumFaces() int { return len(m.data.Subsets) }

// NumSubsets returns one more than the highest subset.
func (m *Mesh) NumSubsets() int { return m.runs[len(m.runs)-1].subset + 1 }

// Data returns a copy of what the mesh holds, with its triangles in order of subset.
func (m *Mesh) Data() MeshData {
	return MeshData{m.data.FVF, slices.Clone(m.data.Vertices), slices.Clone(m.data.Indices), slices.Clone(m.data.Subsets)}
}

// Bounds works out the box around the triangles, with no transform or blending.
func (m *Mesh) Bounds() Bounds {
	b := emptyBounds()
	for _, index := range m.data.Indices {
		b.add(m.position(int(index)))
	}
	return b
}

func (m *Mesh) vertex(i int) []byte { return m.data.Vertices[i*m.stride:][:m.stride] }

func (m *Mesh) position(i int) (p mgl32.Vec3) {
	for axis := range p {
		p[axis] = math.Float32frombits(binary.NativeEndian.Uint32(m.vertex(i)[4*axis:]))
	}
	return p
}

// DrawSubset draws one subset with the device's present state. As in D3DX, the mesh's FVF, stream 0 and indices
// stay set, and a subset that has no triangles draws nothing.
func (m *Mesh) DrawSubset(subset int) error {
	if err := m.bind("Mesh.DrawSubset"); err != nil {
		return err
	}
	if i, ok := slices.BinarySearchFunc(m.runs, subset, func(r subsetRun, s int) int { return cmp.Compare(r.subset, s) }); ok {
		return m.drawRun(m.runs[i])
	}
	return nil
}

// Draw is like [Mesh.DrawSubset] for all the subsets together.
func (m *Mesh) Draw() error {
	if err := m.bind("Mesh.Draw"); err != nil {
		return err
	}
	return m.drawRun(subsetRun{count: m.NumFaces(), high: uint32(m.NumVertices() - 1)})
}

func (m *Mesh) bind(call string) error {
	if m.vertices == nil {
		return badArgument(call, "the mesh has been released")
	}
	return errors.Join(m.device.SetFVF(m.data.FVF), m.device.SetStreamSource(0, m.vertices, 0, m.stride), m.device.SetIndices(m.indices))
}

func (m *Mesh) drawRun(r subsetRun) error {
	return m.device.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, int(r.low), int(r.high-r.low)+1, 3*r.first, r.count)
}

// Release gives up the mesh's buffers. A second Release does nothing.
func (m *Mesh) Release() {
	if m.vertices != nil {
		m.vertices.Release()
		m.indices.Release()
		m.vertices, m.indices = nil, nil
	}
}
