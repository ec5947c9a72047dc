//go:build cgo

package glfwgl

/*
#ifdef __APPLE__
#include <pthread.h>
static int mayOpenWindows(void) { return pthread_main_np(); }
#else
static int mayOpenWindows(void) { return 1; }
#endif
*/
import "C"

import "errors"

// checkThread turns what macOS would answer with a crash into an error.
func checkThread() error {
	if C.mayOpenWindows() == 0 {
		return errors.New("on macOS, a window can be made only on the main goroutine")
	}
	return nil
}
