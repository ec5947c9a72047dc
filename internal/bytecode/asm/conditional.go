package asm

// conditional is an #if, #ifdef or #ifndef whose #endif has not come.
type conditional struct {
	at      place
	taken   bool // the present branch is assembled
	settled bool // no later branch will be
	hasElse bool
}

// conditionals are those that are open in one file, with the innermost last.
type conditionals []conditional

func (open conditionals) skipping() bool { return len(open) > 0 && !open[len(open)-1].taken }

func (open conditionals) checkClosed() error {
	if len(open) > 0 {
		return open[len(open)-1].at.errorf("the condition has no #endif")
	}
	return nil
}

// follow obeys a directive. It asks whether the condition holds only if the answer matters.
func (open *conditionals) follow(at place, directive string, holds func() (bool, error)) error {
	if directive == "if" || directive == "ifdef" || directive == "ifndef" {
		*open = append(*open, conditional{at: at, settled: open.skipping()})
	}
	if len(*open) == 0 {
		return at.errorf("#%s has no #if", directive)
	}
	last := len(*open) - 1
	if directive == "endif" {
		*open = (*open)[:last]
		return nil
	}
	c := &(*open)[last]
	if c.hasElse {
		return at.errorf("#%s comes after #else", directive)
	}
	c.hasElse = directive == "else"
	if c.settled {
		c.taken = false
		return nil
	}
	taken, err := holds()
	c.taken, c.settled = taken, taken
	return err
}

// holds reports whether the condition of a directive is true.
func (m *macros) holds(at place, directive string, operands []word) (bool, error) {
	switch directive {
	case "else":
		return true, nil
	case "ifdef", "ifndef":
		if len(operands) == 0 || !operands[0].isName() {
			return false, at.errorf("#%s needs a name", directive)
		}
		return m.defined(operands[0].text) == (directive == "ifdef"), nil
	}
	words, err := m.expandCondition(operands)
	if err != nil {
		return false, err
	}
	value, err := evaluate(append(words, word{at: at}))
	return value != 0, err
}

// expandCondition replaces the macros, except for one that "defined" asks about. That becomes 1 or 0.
func (m *macros) expandCondition(operands []word) (words []word, err error) {
	asked := false
	for _, w := range operands {
		switch {
		case w.text == "defined":
			asked = true
		case asked && w.isName():
			asked = false
			answer := word{text: "0", at: w.at}
			if m.defined(w.text) {
				answer.text = "1"
			}
			words = append(words, answer)
		case asked && w.text != "(":
			return nil, w.at.errorf("defined needs a name, not %v", w)
		default:
			words, err = m.expand(words, w)
			if err != nil {
				return nil, err
			}
		}
	}
	return words, nil
}
