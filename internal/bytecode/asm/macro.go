package asm

import (
	"maps"
	"slices"
)

const (
	// maxWords bounds the work of macros that multiply. The largest valid shader needs fewer.
	maxWords = 1 << 21

	maxMacroDepth = 32
)

// macros replaces the names that #define has given.
type macros struct {
	bodies map[string][]word
	active []string // those that are being replaced, which stand for themselves within their own text
	work   int
}

// predefine takes the macros that a caller gives. Its mistakes are reported at a place of the caller's choice.
func (m *macros) predefine(at place, defines map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(defines)) {
		if !(word{text: name}).isName() || wordPattern.FindString(name) != name {
			return at.errorf("%q cannot be the name of a macro", name)
		}
		s := newScanner(defines[name], at)
		body, err := s.restOfText()
		if err != nil {
			return at.errorf("the macro %s has a comment with no end", name)
		}
		m.bodies[name] = body
	}
	return nil
}

func (m *macros) define(at place, operands []word) error {
	if len(operands) == 0 || !operands[0].isName() {
		return at.errorf("#define needs a name")
	}
	name, body := operands[0], operands[1:]
	afterName := name.at
	afterName.column += len(name.text)
	if len(body) > 0 && body[0].text == "(" && body[0].at == afterName {
		return afterName.errorf("macros with arguments are not supported")
	}
	m.bodies[name.text] = body
	return nil
}

func (m *macros) undefine(at place, operands []word) error {
	if len(operands) == 0 || !operands[0].isName() {
		return at.errorf("#undef needs a name")
	}
	delete(m.bodies, operands[0].text)
	return nil
}

func (m *macros) defined(name string) bool {
	_, defined := m.bodies[name]
	return defined
}

// expand appends a word, or the words that it stands for. Those all get its place.
func (m *macros) expand(words []word, w word) ([]word, error) {
	m.work++
	if m.work > maxWords {
		return nil, w.at.errorf("the text has more than %d words", maxWords)
	}
	body, defined := m.bodies[w.text]
	if !defined || slices.Contains(m.active, w.text) {
		return append(words, w), nil
	}
	if len(m.active) == maxMacroDepth {
		return nil, w.at.errorf("macros nest more than %d deep", maxMacroDepth)
	}
	m.active = append(m.active, w.text)
	for _, part := range body {
		var err error
		words, err = m.expand(words, word{text: part.text, at: w.at})
		if err != nil {
			return nil, err
		}
	}
	m.active = m.active[:len(m.active)-1]
	return words, nil
}
