package pixel

// model says how a format's fields become r, g, b and a.
type model uint8

const (
	direct    model = iota // field i is channel i; a missing one reads 1
	alphaOnly              // the colour reads 0
	luminance              // field 0 is r, g and b
	paletted               // field 0 is an index
	normal                 // b completes a unit vector
	blocks                 // DXT and ATI: the fields give only widths
	pairs                  // YUV: the fields give only widths
	depth                  // field 0 is depth and field 1 is stencil
)

// layout is one format's row in the table that drives every conversion.
type layout struct {
	format Format
	name   string
	bytes  int
	model  model
	fields [4]field

	info    Info
	padding uint32 // the X bits, which are written as ones
}

type fields = [4]field

func row(f Format, name string, bytes int, m model, c fields) layout {
	l := layout{format: f, name: name, bytes: bytes, model: m, fields: c}
	l.info = l.describe()
	if bytes <= 4 && m != depth {
		l.padding = ^uint32(0)
		for _, c := range l.fields {
			l.padding &^= c.mask() << c.shift
		}
	}
	return l
}

// Fields take the position of their lowest bit, then their width.
var layouts = [...]layout{
	row(A8R8G8B8, "A8R8G8B8", 4, direct, fields{un(16, 8), un(8, 8), un(0, 8), un(24, 8)}),
	row(X8R8G8B8, "X8R8G8B8", 4, direct, fields{un(16, 8), un(8, 8), un(0, 8)}),
	row(A8B8G8R8, "A8B8G8R8", 4, direct, fields{un(0, 8), un(8, 8), un(16, 8), un(24, 8)}),
	row(X8B8G8R8, "X8B8G8R8", 4, direct, fields{un(0, 8), un(8, 8), un(16, 8)}),
	row(R8G8B8, "R8G8B8", 3, direct, fields{un(16, 8), un(8, 8), un(0, 8)}),
	row(R5G6B5, "R5G6B5", 2, direct, fields{un(11, 5), un(5, 6), un(0, 5)}),
	row(X1R5G5B5, "X1R5G5B5", 2, direct, fields{un(10, 5), un(5, 5), un(0, 5)}),
	row(A1R5G5B5, "A1R5G5B5", 2, direct, fields{un(10, 5), un(5, 5), un(0, 5), un(15, 1)}),
	row(A4R4G4B4, "A4R4G4B4", 2, direct, fields{un(8, 4), un(4, 4), un(0, 4), un(12, 4)}),
	row(X4R4G4B4, "X4R4G4B4", 2, direct, fields{un(8, 4), un(4, 4), un(0, 4)}),
	row(R3G3B2, "R3G3B2", 1, direct, fields{un(5, 3), un(2, 3), un(0, 2)}),
	row(A8R3G3B2, "A8R3G3B2", 2, direct, fields{un(5, 3), un(2, 3), un(0, 2), un(8, 8)}),
	row(A2R10G10B10, "A2R10G10B10", 4, direct, fields{un(20, 10), un(10, 10), un(0, 10), un(30, 2)}),
	row(A2B10G10R10, "A2B10G10R10", 4, direct, fields{un(0, 10), un(10, 10), un(20, 10), un(30, 2)}),
	row(G16R16, "G16R16", 4, direct, fields{un(0, 16), un(16, 16)}),
	row(A16B16G16R16, "A16B16G16R16", 8, direct, fields{un(0, 16), un(16, 16), un(32, 16), un(48, 16)}),
	row(A8, "A8", 1, alphaOnly, fields{3: un(0, 8)}),

	row(L8, "L8", 1, luminance, fields{un(0, 8)}),
	row(L16, "L16", 2, luminance, fields{un(0, 16)}),
	row(A8L8, "A8L8", 2, luminance, fields{un(0, 8), 3: un(8, 8)}),
	row(A4L4, "A4L4", 1, luminance, fields{un(0, 4), 3: un(4, 4)}),
	row(P8, "P8", 1, paletted, fields{un(0, 8)}),
	row(A8P8, "A8P8", 2, paletted, fields{un(0, 8), 3: un(8, 8)}),

	row(V8U8, "V8U8", 2, direct, fields{sn(0, 8), sn(8, 8)}),
	row(V16U16, "V16U16", 4, direct, fields{sn(0, 16), sn(16, 16)}),
	row(L6V5U5, "L6V5U5", 2, direct, fields{{lopsided, 0, 5}, {lopsided, 5, 5}, un(10, 6)}),
	row(X8L8V8U8, "X8L8V8U8", 4, direct, fields{sn(0, 8), sn(8, 8), un(16, 8)}),
	row(Q8W8V8U8, "Q8W8V8U8", 4, direct, fields{sn(0, 8), sn(8, 8), sn(16, 8), sn(24, 8)}),
	row(Q16W16V16U16, "Q16W16V16U16", 8, direct, fields{sn(0, 16), sn(16, 16), sn(32, 16), sn(48, 16)}),
	row(A2W10V10U10, "A2W10V10U10", 4, direct, fields{sn(0, 10), sn(10, 10), sn(20, 10), un(30, 2)}),
	row(CxV8U8, "CxV8U8", 2, normal, fields{sn(0, 8), sn(8, 8)}),

	row(R16F, "R16F", 2, direct, fields{fl(0, 16)}),
	row(G16R16F, "G16R16F", 4, direct, fields{fl(0, 16), fl(16, 16)}),
	row(A16B16G16R16F, "A16B16G16R16F", 8, direct, fields{fl(0, 16), fl(16, 16), fl(32, 16), fl(48, 16)}),
	row(R32F, "R32F", 4, direct, fields{fl(0, 32)}),
	row(G32R32F, "G32R32F", 8, direct, fields{fl(0, 32), fl(32, 32)}),
	row(A32B32G32R32F, "A32B32G32R32F", 16, direct, fields{fl(0, 32), fl(32, 32), fl(64, 32), fl(96, 32)}),

	row(DXT1, "DXT1", 8, blocks, fields{un(0, 5), un(0, 6), un(0, 5), un(0, 1)}),
	row(DXT2, "DXT2", 16, blocks, fields{un(0, 5), un(0, 6), un(0, 5), un(0, 4)}),
	row(DXT3, "DXT3", 16, blocks, fields{un(0, 5), un(0, 6), un(0, 5), un(0, 4)}),
	row(DXT4, "DXT4", 16, blocks, fields{un(0, 5), un(0, 6), un(0, 5), un(0, 8)}),
	row(DXT5, "DXT5", 16, blocks, fields{un(0, 5), un(0, 6), un(0, 5), un(0, 8)}),
	row(ATI1, "ATI1", 8, blocks, fields{un(0, 8), un(0, 8), un(0, 8)}),
	row(ATI2, "ATI2", 16, blocks, fields{un(0, 8), un(0, 8)}),
	row(YUY2, "YUY2", 2, pairs, fields{un(0, 8), un(0, 8), un(0, 8)}),
	row(UYVY, "UYVY", 2, pairs, fields{un(0, 8), un(0, 8), un(0, 8)}),

	row(D16, "D16", 2, depth, fields{un(0, 16)}),
	row(D16_LOCKABLE, "D16_LOCKABLE", 2, depth, fields{un(0, 16)}),
	row(D15S1, "D15S1", 2, depth, fields{un(1, 15), un(0, 1)}),
	row(D24S8, "D24S8", 4, depth, fields{un(8, 24), un(0, 8)}),
	row(D24X8, "D24X8", 4, depth, fields{un(8, 24)}),
	row(D24X4S4, "D24X4S4", 4, depth, fields{un(8, 24), un(0, 4)}),
	row(INTZ, "INTZ", 4, depth, fields{un(8, 24), un(0, 8)}),
	row(DF16, "DF16", 2, depth, fields{un(0, 16)}),
	row(DF24, "DF24", 4, depth, fields{un(8, 24)}),
	row(D32, "D32", 4, depth, fields{un(0, 32)}),
}

// byNumber and byFourCC find a layout faster than a map would.
var byNumber, byFourCC = indexLayouts()

func indexLayouts() (byNumber [128]*layout, byFourCC []*layout) {
	for i := range layouts {
		l := &layouts[i]
		if l.format < Format(len(byNumber)) {
			byNumber[l.format] = l
		} else {
			byFourCC = append(byFourCC, l)
		}
	}
	return byNumber, byFourCC
}

// layout returns nil for an unknown format.
func (f Format) layout() *layout {
	if f < Format(len(byNumber)) {
		return byNumber[f]
	}
	for _, l := range byFourCC {
		if l.format == f {
			return l
		}
	}
	return nil
}

func (l *layout) describe() Info {
	first := l.fields[0]
	info := Info{
		Bytes:      l.bytes,
		Compressed: l.model == blocks,
		YUV:        l.model == pairs,
		Paletted:   l.model == paletted,
		Floating:   first.number == floating,
		Depth:      l.model == depth,
		Luminance:  l.model == luminance || l.format == ATI1,
	}
	for i, c := range l.fields {
		info.Bits[i] = int(c.bits)
		info.Negative[i] = c.number == signed || c.number == lopsided
	}
	info.Signed = info.Negative[0]
	switch l.model {
	case normal:
		info.Bits[2], info.Negative[2] = info.Bits[0], true
	case luminance:
		info.Bits[1], info.Bits[2] = info.Bits[0], info.Bits[0]
	case paletted:
		info.Bits = [4]int{8, 8, 8, 8}
	case depth:
		info.StencilBits, info.Bits[1] = info.Bits[1], 0
	}
	for i, bits := range info.Bits {
		info.Stored[i] = bits > 0
	}
	switch {
	case info.Signed || first.bits > 16:
		info.Precision = Float
	case info.Floating:
		info.Precision = Half
	case first.bits > 8:
		info.Precision = Unorm16
	}
	return info
}
