package main

import (
	"testing"

	"github.com/cascade9/cascade9/d3d9/d3d9test"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func TestEveryMethodDrawsTheSameOnOpenGL(t *testing.T) {
	checkMethods(t, headless.Renderer(glbackend.Options{Debug: true}), d3d9test.BetweenRenderers())
}
