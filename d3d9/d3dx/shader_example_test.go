package d3dx_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/ref"
)

// These are the examples of docs/shaders.md.

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// shaderScene returns a device of 64 by 64 pixels on which a failed call is fatal, and a square that fills it.
func shaderScene() (*d3d9.Device, *d3dx.Mesh) {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 64, Height: 64, OnError: check})
	check(err)
	var corners []d3dx.ShapeVertex
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		position := mgl32.Vec3{2*uv.X() - 1, 1 - 2*uv.Y(), 0.5}
		corners = append(corners, d3dx.ShapeVertex{Position: position, Normal: mgl32.Vec3{0, 0, -1}, TexCoord: uv})
	}
	data := d3dx.MeshData{FVF: d3dx.ShapeFVF, Vertices: d3d9.Bytes(corners), Indices: []uint32{0, 1, 2, 0, 2, 3}}
	mesh, err := d3dx.CreateMesh(dev, data)
	check(err)
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, false)
	dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0, 1, 0)
	return dev, mesh
}

func useVertexShader(dev *d3d9.Device, source string) {
	code, err := d3dx.AssembleShader(source)
	check(err)
	shader, err := dev.CreateVertexShader(code)
	check(err)
	dev.SetVertexShader(shader)
}

func usePixelShader(dev *d3d9.Device, source string) {
	code, err := d3dx.AssembleShader(source)
	check(err)
	shader, err := dev.CreatePixelShader(code)
	check(err)
	dev.SetPixelShader(shader)
}

// printMiddleRow prints some pixels of a surface as red, green and blue.
func printMiddleRow(surface *d3d9.Surface, columns ...int) {
	picture, err := surface.Image()
	check(err)
	for _, x := range columns {
		c := picture.NRGBAAt(x, 32)
		fmt.Println(c.R, c.G, c.B)
	}
}

func greyTexture(dev *d3d9.Device, level uint8, opts *d3dx.TextureOptions) *d3d9.Texture {
	texel := image.NewGray(image.Rect(0, 0, 1, 1))
	texel.SetGray(0, 0, color.Gray{Y: level})
	texture, err := d3dx.CreateTextureFromImage(dev, texel, opts)
	check(err)
	return texture
}

func Example_firstShader() {
	dev, mesh := shaderScene()
	defer dev.Close()
	world, view, projection := mgl32.Translate3D(1, 0, 0), mgl32.Ident4(), mgl32.Ident4()

	useVertexShader(dev, `
		vs_2_0
		dcl_position v0
		dcl_texcoord v1
		m4x4 oPos, v0, c0  // multiplies by the matrix in c0 to c3
		mov oT0, v1
	`)
	usePixelShader(dev, `
		ps_2_0
		dcl t0
		mul r0, c0, t0.x   // fades in from left to right
		mov oC0, r0
	`)
	m := d3dx.Multiply(world, view, projection)
	dev.SetVertexShaderConstantF(0, []mgl32.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)})
	dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{1, 0.5, 0, 1}})
	mesh.Draw()

	printMiddleRow(dev.GetBackBuffer(), 16, 48) // the second is a quarter of the way across the square
	// Output:
	// 0 0 0
	// 64 32 0
}

func ExampleConstantTable() {
	dev, mesh := shaderScene()
	defer dev.Close()
	texture := greyTexture(dev, 200, nil)

	file, err := os.ReadFile("testdata/tint.pso")
	check(err)
	code, err := d3dx.ShaderFromBytes(file)
	check(err)
	shader, err := dev.CreatePixelShader(code)
	check(err)
	table, err := d3dx.GetShaderConstantTable(code)
	check(err)
	sampler, err := table.GetSamplerIndex("picture")
	check(err)

	check(errors.Join(
		dev.SetPixelShader(shader),
		dev.SetTexture(sampler, texture),
		table.SetDefaults(dev), // brightness
		table.SetVector(dev, "tint", mgl32.Vec4{1, 0.5, 0, 1}),
		mesh.Draw(),
	))

	printMiddleRow(dev.GetBackBuffer(), 32)
	// Output: 100 50 0
}

func Example_vertexTexture() {
	dev, mesh := shaderScene()
	defer dev.Close()
	heights := greyTexture(dev, 255, nil)

	dev.SetTexture(d3d9.VERTEXTEXTURESAMPLER0, heights)
	useVertexShader(dev, `
		vs_3_0
		def c0, 1, 1, 0, 0
		dcl_position v0
		dcl_texcoord v1
		dcl_2d s0
		dcl_position o0
		mul r0, v1, c0     // w is the mip level
		texldl r0, r0, s0
		mov o0, v0
		add o0.x, v0.x, r0.x
	`)
	usePixelShader(dev, "ps_3_0 def c0, 1, 1, 1, 1 mov oC0, c0")
	mesh.Draw()

	printMiddleRow(dev.GetBackBuffer(), 30, 34) // the square has moved right by half its width
	// Output:
	// 0 0 0
	// 255 255 255
}

func Example_instancing() {
	dev, mesh := shaderScene()
	defer dev.Close()
	places := []mgl32.Vec3{{-1.5, 0, 0}, {1.5, 0, 0}}
	buffer, err := dev.CreateVertexBuffer(len(d3d9.Bytes(places)), 0, 0, d3d9.POOL_MANAGED)
	check(err)
	buffer.Write(0, d3d9.Bytes(places))
	useVertexShader(dev, "vs_2_0 dcl_position v0 dcl_texcoord1 v1 mov r0, v0 add r0.xyz, r0, v1 mov oPos, r0")

	place := d3d9.VertexElement{Stream: 1, Type: d3d9.DECLTYPE_FLOAT3, Usage: d3d9.DECLUSAGE_TEXCOORD, UsageIndex: 1}
	declaration, err := dev.CreateVertexDeclaration(append(mesh.FVF().Elements(), place))
	check(err)
	dev.SetVertexDeclaration(declaration)
	dev.SetIndices(mesh.IndexBuffer())
	dev.SetStreamSource(0, mesh.VertexBuffer(), 0, declaration.VertexSize(0))
	dev.SetStreamSource(1, buffer, 0, declaration.VertexSize(1))
	dev.SetStreamSourceFreq(0, d3d9.STREAMSOURCE_INDEXEDDATA|d3d9.StreamFrequency(len(places)))
	dev.SetStreamSourceFreq(1, d3d9.STREAMSOURCE_INSTANCEDATA|1)
	dev.DrawIndexedPrimitive(d3d9.PT_TRIANGLELIST, 0, 0, mesh.NumVertices(), 0, mesh.NumFaces())
	dev.SetStreamSourceFreq(0, 1)
	dev.SetStreamSourceFreq(1, 1)

	printMiddleRow(dev.GetBackBuffer(), 8, 32, 56)
	// Output:
	// 255 255 255
	// 0 0 0
	// 255 255 255
}

func Example_severalTargets() {
	dev, mesh := shaderScene()
	defer dev.Close()
	second, err := dev.CreateRenderTarget(64, 64, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false)
	check(err)
	dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{1, 0, 0, 1}, {0, 0, 1, 1}})

	dev.SetRenderTarget(1, second)
	usePixelShader(dev, `
		ps_2_0
		mov oC0, c0
		mov oC1, c1
	`)
	mesh.Draw()
	dev.SetRenderTarget(1, nil)

	printMiddleRow(dev.GetBackBuffer(), 32)
	printMiddleRow(second, 32)
	// Output:
	// 255 0 0
	// 0 0 255
}

func Example_shadowMap() {
	dev, mesh := shaderScene()
	defer dev.Close()
	const size = 64
	drawFromTheLight := mesh.Draw // at depth 0.5

	shadowMap, err := dev.CreateTexture(size, size, 1, d3d9.USAGE_DEPTHSTENCIL, d3d9.FMT_D24X8, d3d9.POOL_DEFAULT)
	check(err)
	shadowSurface, err := shadowMap.GetSurfaceLevel(0)
	check(err)
	noColor, err := dev.CreateRenderTarget(size, size, d3d9.FMT_NULL, d3d9.MULTISAMPLE_NONE, false)
	check(err)

	depthBuffer := dev.GetDepthStencilSurface()
	dev.SetRenderTarget(0, noColor)
	dev.SetDepthStencilSurface(shadowSurface)
	dev.Clear(nil, d3d9.CLEAR_ZBUFFER, 0, 1, 0)
	drawFromTheLight()
	dev.SetRenderTarget(0, dev.GetBackBuffer())
	dev.SetDepthStencilSurface(depthBuffer)
	dev.SetTexture(0, shadowMap)

	// The depth that is compared grows from left to right.
	usePixelShader(dev, "ps_2_0 dcl t0 dcl_2d s0 mov r0, t0 mov r0.z, t0.x texld r0, r0, s0 mov oC0, r0")
	mesh.Draw()
	printMiddleRow(dev.GetBackBuffer(), 30, 34)
	// Output:
	// 255 255 255
	// 0 0 0
}

func Example_displacement() {
	dev, mesh := shaderScene()
	defer dev.Close()
	heights := greyTexture(dev, 255, &d3dx.TextureOptions{Usage: d3d9.USAGE_DMAP})
	const texCoordOffset = 24

	lookup := d3d9.VertexElement{
		Offset: texCoordOffset, Type: d3d9.DECLTYPE_FLOAT2, Method: d3d9.DECLMETHOD_LOOKUP, Usage: d3d9.DECLUSAGE_SAMPLE,
	}
	mesh.UpdateSemantics(append(mesh.FVF().Elements(), lookup))
	dev.SetTexture(d3d9.DMAPSAMPLER, heights)
	dev.SetNPatchMode(8)
	useVertexShader(dev, `
		vs_2_0
		dcl_position v0
		dcl_normal v1
		dcl_sample v2
		mul r1.x, v2.x, c4.x     // c4.x is the height of white
		mov r0, v0
		mad r0.xyz, v1, r1.x, r0
		m4x4 oPos, r0, c0
	`)

	// The matrix adds z to x, so that a move along the normal shows: from z = 0.5 to 0.25, the edge is at column 8.
	dev.SetVertexShaderConstantF(0, []mgl32.Vec4{{1, 0, 1, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {0.25}})
	mesh.Draw()
	printMiddleRow(dev.GetBackBuffer(), 7, 9)
	// Output:
	// 0 0 0
	// 255 255 255
}
