package engine

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/shadergen"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// program is a GL program. Whichever thread comes to it first compiles it, and the other waits.
type program struct {
	key        shadergen.Key
	once       sync.Once
	name       uint32
	err        error
	compiled   atomic.Bool
	configured bool
}

// recipe is how the draws of one key are made.
type recipe struct {
	needs    shadergen.Needs
	own      program
	general  *program // stands in for own until that is ready; or nil
	switches []byte
	queued   bool
}

// programs is the recorder's cache of recipes.
type programs struct {
	situations map[situation]*recipe
	recipes    map[shadergen.Key]*recipe
	order      []*recipe // as first seen
	generals   map[shadergen.Key]*program
	pending    []*recipe // those that wait for their own programs
	made       int

	shared  Context // for the background compiler; or nil
	work    chan *program
	stopped atomic.Bool
	done    chan struct{}
}

func (p *programs) init() {
	p.situations = map[situation]*recipe{}
	p.recipes, p.generals = map[shadergen.Key]*recipe{}, map[shadergen.Key]*program{}
}

// situation stands for everything that shadergen.KeyOf reads, and is far quicker to find.
type situation struct {
	words    uint64
	layout   *driver.Layout
	textures [driver.Stages]uint8
	lights   [d3d9.LIGHT_DIRECTIONAL + 1]uint8
	corners  uint16
	flags    [2]bool
}

// maxSituations bounds the memory of a program that keeps finding new ways to set its states.
const maxSituations = 1 << 15

func (e *Engine) recall(s *driver.State, d *driver.Draw) *recipe {
	at := situation{
		words: s.ProgramHash, layout: s.Layout, corners: uint16(e.current.corners),
		flags: [...]bool{s.IgnoreUnusedArg1, matrix.Affine(&s.Projection)},
	}
	for stage, t := range s.Textures[:driver.Stages] {
		if t != nil {
			at.textures[stage] = pick(t.Shared, math.MaxUint8, 1+uint8(t.Shape))
		}
	}
	for i := range s.Lights {
		at.lights[s.Lights[i].Type]++
	}
	p := &e.programs
	r := p.situations[at]
	if r == nil {
		if len(p.situations) == maxSituations {
			clear(p.situations)
		}
		e.current.core.State = s
		r = e.recipeFor(shadergen.KeyOf(&e.current.core, d3d9.PrimitiveType(d.Primitive)))
		p.situations[at] = r
	}
	return r
}

func (e *Engine) recipeFor(key shadergen.Key) *recipe {
	p := &e.programs
	if r := p.recipes[key]; r != nil {
		return r
	}
	r := p.add(key)
	if mode := e.opts.Compile; mode == CompileNow || mode == CompileInBackground && e.gl.compiler.cache.has(key) {
		p.made++
		return r
	}
	generalKey, switches := key.General()
	if r.general, r.switches = p.general(generalKey), switches; e.opts.Compile == CompileInBackground {
		p.pending = append(p.pending, r)
	}
	return r
}

func (p *programs) general(key shadergen.Key) *program {
	if p.generals[key] == nil {
		p.generals[key] = &program{key: key}
		p.made++
	}
	return p.generals[key]
}

func (p *programs) add(key shadergen.Key) *recipe {
	r := &recipe{needs: key.Needs(), own: program{key: key}}
	p.recipes[key], p.order = r, append(p.order, r)
	return r
}

func (e *Engine) chooseProgram(r *recipe) {
	if state := &e.current.state; r.general == nil {
		state.program, state.blocks[switchesBlock] = &r.own, noBlock
	} else {
		state.program = r.general
		e.setBlock(switchesBlock, r.switches)
	}
}

// endFrame starts compiling the programs that the frame lacked, and brings in some that are
// ready. Only a few come in at a time, since a program's first draw costs more than later ones,
// and without a background compiler includes compiling it.
func (e *Engine) endFrame() {
	p := &e.programs
	if len(p.pending) == 0 {
		return
	}
	budget := pick(p.shared == nil || e.gl.features.compilesAtDraw, 1, 16)
	p.pending = slices.DeleteFunc(p.pending, func(r *recipe) bool {
		if p.shared != nil && !r.queued && len(p.work) < cap(p.work) {
			p.work <- &r.own
			r.queued = true
		}
		if budget == 0 || p.shared != nil && !r.own.compiled.Load() {
			return false
		}
		budget--
		p.made++
		r.general, r.switches = nil, nil
		e.current.dirty |= driver.DirtyProgram
		return true
	})
}

// prepareGenerals compiles the usual general programs while the device is being made, since
// each takes as long as ten others and would be a stutter wherever it was first needed.
func (e *Engine) prepareGenerals() {
	for _, key := range shadergen.CommonGeneralKeys() {
		general := e.programs.general(key)
		e.call(func() { e.gl.useProgram(general) })
	}
}

func (p *programs) startCompiler(f *features, cacheDir string) {
	p.work, p.done = make(chan *program, 1024), make(chan struct{})
	go func() {
		runtime.LockOSThread() // for good, like the engine's thread
		c := newCompiler(f, cacheDir)
		current := p.shared.MakeCurrent() == nil
		for next := range p.work {
			if current && !p.stopped.Load() {
				next.once.Do(func() {
					next.name, next.err = c.build(next.key)
					gl.Finish() // another context may use only what this one has finished
				})
			}
			next.compiled.Store(true) // if it has no name, the executor compiles it
		}
		p.shared.Destroy()
		close(p.done)
	}()
}

// stop ends the background compiler. Its programs go with the engine's context.
func (p *programs) stop() {
	switch {
	case p.work != nil:
		p.stopped.Store(true)
		close(p.work)
		<-p.done
	case p.shared != nil:
		p.shared.Destroy()
	}
	p.pending = nil
}

// Keys returns the keys that the engine has drawn with or been warmed up with, in that order.
func (e *Engine) Keys() (keys []shadergen.Key) {
	for _, r := range e.programs.order {
		keys = append(keys, r.own.key)
	}
	return keys
}

// WarmUp compiles programs now, and waits for them.
func (e *Engine) WarmUp(keys []shadergen.Key) error {
	p := &e.programs
	for _, key := range keys {
		r := p.recipes[key]
		if e.opts.Compile == CompileNever || r != nil && r.general == nil {
			continue
		}
		if r == nil {
			r = p.add(key)
		}
		p.made++
		r.general, r.switches = nil, nil
		e.call(func() { e.gl.useProgram(&r.own) })
	}
	p.pending = slices.DeleteFunc(p.pending, func(r *recipe) bool { return r.general == nil })
	e.current.dirty |= driver.DirtyProgram
	return e.wait()
}

// useProgram compiles a program if need be, and reports whether it can be drawn with.
func (x *executor) useProgram(p *program) bool {
	p.once.Do(func() { p.name, p.err = x.compiler.build(p.key) })
	if p.err != nil {
		x.failure.note(p.err)
		return false
	}
	gl.UseProgram(p.name)
	x.bound.program = p
	if p.configured {
		return true
	}
	p.configured = true
	for binding, block := range blockForms {
		if index := gl.GetUniformBlockIndex(p.name, gl.Str(block.name)); index != gl.INVALID_INDEX {
			gl.UniformBlockBinding(p.name, index, uint32(binding))
		}
	}
	for unit := range dataUnit + 1 {
		name := pick(unit == dataUnit, "drawData\x00", fmt.Sprintf("sampler%d\x00", unit))
		gl.Uniform1i(gl.GetUniformLocation(p.name, gl.Str(name)), int32(unit)) // GL ignores one that the program lacks
	}
	return true
}
