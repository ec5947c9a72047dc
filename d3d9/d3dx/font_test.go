package d3dx_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func (e easel) font(size float32) *d3dx.Font {
	f, err := d3dx.CreateFont(e.dev, nil, size)
	e.ok(err)
	return f
}

func (e easel) fontOf(face font.Face) *d3dx.Font {
	f, err := d3dx.CreateFontFromFace(e.dev, face)
	e.ok(err)
	return f
}

func regularFace(size float64) font.Face {
	outlines, _ := opentype.Parse(goregular.TTF)
	face, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	return face
}

// placedText is a line with the left end of its baseline.
type placedText struct {
	x, y int
	text string
}

// expectText compares the picture with what package font draws inside a rectangle, and clears it.
func (e easel) expectText(what string, face font.Face, clip image.Rectangle, lines ...placedText) {
	e.Helper()
	got := e.picture()
	want := image.NewGray(got.Rect)
	for _, line := range lines {
		drawer := font.Drawer{Dst: want.SubImage(clip).(*image.Gray), Src: image.White, Face: face, Dot: fixed.P(line.x, line.y)}
		drawer.DrawString(line.text)
	}
	for i, level := range want.Pix {
		if d := int(got.Pix[4*i]) - int(level); max(d, -d) > 1 {
			e.Errorf("%s: pixel (%d, %d) is %d, want %d", what, i%want.Stride, i/want.Stride, got.Pix[4*i], level)
			break
		}
	}
	e.clear()
}

func TestTextHasTheFontsOwnPixels(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 333, Height: 50})
	f := e.font(22)
	const text = "Héllo, Мир! αβγ 日 \xff"
	_, err := f.DrawText(nil, "\ufeff"+text, &d3d9.Rect{Left: 5, Top: 7}, d3dx.DT_NOCLIP, argbWhite)
	e.ok(err)
	e.expectText(text, regularFace(22), e.picture().Rect, placedText{5, 7 + f.GetTextMetrics().Ascent, text})
}

// Each character of this face is 7 pixels wide and 13 high, with its baseline 11 down.
func TestTextLayout(t *testing.T) {
	type lines = []placedText
	e := newEasel(t, d3d9.Config{Width: 120, Height: 80})
	f := e.fontOf(basicfont.Face7x13)
	area := image.Rect(10, 10, 80, 60)
	for _, c := range []struct {
		text   string
		format d3dx.TextFormat
		want   lines
		bounds image.Rectangle
	}{
		{"a\r\nbc\n\nd\n", 0, lines{{10, 21, "a"}, {10, 34, "bc"}, {10, 60, "d"}}, image.Rect(10, 10, 24, 62)},
		{"a\r\nb", d3dx.DT_SINGLELINE, lines{{10, 21, "ab"}}, image.Rect(10, 10, 24, 23)},
		{"ab\nabcd", d3dx.DT_RIGHT | d3dx.DT_BOTTOM, lines{{66, 45, "ab"}, {52, 58, "abcd"}}, image.Rect(52, 34, 80, 60)},
		{"ab\nabcd", d3dx.DT_CENTER | d3dx.DT_VCENTER, lines{{38, 33, "ab"}, {31, 46, "abcd"}}, image.Rect(31, 22, 59, 48)},
		{"one twenty  and two", d3dx.DT_WORDBREAK, lines{{10, 21, "one twenty"}, {10, 34, "and two"}}, image.Rect(10, 10, 80, 36)},
		{"one thirty2", d3dx.DT_WORDBREAK | d3dx.DT_RIGHT, lines{{59, 21, "one"}, {31, 34, "thirty2"}}, image.Rect(31, 10, 80, 36)},
		{" abcdefghijkl", d3dx.DT_WORDBREAK, lines{{17, 21, "abcdefghi"}, {10, 34, "jkl"}}, image.Rect(10, 10, 80, 36)},
		{"a 日本語日本語日本語", d3dx.DT_WORDBREAK, lines{{10, 21, "a 日本語日本語日本"}, {10, 34, "語"}}, image.Rect(10, 10, 80, 36)},
		{"ab\tc", d3dx.DT_EXPANDTABS, lines{{10, 21, "ab      c"}}, image.Rect(10, 10, 73, 23)},
		{"a\tb\x00c", 0, lines{{10, 21, "a bc"}}, image.Rect(10, 10, 38, 23)},
		{"MMMMMMMMMMM", d3dx.DT_CENTER, lines{{7, 21, "MMMMMMMMMMM"}}, image.Rect(7, 10, 84, 23)},
		{"MMMMMMMMMMM", d3dx.DT_NOCLIP, lines{{10, 21, "MMMMMMMMMMM"}}, image.Rect(10, 10, 87, 23)},
		{"", 0, nil, image.Rect(10, 10, 10, 10)},
	} {
		rect := d3d9.Rect{Left: area.Min.X, Top: area.Min.Y, Right: area.Max.X, Bottom: area.Max.Y}
		bottom, err := f.DrawText(nil, c.text, &rect, c.format, argbWhite)
		e.ok(err)
		height, err := f.DrawText(nil, c.text, &rect, c.format|d3dx.DT_CALCRECT, argbWhite)
		e.ok(err)
		got := image.Rect(rect.Left, rect.Top, rect.Right, rect.Bottom)
		if got != c.bounds || height != c.bounds.Dy() || bottom != c.bounds.Max.Y-area.Min.Y {
			t.Errorf("%q: got %v, a height of %d and a bottom of %d, want %v", c.text, got, height, bottom, c.bounds)
		}
		clip := area
		if c.format&d3dx.DT_NOCLIP != 0 {
			clip = e.picture().Rect
		}
		e.expectText(c.text, basicfont.Face7x13, clip, c.want...)
	}
	if width, height := f.MeasureText("ab\nabc "); width != 28 || height != 26 {
		t.Errorf("MeasureText gives %d by %d, want 28 by 26", width, height)
	}
}

// withKerning replaces a font's last table, which only hinting needs, by one that kerns a pair.
func withKerning(file []byte, left, right rune, units int16) []byte {
	outlines, _ := opentype.Parse(file)
	first, _ := outlines.GlyphIndex(nil, left)
	second, _ := outlines.GlyphIndex(nil, right)
	table, _ := binary.Append(nil, binary.BigEndian, []uint16{0, 1, 0, 20, 1, 1, 6, 0, 0, uint16(first), uint16(second), uint16(units)})

	file = append(bytes.Clone(file), make([]byte, -len(file)&3)...)
	entry, _ := binary.Append([]byte("kern"), binary.BigEndian, []uint32{0, uint32(len(file)), uint32(len(table))})
	const entryBytes = 16
	at, last := bytes.Index(file, []byte("loca")), bytes.Index(file, []byte("prep")) // the entries are sorted
	copy(file[at+entryBytes:last+entryBytes], file[at:last])
	copy(file[at:], entry)
	return append(file, table...)
}

func TestKerningGrowsWithTheFont(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 1, Height: 1})
	const quarterEm = 512
	for _, size := range []int{16, 64} {
		f, err := d3dx.CreateFont(e.dev, withKerning(goregular.TTF, 'A', 'V', -quarterEm), float32(size))
		e.ok(err)
		kerned, _ := f.MeasureText("AV")
		plain, _ := f.MeasureText("VA")
		if plain-kerned != size/4 {
			t.Errorf("at size %d the pair is %d pixels closer, want %d", size, plain-kerned, size/4)
		}
	}
}

func TestQueuedTextSurvivesAFullAtlasAndARelease(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 200, Height: 100})
	f := e.font(1024)
	ascent := f.GetTextMetrics().Ascent
	e.ok(e.sprite.Begin(d3dx.SPRITE_ALPHABLEND))
	_, err := f.DrawText(e.sprite, "O", &d3d9.Rect{Top: 300 - ascent}, d3dx.DT_NOCLIP, argbWhite)
	e.ok(err)
	e.ok(f.PreloadText("ABCDEFGHIJKLMNPQRSTUVWXYZ0123456789"))
	f.Release()
	e.ok(e.sprite.End())
	e.expectText("a giant letter", regularFace(1024), e.picture().Rect, placedText{0, 300, "O"})
}

func TestLoadFont(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 1, Height: 1})
	files := fstest.MapFS{"fonts/mono.ttf": {Data: gomono.TTF}, "cut.ttf": {Data: gomono.TTF[:500]}, "empty.ttf": {}}
	f, err := d3dx.LoadFont(e.dev, files, `Fonts\MONO.TTF`, 20)
	e.ok(err)
	if width, _ := f.MeasureText("iW."); width != 36 {
		t.Errorf("three letters of 0.6 em take %d pixels, want 36", width)
	}
	for _, name := range []string{"cut.ttf", "empty.ttf", "missing.ttf"} {
		if _, err := d3dx.LoadFont(e.dev, files, name, 20); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// noDraws drops the draws, since the reference renderer allocates to share them among its cores.
type noDraws struct{ driver.Driver }

func (noDraws) Draw(*driver.State, *driver.Draw) {}

func dropDraws(dev *d3d9.Device) {
	core := driver.CoreOf(dev)
	core.Driver = noDraws{core.Driver}
}

func TestASteadyFrameOfTextSpritesAndLinesAllocatesNothing(t *testing.T) {
	e := newEasel(t, d3d9.Config{Width: 200, Height: 100})
	dropDraws(e.dev)
	f, tex := e.font(14), e.quarters()
	e.line.SetAntialias(true)
	frame := func() {
		e.ok(e.sprite.Begin(d3dx.SPRITE_ALPHABLEND | d3dx.SPRITE_SORT_TEXTURE | d3dx.SPRITE_SORT_DEPTH_BACKTOFRONT))
		e.ok(e.sprite.Draw(tex, &d3d9.Rect{Right: 1, Bottom: 2}, mgl32.Vec3{}, mgl32.Vec3{5, 5, 0.5}, argbWhite))
		width, _ := f.MeasureText("Счёт: 120")
		_, inBatch := f.DrawText(e.sprite, "Счёт: 120", &d3d9.Rect{Left: 200 - width}, d3dx.DT_NOCLIP, argbWhite)
		e.ok(e.sprite.End())
		box := d3d9.Rect{Top: 20, Right: 120, Bottom: 100}
		_, alone := f.DrawText(nil, "Text that wraps over\ta few lines", &box, d3dx.DT_WORDBREAK|d3dx.DT_CENTER, argbRed)
		e.ok(errors.Join(inBatch, alone, e.line.Draw([]mgl32.Vec2{{0, 0}, {50, 9}, {20, 70}}, argbGreen)))
	}
	frame()
	if allocations := testing.AllocsPerRun(20, frame); allocations != 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func FuzzTextLayout(f *testing.F) {
	f.Add("one two\r\nthree\t日本\xff", 40, uint16(d3dx.DT_WORDBREAK|d3dx.DT_EXPANDTABS))
	f.Add("wide", math.MinInt32, uint16(d3dx.DT_WORDBREAK|d3dx.DT_RIGHT|d3dx.DT_NOCLIP))
	f.Fuzz(func(t *testing.T, text string, width int, flags uint16) {
		e := newEasel(t, d3d9.Config{Width: 8, Height: 8})
		face, rect := e.fontOf(basicfont.Face7x13), d3d9.Rect{Right: width, Bottom: 40}
		format := d3dx.TextFormat(flags) & 0x17f
		_, err := face.DrawText(nil, text, &rect, format, argbWhite)
		e.ok(err)
		word := strings.Join(strings.Fields(text), "")
		_, err = face.DrawText(nil, word, &rect, d3dx.DT_WORDBREAK|d3dx.DT_CALCRECT, 0)
		e.ok(err)
		if rect.Right > max(width, 7) {
			t.Errorf("wrapped to %d pixels, the text takes %d", width, rect.Right)
		}
	})
}
