package record

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/glsl"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// These bound the memory of a program that keeps finding new ways to set its states.
const (
	// MaxPrograms is how many are kept, beside those of the last two frames and those of WarmUp.
	MaxPrograms = 768
	// MaxKeys is the longest list of keys.
	MaxKeys  = 1 << 16
	maxPlans = 1 << 14
)

// programs is the recorder's cache of programs.
type programs struct {
	options  glsl.Options
	plans    map[key.Choices]plan
	formats  map[formatKey]*vertexFormat
	recipes  map[key.Key]*recipe
	byHandle []*recipe
	handles  handles[batch.Program]

	keys   []*key.Key // as first seen
	listed map[key.Key]bool

	unpaired *driver.Shader // the last that was created, if it is a vertex shader

	made    int
	frame   int
	checked int // what made was when the cache was last trimmed
	standIns
}

// plan is how the draws of one key.Choices are made.
type plan struct {
	recipe *recipe
	format *vertexFormat
}

// recipe is the program of one key.
type recipe struct {
	key      key.Key
	needs    needs
	program  batch.Program
	samplers []samplerChoice // by slot, up to the last that it reads
	lastUsed int             // a frame
	kept     bool            // for the life of the device

	ready    bool // it has been asked for, and draws use it
	waiting  bool // it is among the pending, while its stand-in draws
	queued   bool // for the background compiler
	compiled bool // by that

	standIn  *recipe // found when it is first needed; nil if there is none
	switches *blocks.Switches
}

// needs is what a program reads, so that the recorder supplies no more. A stand-in needs what the
// program that it stands in for does.
type needs struct {
	samplers        driver.SamplerSet
	reads           key.InputSet
	targets         uint8 // a bit for each that it writes
	matrices        int   // how many world matrices one vertex blends
	textureMatrices int

	indexed, tweened, lit, textureFactor bool
	worlds, palette                      bool
	pretransformed, flat                 bool
	plainPositions                       bool // see boundsOf
	expands                              bool // it makes quadrilaterals, which it has clipped and given their depth
	pulls                                bool
	pixelConstantsPerDraw                bool
}

func needsOf(k *key.Key, options glsl.Options) needs {
	v := &k.Vertex
	n := needs{
		samplers: k.Samplers(), reads: v.Reads(), targets: 1, matrices: v.Matrices(), textureMatrices: v.TextureMatrices(),
		indexed: v.Indices != key.InOrder, tweened: v.TweenPosition || v.TweenNormal, lit: v.Lit(),
		textureFactor: k.Fragment.ReadsFactor(), worlds: k.Primitive.ClipPlanes > 0,
		pretransformed: v.Pretransformed, flat: k.Primitive.Flat, expands: k.Primitive.Shape != key.Solid, pulls: k.Pulls(),
		pixelConstantsPerDraw: options.PixelConstantsPerDraw(k),
	}
	n.plainPositions = v.Shader == "" && n.matrices <= 1 && !n.indexed && !n.tweened && !n.expands
	if _, pixel := k.Shaders(); pixel != nil {
		n.targets = pixel.Targets
	}
	for slot := range n.samplers.All {
		n.palette = n.palette || k.Lookup(slot).Reading == driver.ThroughPalette
	}
	return n
}

func (r *Recorder) startPrograms() {
	p := &r.programs
	r.current.target = key.Target{WebGL: r.Features.WebGL, UnfilteredFloats: r.Features.UnfilteredFloats, Software: r.Features.Software}
	p.options = glsl.Options{ES: r.Features.WebGL, Software: r.Features.Software, MergesPixelConstants: !r.NoMerging}
	p.plans, p.formats = map[key.Choices]plan{}, map[formatKey]*vertexFormat{}
	p.recipes, p.listed = map[key.Key]*recipe{}, map[key.Key]bool{}
	r.startStandIns()
}

// planFor finds the plan of the current choices.
func (r *Recorder) planFor(s *driver.State) plan {
	p, choices := &r.programs, &r.current.choices
	if known, ok := p.plans[*choices]; ok {
		return known
	}
	if len(p.plans) == maxPlans {
		clear(p.plans)
		clear(p.formats)
	}
	k := choices.Key()
	made := plan{p.recipeFor(&k), pulledFormat}
	p.list(k)
	if !made.recipe.needs.pulls {
		attributes, _ := k.Vertex.Attributes()
		wanted := formatKey{s.Layout, attributes}
		if p.formats[wanted] == nil {
			p.formats[wanted] = newFormat(wanted, r.Features.WebGL)
		}
		made.format = p.formats[wanted]
	}
	p.plans[*choices] = made
	return made
}

func (p *programs) recipeFor(k *key.Key) *recipe {
	anyFilter := *k
	anyFilter.AllLinear = false // one that is known already serves as well, and saves a stall
	known := cmp.Or(p.recipes[*k], p.recipes[anyFilter])
	if known != nil {
		return known
	}
	made := &recipe{key: *k, needs: needsOf(k, p.options), program: p.handles.take(), kept: k.General, lastUsed: p.frame}
	made.samplers = make([]samplerChoice, bits.Len32(uint32(made.needs.samplers)))
	p.recipes[*k] = made
	for int(made.program) >= len(p.byHandle) {
		p.byHandle = append(p.byHandle, nil)
	}
	p.byHandle[made.program] = made
	return made
}

// list adds a key to those of Keys.
func (p *programs) list(k key.Key) {
	k.AllLinear = false
	if !p.listed[k] && len(p.keys) < MaxKeys {
		p.listed[k] = true
		p.keys = append(p.keys, &k)
	}
}

// ShaderCreated starts compiling in the background if a pixel shader follows a vertex shader, since
// programs mostly create the two of a pair together. A driver can do little with one alone.
func (r *Recorder) ShaderCreated(shader *driver.Shader) {
	p := &r.programs
	vertex := p.unpaired
	p.unpaired = nil
	if shader.Version.Kind() == bytecode.Vertex {
		p.unpaired = shader
		return
	}
	if vertex == nil || !r.HasCompiler || len(p.recipes) >= MaxPrograms/2 {
		return
	}
	likely := key.Likely(vertex, shader, r.current.target)
	recipe := p.recipeFor(&likely)
	if !recipe.ready && !recipe.queued {
		r.queue(recipe)
		r.submit()
	}
}

func (r *Recorder) sendSource(recipe *recipe, when batch.When) {
	source := glsl.Of(&recipe.key, r.programs.options)
	compile := batch.Compile{Program: recipe.program, Vertex: source.Vertex, Fragment: source.Fragment, When: when}
	r.batch.Compiles = append(r.batch.Compiles, compile)
}

// makeReady lets the batch's draws use a recipe's own program.
func (r *Recorder) makeReady(recipe *recipe, when batch.When) {
	if recipe.ready {
		return
	}
	if recipe.queued {
		r.batch.Compiles = append(r.batch.Compiles, batch.Compile{Program: recipe.program, When: when})
	} else {
		r.sendSource(recipe, when)
	}
	recipe.ready = true
	r.programs.made++
}

// Keys returns the keys that have been drawn with or warmed up, in that order.
func (r *Recorder) Keys() []*key.Key { return r.programs.keys }

// WarmUp compiles programs now, and waits for them.
func (r *Recorder) WarmUp(keys []key.Key) error {
	const perBatch = 64 // enough for a driver's threads
	if r.Compiling == CompileNever {
		return nil
	}
	for i := range keys {
		recipe := r.programs.recipeFor(&keys[i])
		recipe.kept = true
		r.programs.list(keys[i])
		r.makeReady(recipe, batch.Now)
		if len(r.batch.Compiles) >= perBatch {
			r.submit()
		}
	}
	return r.Wait()
}

// agePrograms follows a submit, so that no draw in the batch can need a program that it deletes.
func (r *Recorder) agePrograms() {
	p := &r.programs
	p.frame++
	if len(p.recipes) <= MaxPrograms || p.checked == p.made+len(p.recipes) {
		return
	}
	byAge := slices.SortedFunc(maps.Values(p.recipes), func(a, b *recipe) int {
		return cmp.Or(cmp.Compare(a.lastUsed, b.lastUsed), cmp.Compare(a.program, b.program))
	})
	for _, old := range byAge {
		if len(p.recipes) <= MaxPrograms*7/8 || old.lastUsed >= p.frame-2 {
			break
		}
		if !old.kept && !old.waiting && (!old.queued || old.compiled) {
			r.forgetRecipe(old)
		}
	}
	p.checked = p.made + len(p.recipes)
}

func (r *Recorder) forgetRecipe(old *recipe) {
	p := &r.programs
	r.batch.DeletedPrograms = append(r.batch.DeletedPrograms, old.program)
	delete(p.recipes, old.key)
	p.byHandle[old.program] = nil
	p.handles.giveBack(old.program)
	clear(p.plans)
}
