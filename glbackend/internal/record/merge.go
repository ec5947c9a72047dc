package record

import (
	"image"
	"math"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// The rule of merging is this. A draw may join an earlier GL draw of its batch if both have the
// same drawState and can share their vertices, and if nothing recorded between the two can have
// touched the draw's pixels or what it reads. Any command but a draw may have; so may a change of
// target, and a draw whose bounds are unknown. Each of those raises the floor.

// drawState is the GL state of a draw. All else that differs between draws is in their records.
type drawState struct {
	program  batch.Program // the recipe's own, even while another stands in
	output   int32         // in the batch's Outputs
	bindings int32         // in pending.bindings

	constants, lights, palette, pixelConstants int32 // in the batch's Uniforms, or batch.NoBlock
}

// group is what streamed draws must share to be one.
type group struct {
	drawState
	pool int32
}

// pending is what the recorder knows of the batch that it is filling.
type pending struct {
	states    []drawState // of each of the batch's Draws
	floor     int         // no draw may join one before this
	groups    map[group]int
	outputs   map[batch.Output]int32
	uniforms  map[uint64]int32 // by a hash of their bytes
	bindings  []bindingSet
	bound     map[uint64]int32 // in bindings, by a hash
	formats   []*vertexFormat  // of each of the batch's Pools
	source    *vertexFormat    // of the last of its Sources
	instanced geometry         // of its last draw from buffers, if that can take more instances

	indexShares      []indexShare
	gathered         []uint32
	streamedBytes    int
	bufferedVertices int   // that draws from buffers take
	lastPool         int32 // of the last streamed draw
	reordered        bool
	run              run

	owners  []uint32 // for each pixel, the last draw that may have touched it, plus base
	base    uint32   // grows with each batch, so that owners needs no clearing
	lookout int      // for how many more draws bounds are worth finding
}

func (p *pending) reset() {
	if p.groups == nil {
		p.groups, p.outputs = map[group]int{}, map[batch.Output]int32{}
		p.uniforms, p.bound = map[uint64]int32{}, map[uint64]int32{}
	}
	p.base += uint32(len(p.states)) + 1
	if p.base > math.MaxUint32/2 {
		p.base = 0
		clear(p.owners)
	}
	clear(p.groups)
	clear(p.outputs)
	clear(p.uniforms)
	clear(p.bound)
	p.states, p.bindings, p.formats, p.indexShares = p.states[:0], p.bindings[:0], p.formats[:0], p.indexShares[:0]
	p.formats = append(p.formats, nil) // the mapped pool has none yet
	p.floor, p.streamedBytes, p.bufferedVertices = 0, 0, 0
	p.reordered, p.run, p.source = false, run{}, nil
	p.instanced.forget()
}

// fence keeps later draws from joining earlier ones.
func (r *Recorder) fence() {
	r.pending.floor = len(r.batch.Draws)
	r.pending.run.allowed = 0
}

// lastDraw returns the batch's last draw if the next may join it, or else nil.
func (r *Recorder) lastDraw() *batch.Draw {
	last := len(r.batch.Draws) - 1
	if last < r.pending.floor || r.NoMerging || r.pending.states[last] != r.current.state {
		return nil
	}
	return &r.batch.Draws[last]
}

func (r *Recorder) newDraw(mode gl.Enum, pool int32) *batch.Draw {
	b, state := r.batch, &r.current.state
	bindings := &r.pending.bindings[state.bindings]
	b.Commands = append(b.Commands, batch.Command{Kind: batch.DoDraw, Arg: uint32(len(b.Draws))})
	b.Draws = append(b.Draws, batch.Draw{
		Program: state.program, Output: state.output, Bindings: bindings.Span, Mode: mode, Pool: pool,
		Blocks: [blocks.Count]int32{
			blocks.ConstantsBlock:      state.constants,
			blocks.LightsBlock:         state.lights,
			blocks.SwitchesBlock:       batch.NoBlock,
			blocks.SamplingsBlock:      bindings.samplings,
			blocks.FilteringsBlock:     bindings.filterings,
			blocks.TexturePaletteBlock: state.palette,
			blocks.PixelConstantsBlock: state.pixelConstants,
		},
	})
	r.pending.states = append(r.pending.states, *state)
	r.current.recipe.lastUsed = r.programs.frame
	r.glDraws++
	return &b.Draws[len(b.Draws)-1]
}

// lookoutDraws is how many draws after a change of state have their bounds found. A long run of
// one state has no use for them.
const lookoutDraws = 8

// groupFor returns the place in the batch of the GL draw that a streamed draw becomes part of.
func (r *Recorder) groupFor(s *driver.State, d *driver.Draw, pool int32) int {
	p, last := &r.pending, r.lastDraw()
	joinsLast := last != nil && last.Pool == pool
	p.lookout = max(p.lookout-1, 0)
	if !joinsLast && !r.NoMerging {
		p.lookout = lookoutDraws
	}
	var bounds image.Rectangle
	known := false
	if p.lookout > 0 {
		bounds, known = r.boundsOf(s, d)
	}
	n := len(r.batch.Draws) - 1
	if !joinsLast {
		n = r.earlierOrNew(group{r.current.state, pool}, bounds, known)
	}
	if known {
		p.touch(n, bounds, r.current.size)
	} else {
		p.floor = n
	}
	return n
}

func (r *Recorder) earlierOrNew(g group, bounds image.Rectangle, known bool) int {
	p := &r.pending
	earlier, exists := p.groups[g]
	if exists && known && earlier >= p.floor && !p.touchedAfter(earlier, bounds, r.current.size) {
		p.reordered = true
		return earlier
	}
	p.groups[g] = len(r.batch.Draws)
	r.newDraw(gl.TRIANGLES, g.pool)
	return len(r.batch.Draws) - 1
}

// row returns the owners of one row of some bounds.
func (p *pending) row(bounds image.Rectangle, y int, size image.Point) []uint32 {
	if missing := size.X*size.Y - len(p.owners); missing > 0 {
		p.owners = append(p.owners, make([]uint32, missing)...)
	}
	return p.owners[y*size.X+bounds.Min.X:][:bounds.Dx()]
}

func (p *pending) touchedAfter(draw int, bounds image.Rectangle, size image.Point) bool {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for _, owner := range p.row(bounds, y, size) {
			if owner > p.base+uint32(draw) {
				return true
			}
		}
	}
	return false
}

func (p *pending) touch(draw int, bounds image.Rectangle, size image.Point) {
	owner := p.base + uint32(draw)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row := p.row(bounds, y, size)
		for x := range row {
			row[x] = owner
		}
	}
}

// completeDraws settles what could not be known while the batch was still growing.
func (r *Recorder) completeDraws() {
	r.endRun()
	r.gatherIndices()
	r.choosePrograms()
}
