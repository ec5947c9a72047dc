package d3dx

import (
	"strings"
	"unicode"
)

// printable keeps a name from a file to one line of a message, without doubling its backslashes as %q would.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, name)
}
