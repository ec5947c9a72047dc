package playground

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/internal/driver"
)

// A take is one playing of a script, on a reference device of its own.
type take struct {
	driver.Driver // the device's, which the take stands before

	dev    *d3d9.Device
	player *script.Player
	draws  []script.Position // of the statements that have drawn

	// onDraw, if set, runs in place of each draw. A statement may make several, which have the same number.
	onDraw func(number int, s *driver.State, d *driver.Draw)
}

func newTake(source *script.Script, warn func(d3d9.Warning)) (*take, error) {
	config := source.Config()
	config.OnWarning = warn
	dev, err := d3d9.CreateDevice(ref.Renderer(), config)
	if err != nil {
		return nil, err
	}
	core := driver.CoreOf(dev)
	t := &take{Driver: core.Driver, dev: dev, player: source.NewPlayer(dev)}
	core.Driver = t
	return t, nil
}

func ignoreWarning(d3d9.Warning) {}

func (t *take) play() {
	t.player.SetUp()
	t.player.Frame()
	t.player.Rest()
}

func (t *take) close() {
	t.player.Close()
	t.dev.Close()
}

// Draw implements driver.Driver.
func (t *take) Draw(s *driver.State, d *driver.Draw) {
	position := t.player.Position()
	if len(t.draws) == 0 || t.draws[len(t.draws)-1] != position {
		t.draws = append(t.draws, position)
	}
	if t.onDraw != nil {
		t.onDraw(len(t.draws), s, d)
	} else {
		t.Driver.Draw(s, d)
	}
}

// stopAfterStage makes later draws show the result of a stage, or the whole cascade for allStages.
func (t *take) stopAfterStage(stage int) {
	driver.CoreOf(t.dev).Renderer.(interface{ ShowStage(stage int) }).ShowStage(stage)
}

const allStages = -1
