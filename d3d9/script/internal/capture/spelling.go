package capture

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
)

// spelling writes the value of a state.
type spelling func(driver.Word) string

// facts is what only a device knows of the states: their defaults, and the type that each takes.
type facts struct {
	defaults driver.State
	render   [driver.RenderStates]spelling
	stage    [driver.StageStates]spelling
	sampler  [driver.SamplerStates]spelling
}

// deviceFacts asks a small device, so that there is no second table of the states to keep right.
var deviceFacts = sync.OnceValue(func() *facts {
	dev, err := d3d9.CreateDevice(ref.Renderer(), d3d9.Config{Width: 1, Height: 1, Strict: true})
	if err != nil {
		panic(err) // the reference renderer needs nothing of the machine
	}
	defer dev.Close()
	f := &facts{defaults: *driver.CoreOf(dev).State}
	learn(f.render[:], f.defaults.Render[:], dev.SetRenderState, dev.SetRenderStateFloat)
	learn(f.stage[:], f.defaults.Stage[0][:],
		func(s d3d9.TextureStageState, v d3d9.Value) error { return dev.SetTextureStageState(0, s, v) },
		func(s d3d9.TextureStageState, v float32) error { return dev.SetTextureStageStateFloat(0, s, v) })
	learn(f.sampler[:], f.defaults.Sampler[0][:],
		func(s d3d9.SamplerState, v d3d9.Value) error { return dev.SetSamplerState(0, s, v) },
		func(s d3d9.SamplerState, v float32) error { return dev.SetSamplerStateFloat(0, s, v) })
	return f
})

// learn offers each state its default as one type after another, until it takes one.
func learn[S ~uint32](spellings []spelling, defaults []driver.Word,
	set func(S, d3d9.Value) error, setFloat func(S, float32) error,
) {
	for state, initial := range defaults {
		spellings[state] = spellNumber
		if setFloat(S(state), initial.Float()) == nil {
			spellings[state] = spellFloat
			continue
		}
		for _, t := range valueTypes {
			if set(S(state), t.convert(initial)) == nil {
				spellings[state] = t.spell
				break
			}
		}
	}
}

type valueType struct {
	convert func(driver.Word) d3d9.Value
	spell   spelling
}

type stateValue interface {
	~uint32
	d3d9.Value
}

func spelled[T stateValue](spell spelling) valueType {
	return valueType{func(w driver.Word) d3d9.Value { return T(w) }, spell}
}

func named[T stateValue](kind *names.Type) valueType {
	return spelled[T](func(w driver.Word) string { return constant(kind, w) })
}

var valueTypes = []valueType{
	named[d3d9.TextureOp](names.TextureOp),
	named[d3d9.TextureArg](names.TextureArg),
	named[d3d9.TexCoordIndex](names.TexCoordIndex),
	named[d3d9.TextureTransformFlags](names.TextureTransformFlags),
	named[d3d9.Wrap](names.Wrap),
	named[d3d9.TextureAddress](names.TextureAddress),
	named[d3d9.TextureFilter](names.TextureFilter),
	named[d3d9.ZBufferType](names.ZBufferType),
	named[d3d9.FillMode](names.FillMode),
	named[d3d9.ShadeMode](names.ShadeMode),
	named[d3d9.Cull](names.Cull),
	named[d3d9.CmpFunc](names.CmpFunc),
	named[d3d9.StencilOp](names.StencilOp),
	named[d3d9.Blend](names.Blend),
	named[d3d9.BlendOp](names.BlendOp),
	named[d3d9.ColorWriteEnable](names.ColorWriteEnable),
	named[d3d9.FogMode](names.FogMode),
	named[d3d9.MaterialColorSource](names.MaterialColorSource),
	named[d3d9.VertexBlendFlags](names.VertexBlendFlags),
	named[d3d9.Degree](names.Degree),
	spelled[d3d9.Color](spellHex), spelled[d3d9.Bool](spellBool),
}

func spellHex(w driver.Word) string { return fmt.Sprintf("0x%08x", uint32(w)) }

func spellNumber(w driver.Word) string {
	if w > math.MaxUint8 {
		return spellHex(w)
	}
	return fmt.Sprint(uint32(w))
}

func spellBool(w driver.Word) string {
	if w > 1 {
		return spellNumber(w)
	}
	return boolName(w.Bool())
}

// spellFloat always shows that it is a float, since an integer would be the state's raw bits.
func spellFloat(w driver.Word) string {
	if !finite(w) {
		return spellHex(w)
	}
	digits := float(w.Float())
	if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return digits
}

func finite(w driver.Word) bool { return math.Abs(float64(w.Float())) <= math.MaxFloat32 }
