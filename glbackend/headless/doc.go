// Package headless draws with OpenGL and no window. It uses EGL on Linux, where it needs no
// display, WGL on Windows and CGL on macOS. It does not use GLFW, so it can run beside any engine.
//
// Each device has a context and an OS thread of its own, so it can be made and used on any
// goroutine, and several can work at once. Dozens at once have hung NVIDIA's driver.
//
// In a browser (GOOS=js) it draws with WebGL 2 in an offscreen canvas, on the caller's goroutine.
package headless
