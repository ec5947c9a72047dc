package playground

import (
	"errors"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
)

// maxListedDraws keeps the menu of draws usable. Later ones are drawn, but their stages cannot be shown.
const maxListedDraws = 500

var errNoDraw = errors.New("the script draws nothing, so there are no stages to show")

// A snapshot is the cascade at the draw that a scene chooses.
type snapshot struct {
	source *script.Script
	draws  []script.Position
	number int     // of the chosen draw, from 1
	text   passage // the script round it

	configuration explain.Configuration
	stages        [driver.Stages]stageState
}

// stageState is what a stage's controls show.
type stageState struct {
	states         [d3d9.TSS_CONSTANT + 1]d3d9.DWORD
	factor, filter d3d9.DWORD
	hasTexture     bool
	hasCoordinates bool // the vertices have the set that it reads, or it makes its own
}

// snapshotOf plays a scene without drawing, which is quick.
func (p *Playground) snapshotOf(scene Scene) (*snapshot, error) {
	source, err := p.parse(scene.Script)
	if err != nil {
		return nil, err
	}
	s := &snapshot{source: source, number: scene.Draw}
	if err := s.rehearse(); err != nil {
		return nil, err
	}
	if len(s.draws) == 0 {
		return nil, errNoDraw
	}
	if s.number < 1 || s.number > len(s.draws) {
		s.number = len(s.draws)
		if err := s.rehearse(); err != nil {
			return nil, err
		}
	}
	s.text = newPassage(scene.Script, s.draws[:s.number])
	return s, nil
}

// rehearse lists the draws, and reads the device at the chosen one if there is such.
func (s *snapshot) rehearse() error {
	t, err := newTake(s.source, ignoreWarning)
	if err != nil {
		return err
	}
	defer t.close()
	found := false
	t.onDraw = func(number int, state *driver.State, d *driver.Draw) {
		if number != s.number || found {
			return
		}
		found = true
		for n := range s.stages {
			s.stages[n] = readStage(t.dev, state, n)
		}
		s.configuration = explain.Current(t.dev, d3d9.PrimitiveType(d.Primitive))
	}
	t.play()
	s.draws = t.draws[:min(len(t.draws), maxListedDraws)]
	return nil
}

func readStage(dev *d3d9.Device, s *driver.State, n int) stageState {
	stage := stageState{hasTexture: s.Textures[n] != nil}
	// These getters fail only for a stage or a state that does not exist.
	for _, c := range names.TextureStageState.Constants {
		stage.states[c.Value], _ = dev.GetTextureStageState(n, d3d9.TextureStageState(c.Value))
	}
	stage.factor, _ = dev.GetRenderState(d3d9.RS_TEXTUREFACTOR)
	stage.filter, _ = dev.GetSamplerState(n, d3d9.SAMP_MAGFILTER)
	set := stage.states[d3d9.TSS_TEXCOORDINDEX]
	stage.hasCoordinates = set >= driver.Stages || s.Layout.Has(driver.TexCoord0+driver.Input(set))
	return stage
}
