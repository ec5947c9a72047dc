package xfile

import (
	"fmt"
	"unicode/utf8"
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
	return fmt.Sprintf("%.40q", decodeText(t.text))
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

// windows1252 has the characters from 0x80 to 0x9F. The rest of the code page is Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// decodeText reads UTF-8, or else the code page of the Western Windows that wrote most files.
func decodeText(text []byte) string {
	if utf8.Valid(text) {
		return string(text)
	}
	runes := make([]rune, len(text))
	for i, c := range text {
		if runes[i] = rune(c); c >= 0x80 && c <= 0x9F {
			runes[i] = windows1252[c-0x80]
		}
	}
	return string(runes)
}
