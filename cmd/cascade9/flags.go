package main

import (
	"image"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/scene"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// sceneFlags choose what to draw.
type sceneFlags struct {
	File string   `arg:"" help:"A scene script, a model (.x, .gltf, .glb or .obj) or a texture."`
	Size cli.Size `placeholder:"WxH" help:"The picture's size, in place of the script's or the texture's own, or a model's 512x512."`
	Anim string   `placeholder:"NAME" help:"The model's animation, in place of its first."`
}

func (f sceneFlags) start(opts scene.Options, device backend.Choice) (*scene.Scene, error) {
	file, err := scene.Find(f.File)
	if err != nil {
		return nil, err
	}
	opts.Size, opts.Animation = image.Point(f.Size), f.Anim
	return scene.Start(file, opts, device.Open)
}

// limitFlags say how far pictures may differ, by default as far as two correct renderers do.
type limitFlags struct {
	Tolerance int      `group:"Comparison flags:" default:"${tolerance}" help:"Levels out of 255 by which any channel may differ."`
	Fraction  *float64 `group:"Comparison flags:" placeholder:"${fraction}" help:"Share of the pixels, from 0 to 1, that may be further off."`
	Patch     *int     `group:"Comparison flags:" placeholder:"${patch}" help:"Side of a solid square of such pixels that fails whatever the share; 0 for none, as it is with --fraction."`
}

func (f limitFlags) limits(alpha bool) imagediff.Limits {
	limits := imagediff.Renderers
	limits.Tolerance, limits.Alpha = f.Tolerance, alpha
	if f.Fraction != nil { // whoever gives a share means to let that many pixels be wrong
		limits.Fraction, limits.Patch = *f.Fraction, 0
	}
	if f.Patch != nil {
		limits.Patch = *f.Patch
	}
	return limits
}

func (f limitFlags) Validate() error { return f.limits(false).Check() }
