package exec

import (
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/pixel"
)

// texture is a GL texture or renderbuffer, or stands for a framebuffer that is not ours.
type texture struct {
	batch.Storage
	owner        batch.Owner
	name         glapi.Texture
	renderbuffer glapi.Renderbuffer
	bottomUp     bool     // its first row is the bottom of the picture
	attached     bool     // to some framebuffer of ours
	twin         *texture // see plain and packDepth
}

// surface is one image of a texture. The zero surface is none.
type surface struct {
	texture      *texture
	level, layer int32
}

func (x *Executor) surface(i batch.Image) surface {
	return surface{x.textures.get(i.Texture), i.Level, i.Layer}
}

func (s surface) bounds() image.Rectangle {
	return image.Rect(0, 0, pixel.LevelSize(s.texture.Width, int(s.level)), pixel.LevelSize(s.texture.Height, int(s.level)))
}

// rows returns GL's y for the top and the bottom of a rectangle.
func (s surface) rows(r image.Rectangle) (top, bottom int32) {
	if s.texture.bottomUp {
		return int32(s.texture.Height - r.Min.Y), int32(s.texture.Height - r.Max.Y)
	}
	return int32(r.Min.Y), int32(r.Max.Y)
}

// flatTarget returns the target of a 2D texture or a cube's face, or 0 for one with layers.
func (s surface) flatTarget() gl.Enum {
	switch s.texture.Target {
	case gl.TEXTURE_2D:
		return gl.TEXTURE_2D
	case gl.TEXTURE_CUBE_MAP:
		return gl.TEXTURE_CUBE_MAP_POSITIVE_X + gl.Enum(s.layer)
	}
	return 0
}

func (x *Executor) createTexture(c *batch.NewTexture) {
	t := &texture{Storage: c.Storage, owner: c.Owner, bottomUp: c.Owner == batch.HostColor}
	if c.Owner == batch.HostTexture {
		t.name = x.host.offered
	}
	x.textures.set(c.Texture, t)
}

// allocate gives a texture its memory, if it has none yet.
func (x *Executor) allocate(t *texture) {
	switch {
	case t.name != 0 || t.renderbuffer != 0:
	case t.Target == gl.RENDERBUFFER:
		samples := int32(t.Samples)
		if samples == 1 {
			samples = 0
		}
		t.renderbuffer = x.gl.GenRenderbuffer()
		x.gl.BindRenderbuffer(gl.RENDERBUFFER, t.renderbuffer)
		x.gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, samples, t.Format, int32(t.Width), int32(t.Height))
	default:
		t.name = x.gl.GenTexture()
		x.bindTexture(batch.ScratchUnit, t)
		x.gl.TexParameteri(t.Target, gl.TEXTURE_MAX_LEVEL, int32(t.Levels-1))
		for level := range t.Levels {
			x.allocateLevel(t, level)
		}
	}
}

func (x *Executor) allocateLevel(t *texture, level int) {
	const faces = 6
	width, height := int32(pixel.LevelSize(t.Width, level)), int32(pixel.LevelSize(t.Height, level))
	format, transfer := int32(t.Format), x.features.Transfer(t.Format)
	switch t.Target {
	case gl.TEXTURE_2D:
		x.gl.TexImage2D(t.Target, int32(level), format, width, height, 0, transfer.Layout, transfer.Kind, nil)
	case gl.TEXTURE_CUBE_MAP:
		for face := range gl.Enum(faces) {
			x.gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, int32(level), format, width, height, 0, transfer.Layout, transfer.Kind, nil)
		}
	case gl.TEXTURE_3D:
		x.gl.TexImage3D(t.Target, int32(level), format, width, height, int32(pixel.LevelSize(t.Depth, level)), 0, transfer.Layout, transfer.Kind, nil)
	default:
		x.gl.TexImage3D(t.Target, int32(level), format, width, height, int32(t.Depth), 0, transfer.Layout, transfer.Kind, nil)
	}
}

func (x *Executor) selectUnit(unit int) {
	if x.bound.unit != unit {
		x.gl.ActiveTexture(gl.TEXTURE0 + gl.Enum(unit))
		x.bound.unit = unit
	}
}

// bindTexture also selects the unit. A unit keeps one texture, whatever its target, so that bound knows of all.
func (x *Executor) bindTexture(unit int, t *texture) {
	x.allocate(t)
	if old := x.bound.textures[unit]; old != nil && old.Target != t.Target {
		x.unbindTexture(unit)
	}
	x.selectUnit(unit)
	if x.bound.textures[unit] != t {
		x.gl.BindTexture(t.Target, t.name)
		x.bound.textures[unit] = t
	}
}

func (x *Executor) unbindTexture(unit int) {
	x.selectUnit(unit)
	x.gl.BindTexture(x.bound.textures[unit].Target, 0)
	x.bound.textures[unit] = nil
}

func (x *Executor) upload(u *batch.Upload, data []byte) {
	to := x.surface(u.To)
	t, flat := to.texture, to.flatTarget()
	x.bindTexture(batch.ScratchUnit, t)
	left, top, front := int32(u.Box.Left), int32(u.Box.Top), int32(u.Box.Front)+to.layer
	width, height, depth := int32(u.Box.Right-u.Box.Left), int32(u.Box.Bottom-u.Box.Top), int32(u.Box.Back-u.Box.Front)
	transfer := x.features.Transfer(t.Format)
	switch {
	case flat != 0 && batch.Compressed(t.Format):
		x.gl.CompressedTexSubImage2D(flat, to.level, left, top, width, height, t.Format, int32(len(data)), data)
	case flat != 0:
		x.gl.TexSubImage2D(flat, to.level, left, top, width, height, transfer.Layout, transfer.Kind, data)
	case batch.Compressed(t.Format):
		x.gl.CompressedTexSubImage3D(t.Target, to.level, left, top, front, width, height, depth, t.Format, int32(len(data)), data)
	default:
		x.gl.TexSubImage3D(t.Target, to.level, left, top, front, width, height, depth, transfer.Layout, transfer.Kind, data)
	}
}

func (x *Executor) deleteTexture(t *texture) {
	if t == nil {
		return
	}
	x.deleteTexture(t.twin)
	if t.attached {
		x.deleteFramebuffersOf(t)
	}
	if x.bound.attachments.has(t) {
		x.bound.attachments = attachments{}
	}
	if t.renderbuffer != 0 {
		x.gl.DeleteRenderbuffer(t.renderbuffer)
	}
	if t.name != 0 && t.owner != batch.HostTexture {
		x.gl.DeleteTexture(t.name)
	}
	const usualTexelSize = 4
	x.noteDeleted(usualTexelSize * int64(t.Width) * int64(t.Height) * int64(max(t.Depth, t.Samples, 1)))
}

// noteDeleted bounds the memory that a driver keeps for draws that it has not yet made.
func (x *Executor) noteDeleted(bytes int64) {
	const mostKept = 64 << 20
	x.deleted += bytes
	if x.deleted > mostKept {
		x.gl.Finish()
		x.deleted = 0
	}
}

func (x *Executor) createSampler(c *batch.NewSampler) {
	name := x.gl.GenSampler()
	x.samplers.set(c.Sampler, &name)
	for axis, parameter := range [...]gl.Enum{gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R} {
		x.gl.SamplerParameteri(name, parameter, int32(c.Address[axis]))
	}
	x.gl.SamplerParameteri(name, gl.TEXTURE_MIN_FILTER, int32(c.Min))
	x.gl.SamplerParameteri(name, gl.TEXTURE_MAG_FILTER, int32(c.Mag))
	if c.Compares {
		x.gl.SamplerParameteri(name, gl.TEXTURE_COMPARE_MODE, int32(gl.COMPARE_REF_TO_TEXTURE))
	}
	if !x.features.WebGL {
		x.gl.SamplerParameterfv(name, gl.TEXTURE_LOD_BIAS, []float32{c.Bias})
		x.gl.SamplerParameterfv(name, gl.TEXTURE_BORDER_COLOR, []float32{c.Border.R, c.Border.G, c.Border.B, c.Border.A})
	}
}

func (x *Executor) bindSampler(unit int, name glapi.Sampler) {
	if x.bound.samplers[unit] != name {
		x.gl.BindSampler(uint32(unit), name)
		x.bound.samplers[unit] = name
	}
}

func (x *Executor) deleteSampler(name *glapi.Sampler) {
	if name != nil {
		x.gl.DeleteSampler(*name)
		clear(x.bound.samplers[:]) // GL may give the name out again
	}
}
