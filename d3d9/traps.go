package d3d9

import (
	"slices"

	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// warnOfTraps looks at the state of a draw. The search costs time, so without a hook it keeps
// to the one place where the picture is not that of a Windows driver.
func (d *Device) warnOfTraps() {
	s := &d.state
	if s.Cascade.End == driver.EndsAtUnusedArg1 {
		d.warnOfCascadeEnd("change TSS_COLORARG1, which counts even when unused, or set Config.IgnoreUnusedArg1")
	}
	if d.config.OnWarning == nil {
		return
	}
	if s.Cascade.End == driver.EndsAtMissingTexture && !s.drawsPlainDiffuse() {
		d.warnOfCascadeEnd("call SetTexture")
	}
	if s.VertexShader != nil {
		return
	}
	d.warnOfCoordinates()
	if !s.Layout.Transformed {
		d.warnOfLighting()
		d.warnOfBlending()
	}
}

// drawsPlainDiffuse recognises the default states with no texture, the usual way to get plain diffuse.
func (s *settings) drawsPlainDiffuse() bool {
	first, second := &s.Stage[0], &s.Stage[1]
	return s.Cascade.Length == 0 && TextureOp(second[TSS_COLOROP]) == TOP_DISABLE &&
		TextureOp(first[TSS_COLOROP]) == TOP_MODULATE && TextureArg(first[TSS_COLORARG2]) <= TA_CURRENT
}

func (d *Device) warnOfCascadeEnd(cure string) {
	n := d.state.Cascade.Length
	if d.firstTime(warningKey{kind: WarnMissingTexture, detail: n}) {
		d.warn(WarnMissingTexture,
			"stage %d has no texture and a colour argument of TA_TEXTURE, so the cascade ends before its %v; %s",
			n, TextureOp(d.state.Stage[n][TSS_COLOROP]), cure)
	}
}

func (d *Device) warnOfCoordinates() {
	s := &d.state
	primitive := PrimitiveType(d.draws.current.Primitive)
	points := primitive == PT_POINTLIST || primitive >= PT_TRIANGLELIST && FillMode(s.Render[RS_FILLMODE]) == FILL_POINT
	if points && s.Render[RS_POINTSPRITEENABLE].Bool() {
		return
	}
	for stage := range s.Cascade.Length {
		index := TexCoordIndex(s.Stage[stage][TSS_TEXCOORDINDEX])
		generated := index >= TSS_TCI_CAMERASPACENORMAL && !s.Layout.Transformed
		set := int(index & 0xffff)
		present := set < driver.CoordSets && s.Layout.Has(driver.TexCoord0+driver.Input(set))
		if !s.Sampled.Has(stage) || generated || present {
			continue
		}
		if d.firstTime(warningKey{kind: WarnMissingTexCoord, detail: stage}) {
			d.warn(WarnMissingTexCoord,
				"stage %d reads coordinate set %d, which the vertices lack, so it samples one place; set TSS_TEXCOORDINDEX",
				stage, set)
		}
	}
}

// illumination is the kinds of light that there are.
type illumination struct{ direct, ambient, highlights bool }

func (s *settings) illumination() (light illumination) {
	for i := range s.Lights {
		l := &s.Lights[i]
		if LightType(l.Type) == LIGHT_DIRECTIONAL || l.Range > 0 {
			light.direct = light.direct || !isBlack(l.Diffuse)
			light.ambient = light.ambient || !isBlack(l.Ambient)
			light.highlights = light.highlights || !isBlack(l.Specular)
		}
	}
	light.ambient = light.ambient || !isBlack(s.Render[RS_AMBIENT].Color())
	light.highlights = light.highlights && s.Render[RS_SPECULARENABLE].Bool()
	return light
}

func (d *Device) warnOfLighting() {
	s := &d.state
	if !s.Render[RS_LIGHTING].Bool() || !s.showsDiffuse() {
		return
	}
	light := s.illumination()
	if (light.direct || light.highlights) && !s.Layout.Has(driver.Normal) {
		d.warnOnce(WarnNoNormal,
			"lights are on and the vertices have no normal, so only ambient and emissive light shows; "+
				"add normals or turn RS_LIGHTING off")
	}
	if s.reflectsAny(light) {
		return
	}
	// The vertices are black. A material that was set to black under a light is taken as meant.
	dark := light == illumination{}
	switch {
	case dark && len(s.Lights) == 0:
		d.warnOnce(WarnNoLight, "RS_LIGHTING is on, as it is by default, with no light enabled and no ambient, "+
			"so the vertices are black; enable a light or turn it off")
	case dark:
		d.warnOnce(WarnNoLight,
			"every enabled light is black or has a Range of 0, and there is no ambient, so the vertices are black")
	case s.Material == driver.Material{}:
		d.warnOnce(WarnBlackMaterial, "lighting uses the default material, which is black; call SetMaterial")
	case light.ambient && !light.direct && s.reflects(RS_DIFFUSEMATERIALSOURCE, s.Material.Diffuse):
		d.warnOnce(WarnBlackMaterial, "the only light is ambient, and the material's Ambient is black, as in every .x file; "+
			"copy its Diffuse there or enable a light")
	}
}

func isBlack(c pixel.RGBA) bool { return c.R == 0 && c.G == 0 && c.B == 0 }

func (s *settings) reflectsAny(light illumination) bool {
	m := &s.Material
	return s.reflects(RS_EMISSIVEMATERIALSOURCE, m.Emissive) ||
		light.direct && s.reflects(RS_DIFFUSEMATERIALSOURCE, m.Diffuse) ||
		light.ambient && s.reflects(RS_AMBIENTMATERIALSOURCE, m.Ambient) ||
		light.highlights && s.reflects(RS_SPECULARMATERIALSOURCE, m.Specular)
}

// reflects reports whether a colour of the material, or the vertex colour that stands in for
// it, can be other than black.
func (s *settings) reflects(source RenderState, own pixel.RGBA) bool {
	from := MaterialColorSource(s.Render[source])
	present := from == MCS_COLOR1 && s.Layout.Has(driver.Diffuse) || from == MCS_COLOR2 && s.Layout.Has(driver.Specular)
	return !isBlack(own) || present && s.Render[RS_COLORVERTEX].Bool()
}

// showsDiffuse reports whether the cascade's colour can depend on the diffuse colour.
func (s *settings) showsDiffuse() bool {
	if s.PixelShader != nil {
		return slices.ContainsFunc(s.PixelShader.Inputs, func(in bytecode.Semantic) bool {
			return in.Usage == bytecode.UsageColor && in.UsageIndex == 0
		})
	}
	tainted := sourceOf(TA_DIFFUSE) | sourceOf(TA_CURRENT)
	for i := range s.Cascade.Length {
		stage := &s.Stage[i]
		result := sourceOf(TextureArg(stage[TSS_RESULTARG]))
		if i == s.Cascade.Length-1 {
			result = sourceOf(TA_CURRENT)
		}
		if colorHalf.sources(stage)&tainted != 0 {
			tainted |= result
		} else if !TextureOp(stage[TSS_COLOROP]).bumps() {
			tainted &^= result
		}
	}
	return tainted.has(TA_CURRENT)
}

func (d *Device) warnOfBlending() {
	s := &d.state
	mode := VertexBlendFlags(s.Render[RS_VERTEXBLEND])
	weights := int(s.Layout.Elements[driver.BlendWeights].Components)
	indexing, hasIndices := s.Render[RS_INDEXEDVERTEXBLENDENABLE].Bool(), s.Layout.Has(driver.BlendIndices)
	mismatch := func(text string) {
		if d.firstTime(warningKey{kind: WarnBlendMismatch, text: text}) {
			d.warn(WarnBlendMismatch, "RS_VERTEXBLEND is %v and %s", mode, text)
		}
	}
	switch mode {
	case VBF_DISABLE:
		if indexing && hasIndices {
			mismatch("indexing is on, so the vertices' matrices are ignored")
		} else if weights > 0 {
			mismatch("the vertices have blend weights, which are ignored")
		}
	case VBF_TWEENING:
		if !s.Layout.Has(driver.Position2) {
			mismatch("the vertices have no second position")
		}
	default:
		if weights < mode.matrices()-1 {
			mismatch("the vertices have fewer blend weights than that")
		}
		if indexing && !hasIndices {
			mismatch("indexing is on, but the vertices have no blend indices")
		}
		if !indexing && hasIndices {
			mismatch("the vertices have blend indices, but RS_INDEXEDVERTEXBLENDENABLE is off")
		}
		if mode != VBF_0WEIGHTS && weights > mode.matrices() && weights < 4 {
			mismatch("the vertices have more blend weights than it uses")
		}
	}
}
