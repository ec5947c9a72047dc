package exec

import (
	_ "embed"
	"image"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/generate/glsl"
)

// What a blit does to sRGB values, and whether it can write to samples, depends on GL's version.
// So blits are used between plain images, and between like ones at the same place. All other
// copies are drawn.

var (
	//go:embed copy.vert
	copyVertex string
	//go:embed copy.frag
	copyFragment string
)

// copier has the objects that draw a copy.
type copier struct {
	square   glapi.VertexArray
	corners  glapi.Buffer
	sampler  glapi.Sampler
	program  *program // made when it is first needed
	location int32
	settings []float32 // as copy.frag names them

	packDepth, unpackDepth depthProgram
}

func (c *copier) create(api glapi.Functions) {
	c.square, c.corners, c.sampler = api.GenVertexArray(), api.GenBuffer(), api.GenSampler()
	corners := batch.BytesOf([]float32{0, 0, 1, 0, 0, 1, 1, 1})
	api.BindVertexArray(c.square)
	api.BindBuffer(gl.ARRAY_BUFFER, c.corners)
	api.BufferData(gl.ARRAY_BUFFER, len(corners), corners, gl.STATIC_DRAW)
	api.VertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0)
	api.EnableVertexAttribArray(0)
	api.SamplerParameteri(c.sampler, gl.TEXTURE_MIN_FILTER, int32(gl.NEAREST_MIPMAP_NEAREST))
	api.SamplerParameteri(c.sampler, gl.TEXTURE_MAG_FILTER, int32(gl.NEAREST))
}

func (c *copier) delete(api glapi.Functions) {
	api.DeleteVertexArray(c.square)
	api.DeleteBuffer(c.corners)
	api.DeleteSampler(c.sampler)
	for _, p := range [...]*program{c.program, c.packDepth.program, c.unpackDepth.program} {
		if p != nil {
			api.DeleteProgram(p.name)
		}
	}
}

func (x *Executor) drawSquare() {
	x.bindVertexArray(x.copier.square)
	x.gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
}

// copying is a batch.Copy.
type copying struct {
	source, target surface
	from, to       image.Rectangle
	linear         bool
	channels       batch.Channels
}

func (x *Executor) copy(c *batch.Copy) {
	step := copying{x.surface(c.Source), x.surface(c.Target), c.From, c.To, c.Linear, c.Channels}
	if c.Channels == 0 && x.features.WebGL && step.target.texture.Samples > 1 {
		x.drawDepthCopy(&step)
		return
	}
	if c.Channels == 0 {
		x.blit(&step)
		return
	}
	x.copyColors(step, step.target.texture.blits())
}

// blits reports whether any blit to or from the texture does the same in every version of GL.
func (t *texture) blits() bool {
	return t.Samples <= 1 && t.Format != gl.SRGB8_ALPHA8 && t.owner != batch.HostColor
}

func (x *Executor) copyColors(c copying, targetBlits bool) {
	source := c.source.texture
	reach := c.from.Inset(-1).Intersect(c.source.bounds()) // of a linear filter
	if source.Samples > 1 || source.owner == batch.HostColor {
		c.source = x.plain(c.source, reach)
	}
	sameKind := !x.features.WebGL || c.source.texture.Format == c.target.texture.Format
	if targetBlits && c.source.texture.blits() && c.channels == batch.AllChannels && sameKind {
		x.blit(&c)
		return
	}
	if c.source.texture.Target != gl.TEXTURE_2D_ARRAY || c.source.texture == c.target.texture {
		c.source = x.plain(c.source, reach)
	}
	x.drawCopy(&c)
}

// plain copies a part of a surface to the same place in its twin, which has one sample a pixel
// and can be read by copy.frag.
func (x *Executor) plain(s surface, part image.Rectangle) surface {
	t := s.texture
	format, size := t.Format, s.bounds().Size()
	if t.owner == batch.HostColor && x.host.framebuffer.SRGB {
		format = gl.SRGB8_ALPHA8
	}
	wanted := batch.Storage{Target: gl.TEXTURE_2D_ARRAY, Format: format, Width: size.X, Height: size.Y, Depth: 1, Levels: 1, Samples: 1}
	if t.twin == nil || t.twin.Storage != wanted {
		x.deleteTexture(t.twin)
		t.twin = &texture{Storage: wanted, bottomUp: t.bottomUp}
	}
	twin := surface{texture: t.twin}
	x.blit(&copying{source: s, target: twin, from: part, to: part})
	return twin
}

func (x *Executor) blit(c *copying) {
	source, target := alone(c.source), alone(c.target)
	buffers, filter := gl.COLOR_BUFFER_BIT, gl.NEAREST
	if source.depth.texture != nil {
		buffers = gl.DEPTH_BUFFER_BIT | gl.STENCIL_BUFFER_BIT
	}
	if c.linear {
		filter = gl.LINEAR
	}
	o := batch.Output{Writes: everyWrite}
	// An older driver may decode as it reads, and will then encode again only if asked.
	o.Enabled.Set(batch.SRGBWrites, !x.driver.rawBlits && c.target.texture.Format == gl.SRGB8_ALPHA8)
	readFrom := x.framebuffer(&source)
	x.aim(&target, c.target.bounds())
	x.applyOutput(&o)
	x.gl.BindFramebuffer(gl.READ_FRAMEBUFFER, readFrom)
	fromTop, fromBottom := c.source.rows(c.from)
	toTop, toBottom := c.target.rows(c.to)
	if fromTop > fromBottom {
		fromTop, fromBottom, toTop, toBottom = fromBottom, fromTop, toBottom, toTop
	}
	x.gl.BlitFramebuffer(int32(c.from.Min.X), fromTop, int32(c.from.Max.X), fromBottom,
		int32(c.to.Min.X), toTop, int32(c.to.Max.X), toBottom, buffers, filter)
}

func (x *Executor) drawCopy(c *copying) {
	if !x.useCopyProgram() {
		return
	}
	target := colorAlone(c.target)
	x.aim(&target, c.to)
	x.applyOutput(&batch.Output{Writes: batch.Writes{Colors: [4]batch.Channels{c.channels, c.channels, c.channels, c.channels}}})
	x.bindSourceOfCopy(c.source.texture)
	last := c.source.bounds().Max.Sub(image.Pt(1, 1))
	encodes := x.features.WebGL && c.target.texture.Format == gl.SRGB8_ALPHA8
	settings := c.target.appendOriginAndSize(x.copier.settings[:0], c.to)
	settings = c.source.appendOriginAndSize(settings, c.from)
	settings = append(settings, float32(last.X), float32(last.Y), float32(c.source.level), float32(c.source.layer))
	settings = append(settings, oneIf(c.linear), oneIf(c.source.texture.Format == gl.SRGB8_ALPHA8), oneIf(encodes), 0)
	x.copier.settings = settings
	x.gl.Uniform4fv(x.copier.location, int32(len(settings)/4), settings)
	x.drawSquare()
}

func (s surface) appendOriginAndSize(to []float32, r image.Rectangle) []float32 {
	top, bottom := s.rows(r)
	return append(to, float32(r.Min.X), float32(top), float32(r.Dx()), float32(bottom-top))
}

func oneIf(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

func (x *Executor) useCopyProgram() bool {
	c := &x.copier
	if c.program != nil {
		return x.useProgram(c.program)
	}
	preamble := glsl.Preamble(x.features.WebGL)
	c.program = &program{vertex: preamble + copyVertex, fragment: preamble + copyFragment, uncached: true}
	if !x.useProgram(c.program) {
		return false
	}
	x.gl.Uniform1i(x.gl.GetUniformLocation(c.program.name, "source"), batch.ScratchUnit)
	c.location = x.gl.GetUniformLocation(c.program.name, "settings")
	return true
}

// read returns the pixels in the memory of room.
func (x *Executor) read(c *batch.Read, room []byte) []byte {
	s := x.surface(c.From)
	if x.features.WebGL && s.texture.Format == gl.DEPTH24_STENCIL8 {
		return x.readPlain(x.packDepth(s, s.bounds()), batch.RGBABytes, room)
	}
	if s.texture.Samples > 1 || s.texture.owner == batch.HostColor {
		s = x.plain(s, s.bounds())
	}
	return x.readPlain(s, c.As, room)
}

func (x *Executor) readPlain(s surface, transfer batch.Transfer, room []byte) []byte {
	source, size := alone(s), s.bounds().Size()
	x.aim(&source, s.bounds())
	x.applyOutput(&batch.Output{}) // for its switches: some drivers decode sRGB as they read
	x.gl.BindFramebuffer(gl.READ_FRAMEBUFFER, x.framebuffer(&source))
	rowBytes := transfer.Format.RowBytes(size.X)
	pixels := batch.Grow(room[:0], rowBytes*size.Y)
	x.gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), transfer.Layout, transfer.Kind, pixels)
	if s.texture.bottomUp {
		pixels = turnedOver(pixels, rowBytes)
	}
	return pixels
}

func turnedOver(pixels []byte, rowBytes int) []byte {
	size := len(pixels)
	pixels = batch.Grow(pixels, rowBytes)
	spare := pixels[size:]
	for top, bottom := 0, size-rowBytes; top < bottom; top, bottom = top+rowBytes, bottom-rowBytes {
		copy(spare, pixels[top:])
		copy(pixels[top:top+rowBytes], pixels[bottom:])
		copy(pixels[bottom:], spare)
	}
	return pixels[:size]
}

func (x *Executor) present(back surface) {
	screen, size := x.config.Screen, back.bounds().Size()
	switch {
	case screen != nil:
		size = image.Pt(screen.Size())
		defer screen.Swap()
	case !x.config.Borrowed || back.texture.owner == batch.HostColor:
		x.gl.Flush()
		return
	}
	x.screen = texture{Storage: batch.Storage{Format: gl.RGBA8, Width: size.X, Height: size.Y}, owner: batch.HostColor, bottomUp: true}
	x.copyColors(copying{
		source: back, target: surface{texture: &x.screen}, from: back.bounds(), to: image.Rectangle{Max: size},
		linear: size != back.bounds().Size(), channels: batch.AllChannels,
	}, screen != nil) // our own window is plain, and a host's may be anything
}
