package main

import (
	"fmt"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/internal/imagediff"
)

// limitFlags say how far two pictures may differ.
type limitFlags struct {
	Tolerance int     `group:"Comparison flags:" default:"${tolerance}" help:"Levels out of 255 by which any channel may differ."`
	Fraction  float64 `group:"Comparison flags:" default:"${fraction}" help:"Share of the pixels, from 0 to 1, that may be further off."`
}

func (f limitFlags) limits(alpha bool) imagediff.Limits {
	return imagediff.Limits{Tolerance: f.Tolerance, Fraction: f.Fraction, Alpha: alpha}
}

func (f limitFlags) Validate() error { return f.limits(false).Check() }

type diffCommand struct {
	Want   string     `arg:"" name:"a" help:"The expected picture: PNG, JPEG, BMP, TGA or DDS."`
	Got    string     `arg:"" name:"b" help:"The picture to compare with it."`
	Output string     `short:"o" placeholder:"diff.png" help:"Write a picture of the differences."`
	Alpha  bool       `default:"true" negatable:"" help:"Compare alpha too, as it does unless told not to."`
	Limits limitFlags `embed:"" set:"tolerance=0" set:"fraction=0"`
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
	result := imagediff.Compare(want, got, c.Limits.limits(c.Alpha))
	if c.Output != "" {
		if err := imagediff.Save(c.Output, result.Picture()); err != nil {
			return err
		}
	}
	return verdict(result)
}

// verdict prints the outcome of a comparison, and returns cli.ErrFailed for a mismatch.
func verdict(result imagediff.Result) error {
	if !result.Match() {
		fmt.Println("different:", result)
		return cli.ErrFailed
	}
	fmt.Println("match:", result)
	return nil
}
