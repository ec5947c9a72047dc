package d3dx

import (
	"cmp"
	"slices"

	"github.com/cascade9/cascade9/d3d9"
)

// spriteBatch collects quads, and keeps their textures alive until they are drawn.
type spriteBatch struct {
	quads  []spriteQuad
	keys   []spriteKey // one for each quad
	sorted []spriteQuad

	textures []batchTexture
	numbers  map[*d3d9.Texture]int32 // into textures
	latest   int32                   // the number that was last asked for
}

type batchTexture struct {
	*d3d9.Texture
	whole                   d3d9.Rect
	texelWidth, texelHeight float32 // in texture coordinates
}

// spriteKey is what sprites are sorted by, most important first.
type spriteKey struct {
	depth   float32 // the least is drawn first
	texture int32
	quad    int32
}

// number returns a texture's place in b.textures, and adds it if it is new.
func (b *spriteBatch) number(texture *d3d9.Texture) (int32, error) {
	if len(b.textures) > 0 && b.textures[b.latest].Texture == texture {
		return b.latest, nil
	}
	number, ok := b.numbers[texture]
	if !ok {
		desc, err := texture.GetLevelDesc(0)
		if err != nil {
			return 0, err
		}
		texture.AddRef()
		number = int32(len(b.textures))
		b.numbers[texture] = number
		b.textures = append(b.textures, batchTexture{
			Texture:     texture,
			whole:       d3d9.Rect{Right: desc.Width, Bottom: desc.Height},
			texelWidth:  1 / float32(desc.Width),
			texelHeight: 1 / float32(desc.Height),
		})
	}
	b.latest = number
	return number, nil
}

// add returns a quad to fill in.
func (b *spriteBatch) add(texture int32) *spriteQuad {
	n := len(b.quads)
	b.keys = append(b.keys, spriteKey{texture: texture, quad: int32(n)})
	b.quads = slices.Grow(b.quads, 1)[:n+1]
	return &b.quads[n]
}

// setDepth applies to the quad that was added last.
func (b *spriteBatch) setDepth(depth float32) { b.keys[len(b.keys)-1].depth = depth }

// sort keeps the order of quads that it has no reason to move.
func (b *spriteBatch) sort(byTexture bool) {
	slices.SortFunc(b.keys, func(x, y spriteKey) int {
		order := cmp.Compare(x.depth, y.depth)
		if order != 0 {
			return order
		}
		if byTexture && x.texture != y.texture {
			return cmp.Compare(x.texture, y.texture)
		}
		return cmp.Compare(x.quad, y.quad)
	})
	b.sorted = b.sorted[:0]
	for _, key := range b.keys {
		b.sorted = append(b.sorted, b.quads[key.quad])
	}
	b.quads, b.sorted = b.sorted, b.quads
}

// flush draws each run of quads that share a texture, and empties the batch. It returns the first failure.
func (b *spriteBatch) flush(dev *d3d9.Device) (err error) {
	for first := 0; first < len(b.quads); {
		texture, end := b.keys[first].texture, first+1
		for end < len(b.keys) && b.keys[end].texture == texture {
			end++
		}
		err = cmp.Or(err, drawQuads(dev, b.textures[texture].Texture, b.quads[first:end]))
		first = end
	}
	b.empty()
	return err
}

func (b *spriteBatch) empty() {
	for _, texture := range b.textures {
		texture.Release()
	}
	clear(b.textures)
	clear(b.numbers)
	b.quads, b.keys, b.textures = b.quads[:0], b.keys[:0], b.textures[:0]
}
