// Package trace is what the reference renderer can tell package explain about one pixel.
package trace

import (
	"errors"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// Fragment is the way of one primitive through the pipeline at one pixel.
type Fragment struct {
	Draw  int // how many draws the device had made before this one
	Pixel image.Point

	// Of the cascade.
	Diffuse, Specular d3d9.ColorValue
	Stages            []Stage // the active ones
	SpecularAdded     bool

	// Of a pixel shader.
	Inputs []mgl32.Vec4 // the register of each of its Inputs
	Face   float32      // vFace, if it reads that
	Steps  []Step       // at most MaxSteps
	Ran    int          // how many instructions ran in all

	Fogged    bool
	FogFactor float32         // 1 is no fog
	Color     d3d9.ColorValue // for target 0, after fog

	// The tests that were made; one that was off is CMP_ALWAYS. Under multisampling the stored
	// values are those of one covered sample.
	AlphaFunc, StencilFunc, DepthFunc d3d9.CmpFunc
	Depth, StoredDepth                float32
	StoredStencil, NewStencil         uint8
	Outcome                           Outcome

	Blended       bool
	Before, After d3d9.ColorValue // the pixel of target 0
}

// MaxSteps bounds the record of a shader that loops.
const MaxSteps = 1000

// Step is one instruction that a pixel shader ran.
type Step struct {
	Instruction int // an index of Program.Instructions
	HasResult   bool
	Result      mgl32.Vec4 // all that its destination holds afterwards
	Taken       bool       // a branch, a break or a call was taken, or texkill has removed the pixel
}

// Stage is the work of one stage of the cascade at one pixel.
type Stage struct {
	Sampled bool // it read a texture
	Coords  mgl32.Vec3
	Texel   d3d9.ColorValue

	Color, Alpha Operation
	Destination  d3d9.TextureArg // TA_CURRENT or TA_TEMP
	Result       d3d9.ColorValue // what the destination holds afterwards
}

// Operation is the colour or the alpha half of a [Stage].
type Operation struct {
	Op     d3d9.TextureOp
	Args   [3]d3d9.TextureArg // arguments 0, 1 and 2
	Used   [3]bool
	Values [3]d3d9.ColorValue // of those that are used, after their modifiers
}

// Outcome is what became of a [Fragment].
type Outcome int

// The outcomes.
const (
	Written Outcome = iota
	FailedAlphaTest
	FailedStencilTest
	FailedDepthTest
	Killed
)

// Inspector is a renderer that can be traced.
type Inspector interface {
	Watch(pixel image.Point, report func(Fragment))
	ShowStage(stage int)
}

func inspectorOf(dev *d3d9.Device) (Inspector, error) {
	if dev == nil {
		return nil, errors.New("the device is nil")
	}
	inspector, ok := driver.CoreOf(dev).Renderer.(Inspector)
	if !ok {
		return nil, errors.New("only the reference renderer can be inspected")
	}
	return inspector, nil
}

// Watch calls report with each fragment that later draws make at a pixel of whichever target
// they draw into. Calls come in order, during the draw, and must not use the device. A nil
// report stops watching.
func Watch(dev *d3d9.Device, x, y int, report func(Fragment)) error {
	inspector, err := inspectorOf(dev)
	if err != nil {
		return err
	}
	if report == nil {
		inspector.Watch(image.Point{}, nil)
		return nil
	}
	inspector.Watch(image.Pt(x, y), func(f Fragment) {
		f.Draw = dev.Stats().Draws
		f.Pixel = image.Pt(x, y)
		report(f)
	})
	return nil
}

// AllStages is the stage that restores the whole pipeline.
const AllStages = -1

// ShowStage makes later draws stop after a stage of the cascade and show its result, without
// specular or fog.
func ShowStage(dev *d3d9.Device, stage int) error {
	inspector, err := inspectorOf(dev)
	if err != nil {
		return err
	}
	inspector.ShowStage(stage)
	return nil
}
