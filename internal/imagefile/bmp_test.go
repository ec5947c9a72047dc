package imagefile

import "github.com/cascade9/cascade9/internal/pixel"

// bmp joins everything before the pixels, and the pixels, under a file header.
func bmp(headers []byte, pixels ...any) []byte {
	return append(pack(u8("BM"), u32{0, 0, uint32(14 + len(headers))}, headers), pack(pixels...)...)
}

// info is a header of the given size. rest is masks or a palette, and is padded to fill it.
func info(size uint32, width, height int32, bits uint16, compression uint32, rest ...uint32) []byte {
	h := pack(size, i32{width, height}, u16{1, bits}, compression, make(u32, 5), rest)
	return append(h, make(u8, max(int(size)-len(h), 0))...)
}

func bmpSamples() []sample {
	rgb := u32{0xff0000, 0xff00, 0xff}
	return []sample{
		{"bottom-up", bmp(info(40, 1, 2, 24, 0), u8{0, 0, 255, 9, 255, 0, 0, 9}), pixel.R8G8B8, [][]uint32{{blue}, {red}}},
		{"top-down", bmp(info(40, 1, -2, 24, 0), u8{0, 0, 255, 9, 255, 0, 0, 9}), pixel.R8G8B8, [][]uint32{{red}, {blue}}},
		{"1 bit", bmp(info(40, 3, 1, 1, 0, rgb[:2]...), u32{0b101_00000}), pixel.P8, [][]uint32{{green, red, green}}},
		{"4 bits, short palette", bmp(info(40, 3, 1, 4, 0, rgb...), u8{0x21, 0xf0, 0, 0}), pixel.P8, [][]uint32{{blue, green, black}}},
		{"counted palette", patched(bmp(info(40, 1, 1, 8, 0, rgb...), u32{1}), 46, u32{2}), pixel.P8, [][]uint32{{green}}},
		{"palette counted too long", patched(bmp(info(40, 1, 1, 8, 0, rgb...), u32{1}), 46, u32{4}), pixel.P8, [][]uint32{{green}}},
		{"offset without the palette", patched(bmp(info(40, 1, 1, 1, 0, rgb[:2]...), u32{0x80}), 10, u32{54}), pixel.P8, [][]uint32{{green}}},
		{"core header", bmp(pack(u32{12}, u16{2, 1, 1, 1}, u8{0, 0, 255, 255, 0, 0}), u32{0x40}), pixel.P8, [][]uint32{{red, blue}}},
		{"16 bits", bmp(info(40, 2, 1, 16, 0), u16{0x7c00, 0x3e0}), pixel.X1R5G5B5, [][]uint32{{red, green}}},
		{"565", bmp(info(40, 2, 1, 16, 3, 0xf800, 0x7e0, 0x1f), u16{0x7e0, 0x1f}), pixel.R5G6B5, [][]uint32{{green, blue}}},
		{"11-bit fields", bmp(info(40, 1, 1, 32, 3, 0xffe00000, 0x1ffc00, 0x3ff), u32{0x1ffc00}), pixel.A16B16G16R16, [][]uint32{{green}}},
		{"unused fourth byte", bmp(info(40, 1, 1, 32, 0), u32{0x010203}), pixel.X8R8G8B8, [][]uint32{{0xff010203}}},
		{"alpha in the fourth byte", bmp(info(40, 2, 1, 32, 0), u32{1, 0x80000002}), pixel.A8R8G8B8, [][]uint32{{1, 0x80000002}}},
		{"V4 without alpha", bmp(info(108, 1, 1, 32, 3, rgb...), u32{0x80010203}), pixel.X8R8G8B8, [][]uint32{{0xff010203}}},
		{"V5 with alpha last", bmp(info(124, 1, 1, 32, 3, 0xff000000, 0xff0000, 0xff00, 0xff), u32{0x01020304}), pixel.A8R8G8B8, [][]uint32{{0x04010203}}},
		{"alpha bit fields", bmp(info(40, 1, 1, 16, 6, 0xf00, 0xf0, 0xf, 0xf000), u32{0x1234}), pixel.A4R4G4B4, [][]uint32{{0x11223344}}},
		{"RLE8", bmp(info(40, 4, 3, 8, 1, rgb...), u8{0, 3, 2, 1, 2, 0, 1, 1, 0, 0, 0, 2, 1, 1, 2, 2, 0, 1}), pixel.P8,
			[][]uint32{{red, blue, blue, red}, {red, red, red, red}, {blue, green, blue, green}}},
		{"RLE4", bmp(info(40, 6, 1, 4, 2, rgb...), u8{3, 0x12, 0, 3, 0x02, 0x10, 0, 1}), pixel.P8, [][]uint32{{green, blue, green, red, blue, green}}},
		{"RLE8 with coded padding", bmp(info(40, 1, 1, 8, 1, rgb...), u8{4, 1, 0, 1}), pixel.P8, [][]uint32{{green}}},
	}
}

func dibSamples() []sample {
	rgb := u32{0xff0000, 0xff00, 0xff}
	counted := func(header []byte, colors uint32) []byte { return patched(header, 32, colors) }
	return []sample{
		{"24 bits", pack(info(40, 1, 1, 24, 0), u32{0xff}), pixel.R8G8B8, [][]uint32{{blue}}},
		{"colours as advice", pack(counted(info(40, 1, 1, 24, 0, rgb[:2]...), 2), u32{0xff}), pixel.R8G8B8, [][]uint32{{blue}}},
		{"full palette", pack(info(40, 1, 1, 1, 0, rgb[:2]...), u32{0x80}), pixel.P8, [][]uint32{{green}}},
		{"RLE8", pack(counted(info(40, 2, 1, 8, 1, rgb...), 3), u8{2, 2, 0, 1}), pixel.P8, [][]uint32{{blue, blue}}},
		{"565", pack(info(40, 2, 1, 16, 3, 0xf800, 0x7e0, 0x1f), u16{0x7e0, 0x1f}), pixel.R5G6B5, [][]uint32{{green, blue}}},
		{"V5", pack(info(124, 1, 1, 32, 3, rgb...), u32{0xff00}), pixel.X8R8G8B8, [][]uint32{{green}}},
		{"core header", pack(u32{12}, u16{1, 1, 1, 24}, u32{0xff}), pixel.R8G8B8, [][]uint32{{blue}}},
	}
}

func bmpFaults() []fault {
	good := bmp(info(40, 1, 1, 8, 0, 0), u32{0})
	return []fault{
		{patched(good, 14, u32{41}), "BMP: byte 14: no version of the header has 41 bytes"},
		{patched(good, 10, u32{1 << 31}), "byte 10: the pixels start at byte 2147483648"},
		{patched(good, 10, u32{20}), "byte 10: the pixels start at byte 20"},
		{patched(good, 46, u32{1 << 30}), "byte 46: a palette of 1073741824 colours"},
		{info(40, MaxSide+1, 1, 24, 0), "DIB: byte 4: width 16385"},
		{bmp(info(40, -1, 1, 24, 0)), "width -1"},
		{bmp(info(40, 1, -1<<31, 24, 0)), "height 2147483648"},
		{bmp(info(40, 1, 1, 24, 4)), "24 bits a pixel with compression 4"},
		{bmp(info(40, 1, 1, 16, 3, 0, 0, 0)), "masks are empty"},
		{bmp(info(40, 1, 1, 16, 3, 0xff0000, 0xff00, 0xff)), "within a 16-bit pixel"},
		{bmp(info(40, MaxSide, MaxSide, 32, 0)), "byte 54: file is cut short"},
		{bmp(info(40, MaxSide, MaxSide, 8, 1, 0), u8{255, 0}), "byte 60: file is cut short"},
		{bmp(info(40, 4, 1, 8, 1, 0), u8{5, 0, 0, 1}), "byte 58: a run ends at column 5"},
	}
}
