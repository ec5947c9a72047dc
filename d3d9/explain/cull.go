package explain

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl64"
)

// fate is what becomes of a triangle before it is rasterised. A draw's is the greatest.
type fate int

const (
	degenerate fate = iota
	outOfView
	facingAway
	kept
)

// culler finds draws of which no triangle is kept, whichever renderer draws them.
type culler struct {
	transformer driver.Driver // a reference renderer of its own
	processed   [runLength]driver.ProcessedVertex
	runs        map[int][]mgl64.Vec4
}

// runLength is how many vertices are transformed at once. Most draws show a triangle early.
const runLength = 64

// position returns a vertex as (x·w, y·w, z·w, w), with x and y in pixels and z from 0 to 1.
func (c *culler) position(s *driver.State, d *driver.Draw, vertex int) mgl64.Vec4 {
	offset := (vertex - d.MinVertex) % runLength
	run, known := c.runs[vertex-offset]
	if !known {
		part := *d
		part.MinVertex = vertex - offset
		out := c.processed[:min(runLength, d.MaxVertex-part.MinVertex+1)]
		c.transformer.ProcessVertices(s, &part, out)
		for i := range out {
			p := out[i].Position
			if v := s.Viewport; !s.Layout.Transformed {
				p[2] = (p[2] - v.MinZ) / (v.MaxZ - v.MinZ)
			}
			run = append(run, mgl64.Vec4{float64(p[0]), float64(p[1]), float64(p[2]), 1}.Mul(1/float64(p[3])))
		}
		c.runs[part.MinVertex] = run
	}
	return run[offset]
}

func (c *culler) fateOf(s *driver.State, d *driver.Draw) (f fate) {
	primitive := d3d9.PrimitiveType(d.Primitive)
	if primitive < d3d9.PT_TRIANGLELIST || d3d9.FillMode(s.Render[d3d9.RS_FILLMODE]) == d3d9.FILL_POINT {
		return kept
	}
	c.runs = map[int][]mgl64.Vec4{}
	for last := 2; last < d.Count && f != kept; last++ {
		corners := [3]int{last - 2, last - 1, last}
		switch {
		case primitive == d3d9.PT_TRIANGLELIST:
			last += 2
		case primitive == d3d9.PT_TRIANGLEFAN:
			corners[0] = 0
		case last%2 == 1:
			corners[0], corners[1] = corners[1], corners[0]
		}
		var triangle [3]mgl64.Vec4
		for i, corner := range corners {
			triangle[i] = c.position(s, d, d.VertexAt(corner))
		}
		f = max(f, fateOfTriangle(s, triangle))
	}
	return f
}

func fateOfTriangle(s *driver.State, t [3]mgl64.Vec4) fate {
	view := s.Viewport.Rect()
	planes := []mgl64.Vec4{
		{1, 0, 0, 1 - float64(view.Min.X)}, {-1, 0, 0, float64(view.Max.X)}, {0, 1, 0, 1 - float64(view.Min.Y)}, {0, -1, 0, float64(view.Max.Y)},
		{0, 0, 1, 0}, {0, 0, -1, 1},
	}
	if s.Layout.Transformed && (!s.Render[d3d9.RS_ZENABLE].Bool() || s.DepthBuffer.Texture == nil) {
		planes = planes[:4]
	}
	for _, plane := range planes {
		if plane.Dot(t[0]) < 0 && plane.Dot(t[1]) < 0 && plane.Dot(t[2]) < 0 {
			return outOfView
		}
	}
	// The determinant gives the winding even of a triangle that reaches behind the eye.
	flat := func(p mgl64.Vec4) mgl64.Vec3 { return mgl64.Vec3{p[0], p[1], p[3]} }
	switch area, cull := flat(t[0]).Dot(flat(t[1]).Cross(flat(t[2]))), d3d9.Cull(s.Render[d3d9.RS_CULLMODE]); {
	case area == 0 || t[0] == t[1] || t[1] == t[2] || t[0] == t[2]:
		return degenerate
	case area < 0 && cull == d3d9.CULL_CCW, area > 0 && cull == d3d9.CULL_CW:
		return facingAway
	}
	return kept
}

// warning takes outOfView or facingAway.
func (f fate) warning(s *driver.State) d3d9.Warning {
	reason := "it lies outside the viewport, behind the camera or beyond the far plane; check its matrices"
	if cull := d3d9.Cull(s.Render[d3d9.RS_CULLMODE]); f == facingAway {
		reason = fmt.Sprintf("its triangles all wind %sclockwise, and RS_CULLMODE is %v; reverse them or set CULL_NONE", when(cull == d3d9.CULL_CCW, "counter-"), cull)
	}
	return d3d9.Warning{Kind: d3d9.WarnCulled, Message: "a draw is culled entirely: " + reason}
}
