//go:build (!cgo || puregl) && !js && !((amd64 || arm64) && ((linux && !android) || darwin || windows))

package binding

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/glapi"
)

func load(func(name string) unsafe.Pointer) (glapi.Host, error) {
	return nil, fmt.Errorf("OpenGL cannot be called on %s/%s without cgo", runtime.GOOS, runtime.GOARCH)
}
