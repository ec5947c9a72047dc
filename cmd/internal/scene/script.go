package scene

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
)

func (s *Scene) startScript(file File, opts Options, open Opener) error {
	source, err := script.Load(file.Path)
	if err != nil {
		return err
	}
	if opts.Repeat && !source.HasFrame() {
		return fmt.Errorf("%s has no frame to repeat: put its draws between BeginScene() and EndScene()", file.Path)
	}
	var player *script.Player
	config := opts.resize(source.Config())
	config.OnWarning = opts.warningHook(func() string { return player.Position().String() })
	s.Device, err = open(config)
	if err != nil {
		return err
	}
	player = source.NewPlayer(s.Device)
	player.SetUp()

	s.Frame = func(float64) error {
		player.Frame()
		return nil
	}
	s.End = func() (failures []script.Failure, err error) {
		player.Rest()
		failures = player.Result().Failures
		own := source.Config()
		if own.Width != config.Width || own.Height != config.Height {
			failures, err = JudgeAtOwnSize(source, open, failures)
			if err != nil {
				return nil, err
			}
		}
		return failures, FirstMistake(failures)
	}
	return nil
}

// JudgeAtOwnSize plays a script again, because its checks name pixels of its own target. Of the
// failures at another size, only refused calls count.
func JudgeAtOwnSize(source *script.Script, open Opener, resized []script.Failure) ([]script.Failure, error) {
	config := source.Config()
	config.OnWarning = func(d3d9.Warning) {} // the first run has given them
	dev, err := open(config)
	if err != nil {
		return nil, err
	}
	defer dev.Close()
	failures := source.Play(dev).Failures
	known := map[script.Position]bool{}
	for _, f := range failures {
		known[f.Position] = true
	}
	for _, f := range resized {
		if f.Kind == script.CallFailed && !known[f.Position] {
			failures = append(failures, f)
		}
	}
	return failures, nil
}

// FirstMistake returns the first failure that is bad input and not a finding, or nil.
func FirstMistake(failures []script.Failure) error {
	for _, f := range failures {
		if f.Kind == script.Mistake {
			return f
		}
	}
	return nil
}
