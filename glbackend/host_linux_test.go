//go:build cgo

package glbackend_test

import (
	"image"
	"log"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/internal/glcontext"
)

// getProcAddress is what a game would have from GLFW.
var getProcAddress func(string) unsafe.Pointer

// TestMain makes the first device, whose loader fills go-gl's table for the whole process.
func TestMain(m *testing.M) {
	game := startGame(1, 1)
	dev, err := d3d9.CreateDevice(game.renderer(true, glbackend.Options{}), d3d9.Config{Width: 1, Height: 1})
	if err != nil {
		log.Fatal(err)
	}
	log.Print(dev.RendererName())
	dev.Close()
	game.quit()
	m.Run()
}

// game is a host with a context and a framebuffer. It belongs to the goroutine that starts it.
type game struct {
	quit         func()
	framebuffer  uint32
	color, depth uint32
	size         image.Point
	program      uint32
	vertexArray  uint32
}

func startGame(width, height int) *game {
	runtime.LockOSThread()
	context, err := glcontext.New(false)
	if err == nil {
		err = context.MakeCurrent()
	}
	if err == nil && getProcAddress == nil {
		getProcAddress = context.ProcAddress
		err = gl.InitWithProcAddrFunc(getProcAddress)
	}
	if err != nil {
		log.Fatal(err)
	}
	g := &game{
		quit:        func() { context.Destroy(); runtime.UnlockOSThread() },
		framebuffer: generate(gl.GenFramebuffers), color: generate(gl.GenRenderbuffers), depth: generate(gl.GenRenderbuffers),
		vertexArray: generate(gl.GenVertexArrays), program: linkFlatProgram(),
	}
	g.resize(width, height, 0)
	gl.BindFramebuffer(gl.FRAMEBUFFER, g.framebuffer)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, g.color)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, g.depth)
	gl.BindVertexArray(g.vertexArray)
	gl.UseProgram(g.program)
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.Enable(gl.DEPTH_TEST)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	return g
}

// newGame is startGame for a test, which fails if it ends with a GL error pending.
func newGame(t testing.TB, width, height int) *game {
	g := startGame(width, height)
	t.Cleanup(func() {
		if code := gl.GetError(); code != gl.NO_ERROR {
			t.Errorf("the host is left with GL error %#x", code)
		}
		g.quit()
	})
	return g
}

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

func integer(name uint32) int32 {
	var values [4]int32
	gl.GetIntegerv(name, &values[0])
	return values[0]
}

// resize gives the framebuffer new storage, which can take sRGB writes.
func (g *game) resize(width, height int, samples int32) {
	defer gl.BindRenderbuffer(gl.RENDERBUFFER, uint32(integer(gl.RENDERBUFFER_BINDING)))
	g.size = image.Pt(width, height)
	for name, format := range map[uint32]uint32{g.color: gl.SRGB8_ALPHA8, g.depth: gl.DEPTH24_STENCIL8} {
		gl.BindRenderbuffer(gl.RENDERBUFFER, name)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, int32(width), int32(height))
	}
}

func linkFlatProgram() uint32 {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{
		gl.VERTEX_SHADER: `uniform vec4 box; uniform float depth; void main() {
			gl_Position = vec4(2.0 * vec3(mix(box.xy, box.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), depth) - 1.0, 1.0); }`,
		gl.FRAGMENT_SHADER: `uniform vec4 color; out vec4 result; void main() { result = color; }`,
	} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs("#version 330 core\n" + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	return program
}

func (g *game) renderer(direct bool, opts glbackend.Options) d3d9.Renderer {
	return glbackend.Renderer(glbackend.Host{GetProcAddress: getProcAddress, Framebuffer: g.framebuffer, Direct: direct}, opts)
}

func (g *game) device(t testing.TB, direct bool) *d3d9.Device {
	return newDevice(t, g.renderer(direct, glbackend.Options{}), g.size.X, g.size.Y)
}

// fill draws with the game's own GL state. The rectangle's y runs down from the top.
func (g *game) fill(r image.Rectangle, depth float32, color d3d9.Color) {
	uniform := func(name string) int32 { return gl.GetUniformLocation(g.program, gl.Str(name+"\x00")) }
	width, height, c := float32(g.size.X), float32(g.size.Y), color.Value()
	gl.Uniform4f(uniform("box"), float32(r.Min.X)/width, 1-float32(r.Max.Y)/height, float32(r.Max.X)/width, 1-float32(r.Min.Y)/height)
	gl.Uniform1f(uniform("depth"), depth)
	gl.Uniform4f(uniform("color"), c.R, c.G, c.B, c.A)
	gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// picture returns the framebuffer as a window would show it. It changes the state that it needs.
func (g *game) picture() *image.NRGBA {
	for _, p := range []uint32{gl.PACK_ROW_LENGTH, gl.PACK_SKIP_ROWS, gl.PACK_SKIP_PIXELS, gl.PACK_SWAP_BYTES} {
		gl.PixelStorei(p, 0)
	}
	gl.PixelStorei(gl.PACK_ALIGNMENT, 4)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, g.framebuffer)
	gl.ReadBuffer(gl.COLOR_ATTACHMENT0)
	m := image.NewNRGBA(image.Rectangle{Max: g.size})
	gl.ReadPixels(0, 0, int32(g.size.X), int32(g.size.Y), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(m.Pix))
	rows := slices.Collect(slices.Chunk(m.Pix, m.Stride))
	slices.Reverse(rows)
	m.Pix = slices.Concat(rows...)
	return m
}

// newTexture makes a host's texture from colours that start with GL's row 0.
func newTexture(width, height int, texels ...d3d9.Color) uint32 {
	name := generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_2D, name)
	texels = append(texels, make([]d3d9.Color, width*height-len(texels))...)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, int32(width), int32(height), 0, gl.BGRA, gl.UNSIGNED_BYTE, gl.Ptr(texels))
	return name
}

func readTexture(name uint32, count int) []d3d9.Color {
	texels := make([]d3d9.Color, count)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.GetTexImage(gl.TEXTURE_2D, 0, gl.BGRA, gl.UNSIGNED_BYTE, gl.Ptr(texels))
	return texels
}

// modes names the two values of Host.Direct.
var modes = map[string]bool{"direct": true, "copied": false}
