package devicetest

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/go-gl/mathgl/mgl32"
)

// formatsFor lists the formats that the device allows for a use.
func (d device) formatsFor(usage d3d9.Usage, kind d3d9.ResourceType) (formats []d3d9.Format) {
	for _, c := range names.Format.Constants {
		if d.CheckDeviceFormat(usage, kind, d3d9.Format(c.Value)) == nil {
			formats = append(formats, d3d9.Format(c.Value))
		}
	}
	if len(formats) == 0 {
		d.t.Fatalf("no format suits %v", usage)
	}
	return formats
}

type channel struct {
	letter byte
	bits   int
}

var channelPattern = regexp.MustCompile(`([A-Z])(\d+)`)

// channelsOf reads a format's name, and returns its channels from the least significant on.
func channelsOf(f d3d9.Format) (channels []channel) {
	for _, m := range slices.Backward(channelPattern.FindAllStringSubmatch(f.String(), -1)) {
		bits, _ := strconv.Atoi(m[2])
		channels = append(channels, channel{m[1][0], bits})
	}
	return channels
}

// randomTexel returns the bytes of a texel, and what it reads as.
func randomTexel(f d3d9.Format, random *rand.Rand) (data []byte, value mgl32.Vec4) {
	value = mgl32.Vec4{1, 1, 1, 1}
	word, width := new(big.Int), 0
	for _, c := range channelsOf(f) {
		raw := random.Uint64N(1 << c.bits)
		v := float32(raw) / float32(int(1)<<c.bits-1)
		switch signed, half := int64(raw)<<(64-c.bits)>>(64-c.bits), float32(int(1)<<(c.bits-1)); {
		case strings.HasSuffix(f.String(), "F"):
			mantissa, exponent, sign := raw%1024, random.Uint64N(3), random.Uint64N(2)
			v = (1 - 2*float32(sign)) * (1 + float32(mantissa)/1024) / float32(int(2)<<exponent)
			if raw = uint64(math.Float32bits(v)); c.bits == 16 {
				raw = sign<<15 | (14-exponent)<<10 | mantissa
			}
		case !strings.ContainsRune("UVWQ", rune(c.letter)):
		case f == d3d9.FMT_L6V5U5 && signed < 0:
			v = float32(signed) / half
		default:
			v = max(float32(signed)/(half-1), -1)
		}
		switch i := strings.IndexByte("RGBAUVWQ", c.letter); {
		case i >= 0:
			value[i%4] = v
		case c.letter == 'L' && strings.Contains(f.String(), "U"):
			value[2] = v
		case c.letter == 'L':
			value = mgl32.Vec4{v, v, v, 1}
		case c.letter == 'P':
			value = vectorOf(paletteEntry(int(raw)))
		}
		word.Or(word, new(big.Int).Lsh(new(big.Int).SetUint64(raw), uint(width)))
		width += c.bits
	}
	switch f {
	case d3d9.FMT_A8:
		value = mgl32.Vec4{3: value[3]}
	case d3d9.FMT_CxV8U8:
		value[2] = float32(math.Sqrt(float64(max(1-value[0]*value[0]-value[1]*value[1], 0))))
	}
	data = word.FillBytes(make([]byte, width/8))
	slices.Reverse(data)
	return data, value
}

func paletteEntry(i int) d3d9.Color { return pattern(i%16, i/16) }

func vectorOf(c d3d9.Color) mgl32.Vec4 { v := c.Value(); return mgl32.Vec4{v.R, v.G, v.B, v.A} }

func colorOf(v mgl32.Vec4) d3d9.Color {
	return d3d9.ColorValue{R: v[0], G: v[1], B: v[2], A: v[3]}.Color()
}

// randomBlock is randomTexel for 4×4 of DXT. It uses only the end points, since decoders
// differ in how they round the values between.
func randomBlock(f d3d9.Format, random *rand.Rand) (data []byte, values [16]mgl32.Vec4) {
	if f == d3d9.FMT_ATI1 || f == d3d9.FMT_ATI2 {
		return randomATIBlock(f, random)
	}
	var ends [2]mgl32.Vec4
	for i := range ends {
		var end []byte
		end, ends[i] = randomTexel(d3d9.FMT_R5G6B5, random)
		data = append(data, end...)
	}
	codes, alphas := random.Uint32()&0x55555555, random.Uint64()
	if f >= d3d9.FMT_DXT4 {
		alphas &= 0x249249249249ffff
	}
	for i := range values {
		values[i] = ends[codes>>(2*i)&1]
		switch {
		case f >= d3d9.FMT_DXT4:
			values[i][3] = float32(uint8(alphas>>(8*(alphas>>(16+3*i)&1)))) / 255
		case f >= d3d9.FMT_DXT2:
			values[i][3] = float32(alphas>>(4*i)&15) / 15
		case i == 5 && binary.LittleEndian.Uint16(data) <= binary.LittleEndian.Uint16(data[2:]):
			codes, values[i] = codes|3<<(2*i), mgl32.Vec4{}
		}
	}
	if data = binary.LittleEndian.AppendUint32(data, codes); f != d3d9.FMT_DXT1 {
		data = append(binary.LittleEndian.AppendUint64(nil, alphas), data...)
	}
	return data, values
}

func randomATIBlock(f d3d9.Format, random *rand.Rand) (data []byte, values [16]mgl32.Vec4) {
	first, second := random.Uint64()&0x249249249249ffff, random.Uint64()&0x249249249249ffff
	endPoint := func(bits uint64, i int) float32 { return float32(uint8(bits>>(8*(bits>>(16+3*i)&1)))) / 255 }
	for i := range values {
		v := endPoint(first, i)
		values[i] = mgl32.Vec4{v, v, v, 1}
		if f == d3d9.FMT_ATI2 {
			values[i] = mgl32.Vec4{endPoint(second, i), v, 1, 1}
		}
	}
	data = binary.LittleEndian.AppendUint64(nil, first)
	if f == d3d9.FMT_ATI2 {
		data = binary.LittleEndian.AppendUint64(data, second)
	}
	return data, values
}

// randomPair is randomTexel for two texels of video, by the formula of BT.601.
func randomPair(f d3d9.Format, random *rand.Rand) (data []byte, values [2]mgl32.Vec4) {
	data = binary.LittleEndian.AppendUint32(nil, random.Uint32())
	u, v := (float32(data[1])-128)/224, (float32(data[3])-128)/224
	for i := range values {
		y := (float32(data[2*i]) - 16) / 219
		r, b := y+1.402*v, y+1.772*u
		g := (y - 0.299*r - 0.114*b) / 0.587
		values[i] = mgl32.Vec4{mgl32.Clamp(r, 0, 1), mgl32.Clamp(g, 0, 1), mgl32.Clamp(b, 0, 1), 1}
	}
	if f == d3d9.FMT_UYVY {
		data = []byte{data[1], data[0], data[3], data[2]}
	}
	return data, values
}

// fillRandomly writes size×size texels, and returns what they read as.
func fillRandomly(f d3d9.Format, size int, bits []byte, pitch int, random *rand.Rand) []mgl32.Vec4 {
	values := make([]mgl32.Vec4, size*size)
	for i := range values {
		switch x, y := i%size, i/size; {
		case f == d3d9.FMT_YUY2 || f == d3d9.FMT_UYVY:
			if x%2 == 0 {
				data, pair := randomPair(f, random)
				copy(bits[y*pitch+2*x:], data)
				copy(values[i:(y+1)*size], pair[:])
			}
		case !strings.Contains(f.String(), "DXT") && !strings.Contains(f.String(), "ATI"):
			var data []byte
			data, values[i] = randomTexel(f, random)
			copy(bits[y*pitch+x*len(data):], data)
		case x%4 == 0 && y%4 == 0:
			data, block := randomBlock(f, random)
			copy(bits[y/4*pitch+x/4*len(data):], data)
			for j, v := range block {
				if x+j%4 < size && y+j/4 < size {
					values[i+j/4*size+j%4] = v
				}
			}
		}
	}
	return values
}

func TestEveryFormatInEveryShape(t *testing.T) {
	const size = 7 // so that rows need padding, and blocks are cut short
	onEach(t, func(d device) {
		var palette [256]d3d9.Color
		for i := range palette {
			palette[i] = paletteEntry(i)
		}
		d.SetPaletteEntries(0, palette)
		// The stage computes f + f·texel, which keeps negative values in sight.
		const f = float32(127) / 255
		d.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.Color(0x7f7f7f7f))
		for _, state := range []d3d9.TextureStageState{d3d9.TSS_COLORARG0, d3d9.TSS_COLORARG2, d3d9.TSS_ALPHAARG0, d3d9.TSS_ALPHAARG2} {
			d.SetTextureStageState(0, state, d3d9.TA_TFACTOR)
		}
		d.SetTextureStageState(0, d3d9.TSS_COLOROP, d3d9.TOP_MULTIPLYADD)
		d.SetTextureStageState(0, d3d9.TSS_ALPHAOP, d3d9.TOP_MULTIPLYADD)
		check := func(what string, tex d3d9.BaseTexture, at lookup, values []mgl32.Vec4) {
			area := rect(0, 0, size, size)
			d.show(tex, area, at)
			d.expect(what, 1, inset(area, func(x, y int) d3d9.Color {
				return colorOf(values[y*size+x].Add(mgl32.Vec4{1, 1, 1, 1}).Mul(f))
			}, solid(0)))
		}
		random := rand.New(rand.NewPCG(1, 2))
		for _, format := range d.formatsFor(0, d3d9.RTYPE_TEXTURE) {
			tex := made(d.CreateTexture(size, size, 1, 0, format, d3d9.POOL_MANAGED))
			locked := made(tex.LockRect(0, nil, 0))
			values := fillRandomly(format, size, locked.Bits, locked.Pitch, random)
			tex.UnlockRect(0)
			check(label(format), tex, flat, values)

			cube := made(d.CreateCubeTexture(size, 1, 0, format, d3d9.POOL_MANAGED))
			for face := range d3d9.CubeMapFace(6) {
				locked := made(cube.LockRect(face, 0, nil, 0))
				values := fillRandomly(format, size, locked.Bits, locked.Pitch, random)
				cube.UnlockRect(face, 0)
				check(label(format, face), cube, onFace(face), values)
			}

			volume := made(d.CreateVolumeTexture(size, size, 3, 1, 0, format, d3d9.POOL_MANAGED))
			for z := range 3 {
				locked := made(volume.LockBox(0, &d3d9.Box{Right: size, Bottom: size, Front: z, Back: z + 1}, 0))
				values := fillRandomly(format, size, locked.Bits, locked.RowPitch, random)
				volume.UnlockBox(0)
				check(label(format, "slice", z), volume, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{u, v, (float32(z) + 0.5) / 3} }, values)
			}
		}
	})
}

// asStoredIn is a picture with 1 in the channels that a format lacks.
func asStoredIn(f d3d9.Format, p picture) picture {
	missing := white
	for _, c := range channelsOf(f) {
		if i := strings.IndexByte("BGRA", c.letter); i >= 0 {
			missing &^= 0xff << (8 * i)
		}
	}
	return func(x, y int) d3d9.Color { return p(x, y) | missing }
}

func TestEveryTargetFormat(t *testing.T) {
	// Every format can hold these exactly.
	const background, drawn d3d9.Color = 0x000000ff, 0xffff0000
	area := rect(1, 2, 5, 7)
	want := inset(area, solid(drawn), solid(background))
	onEach(t, func(d device) {
		for _, format := range d.formatsFor(d3d9.USAGE_RENDERTARGET, d3d9.RTYPE_TEXTURE) {
			if format == d3d9.FMT_NULL { // which holds nothing
				continue
			}
			tex := made(d.CreateTexture(8, 8, 1, d3d9.USAGE_RENDERTARGET, format, d3d9.POOL_DEFAULT))
			target, stored := level(tex, 0), asStoredIn(format, want)
			d.expectIn(target, label(format, "new"), 0, asStoredIn(format, solid(0)))
			d.SetRenderTarget(0, target)
			d.clear(background)
			d.fill(area, 0, drawn)
			d.expectIn(target, format, 0, stored)

			copied := made(d.CreateOffscreenPlainSurface(8, 8, format, d3d9.POOL_SYSTEMMEM))
			d.GetRenderTargetData(target, copied)
			d.expectIn(copied, label(format, "copied out"), 0, stored)
			d.ColorFill(target, nil, green)
			d.UpdateSurface(copied, nil, target, origin)
			d.expectIn(target, label(format, "copied back"), 0, stored)

			d.SetRenderTarget(0, d.GetBackBuffer())
			d.show(tex, whole, flat)
			d.expect(label(format, "sampled"), 0, magnified(stored, 2))
			d.clear(0)
			d.StretchRect(target, nil, d.GetBackBuffer(), nil, d3d9.TEXF_POINT)
			d.expect(label(format, "stretched"), 0, magnified(stored, 2))

			d.StretchRect(d.plain(8, 8, d3d9.POOL_DEFAULT, pattern), nil, target, nil, d3d9.TEXF_NONE)
			d.show(tex, whole, flat)
			d.expect(label(format, "converted"), 0, magnified(asStoredIn(format, pattern), 2))
		}
	})
}

func TestTargetsWithoutAlphaBlendAsOpaque(t *testing.T) {
	onEach(t, func(d device) {
		d.SetRenderState(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE)
		d.SetRenderState(d3d9.RS_SRCBLEND, d3d9.BLEND_DESTALPHA)
		for _, format := range d.formatsFor(d3d9.USAGE_QUERY_POSTPIXELSHADER_BLENDING, d3d9.RTYPE_SURFACE) {
			target := made(d.CreateRenderTarget(4, 4, format, 0, false))
			d.SetRenderTarget(0, target)
			d.clear(0)
			d.fill(whole, 0, 0x00ff0000)
			d.fill(whole, 0, 0x00ff0000)
			want := red
			if strings.Contains(format.String(), "_A") {
				want = 0
			}
			d.expectIn(target, format, 0, asStoredIn(format, solid(want)))
		}
	})
}

// Levels smaller than a block, and locks that cut through blocks, reach the renderer too.
func TestPartsOfCompressedTextures(t *testing.T) {
	onEach(t, func(d device) {
		random := rand.New(rand.NewPCG(3, 4))
		d.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_POINT)
		for _, format := range []d3d9.Format{d3d9.FMT_DXT1, d3d9.FMT_DXT3, d3d9.FMT_DXT5} {
			tex := made(d.CreateTexture(8, 8, 0, 0, format, d3d9.POOL_MANAGED))
			for n, part := range []d3d9.Rect{rect(5, 1, 7, 2), rect(0, 0, 3, 3), rect(1, 1, 2, 2), rect(0, 0, 1, 1)} {
				d.SetSamplerState(0, d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(n))
				d.show(tex, whole, flat)
				data, values := randomBlock(format, random)
				copy(made(tex.LockRect(n, &part, 0)).Bits, data)
				tex.UnlockRect(n)
				d.show(tex, whole, flat)
				blank, left := d3d9.Color(0), part.Left&^3
				if format == d3d9.FMT_DXT1 {
					blank = black
				}
				block := func(x, y int) d3d9.Color { return colorOf(values[4*y+x]) }
				d.expect(label(format, "level", n), 1, magnified(inset(rect(left, 0, left+4, 4), block, solid(blank)), 2<<n))
			}
		}
	})
}
