package vertex

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// lighting is the lights and the material.
type lighting struct {
	lights  []light
	ambient exact.Vec
	power   float32

	diffuseColor, ambientColor, specularColor, emissiveColor materialColor
	specular, localViewer                                    bool
}

// light is in camera space.
type light struct {
	kind                       d3d9.LightType
	diffuse, specular, ambient exact.Vec
	position, direction        exact.Vec
	attenuation                exact.Vec
	reach, falloff             float32
	cosInner, cosOuter         float32
}

func inCameraSpace(from *driver.Light, view *mgl32.Mat4) light {
	return light{
		kind:        d3d9.LightType(from.Type),
		diffuse:     exact.FromColor(from.Diffuse),
		specular:    exact.FromColor(from.Specular),
		ambient:     exact.FromColor(from.Ambient),
		position:    exact.FromArray(from.Position.Vec4(1)).Times(view),
		direction:   exact.FromArray(from.Direction.Vec4(0)).Rotate(new(matrix.FirstRows(view))).Unit3(),
		attenuation: exact.FromArray(from.Attenuation.Vec4(0)),
		reach:       from.Range,
		falloff:     from.Falloff,
		cosInner:    exact.Cos(from.Theta / 2),
		cosOuter:    exact.Cos(from.Phi / 2),
	}
}

type materialColor struct {
	source d3d9.MaterialColorSource
	own    exact.Vec
}

func materialColorOf(s *driver.State, state d3d9.RenderState, own pixel.RGBA) materialColor {
	source := d3d9.MaterialColorSource(s.Render[state])
	present := source == d3d9.MCS_COLOR1 && s.Layout.Has(driver.Diffuse) ||
		source == d3d9.MCS_COLOR2 && s.Layout.Has(driver.Specular)
	if !present || !s.Render[d3d9.RS_COLORVERTEX].Bool() {
		source = d3d9.MCS_MATERIAL
	}
	return materialColor{source, exact.FromColor(own)}
}

func (m *materialColor) pick(diffuse, specular exact.Vec) exact.Vec {
	switch m.source {
	case d3d9.MCS_COLOR1:
		return diffuse
	case d3d9.MCS_COLOR2:
		return specular
	}
	return m.own
}

func (l *lighting) prepare(s *driver.State, lights []light) {
	l.lights, l.power = lights, s.Material.Power
	l.ambient = exact.FromColor(s.Render[d3d9.RS_AMBIENT].Color())
	l.diffuseColor = materialColorOf(s, d3d9.RS_DIFFUSEMATERIALSOURCE, s.Material.Diffuse)
	l.ambientColor = materialColorOf(s, d3d9.RS_AMBIENTMATERIALSOURCE, s.Material.Ambient)
	l.specularColor = materialColorOf(s, d3d9.RS_SPECULARMATERIALSOURCE, s.Material.Specular)
	l.emissiveColor = materialColorOf(s, d3d9.RS_EMISSIVEMATERIALSOURCE, s.Material.Emissive)
	l.specular = s.Render[d3d9.RS_SPECULARENABLE].Bool()
	l.localViewer = s.Render[d3d9.RS_LOCALVIEWER].Bool()
}

// shade returns a vertex's lit colours, given its own.
func (l *lighting) shade(e *eye, vertexDiffuse, vertexSpecular exact.Vec) (diffuse, specular exact.Vec) {
	toViewer := exact.Vec{Z: -1}
	if l.localViewer && l.specular {
		toViewer = e.position.Unit3().Scale(-1)
	}
	ambient := l.ambient
	for i := range l.lights {
		light := &l.lights[i]
		toLight, strength := light.direction.Scale(-1), float32(1)
		if light.kind != d3d9.LIGHT_DIRECTIONAL {
			toLight, strength = light.reachOf(e.position)
		}
		facing := e.normal.Dot3(toLight)
		ambient = ambient.Plus(strength, light.ambient)
		diffuse = diffuse.Plus(strength*exact.Saturate(facing), light.diffuse)
		if l.specular && facing > 0 {
			specular = specular.Plus(strength*l.highlight(e.normal, toLight.Add(toViewer)), light.specular)
		}
	}
	material := l.diffuseColor.pick(vertexDiffuse, vertexSpecular)
	diffuse = l.emissiveColor.pick(vertexDiffuse, vertexSpecular).
		Add(l.ambientColor.pick(vertexDiffuse, vertexSpecular).Mul(ambient)).
		Add(material.Mul(diffuse)).WithW(material.W)
	if !l.specular {
		return diffuse, vertexSpecular
	}
	material = l.specularColor.pick(vertexDiffuse, vertexSpecular)
	return diffuse, material.Mul(specular).WithW(material.W)
}

func (l *lighting) highlight(normal, halfway exact.Vec) float32 {
	cosine := normal.Dot3(halfway.Unit3())
	if !(cosine > 0) {
		return 0
	}
	return min(exact.Pow(cosine, l.power), 1/exact.Tiny)
}

// reachOf returns the direction from a point to a point or spot light, and the light's strength there.
func (l *light) reachOf(p exact.Vec) (toLight exact.Vec, strength float32) {
	offset := l.position.Sub(p)
	toLight, distance := offset.Unit3(), offset.Length3()
	if distance > l.reach {
		return toLight, 0
	}
	strength = 1 / attenuate(l.attenuation, distance)
	cosine := -toLight.Dot3(l.direction)
	switch {
	case l.kind == d3d9.LIGHT_POINT || cosine > l.cosInner:
		return toLight, strength
	case cosine <= l.cosOuter:
		return toLight, 0
	}
	return toLight, strength * exact.Pow((cosine-l.cosOuter)/(l.cosInner-l.cosOuter), l.falloff)
}
