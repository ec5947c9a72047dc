package pixel

// Convert fills m from src, which has the same size and any format. p is src's
// palette. Equal formats are copied bit for bit; otherwise m's must be one that
// Encode takes, and ranges are matched as by Rebias. Memory use is a few rows.
func (m Image) Convert(src Image, p *Palette) {
	if m.Format == src.Format {
		m.CopyFrom(src)
		return
	}
	from, to := src.Format.layout(), m.Format.layout()
	bytewise := from.info.Precision == Unorm8 && to.is8888() || from.is8888() && to.info.Precision == Unorm8
	var bytes []byte
	var texels []RGBA
	if bytewise {
		bytes = make([]byte, 4*m.Width*BlockSize)
	} else {
		texels = make([]RGBA, m.Width*BlockSize)
	}
	for z := range m.Depth {
		for y := 0; y < m.Height; y += BlockSize {
			band := m.Size().band(y, z)
			if bytewise {
				src.Sub(band).DecodeBGRA8(bytes, p)
				m.Sub(band).EncodeBGRA8(bytes)
				continue
			}
			src.Sub(band).Decode(texels, p)
			Rebias(texels, src.Format, m.Format)
			m.Sub(band).Encode(texels)
		}
	}
}

// Rebias prepares texels decoded from one format for encoding in another. A
// channel that is a signed integer in one and an unsigned one in the other has
// -1..1 mapped to 0..1 or back, so that a bump map survives as a picture. Float
// formats hold either range as it is.
func Rebias(texels []RGBA, from, to Format) {
	a, b := &from.layout().info, &to.layout().info
	if a.Negative == b.Negative || a.Floating || b.Floating {
		return
	}
	scale, offset := [4]float32{1, 1, 1, 1}, [4]float32{}
	for i := range scale {
		switch {
		case a.Negative[i] && !b.Negative[i]:
			scale[i], offset[i] = 0.5, 0.5
		case b.Negative[i] && !a.Negative[i]:
			scale[i], offset[i] = 2, -1
		}
	}
	for i, c := range texels {
		texels[i] = RGBA{
			float32(c.R*scale[0]) + offset[0],
			float32(c.G*scale[1]) + offset[1],
			float32(c.B*scale[2]) + offset[2],
			float32(c.A*scale[3]) + offset[3],
		}
	}
}
