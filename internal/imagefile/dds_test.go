package imagefile

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/internal/pixel"
)

// paddedRows names the sample that, cut to the tight length, is another valid file.
const paddedRows = "rows padded to 4 bytes"

// dds lays out a header by hand. format is the flags, FourCC, bit count and masks.
func dds(width, height uint32, format [7]uint32, body ...any) []byte {
	header := pack(u8("DDS "), u32{124, 0x1007, height, width}, make(u32, 14), u32{32}, format, u32{0x1000, 0, 0, 0, 0})
	return append(header, pack(body...)...)
}

func fourCC(code string) [7]uint32 { return [7]uint32{4, littleEndian(u8(code))} }

func ddsSamples() []sample {
	type pf = [7]uint32
	one := func(c uint32) [][]uint32 { return [][]uint32{{c}} }
	rgb24 := pf{0x40, 0, 24, 0xff0000, 0xff00, 0xff}
	redBlock := u16{0xf800, 0, 0, 0}
	return []sample{
		{"tight rows", dds(1, 2, rgb24, u8{0, 0, 255, 255, 0, 0}), pixel.R8G8B8, [][]uint32{{red}, {blue}}},
		{paddedRows, dds(1, 2, rgb24, u8{0, 0, 255, 9, 255, 0, 0, 9}), pixel.R8G8B8, [][]uint32{{red}, {blue}}},
		{"red first", dds(1, 1, pf{0x40, 0, 24, 0xff, 0xff00, 0xff0000}, u8{1, 2, 3}), pixel.X8R8G8B8, one(0xff010203)},
		{"alpha last", dds(1, 1, pf{0x41, 0, 32, 0xff000000, 0xff0000, 0xff00, 0xff}, u32{0x01020304}), pixel.A8R8G8B8, one(0x04010203)},
		{"alpha mask without its flag", dds(1, 1, pf{0x40, 0, 32, 0xff0000, 0xff00, 0xff, 0xff000000}, u32{0x010203}), pixel.X8R8G8B8, one(0xff010203)},
		{"swapped 10-bit masks", dds(1, 1, pf{0x41, 0, 32, 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}, u32{0xc00003ff}), pixel.A2B10G10R10, one(red)},
		{"luminance", dds(1, 1, pf{0x20000, 0, 8, 0xff}, u8{7}), pixel.L8, one(0xff070707)},
		{"luminance as red", dds(1, 1, pf{0x40, 0, 8, 0xff}, u8{7}), pixel.L8, one(0xff070707)},
		{"luminance in three masks", dds(1, 1, pf{0x20000, 0, 8, 0xff, 0xff, 0xff}, u8{7}), pixel.L8, one(0xff070707)},
		{"luminance mask outside", dds(1, 1, pf{0x20000, 0, 8, 0xff000000}, u8{7}), pixel.L8, one(0xff070707)},
		{"alpha mask outside", dds(1, 1, pf{0x20001, 0, 16, 0xff, 0xff, 0xff, 0xff000000}, u8{7, 9}), pixel.A8L8, one(0x09070707)},
		{"alpha not counted", dds(1, 1, pf{0x20001, 0, 8, 0xff, 0, 0, 0xff00}, u8{7, 9}), pixel.A8L8, one(0x09070707)},
		{"alpha", dds(1, 1, pf{2, 0, 8, 0, 0, 0, 0xff}, u8{9}), pixel.A8, one(0x09000000)},
		{"bump", dds(1, 1, pf{0x80000, 0, 16, 0xff, 0xff00}, u8{0, 127}), pixel.V8U8, one(0xff00ffff)},
		{"bump and luminance", dds(1, 1, pf{0x40000, 0, 16, 0x1f, 0x3e0, 0xfc00}, u16{0xfc00}), pixel.L6V5U5, one(blue)},
		{"palette", dds(1, 1, pf{0x20, 0, 8}, [256]uint32{5: 0x80030201}, u8{5}), pixel.P8, one(0x80010203)},
		{"palette without alpha", dds(1, 1, pf{0x20, 0, 8}, [256]uint32{5: 0x030201}, u8{5}), pixel.P8, one(0xff010203)},
		{"format number", dds(1, 1, pf{4, 112}, u16{0x3c00, 0}), pixel.G16R16F, one(0xffff00ff)},
		{"DXT1", dds(2, 1, fourCC("DXT1"), redBlock), pixel.DXT1, [][]uint32{{red, red}}},
		{"FourCC without its flag", dds(1, 1, pf{0, fourCC("DXT1")[1]}, redBlock), pixel.DXT1, one(red)},
		{"FourCC flagged as colour", dds(1, 1, pf{0x40, fourCC("DXT1")[1]}, redBlock), pixel.DXT1, one(red)},
		{"stale FourCC beside masks", dds(1, 1, pf{0x40, fourCC("DXT1")[1], 16, 0xf800, 0x7e0, 0x1f}, u16{0x1f}), pixel.R5G6B5, one(blue)},
		{"masks without flags", dds(1, 1, pf{0, 0, 16, 0xf00, 0xf0, 0xf, 0xf000}, u16{0x1234}), pixel.A4R4G4B4, one(0x11223344)},
		{"header size 24", patched(dds(1, 1, fourCC("DXT1"), redBlock), 4, u32{24}), pixel.DXT1, one(red)},
		{"swapped bump masks", dds(1, 1, pf{0x80001, 0, 32, 0x3ff00000, 0xffc00, 0x3ff, 0xc0000000}, u32{0xc00001ff}), pixel.A2W10V10U10, one(red)},
		{"true bump masks", dds(1, 1, pf{0x80001, 0, 32, 0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}, u32{0xc00001ff}), pixel.A2W10V10U10, one(red)},
		{"ATI2", dds(1, 1, fourCC("ATI2"), u32{0x11, 0, 0x22, 0}), pixel.ATI2, one(0xff2211ff)},
		{"BC5U", dds(1, 1, fourCC("BC5U"), u32{0x11, 0, 0x22, 0}), pixel.ATI2, one(0xff1122ff)},
		{"DX10 BC5", dds(1, 1, fourCC("DX10"), u32{83, 3, 0, 1, 0}, u32{0x11, 0, 0x22, 0}), pixel.ATI2, one(0xff1122ff)},
		{"BC4U", dds(1, 1, fourCC("BC4U"), u32{0x11, 0}), pixel.ATI1, one(0xff111111)},
		{"UYVY", dds(2, 1, fourCC("UYVY"), u8{128, 16, 128, 235}), pixel.UYVY, [][]uint32{{black, white}}},
		{"DX10", dds(1, 1, fourCC("DX10"), u32{29, 3, 0, 1, 0}, u8{1, 2, 3, 4}), pixel.A8B8G8R8, one(0x04010203)},
		{"DX10 premultiplied", dds(1, 1, fourCC("DX10"), u32{77, 3, 0, 1, 2}, u16{255, 0, 0, 0}, redBlock), pixel.DXT4, one(red)},
	}
}

func ddsFaults() []fault {
	good := dds(4, 4, fourCC("DXT1"), make(u8, 8))
	return []fault{
		{patched(good, 4, u32{12}), "DDS: byte 4: header size is 12"},
		{dds(0, 4, fourCC("DXT1")), "width 0 is outside"},
		{dds(4, MaxSide+1, fourCC("DXT1")), "height 16385 is outside"},
		{dds(MaxSide, MaxSide, [7]uint32{4, 116}), "4294967296 bytes, over the limit"},
		{dds(MaxSide, MaxSide, fourCC("DXT5")), "byte 128: file is cut short: level 0 (16384x16384 DXT5) needs 268435456 bytes, 0 remain"},
		{patched(patched(good, 8, u32{0x21007}), 28, u32{40}), "byte 28: 40 mip levels, but 4x4x1 has at most 3"},
		{patched(good, 112, u32{0xfe00}), "face 1, level 0"},
		{patched(good, 112, u32{0x1600}), "face 2, level 0"},
		{patched(good, 112, u32{0x20fe00}), "both as a cube map and as a volume"},
		{patched(dds(4, 8, fourCC("DXT1")), 112, u32{0xfe00}), "not square"},
		{dds(4, 4, fourCC("ETC1")), `byte 76: FourCC "ETC1"`},
		{dds(4, 4, [7]uint32{4, 75}), "format number 75"},
		{dds(4, 4, [7]uint32{}), "name no texture format"},
		{dds(4, 4, [7]uint32{0x40, 0, 16, 0xf0f, 0xf0}), "mask 0xf0f is not one run"},
		{dds(4, 4, fourCC("DX10"), u32{98, 3, 0, 1, 0}), "DXGI format 98 is BC7"},
		{dds(4, 4, fourCC("DX10"), u32{26, 3, 0, 1, 0}), "DXGI format 26 has no"},
		{dds(4, 4, fourCC("DX10"), u32{71, 3, 0, 2, 0}), "an array of 2"},
	}
}

func TestDDSShapes(t *testing.T) {
	l8 := dds(2, 2, [7]uint32{0x20000, 0, 8, 0xff})
	dx10 := func(fields ...uint32) []byte { return dds(2, 2, fourCC("DX10"), u32(fields)) }
	for _, c := range []struct {
		name                 string
		header               []byte
		faces, levels, depth int
	}{
		{"count without its flag", patched(l8, 28, u32{2}), 1, 2, 1},
		{"rubbish count without its flag", patched(l8, 28, u32{0xcdcdcdcd}), 1, 1, 1},
		{"cube", patched(patched(l8, 28, u32{2}), 112, u32{0xfe00}), 6, 2, 1},
		{"volume by its flag", patched(patched(l8, 8, u32{0x801007}), 24, u32{4, 3}), 1, 3, 4},
		{"volume by its caps", patched(patched(l8, 112, u32{0x200000}), 24, u32{2}), 1, 1, 2},
		{"depth of a flat texture", patched(patched(l8, 8, u32{0x801007}), 24, u32{1}), 1, 1, 1},
		{"DX10 cube", dx10(61, 3, 4, 1, 0), 6, 1, 1},
		{"DX10 volume", patched(dx10(61, 4, 0, 1, 0), 24, u32{3}), 1, 1, 3},
	} {
		data := c.header
		for i := range byte(40) {
			data = append(data, i)
		}
		f, err := Decode(data)
		if err != nil || f.Faces != c.faces || f.Levels != c.levels || f.Images[0].Depth != c.depth || f.Volume != (c.depth > 1) {
			t.Fatalf("%s: got %+v, %v", c.name, f, err)
		}
		next := 0
		for i, m := range f.Images {
			if int(m.Data[0]) != next {
				t.Errorf("%s: image %d starts at texel %d, want %d", c.name, i, m.Data[0], next)
			}
			next += m.Texels()
		}
	}
}

// Each texel of these 2x2 files holds its place in the file, counted from 1.
func TestDDSThatLacksSomething(t *testing.T) {
	for _, c := range []struct {
		name                 string
		levels, caps2, bytes uint32
		firstTexels          []byte
		warnings             int
	}{
		{"last level missing", 2, 0, 4, u8{1}, 1},
		{"levels past one texel", 4, 0, 5, u8{1, 5}, 0},
		{"cube that names no face", 1, 0x200, 24, u8{1, 5, 9, 13, 17, 21}, 0},
		{"faces without the cube flag", 1, 0xfc00, 24, u8{1, 5, 9, 13, 17, 21}, 0},
		{"cube of -X and +Z", 2, 0x4a00, 10, u8{0, 0, 1, 5, 0, 0, 0, 0, 6, 10, 0, 0}, 1},
		{"every face lacks a level", 2, 0xfe00, 24, u8{1, 5, 9, 13, 17, 21}, 1},
		{"the last face lacks a level", 2, 0xfe00, 29, u8{1, 6, 11, 16, 21, 26}, 1},
		{"every face has a level too many", 3, 0xfe00, 36, u8{1, 5, 7, 11, 13, 17, 19, 23, 25, 29, 31, 35}, 0},
	} {
		data := dds(2, 2, [7]uint32{0x20000, 0, 8, 0xff})
		data = patched(patched(patched(data, 8, u32{0x21007}), 28, c.levels), 112, c.caps2)
		for i := range byte(c.bytes) {
			data = append(data, i+1)
		}
		s, err := open(memoryReader(data))
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		f, err := s.Decode()
		if err != nil {
			t.Fatalf("%s: %v", c.name, err)
		}
		var got []byte
		for _, m := range f.Images {
			got = append(got, m.Data[0])
		}
		if !bytes.Equal(got, c.firstTexels) || len(s.Warnings) != c.warnings {
			t.Errorf("%s: the images start with %v, want %v; warnings: %q", c.name, got, c.firstTexels, s.Warnings)
		}
	}
}

func TestTenBitFormatsAreWrittenWithSwappedMasks(t *testing.T) {
	for f, want := range map[pixel.Format]uint32{
		pixel.A2W10V10U10: 0x3ff00000, pixel.A2B10G10R10: 0x3ff00000, pixel.A2R10G10B10: 0x3ff,
	} {
		if got := littleEndian(ddsBytes(t, everyShape(f)[0])[92:96]); got != want {
			t.Errorf("%v: the first mask is %#x, want %#x", f, got, want)
		}
	}
}

// everyShape returns a flat, a cube and a volume file of noise, with mip chains.
func everyShape(format pixel.Format) (files []*File) {
	random := rand.NewChaCha8([32]byte{9})
	for _, s := range []struct{ width, height, depth, faces int }{{7, 5, 1, 1}, {5, 5, 1, CubeFaces}, {6, 3, 5, 1}} {
		f := &File{Format: format, Faces: s.faces, Volume: s.depth > 1, Levels: 3}
		if info, _ := format.Info(); info.Paletted {
			f.Palette = &pixel.Palette{1: 0x01020304}
		}
		for i := range f.Faces * f.Levels {
			level := i % f.Levels
			m := pixel.NewImage(format, pixel.LevelSize(s.width, level), pixel.LevelSize(s.height, level), pixel.LevelSize(s.depth, level))
			random.Read(m.Data)
			f.Images = append(f.Images, m)
		}
		files = append(files, f)
	}
	return files
}

func ddsBytes(t testing.TB, f *File) []byte {
	var out bytes.Buffer
	if err := f.WriteDDS(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func checkDDSRoundTrip(t *testing.T, want *File) {
	got, err := Decode(ddsBytes(t, want))
	if err != nil {
		t.Fatalf("%v: %v", want.Format, err)
	}
	if got.Format != want.Format || got.Faces != want.Faces || got.Levels != want.Levels || got.Volume != want.Volume {
		t.Fatalf("%+v came back as %+v", want, got)
	}
	for i, m := range want.Images {
		if m.Size() != got.Images[i].Size() || !sameRows(argbRows(m, want.Palette), argbRows(got.Images[i], got.Palette)) {
			// A DDS palette whose alpha is 0 throughout reads as opaque.
			if want.Palette == nil || want.Palette[0]&opaque != 0 || got.Palette[0]&opaque == 0 {
				t.Errorf("%v: image %d differs", want.Format, i)
			}
		}
	}
}

func TestEveryFormatSurvivesDDS(t *testing.T) {
	for _, format := range pixel.Formats() {
		for _, f := range everyShape(format) {
			if holdsColors(format) {
				checkDDSRoundTrip(t, f)
			} else if f.WriteDDS(new(bytes.Buffer)) == nil {
				t.Errorf("%v was written", format)
			}
		}
	}
}
