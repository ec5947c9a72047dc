//go:build nogl

package main

import "testing"

func TestWithoutOpenGL(t *testing.T) { runScripts(t, "testdata/nogl") }
