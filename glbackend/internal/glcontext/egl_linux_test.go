//go:build cgo || amd64 || arm64

package glcontext

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestAMissingLibraryNamesItsPackage(t *testing.T) {
	_, err := loadEGL(filepath.Join(t.TempDir(), eglLibrary))
	if err == nil || !strings.Contains(err.Error(), eglLibrary) || !strings.Contains(err.Error(), "install libegl1") {
		t.Errorf("got %v", err)
	}
}
