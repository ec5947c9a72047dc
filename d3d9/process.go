package d3d9

import (
	"encoding/binary"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// ProcessVertices transforms and lights count vertices of the streams, from srcStart on, and
// writes them to dst from its vertex dstIndex on. The FVF of dst must have FVF_XYZRHW and no
// normal. Coordinate set n receives the coordinates of stage n, and vertex fog goes in the
// specular alpha. A vertex shader that is bound runs instead. The work is done on the CPU, and
// nothing is clipped.
func (d *Device) ProcessVertices(srcStart, dstIndex, count int, dst *VertexBuffer, flags ProcessVerticesFlags) error {
	return d.conclude("ProcessVertices", d.processVertices(srcStart, dstIndex, count, dst, flags))
}

func (d *Device) processVertices(srcStart, dstIndex, count int, dst *VertexBuffer, flags ProcessVerticesFlags) error {
	if dst == nil {
		return invalid("the destination is nil")
	}
	if err := dst.usableOn(d); err != nil {
		return err
	}
	fvf := dst.desc.FVF
	size := fvf.Size()
	switch {
	case fvf&FVF_POSITION_MASK != FVF_XYZRHW || fvf&FVF_NORMAL != 0 || fvf.sets() > driver.Stages:
		return invalid("the destination's FVF is %v, and must have FVF_XYZRHW and no normal", fvf)
	case dstIndex < 0 || count > dst.desc.Size/size-dstIndex:
		return invalid("%d vertices from %d on do not fit the destination's %d", count, dstIndex, dst.desc.Size/size)
	}
	draw, err := d.beginDraw(PT_POINTLIST, srcStart, count)
	if draw == nil {
		return err
	}
	d.draws.patches = nil
	if d.state.Layout.Transformed {
		return invalid("the source vertices are already transformed")
	}
	if err := d.checkShaders(); err != nil {
		return err
	}
	if err := d.bindStreams(draw, nil); err != nil || draw.Count == 0 {
		return err
	}
	count = draw.Count
	out, err := dst.Lock(dstIndex*size, count*size, 0)
	if err != nil {
		return err
	}
	d.refresh()
	written := slices.DeleteFunc(fvf.Elements(), func(e VertexElement) bool {
		return flags&PV_DONOTCOPYDATA != 0 && !d.state.computes(e)
	})
	room := make([]driver.ProcessedVertex, min(count, processBatch))
	for done := 0; done < count; done += processBatch {
		batch := room[:min(count-done, processBatch)]
		draw.First, draw.Count = srcStart+done, len(batch)
		draw.MinVertex, draw.MaxVertex = draw.First, draw.First+draw.Count-1
		d.core.Driver.ProcessVertices(&d.state.State, draw, batch)
		for _, e := range written {
			for i := range batch {
				writeElement(out[(done+i)*size+e.Offset:][:e.Type.size()], e, &batch[i])
			}
		}
	}
	return dst.Unlock()
}

// processBatch bounds the memory of ProcessVertices, whose working vertices are large.
const processBatch = 1 << 14

// computes reports whether vertex processing makes an output, as opposed to copying it.
func (s *settings) computes(e VertexElement) bool {
	if s.VertexShader != nil {
		return true
	}
	switch e.Usage {
	case DECLUSAGE_COLOR:
		return s.Render[RS_LIGHTING].Bool() || e.UsageIndex == 1 && s.Render[RS_FOGENABLE].Bool()
	case DECLUSAGE_PSIZE:
		return s.Render[RS_POINTSCALEENABLE].Bool()
	case DECLUSAGE_TEXCOORD:
		stage := &s.Stage[e.UsageIndex]
		return TexCoordIndex(stage[TSS_TEXCOORDINDEX]) >= TSS_TCI_CAMERASPACENORMAL || stage[TSS_TEXTURETRANSFORMFLAGS] != 0
	}
	return true
}

func writeElement(dst []byte, e VertexElement, v *driver.ProcessedVertex) {
	switch e.Usage {
	case DECLUSAGE_POSITIONT:
		copy(dst, Bytes(v.Position[:]))
	case DECLUSAGE_PSIZE:
		binary.LittleEndian.PutUint32(dst, uint32(bitsOf(v.PointSize)))
	case DECLUSAGE_TEXCOORD:
		copy(dst, Bytes(v.TexCoords[e.UsageIndex][:]))
	case DECLUSAGE_COLOR:
		color := [...]ColorValue{ColorValue(v.Diffuse), ColorValue(v.Specular)}[e.UsageIndex]
		binary.LittleEndian.PutUint32(dst, uint32(color.Color()))
	}
}
