package d3dx

import (
	"cmp"
	"errors"
	"math"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/go-gl/mathgl/mgl32"
)

// drawWithMaterial maps the present item's material onto the device's states, and draws.
func (d *modelDrawer) drawWithMaterial() error {
	loan := borrowState(d.device)
	if !d.deviceMaterial {
		d.setColors(loan)
		d.setAlphaMode(loan)
	}
	if !d.deviceTexture {
		setSurface(loan, d.item.material)
	}
	err := loan.err
	if err == nil {
		err = d.drawWithMaps()
	}
	return errors.Join(err, loan.giveBack())
}

func (d *modelDrawer) setColors(loan *stateLoan) {
	material, vertices := d.item.material, d.item.mesh.colors
	colors := material.Material
	if d.preview != nil {
		colors = d.preview.mend(loan, d.item)
	}
	switch {
	case material.Unlit && vertices.present:
		loan.setRender(d3d9.RS_LIGHTING, d3d9.FALSE)
	case material.Unlit: // without lighting, such vertices would be white
		colors = d3d9.Material{Diffuse: d3d9.ColorValue{A: colors.Diffuse.A}, Emissive: colors.Diffuse}
		loan.setRender(d3d9.RS_LIGHTING, d3d9.TRUE)
	case material.AmbientFromVertices && vertices.present:
		loan.setRender(d3d9.RS_AMBIENTMATERIALSOURCE, d3d9.MCS_COLOR1)
	}
	loan.note(d.device.SetMaterial(colors))
}

func (d *modelDrawer) setAlphaMode(loan *stateLoan) {
	material := d.item.material
	switch material.Alpha {
	case modeldata.AlphaMask:
		least := math.Ceil(float64(mgl32.Clamp(material.AlphaCutoff, 0, 1) * 255))
		test := d3d9.CMP_GREATEREQUAL
		if material.AlphaCutoff > 1 {
			test = d3d9.CMP_NEVER
		}
		testAlpha(loan, test, d3d9.DWORD(least))
	case modeldata.AlphaBlend:
		blendOver(loan)
		if d.item.layer == layerSolid {
			testAlpha(loan, d3d9.CMP_GREATEREQUAL, solidAlpha)
			return
		}
		loan.setRender(d3d9.RS_ZWRITEENABLE, d3d9.FALSE)
		if d.hasSolidLayer(material) {
			testAlpha(loan, d3d9.CMP_LESS, solidAlpha)
		} else {
			loan.setRender(d3d9.RS_ALPHATESTENABLE, d3d9.FALSE)
		}
	}
}

func testAlpha(loan *stateLoan, test d3d9.CmpFunc, reference d3d9.DWORD) {
	loan.setRender(d3d9.RS_ALPHATESTENABLE, d3d9.TRUE)
	loan.setRender(d3d9.RS_ALPHAFUNC, test)
	loan.setRender(d3d9.RS_ALPHAREF, reference)
}

// blendOver lays what is drawn over the frame buffer, whose alpha then says how much is covered.
func blendOver(loan *stateLoan) {
	loan.setRender(d3d9.RS_ALPHABLENDENABLE, d3d9.TRUE)
	loan.setRender(d3d9.RS_BLENDOP, d3d9.BLENDOP_ADD)
	loan.setRender(d3d9.RS_SRCBLEND, d3d9.BLEND_SRCALPHA)
	loan.setRender(d3d9.RS_DESTBLEND, d3d9.BLEND_INVSRCALPHA)
	if loan.dev.GetDeviceCaps().PrimitiveMiscCaps&caps.PMISCCAPS_SEPARATEALPHABLEND != 0 {
		loan.setRender(d3d9.RS_SEPARATEALPHABLENDENABLE, d3d9.TRUE)
		loan.setRender(d3d9.RS_BLENDOPALPHA, d3d9.BLENDOP_ADD)
		loan.setRender(d3d9.RS_SRCBLENDALPHA, d3d9.BLEND_ONE)
		loan.setRender(d3d9.RS_DESTBLENDALPHA, d3d9.BLEND_INVSRCALPHA)
	}
}

// setSurface sets up stage 0. Its texture is put back with the rest of the model's state.
func setSurface(loan *stateLoan, material *Material) {
	loan.note(loan.dev.SetTexture(0, material.Texture))
	if material.Texture == nil {
		return
	}
	loan.layMap(0, &material.Map)
	if material.Alpha == modeldata.AlphaUnspecified {
		return
	}
	op := d3d9.TOP_MODULATE
	if material.Alpha == modeldata.AlphaOpaque {
		op = d3d9.TOP_SELECTARG2
	}
	loan.setStage(0, d3d9.TSS_ALPHAOP, op)
	loan.setStage(0, d3d9.TSS_ALPHAARG1, d3d9.TA_TEXTURE)
	loan.setStage(0, d3d9.TSS_ALPHAARG2, d3d9.TA_DIFFUSE)
}

// layMap sets what a map says of its coordinates and its sampler.
func (l *stateLoan) layMap(stage int, m *modeldata.Map) {
	if m.Coords != 0 {
		l.setStage(stage, d3d9.TSS_TEXCOORDINDEX, d3d9.TexCoordIndex(m.Coords))
	}
	if m.Transform != (mgl32.Mat3{}) {
		// Direct3D pads two coordinates to (u, v, 1, 0), so the matrix serves as it is.
		l.setTransform(d3d9.TS_TEXTURE0+d3d9.TransformState(stage), m.Transform.Mat4())
		l.setStage(stage, d3d9.TSS_TEXTURETRANSFORMFLAGS, d3d9.TTFF_COUNT2)
	}
	if m.Sampler != nil {
		l.setSampler(stage, d3d9.SAMP_ADDRESSU, cmp.Or(m.Sampler.AddressU, d3d9.TADDRESS_WRAP))
		l.setSampler(stage, d3d9.SAMP_ADDRESSV, cmp.Or(m.Sampler.AddressV, d3d9.TADDRESS_WRAP))
		l.setSampler(stage, d3d9.SAMP_MAGFILTER, cmp.Or(m.Sampler.MagFilter, d3d9.TEXF_LINEAR))
		l.setSampler(stage, d3d9.SAMP_MINFILTER, cmp.Or(m.Sampler.MinFilter, d3d9.TEXF_LINEAR))
		l.setSampler(stage, d3d9.SAMP_MIPFILTER, m.Sampler.MipFilter)
	}
}

func (d *modelDrawer) drawWithMaps() error {
	material := d.item.material
	own := !d.deviceTexture
	d.maps = d.maps[:0]
	if own && material.Occlusion.Texture != nil {
		d.maps = append(d.maps, materialLightMap(LightMapMonochrome, &material.Occlusion))
	}
	d.maps = append(d.maps, d.outerMaps...)
	if own && material.Glow.Texture != nil {
		d.maps = append(d.maps, materialLightMap(LightMapSpecular, &material.Glow))
	}
	if len(d.maps) == 0 {
		return d.drawItemSides()
	}
	painter := newLightMapPainter(d.device, d.maps, d.drawSides)
	passes, err := painter.run()
	if errors.Is(err, d3d9.ErrConflictingRenderState) && passes == 0 && len(d.outerMaps) == 0 {
		return d.drawItemSides() // a blended material shows without the maps that the caps have no room for
	}
	d.passes = max(d.passes, passes)
	return err
}

func materialLightMap(kind LightMapKind, m *modeldata.Map) LightMap {
	return LightMap{Kind: kind, Texture: m.Texture, Address: d3d9.TADDRESS_WRAP, laidAs: m}
}

// drawItemSides draws the sides of the present item's faces that its material shows.
func (d *modelDrawer) drawItemSides() error {
	level, material := d.levelOf(d.item.mesh), d.item.material
	if material.Sides == modeldata.SidesUnspecified || d.item.Corners < 3 {
		return level.drawRange(d.item.faces)
	}
	loan := borrowState(d.device)
	hideBacks := d3d9.Cull(loan.render(d3d9.RS_CULLMODE))
	if hideBacks == d3d9.CULL_NONE && (material.Sides == modeldata.TwoSided || d.preview != nil) {
		hideBacks = d3d9.CULL_CCW
	}
	if d.figure.Mirrored(d.item.Placement) {
		hideBacks = oppositeCull(hideBacks)
	}
	if material.Sides == modeldata.TwoSided {
		loan.setRender(d3d9.RS_CULLMODE, oppositeCull(hideBacks))
		loan.note(d.drawBacks(level))
	}
	loan.setRender(d3d9.RS_CULLMODE, hideBacks)
	loan.note(level.drawRange(d.item.faces))
	err := loan.err
	return errors.Join(err, loan.giveBack())
}

func (d *modelDrawer) drawBacks(level *Mesh) error {
	back, err := d.item.mesh.backVertices()
	if err != nil {
		return err
	}
	return errors.Join(
		d.device.SetStreamSource(0, back, 0, level.stride),
		level.drawRange(d.item.faces),
		d.device.SetStreamSource(0, level.vertices, 0, level.stride),
	)
}

func oppositeCull(cull d3d9.Cull) d3d9.Cull {
	switch cull {
	case d3d9.CULL_CW:
		return d3d9.CULL_CCW
	case d3d9.CULL_CCW:
		return d3d9.CULL_CW
	}
	return cull
}
