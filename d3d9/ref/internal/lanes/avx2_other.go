//go:build !amd64

package lanes

import "github.com/cascade9/cascade9/d3d9/ref/internal/exact"

// Accelerated is false, so none of the functions below is ever called.
var Accelerated = false

func fillAVX2(n Count, out *Row, v float32)                                               {}
func addAVX2(n Count, out, a, b *Row)                                                     {}
func subAVX2(n Count, out, a, b *Row)                                                     {}
func mulAVX2(n Count, out, a, b *Row)                                                     {}
func divAVX2(n Count, out, a, b *Row)                                                     {}
func mulAddAVX2(n Count, out, a, b, c *Row)                                               {}
func lerpAVX2(n Count, out, a, b, t *Row)                                                 {}
func affineAVX2(n Count, out, a *Row, factor, offset float32)                             {}
func clampAVX2(n Count, out, a *Row, lo, hi float32)                                      {}
func minAVX2(n Count, out, a, b *Row)                                                     {}
func maxAVX2(n Count, out, a, b *Row)                                                     {}
func ifNotNegativeAVX2(n Count, out, test, a, b *Row)                                     {}
func absAVX2(n Count, out, a *Row)                                                        {}
func sqrtAVX2(n Count, out, a *Row)                                                       {}
func floorAVX2(n Count, out, a *Row)                                                      {}
func log2AVX2(n Count, out, a *Row)                                                       {}
func exp2AVX2(n Count, out, a *Row, factor float64)                                       {}
func roundToHalfAVX2(n Count, out, a *Row)                                                {}
func packAVX2(n Count, out *Words, colors *Rows)                                          {}
func unpackAVX2(n Count, out *Rows, packed *Words, u *Unorm)                              {}
func locateAVX2(n Count, out *Neighbors, at *Row, grid *grid)                             {}
func bilinearAVX2(n Count, out *Rows, texels *uint32, u *Unorm, columns, rows *Neighbors) {}
func bilinearFloatsAVX2(n Count, out *Rows, texels *exact.Vec, columns, rows *Neighbors)  {}
