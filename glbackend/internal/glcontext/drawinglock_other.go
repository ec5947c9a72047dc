//go:build !darwin

package glcontext

import "sync"

// DrawingLock returns the lock to hold while drawing with the calling thread's context. Only macOS
// touches a window's context from another thread, so here it does nothing.
func DrawingLock() (sync.Locker, error) { return noLock{}, nil }

type noLock struct{}

func (noLock) Lock()   {}
func (noLock) Unlock() {}
