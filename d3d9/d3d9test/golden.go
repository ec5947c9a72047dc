package d3d9test

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/internal/imagediff"
)

// updateSwitch is a variable and not a flag, because "go test ./... -update" fails in every
// package that does not define the flag.
const updateSwitch = "CASCADE9_UPDATE"

// Golden reports whether a picture matches the PNG file at path. If it does not, Golden marks the
// test as failed, says where and by how much they differ, and writes the picture and the difference
// beside the file, as NAME.TEST.actual.png and NAME.TEST.diff.png. A later pass removes them.
//
// With CASCADE9_UPDATE=1 in the environment, a file that is missing or does not match is written
// instead, and the test passes.
func Golden(t testing.TB, picture image.Image, path string, limits Limits) bool {
	t.Helper()
	if err := cmp.Or(limits.check(), drawn(picture)); err != nil {
		t.Errorf("%s: %v", path, err)
		return false
	}
	stem := strings.TrimSuffix(path, filepath.Ext(path)) + "." + fileName(t)
	files := evidence{actual: stem + ".actual.png", difference: stem + ".diff.png"}

	golden, err := imagediff.Load(path)
	update, _ := strconv.ParseBool(os.Getenv(updateSwitch))
	if update && (err != nil || !limits.compare(golden, picture).Match()) {
		golden = imagediff.Straight(picture)
		err = rewrite(t, path, limits.visible(picture))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		t.Errorf("the golden image %s is missing; run with %s=1 to write it%s",
			path, updateSwitch, keep("actual", files.actual, limits.visible(picture)))
		return false
	case err != nil:
		t.Errorf("%v", err)
		return false
	}
	return judge(t, "the picture differs from "+path, limits.compare(golden, picture), files)
}

// rewrite writes a golden image, but not over a file of another kind, such as a texture that was named by mistake.
func rewrite(t testing.TB, path string, picture image.Image) error {
	t.Helper()
	_, err := os.Stat(path)
	if err == nil && !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("%s is not named as a PNG file, and is left as it is", path)
	}
	if err := save(path, picture); err != nil {
		return err
	}
	t.Logf("wrote %s", path)
	return nil
}
