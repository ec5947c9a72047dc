package d3d9

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

const maxPalettes = 1 << 16

func checkPalette(n int) error {
	if n < 0 || n >= maxPalettes {
		return invalid("palette %d is not from 0 to %d", n, maxPalettes-1)
	}
	return nil
}

// SetPaletteEntries fills one of the palettes that FMT_P8 and FMT_A8P8 textures look up.
func (d *Device) SetPaletteEntries(palette int, entries [256]Color) error {
	if err := checkPalette(palette); err != nil {
		return d.conclude("SetPaletteEntries", err)
	}
	var p pixel.Palette
	for i, c := range entries {
		p[i] = uint32(c)
	}
	old := d.palettes[palette]
	if old == nil || *old != p {
		d.palettes[palette] = new(p) // queued draws keep the old one
		d.state.Dirty |= driver.DirtyTextures
	}
	return nil
}

// GetPaletteEntries returns a palette. One that was never set is opaque white.
func (d *Device) GetPaletteEntries(palette int) (entries [256]Color, err error) {
	if err := checkPalette(palette); err != nil {
		return entries, d.conclude("GetPaletteEntries", err)
	}
	p := d.palettes[palette]
	for i := range entries {
		entries[i] = Color(p.At(byte(i)))
	}
	return entries, nil
}

// SetCurrentTexturePalette chooses the palette for all stages.
func (d *Device) SetCurrentTexturePalette(palette int) error {
	if err := checkPalette(palette); err != nil {
		return d.conclude("SetCurrentTexturePalette", err)
	}
	s := d.writable(item{kind: paletteItem})
	store(s, &s.palette, palette, driver.DirtyTextures)
	return nil
}

// GetCurrentTexturePalette returns the number of the palette in use, at first 0.
func (d *Device) GetCurrentTexturePalette() int { return d.state.palette }
