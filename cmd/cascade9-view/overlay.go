package main

import (
	"fmt"
	"time"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/demos/ui"
)

const faultColor d3d9.Color = 0xffff9c8c

// noticer is a subject that may have faults to show.
type noticer interface{ notices() []string }

// annotate draws the heading, the figures and the keys, and keeps the window's title true.
func (v *viewer) annotate() error {
	c, about := v.gl.Canvas, v.subject().Describe()
	title := fmt.Sprintf("%s - %v - Cascade9", about.Title, v.mode)
	if title != v.title {
		v.title = title
		v.window.SetTitle(title)
	}
	if v.bare {
		return nil
	}
	c.Heading(about.Title, about.Caption)
	c.Readout(v.figures()...)
	c.Keys(about.Keys, v.keys())
	if time.Now().Before(v.newsUntil) {
		c.Notice(ui.Bright, v.news...)
	} else if n, ok := v.subject().(noticer); ok && len(n.notices()) > 0 {
		c.Notice(faultColor, n.notices()...)
	}
	return c.Flush()
}

func (v *viewer) keys() []ui.Binding {
	var keys []ui.Binding
	if len(v.subjects) > 1 {
		keys = append(keys, ui.Binding{Key: "Tab", Does: "next demo"})
	}
	_, isStill := v.subject().(*still)
	if !isStill {
		keys = append(keys,
			ui.Binding{Key: "Mouse", Does: "orbit, zoom"},
			ui.Switch{Key: "Space", On: "play", Off: "pause"}.Binding(v.paused),
		)
	}
	keys = append(keys,
		ui.Switch{Key: "R", On: "OpenGL", Off: "reference"}.Binding(v.mode == showReference),
		ui.Switch{Key: "D", On: "OpenGL", Off: "difference"}.Binding(v.mode == showDifference),
	)
	if !isStill {
		keys = append(keys, ui.Binding{Key: "C", Does: "capture"})
	}
	return append(keys,
		ui.Binding{Key: "F", Does: "full screen"},
		ui.Binding{Key: "H", Does: "hide"},
		ui.Binding{Key: "Esc", Does: "quit"},
	)
}

func (v *viewer) figures() []string {
	m, stats := v.meter, v.drawing().Device.Stats()
	lines := []string{fmt.Sprintf("%v, %.1f ms", v.mode, m.frameTime.Seconds()*1000), fmt.Sprintf("%d draws", m.draws)}
	if v.mode != showReference {
		lines[1] += fmt.Sprintf(", %d in GL", m.glDraws)
		lines = append(lines, fmt.Sprintf("%d programs", stats.Programs))
		if stats.PendingPrograms > 0 {
			lines[2] += fmt.Sprintf(", %d to come", stats.PendingPrograms)
		}
	}
	if v.mode == showDifference {
		d := v.difference
		share := 100 * float64(d.Outside) / float64(d.Got.Rect.Dx()*d.Got.Rect.Dy())
		lines = append(lines, fmt.Sprintf("blue: within %d levels", d.Limits.Tolerance))
		lines = append(lines, fmt.Sprintf("red: beyond, %.2f%%", share))
	}
	return lines
}

// meter averages a device's work over half a second, so that the figures can be read.
type meter struct {
	frameTime      time.Duration
	draws, glDraws int

	dev    *d3d9.Device
	since  time.Time
	before d3d9.Stats
	frames int
	steady bool // half a second has been measured; until then, every frame updates the figures
}

// watch starts afresh if the device is another than before.
func (m *meter) watch(dev *d3d9.Device) {
	if dev != m.dev {
		*m = meter{dev: dev, since: time.Now(), before: dev.Stats()}
	}
}

// tick counts a frame.
func (m *meter) tick() {
	now, stats := time.Now(), m.dev.Stats()
	m.frames++
	span := now.Sub(m.since)
	full := span >= time.Second/2
	if m.steady && !full {
		return
	}
	each := func(total int) int { return (total + m.frames/2) / m.frames }
	m.frameTime = span / time.Duration(m.frames)
	m.draws = each(stats.Draws - m.before.Draws)
	m.glDraws = each(stats.GLDraws - m.before.GLDraws)
	if full {
		m.since, m.before, m.frames, m.steady = now, stats, 0, true
	}
}
