//go:build cgo

// Bench times the project's own scenes and prints tables. It is the program behind make bench,
// and reads no file.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"
)

type options struct {
	Sections     []string `arg:"" optional:"" enum:"${sections}" help:"The tables to print: ${sections}. The default is all."`
	Scenes       []string `name:"scene" placeholder:"NAME" enum:"${scenes}" default:"${scenes}" help:"The rows of the first table: ${scenes}."`
	Frames       int      `default:"30" help:"Frames to time for each row."`
	MemoryFrames int      `default:"10000" help:"Frames over which to watch the heap."`
	Pictures     string   `type:"existingdir" placeholder:"DIR" help:"Save the picture of each row of the first table."`
}

func (o *options) Validate() error {
	if o.Frames < 1 || o.MemoryFrames < 1 {
		return errors.New("--frames and --memory-frames must be at least 1")
	}
	return nil
}

type section struct {
	name, title string
	run         func(*options, table) error
}

var sections = []section{
	{"scenes", "OpenGL, compiling in the background; the first frame is cold", timeScenes},
	{"hand", "Against hand-written OpenGL, one GL draw each", timeByHand},
	{"ref", "The reference renderer on lightmap", timeReference},
	{"growth", "Ten times the work, compiling at once", timeGrowth},
	{"memory", "The Go heap over many small frames", watchHeap},
	{"setters", "A setter that changes nothing", timeSetters},
	{"skin", "Vertex blending on the CPU, four weights", timeSkin},
}

// A table lines up columns.
type table struct{ *tabwriter.Writer }

// row takes cells separated by tabs. A line without a tab stands outside the columns.
func (t table) row(format string, cells ...any) { fmt.Fprintf(t, format+"\n", cells...) }

func (o *options) run(out io.Writer) error {
	fmt.Fprintf(out, "%s %s/%s, %d cores. Times are of whole frames, until the picture is finished.\n",
		runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.GOMAXPROCS(0))
	var failures error
	for _, s := range sections {
		if len(o.Sections) > 0 && !slices.Contains(o.Sections, s.name) {
			continue
		}
		fmt.Fprintf(out, "\n%s\n", s.title)
		t := table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)}
		if err := s.run(o, t); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.name, err))
		}
		failures = errors.Join(failures, t.Flush())
	}
	return failures
}

func main() {
	var sectionNames, sceneNames []string
	for _, s := range sections {
		sectionNames = append(sectionNames, s.name)
	}
	for _, s := range fullScenes() {
		sceneNames = append(sceneNames, s.name)
	}
	var o options
	command := kong.Parse(&o, kong.Name("bench"), kong.Description("Time Cascade9's own scenes."),
		kong.Vars{"sections": strings.Join(sectionNames, ","), "scenes": strings.Join(sceneNames, ",")})

	// A driver's cache on disk would make a first frame warm.
	command.FatalIfErrorf(errors.Join(os.Setenv("MESA_SHADER_CACHE_DISABLE", "true"), os.Setenv("__GL_SHADER_DISK_CACHE", "0")))
	command.FatalIfErrorf(o.run(os.Stdout))
}
