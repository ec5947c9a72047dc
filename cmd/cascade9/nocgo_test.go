//go:build !cgo

package main

import "testing"

func TestWithoutCgo(t *testing.T) { runScripts(t, "testdata/nocgo") }
