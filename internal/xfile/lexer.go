package xfile

import (
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

type tokenKind int

const (
	tokenEnd tokenKind = iota
	tokenNumber
	tokenWord
	tokenString
	tokenGUID
	tokenOpen
	tokenClose
	tokenBad // its text says what is wrong
)

type token struct {
	kind   tokenKind
	offset int
	number float64
	text   []byte
}

func (t *token) String() string {
	switch t.kind {
	case tokenEnd:
		return "the end of the file"
	case tokenNumber:
		return fmt.Sprintf("the number %v", t.number)
	case tokenGUID:
		return "a GUID"
	case tokenOpen:
		return `"{"`
	case tokenClose:
		return `"}"`
	}
	return fmt.Sprintf("%.40q", DecodeName(t.text))
}

func (t *token) reject(format string, args ...any) {
	t.kind, t.text = tokenBad, fmt.Appendf(nil, format, args...)
}

// A lexer makes the two encodings look alike: it drops separators and comments, and takes lists apart.
type lexer interface {
	// next reads a token. Where a name is expected, a text file's may look like a number or hold spaces.
	next(t *token, expectName bool)
	// maxNumbers is the most numbers that the rest of the file could hold.
	maxNumbers() int
	// explain says where an offset is, and adds the likely root of a fault if the encoding knows one.
	explain(offset int, fault string) string
}

// DecodeName reads a name as UTF-8, or else in the code page of the Western Windows that wrote most files.
func DecodeName(name []byte) string {
	if !utf8.Valid(name) {
		name, _ = charmap.Windows1252.NewDecoder().Bytes(name) // every byte decodes
	}
	return string(name)
}
