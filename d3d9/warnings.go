package d3d9

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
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
	WarnBlackMaterial                          // the material reflects none of the light that there is
	WarnMissingTexture                         // an unbound texture ends the cascade
	WarnMissingTexCoord                        // a stage reads coordinates that the vertices lack
	WarnBlendMismatch                          // the vertices do not fit RS_VERTEXBLEND
	WarnIntegerForFloat                        // a float-valued state was given a small integer
	WarnCulled                                 // a draw was culled entirely; only package explain looks for this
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
			cure := "call SetTexture"
			if colorHalf.sources(&s.Stage[n])&(1<<TA_TEXTURE) == 0 {
				cure = "change TSS_COLORARG1, which counts even when unused, or set Config.IgnoreUnusedArg1"
			}
			d.warn(WarnMissingTexture, "stage %d has no texture and a colour argument of TA_TEXTURE, so the cascade ends before its %v; %s",
				n, TextureOp(s.Stage[n][TSS_COLOROP]), cure)
		}
	}
	primitive := PrimitiveType(d.draws.current.Primitive)
	points := primitive == PT_POINTLIST || primitive >= PT_TRIANGLELIST && FillMode(s.Render[RS_FILLMODE]) == FILL_POINT
	sprites := points && s.Render[RS_POINTSPRITEENABLE].Bool()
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
	var direct, ambient, highlights bool // what the lights give
	for i := range s.Lights {
		if l := &s.Lights[i]; LightType(l.Type) == LIGHT_DIRECTIONAL || l.Range > 0 {
			direct, ambient, highlights = direct || !isBlack(l.Diffuse), ambient || !isBlack(l.Ambient), highlights || !isBlack(l.Specular)
		}
	}
	ambient = ambient || s.Render[RS_AMBIENT]&0xffffff != 0
	highlights = highlights && s.Render[RS_SPECULARENABLE].Bool()
	if (direct || highlights) && !s.Layout.Has(driver.Normal) && d.isNew(WarnNoNormal, 0) {
		d.warn(WarnNoNormal, "lights are on and the vertices have no normal, so only ambient and emissive light shows; add normals or turn RS_LIGHTING off")
	}

	m := &s.Material
	if s.reflects(RS_EMISSIVEMATERIALSOURCE, m.Emissive) || direct && s.reflects(RS_DIFFUSEMATERIALSOURCE, m.Diffuse) ||
		ambient && s.reflects(RS_AMBIENTMATERIALSOURCE, m.Ambient) || highlights && s.reflects(RS_SPECULARMATERIALSOURCE, m.Specular) {
		return
	}
	// The vertices are black. A material that was set to black under a light is taken as meant.
	dark := !direct && !ambient && !highlights
	for i, trap := range [...]struct {
		fallen bool
		kind   WarningKind
		text   string
	}{
		{dark && len(s.Lights) == 0, WarnNoLight,
			"RS_LIGHTING is on, as it is by default, with no light enabled and no ambient, so the vertices are black; enable a light or turn it off"},
		{dark, WarnNoLight, "every enabled light is black or has a Range of 0, and there is no ambient, so the vertices are black"},
		{*m == driver.Material{}, WarnBlackMaterial, "lighting uses the default material, which is black; call SetMaterial"},
		{ambient && !direct && s.reflects(RS_DIFFUSEMATERIALSOURCE, m.Diffuse), WarnBlackMaterial,
			"the only light is ambient, and the material's Ambient is black, as in every .x file; copy its Diffuse there or enable a light"},
	} {
		if trap.fallen {
			if d.isNew(trap.kind, i) {
				d.warn(trap.kind, "%s", trap.text)
			}
			return
		}
	}
}

func isBlack(c pixel.RGBA) bool { return c.R == 0 && c.G == 0 && c.B == 0 }

// reflects reports whether a colour of the material, or the vertex colour that stands in for
// it, can be other than black.
func (s *settings) reflects(source RenderState, own pixel.RGBA) bool {
	from := MaterialColorSource(s.Render[source])
	return !isBlack(own) || s.Render[RS_COLORVERTEX].Bool() &&
		(from == MCS_COLOR1 && s.Layout.Has(driver.Diffuse) || from == MCS_COLOR2 && s.Layout.Has(driver.Specular))
}

// showsDiffuse reports whether the cascade's colour can depend on the diffuse colour.
func (s *settings) showsDiffuse(c cascadeSummary) bool {
	tainted := uint(1<<TA_DIFFUSE | 1<<TA_CURRENT)
	for i := range c.length {
		stage := &s.Stage[i]
		result := uint(1) << stage[TSS_RESULTARG]
		if i == c.length-1 {
			result = 1 << TA_CURRENT
		}
		if colorHalf.sources(stage)&tainted != 0 {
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
		{mode == VBF_DISABLE && weights > 0 && !(indexing && indices), "the vertices have blend weights, which are ignored"},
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
