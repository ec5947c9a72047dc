package explain_test

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/explain"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/shadergen"
)

const scriptsFolder = "../../testdata"

// eachScript plays the project's scripts, and gives each one's report and device to visit.
func eachScript(t *testing.T, folder string, visit func(path string, report explain.Report, dev *d3d9.Device)) {
	check(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".d3d" {
			return err
		}
		s, err := script.Load(path)
		check(t, err)
		var r explain.Recorder
		config := s.Config()
		config.OnWarning = r.Warn
		dev := open(t, config)
		r.Start(dev)
		check(t, r.Watch(config.Width/2, config.Height/2))
		check(t, s.Play(dev).Err())
		visit(path, r.Stop(), dev)
		return dev.Close()
	}))
}

// programsOfScripts returns the GLSL of every configuration, each with a script that has it.
func programsOfScripts(t *testing.T) map[shadergen.Source]string {
	programs := map[shadergen.Source]string{}
	eachScript(t, scriptsFolder, func(path string, report explain.Report, _ *d3d9.Device) {
		for _, c := range report.Configurations {
			programs[c.GLSL()] = path
		}
	})
	return programs
}

// shared matches what one stage of a program can get wrong about another.
var shared = regexp.MustCompile(`(?m)^(in|out) \w+ \{[^}]*\}.*|^layout\((points|lines|triangle).*|gl_ClipDistance\[\d\]`)

// The validator takes a tenth of a second to start. So it compiles many shaders in a run, and
// links one program of each set that have the same interfaces between their stages.
func TestValidatorAcceptsTheGLSLOfEveryScript(t *testing.T) {
	folder := t.TempDir()
	files, links := map[string]string{}, map[string][]string{}
	programs := programsOfScripts(t)
	for source, path := range programs {
		var names, interfaces []string
		for _, shader := range [][2]string{{"vert", source.Vertex}, {"geom", source.Geometry}, {"frag", source.Fragment}} {
			text := shader[1]
			if text == "" {
				continue
			}
			if files[text] == "" {
				files[text] = fmt.Sprintf("%s-%d.%s", filepath.Base(path), len(files), shader[0])
				check(t, os.WriteFile(filepath.Join(folder, files[text]), []byte(text), 0o666))
				if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
					t.Errorf("%s is not ASCII, which GLSL 3.30 requires even of comments", files[text])
				}
			}
			names, interfaces = append(names, files[text]), append(interfaces, shared.FindAllString(text, -1)...)
		}
		links[strings.Join(interfaces, "")] = append([]string{"-l"}, names...)
	}
	t.Logf("%d programs, %d shaders, %d links", len(programs), len(files), len(links))
	if len(programs) < 100 {
		t.Fatal("too few scripts were found")
	}
	for _, args := range slices.AppendSeq(slices.Collect(maps.Values(links)), slices.Chunk(slices.Collect(maps.Values(files)), 400)) {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			validator := exec.Command("glslangValidator", args...)
			validator.Dir = folder
			if out, err := validator.CombinedOutput(); err != nil {
				t.Errorf("glslangValidator: %v\n%s", err, out)
			}
		})
	}
}

func TestGLSLFollowsTheShadersAndNotTheirConstants(t *testing.T) {
	// code leaves out the comments, since the description in them names the shaders.
	code := func(calls string) shadergen.Source {
		source := record(t, unlit+calls+coverClipSpace).Configurations[0].GLSL()
		comments := regexp.MustCompile(`(?m)^//.*\n`)
		source.Vertex = comments.ReplaceAllString(source.Vertex, "")
		source.Fragment = comments.ReplaceAllString(source.Fragment, "")
		return source
	}
	plain := code(plainVS + plainPS)
	if code(vs("vs_1_1; dcl_position v0; mul oPos, v0, c3")+plainPS).Vertex == plain.Vertex {
		t.Errorf("two vertex shaders both give\n%s", plain.Vertex)
	}
	if code(plainVS+ps("ps_2_0; frc r0, c0; mov oC0, r0")).Fragment == plain.Fragment {
		t.Errorf("two pixel shaders both give\n%s", plain.Fragment)
	}
	if code(plainVS+plainPS+`SetPixelShaderConstantF(0, {1, 2, 3, 4}, 1);`) != plain {
		t.Error("a constant changed the GLSL")
	}
}
