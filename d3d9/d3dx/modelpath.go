package d3dx

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
)

// A fileFinder finds the files that a model names, though their paths were written on another machine.
type fileFinder struct {
	fsys     fs.FS
	dir      string                       // the model's
	listings map[string]map[string]string // by directory: the names in it, by their lower case
}

// find tries the whole path from the model's directory, then less and less of its end, down to the file's own name.
func (f *fileFinder) find(written string) (name string, ok bool) {
	const deepest = 16
	written, _, _ = strings.Cut(written, "*") // MikuMikuDance puts a sphere map's name after it
	parts := strings.FieldsFunc(strings.TrimSpace(written), func(r rune) bool { return r == '\\' || r == '/' || r == ':' })
	for first := max(0, len(parts)-deepest); first < len(parts); first++ {
		if name, ok = f.match(path.Join(f.dir, path.Join(parts[first:]...))); ok {
			return name, true
		}
	}
	return "", false
}

// match finds a regular file as Windows would, in any letter case.
func (f *fileFinder) match(name string) (found string, ok bool) {
	if !fs.ValidPath(name) { // it leads out of the file system
		return "", false
	}
	found = "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(f.fsys, path.Join(found, part)); err != nil {
			if other, ok := f.listing(found)[strings.ToLower(part)]; ok {
				part = other
			}
		}
		found = path.Join(found, part)
	}
	info, err := fs.Stat(f.fsys, found)
	return found, err == nil && info.Mode().IsRegular()
}

func (f *fileFinder) listing(dir string) map[string]string {
	if f.listings[dir] == nil {
		f.listings[dir] = map[string]string{}
		entries, _ := fs.ReadDir(f.fsys, dir) // in one that cannot be listed, only the exact name will do
		for _, entry := range entries {
			f.listings[dir][strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	return f.listings[dir]
}

// printable keeps a name from a file to one line of a message, without doubling its backslashes as %q would.
func printable(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return unicode.ReplacementChar
	}, name)
}
