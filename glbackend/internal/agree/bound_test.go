package agree

import (
	"fmt"
	"image"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
)

const (
	tolerance   = 2    // levels from the reference, at any pixel
	firstTrials = 8    // noisy pictures of every scene
	mostTrials  = 1024 // for a scene with a pixel that those do not account for

	// A few pixels may need several unlikely errors at once, and get this many times more trials.
	fewPixels, moreTrials = 16, 16
)

// bound is the values that each channel of each pixel may have: those within the tolerance of the
// reference, or within a level of the range that it covers under noise.
type bound struct {
	script    *script.Script
	reference *d3d9.Device
	exact     *image.NRGBA
	low, high []int
	trials    int
}

func newBound(s *script.Script, reference *d3d9.Device) (*bound, error) {
	exact, err := play(s, reference, nil)
	if err != nil {
		return nil, err
	}
	b := &bound{script: s, reference: reference, exact: exact}
	b.low = repeat(len(exact.Pix), func(i int) int { return int(exact.Pix[i]) - tolerance })
	b.high = repeat(len(exact.Pix), func(i int) int { return int(exact.Pix[i]) + tolerance })
	return b, nil
}

// widen takes in more noisy pictures, until there have been that many.
func (b *bound) widen(trials int) error {
	for ; b.trials < trials; b.trials++ {
		picture, err := play(b.script, b.reference, func(d driver.Driver) driver.Driver { return newNoisy(d, b.trials) })
		if err != nil {
			return err
		}
		for i, v := range picture.Pix {
			b.low[i], b.high[i] = min(b.low[i], int(v)-1), max(b.high[i], int(v)+1)
		}
	}
	return nil
}

// outside returns how many pixels are out of the bound so far, and the offset of the worst.
func (b *bound) outside(picture *image.NRGBA) (count, worst int) {
	most := 0
	for pixel := 0; pixel < len(picture.Pix); pixel += 4 {
		excess := 0
		for i := pixel; i < pixel+4; i++ {
			v := int(picture.Pix[i])
			excess = max(excess, b.low[i]-v, v-b.high[i])
		}
		if excess > 0 {
			count++
		}
		if excess > most {
			worst, most = pixel, excess
		}
	}
	return count, worst
}

// check returns an error that describes the pixels outside the bound, if there are any. A finite
// number of trials finds only a part of the true range, so more are made while they might help.
func (b *bound) check(picture *image.NRGBA, most int) error {
	for {
		count, worst := b.outside(picture)
		if count == 0 {
			return nil
		}
		if b.trials >= most*moreTrials || b.trials >= most && count > fewPixels {
			return fmt.Errorf("%d pixels are out of bounds; %v is RGBA %v, the reference has %v, and the bounds are %v to %v",
				count, pointOf(picture, worst), picture.Pix[worst:][:4], b.exact.Pix[worst:][:4], b.low[worst:][:4], b.high[worst:][:4])
		}
		if err := b.widen(max(firstTrials, 2*b.trials)); err != nil {
			return err
		}
	}
}

func pointOf(m *image.NRGBA, offset int) image.Point {
	return image.Pt(offset%m.Stride/4, offset/m.Stride)
}

// same returns an error that describes how two pictures differ, if they do.
func same(a, b *image.NRGBA) error {
	for i := 0; i < len(a.Pix); i += 4 {
		if p, q := a.Pix[i:][:4], b.Pix[i:][:4]; !slices.Equal(p, q) {
			return fmt.Errorf("%v is RGBA %v instead of %v", pointOf(a, i), p, q)
		}
	}
	return nil
}

// play draws a script from the default states, through a wrapper of the driver if there is one.
func play(s *script.Script, dev *d3d9.Device, wrap func(driver.Driver) driver.Driver) (*image.NRGBA, error) {
	if err := dev.Reset(s.Config()); err != nil {
		return nil, err
	}
	for number := range palettes { // they outlive Reset
		if err := dev.SetPaletteEntries(number, [256]d3d9.Color{}); err != nil {
			return nil, err
		}
	}
	if core := driver.CoreOf(dev); wrap != nil {
		defer func(own driver.Driver) { core.Driver = own }(core.Driver)
		core.Driver = wrap(core.Driver)
	}
	if err := s.Play(dev).Err(); err != nil {
		return nil, err
	}
	return dev.Image()
}
