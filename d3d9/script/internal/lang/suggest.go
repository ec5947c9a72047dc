package lang

import (
	"fmt"
	"iter"
	"strings"
)

// longestName bounds the work of a suggestion and the length of a message.
const longestName = 64

// unknown describes a name that means nothing, with the nearest candidate if one is near.
func unknown(what, name string, candidates ...iter.Seq[string]) string {
	message := fmt.Sprintf("unknown %s %s", what, shorten(name))
	if len(name) > longestName {
		return message
	}
	wanted := strings.ToLower(name)
	best, least := "", len(name)/3+2
	for _, names := range candidates {
		for candidate := range names {
			lower := strings.ToLower(candidate)
			if max(len(lower)-len(wanted), len(wanted)-len(lower)) > max(least, len("d3d")) {
				continue
			}
			d := min(distance(wanted, lower), 1+distance("d3d"+wanted, lower)) // Go's spelling lacks the prefix
			if d < least && d < len(name) || d == least && best != "" && candidate < best {
				best, least = candidate, d
			}
		}
	}
	if best == "" {
		return message
	}
	return fmt.Sprintf("%s; did you mean %s?", message, best)
}

func shorten(text string) string {
	if len(text) > longestName {
		return strings.ToValidUTF8(text[:longestName], "") + "..."
	}
	return text
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b string) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, previous, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range len(b) {
			d := previous[j]
			if a[i] != b[j] {
				d = 1 + min(d, previous[j+1], row[j])
			}
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1] = d
		}
	}
	return row[len(b)]
}

// Plural returns the likes of "1 argument" and "2 arguments".
func Plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
