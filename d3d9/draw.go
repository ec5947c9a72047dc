package d3d9

import (
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// drawing is what the draw calls keep, so that they need not allocate.
type drawing struct {
	current           driver.Draw
	vertices, indices driver.Buffer  // copies of the UP calls' data, whose slices thus stay on the caller's stack
	patches           *driver.Layout // see patchLayout
	outdatesCopies    bool           // its targets have automatic mipmaps or stand-ins; see noteDrawn
	repeatable        upDraw         // the last draw, or zero if it was of another kind
}

// upDraw is a call of DrawPrimitiveUP, less its vertices.
type upDraw struct {
	primitive     PrimitiveType
	count, stride int
	declaration   *VertexDeclaration
}

// topology gives the vertices that n primitives take, as n*each + extra.
type topology struct{ each, extra int }

var topologies = [...]topology{
	PT_POINTLIST: {1, 0}, PT_LINELIST: {2, 0}, PT_LINESTRIP: {1, 1},
	PT_TRIANGLELIST: {3, 0}, PT_TRIANGLESTRIP: {1, 2}, PT_TRIANGLEFAN: {1, 2},
}

// DrawPrimitive draws count primitives from the streams' vertices, from startVertex on.
func (d *Device) DrawPrimitive(primitive PrimitiveType, startVertex, count int) error {
	draw, err := d.beginDraw(primitive, startVertex, count)
	if draw != nil {
		err = d.finishDraw(draw, nil)
	}
	return d.conclude("DrawPrimitive", err)
}

// DrawIndexedPrimitive draws count primitives from the index buffer, from startIndex on, with
// baseVertex added to each index. minIndex and numVertices are hints that need not be right,
// except that nothing is drawn if numVertices is 0. Nor is anything with no index buffer.
func (d *Device) DrawIndexedPrimitive(primitive PrimitiveType, baseVertex, minIndex, numVertices, startIndex, count int) error {
	return d.conclude("DrawIndexedPrimitive", d.drawIndexed(primitive, baseVertex, numVertices, startIndex, count))
}

func (d *Device) drawIndexed(primitive PrimitiveType, baseVertex, numVertices, startIndex, count int) error {
	if numVertices == 0 && count != 0 {
		return d.skipDrawOfNoVertices()
	}
	draw, err := d.beginDraw(primitive, startIndex, count)
	if draw == nil || d.state.indices == nil {
		return err
	}
	if err := d.useIndexBuffer(draw, baseVertex); err != nil || draw.Count == 0 {
		return err
	}
	return d.finishDraw(draw, nil)
}

func (d *Device) skipDrawOfNoVertices() error {
	return d.tolerate(drawOfNoVertices, 0, func() error { return invalid("numVertices is 0, which draws nothing") })
}

// DrawPrimitiveUP draws count primitives from vertices that are stride bytes apart. [Bytes]
// turns a slice of structs into the argument. Afterwards stream 0 has no buffer.
func (d *Device) DrawPrimitiveUP(primitive PrimitiveType, count int, vertices []byte, stride int) error {
	call := upDraw{primitive, count, stride, d.state.declaration}
	if call == d.draws.repeatable && d.repeat(vertices) {
		return nil
	}
	draw, err := d.beginDraw(primitive, 0, count)
	if draw != nil {
		err = d.finishDrawUP(draw, vertices, stride)
	}
	if draw != nil && err == nil && d.wasPlain() {
		d.draws.repeatable = call
	}
	if unbindsAfter(err) {
		d.state.setStream(0, streamSource{})
	}
	return d.conclude("DrawPrimitiveUP", err)
}

// wasPlain reports whether the draw that has been made read stream 0 alone, and went to the
// renderer as it was, with nothing to check in its vertices and nothing to do afterwards.
func (d *Device) wasPlain() bool {
	layout := d.state.Layout
	oneStream := layout.StreamCount == 1 && layout.Sources[0] == 0
	return oneStream && d.draws.patches == nil && !d.state.hasFrequencies && !d.limited && !d.draws.outdatesCopies
}

// repeat is the way of sprites, particles and text. A draw that is like the last needs no checks,
// and its vertices are copied only once. It reports whether it made the draw.
func (d *Device) repeat(vertices []byte) bool {
	s, last := &d.state, &d.draws.repeatable
	changed := s.Dirty != 0 || s.streams[0] != (streamSource{}) || s.patchMode >= 1 || s.hasFrequencies || d.closed
	if changed || last.count == 0 || len(vertices) < d.draws.current.Count*last.stride {
		return false
	}
	room := d.core.Driver.Repeat()
	if room == nil {
		return false
	}
	copy(room, vertices)
	d.drawCount++
	return true
}

// unbindsAfter reports whether an UP draw with this result unbinds its buffers. On Windows even
// one that lacks a declaration does.
func unbindsAfter(err error) bool { return err == nil || err == errNoDeclaration }

// DrawIndexedPrimitiveUP is DrawPrimitiveUP with FMT_INDEX16 or FMT_INDEX32 indices, and with the
// hints of DrawIndexedPrimitive. Afterwards there is no index buffer either.
func (d *Device) DrawIndexedPrimitiveUP(primitive PrimitiveType, minIndex, numVertices, count int,
	indices []byte, indexFormat Format, vertices []byte, stride int,
) error {
	const call = "DrawIndexedPrimitiveUP"
	if numVertices == 0 && count != 0 {
		return d.conclude(call, d.skipDrawOfNoVertices())
	}
	draw, err := d.beginDraw(primitive, 0, count)
	if draw != nil {
		err = d.useIndexSlice(draw, indices, indexFormat)
	}
	if draw != nil && err == nil {
		err = d.finishDrawUP(draw, vertices, stride)
	}
	if unbindsAfter(err) {
		d.state.setStream(0, streamSource{})
		d.state.setIndices(nil)
	}
	return d.conclude(call, err)
}

var errNoDeclaration = invalid("no FVF or vertex declaration is set")

// beginDraw checks what all draws have in common. It returns no Draw if there is nothing to do.
func (d *Device) beginDraw(primitive PrimitiveType, first, count int) (*driver.Draw, error) {
	layout := d.state.Layout
	switch {
	case d.closed:
		return nil, errClosed
	case primitive < PT_POINTLIST || primitive > PT_TRIANGLEFAN:
		return nil, invalid("%v is not a primitive type", primitive)
	case count < 0 || count > maxPrimitives:
		return nil, invalid("%d primitives are not from 0 to %d", count, maxPrimitives)
	case first < 0 || first > maxBufferBytes:
		return nil, invalid("the start, %d, is outside any buffer", first)
	case layout == nil:
		return nil, errNoDeclaration
	case !layout.Has(driver.Position) && !layout.Shaded:
		return nil, d.tolerate(drawWithoutPositions, 0, func() error { return invalid("the vertices have no position") })
	case count == 0:
		return nil, nil
	}
	draw, t := &d.draws.current, topologies[primitive]
	draw.Primitive, draw.First, draw.Count = uint32(primitive), first, count*t.each+t.extra
	draw.Indices, draw.IndexSize, draw.BaseVertex = nil, 0, 0
	draw.MinVertex, draw.MaxVertex, draw.Instances = first, first+draw.Count-1, 1
	d.draws.patches, d.draws.repeatable = nil, upDraw{}
	if d.state.patchMode < 1 && d.state.declaration.lookup == nil {
		return draw, nil
	}
	patches, err := d.patchLayout(primitive)
	if err != nil {
		return nil, err
	}
	d.draws.patches = patches
	return draw, nil
}

// sourceLayout returns the layout that the streams are read by, for the draw that has begun.
func (d *Device) sourceLayout() *driver.Layout {
	if d.draws.patches != nil {
		return d.draws.patches
	}
	return d.state.Layout
}

// finishDrawUP copies the vertices that the draw uses, and no others.
func (d *Device) finishDrawUP(draw *driver.Draw, vertices []byte, stride int) error {
	if stride < 1 || stride > maxStride {
		return invalid("stride %d is not from 1 to %d", stride, maxStride)
	}
	layout := d.sourceLayout()
	stream := slices.Index(layout.Sources[:layout.StreamCount], 0)
	if stream < 0 {
		return d.finishDraw(draw, nil)
	}
	lastStart := int64(draw.MaxVertex) * int64(stride)
	needed := lastStart + int64(layout.Extents[stream])
	if needed > int64(len(vertices)) || draw.MinVertex < 0 {
		return invalid("vertex %d needs %d bytes in stream 0, and there are %d", draw.MaxVertex, needed, len(vertices))
	}
	start := draw.MinVertex * stride
	end := min(max(needed, lastStart+int64(stride)), int64(len(vertices)))
	b := &d.draws.vertices
	b.Data, b.Lifetime = append(b.Data[:0], vertices[start:end]...), driver.Transient
	return d.finishDraw(draw, &driver.Stream{Buffer: b, Offset: -start, Stride: stride})
}

// finishDraw takes an UP draw's vertices as stream0, and nil from any other.
func (d *Device) finishDraw(draw *driver.Draw, stream0 *driver.Stream) error {
	err := d.bindStreams(draw, stream0)
	switch {
	case err != nil || draw.Count == 0:
		return err
	case d.draws.patches != nil:
		err = d.drawPatches(draw, d.draws.patches)
	case d.dividesStreams(draw):
		err = d.drawDivided(draw)
	default:
		err = d.submit(draw)
	}
	if err == nil {
		d.drawCount++
	}
	return err
}

// submit gives the renderer a draw that it can take as it is.
func (d *Device) submit(draw *driver.Draw) error {
	s := &d.state
	if s.Dirty != 0 {
		if err := d.resolve(); err != nil {
			return err
		}
	}
	if d.limited {
		if err := d.checkMatrixIndices(draw); err != nil {
			return err
		}
	}
	d.core.Driver.Draw(&s.State, draw)
	if s.Dirty&driver.DirtyWorld != 0 {
		clear(s.ChangedWorlds[:])
	}
	s.Dirty = 0
	if d.draws.outdatesCopies {
		d.noteDrawn()
	}
	return nil
}

// resolve checks the state that has changed, and derives from it what the driver needs.
func (d *Device) resolve() error {
	s := &d.state
	if s.Dirty&driver.DirtyLights != 0 {
		s.gatherLights()
	}
	if s.Dirty&driver.DirtyProgram != 0 {
		survey(&s.State)
		if err := d.checkShaders(); err != nil {
			return err
		}
	}
	if d.limited && s.Dirty&(driver.DirtyProgram|driver.DirtyOutput|driver.DirtyBlend) != 0 {
		if err := d.checkCaps(whenDrawing); err != nil {
			return err
		}
	}
	if s.Dirty&driver.DirtyOutput != 0 {
		if err := d.resolveTargets(); err != nil {
			return err
		}
	}
	if s.Dirty&(driver.DirtyProgram|driver.DirtyTextures|driver.DirtySamplers) != 0 {
		if err := d.prepareTextures(); err != nil {
			return err
		}
	}
	if s.Dirty&(driver.DirtyProgram|driver.DirtyLights|driver.DirtyMaterial) != 0 {
		d.warnOfTraps()
	}
	return nil
}

// refresh derives the state for a tool that looks at it between draws.
func (d *Device) refresh() {
	d.state.gatherLights()
	survey(&d.state.State)
	d.chooseSurfaces()
}

func (d *Device) prepareTextures() error {
	s := &d.state
	for slot := range s.Sampled.All {
		t := s.textures[slot]
		if t.mipsStale {
			t.refreshMips()
		}
		if t.storage.Reading == driver.ThroughPalette {
			store(s, &s.Palette, d.palettes[s.palette], driver.DirtyTextures)
		}
		if t.storage.Role != driver.Plain {
			if err := d.avoidFeedback(slot); err != nil {
				return err
			}
		}
	}
	return nil
}

// noteDrawn follows a draw into a texture that has automatic mipmaps or a stand-in.
func (d *Device) noteDrawn() {
	for _, target := range d.targets {
		if target != nil {
			target.drawnInto()
		}
	}
	if d.writesDepth() {
		d.depthBuffer.drawnInto()
	}
}
