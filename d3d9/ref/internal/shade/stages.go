package shade

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// cascade is the active stages. It finds for itself where they end, since the renderers' agreement
// on that would mean nothing if both took it from driver.State.Cascade.
type cascade struct {
	stages      []stage
	reads       registerSet // DIFFUSE also if CURRENT is read before it is written
	factor      exact.Vec
	output      d3d9.TextureArg
	addSpecular bool
	noise       *driver.Noise

	diffuseSlot, specularSlot int
}

// registerSet has a bit for each source of an argument.
type registerSet uint8

func (s registerSet) has(register d3d9.TextureArg) bool { return s>>register&1 != 0 }

type stage struct {
	color, alpha half
	keepsAlpha   bool // the alpha operation is DISABLE, and alpha stands for what that does
	result       d3d9.TextureArg
	reads        registerSet
	constant     exact.Vec

	interpret.Stage
	sampler texture.Sampler
	slot    int
}

// half is the colour or the alpha operation of a stage.
type half struct {
	op           d3d9.TextureOp
	args         [3]d3d9.TextureArg
	premodulated bool // CURRENT is read times this stage's texel
}

func halfOf(t *driver.StageTable, op, arg0, arg1, arg2 d3d9.TextureStageState) half {
	args := [3]d3d9.TextureArg{d3d9.TextureArg(t[arg0]), d3d9.TextureArg(t[arg1]), d3d9.TextureArg(t[arg2])}
	return half{op: d3d9.TextureOp(t[op]), args: args}
}

func (h *half) bumps() bool {
	return h.op == d3d9.TOP_BUMPENVMAP || h.op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

func (h *half) arguments() (set registerSet) {
	for i, used := range usesOf(h.op) {
		if used {
			set |= 1 << (h.args[i] & d3d9.TA_SELECTMASK)
		}
	}
	return set
}

func (h *half) reads() registerSet {
	set := h.arguments()
	if h.bumps() || h.premodulated && set.has(d3d9.TA_CURRENT) {
		set |= 1 << d3d9.TA_TEXTURE
	}
	if register, blends := blendsBy(h.op); blends {
		set |= 1 << register
	}
	return set
}

func (c *cascade) prepare(s *driver.State, signature *vertex.Signature, o *Options) {
	c.factor = exact.FromColor(s.Render[d3d9.RS_TEXTUREFACTOR].Color())
	c.output, c.addSpecular, c.noise = d3d9.TA_CURRENT, s.Render[d3d9.RS_SPECULARENABLE].Bool(), o.Noise
	c.stages = c.stages[:0]
	length := lengthOf(s)
	for n := range length {
		c.stages = append(c.stages, stage{})
		c.stages[n].prepare(s, n, n == length-1)
		c.stages[n].prepareLookup(s, n, signature, o)
	}
	if o.ShownStages > 0 {
		c.stopAfter(o.ShownStages)
	}
	c.findReads(o.Watching)
	if c.reads.has(d3d9.TA_DIFFUSE) {
		c.diffuseSlot = signature.Add(bytecode.UsageColor, 0)
	}
	if c.reads.has(d3d9.TA_SPECULAR) {
		c.specularSlot = signature.Add(bytecode.UsageColor, 1)
	}
}

func colorOf(t *driver.StageTable) half {
	return halfOf(t, d3d9.TSS_COLOROP, d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2)
}

func lengthOf(s *driver.State) int {
	for n := range s.Stage {
		color := colorOf(&s.Stage[n])
		namesTexture := color.arguments().has(d3d9.TA_TEXTURE) ||
			!s.IgnoreUnusedArg1 && color.args[1]&d3d9.TA_SELECTMASK == d3d9.TA_TEXTURE
		if color.op == d3d9.TOP_DISABLE || namesTexture && s.Textures[n] == nil {
			return n
		}
	}
	return len(s.Stage)
}

func (st *stage) prepare(s *driver.State, n int, last bool) {
	t := &s.Stage[n]
	st.color = colorOf(t)
	st.alpha = halfOf(t, d3d9.TSS_ALPHAOP, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2)
	st.constant = exact.FromColor(t[d3d9.TSS_CONSTANT].Color())
	st.result = d3d9.TextureArg(t[d3d9.TSS_RESULTARG])
	if last {
		st.result = d3d9.TA_CURRENT
	}
	if n > 0 && s.Textures[n] != nil {
		st.color.premodulated = d3d9.TextureOp(s.Stage[n-1][d3d9.TSS_COLOROP]) == d3d9.TOP_PREMODULATE
		st.alpha.premodulated = premodulatesAlpha(&s.Stage[n-1])
	}
	switch {
	case st.color.op == d3d9.TOP_DOTPRODUCT3:
		st.alpha = st.color
	case st.alpha.op == d3d9.TOP_DISABLE || st.color.bumps() || st.alpha.bumps():
		// The result keeps its alpha, which at stage 0 is the diffuse alpha even for TEMP.
		st.keepsAlpha, st.alpha = true, half{op: d3d9.TOP_SELECTARG1, args: [3]d3d9.TextureArg{1: st.result}}
		if n == 0 {
			st.alpha.args[1] = d3d9.TA_DIFFUSE
		}
	}
	st.reads = st.color.reads() | st.alpha.reads()
	if st.color.bumps() {
		st.ReadBump(t)
	}
}

// premodulatesAlpha is false of a stage whose colour operation sets its alpha operation aside.
func premodulatesAlpha(t *driver.StageTable) bool {
	color := colorOf(t)
	return d3d9.TextureOp(t[d3d9.TSS_ALPHAOP]) == d3d9.TOP_PREMODULATE && !color.bumps() && color.op != d3d9.TOP_DOTPRODUCT3
}

func (st *stage) prepareLookup(s *driver.State, n int, signature *vertex.Signature, o *Options) {
	if s.Textures[n] == nil || !st.reads.has(d3d9.TA_TEXTURE) {
		return
	}
	o.Textures.Bind(&st.sampler, s, n)
	st.slot = signature.Add(bytecode.UsageTexCoord, n)
	st.Divisor = divisorOf(s, n, o.Sprites)
}

// divisorOf leaves a sprite's coordinates and a cube's direction as they are.
func divisorOf(s *driver.State, stage int, sprites bool) int {
	if sprites || s.Textures[stage] == nil || s.Textures[stage].Shape == driver.Cube {
		return interpret.NotProjected
	}
	return vertex.Divisor(s, stage)
}

func (c *cascade) stopAfter(stages int) {
	c.addSpecular = false
	if stages >= len(c.stages) {
		return
	}
	c.stages = c.stages[:stages]
	if last := &c.stages[stages-1]; !last.color.bumps() {
		c.output = last.result
	}
}

func (c *cascade) findReads(watching bool) {
	c.reads = 0
	currentIsDiffuse := true
	for i := range c.stages {
		st := &c.stages[i]
		c.reads |= st.reads
		if currentIsDiffuse && st.reads.has(d3d9.TA_CURRENT) {
			c.reads |= 1 << d3d9.TA_DIFFUSE
		}
		if st.result == d3d9.TA_CURRENT && !st.color.bumps() {
			currentIsDiffuse = false
		}
	}
	if currentIsDiffuse || watching {
		c.reads |= 1 << d3d9.TA_DIFFUSE
	}
	if c.addSpecular || watching {
		c.reads |= 1 << d3d9.TA_SPECULAR
	}
}
