//go:build !cgo && !js && !amd64 && !arm64

package headless_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func TestOtherProcessorsAskForCgo(t *testing.T) {
	_, err := d3d9.CreateDevice(headless.Renderer(glbackend.Options{}), d3d9.Config{Width: 2, Height: 2})
	if !errors.Is(err, d3d9.ErrNotAvailable) || !strings.Contains(err.Error(), "without cgo") {
		t.Errorf("got %v", err)
	}
}
