//go:build cgo

package main

import (
	"testing"

	"github.com/cascade9/cascade9/glbackend"
)

func measureBothWays(t *testing.T, s scene) (hand, gl result) {
	t.Helper()
	gl, err := job{Renderer: onOpenGL, Compile: glbackend.CompileNow, Frames: 1}.measure(s)
	if err != nil {
		t.Fatal(err)
	}
	hand, err = job{Renderer: byHand, Frames: 1}.measure(s)
	if err != nil {
		t.Fatal(err)
	}
	return hand, gl
}

func TestHandWrittenScenesDrawOurPictures(t *testing.T) {
	for name, draws := range map[string]float64{"sprites": 2000, "objects": 1000, "perpixel": 16} {
		hand, gl := measureBothWays(t, smallScenes[name])
		if err := checkHandPicture(hand, gl); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if gl.DrawsPerFrame != draws || hand.GLDrawsPerFrame != draws {
			t.Errorf("%s has %v draws, and %v by hand; want %v", name, gl.DrawsPerFrame, hand.GLDrawsPerFrame, draws)
		}
	}
}

func TestAnotherPictureByHandIsRefused(t *testing.T) {
	s := newSprites(1000).scene()
	s.byHand = newSprites(500).byHand
	if checkHandPicture(measureBothWays(t, s)) == nil {
		t.Error("half of the sprites pass for all of them")
	}
}

func TestTheTableComparesWithTheHandWrittenLoop(t *testing.T) {
	out := runBench(t, "--scene=objects", "--renderer=gl,hand", "--frames=1", "--compile=now")
	checkOutput(t, out, `by hand +hand/GL\n`, `\nobjects +5000( +[\d.]+){11}x\n`)
}
