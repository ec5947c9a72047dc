package texture

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// fetch reads one texel for each lane, as a filter sees it.
func (s *Sampler) fetch(out lanes.Rows, t *taps, columns, rows *lanes.Ints, w *Workspace) {
	if s.texture.Role == driver.DepthTarget {
		s.fetchDepths(out, t, columns, rows)
		return
	}
	if t.level.Packed == nil {
		for lane := range int(t.n) {
			out.Put(lane, t.level.Floats[max(rows[lane]+columns[lane], 0)])
		}
	} else {
		for lane := range w.words[:t.n] {
			w.words[lane] = t.level.Packed[max(rows[lane]+columns[lane], 0)]
		}
		if s.texture.Reading == driver.ThroughPalette {
			s.lookUpPalette(w.words[:t.n])
		}
		t.n.Unpack(out, &w.words, s.texture.unorm)
	}
	if s.srgb {
		DecodeSRGB(t.n, out)
	}
	if s.hasBorder() {
		for lane := range int(t.n) {
			if rows[lane]+columns[lane] < 0 {
				out.Put(lane, s.border)
			}
		}
	}
}

func (s *Sampler) lookUpPalette(texels []uint32) {
	var own uint32 // the bits that do not come from the palette
	if s.texture.Format == pixel.A8P8 {
		own = 0xff000000
	}
	for i, texel := range texels {
		texels[i] = s.palette.At(uint8(texel))&^own | texel&own
	}
}

// fetchDepths takes the border's red as its depth.
func (s *Sampler) fetchDepths(out lanes.Rows, t *taps, columns, rows *lanes.Ints) {
	for lane := range int(t.n) {
		depth := s.border.X
		if place := rows[lane] + columns[lane]; place >= 0 {
			depth = DepthOf(t.level.Packed[place])
		}
		texel := exact.Splat(depth)
		switch s.texture.Reading {
		case driver.AsDepthInRed:
			texel = exact.Vec{X: depth, W: 1}
		case driver.AsComparison:
			texel = exact.Vec{}
			if exact.Saturate(t.depths[lane]) <= depth {
				texel = exact.Splat(1)
			}
		}
		out.Put(lane, texel)
	}
}

// DecodeSRGB turns red, green and blue into linear light.
func DecodeSRGB(n lanes.Count, colors lanes.Rows) {
	for _, row := range colors[:3] {
		for lane := range row[:n] {
			row[lane] = driver.DecodeSRGB(row[lane])
		}
	}
}
