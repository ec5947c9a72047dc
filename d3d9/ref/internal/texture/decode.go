package texture

import (
	"encoding/binary"
	"slices"
	"sync"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/region"
)

// keptBits returns how many bits each channel of a packed texel has. A byte cannot stand for a
// fraction of 31, say, so such a channel keeps its own width.
func (t *Texture) keptBits() [4]int {
	kept := [4]int{8, 8, 8, 8}
	if t.Role != driver.Plain || t.info.Compressed {
		return kept
	}
	for channel, bits := range t.info.Bits {
		if bits > 0 && 8%bits != 0 {
			kept[channel] = bits
		}
	}
	return kept
}

var unorms sync.Map // by keptBits

func (t *Texture) chooseUnorm() *lanes.Unorm {
	kept := t.keptBits()
	known, ok := unorms.Load(kept)
	if !ok {
		var tops [4]uint32
		for channel, bits := range kept {
			tops[channel] = 1<<bits - 1
		}
		known, _ = unorms.LoadOrStore(kept, lanes.NewUnorm(tops))
	}
	return known.(*lanes.Unorm)
}

// Changed notes that a part of a Plain texture was written.
func (t *Texture) Changed(s driver.Surface, box pixel.Box) {
	if t.levels != nil {
		t.stale[s.Index()].Add(t.Format.Cover(box, s.Image().Bounds()))
		t.anyStale = true
	}
}

// Stale reports whether Refresh has work to do.
func (t *Texture) Stale() bool { return t.levels == nil || t.anyStale }

// Refresh decodes the parts of a Plain texture that have changed.
func (t *Texture) Refresh(w *Workspace) {
	if t.levels == nil {
		t.makeLevels()
		t.stale = make([]region.Boxes, t.Surfaces())
		for i, image := range t.Images {
			t.stale[i].Add(image.Bounds())
		}
	}
	for i := range t.stale {
		for _, box := range t.stale[i] {
			t.decode(t.Surface(i), box, w)
		}
		t.stale[i].Clear()
	}
	t.anyStale = false
}

// decode goes in strips as high as a compressed block.
func (t *Texture) decode(s driver.Surface, box pixel.Box, w *Workspace) {
	l := &t.levels[s.Level]
	for z := box.Front; z < box.Back; z++ {
		for y := box.Top; y < box.Bottom; y += pixel.BlockSize {
			bottom := min(y+pixel.BlockSize, box.Bottom)
			strip := s.Image().Sub(pixel.Box{Left: box.Left, Top: y, Front: z, Right: box.Right, Bottom: bottom, Back: z + 1})
			offset := (s.Face+z)*l.SliceSize + y*l.Pitch + box.Left
			if t.packed() {
				t.decodePacked(l.Packed[offset:], l.Pitch, strip, w)
			} else {
				decodeFloats(l.Floats[offset:], l.Pitch, strip, w)
			}
		}
	}
}

func decodeFloats(out []exact.Vec, pitch int, strip pixel.Image, w *Workspace) {
	w.floats = slices.Grow(w.floats[:0], strip.Texels())[:strip.Texels()]
	strip.Decode(exact.AsColors(w.floats), nil)
	for y := range strip.Height {
		copy(out[y*pitch:], w.floats[y*strip.Width:][:strip.Width])
	}
}

// indices is the palette that leaves each index in blue, to be looked up when it is sampled.
var indices = func() (p pixel.Palette) {
	for i := range p {
		p[i] = uint32(i)
	}
	return p
}()

func (t *Texture) decodePacked(out []uint32, pitch int, strip pixel.Image, w *Workspace) {
	w.bytes = slices.Grow(w.bytes[:0], 4*strip.Texels())[:4*strip.Texels()]
	strip.DecodeBGRA8(w.bytes, &indices)
	kept := t.keptBits()
	for y := range strip.Height {
		row, from := out[y*pitch:][:strip.Width], w.bytes[4*y*strip.Width:]
		for x := range row {
			row[x] = binary.LittleEndian.Uint32(from[4*x:])
		}
		if kept != [4]int{8, 8, 8, 8} {
			narrow(row, kept)
		}
	}
}

func narrow(texels []uint32, bits [4]int) {
	for i, wide := range texels {
		texels[i] = 0
		for channel, shift := range lanes.Shifts {
			texels[i] |= wide >> shift & 0xff >> (8 - bits[channel]) << shift
		}
	}
}
