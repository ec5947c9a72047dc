package agree

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/randshader"
	"github.com/cascade9/cascade9/internal/driver"
)

// A version that is listed twice is twice as likely.
var (
	vertexVersions = []bytecode.Version{bytecode.VS11, bytecode.VS20, bytecode.VS2x, bytecode.VS30, bytecode.VS30}
	pixelVersions  = []bytecode.Version{
		bytecode.PS11, bytecode.PS12, bytecode.PS13, bytecode.PS14, bytecode.PS14,
		bytecode.PS20, bytecode.PS20, bytecode.PS2x, bytecode.PS2x, bytecode.PS30, bytecode.PS30, bytecode.PS30,
	}
)

// shading is what a look has in place of fixed function.
type shading struct {
	vertex, pixel bool
	camera        string   // the view times the projection, for a vertex shader
	constants     []func() // the knobs that set them
}

// chooseShaders gives a look a shader on one side or on both, and a vertex format.
func (w *writer) chooseShaders() {
	w.shading = pick(w, shading{vertex: true}, shading{pixel: true}, shading{vertex: true, pixel: true})
	w.chooseVertexFormat()
	// Transformed vertices skip the shader, and without a declaration there is one stream and no instancing.
	for w.shading.vertex && w.vertices.transformed && w.chance(0.9) || !w.vertices.declared && w.chance(0.3) {
		w.chooseVertexFormat()
	}
	if f := &w.vertices; len(f.streams) > 1 && w.chance(0.7) {
		f.perInstance = f.streams[len(f.streams)-1]
		w.value(func() {
			w.call("SetStreamSourceFreq", f.perInstance, fmt.Sprint("D3DSTREAMSOURCE_INSTANCEDATA | ", pick(w, 1, 1, 1, 2, 3)))
		})
		if w.shading.vertex {
			f.elements = append(f.elements, element{"POSITION", 2, "FLOAT3", f.perInstance, func(point) []float64 {
				return w.floats(3, -0.3, 0.3)
			}})
		}
	}
}

// instances returns the line, if a look needs one, that says how often a mesh is drawn. The stream
// of instances holds an element for each of the mesh's vertices.
func (w *writer) instances(m mesh) []string {
	if w.vertices.perInstance == 0 {
		return nil
	}
	count := w.count(1, min(len(m.vertices), 5))
	return []string{apply("SetStreamSourceFreq", 0, fmt.Sprint("D3DSTREAMSOURCE_INDEXEDDATA | ", count)) + ";"}
}

func (w *writer) vertexShader() {
	version := pick(w, vertexVersions...)
	options := randshader.Options{PointSize: w.chance(0.5), Offset: w.vertices.perInstance != 0}
	if version == bytecode.VS30 {
		options.Textures = w.shaderTextures(func(n int) any { return fmt.Sprint("D3DVERTEXTEXTURESAMPLER", n) })
	}
	w.bindShader("Vertex", version, options)
	w.shading.camera = w.viewMatrix() + " * " + w.projectionMatrix()
	w.value(func() { w.place(w.worldMatrix()) })
	w.shaderConstants("Vertex", matrixRegisters)
}

const matrixRegisters = 4

// place gives the vertex shader its matrix.
func (w *writer) place(world string) {
	w.call("SetVertexShaderConstantF", 0, apply("Transpose", world+" * "+w.shading.camera), matrixRegisters)
}

func (w *writer) pixelShader() {
	options := randshader.Options{Depth: w.chance(0.3), Targets: w.count(1, 1+len(w.moreTargets))}
	if len(w.moreTargets) > 0 && w.chance(0.6) {
		options.Targets = driver.Targets
	}
	options.Textures = w.shaderTextures(func(n int) any { return n })
	w.bindShader("Pixel", pick(w, pixelVersions...), options)
	w.shaderConstants("Pixel", 0)
	for n := range randshader.Samplers {
		w.bumpStates(n)
		w.divisibleCoordinates(n)
	}
	w.wrapping()
}

// divisibleCoordinates gives a stage a w that is 0 or far from it, since a shader may divide by it.
func (w *writer) divisibleCoordinates(n int) {
	lines, knobs := len(w.lines), len(w.values)
	for !w.coordinates(n) {
		w.lines, w.values = w.lines[:lines], w.values[:knobs]
	}
}

// shaderTextures binds most of a shader's samplers, and returns the types to declare. Those need not
// be right, since the texture decides.
func (w *writer) shaderTextures(sampler func(n int) any) (types [randshader.Samplers]bytecode.TextureType) {
	byShape := map[driver.Shape]bytecode.TextureType{
		driver.Flat: bytecode.Texture2D, driver.Cube: bytecode.TextureCube, driver.Volume: bytecode.TextureVolume,
	}
	for n := range types {
		if w.chance(0.93) {
			types[n] = byShape[w.bindTexture(sampler(n), w.chance(0.1))]
		}
	}
	return types
}

// bindShader now and then makes two, which take turns. The side is "Vertex" or "Pixel".
func (w *writer) bindShader(side string, version bytecode.Version, options randshader.Options) {
	choices := repeat(pick(w, 1, 1, 1, 1, 2), func(int) string {
		assembly := "R\"(\n" + randshader.New(w.Rand, version, options) + ")\""
		name := w.define("shader", "Create"+side+"Shader", apply("AssembleShader", assembly))
		// Each instruction is a line of its own, so that shrinking can drop it.
		last := len(w.lines) - 1
		w.lines = slices.Replace(w.lines, last, last+1, strings.Split(w.lines[last], "\n")...)
		return name
	})
	bind := func() { w.call("Set"+side+"Shader", pick(w, choices...)) }
	if len(choices) == 1 {
		bind()
		return
	}
	w.value(bind)
}

// shaderConstants sets the registers from one on, and makes knobs that set some of them again.
func (w *writer) shaderConstants(side string, firstFloat int) {
	call := "Set" + side + "ShaderConstant"
	floats := func(from, to int) {
		c := randshader.NewConstants(w.Rand)
		values := repeat(4*(to-from), func(i int) float64 { return float64(c.Floats[from+i/4][i%4]) })
		w.call(call+"F", from, values, to-from)
	}
	const floatCount = len(randshader.Constants{}.Floats)
	someFloats := func() {
		from := pick(w, firstFloat, w.count(firstFloat, floatCount-1))
		floats(from, w.count(from+1, floatCount))
	}
	integers := func() {
		c := randshader.NewConstants(w.Rand)
		w.call(call+"I", 0, list(repeat(len(c.Ints), func(i int) string { return list(c.Ints[i][:]...) })...), len(c.Ints))
		w.call(call+"B", 0, list(c.Bools[:]...), len(c.Bools))
	}
	floats(firstFloat, floatCount)
	integers()
	w.shading.constants = append(w.shading.constants, someFloats, someFloats, integers)
}

// changeConstants is called between draws.
func (w *writer) changeConstants() {
	if len(w.shading.constants) > 0 && w.chance(0.6) {
		pick(w, w.shading.constants...)()
	}
}

// bindMoreTargets fills some of the slots after the back buffer's.
func (w *writer) bindMoreTargets() {
	for slot := 1; slot < driver.Targets; slot++ {
		if w.chance(0.7) {
			format := w.oneOf("D3DFMT_", "A8R8G8B8 A8R8G8B8 X8R8G8B8 A2R10G10B10 A16B16G16R16F A32B32G32R32F")
			name := w.define("target", "CreateRenderTarget", w.width, w.height, format)
			w.call("SetRenderTarget", slot, name)
			w.moreTargets = append(w.moreTargets, name)
		}
	}
}

// showMoreTargets copies a band of each to the back buffer, which keeps the first band for itself.
func (w *writer) showMoreTargets() {
	height := w.height / (1 + len(w.moreTargets))
	for i, name := range w.moreTargets {
		band := list(0, (i+1)*height, w.width, (i+2)*height)
		w.call("StretchRect", name, band, "BackBuffer", band, "D3DTEXF_NONE")
	}
}
