package xfile

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

type textLexer struct {
	data []byte
	pos  int
	note string
}

// Control characters count as blanks, since files end in Ctrl-Z or are padded with zeros.
func isBlank(c byte) bool   { return c <= ' ' || c == ',' || c == ';' }
func isDigit(c byte) bool   { return c-'0' < 10 }
func isNewline(c byte) bool { return c == '\n' || c == '\r' }

// at returns the byte at an offset, or zero past the end.
func (l *textLexer) at(i int) byte {
	if i < len(l.data) {
		return l.data[i]
	}
	return 0
}

func (l *textLexer) slashComment(i int) bool {
	return l.at(i) == '/' && (l.at(i+1) == '/' || l.at(i+1) == '*')
}

// hashComment tells a comment from a name such as "Material #25".
func (l *textLexer) hashComment(i int, expectName bool) bool {
	return l.at(i) == '#' && !(expectName && isDigit(l.at(i+1)))
}

func (l *textLexer) endsWord(i int) bool {
	c := l.at(i)
	return isBlank(c) || c == '{' || c == '}' || c == '"' || c == '<' || l.slashComment(i)
}

func (l *textLexer) next(t *token, expectName bool) {
	for l.pos < len(l.data) && isBlank(l.data[l.pos]) || l.skipComment(expectName) {
		l.pos++
	}
	t.offset = min(l.pos, len(l.data))
	c := l.at(l.pos)
	switch {
	case l.pos >= len(l.data):
		t.kind = tokenEnd
	case c == '{':
		t.kind = tokenOpen
		l.pos++
	case c == '}':
		t.kind = tokenClose
		l.pos++
	case c == '"':
		l.quoted(t)
	case c == '<':
		l.guid(t)
	case expectName:
		l.name(t)
	case !l.number(t):
		l.word(t)
	}
}

// skipComment moves to the last byte of a comment, if one starts here.
func (l *textLexer) skipComment(expectName bool) bool {
	if !l.slashComment(l.pos) && !l.hashComment(l.pos, expectName) {
		return false
	}
	if rest, ok := bytes.CutPrefix(l.data[l.pos:], []byte("/*")); ok {
		_, rest, _ = bytes.Cut(rest, []byte("*/"))
		l.pos = len(l.data) - len(rest) - 1
		return true
	}
	for l.pos < len(l.data) && !isNewline(l.data[l.pos]) {
		l.pos++
	}
	return true
}

// quoted leaves backslashes alone, since exporters write paths both with and without doubling them.
// So a quote after a backslash ends the string if a separator follows, and is otherwise part of it.
func (l *textLexer) quoted(t *token) {
	for end := l.pos + 1; end < len(l.data); end++ {
		if l.data[end] != '"' {
			continue
		}
		after := l.at(end + 1)
		if l.data[end-1] != '\\' || after == ';' || after == ',' || isNewline(after) {
			t.kind, t.text = tokenString, l.data[l.pos+1:end]
			l.pos = end + 1
			return
		}
	}
	t.reject("a string has no closing quote")
}

func (l *textLexer) guid(t *token) {
	const longest = 80
	inside, _, closed := bytes.Cut(l.data[l.pos+1:min(len(l.data), l.pos+longest)], []byte(">"))
	if !closed {
		t.reject(`a GUID has no closing ">"`)
		return
	}
	t.kind, t.text = tokenGUID, bytes.ToLower(bytes.TrimSpace(inside))
	l.pos += len(inside) + 2
}

func (l *textLexer) word(t *token) {
	l.pos++
	for !l.endsWord(l.pos) || l.halfOfCharacter(l.pos) {
		l.pos++
	}
	t.kind, t.text = tokenWord, l.data[t.offset:l.pos]
}

// halfOfCharacter tells a brace from the second byte of a Shift-JIS or GBK character. No template starts outside ASCII.
func (l *textLexer) halfOfCharacter(i int) bool {
	return (l.at(i) == '{' || l.at(i) == '}') && l.at(i-1) >= utf8.RuneSelf && l.at(i+1) >= utf8.RuneSelf
}

// name reads words to the end of the line, a brace or a comment.
func (l *textLexer) name(t *token) {
	for {
		l.word(t)
		next := l.pos
		for l.at(next) == ' ' || l.at(next) == '\t' {
			next++
		}
		if l.endsWord(next) || l.hashComment(next, true) {
			return
		}
		l.pos = next
	}
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// number reads a plain decimal itself, which is nearly all of a file, and is exact up to 15 digits.
func (l *textLexer) number(t *token) bool {
	i, sign := l.pos, 1.0
	if l.at(i) == '-' {
		i, sign = i+1, -1
	}
	var mantissa int64
	digits, point := 0, -1
	for ; i < len(l.data); i++ {
		c := l.data[i]
		if isDigit(c) {
			mantissa = mantissa*10 + int64(c-'0')
			digits++
		} else if c == '.' && point < 0 {
			point = digits
		} else {
			break
		}
	}
	if digits == 0 || digits >= len(powersOfTen) || !isBlank(l.at(i)) {
		return l.unusualNumber(t)
	}
	t.kind, t.number, l.pos = tokenNumber, sign*float64(mantissa), i
	if point >= 0 {
		t.number /= powersOfTen[digits-point]
	}
	return true
}

// numberForms matches what C libraries print for a number that is not finite, or else any decimal.
var numberForms = regexp.MustCompile(`^(?i:[-+]?(?:1\.#(?:[qs]nan|in[dfo]|[qsij][a-z]?)\d*(?:e[-+]\d+)?` +
	`|nan(?:\(\w*\))?|inf(?:inity)?)` +
	`|([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)f?)`)

func (l *textLexer) unusualNumber(t *token) bool {
	const longest = 512 // "%f" prints over 300 digits for a large double
	c := l.data[l.pos]
	if !isDigit(c) && !strings.ContainsRune("+-.nNiI", rune(c)) {
		return false
	}
	stop := l.pos
	for stop-l.pos < longest && !l.endsWord(stop) {
		stop++
	}
	// Exponents are common enough in some files to be spared the regular expression.
	word := l.data[l.pos:stop]
	if l.endsWord(stop) && len(bytes.Trim(word, "0123456789+-.eE")) == 0 {
		value, err := strconv.ParseFloat(string(word), 64)
		if err == nil {
			t.kind, t.number, l.pos = tokenNumber, value, stop
			return true
		}
	}
	match := numberForms.FindSubmatch(word)
	if match == nil {
		return false
	}
	end := l.pos + len(match[0])
	after := l.at(end)
	if !l.endsWord(end) && after != '-' && after != '#' {
		return false
	}
	value, err := strconv.ParseFloat(string(match[1]), 64)
	if err != nil {
		value = math.NaN()
	}
	t.kind, t.number, l.pos = tokenNumber, value, end
	return true
}

func (l *textLexer) maxNumbers() int { return (len(l.data) - l.pos + 1) / 2 }

// decimalCommas matches a vector as it is written in much of Europe: by printf, or with no more digits than it needs.
var decimalCommas = regexp.MustCompile(`\d,\d{4,}[;,] *-?\d+,\d{4,}[;,] *-?\d+,\d{4,}[;,]` +
	`|[;\s]-?\d+,\d+; *-?\d+(,\d+)?;`)

func (l *textLexer) explain(offset int, fault string) string {
	line, column := 1, 1
	for i, c := range l.data[:offset] {
		if c == '\n' || c == '\r' && l.at(i+1) != '\n' {
			line, column = line+1, 1
		} else {
			column++
		}
	}
	const around = 1 << 10
	near := l.data[max(0, offset-around):min(len(l.data), offset+around)]
	if !bytes.Contains(near, []byte("0.0")) && decimalCommas.Match(near) {
		fault += "; the file seems to have decimal commas, where the format has points"
	}
	return fmt.Sprintf("line %d, column %d%s: %s", line, column, l.note, fault)
}
