package agree

import (
	"math/rand/v2"
	"slices"
)

// family is a kind of scene. A seed stands for one scene of each.
type family int

const (
	fixedFunction family = iota
	withShaders
)

// generate returns the lines of a random scene.
func generate(r *rand.Rand, f family) []string {
	w := &writer{Rand: r, family: f}
	width, height := pick(w, 64, 64, 48, 57), pick(w, 64, 48, 48, 41)
	w.call("Target", width, height)
	w.call("defaults = CreateStateBlock", "D3DSBT_ALL")
	if w.chance(0.15) {
		w.renderToTexture(width, height)
	}
	w.width, w.height = width, height
	if f == withShaders && w.chance(0.15) {
		w.bindMoreTargets()
	}
	w.background()
	if w.chance(0.3) {
		w.swarm()
	} else {
		for range pick(w, 1, 1, 1, 2) {
			w.look()
			w.largeDraws(w.count(1, 5))
		}
	}
	w.showMoreTargets()
	return w.lines
}

// look starts from the default states and sets up the whole pipeline.
func (w *writer) look() {
	w.call("Apply", "defaults")
	w.values, w.modes = nil, nil
	if w.family == withShaders {
		w.chooseShaders()
	} else {
		w.chooseVertexFormat()
	}
	w.transforms()
	w.lighting()
	if w.shading.vertex {
		w.vertexShader()
	}
	if w.shading.pixel {
		w.pixelShader()
	} else {
		w.cascade()
	}
	w.fog()
	w.rasterizer()
	w.outputMerger()
	w.declareVertices()
}

func (w *writer) background() {
	w.call("Clear", 0, "NULL", "D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER | D3DCLEAR_STENCIL", w.color(), 1.0, w.IntN(3))
	for range w.IntN(3) {
		w.clear()
	}
}

func (w *writer) clear() {
	flags := w.oneOf("D3DCLEAR_", "TARGET ZBUFFER STENCIL") + " | " + w.oneOf("D3DCLEAR_", "TARGET ZBUFFER STENCIL")
	w.call("Clear", 1, list(w.rectangle(0.3)), flags, w.color(), w.between(0.3, 1), pick(w, 0, 1, 2, 255))
}

// rectangle returns one whose sides are at least that share of the target's.
func (w *writer) rectangle(share float64) string {
	x, y, width, height := w.area(share)
	return list(x, y, x+width, y+height)
}

func (w *writer) area(share float64) (x, y, width, height int) {
	width = w.count(1+int(share*float64(w.width)), w.width)
	height = w.count(1+int(share*float64(w.height)), w.height)
	return w.count(0, w.width-width), w.count(0, w.height-height), width, height
}

// renderToTexture draws a picture that the rest of the scene is likely to sample.
func (w *writer) renderToTexture(maxWidth, maxHeight int) {
	w.width, w.height = min(maxWidth, pick(w, 16, 32, 23)), min(maxHeight, pick(w, 16, 32, 19))
	format := w.oneOf("D3DFMT_", `A8R8G8B8 A8R8G8B8 A8R8G8B8 A8R8G8B8 X8R8G8B8 A8B8G8R8 X8B8G8R8 R5G6B5 X1R5G5B5 A1R5G5B5 A4R4G4B4
		X4R4G4B4 A2R10G10B10 A2B10G10R10 G16R16 A16B16G16R16 R16F G16R16F A16B16G16R16F R32F G32R32F A32B32G32R32F`)
	name := w.define("target", "CreateTexture", w.width, w.height, 1, "D3DUSAGE_RENDERTARGET", format, "D3DPOOL_DEFAULT")
	w.call("SetRenderTarget", 0, name)
	w.background()
	w.look()
	w.largeDraws(w.count(1, 2))
	w.call("Apply", "defaults")
	w.call("SetRenderTarget", 0, "BackBuffer")
	w.textures = []texture{{name: name, drawn: true}}
}

// change turns a few knobs, and now and then rewrites a texture or clears something.
func (w *writer) change() {
	for range w.count(0, 4) {
		pick(w, w.values...)()
	}
	if w.chance(0.15) {
		pick(w, w.modes...)()
	}
	if w.chance(0.2) {
		w.rewriteTexture()
	}
	if w.chance(0.1) {
		w.clear()
	}
}

// largeDraws draws meshes that each cover much of the target, some of them in two passes.
func (w *writer) largeDraws(n int) {
	var m mesh
	for i := range n {
		if i > 0 {
			w.change()
			w.changeConstants()
		}
		if i == 0 || w.chance(0.7) {
			m = w.mesh(patch{size: 1.1 - 0.12*float64(i)}, 0.25)
		}
		pick(w, w.drawFromMemory, w.drawFromBuffers)(m)
	}
}

// swarm makes many small draws that differ in little, for the backend to merge, instance and
// reorder. They lie in the cells of a grid, apart, touching or overlapping.
func (w *writer) swarm() {
	w.look()
	var recurring [][][]string // by knob and position, the lines that set it
	for range w.count(0, 3) {
		knob := pick(w, w.values...)
		if w.chance(0.2) {
			knob = pick(w, w.modes...)
		}
		recurring = append(recurring, repeat(w.count(2, 3), func(int) []string { return w.aside(knob) }))
	}
	side := w.count(3, 8)
	size := pick(w, 0.5, 0.7, 0.9, 1, 1.6) / float64(side)
	draw := pick(w, w.movedMesh, w.movedMesh, w.freshMeshes, w.streamedMeshes)(size)
	cells := slices.Concat(w.Perm(side*side), w.Perm(side * side)[:w.IntN(side*side)])
	for _, cell := range cells {
		for _, positions := range recurring {
			if w.chance(0.6) {
				w.lines = append(w.lines, pick(w, positions...)...)
			}
		}
		if w.chance(0.03) {
			w.change()
		}
		w.changeConstants()
		centre := func(i int) float64 { return float64(2*i+1)/float64(side) - 1 }
		draw(patch{x: centre(cell % side), y: centre(cell / side), size: size})
	}
}

// movedMesh draws one or two meshes again and again from their buffers, placed by matrices.
func (w *writer) movedMesh(size float64) func(patch) {
	if w.vertices.transformed || len(w.vertices.palette) > 4 {
		return w.streamedMeshes(size)
	}
	meshes := repeat(w.count(1, 2), func(int) storedMesh { return w.store(w.mesh(patch{size: size}, 0.6)) })
	return func(at patch) {
		for _, index := range w.vertices.palette {
			turn := apply("RotationZ", w.around(0.3))
			world := turn + " * " + apply("Translation", at.x, at.y, w.around(0.2))
			if w.shading.vertex {
				w.place(world)
			} else {
				w.call("SetTransform", apply("D3DTS_WORLDMATRIX", index), world)
			}
		}
		w.drawStored(pick(w, meshes...))
	}
}

func (w *writer) freshMeshes(float64) func(patch) {
	return func(at patch) { w.drawFromMemory(w.mesh(at, 0.05)) }
}

func (w *writer) streamedMeshes(float64) func(patch) {
	r := w.newRing()
	dense := pick(w, 0.05, 0.05, 0.9)
	return func(at patch) { w.drawFromRing(r, w.mesh(at, dense)) }
}
