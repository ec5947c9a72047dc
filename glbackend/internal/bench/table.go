//go:build cgo

package main

import (
	"fmt"
	"io"
)

// A table prints each row as soon as it is known, since a row can take a minute.
type table struct {
	out    io.Writer
	widths []int
}

// absent fills a cell that has no figure.
const absent = "-"

// newTable prints the headings. The first is over names, which are at most nameWidth long.
func newTable(out io.Writer, nameWidth int, headings ...string) table {
	const narrowest = 6
	t := table{out, []int{-nameWidth}} // a negative width aligns to the left
	for _, heading := range headings[1:] {
		t.widths = append(t.widths, max(len(heading), narrowest))
	}
	t.row(headings...)
	return t
}

func (t table) row(cells ...string) {
	fmt.Fprintf(t.out, "%*s", t.widths[0], cells[0])
	for i := 1; i < len(cells); i++ {
		fmt.Fprintf(t.out, "  %*s", t.widths[i], cells[i])
	}
	fmt.Fprintln(t.out)
}

func whole(n float64) string { return fmt.Sprintf("%.0f", n) }

// figure gives at least three digits of anything from 1 up.
func figure(n float64) string {
	if n >= 100 {
		return whole(n)
	}
	return fmt.Sprintf("%.2f", n)
}

// ratio is absent unless both figures were measured.
func ratio(a, b float64) string {
	if a == 0 || b == 0 {
		return absent
	}
	return figure(a/b) + "x"
}

func mebibytes(bytes uint64) string {
	if bytes == 0 {
		return absent
	}
	return figure(float64(bytes) / (1 << 20))
}
