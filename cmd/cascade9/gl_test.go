//go:build cgo

package main

import "testing"

func TestWithOpenGL(t *testing.T) { runScripts(t, "testdata/gl") }
