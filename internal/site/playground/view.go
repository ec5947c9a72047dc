package playground

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// View is what the page shows of a scene. If the script could not be played, it has only problems.
type View struct {
	Problems []Problem

	Picture  PNG // opaque, as a window would show it
	Size     image.Point
	Formulas string
	History  []Event // of the scene's pixel; nil if it has none, or that is outside the picture

	DrawLines []int // of each draw that can be chosen
	Draw      int   // the chosen one, from 1
	Stages    []Stage
	End       string // why the cascade has no more stages
	Shaders   []Shader
}

// A Problem is an error or a warning.
type Problem struct {
	Line      int // 0 if it has no place
	Message   string
	IsWarning bool
}

// An Event is a step in the history of a pixel.
type Event struct {
	Line    int // 0 for the start
	Summary string
	Steps   string
	Color   string // afterwards, as #rrggbb
}

// Stage is one of the eight.
type Stage struct {
	Runs     bool
	Formulas []string
	Note     string
	Texture  *Pictures // nil unless it comes from a file
	Controls []Control
}

// Shader is one part of the chosen draw's GLSL program.
type Shader struct{ Title, Source string }

// The most of each that a view lists.
const (
	maxProblems = 100
	maxEvents   = 200
)

// View plays a scene.
func (p *Playground) View(scene Scene) View {
	var v View
	if err := p.fillView(&v, scene); err != nil {
		v.Problems = append(v.Problems, problemOf(err))
	}
	slices.SortStableFunc(v.Problems, func(a, b Problem) int { return a.Line - b.Line })
	v.Problems = v.Problems[:min(len(v.Problems), maxProblems)]
	return v
}

func problemOf(err error) Problem {
	problem := Problem{Message: err.Error()}
	if failure, ok := errors.AsType[script.Failure](err); ok {
		problem = Problem{Line: failure.Line, Message: failure.Message}
	}
	if errors.Is(err, fs.ErrNotExist) {
		problem.Message += "; drop it on this page"
	}
	return problem
}

func (p *Playground) fillView(v *View, scene Scene) error {
	source, err := p.parse(scene.Script)
	if err != nil {
		return err
	}
	if err := v.draw(source, scene); err != nil {
		return err
	}
	s, err := p.snapshotOf(scene)
	if errors.Is(err, errNoDraw) {
		v.End = err.Error()
		return nil
	}
	if err != nil {
		return err
	}
	v.Draw, v.End = s.number, s.configuration.End
	for _, position := range s.draws {
		v.DrawLines = append(v.DrawLines, position.Line)
	}
	if s.configuration.PixelShader == nil {
		for n := range driver.Stages {
			v.Stages = append(v.Stages, p.describeStage(s, n))
		}
	}
	glsl := s.configuration.GLSL()
	v.Shaders = []Shader{{"Fragment shader", glsl.Fragment}, {"Vertex shader", glsl.Vertex}}
	if glsl.Geometry != "" {
		v.Shaders = append(v.Shaders, Shader{"Geometry shader", glsl.Geometry})
	}
	return nil
}

const placeFormat = "line %d"

func lineOf(place string) (line int) {
	fmt.Sscanf(place, placeFormat, &line)
	return line
}

func (v *View) draw(source *script.Script, scene Scene) error {
	var recorder explain.Recorder
	t, err := newTake(source, recorder.Warn)
	if err != nil {
		return err
	}
	defer t.close()
	recorder.Where = func() string { return fmt.Sprintf(placeFormat, t.player.Position().Line) }
	recorder.Start(t.dev)
	if scene.Pixel != nil {
		recorder.Watch(scene.Pixel.X, scene.Pixel.Y) // one that was clicked in a larger picture has no history
	}
	t.play()
	report := recorder.Stop()

	for _, failure := range t.player.Result().Failures {
		v.Problems = append(v.Problems, problemOf(failure))
	}
	for _, warning := range report.Warnings {
		// A model is drawn in parts and sides, of which some always face away.
		if warning.Kind == d3d9.WarnCulled && hasModel(scene) {
			continue
		}
		v.Problems = append(v.Problems, Problem{Line: lineOf(warning.Place), Message: warning.Message, IsWarning: true})
	}
	v.Formulas = explain.Report{Configurations: report.Configurations}.String()
	if report.History != nil {
		v.History = eventsOf(report.History)
	}
	picture, err := t.dev.Image()
	if err != nil {
		return err
	}
	v.Size = picture.Rect.Size()
	v.Picture = encode(imagediff.Opaque(picture))
	return nil
}

func eventsOf(history *explain.History) []Event {
	start := Event{Summary: fmt.Sprint("starts as ", history.First), Color: cssColor(history.First)}
	all := history.Events
	if len(all) > maxEvents {
		skipped := len(all) - maxEvents
		color := all[skipped-1].After
		start = Event{Summary: fmt.Sprintf("is %v after %d earlier calls", color, skipped), Color: cssColor(color)}
		all = all[skipped:]
	}
	events := []Event{start}
	for _, e := range all {
		_, steps, _ := strings.Cut(e.String(), "\n")
		events = append(events, Event{Line: lineOf(e.Place), Summary: e.Summary, Steps: steps, Color: cssColor(e.After)})
	}
	return events
}

func cssColor(c d3d9.Color) string { return fmt.Sprintf("#%06x", uint32(c)&0xffffff) }

func (p *Playground) describeStage(s *snapshot, n int) Stage {
	stage := Stage{Controls: p.controls(s, n), Texture: p.thumbnailOf(s.textureAt(n))}
	running := s.configuration.Stages
	switch {
	case n < len(running):
		stage.Runs = true
		stage.Formulas = []string{running[n].Color}
		if running[n].Alpha != "" {
			stage.Formulas = append(stage.Formulas, running[n].Alpha)
		}
		if running[n].Dead {
			stage.Note = "This stage cannot affect the result."
		}
	case n == len(running):
		stage.Note = "The cascade ends here: " + s.configuration.End + "."
	case len(stage.Controls) > 1:
		stage.Note = "This stage is beyond the end, so it does not run."
	}
	return stage
}
