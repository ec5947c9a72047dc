package d3dx

import (
	"sync"

	"github.com/cascade9/cascade9/d3d9"
)

// A model sets a texture for each of its materials, so no one cascade can put light maps over it. Inside
// DrawLightMapped it finds the painter here, and applies the maps to each material itself.
var painters = struct {
	sync.Mutex
	on map[*d3d9.Device]*lightMapPainter
}{on: map[*d3d9.Device]*lightMapPainter{}}

func painterOn(dev *d3d9.Device) *lightMapPainter {
	painters.Lock()
	defer painters.Unlock()
	return painters.on[dev]
}

// setPainter records a device's painter, or that it has none, and returns the one before.
func setPainter(dev *d3d9.Device, p *lightMapPainter) (before *lightMapPainter) {
	painters.Lock()
	defer painters.Unlock()
	before = painters.on[dev]
	if p == nil {
		delete(painters.on, dev)
	} else {
		painters.on[dev] = p
	}
	return before
}

// handOver lets draw do all its passes during the painter's first, from the state that DrawLightMapped found.
func (p *lightMapPainter) handOver(draw func([]LightMap) (passes int, err error)) error {
	if p.passes > 0 {
		return nil
	}
	p.undo()
	passes, err := draw(p.maps)
	p.modelPasses = max(p.modelPasses, passes)
	p.note(p.setUpFirstPass())
	return err
}
