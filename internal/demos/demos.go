// Package demos holds the demos of cascade9-view. Each makes its own content and needs only
// a device, so it runs in a window or without one, on any renderer.
package demos

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/internal/art"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

// Demo is something to show. Its state is apart from any device, so that several devices can draw
// the same frame.
type Demo interface {
	// Update moves the demo on by one frame's input.
	Update(in ui.Input)
	// Describe returns what to say about the demo as it now is.
	Describe() Description
	// Load makes the demo's resources on a device.
	Load(dev *d3d9.Device) (Scene, error)
}

// Scene is a demo on one device.
type Scene interface {
	// Draw draws the demo as it now is, starting from the default state.
	Draw(c *ui.Canvas) error
}

// Description is a demo's heading and keys, and the hardware that it is to be drawn as.
type Description struct {
	Title, Caption string
	Keys           []ui.Binding
	Profile        caps.Profile
}

var all = [...]struct {
	name string
	make func() Demo
}{
	{"cascade", newCascade},
	{"lightmap", newLightmap},
	{"skinning", newSkinning},
	{"crowd", newCrowd},
	{"water", newWater},
	{"terrain", newTerrain},
	{"patches", newPatches},
}

// Names lists the demos.
func Names() []string {
	names := make([]string, len(all))
	for i, d := range all {
		names[i] = d.name
	}
	return names
}

// New returns a demo at its start, by its name in any letter case.
func New(name string) (Demo, error) {
	for _, d := range all {
		if strings.EqualFold(d.name, name) {
			return d.make(), nil
		}
	}
	return nil, fmt.Errorf("there is no demo %q: the demos are %s", name, strings.Join(Names(), ", "))
}

// Screen draws demos on a device, loading each when it is first drawn.
type Screen struct {
	Device *d3d9.Device
	Canvas *ui.Canvas

	scenes map[Demo]Scene
}

// NewScreen makes a screen on a device that is in its default state.
func NewScreen(dev *d3d9.Device) (*Screen, error) {
	canvas, err := ui.NewCanvas(dev)
	if err != nil {
		return nil, err
	}
	return &Screen{dev, canvas, map[Demo]Scene{}}, nil
}

// Draw draws a frame of a demo, without its heading and keys.
func (s *Screen) Draw(d Demo) error {
	config, wanted := s.Device.Config(), cmp.Or(d.Describe().Profile, caps.Full)
	if config.Profile != wanted {
		config.Profile = wanted
		if err := s.Device.Reset(config); err != nil { // resources survive it
			return err
		}
	}
	if s.scenes[d] == nil {
		scene, err := d.Load(s.Device)
		if err != nil {
			return err
		}
		s.scenes[d] = scene
	}
	if err := s.Canvas.Begin(); err != nil {
		return err
	}
	return errors.Join(s.scenes[d].Draw(s.Canvas), s.Canvas.Flush())
}

// drawParts clears the buffers and draws each part of a scene from the default state and a camera.
func drawParts(dev *d3d9.Device, c *ui.Canvas, view, projection mgl32.Mat4, parts ...func() error) error {
	err := dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, 0, 1, 0)
	for _, part := range parts {
		err = errors.Join(err, c.RestoreDefaults(), art.Camera(dev, view, projection), part())
	}
	return err
}

// next returns the index that is some steps on from i, round a ring of n.
func next(i, steps, n int) int { return ((i+steps)%n + n) % n }
