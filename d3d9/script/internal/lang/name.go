package lang

import (
	"maps"
	"slices"
	"strings"
)

// A reference is a variable, or a field of one, as far as it has been read.
type reference struct {
	start   int32
	root    string
	members []string
}

func (r reference) path() string { return strings.Join(r.members, ".") }

// named reads whatever starts with a name: a call after any receivers, an assignment, or a
// variable, field or constant.
func (p *parser) named(address bool) Value {
	at := p.at()
	name := p.name()
	if isMeasure(name) && (p.tok == '(' || p.tok == tokName) {
		return p.measure(name)
	}
	ref := reference{start: at, root: name}
	for {
		if len(ref.members) > MaxNesting {
			fail(ref.start, "the name has more than the limit of %d parts", MaxNesting)
		}
		switch p.tok {
		case '[': // an element of an array is a variable of its own
			if len(name) > longestName {
				fail(at, "the name has too many subscripts")
			}
			name += p.skipBrackets()
			if ref.members == nil {
				ref.root = name
			} else {
				ref.members[len(ref.members)-1] = name
			}
		case tokArrow, tokScope, '.':
			isNamespace := p.tok == tokScope && ref.members == nil && !p.knows(ref.root)
			p.next()
			at = p.at()
			name = p.name()
			if isNamespace {
				ref = reference{start: at, root: name}
			} else if p.tok != '(' {
				ref.members = append(ref.members, name)
			}
		case '(':
			if m, ok := macros[name]; ok {
				return p.expand(m, name, at)
			}
			if p.host.Has(name) {
				return p.hostCall(name, at, p.receiver(ref, at))
			}
			p.skipBrackets() // a call that finds the device
			if p.tok != tokArrow && p.tok != '.' {
				fail(at, "%s", unknown("call", name, p.host.Names(), maps.Keys(macros)))
			}
			ref.members = append(ref.members, name)
		case '<':
			return p.template(name)
		default:
			return p.variable(ref, address)
		}
	}
}

// receiver returns the value before the arrow of the call at an offset, if that is a plain variable.
func (p *parser) receiver(ref reference, call int32) Value {
	if call == ref.start || ref.members != nil {
		return Value{}
	}
	return p.variables[ref.root]
}

// template reads from the < of a receiver or of a cast such as static_cast<float>(x).
func (p *parser) template(name string) Value {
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
}

// variable ends a reference, and any assignment to it. After an &, or as a call's last argument,
// the name need not have a value yet.
func (p *parser) variable(ref reference, address bool) Value {
	if p.tok == '=' || precedence[p.tok] > 0 && p.byteAt(p.end) == '=' {
		return p.assignment(ref)
	}
	address = address && ref.members == nil
	mayBeUnset := address || p.tok == ')'
	v := Value{Kind: Undefined, text: ref.root}
	if !mayBeUnset || p.knows(ref.root) {
		v = p.lookUp(ref)
	}
	if address {
		v.name = ref.root
	}
	return v
}

func (p *parser) knows(name string) bool {
	if _, ok := constants[name]; ok {
		return true
	}
	_, ok := p.variables[name]
	return ok
}

func (p *parser) lookUp(ref reference) Value {
	v, ok := p.variables[ref.root]
	if !ok {
		v, ok = constants[ref.root]
	}
	if !ok {
		panic(mistake{at: ref.start, undefined: ref.root})
	}
	if v.Kind == Undefined {
		fail(ref.start, "%s was set one element at a time; write it as one list in braces", shorten(ref.root))
	}
	if ref.members == nil {
		v.at = ref.start
		return v
	}
	field, ok := v.field(ref.members)
	if !ok {
		fail(ref.start, "%s has had no field %s set by name", shorten(ref.root), shorten(ref.path()))
	}
	return field
}

// field returns a field that was set by name, or a member of a colour or a vector.
func (v Value) field(members []string) (_ Value, ok bool) {
	if v.Kind != List {
		return Value{}, false
	}
	member := v.memberIndex(members[0])
	if member >= 0 && len(members) == 1 {
		if member >= len(v.list.cells) {
			return float(0), true
		}
		return toFloat(v.list.item(member)), true
	}
	// The latest setting wins: light.Diffuse.r comes from itself or from light.Diffuse.
	for i, path := range slices.Backward(v.list.fields) {
		n := strings.Count(path, ".") + 1
		if n > len(members) || path != strings.Join(members[:n], ".") {
			continue
		}
		if n == len(members) {
			return v.list.item(i), true
		}
		return v.list.item(i).field(members[n:])
	}
	return Value{}, false
}

// assignment reads from an = or the likes of |= on.
func (p *parser) assignment(ref reference) Value {
	op := p.tok
	if op != '=' {
		p.next()
	}
	p.next()
	v := p.expression()
	if op != '=' {
		v = p.operate(op, p.lookUp(ref), v)
	}
	p.store(ref, v)
	return v
}

func (p *parser) store(ref reference, v Value) {
	if ref.members != nil {
		whole := p.lookUp(reference{start: ref.start, root: ref.root})
		v = p.withField(whole, ref.path(), v)
	}
	p.assign(ref.root, v)
}

func (p *parser) assign(name string, v Value) {
	if v.Kind == Undefined {
		v.Want("a value")
	}
	v.Called, v.name = false, ""
	p.variables[name] = v
	p.effect = true
	array, _, isElement := strings.Cut(name, "[")
	if isElement {
		p.variables[array] = Value{Kind: Undefined} // its list, if it had one, is out of date
	}
	if len(p.variables) > MaxNames {
		fail(p.at(), "the script has more than the limit of %d names", MaxNames)
	}
}
