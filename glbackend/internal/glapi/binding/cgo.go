//go:build cgo && !puregl

package binding

import "github.com/cascade9/cascade9/glbackend/internal/glapi/gogl"

var load = gogl.Load
