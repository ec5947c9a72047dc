package glcontext

import (
	"errors"
	"time"
)

// turn is full while some thread makes or destroys a context.
var turn = make(chan struct{}, 1)

// patience is far longer than a working driver takes, even with many threads in line.
var patience = time.Minute

var errStuck = errors.New("the OpenGL driver is stuck in making or destroying another context")

// Exclusively runs a job that makes or destroys a context while no other such job runs, since
// drivers are not reliable when threads do that at once. If another job never ends, it fails
// without running this one.
func Exclusively(job func() error) error {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
		return job()
	case <-time.After(patience):
		return errStuck
	}
}
