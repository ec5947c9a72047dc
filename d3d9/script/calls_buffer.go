package script

import (
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
)

var bufferCalls = []call{
	{"buffer = VertexBuffer({data})", "A filled, managed buffer.", func(c *compiler) {
		data := c.next().Vertices()
		c.vertexBuffer(len(data), 0, 0, d3d9.POOL_MANAGED, data)
	}},
	{"buffer = IndexBuffer(format, {indices})", "The same.", func(c *compiler) {
		format := enum[d3d9.Format](c)
		data := c.next().Indices(indexSize(format))
		c.indexBuffer(len(data), 0, format, d3d9.POOL_MANAGED, data)
	}},
	{"buffer = CreateVertexBuffer(bytes, usage, fvf, pool)", "A buffer of zeros.", func(c *compiler) {
		c.vertexBuffer(c.int(), enum[d3d9.Usage](c), enum[d3d9.FVF](c), enum[d3d9.Pool](c), nil)
	}},
	{"buffer = CreateIndexBuffer(bytes, usage, format, pool)", "The same.", func(c *compiler) {
		c.indexBuffer(c.int(), enum[d3d9.Usage](c), enum[d3d9.Format](c), enum[d3d9.Pool](c), nil)
	}},
	{"WriteBuffer(buffer, byteOffset, {data}, lockFlags)",
		"`Lock`, write vertex data or indices, `Unlock`.",
		func(c *compiler) {
			n, offset := c.object(aVertexBuffer, anIndexBuffer), c.int()
			data, flags := c.bufferData(n), enum[d3d9.LockFlags](c)
			c.emit(func(p *Player) error {
				b := p.buffer(n)
				dst, err := b.Lock(offset, len(data), flags)
				if err != nil {
					return err
				}
				if flags&d3d9.LOCK_READONLY == 0 {
					copy(dst, data)
				}
				return b.Unlock()
			})
		}},
	{"Lock(buffer, byteOffset, bytes, &pointer, lockFlags)",
		"For pasted code. The pointer is for `memcpy` alone.",
		lock},
	{"memcpy(pointer, {data}, bytes)", "Copies vertex data or indices to the start of what was locked.", memcpy},
	{"Unlock(buffer)", "", unlock},
	{"declaration = VertexDeclaration({elements})",
		"An element is `{stream, offset, type, method, usage, usageIndex}`. No end marker is needed.",
		declare},
	{"declaration = CreateVertexDeclaration({elements})", "The same, by Direct3D's name.", declare},
}

func indexSize(format d3d9.Format) int {
	if format == d3d9.FMT_INDEX16 {
		return 2
	}
	return 4
}

// bufferData takes a list as the contents of a vertex or an index buffer.
func (c *compiler) bufferData(buffer int) []byte {
	size := c.script.objects[buffer].indexSize
	if size != 0 {
		return c.next().Indices(size)
	}
	return c.next().Vertices()
}

type lockable interface {
	Lock(offset, size int, flags d3d9.LockFlags) ([]byte, error)
	Unlock() error
}

func (p *Player) buffer(n int) lockable {
	if p.resources[n].vertices != nil {
		return p.resources[n].vertices
	}
	return p.resources[n].indices
}

func (c *compiler) vertexBuffer(size int, usage d3d9.Usage, fvf d3d9.FVF, pool d3d9.Pool, data []byte) {
	c.create(object{kind: aVertexBuffer, bytes: int64(max(size, 0))}, func(p *Player) (resource, error) {
		b, err := p.dev.CreateVertexBuffer(size, usage, fvf, pool)
		if err == nil && data != nil {
			err = b.Write(0, data)
		}
		return resource{vertices: b, owner: b}, err
	})
}

func (c *compiler) indexBuffer(size int, usage d3d9.Usage, format d3d9.Format, pool d3d9.Pool, data []byte) {
	buffer := object{kind: anIndexBuffer, bytes: int64(max(size, 0)), indexSize: indexSize(format)}
	c.create(buffer, func(p *Player) (resource, error) {
		b, err := p.dev.CreateIndexBuffer(size, usage, format, pool)
		if err == nil && data != nil {
			err = b.Write(0, data)
		}
		return resource{indices: b, owner: b}, err
	})
}

func declare(c *compiler) {
	var elements []d3d9.VertexElement
	for _, item := range c.next().Items() {
		elements = append(elements, lang.Decode[d3d9.VertexElement](item))
	}
	c.create(object{kind: aDeclaration}, func(p *Player) (resource, error) {
		declaration, err := p.dev.CreateVertexDeclaration(elements)
		return resource{declaration: declaration}, err
	})
}
