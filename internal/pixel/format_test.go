package pixel

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func infoOf(f Format) Info {
	info, _ := f.Info()
	return info
}

func TestEveryFormatIsFound(t *testing.T) {
	for i, f := range Formats() {
		if f.layout() != &layouts[i] {
			t.Errorf("%s is not found", layouts[i].name)
		}
	}
	for _, f := range []Format{0, 19, A8R8G8B8 + 128, DXT1 + 1} {
		if _, ok := f.Info(); ok || f.Pitch(4) != 0 || !strings.HasPrefix(f.String(), "Format(") {
			t.Errorf("format %d should be unknown", uint32(f))
		}
	}
}

// A name spells out its layout, so it is a second source for the table.
func TestLayoutsMatchTheirNames(t *testing.T) {
	channel := regexp.MustCompile(`([A-Z])(\d+)`)
	for _, l := range layouts {
		if l.format > 0xff { // a four-character code spells no layout
			continue
		}
		slots := map[string]int{"R": 0, "G": 1, "B": 2, "A": 3, "U": 0, "V": 1, "W": 2, "Q": 3, "L": 0, "P": 0, "D": 0, "S": 1}
		if strings.Contains(l.name, "U") {
			slots["L"] = 2
		}
		var want fields
		shift := 8 * l.bytes
		for _, m := range channel.FindAllStringSubmatch(l.name, -1) {
			bits, _ := strconv.Atoi(m[2])
			shift -= bits
			c := un(uint8(shift), uint8(bits))
			switch {
			case strings.HasSuffix(l.name, "F"):
				c.number = floating
			case strings.Contains("UVWQ", m[1]) && l.format == L6V5U5:
				c.number = lopsided
			case strings.Contains("UVWQ", m[1]):
				c.number = signed
			}
			if slot, ok := slots[m[1]]; ok {
				want[slot] = c
			}
		}
		if shift != 0 || l.fields != want {
			t.Errorf("%s: fields %v with %d bits over, want %v", l.name, l.fields, shift, want)
		}
	}
}

func TestInfo(t *testing.T) {
	for f, want := range map[Format]Precision{
		A8: Unorm8, R3G3B2: Unorm8, P8: Unorm8, DXT5: Unorm8, L16: Unorm16, A2R10G10B10: Unorm16,
		G16R16F: Half, R32F: Float, V8U8: Float, L6V5U5: Float,
	} {
		if got := infoOf(f).Precision; got != want {
			t.Errorf("%v: precision %d, want %d", f, got, want)
		}
	}
	for f, want := range map[Format][4]bool{
		A8: {3: true}, L8: {true, true, true}, G16R16: {true, true}, CxV8U8: {true, true, true},
		X8R8G8B8: {true, true, true}, P8: {true, true, true, true}, DXT1: {true, true, true, true},
	} {
		if got := infoOf(f).Stored; got != want {
			t.Errorf("%v: stored %v, want %v", f, got, want)
		}
	}
	for f, want := range map[Format]int{D16: 0, D15S1: 1, D24X4S4: 4, D24S8: 8, D24X8: 0} {
		if info := infoOf(f); !info.Depth || info.StencilBits != want {
			t.Errorf("%v: %+v, want depth with %d stencil bits", f, info, want)
		}
	}
}

func TestPitchAndRows(t *testing.T) {
	for _, c := range []struct {
		f                 Format
		side, pitch, rows int
	}{{L8, 5, 8, 5}, {R8G8B8, 3, 12, 3}, {R5G6B5, 1, 4, 1}, {DXT1, 1, 8, 1}, {DXT1, 5, 16, 2}, {DXT5, 8, 32, 2}} {
		if pitch, rows := c.f.Pitch(c.side), c.f.Rows(c.side); pitch != c.pitch || rows != c.rows {
			t.Errorf("%v, side %d: pitch %d and %d rows, want %d and %d", c.f, c.side, pitch, rows, c.pitch, c.rows)
		}
	}
}
