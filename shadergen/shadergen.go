// Package shadergen turns a device's state into GLSL 3.30: first into a canonical [Key], and then
// into its [Source]. Both steps are pure functions. Vertex and pixel shaders are translated, and
// either may be paired with fixed function.
//
// A Key leaves out whatever cannot change the picture, such as dead stages and unused
// arguments, and every constant. So states that draw alike share a program, and changing a
// matrix or a colour compiles nothing. The arithmetic itself is in package shaders.
package shadergen

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/glsl"
	"github.com/cascade9/cascade9/internal/generate/key"
)

// Key identifies a program. Keys can be compared and used in maps.
type Key struct {
	key      key.Key
	portable bool
}

// Device is a *d3d9.Device.
type Device = driver.Device

// KeyOf returns the key for drawing a type of primitive with a device's present state. If no
// vertex format is set, it assumes one with a normal, both colours and eight 2D sets. Without a
// device it returns the zero Key.
func KeyOf(dev Device, primitive d3d9.PrimitiveType) Key {
	if dev == nil || dev == (*d3d9.Device)(nil) || driver.CoreOf(dev) == nil {
		return Key{}
	}
	core := driver.CoreOf(dev)
	if core.Refresh != nil {
		core.Refresh()
	}
	return Key{key: key.Of(core.State, primitive, key.Target{})}
}

// Portable returns the key of the same program for use in another engine: it reads plain
// sampler2D textures, and its matrices and material from uniforms with plain names.
func (k Key) Portable() Key {
	k.portable = true
	return k
}

// Source is the GLSL of a program. Geometry is empty, except in a portable program that draws
// points or lines, or that obeys RS_WRAPn.
type Source struct{ Vertex, Geometry, Fragment string }

// Source returns the program's complete shaders.
func (k Key) Source() Source { return Source(glsl.Of(&k.key, glsl.Options{Portable: k.portable})) }
