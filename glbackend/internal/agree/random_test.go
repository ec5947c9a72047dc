package agree

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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
	saved     = flag.String("script", "", "a saved scene, to try in place of each seed's")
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

func TestRandomScenes(t *testing.T) { huntThrough(t, fixedFunction, 300) }

func TestShaderScenes(t *testing.T) { huntThrough(t, withShaders, 100) }

func huntThrough(t *testing.T, f family, quickCount uint64) {
	if *saved != "" {
		quickCount = 1
	}
	count := cmp.Or(*scenes, quickCount)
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

// trialOf returns a seed's scene, or the saved one without the comment at its top.
func (h *hunt) trialOf(b bench, seed uint64) ([]string, *trial, error) {
	if *saved == "" {
		return b.trialOf(h.family, seed)
	}
	text, err := os.ReadFile(*saved)
	if err != nil {
		return nil, nil, err
	}
	isComment := func(line string) bool { return strings.HasPrefix(line, "//") }
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), isComment)
	t, err := b.newTrial(lines, mostTrials)
	return lines, t, err
}

func (h *hunt) scene(b bench, seed uint64) {
	lines, t, err := h.trialOf(b, seed)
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

// investigate saves a failure, and shrinks it if it is one of the first few.
func (h *hunt) investigate(b bench, seed uint64, c claim, lines []string, err error) {
	h.keep(seed, c.name, lines, err)
	if h.shrunk.Add(1) > *toShrink {
		return
	}
	failure := func(lines []string, patience int) error {
		t, invalid := b.newTrial(lines, patience)
		if invalid != nil {
			return nil
		}
		return c.check(t)
	}
	seemsToFail := func(lines []string) bool { return failure(lines, mostTrials/64) != nil }
	if !seemsToFail(lines) {
		h.Logf("seed %d passes on new devices, so an earlier scene left something behind", seed)
		return
	}
	lines = shrink(lines, seemsToFail)
	err = failure(lines, mostTrials)
	switch {
	case err == nil:
		h.Logf("seed %d shrinks to a scene that passes with more trials, so only the whole scene shows its fault", seed)
	case *saveTo == "":
		h.Logf("seed %d shrinks to this, of which %v\n%s", seed, err, strings.Join(lines, "\n"))
	default:
		h.keep(seed, c.name+"-shrunk", lines, err)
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
