package shadergen

import (
	"cmp"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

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

// EffectsOf returns what [KeyOf] finds of each stage before the end of a device's cascade. A key
// keeps only the operations that are Live.
func EffectsOf(dev Device) []StageEffects {
	var f fragmentKey
	effects := make([]StageEffects, f.readCascade(driver.CoreOf(dev).State))
	simplified := f.Stages
	f.prune(len(effects))

	var written parts
	for i := range effects {
		st := &simplified[i]
		st.Color.simplify(colorPart, st.result(), written)
		st.Alpha.simplify(alphaPart, st.result(), written)
		written |= st.writes()

		// Bump mapping and PREMODULATE act through the next stage.
		var next stageKey
		if i+1 < len(effects) {
			if next = f.Stages[i+1]; simplified[i+1].Color.Op.is(d3d9.TOP_DOTPRODUCT3) {
				next.Color, next.Alpha = cmp.Or(next.Color, next.Alpha), half{} // its alpha comes from the colour arguments
			}
		}
		effects[i] = StageEffects{
			effectOf(st.Color, f.Stages[i].Color, next.Bump != 0 || next.Color.isPremodulated()),
			effectOf(st.Alpha, f.Stages[i].Alpha, next.Alpha.isPremodulated()),
		}
	}
	return effects
}

func effectOf(simplified, pruned half, actsLater bool) Effect {
	switch {
	case pruned.Op != 0 || actsLater:
		return Live
	case simplified.Op == 0:
		return Unchanged
	}
	return Unread
}

func (h *half) isPremodulated() bool { return (h.Args[0]|h.Args[1]|h.Args[2])&premodulated != 0 }
