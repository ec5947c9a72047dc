//go:build !cgo && !js

package window_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend/window"
)

func TestOpenAsksForCgo(t *testing.T) {
	_, err := window.Open(window.Config{})
	if !errors.Is(err, d3d9.ErrNotAvailable) || !strings.Contains(err.Error(), "CGO_ENABLED=1") {
		t.Errorf("got %v", err)
	}
}
