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

// String lists the configurations, the history and the warnings, with a blank line between.
func (r Report) String() string {
	var parts []string
	for i, c := range r.Configurations {
		heading := fmt.Sprintf("Configuration %d: %s%s at %s", i+1, count(c.Draws, "draw"), when(c.Draws > 1, ", the first"), c.Place)
		parts = append(parts, either(c.Draws > 0, heading, "Nothing was drawn. The state that was set:")+"\n"+c.String())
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
