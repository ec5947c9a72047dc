package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
)

// route is how a pixel shader's constants reach it.
type route uint8

const (
	inBlock    route = iota // a uniform block, which keeps draws that differ in them apart
	inRecord                // each pixel reads the draw's record, which is quickest on a GPU
	inVaryings              // each vertex does, which is quickest in software
)

// routeConstants leaves them in the block if the better way needs more than every driver has.
func (p *program) routeConstants() {
	const (
		promisedVaryings = 15
		builtInVaryings  = 2 // the position, and the depth for fog
		allPixelSamplers = 1<<driver.PixelSamplers - 1
	)
	count := p.pixelConstantCount()
	switch {
	case p.Software && builtInVaryings+len(p.members)+len(p.perDraw)+count <= promisedVaryings:
		p.constantsRoute = inVaryings
		for n := range count {
			value := fmt.Sprintf("drawTexel(recordPixelConstantsAt(inRecord) + %d)", n)
			p.perDraw = append(p.perDraw, perDraw{"ivec4", fmt.Sprint("vConstant", n), value})
		}
	case !p.Software && p.Samplers()&allPixelSamplers != allPixelSamplers: // the records take a sampler
		p.constantsRoute = inRecord
		p.perDraw = append(p.perDraw, perDraw{"int", "vConstantsAt", "recordPixelConstantsAt(inRecord)"})
	}
}

// pixelConstantCount relies on pixel shaders having no relative reads of constants.
func (p *program) pixelConstantCount() int {
	return blocks.LayoutOf(p.pixelShader.Program).Floats + len(p.pixelShader.Floats.Read)
}

func (p *program) declarePixelConstant(t *text) {
	switch p.constantsRoute {
	case inBlock:
		t.line("ivec4 pixelConstant(int n) { return pixelConstants[n]; }")
	case inRecord:
		t.line("ivec4 pixelConstant(int n) { return drawTexel(vConstantsAt + n); }")
	case inVaryings:
		t.open("ivec4 pixelConstant(int n) {")
		for n := range p.pixelConstantCount() {
			t.line("if (n == %d) return vConstant%[1]d;", n)
		}
		t.line("return ivec4(0);")
		t.close()
	}
}
