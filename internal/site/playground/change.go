package playground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// A Change gives a stage's [Control] a new value.
type Change struct {
	Stage       int
	Call, Value string
}

var errOverridden = errors.New("the draw sets that itself, as DrawMesh does for a model's own textures; try a later stage")

// Change returns the scene's script, rewritten so that the change holds at the chosen draw.
func (p *Playground) Change(scene Scene, c Change) (string, error) {
	if c.Stage < 0 || c.Stage >= driver.Stages {
		return "", fmt.Errorf("there is no stage %d", c.Stage)
	}
	before, err := p.snapshotOf(scene)
	if err != nil {
		return "", err
	}
	changes := []Change{c}
	if c.Call == textureCall(c.Stage) && c.Value != noTexture {
		changes = append(changes, before.needsOfTexture(c.Stage)...)
	}
	scene.Draw = before.number
	for _, c := range changes {
		before, err = p.apply(scene, before, c)
		if err != nil {
			return "", err
		}
	}
	return before.text.text, nil
}

// apply checks its work, since a script can set a state in ways that its text does not show, as by a state block.
func (p *Playground) apply(scene Scene, before *snapshot, c Change) (*snapshot, error) {
	for _, text := range []string{before.text.set(c), before.text.setLast(c)} {
		scene.Script = text
		after, err := p.snapshotOf(scene)
		if err == nil && p.holds(after, c) {
			return after, nil
		}
	}
	return nil, errOverridden
}

func (p *Playground) holds(s *snapshot, c Change) bool {
	return slices.ContainsFunc(p.allControls(s, c.Stage), func(control Control) bool {
		return control.Call == c.Call && control.Value == c.Value
	})
}

// needsOfTexture returns what else a stage needs to show its first texture well.
func (s *snapshot) needsOfTexture(n int) []Change {
	if s.stages[n].hasTexture {
		return nil
	}
	changes := []Change{{n, filterCall(n), "D3DTEXF_LINEAR"}}
	if n > 0 && !s.stages[n].hasCoordinates {
		changes = append(changes, Change{n, stageStateCall(n, d3d9.TSS_TEXCOORDINDEX), "0"})
	}
	return changes
}
