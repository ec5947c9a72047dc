// Package winpath finds files in an [fs.FS] by names that were written for Windows: with either kind of slash, and
// in any letter case. It never looks outside the file system.
package winpath

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

var (
	errOutside    = errors.New("the path leads outside the file system")
	errNotRegular = errors.New("not a regular file")
)

// Open opens the regular file that Windows would open by that name. Its error is an [*fs.PathError] with the name as
// it was given.
func Open(fsys fs.FS, name string) (fs.File, error) {
	found, err := NewFinder(fsys).Find(name)
	if err != nil {
		return nil, err
	}
	return fsys.Open(found)
}

// OnDisk returns an absolute path of the operating system in the letter case that its file has. A path that names no
// regular file is returned as it is.
func OnDisk(name string) string {
	root := filepath.VolumeName(name) + string(filepath.Separator)
	found, err := NewFinder(os.DirFS(root)).Find(strings.TrimPrefix(name, root))
	if err != nil {
		return name
	}
	return filepath.Join(root, filepath.FromSlash(found))
}

// A Finder looks up many names in one file system, and lists each folder at most once.
type Finder struct {
	fsys     fs.FS
	listings map[string]map[string]string // by folder: the names in it, by their lower case
}

// NewFinder returns a Finder for fsys.
func NewFinder(fsys fs.FS) *Finder {
	return &Finder{fsys: fsys, listings: map[string]map[string]string{}}
}

// Find returns the name that the file system has for a regular file. A name with the exact letter case wins over
// others. Its error is an [*fs.PathError] with the name as it was given.
func (f *Finder) Find(name string) (string, error) {
	found, err := f.find(path.Clean(strings.ReplaceAll(name, `\`, "/")))
	if err == nil {
		return found, nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return "", &fs.PathError{Op: "open", Path: name, Err: err}
}

// FindNear finds a file that another file in the folder dir names, by a path that may come from another machine. It
// tries the whole path from dir, then less and less of its end, down to the file's own name.
func (f *Finder) FindNear(dir, written string) (name string, ok bool) {
	const mostParts = 16
	isSeparator := func(r rune) bool { return r == '\\' || r == '/' || r == ':' }
	parts := strings.FieldsFunc(strings.TrimSpace(written), isSeparator)
	for first := max(0, len(parts)-mostParts); first < len(parts); first++ {
		found, err := f.find(path.Join(dir, path.Join(parts[first:]...)))
		if err == nil {
			return found, true
		}
	}
	return "", false
}

// find takes a clean path with forward slashes.
func (f *Finder) find(name string) (string, error) {
	_, reachesParents := f.fsys.(interface{ ReachesParents() }) // a folder of package hostfile
	above := name == ".." || strings.HasPrefix(name, "../")
	if above && !reachesParents || path.IsAbs(name) {
		return "", errOutside
	}
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		name = f.matchCase(name)
		info, err = fs.Stat(f.fsys, name)
	}
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return "", errNotRegular
	}
	return name, nil
}

// matchCase respells each part of a path that exists only in another letter case.
func (f *Finder) matchCase(name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		if _, err := fs.Stat(f.fsys, path.Join(found, part)); err != nil {
			other, ok := f.listing(found)[strings.ToLower(part)]
			if !ok {
				return name
			}
			part = other
		}
		found = path.Join(found, part)
	}
	return found
}

func (f *Finder) listing(dir string) map[string]string {
	if f.listings[dir] == nil {
		f.listings[dir] = map[string]string{}
		entries, _ := fs.ReadDir(f.fsys, dir) // in a folder that cannot be listed, only the exact name will do
		for _, entry := range entries {
			f.listings[dir][strings.ToLower(entry.Name())] = entry.Name()
		}
	}
	return f.listings[dir]
}
