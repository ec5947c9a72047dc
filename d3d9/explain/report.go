package explain

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

// Report is what a [Recorder] saw.
type Report struct {
	Configurations []Configuration // the distinct ones, in the order of first use
	Warnings       []Warning
	History        *History // nil unless a pixel was watched
}

// Warning is one of the device's warnings, or a draw that was culled entirely, with its place.
type Warning struct {
	d3d9.Warning
	Place string
}

// String returns "place: message".
func (w Warning) String() string { return join(": ", w.Place, w.Message) }

// String lists the configurations, the history and the warnings, with a blank line between. The
// code of each shader is given once.
func (r Report) String() string {
	var parts []string
	listedIn := map[string]int{} // the configuration that has each shader's code
	for i, c := range r.Configurations {
		l := c.listing()
		for n, e := range l {
			if e.codeOf == "" {
				continue
			}
			earlier, listed := listedIn[e.codeOf]
			if listed {
				l[n].lines = []string{fmt.Sprint("as in configuration ", earlier)}
			} else {
				listedIn[e.codeOf] = i + 1
			}
		}
		parts = append(parts, c.heading(i+1)+"\n"+l.String())
	}
	if r.History != nil {
		parts = append(parts, r.History.String())
	}
	var warnings strings.Builder
	for _, w := range r.Warnings {
		fmt.Fprintf(&warnings, "warning: %v\n", w)
	}
	return join("\n", append(parts, warnings.String())...)
}

func (c Configuration) heading(number int) string {
	switch c.Draws {
	case 0:
		return "Nothing was drawn. The state that was set:"
	case 1:
		return fmt.Sprintf("Configuration %d: 1 draw at %s", number, c.Place)
	}
	text := fmt.Sprintf("Configuration %d: %d draws, the first at %s", number, c.Draws, c.Place)
	if c.VertexShader != nil || c.PixelShader != nil {
		text += ", whose values are shown"
	}
	return text
}
