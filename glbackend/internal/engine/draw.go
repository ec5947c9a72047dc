package engine

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/gl/v3.3-core/gl"
)

// drawState is the GL state of a draw. Draws whose states are equal can be merged; all else
// that differs between them is in their records.
type drawState struct {
	program  *program
	textures [driver.Stages]*storage
	samplers [driver.Stages]*sampler
	output   int32             // in batch.outputs
	blocks   [blockCount]int32 // in batch.uniforms, or noBlock
}

// drawCommand is one GL draw call.
type drawCommand struct {
	state drawState
	mode  uint32
	tween bool // the second position and normal take the attributes of weights and indices

	// Either streamed vertices, with indices that are gathered before the batch runs...
	pool              *vertexPool
	firstIndex, count int

	// ...or ranges of buffers. Several ranges have one instance, and several instances one range.
	source                   int // in batch.sources
	firstRange, ranges       int
	firstInstance, instances int
}

// current is the device's state as the last draw resolved it.
type current struct {
	dirty   driver.Dirty // besides the device's own
	corners int          // of a primitive
	core    driver.Core
	recipe  *recipe
	state   drawState
	changed bool // state differs from that of the batch's last draw, or may

	sampled uint8 // the stages that have textures in state
	layers  [driver.Stages]float32
	target  *texture
	blocks  blocks
}

func (c *current) forgetBatch() {
	c.dirty |= driver.DirtyOutput | driver.DirtyConstants | driver.DirtyLights | driver.DirtyProgram
	c.state.blocks = [blockCount]int32{noBlock, noBlock, noBlock}
}

// topologies has, for each type of primitive, its GL mode, and the corners and mode of a list.
var topologies = [...]struct {
	mode, listMode uint32
	corners        int
}{
	d3d9.PT_POINTLIST:     {gl.POINTS, gl.POINTS, 1},
	d3d9.PT_LINELIST:      {gl.LINES, gl.LINES, 2},
	d3d9.PT_LINESTRIP:     {gl.LINE_STRIP, gl.LINES, 2},
	d3d9.PT_TRIANGLELIST:  {gl.TRIANGLES, gl.TRIANGLES, 3},
	d3d9.PT_TRIANGLESTRIP: {gl.TRIANGLE_STRIP, gl.TRIANGLES, 3},
	d3d9.PT_TRIANGLEFAN:   {gl.TRIANGLE_FAN, gl.TRIANGLES, 3},
}

func (e *Engine) Draw(s *driver.State, d *driver.Draw) {
	c := &e.current
	if s.Dirty|c.dirty == 0 && e.run.extend(e.batch, d) {
		return
	}
	e.run.pool = nil
	e.submitIfFull()
	dirty := s.Dirty | c.dirty
	if corners := topologies[d.Primitive].corners; corners != c.corners {
		c.corners, dirty = corners, dirty|driver.DirtyProgram
	}
	if c.dirty = 0; dirty&^(driver.DirtyWorld|driver.DirtyMaterial) != 0 {
		e.resolve(s, d, dirty)
	}
	needs := &c.recipe.needs
	streamed := shouldStream(s.Layout, d, needs)
	if !streamed {
		e.uploadBuffers(s.Layout, d)
	} else if splits(d) {
		c.dirty = dirty // which the record has not yet seen
		e.drawInPieces(s, d)
		return
	}
	record := e.recordFor(s, d, dirty)
	if streamed {
		e.stream(s, d, record)
	} else {
		e.drawFromBuffers(s.Layout, d, record)
	}
	c.target.wrote()
}

// resolve brings the current state up to date with the groups of the device's that changed.
func (e *Engine) resolve(s *driver.State, d *driver.Draw, dirty driver.Dirty) {
	c := &e.current
	c.changed = c.changed || dirty&^(driver.DirtyWorld|driver.DirtyMaterial|driver.DirtyTextures) != 0
	if dirty&driver.DirtyProgram != 0 {
		dirty |= c.setRecipe(e.recall(s, d))
		e.chooseProgram(c.recipe)
	}
	if dirty&(driver.DirtyProgram|driver.DirtyTextures|driver.DirtySamplers) != 0 {
		e.resolveTextures(s, dirty)
	}
	if dirty&driver.DirtyOutput != 0 {
		e.resolveOutput(s)
	}
	if dirty&(driver.DirtyConstants|driver.DirtyView) != 0 {
		e.resolveConstants(s)
	}
	if dirty&(driver.DirtyLights|driver.DirtyView) != 0 {
		e.resolveLights(s)
	}
}

// setRecipe returns the groups of state that are resolved differently under the new recipe.
func (c *current) setRecipe(r *recipe) (dirty driver.Dirty) {
	old := c.recipe
	if c.recipe = r; old == nil {
		return driver.DirtyAll
	}
	a, b := &old.needs, &r.needs
	if a.Expands != b.Expands || a.ClipPlanes != b.ClipPlanes || (a.Matrices == 0) != (b.Matrices == 0) {
		dirty |= driver.DirtyOutput | driver.DirtyConstants
	}
	if a.Lit != b.Lit {
		dirty |= driver.DirtyLights
	}
	return dirty
}

// lastDraw returns the draw that the next may join, or nil.
func (e *Engine) lastDraw() *drawCommand {
	b, c := e.batch, &e.current
	if len(b.draws) == 0 || b.commands[len(b.commands)-1].kind != drawKind || e.opts.NoMerging {
		return nil
	}
	last := &b.draws[len(b.draws)-1]
	if c.changed && last.state != c.state {
		return nil
	}
	c.changed = false
	return last
}

func (e *Engine) newDraw(mode uint32) *drawCommand {
	b, c := e.batch, &e.current
	b.add(drawKind, len(b.draws))
	b.draws = append(b.draws, drawCommand{state: c.state, mode: mode, tween: c.recipe.needs.Tweened})
	c.changed = false
	e.drawCount++
	return &b.draws[len(b.draws)-1]
}
