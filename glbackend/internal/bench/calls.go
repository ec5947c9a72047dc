//go:build cgo

package main

import (
	"errors"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/skin"
)

// nanoseconds returns the time of one call, from the quickest of several runs of so many.
func nanoseconds(calls int, call func()) float64 {
	best := time.Duration(math.MaxInt64)
	for range 9 {
		start := time.Now()
		for range calls {
			call()
		}
		best = min(best, time.Since(start))
	}
	return float64(best) / float64(calls)
}

// timeSetters needs no OpenGL, since a redundant call never reaches a renderer.
func timeSetters(_ *options, t table) error {
	st, err := scene{width: 1, height: 1}.open(ref.Renderer())
	if err != nil {
		return err
	}
	texture, world, material := st.textures(patterns(1, 1), 1)[0], mgl32.Scale3D(1, 2, 3), matte(hue(0))
	t.row("call\tns")
	for _, setter := range []struct {
		name string
		call func()
	}{
		{"SetRenderState", func() { st.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE) }},
		{"SetTextureStageState", func() { st.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_ADD) }},
		{"SetSamplerState", func() { st.SetSamplerState(1, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR) }},
		{"SetTexture", func() { st.SetTexture(0, texture) }},
		{"SetFVF", func() { st.SetFVF(screenFVF) }},
		{"SetTransform", func() { st.SetTransform(d3d9.TS_WORLD, world) }},
		{"SetMaterial", func() { st.SetMaterial(material) }},
	} {
		t.row("%s\t%.1f", setter.name, nanoseconds(500_000, setter.call))
	}
	return errors.Join(st.err, st.Close())
}

func timeSkin(_ *options, t table) (err error) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	palette := skin.NewPalette()
	for bone, matrix := range pose(0) {
		palette.Set(uint8(bone), matrix)
	}
	t.row("vertices\tcores\tms\tns a vertex")
	for _, cores := range coreCounts() {
		runtime.GOMAXPROCS(cores)
		for _, figures := range []int{1, 100} {
			vertices := slices.Repeat(figure().vertices, figures)
			points := make([]skin.Point, len(vertices))
			ns := nanoseconds(1000/figures, func() { err = palette.Blend(points, vertices, skin.MaxInfluences-1) })
			if err != nil {
				return err
			}
			t.row("%d\t%d\t%.3f\t%.2f", len(vertices), cores, ns/1e6, ns/float64(len(vertices)))
		}
	}
	return nil
}
