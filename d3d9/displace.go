package d3d9

import (
	"math"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/internal/tessellate"
	"github.com/go-gl/mathgl/mgl32"
)

// displace fills an element of each generated vertex from the displacement map. The element's
// first place is samples[0], and the others are stride apart.
func (d *Device) displace(samples []mgl32.Vec4, stride, patchVertices int) error {
	s := &d.state
	m, err := d.displacementMap()
	if err != nil {
		return err
	}
	offset := uint32(m.states[SAMP_DMAPOFFSET])
	for at := 0; at < len(samples); at += stride {
		switch {
		case m.texels == nil:
			samples[at] = mgl32.Vec4{3: 1}
		case s.declaration.lookup.Method == DECLMETHOD_LOOKUPPRESAMPLED:
			samples[at] = m.texel(tessellate.PresampledTexel(at/stride%patchVertices, offset, m.width, m.height))
		default:
			samples[at] = m.lookUp(samples[at][0], samples[at][1])
		}
	}
	return nil
}

// heightMap is the level of the displacement map that is read, with its sampler's states.
type heightMap struct {
	texels        []pixel.RGBA // nil if there is no map
	width, height int
	states        *driver.SamplerTable
}

func (d *Device) displacementMap() (heightMap, error) {
	s := &d.state
	m := heightMap{states: &s.Sampler[driver.DisplacementSampler]}
	t := s.textures[driver.DisplacementSampler]
	if t == nil {
		return m, nil
	}
	if t.spec.kind != RTYPE_TEXTURE || t.storage.Role == driver.DepthTarget {
		return m, invalid("the displacement map must be a 2D texture of colours")
	}
	m.width, m.height = t.spec.width, t.spec.height
	if t.heights == nil || t.storage.Role != driver.Plain || t.storage.Reading == driver.ThroughPalette {
		contents, err := t.surfaces[0].contents()
		if err != nil {
			return m, err
		}
		if t.heights == nil {
			t.heights = make([]pixel.RGBA, contents.Texels())
		}
		contents.Decode(t.heights, d.palettes[s.palette])
	}
	m.texels = t.heights
	return m, nil
}

func (m *heightMap) texel(x, y int) mgl32.Vec4 {
	c := m.states[SAMP_BORDERCOLOR].Color()
	x, insideX := addressTexel(x, m.width, TextureAddress(m.states[SAMP_ADDRESSU]))
	y, insideY := addressTexel(y, m.height, TextureAddress(m.states[SAMP_ADDRESSV]))
	if insideX && insideY {
		c = m.texels[y*m.width+x]
	}
	return mgl32.Vec4{c.R, c.G, c.B, c.A}
}

func (m *heightMap) lookUp(u, v float32) mgl32.Vec4 {
	x, y := inTexels(u, m.width), inTexels(v, m.height)
	if TextureFilter(m.states[SAMP_MAGFILTER]) <= TEXF_POINT {
		return m.texel(int(math.Floor(x)), int(math.Floor(y)))
	}
	left, top := math.Floor(x-0.5), math.Floor(y-0.5)
	across, down := float32(x-0.5-left), float32(y-0.5-top)
	row := func(y int) mgl32.Vec4 { return mix(m.texel(int(left), y), m.texel(int(left)+1, y), across) }
	return mix(row(int(top)), row(int(top)+1), down)
}

// inTexels scales a coordinate, and keeps it within an int32.
func inTexels(coordinate float32, size int) float64 {
	const farthest = 1 << 30
	scaled := float64(float64(coordinate) * float64(size))
	if math.Abs(scaled) < farthest {
		return scaled
	}
	return 0
}

func mix(a, b mgl32.Vec4, t float32) mgl32.Vec4 {
	for i := range a {
		a[i] += float32(t * (b[i] - a[i]))
	}
	return a
}

// addressTexel brings a texel's index to within the map, unless it lies in the border.
func addressTexel(i, size int, mode TextureAddress) (index int, inside bool) {
	mirrored := max(i, -1-i)
	switch mode {
	case TADDRESS_WRAP:
		return (i%size + size) % size, true
	case TADDRESS_MIRROR:
		mirrored %= 2 * size
		return min(mirrored, 2*size-1-mirrored), true
	case TADDRESS_CLAMP:
		return min(max(i, 0), size-1), true
	case TADDRESS_MIRRORONCE:
		return min(mirrored, size-1), true
	}
	return i, i >= 0 && i < size
}
