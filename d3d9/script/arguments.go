package script

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

// These take the arguments of the call at hand, in order.

func (c *compiler) more() bool { return len(c.args) > 0 }

// next returns the next argument, which is 0 if it was left out.
func (c *compiler) next() lang.Value {
	if !c.more() {
		return lang.Value{Kind: lang.Dword}
	}
	v := c.args[0]
	c.args = c.args[1:]
	return v
}

func (c *compiler) int() int { return c.next().Int() }

func (c *compiler) bool() bool { return c.next().Bool() }

func (c *compiler) float() float32 { return c.next().Float() }

func enum[T ~uint32](c *compiler) T { return T(c.next().Dword()) }

func record[T any](c *compiler) T { return lang.Decode[T](c.next()) }

// optional takes a struct or NULL.
func optional[T any](c *compiler) *T {
	v := c.next()
	if !v.IsNull() {
		return new(lang.Decode[T](v))
	}
	return nil
}

// null takes an argument that must be NULL.
func (c *compiler) null(reason string) {
	v := c.next()
	if !v.IsNull() {
		v.Fail("expected NULL: %s", reason)
	}
}

// object takes an object of one of the kinds, and returns its number.
func (c *compiler) object(kinds ...objectKind) int {
	v := c.next()
	if v.IsNull() && slices.Contains(kinds, aNullReference) {
		return null
	}
	if v.Kind != lang.Object {
		v.Want(string(kinds[0]))
	}
	n := v.Number()
	kind := c.script.objects[n].kind
	if !slices.Contains(kinds, kind) {
		v.Fail("expected %s, found %s", kinds[0], kind)
	}
	if n >= len(firstObjects) {
		c.uses = append(c.uses, n)
		c.script.objects[n].lastUse = len(c.script.instructions)
	}
	return n
}

// surface takes a surface, a texture that stands for its level 0, or NULL for the device to judge.
func (c *compiler) surface() int { return c.object(aSurface, aTexture, aNullReference) }
