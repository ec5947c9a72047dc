package explain

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl64"
)

// fate is what becomes of a triangle before it is rasterised. A draw's is the greatest of its triangles'.
type fate int

const (
	degenerate fate = iota
	outOfView
	facingAway
	kept
)

// warning is for outOfView and facingAway.
func (f fate) warning(s *driver.State) d3d9.Warning {
	const outside = "it lies outside the viewport, behind the camera or beyond the far plane"
	var reason string
	switch {
	case f == facingAway:
		mode := d3d9.Cull(s.Render[d3d9.RS_CULLMODE])
		winding := "clockwise"
		if mode == d3d9.CULL_CCW {
			winding = "counter-clockwise"
		}
		reason = fmt.Sprintf("its triangles all wind %s, and RS_CULLMODE is %v; reverse them or set CULL_NONE", winding, mode)
	case s.VertexShader != nil:
		reason = outside + "; check the vertex shader's constants, and whether its matrices need transposing"
	default:
		reason = outside + "; check its matrices"
	}
	return d3d9.Warning{Kind: d3d9.WarnCulled, Message: "a draw is culled entirely: " + reason}
}

// culler finds draws of which no triangle is kept, whichever renderer draws them.
type culler struct {
	transformer driver.Driver // a reference renderer of its own, opened at first use
	processed   [runLength]driver.ProcessedVertex
	runs        map[int][]mgl64.Vec4 // the positions that are known, by the first vertex of each run
}

// runLength is how many vertices are transformed at once. Most draws show a triangle early.
const runLength = 64

func (c *culler) close() {
	if c.transformer != nil {
		c.transformer.Close() // the reference renderer has nothing to fail at
	}
}

func (c *culler) fateOf(s *driver.State, d *driver.Draw) fate {
	triangles := d3d9.PrimitiveType(d.Primitive) >= d3d9.PT_TRIANGLELIST
	if !triangles || d3d9.FillMode(s.Render[d3d9.RS_FILLMODE]) == d3d9.FILL_POINT {
		return kept
	}
	if s.VertexShader != nil && s.VertexShader.Sampled != 0 { // only the device's own renderer has the textures
		return kept
	}
	if c.transformer == nil {
		c.transformer, _ = driver.Open(ref.Renderer()) // it cannot fail
	}
	f := degenerate
	for i := 0; i < d.Instances && f != kept; i++ {
		instance := d.Instance(i)
		f = max(f, c.fateOfInstance(s, &instance))
	}
	return f
}

func (c *culler) fateOfInstance(s *driver.State, d *driver.Draw) fate {
	c.runs = map[int][]mgl64.Vec4{}
	primitive := d3d9.PrimitiveType(d.Primitive)
	triangles := d.Count - 2
	if primitive == d3d9.PT_TRIANGLELIST {
		triangles = d.Count / 3
	}
	f := degenerate
	for n := 0; n < triangles && f != kept; n++ {
		var triangle [3]mgl64.Vec4
		for i, corner := range cornersOf(primitive, n) {
			triangle[i] = c.position(s, d, d.VertexAt(corner))
		}
		f = max(f, fateOfTriangle(s, triangle))
	}
	return f
}

// cornersOf returns which of a draw's vertices make its n'th triangle, in the order that gives its winding.
func cornersOf(primitive d3d9.PrimitiveType, n int) [3]int {
	switch {
	case primitive == d3d9.PT_TRIANGLELIST:
		return [3]int{3 * n, 3*n + 1, 3*n + 2}
	case primitive == d3d9.PT_TRIANGLEFAN:
		return [3]int{0, n + 1, n + 2}
	case n%2 == 1:
		return [3]int{n + 1, n, n + 2}
	}
	return [3]int{n, n + 1, n + 2}
}

// position returns a vertex as (x·w, y·w, z·w, w), with x and y in pixels and z from 0 to 1.
func (c *culler) position(s *driver.State, d *driver.Draw, vertex int) mgl64.Vec4 {
	offset := (vertex - d.MinVertex) % runLength
	first := vertex - offset
	if c.runs[first] == nil {
		c.runs[first] = c.transformRun(s, d, first)
	}
	return c.runs[first][offset]
}

func (c *culler) transformRun(s *driver.State, d *driver.Draw, first int) []mgl64.Vec4 {
	part := *d
	part.MinVertex = first
	out := c.processed[:min(runLength, d.MaxVertex-first+1)]
	c.transformer.ProcessVertices(s, &part, out)

	run := make([]mgl64.Vec4, len(out))
	for i := range out {
		x, y, z, rhw := out[i].Position.Elem()
		if !s.Layout.Transformed {
			z = (z - s.Viewport.MinZ) / (s.Viewport.MaxZ - s.Viewport.MinZ)
		}
		run[i] = mgl64.Vec4{float64(x), float64(y), float64(z), 1}.Mul(1 / float64(rhw))
	}
	return run
}

// viewPlanes returns the planes on whose negative side nothing is drawn.
func viewPlanes(s *driver.State) []mgl64.Vec4 {
	view := s.Viewport.Rect()
	planes := []mgl64.Vec4{
		{1, 0, 0, 1 - float64(view.Min.X)},
		{-1, 0, 0, float64(view.Max.X)},
		{0, 1, 0, 1 - float64(view.Min.Y)},
		{0, -1, 0, float64(view.Max.Y)},
	}
	testsDepth := s.Render[d3d9.RS_ZENABLE].Bool() && s.DepthBuffer.Exists()
	if s.Layout.Transformed && !testsDepth {
		return planes
	}
	near, far := mgl64.Vec4{0, 0, 1, 0}, mgl64.Vec4{0, 0, -1, 1}
	return append(planes, near, far)
}

func fateOfTriangle(s *driver.State, t [3]mgl64.Vec4) fate {
	for _, plane := range viewPlanes(s) {
		if plane.Dot(t[0]) < 0 && plane.Dot(t[1]) < 0 && plane.Dot(t[2]) < 0 {
			return outOfView
		}
	}
	// The determinant gives the winding even of a triangle that reaches behind the eye.
	xyw := func(p mgl64.Vec4) mgl64.Vec3 { return mgl64.Vec3{p.X(), p.Y(), p.W()} }
	area := xyw(t[0]).Dot(xyw(t[1]).Cross(xyw(t[2])))
	mode := d3d9.Cull(s.Render[d3d9.RS_CULLMODE])
	switch {
	case area == 0 || t[0] == t[1] || t[1] == t[2] || t[0] == t[2]:
		return degenerate
	case area < 0 && mode == d3d9.CULL_CCW, area > 0 && mode == d3d9.CULL_CW:
		return facingAway
	}
	return kept
}
