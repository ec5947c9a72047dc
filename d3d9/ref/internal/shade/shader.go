package shade

import (
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// pixelShader feeds a shader from a span, and the span from the shader.
type pixelShader struct {
	interpret.Shader
	registers []inputRegister // by slot
	floating  [driver.Targets]bool
	raster    *raster.Setup
	noise     *driver.Noise
}

type inputRegister struct {
	register bytecode.Register
	declared exact.Channels
	clamped  bool
	centroid bool
}

func (p *pixelShader) prepare(s *driver.State, signature *vertex.Signature, o *Options) {
	p.Prepare(s, s.PixelShader, &s.PixelConstants, o.Textures)
	p.raster, p.noise = o.Raster, o.Noise
	for i, target := range s.Targets {
		p.floating[i] = target.Exists() && isFloating(target.Texture)
	}
	for stage := 0; stage < driver.Stages && p.Version < bytecode.PS20; stage++ {
		p.Stages[stage].ReadBump(&s.Stage[stage])
		p.Stages[stage].Divisor = divisorOf(s, stage, o.Sprites)
	}
	p.registers = p.registers[:0]
	for i, input := range p.Inputs {
		if i == 0 || input.Register != p.Inputs[i-1].Register {
			clamped := input.Usage == bytecode.UsageColor && p.Version < bytecode.PS30
			p.registers = append(p.registers, inputRegister{register: input.Register, clamped: clamped})
		}
		slot, channels := len(p.registers)-1, exact.Channels(input.Mask)
		if p.Version < bytecode.PS30 {
			channels = exact.AllChannels
		}
		p.registers[slot].declared |= channels
		p.registers[slot].centroid = p.registers[slot].centroid || input.Centroid
		varying := vertex.Varying{Usage: input.Usage, Index: input.UsageIndex, Slot: slot, Channels: channels}
		signature.Varyings = append(signature.Varyings, varying)
	}
	signature.Slots = len(p.registers)
}

func isFloating(target *driver.Texture) bool {
	info, _ := target.Format.Info()
	return info.Floating
}

func (p *pixelShader) color(span *raster.Span, w *Workspace) {
	if w.machine == nil {
		w.machine = interpret.NewMachine(w.Textures)
	}
	m, n := w.machine, span.Lanes()
	m.Start(&p.Shader, n)
	p.fillInputs(span, m)
	m.Noise, m.Coarse, m.OnStep = nil, nil, nil
	if p.noise != nil {
		m.Coarse = p.noise.Coarse
		m.Noise = func(sampler, lookup int) *driver.StageNoise { return noiseOf(p.noise, span, sampler, lookup) }
	}
	if span.Watched != nil {
		p.watch(span, m)
	}
	m.Run()
	span.Remove(m.Killed, trace.Killed)
	for _, output := range p.Outputs {
		rows := *m.Register(output.Register)
		if output.Usage == bytecode.UsageDepth {
			span.Depths = rows[0]
			continue
		}
		if !p.floating[output.UsageIndex] {
			saturate(n, rows)
		}
		span.Colors[output.UsageIndex] = rows
	}
}

func (p *pixelShader) fillInputs(span *raster.Span, m *interpret.Machine) {
	n := span.Lanes()
	for slot, input := range p.registers {
		rows := m.Input(input.register)
		span.Interpolate(rows, slot, len(rows))
		if input.centroid && len(p.raster.Samples) > 1 {
			span.MoveToCentroids(rows, slot, p.raster)
		}
		if input.clamped {
			saturate(n, rows)
		}
		for c, row := range rows {
			if !input.declared.Has(c) {
				n.Fill(row, 0)
			}
		}
	}
	if p.UsesPosition {
		rows := m.Input(bytecode.Register{Type: bytecode.RegPixelPosition})
		for lane := range int(n) {
			x, y := span.Pixel(lane)
			rows.Put(lane, exact.Vec{X: float32(x), Y: float32(y)})
		}
	}
	if p.UsesFace {
		fillFaces(span, m.Input(bytecode.Register{Type: bytecode.RegFace}))
	}
}

func fillFaces(span *raster.Span, rows lanes.Rows) {
	for _, run := range span.Runs {
		face := exact.Splat(1)
		if run.Triangle.CounterClockwise {
			face = exact.Splat(-1)
		}
		for lane := run.From * lanes.PerQuad; lane < run.To*lanes.PerQuad; lane++ {
			rows.Put(lane, face)
		}
	}
}

func (p *pixelShader) watch(span *raster.Span, m *interpret.Machine) {
	record, lane := span.Watched, span.WatchedLane
	for _, input := range p.Inputs {
		rows := m.Input(input.Register)
		record.Inputs = append(record.Inputs, rows.At(lane).Array())
	}
	if p.UsesFace {
		rows := m.Input(bytecode.Register{Type: bytecode.RegFace})
		record.Face = rows.At(lane).X
	}
	m.OnStep = func(index int, active lanes.Set) {
		if !active.Has(lane) {
			return
		}
		record.Ran++
		if len(record.Steps) < trace.MaxSteps {
			in := &p.Instructions[index]
			result, ok := m.Written(in, lane)
			step := trace.Step{Instruction: index, HasResult: ok, Result: result.Array(), Taken: m.Taken(in, lane)}
			record.Steps = append(record.Steps, step)
		}
	}
}
