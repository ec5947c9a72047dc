package key

import (
	"cmp"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Stage is one stage of the cascade. A dead one is zero.
type Stage struct {
	Color, Alpha Half
	ToTemp       bool
	ReadsTexel   bool  // even if it has no texture
	Divisor      uint8 // one more than the component that divides its coordinates, or 0
	Bump         Op    // the previous stage's, if it reaches this texel

	hasTexture bool // until the stage is pruned
}

// Result returns the register that the stage writes.
func (st *Stage) Result() d3d9.TextureArg {
	if st.ToTemp {
		return d3d9.TA_TEMP
	}
	return d3d9.TA_CURRENT
}

func (st *Stage) reads() parts { return st.Color.reads(colorPart) | st.Alpha.reads(alphaPart) }

func (st *Stage) writes() (p parts) {
	if st.Color.Op != 0 {
		p |= colorPart
	}
	if st.Alpha.Op != 0 {
		p |= alphaPart
	}
	return partsOf(st.Result(), p)
}

// readCascade fills in the active stages, each in its simplest form.
func (f *Fragment) readCascade(c *Choices) {
	var premodulateColor, premodulateAlpha bool
	var bump Op
	var written parts
	for n, given := range c.stages[:c.cascadeLength] {
		st := &f.Stages[n]
		st.hasTexture, st.Bump = given.hasTexture, bump
		st.ToTemp = given.toTemp && n < int(c.cascadeLength)-1
		st.Color = given.color.canonical(premodulateColor && given.hasTexture)
		st.Alpha = given.alpha.canonical(premodulateAlpha && given.hasTexture)
		premodulateColor = given.color.Op.Is(d3d9.TOP_PREMODULATE)
		premodulateAlpha = given.alpha.Op.Is(d3d9.TOP_PREMODULATE)
		bump = 0
		switch {
		case st.Color.Op.bumps():
			bump, premodulateAlpha = st.Color.Op, false
			st.Color, st.Alpha = Half{}, Half{}
		case st.Color.Op.Is(d3d9.TOP_DOTPRODUCT3):
			st.Alpha, premodulateAlpha = st.Color, false
		case st.Alpha.Op == 0 || st.Alpha.Op.bumps():
			// The result keeps its alpha, which at stage 0 is the diffuse alpha even for TEMP.
			st.Alpha = Half{}
			if n == 0 {
				st.Alpha.Op = Op(d3d9.TOP_SELECTARG1)
			}
		}
		st.Color.simplify(colorPart, st.Result(), written)
		st.Alpha.simplify(alphaPart, st.Result(), written)
		written |= st.writes()
	}
}

// prune removes, from the last stage back, what nothing reads.
func (f *Fragment) prune(length int) {
	live := partsOf(d3d9.TA_CURRENT, bothParts)
	nextIsBumped := false
	for n := length - 1; n >= 0; n-- {
		st := &f.Stages[n]
		if live&partsOf(st.Result(), colorPart) == 0 {
			st.Color = Half{}
		}
		if live&partsOf(st.Result(), alphaPart) == 0 {
			st.Alpha = Half{}
		}
		live = live&^st.writes() | st.reads()
		st.ToTemp = st.ToTemp && st.writes() != 0
		st.ReadsTexel = nextIsBumped || st.reads().any(d3d9.TA_TEXTURE)
		if !st.ReadsTexel || !st.hasTexture && st.Bump.Is(d3d9.TOP_BUMPENVMAP) {
			st.Bump = 0
		}
		nextIsBumped, st.hasTexture = st.Bump != 0, false
	}
}

// reads returns the parts of the sources that are read as they are before the first stage.
func (f *Fragment) reads() parts {
	live := partsOf(d3d9.TA_CURRENT, bothParts)
	for n := len(f.Stages) - 1; n >= 0; n-- {
		live = live&^f.Stages[n].writes() | f.Stages[n].reads()
	}
	return live
}

// Effect says whether the colour or the alpha operation of a stage matters.
type Effect int

// The effects.
const (
	Live      Effect = iota // it can change the cascade's result
	Unchanged               // it leaves its register as it was
	Unread                  // no later stage reads what it writes, and it is not the result
)

// StageEffects is the effect of each operation of a stage.
type StageEffects struct{ Color, Alpha Effect }

// EffectsOf returns what a key finds of each stage before the end of the cascade. It keeps only
// the operations that are Live.
func EffectsOf(s *driver.State) []StageEffects {
	var c Choices
	c.Read(s, d3d9.PT_TRIANGLELIST, Target{})
	var f Fragment
	f.readCascade(&c)
	simplified := f.Stages
	f.prune(s.Cascade.Length)

	effects := make([]StageEffects, s.Cascade.Length)
	for n := range effects {
		// Bump mapping and PREMODULATE act through the next stage.
		var next Stage
		if n+1 < len(effects) {
			next = f.Stages[n+1]
			if simplified[n+1].Color.Op.Is(d3d9.TOP_DOTPRODUCT3) {
				next.Color, next.Alpha = cmp.Or(next.Color, next.Alpha), Half{} // its alpha comes from the colour arguments
			}
		}
		effects[n].Color = effectOf(simplified[n].Color, f.Stages[n].Color, next.Bump != 0 || next.Color.isPremodulated())
		effects[n].Alpha = effectOf(simplified[n].Alpha, f.Stages[n].Alpha, next.Alpha.isPremodulated())
	}
	return effects
}

func effectOf(simplified, pruned Half, actsLater bool) Effect {
	switch {
	case pruned.Op != 0 || actsLater:
		return Live
	case simplified.Op == 0:
		return Unchanged
	}
	return Unread
}

func (h *Half) isPremodulated() bool { return (h.Args[0]|h.Args[1]|h.Args[2])&Premodulated != 0 }
