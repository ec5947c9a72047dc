//go:build !linux && !freebsd && !netbsd && !darwin && !windows

package glcontext

import (
	"fmt"
	"runtime"
)

// native is never made.
type native struct{}

func newNative(traits, *native) (*native, error) {
	return nil, fmt.Errorf("OpenGL without a window is not supported on %s", runtime.GOOS)
}

func (*native) makeCurrent() error         { return nil }
func (*native) procAddress(string) uintptr { return 0 }
func (*native) leave()                     {}
func (*native) destroy()                   {}
