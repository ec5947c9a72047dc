package record

import (
	"bytes"
	"hash/maphash"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// blockRoom is where uniform blocks are built.
type blockRoom struct {
	constants      [1]blocks.Constants
	lights         [1]blocks.Lights
	samplings      blocks.Samplings
	filterings     blocks.Filterings
	pixelConstants []blocks.Texel
}

var hashSeed = maphash.MakeSeed()

// uniform returns where a block is in the batch's Uniforms. Equal blocks have one place, so that
// the draws that use them can merge.
func (r *Recorder) uniform(data []byte) int32 {
	b, hash := r.batch, maphash.Bytes(hashSeed, data)
	start, seen := r.pending.uniforms[hash]
	if seen && bytes.HasPrefix(b.Uniforms[start:], data) {
		return start
	}
	start = int32(alignUp(len(b.Uniforms), r.Features.UniformAlignment))
	b.Uniforms = append(batch.Grow(b.Uniforms, int(start)-len(b.Uniforms)), data...)
	r.pending.uniforms[hash] = start
	return start
}

func clipsDepth(s *driver.State) bool {
	return !s.Layout.Transformed || s.Render[d3d9.RS_ZENABLE].Bool() && s.DepthBuffer.Exists()
}

// depthRange returns MinZ and MaxZ, which do not apply to XYZRHW vertices.
func depthRange(s *driver.State) (near, far float32) {
	if s.Layout.Transformed {
		return 0, 1
	}
	return s.Viewport.MinZ, s.Viewport.MaxZ
}

// limit makes NaN lo.
func limit(v, lo, hi float32) float32 {
	if v > lo {
		return min(v, hi)
	}
	return lo
}

func oneIf(condition bool) float32 { return float32(blocks.BoolOf(condition)) }

func rgb(c pixel.RGBA) mgl32.Vec3 { return mgl32.Vec3{c.R, c.G, c.B} }

func clipToPixels(v *driver.Viewport) mgl32.Vec4 {
	halfWidth, halfHeight := float32(v.Width)/2, float32(v.Height)/2
	return mgl32.Vec4{halfWidth, -halfHeight, float32(v.X) + halfWidth, float32(v.Y) + halfHeight}
}

func (r *Recorder) resolveConstants(s *driver.State) {
	states, c := &s.Render, &r.current.blocks.constants[0]
	near, far := depthRange(s)
	*c = blocks.Constants{}
	c.Projection, c.ClipToPixels, c.PixelsToTarget = s.Projection, clipToPixels(&s.Viewport), r.pixelsToTarget()
	c.FogColor = states[d3d9.RS_FOGCOLOR].Color()
	c.FogRange = mgl32.Vec3{states[d3d9.RS_FOGSTART].Float(), states[d3d9.RS_FOGEND].Float(), states[d3d9.RS_FOGDENSITY].Float()}
	c.DepthRange, c.ClipsDepth = mgl32.Vec2{near, far - near}, oneIf(clipsDepth(s))
	r.setTargetConstants(c, s)
	bias := mgl32.Vec2{states[d3d9.RS_DEPTHBIAS].Float(), states[d3d9.RS_SLOPESCALEDEPTHBIAS].Float()}
	if r.current.recipe.needs.expands {
		c.LineDepthBias = bias
		setPointConstants(c, s)
	} else {
		c.FogDepthBias = bias
	}
	if r.Features.FloatDepth && near != far {
		c.VertexDepthBias = bias.X() / (far - near)
	}
	planes := c.ClipPlanes[:0]
	for i, plane := range s.ClipPlanes {
		if states[d3d9.RS_CLIPPLANEENABLE]>>i&1 != 0 {
			planes = append(planes, plane)
		}
	}
	for i := range s.Stage {
		t := &s.Stage[i]
		c.StageConstant[i] = t[d3d9.TSS_CONSTANT].Color()
		c.BumpMatrix[i] = mgl32.Vec4{
			t[d3d9.TSS_BUMPENVMAT00].Float(), t[d3d9.TSS_BUMPENVMAT01].Float(),
			t[d3d9.TSS_BUMPENVMAT10].Float(), t[d3d9.TSS_BUMPENVMAT11].Float(),
		}
		c.BumpLuminance[i] = mgl32.Vec4{t[d3d9.TSS_BUMPENVLSCALE].Float(), t[d3d9.TSS_BUMPENVLOFFSET].Float()}
	}
	r.current.state.constants = r.uniform(batch.BytesOf(r.current.blocks.constants[:]))
}

func (r *Recorder) setTargetConstants(c *blocks.Constants, s *driver.State) {
	c.AlphaTest = mgl32.Vec2{float32(s.Render[d3d9.RS_ALPHAREF] & 0xff), 0xff}
	if s.Targets[0].Exists() {
		info := &r.textureOf(s.Targets[0]).info
		c.FloatTarget = blocks.BoolOf(info.Floating)
		if info.Precision != pixel.Unorm8 {
			const finer = 16
			c.AlphaTest = c.AlphaTest.Mul(finer)
		}
	}
	if r.current.bottomUp {
		c.FlippedHeight = float32(r.current.size.Y)
	}
	if r.current.target.KeepsToArea {
		c.DrawnArea = mgl32.Vec4{float32(s.Area.Min.X), float32(s.Area.Min.Y), float32(s.Area.Max.X), float32(s.Area.Max.Y)}
	}
}

// setPointConstants sets those of lines too.
func setPointConstants(c *blocks.Constants, s *driver.State) {
	r := &s.Render
	largest := limit(r[d3d9.RS_POINTSIZE_MAX].Float(), 0, driver.MaxPointSize)
	c.PointSizes = mgl32.Vec3{r[d3d9.RS_POINTSIZE].Float(), limit(r[d3d9.RS_POINTSIZE_MIN].Float(), 0, largest), largest}
	c.PointScales = mgl32.Vec3{r[d3d9.RS_POINTSCALE_A].Float(), r[d3d9.RS_POINTSCALE_B].Float(), r[d3d9.RS_POINTSCALE_C].Float()}
	c.ViewportHeight, c.LastPixel = float32(s.Viewport.Height), oneIf(r[d3d9.RS_LASTPIXEL].Bool())
	switch d3d9.Cull(r[d3d9.RS_CULLMODE]) {
	case d3d9.CULL_CW:
		c.CulledWinding = 1
	case d3d9.CULL_CCW:
		c.CulledWinding = -1
	}
}

// pixelsToTarget maps Direct3D's pixel centres, at whole numbers, to GL's. Our own targets have
// their top row first, and a host's has it last.
func (r *Recorder) pixelsToTarget() mgl32.Vec4 {
	const half, gridStep = 0.5, 1.0 / 256
	f, width, height := &r.Features, float32(r.current.size.X), float32(r.current.size.Y)
	down, up := float32(half), float32(1)
	// Where the driver would give a centre on a horizontal edge to the triangle above, moving
	// everything up by one step of its grid gives it to the one below.
	byClipControl := r.current.bottomUp && f.FlipsExactly
	if f.OwnsLowEdge == r.current.bottomUp && !byClipControl {
		down -= gridStep
	}
	if r.current.bottomUp && !byClipControl {
		up = -1
	}
	// Moving as far to the left does the same for vertical edges, and keeps the owner of a centre
	// on any edge as steep as a diagonal.
	across := down
	if !f.OwnsLeftEdge {
		across = half - gridStep
	}
	return mgl32.Vec4{2 / width, up * 2 / height, 2*across/width - 1, up * (2*down/height - 1)}
}

func (r *Recorder) resolveLights(s *driver.State) {
	block := &r.current.blocks.lights[0]
	*block = blocks.Lights{}
	if r.current.recipe.needs.lit {
		block.AmbientLight = s.Render[d3d9.RS_AMBIENT].Color()
		lights := block.Lights[:0]
		for kind := key.DirectionalLights; kind <= key.SpotLights; kind++ {
			for i := range s.Lights {
				if key.KindOfLight(&s.Lights[i]) == kind {
					lights = append(lights, inCameraSpace(&s.Lights[i], &s.View))
				}
			}
		}
	}
	r.current.state.lights = r.uniform(batch.BytesOf(r.current.blocks.lights[:]))
}

func inCameraSpace(from *driver.Light, view *mgl32.Mat4) blocks.Light {
	direction := matrix.Transform(from.Direction.Vec4(0), view).Vec3()
	if direction.Len() > 0 {
		direction = direction.Normalize()
	}
	return blocks.Light{
		Diffuse: rgb(from.Diffuse), Specular: rgb(from.Specular), Ambient: rgb(from.Ambient),
		Position: matrix.Transform(from.Position.Vec4(1), view).Vec3(), Direction: direction,
		Range: from.Range, Falloff: from.Falloff, Attenuation: from.Attenuation,
		CosInner: float32(math.Cos(float64(from.Theta / 2))), CosOuter: float32(math.Cos(float64(from.Phi / 2))),
	}
}

func (r *Recorder) resolvePixelConstants(s *driver.State) {
	c := &r.current
	c.state.pixelConstants = batch.NoBlock
	if s.PixelShader != nil && !c.recipe.needs.pixelConstantsPerDraw {
		c.blocks.pixelConstants = blocks.AppendConstants(c.blocks.pixelConstants[:0], s.PixelShader.Program, &s.PixelConstants)
		c.state.pixelConstants = r.uniform(batch.BytesOf(c.blocks.pixelConstants))
	}
}
