package d3dx

import (
	"errors"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

var modelRenderStates = [...]d3d9.RenderState{
	d3d9.RS_VERTEXBLEND, d3d9.RS_INDEXEDVERTEXBLENDENABLE, d3d9.RS_NORMALIZENORMALS,
}

// modelState is the state that drawing any model changes. A recorded state block would keep the caller's resources
// alive between draws.
type modelState struct {
	render         [len(modelRenderStates)]d3d9.DWORD
	worlds         []mgl32.Mat4
	material       d3d9.Material
	texture        d3d9.BaseTexture
	declaration    *d3d9.VertexDeclaration
	vertices       *d3d9.VertexBuffer
	offset, stride int
	indices        *d3d9.IndexBuffer
}

// saveModelState saves as many world matrices as fit in worlds. The getters fail only for a state that does not exist.
func saveModelState(dev *d3d9.Device, worlds []mgl32.Mat4) modelState {
	s := modelState{
		worlds:      worlds,
		material:    dev.GetMaterial(),
		declaration: dev.GetVertexDeclaration(),
		indices:     dev.GetIndices(),
	}
	for i, state := range modelRenderStates {
		s.render[i], _ = dev.GetRenderState(state)
	}
	for i := range worlds {
		worlds[i], _ = dev.GetTransform(d3d9.TS_WORLDMATRIX(i))
	}
	s.texture, _ = dev.GetTexture(0)
	s.vertices, s.offset, s.stride, _ = dev.GetStreamSource(0)
	// Being bound may be all that keeps a resource alive.
	s.eachResource(counted.AddRef)
	return s
}

func (s *modelState) restore(dev *d3d9.Device) error {
	defer s.eachResource(counted.Release)
	err := errors.Join(
		dev.SetMaterial(s.material),
		dev.SetTexture(0, s.texture),
		dev.SetVertexDeclaration(s.declaration),
		dev.SetStreamSource(0, s.vertices, s.offset, s.stride),
		dev.SetIndices(s.indices),
	)
	for i, state := range modelRenderStates {
		err = errors.Join(err, dev.SetRenderState(state, s.render[i]))
	}
	for i, world := range s.worlds {
		err = errors.Join(err, dev.SetTransform(d3d9.TS_WORLDMATRIX(i), world))
	}
	return err
}

type counted interface {
	AddRef()
	Release()
}

func (s *modelState) eachResource(do func(counted)) {
	if s.texture != nil {
		do(s.texture)
	}
	if s.vertices != nil {
		do(s.vertices)
	}
	if s.indices != nil {
		do(s.indices)
	}
}
