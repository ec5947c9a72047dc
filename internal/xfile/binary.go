package xfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
)

// The 16-bit tokens of the binary encoding.
const (
	binPadding     = 0
	binName        = 1
	binString      = 2
	binInteger     = 3
	binGUID        = 5
	binIntegerList = 6
	binFloatList   = 7
	binOpen        = 10
	binClose       = 11
	binSemicolon   = 20 // the last of the punctuation
	binTemplate    = 31
	binFirstType   = 40 // WORD
	binLastType    = 52 // array
)

type binaryLexer struct {
	data      []byte
	pos       int
	note      string
	floatSize int

	// The list being read, whose bytes are known to be there.
	left   int
	floats bool
}

func (l *binaryLexer) next(t *token, _ bool) {
	for l.left == 0 {
		if l.record(t) {
			return
		}
	}
	t.kind, t.offset = tokenNumber, l.pos
	rest := l.data[l.pos:]
	switch {
	case !l.floats:
		t.number = float64(binary.LittleEndian.Uint32(rest))
	case l.floatSize == 4:
		t.number = float64(math.Float32frombits(binary.LittleEndian.Uint32(rest)))
	default:
		t.number = math.Float64frombits(binary.LittleEndian.Uint64(rest))
	}
	l.pos += l.elementSize()
	l.left--
}

func (l *binaryLexer) elementSize() int {
	if l.floats {
		return l.floatSize
	}
	return 4
}

// record reads one record, and reports whether that filled t. Punctuation and the start of a list do not.
func (l *binaryLexer) record(t *token) bool {
	t.kind, t.offset = tokenEnd, l.pos
	rest := l.data[l.pos:]
	if len(rest) == 0 || len(rest) == 1 && rest[0] == 0 {
		return true
	}
	if !l.need(t, 2) {
		return true
	}
	code := binary.LittleEndian.Uint16(l.take(2))
	switch code {
	case binName, binString:
		if n, ok := l.count(t, 1); ok {
			t.kind = tokenWord
			if code == binString {
				t.kind = tokenString
			}
			t.text, _, _ = bytes.Cut(l.take(n), []byte{0})
		}
	case binGUID:
		if l.need(t, 16) {
			t.kind, t.text = tokenGUID, l.take(16)
		}
	case binInteger:
		if l.need(t, 4) {
			l.left, l.floats = 1, false
			return false
		}
	case binIntegerList, binFloatList:
		var ok bool
		l.floats = code == binFloatList
		l.left, ok = l.count(t, l.elementSize())
		return !ok
	case binOpen:
		t.kind = tokenOpen
	case binClose:
		t.kind = tokenClose
	case binTemplate:
		t.kind, t.text = tokenWord, []byte("template")
	default:
		punctuation := code > binClose && code <= binSemicolon
		typeName := code >= binFirstType && code <= binLastType
		if code == binPadding || punctuation || typeName {
			return false
		}
		t.reject("%d is not a token of the binary format", code)
	}
	return true
}

func (l *binaryLexer) need(t *token, size int64) bool {
	left := int64(len(l.data) - l.pos)
	if size > left {
		t.reject("the file ends inside a record, which needs %d bytes and has %d", size, left)
	}
	return size <= left
}

func (l *binaryLexer) take(size int) []byte {
	l.pos += size
	return l.data[l.pos-size : l.pos]
}

// count reads a number of elements, and checks that they are there.
func (l *binaryLexer) count(t *token, elementSize int) (int, bool) {
	if !l.need(t, 4) {
		return 0, false
	}
	n := int64(binary.LittleEndian.Uint32(l.take(4)))
	if !l.need(t, n*int64(elementSize)) {
		return 0, false
	}
	return int(n), true
}

func (l *binaryLexer) maxNumbers() int { return (len(l.data) - l.pos) / 4 }

func (l *binaryLexer) explain(offset int, fault string) string {
	return fmt.Sprintf("byte %d%s: %s", offset, l.note, fault)
}
