package bytecode

import "slices"

// Decode checks a shader and describes it. Tokens after the end token are ignored. Its errors are of type [*Error].
//
// It holds a shader to its version's instructions, registers, modifiers, nesting and slots, but not to the limits that
// only made early cards simpler: read ports, the choice of masks and swizzles, and the order of instructions.
func Decode(tokens []uint32) (*Program, error) {
	listing, err := Parse(tokens)
	if err != nil {
		return nil, err
	}
	d := decoder{
		Program:  &Program{Version: listing.Version, Tokens: slices.Clone(tokens[:listing.Length])},
		listing:  listing,
		declared: map[Register]Mask{},
		written:  map[Register]Mask{},
		textures: map[int]TextureType{},
	}
	steps := []func() error{d.declarations, d.instructions, d.matrixRows, d.flow, d.accesses, d.signature}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return d.Program, nil
}

type decoder struct {
	*Program
	listing  *Listing
	declared map[Register]Mask
	written  map[Register]Mask
	textures map[int]TextureType // by sampler
}

// endOffset is where a fault of the whole shader is reported.
func (d *decoder) endOffset() int { return len(d.Tokens) - 1 }

// instructions keeps the statements that do something, with only the operands and components that matter.
func (d *decoder) instructions() error {
	slots := slotCounter{profile: d.listing.Profile, version: d.Version}
	canPair := false
	phased := false
	for i := range d.listing.Statements {
		s := &d.listing.Statements[i]
		if s.CoIssue && !canPair {
			return errorAt(s.Offset, "a co-issued instruction must follow an arithmetic one that is not co-issued")
		}
		canPair = s.Op.IsArithmetic() && !s.CoIssue
		if s.Op == OpPhase && phased {
			return errorAt(s.Offset, "a shader has at most one phase instruction")
		}
		phased = phased || s.Op == OpPhase
		if err := slots.count(s); err != nil {
			return err
		}
		if s.Op >= firstInert {
			continue
		}

		d.Kills = d.Kills || s.Op == OpTexKill
		in := s.Instruction
		if in.Op.HasDest() {
			in.Dest.Mask &= in.Op.computes() & in.Dest.Type.components()
			if in.Dest.Mask == 0 {
				return errorAt(s.Offset, "%v has no result for %v", s.Op, s.Dest)
			}
		}
		if first := slices.Index(in.Op.sources(d.Version), ignored); first >= 0 {
			in.Src = in.Src[:first]
		}
		d.Instructions = append(d.Instructions, in)
	}
	return nil
}

// matrixRows checks that the texm3x2 and texm3x3 instructions of ps_1_x come in whole groups.
func (d *decoder) matrixRows() error {
	var pads []Instruction
	for _, in := range d.Instructions {
		pad, padsBefore := in.Op.Pads()
		isPad := in.Op == pad
		if len(pads) > 0 {
			last := pads[len(pads)-1]
			if last.Op != pad || isPad && len(pads) == padsBefore {
				return errorAt(in.Offset, "%v must be followed by the rest of its matrix, not by %v", last.Op, in.Op)
			}
			if in.Dest.Index != last.Dest.Index+1 || in.Src[0].Register != last.Src[0].Register {
				return errorAt(in.Offset, "the rows of a matrix must have one source, and write consecutive registers")
			}
		}
		if isPad {
			pads = append(pads, in)
			continue
		}
		if len(pads) != padsBefore {
			return errorAt(in.Offset, "%v must follow %d of %v", in.Op, padsBefore, pad)
		}
		pads = nil
	}
	if len(pads) > 0 {
		return errorAt(pads[0].Offset, "%v must be followed by the rest of its matrix", pads[0].Op)
	}
	return nil
}
