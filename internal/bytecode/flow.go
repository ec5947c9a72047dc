package bytecode

import "slices"

// flow gives each instruction of flow control its partner, and holds the shader to the limits on nesting.
func (d *decoder) flow() error {
	starts, labels, err := d.routines()
	if err != nil {
		return err
	}
	// Calls go forward, so from the back each routine is measured before any that calls it.
	measured := map[int]reach{}
	end := len(d.Instructions)
	for _, start := range slices.Backward(starts) {
		w := walker{Program: d.Program, labels: labels, measured: measured}
		if err := w.walk(start, end); err != nil {
			return err
		}
		measured[start] = w.reach
		end = start
	}

	main := measured[0]
	if main.needsLoop != nil {
		return errorAt(main.needsLoop.Offset, "aL is used outside a loop")
	}
	d.MaxSteps = main.steps
	return nil
}

// routines returns where the main program and each subroutine start, and the start of each by the number of its label.
func (d *decoder) routines() (starts []int, labels map[int]int, err error) {
	starts = []int{0}
	labels = map[int]int{}
	returned := false
	for i, in := range d.Instructions {
		switch {
		case in.Op == OpLabel && !returned:
			return nil, nil, errorAt(in.Offset, "a label must follow a ret")
		case in.Op != OpLabel && returned:
			return nil, nil, errorAt(in.Offset, "only a label can follow a ret")
		case in.Op == OpLabel:
			if _, taken := labels[in.Src[0].Index]; taken {
				return nil, nil, errorAt(in.Offset, "there are two labels %v", in.Src[0].Register)
			}
			labels[in.Src[0].Index] = i
			starts = append(starts, i)
		}
		returned = in.Op == OpRet
	}
	if len(labels) > 0 && !returned {
		return nil, nil, errorAt(d.endOffset(), "a subroutine must end with ret")
	}
	return starts, labels, nil
}

// depths are the four kinds of nesting that Direct3D limits.
type depths struct{ static, dynamic, loops, calls int }

func (a depths) plus(b depths) depths {
	return depths{a.static + b.static, a.dynamic + b.dynamic, a.loops + b.loops, a.calls + b.calls}
}

func (a depths) max(b depths) depths {
	return depths{max(a.static, b.static), max(a.dynamic, b.dynamic), max(a.loops, b.loops), max(a.calls, b.calls)}
}

// reach measures a routine together with all that it calls.
type reach struct {
	deepest   depths
	size      int          // in instructions, with each call expanded
	steps     int64        // the same, with each loop run to its end
	needsLoop *Instruction // one that uses the aL of a caller
}

// scope is what holds between two instructions.
type scope struct {
	depths  depths
	repeats int64 // the product of the counts of the loops around
	hasLoop bool  // aL is set
}

// block is an if, loop or rep that is open.
type block struct {
	start   int
	branch  int   // the if, or its else once that has come
	breaks  []int // those that leave this loop
	outside scope
}

// walker goes through one routine.
type walker struct {
	*Program
	labels   map[int]int
	measured map[int]reach
	blocks   []block
	scope    scope
	reach    reach
}

func (w *walker) walk(start, end int) error {
	w.scope = scope{repeats: 1}
	for i := start; i < end; i++ {
		in := &w.Instructions[i]
		if in.Op == OpLabel {
			in.Partner = end - 1
		}
		if err := w.step(i, in); err != nil {
			return err
		}
	}
	if len(w.blocks) > 0 {
		open := w.Instructions[w.blocks[len(w.blocks)-1].start]
		return errorAt(open.Offset, "%v has no %v", open.Op, closerOf(open.Op))
	}
	return nil
}

func (w *walker) step(i int, in *Instruction) error {
	own := reach{size: 1, steps: 1}
	if usesLoopCounter(in) {
		own.needsLoop = in
	}
	if err := w.add(in, own); err != nil {
		return err
	}
	switch in.Op {
	case OpIf, OpIfC, OpLoop, OpRep:
		w.open(i, in)
		return w.add(in, reach{})
	case OpElse:
		return w.otherwise(i, in)
	case OpEndIf, OpEndLoop, OpEndRep:
		return w.close(i, in)
	case OpBreak, OpBreakC, OpBreakP:
		return w.leave(i, in)
	case OpCall, OpCallNZ:
		return w.call(i, in)
	case OpRet:
		if len(w.blocks) > 0 {
			open := w.Instructions[w.blocks[len(w.blocks)-1].start].Op
			return errorAt(in.Offset, "ret comes before the %v of an open %v", closerOf(open), open)
		}
	}
	return nil
}

// add counts something that runs in the current scope, and checks the totals.
func (w *walker) add(in *Instruction, inner reach) error {
	total := &w.reach
	total.deepest = total.deepest.max(w.scope.depths.plus(inner.deepest))
	total.size += inner.size
	nesting := versionLimits[w.Version].nesting
	switch {
	case total.deepest.loops > nesting:
		return errorAt(in.Offset, "%v nests loops at most %d deep", w.Version, nesting)
	case total.deepest.calls > nesting:
		return errorAt(in.Offset, "%v nests calls at most %d deep", w.Version, nesting)
	case total.deepest.static > maxBranchDepth || total.deepest.dynamic > maxBranchDepth:
		return errorAt(in.Offset, "branches nest at most %d deep", maxBranchDepth)
	case total.size > MaxStatements:
		return errorAt(in.Offset, "with its calls expanded, the shader has more than %d instructions", MaxStatements)
	}
	total.steps += w.scope.repeats * inner.steps
	if total.needsLoop == nil && !w.scope.hasLoop {
		total.needsLoop = inner.needsLoop
	}
	return nil
}

func (w *walker) open(i int, in *Instruction) {
	w.blocks = append(w.blocks, block{start: i, branch: i, outside: w.scope})
	w.scope.depths = w.scope.depths.plus(nestingOf(in))
	if in.Op == OpLoop || in.Op == OpRep {
		count := int32(MaxIterations)
		if own, defined := w.Ints.Lookup(in.Src[len(in.Src)-1].Index); defined {
			count = max(0, min(own[X], MaxIterations))
		}
		w.scope.repeats *= int64(count)
		w.scope.hasLoop = w.scope.hasLoop || in.Op == OpLoop
	}
}

// innermost returns the open block, if closer is what ends it.
func (w *walker) innermost(in *Instruction, closer Opcode) (*block, error) {
	if len(w.blocks) == 0 {
		return nil, errorAt(in.Offset, "%v has no block to end", in.Op)
	}
	b := &w.blocks[len(w.blocks)-1]
	open := w.Instructions[b.start].Op
	if closerOf(open) != closer {
		return nil, errorAt(in.Offset, "%v comes before the %v of an open %v", in.Op, closerOf(open), open)
	}
	return b, nil
}

func (w *walker) otherwise(i int, in *Instruction) error {
	b, err := w.innermost(in, OpEndIf)
	if err != nil {
		return err
	}
	if b.branch != b.start {
		return errorAt(in.Offset, "an if has at most one else")
	}
	w.Instructions[b.start].Partner = i
	b.branch = i
	return nil
}

func (w *walker) close(i int, in *Instruction) error {
	b, err := w.innermost(in, in.Op)
	if err != nil {
		return err
	}
	in.Partner = b.start
	w.Instructions[b.branch].Partner = i
	for _, at := range b.breaks {
		w.Instructions[at].Partner = i
	}
	w.scope = b.outside
	w.blocks = w.blocks[:len(w.blocks)-1]
	return nil
}

func (w *walker) leave(i int, in *Instruction) error {
	for depth, b := range slices.Backward(w.blocks) {
		if closerOf(w.Instructions[b.start].Op) != OpEndIf {
			w.blocks[depth].breaks = append(b.breaks, i)
			return w.add(in, reach{deepest: nestingOf(in)})
		}
	}
	return errorAt(in.Offset, "%v is outside a loop", in.Op)
}

func (w *walker) call(i int, in *Instruction) error {
	name := in.Src[0].Register
	start, exists := w.labels[name.Index]
	if !exists {
		return errorAt(in.Offset, "there is no label %v", name)
	}
	if start < i {
		return errorAt(in.Offset, "a call must go forward, but label %v comes before it", name)
	}
	in.Partner = start
	callee := w.measured[start]
	callee.deepest = callee.deepest.plus(nestingOf(in))
	return w.add(in, callee)
}

// nestingOf returns what an instruction adds to the depths of all that it governs.
func nestingOf(in *Instruction) depths {
	var d depths
	switch in.Op {
	case OpLoop, OpRep:
		d.loops = 1
	case OpCall:
		d.calls = 1
	case OpCallNZ:
		d.calls = 1
		if in.Src[1].Type == RegPredicate {
			d.dynamic = 1
		}
	case OpIfC, OpBreakC, OpBreakP:
		d.dynamic = 1
	case OpIf:
		if in.Src[0].Type == RegPredicate {
			d.dynamic = 1
		} else {
			d.static = 1
		}
	}
	return d
}

func closerOf(opener Opcode) Opcode {
	switch opener {
	case OpLoop:
		return OpEndLoop
	case OpRep:
		return OpEndRep
	}
	return OpEndIf
}

func usesLoopCounter(in *Instruction) bool {
	for _, s := range in.Src {
		if s.Relative.Type == RegLoop {
			return true
		}
	}
	return in.Dest.Relative.Type == RegLoop
}
