package lang

import "slices"

// These read what surrounds the calls in pasted C++.

var controlWords = []string{"else", "for", "while", "do", "switch", "return", "goto", "class", "typedef"}

// longestReceiver is how many tokens skipReceiver looks ahead.
const longestReceiver = 64

// skipReceiver passes over the likes of (*device)-> and <Renderer>::Get()->, if a call of the
// host's follows.
func (p *parser) skipReceiver() bool {
	ahead, depth := p.lexer, 0
	for range longestReceiver {
		tok := ahead.tok
		switch {
		case tok == '(' || tok == '[' || tok == '<':
			depth++
		case depth > 0 && (tok == ')' || tok == ']' || tok == '>'):
			depth--
		case depth == 0 && (tok == tokArrow || tok == '.'):
			ahead.next()
			if p.host.Has(ahead.text()) && ahead.following() == '(' {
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
	ahead.next()
	for ahead.accept('*') {
	}
	return ahead.tok == tokName
}

// declaration reads the likes of `const float a = 1, b;` and `D3DXVECTOR3 eye(0, 1, 2);`.
func (p *parser) declaration() {
	typeName := ""
	for more := true; more; more = p.accept(',') {
		name, at := "", p.at()
		for p.tok == tokName || p.tok == '*' || name == "" {
			if p.accept('*') {
				continue
			}
			if name != "" {
				typeName = extendType(typeName, name)
			}
			at = p.at()
			name = p.name()
		}
		var lengths []int64
		for p.tok == '[' {
			lengths = append(lengths, p.arrayLength())
		}
		v := p.initialValue(name, at)
		p.declared[name] = p.declaredType(typeName, lengths, v)
		if lengths == nil {
			v = p.convert(typeName, v)
		}
		p.assign(name, v)
	}
}

// initialValue reads what follows a declared name.
func (p *parser) initialValue(name string, at int32) Value {
	switch {
	case p.accept('=') || p.tok == '{':
		return p.expression()
	case p.tok == '(':
		if p.host.Has(name) {
			fail(at, "expected '->' or '=' before %s", name)
		}
		base := p.parseArguments()
		args := p.arguments[base:]
		p.arguments = p.arguments[:base]
		if len(args) == 1 {
			return args[0]
		}
		return p.listOf(args...)
	case p.variables[name].Kind == Object: // pasted code declares the texture that the script has made for it
		return p.variables[name]
	}
	v := p.listOf()
	v.text = name
	return v
}

// convert gives a value its declared type.
func (p *parser) convert(typeName string, v Value) Value {
	if t, ok := vectorTypes[typeName]; ok {
		return p.asVector(t, v)
	}
	if convert, ok := scalarTypes[typeName]; ok && (v.IsNumber() || v.isColor()) {
		return convert(v)
	}
	return v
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
		p.next()
		if p.byteAt(p.end) == '(' {
			fail(p.at(), "a #define cannot have parameters")
		}
		name := p.name()
		if p.start < end || p.tok != tokEnd && p.src[end-1] == '\\' {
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
	p.next()
	if !p.accept('(') || p.text() != "FAILED" && p.text() != "SUCCEEDED" {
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
