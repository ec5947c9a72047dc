package lang

import (
	"maps"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/go-gl/mathgl/mgl32"
)

// macro is a call that is worked out while the script is read.
type macro struct {
	arguments int
	evaluate  func(p *parser, args []Value) Value
	output    bool        // before those arguments comes an &name, which is assigned the result
	converts  *vectorType // that it constructs, and to which it converts a single argument
}

var macros = map[string]*macro{}

// Macros lists the calls that only give a value.
func Macros() []string { return slices.Sorted(maps.Keys(macros)) }

func define(arguments int, evaluate func(a []Value) Value, names ...string) {
	for _, name := range names {
		macros[name] = &macro{arguments: arguments, evaluate: func(_ *parser, a []Value) Value {
			return evaluate(a)
		}}
	}
}

func init() {
	defineHeaderMacros()
	defineMaths()
	defineMatrices()
	defineVectors()
	macros["AssembleShader"] = &macro{arguments: 1, evaluate: assembleShader}
	macros["D3DDECL_END"] = &macro{evaluate: func(p *parser, _ []Value) Value {
		return p.listOf(dword(0xff), dword(0), dword(uint32(d3d9.DECLTYPE_UNUSED)))
	}}
	macros["ZeroMemory"], macros["memset"] = zeroing, zeroing
}

// zeroing has its own way with its arguments, the last of which is a sizeof.
var zeroing = new(macro)

func defineHeaderMacros() {
	argb := func(a, r, g, b Value) Value {
		return dword(uint32(d3d9.ARGB(uint8(a.Int()), uint8(r.Int()), uint8(g.Int()), uint8(b.Int()))))
	}
	level := func(v Value) Value {
		return toInteger(Value{Kind: Float, at: v.at, bits: math.Float64bits(float64(v.Float() * 255))})
	}
	define(4, func(a []Value) Value { return argb(a[0], a[1], a[2], a[3]) }, "D3DCOLOR_ARGB")
	define(4, func(a []Value) Value { return argb(a[3], a[0], a[1], a[2]) }, "D3DCOLOR_RGBA")
	define(3, func(a []Value) Value { return argb(dword(0xff), a[0], a[1], a[2]) }, "D3DCOLOR_XRGB")
	define(4, func(a []Value) Value {
		return argb(level(a[3]), level(a[0]), level(a[1]), level(a[2]))
	}, "D3DCOLOR_COLORVALUE")
	define(1, func(a []Value) Value { return dword(uint32(d3d9.TS_WORLDMATRIX(a[0].Int()))) }, "D3DTS_WORLDMATRIX")
	for name, size := range map[string]func(int) d3d9.FVF{
		"D3DFVF_TEXCOORDSIZE1": d3d9.FVF_TEXCOORDSIZE1, "D3DFVF_TEXCOORDSIZE2": d3d9.FVF_TEXCOORDSIZE2,
		"D3DFVF_TEXCOORDSIZE3": d3d9.FVF_TEXCOORDSIZE3, "D3DFVF_TEXCOORDSIZE4": d3d9.FVF_TEXCOORDSIZE4,
	} {
		define(1, func(a []Value) Value {
			if a[0].Dword() > 7 {
				a[0].Fail("the coordinate sets are 0 to 7")
			}
			return dword(uint32(size(a[0].Int())))
		}, name)
	}
	define(4, func(a []Value) Value { return argb(a[3], a[2], a[1], a[0]) }, "MAKEFOURCC")
	define(1, func(a []Value) Value { return floatBits(toFloat(a[0])) }, "F2DW", "FtoDW")
	define(1, func(a []Value) Value { return a[0] }, "V", "V_RETURN", "TEXT", "_T")
	for _, name := range []string{"float", "FLOAT", "DWORD", "int"} {
		define(1, func(a []Value) Value { return scalarTypes[name](a[0]) }, name)
	}
}

func defineMaths() {
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "sqrtf": math.Sqrt, "sin": math.Sin, "sinf": math.Sin, "cos": math.Cos, "cosf": math.Cos,
		"tan": math.Tan, "tanf": math.Tan, "fabs": math.Abs, "fabsf": math.Abs,
		"D3DXToRadian": func(degrees float64) float64 { return degrees * (math.Pi / 180) },
	} {
		define(1, func(a []Value) Value { return float(f(a[0].Float64())) }, name)
	}
}

// defineMatrices gives each function twice: as Name(...), and as D3DX's D3DXMatrixName(&out, ...).
func defineMatrices() {
	matrix := func(name string, arguments int, build func(a []Value) mgl32.Mat4) {
		evaluate := func(p *parser, a []Value) Value { return p.matrix(p.at(), build(a)) }
		macros[name] = &macro{arguments: arguments, evaluate: evaluate}
		macros["D3DXMatrix"+name] = &macro{arguments: arguments, evaluate: evaluate, output: true}
	}
	matrix("Identity", 0, func([]Value) mgl32.Mat4 { return mgl32.Ident4() })
	for name, f := range map[string]func(float32) mgl32.Mat4{
		"RotationX": mgl32.HomogRotate3DX, "RotationY": mgl32.HomogRotate3DY, "RotationZ": mgl32.HomogRotate3DZ,
	} {
		matrix(name, 1, func(a []Value) mgl32.Mat4 { return f(a[0].Float()) })
	}
	for name, f := range map[string]func(x, y, z float32) mgl32.Mat4{
		"Translation": mgl32.Translate3D, "Scaling": mgl32.Scale3D, "RotationYawPitchRoll": d3dx.RotationYawPitchRoll,
	} {
		matrix(name, 3, func(a []Value) mgl32.Mat4 { return f(a[0].Float(), a[1].Float(), a[2].Float()) })
	}
	for name, f := range map[string]func(_, _, near, far float32) mgl32.Mat4{
		"PerspectiveFovLH": d3dx.PerspectiveFovLH, "OrthoLH": d3dx.OrthoLH,
	} {
		matrix(name, 4, func(a []Value) mgl32.Mat4 {
			return f(a[0].Float(), a[1].Float(), a[2].Float(), a[3].Float())
		})
	}
	for name, f := range map[string]func(left, right, bottom, top, near, far float32) mgl32.Mat4{
		"PerspectiveOffCenterLH": d3dx.PerspectiveOffCenterLH, "OrthoOffCenterLH": d3dx.OrthoOffCenterLH,
	} {
		matrix(name, 6, func(a []Value) mgl32.Mat4 {
			return f(a[0].Float(), a[1].Float(), a[2].Float(), a[3].Float(), a[4].Float(), a[5].Float())
		})
	}
	vector := Decode[mgl32.Vec3]
	matrix("LookAtLH", 3, func(a []Value) mgl32.Mat4 { return d3dx.LookAtLH(vector(a[0]), vector(a[1]), vector(a[2])) })
	matrix("RotationAxis", 2, func(a []Value) mgl32.Mat4 {
		return mgl32.HomogRotate3D(a[1].Float(), vector(a[0]).Normalize())
	})
	matrix("Multiply", 2, func(a []Value) mgl32.Mat4 { return d3dx.Multiply(a[0].Matrix(), a[1].Matrix()) })
	matrix("Transpose", 1, func(a []Value) mgl32.Mat4 { return a[0].Matrix().Transpose() })
}

func (p *parser) matrix(at int32, m mgl32.Mat4) Value { return p.floats(nil, at, m[:]) }

func (p *parser) expand(m *macro, name string, at int32) Value {
	if m == zeroing {
		return p.zero()
	}
	p.expect('(')
	var output reference
	extra := 0
	if m.output {
		output, extra = p.output(), 1
	}
	base := p.remainingArguments()
	args := p.arguments[base:]
	p.arguments = p.arguments[:base]
	if m.converts != nil && len(args) == 1 {
		return p.asVector(m.converts, args[0])
	}
	if len(args) != m.arguments {
		fail(at, "%s takes %s, not %d", name, Plural(m.arguments+extra, "argument"), len(args)+extra)
	}
	v := m.evaluate(p, args)
	if m.output {
		p.store(output, v)
	}
	return v
}

// output reads the first argument of a D3DX function: the likes of &world or (D3DXVECTOR3*)&light.Direction.
func (p *parser) output() reference {
	ref, isField := p.addressOfField()
	if !isField {
		v := p.expression()
		if !v.IsAddress() {
			v.Fail("expected &name, to hold the result")
		}
		ref = reference{start: v.at, root: v.name}
	}
	if p.tok != ')' {
		p.expect(',')
	}
	return ref
}

// addressOfField reads nothing unless it finds one.
func (p *parser) addressOfField() (ref reference, ok bool) {
	back := p.lexer
	if p.accept('(') {
		p.cast(')')
	}
	if p.accept('&') && p.tok == tokName && p.following() == '.' {
		ref.start = p.at()
		ref.root = p.name()
		for len(ref.members) < MaxNesting && p.accept('.') {
			ref.members = append(ref.members, p.name())
		}
		return ref, true
	}
	p.lexer = back
	return ref, false
}

// zero reads the arguments of ZeroMemory or memset, and empties the struct that the first names.
func (p *parser) zero() Value {
	ahead := p.lexer
	ahead.expect('(')
	ahead.expect('&')
	name, empty := ahead.name(), p.listOf()
	if p.variables[name].Kind == List {
		empty.list.class = p.variables[name].list.class
	}
	p.assign(name, empty)
	ahead.expect(',')
	p.skipBrackets()
	return Value{}
}
