// Cascade9 draws, tests, times and explains Direct3D 9 scene scripts and models, with no
// display. Run cascade9 --help for its commands.
package main

import (
	"strconv"

	"github.com/alecthomas/kong"

	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/internal/imagediff"
)

const description = `Draws, tests and times Direct3D 9 scenes, with no display.

The exit status is 0 for success, 1 if a check or comparison failed, and 2 for bad input or usage.`

// commands is the command line. Each command is a struct of flags with a Run method.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Render  renderCommand  `cmd:"" help:"Draw a script, a model or a texture into a picture or an animation."`
	Test    testCommand    `cmd:"" help:"Run scripts and their checks."`
	Diff    diffCommand    `cmd:"" help:"Compare two pictures."`
	Bench   benchCommand   `cmd:"" help:"Time the frame of a script or a model, and print one line of JSON."`
	Explain explainCommand `cmd:"" help:"Show how a script or a model is drawn: formulas, shaders, GLSL or one pixel's history."`
	Info    infoCommand    `cmd:"" help:"Print the facts of a model or a texture."`
	Caps    capsCommand    `cmd:"" help:"Print the renderer in use and its caps."`
}

func main() {
	cli.GatherLoggedWarnings(nil)
	cli.Main("cascade9", description, &commands{}, kong.Vars{
		"tolerance": strconv.Itoa(imagediff.Renderers.Tolerance),
		"patch":     strconv.Itoa(imagediff.Renderers.Patch),
		"fraction":  strconv.FormatFloat(imagediff.Renderers.Fraction, 'g', -1, 64),
	})
}
