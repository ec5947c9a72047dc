package suite

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the files among paths and the .d3d files anywhere in the folders among them, in order
// and each once. It follows links. A folder with no script is an error, so that a wrong path never passes.
func Find(paths []string) ([]string, error) {
	var scripts []string
	listed := map[string]bool{}
	for _, path := range paths {
		found, err := scriptsAt(path)
		if err != nil {
			return nil, err
		}
		for _, script := range found {
			key := filepath.Clean(script)
			if !listed[key] {
				listed[key] = true
				scripts = append(scripts, script)
			}
		}
	}
	return scripts, nil
}

func scriptsAt(path string) ([]string, error) {
	stat, err := os.Stat(path)
	if err != nil || !stat.IsDir() {
		return []string{path}, err
	}
	w := walk{entered: map[string]bool{}}
	if err := w.enter(path); err != nil {
		return nil, err
	}
	if len(w.scripts) == 0 {
		return nil, fmt.Errorf("%s holds no .d3d script", path)
	}
	return w.scripts, nil
}

type walk struct {
	scripts []string
	entered map[string]bool // by real path, since links can make a loop
}

func (w *walk) enter(folder string) error {
	resolved, err := realPath(folder)
	if err != nil || w.entered[resolved] {
		return err
	}
	w.entered[resolved] = true
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") { // such as the ._name.d3d that macOS leaves
			continue
		}
		if err := w.visit(filepath.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (w *walk) visit(path string) error {
	stat, err := os.Stat(path)
	if err == nil && stat.IsDir() {
		return w.enter(path)
	}
	if strings.EqualFold(filepath.Ext(path), ".d3d") { // if it cannot be read, it fails as a test
		w.scripts = append(w.scripts, path)
		return nil
	}
	if err != nil && filepath.Ext(path) == "" {
		return fmt.Errorf("cannot tell whether this is a folder of scripts: %w", err)
	}
	return nil
}

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}
