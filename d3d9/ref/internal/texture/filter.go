package texture

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
)

// Without the half-pixel offset, pixel centres fall exactly between texels, and rounding noise
// would pick one or the other. Point sampling moves by this much, so that it is the later one.
const tieBreak = 1.0 / (1 << 17)

// filter samples lanes that all have one footprint.
func (s *Sampler) filter(n lanes.Count, out, at lanes.Rows, f footprint, b *blending, w *Workspace) {
	if !f.linear() {
		for axis := range s.axes() {
			n.Shift(&w.gathered[axis], at[axis], tieBreak)
			at[axis] = &w.gathered[axis]
		}
	}
	probes := f.probes()
	if probes < 2 {
		s.probe(n, out, at, f, b, w)
		return
	}
	moved, texels := lanes.Rows{&w.moved[0], &w.moved[1], at[2]}, w.probe.Rows()
	n.FillVec(out, exact.Vec{})
	for i := range probes {
		for axis := range b.stride {
			n.Scale(moved[axis], &b.stride[axis], float32(i+1)/float32(probes+1)-0.5)
			n.Add(moved[axis], at[axis], moved[axis])
		}
		s.probe(n, texels, moved, f, b, w)
		for channel, row := range out {
			n.Add(row, row, texels[channel])
		}
	}
	for _, row := range out {
		n.Scale(row, row, 1/float32(probes))
	}
}

// axes returns how many coordinates run through texels.
func (s *Sampler) axes() int {
	if s.shape == driver.Volume {
		return 3
	}
	return 2
}

func (s *Sampler) probe(n lanes.Count, out, at lanes.Rows, f footprint, b *blending, w *Workspace) {
	s.filterLevel(n, out, &s.levels[f.level()], at, f.linear(), w)
	if f.blends() {
		smaller := w.smaller.Rows()
		s.filterLevel(n, smaller, &s.levels[f.level()+1], at, f.linear(), w)
		lerp(n, out, smaller, &b.next)
	}
}

// lerp moves a towards b.
func lerp(n lanes.Count, a, b lanes.Rows, share *lanes.Row) {
	for channel, row := range a {
		n.Lerp(row, row, b[channel], share)
	}
}

func (s *Sampler) filterLevel(n lanes.Count, out lanes.Rows, l *Level, at lanes.Rows, linear bool, w *Workspace) {
	locate(n, &w.columns, at[0], l.Width, 1, s.address[0], linear)
	locate(n, &w.rows, at[1], l.Height, l.Pitch, s.address[1], linear)
	taps := taps{n: n, level: l, columns: &w.columns, rows: &w.rows, depths: at[2], linear: linear}
	switch s.shape {
	case driver.Flat:
		s.filterSlice(out, &taps, w)
	case driver.Cube:
		for lane, face := range at[2][:n] {
			w.rows.First[lane] += int32(face) * int32(l.SliceSize)
			w.rows.Second[lane] += int32(face) * int32(l.SliceSize)
		}
		s.filterSlice(out, &taps, w)
	case driver.Volume:
		locate(n, &w.slices, at[2], l.Slices, l.SliceSize, s.address[2], linear)
		taps.rows = rowsInSlices(n, &w.slices.First, w)
		s.filterSlice(out, &taps, w)
		if linear {
			taps.rows = rowsInSlices(n, &w.slices.Second, w)
			s.filterSlice(w.behind.Rows(), &taps, w)
			lerp(n, out, w.behind.Rows(), &w.slices.Share)
		}
	}
}

func rowsInSlices(n lanes.Count, slices *lanes.Ints, w *Workspace) *lanes.Neighbors {
	for lane, slice := range slices[:n] {
		w.sliceRows.First[lane] = max(w.rows.First[lane]+slice, inBorder)
		w.sliceRows.Second[lane] = max(w.rows.Second[lane]+slice, inBorder)
	}
	n.Copy(&w.sliceRows.Share, &w.rows.Share)
	return &w.sliceRows
}

// inBorder stands for a row or column outside the texture. Any sum that includes it is negative.
const inBorder = -1 << 30

func locate(n lanes.Count, out *lanes.Neighbors, at *lanes.Row, size, stride int, mode d3d9.TextureAddress, linear bool) {
	switch {
	case mode == d3d9.TADDRESS_CLAMP:
		n.Locate(out, at, size, stride, lanes.Clamped, linear)
	case mode == d3d9.TADDRESS_WRAP && size&(size-1) == 0:
		n.Locate(out, at, size, stride, lanes.Repeated, linear)
	default:
		n.Locate(out, at, size, 1, lanes.Unbounded, linear)
		for lane := range int(n) {
			out.First[lane] = address(out.First[lane], int32(size), int32(stride), mode)
			out.Second[lane] = address(out.Second[lane], int32(size), int32(stride), mode)
		}
	}
}

// address brings a texel's number to within the texture and multiplies it by stride, or returns inBorder.
func address(texel, size, stride int32, mode d3d9.TextureAddress) int32 {
	if uint32(texel) < uint32(size) {
		return texel * stride
	}
	mirrored := max(texel, -1-texel)
	switch mode {
	case d3d9.TADDRESS_WRAP:
		return (texel%size + size) % size * stride
	case d3d9.TADDRESS_MIRROR:
		mirrored %= 2 * size
		return min(mirrored, 2*size-1-mirrored) * stride
	case d3d9.TADDRESS_MIRRORONCE:
		return min(mirrored, size-1) * stride
	}
	return inBorder
}

// taps is the texels that lanes read from one slice each.
type taps struct {
	n             lanes.Count
	level         *Level
	columns, rows *lanes.Neighbors
	depths        *lanes.Row // to compare a depth texture with
	linear        bool
}

func (s *Sampler) filterSlice(out lanes.Rows, t *taps, w *Workspace) {
	columns, rows := t.columns, t.rows
	asStored := s.texture.Reading == driver.AsColor && !s.srgb && !s.hasBorder()
	switch {
	case !t.linear:
		s.fetch(out, t, &columns.First, &rows.First, w)
	case asStored && t.level.Packed != nil:
		t.n.Bilinear(out, t.level.Packed, s.texture.unorm, columns, rows)
	case asStored:
		t.n.BilinearFloats(out, t.level.Floats, columns, rows)
	default:
		upperRight, lower, lowerRight := w.taps[0].Rows(), w.taps[1].Rows(), w.taps[2].Rows()
		s.fetch(out, t, &columns.First, &rows.First, w)
		s.fetch(upperRight, t, &columns.Second, &rows.First, w)
		s.fetch(lower, t, &columns.First, &rows.Second, w)
		s.fetch(lowerRight, t, &columns.Second, &rows.Second, w)
		lerp(t.n, out, upperRight, &columns.Share)
		lerp(t.n, lower, lowerRight, &columns.Share)
		lerp(t.n, out, lower, &rows.Share)
	}
}
