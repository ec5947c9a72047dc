package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// cascade is the active stages.
type cascade struct {
	stages  [driver.Stages]stage
	length  int
	sampled stageSet
	reads   registerSet
	factor  vec
	output  d3d9.TextureArg
}

// registerSet has a bit for each source of an argument.
type registerSet uint8

func (s registerSet) has(register d3d9.TextureArg) bool { return s>>register&1 != 0 }

type stage struct {
	color, alpha half
	result       d3d9.TextureArg
	reads        registerSet
	constant     vec

	sampler sampler
	divisor int // see coordSource

	bumpMatrix                      [2]vec // the shift for du = 1, and for dv = 1
	luminanceScale, luminanceOffset float32
}

// half is the colour or the alpha operation of a stage.
type half struct {
	op           d3d9.TextureOp
	args         [3]d3d9.TextureArg
	premodulated bool // CURRENT is read times this stage's texel
}

func (h *half) bumps() bool {
	return h.op == d3d9.TOP_BUMPENVMAP || h.op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

func (h *half) arguments() (set registerSet) {
	for i, used := range operations[h.op].uses {
		if used {
			set |= 1 << (h.args[i] & d3d9.TA_SELECTMASK)
		}
	}
	return set
}

func (h *half) reads() registerSet {
	set := h.arguments()
	if op := &operations[h.op]; op.blends {
		set |= 1 << op.factor
	}
	if h.bumps() || h.premodulated && h.arguments().has(d3d9.TA_CURRENT) {
		set |= 1 << d3d9.TA_TEXTURE
	}
	return set
}

func halfOf(t *driver.StageTable, op, arg0, arg1, arg2 d3d9.TextureStageState) half {
	return half{op: d3d9.TextureOp(t[op]), args: [3]d3d9.TextureArg{d3d9.TextureArg(t[arg0]), d3d9.TextureArg(t[arg1]), d3d9.TextureArg(t[arg2])}}
}

func (c *cascade) prepare(r *renderer, s *driver.State, sprites bool) {
	c.factor, c.output = colorOf(s.Render[d3d9.RS_TEXTUREFACTOR].Color()), d3d9.TA_CURRENT
	for n := range c.stages {
		t, st, bound := &s.Stage[n], &c.stages[n], s.Textures[n] != nil
		st.color = halfOf(t, d3d9.TSS_COLOROP, d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2)
		st.alpha = halfOf(t, d3d9.TSS_ALPHAOP, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2)
		namesTexture := st.color.arguments().has(d3d9.TA_TEXTURE) ||
			!s.IgnoreUnusedArg1 && st.color.args[1]&d3d9.TA_SELECTMASK == d3d9.TA_TEXTURE
		if st.color.op == d3d9.TOP_DISABLE || namesTexture && !bound {
			break
		}
		c.length++
		if n > 0 && bound {
			st.color.premodulated = c.stages[n-1].color.op == d3d9.TOP_PREMODULATE
			st.alpha.premodulated = c.stages[n-1].alpha.op == d3d9.TOP_PREMODULATE
		}
		if st.color.bumps() || st.alpha.bumps() {
			st.alpha.op = d3d9.TOP_DISABLE
		}
		if st.color.op == d3d9.TOP_DOTPRODUCT3 {
			st.alpha = st.color
		}
		st.result, st.constant = d3d9.TextureArg(t[d3d9.TSS_RESULTARG]), colorOf(t[d3d9.TSS_CONSTANT].Color())
		st.reads = st.color.reads() | st.alpha.reads()
		c.reads |= st.reads | 1<<st.result
		st.bumpMatrix = [2]vec{
			{x: t[d3d9.TSS_BUMPENVMAT00].Float(), y: t[d3d9.TSS_BUMPENVMAT01].Float()},
			{x: t[d3d9.TSS_BUMPENVMAT10].Float(), y: t[d3d9.TSS_BUMPENVMAT11].Float()},
		}
		st.luminanceScale, st.luminanceOffset = t[d3d9.TSS_BUMPENVLSCALE].Float(), t[d3d9.TSS_BUMPENVLOFFSET].Float()
		if bound && st.reads.has(d3d9.TA_TEXTURE) {
			c.sampled |= 1 << n
			st.sampler, st.divisor = r.samplerOf(s, n), coordSourceOf(s, n).divisor
			if sprites || s.Textures[n].Shape == driver.Cube {
				st.divisor = notProjected
			}
		}
	}
	if c.length > 0 {
		c.stages[c.length-1].result = d3d9.TA_CURRENT
	}
}

func fill(out []vec, v vec) {
	for i := range out {
		out[i] = v
	}
}

func (s *span) register(r d3d9.TextureArg) []vec { return s.registers[r][:s.n] }

// runCascade returns the span's colours after the last stage.
func (s *span) runCascade() []vec {
	c := &s.stage.cascade
	s.interpolateColor(d3d9.TA_DIFFUSE, diffuseVarying)
	copy(s.register(d3d9.TA_CURRENT), s.register(d3d9.TA_DIFFUSE))
	if c.reads.has(d3d9.TA_SPECULAR) || s.stage.addSpecular || s.watched != nil {
		s.interpolateColor(d3d9.TA_SPECULAR, specularVarying)
	}
	if c.reads.has(d3d9.TA_TFACTOR) {
		fill(s.register(d3d9.TA_TFACTOR), c.factor)
	}
	if c.reads.has(d3d9.TA_TEMP) {
		clear(s.register(d3d9.TA_TEMP))
	}
	for n := range c.length {
		st := &c.stages[n]
		if s.watched != nil {
			s.watched.Stages = append(s.watched.Stages, st.describe())
		}
		if st.reads.has(d3d9.TA_CONSTANT) {
			fill(s.register(d3d9.TA_CONSTANT), st.constant)
		}
		if st.reads.has(d3d9.TA_TEXTURE) {
			s.fetchTexels(n)
		}
		if st.color.bumps() {
			copy(s.bump[:], s.register(d3d9.TA_TEXTURE))
		} else {
			s.combine(st, n == 0)
		}
		if s.watched != nil {
			s.watchStage(n)
		}
	}
	return s.register(c.output)
}

// interpolateColor clamps, because a multisampled pixel's centre can lie outside its triangle.
func (s *span) interpolateColor(register d3d9.TextureArg, varying int) {
	out, v := s.register(register), s.varyings[3*varying:]
	if v[1] == (vec{}) && v[2] == (vec{}) {
		fill(out, v[0].saturate())
		return
	}
	s.interpolate(out, varying)
	for i := range out {
		out[i] = out[i].saturate()
	}
}

// fetchTexels fills the TEXTURE register for stage n.
func (s *span) fetchTexels(n int) {
	c, texels := &s.stage.cascade, s.register(d3d9.TA_TEXTURE)
	st := &c.stages[n]
	var bumper *stage
	if n > 0 && c.stages[n-1].color.bumps() {
		bumper = &c.stages[n-1]
	}
	if !c.sampled.has(n) {
		fill(texels, vec{w: 1})
	} else {
		coords := s.scratch[0][:s.n]
		s.interpolate(coords, coordVarying+n)
		for i := 0; i < len(coords) && st.divisor != notProjected; i++ {
			if divisor := coords[i].array()[st.divisor]; divisor != 0 {
				coords[i] = vec{coords[i].x / divisor, coords[i].y / divisor, coords[i].z / divisor, 0}
			} else {
				coords[i] = vec{}
			}
		}
		for i := 0; i < len(coords) && bumper != nil; i++ {
			coords[i] = coords[i].plus(s.bump[i].x, bumper.bumpMatrix[0]).plus(s.bump[i].y, bumper.bumpMatrix[1])
		}
		if s.watched != nil {
			s.watched.Stages[n].Sampled, s.watched.Stages[n].Coords = true, coords[s.lane].array().Vec3()
		}
		covered := s.covered[:s.n]
		if st.color.bumps() {
			covered = nil // the next stage's mip level depends on all four texels of a quad
		}
		if noise := s.stage.noise; noise != nil {
			turn := s.triangle.varyings / (3 * s.stage.varyings) % len(noise.Stages[n])
			st.sampler.sampleNoisily(texels, coords, &noise.Stages[n][turn])
		} else {
			st.sampler.sample(texels, coords, covered)
		}
	}
	if bumper != nil && bumper.color.op == d3d9.TOP_BUMPENVMAPLUMINANCE {
		for i := range texels {
			texels[i] = texels[i].scale(saturate(mul(s.bump[i].z, bumper.luminanceScale) + bumper.luminanceOffset))
		}
	}
}

// operands returns a half's three arguments and its blend factors, using three scratch rows.
func (s *span) operands(h *half, scratch []lanes) (args [3][]vec, factors []vec) {
	op := &operations[h.op]
	for i, arg := range h.args {
		source := arg & d3d9.TA_SELECTMASK
		premodulated := h.premodulated && source == d3d9.TA_CURRENT
		if args[i] = s.register(source); !op.uses[i] || arg == source && !premodulated {
			continue
		}
		modified := scratch[i][:s.n]
		for lane, v := range args[i] {
			if premodulated {
				v = v.mul(s.registers[d3d9.TA_TEXTURE][lane])
			}
			if arg&d3d9.TA_COMPLEMENT != 0 {
				v = v.complement()
			}
			if arg&d3d9.TA_ALPHAREPLICATE != 0 {
				v = splat(v.w)
			}
			modified[lane] = v
		}
		args[i] = modified
	}
	return args, s.register(op.factor)
}

// combine runs a stage's two operations. Both read the registers as they were before it.
func (s *span) combine(st *stage, first bool) {
	alpha := st.alpha
	if alpha.op == d3d9.TOP_DISABLE {
		// The result keeps its alpha, which at stage 0 is the diffuse alpha even for TEMP.
		if alpha = (half{op: d3d9.TOP_SELECTARG1, args: [3]d3d9.TextureArg{1: st.result}}); first {
			alpha.args[1] = d3d9.TA_DIFFUSE
		}
	}
	c, colorFactors := s.operands(&st.color, s.scratch[:3])
	a, alphaFactors := s.operands(&alpha, s.scratch[3:])
	if s.watched != nil {
		s.watchArguments(c, a)
	}
	colorFormula, alphaFormula := operations[st.color.op].formula, operations[alpha.op].formula
	out := s.register(st.result)
	if alpha == st.color {
		for i := range out {
			out[i] = colorFormula(c[0][i], c[1][i], c[2][i], colorFactors[i].w).saturate()
		}
		return
	}
	for i := range out {
		w := alphaFormula(a[0][i], a[1][i], a[2][i], alphaFactors[i].w).w
		out[i] = colorFormula(c[0][i], c[1][i], c[2][i], colorFactors[i].w).withW(w).saturate()
	}
}
