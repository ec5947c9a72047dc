package d3dx

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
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
	device      *d3d9.Device
	data        MeshData // with the triangles in order of subset
	kind        meshKind
	stride      int
	ranges      []AttributeRange
	declaration *d3d9.VertexDeclaration // nil unless UpdateSemantics has replaced the FVF
	vertices    *d3d9.VertexBuffer      // nil once released
	indices     *d3d9.IndexBuffer
}

// AttributeRange is a D3DXATTRIBUTERANGE: the triangles of one subset, and the span of vertices that they use.
type AttributeRange struct {
	AttribID                 int
	FaceStart, FaceCount     int
	VertexStart, VertexCount int
}

// meshKind is what a model's meshes need beyond those of CreateMesh.
type meshKind struct {
	// corners is 3, or 2 for lines and 1 for points. In MeshData those are triangles that repeat their last corner.
	corners int
	dynamic bool // the vertices are written at each draw
}

var plainMesh = meshKind{corners: 3}

func (k meshKind) primitive() d3d9.PrimitiveType {
	switch k.corners {
	case 1:
		return d3d9.PT_POINTLIST
	case 2:
		return d3d9.PT_LINELIST
	}
	return d3d9.PT_TRIANGLELIST
}

// badArgument is the error of a mesh or model call that is at fault itself, as against a file or the device.
func badArgument(call, format string, args ...any) error {
	return fmt.Errorf("%s: %s (%w)", call, fmt.Sprintf(format, args...), d3d9.ErrInvalidCall)
}

// CreateMesh copies data into new buffers. It uses 16-bit indices where they are enough.
func CreateMesh(dev *d3d9.Device, data MeshData) (*Mesh, error) {
	data.Vertices = slices.Clone(data.Vertices)
	return createMesh(dev, data, plainMesh)
}

// createMesh keeps data.Vertices.
func createMesh(dev *d3d9.Device, data MeshData, kind meshKind) (*Mesh, error) {
	const call = "CreateMesh"
	m := &Mesh{device: dev, data: data, kind: kind, stride: data.FVF.Size()}
	switch {
	case dev == nil:
		return nil, badArgument(call, "the device is nil")
	case !hasPosition(data.FVF):
		return nil, badArgument(call, "%v has no position", data.FVF)
	case len(data.Vertices) == 0 || len(data.Vertices)%m.stride != 0:
		return nil, badArgument(call, "%d bytes are not one or more vertices of %v, which take %d each",
			len(data.Vertices), data.FVF, m.stride)
	}
	var err error
	m.vertices, err = m.newVertexBuffer()
	if err != nil {
		return nil, err
	}
	defer m.vertices.Release()
	if err := m.upload(); err != nil {
		return nil, err
	}
	return m.withIndices(call, data.Indices, data.Subsets)
}

func hasPosition(fvf d3d9.FVF) bool {
	return slices.ContainsFunc(fvf.Elements(), func(e d3d9.VertexElement) bool {
		return e.Usage == d3d9.DECLUSAGE_POSITION || e.Usage == d3d9.DECLUSAGE_POSITIONT
	})
}

func (m *Mesh) newVertexBuffer() (*d3d9.VertexBuffer, error) {
	usage, pool := d3d9.USAGE_WRITEONLY, d3d9.POOL_MANAGED
	if m.kind.dynamic {
		usage, pool = usage|d3d9.USAGE_DYNAMIC, d3d9.POOL_DEFAULT
	}
	return m.device.CreateVertexBuffer(len(m.data.Vertices), usage, m.data.FVF, pool)
}

// upload copies the mesh's vertices to its buffer.
func (m *Mesh) upload() error { return m.uploadTo(m.vertices) }

func (m *Mesh) uploadTo(buffer *d3d9.VertexBuffer) error {
	var flags d3d9.LockFlags
	if m.kind.dynamic {
		flags = d3d9.LOCK_DISCARD
	}
	locked, err := buffer.Lock(0, 0, flags)
	if err != nil {
		return err
	}
	copy(locked, m.data.Vertices)
	return buffer.Unlock()
}

// WithIndices returns a mesh of other triangles that shares this one's vertex buffer, such as a level of detail.
// The arguments are as in [MeshData]. Each of the two meshes needs its own Release, in either order.
func (m *Mesh) WithIndices(indices []uint32, subsets []int) (*Mesh, error) {
	return m.withIndices("Mesh.WithIndices", indices, subsets)
}

func (m *Mesh) withIndices(call string, indices []uint32, subsets []int) (*Mesh, error) {
	if err := m.checkAlive(call); err != nil {
		return nil, err
	}
	faces := len(indices) / 3
	switch {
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
	other.data.Indices, other.data.Subsets = sortBySubset(indices, subsets)
	other.ranges = attributeRanges(other.data)

	format, bytes := other.indexBytes()
	var err error
	other.indices, err = m.device.CreateIndexBuffer(len(bytes), d3d9.USAGE_WRITEONLY, format, d3d9.POOL_MANAGED)
	if err != nil {
		return nil, err
	}
	other.vertices.AddRef()
	if err := other.indices.Write(0, bytes); err != nil {
		other.Release()
		return nil, err
	}
	return &other, nil
}

func (m *Mesh) indexBytes() (d3d9.Format, []byte) {
	indices := m.data.Indices
	if m.kind.corners < 3 {
		indices = nil
		for face := range slices.Chunk(m.data.Indices, 3) {
			indices = append(indices, face[:m.kind.corners]...)
		}
	}
	if m.NumVertices() > math.MaxUint16+1 {
		return d3d9.FMT_INDEX32, d3d9.Bytes(indices)
	}
	short := make([]uint16, len(indices))
	for i, index := range indices {
		short[i] = uint16(index)
	}
	return d3d9.FMT_INDEX16, d3d9.Bytes(short)
}

// sortBySubset returns copies in which the triangles of a subset lie together, in the order that they had.
func sortBySubset(indices []uint32, subsets []int) (sortedIndices []uint32, sortedSubsets []int) {
	if slices.IsSorted(subsets) {
		return slices.Clone(indices), slices.Clone(subsets)
	}
	order := make([]int, len(subsets))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(subsets[a]-subsets[b], a-b) })
	sortedIndices = make([]uint32, 0, len(indices))
	sortedSubsets = make([]int, 0, len(subsets))
	for _, face := range order {
		sortedIndices = append(sortedIndices, indices[3*face:3*face+3]...)
		sortedSubsets = append(sortedSubsets, subsets[face])
	}
	return sortedIndices, sortedSubsets
}

// attributeRanges takes triangles that are in order of subset.
func attributeRanges(data MeshData) []AttributeRange {
	var ranges []AttributeRange
	for start := 0; start < len(data.Subsets); {
		end := start + 1
		for end < len(data.Subsets) && data.Subsets[end] == data.Subsets[start] {
			end++
		}
		corners := data.Indices[3*start : 3*end]
		low, high := int(slices.Min(corners)), int(slices.Max(corners))
		ranges = append(ranges, AttributeRange{
			AttribID:    data.Subsets[start],
			FaceStart:   start,
			FaceCount:   end - start,
			VertexStart: low,
			VertexCount: high - low + 1,
		})
		start = end
	}
	return ranges
}

// NumVertices returns the number of vertices.
func (m *Mesh) NumVertices() int { return len(m.data.Vertices) / m.stride }

// NumFaces returns the number of triangles.
func (m *Mesh) NumFaces() int { return len(m.data.Subsets) }

// NumSubsets returns one more than the highest subset.
func (m *Mesh) NumSubsets() int { return m.ranges[len(m.ranges)-1].AttribID + 1 }

// AttributeTable returns the range of each subset that has triangles.
func (m *Mesh) AttributeTable() []AttributeRange { return slices.Clone(m.ranges) }

// Data returns a copy of what the mesh holds, with its triangles in order of subset.
func (m *Mesh) Data() MeshData {
	return MeshData{
		FVF:      m.data.FVF,
		Vertices: slices.Clone(m.data.Vertices),
		Indices:  slices.Clone(m.data.Indices),
		Subsets:  slices.Clone(m.data.Subsets),
	}
}

// DrawSubset draws one subset with the device's present state. As in D3DX, the mesh's FVF, stream 0 and indices
// stay set, and a subset that has no triangles draws nothing.
func (m *Mesh) DrawSubset(subset int) error {
	if err := m.bind("Mesh.DrawSubset"); err != nil {
		return err
	}
	i, found := slices.BinarySearchFunc(m.ranges, subset, func(r AttributeRange, subset int) int {
		return cmp.Compare(r.AttribID, subset)
	})
	if !found {
		return nil
	}
	return m.drawRange(m.ranges[i])
}

// Draw is like [Mesh.DrawSubset] for all the subsets together.
func (m *Mesh) Draw() error {
	if err := m.bind("Mesh.Draw"); err != nil {
		return err
	}
	return m.drawRange(AttributeRange{FaceCount: m.NumFaces(), VertexCount: m.NumVertices()})
}

func (m *Mesh) checkAlive(call string) error {
	if m == nil || m.vertices == nil {
		return badArgument(call, "the mesh is nil or has been released")
	}
	return nil
}

func (m *Mesh) bind(call string) error {
	if err := m.checkAlive(call); err != nil {
		return err
	}
	return errors.Join(
		m.bindFormat(),
		m.device.SetStreamSource(0, m.vertices, 0, m.stride),
		m.device.SetIndices(m.indices),
	)
}

func (m *Mesh) bindFormat() error {
	if m.declaration != nil {
		return m.device.SetVertexDeclaration(m.declaration)
	}
	return m.device.SetFVF(m.data.FVF)
}

func (m *Mesh) drawRange(r AttributeRange) error {
	if m.kind.corners == 1 {
		return m.device.DrawPrimitive(d3d9.PT_POINTLIST, r.VertexStart, r.VertexCount)
	}
	start := m.kind.corners * r.FaceStart
	return m.device.DrawIndexedPrimitive(m.kind.primitive(), 0, r.VertexStart, r.VertexCount, start, r.FaceCount)
}

// Release gives up the mesh's buffers. A second Release does nothing.
func (m *Mesh) Release() {
	if m.vertices != nil {
		m.vertices.Release()
		m.indices.Release()
		m.vertices, m.indices = nil, nil
	}
}
