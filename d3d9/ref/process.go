package ref

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/fog"
	"github.com/cascade9/cascade9/d3d9/ref/internal/vertex"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// processing is one call of ProcessVertices.
type processing struct {
	stage  vertex.Stage
	source vertex.Source
	depth  vertex.DepthRange
	first  int
	out    []driver.ProcessedVertex

	signature                         vertex.Signature
	diffuse, specular, fog, texCoord0 int // slots
	fogInSpecular                     bool
}

const verticesPerTask = 256

func (r *renderer) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	if s.VertexShader != nil && s.VertexShader.Sampled != 0 {
		r.flush() // it may read what was just drawn
	}
	p := &processing{depth: vertex.DepthRangeOf(s), first: d.MinVertex, out: out, fogInSpecular: computesFog(s)}
	p.diffuse = p.signature.Add(bytecode.UsageColor, 0)
	p.specular = p.signature.Add(bytecode.UsageColor, 1)
	p.fog = p.signature.Add(vertex.FogFactor, 0)
	p.texCoord0 = p.signature.Slots
	for stage := range driver.Stages {
		p.signature.Add(bytecode.UsageTexCoord, stage)
	}
	var shared vertex.Shared
	shared.Notice(s)
	p.stage.Prepare(s, &p.signature, &shared, r, nil)
	p.source.Refer(s.Layout, d, nil) // those who use only this method do not call BufferChanged
	r.queue.assemble()               // the crew has one job at a time
	tasks := (len(out) + verticesPerTask - 1) / verticesPerTask
	r.crew.run(p, tasks, tasks)
}

// computesFog reports whether vertex processing gives a fog factor of its own.
func computesFog(s *driver.State) bool {
	if s.VertexShader == nil {
		return fog.Of(s).Source == fog.VertexDistance
	}
	for _, output := range s.VertexShader.Outputs {
		if output.Usage == bytecode.UsageFog {
			return fog.Of(s).Source == fog.Given
		}
	}
	return false
}

func (p *processing) do(w *worker, task int) {
	start := task * verticesPerTask
	out := p.out[start:min(start+verticesPerTask, len(p.out))]
	refs, vertices := make([]vertex.Ref, len(out)), make([]vertex.Vertex, len(out))
	for i := range refs {
		refs[i].Vertex = int32(p.first + start + i)
	}
	p.stage.Process(vertices, &p.source, refs, &w.assembler.Vertices)
	for i := range out {
		out[i] = p.export(&vertices[i])
	}
}

func (p *processing) export(v *vertex.Vertex) driver.ProcessedVertex {
	out := driver.ProcessedVertex{
		Position:  mgl32.Vec4{float32(v.X / v.W), float32(v.Y / v.W), float32(p.depth.Apply(v.Z / v.W)), float32(1 / v.W)},
		Diffuse:   v.Slots[p.diffuse].Color(),
		Specular:  v.Slots[p.specular].Color(),
		PointSize: v.PointSize,
	}
	if p.fogInSpecular {
		out.Specular.A = v.Slots[p.fog].X
	}
	for stage := range out.TexCoords {
		out.TexCoords[stage] = v.Slots[p.texCoord0+stage].Array()
	}
	return out
}
