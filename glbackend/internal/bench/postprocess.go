//go:build cgo

package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const (
	bloomLevels = 4
	bloomLamps  = 48
	blurTaps    = 9
)

const squareVertexShader = `
vs_3_0
dcl_position v0
dcl_texcoord v1
dcl_position o0
dcl_texcoord o1
m4x4 o0, v0, c0
mov o1, v1
`

// copyShader multiplies a texture by c0.
const copyShader = `
ps_3_0
dcl_texcoord v0
dcl_2d s0
texld r0, v0, s0
mul oC0, c0, r0
`

// lampShader draws a spot of the colour c0, which fades to nothing at the square's sides.
const lampShader = `
ps_3_0
def c1, -0.5, -4, 1, 0
dcl_texcoord v0
add r0.xy, v0, c1.x
dp2add r0.z, r0, r0, c1.w
mad_sat r0.z, r0.z, c1.y, c1.z
mul r1, c0, r0.z
mul oC0, r1, r0.z
`

// glareShader keeps the colour of what is brighter than white, and the amount by which it is.
const glareShader = `
ps_3_0
def c1, 1, 0, 0, 0
dcl_texcoord v0
dcl_2d s0
texld r0, v0, s0
max r1.x, r0.x, r0.y
max r1.x, r1.x, r0.z
max r1.x, r1.x, c1.x
rcp r1.x, r1.x
mad oC0, r0, -r1.x, r0
`

// blurShader reads i0 texels that are c0.xy apart, from c0.z steps before the pixel. The weights follow
// a bell curve of steepness c0.w, and are summed in alpha.
const blurShader = `
ps_3_0
def c1, 0, 1, 0, 0
dcl_texcoord v0
dcl_2d s0
mov r0, c1.x
mov r3.x, -c0.z
rep i0
	mad r1.xy, c0, r3.x, v0
	texld r2, r1, s0
	mov r2.w, c1.y
	mul r3.y, r3.x, c0.w
	mul r3.y, r3.y, r3.x
	exp r3.y, -r3.y
	mad r0, r3.y, r2, r0
	add r3.x, c1.y, r3.x
endrep
rcp r3.y, r0.w
mul oC0, r3.y, r0
`

// toneShader adds four blurs to the scene with the weights in c0, and maps each channel x to x / (x + 0.6).
const toneShader = `
ps_3_0
def c1, 0.6, 1, 0, 0
dcl_texcoord v0
dcl_2d s0
dcl_2d s1
dcl_2d s2
dcl_2d s3
dcl_2d s4
texld r0, v0, s0
texld r1, v0, s1
texld r2, v0, s2
texld r3, v0, s3
texld r4, v0, s4
mad r0, c0.x, r1, r0
mad r0, c0.y, r2, r0
mad r0, c0.z, r3, r0
mad r0, c0.w, r4, r0
add r5, r0, c1.x
rcp r5.x, r5.x
rcp r5.y, r5.y
rcp r5.z, r5.z
mul oC0.xyz, r0, r5
mov oC0.w, c1.y
`

// A bloomDraw is one square through one pixel shader.
type bloomDraw struct {
	target   *d3d9.Surface
	shader   *d3d9.PixelShader
	sources  []*d3d9.Texture
	placing  []mgl32.Vec4
	constant []mgl32.Vec4
	added    bool // to what the target holds
}

// pass returns the draw that covers the target.
func (t target) pass(shader *d3d9.PixelShader, constant mgl32.Vec4, sources ...*d3d9.Texture) bloomDraw {
	whole := box{0, 0, float32(t.width), float32(t.height)}
	return bloomDraw{
		target:   t.surface,
		shader:   shader,
		sources:  sources,
		placing:  registers(whole.placing(t.width, t.height)),
		constant: []mgl32.Vec4{constant},
	}
}

func (t target) lamps(shader *d3d9.PixelShader) []bloomDraw {
	random := rand.New(rand.NewPCG(4, 4))
	width, height := float32(t.width), float32(t.height)
	draws := make([]bloomDraw, bloomLamps)
	for i := range draws {
		side := height * (0.025 + 0.05*random.Float32())
		spot := box{(width - side) * random.Float32(), (height - side) * random.Float32(), side, side}
		power := 5 + 10*random.Float32()
		draws[i] = t.pass(shader, vector(hue(i)).Mul(power))
		draws[i].placing = registers(spot.placing(t.width, t.height))
		draws[i].added = true
	}
	return draws
}

// bloomDraws makes the resources of a frame of bloom, and lists its draws.
func (st *stage) bloomDraws(width, height int) []bloomDraw {
	const steepness = math.Log2E / 8 // a standard deviation of two texels
	copier := st.pixelShader(copyShader)
	blur := st.pixelShader(blurShader)

	lit := st.floatTarget(width, height)
	backdrop := st.textures(patterns(1, 128), 1)[0]
	draws := []bloomDraw{lit.pass(copier, mgl32.Vec4{0.2, 0.3, 0.4, 1}, backdrop)}
	draws = append(draws, lit.lamps(st.pixelShader(lampShader))...)

	results := []*d3d9.Texture{lit.texture}
	shrinker := st.pixelShader(glareShader)
	for level := 1; level <= bloomLevels; level++ {
		small := st.floatTarget(width>>level, height>>level)
		halfway := st.floatTarget(small.width, small.height)
		draws = append(draws,
			small.pass(shrinker, mgl32.Vec4{1, 1, 1, 1}, results[level-1]),
			halfway.pass(blur, mgl32.Vec4{1 / float32(small.width), 0, blurTaps / 2, steepness}, small.texture),
			small.pass(blur, mgl32.Vec4{0, 1 / float32(small.height), blurTaps / 2, steepness}, halfway.texture))
		results = append(results, small.texture)
		shrinker = copier
	}

	screen := target{surface: st.dev.GetBackBuffer(), width: width, height: height}
	return append(draws, screen.pass(st.pixelShader(toneShader), mgl32.Vec4{0.25, 0.35, 0.5, 0.8}, results...))
}

// postProcess measures changes of target, and fill rate in shaders. It draws lamps in 16-bit floats, blurs their
// glare at four sizes, and maps the sum to the screen: 14 passes in all.
func postProcess(width, height int) scene {
	return scene{width: width, height: height, build: func(st *stage) func() {
		draws := st.bloomDraws(width, height)
		square := unitSquare().upload(st)
		st.bindMesh(&square)
		st.SetFVF(d3dx.ShapeFVF)
		st.SetVertexShader(st.vertexShader(squareVertexShader))
		st.SetPixelShaderConstantI(0, [][4]int32{{blurTaps}})
		st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
		st.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_ONE)
		for sampler := range 1 + bloomLevels {
			st.filter(sampler, d3d9.TEXF_NONE)
			st.SetSamplerState(sampler, d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_CLAMP)
			st.SetSamplerState(sampler, d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP)
		}
		return func() {
			for i := range draws {
				draws[i].run(st, &square)
			}
		}
	}}
}

func (d *bloomDraw) run(st *stage, square *buffers) {
	st.SetRenderTarget(0, d.target)
	st.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, d.added)
	st.SetPixelShader(d.shader)
	st.SetVertexShaderConstantF(0, d.placing)
	st.SetPixelShaderConstantF(0, d.constant)
	for sampler, source := range d.sources {
		st.SetTexture(sampler, source)
	}
	st.drawMesh(square)
	// A source may be the next target.
	for sampler := range d.sources {
		st.SetTexture(sampler, nil)
	}
}
