//go:build cgo

package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
)

const growthFactor = 10

func timeGrowth(o *options, out io.Writer) error {
	fmt.Fprintln(out, "Ten times the work, in milliseconds. Memory is what is held after the last frame.")
	t := newTable(out, len("sprite-draws"),
		"what grows", "renderer", "count", "first", "grew", "median", "grew", "heap MiB", "resident MiB")
	var failures []error
	for _, g := range growths {
		if !slices.Contains(o.Growths, g.name) {
			continue
		}
		for _, r := range []renderer{onOpenGL, onReference} {
			if o.uses(r) {
				failures = append(failures, printGrowth(t, o.growthJob(g, r), g.n))
			}
		}
	}
	return errors.Join(failures...)
}

func (o *options) growthJob(g benchmark, r renderer) job {
	j := o.job(g.name, r)
	if r == onReference {
		j.Cores = slices.Max(o.Cores)
	}
	return j
}

// printGrowth prints a row for the usual count, and one for ten times as many.
func printGrowth(t table, j job, count int) error {
	var before result
	for _, times := range []int{1, growthFactor} {
		j.Times = times
		r, err := j.runApart()
		if err != nil {
			return err
		}
		t.row(j.Scene, string(j.Renderer), fmt.Sprint(times*count),
			figure(r.FirstFrameMS), ratio(r.FirstFrameMS, before.FirstFrameMS),
			figure(r.MedianMS), ratio(r.MedianMS, before.MedianMS),
			mebibytes(r.Held.Heap), mebibytes(r.Held.Resident))
		before = r
	}
	return nil
}

// watchHeap shows whether memory grows with the number of frames.
func watchHeap(o *options, out io.Writer) (err error) {
	const readings = 4
	s := tiles(8, 4, 4)
	st, err := s.open(openGL(compileModes[o.Compile]))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.dev.Close()) }()
	st.draw = s.build(st)

	fmt.Fprintln(out, "The memory held over many small frames on OpenGL")
	t := newTable(out, len("10000000"), "frames", "heap KiB", "resident MiB")
	drawn := 0
	for reading := range readings + 1 {
		due := max(1, o.MemoryFrames*reading/readings)
		for ; drawn < due; drawn++ {
			if err := st.frame(); err != nil {
				return err
			}
		}
		if err := st.dev.Finish(); err != nil {
			return err
		}
		held := memoryHeld()
		t.row(fmt.Sprint(drawn), fmt.Sprint(held.Heap/1024), mebibytes(held.Resident))
	}
	return nil
}
