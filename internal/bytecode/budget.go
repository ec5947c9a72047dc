package bytecode

// MaxExecuted bounds the instructions that the loops of one vertex or pixel run, so that no shader
// can hang a renderer. Each turn of a loop is charged its [Program.TurnCost], and once the
// budget is spent every loop ends.
const MaxExecuted = 1 << 18

// Budgeted reports whether the shader could run more than MaxExecuted instructions.
func (p *Program) Budgeted() bool { return p.MaxSteps > MaxExecuted }

// TurnCost returns the instructions in the loop or rep that starts at an index, with those of
// the subroutines that it calls.
func (p *Program) TurnCost(loop int) int {
	cost := 0
	for _, in := range p.Instructions[loop:p.Instructions[loop].Partner] {
		cost++
		if in.Op == OpCall || in.Op == OpCallNZ {
			cost += p.TurnCost(in.Partner)
		}
	}
	return cost
}
