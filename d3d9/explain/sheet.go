package explain

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/internal/driver"
)

// Sheet returns a labelled contact sheet: the colour and the alpha of the back buffer when every
// draw stops after stage 0, after stage 1 and so on, and then the whole frame. Draws with a pixel
// shader have no stages, and are whole in every picture.
//
// It calls frame once for each of these, and once before them. Each call must draw the same
// picture from the start, whatever the last one left. The device must be the reference
// renderer's, and ends with the whole frame.
func Sheet(dev *d3d9.Device, frame func() error) (*image.NRGBA, error) {
	if !isDevice(dev) || frame == nil {
		return nil, errors.New("a sheet needs a device and a function that draws a frame")
	}
	if err := trace.ShowStage(dev, trace.AllStages); err != nil {
		return nil, err
	}
	defer trace.ShowStage(dev, trace.AllStages)
	r := Recorder{Where: func() string { return "" }}
	r.Start(dev)
	err := frame()
	configurations := r.Stop().Configurations
	if err != nil {
		return nil, err
	}

	var panels []panel
	for stage := range driver.Stages {
		p, reached := stagePanel(configurations, stage)
		if reached {
			panels = append(panels, p)
		}
	}
	panels = append(panels, panel{stage: trace.AllStages, title: "the whole frame", captions: [2]string{"rgb", "alpha"}})
	for i, p := range panels {
		if err := trace.ShowStage(dev, p.stage); err != nil {
			return nil, err
		}
		if err := frame(); err != nil {
			return nil, err
		}
		picture, err := dev.Image()
		if err != nil {
			return nil, err
		}
		panels[i].pictures = split(picture)
	}
	return layOut(panels), nil
}

// panel is the colour and the alpha of one picture, side by side.
type panel struct {
	stage    int // as ShowStage takes it
	title    string
	pictures [2]image.Image
	captions [2]string
}

// stagePanel labels a stage, if any draw reaches it.
func stagePanel(configurations []Configuration, stage int) (p panel, reached bool) {
	var colors, alphas []string
	for _, c := range configurations {
		if c.Draws > 0 && stage < len(c.Stages) {
			colors = append(colors, c.Stages[stage].Color)
			alphas = append(alphas, cmp.Or(c.Stages[stage].Alpha, "alpha is unchanged"))
		}
	}
	if len(colors) == 0 {
		return panel{}, false
	}
	captions := [2]string{caption("rgb", colors), caption("alpha", alphas)}
	return panel{stage: stage, title: fmt.Sprint("after stage ", stage), captions: captions}, true
}

func caption(name string, formulas []string) string {
	distinct := slices.Compact(slices.Sorted(slices.Values(formulas)))
	if len(distinct) == 1 {
		return distinct[0]
	}
	return fmt.Sprintf("%s, by %d different formulas", name, len(distinct))
}

// The measures of a sheet, in pixels.
const (
	pictureSide  = 320
	margin       = 16
	lineHeight   = 18
	letterWidth  = 8
	captionLines = 3
)

// split returns a picture's colour and its alpha, at the size that the sheet shows them.
func split(m *image.NRGBA) [2]image.Image {
	colors, alphas := image.NewRGBA(m.Rect), image.NewGray(m.Rect)
	for i := range alphas.Pix {
		copy(colors.Pix[4*i:], m.Pix[4*i:4*i+3])
		colors.Pix[4*i+3] = 0xff
		alphas.Pix[i] = m.Pix[4*i+3]
	}
	size, side := m.Rect.Size(), max(m.Rect.Dx(), m.Rect.Dy())
	var scaler draw.Scaler = draw.NearestNeighbor
	if side <= pictureSide {
		size = size.Mul(pictureSide / side)
	} else {
		size = image.Pt(max(1, size.X*pictureSide/side), max(1, size.Y*pictureSide/side))
		scaler = draw.BiLinear
	}
	scale := func(from image.Image) image.Image {
		to := image.NewRGBA(image.Rectangle{Max: size})
		scaler.Scale(to, to.Rect, from, from.Bounds(), draw.Src, nil)
		return to
	}
	return [2]image.Image{scale(colors), scale(alphas)}
}

var (
	paper = image.NewUniform(color.NRGBA{0xe4, 0xe7, 0xec, 0xff})
	ink   = image.NewUniform(color.NRGBA{0x1c, 0x20, 0x28, 0xff})
)

func layOut(panels []panel) *image.NRGBA {
	columns, height := 1, 0
	if len(panels) > 3 {
		columns = 2
	}
	for _, p := range panels {
		height = max(height, p.pictures[0].Bounds().Dy())
	}
	cell := image.Pt(2*pictureSide+3*margin, height+(1+captionLines)*lineHeight+margin)
	rows := (len(panels) + columns - 1) / columns
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*cell.X, rows*cell.Y+margin/2))
	draw.Draw(sheet, sheet.Rect, paper, image.Point{}, draw.Src)
	write := func(face font.Face, at image.Point, text string) {
		baseline := fixed.P(at.X, at.Y+face.Metrics().Ascent.Ceil())
		pen := font.Drawer{Dst: sheet, Src: ink, Face: face, Dot: baseline}
		pen.DrawString(text)
	}
	for i, p := range panels {
		corner := image.Pt(i%columns*cell.X+margin, i/columns*cell.Y+margin)
		write(inconsolata.Bold8x16, corner, p.title)
		for side, picture := range p.pictures {
			area := picture.Bounds().Add(corner).Add(image.Pt(side*(pictureSide+margin), lineHeight+2))
			draw.Draw(sheet, area.Inset(-1), ink, image.Point{}, draw.Src)
			draw.Draw(sheet, area, picture, image.Point{}, draw.Src)
			for n, line := range wrap(p.captions[side], pictureSide/letterWidth) {
				write(inconsolata.Regular8x16, image.Pt(area.Min.X, area.Max.Y+2+n*lineHeight), line)
			}
		}
	}
	return sheet
}

// wrap breaks text into at most captionLines lines of width letters.
func wrap(text string, width int) (lines []string) {
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		switch {
		case last >= 0 && utf8.RuneCountInString(lines[last]+word) < width-1:
			lines[last] += " " + word
		case len(lines) == captionLines:
			lines[last] += "…"
			return lines
		default:
			lines = append(lines, word)
		}
	}
	return lines
}
