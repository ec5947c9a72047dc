package lang

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Version is the newest version of the format.
const Version = 1

// The limits of the language.
const (
	MaxSourceBytes = 256 << 20
	MaxNesting     = 64       // of brackets, operators and lists
	MaxListValues  = 32 << 20 // in one list and the lists in it
	MaxExpansion   = 8 << 20  // values that names may add to those that are written out
)

// Host gives meaning to the calls that the language does not work out itself.
type Host interface {
	// Has reports whether there is such a call, and Names lists them.
	Has(name string) bool
	Names() iter.Seq[string]
	// Compile is given each call in the order in which they are to run. It must not keep c.
	Compile(c *Call) Value
	// EndStatement follows each statement's calls.
	EndStatement(statement Value)
}

// Call is a call with its arguments worked out.
type Call struct {
	Name     string
	Place    Place
	Receiver Value // what stood before the arrow, if that has a value
	Args     []Value
	// Output, which the host may set to an argument of the form &name, is assigned the result.
	Output Value
	at     int32
}

// Fail stops the parser with a mistake at the call.
func (c *Call) Fail(format string, args ...any) { fail(c.at, format, args...) }

// Error is a mistake in a script.
type Error struct {
	Place   Place
	Message string
}

type parser struct {
	lexer
	host      Host
	variables map[string]Value
	arguments []Value // a stack, for the calls that are open
	call      Call
	depth     int
	effect    bool // the statement has called or assigned
	budget    budget
	locator   locator
}

// Run reads a script, in which the given names already have values. It stops at the first mistake.
func Run(src []byte, host Host, predefined map[string]Value) (failure *Error) {
	if message := checkText(src); message != "" {
		return &Error{Place{1, 1}, message}
	}
	text := strings.TrimPrefix(string(src), "\ufeff")
	p := &parser{lexer: lexer{src: text}, host: host, variables: map[string]Value{}, budget: budget{len(text) + MaxExpansion}}
	maps.Copy(p.variables, predefined)
	defer func() {
		switch r := recover().(type) {
		case nil:
		case mistake:
			if r.undefined != "" {
				r.message = unknown("name", r.undefined, maps.Keys(p.variables), maps.Keys(constants))
			}
			failure = &Error{p.locator.find(text, int(r.at)), r.message}
		default:
			panic(r)
		}
	}()
	for p.next(); p.tok != tokEnd; {
		p.statement()
	}
	return nil
}

// TooLarge is the message for a script past MaxSourceBytes.
var TooLarge = fmt.Sprintf("the script is larger than the limit of %d MiB", MaxSourceBytes>>20)

func checkText(src []byte) (problem string) {
	switch head := string(src[:min(len(src), 4)]); {
	case len(src) > MaxSourceBytes:
		return TooLarge
	case head == "\xff\xfe\x00\x00" || head == "\x00\x00\xfe\xff":
		return "the script is UTF-32; save it as UTF-8"
	case strings.HasPrefix(head, "\xff\xfe") || strings.HasPrefix(head, "\xfe\xff"),
		len(head) == 4 && (head[0] == 0) != (head[1] == 0) && (head[0] == 0) == (head[2] == 0) && (head[1] == 0) == (head[3] == 0):
		return "the script is UTF-16; save it as UTF-8"
	}
	return ""
}

var controlWords = []string{"if", "else", "for", "while", "do", "switch", "return", "goto", "struct", "class", "typedef"}

func (p *parser) statement() {
	start := Value{at: p.at()}
	switch {
	case p.accept(';'):
		return
	case p.tok == '#':
		p.directive()
		p.host.EndStatement(start)
		return
	case p.tok == tokName && p.declares():
		p.declaration()
	default:
		p.skipBracketedReceiver()
		p.effect = false
		if p.expression(); !p.effect {
			start.Fail("expected a call or an assignment")
		}
	}
	p.host.EndStatement(start)
	if p.tok != tokEnd && p.tok != ';' {
		p.start = len(strings.TrimRight(p.src[:p.start], " \t\r\n")) // where it is missing, which may be a line up
		fail(p.at(), "expected ';' before '%s'", shorten(strings.TrimSpace(p.text())))
	}
}

// skipBracketedReceiver passes over the likes of (*device)-> at the start of a statement.
func (p *parser) skipBracketedReceiver() {
	if p.tok != '(' {
		return
	}
	back := p.lexer
	if p.skipBrackets(); !p.accept(tokArrow) && !p.accept('.') {
		p.lexer = back
	}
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
				}
				at, name = p.at(), p.name()
			}
		}
		for p.tok == '[' {
			p.skipBrackets()
		}
		v := p.listOf()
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

// directive takes #define for an assignment, and passes over #include and #pragma.
func (p *parser) directive() {
	end := p.lineEnd(p.start)
	for end < len(p.src) && p.src[end-1] == '\\' {
		if strings.HasPrefix(p.src[end:], "\r\n") {
			end++
		}
		end = p.lineEnd(end + 1)
	}
	whole, at := p.src, p.at()
	p.src = whole[:end]
	p.next()
	switch word := p.text(); word {
	case "include", "pragma":
	case "define":
		p.next()
		if p.byteAt(p.end) == '(' {
			fail(p.at(), "a #define cannot have parameters")
		}
		if name := p.name(); p.tok != tokEnd {
			p.assign(name, p.expression())
		}
		if p.tok != tokEnd {
			p.unexpected("the end of the line")
		}
	default:
		fail(at, "the only directives are #define, #include and #pragma")
	}
	p.src, p.end = whole, end
	p.next()
}

func (p *parser) assign(name string, v Value) {
	if v.Kind == Undefined {
		v.Want("a value")
	}
	v.Called, v.name = false, ""
	p.variables[name], p.effect = v, true
}
