package asm

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// place is where something starts. Both count from 1, and columns count characters.
type place struct{ line, column int }

func (p place) errorf(format string, args ...any) error {
	return &Error{p.line, p.column, fmt.Sprintf(format, args...)}
}

// word is a name, a number or one other character. Its text is empty at the end of the source.
type word struct {
	text string
	at   place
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
	nameOrNumber = regexp.MustCompile(`^(?:[A-Za-z_]\w*|\.?\d(?:[eE][-+]|[\w.#])*)`)
)

const byteOrderMark = "\ufeff"

// scanner splits source into words, without blanks and comments.
type scanner struct {
	rest string
	at   place
}

func newScanner(source string) scanner {
	return scanner{lineEnds.Replace(strings.TrimPrefix(source, byteOrderMark)), place{1, 1}}
}

func (s *scanner) advance(bytes int) {
	for _, r := range s.rest[:bytes] {
		if r == '\n' {
			s.at = place{line: s.at.line + 1}
		}
		s.at.column++
	}
	s.rest = s.rest[bytes:]
}

func (s *scanner) next() (word, error) {
	for {
		first, size := utf8.DecodeRuneInString(s.rest)
		switch {
		case unicode.IsSpace(first):
			s.advance(size)
		case first == ';' || strings.HasPrefix(s.rest, "//"):
			comment, _, _ := strings.Cut(s.rest, "\n")
			s.advance(len(comment))
		case strings.HasPrefix(s.rest, "/*"):
			comment, _, closed := strings.Cut(s.rest[len("/*"):], "*/")
			if !closed {
				return word{}, s.at.errorf("the comment has no end")
			}
			s.advance(len(comment) + len("/**/"))
		default:
			size = max(size, len(nameOrNumber.FindString(s.rest)))
			w := word{s.rest[:size], s.at}
			s.advance(size)
			return w, nil
		}
	}
}
