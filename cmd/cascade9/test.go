package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cascade9/cascade9/cmd/internal/backend"
	"github.com/cascade9/cascade9/cmd/internal/cli"
	"github.com/cascade9/cascade9/cmd/internal/suite"
	"github.com/cascade9/cascade9/internal/atomicfile"
)

type testCommand struct {
	Paths   []string      `arg:"" name:"path" help:"Scripts, and folders to search for .d3d files."`
	Backend backend.Name  `enum:"gl,ref,both" default:"gl" help:"The renderer: gl, ref, or both, which also compares their pictures."`
	Report  string        `placeholder:"out.html" help:"Write a page with the expected, actual and difference pictures."`
	Verbose bool          `short:"v" help:"List the scripts that pass too."`
	Limits  limitFlags    `embed:""`
	Device  backend.Flags `embed:""`
}

func (c *testCommand) Validate() error {
	if strings.EqualFold(filepath.Ext(c.Report), ".d3d") { // as in --report *.d3d
		return fmt.Errorf("--report %s would overwrite a script; name the page first, as in --report out.html", c.Report)
	}
	return nil
}

func (c *testCommand) Run() error {
	paths, err := suite.Find(c.Paths)
	if err != nil {
		return err
	}
	runner := suite.Runner{Backends: []backend.Name{c.Backend}, Flags: c.Device, Limits: c.Limits.limits(true)}
	if c.Backend == "both" {
		runner.Backends = []backend.Name{backend.Ref, backend.GL}
	}

	var report suite.Report
	var failed int
	var badInput error
	bar := cli.Progress("scripts", len(paths))
	defer bar.Finish()
	for _, path := range paths {
		outcome, err := runner.Run(path)
		if err == nil && c.Report != "" {
			err = report.Add(outcome)
		}
		if err != nil {
			return err
		}
		if !outcome.Passed() {
			failed, badInput = failed+1, cmp.Or(badInput, outcome.Mistake)
		}
		if !outcome.Passed() || c.Verbose {
			bar.Clear()
			fmt.Println(outcome)
		}
		bar.Add(1)
	}

	report.Summary = fmt.Sprintf("%d passed, %d failed", len(paths)-failed, failed)
	if c.Report != "" {
		badInput = cmp.Or(atomicfile.Write(c.Report, report.Write), badInput)
	}
	err = cli.Report(badInput) // so that the summary is the last line
	fmt.Println(report.Summary)
	if failed > 0 {
		return cmp.Or[error](err, cli.ErrFailed)
	}
	return err
}
