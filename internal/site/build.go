package main

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/internal/demos/samples"
	"github.com/cascade9/cascade9/internal/site/playground"
)

//go:embed static pages
var sources embed.FS

const module = "github.com/cascade9/cascade9/"

// programs has the package of each WebAssembly file. The last two are the desktop's, unchanged.
var programs = map[string]string{
	"playground.wasm": "internal/site/worker",
	"demos.wasm":      "cmd/cascade9-view",
	"game.wasm":       "examples/game",
}

// A site is the contents of files, by their paths with slashes.
type site map[string][]byte

func build(folder string) error {
	if err := writeFiles(folder); err != nil {
		return err
	}
	for file := range programs {
		if err := compile(folder, file); err != nil {
			return err
		}
	}
	return nil
}

func compile(folder, file string) error {
	output := filepath.Join(folder, file)
	command := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", output, module+programs[file])
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	printed, err := command.CombinedOutput()
	if err != nil {
		return fmt.Errorf("building %s: %w\n%s", file, err, printed)
	}
	return nil
}

// addFiles adds all but the programs.
func (s site) addFiles() error {
	return errors.Join(s.addStatic(), s.addGoSupport(), s.addLessons(), s.addPages())
}

func writeFiles(folder string) error {
	s := site{}
	if err := s.addFiles(); err != nil {
		return err
	}
	for name, data := range s {
		path := filepath.Join(folder, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (s site) addStatic() error {
	entries, err := fs.ReadDir(sources, "static")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		s[entry.Name()], err = sources.ReadFile("static/" + entry.Name())
		if err != nil {
			return err
		}
	}
	return nil
}

// addGoSupport adds the JavaScript that runs a Go program, which must come from the toolchain that built it.
func (s site) addGoSupport() error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env GOROOT: %w", err)
	}
	s["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	return err
}

func (s site) addLessons() error {
	textures, err := samples.Files()
	if err != nil {
		return err
	}
	for name, data := range textures {
		s["samples/"+name] = data
	}
	s["course.json"], err = json.Marshal(struct {
		Lessons []playground.Lesson
		Samples []string
	}{playground.Lessons, slices.Sorted(maps.Keys(textures))})
	return err
}
