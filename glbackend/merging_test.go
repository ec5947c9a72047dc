package glbackend_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

const sceneSize = 128

// cell returns the i'th square of a grid, row by row, and starts again when the scene is full.
func cell(i, side int) image.Rectangle {
	across := sceneSize / side
	return image.Rect(0, 0, side, side).Add(image.Pt(i%across, i/across%across).Mul(side))
}

func shade(i int) d3d9.Color { return d3d9.XRGB(uint8(37*i), uint8(101*i), uint8(255-13*i)) }

// sprites returns a frame of 20,000, each with another texture than the last.
func sprites(t testing.TB, dev *d3d9.Device) (frame func()) {
	var textures []*d3d9.Texture
	for i := range 61 {
		textures = append(textures, solidTexture(t, dev, 4, shade(i)))
	}
	return func() {
		for i := range 20000 {
			must(t, dev.SetTexture(0, textures[i%len(textures)]), fill(dev, cell(i, 2), 0.5, white))
		}
		must(t, dev.Present())
	}
}

// In the first frame each texture's upload ends a GL draw. Later only a full batch does.
func TestSpritesAreAFewDraws(t *testing.T) {
	dev := newDevice(t, debugRenderer(glbackend.Options{}), sceneSize, sceneSize)
	frame := sprites(t, dev)
	frame()
	first := dev.Stats().GLDraws
	frame()
	second := dev.Stats().GLDraws - first
	if t.Logf("the frames are %d and %d GL draws", first, second); second < 1 || second > 40 {
		t.Error("want 1 to 40 in the second")
	}
}

func drawInstances(t testing.TB, dev *d3d9.Device) {
	plane, err := d3dx.CreatePlane(dev, 2, 2, 5, 5)
	must(t, err, dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE))
	// It lies in x and z, and each copy covers 8×8 pixels.
	const half = 8.0 / sceneSize
	for i := range 256 {
		at := cell(i, 8).Min
		world := mgl32.Mat4{half, 0, 0, 0, 0, 0, 0, 0, 0, half, 0, 0, (2*float32(at.X)+7)/sceneSize - 1, 1 - (2*float32(at.Y)+7)/sceneSize, 0.5, 1}
		must(t, dev.SetTransform(d3d9.TS_WORLD, world), dev.SetMaterial(d3d9.Material{Emissive: shade(i).Value()}), plane.Draw())
	}
}

// drawRanges draws two parts in three of a static buffer, each too large to be worth copying.
func drawRanges(t testing.TB, dev *d3d9.Device) {
	const parts, quadsEach = 96, 10
	var corners []corner
	for i := range parts * quadsEach {
		q := quad(cell(i, 4), 0.5, shade(i))
		corners = append(corners, q[0], q[1], q[2], q[2], q[1], q[3])
	}
	buffer, err := dev.CreateVertexBuffer(len(corners)*cornerSize, d3d9.USAGE_WRITEONLY, cornerFVF, d3d9.POOL_MANAGED)
	must(t, err)
	must(t, buffer.Write(0, d3d9.Bytes(corners)), dev.SetStreamSource(0, buffer, 0, cornerSize))
	for part := range parts {
		if part%3 != 0 {
			must(t, dev.DrawPrimitive(d3d9.PT_TRIANGLELIST, 6*quadsEach*part, 2*quadsEach))
		}
	}
}

// alternating returns a scene whose draws take turns to add and to replace.
func alternating(place func(i int) image.Rectangle) func(testing.TB, *d3d9.Device) {
	return func(t testing.TB, dev *d3d9.Device) {
		must(t, dev.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE))
		for i := range 200 {
			must(t, dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, i%2 == 0), fill(dev, place(i), 0.5, shade(i)))
		}
	}
}

func TestMergingSavesDrawsAndKeepsThePicture(t *testing.T) {
	for name, c := range map[string]struct {
		draw        func(testing.TB, *d3d9.Device)
		least, most int
	}{
		"sprites":     {func(t testing.TB, dev *d3d9.Device) { sprites(t, dev)() }, 1, 120},
		"instances":   {drawInstances, 1, 1},
		"ranges":      {drawRanges, 1, 1},
		"apart":       {alternating(func(i int) image.Rectangle { return cell(i, 8).Inset(2) }), 2, 2},
		"overlapping": {alternating(func(i int) image.Rectangle { return image.Rect(i/2, 0, i/2+8, 8) }), 200, 200},
	} {
		t.Run(name, func(t *testing.T) {
			draw := func(r d3d9.Renderer) (*image.NRGBA, d3d9.Stats) {
				dev := newDevice(t, r, sceneSize, sceneSize)
				c.draw(t, dev)
				return pictureOf(t, dev), dev.Stats()
			}
			want, _ := draw(ref.Renderer())
			if imagediff.Compare(want, image.NewNRGBA(want.Rect), imagediff.Limits{Fraction: 0.04}).Match() {
				t.Fatal("the scene is blank")
			}
			merged, stats := draw(debugRenderer(glbackend.Options{}))
			t.Logf("%d draws became %d", stats.Draws, stats.GLDraws)
			if stats.GLDraws < c.least || stats.GLDraws > c.most {
				t.Errorf("want %d to %d GL draws", c.least, c.most)
			}
			wantLike(t, "against the reference", want, merged, imagediff.Limits{Tolerance: 1})
			unmerged, stats := draw(debugRenderer(glbackend.Options{NoMerging: true}))
			if stats.GLDraws != stats.Draws {
				t.Errorf("with NoMerging %d draws became %d", stats.Draws, stats.GLDraws)
			}
			wantLike(t, "against NoMerging", unmerged, merged, imagediff.Limits{Alpha: true})
		})
	}
}
