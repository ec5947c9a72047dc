package agree

import (
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
)

// The ways in which the OpenGL renderer is run.
var (
	openGL   = headless.Renderer(glbackend.Options{Debug: true})
	unmerged = headless.Renderer(glbackend.Options{Debug: true, NoMerging: true})
	general  = headless.Renderer(glbackend.Options{Debug: true, Compile: glbackend.CompileNever})
	plain    = headless.Renderer(glbackend.Options{Debug: true, NoExtensions: true})
)
