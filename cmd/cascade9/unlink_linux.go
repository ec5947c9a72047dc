//go:build !nogl

package main

// With cgo, go-gl links libGL, and through it libX11, for one function that finds the others. This
// command finds them through EGL when it makes a device. Defining that function here lets the linker
// leave libGL out, so that the command starts on a machine without it. It is hidden from the drivers.

/*
#cgo LDFLAGS: -Wl,--as-needed

__attribute__((visibility("hidden"))) void *glXGetProcAddress(const unsigned char *name) { return 0; }
*/
import "C"
