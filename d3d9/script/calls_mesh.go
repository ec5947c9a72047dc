package script

import (
	"math"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

var meshCalls = []call{
	{`mesh = LoadMesh("file.x")`, "A model with its materials, textures and animations. A missing texture is no failure.", func(c *compiler) {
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
			return resource{model: model, pose: model.Skeleton().NewPose(), owner: model, loadedBytes: modelBytes(model)}, nil
		})
	}},
	{`DrawMesh(mesh, [seconds], ["animation"])`, "Draws it where `D3DTS_WORLD` puts it: at rest, or at a time in its first or the named animation, which repeats. It leaves the states as it found them.", drawMesh},
}

func drawMesh(c *compiler) {
	n, animated := c.object(aMesh), c.more()
	time, animation := c.next(), ""
	seconds := time.Float64()
	if math.IsNaN(seconds) || math.IsInf(seconds, 0) {
		time.Fail("the time must be finite")
	}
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
	const perTriangle = 200
	bytes := perTriangle * int64(m.Facts().Triangles)
	counted := map[d3d9.BaseTexture]bool{nil: true}
	for _, material := range m.Materials() {
		if t := material.Texture; !counted[t] {
			counted[t] = true
			bytes += textureBytes(t)
		}
	}
	return bytes
}
