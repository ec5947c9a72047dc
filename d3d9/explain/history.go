package explain

import (
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// History is what happened to one pixel of the back buffer.
type History struct {
	X, Y   int
	First  d3d9.Color // the pixel when watching began
	Events []Event
}

// Event is a clear, a copy or a draw that covered the pixel, whether or not it changed it.
type Event struct {
	Place     string
	Summary   string
	Fragments []trace.Fragment // of a draw: one for each primitive that covered the pixel
	After     d3d9.Color       // the pixel

	details string
}

func (h *History) point() image.Point { return image.Pt(h.X, h.Y) }

// Last returns the pixel after the last event.
func (h *History) Last() d3d9.Color {
	if len(h.Events) == 0 {
		return h.First
	}
	return h.Events[len(h.Events)-1].After
}

// String tells the whole history. Colours are (red, green, blue, alpha), and pixels 0xAARRGGBB.
func (h *History) String() string {
	parts := []string{fmt.Sprintf("Pixel (%d, %d) starts as %v.\n", h.X, h.Y, h.First)}
	drawn := false
	for _, e := range h.Events {
		parts, drawn = append(parts, e.String()), drawn || e.Fragments != nil
	}
	last := fmt.Sprintf("%sPixel (%d, %d) ends as %v.\n", when(!drawn, "No draw covered it. "), h.X, h.Y, h.Last())
	return strings.Join(append(parts, last), "\n")
}

// String gives the place and the summary, and for a draw every step of each fragment.
func (e Event) String() string {
	var l listing
	l.WriteString(join(": ", e.Place, e.Summary) + "\n" + e.details)
	if e.Fragments == nil {
		l.add("pixel", e.After.String())
	}
	return l.String()
}

// describeFragments runs during the draw, for the numbers that only the state has.
func describeFragments(s *driver.State, stages []Stage, fragments []trace.Fragment) string {
	var l listing
	for i := range fragments {
		f := &fragments[i]
		if len(fragments) > 1 {
			l.addf("fragment", "%d of %d", i+1, len(fragments))
		}
		l.add("diffuse", rgba(f.Diffuse))
		for n := range f.Stages {
			l.add(fmt.Sprint("stage ", n), describeStage(s, n, stages[n], f)...)
		}
		if n := len(stages); n == 0 || n < driver.Stages && d3d9.TextureOp(s.Stage[n][d3d9.TSS_COLOROP]) != d3d9.TOP_DISABLE {
			l.add("end", endOf(s, n))
		}
		l.add("specular", when(f.SpecularAdded, rgb(f.Specular)+" is added"))
		if f.Fogged {
			fog := d3d9.Color(s.Render[d3d9.RS_FOGCOLOR]).Value()
			l.addf("fog", "%s of the colour, and %s of %s", number(f.FogFactor), number(1-f.FogFactor), rgb(fog))
		}
		l.add("source", when(f.Fogged || f.SpecularAdded, rgba(f.Color)))
		l.add("tests", describeTests(s, f)...)
		if f.Outcome == trace.Written {
			l.add("dest", when(f.Blended, rgba(f.Before)))
			describeWrite(&l, &s.Render)
		}
		l.add("pixel", f.After.Color().String()+when(f.Outcome != trace.Written, ", as before: it "+f.Outcome.String()))
	}
	return l.String()
}

func describeStage(s *driver.State, n int, formulas Stage, f *trace.Fragment) (lines []string) {
	st, current := f.Stages[n], f.Diffuse
	for _, earlier := range f.Stages[:n] {
		if earlier.Destination == d3d9.TA_CURRENT {
			current = earlier.Result
		}
	}
	factors := strings.NewReplacer("diffuse.a", number(f.Diffuse.A), "texture.a", number(st.Texel.A), "current.a", number(current.A),
		"tfactor.a", number(s.Render[d3d9.RS_TEXTUREFACTOR].Color().A))
	if st.Sampled {
		t, coords := s.Textures[n], st.Coords[:]
		size := fmt.Sprintf("%d×%d", t.Width, t.Height) + when(t.Shape == driver.Volume, fmt.Sprint("×", t.Depth))
		if t.Shape == driver.Flat {
			coords = coords[:2]
		}
		lines = append(lines, fmt.Sprintf("texture = %s at %s of %s %v", rgba(st.Texel), tuple(coords...), size, d3d9.Format(t.Format)))
	} else if formulas.namesTexture() {
		lines = append(lines, fmt.Sprintf("texture = %s, since none is bound", rgba(st.Texel)))
	}
	color, alpha := operationsOf(s, n)
	if color.bumps() {
		return append(lines, formulas.Color)
	}
	values := color.evaluated(st.Color, factors)
	lines = append(lines, formulas.Color+when(values == "", " = "+rgb(st.Result)), when(values != "", "    = "+values+" = "+rgb(st.Result)))
	if formulas.Alpha != "" {
		lines = append(lines, join(" = ", formulas.Alpha, when(alpha.runsBeside(color), alpha.evaluated(st.Alpha, factors)), number(st.Result.A)))
	}
	return lines
}

// evaluated is the formula with numbers for its arguments, or "" if that would only repeat the result.
func (o operation) evaluated(record trace.Operation, factors *strings.Replacer) string {
	text := factors.Replace(formulas[o.op])
	if len(text) == len("$1") {
		return ""
	}
	o.operands(func(placeholder string, arg int, alpha bool) {
		v := record.Values[arg]
		text = strings.ReplaceAll(text, placeholder, either(alpha, number(v.A), rgb(v)))
	})
	return text
}

// describeTests lists the tests that a fragment reached.
func describeTests(s *driver.State, f *trace.Fragment) (lines []string) {
	r := &s.Render
	mask := uint8(r[d3d9.RS_STENCILMASK])
	alpha := 255 * f.Color.A
	if info, _ := s.Targets[0].Texture.Format.Info(); info.Precision == pixel.Unorm8 {
		alpha = float32(math.Round(float64(alpha)))
	}
	// More digits are noise, unless the depths would look equal and were not.
	digits, equalPasses := 6, f.DepthFunc == d3d9.CMP_EQUAL || f.DepthFunc == d3d9.CMP_LESSEQUAL || f.DepthFunc == d3d9.CMP_GREATEREQUAL
	if math.Abs(float64(f.Depth-f.StoredDepth)) < 1e-5 && equalPasses == (f.Outcome == trace.FailedDepthTest) {
		digits = 8
	}
	for _, test := range [...]struct {
		function         d3d9.CmpFunc
		incoming, stored string
		failure          trace.Outcome
	}{
		{f.AlphaFunc, "alpha " + number(alpha), fmt.Sprint("reference ", uint8(r[d3d9.RS_ALPHAREF])), trace.FailedAlphaTest},
		{f.StencilFunc, fmt.Sprint("stencil reference ", uint8(r[d3d9.RS_STENCILREF])&mask), fmt.Sprint("stored ", f.StoredStencil&mask), trace.FailedStencilTest},
		{f.DepthFunc, fmt.Sprintf("depth %.*g", digits, f.Depth), fmt.Sprintf("stored %.*g", digits, f.StoredDepth), trace.FailedDepthTest},
	} {
		failed := f.Outcome == test.failure
		lines = append(lines, when(test.function != d3d9.CMP_ALWAYS, comparison(test.incoming, test.function, test.stored)+either(failed, " fails", " passes")))
		if failed {
			break
		}
	}
	return append(lines, when(f.NewStencil != f.StoredStencil, fmt.Sprintf("the stencil goes from %d to %d", f.StoredStencil, f.NewStencil)))
}
