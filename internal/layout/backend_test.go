package layout

import (
	"slices"
	"testing"
)

const backEnd = "glbackend/internal/"

// halves lists what each part of the OpenGL back end may import directly from the rest of it, so
// that the compiler holds the line between the recorder's thread and the executor's. Package gl
// has only constants.
var halves = map[string][]string{
	"batch":  {"gl"},
	"record": {"gl", "batch"},
	"exec":   {"gl", "batch", "glapi", "programcache"},
	"host":   {"gl", "batch", "glapi"},
	"glapi":  {"gl"},
}

func TestHalvesOfTheBackEndMeetOnlyInBatches(t *testing.T) {
	packages := readModule(t, "linux")
	for part, allowed := range halves {
		if len(packages[backEnd+part]) == 0 {
			t.Errorf("there is no package %s", part)
		}
		for _, to := range packages[backEnd+part] {
			if within(to, "glbackend") && !slices.ContainsFunc(allowed, func(a string) bool { return to == backEnd+a }) {
				t.Errorf("%s imports %s", part, to)
			}
			if to == "d3d9" && part != "record" {
				t.Errorf("%s imports d3d9, whose state only the recorder knows", part)
			}
		}
		for _, to := range packages.reach(backEnd + part) {
			if to == "C" || within(to, gl) || within(to, glfw) {
				t.Errorf("%s needs %s", part, to)
			}
		}
	}
}

func TestOnlyItsBindingImportsGoGL(t *testing.T) {
	// The benchmark's hand-written loops are the go-gl programs that it compares with.
	allowed := []string{backEnd + "glapi/gogl", backEnd + "bench"}
	for from, imports := range readModule(t, "linux") {
		for _, to := range imports {
			if within(to, gl) && !within(from, "examples") && !slices.Contains(allowed, from) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}
