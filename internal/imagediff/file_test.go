package imagediff

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// texture is a DDS file of 2 by 2 that is black but for the red of its very last texel.
type texture struct {
	format               pixel.Format
	faces, depth, levels int
	red                  float32
}

func (x texture) save(t *testing.T) string {
	file := imagefile.File{Format: x.format, Faces: x.faces, Levels: x.levels, Volume: x.depth > 1}
	for i := range x.faces * x.levels {
		side := 2 >> (i % x.levels)
		m := pixel.NewImage(x.format, side, side, min(side, x.depth))
		texels := make([]pixel.RGBA, m.Texels())
		if i == x.faces*x.levels-1 {
			texels[len(texels)-1].R = x.red
		}
		m.Encode(texels)
		file.Images = append(file.Images, m)
	}
	var data bytes.Buffer
	path := filepath.Join(t.TempDir(), "a.dds")
	if err := errors.Join(file.WriteDDS(&data), os.WriteFile(path, data.Bytes(), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFilesAreComparedWhole(t *testing.T) {
	const byteWise, floating = pixel.A8R8G8B8, pixel.A32B32G32R32F
	nan := float32(math.NaN())
	for _, c := range []struct {
		want, got texture
		match     bool
		message   string
	}{
		{texture{byteWise, 6, 1, 1, 0}, texture{byteWise, 6, 1, 1, 1}, false, "face -Z: 1 of 4"},
		{texture{byteWise, 1, 2, 1, 0}, texture{byteWise, 1, 2, 1, 1}, false, "slice 1: 1 of 4"},
		{texture{byteWise, 1, 1, 2, 0}, texture{byteWise, 1, 1, 2, 1}, false, "level 1: 1 of 1"},
		{texture{byteWise, 6, 1, 2, 1}, texture{floating, 6, 1, 2, 1}, true, "12 parts"},
		{texture{byteWise, 6, 1, 1, 0}, texture{byteWise, 1, 1, 1, 0}, false, "has 1 face"},
		{texture{byteWise, 1, 1, 2, 0}, texture{byteWise, 1, 1, 1, 0}, false, "1 level"},
		{texture{floating, 1, 1, 1, 1}, texture{floating, 1, 1, 1, 3}, false, "is 510 at (1, 1): got [3 0 0]"},
		{texture{floating, 1, 1, 1, 0}, texture{floating, 1, 1, 1, 1e-9}, false, "is 1 at"},
		{texture{floating, 1, 1, 1, 0}, texture{floating, 1, 1, 1, nan}, false, "NaN"},
		{texture{floating, 1, 1, 1, nan}, texture{floating, 1, 1, 1, nan}, true, "equal"},
		{texture{byteWise, 1, 1, 1, 0.3}, texture{floating, 1, 1, 1, 0.301}, true, "equal"},
		{texture{pixel.V8U8, 1, 1, 1, -1}, texture{pixel.V8U8, 1, 1, 1, 0}, false, "is 255 at"},
	} {
		result, err := CompareFiles(c.want.save(t), c.got.save(t), Limits{})
		if err != nil || result.Match() != c.match || !strings.Contains(result.String(), c.message) {
			t.Errorf("%+v: got %v, %v", c, result, err)
		}
	}
}

func TestRenderersMayDifferInLinesAndNotInPatches(t *testing.T) {
	for wrong, match := range map[image.Rectangle]bool{
		image.Rect(9, 9, 10, 400): true, image.Rect(0, 0, 300, 2): true,
		image.Rect(637, 477, 640, 480): false, image.Rect(0, 0, 32, 32): false,
	} {
		want, got := image.NewNRGBA(image.Rect(0, 0, 640, 480)), image.NewNRGBA(image.Rect(0, 0, 640, 480))
		draw.Draw(got, wrong, image.NewUniform(color.White), image.Point{}, draw.Src)
		if result := Compare(want, got, Renderers); result.Match() != match || !match && result.Patch != wrong {
			t.Errorf("%v: %v", wrong, result)
		}
	}
}
