package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// coordSource says how one stage gets its coordinates.
type coordSource struct {
	generator   d3d9.TexCoordIndex
	set         driver.Input
	size        int         // components of the source; 0 for a set that the vertices lack
	matrix      *mgl32.Mat4 // or nil
	kept        int         // components of the matrix's result
	divisor     int         // the component that divides the others at each pixel, or notProjected
	wrap        d3d9.Wrap
	localViewer bool
}

const notProjected = -1

func coordSourceOf(s *driver.State, stage int) coordSource {
	index := d3d9.TexCoordIndex(s.Stage[stage][d3d9.TSS_TEXCOORDINDEX])
	c := coordSource{divisor: notProjected, localViewer: s.Render[d3d9.RS_LOCALVIEWER].Bool()}
	if set := index & 0xffff; set < driver.Stages {
		c.set = driver.TexCoord0 + driver.Input(set)
		c.size = int(s.Layout.Elements[c.set].Components)
		c.wrap = d3d9.Wrap(s.Render[d3d9.RS_WRAP0+d3d9.RenderState(set)] & 0xf)
	}
	if generator := index &^ 0xffff; generator != d3d9.TSS_TCI_PASSTHRU && !s.Layout.Transformed {
		c.generator, c.size = generator, 3
	}

	flags := d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS])
	last := c.size - 1
	if count := flags &^ d3d9.TTFF_PROJECTED; count >= d3d9.TTFF_COUNT2 && count <= d3d9.TTFF_COUNT4 {
		last = int(count) - 1
		if !s.Layout.Transformed {
			c.matrix, c.kept = &s.TextureMatrix[stage], int(count)
		} else if int(count) > c.size {
			last = notProjected
		}
	}
	if flags&d3d9.TTFF_PROJECTED != 0 {
		c.divisor = last
	}
	return c
}

func (c *coordSource) evaluate(in input, e eye) vec {
	if c.size == 0 {
		return vec{}
	}
	v := c.source(in, e).array()
	clear(v[c.size:])
	if c.matrix != nil {
		if c.size < len(v) {
			v[c.size] = 1
		}
		v = vecOf(v).times(c.matrix).array()
		clear(v[c.kept:])
	}
	return vecOf(v)
}

func (c *coordSource) source(in input, e eye) vec {
	switch c.generator {
	case d3d9.TSS_TCI_PASSTHRU:
		return in.get(c.set, vec{})
	case d3d9.TSS_TCI_CAMERASPACENORMAL:
		return e.normal
	case d3d9.TSS_TCI_CAMERASPACEPOSITION:
		return e.position
	}
	sight := vec{z: 1}
	if c.localViewer {
		sight = e.position.unit3()
	}
	r := sight.plus(-2*sight.dot3(e.normal), e.normal)
	if c.generator == d3d9.TSS_TCI_CAMERASPACEREFLECTIONVECTOR {
		return r
	}
	onSphere := r.sub(vec{z: 1}).unit3()
	return vec{x: 0.5, y: 0.5}.plus(0.5, vec{x: onSphere.x, y: onSphere.y})
}

// wrapNear moves the chosen components of v by 1 where that brings them nearer to first.
func wrapNear(v, first vec, components d3d9.Wrap) vec {
	out, to := v.array(), first.array()
	for i := range out {
		switch distance := out[i] - to[i]; {
		case components>>i&1 == 0:
		case distance > 0.5:
			out[i]--
		case distance < -0.5:
			out[i]++
		}
	}
	return vecOf(out)
}
