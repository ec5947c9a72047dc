//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/cascade9/cascade9/internal/imagediff"
)

var openGLHeadings = []string{
	"draws", "GL draws", "programs", "allocs", "device", "set-up", "first", "settle", "median", "p99",
}

// A sceneTable has a row for each scene, and columns for each renderer. It goes on after a failure.
type sceneTable struct {
	*options
	driver   string
	failures []error
}

func timeScenes(o *options, out io.Writer) error {
	t := sceneTable{options: o}
	fmt.Fprintln(out, "Milliseconds until the picture is finished. The first frame has no program cached.")
	rows := newTable(out, len("shadercompile"), t.headings()...)
	for _, b := range benchmarks {
		if slices.Contains(o.Scenes, b.name) {
			rows.row(t.cells(b)...)
		}
	}
	if t.driver != "" {
		fmt.Fprintf(out, "OpenGL is %s, with --compile %s.\n", t.driver, o.Compile)
	}
	return errors.Join(t.failures...)
}

func (t *sceneTable) headings() []string {
	headings := []string{"scene"}
	if t.uses(onOpenGL) {
		headings = append(headings, openGLHeadings...)
	}
	if t.uses(onReference) {
		for _, cores := range t.Cores {
			headings = append(headings, fmt.Sprint("ref on ", cores), "ref/GL")
		}
	}
	if t.uses(byHand) {
		headings = append(headings, "by hand", "hand/GL")
	}
	return headings
}

func (t *sceneTable) cells(b benchmark) []string {
	cells := []string{b.name}
	var gl result
	if t.uses(onOpenGL) {
		gl = t.measure(t.job(b.name, onOpenGL))
		cells = append(cells, openGLCells(gl)...)
	}
	if t.uses(onReference) {
		for _, cores := range t.Cores {
			j := t.job(b.name, onReference)
			j.Cores = cores
			cells = append(cells, cellsBeside(t.measure(j), gl)...)
		}
	}
	if t.uses(byHand) {
		var hand result
		if b.scene(b.n).byHand != nil {
			hand = t.measure(t.job(b.name, byHand))
		}
		if err := checkHandPicture(hand, gl); err != nil {
			t.failures = append(t.failures, fmt.Errorf("%s: %w", b.name, err))
		}
		cells = append(cells, cellsBeside(hand, gl)...)
	}
	return cells
}

// measure runs a job and saves what the flags ask for. A job that fails gives a result of no frames.
func (t *sceneTable) measure(j job) result {
	if t.Profiles != "" {
		j.Profile = filepath.Join(t.Profiles, j.String()+".prof")
	}
	r, err := j.runApart()
	if err != nil {
		t.failures = append(t.failures, err)
		return result{}
	}
	if j.Renderer == onOpenGL {
		t.driver = r.Renderer
	}
	if t.Pictures != "" {
		path := filepath.Join(t.Pictures, j.String()+".png")
		t.failures = append(t.failures, imagediff.Save(path, imagediff.Opaque(r.Picture)))
	}
	return r
}

func openGLCells(r result) []string {
	if r.Frames == 0 {
		return slices.Repeat([]string{absent}, len(openGLHeadings))
	}
	return []string{
		whole(r.DrawsPerFrame), whole(r.GLDrawsPerFrame), fmt.Sprint(r.Programs), figure(r.AllocsPerFrame),
		figure(r.CreateMS), figure(r.SetUpMS), figure(r.FirstFrameMS), figure(r.SettleMS),
		figure(r.MedianMS), figure(r.P99MS),
	}
}

// cellsBeside gives a median, and its ratio to OpenGL's.
func cellsBeside(r, gl result) []string {
	if r.Frames == 0 {
		return []string{absent, absent}
	}
	return []string{figure(r.MedianMS), ratio(r.MedianMS, gl.MedianMS)}
}

// checkHandPicture refuses a comparison with a loop that draws something else.
func checkHandPicture(hand, gl result) error {
	if hand.Picture == nil || gl.Picture == nil {
		return nil
	}
	difference := imagediff.Compare(gl.Picture, hand.Picture, imagediff.Renderers)
	if !difference.Match() {
		return fmt.Errorf("the hand-written loop draws another picture: %v", difference)
	}
	return nil
}
