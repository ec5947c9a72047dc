package capture

import (
	"cmp"
	"image"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/cascade9/cascade9/internal/pixel"
)

// setTargets first unbinds those that change, since no surface may be two targets at once.
func (r *Recorder) setTargets(targets [driver.Targets]driver.Surface) {
	have := &r.have.Targets
	for i := 1; i < driver.Targets; i++ {
		if have[i].Exists() && have[i] != targets[i] {
			have[i] = driver.Surface{}
			r.frame.line("SetRenderTarget(%d, NULL);", i)
		}
	}
	if have[0] != targets[0] {
		r.have.setTarget(targets[0])
		r.movedTargets = true
		r.frame.line("SetRenderTarget(0, %s);", r.surface(targets[0]))
	}
	for i := 1; i < driver.Targets; i++ {
		if have[i] != targets[i] {
			have[i], r.extraTargets[i] = targets[i], true
			r.frame.line("SetRenderTarget(%d, %s);", i, r.surface(targets[i]))
		}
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

// nullTargetLike returns a target of FMT_NULL, which a renderer never sees, to go beside another surface.
func (r *Recorder) nullTargetLike(other driver.Surface) driver.Surface {
	t := r.declare(other.Texture)
	if t.nullTarget == nil {
		t.nullTarget = &driver.Texture{
			Role: driver.ColorTarget, Format: pixel.Format(d3d9.FMT_NULL), Samples: other.Texture.Samples,
			Width: other.Texture.Width, Height: other.Texture.Height, Depth: 1, Levels: 1,
		}
	}
	return t.nullTarget.Surface(0)
}

func (r *Recorder) useTargets(s *driver.State) {
	targets := s.Targets
	for _, target := range targets {
		if target.Exists() {
			r.useContents(target, image.Rectangle{})
		}
	}
	if !targets[0].Exists() {
		targets[0] = r.nullTargetLike(s.AnySurface())
	}
	r.setTargets(targets)
	tests := s.Render[d3d9.RS_ZENABLE].Bool() || s.Render[d3d9.RS_STENCILENABLE].Bool()
	if tests || !s.Targets[0].Exists() {
		r.setDepthBuffer(s.DepthBuffer)
	}
	if tests && s.DepthBuffer.Exists() {
		r.useDepth(s)
	}
}

// noteNewTarget records that a target is made during the frame, and so starts blank.
func (r *Recorder) noteNewTarget(source *driver.Texture) {
	t := r.texture(source)
	t.fresh, t.inFrame = true, true
	t.filled[0] = source.BackBuffer // any other may turn out to be a host's texture, with a picture in it
}

func (r *Recorder) write(dst driver.Surface, at image.Point, src pixel.Image) {
	if dst.Texture.Role == driver.DepthTarget {
		r.depthBuffer(dst).replace(dst.Bounds(), allBits)
		r.setDepthBuffer(dst)
		r.frame.writeDepth(src)
		return
	}
	from := image.Rect(0, 0, src.Width, src.Height)
	r.useContents(dst, from.Add(at))
	r.frame.stretchRect(r.plainSurface(src), from, r.surface(dst), from.Add(at), false)
}

func (r *Recorder) clear(c driver.Clear) {
	var flags d3d9.ClearFlags
	var color d3d9.Color
	// With no target of its own, it is a depth buffer that does not suit the device's target.
	target := cmp.Or(c.Target, driver.CoreOf(r.dev).State.Targets[0])
	if !target.Exists() {
		target = r.nullTargetLike(c.DepthBuffer)
	}
	r.setTargets([driver.Targets]driver.Surface{target}) // a Clear of several targets comes as one for each
	if c.Color {
		r.useContents(c.Target, c.Rect)
		flags, color = d3d9.CLEAR_TARGET, r.clearColor(c.ColorValue)
	}
	if c.Depth || c.Stencil {
		r.setDepthBuffer(c.DepthBuffer)
		r.clearDepth(c)
	}
	if c.Depth {
		flags |= d3d9.CLEAR_ZBUFFER
	}
	if c.Stencil {
		flags |= d3d9.CLEAR_STENCIL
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
	r.frame.line("Clear(%s, %s, 0x%08x, %s, %d);",
		rects, constant(names.ClearFlags, flags), uint32(color), float(c.DepthValue), c.StencilValue)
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
	source := r.texture(src.Texture)
	switch src.Texture.Role {
	case driver.Plain:
		if source.surfaces[src] == "" {
			source.surfaces[src] = r.plainSurface(src.Image())
		}
		name = source.surfaces[src]
	case driver.ColorTarget:
		r.useContents(src, image.Rectangle{})
		name = r.surface(src)
	default:
		r.needDepth(src, from, allBits)
		r.depthBuffer(dst).replace(dst.Bounds(), allBits)
		name = r.surface(src)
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
