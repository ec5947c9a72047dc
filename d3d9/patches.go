package d3d9

import (
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/tessellate"
)

// SetNPatchMode makes each triangle whose vertices have normals a curved patch, with that many
// steps along each edge, rounded down. Below 2 it stays flat, and below 1, as at first,
// N-patches are off. More steps than the caps' MaxNpatchTessellationLevel act as that many.
func (d *Device) SetNPatchMode(segments float32) error {
	if segments >= 1 && d.GetDeviceCaps().MaxNpatchTessellationLevel == 0 {
		err := ErrNotAvailable.because("%v segments need N-patches, which the caps lack", segments)
		return d.conclude("SetNPatchMode", err)
	}
	d.writable(item{kind: patchModeItem}).patchMode = segments
	return nil
}

// GetNPatchMode returns what SetNPatchMode set.
func (d *Device) GetNPatchMode() float32 { return d.state.patchMode }

// Where a vertex shader's layout has the position and the normal, which it need not read itself.
const (
	patchPosition driver.Input = driver.ShaderInputs + iota
	patchNormal
)

// piece bounds the vertices that are rebuilt at once.
const piece = 1 << 14

// patchLayout returns the layout from which a draw's patches are made, or nil if it has none.
func (d *Device) patchLayout(primitive PrimitiveType) (*driver.Layout, error) {
	s := &d.state
	position, hasPosition := s.declaration.find(DECLUSAGE_POSITION, 0)
	normal, hasNormal := s.declaration.find(DECLUSAGE_NORMAL, 0)
	triangles := primitive >= PT_TRIANGLELIST && !s.Layout.Transformed
	lookup := s.declaration.lookup
	if lookup != nil && (s.VertexShader == nil || !triangles || !(s.patchMode >= 1)) {
		return nil, invalid("the declaration has %v, which needs a vertex shader, triangles and SetNPatchMode", lookup.Method)
	}
	curved := triangles && hasPosition && hasNormal && tessellate.Segments(s.patchMode) > 1
	switch {
	case !curved && lookup == nil:
		return nil, nil
	case !curved || !s.Layout.Shaded:
		return s.Layout, nil
	}
	l := *s.Layout
	l.Add(patchPosition, position.Stream, position.Offset, driver.ElementType(position.Type))
	l.Add(patchNormal, normal.Stream, normal.Offset, driver.ElementType(normal.Type))
	return d.intern(l), nil
}

// drawPatches tessellates the triangles of each instance, a piece at a time.
func (d *Device) drawPatches(draw *driver.Draw, layout *driver.Layout) error {
	r := &d.rebuilder
	r.start(layout, draw)
	settings, sample := d.patchSettings()
	triangles := (draw.Count - topologies[draw.Primitive].extra) / topologies[draw.Primitive].each
	if int64(triangles)*int64(draw.Instances)*int64(settings.Segments*settings.Segments) > maxPrimitives {
		return invalid("%d segments make more than %d triangles of the draw", settings.Segments, maxPrimitives)
	}
	r.mesh.Reset(settings)
	for instance := range draw.Instances {
		one := draw.Instance(instance)
		for n := range triangles {
			for corner := range r.corners {
				r.corners[corner] = d.decode(r.corners[corner][:0], &one, one.VertexAt(cornerOf(one.Primitive, n, corner)))
			}
			r.mesh.Add(r.corners[0], r.corners[1], r.corners[2])
			last := instance == draw.Instances-1 && n == triangles-1
			if !last && len(r.mesh.Vertices) < piece*len(r.inputs) {
				continue
			}
			if err := d.drawMesh(settings, sample); err != nil {
				return err
			}
			r.mesh.Reset(settings)
		}
	}
	return nil
}

// cornerOf returns which of a draw's vertices is a corner of its n'th triangle. Corner 0 is the
// one that flat shading uses, and all triangles wind as the first does.
func cornerOf(primitive uint32, n, corner int) int {
	switch PrimitiveType(primitive) {
	case PT_TRIANGLESTRIP:
		return n + [2][3]int{{0, 1, 2}, {0, 2, 1}}[n%2][corner]
	case PT_TRIANGLEFAN:
		return [3]int{n + 1, n + 2, 0}[corner]
	}
	return 3*n + corner
}

// noSample stands for the element of a lookup when the shader reads none.
const noSample = -1

// patchSettings also returns which element of a vertex the displacement map fills.
func (d *Device) patchSettings() (settings tessellate.Settings, sample int) {
	s, r := &d.state, &d.rebuilder
	settings = tessellate.Settings{
		Segments:        1,
		LinearPosition:  Degree(s.Render[RS_POSITIONDEGREE]) == DEGREE_LINEAR,
		QuadraticNormal: Degree(s.Render[RS_NORMALDEGREE]) != DEGREE_LINEAR,
	}
	sample = noSample
	for in := range driver.Input(driver.ShaderInputs) {
		if s.readsLookup(in) && !s.Layout.Has(in) {
			r.inputs = append(r.inputs, in) // a presampled one has no element
		}
	}
	for element, in := range r.inputs {
		switch {
		case s.meansAt(in, driver.Position, patchPosition):
			settings.Position = element
		case s.meansAt(in, driver.Normal, patchNormal):
			settings.Normal, settings.Segments = element, tessellate.Segments(s.patchMode)
		case s.reads(in, driver.BlendIndices, DECLUSAGE_BLENDINDICES):
			settings.Stepped |= 1 << element
		case s.readsLookup(in):
			sample = element
		}
	}
	return settings, sample
}

func (in semantic) is(usage DeclUsage, index int) bool {
	return in == semantic{true, uint8(usage), uint8(index)}
}

// readsLookup reports whether an input is a register that takes the displacement map's texel.
func (s *settings) readsLookup(in driver.Input) bool {
	lookup := s.declaration.lookup
	return lookup != nil && in < driver.ShaderInputs && s.vertexShader.inputs[in].is(DECLUSAGE_SAMPLE, lookup.UsageIndex)
}

// meansAt reports whether an input is the one for the fixed pipeline, or the one for a shader, as applies.
func (s *settings) meansAt(in, fixed, shaded driver.Input) bool {
	if s.Layout.Shaded {
		return in == shaded
	}
	return in == fixed
}

// reads reports whether an input is a part of a fixed-function vertex, or a shader's register of that usage.
func (s *settings) reads(in, fixed driver.Input, usage DeclUsage) bool {
	if s.Layout.Shaded {
		return in < driver.ShaderInputs && DeclUsage(s.vertexShader.inputs[in].usage) == usage
	}
	return in == fixed
}

func (d *Device) drawMesh(settings tessellate.Settings, sample int) error {
	s, r := &d.state, &d.rebuilder
	vertices, elements := r.mesh.Vertices, len(r.inputs)
	if s.Layout.Shaded && settings.Segments > 1 {
		r.feedCurvedInputs(&s.vertexShader.inputs, settings)
	}
	if sample != noSample {
		if err := d.displace(vertices[sample:], elements, len(r.mesh.Points())); err != nil {
			return err
		}
	}
	indices := &r.buffers[1]
	*indices = driver.Buffer{Data: Bytes(r.mesh.Indices), Lifetime: driver.Transient}
	r.draw = driver.Draw{
		Primitive: uint32(PT_TRIANGLELIST), Count: len(r.mesh.Indices), Indices: indices, IndexSize: 4,
		MaxVertex: len(vertices)/max(elements, 1) - 1,
	}
	return d.drawRebuilt(vertices)
}

// feedCurvedInputs copies the patch's positions and normals to the registers that read them.
func (r *rebuilder) feedCurvedInputs(inputs *inputSignature, settings tessellate.Settings) {
	for element, in := range r.inputs {
		from := element
		if in < driver.ShaderInputs && inputs[in].is(DECLUSAGE_POSITION, 0) {
			from = settings.Position
		} else if in < driver.ShaderInputs && inputs[in].is(DECLUSAGE_NORMAL, 0) {
			from = settings.Normal
		}
		for at := 0; at < len(r.mesh.Vertices) && from != element; at += len(r.inputs) {
			r.mesh.Vertices[at+element] = r.mesh.Vertices[at+from]
		}
	}
}
