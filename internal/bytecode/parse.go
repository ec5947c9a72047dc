package bytecode

// Listing is a shader as it is written.
type Listing struct {
	Profile    Profile
	Version    Version
	Statements []Statement
	Comments   [][]uint32 // the contents of each, as parts of the tokens that were parsed
	Length     int        // in tokens, the end token included
}

// Statement is an instruction, a declaration or a definition.
type Statement struct {
	Instruction

	// For dcl.
	HasUsage   bool // false for samplers, vPos, vFace and the inputs of ps_2_x, whose registers say what they are
	Usage      Usage
	UsageIndex int
	Texture    TextureType

	Values [4]uint32 // the bits that def, defi or defb gives
}

// Parse splits tokens into statements, and checks each of them alone. Tokens after the end token are ignored.
// Its errors are of type [*Error].
func Parse(tokens []uint32) (*Listing, error) {
	if len(tokens) == 0 {
		return nil, errorAt(0, "the bytecode is empty")
	}
	profile := Profile(tokens[0])
	version, ok := profile.Version()
	if !ok {
		return nil, errorAt(0, "%v is not the version token of a shader from vs_1_1 to vs_3_0 or ps_1_1 to ps_3_0", profile)
	}
	listing := &Listing{Profile: profile, Version: version}
	p := parser{tokens: tokens, next: 1, version: version}
	for {
		token := p.take()
		switch {
		case p.err != nil:
		case token == EndToken:
			listing.Length = p.next
			return listing, nil
		case token&operandBit != 0:
			p.fail("0x%08x is an operand, where an instruction should start", token)
		case token&opcodeBits == commentCode:
			listing.Comments = append(listing.Comments, p.comment(token))
		case len(listing.Statements) == MaxStatements:
			p.fail("a shader has at most %d instructions and declarations", MaxStatements)
		default:
			listing.Statements = append(listing.Statements, p.statement(token))
		}
		if p.err != nil {
			return nil, p.err
		}
	}
}

// parser keeps its first error, after which what it returns means nothing.
type parser struct {
	tokens  []uint32
	next    int
	version Version
	err     error
}

// fail blames the token that was taken last.
func (p *parser) fail(format string, args ...any) { p.failAt(p.next-1, format, args...) }

func (p *parser) failAt(token int, format string, args ...any) {
	if p.err == nil {
		p.err = errorAt(token, format, args...)
	}
}

func (p *parser) take() uint32 {
	if p.next == len(p.tokens) {
		p.failAt(p.next, "the bytecode stops before its end token, 0x%08x", EndToken)
		return 0
	}
	p.next++
	return p.tokens[p.next-1]
}

func (p *parser) comment(token uint32) []uint32 {
	start := p.next
	length := int(token >> commentLengthShift)
	if length > len(p.tokens)-start {
		p.fail("a comment of %d tokens runs past the end of the bytecode", length)
		return nil
	}
	p.next += length
	return p.tokens[start:p.next:p.next]
}

func (p *parser) statement(token uint32) Statement {
	s := Statement{Instruction: Instruction{Offset: p.next - 1, CoIssue: token&coIssueBit != 0}}
	s.Op, s.Compare = p.opcode(token)
	predicated := token&predicatedBit != 0
	switch {
	case token&reservedBit != 0:
		p.fail("%v has a reserved bit set", s.Op)
	case s.CoIssue && !(ps1.has(p.version) && s.Op.IsArithmetic()):
		p.fail("only arithmetic instructions of ps_1_x can be co-issued")
	case predicated && !s.Op.IsArithmetic() && !s.Op.IsTexture():
		p.fail("%v cannot have a predicate", s.Op)
	}

	var declaration uint32
	if s.Op == OpDcl {
		declaration = p.take()
	}
	if s.Op.HasDest() {
		s.Dest = p.dest(s.Op)
	}
	if s.Op == OpDcl {
		p.declaration(&s, declaration)
	}
	if predicated {
		s.Predicate = p.source(s.Op, predicate)
	}
	for _, role := range s.Op.sources(p.version) {
		s.Src = append(s.Src, p.source(s.Op, role))
	}
	for i := range s.Op.Values() {
		s.Values[i] = p.take()
	}

	stated := int(nibble(token, lengthShift))
	actual := p.next - s.Offset - 1
	if p.version.Major() > 1 && stated != actual {
		p.failAt(s.Offset, "%v has a length of %d, but its operands take %d tokens", s.Op, stated, actual)
	}
	return s
}

func (p *parser) opcode(token uint32) (Opcode, Comparison) {
	foreign := ""
	for op := range opcodeCount {
		code := token & (opcodeBits | controlBits)
		var compare Comparison
		if op.compares() {
			code = token & opcodeBits
			compare = Comparison(token >> controlShift)
		}
		switch {
		case opcodes[op].code != code:
		case !p.version.Has(op):
			foreign = op.String()
			if op.compares() {
				foreign += "_comp"
			}
		case op.compares() && (compare < Greater || compare > LessEqual):
			p.fail("there is no comparison %d", compare)
		default:
			return op, compare
		}
	}
	switch {
	case foreign != "":
		p.fail("%v has no %s instruction", p.version, foreign)
	case token&controlBits != 0:
		p.fail("there is no opcode %d with controls %#x", token&opcodeBits, token&controlBits>>controlShift)
	default:
		p.fail("there is no opcode %d", token&opcodeBits)
	}
	return OpNop, 0
}

func (p *parser) declaration(s *Statement, token uint32) {
	at := s.Offset + 1
	s.HasUsage = p.version.DeclaresUsage(s.Dest.Type)
	if s.HasUsage {
		s.Usage = Usage(token & usageBits)
		s.UsageIndex = int(nibble(token, usageIndexShift))
		if s.Usage > UsageSample {
			p.failAt(at, "there is no usage %d", s.Usage)
		}
	}
	if s.Dest.Type == RegSampler {
		s.Texture = TextureType(nibble(token, textureTypeShift))
		if s.Texture != TextureUnknown && (s.Texture < Texture2D || s.Texture > TextureVolume) {
			p.failAt(at, "there is no texture type %d", s.Texture)
		}
	}
}

// DeclaresUsage reports whether a dcl of such a register says what it is used for.
func (v Version) DeclaresUsage(t RegisterType) bool {
	return t == RegOutput || t == RegInput && (vsAll|ps3).has(v)
}
