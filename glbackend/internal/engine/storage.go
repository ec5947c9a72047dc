package engine

import (
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/gl/v3.3-core/gl"
)

const texture2D = gl.TEXTURE_2D

// format is a GL internal format. Every Direct3D format but DXT is widened on the CPU to one
// of a few with four channels, so that GL's rules for missing channels, swizzles and border
// colours never come into it.
type format uint32

const (
	rgba8        format = gl.RGBA8
	srgba8       format = gl.SRGB8_ALPHA8
	depthStencil format = gl.DEPTH24_STENCIL8
)

var (
	precisions = [...]format{pixel.Unorm8: rgba8, pixel.Unorm16: gl.RGBA16, pixel.Half: gl.RGBA16F, pixel.Float: gl.RGBA32F}

	// compressedFormats has the linear and the sRGB form of each.
	compressedFormats = map[pixel.Format][2]format{
		pixel.DXT1: {gl.COMPRESSED_RGBA_S3TC_DXT1_EXT, 0x8c4d},
		pixel.DXT2: {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, 0x8c4e}, pixel.DXT3: {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, 0x8c4e},
		pixel.DXT4: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, 0x8c4f}, pixel.DXT5: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, 0x8c4f},
	}
)

func infoOf(f pixel.Format) pixel.Info {
	info, _ := f.Info()
	return info
}

func formatOf(f pixel.Format, srgb bool) format {
	return pick(srgb, srgba8, precisions[infoOf(f).Precision])
}

func (f format) eightBit() bool { return f == rgba8 || f == srgba8 }

func (f format) compressed() bool {
	return f >= gl.COMPRESSED_RGBA_S3TC_DXT1_EXT && f <= gl.COMPRESSED_RGBA_S3TC_DXT5_EXT || f >= 0x8c4d && f <= 0x8c4f
}

// transfer returns how texels of an uncompressed format travel, and their size.
func (f format) transfer() (layout, kind uint32, size int) {
	if f.eightBit() {
		return gl.BGRA, gl.UNSIGNED_INT_8_8_8_8_REV, 4
	}
	return gl.RGBA, gl.FLOAT, 16
}

// storageDesc describes a GL texture or renderbuffer.
type storageDesc struct {
	target               uint32
	format               format
	width, height, depth int // depth counts the layers of an array
	levels, samples      int
}

// storage is a GL texture or renderbuffer, made when the executor first needs it.
type storage struct {
	storageDesc
	name      uint32
	host      bool     // it stands for the host's framebuffer
	hostDepth bool     // beside that, it stands for the host's depth buffer; beside another target, for itself
	resolved  *storage // see resolve

	freeLayers []int // the recorder's
}

func newStorage(desc storageDesc) *storage { return &storage{storageDesc: desc} }

func (s *storage) size(level int) (width, height int32) {
	return int32(pixel.LevelSize(s.width, level)), int32(pixel.LevelSize(s.height, level))
}

func (x *executor) selectUnit(unit int) {
	if x.bound.unit != unit {
		gl.ActiveTexture(gl.TEXTURE0 + uint32(unit))
		x.bound.unit = unit
	}
}

func (x *executor) bindTexture(unit int, s *storage) {
	name := x.storageName(s)
	x.selectUnit(unit)
	gl.BindTexture(s.target, name)
	x.bound.textures[unit] = s
}

func (x *executor) storageName(s *storage) uint32 {
	switch {
	case s.name != 0:
	case s.target == gl.RENDERBUFFER:
		s.name = x.objects.create(renderbufferObject)
		gl.BindRenderbuffer(gl.RENDERBUFFER, s.name)
		gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(pick(s.samples > 1, s.samples, 0)), uint32(s.format), int32(s.width), int32(s.height))
	default:
		s.name = x.objects.create(textureObject)
		x.bindTexture(uploadUnit, s)
		gl.TexParameteri(s.target, gl.TEXTURE_MAX_LEVEL, int32(s.levels-1))
		for level := range s.levels {
			s.allocate(level)
		}
	}
	return s.name
}

func (s *storage) allocate(level int) {
	width, height := s.size(level)
	layout, kind, _ := s.format.transfer()
	switch s.target {
	case gl.TEXTURE_2D:
		gl.TexImage2D(s.target, int32(level), int32(s.format), width, height, 0, layout, kind, nil)
	case gl.TEXTURE_CUBE_MAP:
		for face := range uint32(6) {
			gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, int32(level), int32(s.format), width, height, 0, layout, kind, nil)
		}
	default:
		depth := pick(s.target == gl.TEXTURE_3D, pixel.LevelSize(s.depth, level), s.depth)
		gl.TexImage3D(s.target, int32(level), int32(s.format), width, height, int32(depth), 0, layout, kind, nil)
	}
}

// flatTarget returns the target of a 2D texture or a cube's face, or 0 for one with layers.
func (a attachment) flatTarget() uint32 {
	switch a.storage.target {
	case gl.TEXTURE_2D:
		return gl.TEXTURE_2D
	case gl.TEXTURE_CUBE_MAP:
		return gl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(a.layer)
	}
	return 0
}

func (x *executor) upload(u *uploadCommand, data []byte) {
	s, box, level := u.dst.storage, u.box, u.dst.level
	x.bindTexture(uploadUnit, s)
	left, top, front := int32(box.Left), int32(box.Top), int32(box.Front)+u.dst.layer
	width, height, depth := int32(box.Right-box.Left), int32(box.Bottom-box.Top), int32(box.Back-box.Front)
	layout, kind, _ := s.format.transfer()
	switch flat := u.dst.flatTarget(); {
	case flat != 0 && s.format.compressed():
		gl.CompressedTexSubImage2D(flat, level, left, top, width, height, uint32(s.format), int32(len(data)), pointerTo(data))
	case flat != 0:
		gl.TexSubImage2D(flat, level, left, top, width, height, layout, kind, pointerTo(data))
	case s.format.compressed():
		gl.CompressedTexSubImage3D(s.target, level, left, top, front, width, height, depth, uint32(s.format), int32(len(data)), pointerTo(data))
	default:
		gl.TexSubImage3D(s.target, level, left, top, front, width, height, depth, layout, kind, pointerTo(data))
	}
}

func (e *Engine) deleteStorage(s *storage) { e.call(func() { e.gl.deleteStorage(s) }) }

func (x *executor) deleteStorage(s *storage) {
	if s.resolved != nil {
		x.deleteStorage(s.resolved)
	}
	for key, name := range x.framebuffers {
		if key.color.storage == s || key.depth.storage == s {
			x.objects.delete(framebufferObject, name)
			delete(x.framebuffers, key)
			x.bound.targets, x.bound.outputIndex = framebufferKey{}, -1
		}
	}
	x.objects.delete(pick(s.target == gl.RENDERBUFFER, renderbufferObject, textureObject), s.name)
}
