// Package atomicfile writes a file whole or not at all.
package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks bounds a chain of symbolic links, as the operating system does.
const maxLinks = 40

// Write gives path the bytes that write produces. If anything fails, path is
// left as it was.
//
// The bytes are gathered in memory, so an interrupt during slow encoding leaves
// nothing on disk; a temporary file lives only for one write and a rename. An
// existing file keeps its permissions, a symbolic link is followed and stays a
// link, and a device or pipe is written directly.
func Write(path string, write func(io.Writer) error) error {
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return err
	}
	if err := store(path, content.Bytes()); err != nil {
		// Name the caller's path, not the temporary file.
		cause := errors.Unwrap(err)
		if cause != nil {
			err = cause
		}
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

func store(path string, content []byte) error {
	if IsStdout(path) {
		_, err := os.Stdout.Write(content)
		return err
	}
	// Opening the file refuses a read-only one, which a rename would replace.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return replace(followLinks(path), content, nil)
	}
	if err != nil {
		return err
	}
	old, err := file.Stat()
	if err != nil {
		file.Close()
		return err
	}
	if !old.Mode().IsRegular() {
		return writeAndClose(file, content)
	}
	file.Close()
	return replace(followLinks(path), content, old)
}

// IsStdout reports whether path is the process's own output. If the shell sent
// that to a file, replacing the file would cut it off from later output.
func IsStdout(path string) bool {
	file, fileErr := os.Stat(path)
	stdout, stdoutErr := os.Stdout.Stat()
	return fileErr == nil && stdoutErr == nil && os.SameFile(file, stdout)
}

// followLinks returns where a chain of links ends, whether or not a file is
// there. Paths are not cleaned, because ".." after a linked directory is not
// the same as dropping both.
func followLinks(path string) string {
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return path
}

// replace renames a new file over path. old is the file there, or nil.
func replace(path string, content []byte, old fs.FileInfo) error {
	dir, _ := filepath.Split(path)
	temporary := dir + "." + rand.Text() + ".tmp"
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	err = writeAndClose(file, content)
	if err == nil && old != nil {
		err = os.Chmod(temporary, mode) // undoes the umask
	}
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

func writeAndClose(file *os.File, content []byte) error {
	if _, err := file.Write(content); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
