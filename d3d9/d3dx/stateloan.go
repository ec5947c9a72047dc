package d3dx

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// lightMapStages is the length of Direct3D's cascade.
const lightMapStages = 8

// stateLoan changes a device's state and can put it back. It costs far less than a state block,
// as it saves only what it changes. The first failure is kept in err.
type stateLoan struct {
	dev      *d3d9.Device
	err      error
	changes  []lentState
	matrices []lentMatrix
	textures [lightMapStages]struct {
		lent bool
		old  d3d9.BaseTexture
	}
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

var stateLoans = sync.Pool{New: func() any { return new(stateLoan) }}

func borrowState(dev *d3d9.Device) *stateLoan {
	l := stateLoans.Get().(*stateLoan)
	l.dev = dev
	return l
}

func (l *stateLoan) note(err error) { l.err = cmp.Or(l.err, err) }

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

func (l *stateLoan) setRender(state d3d9.RenderState, v d3d9.Value) {
	l.changes = append(l.changes, lentState{render: state, old: l.render(state)})
	l.note(l.dev.SetRenderState(state, v))
}

func (l *stateLoan) setStage(stage int, state d3d9.TextureStageState, v d3d9.Value) {
	l.changes = append(l.changes, lentState{stage: state, index: stage, old: l.stage(stage, state)})
	l.note(l.dev.SetTextureStageState(stage, state, v))
}

func (l *stateLoan) setSampler(sampler int, state d3d9.SamplerState, v d3d9.Value) {
	old, err := l.dev.GetSamplerState(sampler, state)
	l.changes = append(l.changes, lentState{sampler: state, index: sampler, old: old})
	l.note(cmp.Or(err, l.dev.SetSamplerState(sampler, state, v)))
}

func (l *stateLoan) setTransform(state d3d9.TransformState, m mgl32.Mat4) {
	old, err := l.dev.GetTransform(state)
	l.matrices = append(l.matrices, lentMatrix{state, old})
	l.note(cmp.Or(err, l.dev.SetTransform(state, m)))
}

func (l *stateLoan) setTexture(stage int, tex d3d9.BaseTexture) {
	t := &l.textures[stage]
	if !t.lent {
		old, err := l.dev.GetTexture(stage)
		l.note(err)
		t.lent, t.old = true, old
		if old != nil {
			old.AddRef() // the binding may be all that keeps it alive
		}
	}
	l.note(l.dev.SetTexture(stage, tex))
}

// undo puts back every change so far.
func (l *stateLoan) undo() {
	for _, c := range slices.Backward(l.changes) {
		switch {
		case c.render != 0:
			l.note(l.dev.SetRenderState(c.render, c.old))
		case c.stage != 0:
			l.note(l.dev.SetTextureStageState(c.index, c.stage, c.old))
		default:
			l.note(l.dev.SetSamplerState(c.index, c.sampler, c.old))
		}
	}
	for _, m := range slices.Backward(l.matrices) {
		l.note(l.dev.SetTransform(m.state, m.old))
	}
	for stage := range l.textures {
		t := &l.textures[stage]
		if t.lent {
			l.note(l.dev.SetTexture(stage, t.old))
		}
		if t.old != nil {
			t.old.Release()
		}
		t.lent, t.old = false, nil
	}
	l.changes = l.changes[:0]
	l.matrices = l.matrices[:0]
}

// giveBack undoes every change and ends the loan. It returns only its own failures.
func (l *stateLoan) giveBack() error {
	l.err = nil
	l.undo()
	err := l.err
	l.dev, l.err = nil, nil
	stateLoans.Put(l)
	return err
}
