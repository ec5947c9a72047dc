//go:build !linux

package main

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/glbackend/internal/engine"
)

func newContext() (engine.Context, error) {
	return nil, fmt.Errorf("%w: the hand-written scenes need EGL, on Linux", errors.ErrUnsupported)
}
