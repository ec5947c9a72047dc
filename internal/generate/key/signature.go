package key

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// Signature is the values that the fragment side wants interpolated. Any vertex side can give them.
type Signature []Varying

// Varying is one of them.
type Varying struct {
	Usage    bytecode.Usage
	Index    int
	Mask     bytecode.Mask // the components that are read
	Centroid bool
}

// Signature takes the key's pixel shader, or nil.
func (k *Key) Signature(pixel *driver.Shader) Signature {
	if !k.General {
		return k.Fragment.varyings(pixel)
	}
	all := Signature{color(0), color(1)}
	for stage := range driver.Stages {
		all = append(all, Varying{Usage: bytecode.UsageTexCoord, Index: stage, Mask: bytecode.MaskAll})
	}
	return all
}

func color(index int) Varying {
	return Varying{Usage: bytecode.UsageColor, Index: index, Mask: bytecode.MaskAll}
}

func (f *Fragment) varyings(shader *driver.Shader) (all Signature) {
	if shader != nil {
		return shaderVaryings(shader)
	}
	reads := f.reads()
	if reads.any(d3d9.TA_DIFFUSE) || reads.any(d3d9.TA_CURRENT) {
		all = append(all, color(0))
	}
	if reads.any(d3d9.TA_SPECULAR) || f.AddSpecular {
		all = append(all, color(1))
	}
	for stage, lookup := range f.Lookups[:driver.Stages] {
		if lookup.Kind == NoTexture {
			continue
		}
		components := 2
		if lookup.Kind.Axes() != 2 || lookup.Reading == driver.AsComparison {
			components = 3
		}
		components = max(components, int(f.Stages[stage].Divisor))
		all = append(all, Varying{Usage: bytecode.UsageTexCoord, Index: stage, Mask: 1<<components - 1})
	}
	return all
}

// shaderVaryings joins the inputs that have one usage and index.
func shaderVaryings(shader *driver.Shader) (all Signature) {
	for _, input := range shader.Inputs {
		at := all.Find(input.Usage, input.UsageIndex)
		if at < 0 {
			at, all = len(all), append(all, Varying{Usage: input.Usage, Index: input.UsageIndex})
		}
		all[at].Mask |= InputMask(shader, input)
		all[at].Centroid = all[at].Centroid || input.Centroid
	}
	return all
}

// InputMask returns the components of a pixel shader's input that are filled. Only ps_3_0 keeps to those that it declares.
func InputMask(shader *driver.Shader, input bytecode.Semantic) bytecode.Mask {
	if shader.Version == bytecode.PS30 {
		return input.Mask
	}
	return bytecode.MaskAll
}

// Find returns the place of a varying, or -1.
func (s Signature) Find(usage bytecode.Usage, index int) int {
	return slices.IndexFunc(s, func(v Varying) bool { return v.Usage == usage && v.Index == index })
}
