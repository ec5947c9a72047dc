package randshader

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// varyings are what a vertex shader gives a pixel shader. Version 3 has them in registers of these numbers.
var varyings = []struct{ usage, output, input string }{
	{"color0", "oD0", "v0"},
	{"color1", "oD1", "v1"},
	{"texcoord0", "oT0", "t0"},
	{"texcoord1", "oT1", "t1"},
	{"texcoord2", "oT2", "t2"},
	{"texcoord3", "oT3", "t3"},
}

const (
	firstCoordinates = 2 // among the varyings
	coordinateSets   = 4
)

func (g *generator) varyingOutput(i int) string {
	if g.version == bytecode.VS30 {
		return fmt.Sprint("o", i)
	}
	return varyings[i].output
}

func (g *generator) varyingInput(i int) string {
	if g.version == bytecode.PS30 {
		return fmt.Sprint("v", i)
	}
	return varyings[i].input
}

func (g *generator) colorInput() string { return g.varyingInput(g.rng.IntN(firstCoordinates)) }

func (g *generator) coordinateInput() string {
	return g.varyingInput(firstCoordinates + g.rng.IntN(coordinateSets))
}

func (g *generator) vertexShader() {
	g.definitions()
	for i, usage := range []string{"color0", "color1", "texcoord0", "texcoord1", "normal", "position"} {
		g.line("dcl_%s v%d", usage, i)
	}
	if g.options.Offset {
		g.line("dcl_position2 v6")
	}
	position, size := "oPos", "oPts"
	if g.version == bytecode.VS30 {
		position, size = "o6", "o7"
		for i, varying := range varyings {
			g.line("dcl_%s o%d", varying.usage, i)
		}
		g.line("dcl_position %s", position)
		if g.options.PointSize {
			g.line("dcl_psize %s", size)
		}
		g.declareSamplers()
	}
	g.line("mov r4, v5")
	if g.options.Offset {
		g.line("add r4.xyz, r4, v6")
	}
	g.line("m4x4 %s, r4, c0", position)
	for i, input := range []string{"v0", "v2", "v4", "v5"} {
		g.load(fmt.Sprint("r", i), input)
	}
	g.indexInputs()
	g.body()

	if g.options.PointSize {
		g.line("mad r4, r1, %s, %s", three, three)
		g.line("add %s, r4.x, %s", size, one)
	}
	if g.version != bytecode.VS30 && g.oneIn(2) {
		g.line("mad oFog, r2.x, %s, %s", half, half)
	}
	g.vertexCoordinates()
	g.line("mad %s, r1, %s, %s", g.varyingOutput(1), half, half)
	g.mix(g.varyingOutput(0))
	g.finish()
}

// vertexCoordinates writes each set with a w near 1, so that it can be projected.
func (g *generator) vertexCoordinates() {
	const sets = coordinateSets / 2
	for set := range sets {
		g.line("mad r4, r%d, %s, v%d", set, eighth, firstCoordinates+set)
		g.line("mad r4.w, r%d, %s, %s", set, quarter, one)
		g.line("mov %s, r4", g.varyingOutput(firstCoordinates+set))
	}
	g.line("mov r4, %s", offCentre)
	if g.version == bytecode.VS30 && g.oneIn(2) {
		g.line("loop aL, %s", twice)
		g.line("    mad r4, r2, %s, r4", quarter)
		g.line("    mov o[aL + %d], r4", firstCoordinates+sets)
		g.line("endloop")
		return
	}
	for set := sets; set < coordinateSets; set++ {
		g.line("mad %s, r%d, %s, r4", g.varyingOutput(firstCoordinates+set), set, half)
	}
}

// indexInputs may add the two colours to the state, by their numbers.
func (g *generator) indexInputs() {
	if g.version.Major() == 3 && g.oneIn(3) {
		g.line("loop aL, %s", twice)
		g.indent++
		g.line("mov r4, v[aL]%s", g.swizzle())
		g.line("mad r0, r4, %s, r0", quarter)
		g.clamp("r0", "r0")
		g.indent--
		g.line("endloop")
	}
}

func (g *generator) pixelShader() {
	g.definitions()
	if g.options.Depth {
		g.line("def %s, 1024, 0.37, %v, 0.5", depthSteps, 0.25/1024)
	}
	for i, varying := range varyings {
		declaration := "dcl"
		if g.version == bytecode.PS30 {
			declaration += "_" + varying.usage
		}
		if i >= firstCoordinates {
			declaration += g.sometimes(8, "_centroid")
		}
		g.line("%s %s", declaration, g.varyingInput(i))
	}
	usesPlace := g.version == bytecode.PS30 && g.oneIn(3)
	if usesPlace {
		g.line("dcl vPos.xy")
		g.line("dcl vFace")
	}
	g.declareSamplers()

	g.line("mov_sat r0, v0")
	g.line("mov_sat r1, v1")
	g.load("r2", g.coordinateInput())
	g.load("r3", g.coordinateInput())
	if usesPlace {
		// An eighth of a whole number is exact.
		g.line("mul r4.xy, vPos, %s", eighth)
		g.line("frc r1.xy, r4")
		g.line("cmp r1.z, vFace, %s, -%s", half, half)
	}
	g.indexInputs()
	g.body()

	for target := 1; target < g.options.Targets; target++ {
		g.line("mad r4, r%d, %s, %s", target, half, half)
		g.line("mov oC%d, r4", target)
	}
	if g.options.Depth && g.oneIn(2) {
		g.depth()
	}
	g.mix("oC0")
	g.finish()
}

// depth writes one in steps. An input that is the same at every corner still differs in its last bits from pixel to
// pixel, and those bits would otherwise choose between the triangles that share it.
func (g *generator) depth() {
	g.line("mad r4, r2, %s.x, %[1]s.y", depthSteps)
	g.line("frc r5, r4")
	g.line("sub r4, r4, r5")
	g.line("mad r4, r4, %s.z, %[1]s.w", depthSteps)
	g.line("mov oDepth, r4%s", g.component())
}
