package d3d9

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
)

// Warning describes a setting that is valid but seldom meant. See [Config.OnWarning].
type Warning struct {
	Kind    WarningKind
	Message string
}

// String returns the message.
func (w Warning) String() string { return w.Message }

// WarningKind is one of the classic traps of the fixed-function pipeline.
type WarningKind int

// The traps.
const (
	WarnNoLight         WarningKind = iota + 1 // lighting is on, and nothing gives light
	WarnNoNormal                               // lights are on, and the vertices have no normal
	WarnBlackMaterial                          // lighting uses a material that was never set
	WarnMissingTexture                         // an unbound texture ends the cascade
	WarnMissingTexCoord                        // a stage reads coordinates that the vertices lack
	WarnBlendMismatch                          // the vertices do not fit RS_VERTEXBLEND
	WarnIntegerForFloat                        // a float-valued state was given a small integer
)

// warningKey tells apart the warnings that are each given once.
type warningKey struct {
	kind   WarningKind
	detail int
	state  fmt.Stringer
}

// isNew reports whether a warning is still to be given. It lets callers skip the formatting.
func (d *Device) isNew(kind WarningKind, detail int) bool {
	return d.isNewKey(warningKey{kind: kind, detail: detail})
}

func (d *Device) isNewKey(key warningKey) bool {
	if d.config.OnWarning == nil || d.warned[key] {
		return false
	}
	d.warned[key] = true
	return true
}

func (d *Device) warn(kind WarningKind, format string, args ...any) {
	d.config.OnWarning(Warning{kind, fmt.Sprintf(format, args...)})
}

// looksLikeInteger reports whether a word is a float too small to be meant, or a NaN, which is
// what small integers of either sign come to.
func looksLikeInteger(w driver.Word) bool { return w != 0 && (w < 1<<23 || w > 0xff800000) }

func (d *Device) warnIntegerForFloat(state fmt.Stringer, w driver.Word) {
	if d.isNewKey(warningKey{kind: WarnIntegerForFloat, state: state}) {
		d.warn(WarnIntegerForFloat, "%v takes a float, and was given the integer %d, whose bits mean %g", state, int32(w), w.Float())
	}
}

// warnOfTraps looks at the state of a draw.
func (d *Device) warnOfTraps(c cascadeSummary) {
	if d.state.Dirty&(driver.DirtyProgram|driver.DirtyLights|driver.DirtyMaterial) == 0 {
		return
	}
	d.warnOfCascade(c)
	if !d.state.Layout.Transformed {
		d.warnOfLighting(c)
		d.warnOfBlending()
	}
}

func (d *Device) warnOfCascade(c cascadeSummary) {
	s := &d.state
	if n := c.length; c.cutShort {
		// Drawing with the default states and no texture is the usual way to get plain diffuse.
		plainDiffuse := n == 0 && TextureOp(s.Stage[1][TSS_COLOROP]) == TOP_DISABLE &&
			TextureOp(s.Stage[0][TSS_COLOROP]) == TOP_MODULATE && TextureArg(s.Stage[0][TSS_COLORARG2]) <= TA_CURRENT
		if !plainDiffuse && d.isNew(WarnMissingTexture, n) {
			d.warn(WarnMissingTexture, "stage %d has no texture and a colour argument of TA_TEXTURE, so the cascade ends before its %v",
				n, TextureOp(s.Stage[n][TSS_COLOROP]))
		}
	}
	sprites := PrimitiveType(d.draws.current.Primitive) == PT_POINTLIST && s.Render[RS_POINTSPRITEENABLE].Bool()
	for i, samples := range c.samples {
		index := TexCoordIndex(s.Stage[i][TSS_TEXCOORDINDEX])
		generated := index >= TSS_TCI_CAMERASPACENORMAL && !s.Layout.Transformed
		set := int(index & 0xffff)
		if samples && !sprites && !generated && (set >= driver.Stages || !s.Layout.Has(driver.TexCoord0+driver.Input(set))) && d.isNew(WarnMissingTexCoord, i) {
			d.warn(WarnMissingTexCoord, "stage %d reads coordinate set %d, which the vertices lack, so it samples one place; set TSS_TEXCOORDINDEX", i, set)
		}
	}
}

func (d *Device) warnOfLighting(c cascadeSummary) {
	s := &d.state
	if !s.Render[RS_LIGHTING].Bool() || !s.showsDiffuse(c) {
		return
	}
	m := d.GetMaterial()
	black := func(c ColorValue) bool { return c.R == 0 && c.G == 0 && c.B == 0 }
	vertexColors := s.Render[RS_COLORVERTEX].Bool() && s.Layout.Has(driver.Diffuse)
	fromVertex := func(source RenderState) bool { return vertexColors && s.Render[source] != driver.Word(MCS_MATERIAL) }
	glows := !black(m.Emissive) || fromVertex(RS_EMISSIVEMATERIALSOURCE)
	switch {
	case len(s.Lights) == 0 && s.Render[RS_AMBIENT]&0xffffff == 0:
		if !glows && d.isNew(WarnNoLight, 0) {
			d.warn(WarnNoLight, "RS_LIGHTING is on, as it is by default, with no light enabled and no ambient, so the vertices are black; enable a light or turn it off")
		}
	case m == Material{} && !glows && !fromVertex(RS_AMBIENTMATERIALSOURCE) && (len(s.Lights) == 0 || !fromVertex(RS_DIFFUSEMATERIALSOURCE)):
		if d.isNew(WarnBlackMaterial, 0) {
			d.warn(WarnBlackMaterial, "lighting uses the default material, which is black; call SetMaterial")
		}
	}
	if len(s.Lights) > 0 && !s.Layout.Has(driver.Normal) && d.isNew(WarnNoNormal, 0) {
		d.warn(WarnNoNormal, "lights are on and the vertices have no normal, so only ambient and emissive light shows")
	}
}

// showsDiffuse reports whether the cascade's colour can depend on the diffuse colour.
func (s *settings) showsDiffuse(c cascadeSummary) bool {
	tainted := uint(1<<TA_DIFFUSE | 1<<TA_CURRENT)
	for i := range c.length {
		stage := &s.Stage[i]
		if result := uint(1) << stage[TSS_RESULTARG]; colorHalf.sources(stage)&tainted != 0 {
			tainted |= result
		} else if !TextureOp(stage[TSS_COLOROP]).bumps() {
			tainted &^= result
		}
	}
	return tainted&(1<<TA_CURRENT) != 0
}

func (d *Device) warnOfBlending() {
	s := &d.state
	mode := VertexBlendFlags(s.Render[RS_VERTEXBLEND])
	weights := int(s.Layout.Elements[driver.BlendWeights].Components)
	indexing, indices := s.Render[RS_INDEXEDVERTEXBLENDENABLE].Bool(), s.Layout.Has(driver.BlendIndices)
	for i, trap := range [...]struct {
		fallen bool
		text   string
	}{
		{mode == VBF_DISABLE && indexing && indices, "indexing is on, so the vertices' matrices are ignored"},
		{mode == VBF_TWEENING && !s.Layout.Has(driver.Position2), "the vertices have no second position"},
		{mode <= VBF_3WEIGHTS && weights < int(mode), "the vertices have fewer blend weights than that"},
		{mode != VBF_DISABLE && mode != VBF_TWEENING && indexing && !indices, "indexing is on, but the vertices have no blend indices"},
		{mode != VBF_DISABLE && mode != VBF_TWEENING && !indexing && indices, "the vertices have blend indices, but RS_INDEXEDVERTEXBLENDENABLE is off"},
		{mode != VBF_DISABLE && mode <= VBF_3WEIGHTS && weights > int(mode)+1 && weights < 4, "the vertices have more blend weights than it uses"},
	} {
		if trap.fallen && d.isNew(WarnBlendMismatch, i) {
			d.warn(WarnBlendMismatch, "RS_VERTEXBLEND is %v and %s", mode, trap.text)
		}
	}
}
