package main

import (
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// sceneFlags choose what to draw.
type sceneFlags struct {
	File string `arg:"" help:"A scene script, a .x model or a texture."`
	Size size   `placeholder:"WxH" help:"The picture's size, in place of the script's or the texture's own, or a model's 512x512."`
	Anim string `placeholder:"NAME" help:"The model's animation, in place of its first."`
}

func (f sceneFlags) start(opts scene.Options, device backend.Choice) (*scene.Scene, error) {
	file, err := scene.Find(f.File)
	if err != nil {
		return nil, err
	}
	opts.Size, opts.Animation = image.Point(f.Size), f.Anim
	return scene.Start(file, opts, device.Open)
}

type size image.Point

func (s *size) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(string(text)), "x")
	var badWidth, badHeight error
	s.X, badWidth = strconv.Atoi(width)
	s.Y, badHeight = strconv.Atoi(height)
	if badWidth != nil || badHeight != nil || s.X < 1 || s.Y < 1 {
		return fmt.Errorf("%q is not a size such as 640x480", text)
	}
	return nil
}

// complain prints a script's failures, and returns cli.ErrFailed if there are any.
func complain(failures []script.Failure) (err error) {
	for _, failure := range failures {
		fmt.Fprintln(os.Stderr, failure)
		err = cli.ErrFailed
	}
	return err
}

type renderCommand struct {
	Output  string     `short:"o" placeholder:"out.png" help:"The PNG file to write, or for an animation a GIF file or a name such as walk-%03d.png."`
	Scene   sceneFlags `embed:""`
	Time    float64    `placeholder:"SECONDS" help:"The time in the model's animation, which repeats."`
	Alpha   bool       `help:"Keep the back buffer's alpha, and make a model's background transparent."`
	Compare string     `group:"Comparison flags:" placeholder:"ref.png" help:"Compare the picture with this one."`

	Animation animationFlags `embed:""`
	Limits    limitFlags     `embed:""`
	Device    backend.Choice `embed:""`
}

func (c *renderCommand) Validate() error {
	switch extension := strings.ToLower(filepath.Ext(c.Output)); {
	case c.Output == "" && (c.Compare == "" || c.Animation.Frames != 0):
		return errors.New("say where the picture goes, with -o out.png")
	case extension != ".png" && extension != ".gif" && extension != "":
		return fmt.Errorf("-o %s: only .png and .gif files can be written", c.Output)
	case c.Compare != "" && c.Animation.wanted(c.Output):
		return errors.New("--compare takes one picture, not an animation")
	case math.IsNaN(c.Time) || math.IsInf(c.Time, 0):
		return fmt.Errorf("--time %v is not a number of seconds", c.Time)
	}
	return nil
}

func (c *renderCommand) Run() error {
	// Warnings wait, because after bad input they are only its consequences and hide its one line.
	var warnings strings.Builder
	err := c.render(func(message string) { fmt.Fprintln(&warnings, "warning:", message) })
	if err == nil || errors.Is(err, cli.ErrFailed) {
		fmt.Fprint(os.Stderr, warnings.String())
	}
	return err
}

func (c *renderCommand) render(warn func(string)) error {
	var want *image.NRGBA
	if c.Compare != "" { // first, since -o may name the same file
		var err error
		if want, err = imagediff.Load(c.Compare); err != nil {
			return err
		}
	}
	s, err := c.Scene.start(scene.Options{Transparent: c.Alpha, Warn: warn}, c.Device)
	if err != nil {
		return err
	}
	defer s.Device.Close()
	if c.Animation.wanted(c.Output) {
		return c.animate(s)
	}

	if err := s.Frame(c.Time); err != nil {
		return err
	}
	failures, err := s.End()
	if err != nil {
		return err
	}
	picture, err := c.picture(s)
	if err != nil {
		return err
	}
	if c.Output != "" {
		if err := imagediff.Save(c.Output, picture); err != nil {
			return err
		}
	}
	if want != nil {
		err = verdict(imagediff.Compare(want, picture, c.Limits.limits(c.Alpha)))
	}
	return errors.Join(err, complain(failures))
}

func (c *renderCommand) picture(s *scene.Scene) (*image.NRGBA, error) {
	picture, err := s.Device.Image()
	if err != nil || c.Alpha {
		return picture, err
	}
	return imagediff.Opaque(picture), nil
}
