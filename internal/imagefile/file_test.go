package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/pixel"
)

const (
	black, white     = 0xff000000, 0xffffffff
	red, green, blue = 0xffff0000, 0xff00ff00, 0xff0000ff
)

// sample is a file and the top level that it holds, as rows of 0xAARRGGBB.
type sample struct {
	name   string
	data   []byte
	format pixel.Format
	want   [][]uint32
}

// fault is a bad file and a part of the error that it should give.
type fault struct {
	data []byte
	want string
}

type (
	u8  = []byte
	u16 = []uint16
	u32 = []uint32
	i32 = []int32
)

// pack joins values as little-endian bytes.
func pack(parts ...any) (data []byte) {
	for _, part := range parts {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			panic(err)
		}
	}
	return data
}

func patched(data []byte, at int, parts ...any) []byte {
	data = bytes.Clone(data)
	copy(data[at:], pack(parts...))
	return data
}

func argbRows(m pixel.Image, p *pixel.Palette) [][]uint32 {
	bgra, argb := make([]byte, 4*m.Texels()), make([]uint32, m.Texels())
	m.DecodeBGRA8(bgra, p)
	binary.Decode(bgra, binary.LittleEndian, argb)
	return slices.Collect(slices.Chunk(argb, m.Width))
}

func sameRows(a, b [][]uint32) bool { return slices.EqualFunc(a, b, slices.Equal) }

func samples() map[Container][]sample {
	return map[Container][]sample{
		DDS: ddsSamples(), TGA: tgaSamples(), BMP: bmpSamples(), DIB: dibSamples(),
		PNG: pngSamples(), JPEG: jpegSamples(),
	}
}

func TestSamples(t *testing.T) {
	for container, samples := range samples() {
		for _, s := range samples {
			t.Run(string(container)+"/"+s.name, func(t *testing.T) {
				f, err := Decode(s.data)
				if err != nil {
					t.Fatal(err)
				}
				if got := argbRows(f.Images[0], f.Palette); f.Container != container || f.Format != s.format || !sameRows(got, s.want) {
					t.Errorf("got %v %v %#x, want %v %#x", f.Container, f.Format, got, s.format, s.want)
				}
				checkHeader(t, s.data, f)
			})
		}
	}
}

// checkHeader holds the facts that need no decoding to those of the decoded file.
func checkHeader(t *testing.T, data []byte, f *File) {
	s, err := open(&reader{file: bytes.NewReader(data), size: len(data)})
	if err != nil {
		t.Fatal(err)
	}
	sameFormat := s.Format == f.Format || withoutAlpha[s.Format] == f.Format
	if !sameFormat || s.Size != f.Images[0].Size() || s.Levels != f.Levels || s.Faces != f.Faces {
		t.Errorf("the header is %+v, but the file %v of %v", s.Header, f.Images[0].Size(), f.Format)
	}
	windowed, err := s.Decode()
	if err != nil || !reflect.DeepEqual(windowed, f) {
		t.Errorf("through a window the file reads otherwise: %v", err)
	}
}

var namesAPlace = regexp.MustCompile(`^[A-Z]+: (before )?byte \d+: `)

// A cut may take only padding or closing codes; then the picture is whole.
func TestTruncatedSamples(t *testing.T) {
	for container, samples := range samples() {
		for _, s := range samples {
			for n := range s.data {
				f, err := Decode(s.data[:n])
				if err == nil && !sameRows(argbRows(f.Images[0], f.Palette), s.want) && !cutsToAnotherFile(s) {
					t.Errorf("%v %s cut to %d bytes gives another picture", container, s.name, n)
				}
				if err != nil && !errors.Is(err, ErrUnknownContainer) && !namesAPlace.MatchString(err.Error()) {
					t.Errorf("%v %s cut to %d bytes: no place in %q", container, s.name, n, err)
				}
			}
		}
	}
}

func cutsToAnotherFile(s sample) bool {
	return s.name == paddedRows || bytes.HasSuffix(s.data, []byte(tgaSignature))
}

func TestFaultsAreNamedBeforeAllocating(t *testing.T) {
	unknown := []fault{{nil, "it is empty"}, {u8("GIF89a"), `not a DDS, TGA, BMP, PNG or JPEG file: it starts with "GIF89a"`}}
	for _, c := range slices.Concat(unknown, ddsFaults(), tgaFaults(), bmpFaults(), standardFaults()) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Decode(c.data)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if n := after.TotalAlloc - before.TotalAlloc; n > 1<<20 {
			t.Errorf("%q: %d bytes allocated", c.want, n)
		}
	}
}

// fuzz checks that an error names a place, and that a file which loads is
// consistent enough to come back unchanged from DDS.
func fuzz(f *testing.F, container Container) {
	for _, s := range samples()[container] {
		f.Add(s.data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Decode(data)
		if err != nil {
			if !errors.Is(err, ErrUnknownContainer) && !namesAPlace.MatchString(err.Error()) {
				t.Errorf("no place in %q", err)
			}
		} else if file.Images[0].Texels() <= 1<<16 {
			checkHeader(t, data, file)
			checkDDSRoundTrip(t, file)
		}
	})
}

func FuzzDDS(f *testing.F) {
	for _, file := range everyShape(pixel.DXT1) {
		f.Add(ddsBytes(f, file))
	}
	fuzz(f, DDS)
}
func FuzzTGA(f *testing.F)  { fuzz(f, TGA) }
func FuzzBMP(f *testing.F)  { fuzz(f, BMP) }
func FuzzDIB(f *testing.F)  { fuzz(f, DIB) }
func FuzzPNG(f *testing.F)  { fuzz(f, PNG) }
func FuzzJPEG(f *testing.F) { fuzz(f, JPEG) }
