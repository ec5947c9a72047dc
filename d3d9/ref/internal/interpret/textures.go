package interpret

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/bytecode"
)

// textureOperation runs an instruction whose name starts with "tex", and reports whether it has a result in out.
func (m *Machine) textureOperation(in *bytecode.Instruction, out lanes.Rows, active lanes.Set) bool {
	switch in.Op {
	case bytecode.OpTexKill:
		m.kill(in, active)
		return false
	case bytecode.OpTexDepth:
		r := m.Register(in.Dest.Register)
		m.writeDepth(r[x], r[y])
		return false
	case bytecode.OpTexCrd:
		for c, row := range m.dividedSource(in) {
			m.n.Copy(out[c], row)
		}
	case bytecode.OpTexLd, bytecode.OpTexLdB, bytecode.OpTexLdD, bytecode.OpTexLdL, bytecode.OpTexLdP:
		m.load(in, out)
	default:
		return m.stageOperation(in, out)
	}
	return true
}

func (m *Machine) kill(in *bytecode.Instruction, active lanes.Set) {
	tested := in.Dest.Mask
	if m.shader.Version < bytecode.PS20 {
		tested = bytecode.MaskXYZ
	}
	for c, row := range m.Input(in.Dest.Register) {
		if tested.Has(bytecode.Component(c)) {
			negative := m.compare(bytecode.Less, row, &m.zero)
			m.Killed = m.Killed.Or(negative.And(m.enabled(in, bytecode.Component(c), active)))
		}
	}
}

func (m *Machine) writeDepth(dividend, divisor *lanes.Row) {
	depths := m.files[bytecode.RegDepth][0][x]
	for lane := range depths[:m.n] {
		depths[lane] = 1
		if divisor[lane] != 0 {
			depths[lane] = dividend[lane] / divisor[lane]
		}
	}
}

// dividedSource returns the first source after _dz or _dw, which give 1 for a divisor of 0.
func (m *Machine) dividedSource(in *bytecode.Instruction) lanes.Rows {
	at := m.source(in, 0, bytecode.MaskAll)
	var divisor *lanes.Row
	switch in.Src[0].Modifier {
	case bytecode.ModDivideZ:
		divisor = at[z]
	case bytecode.ModDivideW:
		divisor = at[w]
	default:
		return at
	}
	for c := range 2 {
		for lane, v := range at[c][:m.n] {
			m.scratch[c][lane] = 1
			if divisor[lane] != 0 {
				m.scratch[c][lane] = v / divisor[lane]
			}
		}
		at[c] = &m.scratch[c]
	}
	return at
}

func (m *Machine) load(in *bytecode.Instruction, out lanes.Rows) {
	l := texture.Lookup{At: m.dividedSource(in)}
	switch in.Op {
	case bytecode.OpTexLdB:
		l.Bias = l.At[w]
	case bytecode.OpTexLdL:
		l.Level = l.At[w]
	case bytecode.OpTexLdD:
		l.PerX, l.PerY = m.source(in, 2, bytecode.MaskAll), m.source(in, 3, bytecode.MaskAll)
	case bytecode.OpTexLdP:
		l.At = Project(m.n, m.scratch.Rows(), l.At, int(w))
	}
	if len(in.Src) < 2 || in.Src[1].Swizzle == bytecode.NoSwizzle {
		m.sample(in, out, l)
		return
	}
	texel := m.operands[1].Rows()
	m.sample(in, texel, l)
	for c, from := range in.Src[1].Swizzle {
		m.n.Copy(out[c], texel[from])
	}
}

func (m *Machine) sample(in *bytecode.Instruction, out lanes.Rows, l texture.Lookup) {
	index, _ := in.Sampler()
	if m.Noise != nil {
		l.Noise = m.Noise(index, m.lookups)
		m.lookups++
	}
	m.shader.Samplers[index].Sample(m.n, out, l, m.textures)
}

// Project divides three coordinates by one of the four, and gives 0 where that is 0. out may be at.
func Project(n lanes.Count, out, at lanes.Rows, divisor int) lanes.Rows {
	if divisor == NotProjected {
		return at
	}
	n.Copy(out[w], at[divisor])
	for c := range 3 {
		n.Project(out[c], at[c], out[w])
	}
	return out
}

// Displace moves u and v by a bump map's texel, through the stage's matrix. out may be at.
func (s *Stage) Displace(n lanes.Count, out, at, bump lanes.Rows, scratch *lanes.Row) {
	for c := range 2 {
		n.Scale(scratch, bump[x], s.BumpMatrix[0][c])
		n.Add(out[c], at[c], scratch)
		n.Scale(scratch, bump[y], s.BumpMatrix[1][c])
		n.Add(out[c], out[c], scratch)
	}
}

// stageOperation is textureOperation for ps_1_1 to ps_1_3, where the destination names a stage.
func (m *Machine) stageOperation(in *bytecode.Instruction, out lanes.Rows) bool {
	n, stage := m.n, &m.shader.Stages[in.Dest.Index]
	coordinates := m.files[regCoordinates][in.Dest.Index]
	var color lanes.Rows
	if len(in.Src) > 0 {
		color = m.source(in, 0, bytecode.MaskAll)
	}
	var at lanes.Rows
	switch in.Op {
	case bytecode.OpTexCoord:
		for c := range 3 {
			n.Saturate(out[c], coordinates[c])
		}
		n.Fill(out[w], 1)
		return true
	case bytecode.OpTex:
		at = Project(n, m.scratch.Rows(), coordinates, stage.Divisor)
	case bytecode.OpTexBem, bytecode.OpTexBemL:
		projected := Project(n, m.scratch.Rows(), coordinates, stage.Divisor)
		at = lanes.Rows{&m.scratch[x], &m.scratch[y], projected[z]}
		stage.Displace(n, at, projected, color, &m.scratch[w])
	case bytecode.OpTexReg2AR:
		at = lanes.Rows{color[w], color[x], &m.zero}
	case bytecode.OpTexReg2GB:
		at = lanes.Rows{color[y], color[z], &m.zero}
	case bytecode.OpTexReg2RGB:
		at = color
	default:
		return m.dotOperation(in, out, coordinates, color)
	}
	m.sample(in, out, texture.Lookup{At: at})
	if in.Op == bytecode.OpTexBemL {
		luminance := &m.scratch[x]
		n.Affine(luminance, color[z], stage.LuminanceScale, stage.LuminanceOffset)
		for _, row := range out {
			n.Mul(row, row, luminance)
		}
	}
	return true
}

// dotOperation is for the instructions that take the dot product of coordinates and a colour.
func (m *Machine) dotOperation(in *bytecode.Instruction, out, coordinates, color lanes.Rows) bool {
	n, dots := m.n, m.dots.Rows()
	n.Dot(dots[m.pads], coordinates, color, 3)
	n.Copy(&m.eye[m.pads], coordinates[w])
	if in.Op == bytecode.OpTexM3x2Pad || in.Op == bytecode.OpTexM3x3Pad {
		m.pads++
		return false
	}
	m.pads = 0
	at := dots
	switch in.Op {
	case bytecode.OpTexM3x2Depth:
		m.writeDepth(dots[x], dots[y])
		return false
	case bytecode.OpTexDp3:
		for _, row := range out {
			n.Copy(row, dots[x])
		}
		return true
	case bytecode.OpTexM3x3:
		for c := range 3 {
			n.Copy(out[c], dots[c])
		}
		n.Fill(out[w], 1)
		return true
	case bytecode.OpTexDp3Tex:
		at[y], at[z] = &m.zero, &m.zero
	case bytecode.OpTexM3x2Tex:
		at[z] = &m.zero
	case bytecode.OpTexM3x3Spec:
		reflect(n, dots, m.source(in, 1, bytecode.MaskAll))
	case bytecode.OpTexM3x3VSpec:
		reflect(n, dots, m.eye.Rows())
	}
	m.sample(in, out, texture.Lookup{At: at})
	return true
}

// reflect replaces each normal, of any length, with the reflection of the eye's direction about it.
func reflect(n lanes.Count, normals, eyes lanes.Rows) {
	for lane := range int(n) {
		normal, eye := normals.At(lane), eyes.At(lane)
		scale := 2 * normal.Dot3(eye) / max(normal.Dot3(normal), exact.Tiny)
		normals.Put(lane, normal.Scale(scale).Sub(eye))
	}
}
