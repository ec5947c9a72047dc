package main

import (
	"cmp"

	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/internal/imagediff"
)

type diffCommand struct {
	Want      string  `arg:"" name:"a" help:"The expected picture: PNG, JPEG, BMP, TGA or DDS."`
	Got       string  `arg:"" name:"b" help:"The picture to compare with it."`
	Output    string  `short:"o" placeholder:"diff.png" help:"Write a picture of the differences."`
	Alpha     bool    `default:"true" negatable:"" help:"Compare alpha too (the default)."`
	Tolerance int     `default:"0" help:"Levels out of 255 by which any channel may differ."`
	Fraction  float64 `default:"0" help:"Share of the pixels, from 0 to 1, that may be further off."`
	Patch     int     `default:"0" help:"Side of a solid square of such pixels that fails whatever the share; 0 for none."`
}

func (c *diffCommand) limits() imagediff.Limits {
	return imagediff.Limits{Tolerance: c.Tolerance, Fraction: c.Fraction, Alpha: c.Alpha, Patch: c.Patch}
}

func (c *diffCommand) Validate() error {
	return cmp.Or(c.limits().Check(), output.CheckName("-o", c.Output, ".png"))
}

func (c *diffCommand) Run() error {
	result, err := imagediff.CompareFiles(c.Want, c.Got, c.limits())
	if err != nil {
		return err
	}
	if c.Output != "" {
		if err := output.WritePNG(c.Output, result.Picture()); err != nil {
			return err
		}
	}
	return verdict(result)
}
