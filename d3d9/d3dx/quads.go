package d3dx

import (
	"slices"
	"sync"

	"github.com/cascade9/cascade9/d3d9"
)

// A spriteQuad has its corners in the order top left, top right, bottom left, bottom right.
type spriteQuad [4]spriteVertex

// quadsPerDraw keeps the indices within 16 bits.
const quadsPerDraw = 8192

var quadIndices = sync.OnceValue(func() [][6]uint16 {
	indices := make([][6]uint16, quadsPerDraw)
	for i := range indices {
		first := uint16(4 * i)
		indices[i] = [6]uint16{first, first + 1, first + 2, first + 2, first + 1, first + 3}
	}
	return indices
})

// drawQuads draws with a texture on stage 0, and with the other states as they are.
func drawQuads(dev *d3d9.Device, texture *d3d9.Texture, quads []spriteQuad) error {
	if err := dev.SetFVF(spriteFVF); err != nil {
		return err
	}
	if err := dev.SetTexture(0, texture); err != nil {
		return err
	}
	for part := range slices.Chunk(quads, quadsPerDraw) {
		indices, vertices := d3d9.Bytes(quadIndices()[:len(part)]), d3d9.Bytes(part)
		err := dev.DrawIndexedPrimitiveUP(
			d3d9.PT_TRIANGLELIST, 0, 4*len(part), 2*len(part), indices, d3d9.FMT_INDEX16, vertices, spriteStride)
		if err != nil {
			return err
		}
	}
	return nil
}

// createCoverageTexture makes a texture that is white all over, for alpha to give it shapes. FMT_A8 would read as black.
func createCoverageTexture(dev *d3d9.Device, width, height int, alpha byte) (*d3d9.Texture, error) {
	texture, err := dev.CreateTexture(width, height, 1, 0, d3d9.FMT_A8L8, d3d9.POOL_MANAGED)
	if err != nil {
		return nil, err
	}
	whole := d3d9.Rect{Right: width, Bottom: height}
	if err := writeCoverage(texture, whole, func(int, int) byte { return alpha }); err != nil {
		texture.Release()
		return nil, err
	}
	return texture, nil
}

// writeCoverage fills a part of a coverage texture. alphaAt counts from the part's corner.
func writeCoverage(texture *d3d9.Texture, part d3d9.Rect, alphaAt func(x, y int) byte) error {
	locked, err := texture.LockRect(0, &part, 0)
	if err != nil {
		return err
	}
	for y := range part.Bottom - part.Top {
		row := locked.Bits[y*locked.Pitch:]
		for x := range part.Right - part.Left {
			row[2*x], row[2*x+1] = 0xff, alphaAt(x, y)
		}
	}
	return texture.UnlockRect(0)
}
