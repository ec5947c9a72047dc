//go:build cgo

package main

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/cascade9/cascade9/glbackend"
)

// BenchmarkSpriteBatch compares the scenes sprites and spritebatch. They take turns frame by frame, so that a busy
// machine slows both alike, and on new devices each round, since one of llvmpipe's contexts can be a tenth slower
// than the next.
func BenchmarkSpriteBatch(b *testing.B) {
	const framesPerRound = 20
	workload := newSprites(20_000)
	scenes := [...]scene{workload.scene(), workload.batched()}
	names := [len(scenes)]string{"sprites", "spritebatch"}
	var times [len(scenes)][]time.Duration
	timeFrame := func(st *stage) time.Duration {
		start := time.Now()
		if err := errors.Join(st.frame(), st.dev.Finish()); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	for b.Loop() {
		var stages [len(scenes)]*stage
		for i, s := range scenes {
			st, err := s.open(openGL(glbackend.CompileNow))
			if err != nil {
				b.Fatal(err)
			}
			st.draw = s.build(st)
			timeFrame(st) // it compiles
			stages[i] = st
		}
		for range framesPerRound {
			for i, st := range stages {
				times[i] = append(times[i], timeFrame(st))
			}
		}
		for _, st := range stages {
			st.dev.Close()
		}
	}
	for i, name := range names {
		slices.Sort(times[i])
		b.ReportMetric(1000*times[i][len(times[i])/2].Seconds(), name+"-ms")
	}
}
