package main

import (
	"cmp"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/internal/imagediff"
)

type diffCommand struct {
	Want      string  `arg:"" name:"a" help:"The expected picture: PNG, JPEG, BMP, TGA or DDS."`
	Got       string  `arg:"" name:"b" help:"The picture to compare with it."`
	Output    string  `short:"o" placeholder:"diff.png" help:"Write a picture of the differences."`
	Alpha     bool    `default:"true" negatable:"" help:"Compare alpha too (the default)."`
	Tolerance int     `default:"0" help:"Levels out of 255 by which any channel may differ."`
	Fraction  float64 `default:"0" help:"Share of the pixels, from 0 to 1, that may be further off."`
}

func (c *diffCommand) limits() imagediff.Limits {
	return imagediff.Limits{Tolerance: c.Tolerance, Fraction: c.Fraction, Alpha: c.Alpha}
}

func (c *diffCommand) Validate() error {
	return cmp.Or(c.limits().Check(), cli.CheckOutput("-o", c.Output, ".png"))
}

func (c *diffCommand) Run() error {
	want, err := imagediff.Load(c.Want)
	if err != nil {
		return err
	}
	got, err := imagediff.Load(c.Got)
	if err != nil {
		return err
	}
	result := imagediff.Compare(want, got, c.limits())
	if c.Output != "" {
		if err := imagediff.Save(c.Output, result.Picture()); err != nil {
			return err
		}
	}
	return verdict(result)
}
