package shade

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/raster"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
)

const registerCount = d3d9.TA_CONSTANT + 1

// registers is what the arguments of a stage can name, for one span.
type registers struct {
	storage  [registerCount]lanes.Vec
	spare    lanes.Vec
	bump     lanes.Vec       // the texels of the last bump stage
	modified [2][3]lanes.Vec // the arguments of each half

	// A stage computes into free, which then changes places with its result. CURRENT starts as
	// another name for DIFFUSE.
	named [registerCount]*lanes.Vec
	owned [registerCount]*lanes.Vec
	free  *lanes.Vec
}

func (r *registers) reset() {
	for i := range r.storage {
		r.owned[i] = &r.storage[i]
	}
	r.named, r.free = r.owned, &r.spare
	r.named[d3d9.TA_CURRENT] = r.named[d3d9.TA_DIFFUSE]
}

func (r *registers) rows(register d3d9.TextureArg) lanes.Rows { return r.named[register].Rows() }

func (r *registers) commit(result d3d9.TextureArg) {
	r.owned[result], r.free = r.free, r.owned[result]
	r.named[result] = r.owned[result]
}

func (c *cascade) color(span *raster.Span, w *Workspace) {
	n, r := span.Lanes(), &w.registers
	c.start(span, r)
	for i := range c.stages {
		st := &c.stages[i]
		if span.Watched != nil {
			span.Watched.Stages = append(span.Watched.Stages, st.describe())
		}
		if st.reads.has(d3d9.TA_CONSTANT) {
			n.FillVec(r.rows(d3d9.TA_CONSTANT), st.constant)
		}
		if st.reads.has(d3d9.TA_TEXTURE) {
			c.fetchTexels(span, i, w)
		}
		if st.color.bumps() {
			for channel, row := range r.rows(d3d9.TA_TEXTURE) {
				n.Copy(&r.bump[channel], row)
			}
		} else {
			st.combine(span, w)
		}
		if span.Watched != nil {
			st.watchResult(span, r)
		}
	}
	colors := r.rows(c.output)
	if c.addSpecular {
		for channel, row := range colors[:3] {
			n.Add(row, row, &r.named[d3d9.TA_SPECULAR][channel])
			n.Saturate(row, row)
		}
	}
	span.Colors[0] = colors
}

func (c *cascade) start(span *raster.Span, r *registers) {
	n := span.Lanes()
	r.reset()
	if c.reads.has(d3d9.TA_DIFFUSE) {
		interpolateColor(span, r.rows(d3d9.TA_DIFFUSE), c.diffuseSlot)
	}
	if c.reads.has(d3d9.TA_SPECULAR) {
		interpolateColor(span, r.rows(d3d9.TA_SPECULAR), c.specularSlot)
	}
	if c.reads.has(d3d9.TA_TFACTOR) {
		n.FillVec(r.rows(d3d9.TA_TFACTOR), c.factor)
	}
	if c.reads.has(d3d9.TA_TEMP) || span.Watched != nil {
		n.FillVec(r.rows(d3d9.TA_TEMP), exact.Vec{})
	}
	if f := span.Watched; f != nil {
		f.Diffuse, f.Specular = watched(span, r.rows(d3d9.TA_DIFFUSE)), watched(span, r.rows(d3d9.TA_SPECULAR))
		f.SpecularAdded = c.addSpecular
	}
}

// interpolateColor clamps, because a multisampled pixel's centre can lie outside its triangle.
func interpolateColor(span *raster.Span, out lanes.Rows, slot int) {
	span.Interpolate(out, slot, len(out))
	saturate(span.Lanes(), out)
}

// fetchTexels fills the TEXTURE register for a stage.
func (c *cascade) fetchTexels(span *raster.Span, index int, w *Workspace) {
	n, st, r := span.Lanes(), &c.stages[index], &w.registers
	var bumper *stage
	if index > 0 && c.stages[index-1].color.bumps() {
		bumper = &c.stages[index-1]
	}
	at := w.scratch.Rows()
	if st.sampler.Bound() {
		st.interpolateCoords(span, at)
		if bumper != nil {
			bumper.Displace(n, at, at, r.bump.Rows(), at[3])
		}
		if f := span.Watched; f != nil {
			f.Stages[index].Sampled, f.Stages[index].Coords = true, at.At(span.WatchedLane).Array().Vec3()
		}
	}
	texels := r.rows(d3d9.TA_TEXTURE)
	st.sampler.Sample(n, texels, texture.Lookup{At: at, Noise: noiseOf(c.noise, span, index, 0)}, w.Textures)
	if bumper != nil && bumper.color.op == d3d9.TOP_BUMPENVMAPLUMINANCE {
		luminance := at[0]
		n.Affine(luminance, &r.bump[2], bumper.LuminanceScale, bumper.LuminanceOffset)
		n.Saturate(luminance, luminance)
		for _, row := range texels {
			n.Mul(row, row, luminance)
		}
	}
}

func (st *stage) interpolateCoords(span *raster.Span, at lanes.Rows) {
	if st.Divisor == interpret.NotProjected && span.Watched == nil {
		span.Interpolate(at, st.slot, st.sampler.Coordinates())
		return
	}
	span.Interpolate(at, st.slot, len(at))
	interpret.Project(span.Lanes(), at, at, st.Divisor)
}

// combine runs a stage's two operations. Both read the registers as they were before it.
func (st *stage) combine(span *raster.Span, w *Workspace) {
	n, r := span.Lanes(), &w.registers
	var color, alpha operands
	st.color.fetch(n, &color, r, &r.modified[0])
	st.alpha.fetch(n, &alpha, r, &r.modified[1])
	if span.Watched != nil {
		record := &span.Watched.Stages[len(span.Watched.Stages)-1]
		watchOperands(span, &record.Color, &color)
		watchOperands(span, &record.Alpha, &alpha)
	}
	out := r.free
	for channel := range 3 {
		n.Saturate(&out[channel], operate(n, st.color.op, &out[channel], &color, channel, &w.scratch))
	}
	n.Saturate(&out[3], operate(n, st.alpha.op, &out[3], &alpha, 3, &w.scratch))
	r.commit(st.result)
}

// fetch finds the half's operands. Those that have modifiers are computed in room.
func (h *half) fetch(n lanes.Count, out *operands, r *registers, room *[3]lanes.Vec) {
	for i, used := range usesOf(h.op) {
		if !used {
			continue
		}
		arg := h.args[i]
		source := arg & d3d9.TA_SELECTMASK
		rows := r.rows(source)
		if h.premodulated && source == d3d9.TA_CURRENT {
			for channel := range rows {
				n.Mul(&room[i][channel], rows[channel], &r.named[d3d9.TA_TEXTURE][channel])
			}
			rows = room[i].Rows()
		}
		if arg&d3d9.TA_COMPLEMENT != 0 {
			for channel := range rows {
				n.Complement(&room[i][channel], rows[channel])
			}
			rows = room[i].Rows()
		}
		if arg&d3d9.TA_ALPHAREPLICATE != 0 {
			rows = lanes.Rows{rows[3], rows[3], rows[3], rows[3]}
		}
		out.args[i] = rows
	}
	if register, blends := blendsBy(h.op); blends {
		out.factor = &r.named[register][3]
	}
}

func (st *stage) describe() trace.Stage {
	record := trace.Stage{
		Color:       trace.Operation{Op: st.color.op, Args: st.color.args, Used: usesOf(st.color.op)},
		Alpha:       trace.Operation{Op: st.alpha.op, Args: st.alpha.args, Used: usesOf(st.alpha.op)},
		Destination: st.result,
	}
	if st.keepsAlpha {
		record.Alpha = trace.Operation{Op: d3d9.TOP_DISABLE}
	}
	return record
}

func watchOperands(span *raster.Span, record *trace.Operation, from *operands) {
	for i, used := range record.Used {
		if used {
			record.Values[i] = watched(span, from.args[i])
		}
	}
}

func (st *stage) watchResult(span *raster.Span, r *registers) {
	record := &span.Watched.Stages[len(span.Watched.Stages)-1]
	record.Result = watched(span, r.rows(st.result))
	if st.reads.has(d3d9.TA_TEXTURE) {
		record.Texel = watched(span, r.rows(d3d9.TA_TEXTURE))
	}
}
