package capture

import (
	"cmp"
	"encoding/binary"
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/cascade9/cascade9/internal/pixel"
)

func (r *Recorder) setTarget(s driver.Surface) {
	if r.have.Targets[0] != s {
		r.have.setTarget(s)
		r.movedTargets = true
		r.frame.line("SetRenderTarget(0, %s);", r.surface(s))
	}
}

func (r *Recorder) setDepthBuffer(s driver.Surface) {
	name := "NULL"
	if s.Texture != nil {
		name = r.surface(s)
	}
	if r.have.depth != name {
		r.have.depth, r.movedDepth = name, true
		r.frame.line("SetDepthStencilSurface(%s);", name)
	}
}

func (r *Recorder) useTargets(s *driver.State) {
	r.useContents(s.Targets[0], image.Rectangle{})
	r.setTarget(s.Targets[0])
	depth, stencil := s.Render[d3d9.RS_ZENABLE].Bool(), s.Render[d3d9.RS_STENCILENABLE].Bool()
	if !depth && !stencil {
		return
	}
	r.setDepthBuffer(s.DepthBuffer)
	if s.DepthBuffer.Texture == nil {
		return
	}
	area := s.Viewport.Rect().Intersect(s.Targets[0].Bounds())
	if s.Render[d3d9.RS_SCISSORTESTENABLE].Bool() {
		area = area.Intersect(s.Scissor)
	}
	test := d3d9.CmpFunc(s.Render[d3d9.RS_ZFUNC])
	r.needDepth(s.DepthBuffer.Texture, area, depth && test != d3d9.CMP_ALWAYS && test != d3d9.CMP_NEVER, stencil)
}

// cleared is the parts of a depth buffer that the script is sure to get right.
type cleared struct{ depth, stencil image.Rectangle }

// needDepth owns up to a use of what was in a depth buffer before, which no renderer gives out.
func (r *Recorder) needDepth(source *driver.Texture, area image.Rectangle, depth, stencil bool) {
	const text = "the frame uses %s of %s that it has not cleared, which cannot be read, so the script starts from %s"
	t := r.texture(source)
	if depth && !area.In(t.cleared.depth) {
		r.caveat(text, "depth values", t.name, "1")
	}
	if stencil && !area.In(t.cleared.stencil) {
		r.caveat(text, "stencil values", t.name, "0")
	}
}

// grow returns a rectangle inside the union of two, as large as is easily had.
func grow(old, added image.Rectangle) image.Rectangle {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	switch union := old.Union(added); {
	case area(union) == area(old)+area(added)-area(old.Intersect(added)):
		return union
	case area(added) >= area(old):
		return added
	}
	return old
}

func (r *Recorder) clear(c driver.Clear) {
	var flags d3d9.ClearFlags
	var color d3d9.Color
	// With no target of its own, it is a depth buffer that does not suit the device's target.
	r.setTarget(cmp.Or(c.Target, driver.CoreOf(r.dev).State.Targets[0]))
	if c.Color {
		r.useContents(c.Target, c.Rect)
		flags, color = d3d9.CLEAR_TARGET, r.clearColor(c.ColorValue)
	}
	if c.Depth || c.Stencil {
		r.setDepthBuffer(c.DepthBuffer)
		known := &r.texture(c.DepthBuffer.Texture).cleared
		if c.Depth {
			flags, known.depth = flags|d3d9.CLEAR_ZBUFFER, grow(known.depth, c.Rect)
		}
		if c.Stencil {
			flags, known.stencil = flags|d3d9.CLEAR_STENCIL, grow(known.stencil, c.Rect)
		}
	}
	if !c.Rect.In(r.have.Viewport.Rect()) {
		r.setViewport(driver.Viewport{Width: c.Rect.Max.X, Height: c.Rect.Max.Y, MaxZ: 1})
	}
	if !c.Rect.In(r.have.Scissor) {
		r.setRenderState(d3d9.RS_SCISSORTESTENABLE, 0)
	}
	rects := "0, NULL"
	if c.Rect != r.have.Viewport.Rect() {
		rects = "1, {" + rect(c.Rect) + "}"
	}
	r.frame.line("Clear(%s, %s, 0x%08x, %s, %d);", rects, constant(names.ClearFlags, flags), uint32(color), float(c.DepthValue), c.StencilValue)
}

// clearColor returns the argument that clears to a value, and sets sRGB writing as that needs.
func (r *Recorder) clearColor(value pixel.RGBA) d3d9.Color {
	color := d3d9.ColorValue(value).Color()
	if color.Value() == d3d9.ColorValue(value) {
		r.setRenderState(d3d9.RS_SRGBWRITEENABLE, 0)
		return color
	}
	r.setRenderState(d3d9.RS_SRGBWRITEENABLE, 1)
	linear := func(encoded float32) (level uint8) {
		for level < math.MaxUint8 && driver.EncodeSRGB(float32(level)/255) < encoded {
			level++
		}
		return level
	}
	return d3d9.ARGB(uint8(color>>24), linear(value.R), linear(value.G), linear(value.B))
}

func (r *Recorder) stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	t := r.declare(dst.Texture)
	if t.autoMips && dst.Level > 0 {
		r.useContents(src, image.Rectangle{})
		if t.pointMips == linear {
			t.pointMips = !linear
			r.frame.line("SetAutoGenFilterType(%s, %s);", t.name, filterName(linear))
		}
		return
	}
	var name string
	switch source := r.texture(src.Texture); src.Texture.Role {
	case driver.Plain:
		if source.surfaces[src] == "" {
			source.surfaces[src] = r.plainSurface(src.Image())
		}
		name = source.surfaces[src]
	case driver.ColorTarget:
		r.useContents(src, image.Rectangle{})
		name = r.surface(src)
	default:
		t.cleared, name = source.cleared, r.surface(src)
	}
	if dst.Texture.Role == driver.ColorTarget {
		r.useContents(dst, to)
	}
	r.frame.stretchRect(name, from, r.surface(dst), to, linear)
}

func filterName(linear bool) string {
	if linear {
		return "D3DTEXF_LINEAR"
	}
	return "D3DTEXF_POINT"
}

func (t *text) stretchRect(src string, from image.Rectangle, dst string, to image.Rectangle, linear bool) {
	t.line("StretchRect(%s, %s, %s, %s, %s);", src, rect(from), dst, rect(to), filterName(linear))
}

// exactFormats hold all that a target of each precision does.
var exactFormats = [...]pixel.Format{
	pixel.Unorm8: pixel.A8R8G8B8, pixel.Unorm16: pixel.A16B16G16R16, pixel.Half: pixel.A16B16G16R16F, pixel.Float: pixel.A32B32G32R32F,
}

// useContents has the set-up give a colour target the picture that it holds when it is first
// used, unless that use overwrites all of it.
func (r *Recorder) useContents(s driver.Surface, overwritten image.Rectangle) {
	t, whole := r.declare(s.Texture), s.Bounds()
	if t.filled[s.Index()] || t.autoMips && s.Level > 0 {
		return
	}
	if t.filled[s.Index()] = true; overwritten == whole {
		return
	}
	info, _ := s.Texture.Format.Info()
	m := pixel.NewImage(exactFormats[info.Precision], whole.Dx(), whole.Dy(), 1)
	if err := r.Driver.Read(s, m); err != nil {
		r.err = cmp.Or(r.err, err)
		return
	}
	flat, name := uniform(m.Data, m.Format.RowBytes(1)), r.surface(s)
	if flat && isBlank(m, info) {
		return
	}
	t.inFrame = false
	if !flat && s.Texture.Samples > 1 {
		r.caveat("the frame draws over an earlier picture in %s, whose samples cannot be read one by one, so the script starts from their averages", t.name)
	}
	switch {
	case info.Precision > pixel.Unorm16:
		r.setUp.stretchRect(r.plainSurface(m), whole, name, whole, false)
	case flat && m.Format == pixel.A8R8G8B8:
		r.movedTargets = true
		r.setUp.line("SetRenderTarget(0, %s);", name)
		r.setUp.line("Clear(0, NULL, D3DCLEAR_TARGET, 0x%08x, 1, 0);", binary.LittleEndian.Uint32(m.Data))
	default:
		r.paint(name, m)
	}
}

// isBlank reports whether the first texel is as in a new target of that format.
func isBlank(m pixel.Image, format pixel.Info) bool {
	var texel [1]pixel.RGBA
	m.Sub(pixel.Box{Right: 1, Bottom: 1, Back: 1}).Decode(texel[:], nil)
	for i, value := range [...]float32{texel[0].R, texel[0].G, texel[0].B, texel[0].A} {
		if format.Stored[i] && value != 0 {
			return false
		}
	}
	return true
}

// paint fills a target by drawing a texture over it, which every player of scripts can do.
func (r *Recorder) paint(target string, m pixel.Image) {
	out, name := r.setUp, r.newName("earlier")
	r.movedTargets = true
	out.print("%s = Texture(%d, %d, %s, ", name, m.Width, m.Height, formatName(m.Format))
	out.texels(m)
	out.line(");")
	out.line("SetRenderTarget(0, %s);", target)
	out.line("SetRenderState(D3DRS_ZENABLE, D3DZB_FALSE);")
	out.line("SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);")
	out.line("SetTexture(0, %s);", name)
	out.line("SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);")
	out.line("DrawPrimitiveUP(D3DPT_TRIANGLESTRIP, 2, {-0.5, -0.5, 0, 1, 0, 0,  %[1]v, -0.5, 0, 1, 1, 0,  -0.5, %[2]v, 0, 1, 0, 1,  %[1]v, %[2]v, 0, 1, 1, 1});",
		float32(m.Width)-0.5, float32(m.Height)-0.5)
}
