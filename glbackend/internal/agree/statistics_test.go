package agree

import (
	"fmt"
	"image"
	"io"
	"slices"
)

// A histogram counts pixels by a number of levels, up to each of these.
var buckets = [...]int{0, 1, 2, 4, 8, 32, 255}

type histogram [len(buckets)]int

func (h *histogram) add(levels int) {
	h[slices.IndexFunc(buckets[:], func(most int) bool { return levels <= most })]++
}

type statistics struct {
	passed, failed int
	renderer       string
	tried          map[string]int // scenes, by claim

	pixels, changed          int // all, and those that differ from a neighbour
	draws, glDraws, programs int
	differences, bounds      histogram
}

// add counts the pixels of a scene, and the width of its bound so far.
func (s *statistics) add(b *bound, d drawing) {
	s.draws, s.glDraws, s.programs = s.draws+d.draws, s.glDraws+d.glDraws, s.programs+d.programs
	for p := 0; p < len(d.Pix); p += 4 {
		difference, room := 0, 0
		for i := p; i < p+4; i++ {
			exact := int(b.exact.Pix[i])
			difference = max(difference, exact-int(d.Pix[i]), int(d.Pix[i])-exact)
			room = max(room, exact-b.low[i], b.high[i]-exact)
		}
		s.differences.add(difference)
		s.bounds.add(min(room, 255))
		if s.pixels++; varies(b.exact, p) {
			s.changed++
		}
	}
}

func varies(m *image.NRGBA, offset int) bool {
	at := pointOf(m, offset)
	return m.NRGBAAt(at.X, at.Y) != m.NRGBAAt(max(at.X-1, 0), max(at.Y-1, 0))
}

func (s *statistics) write(w io.Writer) {
	share := func(n int) float64 { return 100 * float64(n) / float64(max(s.pixels, 1)) }
	fmt.Fprintln(w, s.renderer)
	for _, c := range claims {
		fmt.Fprintf(w, "%-16s %d scenes\n", c.name, s.tried[c.name])
	}
	fmt.Fprintf(w, "%d draws in %d OpenGL draws, with %d programs\n", s.draws, s.glDraws, s.programs)
	fmt.Fprintf(w, "%d pixels, all compared; %.1f%% are not in an area of flat colour\n", s.pixels, share(s.changed))
	fmt.Fprintf(w, "%-16s %11s %11s\n", "levels, up to", "difference", "bound")
	for i, most := range buckets {
		fmt.Fprintf(w, "%-16d %10.4f%% %10.4f%%\n", most, share(s.differences[i]), share(s.bounds[i]))
	}
	fmt.Fprintf(w, "%d passed, %d failed\n", s.passed, s.failed)
}
