package names

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"
)

func ExampleType_Format() {
	fmt.Println(Cull.Format(3), Cull.Format(9))
	fmt.Println(TextureArg.Format(0x22), TextureArg.Format(0x10))
	fmt.Println(TexCoordIndex.Format(0x10003), TextureTransformFlags.Format(259))
	fmt.Println(FVF.Format(0x112), FVF.Format(0x1100c))
	fmt.Println(Usage.Format(0), Wrap.Format(3))
	// Output:
	// CULL_CCW Cull(9)
	// TA_TEXTURE|TA_ALPHAREPLICATE TA_DIFFUSE|TA_COMPLEMENT
	// TSS_TCI_CAMERASPACENORMAL|3 TTFF_COUNT3|TTFF_PROJECTED
	// FVF_XYZ|FVF_TEX1|FVF_NORMAL FVF_XYZB4|FVF_LASTBETA_UBYTE4|0x10000
	// 0 WRAP_U|WRAP_V
}

func values(t *testing.T) map[string]uint32 {
	values := map[string]uint32{}
	for _, kind := range All {
		for _, c := range kind.Constants {
			if _, seen := values[c.Name]; seen {
				t.Errorf("%s is declared twice", c.Name)
			}
			values[c.Name] = c.Value
		}
	}
	return values
}

func TestEnumValuesHaveOneName(t *testing.T) {
	for _, kind := range All {
		for _, c := range kind.Constants {
			if got := kind.Format(c.Value); !kind.Flags && got != c.Name {
				t.Errorf("%s is spelt %s", c.Name, got)
			}
		}
	}
}

func TestTermsAddUpToTheValue(t *testing.T) {
	values, random := values(t), rand.New(rand.NewPCG(1, 2))
	for _, kind := range All {
		for i := 0; i < 200 && kind.Flags; i++ {
			want, got := random.Uint32()>>(i%32), uint32(0)
			for _, term := range kind.Terms(want) {
				number, _ := strconv.ParseUint(term, 0, 32)
				got |= values[term] | uint32(number)
			}
			if got != want {
				t.Errorf("%#x of %s is spelt %s, which is %#x", want, kind.Name, kind.Format(want), got)
			}
		}
	}
}

// Validation finds an enum value's cap by this rule.
func TestCapsHaveBitNMinusOneForValueN(t *testing.T) {
	values := values(t)
	for _, pair := range []struct {
		kind         *Type
		prefix, caps string
	}{{TextureOp, "TOP_", "TEXOPCAPS_"}, {CmpFunc, "CMP_", "PCMPCAPS_"}, {Blend, "BLEND_", "PBLENDCAPS_"}, {StencilOp, "STENCILOP_", "STENCILCAPS_"}} {
		for _, c := range pair.kind.Constants {
			if name := pair.caps + c.Name[len(pair.prefix):]; values[name] != 1<<(c.Value-1) && c.Name != "BLEND_INVBLENDFACTOR" {
				t.Errorf("%s is %d and %s is %#x", c.Name, c.Value, name, values[name])
			}
		}
	}
}
