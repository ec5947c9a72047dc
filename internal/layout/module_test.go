package layout

import (
	"errors"
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	modulePath = "github.com/cascade9/cascade9"
	moduleRoot = "../.."
)

// graph gives the direct imports of each package of the module, tests aside. The module's own
// packages go by their folders.
type graph map[string][]string

// readModule returns the packages as they are built for one operating system, with cgo.
func readModule(t *testing.T, goos string) graph {
	t.Helper()
	context := build.Default
	context.GOOS, context.CgoEnabled = goos, true
	root := os.DirFS(moduleRoot)
	packages := graph{}
	err := fs.WalkDir(root, ".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		_, noModule := fs.Stat(root, folder+"/go.mod")
		ignored := entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._") // as by the go command
		if folder != "." && (noModule == nil || ignored) {
			return fs.SkipDir
		}
		p, err := context.ImportDir(filepath.Join(moduleRoot, folder), 0)
		if _, empty := errors.AsType[*build.NoGoError](err); empty {
			return nil
		}
		packages[folder] = nil
		for _, path := range p.Imports {
			packages[folder] = append(packages[folder], strings.TrimPrefix(path, modulePath+"/"))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

// reach returns what a package imports, directly or through other packages of the module.
func (g graph) reach(start string) []string {
	found := []string{start}
	for i := 0; i < len(found); i++ {
		for _, next := range g[found[i]] {
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found[1:]
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }
