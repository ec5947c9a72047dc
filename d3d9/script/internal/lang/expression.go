package lang

import (
	"maps"
	"slices"
	"strings"
)

// precedence is C's, with the tightest binding highest.
var precedence = [256]uint8{'|': 1, '^': 2, '&': 3, tokShiftLeft: 4, tokShiftRight: 4, '+': 5, '-': 5, '*': 6, '/': 6}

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
	if p.depth++; p.depth > MaxNesting {
		fail(at, "the expression is nested more than the limit of %d deep", MaxNesting)
	}
	var v Value
	switch {
	case p.tok == tokName, (p.tok == '(' || p.tok == tokScope) && p.skipReceiver():
		v = p.named(false)
	case p.accept('-'):
		v = negate(p.unary())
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
		if convert := p.cast(')'); convert != nil {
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
			if l.fields = append(l.fields, path); len(l.fields) > maxFields {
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

// named reads whatever starts with a name: a call after any receivers, an assignment, or a
// variable, field or constant. After an &, or as a call's last argument, the name need not have
// a value yet.
func (p *parser) named(address bool) Value {
	start, at := p.at(), p.at()
	root := p.name()
	name := root
	var members []string
	for {
		if len(members) > MaxNesting {
			fail(start, "the name has more than the limit of %d parts", MaxNesting)
		}
		switch p.tok {
		case '[': // an element of an array is a variable of its own
			if len(name) > longestName {
				fail(at, "the name has too many subscripts")
			}
			if name += p.skipBrackets(); members == nil {
				root = name
			} else {
				members[len(members)-1] = name
			}
		case tokArrow, tokScope, '.':
			p.next()
			at, name = p.at(), p.name()
			if p.tok != '(' {
				members = append(members, name)
			}
		case '(':
			if m := macros[name]; m != nil {
				return p.expand(m, name, at)
			}
			if p.host.Has(name) {
				var receiver Value
				if at != start && members == nil {
					receiver = p.variables[root]
				}
				return p.hostCall(name, at, receiver)
			}
			if name == "sizeof" {
				return p.sizeOf()
			}
			if p.skipBrackets(); p.tok != tokArrow && p.tok != '.' {
				fail(at, "%s", unknown("call", name, p.host.Names(), maps.Keys(macros)))
			}
			members = append(members, name)
		case '<':
			if p.skipReceiver() {
				return p.named(false)
			}
			if !strings.HasSuffix(name, "_cast") {
				p.unexpected("an operator")
			}
			p.next()
			convert := p.cast('>')
			if convert == nil {
				p.unexpected("a type")
			}
			return convert(p.unary())
		default:
			if p.tok == '=' || precedence[p.tok] > 0 && p.byteAt(p.end) == '=' {
				return p.assignment(root, strings.Join(members, "."), start)
			}
			v := Value{Kind: Undefined, text: root}
			if lenient := p.tok == ')' || address && members == nil; !lenient || p.knows(root) {
				v = p.lookUp(root, strings.Join(members, "."), start)
			}
			if address && members == nil {
				v.name = root
			}
			return v
		}
	}
}

func (p *parser) knows(name string) bool {
	if _, ok := constants[name]; ok {
		return true
	}
	_, ok := p.variables[name]
	return ok
}

func (p *parser) lookUp(name, path string, at int32) Value {
	v, ok := p.variables[name]
	if !ok {
		if v, ok = constants[name]; !ok {
			panic(mistake{at: at, undefined: name})
		}
	}
	if v.Kind == Undefined {
		fail(at, "%s was set one element at a time; write it as one list in braces", shorten(name))
	}
	if path == "" {
		v.at = at
		return v
	}
	if v.Kind == List {
		if i := slices.Index(v.list.fields, path); i >= 0 {
			return v.list.item(i)
		}
	}
	fail(at, "%s has had no field %s set by name", shorten(name), shorten(path))
	return v
}

// assignment reads from an = or the likes of |= on.
func (p *parser) assignment(name, path string, at int32) Value {
	op := p.tok
	if op != '=' {
		p.next()
	}
	p.next()
	v := p.expression()
	if op != '=' {
		v = p.operate(op, p.lookUp(name, path, at), v)
	}
	if path == "" {
		p.assign(name, v)
	} else {
		p.assign(name, p.withField(p.lookUp(name, "", at), path, v))
	}
	return v
}

// parseArguments pushes a call's arguments, and returns where they start on the stack.
func (p *parser) parseArguments() int {
	base := len(p.arguments)
	p.expect('(')
	for more := p.tok != ')'; more; more = p.accept(',') {
		v := p.expression()
		if p.arguments = append(p.arguments, v); len(p.arguments)-base > maxArguments {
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
