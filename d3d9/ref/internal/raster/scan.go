package raster

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
)

// Coverage has a bit for each sample of a quad: those of its four lanes for sample 0, then for sample 1, and so on.
type Coverage uint32

// WholeQuad is the coverage of four lanes by sample 0.
const WholeQuad Coverage = 1<<lanes.PerQuad - 1

// AtSample moves the lanes of sample 0 to another sample.
func (c Coverage) AtSample(sample int) Coverage { return c << (lanes.PerQuad * sample & 31) }

// Sample is the inverse of AtSample.
func (c Coverage) Sample(sample int) Coverage { return c >> (lanes.PerQuad * sample & 31) & WholeQuad }

// AtEverySample repeats the lanes of sample 0.
func (c Coverage) AtEverySample() Coverage { return c * 0x11111111 }

// Lanes returns the lanes that any sample covers.
func (c Coverage) Lanes() Coverage {
	c |= c >> 16
	c |= c >> 8
	return (c | c>>4) & WholeQuad
}

// Has reports whether sample 0 covers a lane.
func (c Coverage) Has(lane int) bool { return c>>(lane&3)&1 != 0 }

// Quad is 2×2 pixels, of which the upper left has even coordinates.
type Quad struct {
	X, Y    int32
	Covered Coverage
}

// Pixel returns the place of one of the quad's lanes.
func (q *Quad) Pixel(lane int) (x, y int) { return int(q.X) + lane&1, int(q.Y) + lane>>1&1 }

// columnRun is the covered pixels of a row. It is empty unless from is less than to.
type columnRun struct{ from, to int }

// pair returns a bit for each of the pixels x and x+1 that is in the run.
func (r columnRun) pair(x int) (c Coverage) {
	if x >= r.from && x < r.to {
		c = 1
	}
	if x+1 >= r.from && x+1 < r.to {
		c |= 2
	}
	return c
}

// Scan appends the quads in one band that the triangle may cover.
func (t *Triangle) Scan(quads []Quad, p *Setup, band int) []Quad {
	top, bottom := max(band*BandRows, t.bounds.Min.Y), min((band+1)*BandRows, t.bounds.Max.Y)
	start := len(quads)
	for y := top &^ 1; y < bottom; y += 2 {
		quads = t.scanRows(quads, p, y)
	}
	for i := range t.cuts {
		t.cuts[i].apply(quads[start:])
	}
	return quads
}

// scanRows does the rows y and y+1.
func (t *Triangle) scanRows(quads []Quad, p *Setup, y int) []Quad {
	var runs [maxSamples][2]columnRun
	touched, filled := columnRun{math.MaxInt, 0}, columnRun{0, math.MaxInt}
	for i, sample := range p.Samples {
		for row := range 2 {
			run := t.columns(y+row, sample)
			runs[i][row] = run
			filled = columnRun{max(filled.from, run.from), min(filled.to, run.to)}
			if run.from < run.to {
				touched = columnRun{min(touched.from, run.from), max(touched.to, run.to)}
			}
		}
	}
	for x := touched.from &^ 1; x < touched.to; x += 2 {
		covered := p.sampleMask
		if x < filled.from || x+2 > filled.to {
			var reached Coverage
			for i := range p.Samples {
				reached |= (runs[i][0].pair(x) | runs[i][1].pair(x)<<2).AtSample(i)
			}
			covered &= reached
		}
		quads = append(quads, Quad{int32(x), int32(y), covered})
	}
	return quads
}

// columns returns the pixels in a row whose sample at an offset is covered.
func (t *Triangle) columns(row int, sample image.Point) columnRun {
	if row < t.bounds.Min.Y || row >= t.bounds.Max.Y {
		return columnRun{}
	}
	from, to := int64(t.bounds.Min.X), int64(t.bounds.Max.X)
	for i := range t.edges {
		e := &t.edges[i]
		margin := e.at(int64(sample.X), int64(row*subpixels+sample.Y)) - e.least() // in column 0
		step := e.perX * subpixels
		startsInside, endsInside := margin+from*step >= 0, margin+(to-1)*step >= 0
		switch {
		case !startsInside && !endsInside:
			return columnRun{}
		case !startsInside:
			from = (step - 1 - margin) / step
		case !endsInside:
			to = margin/-step + 1
		}
	}
	return columnRun{int(from), int(to)}
}

func (c *cut) apply(quads []Quad) {
	for i := range quads {
		for lane := range lanes.PerQuad {
			if c.removes(quads[i].Pixel(lane)) {
				quads[i].Covered &^= Coverage(1 << lane).AtEverySample()
			}
		}
	}
}
