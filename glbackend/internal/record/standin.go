package record

import (
	"hash/maphash"
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/glsl"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// Compiling says when a key gets a program of its own.
type Compiling uint8

// The ways. Where no general program can stand in, all three compile at the first draw.
const (
	CompileAtFirstDraw Compiling = iota
	CompileInBackground
	CompileNever
)

// A general program takes about as long to compile as standInCost others. So one that has not been
// paid for stands in only once a frame has wanted that many new programs in its place. Where a
// driver compiles again for each GL state, each state must be paid for by itself.
const standInCost = 6

type standIns struct {
	pending []*recipe // those that wait for their own programs
	paid    map[variant]bool
	demand  map[variant]int // in this frame
	wanted  map[demand]bool
}

// variant is a general program, and whatever else makes the driver compile it.
type variant struct {
	program  batch.Program
	output   batch.Output
	samplers uint64 // a hash
}

type demand struct {
	variant
	by batch.Program
}

const maxVariants = 1 << 12

// startStandIns has the two usual general programs compiled while the device is being made, where
// that is all that they cost.
func (r *Recorder) startStandIns() {
	p := &r.programs
	p.paid, p.demand, p.wanted = map[variant]bool{}, map[variant]int{}, map[demand]bool{}
	if r.Compiling != CompileInBackground || r.Features.CompilesAtDraw && !r.HasCompiler {
		return
	}
	for _, k := range key.CommonStandIns(r.current.target, r.paysAtStart()) {
		general := p.recipeFor(&k)
		if r.Features.CompilesAtDraw {
			r.queue(general)
		} else {
			r.makeReady(general, batch.Rehearsed)
			p.paid[variant{program: general.program}] = true
		}
	}
}

// paysAtStart reports whether the usual general programs cost nothing once the device is made. They
// then take anisotropic filtering in, so that turning it on stalls no frame.
func (r *Recorder) paysAtStart() bool {
	return r.Compiling == CompileInBackground && !r.Features.CompilesAtDraw
}

func (r *Recorder) queue(recipe *recipe) {
	r.sendSource(recipe, batch.Background)
	recipe.queued = true
}

// choosePrograms gives each of the batch's draws its own program or a stand-in. It waits for the
// whole batch, since how many new programs that has decides which is cheaper.
func (r *Recorder) choosePrograms() {
	p, draws := &r.programs, r.batch.Draws
	for i := range draws {
		if own := p.byHandle[draws[i].Program]; !own.ready {
			r.noteDemand(own, &draws[i])
		}
	}
	for i := range draws {
		if own := p.byHandle[draws[i].Program]; !own.ready && !r.standsIn(own, &draws[i]) {
			r.makeReady(own, batch.ForDraws)
		}
	}
	p.pending = slices.DeleteFunc(p.pending, (*recipe).stopsWaiting)
}

func (own *recipe) stopsWaiting() bool {
	own.waiting = !own.ready
	return own.ready
}

func (r *Recorder) noteDemand(own *recipe, d *batch.Draw) {
	p := &r.programs
	if own.standIn == nil && !r.findStandIn(own) {
		return
	}
	wish := demand{r.variantOf(own, d), own.program}
	if !p.wanted[wish] && !p.paid[wish.variant] {
		p.wanted[wish] = true
		p.demand[wish.variant]++
	}
}

func (r *Recorder) findStandIn(own *recipe) bool {
	general, exists := own.key.StandIn(r.paysAtStart())
	if !exists || r.Compiling == CompileAtFirstDraw {
		return false
	}
	if r.Compiling == CompileInBackground && r.OnDisk != nil {
		source := glsl.Of(&own.key, r.programs.options)
		if r.OnDisk(source.Vertex, source.Fragment) {
			return false
		}
	}
	own.standIn, own.switches = r.programs.recipeFor(&general), blocks.SwitchesOf(&own.key)
	return true
}

func (r *Recorder) variantOf(own *recipe, d *batch.Draw) variant {
	v := variant{program: own.standIn.program}
	if !r.Features.CompilesAtDraw {
		return v
	}
	o := &r.batch.Outputs[d.Output]
	v.output = batch.Output{Enabled: o.Enabled &^ batch.Scissoring, Blend: o.Blend, DepthTest: o.DepthTest, Writes: o.Writes}
	var samplers [batch.MostUnits]batch.Sampler
	for _, binding := range r.batch.Bindings[d.Bindings.First:][:d.Bindings.Count] {
		samplers[binding.Unit] = binding.Sampler
	}
	v.samplers = maphash.Comparable(hashSeed, samplers)
	return v
}

// standsIn makes a draw use the general program, if there is one and it is worth its cost.
func (r *Recorder) standsIn(own *recipe, d *batch.Draw) bool {
	p := &r.programs
	if own.standIn == nil {
		return false
	}
	v := r.variantOf(own, d)
	if r.Compiling != CompileNever && !p.paid[v] && p.demand[v] < standInCost {
		return false
	}
	if len(p.paid) < maxVariants {
		p.paid[v] = true
	}
	r.makeReady(own.standIn, batch.ForDraws)
	switches := [1]blocks.Switches{*own.switches}
	d.Program, d.Blocks[blocks.SwitchesBlock] = own.standIn.program, r.uniform(batch.BytesOf(switches[:]))
	if r.Compiling == CompileInBackground && !own.waiting {
		own.waiting, p.pending = true, append(p.pending, own)
	}
	return true
}

func (p *programs) noteCompiled(compiled []batch.Program) {
	for _, handle := range compiled {
		p.byHandle[handle].compiled = true
	}
}

// queuedPerFrame keeps the compiler busy. Writing a program's GLSL takes some of the frame's time.
const queuedPerFrame = 4

// endFrame starts compiling the programs that the frame lacked, and brings in some that are ready.
// Only a few come in at a time, since a program's first draw costs more than later ones, and
// without a background compiler includes compiling it.
func (r *Recorder) endFrame() {
	r.agePrograms()
	r.earlier = work{}
	p, budget := &r.programs, 16
	if !r.HasCompiler || r.Features.CompilesAtDraw {
		budget = 1
	}
	toQueue := queuedPerFrame
	clear(p.demand)
	clear(p.wanted)
	for _, own := range p.pending {
		switch {
		case r.HasCompiler && !own.queued && toQueue > 0:
			r.queue(own)
			toQueue--
		case budget > 0 && (own.compiled || !r.HasCompiler):
			r.makeReady(own, batch.ForDraws)
			budget--
		}
	}
	p.pending = slices.DeleteFunc(p.pending, (*recipe).stopsWaiting)
}
