package record

import (
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// current is the device's state as the last draw resolved it.
type current struct {
	dirty   driver.Dirty // besides the device's own
	corners int          // of a primitive
	choices key.Choices
	target  key.Target
	plan
	state drawState

	size      image.Point // of the targets
	bottomUp  bool        // they are a host's
	unblended batch.Output
	slots     slots
	blocks    blockRoom
	data      drawData
}

// forgetBatch follows a submit. Whatever pointed into the old batch must be recorded again.
func (r *Recorder) forgetBatch() {
	c := &r.current
	c.dirty |= driver.DirtyProgram | driver.DirtyOutput | driver.DirtyTextures | driver.DirtyConstants | driver.DirtyLights |
		driver.DirtyVertexConstants | driver.DirtyPixelConstants
	c.slots.changed = true
	c.data.forgetBatch()
	r.pending.reset()
}

func (r *Recorder) Draw(s *driver.State, d *driver.Draw) {
	c := &r.current
	if s.Dirty|c.dirty == 0 && r.pending.run.continuedBy(d) {
		copy(r.Repeat(), d.Streams[0].Vertex(d.First))
		return
	}
	r.endRun()
	corners := key.Corners(d3d9.PrimitiveType(d.Primitive))
	if corners != c.corners {
		c.corners = corners
		c.dirty |= driver.DirtyProgram
	}
	c.dirty |= s.Dirty
	r.prepare(s, d)
	if !r.mustStream(s.Layout, d) {
		r.drawFromBuffers(s.Layout, d)
		return
	}
	if d.Instances == 1 {
		r.streamInPieces(s, d)
		return
	}
	for i := range d.Instances {
		instance := d.Instance(i)
		r.prepare(s, &instance)
		r.streamInPieces(s, &instance)
	}
}

// inRecords is the state that only records hold.
const inRecords = driver.DirtyWorld | driver.DirtyMaterial | driver.DirtyVertexConstants

// prepare makes room in the batch, and then the draw's state and record.
func (r *Recorder) prepare(s *driver.State, d *driver.Draw) {
	c := &r.current
	r.submitIfFull()
	if c.dirty&^inRecords != 0 {
		r.resolve(s, d)
	}
	r.makeRecord(s, d)
	c.dirty = 0
}

// resolve brings the current state up to date with the groups of the device's that changed. Each
// step may add to those of the later ones.
func (r *Recorder) resolve(s *driver.State, d *driver.Draw) {
	c := &r.current
	if len(r.samplers.known) > maxSamplers {
		r.dropSamplers()
	}
	if c.dirty&driver.DirtyOutput != 0 && r.Features.ScissorLeaks {
		r.chooseAreaTest(s)
	}
	if c.dirty&driver.DirtyProgram != 0 {
		c.choices.Read(s, d3d9.PrimitiveType(d.Primitive), c.target)
		c.follow(r.planFor(s))
	}
	if c.dirty&(driver.DirtyProgram|driver.DirtyTextures|driver.DirtySamplers) != 0 {
		r.resolveTextures(s)
	}
	if c.dirty&driver.DirtyOutput != 0 {
		r.resolveOutput(s)
	}
	if c.dirty&(driver.DirtyOutput|driver.DirtyBlend) != 0 {
		r.resolveBlend(s)
	}
	if c.dirty&driver.DirtyConstants != 0 {
		r.resolveConstants(s)
	}
	if c.dirty&(driver.DirtyLights|driver.DirtyView) != 0 {
		r.resolveLights(s)
	}
	if c.dirty&driver.DirtyPixelConstants != 0 {
		r.resolvePixelConstants(s)
	}
}

// follow marks the groups of state that are resolved differently under a new plan.
func (c *current) follow(p plan) {
	old := c.recipe
	c.plan, c.state.program = p, p.recipe.program
	if old == nil {
		c.dirty = driver.DirtyAll
		return
	}
	was, now := &old.needs, &p.recipe.needs
	if was.expands != now.expands || was.pretransformed != now.pretransformed || was.targets != now.targets {
		c.dirty |= driver.DirtyOutput | driver.DirtyConstants
	}
	if was.lit != now.lit {
		c.dirty |= driver.DirtyLights
	}
	if was.pixelConstantsPerDraw != now.pixelConstantsPerDraw {
		c.dirty |= driver.DirtyPixelConstants
	}
}
