package script

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/cascade9/cascade9/skin"
)

// maxResourceBytes bounds the textures, surfaces and buffers that a script holds at once.
const maxResourceBytes = 1 << 30

var (
	errTooMuchMemory = fmt.Errorf("the script's resources take more than the limit of %d MiB", maxResourceBytes>>20)
	errNoDepthBuffer = errors.New("there is no depth buffer")
)

// object is what is known, before playing, of something that a call makes.
type object struct {
	kind          objectKind
	line          int32
	indexSize     int
	bytes         int64
	made, lastUse int // instructions
}

type objectKind string

const (
	aTexture       objectKind = "a texture"
	aSurface       objectKind = "a surface"
	aVertexBuffer  objectKind = "a vertex buffer"
	anIndexBuffer  objectKind = "an index buffer"
	aDeclaration   objectKind = "a vertex declaration"
	aStateBlock    objectKind = "a state block"
	aQuery         objectKind = "a query"
	aVertexShader  objectKind = "a vertex shader"
	aPixelShader   objectKind = "a pixel shader"
	aShaderFile    objectKind = "bytecode"
	aMesh          objectKind = "a mesh"
	aPointer       objectKind = "a pointer from Lock"
	aNullReference objectKind = "NULL"
)

// The objects that every script starts with.
const (
	null = iota
	backBuffer
	depthBuffer
)

var (
	firstObjects = []object{
		null: {kind: aNullReference}, backBuffer: {kind: aSurface}, depthBuffer: {kind: aSurface},
	}
	firstNames = map[string]lang.Value{
		"BackBuffer": lang.NewObject(backBuffer), "DepthBuffer": lang.NewObject(depthBuffer),
	}
)

// resource is an object on one device. The field for its kind is set.
type resource struct {
	texture      d3d9.BaseTexture
	surface      *d3d9.Surface
	vertices     *d3d9.VertexBuffer
	indices      *d3d9.IndexBuffer
	declaration  *d3d9.VertexDeclaration
	block        *d3d9.StateBlock
	query        *d3d9.Query
	vertexShader *d3d9.VertexShader
	pixelShader  *d3d9.PixelShader
	bytecode     []uint32
	model        *d3dx.Model
	pose         *skin.Pose

	// Of a buffer while it is locked, and of a pointer into it.
	locks    *locks
	locked   []byte
	readOnly bool

	made        bool
	owner       releaser // nil if there is nothing to release
	loadedBytes int64    // of a file, whose size is known only now
}

type releaser interface{ Release() }

// release gives up the script's reference. If a later call names the resource, it stays, so that the device can
// say what is wrong with using it.
func (p *Player) release(n int) {
	p.giveUp(n)
	if n >= len(firstObjects) && !p.needsLater(p.script.objects[n]) {
		p.resources[n] = resource{}
	}
}

func (p *Player) needsLater(o object) bool {
	s := p.script
	inNextFrame := o.made < s.frameStart && s.frameStart <= p.current && p.current < s.frameEnd
	return o.lastUse > p.current || inNextFrame
}

func (p *Player) giveUp(n int) {
	r := &p.resources[n]
	if r.owner != nil {
		r.owner.Release()
	}
	p.loadedBytes -= r.loadedBytes
	r.owner, r.loadedBytes = nil, 0
}

func (p *Player) discard(n int) {
	p.giveUp(n)
	p.resources[n] = resource{}
}

// surface returns a surface, or level 0 of a two-dimensional texture.
func (p *Player) surface(n int) (*d3d9.Surface, error) {
	r := &p.resources[n]
	switch {
	case n == backBuffer:
		return p.dev.GetBackBuffer(), nil
	case n == depthBuffer:
		p.noteDepthBuffer()
		if r.surface == nil {
			return nil, errNoDepthBuffer
		}
		return r.surface, nil
	case r.texture != nil:
		return levelOf(r.texture, 0)
	default:
		return r.surface, nil
	}
}

// noteDepthBuffer remembers the device's own depth buffer, which it gives out only while it is set.
func (p *Player) noteDepthBuffer() {
	s := p.dev.GetDepthStencilSurface()
	if s != nil && driver.TextureOf(s).BackBuffer {
		p.resources[depthBuffer].surface = s
	}
}

// shaped returns a texture as one of its three types.
func shaped[T d3d9.BaseTexture](t d3d9.BaseTexture, wanted string) (T, error) {
	result, ok := t.(T)
	if !ok {
		return result, fmt.Errorf("the texture is a D3D%v, and the call needs a %s texture", t.GetType(), wanted)
	}
	return result, nil
}

func levelOf(t d3d9.BaseTexture, level int) (*d3d9.Surface, error) {
	flat, err := shaped[*d3d9.Texture](t, "2D")
	if err != nil {
		return nil, err
	}
	return flat.GetSurfaceLevel(level)
}

func faceOf(t d3d9.BaseTexture, face d3d9.CubeMapFace, level int) (*d3d9.Surface, error) {
	cube, err := shaped[*d3d9.CubeTexture](t, "cube")
	if err != nil {
		return nil, err
	}
	return cube.GetCubeMapSurface(face, level)
}

// imageBytes estimates the memory of an image: with its mipmaps, unless it has one level, and at
// no less than the four bytes a texel that a renderer may expand it to.
func imageBytes(format d3d9.Format, levels int, sides ...int) int64 {
	bytes := 4.0
	info, _ := pixel.Format(format).Info()
	if !info.Compressed {
		bytes = max(bytes, float64(info.Bytes))
	}
	if levels != 1 {
		bytes *= 4.0 / 3
	}
	for _, side := range sides {
		bytes *= float64(max(side, 1))
	}
	return int64(min(bytes, 2*maxResourceBytes))
}

// fileToLoad finds a file that is to become a resource, unless those before it have used up the memory.
func (p *Player) fileToLoad(name string) (fs.FS, string, error) {
	if p.script.memory+p.loadedBytes > maxResourceBytes {
		return nil, "", errTooMuchMemory
	}
	return p.script.find(name)
}
