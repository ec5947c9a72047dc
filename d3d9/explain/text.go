package explain

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

// listing is lines of text under labels that align on their colons.
type listing struct{ strings.Builder }

const labelWidth = 10

// add puts the label before the first line. Empty lines are left out.
func (l *listing) add(label string, lines ...string) {
	label += ":"
	for _, line := range lines {
		if line != "" {
			fmt.Fprintf(l, "%*s %s\n", labelWidth+1, label, line)
			label = ""
		}
	}
}

func (l *listing) addf(label, format string, args ...any) { l.add(label, fmt.Sprintf(format, args...)) }

// when returns text or nothing.
func when(condition bool, text string) string { return either(condition, text, "") }

func either(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// join leaves out empty items.
func join(separator string, items ...string) string {
	var kept []string
	for _, item := range items {
		if item != "" {
			kept = append(kept, item)
		}
	}
	return strings.Join(kept, separator)
}

func count(n int, noun string) string { return fmt.Sprintf("%d %s%s", n, noun, when(n != 1, "s")) }

// number has enough digits to tell 8-bit levels apart.
func number(v float32) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(float64(v), 'f', 3, 32), "0"), ".")
	return either(text == "-0", "0", text)
}

func tuple(values ...float32) string {
	var items []string
	for _, v := range values {
		items = append(items, number(v))
	}
	return "(" + strings.Join(items, ", ") + ")"
}

func rgb(c d3d9.ColorValue) string  { return tuple(c.R, c.G, c.B) }
func rgba(c d3d9.ColorValue) string { return tuple(c.R, c.G, c.B, c.A) }

var ascii = strings.NewReplacer("×", "*", "−", "-", "≤", "<=", "≥", ">=", "≠", "!=")
