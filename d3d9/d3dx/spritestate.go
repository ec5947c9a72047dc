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

var spriteStride = spriteFVF.Size()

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

// keepSpriteState saves all that drawing sprites or lines may change, or a program may change for one batch.
func (l *stateLoan) keepSpriteState() {
	for _, s := range spriteRenderStates {
		l.keepRender(s.state)
	}
	for _, s := range spriteStageStates {
		l.keepStage(s.stage, s.state)
	}
	for _, s := range spriteSamplerStates {
		l.keepSampler(0, s.state)
	}
	for _, state := range spriteTransforms {
		l.keepTransform(state)
	}
	l.keepTexture(0)
	l.keepGeometry()
	l.keepShaders()
}
