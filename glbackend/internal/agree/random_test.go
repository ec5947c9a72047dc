package agree

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first scene's seed")
	scenes    = flag.Uint64("scenes", 0, "how many scenes to try; 0 for a quick run")
	budget    = flag.Duration("budget", 0, "start no scene after this long; 0 for no limit")
	workers   = flag.Int("workers", runtime.GOMAXPROCS(0), "how many scenes to draw at once, each on devices of its own")
	thorough  = flag.Bool("thorough", false, "try every claim on every scene")
	toShrink  = flag.Int64("shrink", 3, "how many failures to shrink")
	announce  = flag.Bool("announce", false, "print each seed and claim first, and with -save its script, to find one that crashes a driver")
	saveTo    = flag.String("save", "", "a directory for the scripts that fail; without one, shrunk scripts are printed")
)

// scenesPerBench bounds the memory that programs take.
const scenesPerBench = 200

// hunt is a run over a range of seeds.
type hunt struct {
	*testing.T
	family family
	shrunk atomic.Int64
	mutex  sync.Mutex
	statistics
}

func TestRandomScenes(t *testing.T) { huntThrough(t, fixedFunction, cmp.Or(*scenes, 300)) }

func TestShaderScenes(t *testing.T) { huntThrough(t, withShaders, cmp.Or(*scenes, 100)) }

func huntThrough(t *testing.T, f family, count uint64) {
	h := &hunt{T: t, family: f, statistics: statistics{tried: map[string]int{}}}
	first := bench{}
	dev, err := first.device(&openGL)
	if err != nil {
		t.Fatal(err)
	}
	h.renderer = dev.RendererName()
	h.release(first)

	start := time.Now()
	var taken atomic.Uint64
	var group sync.WaitGroup
	for range *workers {
		group.Go(func() {
			b := bench{}
			defer h.release(b)
			for done := 1; *budget == 0 || time.Since(start) < *budget; done++ {
				n := taken.Add(1) - 1
				if n >= count {
					return
				}
				if h.scene(b, *firstSeed+n); done%scenesPerBench == 0 {
					h.release(b)
				}
			}
		})
	}
	group.Wait()
	h.write(os.Stdout)
	if h.passed == 0 {
		t.Error("no scene passed")
	}
}

func (h *hunt) release(b bench) {
	if err := b.close(); err != nil {
		h.Error(err)
	}
}

func (h *hunt) scene(b bench, seed uint64) {
	lines, t, err := b.trialOf(h.family, seed)
	if err == nil {
		err = t.widen(firstTrials)
	}
	if err != nil {
		h.Errorf("seed %d is not a valid scene: %v", seed, err)
		h.keep(seed, "invalid", lines, err)
		h.count(func() { h.failed++ })
		return
	}
	for _, c := range claims {
		if !*thorough && seed%c.every != 0 {
			continue
		}
		if h.count(func() { h.tried[c.name]++ }); *announce {
			fmt.Println("seed", seed, c.name)
			h.keep(seed, "announced", lines, nil)
		}
		if err = c.check(t); err != nil {
			h.Errorf("seed %d: %s: %v", seed, c.name, err)
			h.release(b) // in case a device is at fault, and not the scene
			h.investigate(b, seed, c, lines, err)
			break
		}
	}
	h.count(func() {
		if d := t.drawings[&openGL]; d.NRGBA != nil {
			h.add(t.bound, d)
		}
		if err != nil {
			h.failed++
		} else {
			h.passed++
		}
	})
}

func (h *hunt) count(update func()) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	update()
}

// investigate shrinks a failure, if it is one of the first few.
func (h *hunt) investigate(b bench, seed uint64, c claim, lines []string, err error) {
	if h.shrunk.Add(1) > *toShrink {
		h.keep(seed, c.name, lines, err)
		return
	}
	fails := func(lines []string) bool {
		t, invalid := b.newTrial(lines, mostTrials/64)
		if invalid != nil {
			return false
		}
		failure := c.check(t)
		if failure != nil {
			err = failure
		}
		return failure != nil
	}
	if !fails(lines) {
		h.Logf("seed %d passes on new devices, so an earlier scene left something behind", seed)
		return
	}
	lines = shrink(lines, fails)
	if h.keep(seed, c.name, lines, err); *saveTo == "" {
		h.Logf("seed %d shrinks to this, of which %v\n%s", seed, err, strings.Join(lines, "\n"))
	}
}

func (h *hunt) keep(seed uint64, name string, lines []string, failure error) {
	if *saveTo == "" {
		return
	}
	if failure != nil {
		lines = append([]string{"// " + strings.ReplaceAll(failure.Error(), "\n", "\n// ")}, lines...)
	}
	path := filepath.Join(*saveTo, fmt.Sprintf("%s-%d.d3d", name, seed))
	if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
		h.Error(err)
	}
}
