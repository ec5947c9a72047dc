package explain

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// Stage is an active stage of the cascade.
type Stage struct {
	Color string // such as "rgb = texture × current × 2"
	Alpha string // such as "alpha = texture.a"; empty if the stage leaves alpha alone
	Dead  bool   // it cannot affect the result

	color, alpha half
	toTemp       bool
	lookUp       string // where it reads its texture
}

// half is what the colour or the alpha of a stage's result is made from, and whether that matters.
type half struct {
	reads  []read
	writes bool
	effect key.Effect
}

var effectNotes = [...]string{key.Unchanged: "   (changes nothing)", key.Unread: "   (never read)"}

// markEffects takes the effects from the generator, which leaves out of its GLSL all that is not live.
func markEffects(s *driver.State, stages []Stage) {
	found := key.EffectsOf(s)
	for i := range stages {
		stages[i].color.effect = found[i].Color
		stages[i].alpha.effect = found[i].Alpha
	}
}

// Formula returns one stage of a device's present cascade as a line such as
// "rgb = texture × current × 2; alpha = texture.a". It returns "" if the cascade ends before
// that stage, or if a pixel shader replaces it.
func Formula(dev *d3d9.Device, stage int) string {
	if !isDevice(dev) {
		return ""
	}
	core := driver.CoreOf(dev)
	core.Refresh()
	if stage < 0 || stage >= core.State.Cascade.Length {
		return ""
	}
	st := readStage(core.State, stage)
	return join("; ", st.Color, st.Alpha)
}

// readStage finds the formulas of an active stage.
func readStage(s *driver.State, n int) Stage {
	color, alpha := operationsOf(s, n)
	isLast := n == s.Cascade.Length-1
	st := Stage{
		color:  half{reads: color.reads(), writes: !color.bumps()},
		toTemp: !isLast && d3d9.TextureArg(s.Stage[n][d3d9.TSS_RESULTARG]) == d3d9.TA_TEMP,
	}
	if color.bumps() {
		st.Color = fmt.Sprintf("texture moves the coordinates of stage %d", n+1)
		if color.op == d3d9.TOP_BUMPENVMAPLUMINANCE {
			st.Color += ", and dims its texel"
		}
		return st
	}

	colorName, alphaName := "rgb", "alpha"
	if st.toTemp {
		colorName, alphaName = "temp.rgb", "temp.a"
	}
	st.Color = colorName + " = " + color.String()
	switch {
	case color.op == d3d9.TOP_DOTPRODUCT3:
		st.Alpha = alphaName + " = the same"
		st.alpha = st.color
	case alpha.runsBeside(color):
		st.Alpha = alphaName + " = " + alpha.String()
		st.alpha = half{reads: alpha.reads(), writes: true}
	case n == 0 && st.toTemp:
		st.Alpha = "temp.a = diffuse.a"
		st.alpha = half{reads: []read{{source: d3d9.TA_DIFFUSE, alpha: true}}, writes: true}
	}
	return st
}

func (u *setup) stages() []Stage {
	s := u.state
	if s.Cascade.Length == 0 {
		return nil
	}
	stages := make([]Stage, s.Cascade.Length)
	for n := range stages {
		stages[n] = readStage(s, n)
	}
	markEffects(s, stages)
	for n := range stages {
		st := &stages[n]
		st.Dead = st.color.effect != key.Live && st.alpha.effect != key.Live
		switch {
		case s.Textures[n] != nil && slices.ContainsFunc(st.liveReads(), read.usesTexture):
			st.lookUp = u.describeLookUp(n)
		case s.Textures[n] == nil && !st.Dead && st.namesTexture():
			st.lookUp = "texture = (0, 0, 0, 1), since none is bound"
		}
	}
	return stages
}

// liveReads returns the stage's reads that can affect the cascade's result.
func (st *Stage) liveReads() []read {
	var reads []read
	for _, h := range []half{st.color, st.alpha} {
		if h.effect == key.Live {
			reads = append(reads, h.reads...)
		}
	}
	return reads
}

// namesTexture reports whether either formula has the texture in it.
func (st *Stage) namesTexture() bool {
	return slices.ContainsFunc(slices.Concat(st.color.reads, st.alpha.reads), read.usesTexture)
}

// showsDiffuse reports whether the diffuse colour can affect the result of a cascade.
func showsDiffuse(stages []Stage) bool {
	// TA_CURRENT is the diffuse colour until a stage writes it.
	rgbIsDiffuse, alphaIsDiffuse := true, true
	for _, st := range stages {
		for _, r := range st.liveReads() {
			currentIsDiffuse := rgbIsDiffuse
			if r.alpha {
				currentIsDiffuse = alphaIsDiffuse
			}
			if r.source == d3d9.TA_DIFFUSE || r.source == d3d9.TA_CURRENT && currentIsDiffuse {
				return true
			}
		}
		if !st.toTemp && st.color.overwrites() {
			rgbIsDiffuse = false
		}
		if !st.toTemp && st.alpha.overwrites() {
			alphaIsDiffuse = false
		}
	}
	return rgbIsDiffuse || alphaIsDiffuse
}

func (h half) overwrites() bool { return h.writes && h.effect != key.Unchanged }

func describeCascade(l *listing, s *driver.State, stages []Stage) {
	var dead []int
	for n, st := range stages {
		lines := []string{st.Color + effectNotes[st.color.effect]}
		if st.Alpha != "" {
			lines = append(lines, st.Alpha+effectNotes[st.alpha.effect])
		}
		l.add(fmt.Sprint("stage ", n), append(lines, st.lookUp)...)
		if st.Dead {
			dead = append(dead, n)
		}
	}
	l.add("end", describeEnd(s))

	var notes []string
	if len(dead) > 0 {
		notes = append(notes, stageList(dead)+" cannot affect the result")
	}
	beyond := stagesSetFrom(s, len(stages)+1)
	if len(beyond) == 1 {
		notes = append(notes, stageList(beyond)+" is set, but beyond the end")
	} else if len(beyond) > 1 {
		notes = append(notes, stageList(beyond)+" are set, but beyond the end")
	}
	l.add("dead", notes...)
	if s.Render[d3d9.RS_SPECULARENABLE].Bool() {
		l.add("specular", "rgb = rgb + specular")
	}
}

// describeEnd says why the cascade has no more stages.
func describeEnd(s *driver.State) string {
	n := s.Cascade.Length
	var text string
	switch s.Cascade.End {
	case driver.ReplacedByShader:
		return "a pixel shader replaces the cascade"
	case driver.EndsAtLastStage:
		return "all 8 stages are in use"
	case driver.EndsAtDisable:
		text = fmt.Sprintf("stage %d's TSS_COLOROP is TOP_DISABLE", n)
	case driver.EndsAtMissingTexture:
		text = fmt.Sprintf("stage %d has no texture, and its %v reads TA_TEXTURE", n, colorOpOf(s, n))
	case driver.EndsAtUnusedArg1:
		text = fmt.Sprintf("stage %d has no texture, and its TSS_COLORARG1 is TA_TEXTURE, ", n)
		text += fmt.Sprintf("which counts though %v does not use it", colorOpOf(s, n))
	}
	if n == 0 {
		text += ", so the result is diffuse"
	}
	return text
}

func colorOpOf(s *driver.State, stage int) d3d9.TextureOp {
	return d3d9.TextureOp(s.Stage[stage][d3d9.TSS_COLOROP])
}

// stagesSetFrom lists the stages from first on that have an operation.
func stagesSetFrom(s *driver.State, first int) []int {
	var stages []int
	for n := first; n < driver.Stages; n++ {
		if colorOpOf(s, n) != d3d9.TOP_DISABLE {
			stages = append(stages, n)
		}
	}
	return stages
}

// stageList returns the likes of "stage 1" and "stages 0, 1 and 3".
func stageList(stages []int) string {
	var numbers []string
	for _, n := range stages {
		numbers = append(numbers, strconv.Itoa(n))
	}
	if len(stages) == 1 {
		return "stage " + numbers[0]
	}
	return "stages " + series(numbers)
}
