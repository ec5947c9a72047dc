package record

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	mostBounded  = 16      // vertices of a draw
	largestMoved = 4096    // pixels in a draw's bounds
	farthest     = 1 << 14 // pixels from the origin
)

// boundsOf returns pixels that include all that a draw can cover, if that is cheap and they are
// few. A vertex shader may put a vertex anywhere, so its draws have none.
func (r *Recorder) boundsOf(s *driver.State, d *driver.Draw) (bounds image.Rectangle, known bool) {
	c, position := &r.current, s.Layout.Elements[driver.Position]
	if !c.recipe.needs.plainPositions || d.MaxVertex-d.MinVertex >= mostBounded {
		return bounds, false
	}
	if !s.Layout.Transformed {
		c.data.projector.prepare(&c.data.palette[0].WorldView, s)
	}
	toViewportAndBack := roundingDoubt * float32(max(c.size.X, c.size.Y))
	bounds = image.Rectangle{Min: image.Pt(math.MaxInt32, math.MaxInt32), Max: image.Pt(math.MinInt32, math.MinInt32)}
	for vertex := d.MinVertex; vertex <= d.MaxVertex; vertex++ {
		x, y, z, w := position.Type.Components(d.Streams[position.Stream].Vertex(vertex)[position.Offset:])
		var doubt float32
		if !s.Layout.Transformed {
			x, y, w, doubt = c.data.projector.project(x, y, z)
		}
		doubt += toViewportAndBack
		if !(w >= 0 && doubt < 1 && abs(x)+abs(y) < farthest) {
			return bounds, false
		}
		bounds.Min.X, bounds.Min.Y = min(bounds.Min.X, firstCentre(x-doubt)), min(bounds.Min.Y, firstCentre(y-doubt))
		bounds.Max.X, bounds.Max.Y = max(bounds.Max.X, firstCentre(x+doubt)), max(bounds.Max.Y, firstCentre(y+doubt))
	}
	// A pixel centre on the right or bottom of the bounds is not covered. Where the driver's grid
	// and fill rule are not Direct3D's, allow a pixel more.
	if s.AnySurface().Texture.Samples > 1 || !r.Features.ExactEdges || c.bottomUp {
		bounds = bounds.Inset(-1)
	}
	bounds = bounds.Intersect(image.Rectangle{Max: c.size})
	return bounds, bounds.Dx()*bounds.Dy() <= largestMoved
}

// firstCentre returns the first pixel at or after a coordinate, once that has snapped to the grid.
func firstCentre(v float32) int {
	const gridBits = 8
	return (int(v*(1<<gridBits)+0.5) + 1<<gridBits - 1) >> gridBits
}

// roundingDoubt bounds the relative error of a few float32 operations.
const roundingDoubt = 1.0 / (1 << 21)

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// projector takes positions to pixels as the vertex shader does.
type projector struct {
	known    bool
	toPixels mgl32.Mat4
	sizes    mgl32.Mat4 // the same product of absolute values, which bounds what rounding loses
}

func (p *projector) prepare(worldView *mgl32.Mat4, s *driver.State) {
	if p.known {
		return
	}
	scale := clipToPixels(&s.Viewport)
	viewport := mgl32.Mat4{0: scale.X(), 5: scale.Y(), 12: scale.Z(), 13: scale.W(), 15: 1}
	p.known, p.toPixels, p.sizes = true, *worldView, absolute(worldView)
	for _, m := range [...]*mgl32.Mat4{&s.Projection, &viewport} {
		sizes := absolute(m)
		p.toPixels, p.sizes = matrix.Mul(&p.toPixels, m), matrix.Mul(&p.sizes, &sizes)
	}
}

func absolute(m *mgl32.Mat4) (sizes mgl32.Mat4) {
	for i, v := range m {
		sizes[i] = abs(v)
	}
	return sizes
}

// project also returns how far from this the GPU's answer can be.
func (p *projector) project(x, y, z float32) (px, py, w, doubt float32) {
	m, k := &p.toPixels, &p.sizes
	w = x*m[3] + y*m[7] + z*m[11] + m[15]
	px = (x*m[0] + y*m[4] + z*m[8] + m[12]) / w
	py = (x*m[1] + y*m[5] + z*m[9] + m[13]) / w
	x, y, z = abs(x), abs(y), abs(z)
	sizeOfXY := x*(k[0]+k[1]) + y*(k[4]+k[5]) + z*(k[8]+k[9]) + k[12] + k[13]
	sizeOfW := x*k[3] + y*k[7] + z*k[11] + k[15]
	return px, py, w, roundingDoubt * (sizeOfXY + (abs(px)+abs(py))*sizeOfW) / w
}
