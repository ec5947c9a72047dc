package cli

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// Size is the value of a flag such as --size 640x480. It is zero if the flag is not given.
type Size image.Point

// UnmarshalText reads WIDTHxHEIGHT.
func (s *Size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	var badWidth, badHeight error
	s.X, badWidth = strconv.Atoi(width)
	s.Y, badHeight = strconv.Atoi(height)
	if badWidth != nil || badHeight != nil || s.X < 1 || s.Y < 1 {
		return fmt.Errorf("%q is not a size such as 640x480", text)
	}
	return nil
}
