package layout

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

type layer struct {
	folder string
	tree   bool // every package under the folder belongs to the layer
	cgo    cgoUse
}

type cgoUse int

const (
	never    cgoUse = iota
	optional        // only through goglBinding, for which a build without cgo has a replacement
	needed
)

const goglBinding = "glbackend/internal/glapi/gogl"

// layers is the import order: a package may import only from its own layer and later ones.
// Internal packages outside a tree have no layer; their imports count as their importers'.
var layers = []layer{
	{folder: "examples", tree: true, cgo: needed}, // first, so that nothing imports them, not even a command
	{folder: "internal/site", tree: true},
	{folder: "cmd", tree: true, cgo: needed},
	{folder: "glbackend/window", cgo: needed},
	{folder: "glbackend/headless", cgo: optional},
	{folder: "glbackend", cgo: optional},
	{folder: "internal/demos", tree: true},
	{folder: "d3d9/d3d9test"},
	{folder: "d3d9/explain"},
	{folder: "d3d9/script"},
	{folder: "d3d9/d3dx"},
	{folder: "d3d9/d3dx/modeldata"},
	{folder: "d3d9/ref", tree: true},
	{folder: "shadergen"},
	{folder: "internal/generate", tree: true},
	{folder: "shaders"},
	{folder: "d3d9"},
	{folder: "skin"},
	{folder: "caps"},
	{folder: "internal", tree: true},
}

const (
	gl   = "github.com/go-gl/gl"
	glfw = "github.com/go-gl/glfw"
)

// bans are imports that the order alone would allow.
var bans = []struct{ from, to, goos, why string }{
	{"d3d9/ref", "shadergen", "", "the reference must be independent for the renderers' agreement to mean anything"},
	{"d3d9/ref", "internal/generate", "", "the reference must be independent for the renderers' agreement to mean anything"},
	{"d3d9/ref", "shaders", "", "the reference must be independent for the renderers' agreement to mean anything"},
	{"glbackend", glfw, "", "a host may bring a GLFW of its own"},
	{"glbackend/headless", glfw, "", "it must run beside engines that have their own"},
	{"cmd/cascade9", glfw, "", "it must build without the X11 headers"},
	{"cmd/cascade9", "testing", "", "that is for tests"},
	{"d3d9/script", "testing", "", "that is for tests"},
}

// rank returns the index of the innermost layer that holds a package, or -1.
func rank(path string) int {
	found := -1
	for i, l := range layers {
		if (path == l.folder || l.tree && within(path, l.folder)) && (found < 0 || within(l.folder, layers[found].folder)) {
			found = i
		}
	}
	return found
}

// forbiddenCgo returns the imports that make a package need cgo more than its layer allows.
func (g graph) forbiddenCgo(from string, allowed cgoUse) (found []string) {
	switch allowed {
	case needed:
		return nil
	case optional:
		g = maps.Clone(g)
		delete(g, goglBinding)
	}
	for _, to := range g.reach(from) {
		if to == "C" || within(to, gl) || within(to, glfw) {
			found = append(found, to)
		}
	}
	return found
}

func (g graph) violations(goos string) []string {
	var found []string
	report := func(format string, args ...any) { found = append(found, fmt.Sprintf(format, args...)) }
	for _, from := range slices.Sorted(maps.Keys(g)) {
		own := rank(from)
		if own < 0 {
			if !isInternal(from) {
				report("%s is public and has no layer", from)
			}
			continue
		}
		for _, to := range g.forbiddenCgo(from, layers[own].cgo) {
			report("%s needs cgo for %s", from, to)
		}
		for _, to := range g.reach(from) {
			if _, ours := g[to]; ours && rank(to) >= 0 && rank(to) < own {
				report("%s imports %s, which is above it", from, to)
			}
			for _, ban := range bans {
				if from == ban.from && within(to, ban.to) && (ban.goos == "" || ban.goos == goos) {
					report("%s imports %s, but %s", from, to, ban.why)
				}
			}
		}
	}
	return found
}

func TestImportsRunDownTheLayers(t *testing.T) {
	for _, goos := range []string{"linux", "windows", "darwin"} {
		packages := readModule(t, goos)
		for _, violation := range packages.violations(goos) {
			t.Errorf("on %s: %s", goos, violation)
		}
		for _, l := range layers {
			if _, found := packages[l.folder]; !found && !l.tree {
				t.Errorf("on %s there is no package %s", goos, l.folder)
			}
		}
	}
}

func TestViolationsAreFound(t *testing.T) {
	broken := graph{
		"caps":               {"skin"},
		"cmd/tool":           {"examples/lesson"},
		"examples/lesson":    nil,
		"d3d9":               {"d3d9/internal/fast"},
		"d3d9/internal/fast": {"C"},
		"extras":             nil,
		"glbackend":          {goglBinding},
		goglBinding:          {"C"},
		"glbackend/headless": {glfw + "/v3.3/glfw"},
		"internal/pixel":     {"skin"},
		"skin":               {"math"},
	}
	want := []string{
		"caps imports skin, which is above it",
		"cmd/tool imports examples/lesson, which is above it",
		"d3d9 needs cgo for C",
		"extras is public and has no layer",
		"glbackend/headless needs cgo for " + glfw + "/v3.3/glfw",
		"glbackend/headless imports " + glfw + "/v3.3/glfw, but it must run beside engines that have their own",
		"internal/pixel imports skin, which is above it",
	}
	if got := broken.violations("linux"); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
