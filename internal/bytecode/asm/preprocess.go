package asm

import (
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/cascade9/cascade9/internal/winpath"
)

const (
	maxIncludes     = 1024
	maxIncludeDepth = 32
)

// preprocessor obeys the directives, and collects the words that are left.
type preprocessor struct {
	macros
	words []word
	bytes int // of all the text so far

	files           fs.FS // nil for text that comes from no file
	finder          *winpath.Finder
	once            map[string]bool // the files that have #pragma once
	includes, depth int
}

func newPreprocessor(files fs.FS) *preprocessor {
	return &preprocessor{
		macros: macros{bodies: map[string][]word{}},
		files:  files,
		finder: winpath.NewFinder(files),
		once:   map[string]bool{},
	}
}

// load returns a file's text, and the name that the file system has for it.
func (p *preprocessor) load(name string) (found, text string, err error) {
	found, err = p.finder.Find(name)
	if err != nil {
		return "", "", err
	}
	file, err := p.files.Open(found)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSource+1))
	return found, string(data), err
}

// process takes in one text, and returns the empty word at its end.
func (p *preprocessor) process(file, text string) (end word, err error) {
	start := place{file, 1, 1}
	p.bytes += len(text)
	if p.bytes > MaxSource {
		return end, start.errorf("the text is longer than %d bytes", MaxSource)
	}
	// A C string's terminator may come along with it.
	text = strings.TrimRight(text, "\x00")
	if strings.Contains(text, "\x00") {
		return end, start.errorf("the text has zero bytes: it is compiled already, or is UTF-16 and must be saved as UTF-8")
	}

	s := newScanner(text, start)
	var open conditionals
	for {
		w, err := s.next()
		switch {
		case err != nil:
		case w.text == "":
			return w, open.checkClosed()
		case w.text == "#" && w.startsLine:
			err = p.directive(&s, w.at, &open)
		case !open.skipping():
			p.words, err = p.expand(p.words, w)
		}
		if err != nil {
			return end, err
		}
	}
}

// directive obeys the rest of a line that starts with "#".
func (p *preprocessor) directive(s *scanner, at place, open *conditionals) error {
	text := s.rawLine()
	line, err := s.restOfLine()
	if err != nil || len(line) == 0 {
		return err
	}
	name, operands := line[0].text, line[1:]
	switch name {
	case "if", "ifdef", "ifndef", "elif", "else", "endif":
		return open.follow(at, name, func() (bool, error) { return p.holds(at, name, operands) })
	}
	if open.skipping() {
		return nil
	}
	switch name {
	case "define":
		return p.define(at, operands)
	case "undef":
		return p.undefine(at, operands)
	case "include":
		return p.include(at, text)
	case "error":
		return at.errorf("#%.200s", strings.TrimSpace(text))
	case "pragma":
		if len(operands) == 1 && operands[0].text == "once" {
			p.once[at.file] = true
		}
		return nil
	case "line":
		return nil
	}
	return at.errorf("there is no directive %v", line[0])
}

// include takes the directive's line as it is written, since a file's name is not made of words.
func (p *preprocessor) include(at place, line string) error {
	name, ok := includedName(line)
	p.includes++
	switch {
	case !ok:
		return at.errorf("#include needs a file's name, in quotes or angle brackets")
	case p.files == nil:
		return at.errorf("#include works only in a shader that is assembled from a file")
	case p.depth == maxIncludeDepth:
		return at.errorf("files include each other more than %d deep", maxIncludeDepth)
	case p.includes > maxIncludes:
		return at.errorf("there are more than %d includes", maxIncludes)
	}
	found, text, err := p.load(path.Join(path.Dir(at.file), name))
	if err != nil {
		return at.errorf("%v", err)
	}
	if p.once[found] {
		return nil
	}
	p.depth++
	_, err = p.process(found, text)
	p.depth--
	return err
}

func includedName(line string) (name string, ok bool) {
	start := strings.IndexAny(line, `"<`)
	if start < 0 {
		return "", false
	}
	closer := `"`
	if line[start] == '<' {
		closer = ">"
	}
	name, _, closed := strings.Cut(line[start+1:], closer)
	return name, closed && name != ""
}
