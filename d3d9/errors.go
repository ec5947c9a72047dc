package d3d9

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
)

// Code is the HRESULT of a failed call. Every error of this package wraps one.
type Code uint32

// The codes.
const (
	ErrOutOfVideoMemory          Code = 0x8876017c
	ErrWrongTextureFormat        Code = 0x88760818
	ErrUnsupportedColorOperation Code = 0x88760819
	ErrUnsupportedColorArg       Code = 0x8876081a
	ErrUnsupportedAlphaOperation Code = 0x8876081b
	ErrUnsupportedAlphaArg       Code = 0x8876081c
	ErrTooManyOperations         Code = 0x8876081d
	ErrConflictingRenderState    Code = 0x88760821
	ErrUnsupportedTextureFilter  Code = 0x88760822
	ErrDriverInternalError       Code = 0x88760827
	ErrDeviceLost                Code = 0x88760868
	ErrNotAvailable              Code = 0x8876086a
	ErrInvalidCall               Code = 0x8876086c
)

var codeNames = map[Code]string{
	ErrOutOfVideoMemory:          "D3DERR_OUTOFVIDEOMEMORY",
	ErrWrongTextureFormat:        "D3DERR_WRONGTEXTUREFORMAT",
	ErrUnsupportedColorOperation: "D3DERR_UNSUPPORTEDCOLOROPERATION",
	ErrUnsupportedColorArg:       "D3DERR_UNSUPPORTEDCOLORARG",
	ErrUnsupportedAlphaOperation: "D3DERR_UNSUPPORTEDALPHAOPERATION",
	ErrUnsupportedAlphaArg:       "D3DERR_UNSUPPORTEDALPHAARG",
	ErrTooManyOperations:         "D3DERR_TOOMANYOPERATIONS",
	ErrConflictingRenderState:    "D3DERR_CONFLICTINGRENDERSTATE",
	ErrUnsupportedTextureFilter:  "D3DERR_UNSUPPORTEDTEXTUREFILTER",
	ErrDriverInternalError:       "D3DERR_DRIVERINTERNALERROR",
	ErrDeviceLost:                "D3DERR_DEVICELOST",
	ErrNotAvailable:              "D3DERR_NOTAVAILABLE",
	ErrInvalidCall:               "D3DERR_INVALIDCALL",
}

// Error returns the code's name in the C header.
func (c Code) Error() string {
	if name, ok := codeNames[c]; ok {
		return name
	}
	return fmt.Sprintf("HRESULT %#08x", uint32(c))
}

// because returns the reason for a failure, which conclude later puts a call's name to.
func (c Code) because(format string, args ...any) error {
	return &failure{fmt.Errorf(format, args...), c}
}

// failure spells its code only when asked, since package-level errors may be made before codeNames.
type failure struct {
	why  error
	code Code
}

func (f *failure) Error() string   { return fmt.Sprintf("%v (%v)", f.why, f.code) }
func (f *failure) Unwrap() []error { return []error{f.why, f.code} }

func invalid(format string, args ...any) error { return ErrInvalidCall.because(format, args...) }

var errClosed = invalid("the device is closed")

// conclude ends a call. It puts the call's name to the reason for a failure and tells the hooks,
// or else gives any warning that the call has earned.
func (d *Device) conclude(call string, reason error) error {
	if reason == nil && (d == nil || d.unspoken == nil) {
		return nil
	}
	return d.report(call, reason)
}

func (d *Device) report(call string, reason error) error {
	if d != nil && d.unspoken != nil {
		d.speak(call)
	}
	if reason == nil {
		return nil
	}
	err := fmt.Errorf("%s: %w", call, reason)
	if d != nil && d.core.OnFailure != nil {
		d.core.OnFailure(err)
	}
	if d != nil && d.config.OnError != nil {
		d.config.OnError(err)
	}
	return err
}

// rendererFailure gives an error of the driver its code.
func rendererFailure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, driver.ErrOutOfMemory):
		return ErrOutOfVideoMemory.because("%w", err)
	case errors.Is(err, driver.ErrLost):
		return ErrDeviceLost.because("%w", err)
	}
	return ErrDriverInternalError.because("%w", err)
}
