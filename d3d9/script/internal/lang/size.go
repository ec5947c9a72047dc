package lang

import "math"

// A cType is what sizeof needs to know of a type.
type cType struct {
	bytes   int64
	scalars int64  // the numbers in its initialiser
	element *cType // of an array
}

const wordBytes = 4 // of each number in vertex data

var plainTypes = func() map[string]cType {
	all := map[string]cType{"D3DVERTEXELEMENT9": {bytes: 8, scalars: 6}}
	for bytes, names := range map[int64][]string{
		1: {"BYTE", "char", "uint8_t"},
		2: {"WORD", "short", "SHORT", "USHORT", "uint16_t"},
		4: {"DWORD", "D3DCOLOR", "UINT", "INT", "int", "unsigned", "long", "LONG", "BOOL", "uint32_t", "float", "FLOAT"},
	} {
		for _, name := range names {
			all[name] = cType{bytes: bytes, scalars: 1}
		}
	}
	for name, t := range vectorTypes {
		all[name] = words(len(t.members))
	}
	for name, n := range map[string]int{
		"D3DXMATRIX": matrixCells, "D3DXMATRIXA16": matrixCells, "D3DMATRIX": matrixCells,
		"D3DMATERIAL9": 17, "D3DLIGHT9": 26, "D3DVIEWPORT9": 6, "D3DRECT": 4, "RECT": 4,
	} {
		all[name] = words(n)
	}
	return all
}()

func words(n int) cType { return cType{bytes: wordBytes * int64(n), scalars: int64(n)} }

// arrayOf returns the zero cType, which stands for an unknown size, if the array would be absurdly large.
func arrayOf(element cType, count int64) cType {
	if count <= 0 || count > math.MaxInt32 || element.bytes > math.MaxInt32 {
		return cType{}
	}
	return cType{bytes: element.bytes * count, scalars: element.scalars * count, element: &element}
}

// typeOfData takes a value that has no declared type for vertex data.
func typeOfData(v Value) cType {
	switch {
	case v.IsNumber():
		return words(1)
	case v.Kind != List || v.list.fields != nil || v.list.size == 0:
		return cType{}
	}
	t := words(v.list.size - v.list.inner)
	t.element = new(typeOfData(v.list.item(0)))
	return t
}

// The lengths that an array's brackets may give in place of a number.
const (
	lengthLeftOut = 0
	lengthUnknown = -1
)

// arrayLength reads the brackets after a declared name. Pasted code may use a constant that the script lacks.
func (p *parser) arrayLength() int64 {
	if p.following() == ']' {
		p.skipBrackets()
		return lengthLeftOut
	}
	ahead := p.lexer
	for ahead.next(); ahead.tok != ']'; ahead.next() {
		known := ahead.tok == tokName && p.variables[ahead.text()].IsInteger()
		if !known && ahead.tok != tokLiteral && ahead.tok != '*' && ahead.tok != '+' && ahead.tok != '-' {
			p.skipBrackets()
			return lengthUnknown
		}
	}
	p.next()
	length := p.expression().int64()
	p.expect(']')
	return length
}

// declaredType works out a variable's type from the name of its elements' type, its brackets and its initial value.
func (p *parser) declaredType(typeName string, lengths []int64, initial Value) cType {
	t, known := p.types[typeName]
	if !known && len(lengths) == 1 && lengths[0] > 0 {
		data := typeOfData(initial)
		if data.element != nil && initial.list.inner > 0 {
			return arrayOf(*data.element, lengths[0])
		}
	}
	if !known {
		return typeOfData(initial)
	}
	for i := len(lengths) - 1; i >= 0; i-- {
		length := lengths[i]
		if length == lengthLeftOut {
			length = countElements(t, initial)
		}
		t = arrayOf(t, length)
	}
	return t
}

// countElements counts those of an array's initialiser. As in C, they may leave out their braces.
func countElements(element cType, initial Value) int64 {
	if initial.Kind != List || element.scalars == 0 {
		return 0
	}
	l := initial.list
	if len(l.others) == len(l.cells) {
		return int64(len(l.cells))
	}
	return (int64(l.size-l.inner) + element.scalars - 1) / element.scalars
}

// structure reads the struct of a vertex, for the sake of its size. Its fields are taken to be packed.
func (p *parser) structure() {
	p.next()
	at := p.at()
	name := p.name()
	var whole cType
	p.expect('{')
	for !p.accept('}') {
		each := p.sized()
		for more := true; more; more = p.accept(',') {
			p.name()
			count := int64(1)
			if p.accept('[') {
				count = int64(p.expression().Dword())
				p.expect(']')
			}
			whole.bytes += each.bytes * count
			whole.scalars += each.scalars * count
			if each.bytes > math.MaxUint16 || whole.bytes > math.MaxUint16 {
				fail(at, "the struct is too large for a vertex")
			}
		}
		p.expect(';')
	}
	p.types[name] = whole
}

// sized reads the name of a type or a variable, and returns the type.
func (p *parser) sized() cType {
	at := p.at()
	name := p.name()
	if name == "unsigned" && plainTypes[p.text()].scalars == 1 {
		name = p.name()
	}
	t, known := p.types[name]
	if !known {
		t, known = p.declared[name]
	}
	if !known {
		t = typeOfData(p.variables[name])
	}
	if t.bytes == 0 {
		fail(at, "the size of %s is not known; write the number of bytes", shorten(name))
	}
	return t
}

// operandOfSizeOf reads the likes of (Vertex), quad, (quad[0]) and (*quad).
func (p *parser) operandOfSizeOf() cType {
	bracketed := p.accept('(')
	at := p.at()
	pointer := p.accept('*')
	t := p.sized()
	if pointer {
		t = t.elementAt(at)
	}
	for p.tok == '[' {
		p.skipBrackets()
		t = t.elementAt(at)
	}
	if bracketed {
		p.expect(')')
	}
	return t
}

func (t cType) elementAt(at int32) cType {
	if t.element == nil || t.element.bytes == 0 {
		fail(at, "expected an array")
	}
	return *t.element
}

// measure reads what follows sizeof, or _countof or ARRAYSIZE, which count an array's elements.
func (p *parser) measure(operator string) Value {
	at := p.at()
	t := p.operandOfSizeOf()
	if operator == "sizeof" {
		return integer(Decimal, t.bytes)
	}
	return integer(Decimal, t.bytes/t.elementAt(at).bytes)
}

func isMeasure(name string) bool {
	return name == "sizeof" || name == "_countof" || name == "ARRAYSIZE"
}
