package pixel

// RGBA is a texel as a sampler sees it. Alpha is not premultiplied.
type RGBA struct{ R, G, B, A float32 }

// FromARGB unpacks 0xAARRGGBB.
func FromARGB(c uint32) RGBA {
	return RGBA{unorm8[byte(c>>16)], unorm8[byte(c>>8)], unorm8[byte(c)], unorm8[c>>24]}
}

// ARGB clamps c to 0..1 and packs it as 0xAARRGGBB, rounded to nearest.
func (c RGBA) ARGB() uint32 {
	return quantize(c.A, 255)<<24 | quantize(c.R, 255)<<16 | quantize(c.G, 255)<<8 | quantize(c.B, 255)
}

// AddScaled returns c + weight*d.
func (c RGBA) AddScaled(d RGBA, weight float32) RGBA {
	return RGBA{
		c.R + float32(weight*d.R),
		c.G + float32(weight*d.G),
		c.B + float32(weight*d.B),
		c.A + float32(weight*d.A),
	}
}

// luminance weighs the channels as D3DX does.
func (c RGBA) luminance() float32 {
	return float32(0.2125*c.R) + float32(0.7154*c.G) + float32(0.0721*c.B)
}

var unorm8 = func() (values [256]float32) {
	for i := range values {
		values[i] = float32(i) / 255
	}
	return values
}()

// Palette holds 0xAARRGGBB entries. A nil *Palette reads as all 0xFFFFFFFF.
type Palette [256]uint32

// At returns an entry.
func (p *Palette) At(index byte) uint32 {
	if p == nil {
		return 0xffffffff
	}
	return p[index]
}
