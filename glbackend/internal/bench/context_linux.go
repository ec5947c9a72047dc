package main

import (
	"github.com/cascade9/cascade9/glbackend/internal/egl"
	"github.com/cascade9/cascade9/glbackend/internal/engine"
)

func newContext() (engine.Context, error) { return egl.NewContext() }
