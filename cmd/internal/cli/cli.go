// Package cli holds what the commands have in common: parsing, --version, exit statuses and
// one-line errors.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/cascade9/cascade9/caps"
)

// exitStatus is an error that has been reported already.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// ErrFailed ends a command with status 1 and no message, once it has said which check or comparison
// failed. Any other error is bad input or usage.
const ErrFailed = exitStatus(1)

const errBadInput = exitStatus(2)

// program is the name that starts an error's line.
var program string

// version is set by the linker in release builds.
var version string

// Main fills grammar from the command line, calls the chosen command's Run method, and exits.
// Help texts may use ${profiles}, and a kong.VersionFlag works.
func Main(name, description string, grammar any, options ...kong.Option) {
	program = name
	parser := kong.Must(grammar, append([]kong.Option{
		kong.Name(name),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.KindMapper(reflect.String, kong.MapperFunc(keepBytes)),
		kong.Vars{"version": versionLine(name), "profiles": profileNames()},
	}, options...)...)

	ctx, err := parser.Parse(os.Args[1:])
	if err == nil {
		err = ctx.Run()
	} else {
		err = fmt.Errorf("%w (see %s --help)", err, name)
	}
	status, _ := errors.AsType[exitStatus](Report(err))
	os.Exit(int(status))
}

// keepBytes reads a string as it was typed. Kong's own way replaces what is not UTF-8, and so changes a file's name.
func keepBytes(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err != nil {
		return err
	}
	target.SetString(fmt.Sprint(token.Value))
	return nil
}

// Report prints the warnings or else an error as one line, now, for
// a command that has more to print before it ends. The
// result, returned from Run, gives the exit status. Nil passes through.
func Report(err error) error {
	waiting := takeWarnings()
	if _, reported := errors.AsType[exitStatus](err); reported || err == nil {
		printWarnings(waiting)
		return err
	}
	fmt.Fprintf(os.Stderr, "%s: %s\n", program, oneLine.Replace(err.Error()))
	return errBadInput
}

var oneLine = strings.NewReplacer("\r", "", "\n", "; ")

func versionLine(name string) string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	number := cmp.Or(version, module, "(devel)")
	return fmt.Sprintf("%s %s (%s, %s/%s)", name, number, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

func profileNames() string {
	var names []string
	for _, p := range caps.Profiles() {
		names = append(names, p.String())
	}
	return strings.Join(names, ", ")
}
