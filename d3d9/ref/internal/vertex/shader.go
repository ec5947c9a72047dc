package vertex

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

func (st *Stage) runShader(out []Vertex, source *Source, refs []Ref, w *Workspace) {
	if w.machine == nil {
		w.machine = interpret.NewMachine(w.Textures)
	}
	width := lanes.Width
	w.machine.Noise = nil
	if st.noise != nil && len(st.shader.Program.Samplers) > 0 {
		width = 1 // so that each vertex has errors of its own
	}
	for first := 0; first < len(refs); first += width {
		batch := refs[first:min(first+width, len(refs))]
		if width == 1 {
			w.machine.Noise = st.noiseOf(first)
		}
		wholeQuads := (len(batch) + lanes.PerQuad - 1) / lanes.PerQuad * lanes.PerQuad
		w.machine.Start(st.shader, lanes.Count(wholeQuads))
		for _, declared := range st.shader.Inputs {
			rows := w.machine.Input(declared.Register)
			for lane := range wholeQuads {
				in := input{st.layout, source, batch[min(lane, len(batch)-1)]}
				rows.Put(lane, in.get(driver.Input(declared.Register.Index), exact.Vec{W: 1}))
			}
		}
		w.machine.Run()
		st.collect(out[first:][:len(batch)], w.machine)
	}
}

func (st *Stage) noiseOf(vertex int) func(sampler, lookup int) *driver.StageNoise {
	return func(sampler, lookup int) *driver.StageNoise {
		return st.noise.Lookup(driver.FirstVertexSampler+sampler, uint64(3*vertex+lookup))
	}
}

// collect copies the shader's outputs into vertices.
func (st *Stage) collect(out []Vertex, m *interpret.Machine) {
	positions := st.output(m, bytecode.UsagePosition, 0)
	sizes := st.output(m, bytecode.UsagePointSize, 0)
	for lane := range out {
		position := positions.at(lane)
		out[lane].Position = toPixels(position, &st.viewport)
		st.measurePlanes(&out[lane], position)
		out[lane].PointSize = st.points.limit(sizes.scalar(lane, st.points.usual))
	}
	for i := range st.signature.Varyings {
		varying := &st.signature.Varyings[i]
		if varying.Usage == FogFactor {
			st.collectFog(out, varying, m)
			continue
		}
		values := st.output(m, varying.Usage, varying.Index)
		clamped := varying.Usage == bytecode.UsageColor && st.shader.Version < bytecode.VS30
		for lane := range out {
			value := values.at(lane)
			if clamped {
				value = value.Saturate()
			}
			out[lane].set(varying, value)
		}
	}
}

// collectFog takes oFog, or else the alpha of oD1, or else 0.
func (st *Stage) collectFog(out []Vertex, varying *Varying, m *interpret.Machine) {
	factors, specular := st.output(m, bytecode.UsageFog, 0), st.output(m, bytecode.UsageColor, 1)
	for lane := range out {
		var alpha float32
		if specular.rows != nil {
			alpha = specular.at(lane).W
		}
		out[lane].set(varying, exact.Vec{X: exact.Saturate(factors.scalar(lane, alpha))})
	}
}

// output is where a shader has left the values of one usage.
type output struct {
	rows      *lanes.Rows // nil if it has no such output
	channels  exact.Channels
	unwritten exact.Vec
}

func (st *Stage) output(m *interpret.Machine, usage bytecode.Usage, index int) output {
	o := output{unwritten: interpret.Unwritten(usage, index)}
	for _, declared := range st.shader.Outputs {
		if declared.Usage == usage && declared.UsageIndex == index {
			o.rows, o.channels = m.Register(declared.Register), exact.Channels(declared.Mask)
		}
	}
	return o
}

func (o *output) at(lane int) exact.Vec {
	switch {
	case o.rows == nil:
		return o.unwritten
	case o.channels == exact.AllChannels:
		return o.rows.At(lane)
	}
	return exact.Choose(o.channels, o.rows.At(lane), o.unwritten)
}

// scalar returns the output's first component.
func (o *output) scalar(lane int, otherwise float32) float32 {
	if o.rows == nil {
		return otherwise
	}
	return o.rows[bits.TrailingZeros8(uint8(o.channels))][lane]
}
