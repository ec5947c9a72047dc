package lang

import (
	"cmp"
	"math"
	"strings"
)

func (p *parser) negate(v Value) Value {
	switch {
	case v.IsInteger():
		return integer(v.Kind, -v.int64())
	case v.Kind == List:
		return p.scale('*', v, -1)
	}
	return float(-v.Float64())
}

func (p *parser) operate(op token, a, b Value) Value {
	kind := max(a.Kind, b.Kind) // of integers, a Dword wins
	switch {
	case precedence[op] < precedence['+']:
		return integer(Dword, bitwise(op, a.int64(), b.int64()))
	case a.Kind == List || b.Kind == List:
		return p.operateOnLists(op, a, b)
	case op != '%' && (!a.IsInteger() || !b.IsInteger()):
		return float(calculate(op, a.Float64(), b.Float64()))
	case (op == '/' || op == '%') && b.IsNull():
		b.Fail("division by zero")
	case op == '%':
		return integer(kind, a.int64()%b.int64())
	}
	return integer(kind, calculate(op, a.int64(), b.int64()))
}

func calculate[T int64 | float32 | float64](op token, a, b T) T {
	switch op {
	case '+':
		return a + b
	case '-':
		return a - b
	case '*':
		return a * b
	}
	return a / b
}

func bitwise(op token, a, b int64) int64 {
	switch op {
	case '|':
		return a | b
	case '^':
		return a ^ b
	case '&':
		return a & b
	case tokShiftLeft:
		return a << uint64(b)
	}
	return a >> uint64(b)
}

func same(v Value) Value { return v }

func toFloat(v Value) Value { return float(float64(v.Float())) }

// toInteger drops a float's fraction, as C does.
func toInteger(v Value) Value {
	if v.Kind != Float {
		return v
	}
	f := v.Float64()
	if !(math.Abs(f) <= math.MaxUint32) {
		v.Fail("%v does not fit in an integer", f)
	}
	return integer(Decimal, int64(f))
}

func toDword(v Value) Value { return integer(Dword, toInteger(v).int64()) }

// toNarrow keeps an integer's low bits, as C does.
func toNarrow[T int8 | uint8 | int16 | uint16](v Value) Value {
	v = toInteger(v)
	if !v.IsInteger() {
		return v
	}
	return integer(v.Kind, int64(T(v.int64())))
}

func toBool(v Value) Value {
	if v.Float64() == 0 {
		return integer(Decimal, 0)
	}
	return integer(Decimal, 1)
}

// floatBits is what reading a float through a DWORD pointer gives.
func floatBits(v Value) Value {
	if v.Kind != Float {
		return v
	}
	return dword(math.Float32bits(v.Float()))
}

var scalarTypes = map[string]func(Value) Value{
	"float": toFloat, "FLOAT": toFloat, "double": func(v Value) Value { return float(v.Float64()) },
	"DWORD": toDword, "D3DCOLOR": toDword, "uint32_t": toDword,
	"int": toInteger, "INT": toInteger, "UINT": toInteger, "unsigned": toInteger, "long": toInteger, "LONG": toInteger,
	"short": toNarrow[int16], "SHORT": toNarrow[int16],
	"WORD": toNarrow[uint16], "USHORT": toNarrow[uint16], "uint16_t": toNarrow[uint16],
	"char": toNarrow[int8], "BYTE": toNarrow[uint8], "uint8_t": toNarrow[uint8],
	"BOOL": toInteger, "bool": toBool,
}

var compoundTypes = map[[2]string]string{
	{"unsigned", "char"}: "BYTE", {"unsigned", "short"}: "WORD", {"short", "int"}: "short", {"WORD", "int"}: "WORD",
}

// extendType returns the name of a type that has one more word. Of most types, only the last word counts.
func extendType(name, word string) string {
	if word == "const" {
		return name
	}
	return cmp.Or(compoundTypes[[2]string{name, word}], word)
}

// cast reads a type and its closing bracket, and returns the conversion to it. It returns nil,
// having read nothing, if there is no type here.
func (p *parser) cast(closer token) func(Value) Value {
	back := p.lexer
	var name string
	for p.tok == tokName {
		name = extendType(name, p.name())
	}
	pointer := strings.HasPrefix(name, "LP")
	for name != "" && (p.accept('*') || p.accept('&')) {
		pointer = true
	}
	convert := scalarTypes[name]
	closed := name != "" && !p.knows(name) && p.accept(closer)
	switch {
	case !closed:
	case pointer && (strings.HasSuffix(name, "DWORD") || name == "uint32_t" || name == "int" || name == "UINT"):
		return floatBits
	case pointer:
		return same
	case convert != nil:
		return convert
	case vectorTypes[name] != nil:
		return func(v Value) Value { return p.asVector(vectorTypes[name], v) }
	case closer == '>' || p.tok == tokName || p.tok == tokLiteral || p.tok == '(': // an enum
		return same
	}
	p.lexer = back
	return nil
}
