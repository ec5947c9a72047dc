package art

import (
	"image"
	"image/color"
	"runtime"
	"sync"
)

// Parallel calls work with each number below n, on all cores.
func Parallel(n int, work func(i int)) {
	var done sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		done.Go(func() {
			for i := first; i < n; i += workers {
				work(i)
			}
		})
	}
	done.Wait()
}

// Put sets a pixel.
func Put(m *image.NRGBA, x, y int, c Vec, alpha float32) {
	p := Pack(c, alpha)
	m.SetNRGBA(x, y, color.NRGBA{uint8(p >> 16), uint8(p >> 8), uint8(p), uint8(p >> 24)})
}

// Paint makes a picture from the colour and alpha at each texel's coordinates.
func Paint(width, height int, at func(u, v float32) (Vec, float32)) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	Parallel(height, func(y int) {
		for x := range width {
			c, alpha := at((float32(x)+0.5)/float32(width), (float32(y)+0.5)/float32(height))
			Put(m, x, y, c, alpha)
		}
	})
	return m
}

// Glow is a bright core in a soft halo, on black, for drawing lights by addition.
func Glow() *image.NRGBA {
	return Paint(64, 64, func(u, v float32) (Vec, float32) {
		r := 2 * Hypot(u-0.5, v-0.5)
		return Grey(0.55*Pow(1-r, 2.5) + 0.7*Step(0.26, 0.1, r)), 1
	})
}

// Masonry is blocks in rows, each row shifted by a fraction of a block, and coloured by tint.
func Masonry(columns, rows int, shift float32, tint func(column, row int) Vec) *image.NRGBA {
	return Paint(256, 256, func(u, v float32) (Vec, float32) {
		y := v * float32(rows)
		x := u*float32(columns) + shift*float32(Floor(y))
		edge := min((0.5-Abs(Fract(x)-0.5))/float32(columns), (0.5-Abs(Fract(y)-0.5))/float32(rows))
		grain := TileNoise(u, v, 14, 5)
		column := Floor(x) % columns
		stone := tint(column, Floor(y)).Mul(0.74 + 0.34*grain + 0.16*Hash(column, Floor(y), 5))
		return stone.Mul(Lerp(0.62, 1, Step(0.001, 0.004+0.008*grain, edge))), 1
	})
}
