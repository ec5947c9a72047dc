// Package hostfile opens the files of this machine that scripts and the commands read. It is their one way to do
// so, which lets a command know all of its inputs.
package hostfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OnOpen, if set, is told of each regular file that is opened. Set it before anything is.
var OnOpen func(path string, file fs.FileInfo)

// Open opens a file for reading.
func Open(path string) (*os.File, error) {
	file, err := os.Open(path)
	if err != nil || OnOpen == nil {
		return file, err
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, err
	}
	if info.Mode().IsRegular() {
		OnOpen(path, info)
	}
	return file, nil
}

var pictureExtensions = []string{".bmp", ".dds", ".dib", ".jpeg", ".jpg", ".png", ".tga"}

// IsPicture reports whether a file is named as a picture.
func IsPicture(path string) bool {
	return slices.Contains(pictureExtensions, strings.ToLower(filepath.Ext(path)))
}

// Locate returns a file's folder and its name in it, as loaders take them.
func Locate(path string) (fs.FS, string) {
	prefix, name := filepath.Split(path) // Dir would clean away a ".." that follows a link
	return folder{prefix}, name
}

// A folder takes two kinds of name that os.DirFS refuses: those that are not UTF-8, as from old archives, and
// those that start with "..", as a model's textures often do. Pictures are all that it gives out from above.
type folder struct{ prefix string }

// ReachesParents is how package winpath knows to try such names.
func (folder) ReachesParents() {}

func (f folder) Open(name string) (fs.File, error) {
	if _, err := f.Stat(name); err != nil {
		return nil, err
	}
	file, err := Open(f.path(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (f folder) Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return nil, err
	}
	if !filepath.IsLocal(filepath.FromSlash(name)) && !info.IsDir() && !IsPicture(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrPermission}
	}
	return info, nil
}

func (f folder) path(name string) string {
	return f.prefix + "." + string(filepath.Separator) + filepath.FromSlash(name)
}
