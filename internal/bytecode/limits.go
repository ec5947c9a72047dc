package bytecode

const (
	// MaxIterations is the most times that one loop or rep runs.
	MaxIterations = 255

	// MaxStatements is the most instructions that a shader may have, declarations included. It holds also with each
	// call replaced by its subroutine, which is what a GLSL compiler makes of it.
	MaxStatements = 1 << 16

	maxSlots       = 32768
	maxBranchDepth = 24 // of static branches, and again of dynamic ones
)

// registerCounts says how many registers of each type there are.
type registerCounts [registerTypeCount]int

// limits are the most that any card offers for a version. The vertex constants are those of software processing.
type limits struct {
	profile   Profile
	registers registerCounts
	slots     int
	// Up to ps_2_0 the two kinds of instruction have limits of their own, in ps_1_4 for each phase.
	textureSlots, arithmeticSlots int
	nesting                       int // of loops, and again of calls
}

var ps11Registers = registerCounts{RegTemp: 2, RegInput: 2, RegTexture: 4, RegConst: 8}

var versionLimits = [versionCount]limits{
	VS11: {profile: 0xfffe0101, slots: 128, registers: registerCounts{
		RegTemp: 12, RegInput: 16, RegConst: 8192, RegAddress: 1,
		RegPosition: 1, RegFog: 1, RegPointSize: 1, RegColor: 2, RegTexCoord: 8,
	}},
	VS20: {profile: 0xfffe0200, slots: 256, nesting: 1, registers: registerCounts{
		RegTemp: 12, RegInput: 16, RegConst: 8192, RegAddress: 1,
		RegInt: 2048, RegBool: 2048, RegLoop: 1, RegLabel: 16,
		RegPosition: 1, RegFog: 1, RegPointSize: 1, RegColor: 2, RegTexCoord: 8,
	}},
	VS2x: {profile: 0xfffe0201, slots: 256, nesting: 4, registers: registerCounts{
		RegTemp: 32, RegInput: 16, RegConst: 8192, RegAddress: 1,
		RegInt: 2048, RegBool: 2048, RegLoop: 1, RegLabel: 2048, RegPredicate: 1,
		RegPosition: 1, RegFog: 1, RegPointSize: 1, RegColor: 2, RegTexCoord: 8,
	}},
	VS30: {profile: 0xfffe0300, slots: maxSlots, nesting: 4, registers: registerCounts{
		RegTemp: 32, RegInput: 16, RegConst: 8192, RegAddress: 1,
		RegInt: 2048, RegBool: 2048, RegLoop: 1, RegLabel: 2048, RegPredicate: 1,
		RegSampler: 4, RegOutput: 12,
	}},
	PS11: {profile: 0xffff0101, slots: 12, textureSlots: 4, arithmeticSlots: 8, registers: ps11Registers},
	PS12: {profile: 0xffff0102, slots: 12, textureSlots: 4, arithmeticSlots: 8, registers: ps11Registers},
	PS13: {profile: 0xffff0103, slots: 12, textureSlots: 4, arithmeticSlots: 8, registers: ps11Registers},
	PS14: {profile: 0xffff0104, slots: 28, textureSlots: 6, arithmeticSlots: 8, registers: registerCounts{
		RegTemp: 6, RegInput: 2, RegTexture: 6, RegConst: 8,
	}},
	PS20: {profile: 0xffff0200, slots: 96, textureSlots: 32, arithmeticSlots: 64, registers: registerCounts{
		RegTemp: 32, RegInput: 2, RegTexture: 8, RegConst: 32, RegSampler: 16, RegTarget: 4, RegDepth: 1,
	}},
	PS2x: {profile: 0xffff0201, slots: 512, nesting: 4, registers: registerCounts{
		RegTemp: 32, RegInput: 2, RegTexture: 8, RegConst: 32, RegSampler: 16, RegTarget: 4, RegDepth: 1,
		RegInt: 16, RegBool: 16, RegLabel: 2048, RegPredicate: 1,
	}},
	PS30: {profile: 0xffff0300, slots: maxSlots, nesting: 4, registers: registerCounts{
		RegTemp: 32, RegInput: 10, RegConst: 224, RegSampler: 16, RegTarget: 4, RegDepth: 1,
		RegInt: 16, RegBool: 16, RegLabel: 2048, RegPredicate: 1, RegLoop: 1, RegPixelPosition: 1, RegFace: 1,
	}},
}

// Registers returns how many registers of a type the version has.
func (v Version) Registers(t RegisterType) int { return versionLimits[v].registers[t] }

// slotCounter holds a shader to its version's instruction slots.
type slotCounter struct {
	profile             Profile
	version             Version
	total               int
	texture, arithmetic int // since the last phase
}

// count adds a statement's slots, at the least that any version charges for it.
func (c *slotCounter) count(s *Statement) error {
	slots := opcodes[s.Op].slots
	switch {
	case s.Op == OpPhase:
		c.texture, c.arithmetic = 0, 0
	case s.CoIssue:
		slots = 0
	case ps1.has(c.version):
		slots = min(slots, 1)
	}
	c.total += slots
	if s.Op.IsTexture() {
		c.texture += slots
	} else {
		c.arithmetic += slots
	}

	limit := &versionLimits[c.version]
	available := limit.slots
	if c.profile&0xff == softwareMinor {
		available = maxSlots
	}
	switch {
	case limit.textureSlots > 0 && c.texture > limit.textureSlots:
		return errorAt(s.Offset, "%v has %d slots for texture instructions", c.profile, limit.textureSlots)
	case limit.arithmeticSlots > 0 && c.arithmetic > limit.arithmeticSlots:
		return errorAt(s.Offset, "%v has %d slots for arithmetic instructions", c.profile, limit.arithmeticSlots)
	case c.total > available:
		return errorAt(s.Offset, "%v has %d instruction slots", c.profile, available)
	}
	return nil
}
