package ref

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// tiny stands in for a divisor of zero, so that the quotient is huge and not infinite.
const tiny = 1e-30

// lighting is the lights in camera space, and the material.
type lighting struct {
	lights  []light
	ambient vec
	power   float32

	diffuseColor, ambientColor, specularColor, emissiveColor materialColor
	specular, localViewer                                    bool
}

type light struct {
	kind                       d3d9.LightType
	diffuse, specular, ambient vec
	position, direction        vec
	attenuation                vec
	reach, falloff             float32
	cosInner, cosOuter         float32
}

type materialColor struct {
	source d3d9.MaterialColorSource
	own    vec
}

func (m *materialColor) pick(diffuse, specular vec) vec {
	return [...]vec{d3d9.MCS_MATERIAL: m.own, d3d9.MCS_COLOR1: diffuse, d3d9.MCS_COLOR2: specular}[m.source]
}

func (l *lighting) prepare(s *driver.State) {
	color := func(state d3d9.RenderState, own vec) materialColor {
		source := d3d9.MaterialColorSource(s.Render[state])
		present := source == d3d9.MCS_COLOR1 && s.Layout.Has(driver.Diffuse) || source == d3d9.MCS_COLOR2 && s.Layout.Has(driver.Specular)
		if !present || !s.Render[d3d9.RS_COLORVERTEX].Bool() {
			source = d3d9.MCS_MATERIAL
		}
		return materialColor{source, own}
	}
	*l = lighting{
		lights:        l.lights[:0],
		ambient:       colorOf(s.Render[d3d9.RS_AMBIENT].Color()),
		power:         s.Material.Power,
		diffuseColor:  color(d3d9.RS_DIFFUSEMATERIALSOURCE, colorOf(s.Material.Diffuse)),
		ambientColor:  color(d3d9.RS_AMBIENTMATERIALSOURCE, colorOf(s.Material.Ambient)),
		specularColor: color(d3d9.RS_SPECULARMATERIALSOURCE, colorOf(s.Material.Specular)),
		emissiveColor: color(d3d9.RS_EMISSIVEMATERIALSOURCE, colorOf(s.Material.Emissive)),
		specular:      s.Render[d3d9.RS_SPECULARENABLE].Bool(),
		localViewer:   s.Render[d3d9.RS_LOCALVIEWER].Bool(),
	}
	for i := range s.Lights {
		from := &s.Lights[i]
		l.lights = append(l.lights, light{
			kind:    d3d9.LightType(from.Type),
			diffuse: colorOf(from.Diffuse), specular: colorOf(from.Specular), ambient: colorOf(from.Ambient),
			position:    vecOf(from.Position.Vec4(1)).times(&s.View),
			direction:   vecOf(from.Direction.Vec4(0)).rotate(&s.View).unit3(),
			attenuation: vecOf(from.Attenuation.Vec4(0)),
			reach:       from.Range, falloff: from.Falloff,
			cosInner: cos(from.Theta / 2), cosOuter: cos(from.Phi / 2),
		})
	}
}

// shade returns a vertex's lit colours, given its own.
func (l *lighting) shade(e eye, vertexDiffuse, vertexSpecular vec) (diffuse, specular vec) {
	toViewer := vec{z: -1}
	if l.localViewer && l.specular {
		toViewer = e.position.unit3().scale(-1)
	}
	ambient := l.ambient
	for i := range l.lights {
		light := &l.lights[i]
		toLight, strength := light.reachOf(e.position)
		facing := e.normal.dot3(toLight)
		ambient = ambient.plus(strength, light.ambient)
		diffuse = diffuse.plus(strength*saturate(facing), light.diffuse)
		if !l.specular || !(facing > 0) {
			continue
		}
		if highlight := e.normal.dot3(toLight.add(toViewer).unit3()); highlight > 0 {
			specular = specular.plus(strength*min(pow(highlight, l.power), 1/tiny), light.specular)
		}
	}
	material := l.diffuseColor.pick(vertexDiffuse, vertexSpecular)
	diffuse = l.emissiveColor.pick(vertexDiffuse, vertexSpecular).
		add(l.ambientColor.pick(vertexDiffuse, vertexSpecular).mul(ambient)).
		add(material.mul(diffuse)).withW(material.w)
	if !l.specular {
		return diffuse, vertexSpecular
	}
	material = l.specularColor.pick(vertexDiffuse, vertexSpecular)
	return diffuse, material.mul(specular).withW(material.w)
}

// reachOf returns the direction from a point to the light, and the light's strength there.
func (l *light) reachOf(p vec) (toLight vec, strength float32) {
	if l.kind == d3d9.LIGHT_DIRECTIONAL {
		return l.direction.scale(-1), 1
	}
	offset := l.position.sub(p)
	toLight, d := offset.unit3(), offset.length3()
	if d > l.reach {
		return toLight, 0
	}
	strength = 1 / max(l.attenuation.dot3(vec{1, d, d * d, 0}), tiny)
	switch rho := -toLight.dot3(l.direction); {
	case l.kind == d3d9.LIGHT_POINT || rho > l.cosInner:
		return toLight, strength
	case rho <= l.cosOuter:
		return toLight, 0
	default:
		return toLight, strength * pow((rho-l.cosOuter)/(l.cosInner-l.cosOuter), l.falloff)
	}
}
