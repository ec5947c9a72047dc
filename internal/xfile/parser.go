package xfile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

const maxWarnings = 50

// A parser keeps its first error, and from then on sees only the end of the file and reads only zeros.
// So a caller need check for an error only before it uses what it has read as an index.
type parser struct {
	lex     lexer
	token   token
	peeked  bool     // token has been read, but not used
	open    []object // the objects being read, outermost first
	objects int      // read so far, with references

	err      error
	warnings []string

	scene
}

// An object is the head of a data object or, if it has no template, a reference to one.
type object struct {
	template string // as written
	reference
}

// kind is the template's name in lower case, since exporters differ on "TextureFilename" and others.
func (o object) kind() string { return strings.ToLower(o.template) }

const kindReference = ""

func (o object) String() string {
	if o.name == "" {
		return fmt.Sprintf("%.40s", o.template)
	}
	return fmt.Sprintf("%.40s %.40q", o.template, o.name)
}

// fail records a fault at the latest token.
func (p *parser) fail(format string, args ...any) { p.failAt(p.token.offset, format, args...) }

func (p *parser) failAt(offset int, format string, args ...any) {
	if p.err != nil {
		return
	}
	fault := fmt.Sprintf(format, args...)
	if len(p.open) > 0 {
		fault = fmt.Sprintf("in %v: %s", p.open[len(p.open)-1], fault)
	}
	p.err = errors.New(p.lex.explain(offset, fault))
}

func (p *parser) warn(format string, args ...any) {
	if len(p.warnings) >= maxWarnings {
		return
	}
	warning := fmt.Sprintf(format, args...)
	if !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

func (p *parser) peek(expectName bool) tokenKind {
	if !p.peeked && p.err == nil {
		p.lex.next(&p.token, expectName)
		p.peeked = true
		if p.token.kind == tokenBad {
			p.fail("%s", p.token.text)
		}
	}
	if p.err != nil {
		return tokenEnd
	}
	return p.token.kind
}

// accept uses up the next token if it is of the given kind.
func (p *parser) accept(kind tokenKind) bool {
	if p.peek(false) != kind {
		return false
	}
	p.peeked = false
	return true
}

func (p *parser) expect(kind tokenKind, what string) bool {
	if p.accept(kind) {
		return true
	}
	if p.err == nil {
		p.fail("expected %s, found %v", what, &p.token)
	}
	return false
}

// children calls read for each object and reference up to the end of the current object, or at the top of the file.
// Given an object, read takes its members and children and returns true, or returns false to have it skipped.
func (p *parser) children(read func(object) bool) {
	for {
		kind := p.peek(false)
		switch {
		case kind == tokenWord:
			p.object(read)
		case kind == tokenOpen:
			p.accept(tokenOpen)
			ref := p.identity()
			if p.expect(tokenClose, `"}" to end a reference`) {
				read(object{reference: ref})
			}
		case kind == tokenEnd, kind == tokenClose && len(p.open) > 0:
			return
		case kind == tokenClose: // some exporters close once too often
			p.accept(tokenClose)
		case kind == tokenNumber && len(p.open) > 0:
			p.fail("%v is more than its counts and members call for", &p.token)
		default:
			p.fail("expected an object or its end, found %v", &p.token)
		}
	}
}

func (p *parser) object(read func(object) bool) {
	template := DecodeName(p.token.text)
	if template == "" {
		p.fail("an object has no template")
	}
	p.accept(tokenWord)
	o := object{template, p.identity()}
	if !p.accept(tokenOpen) {
		p.fail(`expected "{" after %v, found %v`, o, &p.token)
		return
	}
	if p.tooDeep(len(p.open) + 1) {
		return
	}
	if p.accept(tokenGUID) {
		o.guid = string(p.token.text)
	}
	p.open = append(p.open, o)
	if read(o) {
		p.children(func(object) bool { return false })
	} else {
		p.skip()
	}
	p.expect(tokenClose, `"}"`)
	p.open = p.open[:len(p.open)-1]
}

// identity reads the optional name and GUID that start every object and reference.
func (p *parser) identity() reference {
	p.objects++
	if p.objects > MaxObjects {
		p.fail("there are more objects than the limit of %d", MaxObjects)
	}
	kind := p.peek(true)
	ref := reference{offset: p.token.offset}
	if kind == tokenWord || kind == tokenString {
		p.accept(kind)
		ref.name = DecodeName(p.token.text)
	}
	if p.accept(tokenGUID) {
		ref.guid = string(p.token.text)
	}
	return ref
}

// skip passes over everything up to the end of the current object.
func (p *parser) skip() {
	for depth := 0; ; {
		kind := p.peek(p.token.kind == tokenWord || p.token.kind == tokenOpen)
		switch {
		case kind == tokenEnd, kind == tokenClose && depth == 0:
			return
		case kind == tokenClose:
			depth--
		case kind == tokenOpen:
			depth++
			p.tooDeep(len(p.open) + depth)
		}
		p.accept(kind)
	}
}

func (p *parser) tooDeep(depth int) bool {
	if depth > MaxDepth {
		p.fail("nesting is deeper than the limit of %d", MaxDepth)
	}
	return depth > MaxDepth
}

func (p *parser) number() float64 {
	if !p.expect(tokenNumber, "a number") {
		return 0
	}
	return p.token.number
}

// finite mends what an exporter wrote after dividing by zero, which is usually in a normal that nobody saw.
func (p *parser) finite(x float64) float64 {
	if math.Abs(x) <= math.MaxFloat32 {
		return x
	}
	p.warn("numbers that are not finite were read as 0")
	return 0
}

func (p *parser) float() float32 { return float32(p.finite(p.number())) }

func (p *parser) floats(dst []float32) {
	for i := range dst {
		dst[i] = p.float()
	}
}

func (p *parser) matrix() (m mgl32.Mat4) {
	p.floats(m[:])
	return m
}

// dword also takes a negative number, which is how printf's %d shows a DWORD's upper half.
func (p *parser) dword() uint32 {
	x := p.number()
	if x != math.Trunc(x) || x < math.MinInt32 || x > math.MaxUint32 {
		p.fail("expected a 32-bit whole number, found %v", x)
		return 0
	}
	return uint32(int64(x))
}

// count reads the length of an array whose elements each take at least size numbers, and checks that they could follow.
func (p *parser) count(what string, size int) int {
	n := p.dword()
	if p.token.number < 0 {
		p.fail("expected the number of %s, found %v", what, p.token.number)
		return 0
	}
	if int64(n)*int64(size) > int64(p.lex.maxNumbers()) {
		p.fail("the file ends too soon to hold %d %s", n, what)
		return 0
	}
	return int(n)
}

// index reads an index into an array of n things.
func (p *parser) index(what string, n int) uint32 {
	i := p.dword()
	if int64(i) >= int64(n) {
		p.fail("%s index %d is out of range: there are %d", what, i, n)
	}
	return i
}

// text reads a string, whose bytes belong to the file.
func (p *parser) text() []byte {
	if !p.accept(tokenWord) && !p.expect(tokenString, "a string") {
		return nil
	}
	return p.token.text
}

func (p *parser) vectors(what string) []mgl32.Vec3 {
	list := make([]mgl32.Vec3, p.count(what, 3))
	for i := range list {
		p.floats(list[i][:])
	}
	return list
}
