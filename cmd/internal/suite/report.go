package suite

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/cascade9/cascade9/internal/imagediff"
)

//go:embed report.html
var reportSource string

// Report is a page of outcomes. It keeps their pictures compressed, so a long run needs little memory.
type Report struct {
	Summary        string
	Failed, Passed []reportEntry
	Renderers      []string
}

type reportEntry struct {
	Path     string
	Checks   int
	Failures []string
	Rows     []reportRow
}

type reportRow struct {
	Caption string
	Figures []reportFigure
}

type reportFigure struct {
	Label string
	Size  image.Point
	Data  template.URL
}

// Add puts a script on the page.
func (r *Report) Add(o Outcome) error {
	entry := reportEntry{Path: o.Path, Checks: o.Checks, Failures: o.Failures}
	for _, exhibit := range o.exhibits() {
		row := reportRow{Caption: exhibit.caption}
		for _, p := range exhibit.pictures {
			var file bytes.Buffer
			if err := png.Encode(&file, imagediff.Opaque(p.image)); err != nil {
				return err
			}
			data := template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes()))
			row.Figures = append(row.Figures, reportFigure{p.label, p.image.Rect.Size(), data})
		}
		entry.Rows = append(entry.Rows, row)
	}
	if o.Passed() {
		r.Passed = append(r.Passed, entry)
	} else {
		r.Failed = append(r.Failed, entry)
	}
	for _, p := range o.plays {
		if p.renderer != "" && !slices.Contains(r.Renderers, p.renderer) {
			r.Renderers = append(r.Renderers, p.renderer)
		}
	}
	return nil
}

// Write writes one HTML page that needs no other file, with the failures first.
func (r *Report) Write(w io.Writer) error {
	return template.Must(template.New("report").Parse(reportSource)).Execute(w, r)
}
