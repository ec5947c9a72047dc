package merge

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
)

// target is a colour target that a draw writes.
type target struct {
	texture.Surface
	number  int
	storage texture.Storage
	written exact.Channels
	srgb    bool
}

var writeMasks = [driver.Targets]d3d9.RenderState{
	d3d9.RS_COLORWRITEENABLE, d3d9.RS_COLORWRITEENABLE1, d3d9.RS_COLORWRITEENABLE2, d3d9.RS_COLORWRITEENABLE3,
}

func targetOf(r *driver.RenderTable, number int, surface texture.Surface) target {
	storage := surface.Texture.Storage()
	return target{
		Surface: surface, number: number, storage: storage,
		written: storage.Stored & exact.Channels(r[writeMasks[number]]),
		srgb:    r[d3d9.RS_SRGBWRITEENABLE].Bool() && driver.HasSRGB(surface.Texture.Format),
	}
}

func (st *Stage) write(t *target, span *raster.Span, w *Workspace) {
	n, colors := span.Lanes(), span.Colors[t.number]
	if !st.Blends() {
		st.encode(n, t, colors, w)
	}
	for sample := range st.samples {
		if st.Blends() {
			st.blender.blend(n, w.blended.Rows(), colors, st.load(t, span, sample, w), w)
			st.encode(n, t, w.blended.Rows(), w)
		}
		if t.Packed != nil {
			t.storePacked(span.Quads, sample, &w.words)
		} else {
			t.storeFloats(span.Quads, sample, w.final.Rows())
		}
	}
}

// load returns what blending reads from the target.
func (st *Stage) load(t *target, span *raster.Span, sample int, w *Workspace) lanes.Rows {
	n, stored := span.Lanes(), w.stored.Rows()
	if t.Packed == nil {
		for lane := range int(n) {
			x, y := span.Pixel(lane)
			stored.Put(lane, t.Floats[t.Offset(x, y, sample)])
		}
		return stored
	}
	for i, quad := range span.Quads {
		upper, lower := t.rowsOf(quad, sample)
		words := (*[lanes.PerQuad]uint32)(w.words[i*lanes.PerQuad:])
		*(*[2]uint32)(words[:2]), *(*[2]uint32)(words[2:]) = *upper, *lower
	}
	n.Unpack(stored, &w.words, lanes.Bytes)
	if t.srgb {
		texture.DecodeSRGB(n, stored)
	}
	if t.srgb && st.noise != nil {
		for channel, row := range stored {
			n.Shift(row, row, st.noise.Decoded[channel])
		}
	}
	return stored
}

func (t *target) rowsOf(quad raster.Quad, sample int) (upper, lower *[2]uint32) {
	offset := t.Offset(int(quad.X), int(quad.Y), sample)
	return (*[2]uint32)(t.Packed[offset:]), (*[2]uint32)(t.Packed[offset+t.Pitch:])
}

// encode leaves colours as the target keeps them, in w.words or w.final.
func (st *Stage) encode(n lanes.Count, t *target, colors lanes.Rows, w *Workspace) {
	final := w.final.Rows()
	if t.srgb {
		for channel, row := range colors[:alphaChannel] {
			for lane, light := range row[:n] {
				final[channel][lane] = driver.EncodeSRGB(light)
			}
			colors[channel] = final[channel]
		}
	}
	if st.noise != nil && (st.Blends() || t.srgb || t.written != exact.AllChannels) {
		for channel, row := range colors {
			n.Shift(final[channel], row, st.noise.Blended[channel])
		}
		colors = final
	}
	if t.Packed != nil {
		n.Pack(&w.words, colors)
	} else {
		t.storage.RoundRows(n, final, colors)
	}
}

// pairBits has, for the coverage of two pixels side by side, the bits of each that may change.
var pairBits = [4][2]uint32{{0, 0}, {^uint32(0), 0}, {0, ^uint32(0)}, {^uint32(0), ^uint32(0)}}

func (t *target) storePacked(quads []raster.Quad, sample int, packed *lanes.Words) {
	written := texture.PackedBits(t.written)
	for i, quad := range quads {
		covered := quad.Covered.Sample(sample)
		upper, lower := t.rowsOf(quad, sample)
		words := (*[lanes.PerQuad]uint32)(packed[i*lanes.PerQuad:])
		above, below := &pairBits[covered&3], &pairBits[covered>>2&3]
		upper[0] ^= (upper[0] ^ words[0]) & above[0] & written
		upper[1] ^= (upper[1] ^ words[1]) & above[1] & written
		lower[0] ^= (lower[0] ^ words[2]) & below[0] & written
		lower[1] ^= (lower[1] ^ words[3]) & below[1] & written
	}
}

func (t *target) storeFloats(quads []raster.Quad, sample int, colors lanes.Rows) {
	for i := range quads {
		for lane := range lanes.PerQuad {
			if !quads[i].Covered.Sample(sample).Has(lane) {
				continue
			}
			x, y := quads[i].Pixel(lane)
			cell := &t.Floats[t.Offset(x, y, sample)]
			*cell = exact.Choose(t.written, colors.At(i*lanes.PerQuad+lane), *cell)
		}
	}
}
