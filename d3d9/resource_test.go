package d3d9_test

import (
	"fmt"
	"testing"

	"github.com/cascade9/cascade9/caps"
	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

func TestPoolsDecideLockingAndBinding(t *testing.T) {
	for _, c := range []struct {
		profile      caps.Profile
		pool         Pool
		usage        Usage
		locks, binds bool
	}{
		{caps.Full, POOL_DEFAULT, 0, false, true},
		{caps.Full, POOL_DEFAULT, USAGE_DYNAMIC, true, true},
		{caps.Full, POOL_DEFAULT, USAGE_RENDERTARGET, false, true},
		{caps.Full, POOL_MANAGED, 0, true, true},
		{caps.Full, POOL_SYSTEMMEM, 0, true, false},
		{caps.Full, POOL_SCRATCH, 0, true, false},
		{caps.SystemMemory, POOL_SYSTEMMEM, 0, true, true},
		{caps.SystemMemory, POOL_SCRATCH, 0, true, false},
	} {
		dev := newDevice(t, Config{Profile: c.profile})
		tex := must(dev.CreateTexture(4, 4, 0, c.usage, FMT_A8R8G8B8, c.pool))
		equal(t, fmt.Sprint(c, " binds"), dev.SetTexture(0, tex) == nil, c.binds)
		equal(t, fmt.Sprint(c, " locks"), errorOf(tex.LockRect(0, nil, 0)) == nil, c.locks)

		lod := 0
		if c.pool == POOL_MANAGED {
			lod = 2
		}
		equal(t, "the first LOD", tex.SetLOD(9), 0)
		equal(t, fmt.Sprint(c, " LOD"), tex.GetLOD(), lod)
	}
}

func TestPitchAndLevels(t *testing.T) {
	dev := newDevice(t, Config{})
	for format, pitch := range map[Format]int{FMT_L8: 8, FMT_R5G6B5: 12, FMT_R8G8B8: 16, FMT_A8R8G8B8: 20, FMT_DXT1: 16, FMT_DXT5: 32} {
		tex := must(dev.CreateTexture(5, 12, 0, 0, format, POOL_MANAGED))
		equal(t, fmt.Sprint("the pitch of ", format), must(tex.LockRect(0, nil, 0)).Pitch, pitch)
		equal(t, "the levels", tex.GetLevelCount(), 4)
		equal(t, "level 2", must(tex.GetLevelDesc(2)), SurfaceDesc{Format: format, Pool: POOL_MANAGED, Width: 1, Height: 3, Depth: 1})
		equal(t, "the container", must(tex.GetSurfaceLevel(1)).GetContainer(), BaseTexture(tex))
	}
	volume := must(dev.CreateVolumeTexture(3, 5, 7, 1, 0, FMT_L8, POOL_MANAGED))
	box := must(volume.LockBox(0, &Box{Left: 1, Top: 2, Front: 3, Right: 2, Bottom: 3, Back: 4}, 0))
	box.Bits[0] = 9
	ok(volume.UnlockBox(0))
	equal(t, "the pitches", [2]int{box.RowPitch, box.SlicePitch}, [2]int{4, 20})
	equal(t, "the texel", must(volume.LockBox(0, nil, LOCK_READONLY)).Bits[3*20+2*4+1], 9)
}

func TestLocksThroughBlocks(t *testing.T) {
	dev := newDevice(t, Config{})
	part := &Rect{1, 1, 3, 3}
	must(must(dev.CreateTexture(8, 8, 1, 0, FMT_DXT1, POOL_MANAGED)).LockRect(0, part, 0))
	dynamic := must(dev.CreateTexture(8, 8, 1, USAGE_DYNAMIC, FMT_DXT1, POOL_DEFAULT))
	fails(t, errorOf(dynamic.LockRect(0, part, 0)), ErrInvalidCall, "blocks")
	fails(t, errorOf(dynamic.LockRect(0, &Rect{0, 0, 4, 4}, LOCK_DISCARD)), ErrInvalidCall, "no rectangle")
	must(dynamic.LockRect(0, nil, LOCK_DISCARD))
}

func TestBufferLocks(t *testing.T) {
	dev := newDevice(t, Config{})
	b := must(dev.CreateIndexBuffer(10, USAGE_DYNAMIC, FMT_INDEX16, POOL_DEFAULT))
	equal(t, "the description", b.GetDesc(), BufferDesc{Format: FMT_INDEX16, Usage: USAGE_DYNAMIC, Size: 10})
	outer, inner := must(b.Lock(4, 0, LOCK_DISCARD|LOCK_NOOVERWRITE)), must(b.Lock(6, 2, 0))
	equal(t, "the capacities", [2]int{cap(outer), cap(inner)}, [2]int{6, 2})
	inner[0] = 7
	ok(b.Unlock(), b.Unlock(), b.Write(10, nil))
	equal(t, "the byte", must(b.Lock(0, 0, LOCK_READONLY))[6], 7)
}

func TestStrayIndexWritesDoNotReachDraws(t *testing.T) {
	dev := newDevice(t, Config{})
	b := indexBuffer(dev, 0, 1, 2)
	ok(dev.SetFVF(vertexFVF), dev.SetStreamSource(0, vertexBuffer(dev, cover(0xff00ff00)), 0, vertexSize), dev.SetIndices(b))
	stale := must(b.Lock(0, 0, 0))
	drawIt := func() error { return dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 1) }
	ok(b.Unlock(), drawIt(), dev.Clear(nil, CLEAR_TARGET, 0, 0, 0))
	stale[0] = 200
	ok(drawIt())
	equal(t, "the picture", centre(dev), 0xff00ff00)
	ok(b.Write(0, []byte{3, 0}))
	fails(t, drawIt(), ErrInvalidCall, "vertex 3")
}

func TestUPDrawsUnbindTheirBuffers(t *testing.T) {
	dev := newDevice(t, Config{})
	vertices, indices := vertexBuffer(dev, cover(0)), indexBuffer(dev, 0)
	ok(dev.SetStreamSource(0, vertices, 4, 8), dev.SetIndices(indices), draw(dev, 0))
	equal(t, "stream 0", streamOf(dev, 0), stream{})
	equal(t, "the indices", dev.GetIndices(), indices)
	ok(dev.SetStreamSource(0, vertices, 4, 8), dev.DrawIndexedPrimitiveUP(PT_POINTLIST, 0, 1, 1, []byte{0, 0}, FMT_INDEX16, cover(0), vertexSize))
	equal(t, "stream 0", streamOf(dev, 0), stream{})
	equal(t, "the indices", dev.GetIndices(), nil)
	ok(dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 1))
	equal(t, "the draws, less the one without indices", dev.Stats().Draws, 2)
}

// census counts what a renderer is told to destroy.
type census struct {
	driver.Driver
	destroyed int
}

func (c *census) DestroyTexture(t *driver.Texture) { c.destroyed++; c.Driver.DestroyTexture(t) }
func (c *census) DestroyBuffer(b *driver.Buffer)   { c.destroyed++; c.Driver.DestroyBuffer(b) }

func countDestruction(dev *Device) *census {
	core := driver.CoreOf(dev)
	c := &census{Driver: core.Driver}
	core.Driver = c
	return c
}

func TestBoundTextureOutlivesRelease(t *testing.T) {
	dev := newDevice(t, Config{})
	c := countDestruction(dev)
	tex := solidTexture(dev, 0xff336699)
	ok(dev.SetTexture(0, tex))
	tex.Release()
	tex.Release()
	ok(draw(dev, all))
	equal(t, "the picture", centre(dev), 0xff336699)

	block := must(dev.CreateStateBlock(SBT_ALL))
	ok(dev.SetTexture(0, (*Texture)(nil)))
	equal(t, "destroyed while a block holds it", c.destroyed, 0)
	block.Release()
	equal(t, "destroyed after that", c.destroyed, 1)
	fails(t, dev.SetTexture(0, tex), ErrInvalidCall, "released")
	fails(t, block.Apply(), ErrInvalidCall, "released")
}

func TestBoundBuffersAndTargetsOutliveRelease(t *testing.T) {
	dev := newDevice(t, Config{})
	c := countDestruction(dev)
	vertices, indices := vertexBuffer(dev, cover(0xff0000ff)), indexBuffer(dev, 0, 1, 2)
	target, depth := must(dev.CreateRenderTarget(8, 8, FMT_A8R8G8B8, 0, false)), must(dev.CreateDepthStencilSurface(8, 8, FMT_D16, 0))
	ok(dev.SetFVF(vertexFVF), dev.SetStreamSource(0, vertices, 0, vertexSize), dev.SetIndices(indices),
		dev.SetRenderTarget(0, target), dev.SetDepthStencilSurface(depth))
	target.AddRef()
	for _, r := range []interface{ Release() }{vertices, indices, target, depth, dev.GetBackBuffer()} {
		r.Release()
	}
	ok(dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 1))
	equal(t, "destroyed while bound", c.destroyed, 0)
	ok(dev.Reset(dev.Config()))
	equal(t, "destroyed: the buffers, the depth surface and the device's own two", c.destroyed, 5)
	equal(t, "the blue of the target that has a reference left", must(target.Image()).Pix[2], 255)
}

func TestNilAndZeroResources(t *testing.T) {
	for _, r := range []interface{ Release() }{
		(*Texture)(nil), (*CubeTexture)(nil), (*VolumeTexture)(nil), (*Surface)(nil), (*VertexBuffer)(nil), (*IndexBuffer)(nil),
		(*Query)(nil), (*StateBlock)(nil),
	} {
		r.Release()
	}
	tex, cube, volume, surface := new(Texture), new(CubeTexture), new(VolumeTexture), new(Surface)
	for _, r := range []interface {
		AddRef()
		Release()
	}{tex, cube, volume, surface, new(VertexBuffer), new(IndexBuffer), new(Query), new(StateBlock)} {
		r.AddRef()
		r.Release()
	}
	tex.GenerateMipSubLevels()
	equal(t, "the getters' sum", tex.SetLOD(1)+tex.GetLevelCount()+int(tex.GetType())+int(tex.GetAutoGenFilterType())+surface.GetDesc().Width, 0)
	equal(t, "the container", surface.GetContainer(), nil)
	for _, err := range []error{
		errorOf(tex.LockRect(0, nil, 0)), tex.UnlockRect(0), errorOf(tex.GetSurfaceLevel(0)), errorOf(tex.GetLevelDesc(0)),
		tex.SetAutoGenFilterType(TEXF_POINT), errorOf(cube.GetCubeMapSurface(0, 0)), errorOf(volume.LockBox(0, nil, 0)),
		errorOf(surface.LockRect(nil, 0)), surface.UnlockRect(), errorOf(surface.Image()), surface.ReadPixels(nil),
		errorOf(new(VertexBuffer).Lock(0, 0, 0)), new(IndexBuffer).Unlock(), new(Query).Issue(ISSUE_END), errorOf(new(Query).GetData()),
		new(StateBlock).Apply(),
	} {
		fails(t, err, ErrInvalidCall, "zero value")
	}
}

func TestUseAfterClose(t *testing.T) {
	dev := newDevice(t, Config{})
	tex, buffer, query := solidTexture(dev, 0), vertexBuffer(dev, cover(0)), must(dev.CreateQuery(QUERYTYPE_OCCLUSION))
	ok(query.Issue(ISSUE_BEGIN), dev.Close(), dev.Close(), dev.SetRenderState(RS_LIGHTING, FALSE))
	for _, err := range []error{
		draw(dev, 0), dev.Clear(nil, CLEAR_TARGET, 0, 0, 0), dev.Present(), dev.Finish(), dev.Resize(4, 4), dev.Reset(dev.Config()),
		errorOf(dev.Image()), dev.SetTexture(0, tex), errorOf(tex.LockRect(0, nil, 0)), buffer.Write(0, []byte{1}), query.Issue(ISSUE_END),
		errorOf(dev.CreateTexture(1, 1, 1, 0, FMT_L8, POOL_MANAGED)), errorOf(dev.CreateVertexBuffer(4, 0, 0, POOL_MANAGED)),
		errorOf(dev.CreateQuery(QUERYTYPE_EVENT)), errorOf(dev.CreateStateBlock(SBT_ALL)),
	} {
		fails(t, err, ErrInvalidCall, "closed")
	}
	tex.Release()
	query.Release()
}
