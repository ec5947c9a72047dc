package record_test

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/record"
)

func TestSmallWriteSendsLittle(t *testing.T) {
	const size, texelSize = 512, 4
	r := newRig(t, record.Config{})
	tex := r.texture(size)
	r.must(r.dev.SetTexture(0, tex))
	if got := r.frame(func() { r.square(0) }).uploadedBytes; got != size*size*texelSize {
		t.Errorf("the first draw sends %d bytes", got)
	}
	area := d3d9.Rect{Left: 8, Top: 8, Right: 12, Bottom: 12}
	_, err := tex.LockRect(0, &area, 0)
	r.must(err, tex.UnlockRect(0))
	if got := r.frame(func() { r.square(0) }).uploadedBytes; got != 16*texelSize {
		t.Errorf("a write of 16 texels sends %d bytes", got)
	}
}

func TestLikeTexturesShareDrawsAndLeaveNothing(t *testing.T) {
	r := newRig(t, record.Config{})
	var all []*d3d9.Texture
	for range 32 {
		all = append(all, r.texture(16))
	}
	draw := func() {
		for _, tex := range all {
			r.must(r.dev.SetTexture(0, tex))
			r.square(0)
		}
	}
	made := r.frame(draw)
	if got := r.frame(draw).draws; got > len(all)/4 {
		t.Errorf("%d textures of one size take %d draws", len(all), got)
	}
	freed := r.frame(func() {
		r.must(r.dev.SetTexture(0, nil))
		for _, tex := range all {
			tex.Release()
		}
	})
	if left := made.textures + freed.textures - made.deletedTextures - freed.deletedTextures; left != 0 {
		t.Errorf("%d GL textures are left", left)
	}
}
