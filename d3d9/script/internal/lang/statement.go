package lang

import (
	"iter"
	"maps"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Version is the newest version of the format.
const Version = 1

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
	types     map[string]cType
	declared  map[string]cType // the types of variables
	arguments []Value          // a stack, for the calls that are open
	call      Call
	depth     int
	blocks    int  // that are open
	effect    bool // the statement has called or assigned
	budget    budget
	locator   locator
}

// Run reads a script, in which the given names already have values. It stops at the first mistake.
func Run(src []byte, host Host, predefined map[string]Value) (failure *Error) {
	start := Place{1, 1}
	problem := checkLimits(src)
	if problem != "" {
		return &Error{start, problem}
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(src))
	if err != nil {
		return &Error{start, err.Error()}
	}
	p := &parser{
		lexer: lexer{src: text}, host: host,
		variables: map[string]Value{}, types: maps.Clone(plainTypes), declared: map[string]cType{},
	}
	p.budget = budget{values: len(text) + MaxExpansion, lists: MaxBrackets}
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
		first := Value{at: p.at()}
		p.statement()
		p.host.EndStatement(first)
	}
	if p.blocks > 0 {
		p.unexpected("'}'")
	}
	return nil
}

func (p *parser) statement() {
	at := p.at()
	switch {
	case p.accept(';'):
		return
	case p.accept('{'):
		p.blocks++
		return
	case p.blocks > 0 && p.accept('}'):
		p.blocks--
		return
	case p.tok == '#':
		p.directive()
		return
	case p.text() == "if":
		p.errorCheck()
		return
	case p.text() == "struct":
		p.structure()
	case p.tok == tokName && p.declares():
		p.declaration()
	default:
		p.effect = false
		p.expression()
		if !p.effect {
			fail(at, "expected a call or an assignment")
		}
	}
	if p.tok != tokEnd && p.tok != ';' {
		fail(int32(p.previousEnd), "expected ';' before '%s'", shorten(p.text()))
	}
}
