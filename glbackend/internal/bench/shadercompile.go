//go:build cgo

package main

import (
	"math/rand/v2"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// A recipe makes many shaders of one version: a head, some steps chosen by chance, and a tail. Each step changes
// the colour in r0 by way of the constant $c. It keeps r0 from 0 to 1, and depends on what r0 was, so that a
// compiler can drop nothing.
type recipe struct {
	head, tail   string
	steps        []string
	fewest, most int
}

// stepConstants are the registers that $c stands for, in both kinds of shader.
var stepConstants = []string{"c4", "c5", "c6", "c7"}

// stepValues all lie well away from the 0.5 that branches compare them with.
var stepValues = []mgl32.Vec4{
	{0.7, 0.3, 0.2, 0.6},
	{0.2, 0.8, 0.4, 0.3},
	{0.3, 0.4, 0.8, 0.7},
	{0.6, 0.6, 0.3, 0.4},
}

const vertexInputs = `
def c8, 0.5, 1, 0, 0.25
dcl_position v0
dcl_normal v1
dcl_texcoord v2
`

var vertexSteps = []string{
	"mul r1, r0, $c\n mad r0, r1, c8.x, c8.w",
	"sub r1, c8.y, r0.yzxw\n mul r0, r1, $c",
	"dp3 r1.w, -v1, $c\n max r1.w, r1.w, c8.z\n mul r1.w, r1.w, c8.w\n mad r0, r0, c8.x, r1.w",
	"add r1, r0, $c\n dp4 r2.w, r1, r1\n rsq r2.w, r2.w\n mul r0, r1, r2.w",
	"mul r1, v2.xyxy, $c\n add r1, r1, r0\n mul r0, r1, c8.x",
}

func vertexRecipe(version string) recipe {
	return recipe{
		head:   version + vertexInputs + "m4x4 oPos, v0, c0\n mov oT0.xy, v2\n mov oT1.xy, v2\n mov r0, c4",
		tail:   "mov oD0, r0",
		steps:  vertexSteps,
		fewest: 3,
		most:   8,
	}
}

var vertex30 = recipe{
	head: "vs_3_0" + vertexInputs + `dcl_position o0
		dcl_texcoord o1.xy
		dcl_color o2
		m4x4 o0, v0, c0
		mov o1.xy, v2
		mov r0, c4`,
	tail:   "mov o2, r0",
	steps:  vertexSteps,
	fewest: 3,
	most:   8,
}

var pixel11 = recipe{
	head: "ps_1_1\n tex t0\n tex t1\n lrp r0, t1.a, v0, t0",
	steps: []string{
		"lrp r0, $c, r0, t1",
		"mad_sat r0, r0, t0, $c",
		"add_d2 r0, 1-r0, $c",
		"mul_x2_sat r0, r0, $c",
	},
	fewest: 3,
	most:   5,
}

var pixel14 = recipe{
	head: "ps_1_4\n texld r1, t0\n texld r2, t1\n lrp r0, r2.a, v0, r1",
	steps: []string{
		"lrp r0, $c, r0, r2",
		"mad_sat r0, r0, r1.g, $c",
		"add_d2 r0, 1-r0, $c",
		"mul_x2_sat r0, r0, $c",
	},
	fewest: 4,
	most:   6,
}

// From version 2 on, r1 and r2 hold texels and r3 holds numbers.
const pixelStart = `
dcl_2d s0
dcl_2d s1
texld r1, $uv, s0
texld r2, $uv, s1
mov r3, c8
mad r0, v0, r3.x, r3.w
mul r0, r0, r1
add_sat r0, r0, r0`

var pixelSteps = []string{
	"lrp r4, $c, r0, r2\n mov r0, r4.zxyw",
	"mul r4, r1, $c\n mad r0, r0, r3.x, r4\n min r0, r0, r3.y",
	"sub r4, r3.y, r0\n mad r0, -r4, $c, r3.y",
	"dp3_sat r4.w, r2, $c\n pow r5.w, r4.w, r3.z\n lrp r4, r3.w, r5.w, r0\n mov r0, r4",
	"mad r4.xyz, r0, r0, $c\n nrm r0.xyz, r4",
	"sub r4, r0, $c\n abs r4, r4\n mad r0, r4, r3.x, r3.w",
}

var pixel20 = recipe{
	head:   "ps_2_0\n def c8, 0.5, 1, 3, 0.25\n dcl v0\n dcl t0.xy" + strings.ReplaceAll(pixelStart, "$uv", "t0"),
	tail:   "mov oC0, r0",
	steps:  pixelSteps,
	fewest: 6,
	most:   14,
}

var pixel30 = recipe{
	head: "ps_3_0\n def c8, 0.5, 1, 3, 0.25\n dcl_color v0\n dcl_texcoord v1.xy" +
		strings.ReplaceAll(pixelStart, "$uv", "v1"),
	tail: "mov oC0, r0",
	steps: append([]string{
		"rep i0\n mul r4, r2, $c\n mad_sat r0, r0.yzxw, r3.x, r4\n endrep",
		"if_lt $c.y, r3.x\n sub r0, r3.y, r0\n else\n mul r0, r0, r1\n add_sat r0, r0, r3.w\n endif",
	}, pixelSteps...),
	fewest: 10,
	most:   24,
}

// shaderMix gives the versions of every ten pairs.
var shaderMix = []struct{ vertex, pixel recipe }{
	{vertexRecipe("vs_1_1"), pixel11},
	{vertexRecipe("vs_2_0"), pixel20},
	{vertex30, pixel30},
	{vertexRecipe("vs_2_0"), pixel20},
	{vertexRecipe("vs_2_0"), pixel20},
	{vertexRecipe("vs_1_1"), pixel14},
	{vertex30, pixel30},
	{vertexRecipe("vs_2_0"), pixel20},
	{vertex30, pixel30},
	{vertexRecipe("vs_2_0"), pixel20},
}

// A shaderWriter never writes the same shader twice.
type shaderWriter struct {
	random  *rand.Rand
	written map[string]bool
}

func (w shaderWriter) write(r recipe) string {
	for {
		lines := []string{r.head}
		for range r.fewest + w.random.IntN(r.most-r.fewest+1) {
			step := r.steps[w.random.IntN(len(r.steps))]
			constant := stepConstants[w.random.IntN(len(stepConstants))]
			lines = append(lines, strings.ReplaceAll(step, "$c", constant))
		}
		source := strings.Join(append(lines, r.tail), "\n")
		if !w.written[source] {
			w.written[source] = true
			return source
		}
	}
}

type shaderPair struct {
	vertex *d3d9.VertexShader
	pixel  *d3d9.PixelShader
}

// shaderTiles draws squares of 8 pixels, each with the next of so many pairs of shaders. They are created
// beforehand, as while a game loads.
func shaderTiles(columns, rows, pairCount int) scene {
	const side = 8
	width, height := side*columns, side*rows
	return scene{width: width, height: height, build: func(st *stage) func() {
		writer := shaderWriter{rand.New(rand.NewPCG(5, 5)), map[string]bool{}}
		pairs := make([]shaderPair, pairCount)
		for i := range pairs {
			recipes := shaderMix[i%len(shaderMix)]
			pairs[i].vertex = st.vertexShader(writer.write(recipes.vertex))
			pairs[i].pixel = st.pixelShader(writer.write(recipes.pixel))
		}
		placings := make([][]mgl32.Vec4, columns*rows)
		for i := range placings {
			tile := box{float32(i % columns * side), float32(i / columns * side), side, side}
			placings[i] = registers(tile.placing(width, height))
		}
		for sampler, texture := range st.textures(patterns(2, side), 1) {
			st.SetTexture(sampler, texture)
			st.filter(sampler, d3d9.TEXF_NONE)
		}
		square := unitSquare().upload(st)
		st.bindMesh(&square)
		st.SetFVF(d3dx.ShapeFVF)
		st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
		st.SetVertexShaderConstantF(4, stepValues)
		st.SetPixelShaderConstantF(4, stepValues)
		st.SetPixelShaderConstantI(0, [][4]int32{{2}})
		return func() {
			for i, placing := range placings {
				pair := pairs[i%len(pairs)]
				st.SetVertexShader(pair.vertex)
				st.SetPixelShader(pair.pixel)
				st.SetVertexShaderConstantF(0, placing)
				st.drawMesh(&square)
			}
		}
	}}
}
