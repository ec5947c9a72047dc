package pixel

// Image is one mip level of a texture, top row first.
type Image struct {
	Format               Format
	Width, Height, Depth int // Depth is 1 unless it is a volume
	Pitch, SlicePitch    int // bytes between rows (of blocks, for DXT) and between slices
	Data                 []byte
}

// NewImage returns a zeroed image with rows of f.Pitch(width) bytes.
func NewImage(f Format, width, height, depth int) Image {
	pitch := f.Pitch(width)
	slicePitch := pitch * f.Rows(height)
	return Image{f, width, height, depth, pitch, slicePitch, make([]byte, slicePitch*depth)}
}

// Box is a range of texels. Right, Bottom and Back are just outside it.
type Box struct{ Left, Top, Front, Right, Bottom, Back int }

// Bounds returns the box of the whole image.
func (m Image) Bounds() Box { return Box{Right: m.Width, Bottom: m.Height, Back: m.Depth} }

// Texels returns Width*Height*Depth.
func (m Image) Texels() int { return m.Width * m.Height * m.Depth }

// Sub returns a view of b that shares m's Data. b starts on a block or a pair: see [Format.Cover].
func (m Image) Sub(b Box) Image {
	m.Width, m.Height, m.Depth = b.Right-b.Left, b.Bottom-b.Top, b.Back-b.Front
	if m.Width <= 0 || m.Height <= 0 || m.Depth <= 0 {
		return Image{Format: m.Format, Pitch: m.Pitch, SlicePitch: m.SlicePitch}
	}
	f := m.Format
	start := b.Front*m.SlicePitch + f.Rows(b.Top)*m.Pitch + f.RowBytes(b.Left)
	size := (m.Depth-1)*m.SlicePitch + (f.Rows(m.Height)-1)*m.Pitch + f.RowBytes(m.Width)
	m.Data = m.Data[start : start+size]
	return m
}

// Row returns row y of slice z without its padding. For DXT, y counts rows of blocks.
func (m Image) Row(y, z int) []byte {
	start := z*m.SlicePitch + y*m.Pitch
	return m.Data[start : start+m.Format.RowBytes(m.Width)]
}

// CopyFrom copies src, which has m's format and size and any pitches.
func (m Image) CopyFrom(src Image) {
	for z := range m.Depth {
		for y := range m.Format.Rows(m.Height) {
			copy(m.Row(y, z), src.Row(y, z))
		}
	}
}

// eachRow calls visit with every row of an uncompressed image and the number of
// texels before it.
func (m Image) eachRow(visit func(row []byte, first int)) {
	for z := range m.Depth {
		for y := range m.Height {
			visit(m.Row(y, z), (z*m.Height+y)*m.Width)
		}
	}
}
