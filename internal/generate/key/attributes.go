package key

import (
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Locations is how many attributes are left for the parts of a vertex. OpenGL promises one more,
// which says what draw the vertex belongs to.
const Locations = 15

// Attributes says which input each location holds.
type Attributes [Locations]driver.Input

// NoInput is at a location that is not used.
const NoInput = driver.Inputs

// The locations that the general program relies on. Those before are numbered like their inputs.
const (
	WeightsLocation = int(driver.BlendWeights) // or the second position
	IndicesLocation = int(driver.BlendIndices) // or the second normal
	CoordsLocation  = IndicesLocation + 1      // the first of eight
)

// InputSet has a bit for each driver.Input.
type InputSet uint32

// Has reports whether an input is in the set.
func (s InputSet) Has(in driver.Input) bool { return s>>in&1 != 0 }

// Len returns how many there are.
func (s InputSet) Len() int { return bits.OnesCount32(uint32(s)) }

// All yields them in order.
func (s InputSet) All(yield func(driver.Input) bool) {
	for ; s != 0; s &= s - 1 {
		if !yield(driver.Input(bits.TrailingZeros32(uint32(s)))) {
			return
		}
	}
}

func (s *InputSet) addIf(read bool, in driver.Input) {
	if read {
		*s |= 1 << in
	}
}

// LocationSet has a bit for each location.
type LocationSet uint16

// Has reports whether a location is in the set.
func (s LocationSet) Has(location int) bool { return s>>location&1 != 0 }

const usualColors LocationSet = 1<<driver.Diffuse | 1<<driver.Specular

// Reads returns the inputs that the program reads. Vertices have them all.
func (v *Vertex) Reads() InputSet {
	if v.Shader != "" {
		return v.Present
	}
	read := InputSet(1 << driver.Position)
	material := v.MaterialSources[:]
	read.addIf(v.Normal, driver.Normal)
	read.addIf(v.Diffuse == VertexColor || slices.Contains(material, uint8(d3d9.MCS_COLOR1)), driver.Diffuse)
	read.addIf(v.Specular == VertexColor || slices.Contains(material, uint8(d3d9.MCS_COLOR2)), driver.Specular)
	read.addIf(v.Fog == FogFromSpecular, driver.Specular)
	read.addIf(v.PointSize, driver.PointSize)
	read.addIf(v.Weights > 0, driver.BlendWeights)
	read.addIf(v.Indices != InOrder, driver.BlendIndices)
	read.addIf(v.TweenPosition, driver.Position2)
	read.addIf(v.TweenNormal, driver.Normal2)
	for _, coords := range v.Coords {
		read.addIf(coords.Generator == PassThrough && coords.Size != 0, driver.TexCoord0+driver.Input(coords.Set))
	}
	return read
}

// Attributes gives each input that is read a location, and reports whether they all fit. Fixed
// function also lists inputs that it does not read, so that a change of program seldom moves any.
func (v *Vertex) Attributes() (a Attributes, fit bool) {
	read := v.Reads()
	if v.Shader != "" {
		return shaderAttributes(read), read.Len() <= Locations
	}
	for location := range CoordsLocation {
		a[location] = driver.Input(location)
	}
	if v.TweenPosition || v.TweenNormal {
		a[WeightsLocation], a[IndicesLocation] = driver.Position2, driver.Normal2
	}
	sets := a[CoordsLocation:]
	for i := range sets {
		sets[i] = driver.TexCoord0 + driver.Input(i)
	}
	for in := driver.TexCoord0 + driver.Input(len(sets)); in < driver.Inputs; in++ {
		if !read.Has(in) {
			continue
		}
		spare := slices.IndexFunc(sets, func(other driver.Input) bool { return !read.Has(other) })
		if spare < 0 {
			return a, false
		}
		sets[spare] = in
	}
	return a, true
}

func shaderAttributes(read InputSet) (a Attributes) {
	inputs := slices.Collect(read.All)
	for location := range a {
		a[location] = NoInput
	}
	copy(a[:], inputs)
	return a
}

func (v *Vertex) chooseConversions(c *Choices) {
	attributes, _ := v.Attributes()
	read := v.Reads()
	if c.target.WebGL && v.Shader == "" {
		v.Swapped = usualColors // even if they are not read, so that most keys have the same stand-in
	}
	for location, in := range attributes {
		if !read.Has(in) {
			continue
		}
		v.Swapped &^= 1 << location
		switch c.layout.Elements[in].Type {
		case driver.UDec3, driver.Dec3N:
			v.TenBit |= 1 << location
		case driver.Color:
			if c.target.WebGL {
				v.Swapped |= 1 << location
			}
		}
	}
}
