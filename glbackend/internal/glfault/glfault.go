// Package glfault stands between go-gl and the driver, so that tests can make OpenGL run out of
// memory or lose its context. Its switches hold for the whole process.
package glfault

/*
#include <stddef.h>
#include <string.h>

enum { outOfMemory = 0x0505, contextLost = 0x0507, guiltyReset = 0x8253 };

typedef unsigned int uint;

static struct {
	uint (*getError)(void);
	uint (*getResetStatus)(void);
	void (*bufferData)(uint, ptrdiff_t, const void *, uint);
	void (*renderbufferStorage)(uint, int, uint, int, int);
	void (*texImage3D)(uint, int, int, int, int, int, int, uint, uint, const void *);
} real;

static _Atomic ptrdiff_t largest;
static _Atomic int lost, reset;
static _Thread_local int refused;

static int fits(ptrdiff_t bytes) {
	int ok = largest == 0 || bytes <= largest;
	refused |= !ok;
	return ok;
}

static uint getError(void) {
	if (lost) return contextLost;
	if (!refused) return real.getError();
	refused = 0;
	return outOfMemory;
}

static uint getResetStatus(void) { return reset ? guiltyReset : real.getResetStatus(); }

static void bufferData(uint target, ptrdiff_t size, const void *data, uint usage) {
	if (fits(size)) real.bufferData(target, size, data, usage);
}

static void renderbufferStorage(uint target, int samples, uint format, int width, int height) {
	if (fits((ptrdiff_t)4 * width * height)) real.renderbufferStorage(target, samples, format, width, height);
}

static void texImage3D(uint target, int level, int format, int width, int height, int depth, int border, uint layout, uint kind, const void *data) {
	if (fits((ptrdiff_t)4 * width * height * depth)) real.texImage3D(target, level, format, width, height, depth, border, layout, kind, data);
}

static void *intercept(const char *name, void *address) {
#define INTERCEPT(glName, ours) if (strcmp(name, glName) == 0) { real.ours = address; return ours; }
	INTERCEPT("glGetError", getError)
	INTERCEPT("glGetGraphicsResetStatusARB", getResetStatus)
	INTERCEPT("glBufferData", bufferData)
	INTERCEPT("glRenderbufferStorageMultisample", renderbufferStorage)
	INTERCEPT("glTexImage3D", texImage3D)
	return address;
}

static void setFaults(ptrdiff_t bytes, int isLost, int isReset) { largest = bytes, lost = isLost, reset = isReset; }
*/
import "C"

import "unsafe"

// Intercept returns a loader like procAddress, whose functions obey [Set].
func Intercept(procAddress func(string) unsafe.Pointer) func(string) unsafe.Pointer {
	return func(name string) unsafe.Pointer {
		text := append([]byte(name), 0)
		return C.intercept((*C.char)(unsafe.Pointer(&text[0])), procAddress(name))
	}
}

// Faults is what goes wrong. The zero value is nothing.
type Faults struct {
	LargestAllocation int  // bytes; a larger buffer, renderbuffer or array texture is refused
	ContextLost       bool // glGetError says so, as with KHR_robustness
	Reset             bool // only the reset status says so, as with ARB_robustness
}

// Set chooses the faults from now on.
func Set(f Faults) {
	flag := map[bool]C.int{true: 1}
	C.setFaults(C.ptrdiff_t(f.LargestAllocation), flag[f.ContextLost], flag[f.Reset])
}
