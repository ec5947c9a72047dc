//go:build cgo

// Bench times the project's own scenes and prints tables. It is the program behind make bench,
// and reads no file of the project. docs/performance.md gives the method.
package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

type options struct {
	Tables []string `arg:"" optional:"" enum:"${tables}" default:"scenes" help:"What to print: ${tables}."`

	Scenes    []string   `name:"scene" placeholder:"NAME" enum:"${scenes}" default:"${scenes}" help:"Rows: ${enum}."`
	Growths   []string   `name:"grow" placeholder:"NAME" enum:"${grow}" default:"${grow}" help:"Rows of growth: ${enum}."`
	Renderers []renderer `name:"renderer" enum:"gl,ref,hand" default:"gl,ref,hand" help:"OpenGL, reference, by hand."`

	Frames       int    `default:"30" help:"Frames to time for each figure."`
	Compile      string `enum:"${modes}" default:"background" help:"When OpenGL compiles programs: ${enum}."`
	Cores        []int  `placeholder:"N" default:"${cores}" help:"Cores for the reference, a column for each number."`
	MemoryFrames int    `default:"10000" help:"Frames over which the memory table watches the heap."`

	Pictures string `type:"path" placeholder:"DIR" help:"Save the picture of each scene on each renderer."`
	Profiles string `type:"path" placeholder:"DIR" help:"Save a CPU profile of the timed frames of each."`
	Scripts  string `type:"path" placeholder:"DIR" help:"Write the scenes as scripts, and time nothing."`
}

func (o *options) Validate() error {
	if o.Frames < 1 || o.MemoryFrames < 1 {
		return errors.New("--frames and --memory-frames must be at least 1")
	}
	if len(o.Cores) == 0 || slices.Min(o.Cores) < 1 {
		return errors.New("--cores must be at least 1")
	}
	return nil
}

func (o *options) uses(r renderer) bool { return slices.Contains(o.Renderers, r) }

var tables = map[string]func(*options, io.Writer) error{
	"scenes":  timeScenes,
	"growth":  timeGrowth,
	"memory":  watchHeap,
	"setters": timeSetters,
	"skin":    timeSkin,
}

func (o *options) run(out io.Writer) error {
	for _, dir := range []string{o.Pictures, o.Profiles, o.Scripts} {
		if dir == "" {
			continue
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	}
	if o.Scripts != "" {
		return writeScripts(o.Scenes, o.Scripts, out)
	}

	fmt.Fprintf(out, "%s %s/%s, %d cores\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	var failures []error
	for _, name := range o.Tables {
		fmt.Fprintln(out)
		failures = append(failures, tables[name](o, out))
	}
	return errors.Join(failures...)
}

func newParser(o *options) *kong.Kong {
	return kong.Must(o, kong.Name("bench"), kong.Description("Time Cascade9's own scenes."), kong.Vars{
		"tables": strings.Join(slices.Sorted(maps.Keys(tables)), ","),
		"modes":  strings.Join(slices.Sorted(maps.Keys(compileModes)), ","),
		"scenes": strings.Join(namesOf(benchmarks), ","),
		"grow":   strings.Join(namesOf(growths), ","),
		"cores":  fmt.Sprint(runtime.GOMAXPROCS(0)),
	})
}

func main() {
	serveJob()
	var o options
	parser := newParser(&o)
	_, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(o.run(os.Stdout))
}
