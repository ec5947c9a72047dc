// Package suite runs scripts as tests, and reports on them as text and as a page.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// Runner runs each script on a new device of one renderer, or of two whose pictures it compares.
type Runner struct {
	Backends []backend.Name // of two, the first gives the expected picture
	Flags    backend.Flags
	Limits   imagediff.Limits
}

// Outcome is what became of one script.
type Outcome struct {
	Path     string
	Checks   int
	Failures []string
	Mistake  error // the first failure that shows the script to be bad input

	plays     []play
	agreement *imagediff.Result // if two renderers gave a picture
}

// A play is a script's run on one renderer.
type play struct {
	script.Result
	backend  backend.Name
	renderer string
	picture  *image.NRGBA // nil if the device failed
}

// Passed reports whether nothing failed.
func (o Outcome) Passed() bool { return len(o.Failures) == 0 }

// String returns a verdict, followed by a line for each failure.
func (o Outcome) String() string {
	switch {
	case !o.Passed():
		return "FAIL " + o.Path + "\n    " + strings.Join(o.Failures, "\n    ")
	case o.agreement != nil:
		return fmt.Sprintf("ok   %s: %v", o.Path, o.agreement)
	}
	return "ok   " + o.Path
}

// Run runs a script. Its only error is that OpenGL cannot start, which would fail every script.
func (r Runner) Run(path string) (Outcome, error) {
	o := Outcome{Path: path}
	source, err := script.Load(path)
	if err != nil {
		o.Failures, o.Mistake = []string{err.Error()}, err
		return o, nil
	}
	var said [][]string
	for _, name := range r.Backends {
		p, err := r.play(source, name)
		if errors.Is(err, backend.ErrNoGL) {
			return o, err
		}
		if err != nil && p.renderer == "" { // there is no such device as its Target asks for
			err = fmt.Errorf("%s: %w", path, err)
			o.Mistake = cmp.Or(o.Mistake, err)
		}
		o.plays = append(o.plays, p)
		o.Checks = max(o.Checks, p.Checks)
		o.Mistake = cmp.Or(o.Mistake, scene.FirstMistake(p.Failures))
		said = append(said, messages(p.Failures, err))
	}
	o.Failures = r.attribute(said)

	if o.Checks == 0 && o.Passed() {
		o.Failures = append(o.Failures, "the script has no check: add ExpectPixel, ExpectRGB, ExpectImage or ExpectError")
	}
	if len(o.plays) == 2 && o.plays[0].picture != nil && o.plays[1].picture != nil {
		o.agreement = new(imagediff.Compare(o.plays[0].picture, o.plays[1].picture, r.Limits))
		if !o.agreement.Match() {
			failure := fmt.Sprintf("%s differs from %s: %v", r.Backends[1], r.Backends[0], o.agreement)
			o.Failures = append(o.Failures, failure)
		}
	}
	return o, nil
}

func (r Runner) play(source *script.Script, name backend.Name) (play, error) {
	p := play{backend: name}
	dev, err := r.Flags.Open(name, source.Config())
	if err != nil {
		return p, err
	}
	player := source.NewPlayer(dev)
	// A hook would also start the search for doubtful settings, which tests make on purpose.
	cli.GatherLoggedWarnings(func() string { return player.Position().String() })
	player.SetUp()
	player.Frame()
	player.Rest()
	player.Close()
	p.Result, p.renderer = player.Result(), dev.RendererName()
	p.picture, err = dev.Image()
	return p, cmp.Or(err, dev.Close())
}

func messages(failures []script.Failure, last error) []string {
	var lines []string
	for _, f := range failures {
		lines = append(lines, f.Error())
	}
	if last != nil {
		lines = append(lines, last.Error())
	}
	return lines
}

// attribute merges the renderers' messages. One that only some of them gave says which.
func (r Runner) attribute(said [][]string) []string {
	saidBy := map[string]int{} // how many of the renderers gave each message
	for _, lines := range said {
		for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
			saidBy[line]++
		}
	}
	var merged []string
	for i, lines := range said {
		for _, line := range lines {
			if saidBy[line] < len(said) {
				merged = append(merged, fmt.Sprintf("%s [%s]", line, r.Backends[i]))
			} else if i == 0 {
				merged = append(merged, line)
			}
		}
	}
	return merged
}
