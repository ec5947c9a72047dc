package agree

import (
	"math"
	"math/rand/v2"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// scrambler passes each draw on with random values in state that, by Direct3D's rules, cannot
// affect it. It works those out for itself, and takes nothing from the keys that it tests.
type scrambler struct {
	driver.Driver
	*rand.Rand
	state driver.State
}

func scramble(d driver.Driver) driver.Driver {
	return &scrambler{Driver: d, Rand: rand.New(rand.NewPCG(2, 3))}
}

func (c *scrambler) Draw(s *driver.State, d *driver.Draw) {
	c.state = *s
	c.state.Dirty = driver.DirtyAll
	if s.PixelShader == nil {
		c.cascade()
	} else {
		c.replacedCascade()
	}
	for n := 0; n < driver.Stages && s.VertexShader != nil; n++ {
		c.state.Stage[n][d3d9.TSS_TEXCOORDINDEX] = c.number(0, 7) | c.number(0, 4)<<16
	}
	c.renderStates(d3d9.PrimitiveType(d.Primitive))
	c.Driver.Draw(&c.state, d)
}

func (c *scrambler) number(least, most int) driver.Word {
	return driver.Word(least + c.IntN(most-least+1))
}

func (c *scrambler) float() driver.Word    { return driver.Word(math.Float32bits(4 * c.Float32())) }
func (c *scrambler) argument() driver.Word { return c.number(0, 6) | c.number(0, 3)<<4 }

// halves lists the states of a stage's two operations: the operation, then arguments 0 to 2.
var halves = [2][4]d3d9.TextureStageState{
	{d3d9.TSS_COLOROP, d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG1, d3d9.TSS_COLORARG2},
	{d3d9.TSS_ALPHAOP, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG1, d3d9.TSS_ALPHAARG2},
}

func bumps(op d3d9.TextureOp) bool {
	return op == d3d9.TOP_BUMPENVMAP || op == d3d9.TOP_BUMPENVMAPLUMINANCE
}

func reads(op d3d9.TextureOp, argument int) bool {
	switch {
	case op == d3d9.TOP_DISABLE || bumps(op):
		return false
	case op == d3d9.TOP_SELECTARG1 || op == d3d9.TOP_PREMODULATE:
		return argument == 1
	case op == d3d9.TOP_SELECTARG2:
		return argument == 2
	}
	return argument > 0 || op >= d3d9.TOP_MULTIPLYADD
}

// ends reports whether the cascade ends before a stage.
func ends(t *driver.StageTable, textured bool) bool {
	op := d3d9.TextureOp(t[d3d9.TSS_COLOROP])
	for i, state := range halves[0][1:] {
		if !textured && d3d9.TextureArg(t[state])&d3d9.TA_SELECTMASK == d3d9.TA_TEXTURE && (i == 1 || reads(op, i)) {
			return true
		}
	}
	return op == d3d9.TOP_DISABLE
}

func (c *scrambler) replacedCascade() {
	for n := range c.state.Stage {
		for _, half := range halves {
			c.state.Stage[n][half[0]] = c.number(1, 26)
			for _, state := range half[1:] {
				c.state.Stage[n][state] = c.argument()
			}
		}
	}
}

func (c *scrambler) cascade() {
	s, length := &c.state, 0
	for length < driver.Stages && !ends(&s.Stage[length], s.Textures[length] != nil) {
		length++
	}
	for n := range s.Stage {
		t, textured := &s.Stage[n], s.Textures[n] != nil
		color := d3d9.TextureOp(t[d3d9.TSS_COLOROP])
		for i, half := range halves {
			ignored := n >= length || i == 1 && (bumps(color) || color == d3d9.TOP_DOTPRODUCT3)
			for arg, state := range half[1:] {
				if couldEnd := i == 0 && arg == 1 && !textured; ignored || !reads(d3d9.TextureOp(t[half[0]]), arg) && !couldEnd {
					t[state] = c.argument()
				}
			}
			if ignored {
				t[half[0]] = c.number(1, 26)
			}
		}
		if n == length {
			t[d3d9.TSS_COLOROP] = driver.Word(d3d9.TOP_DISABLE) // the three ends are one
		}
		if n >= length-1 || bumps(color) {
			t[d3d9.TSS_RESULTARG] = [...]driver.Word{driver.Word(d3d9.TA_CURRENT), driver.Word(d3d9.TA_TEMP)}[c.IntN(2)]
		}
		if n >= length-1 || !bumps(color) {
			t[d3d9.TSS_BUMPENVMAT00], t[d3d9.TSS_BUMPENVMAT10], t[d3d9.TSS_BUMPENVLSCALE] = c.float(), c.float(), c.float()
		}
		if n >= length || !textured {
			t[d3d9.TSS_TEXCOORDINDEX] = c.number(0, 7) | c.number(0, 4)<<16
			t[d3d9.TSS_TEXTURETRANSFORMFLAGS] = c.number(0, 4) | c.number(0, 1)<<8
			s.Sampler[n][d3d9.SAMP_ADDRESSU], s.Sampler[n][d3d9.SAMP_SRGBTEXTURE] = c.number(1, 5), c.number(0, 1)
		} else if s.Textures[n].Shape != driver.Volume {
			s.Sampler[n][d3d9.SAMP_ADDRESSW] = c.number(1, 5)
		}
		if textured && s.Textures[n].Shape == driver.Cube {
			s.Sampler[n][d3d9.SAMP_ADDRESSU], s.Sampler[n][d3d9.SAMP_ADDRESSV] = c.number(1, 5), c.number(1, 5)
		}
	}
}

func (c *scrambler) renderStates(primitive d3d9.PrimitiveType) {
	r, transformed := &c.state.Render, c.state.Layout.Transformed
	off := func(state d3d9.RenderState) bool { return !r[state].Bool() }
	replaced := transformed || c.state.VertexShader != nil // the fixed-function vertex pipeline does not run
	unlit := replaced || off(d3d9.RS_LIGHTING)
	noVertexFog := replaced || off(d3d9.RS_FOGENABLE) || !off(d3d9.RS_FOGTABLEMODE)
	triangle := primitive >= d3d9.PT_TRIANGLELIST
	fill := d3d9.FillMode(r[d3d9.RS_FILLMODE])
	noPoints := primitive != d3d9.PT_POINTLIST && (!triangle || fill != d3d9.FILL_POINT)

	// Every condition is evaluated before any state changes.
	for _, group := range []struct {
		idle        bool
		least, most int
		states      []d3d9.RenderState
	}{
		{replaced, 0, 1, []d3d9.RenderState{d3d9.RS_LIGHTING, d3d9.RS_NORMALIZENORMALS, d3d9.RS_LOCALVIEWER, d3d9.RS_POINTSCALEENABLE}},
		{transformed, 0, 1, []d3d9.RenderState{d3d9.RS_CLIPPING}},
		{replaced, 0, 3, []d3d9.RenderState{d3d9.RS_VERTEXBLEND}},
		{replaced || off(d3d9.RS_VERTEXBLEND), 0, 1, []d3d9.RenderState{d3d9.RS_INDEXEDVERTEXBLENDENABLE}},
		{transformed || off(d3d9.RS_CLIPPING), 0, 63, []d3d9.RenderState{d3d9.RS_CLIPPLANEENABLE}},
		{unlit, 0, 1, []d3d9.RenderState{d3d9.RS_COLORVERTEX}},
		{unlit || off(d3d9.RS_COLORVERTEX), 0, 2, []d3d9.RenderState{
			d3d9.RS_DIFFUSEMATERIALSOURCE, d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.RS_SPECULARMATERIALSOURCE, d3d9.RS_EMISSIVEMATERIALSOURCE,
		}},
		{off(d3d9.RS_FOGENABLE), 0, 3, []d3d9.RenderState{d3d9.RS_FOGTABLEMODE}},
		{noVertexFog, 0, 3, []d3d9.RenderState{d3d9.RS_FOGVERTEXMODE}},
		{noVertexFog || off(d3d9.RS_FOGVERTEXMODE), 0, 1, []d3d9.RenderState{d3d9.RS_RANGEFOGENABLE}},
		{!triangle, 1, 3, []d3d9.RenderState{d3d9.RS_FILLMODE, d3d9.RS_CULLMODE}},
		{triangle && fill == d3d9.FILL_SOLID, 0, 1, []d3d9.RenderState{d3d9.RS_LASTPIXEL}},
		{noPoints, 0, 1, []d3d9.RenderState{d3d9.RS_POINTSPRITEENABLE, d3d9.RS_POINTSCALEENABLE}},
		{off(d3d9.RS_ALPHATESTENABLE), 1, 8, []d3d9.RenderState{d3d9.RS_ALPHAFUNC, d3d9.RS_ALPHAREF}},
		{off(d3d9.RS_ZENABLE), 1, 8, []d3d9.RenderState{d3d9.RS_ZFUNC}},
		{off(d3d9.RS_ZENABLE), 0, 1, []d3d9.RenderState{d3d9.RS_ZWRITEENABLE}},
		{off(d3d9.RS_STENCILENABLE), 1, 8, []d3d9.RenderState{d3d9.RS_STENCILFUNC, d3d9.RS_STENCILPASS}},
		{off(d3d9.RS_TWOSIDEDSTENCILMODE), 1, 8, []d3d9.RenderState{d3d9.RS_CCW_STENCILFUNC, d3d9.RS_CCW_STENCILPASS}},
		{off(d3d9.RS_ALPHABLENDENABLE), 1, 11, []d3d9.RenderState{d3d9.RS_SRCBLEND, d3d9.RS_DESTBLEND}},
		{off(d3d9.RS_SEPARATEALPHABLENDENABLE), 1, 5, []d3d9.RenderState{d3d9.RS_SRCBLENDALPHA, d3d9.RS_BLENDOPALPHA}},
		{!c.state.Targets[1].Exists(), 0, 15, []d3d9.RenderState{d3d9.RS_COLORWRITEENABLE1}},
		{true, 0, 15, []d3d9.RenderState{d3d9.RS_WRAP8}},
	} {
		for _, state := range group.states {
			if group.idle {
				r[state] = c.number(group.least, group.most)
			}
		}
	}
}
