//go:build cgo || amd64 || arm64

package d3d9test_test

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func TestFlagOnOpenGL(t *testing.T) {
	gl := headless.Renderer(glbackend.Options{})
	d3d9test.Agree(t, ref.Renderer(), gl, d3d9.Config{Width: 48, Height: 32}, drawFlag, d3d9test.BetweenRenderers())
}
