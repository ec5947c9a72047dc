package lang

import (
	"regexp"
	"strings"
)

// A stringVisitor is given each stretch of a string's contents, with its offset in the script.
type stringVisitor func(at int, text string)

func (l *lexer) startsString() bool {
	at := l.end
	if l.byteAt(at) == 'L' {
		at++
	}
	if l.byteAt(at) == 'R' {
		at++
	}
	return l.byteAt(at) == '"'
}

func (l *lexer) scanString() {
	var text strings.Builder
	l.walkStrings(func(_ int, part string) { text.WriteString(part) })
	l.tok = tokLiteral
	l.literal = Value{Kind: String, at: l.at(), bits: uint64(l.start), text: text.String()}
}

// walkStrings passes over a string and those that follow it, which are joined to it.
func (l *lexer) walkStrings(visit stringVisitor) {
	for {
		start := l.end
		l.end += strings.IndexByte(l.src[start:], '"') + 1
		if strings.HasSuffix(l.src[start:l.end], `R"`) {
			l.walkRaw(int32(start), visit)
		} else {
			l.walkQuoted(int32(start), visit)
		}
		end := l.end
		l.skipBlanks()
		if !l.startsString() {
			l.end = end
			return
		}
	}
}

// walkQuoted knows only the escapes \\ and \", so that Windows paths work written either way.
func (l *lexer) walkQuoted(start int32, visit stringVisitor) {
	from := l.end
	for ; l.byteAt(l.end) != '"'; l.end++ {
		c := l.byteAt(l.end)
		if c == 0 || c == '\n' || c == '\r' {
			fail(start, "the string is not closed")
		}
		next := l.byteAt(l.end + 1)
		if c == '\\' && (next == '\\' || next == '"') {
			visit(from, l.src[from:l.end])
			l.end++
			from = l.end
		}
	}
	visit(from, l.src[from:l.end])
	l.end++
}

// rawOpening is the tag of a raw string, as C++ allows it, and the bracket after it.
var rawOpening = regexp.MustCompile(`^[^\s()\\]{0,16}\(`)

func (l *lexer) walkRaw(start int32, visit stringVisitor) {
	opening := rawOpening.FindString(l.src[l.end:])
	if opening == "" {
		fail(start, `a raw string starts with R"( or R"tag(`)
	}
	l.end += len(opening)
	closing := ")" + strings.TrimSuffix(opening, "(") + `"`
	text, _, closed := strings.Cut(l.src[l.end:], closing)
	if !closed {
		fail(start, "the raw string is not closed by %s", closing)
	}
	visit(l.end, text)
	l.end += len(text) + len(closing)
}

// offsetInScript returns where a byte of a string's contents was written.
func (l lexer) offsetInScript(v Value, offset int) int32 {
	l.end = int(v.bits)
	found := l.end
	l.walkStrings(func(at int, text string) {
		if offset >= 0 {
			found = at + min(offset, len(text))
		}
		offset -= len(text)
	})
	return int32(found)
}

var (
	characterLiteral = regexp.MustCompile(`^'([ -&(-\[\]-~]|\\[0nrt\\'"])'`)
	escapes          = map[byte]byte{'0': 0, 'n': '\n', 'r': '\r', 't': '\t', '\\': '\\', '\'': '\'', '"': '"'}
)

func (l *lexer) scanCharacter() {
	literal := characterLiteral.FindString(l.src[l.end:])
	if literal == "" {
		fail(l.at(), "expected one ASCII character between single quotes; a string has double quotes")
	}
	c := literal[1]
	if c == '\\' {
		c = escapes[literal[2]]
	}
	l.end += len(literal)
	l.tok, l.literal = tokLiteral, Value{Kind: Dword, at: l.at(), bits: uint64(c)}
}
