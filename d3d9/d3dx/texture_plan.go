package d3dx

import (
	"cmp"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// texturePlan is the arguments of the call that creates a texture.
type texturePlan struct {
	kind   d3d9.ResourceType
	size   pixel.Size
	wanted pixel.Size // which the caps may not allow
	levels int
	usage  d3d9.Usage
	format pixel.Format
	pool   d3d9.Pool
}

var errNilTextureDevice = invalidTextureCall("the device is nil")

// planTexture settles what the options leave open, within what the device can do.
func planTexture(dev *d3d9.Device, file *imagefile.File, opts *TextureOptions) (texturePlan, error) {
	p := texturePlan{kind: resourceTypeOf(file.Faces, file.Volume), usage: opts.Usage, pool: d3d9.POOL_MANAGED}
	switch {
	case dev == nil:
		return p, errNilTextureDevice
	case min(opts.Width, opts.Height, opts.Depth) < 0:
		return p, invalidTextureCall("the size %d×%d×%d is negative", opts.Width, opts.Height, opts.Depth)
	case opts.MipLevels < FullMipChain:
		return p, invalidTextureCall("%d is not a number of levels", opts.MipLevels)
	}
	if opts.Pool != nil {
		p.pool = *opts.Pool
	} else if opts.Usage&(d3d9.USAGE_DYNAMIC|d3d9.USAGE_RENDERTARGET) != 0 {
		p.pool = d3d9.POOL_DEFAULT
	}
	p.chooseSize(dev, file.Images[0].Size(), opts)

	p.levels = pixel.FullLevels(p.size[0], p.size[1], p.size[2])
	if opts.Usage&d3d9.USAGE_AUTOGENMIPMAP != 0 {
		p.levels = 1
	} else if opts.MipLevels != FullMipChain {
		p.levels = min(p.levels, cmp.Or(opts.MipLevels, file.Levels))
	}
	return p, cmp.Or(opts.Filter.check(), opts.MipFilter.check(), p.chooseFormat(dev, file, opts))
}

func (p *texturePlan) chooseSize(dev *d3d9.Device, own pixel.Size, opts *TextureOptions) {
	c := dev.GetDeviceCaps()
	asked := pixel.Size{opts.Width, opts.Height, opts.Depth}
	limit := pixel.Size{c.MaxTextureWidth, c.MaxTextureHeight, 1}
	switch p.kind {
	case d3d9.RTYPE_TEXTURE:
		asked[2] = 1
	case d3d9.RTYPE_CUBETEXTURE:
		asked[1], asked[2] = asked[0], 1
	case d3d9.RTYPE_VOLUMETEXTURE:
		// Caps without volumes give 0; the device then refuses all but a scratch volume.
		extent := cmp.Or(c.MaxVolumeExtent, imagefile.MaxSide)
		limit = pixel.Size{extent, extent, extent}
	}
	for axis := range p.size {
		p.wanted[axis] = cmp.Or(asked[axis], own[axis])
		p.size[axis] = min(p.wanted[axis], limit[axis])
	}
}

// chooseFormat keeps the format that is wanted if it can, and otherwise takes the nearest that the device has.
// If the device has none, creating the texture tells why.
func (p *texturePlan) chooseFormat(dev *d3d9.Device, file *imagefile.File, opts *TextureOptions) error {
	p.format = cmp.Or(pixel.Format(opts.Format), file.DirectFormat())
	want, ok := p.format.Info()
	if !ok || want.Depth {
		return invalidTextureCall("an image cannot be converted to %v", opts.Format)
	}
	available := func(f pixel.Format) bool {
		kind := p.kind
		if p.pool == d3d9.POOL_SCRATCH {
			kind = d3d9.RTYPE_SURFACE
		}
		return dev.CheckDeviceFormat(p.usage, kind, d3d9.Format(f)) == nil
	}
	if opts.Format == d3d9.FMT_UNKNOWN && opts.ColorKey != 0 && !want.Stored[3] {
		want.Bits[3] = 1
	} else if available(p.format) {
		return nil
	}
	least := math.MaxInt
	for _, f := range pixel.Formats() {
		have := formatInfo(f)
		// These would lose more than their widths say.
		special := have.Compressed || have.YUV || have.Paletted || have.Depth || f == pixel.CxV8U8
		cost := substitutionCost(want, have)
		if cost < least && !special && available(f) {
			p.format, least = f, cost
		}
	}
	return nil
}

// substitutionCost ranks a stand-in format: losing a channel is worst, then losing its range, then its precision,
// and last wasting bits.
func substitutionCost(want, have pixel.Info) (cost int) {
	const lostChannel, lostRange, lostBit = 1 << 24, 1 << 20, 1 << 7
	for i, bits := range want.Bits {
		if want.Compressed && i < 3 {
			bits = 8 // blends of the endpoints are finer than the endpoints
		}
		lost := bits - have.Bits[i]
		greyed := have.Luminance && !want.Luminance && i < 3
		switch {
		case bits > 0 && (!have.Stored[i] || greyed):
			cost += lostChannel
		case bits > 0 && !have.Floating && (want.Floating || want.Negative[i] != have.Negative[i]):
			cost += lostRange
		}
		if lost > 0 {
			cost += lostBit * lost * lost
		}
	}
	if have.Floating != want.Floating {
		cost += lostBit
	}
	if have.Stored[3] && want.Bits[3] == 0 {
		cost++ // X8R8G8B8 before A8R8G8B8
	}
	return cost + 2*have.Bytes
}

func (p texturePlan) create(dev *d3d9.Device) (d3d9.BaseTexture, error) {
	format := d3d9.Format(p.format)
	switch p.kind {
	case d3d9.RTYPE_CUBETEXTURE:
		return dev.CreateCubeTexture(p.size[0], p.levels, p.usage, format, p.pool)
	case d3d9.RTYPE_VOLUMETEXTURE:
		return dev.CreateVolumeTexture(p.size[0], p.size[1], p.size[2], p.levels, p.usage, format, p.pool)
	}
	return dev.CreateTexture(p.size[0], p.size[1], p.levels, p.usage, format, p.pool)
}
