package main

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

type method int

const (
	nonIndexed method = iota
	indexed
	software
	indexedVS
	indexedHLSLVS
	methods
)

var methodNames = [methods]string{
	"Fixed-function, non-indexed", "Fixed-function, indexed", "Software",
	"Indexed, with a vertex shader in assembly", "Indexed, with a vertex shader from HLSL",
}

const background d3d9.Color = 0xff10283c

// ambient is the share of the light that comes from all round. The one lamp has the rest.
const ambient = 0.2

var toLight = mgl32.Vec3{-0.4, 0.6, -0.7}.Normalize()

// sample holds what the SDK's sample keeps in globals. Closing the device frees it all.
type sample struct {
	dev        *d3d9.Device
	method     method
	roots      []*frame
	frames     []*frame // by their bones in the controller's skeleton
	controller *skin.Player
	textures   d3dx.TextureCache
	shaders    *shaders

	world, viewProjection mgl32.Mat4
}

func newSample(dev *d3d9.Device, data *modeldata.Model) (*sample, error) {
	skeleton, err := data.Skeleton()
	if err != nil {
		return nil, err
	}
	s := &sample{dev: dev, controller: skin.NewPlayer(skeleton)}
	if len(data.Clips) > 0 {
		s.controller.Play(data.Clips[0], skin.Repeat, 0)
	}
	s.shaders, err = loadShaders(dev)
	if err != nil {
		return nil, err
	}
	s.roots, err = s.createFrames(data.Frames)
	if err != nil {
		return nil, err
	}
	s.world, err = fitToUnitSphere(dev, data)
	if err != nil {
		return nil, err
	}
	s.setupBoneMatrixPointers(skeleton)
	return s, s.updateSkinningMethod(nonIndexed)
}

// fitToUnitSphere returns the matrix that brings a model of any size into view.
func fitToUnitSphere(dev *d3d9.Device, data *modeldata.Model) (mgl32.Mat4, error) {
	model, err := d3dx.CreateModel(dev, data, nil)
	if err != nil {
		return mgl32.Mat4{}, err
	}
	defer model.Release()
	bounds, err := model.Bounds(nil)
	scale := 1 / bounds.Radius()
	return d3dx.Multiply(mgl32.Translate3D(bounds.Center().Mul(-1).Elem()), mgl32.Scale3D(scale, scale, scale)), err
}

// updateSkinningMethod prepares every mesh for another method.
func (s *sample) updateSkinningMethod(m method) error {
	s.method = m
	var err error
	for _, f := range s.frames {
		for _, c := range f.meshContainers {
			err = errors.Join(err, s.generateSkinnedMesh(c))
		}
	}
	return err
}

func (s *sample) onFrameMove(seconds float64) {
	for bone, local := range s.controller.Advance(seconds).Local {
		s.frames[bone].transformationMatrix = local.Matrix()
	}
	for _, root := range s.roots {
		updateFrameMatrices(root, s.world)
	}
}

func (s *sample) onFrameRender() error {
	dev, viewport := s.dev, s.dev.GetViewport()
	view := d3dx.LookAtLH(mgl32.Vec3{-1, 0.7, -1.8}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	projection := d3dx.PerspectiveFovLH(0.8, float32(viewport.Width)/float32(viewport.Height), 0.1, 10)
	s.viewProjection = d3dx.Multiply(view, projection)
	err := errors.Join(
		dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, background, 1, 0),
		dev.SetTransform(d3d9.TS_VIEW, view),
		dev.SetTransform(d3d9.TS_PROJECTION, projection),
		dev.SetLight(0, d3d9.Light{
			Type: d3d9.LIGHT_DIRECTIONAL, Direction: toLight.Mul(-1),
			Diffuse: grey(1 - ambient), Ambient: grey(ambient),
		}),
		dev.LightEnable(0, true),
		dev.SetRenderStateBool(d3d9.RS_NORMALIZENORMALS, true),
		dev.SetRenderStateBool(d3d9.RS_COLORVERTEX, false), // as the shaders have no use for vertex colours
		dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR),
		dev.SetSamplerState(0, d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR),
	)
	for _, root := range s.roots {
		err = errors.Join(err, s.drawFrame(root))
	}
	return err
}

func grey(level float32) d3d9.ColorValue { return d3d9.ColorValue{R: level, G: level, B: level, A: 1} }
