package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/internal/imagediff"
)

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
	switch {
	case c.Output == "" && (c.Compare == "" || c.Animation.Frames != 0):
		return errors.New("say where the picture goes, with -o out.png")
	case c.Compare != "" && c.Animation.wanted(c.Output):
		return errors.New("--compare takes one picture, not an animation")
	case math.IsNaN(c.Time) || math.IsInf(c.Time, 0):
		return fmt.Errorf("--time %v is not a number of seconds", c.Time)
	}
	return output.CheckName("-o", c.Output, ".png", ".gif")
}

func (c *renderCommand) Run() error {
	var want *image.NRGBA
	if c.Compare != "" {
		var err error
		want, err = imagediff.Load(c.Compare)
		if err != nil {
			return err
		}
	}
	s, err := c.Scene.start(scene.Options{Transparent: c.Alpha, Warn: cli.Warn}, c.Device)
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
		if err := output.WritePNG(c.Output, picture); err != nil {
			return err
		}
	}
	if want != nil {
		err = verdict(imagediff.Compare(want, picture, c.Limits.limits(c.Alpha)))
	}
	return cmp.Or(err, complain(failures))
}

func (c *renderCommand) picture(s *scene.Scene) (*image.NRGBA, error) {
	picture, err := s.Image()
	if err != nil || c.Alpha {
		return picture, err
	}
	return imagediff.Opaque(picture), nil
}
