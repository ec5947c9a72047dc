package interpret

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/bytecode"
)

// source returns some components of one of an instruction's sources. The others are nil.
func (m *Machine) source(in *bytecode.Instruction, operand int, needed bytecode.Mask) lanes.Rows {
	return m.read(&in.Src[operand], 0, needed, &m.operands[operand])
}

// scalar returns the one component that an instruction such as rcp reads.
func (m *Machine) scalar(in *bytecode.Instruction, operand int) *lanes.Row {
	return m.source(in, operand, bytecode.MaskW)[bytecode.W]
}

// read returns a register's own rows where it can, and otherwise uses those of room. The rows of
// a matrix are read at an offset from its first.
func (m *Machine) read(s *bytecode.Source, offset int, needed bytecode.Mask, room *lanes.Vec) (rows lanes.Rows) {
	var stored lanes.Rows // before the swizzle
	for c, from := range s.Swizzle {
		if !needed.Has(bytecode.Component(c)) {
			continue
		}
		if stored[from] == nil {
			stored[from] = m.modify(s, m.component(s, offset, from, &room[from]), &room[from])
		}
		rows[c] = stored[from]
	}
	return rows
}

func (m *Machine) component(s *bytecode.Source, offset int, c bytecode.Component, room *lanes.Row) *lanes.Row {
	index := s.Index + offset
	if s.Relative.Type == bytecode.RegLoop {
		index += m.loop
	}
	switch {
	case s.Relative.Type == bytecode.RegAddress:
		for lane, address := range m.files[bytecode.RegAddress][0][s.Relative.Component][:m.n] {
			if s.Type == bytecode.RegConst {
				room[lane] = m.constant(index+int(address), c)
			} else {
				room[lane] = m.row(s.Type, index+int(address), c)[lane]
			}
		}
	case s.Type == bytecode.RegConst:
		m.n.Fill(room, m.constant(index, c))
	default:
		return m.row(s.Type, index, c)
	}
	return room
}

// row returns a component of a register, or zeros if the file has no such register.
func (m *Machine) row(file bytecode.RegisterType, index int, c bytecode.Component) *lanes.Row {
	if uint(index) >= uint(len(m.files[file])) {
		return &m.zero
	}
	return m.files[file][index][c]
}

func (m *Machine) constant(index int, c bytecode.Component) float32 {
	floats := m.shader.constants.Floats
	if uint(index) >= uint(len(floats)) {
		return 0
	}
	if m.shader.clampsConstants() {
		return exact.Clamp(floats[index][c], -1, 1)
	}
	return floats[index][c]
}

// modify leaves _dz and _dw to the two instructions that can have them.
func (m *Machine) modify(s *bytecode.Source, row, room *lanes.Row) *lanes.Row {
	n, modified := m.n, room
	switch s.Modifier {
	case bytecode.ModBias:
		n.Shift(room, row, -0.5)
	case bytecode.ModSigned:
		n.Affine(room, row, 2, -1)
	case bytecode.ModComplement:
		n.Complement(room, row)
	case bytecode.ModDouble:
		n.Scale(room, row, 2)
	case bytecode.ModAbs:
		n.Abs(room, row)
	default:
		modified = row
	}
	if s.Negate {
		n.Scale(room, modified, -1)
		return room
	}
	return modified
}

// execute runs an instruction that is not flow control, or a co-issued pair of them, and returns
// the index of the last.
func (m *Machine) execute(index int, active lanes.Set) int {
	instructions := m.shader.Instructions
	in := &instructions[index]
	switch {
	case in.Op == bytecode.OpSetP:
		m.setPredicate(in, active)
	case in.Op.IsTexture():
		if m.textureOperation(in, m.results[0], active) {
			m.write(in, &m.results[0], active)
		}
	case index+1 < len(instructions) && instructions[index+1].CoIssue:
		second := &instructions[index+1]
		m.compute(in, m.results[0])
		m.compute(second, m.results[1])
		m.write(in, &m.results[0], active)
		m.step(index, active)
		m.write(second, &m.results[1], active)
		index++
	default:
		m.compute(in, m.results[0])
		m.write(in, &m.results[0], active)
	}
	m.step(index, active)
	return index
}

// enabled returns the lanes in which an instruction writes a component.
func (m *Machine) enabled(in *bytecode.Instruction, c bytecode.Component, active lanes.Set) lanes.Set {
	if in.Predicate.Type == bytecode.RegPredicate {
		return active.And(m.truth(&in.Predicate, c))
	}
	return active
}

func (m *Machine) write(in *bytecode.Instruction, result *lanes.Rows, active lanes.Set) {
	dest := &in.Dest
	index := dest.Index
	if dest.Relative.Type == bytecode.RegLoop {
		index += m.loop
	}
	if uint(index) >= uint(len(m.files[dest.Type])) {
		return
	}
	register := &m.files[dest.Type][index]
	for c, row := range result {
		if !dest.Mask.Has(bytecode.Component(c)) {
			continue
		}
		if dest.Shift != 0 {
			m.n.Scale(row, row, float32(math.Ldexp(1, dest.Shift)))
		}
		if dest.Saturate {
			m.n.Saturate(row, row)
		}
		enabled := m.enabled(in, bytecode.Component(c), active)
		if enabled == m.n.All() {
			register[c], result[c] = row, register[c]
			continue
		}
		for lane := range enabled.Each {
			register[c][lane] = row[lane]
		}
	}
}

func (m *Machine) setPredicate(in *bytecode.Instruction, active lanes.Set) {
	a, b := m.source(in, 0, in.Dest.Mask), m.source(in, 1, in.Dest.Mask)
	next := m.predicate
	for c := range next {
		if in.Dest.Mask.Has(bytecode.Component(c)) {
			enabled := m.enabled(in, bytecode.Component(c), active)
			next[c] = next[c].Without(enabled).Or(m.compare(in.Compare, a[c], b[c]).And(enabled))
		}
	}
	m.predicate = next
}
