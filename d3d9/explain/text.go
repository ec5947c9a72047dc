package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

// listing is lines of text under labels that align on their colons.
type listing []entry

type entry struct {
	label  string
	lines  []string
	codeOf string // the name of the shader, if the lines are its assembly
}

const labelWidth = 10

// add puts the label before the first line. Empty lines are left out.
func (l *listing) add(label string, lines ...string) {
	*l = append(*l, entry{label: label, lines: withoutEmpty(lines)})
}

func (l *listing) addf(label, format string, args ...any) {
	l.add(label, fmt.Sprintf(format, args...))
}

func (l listing) String() string {
	var text strings.Builder
	for _, e := range l {
		label := e.label + ":"
		for _, line := range e.lines {
			fmt.Fprintf(&text, "%*s %s\n", labelWidth+1, label, line)
			label = ""
		}
	}
	return text.String()
}

func withoutEmpty(items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return item == "" })
}

// join leaves out empty items.
func join(separator string, items ...string) string {
	return strings.Join(withoutEmpty(items), separator)
}

// series returns the likes of "a, b and c".
func series(items []string) string {
	if len(items) == 0 {
		return ""
	}
	last := len(items) - 1
	return join(" and ", join(", ", items[:last]...), items[last])
}

// count returns the likes of "1 draw" and "2 draws".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// number has enough digits to tell 8-bit levels apart.
func number(v float32) string {
	text := strconv.FormatFloat(float64(v), 'f', 3, 32)
	text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	if text == "-0" {
		return "0"
	}
	return text
}

// registerNumber is for the values of shaders, which may be of any size.
func registerNumber(v float32) string {
	if v == 0 { // of either sign
		return "0"
	}
	return strconv.FormatFloat(float64(v), 'g', 6, 32)
}

func tuple[T any](format func(T) string, values ...T) string {
	var items []string
	for _, v := range values {
		items = append(items, format(v))
	}
	return "(" + strings.Join(items, ", ") + ")"
}

func rgb(c d3d9.ColorValue) string  { return tuple(number, c.R, c.G, c.B) }
func rgba(c d3d9.ColorValue) string { return tuple(number, c.R, c.G, c.B, c.A) }
func vector(v [4]float32) string    { return tuple(registerNumber, v[:]...) }
