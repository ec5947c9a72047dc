package texture

import (
	"image"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Surface is one level of one face. The zero Surface is no surface.
type Surface struct {
	Texture *Texture
	*Level
	first int // the slice of its first sample
}

// SurfaceOf returns one of the texture's surfaces. A Plain texture must have been refreshed.
func (t *Texture) SurfaceOf(s driver.Surface) Surface {
	return Surface{t, &t.levels[s.Level], s.Face}
}

// Exists reports whether s is a surface.
func (s Surface) Exists() bool { return s.Texture != nil }

// Offset returns the place of a sample in Packed or Floats.
func (s Surface) Offset(x, y, sample int) int { return (s.first+sample)*s.SliceSize + y*s.Pitch + x }

// Storage is how a colour target keeps what is written to it.
type Storage struct {
	Precision pixel.Precision
	Stored    exact.Channels // the others stay 1
}

// Storage returns that of a colour target.
func (t *Texture) Storage() Storage {
	s := Storage{Precision: t.info.Precision}
	for channel, stored := range t.info.Stored {
		if stored {
			s.Stored |= 1 << channel
		}
	}
	return s
}

// Floating reports whether the target keeps values outside 0 to 1.
func (s Storage) Floating() bool { return s.Precision >= pixel.Half }

// PackedBits returns the bits of a packed colour that belong to some channels.
func PackedBits(channels exact.Channels) (bits uint32) {
	for channel, shift := range lanes.Shifts {
		if channels.Has(channel) {
			bits |= 0xff << shift
		}
	}
	return bits
}

// Round returns one colour as the target would keep it.
func (s Storage) Round(c exact.Vec) exact.Vec {
	var v lanes.Vec
	rows := v.Rows()
	rows.Put(0, c)
	s.RoundRows(1, rows, rows)
	return exact.Choose(s.Stored, rows.At(0), exact.Splat(1))
}

// RoundRows rounds every channel to the target's precision.
func (s Storage) RoundRows(n lanes.Count, out, colors lanes.Rows) {
	for channel, row := range colors {
		switch s.Precision {
		case pixel.Unorm8:
			roundToSteps(n, out[channel], row, 1<<8-1)
		case pixel.Unorm16:
			roundToSteps(n, out[channel], row, 1<<16-1)
		case pixel.Half:
			n.RoundToHalf(out[channel], row)
		default:
			n.Copy(out[channel], row)
		}
	}
}

func roundToSteps(n lanes.Count, out, in *lanes.Row, steps float32) {
	n.Saturate(out, in)
	n.Affine(out, out, steps, 0.5)
	n.Floor(out, out)
	for i := range out[:n] {
		out[i] /= steps
	}
}

// load reads texels that lie side by side. They may not be palette indices.
func (s Surface) load(n lanes.Count, out lanes.Rows, offset int, w *Workspace) {
	if s.Packed != nil {
		copy(w.words[:n], s.Packed[offset:])
		n.Unpack(out, &w.words, s.Texture.unorm)
		return
	}
	for i, texel := range s.Floats[offset:][:n] {
		out.Put(i, texel)
	}
}

// store writes texels of a colour target that lie side by side. It may change colors.
func (s Surface) store(n lanes.Count, offset int, colors lanes.Rows, w *Workspace) {
	storage := s.Texture.Storage()
	for channel, row := range colors {
		if !storage.Stored.Has(channel) {
			n.Fill(row, 1)
		}
	}
	if s.Packed != nil {
		n.Pack(&w.words, colors)
		copy(s.Packed[offset:], w.words[:n])
		return
	}
	storage.RoundRows(n, colors, colors)
	for i := range int(n) {
		s.Floats[offset+i] = colors.At(i)
	}
}

// Fill sets every sample in a rectangle of a colour target to a colour that Round gave.
func (s Surface) Fill(r image.Rectangle, color exact.Vec) {
	for sample := range s.Texture.Samples {
		first := s.Offset(r.Min.X, r.Min.Y, sample)
		if s.Packed != nil {
			fillRect(s.Packed[first:], s.Pitch, r.Size(), lanes.Pack(color))
		} else {
			fillRect(s.Floats[first:], s.Pitch, r.Size(), color)
		}
	}
}

// FillCells sets some bits of every sample in a rectangle of a depth target.
func (s Surface) FillCells(r image.Rectangle, cell, changed uint32) {
	for sample := range s.Texture.Samples {
		if changed == ^uint32(0) {
			fillRect(s.Packed[s.Offset(r.Min.X, r.Min.Y, sample):], s.Pitch, r.Size(), cell)
			continue
		}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			cells := s.Packed[s.Offset(r.Min.X, y, sample):][:r.Dx()]
			for x := range cells {
				cells[x] = cells[x]&^changed | cell&changed
			}
		}
	}
}

func fillRect[T uint32 | exact.Vec](texels []T, pitch int, size image.Point, value T) {
	first := texels[:size.X]
	fill(first, value)
	for y := 1; y < size.Y; y++ {
		copy(texels[y*pitch:], first)
	}
}

// QuantizeDepth returns the stored value of a depth.
func QuantizeDepth(z float64) uint32 {
	return uint32(int32(exact.Mul(exact.Clamp(z, 0, 1), MaxDepth) + 0.5))
}

// DepthOf returns the depth that a cell holds.
func DepthOf(cell uint32) float32 { return float32(cell>>StencilBits) / MaxDepth }
