package ui

import (
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

// The colours of the interface.
const (
	Bright d3d9.Color = 0xfff4f6fa
	Dim    d3d9.Color = 0xffb4bdcc
	Accent d3d9.Color = 0xffffc766
	Shade  d3d9.Color = 0xb40a0d16 // behind text
	Raised d3d9.Color = 0x2effffff // over Shade
)

// Margin is the gap between the edge of a canvas and its panels.
const Margin = 12

// Binding says what a key does, or what the setting that it changes now is.
type Binding struct{ Key, Does string }

// Switch is a key that turns a setting on and off, with the words for each.
type Switch struct{ Key, On, Off string }

// Binding describes the setting as it now is.
func (s Switch) Binding(on bool) Binding {
	if on {
		return Binding{s.Key, s.On}
	}
	return Binding{s.Key, s.Off}
}

// Heading writes a title and a caption at the top left.
func (c *Canvas) Heading(title, caption string) {
	c.Panel(Box{Margin, Margin, max(c.Measure(Title, title), c.Measure(Body, caption)) + 24, 56}, Shade)
	c.Text(Margin+12, Margin+27, Title, Bright, title)
	c.Text(Margin+12, Margin+45, Body, Dim, caption)
}

// Readout writes lines at the top right, the first one brighter.
func (c *Canvas) Readout(lines ...string) {
	var width float32
	for _, line := range lines {
		width = max(width, c.Measure(Code, line))
	}
	c.Panel(Box{c.Width - Margin - width - 20, Margin, width + 20, 15*float32(len(lines)) + 11}, Shade)
	color := Accent
	for i, line := range lines {
		c.Text(c.Width-Margin-10-c.Measure(Code, line), Margin+17+15*float32(i), Code, color, line)
		color = Dim
	}
}

// Keys lists bindings at the bottom left, a row for each list.
func (c *Canvas) Keys(rows ...[]Binding) {
	const height, padding, gap = 24, 5, 12
	y := c.Height - Margin
	for _, row := range slices.Backward(rows) {
		if len(row) == 0 {
			continue
		}
		y -= height
		width := float32(0)
		for _, b := range row {
			width += c.Measure(Strong, b.Key) + c.Measure(Body, b.Does) + 3*padding + gap
		}
		c.Panel(Box{Margin, y, width, height}, Shade)
		x := float32(Margin + 4)
		for _, b := range row {
			c.Panel(Box{x, y + 4, c.Measure(Strong, b.Key) + 2*padding, height - 8}, Raised)
			x = c.Text(x+padding, y+16, Strong, Accent, b.Key)
			x = c.Text(x+2*padding, y+16, Body, Bright, b.Does) + gap
		}
		y -= 3
	}
}

// Notice writes lines in a panel below the heading. It breaks those that are too long, and leaves
// out what would reach the keys.
func (c *Canvas) Notice(color d3d9.Color, lines ...string) {
	const top, bottom, padding = 80, 90, 10
	font, text := c.fonts[Code], strings.Join(lines, "\n")
	room := c.pixels(Box{Margin + padding, top + padding, c.Width - 2*(Margin+padding), c.Height - top - bottom})
	box := room
	_, err := font.DrawText(nil, text, &box, d3dx.DT_WORDBREAK|d3dx.DT_CALCRECT, 0)
	c.note(err)

	leading := font.GetTextMetrics().Height
	rows := max((room.Bottom-room.Top)/leading, 2)
	isCut := box.Bottom-box.Top > rows*leading
	if isCut {
		box.Bottom = box.Top + rows*leading
		room.Bottom = box.Bottom - leading
	} else {
		room.Bottom = box.Bottom
	}
	width, height := float32(box.Right-box.Left)/c.scale, float32(box.Bottom-box.Top)/c.scale
	c.Panel(Box{Margin, top, width + 2*padding, height + 2*padding}, Shade|0xe0000000)
	_, err = font.DrawText(c.batch(), text, &room, d3dx.DT_WORDBREAK, color)
	c.note(err)
	if isCut {
		_, err = font.DrawText(c.batch(), "…", &box, d3dx.DT_BOTTOM, color)
		c.note(err)
	}
}
