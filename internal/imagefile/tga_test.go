package imagefile

import "github.com/cascade9/cascade9/internal/pixel"

func tga(kind uint8, width, height uint16, bits, descriptor uint8, body ...any) []byte {
	return append(pack(u8{0, 0, kind}, make(u8, 9), u16{width, height}, u8{bits, descriptor}), pack(body...)...)
}

func withMap(file []byte, first, length uint16, bits uint8) []byte {
	return patched(patched(file, 1, u8{1}), 3, u16{first, length}, bits)
}

// extended makes a file one of version 2, with an extension area.
func extended(file []byte, attributeType uint8) []byte {
	return pack(file, u16{495}, make(u8, 492), attributeType, u32{uint32(len(file)), 0}, u8("TRUEVISION-XFILE.\x00"))
}

func tgaSamples() []sample {
	quad := u8{0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255}
	return []sample{
		{"bottom-up", tga(2, 2, 2, 24, 0, quad), pixel.R8G8B8, [][]uint32{{blue, white}, {red, green}}},
		{"top-down, right to left", tga(2, 2, 2, 24, 0x30, quad), pixel.R8G8B8, [][]uint32{{green, red}, {white, blue}}},
		{"run across rows", tga(10, 2, 2, 32, 0x28, u8{0x82}, u32{0x80010203}, u8{0}, u32{red}), pixel.A8R8G8B8,
			[][]uint32{{0x80010203, 0x80010203}, {0x80010203, red}}},
		{"undeclared alpha", tga(2, 1, 1, 32, 0, u32{0x80010203}), pixel.A8R8G8B8, [][]uint32{{0x80010203}}},
		{"unused fourth byte", tga(2, 1, 1, 32, 0, u32{0x010203}), pixel.X8R8G8B8, [][]uint32{{0xff010203}}},
		{"transparent", tga(2, 1, 1, 32, 8, u32{0x010203}), pixel.A8R8G8B8, [][]uint32{{0x010203}}},
		{"alpha bit", tga(2, 2, 1, 16, 1, u16{0xfc00, 0x1f}), pixel.A1R5G5B5, [][]uint32{{red, 0xff}}},
		{"unused alpha bit", tga(2, 1, 1, 16, 1, u16{0x7c00}), pixel.X1R5G5B5, [][]uint32{{red}}},
		{"stated to have no alpha", extended(tga(2, 1, 1, 32, 8, u32{0x80010203}), 0), pixel.X8R8G8B8, [][]uint32{{0xff010203}}},
		{"stated to be other data", extended(tga(2, 1, 1, 16, 1, u16{0x1f}), 2), pixel.X1R5G5B5, [][]uint32{{blue}}},
		{"grey stated to have no alpha", extended(tga(3, 1, 1, 16, 8, u8{7, 9}), 1), pixel.L8, [][]uint32{{0xff070707}}},
		{"map stated to have no alpha", extended(withMap(tga(1, 1, 1, 8, 8, u32{0x80010203}, u8{0}), 0, 1, 32), 0), pixel.P8, [][]uint32{{0xff010203}}},
		{"stated to be transparent", extended(tga(2, 1, 1, 32, 0, u32{0x010203}), 3), pixel.A8R8G8B8, [][]uint32{{0x010203}}},
		{"premultiplied", extended(tga(2, 1, 1, 32, 8, u32{0x33331100}), 4), pixel.A8R8G8B8, [][]uint32{{0x33ff5500}}},
		{"footer alone", pack(tga(2, 1, 1, 32, 8, u32{0x80010203}), u32{0, 0}, u8(tgaSignature)), pixel.A8R8G8B8, [][]uint32{{0x80010203}}},
		{"15 bits", tga(2, 1, 1, 15, 0, u16{0x3e0}), pixel.X1R5G5B5, [][]uint32{{green}}},
		{"grey after an ID", patched(tga(3, 1, 1, 8, 0, u8("id"), u8{7}), 0, u8{2}), pixel.L8, [][]uint32{{0xff070707}}},
		{"grey and alpha", tga(11, 1, 1, 16, 8, u8{0, 7, 9}), pixel.A8L8, [][]uint32{{0x09070707}}},
		{"map from index 5", withMap(tga(1, 2, 1, 8, 0, quad, u8{7, 5}), 5, 4, 24), pixel.P8, [][]uint32{{blue, red}}},
		{"map with alpha", withMap(tga(9, 1, 1, 8, 0, u32{0x80010203}, u8{0x80, 0}), 0, 1, 32), pixel.P8, [][]uint32{{0x80010203}}},
		{"16-bit indices", withMap(tga(1, 1, 1, 16, 0, u16{0x1f}, u16{300}), 300, 1, 16), pixel.A8R8G8B8, [][]uint32{{blue}}},
		{"unused map", withMap(tga(2, 1, 1, 24, 0, quad), 0, 3, 24), pixel.R8G8B8, [][]uint32{{white}}},
	}
}

func tgaFaults() []fault {
	return []fault{
		{tga(2, 1, 1, 12, 0), "TGA: byte 16: image type 2 cannot have 12 bits"},
		{tga(2, 0, 1, 24, 0), "width 0"},
		{tga(2, 1, 65535, 24, 0), "height 65535"},
		{tga(2, 1, 1, 24, 0x40), "interleaved"},
		{tga(2, MaxSide, MaxSide, 32, 0), "byte 18: file is cut short"},
		{tga(10, MaxSide, MaxSide, 32, 0, u8{0xff, 0, 0, 0, 0}), "shortest run-length coding"},
		{tga(11, 2, 1, 8, 0, u8{0x82, 0}), "byte 18: a packet of 3 pixels overruns"},
		{tga(1, 1, 1, 8, 0, u8{0}), "no colour map"},
		{withMap(tga(1, 1, 1, 8, 0, u8{0, 0}), 0, 1, 8), "entries cannot have 8 bits"},
		{withMap(tga(1, 1, 1, 8, 0, u8{0, 0, 0, 1}), 0, 1, 24), "has index 1, outside"},
	}
}
