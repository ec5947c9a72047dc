package webgl

import (
	"math"
	"syscall/js"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
)

const (
	wordSize  = 4
	keptWords = 4 << 20 // a buffer that one huge upload made larger is let go
)

// commandBuffer is the calls that have not been run.
type commandBuffer struct {
	words []uint32

	shared     js.Value // the Uint8Array that the interpreter reads
	sharedSize int

	// Objects are named on this side, so that making one needs no answer.
	lastName  uint32
	freeNames []uint32
}

func (b *commandBuffer) put(words ...uint32) { b.words = append(b.words, words...) }

func (b *commandBuffer) putBytes(data []byte) {
	b.put(uint32(len(data)))
	start := len(b.words)
	b.words = batch.Grow(b.words, (len(data)+wordSize-1)/wordSize)
	copy(bytesOf(b.words[start:]), data)
}

func bytesOf[T any](values []T) []byte { return batch.BytesOf(values) }

func floatWord[T float32 | float64](v T) uint32 { return math.Float32bits(float32(v)) }

func boolWord(v bool) uint32 {
	if v {
		return 1
	}
	return 0
}

func (b *commandBuffer) newName() uint32 {
	last := len(b.freeNames) - 1
	if last < 0 {
		b.lastName++
		return b.lastName
	}
	name := b.freeNames[last]
	b.freeNames = b.freeNames[:last]
	return name
}

func (b *commandBuffer) freeName(name uint32) {
	if name != 0 {
		b.freeNames = append(b.freeNames, name)
	}
}

// run empties the buffer. It returns the answer to the last call, which a lost context may not give.
func (c *Context) run() js.Value {
	if len(c.words) == 0 {
		return js.Undefined()
	}
	if len(c.words) > c.sharedSize {
		c.sharedSize = cap(c.words)
		c.shared = c.interpreter.Call("resize", c.sharedSize)
	}
	js.CopyBytesToJS(c.shared, bytesOf(c.words))
	answer := c.interpreter.Call("run", len(c.words))
	c.words = c.words[:0]
	if c.sharedSize > keptWords {
		c.words, c.sharedSize = nil, 0
		c.shared = c.interpreter.Call("resize", 0)
	}
	return answer
}

func (c *Context) askNumber() int64 {
	answer := c.run()
	if answer.Type() != js.TypeNumber {
		return 0
	}
	return int64(answer.Float())
}

func (c *Context) askText() string {
	answer := c.run()
	if answer.Type() != js.TypeString {
		return ""
	}
	return answer.String()
}

// askInto fills the last call's slices.
func (c *Context) askInto(outputs ...[]byte) {
	c.run()
	for _, output := range outputs {
		js.CopyBytesToGo(output, c.interpreter.Call("nextOutput"))
	}
}
