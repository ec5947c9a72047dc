package pixel

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"
)

func blockTexels(f Format, words ...uint64) []uint32 {
	m := NewImage(f, 4, 4, 1)
	binary.Encode(m.Data, binary.LittleEndian, words)
	var argb []uint32
	for _, c := range decoded(m, nil) {
		argb = append(argb, c.ARGB())
	}
	return argb
}

func TestDXTColorCodes(t *testing.T) {
	const codes, red, dimBlue = 0b11_10_01_00 << 32, 0xf800, 0x0010 // 16 replicates to 0x84
	const opaque = ^uint64(0)
	for _, c := range []struct {
		f     Format
		words []uint64
		want  []uint32
	}{
		{DXT1, []uint64{codes | dimBlue<<16 | red}, []uint32{0xffff0000, 0xff000084, 0xffaa002c, 0xff550058}},
		{DXT1, []uint64{codes | red<<16 | dimBlue}, []uint32{0xff000084, 0xffff0000, 0xff7f0042, 0}},
		{DXT1, []uint64{codes | red<<16 | red}, []uint32{0xffff0000, 0xffff0000, 0xffff0000, 0}},
		{DXT3, []uint64{opaque, codes | red<<16 | dimBlue}, []uint32{0xff000084, 0xffff0000, 0xff550058, 0xffaa002c}},
	} {
		if got := blockTexels(c.f, c.words...)[:4]; !slices.Equal(got, c.want) {
			t.Errorf("%v %#x: got %#x, want %#x", c.f, c.words, got, c.want)
		}
	}
}

func TestDXTAlphaCodes(t *testing.T) {
	const codes = 0o76543210 << 16
	for _, c := range []struct {
		formats []Format
		word    uint64
		want    [8]uint32
	}{
		{[]Format{DXT2, DXT3}, 0xf8543210, [8]uint32{0, 0x11, 0x22, 0x33, 0x44, 0x55, 0x88, 0xff}},
		{[]Format{DXT4, DXT5}, codes | 100, [8]uint32{100, 0, 86, 71, 57, 43, 29, 14}},
		{[]Format{DXT4, DXT5}, codes | 99<<8, [8]uint32{0, 99, 20, 40, 59, 79, 0, 255}},
	} {
		for _, f := range c.formats {
			for i, got := range blockTexels(f, c.word, 0)[:8] {
				if got>>24 != c.want[i] {
					t.Errorf("%v %#x texel %d: alpha %d, want %d", f, c.word, i, got>>24, c.want[i])
				}
			}
		}
	}
}

func compressed(f Format, texels []RGBA, width, height int) []RGBA {
	m := NewImage(f, width, height, 1)
	m.Encode(texels)
	return decoded(m, nil)
}

// waves is smooth, with channels that vary in different directions.
func waves(width, height int) []RGBA {
	var texels []RGBA
	wave := func(phase int) float32 { return float32(1+math.Sin(float64(phase)/40)) / 2 }
	for y := range height {
		for x := range width {
			texels = append(texels, RGBA{wave(x + y), wave(2*x + 50), wave(y - x), 0.5 + wave(3*y)/2})
		}
	}
	return texels
}

func TestDXTEncoderFollowsSmoothColor(t *testing.T) {
	want := waves(67, 45)
	for f, alphaTolerance := range map[Format]float32{DXT1: 0.5, DXT3: 0.5/15 + 0.5/255, DXT5: 2.0 / 255} {
		var squares float64
		for i, got := range compressed(f, want, 67, 45) {
			d := got.AddScaled(want[i], -1)
			squares += float64(d.R*d.R + d.G*d.G + d.B*d.B)
			if max(d.A, -d.A) > alphaTolerance {
				t.Fatalf("%v texel %d: alpha %v, want %v", f, i, got.A, want[i].A)
			}
		}
		// Rounding to 5 bits alone has an error of 255/31/sqrt(12) = 2.4 levels.
		if rms := 255 * math.Sqrt(squares/float64(3*len(want))); rms > 3 {
			t.Errorf("%v: RMS error is %.2f levels", f, rms)
		}
	}
}

func TestDXTEncoderHitsFlatColors(t *testing.T) {
	for v := range uint32(256) {
		want := slices.Repeat([]RGBA{FromARGB(0xff000000 | v<<16 | (255-v)<<8 | v*7%256)}, 16)
		if got := compressed(DXT1, want, 4, 4); !allNear(got, want, 1.5/255) {
			t.Errorf("%v came back as %v", want[0], got[0])
		}
	}
}

func TestDXTEncoderKeepsWhatItCanHold(t *testing.T) {
	red, green, clear := RGBA{1, 0, 0, 1}, RGBA{0, 1, 0, 1}, RGBA{}
	for _, c := range []struct {
		f   Format
		row []RGBA
	}{
		{DXT1, []RGBA{red, green, green, red}}, // equal sums, so a grey axis would not part them
		{DXT1, []RGBA{red, clear, green, clear}},
		{DXT1, []RGBA{clear}},
		{DXT1, []RGBA{{0, 0, 0, 1}}},
		{DXT5, []RGBA{{A: 0}, {A: 1}, {A: 0.4}, {A: 0.6}}},
	} {
		if got := compressed(c.f, c.row, len(c.row), 1); !allNear(got, c.row, 0) {
			t.Errorf("%v: %v came back as %v", c.f, c.row, got)
		}
	}
}

func BenchmarkEncodeDXT(b *testing.B) {
	texels := waves(256, 256)
	for _, f := range []Format{DXT1, DXT5} {
		b.Run(f.String(), func(b *testing.B) {
			m := NewImage(f, 256, 256, 1)
			for b.Loop() {
				m.Encode(texels)
			}
		})
	}
}
