package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/cascade9/cascade9/internal/pixel"
)

var oneTexel = image.Rect(0, 0, 1, 1)

func pngSamples() []sample {
	of := func(name string, m image.Image, format pixel.Format, want uint32) sample {
		var out bytes.Buffer
		png.Encode(&out, m)
		return sample{name, out.Bytes(), format, [][]uint32{{want}}}
	}
	return []sample{
		of("transparent colour", &image.NRGBA{Pix: u8{1, 2, 3, 0}, Rect: oneTexel}, pixel.A8R8G8B8, 0x00010203),
		of("opaque", &image.NRGBA{Pix: u8{1, 2, 3, 255}, Rect: oneTexel}, pixel.X8R8G8B8, 0xff010203),
		of("palette", image.NewPaletted(oneTexel, color.Palette{color.NRGBA{201, 2, 3, 1}}), pixel.A8R8G8B8, 0x01c90203),
		of("grey", &image.Gray{Pix: u8{7}, Rect: oneTexel}, pixel.L8, 0xff070707),
		of("16-bit grey", &image.Gray16{Pix: u8{7, 0}, Rect: oneTexel}, pixel.L16, 0xff070707),
		of("16-bit colour", &image.NRGBA64{Pix: u8{1, 0, 2, 0, 3, 0, 4, 0}, Rect: oneTexel}, pixel.A16B16G16R16, 0x04010203),
	}
}

func jpegSamples() []sample {
	of := func(name string, m image.Image, format pixel.Format) sample {
		var out bytes.Buffer
		jpeg.Encode(&out, m, &jpeg.Options{Quality: 100})
		return sample{name, out.Bytes(), format, [][]uint32{{0xff404040}}}
	}
	return []sample{
		of("grey", &image.Gray{Pix: u8{0x40}, Rect: oneTexel}, pixel.L8),
		of("colour", &image.RGBA{Pix: u8{0x40, 0x40, 0x40, 255}, Rect: oneTexel}, pixel.X8R8G8B8),
	}
}

func standardFaults() []fault {
	pngOfSide := func(side uint32) []byte {
		data := pngSamples()[0].data
		binary.Encode(data[16:], binary.BigEndian, u32{side, side})
		binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
		return data
	}
	return []fault{
		{pngOfSide(MaxSide + 1), "PNG: byte 16: width 16385"},
		{pngOfSide(MaxSide), "too small to hold 16384x16384 pixels"},
		{patched(pngOfSide(1), 29, u32{0}), "invalid checksum"},
		{jpegOfSide(65535), "width 65535"},
		{jpegOfSide(MaxSide), "too small to hold 16384x16384 pixels"},
	}
}

func TestFromImage(t *testing.T) {
	offset := image.NewNRGBA(image.Rect(-3, 5, 9, 9))
	offset.SetNRGBA(2, 6, color.NRGBA{1, 2, 3, 4})
	premultiplied := &image.RGBA{Pix: u8{0x33, 0x11, 0, 0x33}, Rect: oneTexel}
	for _, c := range []struct {
		src  image.Image
		want uint32
	}{
		{offset.SubImage(image.Rect(2, 6, 3, 7)), 0x04010203},
		{premultiplied, 0x33ff5500},
		{struct{ image.Image }{premultiplied}, 0x33ff5500},
		{&image.Alpha{Pix: u8{9}, Rect: oneTexel}, 0x09ffffff},
		{&image.CMYK{Pix: u8{0, 255, 255, 0}, Rect: oneTexel}, red},
	} {
		f, err := FromImage(c.src)
		if err != nil {
			t.Fatal(err)
		}
		if got := argbRows(f.Images[0], nil); !sameRows(got, [][]uint32{{c.want}}) {
			t.Errorf("%T: got %#x, want %#x", c.src, got, c.want)
		}
	}
	for _, src := range []image.Image{image.White, &image.NRGBA{}} {
		if _, err := FromImage(src); err == nil {
			t.Errorf("bounds %v were accepted", src.Bounds())
		}
	}
}

func TestToImage(t *testing.T) {
	for _, c := range []struct {
		format pixel.Format
		texel  []byte
		want   color.Color
	}{
		{pixel.A8R8G8B8, pack(u32{0x00010203}), color.NRGBA{1, 2, 3, 0}},
		{pixel.V8U8, u8{0, 127}, color.NRGBA{128, 255, 255, 255}},
		{pixel.G16R16, pack(u16{0x1234, 0x5678}), color.NRGBA64{0x1234, 0x5678, 0xffff, 0xffff}},
	} {
		m := pixel.NewImage(c.format, 1, 1, 2)
		copy(m.Data, c.texel)
		if got := ToImage(m, nil).At(0, 0); got != c.want {
			t.Errorf("%v: got %v, want %v", c.format, got, c.want)
		}
	}
}
