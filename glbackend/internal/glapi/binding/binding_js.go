package binding

import (
	"errors"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

func load(func(name string) unsafe.Pointer) (glapi.Host, error) {
	return nil, errors.New("a browser has no host's OpenGL context to draw on; use package window or headless")
}
