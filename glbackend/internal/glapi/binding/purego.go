//go:build (!cgo || puregl) && (amd64 || arm64) && ((linux && !android) || darwin || windows)

package binding

import "github.com/cascade9/cascade9/glbackend/internal/glapi/puregl"

var load = puregl.Load
