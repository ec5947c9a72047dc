//go:build cgo

package main

import (
	"cmp"
	"errors"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const background d3d9.Color = 0xff283848

// A scene is one workload. Its build makes resources, sets the state that never changes, and
// returns the draws of a frame, which work out nothing that could be worked out before.
type scene struct {
	name          string
	width, height int
	build         func(*stage) (draw func())
}

// A stage is a device with a scene on it. Scenes ignore the results of calls, as games do, and the
// stage keeps the first failure.
type stage struct {
	*d3d9.Device
	draw func()
	err  error
}

// open makes a device for a scene, and leaves the scene to be built.
func (s scene) open(r d3d9.Renderer) (_ *stage, err error) {
	st := &stage{}
	st.Device, err = d3d9.CreateDevice(r, d3d9.Config{Width: s.width, Height: s.height, OnError: st.note})
	return st, err
}

// picture draws one frame.
func (s scene) picture(r d3d9.Renderer) (_ *image.NRGBA, err error) {
	st, err := s.open(r)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	st.draw = s.build(st)
	if err := st.frame(); err != nil {
		return nil, err
	}
	return st.Image()
}

func (st *stage) note(err error) { st.err = cmp.Or(st.err, err) }

func (st *stage) frame() error {
	st.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, background, 1, 0)
	st.BeginScene()
	st.draw()
	st.EndScene()
	st.Present()
	return st.err
}

func (st *stage) textures(pictures []*image.NRGBA, levels int) []*d3d9.Texture {
	textures := make([]*d3d9.Texture, len(pictures))
	for i, picture := range pictures {
		var err error
		textures[i], err = d3dx.CreateTextureFromImage(st.Device, picture, &d3dx.TextureOptions{MipLevels: levels})
		st.note(err)
	}
	return textures
}

func (st *stage) filter(sampler int, mip d3d9.TextureFilter) {
	st.SetSamplerState(sampler, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR)
	st.SetSamplerState(sampler, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR)
	st.SetSamplerState(sampler, d3d9.SAMP_MIPFILTER, mip)
}

func (st *stage) blend() {
	st.SetRenderState(d3d9.RS_ZENABLE, d3d9.ZB_FALSE)
	st.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, true)
	st.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA)
	st.SetRenderState(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA)
}

// The lighting of every lit scene: a white sun, and grey all round.
var sunDirection = mgl32.Vec3{0.4, -0.5, 0.75}.Normalize()

const ambientLevel = 0x40

func (st *stage) light() {
	st.SetLight(0, d3d9.Light{Type: d3d9.LIGHT_DIRECTIONAL, Direction: sunDirection, Diffuse: d3d9.ColorValue{R: 1, G: 1, B: 1}})
	st.LightEnable(0, true)
	st.SetRenderState(d3d9.RS_AMBIENT, d3d9.XRGB(ambientLevel, ambientLevel, ambientLevel))
}

// facing returns the view and projection of a camera that just takes in a rectangle at z = 0,
// with one corner at the origin.
func facing(width, height float32) (view, projection mgl32.Mat4) {
	eye := eyeFacing(width, height)
	distance := -eye.Z()
	fieldOfView := 2 * float32(math.Atan2(float64(height/2), float64(distance)))
	view = d3dx.LookAtLH(eye, mgl32.Vec3{eye.X(), eye.Y(), 0}, mgl32.Vec3{0, 1, 0})
	projection = d3dx.PerspectiveFovLH(fieldOfView, width/height, distance/2, distance*2)
	return view, projection
}

// eyeFacing is where that camera stands.
func eyeFacing(width, height float32) mgl32.Vec3 {
	return mgl32.Vec3{width / 2, height / 2, -2 * height}
}

func (st *stage) camera(view, projection mgl32.Mat4) {
	st.SetTransform(d3d9.TS_VIEW, view)
	st.SetTransform(d3d9.TS_PROJECTION, projection)
}

// wave runs from 0 to 1 and back once a turn.
func wave(turns float32) float32 { return 0.5 + 0.5*sin(turns) }

func sin(turns float32) float32 { return float32(math.Sin(2 * math.Pi * float64(turns))) }
func cos(turns float32) float32 { return sin(turns + 0.25) }

// hue gives neighbouring numbers unlike colours, none of them dark.
func hue(n int) d3d9.ColorValue {
	turns := float32(n) * (math.Phi - 1)
	return d3d9.ColorValue{R: 0.4 + 0.6*wave(turns), G: 0.4 + 0.6*wave(turns+1./3), B: 0.4 + 0.6*wave(turns+2./3), A: 1}
}

func matte(c d3d9.ColorValue) d3d9.Material { return d3d9.Material{Diffuse: c, Ambient: c} }

// patterns returns n different pictures that tile. They are smooth, so that renderers which
// round a coordinate differently still agree.
func patterns(n, size int) []*image.NRGBA {
	pictures := make([]*image.NRGBA, n)
	for i := range pictures {
		tint := hue(i)
		across, down := float32(1+i%3), float32(1+i/3%2)
		pictures[i] = paint(size, func(u, v float32) color.NRGBA {
			level := 130 + 125*wave(u*across)*wave(v*down)
			alpha := 100 + 120*wave(u+v)
			return color.NRGBA{uint8(level * tint.R), uint8(level * tint.G), uint8(level * tint.B), uint8(alpha)}
		})
	}
	return pictures
}

// paint makes a square picture, with u and v running from 0 to 1.
func paint(size int, at func(u, v float32) color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, size, size))
	for y := range size {
		for x := range size {
			picture.SetNRGBA(x, y, at(float32(x)/float32(size), float32(y)/float32(size)))
		}
	}
	return picture
}
