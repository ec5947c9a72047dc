package d3dx

import (
	"errors"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/internal/pixel"
)

// A previewPass draws the batches of some looks. A nil pass is a program's own draw.
type previewPass struct {
	looks []look
	// backs are shown where the material does not say, since exporters differ on winding.
	backs bool
	role  passRole
}

type passRole int

const (
	drawOpaque   passRole = iota
	drawSolid             // the nearly opaque pixels of what may be seen through
	drawClear             // the rest of that
	coverCutOuts          // full alpha for the pixels that an alpha test let pass
)

// A look is how a batch hides what lies behind it.
type look int

const (
	lookOpaque look = iota
	lookMasked
	lookSolid // the layerSolid of a blended material
	lookBlended
	lookUnknown // it has alpha, and its material does not say what for
)

var previewPasses = [...]previewPass{
	{looks: []look{lookOpaque}, backs: true},
	{looks: []look{lookOpaque, lookMasked}},
	{looks: []look{lookMasked}, role: coverCutOuts},
	{looks: []look{lookUnknown, lookSolid}, role: drawSolid, backs: true},
	{looks: []look{lookUnknown, lookSolid}, role: drawSolid},
	{looks: []look{lookUnknown, lookBlended}, role: drawClear},
}

func lookOf(item *drawItem) look {
	material := item.material
	switch material.Alpha {
	case modeldata.AlphaOpaque:
		return lookOpaque
	case modeldata.AlphaMask:
		return lookMasked
	case modeldata.AlphaBlend:
		if item.layer == layerSolid {
			return lookSolid
		}
		return lookBlended
	}
	if previewAlpha(material) < 1 || item.mesh.colors.translucent || hasAlpha(material.Texture) {
		return lookUnknown
	}
	return lookOpaque
}

// previewAlpha takes an alpha of 0 as opaque, since that is what some exporters write for every material.
func previewAlpha(m *Material) float32 {
	if m.Alpha == modeldata.AlphaUnspecified && m.Diffuse.A <= 0 {
		return 1
	}
	return m.Diffuse.A
}

func hasAlpha(texture d3d9.BaseTexture) bool {
	if texture == nil {
		return false
	}
	desc, _ := texture.GetLevelDesc(0) // every texture has a level 0
	info, _ := pixel.Format(desc.Format).Info()
	return info.Stored[3]
}

func (pass *previewPass) shows(item *drawItem) bool {
	if pass == nil {
		return true
	}
	if pass.backs && (item.material.Sides != modeldata.SidesUnspecified || item.Corners < 3) {
		return false
	}
	return slices.Contains(pass.looks, lookOf(item))
}

func (pass *previewPass) blends() bool { return pass != nil && pass.role == drawClear }

// mend returns the colours of an item's material, without the habits of exporters that would spoil a preview.
func (pass *previewPass) mend(loan *stateLoan, item *drawItem) d3d9.Material {
	colors := item.material.Material
	colors.Diffuse.A = previewAlpha(item.material)
	if colors.Power <= 0 { // the highlight would cover every lit face
		colors.Specular = d3d9.ColorValue{}
	}
	if item.mesh.colors.allWhite { // nobody painted them, and they would hide the material
		loan.setRender(d3d9.RS_COLORVERTEX, d3d9.FALSE)
	}
	return colors
}

func (pass *previewPass) draw(p *Preview) error {
	options := p.Options
	options.preview = pass
	loan := borrowState(p.model.device)
	if pass.backs { // behind any front face in the same place
		loan.setRender(d3d9.RS_CULLMODE, d3d9.CULL_CW)
		loan.setRender(d3d9.RS_DEPTHBIAS, d3d9.DWORD(math.Float32bits(1e-4)))
		loan.setRender(d3d9.RS_SLOPESCALEDEPTHBIAS, d3d9.DWORD(math.Float32bits(1)))
	}
	switch pass.role {
	case drawSolid:
		blendOver(loan)
		testAlpha(loan, d3d9.CMP_GREATEREQUAL, solidAlpha)
	case drawClear:
		blendOver(loan)
		testAlpha(loan, d3d9.CMP_LESS, solidAlpha)
		loan.setRender(d3d9.RS_CULLMODE, d3d9.CULL_NONE)
		loan.setRender(d3d9.RS_ZWRITEENABLE, d3d9.FALSE)
	case coverCutOuts:
		options.DeviceMaterial, options.DeviceTexture = true, true
		writeFullAlpha(loan)
	}
	loan.note(p.model.Draw(p.pose, &options))
	err := loan.err
	return errors.Join(err, loan.giveBack())
}

func writeFullAlpha(loan *stateLoan) {
	loan.setRender(d3d9.RS_ZFUNC, d3d9.CMP_EQUAL)
	loan.setRender(d3d9.RS_COLORWRITEENABLE, d3d9.COLORWRITEENABLE_ALPHA)
	loan.setRender(d3d9.RS_TEXTUREFACTOR, d3d9.XRGB(0xff, 0xff, 0xff))
	loan.setStage(0, d3d9.TSS_COLOROP, d3d9.TOP_SELECTARG1)
	loan.setStage(0, d3d9.TSS_COLORARG1, d3d9.TA_TFACTOR)
	loan.setStage(0, d3d9.TSS_ALPHAOP, d3d9.TOP_SELECTARG1)
	loan.setStage(0, d3d9.TSS_ALPHAARG1, d3d9.TA_TFACTOR)
}
