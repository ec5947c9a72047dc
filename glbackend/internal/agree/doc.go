// Package agree holds the tests that show the OpenGL renderer and the reference renderer to
// draw the same pictures. It has no code outside them.
//
// TestRandomScenes and TestShaderScenes need no files, so the binary from "go test -c" can
// run on any machine. docs/conformance.md explains their flags and derives their bounds.
package agree
