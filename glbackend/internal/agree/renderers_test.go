package agree

import (
	"log/slog"
	"testing"

	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler)) // random states are full of what devices warn of
	m.Run()
}

// The ways in which the OpenGL renderer is run.
var (
	openGL   = headless.Renderer(glbackend.Options{Debug: true})
	unmerged = headless.Renderer(glbackend.Options{Debug: true, NoMerging: true})
	general  = headless.Renderer(glbackend.Options{Debug: true, Compile: glbackend.CompileNever})
	plain    = headless.Renderer(glbackend.Options{Debug: true, NoExtensions: true})
)
