//go:build cgo

package main

import (
	"image"
	"os"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

func TestMain(m *testing.M) {
	serveJob()
	os.Exit(m.Run())
}

// smallScenes stand for the benchmarks of the same names.
var smallScenes = map[string]scene{
	"sprites":       newSprites(2000).scene(),
	"spritebatch":   newSprites(2000).batched(),
	"objects":       newObjects(1000, 16).scene(),
	"statechurn":    tiles(8, 4, 6),
	"fill8":         fill8(160, 90),
	"lightmap":      lightmap(320, 180),
	"skinned":       crowd(20, d3d9.VBF_3WEIGHTS),
	"unskinned":     crowd(20, d3d9.VBF_DISABLE),
	"compile":       tiles(4, 2, 8),
	"perpixel":      newPerPixel(320, 180, 5, 3).scene(),
	"postprocess":   postProcess(320, 176),
	"shadercompile": shaderTiles(5, 2, len(shaderMix)),
}

// drawOnce returns a stage that has drawn one frame.
func drawOnce(t *testing.T, s scene, r d3d9.Renderer) *stage {
	t.Helper()
	st, err := s.open(r)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { st.dev.Close() })
	st.draw = s.build(st)
	if err := st.frame(); err != nil {
		t.Fatal(err)
	}
	return st
}

func pictureOf(t *testing.T, dev *d3d9.Device) *image.NRGBA {
	t.Helper()
	m, err := dev.Image()
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func picture(t *testing.T, s scene, r d3d9.Renderer) *image.NRGBA {
	t.Helper()
	return pictureOf(t, drawOnce(t, s, r).dev)
}

// covered returns the share of a picture that is not background.
func covered(m *image.NRGBA) float64 {
	n := 0
	for i := 0; i < len(m.Pix); i += 4 {
		if d3d9.XRGB(m.Pix[i], m.Pix[i+1], m.Pix[i+2]) != background {
			n++
		}
	}
	return float64(4*n) / float64(len(m.Pix))
}

func TestEveryBenchmarkHasASmallVersion(t *testing.T) {
	for _, b := range benchmarks {
		if _, ok := smallScenes[b.name]; !ok {
			t.Errorf("%s has none", b.name)
		}
	}
}

func TestScenesDrawTheSameOnBothRenderers(t *testing.T) {
	for name, s := range smallScenes {
		t.Run(name, func(t *testing.T) {
			want, got := picture(t, s, ref.Renderer()), picture(t, s, openGL(glbackend.CompileNow))
			if share := covered(want); share < 0.05 {
				t.Errorf("the scene covers only %.3f of its picture", share)
			}
			if difference := imagediff.Compare(want, got, imagediff.Renderers); !difference.Match() {
				t.Error(difference)
			}
		})
	}
}

func TestBatchedSpritesAreTheSamePicture(t *testing.T) {
	s := newSprites(2000)
	want, got := picture(t, s.scene(), ref.Renderer()), picture(t, s.batched(), ref.Renderer())
	if difference := imagediff.Compare(want, got, imagediff.Limits{Tolerance: 1}); !difference.Match() {
		t.Error(difference)
	}
}

func TestBlendingKeepsTheCrowdsArea(t *testing.T) {
	bent := picture(t, crowd(10, d3d9.VBF_3WEIGHTS), ref.Renderer())
	straight := picture(t, crowd(10, d3d9.VBF_DISABLE), ref.Renderer())
	if ratio := covered(bent) / covered(straight); ratio < 0.95 || ratio > 1.05 {
		t.Errorf("blending covers %.2f times the pixels", ratio)
	}
	if imagediff.Compare(bent, straight, imagediff.Renderers).Match() {
		t.Error("blending moves nothing")
	}
}

func TestEachCascadeAndShaderNeedsItsOwnProgram(t *testing.T) {
	const count = 2 * len(mixers)
	for name, s := range map[string]scene{"cascades": tiles(8, 4, count), "shaders": shaderTiles(8, 4, count)} {
		dev := drawOnce(t, s, openGL(glbackend.CompileNow)).dev
		if err := dev.Finish(); err != nil {
			t.Fatal(err)
		}
		if got := dev.Stats().Programs; got != count {
			t.Errorf("%d %s made %d programs", count, name, got)
		}
	}
}
