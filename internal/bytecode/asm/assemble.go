// Package asm turns Direct3D 9 shader assembly into bytecode, and back.
//
// It reads the syntax of Microsoft's assembler and of fxc's listings, in any letter case. Comments start with "//" or
// ";", or stand between "/*" and "*/". It has C's preprocessor, except for macros with arguments.
package asm

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/cascade9/cascade9/internal/bytecode"
)

// MaxSource is the length of the longest text, with all that it includes, in bytes.
const MaxSource = 4 << 20

// Error is a mistake in assembly.
type Error struct {
	File         string // "" for text that comes from no file
	Line, Column int    // from 1
	Message      string
}

func (e *Error) Error() string {
	text := fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Message)
	if e.File == "" {
		return text
	}
	return e.File + ": " + text
}

// Assemble returns bytecode that [bytecode.Decode] accepts. Its errors are of type [*Error].
func Assemble(source string) ([]uint32, error) { return assemble(newPreprocessor(nil), "", source) }

// AssembleFile is [Assemble] for a file, which may include others. defines has the macros that it starts with.
// If the file itself cannot be read, the error is the file system's.
func AssembleFile(fsys fs.FS, name string, defines map[string]string) ([]uint32, error) {
	p := newPreprocessor(fsys)
	found, source, err := p.load(name)
	if err != nil {
		return nil, err
	}
	if err := p.predefine(place{found, 1, 1}, defines); err != nil {
		return nil, err
	}
	return assemble(p, found, source)
}

func assemble(p *preprocessor, file, source string) ([]uint32, error) {
	end, err := p.process(file, source)
	if err != nil {
		return nil, err
	}
	a := assembler{wordReader: wordReader{words: append(p.words, end)}}
	a.header()
	for a.err == nil && a.peek().text != "" {
		a.statement()
	}
	a.emit(a.peek().at, bytecode.EndToken)
	if a.err != nil {
		return nil, a.err
	}
	_, err = bytecode.Decode(a.tokens)
	if broken, ok := errors.AsType[*bytecode.Error](err); ok {
		return nil, a.places[min(broken.Token, len(a.places)-1)].errorf("%s", broken.Rule)
	}
	return a.tokens, err
}

type assembler struct {
	wordReader
	version bytecode.Version
	tokens  []uint32
	places  []place // of each token
}

func (a *assembler) emit(at place, tokens ...uint32) {
	for _, token := range tokens {
		a.tokens = append(a.tokens, token)
		a.places = append(a.places, at)
	}
}

// operand is a source or a destination.
type operand interface {
	Append(tokens []uint32, v bytecode.Version) ([]uint32, error)
}

func (a *assembler) emitOperand(at place, o operand) {
	tokens, err := o.Append(nil, a.version)
	if err != nil {
		a.fail(at, "%v", err)
	}
	a.emit(at, tokens...)
}

// header reads "vs_1_1", or the older "vs.1.1".
func (a *assembler) header() {
	w := a.take()
	if strings.HasPrefix(a.peek().text, ".") {
		w.text += a.take().text
	}
	profile, ok := bytecode.ProfileNamed(strings.ReplaceAll(strings.ToLower(w.text), ".", "_"))
	if !ok {
		a.fail(w.at, "expected a version from vs_1_1 to vs_3_0 or ps_1_1 to ps_3_0, found %v", w)
	}
	a.version, _ = profile.Version()
	a.emit(w.at, uint32(profile))
}

func (a *assembler) statement() {
	var s bytecode.Statement
	s.CoIssue = a.accept("+")
	predicateAt := a.peek().at
	if a.accept("(") {
		s.Predicate = a.source()
		a.expect(")")
	}
	name := a.take()
	a.mnemonic(name, &s)
	if a.err != nil {
		return
	}

	first := len(a.tokens)
	a.emit(name.at, 0) // filled in when the length is known
	if s.Op == bytecode.OpDcl {
		a.emit(name.at, s.DeclarationToken())
	}
	list := operandList{assembler: a, name: name, want: s.Op.Sources(a.version) + s.Op.Values()}
	if s.Op.HasDest() {
		list.want++
		at := list.next()
		a.dest(&s.Dest)
		a.emitOperand(at, s.Dest)
	}
	if s.Op == bytecode.OpDcl {
		a.checkDeclaration(name, &s)
	}
	if s.Predicate.Type != bytecode.RegNone {
		a.emitOperand(predicateAt, s.Predicate)
	}
	for range s.Op.Sources(a.version) {
		at := list.next()
		a.emitOperand(at, a.source())
	}
	for range s.Op.Values() {
		at := list.next()
		a.emit(at, a.value(s.Op))
	}
	if a.peek().text == "," {
		list.miscounted(a.peek().at)
	}
	a.tokens[first] = s.Token(a.version, len(a.tokens)-first-1)
}

// operandList reads the commas between a statement's operands.
type operandList struct {
	*assembler
	name       word
	want, seen int
}

// next returns where the next operand starts.
func (l *operandList) next() place {
	if l.seen > 0 && !l.accept(",") {
		l.miscounted(l.name.at)
	}
	l.seen++
	return l.peek().at
}

func (l *operandList) miscounted(at place) {
	if l.want == 1 {
		l.fail(at, "%s takes one operand in %v", l.name.text, l.version)
		return
	}
	l.fail(at, "%s takes %d operands in %v, with commas between them", l.name.text, l.want, l.version)
}

// mnemonic reads a name such as mul_x2_sat, if_lt or dcl_texcoord1.
func (a *assembler) mnemonic(w word, s *bytecode.Statement) {
	if !w.isName() {
		a.fail(w.at, "expected an instruction, found %v", w)
		return
	}
	parts := strings.Split(strings.ToLower(w.text), "_")
	name, suffixes := parts[0], parts[1:]
	compares := false
	if len(suffixes) > 0 {
		s.Compare, compares = bytecode.ComparisonNamed(suffixes[0])
		// Listings name the forms that test p0 break_pred, if_pred and callnz_pred.
		if compares || suffixes[0] == "pred" {
			suffixes = suffixes[1:]
		}
	}
	if name == "break" && !compares && (a.peek().text == "!" || strings.EqualFold(a.peek().text, "p0")) {
		name = "breakp"
	}

	op, known := bytecode.OpcodeNamed(name, compares)
	switch {
	case !known && name == "setp":
		a.fail(w.at, "setp needs a comparison, as in setp_lt")
	case !known:
		a.fail(w.at, "there is no instruction %v", w)
	case !a.version.Has(op):
		a.fail(w.at, "%v has no %s instruction", a.version, strings.Join(parts[:len(parts)-len(suffixes)], "_"))
	}
	s.Op = op
	if op == bytecode.OpDcl && len(suffixes) > 0 && declares(s, suffixes[0]) {
		suffixes = suffixes[1:]
	}
	for _, suffix := range suffixes {
		if !op.HasDest() || !modifiesResult(&s.Dest, suffix) {
			a.fail(w.at, "%s cannot have the suffix %v", name, word{text: "_" + suffix})
		}
	}
}

// declares reads the "2d" or "texcoord1" of a dcl.
func declares(s *bytecode.Statement, suffix string) bool {
	if texture, ok := bytecode.TextureTypeNamed(suffix); ok {
		s.Texture = texture
		return true
	}
	name, digits := splitNumber(suffix)
	usage, known := bytecode.UsageNamed(name)
	index, err := strconv.Atoi("0" + digits)
	if !known || err != nil || index > bytecode.MaxUsageIndex {
		return false
	}
	s.HasUsage = true
	s.Usage = usage
	s.UsageIndex = index
	return true
}

func (a *assembler) checkDeclaration(name word, s *bytecode.Statement) {
	register := s.Dest.Register
	needsUsage := a.version.DeclaresUsage(register.Type)
	switch {
	case s.Texture != bytecode.TextureUnknown && register.Type != bytecode.RegSampler:
		a.fail(name.at, "%s declares a sampler, not %v", name.text, register)
	case needsUsage && !s.HasUsage:
		a.fail(name.at, "%v needs a usage in %v, as in dcl_texcoord0", register, a.version)
	case s.HasUsage && !needsUsage:
		a.fail(name.at, "%v takes no usage in %v", register, a.version)
	}
}

func modifiesResult(d *bytecode.Dest, suffix string) bool {
	switch suffix {
	case "sat":
		d.Saturate = true
	case "pp":
		d.PartialPrecision = true
	case "centroid":
		d.Centroid = true
	default:
		shift, known := bytecode.ShiftNamed(suffix)
		if !known || d.Shift != 0 {
			return false
		}
		d.Shift = shift
	}
	return true
}

// splitNumber splits "texcoord12" before its digits.
func splitNumber(text string) (name, digits string) {
	name = strings.TrimRight(text, "0123456789")
	return name, text[len(name):]
}
