package exec

import (
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// rehearse draws one empty triangle with a program, since drivers leave some compiling to the first draw.
func (x *Executor) rehearse(p *program) {
	if !x.useProgram(p) {
		return
	}
	color := colorAlone(surface{texture: probeStorage(gl.RGBA8, 1)})
	defer x.deleteTexture(color.colors[0].texture)
	x.aim(&color, probeArea)
	x.applyOutput(&batch.Output{Writes: everyWrite})

	const corners = 3
	zeros := batch.New()
	zeros.Records, zeros.Uniforms = make([]int32, corners), make([]byte, blocks.PixelConstantsBlock.Size())
	zeros.Data = make([]blocks.Texel, blocks.DataWidth)
	if !x.uploadStreams(zeros) {
		return
	}
	for block := range blocks.Count {
		x.bindBlock(block, 0)
	}
	x.bindVertexArray(x.streams.array)
	x.bindRecords(0, 0)
	x.bindSource(&batch.Source{}, 0)
	x.gl.DrawArrays(gl.TRIANGLES, 0, corners)
	x.gl.Finish()
}
