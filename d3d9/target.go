package d3d9

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// GetBackBuffer returns the surface that Present shows. Reset and Resize replace it.
func (d *Device) GetBackBuffer() *Surface { return d.backBuffer }

// Image returns a copy of the back buffer. For the device of a window it is opaque, as the window
// shows it. Otherwise, and in the back buffer's own [Surface.Image], alpha is what was drawn.
func (d *Device) Image() (*image.NRGBA, error) {
	picture, err := d.backBuffer.Image()
	if err == nil {
		d.asShown(picture)
	}
	return picture, err
}

// ReadPixels is [Device.Image] into the caller's memory; see [Surface.ReadPixels].
func (d *Device) ReadPixels(dst *image.NRGBA) error {
	err := d.backBuffer.ReadPixels(dst)
	if err == nil {
		d.asShown(dst)
	}
	return err
}

func (d *Device) asShown(m *image.NRGBA) {
	if d.core.InWindow {
		makeOpaque(pixel.Image{
			Format: pixel.A8B8G8R8, Width: m.Rect.Dx(), Height: m.Rect.Dy(), Depth: 1,
			Pitch: m.Stride, Data: m.Pix,
		})
	}
}

func (d *Device) checkTargetIndex(index int) error {
	if index < 0 || index >= d.hardware.NumSimultaneousRTs {
		return invalid("the index %d is not from 0 to %d", index, d.hardware.NumSimultaneousRTs-1)
	}
	return nil
}

// SetRenderTarget makes draws and Clear go to a surface that has USAGE_RENDERTARGET. Index 0 also
// resets the viewport and the scissor to all of it. Indices 1 to 3 take the further outputs of
// a pixel shader, and may be nil.
func (d *Device) SetRenderTarget(index int, s *Surface) error {
	return d.conclude("SetRenderTarget", d.setRenderTarget(index, s))
}

func (d *Device) setRenderTarget(index int, s *Surface) error {
	if index > 0 && index < driver.Targets && s == nil { // whatever the caps, ported code clears those that it does not use
		d.bind(&d.targets[index], nil)
		return nil
	}
	if err := d.checkTargetIndex(index); err != nil {
		return err
	}
	if err := d.checkSurface(s, "the surface"); err != nil {
		return err
	}
	if s.role() != driver.ColorTarget {
		return invalid("the surface lacks USAGE_RENDERTARGET")
	}
	for other, bound := range d.targets {
		if bound == s && other != index {
			return invalid("the surface is already render target %d", other)
		}
	}
	d.bind(&d.targets[index], s)
	if index == 0 {
		d.resetViewport()
	}
	return nil
}

// GetRenderTarget returns a surface that draws go to. For indices 1 to 3 it may be nil.
func (d *Device) GetRenderTarget(index int) (*Surface, error) {
	if err := d.checkTargetIndex(index); err != nil {
		return nil, d.conclude("GetRenderTarget", err)
	}
	return d.targets[index], nil
}

// SetDepthStencilSurface sets the depth buffer; nil means none.
func (d *Device) SetDepthStencilSurface(s *Surface) error {
	if s != nil {
		err := d.checkSurface(s, "the surface")
		if err == nil && s.role() != driver.DepthTarget {
			err = invalid("the surface lacks USAGE_DEPTHSTENCIL")
		}
		if err != nil {
			return d.conclude("SetDepthStencilSurface", err)
		}
	}
	d.bind(&d.depthBuffer, s)
	return nil
}

// GetDepthStencilSurface returns the depth buffer, or nil.
func (d *Device) GetDepthStencilSurface() *Surface { return d.depthBuffer }

// checkSurface explains why the renderer cannot work on a surface now, if it cannot.
func (d *Device) checkSurface(s *Surface, name string) error {
	switch {
	case s == nil:
		return invalid("%s is nil", name)
	case s.lock.held:
		return invalid("%s is locked", name)
	}
	return s.texture.orBlank().usableOn(d)
}

// bind makes a surface, or nil, one of the targets or the depth buffer.
func (d *Device) bind(place **Surface, s *Surface) {
	old := *place
	if old == s {
		return
	}
	*place = s
	d.state.Dirty |= driver.DirtyOutput | driver.DirtyConstants | driver.DirtyTextures
	if s != nil {
		s.texture.hold()
	}
	d.chooseSurfaces()
	if old != nil {
		old.texture.drop()
	}
}

func (d *Device) resetViewport() {
	whole := d.targets[0].storage().Bounds()
	d.state.setViewport(Viewport{Width: whole.Dx(), Height: whole.Dy(), MaxZ: 1})
	d.state.setScissor(whole)
}

// clipArea returns the pixels that the viewport and the scissor leave.
func (s *settings) clipArea() image.Rectangle {
	area := s.Viewport.Rect()
	if s.Render[RS_SCISSORTESTENABLE].Bool() {
		return area.Intersect(s.Scissor)
	}
	return area
}

func (s *settings) usesDepthBuffer() bool {
	return s.Render[RS_ZENABLE].Bool() || s.Render[RS_STENCILENABLE].Bool()
}

func (d *Device) writesDepth() bool {
	s := &d.state
	return s.DepthBuffer.Exists() && s.Render[RS_ZENABLE].Bool() && s.Render[RS_ZWRITEENABLE].Bool()
}

// misfits is what is wrong with the surfaces that are bound.
type misfits struct{ samples, smallDepthBuffer bool }

// chooseSurfaces derives the surfaces that draws go to, and the area that they may cover. As
// on Windows, one whose multisampling is not that of the first is left out.
func (d *Device) chooseSurfaces() (found misfits) {
	s := &d.state
	var targets [driver.Targets]driver.Surface
	var first *driver.Texture
	area := s.clipArea()
	for i, bound := range d.targets {
		if bound == nil || bound.isNull() {
			continue
		}
		target := bound.storage()
		if first == nil {
			first = target.Texture
		}
		if target.Texture.Samples != first.Samples {
			found.samples = true
			continue
		}
		targets[i] = target
		area = area.Intersect(target.Bounds())
	}

	depth := d.depthBuffer.storage()
	if depth.Exists() {
		otherSamples := first != nil && depth.Texture.Samples != first.Samples
		small := first != nil && !d.targets[0].isNull() && !d.targets[0].storage().Bounds().In(depth.Bounds())
		if s.usesDepthBuffer() {
			found.samples = found.samples || otherSamples
			found.smallDepthBuffer = small
		}
		wouldCrop := small || !area.In(depth.Bounds())
		if otherSamples || wouldCrop && !s.usesDepthBuffer() {
			depth = driver.Surface{}
		} else {
			area = area.Intersect(depth.Bounds())
		}
	}
	const moved = driver.DirtyOutput | driver.DirtyConstants | driver.DirtyTextures
	store(s, &s.Targets, targets, moved)
	store(s, &s.DepthBuffer, depth, moved)
	s.Area = area
	return found
}

func (m misfits) err() error {
	switch {
	case m.samples:
		return ErrConflictingRenderState.because("the render targets and the depth buffer in use differ in multisampling")
	case m.smallDepthBuffer:
		return ErrConflictingRenderState.because("the depth buffer is in use, but is smaller than the render target")
	}
	return nil
}

// resolveTargets prepares the surfaces for a draw.
func (d *Device) resolveTargets() error {
	found := d.chooseSurfaces()
	if found != (misfits{}) {
		m := depthBufferTooSmall
		if found.samples {
			m = otherMultisampling
		}
		if err := d.tolerate(m, 0, found.err); err != nil {
			return err
		}
	}
	d.draws.outdatesCopies = d.depthBuffer != nil && d.depthBuffer.texture.standIn != nil
	for _, target := range d.targets {
		if target == nil {
			continue
		}
		target.willChange(false)
		if target.texture.spec.usage&USAGE_AUTOGENMIPMAP != 0 || target.texture.standIn != nil {
			d.draws.outdatesCopies = true
		}
	}
	if !d.state.AnySurface().Exists() {
		return d.drawIntoScratch()
	}
	return nil
}

// drawIntoScratch gives a draw that has only a NULL target a hidden one, so that a query can
// still count its pixels.
func (d *Device) drawIntoScratch() error {
	s := &d.state
	s.Area = s.Area.Intersect(image.Rect(0, 0, d.limits.TextureSize, d.limits.TextureSize))
	if d.scratch == nil || !s.Area.In(d.scratch.storage().Bounds()) {
		spec := textureSpec{
			width: max(s.Area.Max.X, 1), height: max(s.Area.Max.Y, 1),
			format: FMT_A8R8G8B8, usage: USAGE_RENDERTARGET,
		}
		larger, err := d.newSurface(spec)
		if err != nil {
			return err
		}
		d.scratch.Release()
		d.scratch = larger
	}
	s.Targets[0] = d.scratch.storage()
	s.Dirty |= driver.DirtyConstants
	return nil
}
