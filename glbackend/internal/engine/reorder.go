package engine

import (
	"hash/maphash"
	"image"
	"math"
	"unsafe"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/go-gl/mathgl/mgl32"
)

// reorderer lets a small draw join an earlier one with the same state, past draws with other
// states, when none of those touches its pixels. The picture cannot tell, and a program that
// alternates between a few states makes a few GL draws.
type reorderer struct {
	floor   int      // no draw may join one of the batch's draws before this
	owners  []uint32 // for each pixel, the last draw that may have touched it, plus base
	base    uint32   // grows with each batch, so that owners needs no clearing
	lookout int      // for how many more draws bounds are worth finding
}

const (
	lookoutDraws = 8
	largestMoved = 4096 // pixels in a draw's bounds
)

var groupSeed = maphash.MakeSeed()

// groupHash stands for what streamed draws must share to be one. As a map's key the state
// itself is so large that Go would allocate it.
func groupHash(state *drawState, pool *vertexPool) uint64 {
	return maphash.Bytes(groupSeed, bytesOf(state)) ^ uint64(uintptr(unsafe.Pointer(pool)))
}

func (r *reorderer) forgetBatch() {
	if r.floor, r.base = 0, r.base+2*fullCommands; r.base > math.MaxUint32/2 {
		r.base = 0
		clear(r.owners)
	}
}

// groupFor returns the place in the batch of the GL draw that a streamed draw becomes part of.
func (e *Engine) groupFor(s *driver.State, d *driver.Draw, pool *vertexPool) int {
	b, r := e.batch, &e.reorder
	last := e.lastDraw()
	joinsLast := last != nil && last.pool == pool
	if r.lookout = max(r.lookout-1, 0); !joinsLast && !e.opts.NoMerging {
		r.lookout = lookoutDraws
	}
	var bounds image.Rectangle
	tracked := false
	if r.lookout > 0 {
		bounds, tracked = e.boundsOf(s, d)
	}
	n := len(b.draws) - 1
	if !joinsLast {
		key := groupHash(&e.current.state, pool)
		earlier, found := b.groups[key]
		found = found && b.draws[earlier].pool == pool && b.draws[earlier].state == e.current.state
		if n = earlier; !found || !tracked || n < r.floor || r.touchedAfter(n, bounds, s.Targets[0]) {
			n = len(b.draws)
			e.newDraw(topologies[d.Primitive].listMode).pool = pool
			b.groups[key] = n
		} else {
			b.reordered = true
		}
	}
	if tracked {
		r.touch(n, bounds, s.Targets[0])
	} else {
		r.floor = n
	}
	return n
}

// area returns the owners of the pixels from the corner of bounds on, and the length of a row.
func (r *reorderer) area(bounds image.Rectangle, target driver.Surface) (owners []uint32, stride int) {
	width, height, _ := target.Texture.LevelSize(target.Level)
	if len(r.owners) < width*height {
		r.owners = append(r.owners, make([]uint32, width*height-len(r.owners))...)
	}
	return r.owners[bounds.Min.Y*width+bounds.Min.X:], width
}

func (r *reorderer) touchedAfter(draw int, bounds image.Rectangle, target driver.Surface) bool {
	owners, stride := r.area(bounds, target)
	for y := range bounds.Dy() {
		for _, owner := range owners[y*stride:][:bounds.Dx()] {
			if owner > r.base+uint32(draw) {
				return true
			}
		}
	}
	return false
}

func (r *reorderer) touch(draw int, bounds image.Rectangle, target driver.Surface) {
	owners, stride := r.area(bounds, target)
	for y := range bounds.Dy() {
		row := owners[y*stride:][:bounds.Dx()]
		for x := range row {
			row[x] = r.base + uint32(draw)
		}
	}
}

// boundsOf returns pixels that include all that a draw can cover, if that is cheap and they
// are few.
func (e *Engine) boundsOf(s *driver.State, d *driver.Draw) (image.Rectangle, bool) {
	needs, position := &e.current.recipe.needs, s.Layout.Elements[driver.Position]
	if d.MaxVertex-d.MinVertex >= smallVertices || needs.Matrices > 1 || needs.Indexed || needs.Tweened || needs.Expands ||
		position.Type != driver.Float3 && position.Type != driver.Float4 {
		return image.Rectangle{}, false
	}
	if !s.Layout.Transformed {
		e.data.projector.prepare(&e.data.palette[0].worldView, s)
	}
	var p mgl32.Vec4
	width, height, _ := s.Targets[0].Texture.LevelSize(s.Targets[0].Level)
	bounds := image.Rectangle{Min: image.Pt(math.MaxInt32, math.MaxInt32), Max: image.Pt(math.MinInt32, math.MinInt32)}
	for vertex := d.MinVertex; vertex <= d.MaxVertex; vertex++ {
		copy(bytesOf(&p), d.Streams[position.Stream].Vertex(vertex)[position.Offset:][:position.Size])
		x, y, w, doubt := p[0], p[1], p[3], float32(0)
		if !s.Layout.Transformed {
			x, y, w, doubt = e.data.projector.project(p[0], p[1], p[2])
		}
		doubt += roundingDoubt * float32(max(width, height)) // on the way to GL's viewport and back
		if !(w >= 0 && doubt < 1 && abs(x)+abs(y) < 1<<14) {
			return image.Rectangle{}, false
		}
		bounds.Min.X, bounds.Min.Y = min(bounds.Min.X, firstCentre(x-doubt)), min(bounds.Min.Y, firstCentre(y-doubt))
		bounds.Max.X, bounds.Max.Y = max(bounds.Max.X, firstCentre(x+doubt)), max(bounds.Max.Y, firstCentre(y+doubt))
	}
	// A pixel centre on the right or bottom of the bounds is not covered. Where the driver's grid
	// and fill rule are not Direct3D's, allow a pixel more.
	if s.Targets[0].Texture.Samples > 1 || !e.gl.features.exactEdges || e.current.target.newest.storage.host {
		bounds = bounds.Inset(-1)
	}
	bounds = bounds.Intersect(image.Rect(0, 0, width, height))
	return bounds, bounds.Dx()*bounds.Dy() <= largestMoved
}

// firstCentre returns the first pixel at or after a coordinate, once that has snapped to the grid.
func firstCentre(v float32) int { return (int(v*256+0.5) + 255) >> 8 }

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
	v := &s.Viewport
	halfWidth, halfHeight := float32(v.Width)/2, float32(v.Height)/2
	viewport := mgl32.Mat4{0: halfWidth, 5: -halfHeight, 12: float32(v.X) + halfWidth, 13: float32(v.Y) + halfHeight, 15: 1}
	*p = projector{true, mgl32.Ident4(), mgl32.Ident4()}
	for _, m := range [...]mgl32.Mat4{*worldView, s.Projection, viewport} {
		p.toPixels = matrix.Mul(&p.toPixels, &m)
		for i := range m {
			m[i] = abs(m[i])
		}
		p.sizes = matrix.Mul(&p.sizes, &m)
	}
}

// project also returns how far from this the GPU's answer can be.
func (p *projector) project(x, y, z float32) (px, py, w, doubt float32) {
	m, k := &p.toPixels, &p.sizes
	w = x*m[3] + y*m[7] + z*m[11] + m[15]
	px, py = (x*m[0]+y*m[4]+z*m[8]+m[12])/w, (x*m[1]+y*m[5]+z*m[9]+m[13])/w
	x, y, z = abs(x), abs(y), abs(z)
	size := x*(k[0]+k[1]) + y*(k[4]+k[5]) + z*(k[8]+k[9]) + k[12] + k[13]
	return px, py, w, roundingDoubt * (size + (abs(px)+abs(py))*(x*k[3]+y*k[7]+z*k[11]+k[15])) / w
}
