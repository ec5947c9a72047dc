package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
)

// bakeLight returns the light on the floor, seen from above. Mid-grey is full brightness.
func bakeLight() image.Image {
	const texels = 8 // to a unit
	m := image.NewNRGBA(image.Rect(0, 0, columns*texels, rows*texels))
	for y := range m.Rect.Dy() {
		for x := range m.Rect.Dx() {
			p := mgl32.Vec3{float32(x) + 0.5, 0, -float32(y) - 0.5}.Mul(1.0 / texels)
			sum := mgl32.Vec3{0.13, 0.15, 0.26} // moonlight
			for _, lamp := range lamps {
				d := lamp.Position.Sub(p).Len()
				strength := lit(p, lamp.Position) / (lamp.Attenuation0 + lamp.Attenuation2*d*d) * lamp.Position.Y() / d
				sum = sum.Add(mgl32.Vec3{lamp.Diffuse.R, lamp.Diffuse.G, lamp.Diffuse.B}.Mul(1.3 * strength))
			}
			m.SetNRGBA(x, y, opaque(sum.Mul(0.5)))
		}
	}
	return m
}

// lit returns the share of a lamp that a point sees, which gives shadows soft edges.
func lit(p, lamp mgl32.Vec3) (share float32) {
	corners := []mgl32.Vec3{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {}}
	for _, corner := range corners {
		ray, open := lamp.Add(corner.Mul(0.2)).Sub(p), true
		for t, step := float32(0), 0.15/ray.Len(); t < 1 && open; t += step {
			open = !solid(cellAt(p.Add(ray.Mul(t))))
		}
		if open {
			share += 1 / float32(len(corners))
		}
	}
	return share
}

// paintStone returns courses of blocks, each with a shade of its own and a bevelled edge.
func paintStone() image.Image {
	const size, wide, high = 128, 64, 32
	m, random := image.NewNRGBA(image.Rect(0, 0, size, size)), rand.New(rand.NewPCG(9, 9))
	for course := range size / high {
		for block := range size / wide {
			shade := 0.66 + 0.22*random.Float32()
			for y := range high {
				for x := range wide {
					bevel := min(1, 0.45+0.2*float32(min(x, y, wide-1-x, high-1-y)))
					grey := bevel * (shade + 0.09*random.Float32())
					m.SetNRGBA((block*wide+course*wide/2+x)%size, course*high+y, opaque(mgl32.Vec3{1, 0.96, 0.9}.Mul(grey)))
				}
			}
		}
	}
	return m
}

const spriteSize = 64

// paintSprite makes a picture from the grey level and the alpha at each place from -1 to 1.
func paintSprite(at func(x, y float64) (grey, alpha float64)) image.Image {
	m := image.NewNRGBA(image.Rect(0, 0, spriteSize, spriteSize))
	level := func(share float64) uint8 { return uint8(255 * min(max(share, 0), 1)) }
	for y := range spriteSize {
		for x := range spriteSize {
			grey, alpha := at(float64(2*x+1)/spriteSize-1, float64(2*y+1)/spriteSize-1)
			m.SetNRGBA(x, y, color.NRGBA{level(grey), level(grey), level(grey), level(alpha)})
		}
	}
	return m
}

func paintGlow() image.Image {
	return paintSprite(func(x, y float64) (grey, alpha float64) {
		return 1, math.Pow(max(1-math.Hypot(x, y), 0), 2)
	})
}

// paintGhost returns a round head with two eyes, over a wavy hem.
func paintGhost() image.Image {
	const sharpness = 20
	return paintSprite(func(x, y float64) (grey, alpha float64) {
		insideHead := 0.7 - math.Hypot(x, min(y+0.2, 0))
		aboveHem := 0.75 + 0.12*math.Cos(13*x) - y
		outsideEyes := math.Hypot(math.Abs(x)-0.27, 0.6*(y+0.15)) - 0.11
		return sharpness * outsideEyes, min(sharpness*insideHead, sharpness*aboveHem, 0.85-0.35*y)
	})
}

func opaque(rgb mgl32.Vec3) color.NRGBA {
	c := d3d9.ColorValue{R: rgb[0], G: rgb[1], B: rgb[2]}.Color() // clamps and rounds
	return color.NRGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}
}
