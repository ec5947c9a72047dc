//go:build !nogl

package backend

import (
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/driver"
)

var compileModes = map[string]glbackend.CompileMode{
	"now":        glbackend.CompileNow,
	"background": glbackend.CompileInBackground,
	"never":      glbackend.CompileNever,
}

func (f Flags) openGL() (driver.Driver, error) {
	return driver.Open(headless.Renderer(glbackend.Options{
		Compile:      compileModes[f.Compile],
		CacheDir:     f.CacheDir,
		NoExtensions: f.NoExtensions,
		NoMerging:    f.NoMerging,
		Debug:        f.Debug,
	}))
}
