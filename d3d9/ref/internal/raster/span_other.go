//go:build !amd64

package raster

import "github.com/cascade9/cascade9/d3d9/ref/internal/lanes"

// These are never called, since lanes.Accelerated is false.

func weighAVX2(*Span)                              {}
func interpolateAVX2(*Span, *lanes.Rows, int, int) {}
