// Package cli holds what the commands have in common: parsing, --version, exit statuses and
// one-line errors.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cascade9/cascade9/caps"
)

// The exit statuses other than 0.
const (
	statusFailed   = 1 // a check or comparison
	statusBadInput = 2 // or bad usage
)

// ErrFailed ends a command with status 1 and no message: it has said which check or comparison
// failed. Every other error ends it with status 2.
var ErrFailed = errors.New("a check or comparison failed")

// version is set by the linker in release builds.
var version string

// Main fills grammar from the command line, calls the chosen command's Run method, and exits.
// Help texts may use ${profiles}, and a kong.VersionFlag works.
func Main(name, description string, grammar any, options ...kong.Option) {
	parser := kong.Must(grammar, append([]kong.Option{
		kong.Name(name),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": versionLine(name), "profiles": profileNames()},
	}, options...)...)

	ctx, err := parser.Parse(os.Args[1:])
	if err == nil {
		err = ctx.Run()
	} else {
		err = fmt.Errorf("%w (see %s --help)", err, name)
	}
	switch {
	case errors.Is(err, ErrFailed):
		os.Exit(statusFailed)
	case err != nil:
		fmt.Fprintf(os.Stderr, "%s: %s\n", name, oneLine.Replace(err.Error()))
		os.Exit(statusBadInput)
	}
	os.Exit(0)
}

var oneLine = strings.NewReplacer("\r", "", "\n", "; ")

func versionLine(name string) string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s (%s, %s/%s)", name, cmp.Or(version, module, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func profileNames() string {
	var names []string
	for _, p := range caps.Profiles() {
		names = append(names, p.String())
	}
	return strings.Join(names, ", ")
}
