package explain

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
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
	Fragments []Fragment // of a draw: one for each primitive that covered the pixel
	After     d3d9.Color // the pixel

	steps listing // of a draw
}

// Fragment is what one primitive did at the pixel. Its colours are those of render target 0.
type Fragment struct {
	Color         d3d9.ColorValue // from the cascade or the pixel shader, after fog
	Outcome       Outcome
	Before, After d3d9.ColorValue // what the target held
}

// Outcome is what became of a [Fragment].
type Outcome int

// The outcomes.
const (
	Written Outcome = iota
	FailedAlphaTest
	FailedStencilTest
	FailedDepthTest
	Killed // by texkill
)

// String returns the outcome in words that can follow "it".
func (o Outcome) String() string {
	switch o {
	case Written:
		return "was written"
	case FailedAlphaTest:
		return "failed the alpha test"
	case FailedStencilTest:
		return "failed the stencil test"
	case FailedDepthTest:
		return "failed the depth test"
	case Killed:
		return "was removed by texkill"
	}
	return fmt.Sprintf("Outcome(%d)", int(o))
}

// last returns the pixel after the last event.
func (h *History) last() d3d9.Color {
	if len(h.Events) == 0 {
		return h.First
	}
	return h.Events[len(h.Events)-1].After
}

// String tells the whole history. Colours are (red, green, blue, alpha), and pixels 0xAARRGGBB.
func (h *History) String() string {
	if h == nil {
		return "No pixel was watched.\n"
	}
	parts := []string{fmt.Sprintf("Pixel (%d, %d) starts as %v.\n", h.X, h.Y, h.First)}
	fragments := 0
	for _, e := range h.Events {
		parts = append(parts, e.String())
		fragments += len(e.Fragments)
	}
	ending := fmt.Sprintf("Pixel (%d, %d) ends as %v.\n", h.X, h.Y, h.last())
	if fragments == 0 {
		ending = "No draw covered it. " + ending
	}
	return strings.Join(append(parts, ending), "\n")
}

// String gives the place and the summary, and for a draw every step of each fragment.
func (e Event) String() string {
	steps := e.steps
	if steps == nil {
		steps.add("pixel", e.After.String())
	}
	return join(": ", e.Place, e.Summary) + "\n" + steps.String()
}
