package exec

import (
	"sync"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/glbackend/internal/glapi"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// program is a GL program. Whichever thread comes to it first compiles it, and the other waits.
type program struct {
	handle           batch.Program
	vertex, fragment string
	uncached         bool // the executor's own are not kept on disk

	claimed  sync.Once
	name     glapi.Program
	shaders  [2]glapi.Shader // none if it came from a binary
	finished bool
	log      string // why it did not link

	configured bool
}

// startPrograms shares a batch's programs with the background compiler. Without one, it starts them all
// before it waits for any, so that a driver with threads of its own can compile them side by side.
func (x *Executor) startPrograms(b *batch.Batch) {
	for _, h := range b.DeletedPrograms {
		x.deleteProgram(x.programs.take(h))
	}
	for i, c := range b.Compiles {
		x.progress.Add(1)
		p := x.programs.get(c.Program)
		if p == nil {
			p = &program{handle: c.Program, vertex: c.Vertex, fragment: c.Fragment}
			x.programs.set(c.Program, p)
		}
		switch {
		case c.When == batch.Background:
			x.background.add(p)
		case x.background == nil:
			p.claimed.Do(func() { x.compiler.start(p) })
		case i > 0: // this thread is about to need the first
			x.background.hurry(p)
		}
	}
	for _, c := range b.Compiles {
		x.progress.Add(1)
		switch c.When {
		case batch.Now:
			x.useProgram(x.programs.get(c.Program))
		case batch.Rehearsed:
			x.rehearse(x.programs.get(c.Program))
		}
	}
}

// useProgram waits for a program if need be, and reports whether it can be drawn with.
func (x *Executor) useProgram(p *program) bool {
	if p.configured {
		if x.bound.program != p.name {
			x.gl.UseProgram(p.name)
			x.bound.program = p.name
		}
		return true
	}
	p.claimed.Do(func() { x.compiler.start(p) })
	x.compiler.finish(p)
	if p.log != "" {
		x.fail(batch.Failed, "a GLSL program did not compile: %s", p.log)
		return false
	}
	p.configured = true
	x.useProgram(p)
	x.configure(p)
	return true
}

func (x *Executor) configure(p *program) {
	for block := range blocks.Count {
		if index := x.gl.GetUniformBlockIndex(p.name, block.Name()); index != uint32(gl.INVALID_INDEX) {
			x.gl.UniformBlockBinding(p.name, index, uint32(block))
		}
	}
	x.setUnit(p, blocks.DataSampler, batch.DataUnit)
	for slot := range driver.Samplers {
		x.setUnit(p, blocks.SamplerName(slot), batch.UnitOf(slot))
	}
	p.vertex, p.fragment = "", ""
}

func (x *Executor) setUnit(p *program, sampler string, unit int) {
	if location := x.gl.GetUniformLocation(p.name, sampler); location >= 0 {
		x.gl.Uniform1i(location, int32(unit))
	}
}

func (x *Executor) deleteProgram(p *program) {
	if p == nil {
		return
	}
	p.claimed.Do(func() {}) // so that the background compiler has finished with it, or never starts
	if p.name == 0 {
		return
	}
	if x.bound.program == p.name {
		x.gl.UseProgram(0)
		x.bound.program = 0
	}
	x.gl.DeleteProgram(p.name)
}
