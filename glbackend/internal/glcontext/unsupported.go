//go:build !((cgo && (linux || freebsd || netbsd)) || (linux && !android && (amd64 || arm64)) || darwin || windows)

package glcontext

import (
	"fmt"
	"runtime"
)

// native is never made.
type native struct{}

func newNative(traits, *native) (*native, error) {
	switch runtime.GOOS {
	case "linux", "android", "freebsd", "netbsd":
		return nil, fmt.Errorf("OpenGL cannot be loaded on %s/%s without cgo", runtime.GOOS, runtime.GOARCH)
	}
	return nil, fmt.Errorf("OpenGL without a window is not supported on %s", runtime.GOOS)
}

func (*native) makeCurrent() error         { return nil }
func (*native) procAddress(string) uintptr { return 0 }
func (*native) leave()                     {}
func (*native) destroy()                   {}
