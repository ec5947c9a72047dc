//go:build cgo

package main

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const bumpVertexShader = `
vs_2_0
// c0 to c3 lead to the screen, and c4 to c6 to the world.
dcl_position v0
dcl_normal v1
dcl_texcoord v2
dcl_tangent v3
m4x4 oPos, v0, c0
mov oT0.xy, v2
m4x3 oT1.xyz, v0, c4
m3x3 r0.xyz, v3, c4
m3x3 r1.xyz, v1, c4
crs r2.xyz, r1, r0
mov oT2.xyz, r0
mov oT3.xyz, r2
mov oT4.xyz, r1
`

const bumpPixelShader = `
ps_2_0
// c0 is the paint, c1 the gloss and its power, and c2 to c7 are bumpLighting.
def c8, 2, -1, 1, 0
dcl t0.xy
dcl t1.xyz
dcl t2.xyz
dcl t3.xyz
dcl t4.xyz
dcl_2d s0
dcl_2d s1
texld r0, t0, s0
texld r1, t0, s1

// r2 is the normal, and r3 the line of sight mirrored in the surface.
mad r1.xyz, r1, c8.x, c8.y
mul r3.xyz, r1.x, t2
mad r3.xyz, r1.y, t3, r3
mad r3.xyz, r1.z, t4, r3
nrm r2.xyz, r3
sub r4.xyz, c2, t1
nrm r3.xyz, r4
dp3 r4.w, r2, r3
mul r4.w, r4.w, c8.x
mad r3.xyz, r2, r4.w, -r3

// The sun. r5 gathers diffuse light, and r6 highlights.
dp3_sat r4.w, r2, c3
mul r7.xyz, r4.w, c4
add r5.xyz, r7, c7
dp3_sat r4.w, r3, c3
pow r8.w, r4.w, c1.w
mul r6.xyz, r7, r8.w

// The lamp, which fades with distance.
sub r4.xyz, c5, t1
dp3 r9.w, r4, r4
mul r9.w, r9.w, c5.w
add r9.w, r9.w, c8.z
rcp r9.w, r9.w
nrm r9.xyz, r4
dp3_sat r4.w, r2, r9
mul r4.w, r4.w, r9.w
mul r7.xyz, r4.w, c6
add r5.xyz, r5, r7
dp3_sat r4.w, r3, r9
pow r8.w, r4.w, c1.w
mad r6.xyz, r7, r8.w, r6

mul r0, r0, c0
mul r0.xyz, r0, r5
mad r0.xyz, r6, c1, r0
mov oC0, r0
`

type bumpVertex struct {
	position, normal mgl32.Vec3
	uv               mgl32.Vec2
	tangent          mgl32.Vec3
}

var bumpElements = []d3d9.VertexElement{
	{Offset: 0, Type: d3d9.DECLTYPE_FLOAT3, Usage: d3d9.DECLUSAGE_POSITION},
	{Offset: 12, Type: d3d9.DECLTYPE_FLOAT3, Usage: d3d9.DECLUSAGE_NORMAL},
	{Offset: 24, Type: d3d9.DECLTYPE_FLOAT2, Usage: d3d9.DECLUSAGE_TEXCOORD},
	{Offset: 32, Type: d3d9.DECLTYPE_FLOAT3, Usage: d3d9.DECLUSAGE_TANGENT},
}

// A bumpObject holds its constants ready to be set.
type bumpObject struct {
	matrices             []mgl32.Vec4 // four rows that lead to the screen, then three to the world
	material             []mgl32.Vec4 // the paint, then the gloss with its power in w
	mesh, paint, normals int
}

// perPixel is a typical frame of a game with shaders: normal-mapped balls and rings before a wall, under two
// lights. Each has its own constants, and neighbours seldom share a mesh and both textures.
type perPixel struct {
	width, height   int
	list            []bumpObject
	meshes          []mesh[bumpVertex]
	paints, normals []*image.NRGBA
	lighting        []mgl32.Vec4
}

// newPerPixel stands objects in a grid, one unit apart, which fills the picture's height.
func newPerPixel(width, height, columns, rows int) perPixel {
	const (
		ball = iota
		ring
		wall
	)
	down := float32(rows)
	across := down * float32(width) / float32(height)
	camera := d3dx.Multiply(facing(across, down))
	p := perPixel{
		width:  width,
		height: height,
		meshes: []mesh[bumpVertex]{
			ball: turned(0, 0.5, 0.5),
			ring: turned(0.35, 0.2, 1),
			wall: bumpWall(across, down),
		},
		paints:   patterns(8, 64),
		normals:  ripples(4, 128),
		lighting: bumpLighting(across, down),
	}

	random := rand.New(rand.NewPCG(3, 3))
	add := func(mesh int, world mgl32.Mat4, paint d3d9.ColorValue) {
		gloss := 0.3 + 0.4*random.Float32()
		power := 4 + 12*random.Float32()
		p.list = append(p.list, bumpObject{
			matrices: append(registers(d3dx.Multiply(world, camera)), registers(world)[:3]...),
			material: []mgl32.Vec4{vector(paint), {gloss, gloss, gloss, power}},
			mesh:     mesh,
			paint:    random.IntN(len(p.paints)),
			normals:  random.IntN(len(p.normals)),
		})
	}
	left := (across - float32(columns)) / 2
	for i := range columns * rows {
		turn := d3dx.RotationYawPitchRoll(random.Float32()-0.5, 0.8+1.5*random.Float32(), 0)
		place := mgl32.Translate3D(left+float32(i%columns)+0.5, float32(i/columns)+0.5, 0)
		add(random.IntN(wall), d3dx.Multiply(turn, place), hue(i))
	}
	add(wall, mgl32.Translate3D(0, 0, 1), d3d9.ColorValue{R: 0.5, G: 0.5, B: 0.5, A: 1})
	return p
}

func bumpLighting(across, down float32) []mgl32.Vec4 {
	const lampFading = 0.02
	return []mgl32.Vec4{
		eyeFacing(across, down).Vec4(1),
		sunDirection.Mul(-1).Vec4(0),
		{0.8, 0.8, 0.7, 0}, // the sun's colour
		{0.75 * across, 0.3 * down, -4, lampFading},
		{1.2, 0.7, 0.4, 0},  // the lamp's colour
		{0.2, 0.2, 0.25, 0}, // ambient light
	}
}

// turned sweeps an arc of so many turns round the y axis, with its centre at a distance from the axis.
func turned(distance, radius, turns float32) mesh[bumpVertex] {
	return sheet(25, 13, func(u, v float32) bumpVertex {
		outward := mgl32.Vec3{cos(u), 0, sin(u)}
		normal := outward.Mul(sin(v * turns)).Add(mgl32.Vec3{0, cos(v * turns), 0})
		return bumpVertex{
			position: outward.Mul(distance).Add(normal.Mul(radius)),
			normal:   normal,
			uv:       mgl32.Vec2{2 * u, v},
			tangent:  mgl32.Vec3{-sin(u), 0, cos(u)},
		}
	})
}

// bumpWall is a fifth larger than the view, so that it fills it from further back.
func bumpWall(across, down float32) mesh[bumpVertex] {
	return sheet(2, 2, func(u, v float32) bumpVertex {
		return bumpVertex{
			position: mgl32.Vec3{across * (1.2*u - 0.1), down * (1.1 - 1.2*v), 0},
			normal:   mgl32.Vec3{0, 0, -1},
			uv:       mgl32.Vec2{across * u / 3, down * v / 3},
			tangent:  mgl32.Vec3{1, 0, 0},
		}
	})
}

// ripples returns n different normal maps that tile.
func ripples(n, size int) []*image.NRGBA {
	pictures := make([]*image.NRGBA, n)
	for i := range pictures {
		across, down := float32(2+i%2), float32(1+i/2)
		pictures[i] = paint(size, func(u, v float32) color.NRGBA {
			normal := mgl32.Vec3{0.4 * sin(across*u+0.2*sin(v)), 0.4 * sin(down*v), 1}.Normalize()
			level := normal.Add(mgl32.Vec3{1, 1, 1}).Mul(255. / 2)
			return color.NRGBA{uint8(level.X()), uint8(level.Y()), uint8(level.Z()), 255}
		})
	}
	return pictures
}

func (p perPixel) scene() scene {
	return scene{width: p.width, height: p.height, build: p.build, byHand: p.byHand}
}

func (p perPixel) build(st *stage) func() {
	paints := st.textures(p.paints, d3dx.FullMipChain)
	normals := st.textures(p.normals, d3dx.FullMipChain)
	var meshes []buffers
	for _, m := range p.meshes {
		meshes = append(meshes, m.upload(st))
	}
	st.SetVertexDeclaration(st.declaration(bumpElements))
	st.SetVertexShader(st.vertexShader(bumpVertexShader))
	st.SetPixelShader(st.pixelShader(bumpPixelShader))
	st.SetPixelShaderConstantF(2, p.lighting)
	st.filter(0, d3d9.TEXF_LINEAR)
	st.filter(1, d3d9.TEXF_LINEAR)
	return func() {
		for i := range p.list {
			it := &p.list[i]
			st.SetVertexShaderConstantF(0, it.matrices)
			st.SetPixelShaderConstantF(0, it.material)
			st.SetTexture(0, paints[it.paint])
			st.SetTexture(1, normals[it.normals])
			st.bindMesh(&meshes[it.mesh])
			st.drawMesh(&meshes[it.mesh])
		}
	}
}
