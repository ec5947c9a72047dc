package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
)

type explainCommand struct {
	Scene   sceneFlags          `embed:""`
	Time    float64             `placeholder:"SECONDS" help:"The time in the model's animation, which repeats."`
	Pixel   *point              `placeholder:"X,Y" help:"Print this pixel's history, from the reference renderer. 0,0 is the top left."`
	GLSL    bool                `help:"Print each configuration's shaders, for use in another engine."`
	Output  string              `short:"o" placeholder:"DIR" help:"With --glsl, write 1.vert, 1.frag and so on to this folder."`
	Sheet   string              `placeholder:"out.png" help:"Write a contact sheet of the frame after each stage."`
	Profile backend.ProfileFlag `embed:""`
	Strict  backend.StrictFlag  `embed:""`
	Backend backend.Name        `enum:"gl,ref" default:"ref" hidden:""` // no answer depends on it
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
	case math.IsNaN(c.Time) || math.IsInf(c.Time, 0):
		return fmt.Errorf("--time %v is not a number of seconds", c.Time)
	}
	return output.CheckName("--sheet", c.Sheet, ".png")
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
	drawn, err := record(file, dev, &recorder)
	if err != nil {
		return err
	}
	report := recorder.Stop()
	// A model's front and back faces are drawn apart, so one of the two draws of a flat model is always culled.
	if file.Kind != scene.Script {
		report.Warnings = slices.DeleteFunc(report.Warnings, func(w explain.Warning) bool {
			return w.Kind == d3d9.WarnCulled
		})
	}
	var shaders []shaderFile
	if c.GLSL {
		shaders = shadersOf(report.Configurations)
	}
	if err := c.writeFiles(dev, drawn, shaders); err != nil {
		return err
	}
	if err := c.print(report, shaders); err != nil {
		return err
	}
	return complain(drawn.failures)
}

// A drawing is a file that has been drawn once.
type drawing struct {
	again    func() error
	failures []script.Failure
}

func (c *explainCommand) writeFiles(dev *d3d9.Device, drawn drawing, shaders []shaderFile) error {
	if c.Output != "" {
		if err := checkShaders(c.Output, shaders); err != nil {
			return err
		}
	}
	if c.Sheet != "" {
		sheet, err := explain.Sheet(dev, drawn.again)
		if err != nil {
			return err
		}
		if err := output.WritePNG(c.Sheet, sheet); err != nil {
			return err
		}
	}
	if c.Output == "" {
		return nil
	}
	return writeShaders(c.Output, shaders)
}

func (c *explainCommand) open(config d3d9.Config) (*d3d9.Device, error) {
	return backend.Flags{ProfileFlag: c.Profile, StrictFlag: c.Strict}.Open(backend.Ref, config)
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
	recorder.Start(dev)
	if c.Pixel != nil {
		return recorder.Watch(c.Pixel.X, c.Pixel.Y)
	}
	return nil
}

func (c *explainCommand) recordScript(file scene.File, dev *d3d9.Device, recorder *explain.Recorder) (drawing, error) {
	if c.Scene.Anim != "" {
		return drawing{}, fmt.Errorf("%s is a script, and only a model has animations", file.Path)
	}
	source, err := script.Load(file.Path)
	if err != nil {
		return drawing{}, err
	}
	config := source.Config()
	resized := c.Scene.Size.X != 0
	if resized {
		config.Width, config.Height = c.Scene.Size.X, c.Scene.Size.Y
	}
	if err := c.start(dev, config, recorder); err != nil {
		return drawing{}, err
	}
	failures := playRecorded(source, dev, recorder)
	if resized {
		failures, err = scene.JudgeAtOwnSize(source, c.open, failures)
		if err != nil {
			return drawing{}, err
		}
	}
	if dev.Stats().Draws == 0 {
		failures = excuseForeignTextures(failures, recorder)
	}
	again := func() error {
		if err := c.reset(dev, config); err != nil {
			return err
		}
		source.Play(dev) // its failures are those of the first time
		return nil
	}
	return drawing{again, failures}, scene.FirstMistake(failures)
}

// playRecorded runs a whole script, with its lines as the recorder's places.
func playRecorded(source *script.Script, dev *d3d9.Device, recorder *explain.Recorder) []script.Failure {
	player := source.NewPlayer(dev)
	defer player.Close()
	recorder.Where = func() string {
		position := player.Position()
		return fmt.Sprintf("%s:%d", position.File, position.Line)
	}
	player.SetUp()
	player.Frame()
	player.Rest()
	return player.Result().Failures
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

// recordModel draws a model or a texture.
func (c *explainCommand) recordModel(file scene.File, dev *d3d9.Device, recorder *explain.Recorder) (drawing, error) {
	recorder.Where = func() string { return file.Path }
	opts := scene.Options{Size: image.Point(c.Scene.Size), Animation: c.Scene.Anim}
	opts.Warn = func(message string) {
		recorder.Warn(d3d9.Warning{Message: strings.TrimPrefix(message, file.Name+": ")})
	}
	s, err := scene.Start(file, opts, func(config d3d9.Config) (*d3d9.Device, error) {
		return dev, c.start(dev, config, recorder)
	})
	if err != nil {
		return drawing{}, err
	}
	again := func() error { return s.Frame(c.Time) }
	return drawing{again: again}, again()
}

func (c *explainCommand) print(report explain.Report, shaders []shaderFile) error {
	if c.GLSL && c.Output == "" { // standard output is all GLSL
		if err := printShaders(shaders); err != nil {
			return err
		}
		_, err := fmt.Fprint(os.Stderr, explain.Report{Warnings: report.Warnings})
		return err
	}
	if c.Pixel != nil {
		report.Configurations = nil
	}
	_, err := fmt.Print(report)
	return err
}
