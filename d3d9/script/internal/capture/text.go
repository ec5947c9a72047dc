package capture

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/cascade9/cascade9/internal/pixel"
)

// text is a part of the script.
type text struct {
	bytes.Buffer
	size *int // of all the parts
}

func (r *Recorder) newText() *text { return &text{size: &r.size} }

func (t *text) add(data []byte) {
	*t.size += len(data)
	if *t.size <= lang.MaxSourceBytes {
		t.Write(data)
	}
}

func (t *text) print(format string, args ...any) {
	t.add(fmt.Appendf(t.AvailableBuffer(), format, args...))
}

func (t *text) line(format string, args ...any) { t.print(format+"\n", args...) }

// comment writes any text so that it stays a comment, also to a C++ compiler.
func (t *text) comment(words string) {
	breaks := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) && r != '\t' }
	for line := range strings.FieldsFuncSeq(strings.ToValidUTF8(words, "\ufffd"), breaks) {
		if strings.HasSuffix(strings.TrimSpace(line), `\`) {
			line += " //"
		}
		t.line("// %s", line)
	}
}

// list writes n values in braces, on lines of their own if there are more than fit on one.
func (t *text) list(n, perLine int, appendValue func(dst []byte, i int) []byte) {
	t.print("{")
	for i := 0; i < n && *t.size <= lang.MaxSourceBytes; i++ {
		out := t.AvailableBuffer()
		if i > 0 {
			out = append(out, ',')
		}
		if n > perLine && i%perLine == 0 {
			out = append(out, "\n\t"...)
		} else if i > 0 {
			out = append(out, ' ')
		}
		t.add(appendValue(out, i))
	}
	t.print("}")
}

// texels writes an image as a list, which is one texel if all are alike.
func (t *text) texels(m pixel.Image) {
	size, perTexel := lang.TexelWord(m.Format)
	var data []byte
	for z := range m.Depth {
		for y := range m.Format.Rows(m.Height) {
			data = append(data, m.Row(y, z)...)
		}
	}
	if uniform(data, size*perTexel) {
		data = data[:size*perTexel]
	}
	t.list(len(data)/size, min(m.Format.RowBytes(m.Width)/size, 16), func(dst []byte, i int) []byte {
		word := data[i*size:][:size]
		if word[0] == 0 && uniform(word, 1) {
			return append(dst, '0')
		}
		return appendHex(dst, word)
	})
}

func uniform(data []byte, size int) bool { return bytes.Equal(data[size:], data[:len(data)-size]) }

// appendHex spells a little-endian word.
func appendHex(dst, word []byte) []byte {
	const digits = "0123456789abcdef"
	dst = append(dst, "0x"...)
	for i := len(word) - 1; i >= 0; i-- {
		dst = append(dst, digits[word[i]>>4], digits[word[i]&15])
	}
	return dst
}

// appendFloat spells a number so that it reads back as the same float32.
func appendFloat(dst []byte, f float32) []byte {
	wide := float64(f)
	switch {
	case math.IsNaN(wide):
		return append(dst, "NAN"...)
	case math.IsInf(wide, 1):
		return append(dst, "INFINITY"...)
	case math.IsInf(wide, -1):
		return append(dst, "-INFINITY"...)
	case f == 0 && math.Signbit(wide):
		return append(dst, "-0.0"...)
	}
	out := strconv.AppendFloat(dst, float64(f), 'g', -1, 32)
	// Scripts read doubles, and rounding twice can miss what the shortest digits stand for.
	back, _ := strconv.ParseFloat(string(out[len(dst):]), 64)
	if float32(back) != f {
		return strconv.AppendFloat(dst, float64(f), 'g', -1, 64)
	}
	return out
}

func float(f float32) string { return string(appendFloat(nil, f)) }

func floats(values ...float32) string {
	out := []byte{'{'}
	for i, f := range values {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = appendFloat(out, f)
	}
	return string(append(out, '}'))
}

func colorValue(c pixel.RGBA) string { return floats(c.R, c.G, c.B, c.A) }

func rect(r image.Rectangle) string {
	side := func(n int) int { return min(max(n, math.MinInt32), math.MaxInt32) }
	return fmt.Sprintf("{%d, %d, %d, %d}", side(r.Min.X), side(r.Min.Y), side(r.Max.X), side(r.Max.Y))
}

// constant spells a value by the header's names, as far as it has any.
func constant[T ~uint32](kind *names.Type, value T) string {
	if !kind.Flags {
		if name, ok := kind.Lookup(uint32(value)); ok {
			return "D3D" + name
		}
		return fmt.Sprint(uint32(value))
	}
	terms := kind.Terms(uint32(value))
	for i, term := range terms {
		if term[0] > '9' {
			terms[i] = "D3D" + term
		}
	}
	return strings.Join(terms, " | ")
}

func formatName(f pixel.Format) string { return constant(names.Format, f) }

func boolName(on bool) string { return strings.ToUpper(strconv.FormatBool(on)) }
