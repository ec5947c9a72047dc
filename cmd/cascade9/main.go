// Cascade9 draws, tests, times and explains Direct3D 9 scene scripts and .x models, with no
// display. Run cascade9 --help for its commands.
package main

import (
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/internal/imagediff"
)

const description = `Draws, tests and times Direct3D 9 fixed-function scenes, with no display.

The exit status is 0 for success, 1 if a check or comparison failed, and 2 for bad input or usage.`

// commands is the command line. Each command is a struct of flags with a Run method.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Diff diffCommand `cmd:"" help:"Compare two pictures."`
}

func main() {
	cli.Main("cascade9", description, &commands{}, kong.Vars{
		"tolerance": strconv.Itoa(imagediff.Renderers.Tolerance),
		"fraction":  strconv.FormatFloat(imagediff.Renderers.Fraction, 'g', -1, 64),
	})
}
