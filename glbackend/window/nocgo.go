//go:build !cgo && !js

package window

import (
	"errors"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/glbackend"
)

func openScreen(Config, bool, *Input) (*screen, error) {
	return nil, errors.New("window: this program was built without cgo, which a desktop window needs; " +
		"build it with CGO_ENABLED=1 and a C compiler, or draw with package headless")
}

// screen is never made, so none of its methods is called.
type screen struct{}

func (*screen) renderer(glbackend.Options) d3d9.Renderer { return d3d9.Renderer{} }

func (*screen) show(Config)          {}
func (*screen) free()                {}
func (*screen) awaitFrame() bool     { return false }
func (*screen) awaitChange()         {}
func (*screen) measure() image.Point { return image.Point{} }
func (*screen) units() image.Point   { return image.Point{} }
func (*screen) density() float32     { return 1 }
func (*screen) isQuitting() bool     { return true }
func (*screen) setQuitting(bool)     {}
func (*screen) isFull() bool         { return false }
func (*screen) setFull(bool)         {}
func (*screen) setTitle(string)      {}
func (*screen) setVSync(bool)        {}
func (*screen) captureMouse(bool)    {}
