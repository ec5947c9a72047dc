package vertex

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// CoordSource says how one stage gets its coordinates from fixed-function vertices.
type CoordSource struct {
	generator   d3d9.TexCoordIndex
	set         driver.Input
	size        int // components of the source; 0 for a set that the vertices lack
	kept        int // components of the matrix's result; 0 if there is no matrix
	matrix      mgl32.Mat4
	localViewer bool
}

// setOf returns the set of coordinates that a stage names, which may not exist. Past the last
// stage, which only ps_3_0 can ask for, each set passes through.
func setOf(s *driver.State, stage int) int {
	if stage >= driver.Stages || s.VertexShader != nil {
		return stage
	}
	return int(s.Stage[stage][d3d9.TSS_TEXCOORDINDEX] & 0xffff)
}

// CoordSourceOf reads a stage's states.
func CoordSourceOf(s *driver.State, stage int) CoordSource {
	c := CoordSource{localViewer: s.Render[d3d9.RS_LOCALVIEWER].Bool()}
	c.generator, c.set, c.size = originOf(s, stage)
	if stage < driver.Stages && !s.Layout.Transformed {
		c.kept = countOf(s, stage)
	}
	if c.kept != 0 {
		c.matrix = s.TextureMatrix[stage]
	}
	return c
}

func originOf(s *driver.State, stage int) (generator d3d9.TexCoordIndex, set driver.Input, size int) {
	if stage < driver.Stages && !s.Layout.Transformed {
		generator = d3d9.TexCoordIndex(s.Stage[stage][d3d9.TSS_TEXCOORDINDEX]) &^ 0xffff
	}
	if generator != d3d9.TSS_TCI_PASSTHRU {
		return generator, 0, 3
	}
	number := setOf(s, stage)
	if number >= driver.CoordSets {
		return generator, 0, 0
	}
	set = driver.TexCoord0 + driver.Input(number)
	return generator, set, int(s.Layout.Elements[set].Components)
}

// countOf returns how many coordinates a stage's matrix gives, or 0 if it is not applied.
func countOf(s *driver.State, stage int) int {
	count := d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS]) &^ d3d9.TTFF_PROJECTED
	if count < d3d9.TTFF_COUNT2 || count > d3d9.TTFF_COUNT4 {
		return 0
	}
	return int(count)
}

// Divisor returns the coordinate that divides a stage's others at each pixel, or interpret.NotProjected.
func Divisor(s *driver.State, stage int) int {
	const w = 3
	if d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS])&d3d9.TTFF_PROJECTED == 0 {
		return interpret.NotProjected
	}
	if s.VertexShader != nil {
		return w
	}
	_, _, size := originOf(s, stage)
	count := countOf(s, stage)
	if count == 0 {
		count = size
	}
	if count == 0 || s.Layout.Transformed && count > size {
		return interpret.NotProjected
	}
	return count - 1
}

// Wrap returns the components of a stage's coordinates that RS_WRAPn wraps.
func Wrap(s *driver.State, stage int) exact.Channels {
	const firstStates = 8 // RS_WRAP8 does not follow RS_WRAP7
	set := d3d9.RenderState(setOf(s, stage))
	switch {
	case set < firstStates:
		return exact.Channels(s.Render[d3d9.RS_WRAP0+set]) & exact.AllChannels
	case set < driver.CoordSets:
		return exact.Channels(s.Render[d3d9.RS_WRAP8+set-firstStates]) & exact.AllChannels
	}
	return 0
}

func firstComponents(count int) exact.Channels { return 1<<count - 1 }

func (c *CoordSource) evaluate(in *input, e *eye) exact.Vec {
	if c.size == 0 {
		return exact.Vec{}
	}
	if c.kept == 0 {
		return exact.Choose(firstComponents(c.size), c.source(in, e), exact.Vec{})
	}
	// A 1 follows the last component, so that the next row of the matrix translates.
	padding := exact.Choose(1<<c.size, exact.Splat(1), exact.Vec{})
	padded := exact.Choose(firstComponents(c.size), c.source(in, e), padding)
	return exact.Choose(firstComponents(c.kept), padded.Times(&c.matrix), exact.Vec{})
}

func (c *CoordSource) source(in *input, e *eye) exact.Vec {
	switch c.generator {
	case d3d9.TSS_TCI_PASSTHRU:
		return in.get(c.set, exact.Vec{})
	case d3d9.TSS_TCI_CAMERASPACENORMAL:
		return e.normal
	case d3d9.TSS_TCI_CAMERASPACEPOSITION:
		return e.position
	}
	sight := exact.Vec{Z: 1}
	if c.localViewer {
		sight = e.position.Unit3()
	}
	reflected := sight.Plus(-2*sight.Dot3(e.normal), e.normal)
	if c.generator == d3d9.TSS_TCI_CAMERASPACEREFLECTIONVECTOR {
		return reflected
	}
	onSphere := reflected.Sub(exact.Vec{Z: 1}).Unit3()
	return exact.Vec{X: 0.5, Y: 0.5}.Plus(0.5, exact.Vec{X: onSphere.X, Y: onSphere.Y})
}
