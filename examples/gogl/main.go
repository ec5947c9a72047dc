//go:build cgo

// Gogl is a plain go-gl and GLFW game with a Cascade9 device inside it. The game draws a floor and
// pillars, the device draws rings round the pillars, and the game then draws a pane of glass. All
// share the window's depth buffer, so each hides the others where it is nearer.
package main

import (
	"bytes"
	"errors"
	"flag"
	"image"
	"image/png"
	"log"
	"math"
	"os"
	"runtime"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
)

// GLFW needs the main thread, and a GL context belongs to one thread.
func init() { runtime.LockOSThread() }

func main() {
	frames := flag.Int("frames", 0, "stop after this many frames; 0 runs until the window is closed")
	screenshot := flag.String("screenshot", "", "save the last of those frames in this PNG `file`")
	flag.Parse()
	log.SetFlags(0)
	if *screenshot != "" {
		*frames = max(*frames, 1)
	}
	if err := run(*frames, *screenshot); err != nil {
		log.Fatal(err)
	}
}

func run(frames int, screenshot string) error {
	window, err := openWindow()
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	level, err := newLevel()
	if err != nil {
		return err
	}

	width, height := window.GetFramebufferSize()
	host := glbackend.Host{GetProcAddress: glfw.GetProcAddress, Direct: true}
	renderer := glbackend.Renderer(host, glbackend.Options{Compile: glbackend.CompileInBackground})
	dev, err := d3d9.CreateDevice(renderer, d3d9.Config{Width: width, Height: height})
	if err != nil {
		return err
	}
	defer dev.Close()
	rings, err := newRings(dev)
	if err != nil {
		return err
	}

	for frame := 1; !window.ShouldClose(); frame++ {
		// A minimised window has no size.
		w, h := window.GetFramebufferSize()
		if (w != width || h != height) && w*h > 0 {
			width, height = w, h
			if err := dev.Resize(width, height); err != nil {
				return err
			}
		}
		seconds := float32(frame) / 60
		view, projection := camera(seconds, float32(width)/float32(height))
		gl.Viewport(0, 0, int32(width), int32(height))

		level.drawSolids(projection.Mul4(view))
		if err := errors.Join(rings.draw(view, projection, seconds), dev.Present()); err != nil {
			return err
		}
		level.drawGlass()

		if frame == frames {
			return save(screenshot, dev)
		}
		window.SwapBuffers()
		glfw.PollEvents()
	}
	return nil
}

func openWindow() (*glfw.Window, error) {
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Samples, 4)
	window, err := glfw.CreateWindow(800, 500, "Cascade9 in a go-gl game", nil, nil)
	if err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	return window, gl.Init()
}

// camera returns matrices in OpenGL's conventions.
func camera(seconds, aspect float32) (view, projection mgl32.Mat4) {
	angle := 0.5 * math.Sin(0.4*float64(seconds))
	eye := mgl32.Vec3{8 * float32(math.Sin(angle)), 3.6, 8 * float32(math.Cos(angle))}
	return mgl32.LookAtV(eye, mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{0, 1, 0}), mgl32.Perspective(0.7, aspect, 1, 50)
}

// save writes the window's picture, which in Direct mode is the device's back buffer.
func save(path string, dev *d3d9.Device) error {
	if path == "" {
		return nil
	}
	picture, err := dev.Image()
	if err != nil {
		return err
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 0xff // a window shows no alpha
	}
	return writePNG(path, picture)
}

func writePNG(path string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
