package engine

import (
	"slices"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// drawData writes what differs between merged draws, in the form that shaders/batched.glsl
// reads. Each part is written again only when it has changed.
type drawData struct {
	palette [driver.Worlds]paletteEntry
	fresh   [driver.Worlds / 64]uint64 // which entries match the device's matrices

	// The parts in this batch. A length of 0 means that there is none.
	paletteAt, materialAt, matricesAt, recordAt int
	paletteLen, materialLen, matricesLen        int
	record                                      drawRecord
	recorded, hasWorlds                         bool

	projector projector
}

type paletteEntry struct {
	worldView mgl32.Mat4
	normal    [12]float32
}

type drawRecord struct {
	palette, material, matrices, tween float32
	factor                             pixel.RGBA
	layers                             [driver.Stages]float32
}

func (dd *drawData) forgetBatch() {
	dd.paletteLen, dd.materialLen, dd.matricesLen, dd.recorded = 0, 0, 0, false
}

// put appends values, whose size is a whole number of vectors, and returns where they start.
func put[T any](b *batch, values ...T) int {
	at := len(b.drawData)
	b.drawData = append(b.drawData, unsafe.Slice((*mgl32.Vec4)(pointerTo(values)), len(d3d9.Bytes(values))/16)...)
	return at
}

// recordFor returns where the record of a draw starts.
func (e *Engine) recordFor(s *driver.State, d *driver.Draw, dirty driver.Dirty) int32 {
	b, dd, needs := e.batch, &e.data, &e.current.recipe.needs
	if dirty == 0 && dd.recorded && !needs.Indexed {
		return int32(dd.recordAt)
	}
	if dirty&(driver.DirtyWorld|driver.DirtyView) != 0 {
		dd.noteChangedMatrices(s, dirty)
	}
	if dirty&(driver.DirtyWorld|driver.DirtyView|driver.DirtyConstants) != 0 {
		dd.projector.known = false
	}
	if dirty&driver.DirtyMaterial != 0 {
		dd.materialLen, dd.matricesLen = 0, 0
	}
	reach := needs.Matrices
	if needs.Indexed {
		reach = e.paletteReach(s.Layout, d, needs.Matrices)
	}
	written := len(b.drawData)
	if clips := s.Render[d3d9.RS_CLIPPLANEENABLE] != 0; dd.paletteLen < reach || clips && !dd.hasWorlds {
		if dd.hasWorlds = clips; clips {
			for _, world := range slices.Backward(s.World[:reach]) {
				put(b, world)
			}
		}
		dd.refresh(s, reach)
		dd.paletteAt, dd.paletteLen = put(b, dd.palette[:reach]...), reach
	}
	if m := &s.Material; needs.Lit && dd.materialLen == 0 {
		emissive := pixel.RGBA{R: m.Emissive.R, G: m.Emissive.G, B: m.Emissive.B, A: m.Power}
		dd.materialAt, dd.materialLen = put(b, m.Diffuse, m.Ambient, m.Specular, emissive), 1
	}
	if dd.matricesLen < needs.TextureMatrices {
		dd.matricesAt, dd.matricesLen = put(b, s.TextureMatrix[:needs.TextureMatrices]...), needs.TextureMatrices
	}

	r := drawRecord{
		palette: float32(dd.paletteAt), material: float32(dd.materialAt), matrices: float32(dd.matricesAt),
		tween: s.Render[d3d9.RS_TWEENFACTOR].Float(), layers: e.current.layers,
	}
	if needs.TextureFactor {
		r.factor = s.Render[d3d9.RS_TEXTUREFACTOR].Color()
	}
	if len(b.drawData) > written || !dd.recorded || string(bytesOf(&r)) != string(bytesOf(&dd.record)) {
		dd.record, dd.recordAt, dd.recorded = r, put(b, r), true
	}
	return int32(dd.recordAt)
}

func (dd *drawData) noteChangedMatrices(s *driver.State, dirty driver.Dirty) {
	for i := range dd.fresh {
		if dd.fresh[i] &^= s.ChangedWorlds[i]; dirty&driver.DirtyView != 0 {
			dd.fresh[i] = 0
		}
	}
	dd.paletteLen = 0
}

// refresh computes those of the first count entries whose matrices have changed.
func (dd *drawData) refresh(s *driver.State, count int) {
	for i := range count {
		if bit := uint64(1) << (i % 64); dd.fresh[i/64]&bit == 0 {
			dd.fresh[i/64] |= bit
			entry := &dd.palette[i]
			entry.worldView = matrix.Mul(&s.World[i], &s.View)
			n := matrix.Normal(&entry.worldView)
			entry.normal = [12]float32(n[:])
		}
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
func (e *Engine) paletteReach(layout *driver.Layout, d *driver.Draw, matrices int) int {
	element := layout.Elements[driver.BlendIndices]
	stream := &d.Streams[element.Stream]
	key := reachKey{stream.Offset + d.MinVertex*stream.Stride, stream.Stride, d.MaxVertex - d.MinVertex + 1, matrices, element}
	var known map[reachKey]int
	if stream.Buffer.Lifetime != driver.Transient {
		b := e.bufferOf(stream.Buffer)
		if b.reaches == nil {
			b.reaches = map[reachKey]int{}
		}
		known = b.reaches
	}
	reach, ok := known[key]
	if ok {
		return reach
	}
	for vertex := d.MinVertex; vertex <= d.MaxVertex && reach < driver.Worlds; vertex++ {
		indices := d.FetchIndices(element, vertex)
		for _, index := range indices[:matrices] {
			reach = max(reach, int(index)+1)
		}
	}
	if known != nil && len(known) < maxReaches {
		known[key] = reach
	}
	return reach
}
