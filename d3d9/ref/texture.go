package ref

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// level is a mip level as floats. The faces of a cube are its slices, and the samples of a
// multisampled pixel lie side by side.
type level struct {
	width, height, depth int
	texels               []vec
}

// texture is the renderer's side of a texture or surface.
type texture struct {
	*driver.Texture
	drawn []level  // a colour target's contents
	depth []uint32 // a depth target's: depth in the high 24 bits, stencil in the low 8

	decoded [2]decoding // as stored, and from sRGB
	lastRun int         // the queue's run that last sampled it
}

// decoding is a texture's contents made ready for sampling.
type decoding struct {
	levels  []level
	stale   []rows // by driver.Surface.Index
	dirty   bool
	palette *pixel.Palette
}

type rows struct{ top, bottom int }

const (
	stencilBits = 8
	maxDepth    = 1<<24 - 1
)

func newTexture(from *driver.Texture) *texture {
	t := &texture{Texture: from, lastRun: -1}
	switch t.Role {
	case driver.ColorTarget:
		t.drawn = t.newLevels()
		if blank := storageOf(t.Format).round(vec{}); blank != (vec{}) {
			for _, l := range t.drawn {
				fill(l.texels, blank)
			}
		}
	case driver.DepthTarget:
		t.depth = make([]uint32, t.Width*t.Height*t.Samples)
		for i := range t.depth {
			t.depth[i] = maxDepth << stencilBits
		}
	}
	return t
}

func (t *texture) newLevels() []level {
	levels := make([]level, t.Levels)
	for i := range levels {
		width, height, depth := t.LevelSize(i)
		depth *= t.Faces()
		levels[i] = level{width, height, depth, make([]vec, width*height*depth*t.Samples)}
	}
	return levels
}

func (l *level) face(n int) []vec {
	size := l.width * l.height
	return l.texels[n*size:]
}

func (t *texture) changed(s driver.Surface, box pixel.Box) {
	for i := range t.decoded {
		if d := &t.decoded[i]; d.levels != nil {
			stale := &d.stale[s.Index()]
			if stale.top == stale.bottom {
				stale.top = box.Top
			}
			*stale, d.dirty = rows{min(stale.top, box.Top), max(stale.bottom, box.Bottom)}, true
		}
	}
}

func (t *texture) drawnInto() { t.decoded[1].dirty = true }

// levelsOf returns what a draw samples. Queued draws keep what they were given, so the queue
// runs before that changes.
func (r *renderer) levelsOf(t *texture, srgb bool, palette *pixel.Palette) []level {
	d := &t.decoded[0]
	if srgb {
		d = &t.decoded[1]
	} else if t.Role == driver.ColorTarget {
		return t.drawn
	}
	if info, _ := t.Format.Info(); !info.Paletted {
		palette = nil
	}
	whole := d.levels == nil || d.palette != palette || t.Role == driver.ColorTarget
	if d.levels == nil {
		d.levels, d.stale, d.dirty = t.newLevels(), make([]rows, t.Faces()*t.Levels), true
	}
	if d.dirty || d.palette != palette {
		if t.lastRun == r.queue.runs || t.Role == driver.ColorTarget {
			r.flush()
		}
		d.dirty, d.palette = false, palette
		for i := range d.stale {
			t.decode(d, driver.Surface{Texture: t.Texture, Face: i / t.Levels, Level: i % t.Levels}, whole, srgb)
		}
	}
	return d.levels
}

func (t *texture) decode(d *decoding, s driver.Surface, whole, srgb bool) {
	width, height, depth := t.LevelSize(s.Level)
	stale := d.stale[s.Index()]
	if d.stale[s.Index()] = (rows{}); whole || depth > 1 && stale.top < stale.bottom {
		stale = rows{0, height}
	}
	if stale.top == stale.bottom {
		return
	}
	stale.top &^= pixel.BlockSize - 1
	out := d.levels[s.Level].face(s.Face)[stale.top*width : stale.bottom*width*depth]
	if t.Role == driver.ColorTarget {
		copy(out, t.drawn[s.Level].face(s.Face))
	} else {
		s.Image().Sub(pixel.Box{Top: stale.top, Right: width, Bottom: stale.bottom, Back: depth}).Decode(asRGBA(out), d.palette)
	}
	for i := 0; i < len(out) && srgb; i++ {
		out[i] = decodeSRGB(out[i])
	}
}

func decodeSRGB(c vec) vec {
	return vec{driver.DecodeSRGB(c.x), driver.DecodeSRGB(c.y), driver.DecodeSRGB(c.z), c.w}
}

func encodeSRGB(c vec) vec {
	return vec{driver.EncodeSRGB(c.x), driver.EncodeSRGB(c.y), driver.EncodeSRGB(c.z), c.w}
}

// plane is one surface that can be drawn into.
type plane struct {
	texture        *texture // nil for no surface
	face, level    int
	width, samples int
	colors         []vec
}

func (r *renderer) planeOf(s driver.Surface) plane {
	if s.Texture == nil {
		return plane{}
	}
	t := r.textures[s.Texture.ID]
	p := plane{texture: t, face: s.Face, level: s.Level, width: s.Bounds().Dx(), samples: t.Samples}
	if t.Role == driver.ColorTarget {
		p.colors = t.drawn[s.Level].face(s.Face)
	}
	return p
}

func (p plane) is(q plane) bool {
	return p.texture == q.texture && p.face == q.face && p.level == q.level
}

// offset returns the place of a pixel's first sample.
func (p *plane) offset(x, y int) int { return (y*p.width + x) * p.samples }

// storage is how a colour target keeps what is written to it.
type storage struct {
	precision pixel.Precision
	stored    [4]bool
}

func storageOf(f pixel.Format) storage {
	info, _ := f.Info()
	return storage{info.Precision, info.Stored}
}

// round returns a colour as the target would keep it.
func (s storage) round(c vec) vec {
	c = s.roundChannels(c)
	if s.stored == [4]bool{true, true, true, true} {
		return c
	}
	return choose(s.stored, c, splat(1))
}

func (s storage) roundChannels(c vec) vec {
	switch s.precision {
	case pixel.Unorm8:
		return roundTo(c.saturate(), 255)
	case pixel.Unorm16:
		return roundTo(c.saturate(), 65535)
	case pixel.Half:
		half := func(v float32) float32 { return pixel.HalfToFloat(pixel.FloatToHalf(v)) }
		return vec{half(c.x), half(c.y), half(c.z), half(c.w)}
	}
	return c
}

func roundTo(c vec, steps float32) vec {
	c = splat(0.5).plus(steps, c)
	return vec{float32(int32(c.x)) / steps, float32(int32(c.y)) / steps, float32(int32(c.z)) / steps, float32(int32(c.w)) / steps}
}

// choose takes the chosen channels from a and the others from b.
func choose(chosen [4]bool, a, b vec) vec {
	from, out := a.array(), b.array()
	for i := range out {
		if chosen[i] {
			out[i] = from[i]
		}
	}
	return vecOf(out)
}
