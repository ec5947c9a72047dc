//go:build cgo

package main

import (
	"cmp"
	"fmt"
	"image"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/glcontext"
)

// A canvas is a bare OpenGL context with a framebuffer, whose row 0 is the top of the picture.
type canvas struct {
	width, height int32
	draw          func()
	stats         d3d9.Stats
	err           error
}

// withCanvas builds a hand-written scene on a context of its own, and calls use on that thread.
func withCanvas(s scene, use func(*canvas) error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	context, err := glcontext.New(false)
	if err != nil {
		return err
	}
	defer context.Destroy()
	if err := context.MakeCurrent(); err != nil {
		return err
	}
	if err := gl.InitWithProcAddrFunc(context.ProcAddress); err != nil {
		return err
	}

	c := &canvas{width: int32(s.width), height: int32(s.height)}
	gl.BindFramebuffer(gl.FRAMEBUFFER, generate(gl.GenFramebuffers))
	c.attach(gl.COLOR_ATTACHMENT0, gl.RGBA8)
	c.attach(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8)
	gl.Viewport(0, 0, c.width, c.height)
	backdrop := background.Value()
	gl.ClearColor(backdrop.R, backdrop.G, backdrop.B, backdrop.A)
	c.draw = s.byHand(c)
	return use(c)
}

func (c *canvas) note(err error) { c.err = cmp.Or(c.err, err) }

func generate(gen func(int32, *uint32)) (name uint32) {
	gen(1, &name)
	return name
}

func (c *canvas) attach(point, format uint32) {
	buffer := generate(gl.GenRenderbuffers)
	gl.BindRenderbuffer(gl.RENDERBUFFER, buffer)
	gl.RenderbufferStorage(gl.RENDERBUFFER, format, c.width, c.height)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, buffer)
}

// useProgram links and binds a program, and returns the way to find its uniforms.
func (c *canvas) useProgram(vertex, fragment string) (uniform func(name string) int32) {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs("#version 330 core\n" + source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		var log [1024]byte
		gl.GetProgramInfoLog(program, int32(len(log)), nil, &log[0])
		c.note(fmt.Errorf("the hand-written program does not link: %s", gl.GoStr(&log[0])))
	}
	gl.UseProgram(program)
	c.stats.Programs++
	return func(name string) int32 { return gl.GetUniformLocation(program, gl.Str(name+"\x00")) }
}

// fromDirect3D turns Direct3D's clip space into the canvas's: other pixel centres, the top row first, and
// depth from -1.
func (c *canvas) fromDirect3D() mgl32.Mat4 {
	return mgl32.Translate3D(1/float32(c.width), 1/float32(c.height), -1).Mul4(mgl32.Scale3D(1, -1, 2))
}

func (c *canvas) frame() error {
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT)
	c.draw()
	return c.err
}

func (c *canvas) picture() (*image.NRGBA, error) {
	picture := image.NewNRGBA(image.Rect(0, 0, int(c.width), int(c.height)))
	gl.ReadPixels(0, 0, c.width, c.height, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix))
	code := gl.GetError()
	if code != gl.NO_ERROR {
		return nil, cmp.Or(c.err, fmt.Errorf("OpenGL error %#x", code))
	}
	return picture, nil
}

// Finish, Stats and RendererName let a canvas be timed as a device is.

func (c *canvas) Finish() error {
	gl.Finish()
	return nil
}

func (c *canvas) Stats() d3d9.Stats    { return c.stats }
func (c *canvas) RendererName() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }
