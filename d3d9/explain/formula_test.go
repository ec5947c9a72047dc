package explain_test

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
)

// evaluate reads a formula as Go, for one channel.
func evaluate(e ast.Expr, registers map[string][4]float64, channel int) float64 {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return evaluate(e.X, registers, channel)
	case *ast.BasicLit:
		v, _ := strconv.ParseFloat(e.Value, 64)
		return v
	case *ast.Ident:
		return registers[e.Name][channel]
	case *ast.SelectorExpr:
		return evaluate(e.X, registers, 3)
	case *ast.CallExpr:
		var dot float64
		for c := range 3 {
			dot += evaluate(e.Args[0], registers, c) * evaluate(e.Args[1], registers, c)
		}
		return dot
	case *ast.BinaryExpr:
		x, y := evaluate(e.X, registers, channel), evaluate(e.Y, registers, channel)
		return map[token.Token]float64{token.ADD: x + y, token.SUB: x - y, token.MUL: x * y}[e.Op]
	}
	return math.NaN()
}

func channels(c d3d9.ColorValue) [4]float64 {
	return [4]float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
}

func drawCovering(t *testing.T, dev *d3d9.Device) {
	const diffuse, specular = 0xb0c08040, 0x50307090
	vertices := []vertex{{-1, 1, 0, diffuse, specular, 0, 0}, {3, 1, 0, diffuse, specular, 2, 0}, {-1, -3, 0, diffuse, specular, 0, 2}}
	check(t, dev.SetFVF(vertexFVF), dev.SetRenderStateBool(d3d9.RS_LIGHTING, false),
		dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, d3d9.Bytes(vertices), vertexFVF.Size()))
}

func TestFormulasComputeWhatTheReferenceDoes(t *testing.T) {
	asGo := strings.NewReplacer("×", "*", "−", "-")
	for seed := range 500 {
		dev := open(t, d3d9.Config{Width: 4, Height: 4, IgnoreUnusedArg1: seed%2 == 0})
		newDice(t, dev, seed).cascade()
		var f trace.Fragment
		check(t, trace.Watch(dev, 1, 1, func(seen trace.Fragment) { f = seen }))
		drawCovering(t, dev)
		if past := explain.Formula(dev, len(f.Stages)); past != "" {
			t.Fatalf("seed %d: there is a formula past the end: %s", seed, past)
		}

		factor, _ := dev.GetRenderState(d3d9.RS_TEXTUREFACTOR)
		registers := map[string][4]float64{
			"diffuse": channels(f.Diffuse), "current": channels(f.Diffuse), "specular": channels(f.Specular),
			"tfactor": channels(d3d9.Color(factor).Value()),
		}
		for n, stage := range f.Stages {
			constant, _ := dev.GetTextureStageState(n, d3d9.TSS_CONSTANT)
			registers["texture"], registers["constant"] = channels(stage.Texel), channels(d3d9.Color(constant).Value())
			formula := explain.Formula(dev, n)
			if strings.Contains(formula, "moves") {
				continue
			}
			register := map[bool]string{false: "current", true: "temp"}[strings.HasPrefix(formula, "temp")]
			result := registers[register]
			for half, assignment := range strings.Split(formula, "; ") {
				_, text, _ := strings.Cut(assignment, " = ")
				if text == "the same" {
					result[3] = result[0]
					continue
				}
				e, err := parser.ParseExpr(asGo.Replace(text))
				check(t, err)
				for _, c := range [][]int{{0, 1, 2}, {3}}[half] {
					result[c] = min(max(evaluate(e, registers, c), 0), 1)
				}
			}
			for c, want := range channels(stage.Result) {
				if !(math.Abs(result[c]-want) < 1e-3) {
					t.Fatalf("seed %d, stage %d: %q gives %v, not %v", seed, n, formula, result, stage.Result)
				}
			}
			registers[register] = result
		}
	}
}

func TestDeadStagesCanBeTakenOut(t *testing.T) {
	dead := 0
	for seed := range 1000 {
		dev := open(t, d3d9.Config{Width: 4, Height: 4})
		newDice(t, dev, seed).cascade()
		drawCovering(t, dev)
		want, before := pictureOf(t, dev), explain.Current(dev, d3d9.PT_TRIANGLELIST)
		for n, stage := range before.Stages {
			if !stage.Dead {
				continue
			}
			dead++
			check(t, dev.SetTexture(n, nil), dev.SetTextureStageState(n, d3d9.TSS_RESULTARG, d3d9.TA_CURRENT),
				dev.SetTextureStageState(n, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG1),
				dev.SetTextureStageState(n, d3d9.TSS_COLORARG1, d3d9.TA_CURRENT),
				dev.SetTextureStageState(n, d3d9.TSS_ALPHAOP, d3d9.TOP_DISABLE))
		}
		if drawCovering(t, dev); !bytes.Equal(pictureOf(t, dev).Pix, want.Pix) {
			t.Fatalf("seed %d: the picture changed without the dead stages of\n%v", seed, before)
		}
	}
	if dead < 500 {
		t.Errorf("only %d stages were dead", dead)
	}
}
