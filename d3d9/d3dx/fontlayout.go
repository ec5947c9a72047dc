package d3dx

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
)

// subpixels is a distance in 64ths of a pixel, as in package fixed, but wide enough for a line of any length.
type subpixels int64

const subpixelsPerPixel = 64

// farthestPixel bounds every coordinate of text, so that sums of a few fit in 32 bits.
const farthestPixel = 1 << 28

func clampPixels(n int64) int { return int(min(max(n, -farthestPixel), farthestPixel)) }

func (d subpixels) rounded() int { return clampPixels(int64(d+subpixelsPerPixel/2) >> 6) }
func (d subpixels) ceiling() int { return clampPixels(int64(d+subpixelsPerPixel-1) >> 6) }

// typesetter places characters. It remembers what the face said, since asking is slow and allocates.
type typesetter struct {
	face     font.Face
	advances map[rune]subpixels
	kerns    map[[2]rune]subpixels
	lines    []textLine
}

// mostRemembered bounds each of the typesetter's maps.
const mostRemembered = 1 << 16

// A textLine is the bytes from start to end of a text.
type textLine struct {
	start, end int
	width      subpixels
}

func newTypesetter(face font.Face) typesetter {
	return typesetter{face: face, advances: map[rune]subpixels{}, kerns: map[[2]rune]subpixels{}}
}

func (t *typesetter) advance(char rune) subpixels {
	advance, ok := t.advances[char]
	if !ok {
		if len(t.advances) >= mostRemembered {
			clear(t.advances)
		}
		given, _ := t.face.GlyphAdvance(char)
		advance = subpixels(given)
		t.advances[char] = advance
	}
	return advance
}

func (t *typesetter) kern(left, right rune) subpixels {
	pair := [2]rune{left, right}
	kern, ok := t.kerns[pair]
	if !ok {
		if len(t.kerns) >= mostRemembered {
			clear(t.kerns)
		}
		kern = subpixels(t.face.Kern(left, right))
		t.kerns[pair] = kern
	}
	return kern
}

// A pen moves along one line.
type pen struct {
	*typesetter
	expandTabs bool
	x          subpixels
	previous   rune // 0 at the start
}

// write moves past a character, and returns where its glyph goes if it has one.
func (p *pen) write(char rune) (at subpixels, visible bool) {
	const spacesPerTab = 8
	switch {
	case char == '\t' && p.expandTabs:
		stop := max(spacesPerTab*p.advance(' '), 1)
		p.x += stop - p.x%stop
		p.previous = 0
		return 0, false
	case char == '\t':
		char = ' '
	case isInvisible(char):
		return 0, false
	}
	if p.previous != 0 {
		p.x += p.kern(p.previous, char)
	}
	at = p.x
	p.x += p.advance(char)
	p.previous = char
	return at, char != ' '
}

// isInvisible is true of control characters, and of marks such as a byte-order mark or a soft hyphen.
func isInvisible(char rune) bool {
	if char < utf8.RuneSelf {
		return unicode.IsControl(char)
	}
	return unicode.In(char, unicode.Cc, unicode.Cf, unicode.Variation_Selector)
}

func isBlank(char rune) bool { return char == ' ' || char == '\t' }

// isIdeograph is true in the scripts that put no spaces between words.
func isIdeograph(char rune) bool {
	return char >= utf8.RuneSelf && unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// breakLines returns the lines of a text, which are valid until the next call.
func (t *typesetter) breakLines(text string, width int, format TextFormat) []textLine {
	t.lines = t.lines[:0]
	for start := 0; start < len(text); {
		line, next := t.nextLine(text, start, subpixels(width)*subpixelsPerPixel, format)
		t.lines = append(t.lines, line)
		start = next
	}
	return t.lines
}

// nextLine returns the line that begins at start, and where the one after it begins.
func (t *typesetter) nextLine(text string, start int, width subpixels, format TextFormat) (line textLine, next int) {
	multiline := format&DT_SINGLELINE == 0
	wraps := multiline && format&DT_WORDBREAK != 0
	p := pen{typesetter: t, expandTabs: format&DT_EXPANDTABS != 0}
	inked := textLine{start: start, end: start} // up to the last character that is no blank
	var atBreak textLine                        // up to the last place between words
	afterBreak, previous := 0, rune(0)
	for i := start; i < len(text); {
		char, size := utf8.DecodeRuneInString(text[i:])
		if multiline && (char == '\n' || char == '\r') {
			return textLine{start, i, p.x}, i + lineEndLength(text[i:])
		}
		hasInk := inked.end > start
		if hasInk && !isBlank(char) && (isBlank(previous) || isIdeograph(char)) {
			atBreak, afterBreak = inked, i
		}
		_, visible := p.write(char)
		if wraps && visible && hasInk && p.x > width {
			if afterBreak > 0 {
				return atBreak, afterBreak
			}
			return inked, i // a word that is longer than the line
		}
		i += size
		previous = char
		if visible {
			inked.end, inked.width = i, p.x
		}
	}
	return textLine{start, len(text), p.x}, len(text)
}

func lineEndLength(text string) int {
	if strings.HasPrefix(text, "\r\n") {
		return 2
	}
	return 1
}
