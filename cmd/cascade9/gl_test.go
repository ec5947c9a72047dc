//go:build !nogl && (cgo || amd64 || arm64)

package main

import "testing"

func TestWithOpenGL(t *testing.T) { runScripts(t, "testdata/gl") }
