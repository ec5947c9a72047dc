package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// stageHalf is the states that hold the operation and arguments 0 to 2 of the colour or the
// alpha half of a stage.
type stageHalf struct {
	op   TextureStageState
	args [3]TextureStageState
}

var (
	colorHalf = stageHalf{TSS_COLOROP, [3]TextureStageState{TSS_COLORARG0, TSS_COLORARG1, TSS_COLORARG2}}
	alphaHalf = stageHalf{TSS_ALPHAOP, [3]TextureStageState{TSS_ALPHAARG0, TSS_ALPHAARG1, TSS_ALPHAARG2}}
)

func (op TextureOp) bumps() bool { return op == TOP_BUMPENVMAP || op == TOP_BUMPENVMAPLUMINANCE }

// sourceSet has a bit for each source of an argument.
type sourceSet uint

func sourceOf(arg TextureArg) sourceSet        { return 1 << (arg & TA_SELECTMASK) }
func (s sourceSet) has(source TextureArg) bool { return s&sourceOf(source) != 0 }

// sources returns the sources that the half's arguments read.
func (h *stageHalf) sources(stage *driver.StageTable) sourceSet {
	argument := func(n int) sourceSet { return sourceOf(TextureArg(stage[h.args[n]])) }
	switch TextureOp(stage[h.op]) {
	case TOP_DISABLE, TOP_BUMPENVMAP, TOP_BUMPENVMAPLUMINANCE:
		return 0
	case TOP_SELECTARG1, TOP_PREMODULATE:
		return argument(1)
	case TOP_SELECTARG2:
		return argument(2)
	case TOP_MULTIPLYADD, TOP_LERP:
		return argument(0) | argument(1) | argument(2)
	}
	return argument(1) | argument(2)
}

// readsTexel reports whether the half needs the texel of a stage that follows previous.
func (h *stageHalf) readsTexel(stage, previous *driver.StageTable) bool {
	op, sources := TextureOp(stage[h.op]), h.sources(stage)
	if sources.has(TA_TEXTURE) || op == TOP_BLENDTEXTUREALPHA || op == TOP_BLENDTEXTUREALPHAPM {
		return true
	}
	return previous != nil && TextureOp(previous[h.op]) == TOP_PREMODULATE && sources.has(TA_CURRENT)
}

func stageReadsTexel(stage, previous *driver.StageTable) bool {
	op := TextureOp(stage[TSS_COLOROP])
	if op.bumps() || colorHalf.readsTexel(stage, previous) {
		return true
	}
	return op != TOP_DOTPRODUCT3 && alphaHalf.readsTexel(stage, previous)
}

// endsCascade is the one statement of what ends the cascade, apart from the reference renderer's own.
func endsCascade(s *driver.State, n int) (why driver.CascadeEnd, ends bool) {
	if n == driver.Stages {
		return driver.EndsAtLastStage, true
	}
	stage := &s.Stage[n]
	switch {
	case TextureOp(stage[TSS_COLOROP]) == TOP_DISABLE:
		return driver.EndsAtDisable, true
	case s.Textures[n] != nil:
		return 0, false
	case colorHalf.sources(stage).has(TA_TEXTURE):
		return driver.EndsAtMissingTexture, true
	}
	namesTexture := TextureArg(stage[TSS_COLORARG1])&TA_SELECTMASK == TA_TEXTURE
	return driver.EndsAtUnusedArg1, namesTexture && !s.IgnoreUnusedArg1
}

// survey finds where the cascade ends, and which samplers a draw may read.
func survey(s *driver.State) {
	s.Sampled = 0
	if s.VertexShader != nil {
		s.Sampled = bound(s, s.VertexShader.Sampled)
	}
	if s.PixelShader != nil {
		s.Sampled |= bound(s, s.PixelShader.Sampled)
		s.Cascade = driver.Cascade{End: driver.ReplacedByShader}
		return
	}
	var previous *driver.StageTable
	for n := 0; ; n++ {
		why, ends := endsCascade(s, n)
		if ends {
			s.Cascade = driver.Cascade{Length: n, End: why}
			return
		}
		if s.Textures[n] != nil && stageReadsTexel(&s.Stage[n], previous) {
			s.Sampled |= 1 << n
		}
		previous = &s.Stage[n]
	}
}

// bound returns those of some samplers that have a texture.
func bound(s *driver.State, samplers driver.SamplerSet) (with driver.SamplerSet) {
	for slot := range samplers.All {
		if s.Textures[slot] != nil {
			with |= 1 << slot
		}
	}
	return with
}
