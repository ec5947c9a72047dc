package pixel

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func noise(f Format, width, height, depth int) Image {
	m := NewImage(f, width, height, depth)
	rand.NewChaCha8([32]byte{9}).Read(m.Data)
	return m
}

func decoded(m Image, p *Palette) []RGBA {
	texels := make([]RGBA, m.Texels())
	m.Decode(texels, p)
	return texels
}

func near(a, b RGBA, tolerance float32) bool {
	for _, d := range []float32{a.R - b.R, a.G - b.G, a.B - b.B, a.A - b.A} {
		if !(max(d, -d) <= tolerance) {
			return false
		}
	}
	return true
}

func allNear(a, b []RGBA, tolerance float32) bool {
	return slices.EqualFunc(a, b, func(a, b RGBA) bool { return near(a, b, tolerance) })
}

// plainFormats are the ones that Encode writes texel by texel.
func plainFormats() []Format {
	return slices.DeleteFunc(Formats(), func(f Format) bool {
		info := infoOf(f)
		return info.Compressed || info.YUV || info.Paletted || info.Depth
	})
}

func TestDecodeTexel(t *testing.T) {
	palette := &Palette{7: 0x33ff0066}
	for _, c := range []struct {
		f    Format
		word uint64
		want RGBA
	}{
		{A8R8G8B8, 0x33ff6600, RGBA{1, 0.4, 0, 0.2}},
		{X8B8G8R8, 0x33ff6600, RGBA{0, 0.4, 1, 1}},
		{R8G8B8, 0xff6600, RGBA{1, 0.4, 0, 1}},
		{R5G6B5, 3<<11 | 5<<5 | 7, RGBA{3.0 / 31, 5.0 / 63, 7.0 / 31, 1}},
		{A8, 0x33, RGBA{0, 0, 0, 0.2}},
		{A4L4, 0x36, RGBA{0.4, 0.4, 0.4, 0.2}},
		{G16R16, 0x33336666, RGBA{0.4, 0.2, 1, 1}},
		{R16F, 0xc000, RGBA{-2, 1, 1, 1}},
		{G32R32F, 0x40400000_3f000000, RGBA{0.5, 3, 1, 1}},
		{V8U8, 0x8081, RGBA{-1, -1, 1, 1}},
		{L6V5U5, 21<<10 | 0x11<<5 | 5, RGBA{5.0 / 15, -15.0 / 16, 21.0 / 63, 1}},
		{X8L8V8U8, 0xccff7f, RGBA{1, -1.0 / 127, 0.8, 1}},
		{A2W10V10U10, 2<<30 | 0x200<<20 | 0x1ff, RGBA{1, 0, -1, 2.0 / 3}},
		{Q16W16V16U16, 0x8000_0000_7fff_ffff, RGBA{-1.0 / 32767, 1, 0, -1}},
		{CxV8U8, 0x0040, RGBA{64.0 / 127, 0, float32(math.Sqrt(127*127-64*64) / 127), 1}},
		{CxV8U8, 0x7f7f, RGBA{1, 1, 0, 1}},
		{P8, 7, RGBA{1, 0, 0.4, 0.2}},
		{A8P8, 0xcc07, RGBA{1, 0, 0.4, 0.8}},
	} {
		m := NewImage(c.f, 1, 1, 1)
		copy(m.Data, binary.LittleEndian.AppendUint64(nil, c.word))
		if got := decoded(m, palette)[0]; !near(got, c.want, 1e-7) {
			t.Errorf("%v %#x: got %v, want %v", c.f, c.word, got, c.want)
		}
	}
	if got := decoded(NewImage(P8, 1, 1, 1), nil)[0]; got != (RGBA{1, 1, 1, 1}) {
		t.Errorf("no palette: got %v, want white", got)
	}
}

func TestEncodeTexel(t *testing.T) {
	nan := float32(math.NaN())
	for _, c := range []struct {
		f    Format
		in   RGBA
		want uint32
	}{
		{A8R8G8B8, RGBA{2, -1, 0.5, nan}, 0x00ff0080},
		{X8R8G8B8, RGBA{}, 0xff000000},
		{X1R5G5B5, RGBA{1.49 / 31, 1.51 / 31, 0, 0}, 0x8000 | 1<<10 | 2<<5},
		{L8, RGBA{0, 1, 0, 1}, 182}, // 0.7154 * 255
		{V8U8, RGBA{-3, 3, 0, 0}, 0x7f81},
		{L6V5U5, RGBA{-1, 1, 0, 0}, 0x0f<<5 | 0x10},
		{R16F, RGBA{R: -2}, 0xc000},
	} {
		m := NewImage(c.f, 1, 1, 1)
		m.Encode([]RGBA{c.in})
		if got := binary.LittleEndian.Uint32(m.Data); got != c.want {
			t.Errorf("%v %v: got %#x, want %#x", c.f, c.in, got, c.want)
		}
	}
}

func TestEncodeIndices(t *testing.T) {
	palette := &Palette{1: 0xffff0000, 2: 0x40f00000, 3: 0xff0000ff}
	texels := []RGBA{FromARGB(0x50ff0000), FromARGB(0xff1010e0)}
	for f, want := range map[Format][]byte{P8: {2, 3}, A8P8: {1, 0x50, 3, 0xff}} {
		m := NewImage(f, 2, 1, 1)
		if m.EncodeIndices(texels, palette); !bytes.Equal(m.Row(0, 0), want) {
			t.Errorf("%v: got %v, want %v", f, m.Row(0, 0), want)
		}
	}
}

func TestEncodeInvertsDecode(t *testing.T) {
	for _, f := range plainFormats() {
		want := decoded(noise(f, 37, 21, 3), nil)
		m := NewImage(f, 37, 21, 3)
		m.Encode(want)
		for i, got := range decoded(m, nil) {
			if hasNaN := want[i] != (RGBA{}.AddScaled(want[i], 1)); got != want[i] && !hasNaN {
				t.Fatalf("%v texel %d: %v came back as %v", f, i, want[i], got)
			}
		}
	}
}

func TestFastPathsMatchTheGeneralOne(t *testing.T) {
	var palette Palette
	for i := range palette {
		palette[i] = uint32(i) * 0x9e3779b1
	}
	for _, f := range Formats() {
		m, l := noise(f, 61, 35, 2), f.layout()
		texels, bgra := decoded(m, &palette), make([]byte, 4*m.Texels())
		m.DecodeBGRA8(bgra, &palette)
		for i, c := range texels {
			if got := binary.LittleEndian.Uint32(bgra[4*i:]); got != c.ARGB() {
				t.Fatalf("%v texel %d: DecodeBGRA8 gives %#x, Decode %#x", f, i, got, c.ARGB())
			}
			if l.is8888() && c != l.decode(m.Data[4*i:][:4], nil) {
				t.Fatalf("%v texel %d: the 8888 path gives %v", f, i, c)
			}
			texels[i] = FromARGB(c.ARGB())
		}
		if l.info.Paletted || l.info.Depth {
			continue
		}
		fromBytes, fromFloats := NewImage(f, 61, 35, 2), NewImage(f, 61, 35, 2)
		fromBytes.EncodeBGRA8(bgra)
		fromFloats.Encode(texels)
		if !bytes.Equal(fromBytes.Data, fromFloats.Data) {
			t.Errorf("%v: EncodeBGRA8 and Encode differ", f)
		}
	}
}

func TestSubAndCopyFrom(t *testing.T) {
	box := Box{Left: 4, Top: 8, Front: 1, Right: 11, Bottom: 13, Back: 3}
	for _, f := range []Format{R8G8B8, L8, A16B16G16R16, DXT1, DXT5, ATI2, YUY2} {
		whole, part := noise(f, 11, 13, 3), NewImage(f, 7, 5, 2)
		part.CopyFrom(whole.Sub(box))
		all := decoded(whole, nil)
		for i, got := range decoded(part, nil) {
			x, y, z := box.Left+i%7, box.Top+i/7%5, box.Front+i/35
			if want := all[(z*13+y)*11+x]; got != want {
				t.Fatalf("%v (%d, %d, %d): got %v, want %v", f, x, y, z, got, want)
			}
		}
	}
}

func TestConvertMatchesDecodeThenEncode(t *testing.T) {
	for _, from := range Formats() {
		for _, to := range append(plainFormats(), DXT1, DXT5) {
			if from == to {
				continue
			}
			src, got, want := noise(from, 5, 6, 2), NewImage(to, 5, 6, 2), NewImage(to, 5, 6, 2)
			got.Convert(src, nil)
			texels := decoded(src, nil)
			Rebias(texels, from, to)
			want.Encode(texels)
			if !bytes.Equal(got.Data, want.Data) {
				t.Errorf("%v to %v differs", from, to)
			}
		}
	}
}

func TestRebias(t *testing.T) {
	for _, c := range []struct {
		from, to Format
		want     RGBA
	}{
		{V8U8, A8R8G8B8, RGBA{0.625, 0.625, 0.25, 0.25}},
		{A8R8G8B8, X8L8V8U8, RGBA{-0.5, -0.5, 0.25, 0.25}},
		{V8U8, G32R32F, RGBA{0.25, 0.25, 0.25, 0.25}},
		{V8U8, V16U16, RGBA{0.25, 0.25, 0.25, 0.25}},
	} {
		texels := []RGBA{{0.25, 0.25, 0.25, 0.25}}
		if Rebias(texels, c.from, c.to); texels[0] != c.want {
			t.Errorf("%v to %v: got %v, want %v", c.from, c.to, texels[0], c.want)
		}
	}
}

func TestConversionsDoNotAllocate(t *testing.T) {
	texels, bgra := make([]RGBA, 64), make([]byte, 4*64)
	for _, f := range append(plainFormats(), DXT1, DXT3, DXT5, ATI1, ATI2, YUY2) {
		m := noise(f, 8, 8, 1)
		if n := testing.AllocsPerRun(2, func() {
			m.Sub(m.Bounds()).Decode(texels, nil)
			m.DecodeBGRA8(bgra, nil)
			m.Encode(texels)
			m.EncodeBGRA8(bgra)
		}); n != 0 {
			t.Errorf("%v: %v allocations", f, n)
		}
	}
}

func TestHalfFloats(t *testing.T) {
	value := func(h uint16) float32 { // IEEE 754's definition, continued past the largest
		exponent, fraction := int(h>>10), float64(h&0x3ff)
		if exponent == 0 {
			return float32(math.Ldexp(fraction, -24))
		}
		return float32(math.Ldexp(1024+fraction, exponent-25))
	}
	for h := range uint16(halfInfinity) {
		if HalfToFloat(h) != value(h) || HalfToFloat(h|halfSign) != -value(h) {
			t.Fatalf("%#x widens to %v, want %v", h, HalfToFloat(h), value(h))
		}
		tie := (value(h) + value(h+1)) / 2
		for f, want := range map[float32]uint16{
			value(h): h, math.Nextafter32(tie, 0): h, tie: h + h&1, math.Nextafter32(tie, 1e9): h + 1,
		} {
			if FloatToHalf(f) != want || FloatToHalf(-f) != want|halfSign {
				t.Fatalf("%v narrows to %#x, want %#x", f, FloatToHalf(f), want)
			}
		}
	}
	if got := HalfToFloat(FloatToHalf(float32(math.NaN()))); !math.IsNaN(float64(got)) {
		t.Errorf("NaN came back as %v", got)
	}
	if got := HalfToFloat(FloatToHalf(-1e30)); !math.IsInf(float64(got), -1) {
		t.Errorf("-1e30 came back as %v", got)
	}
}

func BenchmarkDecodeBGRA8(b *testing.B) {
	for _, f := range []Format{A8R8G8B8, X8R8G8B8, R8G8B8, R5G6B5, P8, DXT1, DXT5} {
		b.Run(f.String(), func(b *testing.B) {
			m, bgra := noise(f, 256, 256, 1), make([]byte, 4*256*256)
			b.SetBytes(int64(len(bgra)))
			for b.Loop() {
				m.DecodeBGRA8(bgra, nil)
			}
		})
	}
}
