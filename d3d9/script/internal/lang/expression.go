package lang

// precedence is C's, with the tightest binding highest.
var precedence = [256]uint8{
	'|': 1, '^': 2, '&': 3, tokShiftLeft: 4, tokShiftRight: 4, '+': 5, '-': 5, '*': 6, '/': 6, '%': 6,
}

func (p *parser) expression() Value { return p.binary(1) }

func (p *parser) binary(least uint8) Value {
	left := p.unary()
	for precedence[p.tok] >= least {
		op := p.tok
		p.next()
		at := left.at
		left = p.operate(op, left, p.binary(precedence[op]+1))
		left.at = at
	}
	return left
}

func (p *parser) unary() Value {
	if p.tok == tokLiteral {
		v := p.literal
		p.next()
		return v
	}
	at := p.at()
	p.depth++
	if p.depth > MaxNesting {
		fail(at, "the expression is nested more than the limit of %d deep", MaxNesting)
	}
	var v Value
	switch {
	case p.tok == tokName, (p.tok == '(' || p.tok == tokScope) && p.skipReceiver():
		v = p.named(false)
	case p.accept(tokScope):
		v = p.named(false)
	case p.accept('-'):
		v = p.negate(p.unary())
	case p.accept('~'):
		v = dword(^p.unary().Dword())
	case p.accept('+') || p.accept('*'):
		v = p.unary()
	case p.accept('&'):
		if p.tok == tokName {
			v = p.named(true)
		} else {
			v = p.unary()
		}
	case p.accept('{'):
		v = p.braces()
	case p.accept('('):
		convert := p.cast(')')
		if convert != nil {
			v = convert(p.unary())
		} else {
			v = p.expression()
			p.expect(')')
		}
	default:
		p.unexpected("a value")
	}
	p.depth--
	v.at = at
	return v
}

// braces reads a list or a struct, after its opening brace.
func (p *parser) braces() Value {
	v := p.listOf()
	l, isStruct := v.list, p.tok == '.'
	for p.tok != '}' {
		if isStruct {
			p.expect('.')
			path := p.name()
			for len(path) < longestName && p.accept('.') {
				path += "." + p.name()
			}
			p.expect('=')
			l.fields = append(l.fields, path)
			if len(l.fields) > maxFields {
				fail(p.at(), "no struct has so many fields")
			}
		}
		l.add(p.expression())
		if !p.accept(',') {
			break
		}
	}
	if !p.accept('}') {
		p.unexpected("',' or '}'")
	}
	return v
}

// parseArguments pushes a call's arguments, and returns where they start on the stack.
func (p *parser) parseArguments() int {
	p.expect('(')
	return p.remainingArguments()
}

func (p *parser) remainingArguments() int {
	base := len(p.arguments)
	for more := p.tok != ')'; more; more = p.accept(',') {
		v := p.expression()
		p.arguments = append(p.arguments, v)
		if len(p.arguments)-base > maxArguments {
			v.Fail("no call has so many arguments")
		}
	}
	if !p.accept(')') {
		p.unexpected("',' or ')'")
	}
	return base
}

// maxArguments is above those of a cube texture with every level.
const maxArguments = 128

func (p *parser) hostCall(name string, at int32, receiver Value) Value {
	place := p.locator.find(p.src, int(at))
	base := p.parseArguments()
	receiver.at = at
	p.call = Call{Name: name, Place: place, Receiver: receiver, Args: p.arguments[base:], at: at}
	v := p.host.Compile(&p.call)
	if p.call.Output.IsAddress() {
		p.assign(p.call.Output.name, v)
	}
	p.arguments, p.effect = p.arguments[:base], true
	return v
}
