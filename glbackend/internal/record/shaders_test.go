package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/record"
	"github.com/cascade9/cascade9/internal/bytecode/asm"
	"github.com/go-gl/mathgl/mgl32"
)

func (r *rig) assemble(source string) []uint32 {
	tokens, err := asm.Assemble(source)
	r.must(err)
	return tokens
}

// pixelShader returns one that adds up some constants.
func (r *rig) pixelShader(constants int) *d3d9.PixelShader {
	var source strings.Builder
	source.WriteString("ps_2_0\n dcl t0\n dcl_2d s0\n texld r0, t0, s0\n")
	for n := range constants {
		fmt.Fprintf(&source, "add r0, r0, c%d\n", n)
	}
	shader, err := r.dev.CreatePixelShader(r.assemble(source.String() + "mov oC0, r0"))
	r.must(err)
	return shader
}

func (r *rig) vertexShader() *d3d9.VertexShader {
	shader, err := r.dev.CreateVertexShader(r.assemble("vs_2_0\n dcl_position v0\n mov oPos, v0\n mov oT0, v0"))
	r.must(err)
	return shader
}

func TestDrawsMergeIfTheirPixelConstantsFit(t *testing.T) {
	const draws = 10
	for _, c := range []struct {
		software        bool
		constants, want int
	}{{false, 24, 1}, {true, 8, 1}, {true, 24, draws}} {
		r := newRig(t, record.Config{Features: batch.Features{Software: c.software}})
		r.must(r.dev.SetPixelShader(r.pixelShader(c.constants)))
		got := r.frame(func() {
			for i := range draws {
				r.must(r.dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{float32(i)}}))
				r.square(0)
			}
		})
		if got.draws != c.want {
			t.Errorf("with %+v, %d draws became %d", c, draws, got.draws)
		}
	}
}

func TestPairOfShadersIsCompiledWhenItIsCreated(t *testing.T) {
	r := newRig(t, record.Config{Compiling: record.CompileInBackground, HasCompiler: true})
	if got := r.frame(func() { r.pixelShader(1) }).compiles; got != 0 {
		t.Errorf("a pixel shader alone started %d programs", got)
	}
	created := r.frame(func() { r.must(r.dev.SetVertexShader(r.vertexShader()), r.dev.SetPixelShader(r.pixelShader(2))) })
	drawn := r.frame(func() {
		r.must(r.dev.SetFVF(d3d9.FVF_XYZ), r.dev.SetTexture(0, r.texture(4)))
		r.square(0)
	})
	if created.compiles != 1 || drawn.compiles != 0 || drawn.draws != 1 {
		t.Errorf("creating started %d programs, and %d draws started %d", created.compiles, drawn.draws, drawn.compiles)
	}
}
