package lang

import "unicode/utf8"

// Place is a line and a column, both from 1. Columns count characters.
type Place struct{ Line, Column int32 }

// locator turns offsets into places, quickly while they rise.
type locator struct {
	offset int
	place  Place
}

func (c *locator) find(src string, offset int) Place {
	if offset < c.offset || c.place.Line == 0 {
		*c = locator{place: Place{1, 1}}
	}
	place := c.place
	for i := c.offset; i < offset; i++ {
		b := src[i]
		switch {
		case b == '\n' && i > 0 && src[i-1] == '\r':
		case b == '\n' || b == '\r':
			place = Place{place.Line + 1, 1}
		case utf8.RuneStart(b):
			place.Column++
		}
	}
	*c = locator{offset, place}
	return place
}
