package imagediff

import (
	"fmt"
	"math"

	"github.com/cascade9/cascade9/internal/pixel"
)

// A floatPair is two pictures of which one or both hold more than bytes can: finer steps, or values outside 0 to 1.
type floatPair struct {
	want, got floatPicture
	channels  int
	// rounded says that one picture has only whole levels, so the other's nearest level is as close as it can be.
	rounded bool
}

type floatPicture struct {
	texels []pixel.RGBA
	width  int
}

func decodeFloats(m pixel.Image, palette *pixel.Palette) floatPicture {
	texels := make([]pixel.RGBA, m.Texels())
	m.Decode(texels, palette)
	return floatPicture{texels, m.Width}
}

func (m floatPicture) at(x, y int) [4]float32 {
	c := m.texels[y*m.width+x]
	return [4]float32{c.R, c.G, c.B, c.A}
}

func (p floatPair) distance(x, y int) (largest int) {
	want, got := p.want.at(x, y), p.got.at(x, y)
	for i := range p.channels {
		largest = max(largest, p.levelsApart(float64(want[i]), float64(got[i])))
	}
	return largest
}

// levelsApart rounds up, so that any difference counts at a tolerance of 0.
func (p floatPair) levelsApart(a, b float64) int {
	const (
		farthest = math.MaxInt32
		slack    = 1 - 1e-4 // so that the rounding of floats does not add a level to a whole number of them
	)
	if a == b || math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	a, b = 255*a, 255*b
	if p.rounded {
		a, b = math.Round(a), math.Round(b)
	}
	levels := math.Abs(a - b)
	if !p.rounded {
		levels = max(1, math.Floor(levels+slack))
	}
	if !(levels < farthest) {
		return farthest
	}
	return int(levels)
}

func (p floatPair) spell(x, y int) (want, got string) {
	a, b := p.want.at(x, y), p.got.at(x, y)
	return fmt.Sprint(a[:p.channels]), fmt.Sprint(b[:p.channels])
}
