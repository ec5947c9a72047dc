package devicetest

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/randshader"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/go-gl/mathgl/mgl32"
)

var (
	infinity  = float32(math.Inf(1))
	oddFloats = []float32{infinity - infinity, infinity, -infinity, math.MaxFloat32, -math.MaxFloat32, 1e-42, 1e20, -1e9, 70000, 0, 0, 1}
	oddInts   = []int{-1, -9, 255, 256, 257, 1025, 1<<15 + 1, 1<<30 + 1, math.MaxInt32, math.MaxUint32 & math.MaxInt, math.MaxInt, math.MinInt, math.MaxInt/4 + 1}
)

func (c *caller) float() float32 {
	if c.choose(4) == 3 {
		return pick(c, oddFloats...)
	}
	return float32(c.choose(13)-4) / 4
}

// data is vertices, indices or texels. It takes few bytes of the input, however long it is.
func (c *caller) data() []byte {
	random := rand.New(rand.NewPCG(uint64(c.choose(256)), 0))
	words, scale, odd := make([]float32, pick(c, 400, 400, 400, 400, 100, 7, 0)), pick(c, 2, 2, 20, 1e7, 1e-44), pick(c, 0, 0.02, 0.2, 1)
	for i := range words {
		if words[i] = float32(scale * (random.Float64() - 0.3)); random.Float64() < odd {
			words[i] = oddFloats[random.IntN(len(oddFloats))]
		}
	}
	return d3d9.Bytes(words)
}

// shader returns the tokens of a valid one, or now and then of one with a token changed.
func (c *caller) shader(versions ...bytecode.Version) []uint32 {
	random := rand.New(rand.NewPCG(uint64(c.choose(256)), 0))
	tokens := made(d3dx.AssembleShader(randshader.New(random, pick(c, versions...), randshader.Options{})))
	if c.choose(8) == 7 {
		tokens[random.IntN(len(tokens))] ^= 1 << random.IntN(32)
	}
	return tokens
}

var (
	vertexVersions = []bytecode.Version{bytecode.VS11, bytecode.VS20, bytecode.VS30}
	pixelVersions  = []bytecode.Version{bytecode.PS11, bytecode.PS14, bytecode.PS20, bytecode.PS30}
)

// object returns a resource: mostly a recent one, but also nil, a zero value or another device's.
func (c *caller) object(kind reflect.Type) reflect.Value {
	switch c.choose(16) {
	case 14:
		return reflect.Zero(kind)
	case 15:
		if kind.Kind() == reflect.Interface {
			return reflect.ValueOf(pick[any](c, new(d3d9.Texture), new(d3d9.CubeTexture), (*d3d9.VolumeTexture)(nil)))
		}
		c.objects = append(c.objects, reflect.New(kind.Elem()))
	}
	suitable := slices.DeleteFunc(slices.Clone(c.objects), func(v reflect.Value) bool { return !v.Type().AssignableTo(kind) })
	if len(suitable) == 0 {
		return reflect.Zero(kind)
	}
	return suitable[len(suitable)-1-min(c.choose(len(suitable)), c.choose(len(suitable)))]
}

// special makes the arguments that would seldom mean anything if made field by field.
func (c *caller) special(kind reflect.Type) any {
	switch reflect.Zero(reflect.PointerTo(kind)).Interface().(type) {
	case *[]byte:
		return c.data()
	case *d3d9.Value:
		return pick[d3d9.Value](c, d3d9.DWORD(1), d3d9.DWORD(1), d3d9.DWORD(c.choose(4)), d3d9.DWORD(c.choose(27)), d3d9.DWORD(pick(c, oddInts...)),
			d3d9.DWORD(math.Float32bits(pick(c, oddFloats...))), d3d9.DWORD(c.choose(5)<<16|c.choose(2)<<8|c.choose(5)), d3d9.CULL_NONE)
	case *mgl32.Mat4:
		m := mgl32.Ident4()
		for range c.choose(4) {
			m[c.choose(16)] = c.float()
		}
		return m
	case *[256]d3d9.Color:
		return [256]d3d9.Color{d3d9.Color(c.choose(256))}
	case **image.NRGBA:
		return pick(c, image.NewNRGBA(image.Rect(0, 0, 8, 8)), nil, &image.NRGBA{Rect: image.Rect(0, 0, 8, 8), Stride: pick(c, oddInts...), Pix: c.data()})
	case *d3d9.Config:
		return d3d9.Config{
			Width: c.choose(12), Height: 8, Format: pick(c, 0, d3d9.FMT_R5G6B5, d3d9.FMT_G16R16F, d3d9.FMT_L8), NoDepthBuffer: c.choose(4) == 3,
			MultiSample: d3d9.MultisampleType(pick(c, 0, 0, 1, 4, 5)), Profile: pick(c, caps.Profiles()...),
		}
	case *d3d9.Rect:
		if x, y := c.choose(5), c.choose(5); c.choose(4) != 3 {
			return rect(x, y, x+c.choose(6), y+c.choose(6))
		}
	case *d3d9.VertexElement:
		if c.choose(8) != 7 {
			return d3d9.VertexElement{Stream: pick(c, 0, 0, 1), Offset: 4 * c.choose(8), Type: d3d9.DeclType(c.choose(17)),
				Usage: d3d9.DeclUsage(pick(c, 0, 0, 9, 1, 2, 3, 4, 5, 10)), UsageIndex: pick(c, 0, 0, 1)}
		}
	}
	return nil
}

// invent makes a value of any type that the API takes.
func (c *caller) invent(kind reflect.Type) reflect.Value {
	if v := c.special(kind); v != nil {
		return reflect.ValueOf(v)
	}
	v := reflect.New(kind).Elem()
	switch kind.Kind() {
	case reflect.Bool:
		v.SetBool(c.choose(3) != 0)
	case reflect.Int32:
		v.SetInt(int64(pick[int32](c, 0, 1, 2, 3, 255, -1, math.MaxInt32, math.MinInt32)))
	case reflect.Int:
		if v.SetInt(int64(min(c.choose(10), c.choose(10)))); c.choose(12) == 11 {
			v.SetInt(int64(pick(c, oddInts...)))
		}
	case reflect.Float32:
		v.SetFloat(float64(c.float()))
	case reflect.Uint32:
		v.SetUint(uint64(c.constant(kind.Name())))
	case reflect.Slice:
		for range c.choose(5) {
			v = reflect.Append(v, c.invent(kind.Elem()))
		}
	case reflect.Array:
		for i := range v.Len() {
			v.Index(i).Set(c.invent(kind.Elem()))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			field.Set(c.invent(field.Type()))
		}
	case reflect.Pointer, reflect.Interface:
		if kind.NumMethod() > 0 {
			return c.object(kind)
		}
		if c.choose(2) == 1 {
			v = reflect.New(kind.Elem())
			v.Elem().Set(c.invent(kind.Elem()))
		}
	default:
		c.fail("cannot invent a " + kind.String())
	}
	return v
}

// constant returns a value of an enum or some of a set of flags, and now and then neither.
func (c *caller) constant(typeName string) (value uint32) {
	at := slices.IndexFunc(names.All, func(t *names.Type) bool { return t.Name == typeName })
	switch {
	case at < 0 || c.choose(16) == 15:
		return uint32(pick(c, oddInts...))
	case !names.All[at].Flags:
		return pick(c, names.All[at].Constants...).Value
	}
	for range c.choose(3) {
		value |= pick(c, names.All[at].Constants...).Value
	}
	return value
}
