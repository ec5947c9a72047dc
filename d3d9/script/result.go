package script

import (
	"errors"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
)

// Position is a place in a script. Lines and columns start at 1, and columns count characters.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// Result is the outcome of playing a script.
type Result struct {
	Checks   int       // how many were made, whether they held or not
	Failures []Failure // in order; a call that fails in many frames is listed once
}

// Err returns the failures joined, or nil if there are none.
func (r Result) Err() error {
	errs := make([]error, len(r.Failures))
	for i, f := range r.Failures {
		errs[i] = f
	}
	return errors.Join(errs...)
}

// FailureKind says whose fault a Failure is.
type FailureKind int

// The values of FailureKind.
const (
	CheckFailed FailureKind = iota + 1 // an Expect call did not hold
	CallFailed                         // the device refused a call
	Mistake                            // the script is wrong: bad syntax, a short list, a missing file
)

// String returns the kind in words.
func (k FailureKind) String() string {
	switch k {
	case CheckFailed:
		return "failed check"
	case CallFailed:
		return "failed call"
	case Mistake:
		return "mistake"
	}
	return fmt.Sprintf("FailureKind(%d)", int(k))
}

// Failure is something that went wrong at one place in a script.
type Failure struct {
	Position
	Kind    FailureKind
	Message string
	Err     error          // the cause, if another package reported it
	Pixel   *PixelMismatch // set by ExpectPixel, ExpectRGB and ExpectTexel
	Image   *ImageMismatch // set by the first 16 ExpectImage calls that fail
}

// Error returns "file:line:column: message".
func (f Failure) Error() string { return fmt.Sprintf("%v: %s", f.Position, f.Message) }

// String is Error.
func (f Failure) String() string { return f.Error() }

// Unwrap returns Err, so that errors.Is finds a [d3d9.Code].
func (f Failure) Unwrap() error { return f.Err }

// PixelMismatch is a pixel that was not as expected. ExpectRGB gives both colours alpha 0xff.
type PixelMismatch struct {
	X, Y             int
	Expected, Actual d3d9.Color
	Tolerance        int
}

// ImageMismatch is a picture that was not as expected. The two may differ in size.
type ImageMismatch struct {
	File             string // as the script names it
	Expected, Actual *image.NRGBA
	Tolerance        int
	Fraction         float64
}
