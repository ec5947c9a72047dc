package interpret

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/bytecode"
)

// runBlock runs the instructions from one index up to another, or up to a ret. It returns the
// lanes that are still active, which are those that have not broken out of a loop.
func (m *Machine) runBlock(from, to int, active lanes.Set) lanes.Set {
	instructions := m.shader.Instructions
	for i := from; i < to && !active.Empty(); i++ {
		in := &instructions[i]
		if !in.Op.IsFlow() {
			i = m.execute(i, active)
			continue
		}
		m.step(i, active)
		switch in.Op {
		case bytecode.OpRet:
			return active
		case bytecode.OpIf, bytecode.OpIfC:
			active, i = m.runIf(i, active)
		case bytecode.OpLoop, bytecode.OpRep:
			m.runLoop(i, active)
			i = in.Partner
		case bytecode.OpBreak, bytecode.OpBreakC, bytecode.OpBreakP:
			active = active.Without(m.condition(in))
		case bytecode.OpCall, bytecode.OpCallNZ:
			m.runBlock(in.Partner+1, len(instructions), active.And(m.condition(in)))
		}
	}
	return active
}

func (m *Machine) step(index int, active lanes.Set) {
	if m.OnStep != nil {
		m.OnStep(index, active)
	}
}

// runIf also returns the index of the endif.
func (m *Machine) runIf(index int, active lanes.Set) (remaining lanes.Set, end int) {
	in := &m.shader.Instructions[index]
	taken := active.And(m.condition(in))
	others := active.Without(taken)
	end = in.Partner
	taken = m.runBlock(index+1, end, taken)
	if otherwise := &m.shader.Instructions[end]; otherwise.Op == bytecode.OpElse {
		others = m.runBlock(end+1, otherwise.Partner, others)
		end = otherwise.Partner
	}
	return taken.Or(others), end
}

func (m *Machine) runLoop(index int, active lanes.Set) {
	in := &m.shader.Instructions[index]
	control := m.shader.constants.Int(in.Src[len(in.Src)-1].Index)
	count, counter, step := min(control[0], bytecode.MaxIterations), control[1], control[2]
	outer := m.loop
	for turn := int32(0); turn < count && !active.Empty(); turn++ {
		if in.Op == bytecode.OpLoop {
			m.loop = int(counter + turn*step)
		}
		if m.shader.Budgeted() {
			active = m.charge(m.shader.TurnCost(index), active)
		}
		active = m.runBlock(index+1, in.Partner, active)
	}
	m.loop = outer
}

// charge returns the lanes that can pay for another turn of a loop.
func (m *Machine) charge(cost int, active lanes.Set) (solvent lanes.Set) {
	for lane := range active.Each {
		if m.spent[lane] < bytecode.MaxExecuted {
			m.spent[lane] += int32(cost)
			solvent.Add(lane)
		}
	}
	return solvent
}

// Taken reports, during OnStep, whether a lane meets an instruction's condition or has been removed by its texkill.
func (m *Machine) Taken(in *bytecode.Instruction, lane int) bool {
	switch in.Op {
	case bytecode.OpTexKill:
		return m.Killed.Has(lane)
	case bytecode.OpIf, bytecode.OpIfC, bytecode.OpBreakC, bytecode.OpBreakP, bytecode.OpCallNZ:
		return m.condition(in).Has(lane)
	}
	return false
}

// condition returns the lanes for which a branch, a break or a call is taken.
func (m *Machine) condition(in *bytecode.Instruction) lanes.Set {
	switch in.Op {
	case bytecode.OpBreak, bytecode.OpCall:
		return m.n.All()
	case bytecode.OpIfC, bytecode.OpBreakC:
		return m.compare(in.Compare, m.scalar(in, 0), m.scalar(in, 1))
	}
	return m.truth(&in.Src[len(in.Src)-1], bytecode.X)
}

// truth returns the lanes in which a component of p0 or b# is true.
func (m *Machine) truth(source *bytecode.Source, c bytecode.Component) (holds lanes.Set) {
	if source.Type == bytecode.RegPredicate {
		holds = m.predicate[source.Swizzle[c]]
	} else if m.shader.constants.Bool(source.Index) {
		holds = m.n.All()
	}
	if source.Negate {
		return m.n.All().Without(holds)
	}
	return holds
}

func (m *Machine) compare(how bytecode.Comparison, a, b *lanes.Row) (holds lanes.Set) {
	for lane := range a[:m.n] {
		if compares(how, a[lane], b[lane]) {
			holds.Add(lane)
		}
	}
	return holds
}

func compares(how bytecode.Comparison, a, b float32) bool {
	switch how {
	case bytecode.Greater:
		return a > b
	case bytecode.Equal:
		return a == b
	case bytecode.GreaterEqual:
		return a >= b
	case bytecode.Less:
		return a < b
	case bytecode.LessEqual:
		return a <= b
	}
	return a != b
}
