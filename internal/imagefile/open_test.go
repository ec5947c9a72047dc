package imagefile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/internal/pixel"
)

// hugeFile is a header with zeros after it, that counts what is read.
type hugeFile struct {
	start []byte
	read  int
}

func (f *hugeFile) ReadAt(p []byte, at int64) (int, error) {
	clear(p)
	copy(p, f.start[min(at, int64(len(f.start))):])
	f.read += len(p)
	return len(p), nil
}

func pngChunk(name string, body ...byte) []byte {
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), name...)
	chunk = append(chunk, body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
}

// pngHeaders is a PNG whose pixels are missing.
func pngHeaders(side uint32, depth, colorType byte, chunks ...[]byte) []byte {
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, side), side)
	header = append(header, depth, colorType, 0, 0, 0)
	return pack(u8("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", header...), bytes.Join(chunks, nil), pngChunk("IEND"))
}

func jpegOfSide(side uint16) []byte {
	data := jpegSamples()[1].data
	binary.Encode(data[bytes.Index(data, u8{0xff, 0xc0})+5:], binary.BigEndian, u16{side, side})
	return data
}

func TestOpenReadsOnlyHeaders(t *testing.T) {
	const side, past = MaxSide / 2, MaxSide + 1
	for name, c := range map[string]struct {
		start []byte
		want  string // a part of the error, if there is one
	}{
		"DDS":                  {dds(side, side, fourCC("DXT5")), ""},
		"TGA":                  {tga(2, side, side, 32, 8), ""},
		"BMP":                  {bmp(info(40, side, side, 32, 0)), ""},
		"DIB":                  {info(40, side, side, 24, 0), ""},
		"PNG":                  {pngHeaders(side, 8, pngRGBA), ""},
		"JPEG":                 {jpegOfSide(side), ""},
		"wide DDS":             {dds(past, 4, fourCC("DXT1")), "width 16385"},
		"wide TGA":             {tga(2, past, 1, 32, 8), "width 16385"},
		"wide BMP":             {bmp(info(40, past, 1, 32, 0)), "width 16385"},
		"wide DIB":             {info(40, past, 1, 24, 0), "width 16385"},
		"wide PNG":             {pngHeaders(past, 8, pngRGBA), "width 16385"},
		"wide JPEG":            {jpegOfSide(past), "width 16385"},
		"deep PNG":             {pngHeaders(MaxSide, 16, pngColor), "over the limit"},
		"deep PNG with a key":  {pngHeaders(MaxSide, 16, pngGrey, pngChunk("tRNS", 0, 0)), "over the limit"},
		"BMP with wide fields": {bmp(info(40, MaxSide, MaxSide, 32, 3, 0xffe00000, 0x1ffc00, 0x3ff)), "over the limit"},
	} {
		file := &hugeFile{start: c.start}
		_, err := open(&reader{file: file, size: MaxDecodedBytes})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
		if file.read > 2*windowBytes {
			t.Errorf("%s: %d bytes were read", name, file.read)
		}
	}
}

func TestOpenNoticesAFileThatIsCutShort(t *testing.T) {
	for container, samples := range samples() {
		data := samples[0].data
		if _, err := open(memoryReader(data[:len(data)-2])); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%v: got %v", container, err)
		}
	}
}

func TestFileLongerThanTheWindow(t *testing.T) {
	m := pixel.NewImage(pixel.R8G8B8, 300, 301, 1)
	for i := range m.Data {
		m.Data[i] = byte(i % 251)
	}
	file, err := fstest.MapFS{"a": {Data: ddsBytes(t, Single(m, nil))}}.Open("a")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Read(file, "a"); err != nil || !bytes.Equal(got.Images[0].Data, m.Data) {
		t.Errorf("the pixels differ: %v", err)
	}
}
