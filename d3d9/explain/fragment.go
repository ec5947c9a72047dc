package explain

import (
	"fmt"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// noTarget is the back buffer's index among the render targets when it is none of them.
const noTarget = -1

// describeFragments lists each step of a draw's fragments. It must run during the draw, for the
// numbers that only the state has. target is the back buffer's index among the render targets.
func (u *setup) describeFragments(fragments []trace.Fragment, target int) listing {
	s, shader := u.state, u.state.PixelShader
	var l listing
	if target > 0 {
		l.add("target", "the back buffer: "+u.describeTarget(target))
	}
	if shader != nil {
		l.add("shader", u.names.heading(shader))
		l.add("constants", append(describeConstants(s, shader), describeDefinitions(shader)...)...)
		l.add("samplers", describeSamplers(s, shader)...)
	}
	for i := range fragments {
		f := &fragments[i]
		if len(fragments) > 1 {
			l.addf("fragment", "%d of %d", i+1, len(fragments))
		}
		if shader != nil {
			traceShader(&l, shader, f)
		} else {
			traceCascade(&l, s, f)
		}
		if f.Outcome != trace.Killed {
			traceFog(&l, s, f, target)
			l.add("tests", traceTests(s, f)...)
		}
		traceWrite(&l, s, f, target)
	}
	return l
}

func traceCascade(l *listing, s *driver.State, f *trace.Fragment) {
	l.add("diffuse", rgba(f.Diffuse))
	current := f.Diffuse
	for n, record := range f.Stages {
		sources := map[d3d9.TextureArg]d3d9.ColorValue{
			d3d9.TA_DIFFUSE: f.Diffuse,
			d3d9.TA_CURRENT: current,
			d3d9.TA_TEXTURE: record.Texel,
			d3d9.TA_TFACTOR: d3d9.ColorValue(s.Render[d3d9.RS_TEXTUREFACTOR].Color()),
		}
		l.add(fmt.Sprint("stage ", n), traceStage(s, n, record, sources)...)
		if record.Destination == d3d9.TA_CURRENT {
			current = record.Result
		}
	}
	endsAsMeant := s.Cascade.End == driver.EndsAtDisable || s.Cascade.End == driver.EndsAtLastStage
	if s.Cascade.Length == 0 || !endsAsMeant {
		l.add("end", describeEnd(s))
	}
	if f.SpecularAdded {
		l.add("specular", rgb(f.Specular)+" is added")
	}
}

// traceStage takes the values of the sources that an operation can name by itself.
func traceStage(s *driver.State, n int, record trace.Stage, sources map[d3d9.TextureArg]d3d9.ColorValue) []string {
	st := readStage(s, n)
	var lines []string
	if record.Sampled {
		coordinates := record.Coords[:]
		if s.Textures[n].Shape == driver.Flat {
			coordinates = coordinates[:2]
		}
		place := tuple(number, coordinates...)
		lines = append(lines, fmt.Sprintf("texture = %s at %s of %s", rgba(record.Texel), place, describeTexture(s.Textures[n])))
	} else if st.namesTexture() {
		lines = append(lines, fmt.Sprintf("texture = %s, since none is bound", rgba(record.Texel)))
	}

	color, alpha := operationsOf(s, n)
	switch {
	case color.bumps():
		lines = append(lines, st.Color)
	case formulas[color.op].selects():
		lines = append(lines, st.Color+" = "+rgb(record.Result))
	default:
		lines = append(lines, st.Color, "    = "+color.withValues(record.Color, sources)+" = "+rgb(record.Result))
	}
	if st.Alpha == "" {
		return lines
	}
	text := st.Alpha
	if alpha.runsBeside(color) && !formulas[alpha.op].selects() {
		text += " = " + alpha.withValues(record.Alpha, sources)
	}
	return append(lines, text+" = "+number(record.Result.A))
}

// withValues returns the formula with numbers for its operands.
func (o operation) withValues(record trace.Operation, sources map[d3d9.TextureArg]d3d9.ColorValue) string {
	return formulas[o.op].fill(func(of operand) string {
		value := sources[of.source]
		if of.argument != noArgument {
			value = record.Values[of.argument]
		}
		if o.takesAlpha(of) {
			return number(value.A)
		}
		return rgb(value)
	})
}

// traceFog also gives the colour that is to be blended, unless the last stage has just shown it.
func traceFog(l *listing, s *driver.State, f *trace.Fragment, target int) {
	if target != 0 { // fog is for target 0 alone
		return
	}
	if f.Fogged {
		fog := d3d9.Color(s.Render[d3d9.RS_FOGCOLOR]).Value()
		l.addf("fog", "%s of the colour, and %s of %s", number(f.FogFactor), number(1-f.FogFactor), rgb(fog))
	}
	if f.Fogged || f.SpecularAdded || s.PixelShader != nil {
		l.add("source", rgba(f.Color))
	}
}

// traceTests lists the tests that a fragment reached.
func traceTests(s *driver.State, f *trace.Fragment) []string {
	r := &s.Render
	stencilMask := uint8(r[d3d9.RS_STENCILMASK])
	digits := depthDigits(f)
	tests := []struct {
		function         d3d9.CmpFunc
		incoming, stored string
		failure          trace.Outcome
	}{{
		function: f.AlphaFunc,
		incoming: "alpha " + number(testedAlpha(s, f)),
		stored:   fmt.Sprint("reference ", uint8(r[d3d9.RS_ALPHAREF])),
		failure:  trace.FailedAlphaTest,
	}, {
		function: f.StencilFunc,
		incoming: fmt.Sprint("stencil reference ", uint8(r[d3d9.RS_STENCILREF])&stencilMask),
		stored:   fmt.Sprint("stored ", f.StoredStencil&stencilMask),
		failure:  trace.FailedStencilTest,
	}, {
		function: f.DepthFunc,
		incoming: fmt.Sprintf("depth %.*g", digits, f.Depth),
		stored:   fmt.Sprintf("stored %.*g", digits, f.StoredDepth),
		failure:  trace.FailedDepthTest,
	}}
	var lines []string
	for _, test := range tests {
		text := comparison(test.incoming, test.function, test.stored)
		if f.Outcome == test.failure {
			lines = append(lines, text+" fails")
			break
		}
		if test.function != d3d9.CMP_ALWAYS {
			lines = append(lines, text+" passes")
		}
	}
	if f.NewStencil != f.StoredStencil {
		lines = append(lines, fmt.Sprintf("the stencil goes from %d to %d", f.StoredStencil, f.NewStencil))
	}
	return lines
}

// testedAlpha returns the alpha from 0 to 255. It is a whole number unless target 0 has other than 8 bits.
func testedAlpha(s *driver.State, f *trace.Fragment) float32 {
	alpha := 255 * min(max(f.Color.A, 0), 1)
	if s.Targets[0].Exists() {
		info, _ := s.Targets[0].Texture.Format.Info()
		if info.Precision != pixel.Unorm8 {
			return alpha
		}
	}
	return float32(math.Round(float64(alpha)))
}

// depthDigits returns more digits than usual if the depths would look equal, and the test found that they are not.
func depthDigits(f *trace.Fragment) int {
	const usual, all = 6, 8
	lookEqual := math.Abs(float64(f.Depth-f.StoredDepth)) < 1e-5
	equalPasses := f.DepthFunc == d3d9.CMP_EQUAL || f.DepthFunc == d3d9.CMP_LESSEQUAL || f.DepthFunc == d3d9.CMP_GREATEREQUAL
	passed := f.Outcome != trace.FailedDepthTest
	if lookEqual && passed != equalPasses {
		return all
	}
	return usual
}

// traceWrite ends a fragment. The trace has the pixel only of target 0, so for another it is left to the caller.
func traceWrite(l *listing, s *driver.State, f *trace.Fragment, target int) {
	r := &s.Render
	if f.Outcome != trace.Written {
		if target == 0 {
			l.addf("pixel", "%v, as before: it %v", f.After.Color(), outcomes[f.Outcome])
		} else {
			l.addf("outcome", "it %v", outcomes[f.Outcome])
		}
		return
	}
	if target == noTarget || !colorsTarget(s, target) {
		return
	}
	if target == 0 && f.Blended {
		l.add("dest", rgba(f.Before))
	}
	l.add("blend", describeBlend(r)...)
	l.add("write", describeEncoding(r), describeWriteMask(r, target))
	if target == 0 {
		l.add("pixel", f.After.Color().String())
	}
}
