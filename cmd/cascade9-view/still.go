package main

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/demos"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

const backdrop d3d9.Color = 0xff232836

// still is a script or a texture. Each time that the file is saved it is drawn on a new device of
// its own, which it finds in the default state and can leave in any.
type still struct {
	file    scene.File
	open    func(like *d3d9.Device) scene.Opener
	saved   fs.FileInfo // nil while the file is missing
	changed time.Time   // when a change that is not yet drawn was seen
	version int
	shown   *outcome
}

// outcome is what came of drawing a still.
type outcome struct {
	summary  string
	warnings []string
	failures []script.Failure
	err      error
}

// settling is how long a changed file must stay as it is. Saving one empties it first.
const settling = 100 * time.Millisecond

func unchanged(before, now os.FileInfo) bool {
	if before == nil || now == nil {
		return before == now
	}
	return os.SameFile(before, now) && now.Size() == before.Size() && now.ModTime().Equal(before.ModTime())
}

func (s *still) Update(ui.Input) {
	now, _ := os.Stat(s.file.Path) // nil while the file is missing
	switch {
	case s.version == 0:
		s.saved, s.version = now, 1
	case !unchanged(s.saved, now):
		s.saved, s.changed = now, time.Now()
	case !s.changed.IsZero() && time.Since(s.changed) >= settling:
		s.changed = time.Time{}
		s.version++
	}
}

func (s *still) Describe() demos.Description {
	about := demos.Description{Title: s.file.Name, Caption: "Save the file to draw it again."}
	if s.shown != nil {
		about.Caption = s.shown.summary + about.Caption
	}
	return about
}

func (s *still) notices() (lines []string) {
	if s.shown.err != nil && len(s.shown.failures) == 0 {
		lines = strings.Split(s.shown.err.Error(), "\n")
	}
	for _, failure := range s.shown.failures {
		lines = append(lines, failure.Error())
	}
	return append(lines, s.shown.warnings...)
}

// verdict reports the last outcome as a command would.
func (s *still) verdict() error {
	if s.shown == nil {
		return nil
	}
	if s.shown.err != nil || len(s.shown.failures) == 0 {
		return s.shown.err
	}
	for _, failure := range s.shown.failures {
		fmt.Fprintln(os.Stderr, failure)
	}
	return cli.ErrFailed
}

type stillScene struct {
	*still
	dev     *d3d9.Device
	drawn   int // the version
	outcome outcome
	picture picture // the last that could be drawn
}

func (s *still) Load(dev *d3d9.Device) (demos.Scene, error) {
	return &stillScene{still: s, dev: dev}, nil
}

func (s *stillScene) Draw(c *ui.Canvas) error {
	if s.drawn != s.version {
		s.drawn, s.outcome = s.version, outcome{}
		s.outcome.err = s.play()
	}
	s.shown = &s.outcome
	err := s.dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, backdrop, 1, 0)
	if s.picture.texture != nil {
		config := s.dev.Config()
		err = errors.Join(err, c.Picture(fit(s.picture.size, config.Width, config.Height), s.picture.texture))
	}
	return err
}

func (s *stillScene) play() error {
	o := &s.outcome
	warn := func(text string) { o.warnings = append(o.warnings, text) }
	played, err := scene.Start(s.file, scene.Options{Warn: warn}, s.open(s.dev))
	if err != nil {
		return err
	}
	defer played.Device.Close()
	if err := played.Frame(0); err != nil {
		return err
	}
	var mistake error
	o.failures, mistake = played.End()
	m, err := played.Device.Image()
	if err != nil {
		return err
	}
	o.summary = fmt.Sprintf("%d×%d. Draws: %d. Failures: %d. ",
		m.Rect.Dx(), m.Rect.Dy(), played.Device.Stats().Draws, len(o.failures))
	if mistake != nil {
		o.summary = ""
	}
	return errors.Join(mistake, s.picture.set(s.dev, m))
}

// fit centres a picture in the window, enlarged a whole number of times or shrunk as it must be.
func fit(size image.Point, width, height int) ui.Box {
	zoom := min(float32(width)/float32(size.X), float32(height)/float32(size.Y))
	if zoom > 1 {
		zoom = float32(int(zoom))
	}
	w, h, scale := int(zoom*float32(size.X)), int(zoom*float32(size.Y)), ui.Scale(width, height)
	return ui.Box{X: float32((width-w)/2) / scale, Y: float32((height-h)/2) / scale, W: float32(w) / scale, H: float32(h) / scale}
}
