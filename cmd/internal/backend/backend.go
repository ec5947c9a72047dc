// Package backend turns the commands' flags into a device.
package backend

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
)

// Name is a value of --backend.
type Name string

// The renderers.
const (
	GL  Name = "gl"
	Ref Name = "ref"
)

// ErrNoGL is matched by the error of a machine or a build without OpenGL.
var ErrNoGL = errors.New("OpenGL cannot start")

// ProfileFlag is --profile.
type ProfileFlag struct {
	Profile string `placeholder:"NAME" help:"Behave like limited hardware: ${profiles}."`
}

// Validate refuses an unknown profile while the command line is parsed.
func (f ProfileFlag) Validate() error {
	_, err := f.profile(caps.Full)
	return err
}

func (f ProfileFlag) profile(otherwise caps.Profile) (caps.Profile, error) {
	if f.Profile == "" {
		return otherwise, nil
	}
	return caps.ParseProfile(f.Profile)
}

// StrictFlag is --strict.
type StrictFlag struct {
	Strict bool `help:"Refuse the mistakes that Windows lets pass, as Direct3D's debug runtime does."`
}

// Flags are the settings of a device other than its renderer. The kong variable "compile"
// changes the default of --compile.
type Flags struct {
	ProfileFlag `embed:""`
	StrictFlag  `embed:""`

	NoExtensions bool   `group:"OpenGL flags:" help:"Use plain OpenGL 3.3 only."`
	NoMerging    bool   `group:"OpenGL flags:" help:"Make one OpenGL draw for each call."`
	Compile      string `group:"OpenGL flags:" enum:"now,background,never" default:"${compile=now}" help:"When to compile a cascade's own program: now, background or never. The general shader draws until then."`
	Debug        bool   `group:"OpenGL flags:" name:"gl-debug" help:"Treat OpenGL errors and debug output as failures."`
	CacheDir     string `kong:"-"`
}

// Open makes a device on the named renderer. It never falls back on the other.
func (f Flags) Open(name Name, config d3d9.Config) (*d3d9.Device, error) {
	config.Strict = config.Strict || f.Strict
	var err error
	config.Profile, err = f.profile(config.Profile)
	if err != nil {
		return nil, err
	}
	if name == Ref {
		return d3d9.CreateDevice(ref.Renderer(), config)
	}
	// CreateDevice gives a refused configuration and a missing context the same code.
	var cause error
	dev, err := d3d9.CreateDevice(driver.NewRenderer(func() (drv driver.Driver, _ error) {
		drv, cause = f.openGL()
		return drv, cause
	}), config)
	if cause != nil {
		return nil, fmt.Errorf("%w: %w; --backend ref draws without it", ErrNoGL, cause)
	}
	return dev, err
}

// Choice is the flags of a command that draws with one renderer.
type Choice struct {
	Backend Name `enum:"gl,ref" default:"gl" help:"The renderer: gl (OpenGL, with no display) or ref (software)."`
	Flags   `embed:""`
}

// Open makes a device on the chosen renderer.
func (c Choice) Open(config d3d9.Config) (*d3d9.Device, error) {
	return c.Flags.Open(c.Backend, config)
}
