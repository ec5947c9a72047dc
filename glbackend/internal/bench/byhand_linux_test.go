//go:build cgo

package main

import (
	"strings"
	"testing"
)

func TestHandWrittenScenesDrawOurPictures(t *testing.T) {
	const count = 1000
	for _, w := range []workload{newSprites(count), newObjects(count, 16)} {
		ours, theirs, err := compareByHand(w, 1)
		if err != nil {
			t.Fatal(err)
		}
		if ours.DrawsPerFrame != count || theirs.GLDrawsPerFrame != count {
			t.Errorf("%s has %v draws, and %v by hand; want %d", w.scene().name, ours.DrawsPerFrame, theirs.GLDrawsPerFrame, count)
		}
	}
}

// halfDone leaves out half of its sprites when drawn by hand.
type halfDone struct{ sprites }

func (h halfDone) byHand(c *canvas) func() {
	return sprites{h.list[:len(h.list)/2], h.pictures}.byHand(c)
}

func TestAnotherPictureByHandIsRefused(t *testing.T) {
	if _, _, err := compareByHand(halfDone{newSprites(1000)}, 1); err == nil || !strings.Contains(err.Error(), "another picture") {
		t.Errorf("got %v, want the pictures to differ", err)
	}
}
