package d3dx

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

const (
	previewLightCount = 8
	// previewExposure is what a model's own lights are made to give together, at its middle.
	previewExposure = 0.5
	// previewKeyShare is what is left of the key light beside those.
	previewKeyShare = 0.5
)

// studioLights are a key, a fill and a rim light. Their directions are the camera's, so they turn with it.
var studioLights = [...]d3d9.Light{
	{
		Direction: mgl32.Vec3{0.45, -0.6, 0.66},
		Diffuse:   d3d9.ColorValue{R: 0.78, G: 0.76, B: 0.72},
		Specular:  d3d9.ColorValue{R: 0.3, G: 0.3, B: 0.3},
	},
	{Direction: mgl32.Vec3{-0.8, 0.1, 0.6}, Diffuse: d3d9.ColorValue{R: 0.26, G: 0.28, B: 0.32}},
	{Direction: mgl32.Vec3{-0.5, -0.5, -0.7}, Diffuse: d3d9.ColorValue{R: 0.3, G: 0.3, B: 0.3}},
}

func (p *Preview) setLights(dev *d3d9.Device) error {
	own, err := p.ownLights()
	if err != nil {
		return err
	}
	lights := slices.Concat(studioLights[:], own)
	toWorld := p.view().Mat3().Transpose()
	for i := range studioLights {
		lights[i].Type = d3d9.LIGHT_DIRECTIONAL
		lights[i].Direction = toWorld.Mul3x1(lights[i].Direction)
	}
	if len(own) > 0 {
		lights[0] = dimmed(lights[0], previewKeyShare)
	}
	for i, light := range lights {
		err = errors.Join(err, dev.SetLight(i, light), dev.LightEnable(i, true))
	}
	for i := len(lights); i < previewLightCount; i++ {
		on, _ := dev.GetLightEnable(i) // a light that was never set is an error, and off
		if on {
			err = errors.Join(err, dev.LightEnable(i, false))
		}
	}
	return err
}

// ownLights returns the brightest of the model's lights. Exporters' units differ by a factor of 683, so they are
// scaled as a camera would expose for them.
func (p *Preview) ownLights() ([]d3d9.Light, error) {
	lights, err := p.model.Lights(nil, p.pose, p.toUnitSphere())
	lights = slices.DeleteFunc(lights, func(l d3d9.Light) bool {
		return !(brightnessAtOrigin(l) > 0 && brightnessAtOrigin(l) < math.MaxFloat32)
	})
	slices.SortStableFunc(lights, func(a, b d3d9.Light) int {
		return cmp.Compare(brightnessAtOrigin(b), brightnessAtOrigin(a))
	})
	lights = lights[:min(len(lights), previewLightCount-len(studioLights))]
	total := float32(0)
	for _, light := range lights {
		total += brightnessAtOrigin(light)
	}
	for i, light := range lights {
		lights[i] = dimmed(light, previewExposure/total)
	}
	return lights, err
}

func brightnessAtOrigin(l d3d9.Light) float32 {
	const nearest = 0.25 // for a lamp in the middle of its room
	brightness := max(l.Diffuse.R, l.Diffuse.G, l.Diffuse.B)
	if l.Type == d3d9.LIGHT_DIRECTIONAL {
		return brightness
	}
	distance := max(l.Position.Len(), nearest)
	return brightness / (l.Attenuation0 + l.Attenuation1*distance + l.Attenuation2*distance*distance)
}

func dimmed(l d3d9.Light, factor float32) d3d9.Light {
	for _, c := range []*d3d9.ColorValue{&l.Diffuse, &l.Specular, &l.Ambient} {
		c.R *= factor
		c.G *= factor
		c.B *= factor
	}
	return l
}
