package region

import (
	"math/rand/v2"
	"testing"

	"github.com/cascade9/cascade9/internal/pixel"
)

func TestWhatIsReadIsFresh(t *testing.T) {
	const size = 5000
	random := rand.New(rand.NewPCG(1, 2))
	span := func() Span {
		start := random.IntN(size)
		return Span{start, min(size, start+1+random.IntN(40))}
	}
	var source, copied [size]int
	stale := Whole(size)
	for step := range 20000 {
		s := span()
		if random.IntN(3) > 0 {
			for i := s.Start; i < s.End; i++ {
				source[i] = step
			}
			stale.Add(s)
			continue
		}
		stale.Take(s, func(part Span) { copy(copied[part.Start:part.End], source[part.Start:]) })
		for i := s.Start; i < s.End; i++ {
			if copied[i] != source[i] {
				t.Fatalf("step %d: byte %d is stale", step, i)
			}
		}
	}
}

func TestTakingCostsAboutWhatIsRead(t *testing.T) {
	const pieces, piece = 1000, 100
	for name, c := range map[string]struct {
		lockEach             bool
		mostBytes, mostCalls int
	}{
		"an open-ended lock for each piece": {true, pieces * piece, pieces},
		"one lock of everything":            {false, pieces * piece, 12},
	} {
		var stale Spans
		stale.Add(Span{0, pieces * piece})
		bytes, calls := 0, 0
		for i := range pieces {
			if c.lockEach {
				stale.Add(Span{i * piece, pieces * piece})
			}
			stale.Take(Span{i * piece, (i + 1) * piece}, func(s Span) {
				bytes += s.End - s.Start
				calls++
			})
		}
		if bytes > c.mostBytes || calls > c.mostCalls {
			t.Errorf("%s: %d bytes in %d calls, want at most %d in %d", name, bytes, calls, c.mostBytes, c.mostCalls)
		}
	}
}

func TestBoxesCoverWhatWasAdded(t *testing.T) {
	const side = 2048
	random := rand.New(rand.NewPCG(3, 4))
	var boxes Boxes
	var added []pixel.Box
	for range 600 {
		x, y := random.IntN(side), random.IntN(side)
		box := pixel.Box{Left: x, Top: y, Right: x + 8, Bottom: y + 8, Back: 1}
		boxes.Add(box)
		added = append(added, box)
	}
	total := 0
	for _, box := range boxes {
		total += volume(box)
	}
	if len(boxes) > mostBoxes || total > side*side/10 {
		t.Errorf("600 patches became %d boxes of %d texels", len(boxes), total)
	}
	for _, want := range added {
		covered := false
		for _, box := range boxes {
			covered = covered || union(box, want) == box
		}
		if !covered {
			t.Fatalf("%+v is lost", want)
		}
	}
}
