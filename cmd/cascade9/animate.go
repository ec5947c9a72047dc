package main

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/giffile"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/scene"
)

const maxAnimationFrames = 100_000

// frameNumber is the place for a frame's number in a file's name.
var frameNumber = regexp.MustCompile(`%(0\d)?d`)

type animationFlags struct {
	Frames int     `group:"Animation flags:" placeholder:"N" help:"Write this many frames, spread over one loop of the animation."`
	FPS    float64 `group:"Animation flags:" default:"25" help:"Frames a second, when --frames is not given."`
}

func (f animationFlags) Validate() error {
	if f.Frames < 0 || f.Frames > maxAnimationFrames {
		return fmt.Errorf("--frames %d is not from 1 to %d", f.Frames, maxAnimationFrames)
	}
	if !(f.FPS > 0 && f.FPS <= 1000) {
		return fmt.Errorf("--fps %v must be above 0 and at most 1000", f.FPS)
	}
	return nil
}

func (f animationFlags) wanted(path string) bool {
	return f.Frames > 0 || isGIF(path) || frameNumber.MatchString(filepath.Base(path))
}

func (f animationFlags) count(seconds float64) (int, error) {
	if f.Frames > 0 {
		return f.Frames, nil
	}
	frames := max(1, math.Round(seconds*f.FPS))
	if frames > maxAnimationFrames {
		return 0, fmt.Errorf("%g seconds make %.0f frames, over the limit of %d; give --frames",
			seconds, frames, maxAnimationFrames)
	}
	return int(frames), nil
}

func isGIF(path string) bool { return strings.EqualFold(filepath.Ext(path), ".gif") }

// numbered puts a number in a file's name: at its %d, or else before its extension.
func numbered(path string, frame int) string {
	folder, name := filepath.Split(path)
	if !frameNumber.MatchString(name) {
		extension := filepath.Ext(name)
		name = strings.TrimSuffix(name, extension) + "-%03d" + extension
	}
	return folder + frameNumber.ReplaceAllStringFunc(name, func(verb string) string { return fmt.Sprintf(verb, frame) })
}

// animate writes one loop of a model's animation.
func (c *renderCommand) animate(s *scene.Scene) error {
	if s.Duration == 0 {
		return fmt.Errorf("%s has no animation; write one picture with -o out.png", c.Scene.File)
	}
	count, err := c.Animation.count(s.Duration)
	if err != nil {
		return err
	}
	if isGIF(c.Output) {
		return c.writeGIF(s, count)
	}
	for i := range count {
		if err := output.Check(numbered(c.Output, i), output.PNG); err != nil {
			return err
		}
	}
	return c.eachFrame(s, count, func(i int, picture *image.NRGBA) error {
		return output.WritePNG(numbered(c.Output, i), picture)
	})
}

func (c *renderCommand) writeGIF(s *scene.Scene, count int) error {
	config := s.Device.Config()
	err := cmp.Or(giffile.Check(count, config.Width, config.Height), output.Check(c.Output, output.GIF))
	if err != nil {
		return err
	}
	frames := make([]*image.NRGBA, count)
	err = c.eachFrame(s, count, func(i int, picture *image.NRGBA) error {
		frames[i] = picture
		return nil
	})
	if err != nil {
		return err
	}
	return output.Write(c.Output, output.GIF, func(w io.Writer) error { return giffile.Encode(w, frames, s.Duration) })
}

func (c *renderCommand) eachFrame(s *scene.Scene, count int, use func(int, *image.NRGBA) error) error {
	bar := cli.Progress("frames", count)
	defer bar.Finish()
	for i := range count {
		if err := s.Frame(c.Time + s.Duration*float64(i)/float64(count)); err != nil {
			return err
		}
		picture, err := c.picture(s)
		if err != nil {
			return err
		}
		if err := use(i, picture); err != nil {
			return err
		}
		bar.Add(1)
	}
	return nil
}
