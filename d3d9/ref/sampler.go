package ref

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// sampler is a texture with a stage's sampler states.
type sampler struct {
	shape                driver.Shape
	levels               []level // from the base level down
	address              [3]d3d9.TextureAddress
	border               vec
	magLinear, minLinear bool
	mip                  d3d9.TextureFilter
	bias                 float32
	anisotropy           float32
	corner               int // the pixel of a quad that derivatives are taken from
}

func (r *renderer) samplerOf(s *driver.State, stage int) sampler {
	t, states := s.Textures[stage], &s.Sampler[stage]
	filter := func(state d3d9.SamplerState) d3d9.TextureFilter { return d3d9.TextureFilter(states[state]) }
	srgb := states[d3d9.SAMP_SRGBTEXTURE]&1 != 0 && driver.HasSRGB(t.Format)
	sm := sampler{
		shape:     t.Shape,
		levels:    r.levelsOf(r.textures[t.ID], srgb, s.Palette),
		border:    colorOf(states[d3d9.SAMP_BORDERCOLOR].Color()),
		magLinear: filter(d3d9.SAMP_MAGFILTER) >= d3d9.TEXF_LINEAR,
		minLinear: filter(d3d9.SAMP_MINFILTER) >= d3d9.TEXF_LINEAR,
		mip:       min(filter(d3d9.SAMP_MIPFILTER), d3d9.TEXF_LINEAR),
		bias:      states[d3d9.SAMP_MIPMAPLODBIAS].Float(),
	}
	for axis := range sm.address {
		if sm.address[axis] = d3d9.TextureAddress(states[d3d9.SAMP_ADDRESSU+d3d9.SamplerState(axis)]); t.Shape == driver.Cube {
			sm.address[axis] = d3d9.TADDRESS_CLAMP
		}
	}
	if sm.mip == d3d9.TEXF_NONE {
		sm.levels = sm.levels[t.LOD:][:1]
	} else {
		sm.levels = sm.levels[min(max(int(states[d3d9.SAMP_MAXMIPLEVEL]), t.LOD), t.Levels-1):]
	}
	if filter(d3d9.SAMP_MINFILTER) == d3d9.TEXF_ANISOTROPIC && t.Shape == driver.Flat {
		sm.anisotropy = float32(min(states[d3d9.SAMP_MAXANISOTROPY], driver.MaxAnisotropy))
	}
	return sm
}

// ratioSlack keeps rounding from adding a probe to a footprint whose sides have a whole ratio.
const ratioSlack = 1.0 / 32

// Without the half-pixel offset, pixel centres fall exactly between texels, and rounding noise
// would pick one or the other. Point sampling moves by this much, so that it is the later one.
const tieBreak = 1.0 / (1 << 17)

// footprint is how the pixels of one quad are filtered.
type footprint struct {
	level  int
	next   float32 // the share of the level after it
	linear bool
	probes int // spread along stride, for anisotropic filtering
	stride vec
}

// sample looks up coords, which it may change. If covered is not nil, only those lanes matter.
func (sm *sampler) sample(out, coords []vec, covered []coverage) {
	f := footprint{linear: sm.magLinear}
	varies := len(sm.levels) > 1 || sm.magLinear != sm.minLinear || sm.anisotropy > 1
	for first := 0; first < len(coords); first += quadLanes {
		quad := (*[quadLanes]vec)(coords[first:])
		if varies {
			f = sm.footprintOf(quad)
		}
		for lane, at := range quad {
			if covered != nil && covered[first+lane] == 0 {
				out[first+lane] = vec{}
				continue
			}
			if sm.shape == driver.Cube {
				at = onFace(at, faceOf(at))
			} else if !sm.magLinear && !sm.minLinear {
				at = at.add(splat(tieBreak))
			}
			if f.probes < 2 {
				out[first+lane] = sm.probe(at, &f)
				continue
			}
			var sum vec
			for i := range f.probes {
				sum = sum.add(sm.probe(at.plus(float32(i+1)/float32(f.probes+1)-0.5, f.stride), &f))
			}
			out[first+lane] = sum.scale(1 / float32(f.probes))
		}
	}
}

func (sm *sampler) footprintOf(quad *[quadLanes]vec) (f footprint) {
	base := &sm.levels[0]
	size := vec{x: float32(base.width), y: float32(base.height)}
	origin, right, below := quad[sm.corner], quad[sm.corner^1], quad[sm.corner^2]
	switch sm.shape {
	case driver.Volume:
		size.z = float32(base.depth)
	case driver.Cube:
		face := faceOf(origin)
		origin, right, below = onFace(origin, face), onFace(right, face), onFace(below, face)
	}
	long, short := right.sub(origin), below.sub(origin)
	longSquared, shortSquared := long.mul(size).dot3(long.mul(size)), short.mul(size).dot3(short.mul(size))
	if shortSquared > longSquared {
		long, longSquared, shortSquared = short, shortSquared, longSquared
	}
	if sm.anisotropy > 1 && longSquared > 1 {
		probes := clamp(float32(math.Ceil(float64(sqrt(longSquared/max(shortSquared, 1))-ratioSlack))), 1, sm.anisotropy)
		f.probes, f.stride = int(probes), long
		longSquared = max(longSquared/(probes*probes), 1+1e-6)
	}
	lambda := float32(log2(longSquared)/2) + sm.bias
	if !(lambda > 0) {
		f.linear = sm.magLinear
		return f
	}
	f.linear, lambda = sm.minLinear, min(lambda, float32(len(sm.levels)-1))
	if sm.mip == d3d9.TEXF_LINEAR {
		f.level = int(lambda)
		f.next = lambda - float32(f.level)
	} else {
		f.level = -floor(0.5 - lambda)
	}
	return f
}

// The faces of a cube: the direction of each, and those in which its u and v grow.
var cubeFaces = [6]struct{ out, u, v vec }{
	{vec{x: 1}, vec{z: -1}, vec{y: -1}}, {vec{x: -1}, vec{z: 1}, vec{y: -1}},
	{vec{y: 1}, vec{x: 1}, vec{z: 1}}, {vec{y: -1}, vec{x: 1}, vec{z: -1}},
	{vec{z: 1}, vec{x: 1}, vec{y: -1}}, {vec{z: -1}, vec{x: -1}, vec{y: -1}},
}

func faceOf(direction vec) d3d9.CubeMapFace {
	face, major := d3d9.CUBEMAP_FACE_POSITIVE_X, direction.x
	if abs(direction.y) >= abs(major) {
		face, major = d3d9.CUBEMAP_FACE_POSITIVE_Y, direction.y
	}
	if abs(direction.z) >= abs(major) {
		face, major = d3d9.CUBEMAP_FACE_POSITIVE_Z, direction.z
	}
	if major < 0 {
		face++
	}
	return face
}

// onFace returns where a direction meets the plane of a face, with the face's number as w.
func onFace(direction vec, face d3d9.CubeMapFace) vec {
	f := &cubeFaces[face]
	k := 0.5 / max(abs(direction.dot3(f.out)), tiny)
	return vec{mul(direction.dot3(f.u), k) + 0.5, mul(direction.dot3(f.v), k) + 0.5, 0, float32(face)}
}

// farthest keeps coordinates times a texture's size within an int32.
const farthest = 1 << 17

func (sm *sampler) probe(at vec, f *footprint) vec {
	at.x, at.y = clamp(at.x, -farthest, farthest), clamp(at.y, -farthest, farthest)
	filter := func(l *level) vec {
		switch sm.shape {
		case driver.Flat:
			return sm.filterSlice(l, 0, at.x, at.y, f.linear)
		case driver.Cube:
			return sm.filterSlice(l, int(at.w), at.x, at.y, f.linear)
		}
		return sm.filterVolume(l, at, f.linear)
	}
	texel := filter(&sm.levels[f.level])
	if f.next > 0 {
		texel = texel.lerp(filter(&sm.levels[f.level+1]), f.next)
	}
	return texel
}

func (sm *sampler) filterVolume(l *level, at vec, linear bool) vec {
	slice := func(z int) vec {
		if z = address(z, l.depth, sm.address[2]); z == inBorder {
			return sm.border
		}
		return sm.filterSlice(l, z, at.x, at.y, linear)
	}
	z := mul(clamp(at.z, -farthest, farthest), float32(l.depth))
	if !linear {
		return slice(floor(z))
	}
	front := floor(z - 0.5)
	return slice(front).lerp(slice(front+1), z-0.5-float32(front))
}

func (sm *sampler) filterSlice(l *level, slice int, u, v float32, linear bool) vec {
	texels := l.texels[slice*l.width*l.height:]
	x, y := mul(u, float32(l.width)), mul(v, float32(l.height))
	if !linear {
		return *sm.texel(texels, l.width, address(floor(x), l.width, sm.address[0]), address(floor(y), l.height, sm.address[1]))
	}
	x, y = x-0.5, y-0.5
	left, top := floor(x), floor(y)
	x, y = x-float32(left), y-float32(top)
	if sm.address[0] == d3d9.TADDRESS_WRAP && sm.address[1] == d3d9.TADDRESS_WRAP && l.powerOfTwo() {
		left, top = left&(l.width-1), top&(l.height-1)
	}
	if uint(left) < uint(l.width-1) && uint(top) < uint(l.height-1) { // nearly always: no address mode matters
		upper, lower := (*[2]vec)(texels[top*l.width+left:]), (*[2]vec)(texels[(top+1)*l.width+left:])
		return bilinear(&upper[0], &upper[1], &lower[0], &lower[1], x, y)
	}
	left, right := address(left, l.width, sm.address[0]), address(left+1, l.width, sm.address[0])
	top, bottom := address(top, l.height, sm.address[1]), address(top+1, l.height, sm.address[1])
	return bilinear(sm.texel(texels, l.width, left, top), sm.texel(texels, l.width, right, top),
		sm.texel(texels, l.width, left, bottom), sm.texel(texels, l.width, right, bottom), x, y)
}

// bilinear goes a channel at a time, so that it needs few registers.
func bilinear(a, b, c, d *vec, x, y float32) vec {
	mix := func(a, b, c, d float32) float32 {
		upper := a + float32(x*(b-a))
		return upper + float32(y*(c+float32(x*(d-c))-upper))
	}
	return vec{mix(a.x, b.x, c.x, d.x), mix(a.y, b.y, c.y, d.y), mix(a.z, b.z, c.z, d.z), mix(a.w, b.w, c.w, d.w)}
}

func (l *level) powerOfTwo() bool { return l.width&(l.width-1)|l.height&(l.height-1) == 0 }

func (sm *sampler) texel(texels []vec, width, x, y int) *vec {
	if x|y == inBorder {
		return &sm.border
	}
	return &texels[y*width+x]
}

const inBorder = -1

// address brings a texel's index to within the texture, or returns inBorder.
func address(i, size int, mode d3d9.TextureAddress) int {
	if uint(i) < uint(size) {
		return i
	}
	return addressOutside(i, size, mode)
}

func addressOutside(i, size int, mode d3d9.TextureAddress) int {
	mirrored := max(i, -1-i)
	switch mode {
	case d3d9.TADDRESS_WRAP:
		return (i%size + size) % size
	case d3d9.TADDRESS_MIRROR:
		mirrored %= 2 * size
		return min(mirrored, 2*size-1-mirrored)
	case d3d9.TADDRESS_CLAMP:
		return min(max(i, 0), size-1)
	case d3d9.TADDRESS_MIRRORONCE:
		return min(mirrored, size-1)
	}
	return inBorder
}
