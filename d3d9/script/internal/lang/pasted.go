package lang

import (
	"math"
	"slices"
)

// These read what surrounds the calls in pasted C++.

var controlWords = []string{"else", "for", "while", "do", "switch", "return", "goto", "class", "typedef"}

// longestReceiver is how many tokens skipReceiver looks ahead.
const longestReceiver = 64

// skipReceiver passes over the likes of (*device)-> and <Renderer>::Get()->, if a call of the
// host's follows.
func (p *parser) skipReceiver() bool {
	ahead, depth := p.lexer, 0
	for range longestReceiver {
		switch tok := ahead.tok; {
		case tok == '(' || tok == '[' || tok == '<':
			depth++
		case depth > 0 && (tok == ')' || tok == ']' || tok == '>'):
			depth--
		case depth == 0 && (tok == tokArrow || tok == '.'):
			if ahead.next(); p.host.Has(ahead.text()) && ahead.following() == '(' {
				p.lexer = ahead
				return true
			}
		case tok == ';' || tok == tokEnd || depth == 0 && tok != tokName && tok != tokScope:
			return false
		}
		ahead.next()
	}
	return false
}

// declares reports whether the statement starts with a type, as two names in a row show.
func (p *parser) declares() bool {
	if slices.Contains(controlWords, p.text()) {
		fail(p.at(), "a script has calls and assignments only, and no %q", p.text())
	}
	if p.byteAt(p.end) == '(' {
		return false
	}
	ahead := p.lexer
	for ahead.next(); ahead.accept('*'); {
	}
	return ahead.tok == tokName
}

// declaration reads the likes of `const float a = 1, b;` and `D3DXVECTOR3 eye(0, 1, 2);`.
func (p *parser) declaration() {
	var convert func(Value) Value
	for more := true; more; more = p.accept(',') {
		name, at := "", p.at()
		for p.tok == tokName || p.tok == '*' || name == "" {
			if !p.accept('*') {
				if c := scalarTypes[name]; c != nil {
					convert = c
				} else if name == "D3DXCOLOR" {
					convert = p.colorValue
				}
				at, name = p.at(), p.name()
			}
		}
		for p.tok == '[' {
			p.skipBrackets()
		}
		v := p.listOf()
		v.text = name
		switch old := p.variables[name]; {
		case p.accept('=') || p.tok == '{':
			v = p.expression()
		case p.tok == '(':
			if p.host.Has(name) {
				fail(at, "expected '->' or '=' before %s", name)
			}
			base := p.parseArguments()
			if args := p.arguments[base:]; len(args) == 1 {
				v = args[0]
			} else {
				v = p.listOf(args...)
			}
			p.arguments = p.arguments[:base]
		case old.Kind == Object: // pasted code declares the texture that the script has made for it
			v = old
		}
		if convert != nil && v.IsNumber() {
			v = convert(v)
		}
		p.assign(name, v)
	}
}

// colorValue unpacks a D3DCOLOR into red, green, blue and alpha.
func (p *parser) colorValue(packed Value) Value {
	channel := func(shift int) Value { return float(float64(packed.Dword()>>shift&0xff) / 255) }
	return p.listOf(channel(16), channel(8), channel(0), channel(24))
}

// directive takes #define for an assignment, and passes over #include and #pragma.
func (p *parser) directive() {
	at, end := p.at(), p.lineEnd(p.start)
	p.next()
	switch p.text() {
	case "include", "pragma":
		p.end = max(p.end, end)
		p.next()
	case "define":
		if p.next(); p.byteAt(p.end) == '(' {
			fail(p.at(), "a #define cannot have parameters")
		}
		if name := p.name(); p.start < end || p.tok != tokEnd && p.src[end-1] == '\\' {
			p.assign(name, p.expression())
		}
	default:
		fail(at, "the only directives are #define, #include and #pragma")
	}
}

// errorCheck reads `if (SUCCEEDED(call))`, or `if (FAILED(call)) handler`. The handler is passed
// over, since the player reports each failure itself.
func (p *parser) errorCheck() {
	at := p.at()
	if p.next(); !p.accept('(') || p.text() != "FAILED" && p.text() != "SUCCEEDED" {
		fail(at, "the only conditions in a script are if (FAILED(call)) and if (SUCCEEDED(call))")
	}
	condition := p.name()
	p.expect('(')
	p.expression()
	p.expect(')')
	p.expect(')')
	if condition == "SUCCEEDED" {
		return
	}
	if p.tok == '{' {
		p.skipBrackets()
		return
	}
	for p.tok != tokEnd && !p.accept(';') {
		p.next()
	}
}

var plainSizes = map[string]int64{
	"BYTE": 1, "WORD": 2, "short": 2, "SHORT": 2, "DWORD": 4, "D3DCOLOR": 4, "UINT": 4, "int": 4, "float": 4, "FLOAT": 4,
	"D3DXVECTOR2": 8, "D3DXVECTOR3": 12, "D3DVECTOR": 12, "D3DXVECTOR4": 16, "D3DXCOLOR": 16,
}

func (p *parser) typeSize() int64 {
	at, name := p.at(), p.name()
	if p.sizes[name] == 0 {
		fail(at, "the size of %s is not known; write the number of bytes", shorten(name))
	}
	return p.sizes[name]
}

// structure reads the struct of a vertex, for the sake of its size. Its fields are taken to be packed.
func (p *parser) structure() {
	p.next()
	at, name := p.at(), p.name()
	var size int64
	for p.expect('{'); !p.accept('}'); p.expect(';') {
		each := p.typeSize()
		for more := true; more; more = p.accept(',') {
			count := 1
			if p.name(); p.accept('[') {
				count = int(p.expression().Dword())
				p.expect(']')
			}
			if size += each * int64(count); size > math.MaxUint16 {
				fail(at, "the struct is too large for a vertex")
			}
		}
	}
	p.sizes[name] = size
}

func (p *parser) sizeOf() Value {
	p.expect('(')
	size := p.typeSize()
	p.expect(')')
	return integer(Decimal, size)
}
