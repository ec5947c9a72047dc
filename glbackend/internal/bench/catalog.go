//go:build cgo

package main

import (
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
)

// A benchmark makes a scene with n of whatever it has many of.
type benchmark struct {
	name  string
	n     int
	scene func(n int) scene
}

// The scenes that measure fill rate have this size.
const screenWidth, screenHeight = 1280, 720

// benchmarks are the rows of the table of scenes.
var benchmarks = []benchmark{
	{"sprites", 20_000, func(n int) scene { return newSprites(n).scene() }},
	{"spritebatch", 20_000, func(n int) scene { return newSprites(n).batched() }},
	{"objects", 5_000, func(n int) scene { return newObjects(n, 16).scene() }},
	{"statechurn", 64, func(n int) scene { return tiles(100, 50, n) }},
	{"fill8", 1, func(int) scene { return fill8(screenWidth, screenHeight) }},
	{"lightmap", 1, func(int) scene { return lightmap(screenWidth, screenHeight) }},
	{"skinned", 100, func(n int) scene { return crowd(n, d3d9.VBF_3WEIGHTS) }},
	{"unskinned", 100, func(n int) scene { return crowd(n, d3d9.VBF_DISABLE) }},
	{"compile", 200, func(n int) scene { return tiles(20, 10, n) }},
	{"perpixel", 1, func(int) scene { return newPerPixel(screenWidth, screenHeight, 24, 14).scene() }},
	{"postprocess", 1, func(int) scene { return postProcess(screenWidth, screenHeight) }},
	{"shadercompile", 200, func(n int) scene { return shaderTiles(20, 10, n) }},
}

// growths are timed with n, and again with ten times as many.
var growths = []benchmark{
	{"sprite-draws", 20_000, func(n int) scene { return newSprites(n).scene() }},
	{"object-draws", 500, func(n int) scene { return newObjects(n, 16).scene() }},
	{"shader-draws", 500, func(n int) scene { return shaderTiles(100, n/100, 4) }},
	{"textures", 100, func(n int) scene { return newObjects(5_000, n).scene() }},
	{"cascades", 10, func(n int) scene { return tiles(100, 50, n) }},
	{"shaders", 10, func(n int) scene { return shaderTiles(50, 20, n) }},
}

func namesOf(list []benchmark) []string {
	names := make([]string, len(list))
	for i, b := range list {
		names[i] = b.name
	}
	return names
}

// findScene makes the named benchmark's scene, at so many times its usual count.
func findScene(name string, times int) (scene, error) {
	for _, b := range slices.Concat(benchmarks, growths) {
		if b.name == name {
			return b.scene(times * b.n), nil
		}
	}
	return scene{}, fmt.Errorf("there is no scene %q", name)
}
