package engine

import (
	"image"
	"math"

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

// groupKey is what streamed draws must share to be one.
type groupKey struct {
	state drawState
	pool  *vertexPool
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
		key := groupKey{e.current.state, pool}
		earlier, found := b.groups[key]
		if n = earlier; !found || !tracked || n < r.floor || r.touchedAfter(n, bounds, s.Target) {
			n = len(b.draws)
			e.newDraw(topologies[d.Primitive].listMode).pool = pool
			b.groups[key] = n
		}
	}
	if tracked {
		r.touch(n, bounds, s.Target)
	} else {
		r.floor = n
	}
	return n
}

func (r *reorderer) row(y int, bounds image.Rectangle, target driver.Surface) []uint32 {
	size := target.Bounds().Size()
	if len(r.owners) < size.X*size.Y {
		r.owners = append(r.owners, make([]uint32, size.X*size.Y-len(r.owners))...)
	}
	return r.owners[y*size.X:][bounds.Min.X:bounds.Max.X]
}

func (r *reorderer) touchedAfter(draw int, bounds image.Rectangle, target driver.Surface) bool {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for _, owner := range r.row(y, bounds, target) {
			if owner > r.base+uint32(draw) {
				return true
			}
		}
	}
	return false
}

func (r *reorderer) touch(draw int, bounds image.Rectangle, target driver.Surface) {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := r.row(y, bounds, target)
		for x := range row {
			row[x] = r.base + uint32(draw)
		}
	}
}

// boundsOf returns pixels that include all that a draw can cover, if that is cheap and they
// are few.
func (e *Engine) boundsOf(s *driver.State, d *driver.Draw) (image.Rectangle, bool) {
	needs := &e.current.recipe.needs
	if d.MaxVertex-d.MinVertex >= smallVertices || needs.Matrices > 1 || needs.Indexed || needs.Tweened || needs.Expands {
		return image.Rectangle{}, false
	}
	size := s.Target.Bounds().Size()
	least, most := mgl32.Vec2{math.MaxFloat32, math.MaxFloat32}, mgl32.Vec2{-math.MaxFloat32, -math.MaxFloat32}
	for vertex := d.MinVertex; vertex <= d.MaxVertex; vertex++ {
		p, doubt := d.Fetch(s.Layout.Elements[driver.Position], vertex), float32(0)
		if !s.Layout.Transformed {
			p, doubt = e.data.toPixels(s, p)
		}
		doubt += roundingDoubt * float32(max(size.X, size.Y)) // on the way to GL's viewport and back
		if !(p[3] >= 0 && doubt < 1 && abs(p[0]) < 1<<20 && abs(p[1]) < 1<<20) {
			return image.Rectangle{}, false
		}
		for axis := range least {
			least[axis], most[axis] = min(least[axis], p[axis]-doubt), max(most[axis], p[axis]+doubt)
		}
	}
	// Vertices snap to a grid, and a pixel centre on the right or bottom of the bounds is not
	// covered. Where the driver's grid and fill rule are not Direct3D's, allow a pixel more.
	pixel := func(v float32) int { return int(math.Ceil(float64(v) - 0.5/256)) }
	bounds := image.Rectangle{Min: image.Pt(pixel(least[0]), pixel(least[1])), Max: image.Pt(pixel(most[0]), pixel(most[1]))}
	if s.Target.Texture.Samples > 1 || !e.gl.features.exactEdges || e.current.target.newest.storage.host {
		bounds = bounds.Inset(-1)
	}
	bounds = bounds.Intersect(image.Rectangle{Max: size})
	return bounds, bounds.Dx()*bounds.Dy() <= largestMoved
}

// roundingDoubt bounds the relative error of a few float32 operations.
const roundingDoubt = 1.0 / (1 << 21)

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// toPixels returns where a position lands, with its w, and how far off the GPU's answer can be.
func (dd *drawData) toPixels(s *driver.State, p mgl32.Vec4) (at mgl32.Vec4, doubt float32) {
	if !dd.toClipKnown || dd.projection != s.Projection {
		worldView, projection := dd.palette[0].worldView, s.Projection
		dd.toClip, dd.toClipKnown, dd.projection = matrix.Mul(&worldView, &projection), true, projection
		for i := range worldView {
			worldView[i], projection[i] = abs(worldView[i]), abs(projection[i])
		}
		dd.toClipSize = matrix.Mul(&worldView, &projection)
	}
	clip := matrix.Transform(mgl32.Vec4{p[0], p[1], p[2], 1}, &dd.toClip)
	size := matrix.Transform(mgl32.Vec4{abs(p[0]), abs(p[1]), abs(p[2]), 1}, &dd.toClipSize)
	v, x, y := &s.Viewport, clip[0]/clip[3], clip[1]/clip[3]
	halfWidth, halfHeight := float32(v.Width)/2, float32(v.Height)/2
	doubt = roundingDoubt * max(halfWidth*(size[0]+(1+abs(x))*size[3]), halfHeight*(size[1]+(1+abs(y))*size[3])) / abs(clip[3])
	return mgl32.Vec4{float32(v.X) + (1+x)*halfWidth, float32(v.Y) + (1-y)*halfHeight, 0, clip[3]}, doubt
}
