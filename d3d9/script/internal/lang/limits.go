package lang

import (
	"bytes"
	"fmt"
	"strings"
)

// The limits of the language.
const (
	MaxSourceBytes = 256 << 20
	MaxBrackets    = 2 << 20  // pairs of () and {}, which bounds the calls and the lists
	MaxValues      = 64 << 20 // in all, and also in one list with the lists in it
	MaxExpansion   = 8 << 20  // values that names may add to those that are written out
	MaxNames       = 1 << 20
	MaxNesting     = 64 // of brackets, operators and lists
)

// TooLarge is the message for a script past MaxSourceBytes.
var TooLarge = fmt.Sprintf("the script is larger than the limit of %d MiB", MaxSourceBytes>>20)

// checkText finds what can be refused before anything is allocated.
func checkText(src []byte) (problem string) {
	count := func(c byte) int { return bytes.Count(src, []byte{c}) }
	switch head := string(src[:min(len(src), 4)]); {
	case len(src) > MaxSourceBytes:
		return TooLarge
	case head == "\xff\xfe\x00\x00" || head == "\x00\x00\xfe\xff":
		return "the script is UTF-32; save it as UTF-8"
	case strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff") || zeroesAlternate(head):
		return "the script is UTF-16; save it as UTF-8"
	case count('(')+count('{') > MaxBrackets:
		return fmt.Sprintf("the script has more than the limit of %d calls and lists", MaxBrackets)
	case count(',') > MaxValues:
		return fmt.Sprintf("the script has more than the limit of %d values", MaxValues)
	}
	return ""
}

// zeroesAlternate recognises ASCII in UTF-16 that has no byte-order mark.
func zeroesAlternate(head string) bool {
	return len(head) == 4 && (head[0]|head[2] == 0) != (head[1]|head[3] == 0)
}

// budget bounds the work that names can cause, by which a short script could stand for a huge one.
type budget struct {
	values int // that may still be decoded
	lists  int // that may still be put in lists
}

func (b *budget) spend(at int32, values int) {
	if b.values -= values; b.values < 0 {
		fail(at, "names make the script's lists grow by more than the limit of %d values", MaxExpansion)
	}
}
