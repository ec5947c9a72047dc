// Package egl makes OpenGL contexts on Linux that need no display, no config and no surface.
package egl
