package main

import (
	"cmp"
	"fmt"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/output"
	"github.com/cascade9/cascade9/cmd/internal/suite"
)

type testCommand struct {
	Paths   []string      `arg:"" name:"path" help:"Scripts, and folders to search for .d3d files."`
	Backend backend.Name  `enum:"gl,ref,both" default:"gl" help:"The renderer: gl, ref, or both, which also compares their pictures."`
	Report  string        `placeholder:"out.html" help:"Write a page with the expected, actual and difference pictures."`
	Verbose bool          `short:"v" help:"List the scripts that pass too."`
	Limits  limitFlags    `embed:""`
	Device  backend.Flags `embed:""`
}

func (c *testCommand) Validate() error { return output.Check(c.Report, output.Page) }

// tally is what has become of the scripts so far.
type tally struct {
	passed, failed int
	badInput       error // the first mistake in a script
	page           suite.Report
}

func (c *testCommand) Run() error {
	paths, err := suite.Find(c.Paths)
	if err != nil {
		return err
	}
	var t tally
	if err := c.runAll(paths, &t); err != nil {
		return err
	}
	t.page.Summary = fmt.Sprintf("%d passed, %d failed", t.passed, t.failed)
	if c.Report != "" {
		t.badInput = cmp.Or(output.Write(c.Report, output.Page, t.page.Write), t.badInput)
	}
	status := cli.Report(t.badInput) // so that the summary is the last line
	if _, err := fmt.Println(t.page.Summary); err != nil {
		return cmp.Or(status, err)
	}
	if status == nil && t.failed > 0 {
		return cli.ErrFailed
	}
	return status
}

func (c *testCommand) runAll(paths []string, t *tally) error {
	runner := suite.Runner{Backends: []backend.Name{c.Backend}, Flags: c.Device, Limits: c.Limits.limits(true)}
	if c.Backend == "both" {
		runner.Backends = []backend.Name{backend.Ref, backend.GL}
	}
	bar := cli.Progress("scripts", len(paths))
	defer bar.Finish()
	for _, path := range paths {
		outcome, err := runner.Run(path)
		if err != nil {
			return err
		}
		if c.Report != "" {
			if err := t.page.Add(outcome); err != nil {
				return err
			}
		}
		if outcome.Passed() {
			t.passed++
		} else {
			t.failed++
			t.badInput = cmp.Or(t.badInput, outcome.Mistake)
		}
		if !outcome.Passed() || c.Verbose {
			bar.Clear()
			if _, err := fmt.Println(outcome); err != nil {
				return err
			}
		}
		bar.Add(1)
	}
	return nil
}
