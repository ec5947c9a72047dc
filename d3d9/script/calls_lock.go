package script

import (
	"errors"
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

// These fill a buffer as C++ does, through a pointer. WriteBuffer is all three in one.

func lock(c *compiler) {
	n, offset, size := c.object(aVertexBuffer, anIndexBuffer), c.int(), c.int()
	output := c.next()
	if !output.IsAddress() {
		output.Fail("expected &name, to hold the pointer")
	}
	c.call.Output = output
	flags := enum[d3d9.LockFlags](c)
	pointer := object{kind: aPointer, indexSize: c.script.objects[n].indexSize}
	c.create(pointer, func(p *Player) (resource, error) {
		data, err := p.buffer(n).Lock(offset, size, flags)
		if err != nil {
			return resource{}, err
		}
		buffer := &p.resources[n]
		if buffer.locks == nil {
			buffer.locks = new(locks)
		}
		buffer.locks.open++
		return resource{locks: buffer.locks, locked: data, readOnly: flags&d3d9.LOCK_READONLY != 0}, nil
	})
}

// locks is shared by a buffer and the pointers into it, until its last Unlock.
type locks struct{ open int }

func unlock(c *compiler) {
	n := c.object(aVertexBuffer, anIndexBuffer)
	c.emit(func(p *Player) error {
		buffer := &p.resources[n]
		if buffer.locks != nil {
			buffer.locks.open--
			if buffer.locks.open == 0 {
				buffer.locks = nil
			}
		}
		return p.buffer(n).Unlock()
	})
}

func memcpy(c *compiler) {
	n := c.object(aPointer)
	data, count := c.bufferData(n), c.next()
	size := count.Int()
	if size < 0 || size > len(data) {
		count.Fail("%d bytes cannot be copied from a list of %s", size, lang.Plural(len(data), "byte"))
	}
	c.emit(func(p *Player) error {
		pointer := &p.resources[n]
		switch {
		case pointer.locks.open == 0:
			return errors.New("the buffer has been unlocked")
		case size > len(pointer.locked):
			return fmt.Errorf("%d bytes do not fit in the %d that were locked", size, len(pointer.locked))
		case !pointer.readOnly:
			copy(pointer.locked, data[:size])
		}
		return nil
	})
}
