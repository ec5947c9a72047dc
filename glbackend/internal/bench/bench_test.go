//go:build cgo

package main

import (
	"image"
	"regexp"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

func picture(t *testing.T, s scene, r d3d9.Renderer) *image.NRGBA {
	t.Helper()
	m, err := s.picture(r)
	if err != nil {
		t.Fatal(err)
	}
	return m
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

func TestScenesDrawTheSameOnBothRenderers(t *testing.T) {
	for _, s := range []scene{
		newSprites(2000).scene(),
		newSprites(2000).batched(),
		newObjects(1000, 16).scene(),
		tiles("tiles", 8, 4, 12),
		fill8(160, 90),
		lightmap(320, 180),
		crowd("skinned", 20, d3d9.VBF_3WEIGHTS),
		crowd("unskinned", 20, d3d9.VBF_DISABLE),
		newPerPixel(320, 180, 5, 3).scene(),
		postProcess(320, 176),
		shaderTiles("shadercompile", 5, 4, 20),
	} {
		t.Run(s.name, func(t *testing.T) {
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
	bent := picture(t, crowd("", 10, d3d9.VBF_3WEIGHTS), ref.Renderer())
	straight := picture(t, crowd("", 10, d3d9.VBF_DISABLE), ref.Renderer())
	if ratio := covered(bent) / covered(straight); ratio < 0.95 || ratio > 1.05 {
		t.Errorf("blending covers %.2f times the pixels", ratio)
	}
	if imagediff.Compare(bent, straight, imagediff.Renderers).Match() {
		t.Error("blending moves nothing")
	}
}

func TestOnlyTheChosenSectionsAndScenesArePrinted(t *testing.T) {
	var out strings.Builder
	o := options{Sections: []string{"scenes", "memory"}, Scenes: []string{"lightmap"}, Frames: 1, MemoryFrames: 8}
	if err := o.run(&out); err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]bool{`(?m)^lightmap +20 `: true, `(?m)^8 +\d+`: true, "sprites": false, "SetTexture": false} {
		if regexp.MustCompile(pattern).MatchString(out.String()) != want {
			t.Errorf("finding %s should be %v in:\n%s", pattern, want, &out)
		}
	}
}

func TestEachCascadeNeedsItsOwnProgram(t *testing.T) {
	const cascades = 2 * len(mixers)
	r, err := measure(tiles("", 8, 4, cascades), openGL(glbackend.CompileNow), 1)
	if err != nil || r.Programs != cascades {
		t.Errorf("got %d programs (%v), want %d", r.Programs, err, cascades)
	}
}
