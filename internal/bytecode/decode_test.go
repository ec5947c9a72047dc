package bytecode_test

import (
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	. "github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/asm"
	"github.com/cascade9/cascade9/internal/bytecode/randshader"
)

func decoded(t *testing.T, source string) *Program {
	t.Helper()
	tokens, err := asm.Assemble(source)
	if err != nil {
		t.Fatal(err)
	}
	program, err := Decode(tokens)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func register(t RegisterType, index int) Register { return Register{Type: t, Index: index} }

func semantic(usage Usage, index int, r Register, mask Mask) Semantic {
	return Semantic{Usage: usage, UsageIndex: index, Register: r, Mask: mask}
}

func TestTokensBecomeOperands(t *testing.T) {
	tokens := []uint32{
		0xfffe0300,
		0x0002fffe, EndToken, 0xfffe0300, // a comment
		0x0200001f, 0x80000000, 0xe00f0003, // dcl_position o3
		0x00000000,                                     // nop
		0x0304005e, 0xb00f1000, 0xa0e40000, 0xa0e40001, // setp_lt p0, c0, c1
		0x14000001, 0xe0150003, 0xbd551000, 0xcc1b2807, 0xb0aa0000, // (!p0.y) mov_sat o3.xz, -c4103_abs[a0.z].wzyx
		EndToken,
		0xdeadbeef,
	}
	program, err := Decode(tokens)
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the tokens", program.Tokens, slices.Clone(tokens[:18]))
	wantEqual(t, "the comparison", program.Instructions[0].Compare, Less)
	wantEqual(t, "the mov", program.Instructions[1:], []Instruction{{
		Op:        OpMov,
		Dest:      Dest{Register: register(RegOutput, 3), Mask: MaskX | MaskZ, Saturate: true},
		Predicate: Source{Register: register(RegPredicate, 0), Swizzle: Swizzle{Y, Y, Y, Y}, Negate: true},
		Src: []Source{{
			Register: register(RegConst, 4103),
			Relative: Relative{Type: RegAddress, Component: Z},
			Swizzle:  Swizzle{W, Z, Y, X},
			Modifier: ModAbs,
			Negate:   true,
		}},
		Offset: 12,
	}})
	clear(tokens)
	wantEqual(t, "the program's own copy", program.Tokens[0], 0xfffe0300)
}

func TestMalformedTokens(t *testing.T) {
	const (
		vs11, vs20, vs30, ps11, ps20, ps30 = 0xfffe0101, 0xfffe0200, 0xfffe0300, 0xffff0101, 0xffff0200, 0xffff0300
		mov1, mov                          = 0x00000001, 0x02000001
		r0, c0                             = 0x800f0000, 0xa0e40000
	)
	for _, c := range []struct {
		tokens []uint32
		at     int
		rule   string
	}{
		{nil, 0, "empty"},
		{[]uint32{0xffff0400, EndToken}, 0, "not the version token"},
		{[]uint32{ps11, mov1, r0, c0}, 4, "stops before its end token"},
		{[]uint32{ps11, mov1, r0}, 3, "stops before its end token"},
		{[]uint32{ps11, 0x0002fffe, EndToken}, 1, "comment of 2 tokens"},
		{[]uint32{ps11, mov1, r0, c0, c0, EndToken}, 4, "is an operand"},
		{[]uint32{ps11, mov1, r0, EndToken}, 3, "is not an operand"},
		{[]uint32{ps11, 75, EndToken}, 1, "no opcode 75"},
		{[]uint32{ps20, 0x03030042, EndToken}, 1, "no opcode 66 with controls"},
		{[]uint32{ps11, 0x0000000e, r0, c0, EndToken}, 1, "ps_1_1 has no exp"},
		{[]uint32{vs20, 0x02010029, c0, c0, EndToken}, 1, "vs_2_0 has no if_comp"},
		{[]uint32{vs30, 0x02070029, c0, c0, EndToken}, 1, "no comparison 7"},
		{[]uint32{ps20, 0x03000001, r0, c0, EndToken}, 1, "length of 3"},
		{[]uint32{ps20, 0x22000001, r0, c0, EndToken}, 1, "reserved bit"},
		{[]uint32{ps20, mov, 0x80000000, c0, EndToken}, 2, "mask of r0 is empty"},
		{[]uint32{ps11, mov1, 0x840f0000, c0, EndToken}, 2, "no more than 8"},
		{[]uint32{ps20, mov, r0, 0x80e41000, EndToken}, 3, "no register 0 of type 16"},
		{[]uint32{vs11, mov1, 0xc00f0003, c0, EndToken}, 2, "no register 3 of type 4"},
		{[]uint32{ps20, mov, r0, 0xaee40000, EndToken}, 3, "cannot have this modifier"},
		{[]uint32{vs20, 0x01000028, 0xe1e40800, EndToken}, 2, "b0 cannot have this modifier"},
		{[]uint32{vs20, 0x03000001, r0, 0xa0e42000, 0x80000000, EndToken}, 4, "cannot index c0 by r0"},
		{[]uint32{vs20, 0x0200001f, 0x8000000e, 0x900f0000, EndToken}, 2, "no usage 14"},
		{[]uint32{ps30, 0x0200001f, 0xa8000000, 0xa00f0800, EndToken}, 2, "no texture type 5"},
		{append([]uint32{ps30}, make([]uint32, 2*MaxStatements)...), MaxStatements + 1, "at most 65536"},
	} {
		_, err := Decode(c.tokens)
		got, ok := errors.AsType[*Error](err)
		if !ok || got.Token != c.at || !strings.Contains(got.Rule, c.rule) {
			t.Errorf("got %v, want token %d: %s", err, c.at, c.rule)
		}
	}
}

func TestFlowControlIsResolved(t *testing.T) {
	program := decoded(t, `vs_3_0
		dcl_position o0
		defi i1, 10, 0, 0, 0
		loop aL, i0        ; 0
			if b0          ; 1
				rep i1     ; 2
					break  ; 3
				endrep     ; 4
			else           ; 5
				break_lt c0.x, c0.y ; 6
			endif          ; 7
			callnz l9, !b3 ; 8
		endloop            ; 9
		ret                ; 10
		label l9           ; 11
		if_gt c0.x, c0.y   ; 12
			call l2        ; 13
		endif              ; 14
		ret                ; 15
		label l2           ; 16
		mov o0, c[aL]      ; 17
		ret                ; 18`)
	var partners []int
	for _, in := range program.Instructions {
		partners = append(partners, in.Partner)
	}
	wantEqual(t, "the partners", partners, []int{9, 5, 4, 4, 2, 7, 9, 1, 11, 0, 0, 15, 14, 16, 12, 0, 18, 0, 0})
	// loop and ret run once. In the loop are 7 instructions, 2 more that run 10 times, and 8 in the subroutines.
	wantEqual(t, "the steps", program.MaxSteps, 2+255*(7+2*10+8))
}

func TestConstants(t *testing.T) {
	program := decoded(t, `vs_2_0
		def c11, 9, 9, 9, 9
		def c2, 1, 2, 3, 4
		def c11, 5, 6, 7, 8
		defi i3, 1, -2, 3, 0
		defb b1, true
		m4x3 r4.xyz, c300, c10
		sincos r0.xy, c2.x, c20, c21
		sgn r1, c2, r8, r9
		mov oPos, c[a0.x + 400]
		rep i7
			if b1
			endif
		endrep`)
	wantEqual(t, "the floats", program.Floats, Constants[[4]float32]{
		Read: []int{10, 12, 300}, Relative: true, Count: 401,
		Defined: []Definition[[4]float32]{{2, [4]float32{1, 2, 3, 4}}, {11, [4]float32{5, 6, 7, 8}}},
	})
	wantEqual(t, "the ints", program.Ints, Constants[[4]int32]{
		Read: []int{7}, Count: 8, Defined: []Definition[[4]int32]{{3, [4]int32{1, -2, 3, 0}}},
	})
	wantEqual(t, "the bools", program.Bools, Constants[bool]{Count: 2, Defined: []Definition[bool]{{1, true}}})
	wantEqual(t, "the sources of sincos and sgn", len(program.Instructions[1].Src)+len(program.Instructions[2].Src), 2)
	wantEqual(t, "the temporaries", program.Temporaries, 5)
}

func TestImpliedVertexOutputs(t *testing.T) {
	program := decoded(t, `vs_1_1
		dcl_texcoord3 v7  dcl_position v2
		mov oT5.x, v7  mov oT5.z, v7  mov oD1, v7  mov oFog, v7.w  mov oPts, v7.x  m4x3 oPos, v2, c0`)
	wantEqual(t, "the inputs", program.Inputs, []Semantic{
		semantic(UsagePosition, 0, register(RegInput, 2), MaskAll),
		semantic(UsageTexCoord, 3, register(RegInput, 7), MaskAll),
	})
	wantEqual(t, "the outputs", program.Outputs, []Semantic{
		semantic(UsagePosition, 0, register(RegPosition, 0), MaskXYZ),
		semantic(UsageFog, 0, register(RegFog, 0), MaskX),
		semantic(UsagePointSize, 0, register(RegPointSize, 0), MaskX),
		semantic(UsageColor, 1, register(RegColor, 1), MaskAll),
		semantic(UsageTexCoord, 5, register(RegTexCoord, 5), MaskX|MaskZ),
	})
}

func TestImpliedPixelInputs(t *testing.T) {
	coordinates := func(set int) Semantic { return semantic(UsageTexCoord, set, register(RegTexture, set), MaskAll) }
	specular := semantic(UsageColor, 1, register(RegInput, 1), MaskAll)

	program := decoded(t, "ps_1_3  texcoord t0  texreg2ar t1, t0  texm3x2pad t2, t1  texm3x2depth t3, t1  add r0, t1, v1")
	wantEqual(t, "the inputs of ps_1_3", program.Inputs, []Semantic{specular, coordinates(0), coordinates(2), coordinates(3)})
	wantEqual(t, "its samplers", program.Samplers, []Sampler{{1, TextureUnknown}})
	wantEqual(t, "its depth and targets", program.WritesDepth && program.Targets == 1, true)

	program = decoded(t, "ps_1_4  texld r4, t5  texkill t1  phase  texld r0, r4")
	wantEqual(t, "the inputs of ps_1_4", program.Inputs, []Semantic{coordinates(1), coordinates(5)})
	wantEqual(t, "its samplers", program.Samplers, []Sampler{{0, TextureUnknown}, {4, TextureUnknown}})
	wantEqual(t, "its kill", program.Kills && !program.WritesDepth && len(program.Instructions) == 3, true)

	program = decoded(t, `ps_2_0  dcl_centroid t6.xy  dcl v1  dcl_cube s9  dcl_2d s1
		texld r0, t6, s9  mov oC0, r0  mov oC2, v1`)
	centroid := coordinates(6)
	centroid.Mask, centroid.Centroid = MaskXY, true
	wantEqual(t, "the inputs of ps_2_0", program.Inputs, []Semantic{specular, centroid})
	wantEqual(t, "its samplers", program.Samplers, []Sampler{{9, TextureCube}})
	wantEqual(t, "its targets", program.Targets, 0b101)
}

func TestPackedInputs(t *testing.T) {
	program := decoded(t, "ps_3_0  dcl_fog v1.w  dcl_normal2 v1.xyz  dcl vPos.xy  dcl vFace  mov oC0, vFace")
	wantEqual(t, "the inputs", program.Inputs, []Semantic{
		semantic(UsageNormal, 2, register(RegInput, 1), MaskXYZ),
		semantic(UsageFog, 0, register(RegInput, 1), MaskW),
	})
	wantEqual(t, "vPos and vFace", []bool{program.UsesPosition, program.UsesFace}, []bool{false, true})
}

func FuzzDecode(f *testing.F) {
	for version := VS11; version <= PS30; version++ {
		for seed := range uint64(3) {
			tokens, _ := asm.Assemble(randshader.New(rand.New(rand.NewPCG(seed, 0)), version, randshader.Options{Depth: true}))
			data, _ := binary.Append(nil, binary.LittleEndian, tokens)
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		tokens := make([]uint32, len(data)/4)
		binary.Decode(data, binary.LittleEndian, tokens)
		checkDecode(t, tokens)
	})
}

// Single flipped bits reach the rules that lie behind the first checks more often than a fuzzer's bytes do.
func TestFlippedBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for version := VS11; version <= PS30; version++ {
		for range 5 {
			tokens, _ := asm.Assemble(randshader.New(rng, version, randshader.Options{Depth: true}))
			for range 40 {
				damaged := slices.Clone(tokens)
				damaged[rng.IntN(len(tokens))] ^= 1 << rng.IntN(32)
				checkDecode(t, damaged)
			}
		}
	}
}

// checkDecode holds that bytecode is refused with a place, or else keeps the promises of a Program.
func checkDecode(t *testing.T, tokens []uint32) {
	listing, _ := asm.Disassemble(tokens)
	program, err := Decode(tokens)
	if err != nil {
		if broken, ok := errors.AsType[*Error](err); !ok || broken.Token < 0 || broken.Token > len(tokens) {
			t.Fatalf("a bad error: %v", err)
		}
		return
	}
	for i, in := range program.Instructions {
		for _, s := range in.Src {
			if s.Index >= program.Version.Registers(s.Type) || s.Type == RegTemp && s.Index >= program.Temporaries {
				t.Fatalf("%v is out of range in\n%s", in, listing)
			}
		}
		goesBack := in.Op == OpEndIf || in.Op == OpEndLoop || in.Op == OpEndRep
		if in.Op.IsFlow() && in.Op != OpRet && (goesBack != (in.Partner < i) || in.Partner >= len(program.Instructions)) {
			t.Fatalf("instruction %d has the partner %d in\n%s", i, in.Partner, listing)
		}
	}
	again, err := asm.Assemble(listing)
	if relisted, _ := asm.Disassemble(again); relisted != listing {
		t.Fatalf("%v: got\n%s\nfrom\n%s", err, relisted, listing)
	}
}
