package d3d9

import (
	"fmt"
	"log/slog"

	"github.com/cascade9/cascade9/internal/driver"
)

// Warning describes a mistake that the device let pass, or a setting that is valid but seldom
// meant. See [Config.OnWarning].
type Warning struct {
	Kind    WarningKind
	Message string
}

// String returns the message.
func (w Warning) String() string { return w.Message }

// WarningKind is one of the classic traps of the fixed-function pipeline, or some other mistake.
type WarningKind int

// The kinds.
const (
	WarnNoLight         WarningKind = iota + 1 // lighting is on, and nothing gives light
	WarnNoNormal                               // lights are on, and the vertices have no normal
	WarnBlackMaterial                          // the material reflects none of the light that there is
	WarnMissingTexture                         // an unbound texture ends the cascade
	WarnMissingTexCoord                        // a stage reads coordinates that the vertices lack
	WarnBlendMismatch                          // the vertices do not fit RS_VERTEXBLEND
	WarnIntegerForFloat                        // a float-valued state was given a small integer
	WarnCulled                                 // a draw was culled entirely; only package explain looks for this
	WarnTolerated                              // a call was wrong, and did what it does on Windows; see Config.Strict
	WarnFile                                   // a file that package d3dx loaded lacks something, or had to be shrunk
)

// warningKey tells apart the warnings that are each given once.
type warningKey struct {
	kind    WarningKind
	mistake mistake
	detail  int
	text    string
}

// firstTime reports whether a warning is still to be given. It lets callers skip the formatting.
func (d *Device) firstTime(key warningKey) bool {
	if d.warned[key] {
		return false
	}
	d.warned[key] = true
	return true
}

func (d *Device) warn(kind WarningKind, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if d.config.OnWarning == nil {
		slog.Warn("d3d9: " + message)
		return
	}
	d.config.OnWarning(Warning{kind, message})
}

// warnOnce gives a warning whose text never varies.
func (d *Device) warnOnce(kind WarningKind, text string) {
	if d.firstTime(warningKey{kind: kind, text: text}) {
		d.warn(kind, "%s", text)
	}
}

// looksLikeInteger reports whether a word is a float too small to be meant, or a NaN, which is
// what small integers of either sign come to.
func looksLikeInteger(w driver.Word) bool {
	const leastNormal, negativeInfinity = 1 << 23, 0xff800000
	return w != 0 && (w < leastNormal || w > negativeInfinity)
}

func (d *Device) warnIntegerForFloat(state fmt.Stringer, w driver.Word) {
	if d.config.OnWarning != nil && d.firstTime(warningKey{kind: WarnIntegerForFloat, text: state.String()}) {
		d.warn(WarnIntegerForFloat, "%v takes a float, and was given the integer %d, whose bits mean %g",
			state, int32(w), w.Float())
	}
}
