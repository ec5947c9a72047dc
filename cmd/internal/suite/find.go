package suite

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Find returns the files among paths and the .d3d files anywhere in the folders among them, in order
// and each once. A folder with no script is an error, so that a wrong path never passes.
func Find(paths []string) ([]string, error) {
	var scripts []string
	listed := map[string]bool{}
	for _, path := range paths {
		found, err := scriptsAt(path)
		if err != nil {
			return nil, err
		}
		for _, script := range found {
			if key := filepath.Clean(script); !listed[key] {
				listed[key], scripts = true, append(scripts, script)
			}
		}
	}
	return scripts, nil
}

func scriptsAt(root string) (found []string, err error) {
	stat, err := os.Stat(root)
	if err != nil || !stat.IsDir() {
		return []string{root}, err
	}
	// The separator makes the walk enter a root that is a symbolic link.
	start := root + string(filepath.Separator)
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case path != start && strings.HasPrefix(entry.Name(), "."): // such as the ._name.d3d that macOS leaves
			if entry.IsDir() {
				return fs.SkipDir
			}
		case !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".d3d"):
			found = append(found, path)
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s holds no .d3d script", root)
	}
	return found, err
}
