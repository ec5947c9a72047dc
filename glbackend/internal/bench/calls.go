//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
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
func timeSetters(_ *options, out io.Writer) error {
	st, err := scene{width: 1, height: 1}.open(ref.Renderer())
	if err != nil {
		return err
	}
	dev := st.dev
	texture := st.textures(patterns(1, 1), 1)[0]
	world := mgl32.Scale3D(1, 2, 3)
	material := matte(hue(0))
	constants := registers(world)
	setters := []struct {
		name string
		call func()
	}{
		{"SetRenderState", func() { dev.SetRenderState(d3d9.RS_CULLMODE, d3d9.CULL_NONE) }},
		{"SetTextureStageState", func() { dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_ADD) }},
		{"SetSamplerState", func() { dev.SetSamplerState(1, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR) }},
		{"SetTexture", func() { dev.SetTexture(0, texture) }},
		{"SetFVF", func() { dev.SetFVF(screenFVF) }},
		{"SetTransform", func() { dev.SetTransform(d3d9.TS_WORLD, world) }},
		{"SetMaterial", func() { dev.SetMaterial(material) }},
		{"SetVertexShaderConstantF", func() { dev.SetVertexShaderConstantF(0, constants) }},
	}

	fmt.Fprintln(out, "A setter that changes nothing")
	t := newTable(out, len("SetVertexShaderConstantF"), "call", "ns")
	for _, setter := range setters {
		t.row(setter.name, figure(nanoseconds(500_000, setter.call)))
	}
	return errors.Join(st.err, dev.Close())
}

func timeSkin(_ *options, out io.Writer) error {
	allCores := runtime.GOMAXPROCS(0)
	defer runtime.GOMAXPROCS(allCores)
	palette := skin.NewPalette()
	for bone, matrix := range pose(0) {
		palette.Set(uint8(bone), matrix)
	}

	fmt.Fprintln(out, "Vertex blending on the CPU, with four weights")
	t := newTable(out, len("vertices"), "vertices", "cores", "ns a vertex")
	for _, cores := range slices.Compact([]int{1, allCores}) {
		runtime.GOMAXPROCS(cores)
		for _, figures := range []int{1, 100} {
			vertices := slices.Repeat(column().vertices, figures)
			points := make([]skin.Point, len(vertices))
			var err error
			ns := nanoseconds(1000/figures, func() { err = palette.Blend(points, vertices, skin.MaxInfluences-1) })
			if err != nil {
				return err
			}
			t.row(fmt.Sprint(len(vertices)), fmt.Sprint(cores), figure(ns/float64(len(vertices))))
		}
	}
	return nil
}
