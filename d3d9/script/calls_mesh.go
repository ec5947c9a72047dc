package script

import (
	"log/slog"
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

var meshCalls = []call{
	{
		`mesh = LoadMesh("file.x")`,
		"A `.x`, glTF or OBJ model with its materials, textures and animations. A missing texture is a warning, " +
			"not a failure.",
		loadMesh,
	},
	{
		`DrawMesh(mesh, [seconds], ["animation"])`,
		"Draws it where `D3DTS_WORLD` puts it: at rest, or at a time in its first or the named animation, " +
			"which repeats. It leaves the states as it found them.",
		drawMesh,
	},
}

func loadMesh(c *compiler) {
	file := c.next().Text()
	c.create(object{kind: aMesh}, func(p *Player) (resource, error) {
		files, name, err := p.fileToLoad(file)
		if err != nil {
			return resource{}, err
		}
		model, err := d3dx.LoadModel(p.dev, files, name, nil)
		if err != nil {
			return resource{}, err
		}
		passOnWarnings(p.dev, model)
		return resource{model: model, pose: model.Skeleton().NewPose(), owner: model, loadedBytes: modelBytes(model)}, nil
	})
}

// passOnWarnings sends a model's warnings where the device's own go.
func passOnWarnings(dev *d3d9.Device, model *d3dx.Model) {
	hook := dev.Config().OnWarning
	for _, message := range model.Warnings() {
		if hook == nil {
			slog.Warn(message)
		} else {
			hook(d3d9.Warning{Kind: d3d9.WarnFile, Message: message})
		}
	}
}

func drawMesh(c *compiler) {
	n := c.object(aMesh)
	animated := c.more()
	time := c.next()
	seconds := time.Float64()
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		time.Fail("the time must be finite")
	}
	animation := ""
	if c.more() {
		animation = c.next().Text()
	}
	c.emit(func(p *Player) error {
		r := &p.resources[n]
		if !animated {
			return r.model.Draw(nil, nil)
		}
		clip, err := r.model.Clip(animation)
		if err != nil {
			return err
		}
		r.pose.Sample(clip, clip.Loop(seconds))
		return r.model.Draw(r.pose, nil)
	})
}

// modelBytes estimates a model's memory.
func modelBytes(m *d3dx.Model) int64 {
	const perTriangle, perVertex = 150, 100
	facts := m.Facts()
	bytes := perTriangle*int64(facts.Triangles) + perVertex*int64(facts.Vertices)
	counted := map[d3d9.BaseTexture]bool{nil: true}
	for _, material := range m.Materials() {
		for _, texture := range []d3d9.BaseTexture{material.Texture, material.Occlusion.Texture, material.Glow.Texture} {
			if !counted[texture] {
				counted[texture] = true
				bytes += textureBytes(texture)
			}
		}
	}
	return bytes
}
