package asm

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// place is where something starts. Lines and columns count from 1, and columns count characters.
type place struct {
	file         string
	line, column int
}

func (p place) errorf(format string, args ...any) error {
	return &Error{p.file, p.line, p.column, fmt.Sprintf(format, args...)}
}

// word is a name, a number, an operator or one other character. Its text is empty at the end of the source.
type word struct {
	text       string
	at         place
	startsLine bool // a backslash at the end of a line joins the next to it
}

func (w word) String() string {
	const longest = 40
	if w.text == "" {
		return "the end of the text"
	}
	return fmt.Sprintf("%.*q", longest, w.text)
}

func (w word) isName() bool { return w.text != "" && isNameStart(w.text[0]) }

func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isNameStart(c byte) bool { return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func startsNumber(text string) bool {
	text = strings.TrimPrefix(text, ".")
	return text != "" && isDigit(text[0])
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

	// A number takes in all that could be meant as part of it: "1.5e-3f", "1.#INF", and the ".2.x" of "vs.2.x".
	wordPattern = regexp.MustCompile(`^(?:[A-Za-z_]\w*|\.?\d(?:[eE][-+]|[\w.#])*|&&|\|\||[=!<>]=|<<|>>)`)
)

const byteOrderMark = "\ufeff"

// scanner splits source into words, without blanks and comments.
type scanner struct {
	rest       string
	at         place
	startsLine bool // the next word does
}

func newScanner(source string, start place) scanner {
	return scanner{lineEnds.Replace(strings.TrimPrefix(source, byteOrderMark)), start, true}
}

func (s *scanner) advance(bytes int) {
	for _, r := range s.rest[:bytes] {
		if r == '\n' {
			s.at.line++
			s.at.column = 0
		}
		s.at.column++
	}
	s.rest = s.rest[bytes:]
}

func (s *scanner) next() (word, error) {
	const continuation = "\\\n"
	for {
		first, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case unicode.IsSpace(first):
			s.startsLine = s.startsLine || first == '\n'
			s.advance(size)
		case strings.HasPrefix(s.rest, continuation):
			s.advance(len(continuation))
		case first == ';' || strings.HasPrefix(s.rest, "//"):
			s.advance(len(s.rawLine()))
		case strings.HasPrefix(s.rest, "/*"):
			comment, _, closed := strings.Cut(s.rest[len("/*"):], "*/")
			if !closed {
				return word{}, s.at.errorf("the comment has no end")
			}
			s.advance(len(comment) + len("/**/"))
		default:
			size = max(size, len(wordPattern.FindString(s.rest)))
			w := word{s.rest[:size], s.at, s.startsLine}
			s.startsLine = false
			s.advance(size)
			return w, nil
		}
	}
}

// rawLine returns the rest of the line as it is written, without taking it.
func (s *scanner) rawLine() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	return line
}

func (s *scanner) restOfLine() ([]word, error) {
	var words []word
	for {
		ahead := *s
		w, err := ahead.next()
		if err != nil || w.text == "" || w.startsLine {
			return words, err
		}
		*s = ahead
		words = append(words, w)
	}
}

func (s *scanner) restOfText() ([]word, error) {
	var words []word
	for {
		w, err := s.next()
		if err != nil || w.text == "" {
			return words, err
		}
		words = append(words, w)
	}
}

// wordReader takes words one by one. It keeps its first error, after which what is read means nothing.
type wordReader struct {
	words []word // those that are left; the last is never taken
	err   error
}

func (r *wordReader) fail(at place, format string, args ...any) {
	if r.err == nil {
		r.err = at.errorf(format, args...)
	}
}

func (r *wordReader) peek() word { return r.words[0] }

func (r *wordReader) take() word {
	w := r.words[0]
	if len(r.words) > 1 {
		r.words = r.words[1:]
	}
	return w
}

// accept takes the next word if it is text.
func (r *wordReader) accept(text string) bool {
	found := r.peek().text == text
	if found {
		r.take()
	}
	return found
}

func (r *wordReader) expect(text string) {
	if !r.accept(text) {
		r.fail(r.peek().at, "expected %q, found %v", text, r.peek())
	}
}
