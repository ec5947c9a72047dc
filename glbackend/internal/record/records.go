package record

import (
	"slices"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/matrix"
)

// drawData writes what differs between merged draws. Each part is written again only when it has changed.
type drawData struct {
	palette [driver.Worlds]blocks.PaletteEntry
	fresh   [driver.Worlds / 64]uint64 // which entries match the device's matrices

	next     blocks.Record // its places are those of the parts that this batch holds
	last     blocks.Record
	recordAt int32 // of last

	// What the batch holds.
	paletteEntries, textureMatrices int
	worlds, material, record        bool
	vertexConstants, pixelConstants bool

	projector projector
}

func (dd *drawData) forgetBatch() {
	dd.paletteEntries, dd.textureMatrices = 0, 0
	dd.material, dd.record, dd.vertexConstants, dd.pixelConstants = false, false, false, false
}

// put appends values whose size is a whole number of texels, and returns where they start.
func put[T any](b *batch.Batch, values ...T) int32 {
	at, bytes := len(b.Data), batch.BytesOf(values)
	b.Data = batch.Grow(b.Data, len(bytes)/texelSize)
	copy(batch.BytesOf(b.Data[at:]), bytes)
	return int32(at)
}

// add is put for one value that the caller fills in, which saves a copy.
func add[T any](b *batch.Batch) (at int32, value *T) {
	start := len(b.Data)
	b.Data = batch.Grow(b.Data, int(unsafe.Sizeof(*value))/texelSize)
	return int32(start), (*T)(unsafe.Pointer(&b.Data[start]))
}

const texelSize = int(unsafe.Sizeof(blocks.Texel{}))

// makeRecord leaves in recordAt where the record of a draw starts.
func (r *Recorder) makeRecord(s *driver.State, d *driver.Draw) {
	c := &r.current
	dd, needs := &c.data, &c.recipe.needs
	if c.dirty == 0 && dd.record && !needs.indexed {
		return
	}
	dd.forgetChanged(s, c.dirty)
	if needs.indexed {
		dd.putPalette(r.batch, s, r.paletteReach(s.Layout, d, needs.matrices), needs.worlds)
	} else if needs.matrices > 0 {
		dd.putPalette(r.batch, s, needs.matrices, needs.worlds)
	}
	dd.putParts(r.batch, s, needs)

	next := &dd.next
	next.TweenFactor, next.TextureFactor = 0, 0
	if needs.tweened {
		next.TweenFactor = s.Render[d3d9.RS_TWEENFACTOR].Float()
	}
	if needs.textureFactor {
		next.TextureFactor = int32(s.Render[d3d9.RS_TEXTUREFACTOR])
	}
	if !dd.record || *next != dd.last {
		at, record := add[blocks.Record](r.batch)
		*record = *next
		dd.last, dd.recordAt, dd.record = *next, at, true
	}
}

func (dd *drawData) forgetChanged(s *driver.State, dirty driver.Dirty) {
	if dirty&(driver.DirtyWorld|driver.DirtyView) != 0 {
		for i, changed := range s.ChangedWorlds {
			dd.fresh[i] &^= changed
		}
		dd.paletteEntries = 0
	}
	if dirty&driver.DirtyView != 0 {
		clear(dd.fresh[:])
	}
	if dirty&(driver.DirtyWorld|driver.DirtyView|driver.DirtyConstants) != 0 {
		dd.projector.known = false
	}
	if dirty&driver.DirtyMaterial != 0 {
		dd.material, dd.textureMatrices = false, 0
	}
	if dirty&driver.DirtyVertexConstants != 0 {
		dd.vertexConstants = false
	}
	if dirty&driver.DirtyPixelConstants != 0 {
		dd.pixelConstants = false
	}
}

func (dd *drawData) putPalette(b *batch.Batch, s *driver.State, entries int, worlds bool) {
	if dd.paletteEntries >= entries && (dd.worlds || !worlds) {
		return
	}
	if worlds {
		for _, world := range slices.Backward(s.World[:entries]) {
			put(b, world)
		}
	}
	for i := range entries {
		if bit := uint64(1) << (i % 64); dd.fresh[i/64]&bit == 0 {
			dd.fresh[i/64] |= bit
			entry := &dd.palette[i]
			matrix.MulTo(&entry.WorldView, &s.World[i], &s.View)
			matrix.NormalTo(&entry.Normal, &entry.WorldView)
		}
	}
	dd.next.PaletteAt, dd.paletteEntries, dd.worlds = put(b, dd.palette[:entries]...), entries, worlds
}

func (dd *drawData) putParts(b *batch.Batch, s *driver.State, needs *needs) {
	if needs.lit && !dd.material {
		from := &s.Material
		at, m := add[blocks.Material](b)
		m.Diffuse, m.Ambient, m.Specular = from.Diffuse, from.Ambient, from.Specular
		m.Emissive, m.Power = rgb(from.Emissive), from.Power
		dd.next.MaterialAt, dd.material = at, true
	}
	if dd.textureMatrices < needs.textureMatrices {
		dd.next.TextureMatricesAt, dd.textureMatrices = put(b, s.TextureMatrix[:needs.textureMatrices]...), needs.textureMatrices
	}
	if s.VertexShader != nil && !dd.vertexConstants {
		dd.next.VertexConstantsAt, dd.vertexConstants = int32(len(b.Data)), true
		b.Data = blocks.AppendConstants(b.Data, s.VertexShader.Program, &s.VertexConstants)
	}
	if needs.pixelConstantsPerDraw && !dd.pixelConstants {
		dd.next.PixelConstantsAt, dd.pixelConstants = int32(len(b.Data)), true
		b.Data = blocks.AppendConstants(b.Data, s.PixelShader.Program, &s.PixelConstants)
	}
}

// reachKey is a run of a buffer's vertices, and where their indices are.
type reachKey struct {
	start, stride, count, matrices int
	element                        driver.Element
}

const maxReaches = 4096

// paletteReach returns how many of the palette's matrices a draw can use, so that no more are
// computed and sent.
func (r *Recorder) paletteReach(layout *driver.Layout, d *driver.Draw, matrices int) int {
	element := layout.Elements[driver.BlendIndices]
	stream := &d.Streams[element.Stream]
	if stream.PerInstance != 0 {
		return driver.Worlds
	}
	if stream.Buffer.Lifetime == driver.Transient {
		return findReach(d, element, matrices)
	}
	b := r.bufferOf(stream.Buffer)
	if b.reaches == nil {
		b.reaches = map[reachKey]int{}
	}
	run := reachKey{stream.Offset + d.MinVertex*stream.Stride, stream.Stride, d.MaxVertex - d.MinVertex + 1, matrices, element}
	reach, known := b.reaches[run]
	if !known {
		reach = findReach(d, element, matrices)
	}
	if !known && len(b.reaches) < maxReaches {
		b.reaches[run] = reach
	}
	return reach
}

func findReach(d *driver.Draw, element driver.Element, matrices int) (reach int) {
	if d.MaxVertex-d.MinVertex > max(d.Count, driver.Worlds) {
		return driver.Worlds // looking would cost more than the draw
	}
	for vertex := d.MinVertex; vertex <= d.MaxVertex && reach < driver.Worlds; vertex++ {
		indices := d.FetchIndices(element, vertex)
		reach = max(reach, int(slices.Max(indices[:matrices]))+1)
	}
	return reach
}
