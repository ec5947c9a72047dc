package engine

import (
	"math"
	"unsafe"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/shadergen"
	"github.com/go-gl/mathgl/mgl32"
)

// The uniform blocks, by their binding points.
const (
	constantsBlock = iota
	lightsBlock
	switchesBlock
	blockCount

	noBlock = -1
)

var blockForms = [blockCount]struct {
	name string
	size uintptr
}{
	{"Constants\x00", unsafe.Sizeof(constants{})},
	{"Lights\x00", unsafe.Sizeof(lights{})},
	{"Switches\x00", switchesSize()},
}

func switchesSize() uintptr {
	_, switches := shadergen.Key{}.General()
	return uintptr(len(switches))
}

// blocks is where the blocks are built.
type blocks struct {
	constants constants
	lights    lights
}

// constants has the std140 layout of Constants in shaders/common.glsl.
type constants struct {
	projection                   mgl32.Mat4
	clipToPixels, pixelsToTarget mgl32.Vec4
	fogColor                     pixel.RGBA
	fogRange                     mgl32.Vec3
	culledWinding                float32
	pointSizes                   mgl32.Vec3
	viewportHeight               float32
	pointScales                  mgl32.Vec3
	lastPixel                    float32
	depthRange, alphaTest        mgl32.Vec2
	lineDepthBias, fogDepthBias  mgl32.Vec2
	clipsDepth                   float32
	_                            mgl32.Vec3
	clipPlanes                   [driver.ClipPlanes]mgl32.Vec4
	stageConstant                [driver.Stages]pixel.RGBA
	bumpMatrix, bumpLuminance    [driver.Stages]mgl32.Vec4
	mostProbes                   [driver.Stages]float32
}

// lights has the layout of Lights in shaders/lighting.glsl.
type lights struct {
	ambient pixel.RGBA
	lights  [driver.Lights]struct{ diffuse, specular, ambient, position, direction, attenuation mgl32.Vec4 }
}

// setBlock makes data a block's contents for the draws to come. An unchanged block keeps its
// place, so that they can merge with those before.
func (e *Engine) setBlock(block int, data []byte) {
	b, at := e.batch, &e.current.state.blocks[block]
	if *at != noBlock && string(b.uniforms[*at:][:len(data)]) == string(data) {
		return
	}
	start := alignUp(len(b.uniforms), e.gl.features.uniformAlignment)
	b.uniforms = append(grown(b.uniforms, start-len(b.uniforms)), data...)
	*at = int32(start)
}

func clipsDepth(s *driver.State) bool {
	return !s.Layout.Transformed || s.Render[d3d9.RS_ZENABLE].Bool() && s.DepthBuffer.Texture != nil
}

// depthRange returns MinZ and MaxZ, which do not apply to XYZRHW vertices.
func depthRange(s *driver.State) (near, far float32) {
	if s.Layout.Transformed {
		return 0, 1
	}
	return s.Viewport.MinZ, s.Viewport.MaxZ
}

// limit makes NaN lo.
func limit(v, lo, hi float32) float32 { return pick(v > lo, min(v, hi), lo) }

func (e *Engine) resolveConstants(s *driver.State) {
	r, v, recipe := &s.Render, &s.Viewport, e.current.recipe
	number := func(state d3d9.RenderState) float32 { return r[state].Float() }
	halfWidth, halfHeight := float32(v.Width)/2, float32(v.Height)/2
	near, far := depthRange(s)
	steps := pick[float32](infoOf(s.Targets[0].Texture.Format).Precision == pixel.Unorm8, 1, 16)
	c := &e.current.blocks.constants
	*c = constants{
		projection:     s.Projection,
		clipToPixels:   mgl32.Vec4{halfWidth, -halfHeight, float32(v.X) + halfWidth, float32(v.Y) + halfHeight},
		pixelsToTarget: e.pixelsToTarget(s.Targets[0]),
		fogColor:       r[d3d9.RS_FOGCOLOR].Color(),
		fogRange:       mgl32.Vec3{number(d3d9.RS_FOGSTART), number(d3d9.RS_FOGEND), number(d3d9.RS_FOGDENSITY)},
		depthRange:     mgl32.Vec2{near, far - near},
		alphaTest:      mgl32.Vec2{steps * float32(r[d3d9.RS_ALPHAREF]&0xff), steps * 255},
	}
	bias := mgl32.Vec2{number(d3d9.RS_DEPTHBIAS), number(d3d9.RS_SLOPESCALEDEPTHBIAS)}
	if !recipe.needs.Expands {
		c.fogDepthBias = bias
	} else {
		largest := limit(number(d3d9.RS_POINTSIZE_MAX), 0, driver.MaxPointSize)
		c.pointSizes = mgl32.Vec3{number(d3d9.RS_POINTSIZE), limit(number(d3d9.RS_POINTSIZE_MIN), 0, largest), largest}
		c.pointScales = mgl32.Vec3{number(d3d9.RS_POINTSCALE_A), number(d3d9.RS_POINTSCALE_B), number(d3d9.RS_POINTSCALE_C)}
		c.culledWinding = [...]float32{d3d9.CULL_CW: 1, d3d9.CULL_CCW: -1}[r[d3d9.RS_CULLMODE]]
		c.viewportHeight, c.lineDepthBias = float32(v.Height), bias
		c.lastPixel, c.clipsDepth = pick[float32](r[d3d9.RS_LASTPIXEL].Bool(), 1, 0), pick[float32](clipsDepth(s), 1, 0)
	}
	planes := c.clipPlanes[:0]
	for i, plane := range s.ClipPlanes {
		if r[d3d9.RS_CLIPPLANEENABLE]>>i&1 != 0 {
			planes = append(planes, plane)
		}
	}
	for i := range s.Stage {
		t := &s.Stage[i]
		c.stageConstant[i] = t[d3d9.TSS_CONSTANT].Color()
		c.bumpMatrix[i] = mgl32.Vec4{t[d3d9.TSS_BUMPENVMAT00].Float(), t[d3d9.TSS_BUMPENVMAT01].Float(), t[d3d9.TSS_BUMPENVMAT10].Float(), t[d3d9.TSS_BUMPENVMAT11].Float()}
		c.bumpLuminance[i] = mgl32.Vec4{t[d3d9.TSS_BUMPENVLSCALE].Float(), t[d3d9.TSS_BUMPENVLOFFSET].Float()}
		c.mostProbes[i] = float32(min(s.Sampler[i][d3d9.SAMP_MAXANISOTROPY], driver.MaxAnisotropy))
	}
	e.setBlock(constantsBlock, bytesOf(c))
}

// pixelsToTarget maps Direct3D's pixel centres, at whole numbers, to GL's. Our own targets have
// their top row first, and a host's has it last.
func (e *Engine) pixelsToTarget(target driver.Surface) mgl32.Vec4 {
	size := target.Bounds().Size()
	width, height, bottomUp := float32(size.X), float32(size.Y), e.current.target.newest.storage.host
	// Where the driver would give a centre on a horizontal edge to the triangle above, moving
	// everything up by one step of its grid gives it to the one below.
	shift := pick[float32](e.gl.features.ownsLowEdge == bottomUp, 0.5-1.0/256, 0.5)
	if bottomUp && e.gl.features.flipsExactly {
		bottomUp, shift = false, 0.5 // clip control turns the picture over
	}
	// Moving as far to the left does the same for vertical edges, and keeps the owner of a centre
	// on any edge as steep as a diagonal.
	across := pick(e.gl.features.ownsLeftEdge, shift, 0.5-1.0/256)
	up := pick[float32](bottomUp, -1, 1)
	return mgl32.Vec4{2 / width, up * 2 / height, 2*across/width - 1, up * (2*shift/height - 1)}
}

func (e *Engine) resolveLights(s *driver.State) {
	l := &e.current.blocks.lights
	*l = lights{}
	rgb := func(c pixel.RGBA, w float32) mgl32.Vec4 { return mgl32.Vec4{c.R, c.G, c.B, w} }
	cosHalf := func(angle float32) float32 { return float32(math.Cos(float64(angle / 2))) }
	n := 0
	for _, kind := range [...]d3d9.LightType{d3d9.LIGHT_DIRECTIONAL, d3d9.LIGHT_POINT, d3d9.LIGHT_SPOT} {
		for i := range s.Lights {
			from := &s.Lights[i]
			if d3d9.LightType(from.Type) != kind || !e.current.recipe.needs.Lit {
				continue
			}
			to := &l.lights[n]
			n++
			to.diffuse, to.specular, to.ambient = rgb(from.Diffuse, from.Range), rgb(from.Specular, from.Falloff), rgb(from.Ambient, cosHalf(from.Theta))
			to.position = matrix.Transform(from.Position.Vec4(1), &s.View).Vec3().Vec4(cosHalf(from.Phi))
			if direction := matrix.Transform(from.Direction.Vec4(0), &s.View).Vec3(); direction.Len() > 0 {
				to.direction = direction.Normalize().Vec4(0)
			}
			to.attenuation = from.Attenuation.Vec4(0)
		}
	}
	if e.current.recipe.needs.Lit {
		l.ambient = s.Render[d3d9.RS_AMBIENT].Color()
	}
	e.setBlock(lightsBlock, bytesOf(l))
}
