package bytecode

import "slices"

// texDepthRegister is the only operand that texdepth takes.
var texDepthRegister = Register{RegTemp, 5}

// accesses notes what each instruction reads and writes, and checks that what it reads is there.
func (d *decoder) accesses() error {
	// After a loop or a call, the write that a read depends on may stand further down.
	jumps := slices.IndexFunc(d.Instructions, func(in Instruction) bool {
		return in.Op == OpLoop || in.Op == OpRep || in.Op == OpCall || in.Op == OpCallNZ || in.Op == OpLabel
	})
	if jumps < 0 {
		jumps = len(d.Instructions)
	}
	straight, rest := d.Instructions[:jumps], d.Instructions[jumps:]

	for i := range straight {
		if err := d.reads(&straight[i]); err != nil {
			return err
		}
		if err := d.writes(&straight[i]); err != nil {
			return err
		}
	}
	for i := range rest {
		if err := d.writes(&rest[i]); err != nil {
			return err
		}
	}
	for i := range rest {
		if err := d.reads(&rest[i]); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) writes(in *Instruction) error {
	dest := in.Dest
	switch {
	case !in.Op.HasDest() || in.Op == OpTexKill || in.Op == OpTexM3x2Pad || in.Op == OpTexM3x3Pad:
	case in.Op == OpTexDepth && dest.Register != texDepthRegister:
		return errorAt(in.Offset, "texdepth takes only %v", texDepthRegister)
	case in.Op == OpTexDepth || in.Op == OpTexM3x2Depth:
		d.written[Register{Type: RegDepth}] = MaskX
	case dest.Relative.Type != RegNone:
		d.RelativeOutputs = true
	case dest.Type == RegOutput && d.declared[dest.Register] == 0:
		return errorAt(in.Offset, "%v is written but not declared", dest.Register)
	default:
		d.written[dest.Register] |= dest.Mask
	}
	if dest.Type == RegTemp {
		d.Temporaries = max(d.Temporaries, dest.Index+1)
	}
	return nil
}

func (d *decoder) reads(in *Instruction) error {
	for _, source := range d.sourcesOf(in) {
		if source.Index >= d.Version.Registers(source.Type) {
			return errorAt(in.Offset, "the matrix of %v does not fit: %s", in.Op, d.Version.lacks(source.Register))
		}
		if rule := d.read(source); rule != "" {
			return errorAt(in.Offset, "%v is read %s", source.Register, rule)
		}
	}
	if ps11To13.has(d.Version) && in.Op.IsTexture() && readsOwnCoordinates(in.Op) {
		d.implyInput(in.Dest.Register)
	}
	if index, samples := in.Sampler(); samples {
		used := Sampler{index, d.textures[index]}
		if !slices.Contains(d.Samplers, used) {
			d.Samplers = append(d.Samplers, used)
		}
	}
	return nil
}

func readsOwnCoordinates(op Opcode) bool {
	return op != OpTexReg2AR && op != OpTexReg2GB && op != OpTexReg2RGB
}

// sourcesOf returns all that an instruction reads: its sources, its predicate, and what they imply.
func (d *decoder) sourcesOf(in *Instruction) []Source {
	sources := slices.Clone(in.Src)
	if in.Predicate.Type != RegNone {
		sources = append(sources, in.Predicate)
	}
	if in.Op == OpTexDepth || in.Op == OpTexKill && !ps11To13.has(d.Version) {
		sources = append(sources, Source{Register: in.Dest.Register, Relative: in.Dest.Relative})
	}
	rows, _ := in.Op.Matrix()
	for row := 1; row < rows; row++ {
		next := in.Src[1]
		next.Index += row
		sources = append(sources, next)
	}
	return sources
}

// read notes that a register is read. If it may not be, read returns the end of a sentence that says why.
func (d *decoder) read(s Source) (rule string) {
	relative := s.Relative.Type != RegNone
	switch {
	case s.Type == RegConst && relative:
		d.Floats.Relative = true
		d.Floats.Count = max(d.Floats.Count, s.Index+1)
	case s.Type == RegConst:
		d.Floats.read(s.Index)
	case s.Type == RegInt:
		d.Ints.read(s.Index)
	case s.Type == RegBool:
		d.Bools.read(s.Index)
	case s.Type == RegInput && relative:
		d.RelativeInputs = true
	case s.Type == RegTemp || s.Type == RegPredicate || s.Type == RegTexture && ps11To13.has(d.Version):
		if d.written[s.Register] == 0 {
			return "before it is written"
		}
	case s.Type.isInput() && ps1.has(d.Version):
		d.implyInput(s.Register)
	case s.Type.isInput() || s.Type == RegSampler:
		if d.declared[s.Register] == 0 {
			return "but not declared"
		}
	}
	d.UsesPosition = d.UsesPosition || s.Type == RegPixelPosition
	d.UsesFace = d.UsesFace || s.Type == RegFace
	return ""
}

func (d *decoder) implyInput(r Register) {
	if d.declared[r] == 0 {
		d.declared[r] = MaskAll
		d.Inputs = append(d.Inputs, implied(r, MaskAll))
	}
}
