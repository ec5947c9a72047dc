package randshader

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/asm"
)

var shaders = flag.Int("shaders", 200, "how many random shaders of each version to check")

var allOptions = Options{
	Textures:  [Samplers]bytecode.TextureType{1: bytecode.TextureCube, 2: bytecode.TextureVolume},
	Targets:   4,
	Depth:     true,
	PointSize: true,
}

func shader(seed int, version bytecode.Version, options Options) string {
	return New(rand.New(rand.NewPCG(uint64(seed), uint64(version))), version, options)
}

func roundTrip(t *testing.T, source string) *bytecode.Program {
	t.Helper()
	tokens, err := asm.Assemble(source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	listing, err := asm.Disassemble(tokens)
	if again, againErr := asm.Assemble(listing); !slices.Equal(again, tokens) {
		t.Fatalf("the listing gives other tokens (%v, %v):\n%s\nfrom\n%s", err, againErr, listing, source)
	}
	program, err := bytecode.Decode(tokens)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestShadersAreValidAndCoverTheirVersion(t *testing.T) {
	for version := bytecode.VS11; version <= bytecode.PS30; version++ {
		seen := map[bytecode.Opcode]bool{}
		for seed := range *shaders {
			program := roundTrip(t, shader(seed, version, allOptions))
			for _, in := range program.Instructions {
				seen[in.Op] = true
			}
			if program.MaxSteps > 1<<23 || version == bytecode.PS20 && !hasOnlyPS20Swizzles(program) {
				t.Errorf("%v, seed %d: %d steps, or a swizzle that the version lacks", version, seed, program.MaxSteps)
			}
			readsOnlyWhatIsWritten(t, program)
		}
		for _, op := range version.Opcodes() {
			if !seen[op] && (op.IsArithmetic() || op.IsTexture() || op.IsFlow()) {
				t.Errorf("no %v shader has %v (opcode %d)", version, op, op)
			}
		}
	}
}

func hasOnlyPS20Swizzles(program *bytecode.Program) bool {
	allowed := strings.Fields("xyzw yzxw zxyw wzyx xxxx yyyy zzzz wwww")
	for _, in := range program.Instructions {
		for _, source := range in.Src {
			if !slices.Contains(allowed, source.Swizzle.String()) {
				return false
			}
		}
	}
	return true
}

func isLoop(in bytecode.Instruction) bool { return in.Op == bytecode.OpLoop || in.Op == bytecode.OpRep }

func isCall(in bytecode.Instruction) bool {
	return in.Op == bytecode.OpCall || in.Op == bytecode.OpCallNZ
}

// readsOnlyWhatIsWritten checks single components, where the decoder checks whole registers. It takes an instruction to
// read the components that it writes, which is so for those that follow a write with a mask.
func readsOnlyWhatIsWritten(t *testing.T, program *bytecode.Program) {
	t.Helper()
	written := make([]bytecode.Mask, program.Temporaries)
	for _, in := range program.Instructions {
		for _, source := range in.Src {
			if source.Type != bytecode.RegTemp || in.Op.IsTexture() {
				continue
			}
			for c := bytecode.X; c <= bytecode.W; c++ {
				if in.Dest.Mask.Has(c) && !written[source.Index].Has(source.Swizzle[c]) {
					listing, _ := asm.Disassemble(program.Tokens)
					t.Fatalf("%v reads what is not written in\n%s", in, listing)
				}
			}
		}
		if in.Dest.Type == bytecode.RegTemp {
			written[in.Dest.Index] |= in.Dest.Mask
		}
	}
}

func TestShadersCoverTheModifiers(t *testing.T) {
	type sourceForm struct {
		modifier bytecode.Modifier
		negate   bool
	}
	sources := map[sourceForm]bool{}
	shifts := map[int]bool{}
	comparisons := map[bytecode.Comparison]bool{}
	indexed := map[[2]bytecode.RegisterType]bool{}
	others := map[string]bool{}
	note := func(name string, present bool) { others[name] = others[name] || present }
	for _, version := range []bytecode.Version{bytecode.PS14, bytecode.PS30, bytecode.VS30} {
		for seed := range 60 {
			program := roundTrip(t, shader(seed, version, allOptions))
			note("vPos and vFace", program.UsesPosition && program.UsesFace)
			note("o[aL]", program.RelativeOutputs)
			for i, in := range program.Instructions {
				inner := program.Instructions[i+1 : max(in.Partner, i+1)]
				note("nested loops", isLoop(in) && slices.ContainsFunc(inner, isLoop))
				note("nested calls", in.Op == bytecode.OpLabel && slices.ContainsFunc(inner, isCall))
				shifts[in.Dest.Shift] = true
				comparisons[in.Compare] = true
				note("_sat", in.Dest.Saturate)
				note("_pp", in.Dest.PartialPrecision)
				note("co-issue", in.CoIssue)
				note("(!p0)", in.Predicate.Negate)
				for _, s := range in.Src {
					sources[sourceForm{s.Modifier, s.Negate}] = true
					if s.Relative.Type != bytecode.RegNone {
						indexed[[2]bytecode.RegisterType{s.Type, s.Relative.Type}] = true
					}
				}
			}
		}
	}
	// There are 13 codes of source modifier, 7 scales, 6 comparisons and none, and c[a0], c[aL] and v[aL].
	if len(sources) != 13 || len(shifts) != 7 || len(comparisons) != 7 || len(indexed) != 3 {
		t.Errorf("seen: %v, %v, %v, %v", sources, shifts, comparisons, indexed)
	}
	for name, seen := range others {
		if !seen {
			t.Errorf("no shader has %s", name)
		}
	}
}

func TestShadersKeepToTheirOptionsAndSeed(t *testing.T) {
	for version := bytecode.VS11; version <= bytecode.PS30; version++ {
		for seed := range 20 {
			source := shader(seed, version, Options{})
			if source != shader(seed, version, Options{}) {
				t.Fatalf("%v, seed %d: two texts", version, seed)
			}
			program := roundTrip(t, source)
			sized := slices.ContainsFunc(program.Outputs, func(s bytecode.Semantic) bool {
				return s.Usage == bytecode.UsagePointSize
			})
			beyond := slices.ContainsFunc(program.Floats.Read, func(i int) bool { return i >= len(Constants{}.Floats) })
			if program.WritesDepth || program.Targets > 1 || sized || beyond {
				t.Fatalf("it uses too much:\n%s", source)
			}
		}
	}
}

func TestConstantsAreTame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		c := NewConstants(rng)
		for _, floats := range c.Floats {
			if slices.Min(floats[:]) < -1 || slices.Max(floats[:]) > 1 {
				t.Fatalf("floats %v", floats)
			}
		}
		for _, ints := range c.Ints {
			if last := ints[1] + max(ints[0]-1, 0)*ints[2]; ints[0] > 3 || last < -2 || last > 5 {
				t.Fatalf("ints %v", ints)
			}
		}
	}
}
