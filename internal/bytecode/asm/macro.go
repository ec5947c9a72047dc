package asm

import "slices"

const (
	// maxWords bounds the work of macros that multiply. The largest valid shader needs fewer.
	maxWords = 1 << 21

	maxMacroDepth = 32
)

// preprocessor replaces the names that #define has given.
type preprocessor struct {
	scanner
	macros map[string][]word
	active []string // the macros that are being replaced, which stand for themselves within their own text
	work   int
	words  []word
}

// preprocess returns the words of source, the last of which is the empty one.
func preprocess(source string) ([]word, error) {
	p := preprocessor{scanner: newScanner(source), macros: map[string][]word{}}
	for {
		w, err := p.next()
		if err != nil {
			return nil, err
		}
		switch w.text {
		case "":
			return append(p.words, w), nil
		case "#":
			err = p.directive(w.at)
		default:
			err = p.expand(w.text, w.at)
		}
		if err != nil {
			return nil, err
		}
	}
}

func (p *preprocessor) expand(text string, at place) error {
	p.work++
	if p.work > maxWords {
		return at.errorf("the text has more than %d words", maxWords)
	}
	body, defined := p.macros[text]
	if !defined || slices.Contains(p.active, text) {
		p.words = append(p.words, word{text, at})
		return nil
	}
	if len(p.active) == maxMacroDepth {
		return at.errorf("macros nest more than %d deep", maxMacroDepth)
	}
	p.active = append(p.active, text)
	for _, w := range body {
		if err := p.expand(w.text, at); err != nil {
			return err
		}
	}
	p.active = p.active[:len(p.active)-1]
	return nil
}

func (p *preprocessor) directive(at place) error {
	line, err := p.restOfLine(at.line)
	if err != nil || len(line) == 0 {
		return err
	}
	directive := line[0].text
	if directive == "line" || directive == "pragma" {
		return nil
	}
	if directive != "define" && directive != "undef" {
		return at.errorf("the directive %v is not supported: only #define and #undef are", line[0])
	}
	if len(line) < 2 || !line[1].isName() {
		return at.errorf("#%s needs a name", directive)
	}
	name, body := line[1], line[2:]
	if directive == "undef" {
		delete(p.macros, name.text)
		return nil
	}
	if len(body) > 0 && body[0].text == "(" && body[0].at.column == name.at.column+len(name.text) {
		return body[0].at.errorf("macros with arguments are not supported")
	}
	p.macros[name.text] = body
	return nil
}

func (p *preprocessor) restOfLine(line int) ([]word, error) {
	var words []word
	for {
		ahead := p.scanner
		w, err := ahead.next()
		if err != nil || w.text == "" || w.at.line != line {
			return words, err
		}
		p.scanner = ahead
		words = append(words, w)
	}
}
