package interpret

import (
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/bytecode"
)

const (
	x = bytecode.X
	y = bytecode.Y
	z = bytecode.Z
	w = bytecode.W
)

// compute leaves in out the components of an arithmetic instruction's result that it writes.
func (m *Machine) compute(in *bytecode.Instruction, out lanes.Rows) {
	switch in.Op {
	case bytecode.OpRcp, bytecode.OpRsq, bytecode.OpExp, bytecode.OpLog, bytecode.OpLogP, bytecode.OpPow,
		bytecode.OpDp2Add, bytecode.OpDp3, bytecode.OpDp4:
		m.computeScalar(in, out)
	case bytecode.OpExpP:
		m.partialExp(in, out)
	case bytecode.OpM3x2, bytecode.OpM3x3, bytecode.OpM3x4, bytecode.OpM4x3, bytecode.OpM4x4:
		m.multiplyByMatrix(in, out)
	case bytecode.OpCrs:
		m.cross(in, out)
	case bytecode.OpNrm:
		m.normalize(in, out)
	case bytecode.OpDst:
		m.distanceVector(in, out)
	case bytecode.OpLit:
		m.lightingTerms(in, out)
	case bytecode.OpSinCos:
		for lane, angle := range m.scalar(in, 0)[:m.n] {
			out[x][lane], out[y][lane] = exact.Cos(angle), exact.Sin(angle)
		}
	case bytecode.OpBem:
		at, bump := m.source(in, 0, bytecode.MaskXY), m.source(in, 1, bytecode.MaskXY)
		m.shader.Stages[in.Dest.Index].Displace(m.n, out, at, bump, &m.scratch[0])
	default:
		m.computeComponents(in, out)
	}
}

// computeComponents is for the instructions that treat each component by itself.
func (m *Machine) computeComponents(in *bytecode.Instruction, out lanes.Rows) {
	var sources [3]lanes.Rows
	for i := range in.Src {
		sources[i] = m.source(in, i, in.Dest.Mask)
	}
	for c, row := range out {
		if in.Dest.Mask.Has(bytecode.Component(c)) {
			m.computeComponent(in, row, sources[0][c], sources[1][c], sources[2][c])
		}
	}
}

func (m *Machine) computeComponent(in *bytecode.Instruction, out, a, b, c *lanes.Row) {
	n := m.n
	switch in.Op {
	case bytecode.OpMov:
		if in.Dest.Type == bytecode.RegAddress {
			n.Floor(out, a)
			n.Clamp(out, out, -farthestAddress, farthestAddress)
		} else {
			n.Copy(out, a)
		}
	case bytecode.OpMovA:
		for lane, v := range a[:n] {
			out[lane] = exact.Clamp(float32(math.Round(float64(v))), -farthestAddress, farthestAddress)
		}
	case bytecode.OpAdd:
		n.Add(out, a, b)
	case bytecode.OpSub:
		n.Sub(out, a, b)
	case bytecode.OpMul:
		n.Mul(out, a, b)
	case bytecode.OpMad:
		n.MulAdd(out, a, b, c)
	case bytecode.OpLrp:
		n.Lerp(out, c, b, a)
	case bytecode.OpMin:
		n.Min(out, a, b)
	case bytecode.OpMax:
		n.Max(out, a, b)
	case bytecode.OpAbs:
		n.Abs(out, a)
	case bytecode.OpFrc:
		n.Floor(out, a)
		n.Sub(out, a, out)
	case bytecode.OpCmp:
		n.IfNotNegative(out, a, b, c)
	case bytecode.OpCnd:
		m.conditional(in, out, a, b, c)
	case bytecode.OpSlt:
		for lane := range out[:n] {
			out[lane] = oneIf(a[lane] < b[lane])
		}
	case bytecode.OpSge:
		for lane := range out[:n] {
			out[lane] = oneIf(a[lane] >= b[lane])
		}
	case bytecode.OpSgn:
		for lane := range out[:n] {
			out[lane] = oneIf(a[lane] > 0) - oneIf(a[lane] < 0)
		}
	case bytecode.OpDsx:
		m.differences(out, a, 1)
	case bytecode.OpDsy:
		m.differences(out, a, 2)
	}
}

// farthestAddress is past any constant, and fits any int.
const farthestAddress = 1 << 20

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// differences gives both lanes of each pair in a quad the later one less the earlier.
func (m *Machine) differences(out, a *lanes.Row, distance int) {
	for lane := range out[:m.n] {
		from := lane
		if m.Coarse != nil {
			from += *m.Coarse - lane%lanes.PerQuad
		}
		out[lane] = a[from|distance] - a[from&^distance]
	}
}

// conditional is cnd. Up to ps_1_3, most cards skip the test of a co-issued one that writes colour.
func (m *Machine) conditional(in *bytecode.Instruction, out, test, a, b *lanes.Row) {
	if in.CoIssue && m.shader.Version < bytecode.PS14 && in.Dest.Mask != bytecode.MaskW {
		m.n.Copy(out, a)
		return
	}
	m.n.Affine(out, test, -1, 0.5)
	m.n.IfNotNegative(out, out, b, a)
}

// computeScalar is for the instructions that give one number to every component.
func (m *Machine) computeScalar(in *bytecode.Instruction, out lanes.Rows) {
	var first *lanes.Row
	for c, row := range out {
		switch {
		case !in.Dest.Mask.Has(bytecode.Component(c)):
		case first == nil:
			first = row
			m.computeNumber(in, first)
		default:
			m.n.Copy(row, first)
		}
	}
}

func (m *Machine) computeNumber(in *bytecode.Instruction, out *lanes.Row) {
	n := m.n
	switch in.Op {
	case bytecode.OpDp2Add:
		n.Dot(out, m.source(in, 0, bytecode.MaskXY), m.source(in, 1, bytecode.MaskXY), 2)
		n.Add(out, out, m.scalar(in, 2))
	case bytecode.OpDp3:
		n.Dot(out, m.source(in, 0, bytecode.MaskXYZ), m.source(in, 1, bytecode.MaskXYZ), 3)
	case bytecode.OpDp4:
		n.Dot(out, m.source(in, 0, bytecode.MaskAll), m.source(in, 1, bytecode.MaskAll), 4)
	case bytecode.OpRcp:
		m.reciprocal(out, m.scalar(in, 0))
	case bytecode.OpRsq:
		n.Abs(out, m.scalar(in, 0))
		n.Sqrt(out, out)
		m.reciprocal(out, out)
	case bytecode.OpExp, bytecode.OpExpP:
		m.exp(out, m.scalar(in, 0))
	case bytecode.OpLog, bytecode.OpLogP:
		n.Abs(out, m.scalar(in, 0))
		n.Log2(out, out)
	case bytecode.OpPow:
		n.Abs(out, m.scalar(in, 0))
		m.power(out, out, m.scalar(in, 1))
	}
}

// Results stay finite, so that no multiplication by zero needs a special case.
const largest = math.MaxFloat32

func (m *Machine) reciprocal(out, a *lanes.Row) {
	n, one := m.n, &m.scratch[3]
	n.Shift(out, a, 0) // makes −0 positive
	n.Fill(one, 1)
	n.Div(out, one, out)
	n.Clamp(out, out, -largest, largest)
}

func (m *Machine) exp(out, a *lanes.Row) {
	m.n.Exp2(out, a, 1)
	m.n.Clamp(out, out, 0, largest)
}

// power takes an exponent that is not out.
func (m *Machine) power(out, base, exponent *lanes.Row) {
	m.n.Log2(out, base)
	m.n.Mul(out, out, exponent)
	m.exp(out, out)
}

func (m *Machine) partialExp(in *bytecode.Instruction, out lanes.Rows) {
	if m.shader.Version != bytecode.VS11 {
		m.computeScalar(in, out)
		return
	}
	a := m.scalar(in, 0)
	m.n.Floor(out[x], a)
	m.n.Sub(out[y], a, out[x])
	m.exp(out[x], out[x])
	m.exp(out[z], a)
	m.n.Fill(out[w], 1)
}

func (m *Machine) multiplyByMatrix(in *bytecode.Instruction, out lanes.Rows) {
	rows, columns := in.Op.Matrix()
	needed := bytecode.Mask(1<<columns - 1)
	vector := m.source(in, 0, needed)
	for row := range rows {
		if in.Dest.Mask.Has(bytecode.Component(row)) {
			m.n.Dot(out[row], vector, m.read(&in.Src[1], row, needed, &m.operands[1]), columns)
		}
	}
}

func (m *Machine) cross(in *bytecode.Instruction, out lanes.Rows) {
	a, b := m.source(in, 0, bytecode.MaskXYZ), m.source(in, 1, bytecode.MaskXYZ)
	for c := range 3 {
		next, last := (c+1)%3, (c+2)%3
		m.n.Mul(out[c], a[next], b[last])
		m.n.Mul(&m.scratch[0], a[last], b[next])
		m.n.Sub(out[c], out[c], &m.scratch[0])
	}
}

func (m *Machine) normalize(in *bytecode.Instruction, out lanes.Rows) {
	a, scale := m.source(in, 0, in.Dest.Mask|bytecode.MaskXYZ), &m.scratch[0]
	m.n.Dot(scale, a, a, 3)
	m.n.Sqrt(scale, scale)
	m.reciprocal(scale, scale)
	for c, row := range out {
		if in.Dest.Mask.Has(bytecode.Component(c)) {
			m.n.Mul(row, a[c], scale)
		}
	}
}

func (m *Machine) distanceVector(in *bytecode.Instruction, out lanes.Rows) {
	a, b := m.source(in, 0, bytecode.MaskY|bytecode.MaskZ), m.source(in, 1, bytecode.MaskY|bytecode.MaskW)
	m.n.Fill(out[x], 1)
	m.n.Mul(out[y], a[y], b[y])
	m.n.Copy(out[z], a[z])
	m.n.Copy(out[w], b[w])
}

func (m *Machine) lightingTerms(in *bytecode.Instruction, out lanes.Rows) {
	const greatestPower = 127.9961
	n, a := m.n, m.source(in, 0, bytecode.MaskXY|bytecode.MaskW)
	n.Clamp(out[w], a[w], -greatestPower, greatestPower)
	m.power(out[z], a[y], out[w])
	for lane := range int(n) {
		if !(a[x][lane] > 0 && a[y][lane] > 0) {
			out[z][lane] = 0
		}
	}
	n.Max(out[y], a[x], &m.zero)
	n.Fill(out[x], 1)
	n.Fill(out[w], 1)
}
