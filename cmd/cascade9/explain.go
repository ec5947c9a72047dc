package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/imagediff"
)

type explainCommand struct {
	Scene   sceneFlags          `embed:""`
	Time    float64             `placeholder:"SECONDS" help:"The time in the model's animation, which repeats."`
	Pixel   *point              `placeholder:"X,Y" help:"Print this pixel's history, from the reference renderer. 0,0 is the top left."`
	GLSL    bool                `help:"Print each configuration's shaders, for use in another engine."`
	Output  string              `short:"o" placeholder:"DIR" help:"With --glsl, write the shaders to this folder, as 1.vert, 1.frag and so on."`
	Sheet   string              `placeholder:"out.png" help:"Write a contact sheet of the frame after each stage."`
	Profile backend.ProfileFlag `embed:""`
	Backend backend.Name        `enum:"gl,ref" default:"ref" hidden:""` // taken as by the other commands; no answer depends on it
}

type point image.Point

func (p *point) UnmarshalText(text []byte) error {
	x, y, _ := strings.Cut(string(text), ",")
	var badX, badY error
	p.X, badX = strconv.Atoi(strings.TrimSpace(x))
	p.Y, badY = strconv.Atoi(strings.TrimSpace(y))
	if badX != nil || badY != nil {
		return fmt.Errorf("%q is not a pixel such as 320,240", text)
	}
	return nil
}

func (c *explainCommand) Validate() error {
	switch {
	case c.Output != "" && !c.GLSL:
		return errors.New("-o is the folder for --glsl; a picture goes with --sheet")
	case c.GLSL && c.Output == "" && c.Pixel != nil:
		return errors.New("--glsl and --pixel would both print; give the shaders a folder with -o")
	}
	return cli.CheckOutput("--sheet", c.Sheet, ".png")
}

func (c *explainCommand) Run() error {
	file, err := scene.Find(c.Scene.File)
	if err != nil {
		return err
	}
	var recorder explain.Recorder
	dev, err := c.open(smallestDevice)
	if err != nil {
		return err
	}
	defer dev.Close()

	record := c.recordModel
	if file.Kind == scene.Script {
		record = c.recordScript
	}
	again, failures, err := record(file, dev, &recorder)
	if err != nil {
		return err
	}
	report := recorder.Stop()
	if file.Kind != scene.Script { // its preview draws each side of the faces apart, and a flat model has one
		report.Warnings = slices.DeleteFunc(report.Warnings, func(w explain.Warning) bool { return w.Kind == d3d9.WarnCulled })
	}
	if c.Sheet != "" {
		sheet, err := explain.Sheet(dev, again)
		if err == nil {
			err = imagediff.Save(c.Sheet, sheet)
		}
		if err != nil {
			return err
		}
	}
	if err := c.print(report); err != nil {
		return err
	}
	return complain(failures)
}

func (c *explainCommand) open(config d3d9.Config) (*d3d9.Device, error) {
	return backend.Flags{ProfileFlag: c.Profile}.Open(backend.Ref, config)
}

// reset gives the device a file's configuration, and the profile that was asked for.
func (c *explainCommand) reset(dev *d3d9.Device, config d3d9.Config) error {
	if c.Profile.Profile != "" {
		config.Profile = caps.Profile(c.Profile.Profile)
	}
	return dev.Reset(config)
}

func (c *explainCommand) start(dev *d3d9.Device, config d3d9.Config, recorder *explain.Recorder) error {
	config.OnWarning = recorder.Warn
	if err := c.reset(dev, config); err != nil {
		return err
	}
	if recorder.Start(dev); c.Pixel != nil {
		return recorder.Watch(c.Pixel.X, c.Pixel.Y)
	}
	return nil
}

// recordScript plays a script, and returns a function that draws the same again.
func (c *explainCommand) recordScript(file scene.File, dev *d3d9.Device, recorder *explain.Recorder) (again func() error, _ []script.Failure, _ error) {
	if c.Scene.Anim != "" {
		return nil, nil, fmt.Errorf("%s is a script, and only a model has animations", file.Path)
	}
	source, err := script.Load(file.Path)
	if err != nil {
		return nil, nil, err
	}
	config, resized := source.Config(), c.Scene.Size.X != 0
	if resized {
		config.Width, config.Height = c.Scene.Size.X, c.Scene.Size.Y
	}
	if err := c.start(dev, config, recorder); err != nil {
		return nil, nil, err
	}
	result, err := recorder.Play(source)
	if err == nil && resized {
		result.Failures, err = scene.JudgeAtOwnSize(source, c.open, result.Failures)
	}
	if dev.Stats().Draws == 0 {
		result.Failures = excuseForeignTextures(result.Failures, recorder)
	}
	again = func() error {
		err := c.reset(dev, config)
		if err == nil {
			source.Play(dev)
		}
		return err
	}
	return again, result.Failures, cmp.Or(err, scene.FirstMistake(result.Failures))
}

// excuseForeignTextures makes warnings of the textures that pasted calls bind and never make.
func excuseForeignTextures(failures []script.Failure, recorder *explain.Recorder) []script.Failure {
	return slices.DeleteFunc(failures, func(f script.Failure) bool {
		_, foreign := f.Err.(interface{ Foreign() })
		if foreign {
			recorder.Where = func() string { return fmt.Sprintf("%s:%d", f.File, f.Line) }
			recorder.Warn(d3d9.Warning{Message: f.Message})
		}
		return foreign
	})
}

// recordModel is recordScript for a model or a texture.
func (c *explainCommand) recordModel(file scene.File, dev *d3d9.Device, recorder *explain.Recorder) (again func() error, _ []script.Failure, _ error) {
	recorder.Where = func() string { return file.Path }
	opts := scene.Options{Size: image.Point(c.Scene.Size), Animation: c.Scene.Anim}
	opts.Warn = func(message string) {
		recorder.Warn(d3d9.Warning{Message: strings.TrimPrefix(message, file.Name+": ")})
	}
	s, err := scene.Start(file, opts, func(config d3d9.Config) (*d3d9.Device, error) { return dev, c.start(dev, config, recorder) })
	if err != nil {
		return nil, nil, err
	}
	again = func() error { return s.Frame(c.Time) }
	return again, nil, again()
}

func (c *explainCommand) print(report explain.Report) error {
	if c.GLSL {
		if err := c.writeShaders(report.Configurations); err != nil {
			return err
		}
		if c.Output == "" { // standard output is all GLSL
			_, err := fmt.Fprint(os.Stderr, explain.Report{Warnings: report.Warnings})
			return err
		}
	}
	if c.Pixel != nil {
		report.Configurations = nil
	}
	_, err := fmt.Print(report)
	return err
}

func (c *explainCommand) writeShaders(configurations []explain.Configuration) error {
	if c.Output != "" {
		if err := os.MkdirAll(c.Output, 0o777); err != nil {
			return err
		}
	}
	for i, configuration := range configurations {
		source := configuration.GLSL()
		for _, shader := range [...]struct{ kind, text string }{{"vertex", source.Vertex}, {"geometry", source.Geometry}, {"fragment", source.Fragment}} {
			var err error
			switch {
			case shader.text == "":
			case c.Output == "":
				_, err = fmt.Printf("// ---- Configuration %d: %s shader ----\n%s\n", i+1, shader.kind, shader.text)
			default:
				err = atomicfile.Write(filepath.Join(c.Output, fmt.Sprintf("%d.%.4s", i+1, shader.kind)), func(w io.Writer) error {
					_, err := io.WriteString(w, shader.text)
					return err
				})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
