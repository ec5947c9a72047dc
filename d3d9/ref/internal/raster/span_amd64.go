package raster

import "github.com/cascade9/cascade9/d3d9/ref/internal/lanes"

//go:noescape
func weighAVX2(s *Span)

//go:noescape
func interpolateAVX2(s *Span, out *lanes.Rows, slot, components int)
