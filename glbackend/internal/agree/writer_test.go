package agree

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// writer makes a random script, one statement a line.
type writer struct {
	*rand.Rand
	lines []string
	names int

	width, height int       // of the render target
	textures      []texture // those that a stage may bind
	vertices      vertexFormat
	primitives    []topology // those that the current look is drawn with

	family      family
	shading     shading  // of the current look
	moreTargets []string // those that are bound beside the back buffer

	// A knob writes one setting at random, and is turned again between draws. Turning a mode
	// is likely to need a new program, and turning a value is not.
	values, modes []func()
}

// value writes a setting and keeps it as a knob.
func (w *writer) value(knob func()) { knob(); w.values = append(w.values, knob) }

// mode is value for a setting that decides which computations are made.
func (w *writer) mode(knob func()) { knob(); w.modes = append(w.modes, knob) }

// aside returns the lines that f writes, and leaves them out of the script.
func (w *writer) aside(f func()) []string {
	start := len(w.lines)
	f()
	lines := slices.Clone(w.lines[start:])
	w.lines = w.lines[:start]
	return lines
}

func (w *writer) call(name string, args ...any) { w.lines = append(w.lines, apply(name, args...)+";") }

// define gives the result of a call a new name.
func (w *writer) define(kind, call string, args ...any) string {
	w.names++
	name := fmt.Sprint(kind, w.names)
	w.call(name+" = "+call, args...)
	return name
}

func (w *writer) render(state string, v any) { w.call("SetRenderState", "D3DRS_"+state, v) }

func (w *writer) stage(n int, state string, v any) {
	w.call("SetTextureStageState", n, "D3DTSS_"+state, v)
}

func (w *writer) sampler(n any, state string, v any) {
	w.call("SetSamplerState", n, "D3DSAMP_"+state, v)
}

// toggle makes a mode of a Boolean render state that is on with probability p.
func (w *writer) toggle(state string, p float64) { w.mode(func() { w.render(state, w.chance(p)) }) }

// choice makes a value of an enumerated render state.
func (w *writer) choice(state, prefix, names string) {
	w.value(func() { w.render(state, w.oneOf(prefix, names)) })
}

func (w *writer) chance(p float64) bool          { return w.Float64() < p }
func (w *writer) between(lo, hi float64) float64 { return lo + (hi-lo)*w.Float64() }
func (w *writer) around(size float64) float64    { return w.between(-size, size) }
func (w *writer) count(least, most int) int      { return least + w.IntN(most-least+1) }
func (w *writer) color() hex                     { return hex(w.Uint32()) }

// oneOf picks a constant. A name that is listed twice is twice as likely.
func (w *writer) oneOf(prefix, names string) string {
	return prefix + pick(w, strings.Fields(names)...)
}

// floats returns n numbers from lo to hi.
func (w *writer) floats(n int, lo, hi float64) []float64 {
	return repeat(n, func(int) float64 { return w.between(lo, hi) })
}

func pick[T any](w *writer, items ...T) T { return items[w.IntN(len(items))] }

func repeat[T any](n int, item func(i int) T) []T {
	items := make([]T, n)
	for i := range items {
		items[i] = item(i)
	}
	return items
}

// hex is an integer that a script must read as bits, even in vertex data.
type hex uint64

// literal spells a value in the script's syntax.
func literal(v any) string {
	switch v := v.(type) {
	case float64:
		return fmt.Sprintf("%.4f", v)
	case hex:
		return fmt.Sprintf("0x%x", uint64(v))
	case []float64:
		return list(v...)
	}
	return fmt.Sprint(v)
}

func joined[T any](items []T) string {
	return strings.Join(repeat(len(items), func(i int) string { return literal(items[i]) }), ", ")
}

func list[T any](items ...T) string         { return "{" + joined(items) + "}" }
func apply(name string, args ...any) string { return name + "(" + joined(args) + ")" }
