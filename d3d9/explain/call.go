package explain

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/tessellate"
)

// A call is what a program has asked of a draw, as far as driver.State does not say. Calls can be compared.
type call struct {
	primitive d3d9.PrimitiveType
	indexed   bool
	software  bool

	declaration *d3d9.VertexDeclaration
	layout      *driver.Layout // by which the program's own streams are read
	frequencies [driver.Streams]d3d9.StreamFrequency
	segments    int // of N-patches

	hasVertexShader bool                        // one is bound, though transformed vertices skip it
	targets         [driver.Targets]d3d9.Format // FMT_UNKNOWN where none is bound
}

// callOf describes an indexed draw with the device's present settings.
func callOf(dev *d3d9.Device, primitive d3d9.PrimitiveType) call {
	c := call{
		primitive:       primitive,
		indexed:         true,
		software:        dev.GetSoftwareVertexProcessing(),
		declaration:     dev.GetVertexDeclaration(),
		layout:          driver.CoreOf(dev).State.Layout,
		segments:        tessellate.Segments(dev.GetNPatchMode()),
		hasVertexShader: dev.GetVertexShader() != nil,
	}
	// These getters fail only for an index that is out of range.
	for stream := range c.frequencies {
		c.frequencies[stream], _ = dev.GetStreamSourceFreq(stream)
	}
	for index := range dev.GetDeviceCaps().NumSimultaneousRTs {
		target, _ := dev.GetRenderTarget(index)
		if target != nil {
			c.targets[index] = target.GetDesc().Format
		}
	}
	return c
}

// callBehind describes the call that has led to a draw.
func callBehind(dev *d3d9.Device, d *driver.Draw) call {
	asked := d
	if d.Rebuilt != nil {
		asked = d.Rebuilt.Draw
	}
	c := callOf(dev, d3d9.PrimitiveType(asked.Primitive))
	c.indexed = asked.Indices != nil
	if d.Rebuilt != nil {
		c.layout = d.Rebuilt.Layout
	}
	return c
}

// continuesCall reports whether a draw is a later piece of a call that the device has split.
func continuesCall(d *driver.Draw) bool { return d.Rebuilt != nil && d.Rebuilt.Piece > 0 }

func (c *call) elements() []d3d9.VertexElement {
	if c.declaration == nil {
		return nil
	}
	return c.declaration.GetDeclaration()
}

func (c *call) element(usage d3d9.DeclUsage, index int) (d3d9.VertexElement, bool) {
	for _, e := range c.elements() {
		if e.Usage == usage && e.UsageIndex == index {
			return e, true
		}
	}
	return d3d9.VertexElement{}, false
}

// streams returns the numbers of the streams that the draw reads, in order.
func (c *call) streams() []uint8 {
	if c.layout == nil {
		return nil
	}
	return slices.Sorted(slices.Values(c.layout.Sources[:c.layout.StreamCount]))
}

func (c *call) drawsTriangles() bool { return c.primitive >= d3d9.PT_TRIANGLELIST }

// drawsPatches reports whether each triangle is divided into an N-patch.
func (c *call) drawsPatches() bool {
	_, hasPosition := c.element(d3d9.DECLUSAGE_POSITION, 0)
	_, hasNormal := c.element(d3d9.DECLUSAGE_NORMAL, 0)
	return c.segments > 1 && c.drawsTriangles() && hasPosition && hasNormal
}
