package bytecode

import (
	"cmp"
	"math"
	"slices"
)

// declarations takes in every dcl and def, wherever it stands.
func (d *decoder) declarations() error {
	for i := range d.listing.Statements {
		s := &d.listing.Statements[i]
		switch s.Op {
		case OpDcl:
			if err := d.declare(s); err != nil {
				return err
			}
		case OpDef:
			var floats [4]float32
			for c, bits := range s.Values {
				floats[c] = math.Float32frombits(bits)
			}
			d.Floats.define(s.Dest.Index, floats)
		case OpDefI:
			var ints [4]int32
			for c, bits := range s.Values {
				ints[c] = int32(bits)
			}
			d.Ints.define(s.Dest.Index, ints)
		case OpDefB:
			d.Bools.define(s.Dest.Index, s.Values[0] != 0)
		}
	}
	return nil
}

func (d *decoder) declare(s *Statement) error {
	register := s.Dest.Register
	mask := s.Dest.Mask
	if register.Type == RegSampler || register.Type == RegInput && d.Version.Kind() == Vertex {
		mask = MaskAll // these cannot be shared between declarations
	}
	if d.declared[register]&mask != 0 {
		return errorAt(s.Offset, "%v is declared twice", register)
	}
	d.declared[register] |= mask

	semantic := implied(register, mask)
	semantic.Centroid = s.Dest.Centroid
	if s.HasUsage {
		semantic.Usage = s.Usage
		semantic.UsageIndex = s.UsageIndex
	}
	switch register.Type {
	case RegSampler:
		d.textures[register.Index] = s.Texture
	case RegInput, RegTexture:
		if d.Version == PS30 && semantic.isPosition() {
			return errorAt(s.Offset, "a pixel shader cannot read position 0; vPos has the pixel's place")
		}
		d.Inputs = append(d.Inputs, semantic)
	case RegOutput:
		for _, other := range d.Outputs {
			if other.Usage == semantic.Usage && other.UsageIndex == semantic.UsageIndex {
				return errorAt(s.Offset, "%v%d is declared for two outputs", s.Usage, s.UsageIndex)
			}
		}
		d.Outputs = append(d.Outputs, semantic)
	}
	return nil
}

// impliedUsages are for the versions that declare none. RegTemp is there for r0 of ps_1_x.
var impliedUsages = [registerTypeCount]Usage{
	RegInput:     UsageColor,
	RegTexture:   UsageTexCoord,
	RegPosition:  UsagePosition,
	RegFog:       UsageFog,
	RegPointSize: UsagePointSize,
	RegColor:     UsageColor,
	RegTexCoord:  UsageTexCoord,
	RegTarget:    UsageColor,
	RegDepth:     UsageDepth,
	RegTemp:      UsageColor,
}

func implied(r Register, mask Mask) Semantic {
	return Semantic{Usage: impliedUsages[r.Type], UsageIndex: r.Index, Register: r, Mask: mask}
}

func (s Semantic) isPosition() bool { return s.Usage == UsagePosition && s.UsageIndex == 0 }

// signature adds the outputs that are not declared, and checks that the one that is needed is written.
func (d *decoder) signature() error {
	for register, mask := range d.written {
		isResult := register == Register{RegTemp, 0} && ps1.has(d.Version)
		if isResult || register.Type.isOutput() && register.Type != RegOutput {
			d.Outputs = append(d.Outputs, implied(register, mask))
		}
	}
	slices.SortFunc(d.Inputs, byRegister)
	slices.SortFunc(d.Outputs, byRegister)
	slices.SortFunc(d.Samplers, func(a, b Sampler) int { return cmp.Compare(a.Index, b.Index) })

	if d.Version.Kind() == Vertex {
		at := slices.IndexFunc(d.Outputs, Semantic.isPosition)
		if at < 0 || d.written[d.Outputs[at].Register] == 0 && !d.RelativeOutputs {
			return errorAt(d.endOffset(), "a vertex shader must write its position")
		}
		return nil
	}
	for _, output := range d.Outputs {
		if output.Usage == UsageDepth {
			d.WritesDepth = true
		} else {
			d.Targets |= 1 << output.UsageIndex
		}
	}
	if d.Targets&1 == 0 {
		return errorAt(d.endOffset(), "a pixel shader must write its colour: r0 in ps_1_x, and oC0 later")
	}
	return nil
}

func byRegister(a, b Semantic) int {
	return cmp.Or(
		cmp.Compare(a.Register.Type, b.Register.Type),
		cmp.Compare(a.Register.Index, b.Register.Index),
		cmp.Compare(a.Mask, b.Mask),
	)
}
