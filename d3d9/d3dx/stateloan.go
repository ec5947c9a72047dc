package d3dx

import (
	"slices"
	"sync"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// stateLoan saves parts of a device's state and puts them back. It costs far less than a state block, and holds no
// resource once it has done so. A keep method saves a part, and a set method also changes it. The first failure is
// kept in err.
type stateLoan struct {
	dev *d3d9.Device
	err error

	// Each list is put back from its end, so of a part that was saved twice the first value wins.
	states    []lentState
	matrices  []lentMatrix
	textures  []lentTexture
	materials []d3d9.Material
	geometry  []lentGeometry
	shaders   []lentShaders
	held      []counted // being bound may have been all that kept these alive
}

// lentState is a former value. Just one of the three states is not zero.
type lentState struct {
	render  d3d9.RenderState
	stage   d3d9.TextureStageState
	sampler d3d9.SamplerState
	index   int
	old     d3d9.DWORD
}

type lentMatrix struct {
	state d3d9.TransformState
	old   mgl32.Mat4
}

type lentTexture struct {
	stage int
	old   d3d9.BaseTexture
}

type lentGeometry struct {
	declaration    *d3d9.VertexDeclaration
	vertices       *d3d9.VertexBuffer
	offset, stride int
	indices        *d3d9.IndexBuffer
}

type lentShaders struct {
	vertex         *d3d9.VertexShader
	pixel          *d3d9.PixelShader
	frequency      d3d9.StreamFrequency
	nPatchSegments float32
}

type counted interface {
	AddRef()
	Release()
}

var stateLoans = sync.Pool{New: func() any { return new(stateLoan) }}

// borrowState starts a loan for the length of a call, which giveBack ends.
func borrowState(dev *d3d9.Device) *stateLoan {
	l := stateLoans.Get().(*stateLoan)
	l.dev = dev
	return l
}

func (l *stateLoan) note(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *stateLoan) hold(resource counted) {
	resource.AddRef()
	l.held = append(l.held, resource)
}

func (l *stateLoan) render(state d3d9.RenderState) d3d9.DWORD {
	v, err := l.dev.GetRenderState(state)
	l.note(err)
	return v
}

func (l *stateLoan) stage(stage int, state d3d9.TextureStageState) d3d9.DWORD {
	v, err := l.dev.GetTextureStageState(stage, state)
	l.note(err)
	return v
}

func (l *stateLoan) keepRender(state d3d9.RenderState) {
	l.states = append(l.states, lentState{render: state, old: l.render(state)})
}

func (l *stateLoan) keepStage(stage int, state d3d9.TextureStageState) {
	l.states = append(l.states, lentState{stage: state, index: stage, old: l.stage(stage, state)})
}

func (l *stateLoan) keepSampler(sampler int, state d3d9.SamplerState) {
	old, err := l.dev.GetSamplerState(sampler, state)
	l.note(err)
	l.states = append(l.states, lentState{sampler: state, index: sampler, old: old})
}

func (l *stateLoan) keepTransform(state d3d9.TransformState) {
	old, err := l.dev.GetTransform(state)
	l.note(err)
	l.matrices = append(l.matrices, lentMatrix{state, old})
}

func (l *stateLoan) keepTexture(stage int) {
	old, err := l.dev.GetTexture(stage)
	l.note(err)
	l.textures = append(l.textures, lentTexture{stage, old})
	if old != nil {
		l.hold(old)
	}
}

func (l *stateLoan) keepMaterial() { l.materials = append(l.materials, l.dev.GetMaterial()) }

// keepGeometry saves the declaration, stream 0 and the indices.
func (l *stateLoan) keepGeometry() {
	vertices, offset, stride, err := l.dev.GetStreamSource(0)
	l.note(err)
	indices := l.dev.GetIndices()
	l.geometry = append(l.geometry, lentGeometry{l.dev.GetVertexDeclaration(), vertices, offset, stride, indices})
	if vertices != nil {
		l.hold(vertices)
	}
	if indices != nil {
		l.hold(indices)
	}
}

// keepShaders saves both shaders, and whether draws are instanced or tessellated.
func (l *stateLoan) keepShaders() {
	frequency, err := l.dev.GetStreamSourceFreq(0)
	l.note(err)
	vertex, pixel := l.dev.GetVertexShader(), l.dev.GetPixelShader()
	l.shaders = append(l.shaders, lentShaders{vertex, pixel, frequency, l.dev.GetNPatchMode()})
	if vertex != nil {
		l.hold(vertex)
	}
	if pixel != nil {
		l.hold(pixel)
	}
}

func (l *stateLoan) setRender(state d3d9.RenderState, v d3d9.Value) {
	l.keepRender(state)
	l.note(l.dev.SetRenderState(state, v))
}

func (l *stateLoan) setStage(stage int, state d3d9.TextureStageState, v d3d9.Value) {
	l.keepStage(stage, state)
	l.note(l.dev.SetTextureStageState(stage, state, v))
}

func (l *stateLoan) setSampler(sampler int, state d3d9.SamplerState, v d3d9.Value) {
	l.keepSampler(sampler, state)
	l.note(l.dev.SetSamplerState(sampler, state, v))
}

func (l *stateLoan) setTransform(state d3d9.TransformState, m mgl32.Mat4) {
	l.keepTransform(state)
	l.note(l.dev.SetTransform(state, m))
}

func (l *stateLoan) setTexture(stage int, tex d3d9.BaseTexture) {
	l.keepTexture(stage)
	l.note(l.dev.SetTexture(stage, tex))
}

// undo puts back all that has been saved, and forgets it.
func (l *stateLoan) undo() {
	dev := l.dev
	for _, s := range slices.Backward(l.states) {
		switch {
		case s.render != 0:
			l.note(dev.SetRenderState(s.render, s.old))
		case s.stage != 0:
			l.note(dev.SetTextureStageState(s.index, s.stage, s.old))
		default:
			l.note(dev.SetSamplerState(s.index, s.sampler, s.old))
		}
	}
	for _, m := range slices.Backward(l.matrices) {
		l.note(dev.SetTransform(m.state, m.old))
	}
	for _, t := range slices.Backward(l.textures) {
		l.note(dev.SetTexture(t.stage, t.old))
	}
	for _, m := range slices.Backward(l.materials) {
		l.note(dev.SetMaterial(m))
	}
	for _, g := range slices.Backward(l.geometry) {
		l.note(dev.SetVertexDeclaration(g.declaration))
		l.note(dev.SetStreamSource(0, g.vertices, g.offset, g.stride))
		l.note(dev.SetIndices(g.indices))
	}
	for _, s := range slices.Backward(l.shaders) {
		l.note(dev.SetVertexShader(s.vertex))
		l.note(dev.SetPixelShader(s.pixel))
		l.note(dev.SetStreamSourceFreq(0, s.frequency))
		l.note(dev.SetNPatchMode(s.nPatchSegments))
	}
	for _, resource := range l.held {
		resource.Release()
	}
	l.states, l.matrices, l.materials = l.states[:0], l.matrices[:0], l.materials[:0]
	l.textures, l.geometry = emptied(l.textures), emptied(l.geometry)
	l.shaders, l.held = emptied(l.shaders), emptied(l.held)
}

// emptied keeps a list's memory, and drops what it points to.
func emptied[T any](list []T) []T {
	clear(list)
	return list[:0]
}

// restore is undo, and returns only its own failures.
func (l *stateLoan) restore() error {
	l.err = nil
	l.undo()
	return l.err
}

// giveBack is restore for a loan that borrowState began, and ends it.
func (l *stateLoan) giveBack() error {
	err := l.restore()
	l.dev, l.err = nil, nil
	stateLoans.Put(l)
	return err
}
