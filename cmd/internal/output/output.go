// Package output writes the commands' files: whole or not at all, and never over a file that the run has read or a
// file of another kind.
package output

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/hostfile"
)

// inputs holds the files that have been read, by the path that they were opened with.
var inputs struct {
	sync.Mutex
	files map[string]fs.FileInfo
}

func init() {
	inputs.files = map[string]fs.FileInfo{}
	hostfile.OnOpen = func(path string, file fs.FileInfo) {
		inputs.Lock()
		defer inputs.Unlock()
		inputs.files[path] = file
	}
}

// wasRead knows a file by any name: through a link, or in another letter case.
func wasRead(file fs.FileInfo) bool {
	inputs.Lock()
	defer inputs.Unlock()
	for _, input := range inputs.files {
		if os.SameFile(file, input) {
			return true
		}
	}
	return false
}

// Check returns an error if writing a kind of file at path would destroy something. Write checks again, so Check is
// for failing before long work, or before the first of several files.
func Check(path string, kind Kind) error {
	old, err := os.Stat(path)
	if err != nil || !old.Mode().IsRegular() { // there is nothing to lose, and writing reports any error
		return nil
	}
	if wasRead(old) {
		return fmt.Errorf("%s is an input of this run, and is left as it is; give the output another name", path)
	}
	if old.Size() > 0 && !atomicfile.IsStdout(path) && kindOf(path) != kind {
		return fmt.Errorf("%s is not %s, and is left as it is; give the output another name", path, kind)
	}
	return nil
}

// Write gives path the bytes that write produces.
func Write(path string, kind Kind, write func(io.Writer) error) error {
	if err := Check(path, kind); err != nil {
		return err
	}
	return atomicfile.Write(path, write)
}

// Remove deletes the file at path, if there is one and Write would have replaced it.
func Remove(path string, kind Kind) error {
	if err := Check(path, kind); err != nil {
		return err
	}
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// WriteBytes is Write for contents that are at hand.
func WriteBytes(path string, kind Kind, contents []byte) error {
	return Write(path, kind, func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	})
}

// WritePNG is Write for a picture.
func WritePNG(path string, picture image.Image) error {
	return Write(path, PNG, func(w io.Writer) error { return png.Encode(w, picture) })
}
