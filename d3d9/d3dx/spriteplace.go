package d3dx

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// xyzw is an mgl32.Vec4 that the compiler keeps in registers, as it will not an array. See BenchmarkSprite.
type xyzw struct{ x, y, z, w float32 }

func (a xyzw) plus(b xyzw) xyzw     { return xyzw{a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w} }
func (a xyzw) minus(b xyzw) xyzw    { return xyzw{a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w} }
func (a xyzw) times(k float32) xyzw { return xyzw{a.x * k, a.y * k, a.z * k, a.w * k} }

func columnOf(m *mgl32.Mat4, i int) xyzw { return xyzw{m[4*i], m[4*i+1], m[4*i+2], m[4*i+3]} }

// spriteCamera is what billboards and sorting need to know of the view, in the sprites' own space.
type spriteCamera struct {
	axes  mgl32.Mat3 // turns the view's x, y and z into directions
	depth mgl32.Vec4 // its dot product with a point grows with the point's distance
}

func newSpriteCamera(worldView mgl32.Mat4) spriteCamera {
	x, y, z := worldView.Mat3().Inv().Cols()
	return spriteCamera{axes: mgl32.Mat3FromCols(x.Normalize(), y.Normalize(), z.Normalize()), depth: worldView.Row(2)}
}

// face turns an offset on the screen into one in the sprites' space.
func (c *spriteCamera) face(offset xyzw) xyzw {
	turned := c.axes.Mul3x1(mgl32.Vec3{offset.x, offset.y, offset.z})
	return xyzw{turned[0], turned[1], turned[2], offset.w}
}

// add works out a sprite's corners, and puts it in the batch.
func (s *Sprite) add(
	texture int32, src *d3d9.Rect, position, center *mgl32.Vec3, width, height float32, color d3d9.Color,
) {
	quad, from := s.batch.add(texture), &s.batch.textures[texture]
	left, right := float32(src.Left)*from.texelWidth, float32(src.Right)*from.texelWidth
	top, bottom := float32(src.Top)*from.texelHeight, float32(src.Bottom)*from.texelHeight
	quad[0].paint(color, left, top)
	quad[1].paint(color, right, top)
	quad[2].paint(color, left, bottom)
	quad[3].paint(color, right, bottom)

	anchor := xyzw{position[0], position[1], position[2], 1}
	if s.transformed || s.flags&billboard == billboard {
		anchor = s.transformCorners(quad, anchor, center, width, height)
	} else {
		x, y, z := anchor.x-center[0], anchor.y-center[1], anchor.z-center[2]
		quad[0].put(x, y, z)
		quad[1].put(x+width, y, z)
		quad[2].put(x, y+height, z)
		quad[3].put(x+width, y+height, z)
	}
	if s.flags&sortsByDepth != 0 {
		s.batch.setDepth(s.sortingDepth(anchor))
	}
}

const billboard = SPRITE_BILLBOARD | SPRITE_OBJECTSPACE

// transformCorners places a quad, and returns where its position has gone.
func (s *Sprite) transformCorners(quad *spriteQuad, position xyzw, center *mgl32.Vec3, width, height float32) xyzw {
	m := &s.transform
	x, y, z := columnOf(m, 0), columnOf(m, 1), columnOf(m, 2)
	anchor := x.times(position.x).plus(y.times(position.y)).plus(z.times(position.z)).plus(columnOf(m, 3))
	if s.flags&billboard == billboard {
		x, y, z = s.camera.face(x), s.camera.face(y), s.camera.face(z)
	}
	topLeft := anchor.minus(x.times(center[0])).minus(y.times(center[1])).minus(z.times(center[2]))
	topRight, down := topLeft.plus(x.times(width)), y.times(height)
	quad[0].project(topLeft)
	quad[1].project(topRight)
	quad[2].project(topLeft.plus(down))
	quad[3].project(topRight.plus(down))
	return anchor
}

func (vertex *spriteVertex) paint(color d3d9.Color, u, v float32) {
	vertex.color, vertex.u, vertex.v = color, u, v
}

func (vertex *spriteVertex) put(x, y, z float32) { vertex.x, vertex.y, vertex.z = x, y, z }

func (vertex *spriteVertex) project(p xyzw) {
	if p.w != 1 {
		p = p.times(1 / p.w)
	}
	vertex.put(p.x, p.y, p.z)
}

// sortingDepth is least for the sprite that is to be drawn first.
func (s *Sprite) sortingDepth(anchor xyzw) float32 {
	depth := anchor.z / anchor.w
	if s.flags&SPRITE_OBJECTSPACE != 0 {
		depth = s.camera.depth.Dot(mgl32.Vec4{anchor.x, anchor.y, anchor.z, anchor.w}) / anchor.w
	}
	if s.flags&SPRITE_SORT_DEPTH_BACKTOFRONT != 0 {
		return -depth
	}
	return depth
}
