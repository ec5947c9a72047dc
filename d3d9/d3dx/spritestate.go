package d3dx

import (
	"errors"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// spriteVertex is the vertex of sprites, glyphs and lines.
type spriteVertex struct {
	x, y, z float32
	color   d3d9.Color
	u, v    float32
}

const spriteFVF = d3d9.FVF_XYZ | d3d9.FVF_DIFFUSE | d3d9.FVF_TEX1

// These are the states that ID3DXSprite::Begin sets. Like it, they leave the depth and scissor tests to the caller.
var (
	spriteRenderStates = [...]struct {
		state d3d9.RenderState
		value d3d9.Value
	}{
		{d3d9.RS_ALPHABLENDENABLE, d3d9.FALSE},
		{d3d9.RS_ALPHAFUNC, d3d9.CMP_GREATER},
		{d3d9.RS_ALPHAREF, d3d9.DWORD(0)},
		{d3d9.RS_ALPHATESTENABLE, d3d9.FALSE},
		{d3d9.RS_BLENDOP, d3d9.BLENDOP_ADD},
		{d3d9.RS_CLIPPING, d3d9.TRUE},
		{d3d9.RS_CLIPPLANEENABLE, d3d9.DWORD(0)},
		{d3d9.RS_COLORWRITEENABLE, everyChannel},
		{d3d9.RS_CULLMODE, d3d9.CULL_NONE},
		{d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA},
		{d3d9.RS_DIFFUSEMATERIALSOURCE, d3d9.MCS_COLOR1},
		{d3d9.RS_ENABLEADAPTIVETESSELLATION, d3d9.FALSE},
		{d3d9.RS_FILLMODE, d3d9.FILL_SOLID},
		{d3d9.RS_FOGENABLE, d3d9.FALSE},
		{d3d9.RS_INDEXEDVERTEXBLENDENABLE, d3d9.FALSE},
		{d3d9.RS_LIGHTING, d3d9.FALSE},
		{d3d9.RS_RANGEFOGENABLE, d3d9.FALSE},
		{d3d9.RS_SEPARATEALPHABLENDENABLE, d3d9.FALSE},
		{d3d9.RS_SHADEMODE, d3d9.SHADE_GOURAUD},
		{d3d9.RS_SPECULARENABLE, d3d9.FALSE},
		{d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA},
		{d3d9.RS_SRGBWRITEENABLE, d3d9.FALSE},
		{d3d9.RS_STENCILENABLE, d3d9.FALSE},
		{d3d9.RS_VERTEXBLEND, d3d9.VBF_DISABLE},
		{d3d9.RS_WRAP0, d3d9.DWORD(0)},
	}

	spriteStageStates = [...]struct {
		stage int
		state d3d9.TextureStageState
		value d3d9.Value
	}{
		{0, d3d9.TSS_COLOROP, d3d9.TOP_MODULATE},
		{0, d3d9.TSS_COLORARG1, d3d9.TA_TEXTURE},
		{0, d3d9.TSS_COLORARG2, d3d9.TA_DIFFUSE},
		{0, d3d9.TSS_ALPHAOP, d3d9.TOP_MODULATE},
		{0, d3d9.TSS_ALPHAARG1, d3d9.TA_TEXTURE},
		{0, d3d9.TSS_ALPHAARG2, d3d9.TA_DIFFUSE},
		{0, d3d9.TSS_RESULTARG, d3d9.TA_CURRENT},
		{0, d3d9.TSS_TEXCOORDINDEX, d3d9.DWORD(0)},
		{0, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_DISABLE},
		{1, d3d9.TSS_COLOROP, d3d9.TOP_DISABLE},
		{1, d3d9.TSS_ALPHAOP, d3d9.TOP_DISABLE},
	}

	spriteSamplerStates = [...]struct {
		state d3d9.SamplerState
		value d3d9.Value
	}{
		{d3d9.SAMP_ADDRESSU, d3d9.TADDRESS_CLAMP},
		{d3d9.SAMP_ADDRESSV, d3d9.TADDRESS_CLAMP},
		{d3d9.SAMP_MAGFILTER, d3d9.TEXF_LINEAR},
		{d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR},
		{d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR},
		{d3d9.SAMP_MAXMIPLEVEL, d3d9.DWORD(0)},
		{d3d9.SAMP_MIPMAPLODBIAS, d3d9.DWORD(0)},
		{d3d9.SAMP_SRGBTEXTURE, d3d9.FALSE},
	}

	spriteTransforms = [...]d3d9.TransformState{d3d9.TS_WORLD, d3d9.TS_VIEW, d3d9.TS_PROJECTION}
)

const everyChannel = d3d9.COLORWRITEENABLE_RED | d3d9.COLORWRITEENABLE_GREEN | d3d9.COLORWRITEENABLE_BLUE |
	d3d9.COLORWRITEENABLE_ALPHA

// setSpriteStates makes the device draw a texture times the vertices' colour.
func setSpriteStates(dev *d3d9.Device, blend bool) (err error) {
	for _, s := range spriteRenderStates {
		err = errors.Join(err, dev.SetRenderState(s.state, s.value))
	}
	for _, s := range spriteStageStates {
		err = errors.Join(err, dev.SetTextureStageState(s.stage, s.state, s.value))
	}
	for _, s := range spriteSamplerStates {
		err = errors.Join(err, dev.SetSamplerState(0, s.state, s.value))
	}
	return errors.Join(
		err,
		dev.SetRenderStateBool(d3d9.RS_ALPHABLENDENABLE, blend),
		dev.SetRenderStateBool(d3d9.RS_ALPHATESTENABLE, blend),
		dev.SetNPatchMode(0),
		dev.SetVertexShader(nil),
		dev.SetPixelShader(nil),
		dev.SetStreamSourceFreq(0, 1),
	)
}

// setPixelTransforms makes x and y count pixels from the top left corner of the render target.
func setPixelTransforms(dev *d3d9.Device) error {
	v := dev.GetViewport()
	// Pixel centres are at whole numbers on the device, and here the corners are to be.
	left, top := float32(v.X)+0.5, float32(v.Y)+0.5
	right, bottom := left+float32(max(v.Width, 1)), top+float32(max(v.Height, 1))
	return errors.Join(
		dev.SetTransform(d3d9.TS_WORLD, mgl32.Ident4()),
		dev.SetTransform(d3d9.TS_VIEW, mgl32.Ident4()),
		dev.SetTransform(d3d9.TS_PROJECTION, OrthoOffCenterLH(left, right, bottom, top, 0, 1)),
	)
}

// savedSpriteState is all that drawing sprites or lines may change. Its zero value holds nothing.
type savedSpriteState struct {
	dev            *d3d9.Device
	render         [len(spriteRenderStates)]d3d9.DWORD
	stage          [len(spriteStageStates)]d3d9.DWORD
	sampler        [len(spriteSamplerStates)]d3d9.DWORD
	transforms     [len(spriteTransforms)]mgl32.Mat4
	nPatchSegments float32
	vertexShader   *d3d9.VertexShader
	pixelShader    *d3d9.PixelShader
	frequency      d3d9.StreamFrequency
	texture        d3d9.BaseTexture
	declaration    *d3d9.VertexDeclaration
	vertices       *d3d9.VertexBuffer
	offset, stride int
	indices        *d3d9.IndexBuffer
}

// save ignores the getters' errors, which are only for states that do not exist.
func (saved *savedSpriteState) save(dev *d3d9.Device) {
	saved.dev = dev
	for i, s := range spriteRenderStates {
		saved.render[i], _ = dev.GetRenderState(s.state)
	}
	for i, s := range spriteStageStates {
		saved.stage[i], _ = dev.GetTextureStageState(s.stage, s.state)
	}
	for i, s := range spriteSamplerStates {
		saved.sampler[i], _ = dev.GetSamplerState(0, s.state)
	}
	for i, state := range spriteTransforms {
		saved.transforms[i], _ = dev.GetTransform(state)
	}
	saved.nPatchSegments = dev.GetNPatchMode()
	saved.vertexShader = dev.GetVertexShader()
	saved.pixelShader = dev.GetPixelShader()
	saved.frequency, _ = dev.GetStreamSourceFreq(0)
	saved.texture, _ = dev.GetTexture(0)
	saved.declaration = dev.GetVertexDeclaration()
	saved.vertices, saved.offset, saved.stride, _ = dev.GetStreamSource(0)
	saved.indices = dev.GetIndices()
	saved.eachResource(counted.AddRef) // being bound may be all that keeps one alive
}

// restore puts back what was saved, if anything was, and forgets it.
func (saved *savedSpriteState) restore() (err error) {
	dev := saved.dev
	if dev == nil {
		return nil
	}
	for i, s := range spriteRenderStates {
		err = errors.Join(err, dev.SetRenderState(s.state, saved.render[i]))
	}
	for i, s := range spriteStageStates {
		err = errors.Join(err, dev.SetTextureStageState(s.stage, s.state, saved.stage[i]))
	}
	for i, s := range spriteSamplerStates {
		err = errors.Join(err, dev.SetSamplerState(0, s.state, saved.sampler[i]))
	}
	for i, state := range spriteTransforms {
		err = errors.Join(err, dev.SetTransform(state, saved.transforms[i]))
	}
	err = errors.Join(
		err,
		dev.SetNPatchMode(saved.nPatchSegments),
		dev.SetVertexShader(saved.vertexShader),
		dev.SetPixelShader(saved.pixelShader),
		dev.SetStreamSourceFreq(0, saved.frequency),
		dev.SetTexture(0, saved.texture),
		dev.SetVertexDeclaration(saved.declaration),
		dev.SetStreamSource(0, saved.vertices, saved.offset, saved.stride),
		dev.SetIndices(saved.indices),
	)
	saved.eachResource(counted.Release)
	*saved = savedSpriteState{}
	return err
}

func (saved *savedSpriteState) eachResource(do func(counted)) {
	if saved.vertexShader != nil {
		do(saved.vertexShader)
	}
	if saved.pixelShader != nil {
		do(saved.pixelShader)
	}
	if saved.texture != nil {
		do(saved.texture)
	}
	if saved.vertices != nil {
		do(saved.vertices)
	}
	if saved.indices != nil {
		do(saved.indices)
	}
}
