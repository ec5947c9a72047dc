package lang

import (
	"bytes"
	"fmt"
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

// checkLimits finds what can be refused before anything is allocated.
func checkLimits(src []byte) (problem string) {
	count := func(c byte) int { return bytes.Count(src, []byte{c}) }
	switch {
	case len(src) > MaxSourceBytes:
		return TooLarge
	case count('(')+count('{') > MaxBrackets:
		return fmt.Sprintf("the script has more than the limit of %d calls and lists", MaxBrackets)
	case count(',') > MaxValues:
		return fmt.Sprintf("the script has more than the limit of %d values", MaxValues)
	}
	return ""
}

// budget bounds the work that names can cause, by which a short script could stand for a huge one.
type budget struct {
	values int // that may still be decoded
	lists  int // that may still be put in lists
}

func (b *budget) spend(at int32, values int) {
	b.values -= values
	if b.values < 0 {
		fail(at, "names make the script's lists grow by more than the limit of %d values", MaxExpansion)
	}
}
