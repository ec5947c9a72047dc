package layout

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const listingFile = "api.txt"

var update = flag.Bool("update", false, "rewrite "+listingFile)

func TestAPIIsAsListed(t *testing.T) {
	var api []string
	for _, p := range libraryPackages(t) {
		api = append(api, features(p)...)
	}
	slices.Sort(api)
	if *update {
		if err := os.WriteFile(listingFile, []byte(strings.Join(api, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listing, err := os.ReadFile(listingFile)
	if err != nil {
		t.Fatal(err)
	}
	listed := strings.FieldsFunc(string(listing), func(r rune) bool { return r == '\n' || r == '\r' })
	for _, line := range listed {
		if !slices.Contains(api, line) {
			t.Errorf("promised but gone: %s", line)
		}
	}
	for _, line := range api {
		if !slices.Contains(listed, line) {
			t.Errorf("exported but not listed (-update lists it): %s", line)
		}
	}
}

// libraryPackages returns what the compiler knows of every package that users can import.
func libraryPackages(t *testing.T) []*types.Package {
	var paths []string
	for folder := range readModule(t, "linux") {
		if !isInternal(folder) && !within(folder, "cmd") && !within(folder, "examples") {
			paths = append(paths, modulePath+"/"+folder)
		}
	}
	list := exec.Command("go", append([]string{"list", "-export", "-f", "{{.Export}}"}, paths...)...)
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := strings.Split(string(out), "\n")
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[slices.Index(paths, path)])
	})
	var packages []*types.Package
	for _, path := range paths {
		p, err := compiled.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	return packages
}

// features returns a line for each exported name, field and method of a package.
func features(p *types.Package) []string {
	var lines []string
	add := func(format string, args ...any) {
		lines = append(lines, strings.TrimPrefix(p.Path(), modulePath+"/")+": "+fmt.Sprintf(format, args...))
	}
	qualify := func(other *types.Package) string {
		if other == p {
			return ""
		}
		return other.Name()
	}
	for _, name := range p.Scope().Names() {
		if !token.IsExported(name) {
			continue
		}
		switch object := p.Scope().Lookup(name).(type) {
		case *types.Const:
			add("%s = %s", types.ObjectString(object, qualify), object.Val())
		case *types.TypeName:
			if fields, ok := object.Type().Underlying().(*types.Struct); ok {
				add("type %s struct", types.TypeString(object.Type(), qualify))
				for _, field := range exportedFields(fields) {
					add("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), qualify))
				}
			} else {
				add("%s", types.ObjectString(object, qualify))
			}
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() {
					add("method %s.%s%s", name, method.Obj().Name(), strings.TrimPrefix(types.TypeString(method.Type(), qualify), "func"))
				}
			}
		default:
			add("%s", types.ObjectString(object, qualify))
		}
	}
	return lines
}

// exportedFields includes those that an unexported embedded struct lends.
func exportedFields(s *types.Struct) []*types.Var {
	var fields []*types.Var
	for field := range s.Fields() {
		if field.Exported() {
			fields = append(fields, field)
		} else if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			fields = append(fields, exportedFields(inner)...)
		}
	}
	return fields
}
