package pixel

// Premultiplied reports whether the format's colours are stored multiplied by alpha. A sampler, and so Decode, reads
// them as they are stored.
func (f Format) Premultiplied() bool { return f == DXT2 || f == DXT4 }

// MultiplyByAlpha premultiplies texels.
func MultiplyByAlpha(texels []RGBA) {
	for i, c := range texels {
		texels[i] = RGBA{c.R * c.A, c.G * c.A, c.B * c.A, c.A}
	}
}

// DivideByAlpha undoes MultiplyByAlpha. Colours stop at 1, and a transparent texel becomes black.
func DivideByAlpha(texels []RGBA) {
	for i, c := range texels {
		if c.A > 0 {
			texels[i] = RGBA{min(c.R/c.A, 1), min(c.G/c.A, 1), min(c.B/c.A, 1), c.A}
		} else {
			texels[i] = RGBA{}
		}
	}
}
