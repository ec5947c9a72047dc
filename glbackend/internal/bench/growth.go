//go:build cgo

package main

import (
	"errors"
	"runtime"

	"github.com/cascade9/cascade9/glbackend"
)

var growths = []struct {
	what  string
	from  int
	scene func(n int) scene
}{
	{"draws of sprites", 20_000, func(n int) scene { return newSprites(n).scene() }},
	{"draws of objects", 500, func(n int) scene { return newObjects(n, 16).scene() }},
	{"textures of 5,000 objects", 100, func(n int) scene { return newObjects(5_000, n).scene() }},
	{"cascades of 5,000 tiles", 10, func(n int) scene { return tiles("statechurn", 100, 50, n) }},
}

func timeGrowth(o *options, t table) error {
	t.row("what grows\tfrom\tto\tfirst ms\tthen\tratio\tmedian ms\tthen\tratio")
	for _, g := range growths {
		small, err := measure(g.scene(g.from), openGL(glbackend.CompileNow), o.Frames)
		if err != nil {
			return err
		}
		large, err := measure(g.scene(10*g.from), openGL(glbackend.CompileNow), o.Frames)
		if err != nil {
			return err
		}
		t.row("%s\t%d\t%d\t%.1f\t%.1f\t%.1fx\t%.2f\t%.2f\t%.1fx", g.what, g.from, 10*g.from,
			small.FirstFrameMS, large.FirstFrameMS, large.FirstFrameMS/small.FirstFrameMS,
			small.MedianMS, large.MedianMS, large.MedianMS/small.MedianMS)
	}
	return nil
}

func watchHeap(o *options, t table) (err error) {
	const readings = 4
	s := tiles("small", 8, 4, 4)
	st, err := s.open(openGL(glbackend.CompileNow))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	st.draw = s.build(st)

	t.row("frames\theap in use KiB\tlive KiB")
	drawn := 0
	for reading := range readings + 1 {
		for ; drawn < max(1, o.MemoryFrames*reading/readings); drawn++ {
			if err := st.frame(); err != nil {
				return err
			}
		}
		if err := st.Finish(); err != nil {
			return err
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		t.row("%d\t%d\t%d", drawn, memory.HeapInuse>>10, memory.HeapAlloc>>10)
	}
	return nil
}
