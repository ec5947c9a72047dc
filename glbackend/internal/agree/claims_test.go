package agree

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
)

// claim is something that must hold of any scene. One that needs programs of its own is tried on
// every few seeds only, unless the run is thorough.
type claim struct {
	name  string
	every uint64
	check func(*trial) error
}

var claims = []claim{
	{"agreement", 1, func(t *trial) error { return t.withinBound(&openGL) }},
	{"merging", 5, (*trial).mergingChangesNothing},
	{"keys", 5, (*trial).idleStateChangesNothing},
	{"no-extensions", 11, func(t *trial) error { return t.withinBound(&plain) }},
	{"general-shader", 37, func(t *trial) error { return t.withinBound(&general) }},
}

var reference = ref.Renderer()

// bench is one goroutine's devices. They are kept from scene to scene, which saves time and
// shows up anything that a renderer wrongly keeps.
type bench map[*d3d9.Renderer]*d3d9.Device

func (b bench) device(r *d3d9.Renderer) (dev *d3d9.Device, err error) {
	if b[r] == nil {
		if dev, err = d3d9.CreateDevice(*r, d3d9.Config{Width: 1, Height: 1}); err != nil {
			return nil, err
		}
		b[r] = dev
	}
	return b[r], nil
}

func (b bench) close() (err error) {
	for _, dev := range b {
		err = errors.Join(err, dev.Close())
	}
	clear(b)
	return err
}

// trial is one scene on a bench.
type trial struct {
	bench
	*bound
	patience int // the most noisy pictures to make
	drawings map[*d3d9.Renderer]drawing
}

// drawing is a picture, and the work that it took.
type drawing struct {
	*image.NRGBA
	draws, glDraws, programs int
}

// newTrial fails if the lines are not a valid scene.
func (b bench) newTrial(lines []string, patience int) (*trial, error) {
	s, err := script.Parse("scene", []byte(strings.Join(lines, "\n")), nil)
	if err != nil {
		return nil, err
	}
	dev, err := b.device(&reference)
	if err != nil {
		return nil, err
	}
	bound, err := newBound(s, dev)
	return &trial{b, bound, patience, map[*d3d9.Renderer]drawing{}}, err
}

// trialOf returns the scene that a seed stands for. Random states often hide what is drawn, or
// saturate it, and the reference costs far less than a program does; so most seeds pass over
// scenes until one has some number of colours.
func (b bench) trialOf(f family, seed uint64) ([]string, *trial, error) {
	r := rand.New(rand.NewPCG(seed, 9+uint64(f)))
	for wanted := [...]int{0, 30, 100, 100, 300, 300, 600, 1000}[r.IntN(8)]; ; wanted = wanted * 9 / 10 {
		lines := generate(r, f)
		t, err := b.newTrial(lines, mostTrials)
		if err != nil || colors(t.exact) >= wanted {
			return lines, t, err
		}
	}
}

func colors(m *image.NRGBA) int {
	seen := map[[3]byte]bool{}
	for i := 0; i < len(m.Pix); i += 4 {
		seen[[3]byte(m.Pix[i:])] = true
	}
	return len(seen)
}

func (t *trial) drawThrough(r *d3d9.Renderer, wrap func(driver.Driver) driver.Driver) (drawing, error) {
	dev, err := t.device(r)
	if err != nil {
		return drawing{}, err
	}
	before := dev.Stats()
	picture, err := play(t.script, dev, wrap)
	after := dev.Stats()
	return drawing{picture, after.Draws - before.Draws, after.GLDraws - before.GLDraws, after.Programs - before.Programs}, err
}

// draw plays the scene at most once on each renderer.
func (t *trial) draw(r *d3d9.Renderer) (d drawing, err error) {
	if d = t.drawings[r]; d.NRGBA == nil {
		d, err = t.drawThrough(r, nil)
		t.drawings[r] = d
	}
	return d, err
}

func (t *trial) withinBound(r *d3d9.Renderer) error {
	d, err := t.draw(r)
	if err != nil {
		return err
	}
	return t.check(d.NRGBA, t.patience)
}

func (t *trial) mergingChangesNothing() error {
	merged, err := t.draw(&openGL)
	single, err2 := t.draw(&unmerged)
	if err = errors.Join(err, err2); err != nil {
		return err
	}
	return same(merged.NRGBA, single.NRGBA)
}

// idleStateChangesNothing does without merging, so that the keys alone decide the programs.
func (t *trial) idleStateChangesNothing() error {
	first, err := t.draw(&unmerged)
	scrambled, err2 := t.drawThrough(&unmerged, scramble)
	if err = errors.Join(err, err2); err != nil {
		return err
	}
	if scrambled.programs > 0 {
		return fmt.Errorf("state that cannot matter made %d new programs", scrambled.programs)
	}
	return same(scrambled.NRGBA, first.NRGBA)
}

// shrink drops lines, in runs of halving length, for as long as the scene stays valid and the
// claim stays false. The first line, which sets the size, is kept.
func shrink(lines []string, fails func([]string) bool) []string {
	for before := 0; before != len(lines); {
		before = len(lines)
		for run := len(lines) / 2; run > 0; run /= 2 {
			for end := len(lines); end-run > 0; end = min(end-run, len(lines)) {
				if fewer := slices.Concat(lines[:end-run], lines[end:]); fails(fewer) {
					lines = fewer
				}
			}
		}
	}
	return lines
}
