package agree

import (
	"math"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

type texture struct {
	name   string
	shape  driver.Shape
	format pixel.Format
	size   pixel.Size
	levels int
	drawn  bool // a render target
}

func facts(f pixel.Format) pixel.Info {
	info, _ := f.Info()
	return info
}

var (
	colorFormats = slices.DeleteFunc(pixel.Formats(), func(f pixel.Format) bool { return facts(f).Depth })
	bumpFormats  = slices.DeleteFunc(pixel.Formats(), func(f pixel.Format) bool { return !facts(f).Signed })
)

// bindTexture gives a sampler, by number or by name, its states and a choice of textures. It returns
// the shape of the first.
func (w *writer) bindTexture(n any, bump bool) driver.Shape {
	formats := pick(w, colorFormats, colorFormats, []pixel.Format{pixel.A8R8G8B8})
	if bump {
		formats = bumpFormats
	}
	var choices []texture
	if len(w.textures) > 0 && (w.chance(0.2) || w.textures[0].drawn && w.chance(0.5)) {
		choices = append(choices, pick(w, w.textures[0], pick(w, w.textures...)))
	} else {
		t := w.textureKind(pick(w, formats...))
		choices = append(choices, w.newTexture(t))
		for w.chance(0.3) {
			choices = append(choices, w.newTexture(pick(w, t, t, t, w.textureKind(pick(w, formats...)))))
		}
	}
	for range choices { // more textures make a likelier knob
		w.value(func() { w.call("SetTexture", n, pick(w, choices...).name) })
	}
	if w.chance(0.1) {
		w.modes = append(w.modes, func() { w.call("SetTexture", n, "NULL") })
	}
	w.samplerStates(n)
	return choices[0].shape
}

func (w *writer) textureKind(format pixel.Format) texture {
	side := func() int { return pick(w, 1, 2, 3, 4, 4, 5, 8, 8, 12, 16, 32) }
	if facts(format).Compressed {
		side = func() int { return pick(w, 4, 8, 12, 16) }
	}
	t := texture{format: format, size: pixel.Size{side(), side(), 1}, levels: 1}
	switch t.shape = pick(w, driver.Flat, driver.Flat, driver.Flat, driver.Flat, driver.Cube, driver.Volume); t.shape {
	case driver.Cube:
		t.size[0] = min(t.size[0], 8)
		t.size[1] = t.size[0]
	case driver.Volume:
		t.size = pixel.Size{min(t.size[0], 8), min(t.size[1], 8), pick(w, 1, 2, 3, 4)}
	}
	if full := pixel.FullLevels(t.size[0], t.size[1], t.size[2]); w.chance(0.5) {
		t.levels = pick(w, full, w.count(1, full))
	}
	return t
}

func (w *writer) newTexture(t texture) texture {
	format := "D3DFMT_" + t.format.String()
	call, faces, args := "Texture", 1, []any{t.size[0], t.size[1], format}
	switch t.shape {
	case driver.Cube:
		call, faces, args = "CubeTexture", 6, []any{t.size[0], format}
	case driver.Volume:
		call, args = "VolumeTexture", []any{t.size[0], t.size[1], t.size[2], format}
	}
	for level := range t.levels {
		for range faces {
			args = append(args, w.texels(t.format, t.size.Level(level)))
		}
	}
	t.name = w.define("texture", call, args...)
	w.textures = append(w.textures, t)
	if t.levels > 1 && w.chance(0.15) {
		w.value(func() { w.call("SetLOD", t.name, w.IntN(t.levels)) })
	}
	if facts(t.format).Paletted {
		w.palette()
	}
	return t
}

const palettes = 2

func (w *writer) palette() {
	w.value(func() {
		number := w.IntN(palettes)
		w.call("SetPaletteEntries", number, list(repeat(256, func(int) hex { return w.color() })...))
		w.call("SetCurrentTexturePalette", number)
	})
}

// texels returns noise, which shows a wrong coordinate, level or channel best.
func (w *writer) texels(format pixel.Format, size pixel.Size) string {
	info := facts(format)
	if info.Compressed {
		bytes := format.RowBytes(size[0]) * format.Rows(size[1]) * size[2]
		return list(repeat(bytes, func(int) hex { return hex(w.IntN(256)) })...)
	}
	texel := func(int) hex { return hex(w.Uint64() >> (64 - 8*info.Bytes)) }
	words := format.RowBytes(size[0]) / info.Bytes * size[1] * size[2]
	if bits := info.Bits[0]; info.Floating {
		wordBits := min(8*info.Bytes, 64)
		if info.Bytes == 16 { // listed a channel at a time
			words, wordBits = 4*words, 32
		}
		texel = func(int) (word hex) {
			for range wordBits / bits {
				v := float32(w.between(-0.2, 1.2))
				if word <<= bits; bits == 16 {
					word |= hex(pixel.FloatToHalf(v))
				} else {
					word |= hex(math.Float32bits(v))
				}
			}
			return word
		}
	}
	return list(repeat(words, texel)...)
}

// rewriteTexture changes a level of a texture, or a part of one, that draws may have used.
func (w *writer) rewriteTexture() {
	writable := slices.DeleteFunc(slices.Clone(w.textures), func(t texture) bool { return t.drawn })
	if len(writable) == 0 {
		return
	}
	t := pick(w, writable...)
	level := pick(w, 0, w.IntN(t.levels))
	size, part := t.size.Level(level), "NULL"
	if !facts(t.format).Compressed && !facts(t.format).YUV && w.chance(0.6) {
		var from, to pixel.Size
		for axis := range size {
			from[axis] = w.IntN(size[axis])
			to[axis] = w.count(from[axis]+1, size[axis])
			size[axis] = to[axis] - from[axis]
		}
		if part = list(from[0], from[1], to[0], to[1]); t.shape == driver.Volume {
			part = list(from[0], from[1], to[0], to[1], from[2], to[2])
		}
	}
	switch texels := w.texels(t.format, size); t.shape {
	case driver.Flat:
		w.call("WriteTexels", t.name, level, part, texels)
	case driver.Cube:
		w.call("WriteCubeTexels", t.name, w.IntN(6), level, part, texels)
	case driver.Volume:
		w.call("WriteVolumeTexels", t.name, level, part, texels)
	}
}

func (w *writer) samplerStates(n any) {
	state := func(p float64, name string, v func() any) {
		if w.chance(p) {
			w.value(func() { w.sampler(n, name, v()) })
		}
	}
	for _, axis := range []string{"U", "V", "W"} {
		state(0.5, "ADDRESS"+axis, func() any { return w.oneOf("D3DTADDRESS_", "WRAP MIRROR CLAMP BORDER MIRRORONCE") })
	}
	state(0.8, "BORDERCOLOR", func() any { return w.color() })
	filters := "POINT LINEAR LINEAR"
	if w.chance(0.08) {
		filters = "NONE ANISOTROPIC ANISOTROPIC PYRAMIDALQUAD"
	}
	state(0.4, "MAXANISOTROPY", func() any { return pick(w, 0, 2, 5, 16, 99) })
	state(0.8, "MAGFILTER", func() any { return w.oneOf("D3DTEXF_", filters) })
	state(0.8, "MINFILTER", func() any { return w.oneOf("D3DTEXF_", filters) })
	state(0.7, "MIPFILTER", func() any { return w.oneOf("D3DTEXF_", "NONE POINT POINT LINEAR LINEAR") })
	state(0.35, "MIPMAPLODBIAS", func() any { return w.between(-1.5, 4) })
	state(0.15, "MAXMIPLEVEL", func() any { return w.IntN(5) })
	state(0.15, "SRGBTEXTURE", func() any { return w.chance(0.8) })
}
