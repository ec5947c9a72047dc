package pixel

import (
	"bytes"
	"testing"
)

// The colour bars of BT.601 at full saturation.
func TestYUVColorBars(t *testing.T) {
	for _, c := range []struct {
		y, u, v byte
		color   uint32
	}{
		{16, 128, 128, 0xff000000}, {235, 128, 128, 0xffffffff},
		{81, 90, 240, 0xffff0000}, {145, 54, 34, 0xff00ff00}, {41, 240, 110, 0xff0000ff}, {210, 16, 146, 0xffffff00},
	} {
		for f, pair := range map[Format][]byte{YUY2: {c.y, c.u, c.y, c.v}, UYVY: {c.u, c.y, c.v, c.y}} {
			m, want := NewImage(f, 2, 1, 1), []RGBA{FromARGB(c.color), FromARGB(c.color)}
			copy(m.Data, pair)
			if got := decoded(m, nil); !allNear(got, want, 1.01/255) {
				t.Errorf("%v %v: got %v, want %#x", f, pair, got, c.color)
			}
			m.Encode(want)
			for i := range pair {
				if d := int(m.Data[i]) - int(pair[i]); max(d, -d) > 1 {
					t.Errorf("%v %#x: got %v, want %v", f, c.color, m.Data, pair)
				}
			}
		}
	}
}

func TestYUVRowOfOddWidth(t *testing.T) {
	m := NewImage(YUY2, 3, 1, 1)
	m.Encode([]RGBA{{A: 1}, {1, 1, 1, 1}, {1, 1, 1, 1}})
	if want := []byte{16, 128, 235, 128, 235, 128, 235, 128}; !bytes.Equal(m.Data, want) {
		t.Errorf("got %v, want %v", m.Data, want)
	}
}

func TestATIChannels(t *testing.T) {
	flat := func(v byte) []byte { return []byte{v, v, 0, 0, 0, 0, 0, 0} }
	for _, c := range []struct {
		f    Format
		data []byte
		want uint32
	}{
		{ATI1, flat(0x40), 0xff404040},
		{ATI2, append(flat(0x20), flat(0xc0)...), 0xffc020ff},
	} {
		m := NewImage(c.f, 4, 4, 1)
		copy(m.Data, c.data)
		texels := decoded(m, nil)
		if got := texels[5].ARGB(); got != c.want {
			t.Errorf("%v: got %#x, want %#x", c.f, got, c.want)
		}
		clear(m.Data)
		m.Encode(texels)
		if !bytes.Equal(m.Data, c.data) {
			t.Errorf("%v: encoded as %v, want %v", c.f, m.Data, c.data)
		}
	}
}

func TestCover(t *testing.T) {
	whole, b := Box{Right: 7, Bottom: 9, Back: 1}, Box{Left: 1, Top: 5, Right: 5, Bottom: 6, Back: 1}
	for f, want := range map[Format]Box{
		L8:   b,
		YUY2: {Top: 5, Right: 6, Bottom: 6, Back: 1},
		ATI1: {Top: 4, Right: 7, Bottom: 8, Back: 1},
	} {
		if got := f.Cover(b, whole); got != want {
			t.Errorf("%v: got %v, want %v", f, got, want)
		}
	}
}
