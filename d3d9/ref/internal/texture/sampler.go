package texture

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Sampler is a texture with a sampler's states. The zero Sampler has no texture, and reads as opaque black.
type Sampler struct {
	texture *Texture
	shape   driver.Shape
	base    int     // the largest level that it reads
	levels  []Level // from that one down
	palette *pixel.Palette
	srgb    bool

	address              [3]d3d9.TextureAddress
	border               exact.Vec
	magLinear, minLinear bool
	mipLinear            bool
	bias                 float32
	anisotropy           float32
	corner               int // the pixel of a quad that derivatives are taken from
}

// Prepare sets the sampler up. A Plain texture must have been refreshed.
func (s *Sampler) Prepare(t *Texture, states *driver.SamplerTable, palette *pixel.Palette) {
	minFilter := d3d9.TextureFilter(states[d3d9.SAMP_MINFILTER])
	mipFilter := d3d9.TextureFilter(states[d3d9.SAMP_MIPFILTER])
	*s = Sampler{
		texture: t, shape: t.Shape, base: t.LOD, palette: palette,
		srgb:      states[d3d9.SAMP_SRGBTEXTURE]&1 != 0 && driver.HasSRGB(t.Format),
		magLinear: d3d9.TextureFilter(states[d3d9.SAMP_MAGFILTER]) >= d3d9.TEXF_LINEAR,
		minLinear: minFilter >= d3d9.TEXF_LINEAR,
		mipLinear: mipFilter >= d3d9.TEXF_LINEAR,
		bias:      states[d3d9.SAMP_MIPMAPLODBIAS].Float(),
	}
	for axis := range s.address {
		s.address[axis] = d3d9.TextureAddress(states[d3d9.SAMP_ADDRESSU+d3d9.SamplerState(axis)])
		if t.Shape == driver.Cube {
			s.address[axis] = d3d9.TADDRESS_CLAMP
		}
	}
	if s.hasBorder() {
		s.border = exact.FromColor(states[d3d9.SAMP_BORDERCOLOR].Color())
	}
	if mipFilter == d3d9.TEXF_NONE {
		s.levels = t.levels[s.base:][:1]
	} else {
		s.base = max(s.base, int(min(states[d3d9.SAMP_MAXMIPLEVEL], driver.Word(t.Levels-1))))
		s.levels = t.levels[s.base:]
	}
	if minFilter == d3d9.TEXF_ANISOTROPIC && t.Shape == driver.Flat {
		s.anisotropy = float32(min(states[d3d9.SAMP_MAXANISOTROPY], driver.MaxAnisotropy))
	}
}

// Bound reports whether the sampler has a texture.
func (s *Sampler) Bound() bool { return s.texture != nil }

// IsCube reports whether its coordinates are a direction.
func (s *Sampler) IsCube() bool { return s.shape == driver.Cube }

// Coordinates returns how many it reads.
func (s *Sampler) Coordinates() int {
	if s.Bound() && (s.shape != driver.Flat || s.texture.Reading == driver.AsComparison) {
		return 3
	}
	return 2
}

func (s *Sampler) hasBorder() bool {
	const border = d3d9.TADDRESS_BORDER
	return s.address[0] == border || s.address[1] == border || s.address[2] == border && s.shape == driver.Volume
}

// Lookup says where to sample. The mip level comes from Level, or else from PerX and PerY, or
// else from the differences of At within each quad.
type Lookup struct {
	At         lanes.Rows
	Level      *lanes.Row // counted from the top of the texture
	PerX, PerY lanes.Rows
	Bias       *lanes.Row         // added to the level that quads give
	Noise      *driver.StageNoise // or nil
}

func (l *Lookup) usesQuads() bool { return l.Level == nil && l.PerX[0] == nil }

// Workspace is the scratch memory of one core.
type Workspace struct {
	noisy, directions, onFaces, gathered, moved lanes.Vec // coordinates, in the order that they are made
	filtered, sum, probe, smaller, behind       lanes.Vec // texels
	taps                                        [3]lanes.Vec
	columns, rows, slices, sliceRows            lanes.Neighbors
	words                                       lanes.Words
	bias, lengths                               lanes.Row
	each, grouped                               blending
	footprints                                  [lanes.Quads][lanes.PerQuad]footprint

	bytes  []byte
	floats []exact.Vec
}

// Sample reads the texture for whole quads of lanes. No row of out may be one of the lookup's.
func (s *Sampler) Sample(n lanes.Count, out lanes.Rows, l Lookup, w *Workspace) {
	if !s.Bound() {
		n.FillVec(out, exact.Vec{W: 1})
		return
	}
	if l.Noise != nil {
		s.sampleNoisily(n, out, l, w)
		return
	}
	if s.IsCube() && l.usesQuads() {
		l.At = findZeroDirections(n, l.At, w)
	}
	uniform := s.findFootprints(n, &l, w)
	at := l.At
	if s.IsCube() {
		at = onFaces(n, at, w)
	}
	if uniform {
		s.filter(n, out, at, w.footprints[0][0], &w.each, w)
	} else {
		s.filterInGroups(n, out, at, w)
	}
}

// filterInGroups gathers the quads that have each footprint, and filters them together.
func (s *Sampler) filterInGroups(n lanes.Count, out, at lanes.Rows, w *Workspace) {
	footprints := w.footprints[:n/lanes.PerQuad]
	for first := range footprints {
		for lane := range lanes.PerQuad {
			if f := footprints[first][lane]; f != finished {
				s.filterGroup(out, at, f, first, len(footprints), w)
			}
		}
	}
}

func (s *Sampler) filterGroup(out, at lanes.Rows, f footprint, from, to int, w *Workspace) {
	var members [lanes.Quads]uint8
	count, gathered := 0, w.gathered.Rows()
	for quad := from; quad < to; quad++ {
		if q := &w.footprints[quad]; q[0] != f && q[1] != f && q[2] != f && q[3] != f {
			continue
		}
		for axis := range s.Coordinates() {
			*gathered[axis].Quad(count) = *at[axis].Quad(quad)
		}
		w.grouped.copyQuad(count, &w.each, quad)
		members[count] = uint8(quad)
		count++
	}
	filtered := w.filtered.Rows()
	s.filter(lanes.Count(count*lanes.PerQuad), filtered, gathered, f, &w.grouped, w)
	for i, quad := range members[:count] {
		footprints := &w.footprints[quad]
		if *footprints == everyLane(f) {
			for channel, row := range out {
				*row.Quad(int(quad)) = *filtered[channel].Quad(i)
			}
			*footprints = everyLane(finished)
			continue
		}
		for lane := range footprints {
			if footprints[lane] == f {
				out.Put(int(quad)*lanes.PerQuad+lane, filtered.At(i*lanes.PerQuad+lane))
				footprints[lane] = finished
			}
		}
	}
}
