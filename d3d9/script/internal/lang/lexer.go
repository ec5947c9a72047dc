package lang

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a kind of token. Punctuation of one character is that character.
type token byte

const (
	tokEnd token = iota
	tokName
	tokLiteral
	tokArrow
	tokScope
	tokShiftLeft
	tokShiftRight
)

// pairs holds the punctuation of two characters, by its first.
var pairs = [utf8.RuneSelf]struct {
	second byte
	token  token
}{'-': {'>', tokArrow}, ':': {':', tokScope}, '<': {'<', tokShiftLeft}, '>': {'>', tokShiftRight}}

const encodings = "a script is UTF-8, or UTF-16 with a byte-order mark"

// lexer holds one token. A copy of it is a place to go back to.
type lexer struct {
	src         string
	tok         token
	start, end  int
	previousEnd int
	literal     Value
}

func (l *lexer) at() int32 { return int32(l.start) }

func (l *lexer) text() string { return l.src[l.start:l.end] }

func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

// lower returns an ASCII letter in lower case. It turns no other byte into a letter.
func lower(c byte) byte { return c | 0x20 }

func isDigit(c byte) bool { return c-'0' < 10 }

var nameBytes = func() (set [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		set[c] = isDigit(c) || lower(c)-'a' < 26 || c == '_'
	}
	return set
}()

// isWideBlank accepts the spaces and marks that come with text copied from web pages.
func isWideBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

func (l *lexer) next() {
	l.previousEnd = l.end
	l.skipBlanks()
	l.start = l.end
	c := l.byteAt(l.end)
	switch {
	case l.end == len(l.src):
		l.tok = tokEnd
	case isDigit(c) || c == '.' && isDigit(l.byteAt(l.end+1)):
		l.scanNumber()
	case l.startsString():
		l.scanString()
	case c == '\'':
		l.scanCharacter()
	case nameBytes[c] || c >= utf8.RuneSelf:
		l.scanName()
	case c < ' ':
		fail(l.at(), "unexpected control character %#02x; %s", c, encodings)
	case pairs[c].token != 0 && pairs[c].second == l.byteAt(l.end+1):
		l.tok, l.end = pairs[c].token, l.end+2
	default:
		l.tok, l.end = token(c), l.end+1
	}
}

func (l *lexer) skipBlanks() {
	for l.end < len(l.src) {
		c := l.src[l.end]
		switch {
		case c == ' ' || c >= '\t' && c <= '\r':
			l.end++
		case c == '/' && l.byteAt(l.end+1) == '/':
			l.end = l.lineEnd(l.end)
		case c == '/' && l.byteAt(l.end+1) == '*':
			n := strings.Index(l.src[l.end+2:], "*/")
			if n < 0 {
				fail(int32(l.end), "the comment is not closed")
			}
			l.end += n + len("/**/")
		case c == '\\' && l.lineEnd(l.end) == l.end+1: // a continued line
			l.end++
		case c == '\x1a' && l.end+1 == len(l.src): // DOS's end of file
			l.end++
		case c >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(l.src[l.end:])
			if !isWideBlank(r) {
				return
			}
			l.end += size
		default:
			return
		}
	}
}

func (l *lexer) lineEnd(from int) int {
	for from < len(l.src) && l.src[from] != '\n' && l.src[from] != '\r' {
		from++
	}
	return from
}

func (l *lexer) scanName() {
	l.tok = tokName
	for {
		for l.end < len(l.src) && nameBytes[l.src[l.end]] {
			l.end++
		}
		if l.byteAt(l.end) < utf8.RuneSelf {
			return
		}
		r, size := utf8.DecodeRuneInString(l.src[l.end:])
		switch {
		case r == utf8.RuneError && size == 1:
			fail(int32(l.end), "the byte %#02x is not UTF-8; %s", l.src[l.end], encodings)
		case isWideBlank(r):
			return
		case !unicode.In(r, unicode.L, unicode.M, unicode.N):
			fail(int32(l.end), "unexpected character %#U", r)
		default:
			l.end += size
		}
	}
}

func (l *lexer) scanNumber() {
	hex := l.src[l.start] == '0' && lower(l.byteAt(l.start+1)) == 'x'
	fractional := false
	for c := l.src[l.end]; nameBytes[c] || c == '.'; c = l.byteAt(l.end) {
		l.end++
		exponent := !hex && lower(c) == 'e'
		if exponent || c == '.' {
			fractional = true
		}
		if exponent && (l.byteAt(l.end) == '-' || l.byteAt(l.end) == '+') {
			l.end++
		}
	}
	var err error
	var n uint64
	text := l.text()
	switch {
	case hex:
		n, err = strconv.ParseUint(trimSuffix(text[2:], 'u'), 16, 64)
		l.literal = Value{Kind: Dword, bits: n}
	case fractional:
		var f float64
		f, err = strconv.ParseFloat(trimSuffix(text, 'f'), 64)
		l.literal = float(f)
	default:
		n, err = strconv.ParseUint(trimSuffix(text, 'u'), 10, 64)
		l.literal = Value{Kind: Decimal, bits: n}
		if text[0] == '0' && n > 7 {
			fail(l.at(), "%s would be octal in C++; leave out the leading zero", shorten(text))
		}
	}
	if errors.Is(err, strconv.ErrRange) {
		fail(l.at(), "the number %s is too large", shorten(l.text()))
	} else if err != nil {
		fail(l.at(), "%s is not a number", shorten(l.text()))
	}
	l.tok, l.literal.at = tokLiteral, l.at()
}

// trimSuffix removes the letters that give a C literal its type: L and one other.
func trimSuffix(text string, other byte) string {
	for text != "" && (lower(text[len(text)-1]) == other || lower(text[len(text)-1]) == 'l') {
		text = text[:len(text)-1]
	}
	return text
}

// following returns the token after this one.
func (l lexer) following() token {
	l.next()
	return l.tok
}

func (l *lexer) accept(t token) bool {
	if l.tok != t {
		return false
	}
	l.next()
	return true
}

func (l *lexer) expect(t token) {
	if !l.accept(t) {
		l.unexpected(fmt.Sprintf("%q", rune(t)))
	}
}

func (l *lexer) name() string {
	if l.tok != tokName {
		l.unexpected("a name")
	}
	name := l.text()
	l.next()
	return name
}

func (l *lexer) unexpected(wanted string) {
	if l.tok == tokEnd {
		fail(l.at(), "expected %s, found the end", wanted)
	}
	if strings.HasPrefix(l.src[l.end:], "\x00") { // a control character is the likelier cause
		l.next()
	}
	fail(l.at(), "expected %s, found '%s'", wanted, shorten(l.text()))
}

// skipBrackets passes over the brackets that open here, and returns them with their contents.
func (l *lexer) skipBrackets() string {
	start, block := l.start, l.tok == '{'
	for depth := 0; ; l.next() {
		switch l.tok {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
			if depth == 0 {
				text := l.src[start:l.end]
				l.next()
				return text
			}
		case ';', tokEnd:
			if !block || l.tok == tokEnd {
				fail(int32(start), "the bracket is not closed")
			}
		}
	}
}
