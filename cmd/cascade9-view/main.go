// Cascade9-view shows a demo, a model, a scene script or a texture in a window. Run
// cascade9-view --help for its flags; its keys are on screen.
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/window"
	"github.com/cascade9/cascade9/internal/demos"
)

const description = `Shows a demo, a model, a scene script or a texture in a window. A script is played again when it is saved.

The exit status is 0 for success, 1 if a script's check failed under --frames, and 2 for bad input or usage.`

type command struct {
	Subject string `arg:"" optional:"" name:"demo|file" help:"One of ${demos}, or a file. The default is lightmap."`

	List       bool             `help:"Print the demos' names."`
	Frames     *int             `placeholder:"N" help:"Quit after N frames, each a sixtieth of a second of animation."`
	Screenshot string           `placeholder:"FILE" help:"Save the last frame as a PNG file. Without --frames, that is the first."`
	Backend    backend.Name     `enum:"gl,ref" default:"gl" help:"The renderer to start with: gl (OpenGL) or ref (software)."`
	Size       cli.Size         `placeholder:"WxH" help:"The window's size, in place of 1280x720."`
	Samples    int              `enum:"1,4" default:"4" help:"Samples in a pixel, to smooth edges: 1 or 4."`
	FullScreen bool             `help:"Start in full screen."`
	NoVsync    bool             `help:"Draw as fast as possible."`
	Bare       bool             `help:"Start with the text hidden."`
	Version    kong.VersionFlag `help:"Print the version."`

	backend.ProfileFlag `embed:""`
	backend.StrictFlag  `embed:""`
}

func main() {
	cli.Main("cascade9-view", description, &command{}, kong.Vars{"demos": strings.Join(demos.Names(), ", ")})
}

func (c *command) Validate() error { return output.CheckName("--screenshot", c.Screenshot, ".png") }

func (c *command) Run() (err error) {
	if c.List {
		fmt.Println(strings.Join(demos.Names(), "\n"))
		return nil
	}
	if c.Frames == nil && c.Screenshot != "" {
		c.Frames = new(1)
	}
	if c.Frames != nil && *c.Frames < 1 {
		return fmt.Errorf("--frames must be 1 or more, not %d", *c.Frames)
	}
	v := &viewer{command: c, bare: c.Bare}
	if c.Backend == backend.Ref {
		v.mode = showReference
	}
	if err := v.choose(); err != nil {
		return err
	}

	config := window.Config{Width: c.Size.X, Height: c.Size.Y, FullScreen: c.FullScreen, NoVSync: c.NoVsync}
	if c.Frames != nil {
		config.GL = &glbackend.Options{Compile: glbackend.CompileNow} // so that the picture repeats
	}
	config.Device.Strict = c.Strict
	if c.Samples > 1 {
		config.Device.MultiSample = d3d9.MultisampleType(c.Samples)
	}
	v.window, err = window.Open(config)
	if errors.Is(err, d3d9.ErrNotAvailable) {
		return fmt.Errorf("%w; cascade9 render draws without a window", err)
	} else if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, v.close()) }()
	v.gl, err = demos.NewScreen(v.window.Device())
	if err != nil {
		return err
	}
	if err := v.window.Run(v.frame); err != nil {
		return err
	}
	// With nobody watching, what is wrong with a script has to show in the exit status.
	if s, ok := v.subject().(*still); ok && c.Frames != nil {
		return s.verdict()
	}
	return nil
}

// choose finds what the command line asks for. A demo's name wins over a file's, which ./ selects.
func (v *viewer) choose() error {
	name := v.Subject
	if name == "" {
		name = "lightmap"
	}
	v.current = slices.Index(demos.Names(), strings.ToLower(name))
	if v.current >= 0 {
		if v.Profile != "" {
			return errors.New("--profile is for a file, as the demos choose their own")
		}
		for _, name := range demos.Names() {
			demo, err := demos.New(name)
			if err != nil {
				return err
			}
			v.subjects = append(v.subjects, demo)
		}
		return nil
	}
	file, err := scene.Find(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is neither a file nor a demo: the demos are %s", name, strings.Join(demos.Names(), ", "))
	} else if err != nil {
		return err
	}
	var subject demos.Demo = &still{file: file, open: v.openerLike}
	if file.Kind == scene.Model {
		subject, err = newModel(file, v.Profile)
	}
	v.subjects, v.current = []demos.Demo{subject}, 0
	return err
}
