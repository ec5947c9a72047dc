package d3dx

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cascade9/cascade9/d3d9"
)

// lightMapStages is the length of Direct3D's cascade.
const lightMapStages = 8

// stateLoan changes a device's state and can put it back. It costs far less than a state block,
// as it saves only what it changes. The first failure is kept in err.
type stateLoan struct {
	dev      *d3d9.Device
	err      error
	changes  []lentState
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

func (l *stateLoan) setTexture(stage int, tex d3d9.BaseTexture) {
	if t := &l.textures[stage]; !t.lent {
		old, err := l.dev.GetTexture(stage)
		l.note(err)
		if t.lent, t.old = true, old; old != nil {
			old.AddRef() // the binding may be all that keeps it alive
		}
	}
	l.note(l.dev.SetTexture(stage, tex))
}

// giveBack undoes every change and ends the loan. It returns only its own failures.
func (l *stateLoan) giveBack() error {
	l.err = nil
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
	for stage, t := range l.textures {
		if t.lent {
			l.note(l.dev.SetTexture(stage, t.old))
		}
		if t.old != nil {
			t.old.Release()
		}
	}
	err := l.err
	*l = stateLoan{changes: l.changes[:0]}
	stateLoans.Put(l)
	return err
}
