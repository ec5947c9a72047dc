// Package scene draws a script, a model or a texture through one interface.
package scene

import (
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/hostfile"
)

// Kind is what a file holds.
type Kind string

// The kinds.
const (
	Script  Kind = "script"
	Model   Kind = "model"
	Texture Kind = "texture"
)

var kinds = map[string]Kind{
	".x": Model, ".gltf": Model, ".glb": Model, ".obj": Model,
}

// File is a file that exists, in the form that the loaders take.
type File struct {
	Path   string
	Kind   Kind // by its extension, in any letter case; a script if that is not a model's or a texture's
	Folder fs.FS
	Name   string // within Folder
}

// Find checks that path is a file.
func Find(path string) (File, error) {
	stat, err := os.Stat(path)
	if err != nil {
		return File{}, err
	}
	if stat.IsDir() {
		return File{}, fmt.Errorf("%s is a folder, not a file", path)
	}
	kind, known := kinds[strings.ToLower(filepath.Ext(path))]
	if hostfile.IsPicture(path) {
		kind = Texture
	} else if !known {
		kind = Script
	}
	folder, name := hostfile.Locate(path)
	return File{Path: path, Kind: kind, Folder: folder, Name: name}, nil
}

// Options change how a file is drawn.
type Options struct {
	Size        image.Point  // zero for the script's or the texture's own, or 512 by 512 for a model
	Animation   string       // of a model; empty for its first
	Transparent bool         // give a model's background no alpha
	Warn        func(string) // told of faults that do not stop the drawing; may be nil
	Repeat      bool         // Frame will be called many times, so refuse a script that has no frame
}

func (o Options) resize(config d3d9.Config) d3d9.Config {
	if o.Size != (image.Point{}) {
		config.Width, config.Height = o.Size.X, o.Size.Y
	}
	return config
}

// warningHook is nil if nobody listens, which spares the device looking for faults.
func (o Options) warningHook(place func() string) func(d3d9.Warning) {
	if o.Warn == nil {
		return nil
	}
	return func(w d3d9.Warning) { o.Warn(place() + ": " + w.Message) }
}

// Opener makes a device.
type Opener func(d3d9.Config) (*d3d9.Device, error)

// Scene is a file that is set up on a device of its own.
type Scene struct {
	Device   *d3d9.Device
	Duration float64 // of a model's animation, in seconds; otherwise 0

	// Frame draws the picture at a time, which only a model heeds.
	Frame func(seconds float64) error
	// Image returns the picture that was last drawn.
	Image func() (*image.NRGBA, error)
	// End follows the last Frame. It runs the rest of a script, and returns the checks and calls
	// that failed, or an error if the script has a mistake.
	End func() (failures []script.Failure, err error)
}

var starters = map[Kind]func(*Scene, File, Options, Opener) error{
	Script:  (*Scene).startScript,
	Model:   (*Scene).startModel,
	Texture: (*Scene).startTexture,
}

// Start loads a file and does all that comes before its first frame. The caller closes the device.
func Start(file File, opts Options, open Opener) (*Scene, error) {
	if opts.Animation != "" && file.Kind != Model {
		return nil, fmt.Errorf("%s is a %s, and only a model has animations", file.Path, file.Kind)
	}
	s := &Scene{End: func() ([]script.Failure, error) { return nil, nil }}
	s.Image = func() (*image.NRGBA, error) { return s.Device.Image() }
	if err := starters[file.Kind](s, file, opts, open); err != nil {
		if s.Device != nil {
			s.Device.Close()
		}
		return nil, err
	}
	return s, nil
}
