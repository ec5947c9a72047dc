package scene

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
)

const modelSide = 512

func (s *Scene) startModel(file File, opts Options, open Opener) (err error) {
	config := d3d9.Config{Width: modelSide, Height: modelSide}
	config.OnWarning = opts.warningHook(func() string { return file.Path })
	s.Device, err = open(opts.resize(config))
	if err != nil {
		return err
	}
	model, err := d3dx.LoadModel(s.Device, file.Folder, file.Name, nil)
	if err != nil {
		return err
	}
	clip, err := model.Clip(opts.Animation)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	preview, err := d3dx.NewPreview(model, clip)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}
	if opts.Transparent {
		preview.Background = 0
	}
	if clip != nil {
		s.Duration = clip.Duration
	}
	if opts.Warn != nil {
		for _, warning := range model.Warnings() {
			opts.Warn(warning)
		}
	}
	s.Frame = preview.Draw
	s.Image = preview.Image
	return nil
}
