package d3d9_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"unsafe"

	"github.com/cascade9/cascade9/caps"
	. "github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

func filled(dev *Device, size int, usage Usage, format Format, pool Pool, c Color) *Texture {
	tex := must(dev.CreateTexture(size, size, 1, usage, format, pool))
	paint(tex, nil, 0, c)
	return tex
}

func paint(tex *Texture, rect *Rect, flags LockFlags, c Color) {
	desc := must(tex.GetLevelDesc(0))
	area := Rect{0, 0, desc.Width, desc.Height}
	if rect != nil {
		area = *rect
	}
	locked := must(tex.LockRect(0, rect, flags))
	for y := range area.Bottom - area.Top {
		copy(locked.Bits[y*locked.Pitch:], bytes.Repeat(Bytes([]Color{c}), area.Right-area.Left))
	}
	ok(tex.UnlockRect(0))
}

func texelOf(s *Surface, x, y int) Color {
	c := must(s.Image()).NRGBAAt(x, y)
	return ARGB(c.A, c.R, c.G, c.B)
}

// Each of these sets a device up, and returns a call that Windows lets pass.
var mistakes = map[string]func(dev *Device) func() error{
	"unknown render state": func(dev *Device) func() error { return func() error { return dev.SetRenderState(47, DWORD(1)) } },
	"unknown sampler":      func(dev *Device) func() error { return func() error { return dev.SetTexture(16, nil) } },
	"stage 8": func(dev *Device) func() error {
		return func() error { return dev.SetTextureStageState(8, TSS_COLOROP, TOP_DISABLE) }
	},
	"a constant of another enum": func(dev *Device) func() error {
		return func() error { return dev.SetTextureStageState(0, TSS_ALPHAOP, TA_TEXTURE) }
	},
	"clip plane 6": func(dev *Device) func() error { return func() error { return dev.SetClipPlane(6, mgl32.Vec4{}) } },
	"depth range": func(dev *Device) func() error {
		return func() error { return dev.SetViewport(Viewport{0, 0, 8, 8, 0, 9}) }
	},
	"second unlock": func(dev *Device) func() error {
		tex := solidTexture(dev, 0)
		return func() error { return tex.UnlockRect(0) }
	},
	"vertices past the end": func(dev *Device) func() error {
		ok(dev.SetFVF(vertexFVF), dev.SetStreamSource(0, vertexBuffer(dev, cover(0)), 0, vertexSize))
		return func() error { return dev.DrawPrimitive(PT_TRIANGLELIST, 0, 3) }
	},
	"indices past the end": func(dev *Device) func() error {
		ok(dev.SetFVF(vertexFVF), dev.SetStreamSource(0, vertexBuffer(dev, cover(0)), 0, vertexSize), dev.SetIndices(indexBuffer(dev, 0, 1, 2)))
		return func() error { return dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 3) }
	},
	"an open query": func(dev *Device) func() error {
		q := must(dev.CreateQuery(QUERYTYPE_OCCLUSION))
		ok(q.Issue(ISSUE_BEGIN))
		return func() error { return errorOf(q.GetData()) }
	},
	"reading the target": func(dev *Device) func() error {
		tex := must(dev.CreateTexture(8, 8, 1, USAGE_RENDERTARGET, FMT_A8R8G8B8, POOL_DEFAULT))
		ok(dev.SetRenderTarget(0, must(tex.GetSurfaceLevel(0))), dev.SetTexture(0, tex))
		return func() error { return draw(dev, 0) }
	},
}

func TestAMistakeWarnsOnceInTheWordsOfAStrictDevice(t *testing.T) {
	for name, prepare := range mistakes {
		refusal := prepare(newDevice(t, Config{}))()
		fails(t, refusal, ErrInvalidCall)

		var warnings []string
		call := prepare(newRetailDevice(t, Config{OnWarning: func(w Warning) {
			if w.Kind == WarnTolerated {
				warnings = append(warnings, w.Message)
			}
		}}))
		ok(call(), call())
		if len(warnings) != 1 || refusal == nil || !strings.HasPrefix(refusal.Error(), warnings[0]) {
			t.Errorf("%s: the warnings are %q, and the refusal is %v", name, warnings, refusal)
		}
	}
}

func TestWarningsGoToTheLogWithoutAHook(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	dev := newRetailDevice(t, Config{})
	ok(dev.SetRenderState(47, DWORD(1)), dev.SetTextureStageState(0, TSS_COLOROP, TOP_SELECTARG2), draw(dev, 0), draw(dev, 0))
	equal(t, "the lines logged", strings.Count(log.String(), "\n"), 2)
}

func TestARepeatedMistakeAllocatesNothing(t *testing.T) {
	dev := newRetailDevice(t, Config{OnWarning: func(Warning) {}})
	allocations := testing.AllocsPerRun(10, func() {
		dev.SetRenderState(300, DWORD(1))
		dev.SetTextureStageState(9, TSS_COLOROP, TOP_DISABLE)
		dev.SetViewport(Viewport{0, 0, 8, 8, 0, 9})
	})
	equal(t, "the allocations", allocations, 0)
}

func TestAValueOutsideItsEnumReadsBackAndDrawsSafely(t *testing.T) {
	dev := newRetailDevice(t, Config{OnWarning: func(Warning) {}})
	ok(dev.SetRenderState(RS_ALPHABLENDENABLE, TRUE), dev.SetRenderState(RS_SRCBLEND, DWORD(99)), dev.SetRenderState(RS_CULLMODE, DWORD(0)))
	block := must(dev.CreateStateBlock(SBT_ALL))
	ok(dev.SetRenderState(RS_SRCBLEND, BLEND_ONE))
	equal(t, "the valid value", must(dev.GetRenderState(RS_SRCBLEND)), DWORD(BLEND_ONE))
	ok(block.Apply(), draw(dev, 0xff102030))
	equal(t, "the value", must(dev.GetRenderState(RS_SRCBLEND)), 99)
	equal(t, "the picture", centre(dev), 0xff102030)
}

func TestADrawPastTheEndKeepsItsWholePrimitives(t *testing.T) {
	for name, indices := range map[string][]uint32{"just past": {0, 1, 2, 3, 4, 5}, "far past": {0, 1, 2, 1 << 31, 0xffffffff, 0}} {
		dev := newRetailDevice(t, Config{OnWarning: func(Warning) {}})
		b := must(dev.CreateIndexBuffer(4*len(indices), 0, FMT_INDEX32, POOL_MANAGED))
		ok(b.Write(0, Bytes(indices)), dev.SetIndices(b), dev.SetFVF(vertexFVF))
		ok(dev.SetStreamSource(0, vertexBuffer(dev, cover(0xff405060)), 0, vertexSize))
		ok(dev.DrawIndexedPrimitive(PT_TRIANGLELIST, 0, 0, 3, 0, 2))
		equal(t, name, centre(dev), 0xff405060)
	}
}

func TestADrawThatReadsItsTargetSeesWhatWasThereBefore(t *testing.T) {
	dev := newRetailDevice(t, Config{OnWarning: func(Warning) {}})
	tex := must(dev.CreateTexture(8, 8, 1, USAGE_RENDERTARGET, FMT_A8R8G8B8, POOL_DEFAULT))
	target := must(tex.GetSurfaceLevel(0))
	ok(dev.ColorFill(target, nil, 0xff101010), dev.SetRenderTarget(0, target), dev.SetTexture(0, tex))
	ok(dev.SetTextureStageState(0, TSS_COLOROP, TOP_ADD), draw(dev, 0x010203), draw(dev, 0x010203))
	equal(t, "the sum", texelOf(target, 4, 4), 0xff121416)
}

func TestLevelsAndFacesFollowOneAnother(t *testing.T) {
	dev := newDevice(t, Config{})
	cube := must(dev.CreateCubeTexture(2, 2, 0, FMT_A8R8G8B8, POOL_MANAGED))
	var texels []Color
	for face := range Color(6) {
		texels = append(texels, face, face, face, face, face+0x100)
	}
	equal(t, "the bytes taken", copy(must(cube.LockRect(0, 0, nil, 0)).Bits, Bytes(texels)), 4*len(texels))
	ok(cube.UnlockRect(0, 0))
	equal(t, "the last level of the last face", texelOf(must(cube.GetCubeMapSurface(5, 1)), 0, 0), 0x105)

	tex := must(dev.CreateTexture(2, 2, 2, 0, FMT_A8R8G8B8, POOL_MANAGED))
	tex.SetLOD(1)
	ok(dev.SetTexture(0, tex), draw(dev, 0xffffffff))
	copy(must(tex.LockRect(0, nil, 0)).Bits, Bytes([]Color{0, 0, 0, 0, 0xff123456}))
	ok(tex.UnlockRect(0), draw(dev, 0xffffffff))
	equal(t, "the level that was written through level 0", centre(dev), 0xff123456)
}

func TestUpdateTextureCopiesDirtyRegions(t *testing.T) {
	dev := newDevice(t, Config{})
	src := filled(dev, 8, 0, FMT_A8R8G8B8, POOL_SYSTEMMEM, 1)
	dst := must(dev.CreateTexture(8, 8, 1, 0, FMT_A8R8G8B8, POOL_DEFAULT))
	corners := func() [2]Color {
		ok(dev.UpdateTexture(src, dst))
		level := must(dst.GetSurfaceLevel(0))
		return [2]Color{texelOf(level, 0, 0), texelOf(level, 7, 7)}
	}
	equal(t, "a new texture", corners(), [2]Color{1, 1})
	paint(src, nil, LOCK_NO_DIRTY_UPDATE, 2)
	equal(t, "a write that marks nothing", corners(), [2]Color{1, 1})
	ok(src.AddDirtyRect(&Rect{4, 4, 8, 8}))
	equal(t, "an added rectangle", corners(), [2]Color{1, 2})
	paint(src, &Rect{0, 0, 1, 1}, 0, 3)
	equal(t, "a locked rectangle", corners(), [2]Color{3, 2})
	fails(t, src.AddDirtyRect(&Rect{4, 4, 9, 8}), ErrInvalidCall, "AddDirtyRect", "not inside")
}

func TestTheFrontBufferIsWhatWasPresented(t *testing.T) {
	for name, next := range map[string]func(*Device) error{
		"nothing":         func(*Device) error { return nil },
		"a clear":         func(dev *Device) error { return dev.Clear(nil, CLEAR_TARGET, 0x000000ff, 1, 0) },
		"a partial clear": func(dev *Device) error { return dev.Clear([]Rect{{2, 2, 6, 6}}, CLEAR_TARGET, 0x000000ff, 1, 0) },
		"a draw":          func(dev *Device) error { return draw(dev, 0x000000ff) },
	} {
		dev := newDevice(t, Config{})
		shot := must(dev.CreateOffscreenPlainSurface(8, 8, FMT_A8R8G8B8, POOL_SYSTEMMEM))
		for _, c := range []Color{0x40ff0000, 0x4000ff00} {
			ok(draw(dev, c), dev.Present(), next(dev), dev.GetFrontBufferData(shot))
			equal(t, "the front buffer after "+name, texelOf(shot, 4, 4), c|0xff000000)
		}
		if name != "nothing" {
			equal(t, "the back buffer after "+name, centre(dev), 0x000000ff)
		}
	}
}

func TestQuirksOfWindows(t *testing.T) {
	dev := newDevice(t, Config{})
	for size := 1; size < 100; size++ {
		data := must(must(dev.CreateVertexBuffer(size, 0, 0, POOL_MANAGED)).Lock(0, 0, 0))
		equal(t, "a lock's alignment", uintptr(unsafe.Pointer(&data[0]))%16, 0)
	}

	b := vertexBuffer(dev, cover(0))
	ok(dev.SetStreamSource(0, b, 4, 28), dev.SetStreamSource(0, nil, 0, 0))
	equal(t, "a stream without its buffer", streamOf(dev, 0), stream{nil, 4, 28})

	ok(dev.SetStreamSource(0, b, 0, 28))
	fails(t, dev.DrawPrimitiveUP(PT_TRIANGLELIST, 1, cover(0), vertexSize), ErrInvalidCall, "declaration")
	equal(t, "stream 0 after a failed UP draw", streamOf(dev, 0), stream{})

	ok(dev.SetVertexDeclaration(must(dev.CreateVertexDeclaration(FVF_XYZRHW.Elements()))))
	equal(t, "the FVF of a lone position", dev.GetFVF(), FVF_XYZRHW)
	equal(t, "a query that was never issued", must(must(dev.CreateQuery(QUERYTYPE_OCCLUSION)).GetData()), 0xdddddddd)
	ok(dev.CheckDeviceFormatConversion(FMT_YUY2, FMT_X8R8G8B8))
	fails(t, dev.CheckDeviceFormatConversion(FMT_DXT1, FMT_X8R8G8B8), ErrNotAvailable)
}

func TestResetKeepsTheHardwareAndTheRuntime(t *testing.T) {
	failures := 0
	dev := newDevice(t, Config{Profile: caps.OneTexture, OnError: func(error) { failures++ }})
	ok(dev.Reset(Config{Width: 4, Height: 4}))
	equal(t, "the textures", dev.GetDeviceCaps().MaxSimultaneousTextures, 1)
	fails(t, dev.SetRenderState(47, DWORD(0)), ErrInvalidCall)
	equal(t, "the failures seen", failures, 1)
	ok(dev.Reset(Config{Width: 4, Height: 4, Profile: caps.Full}))
	equal(t, "the textures of the full profile", dev.GetDeviceCaps().MaxSimultaneousTextures, 8)
}

// spy counts the bytes of the vertices that reach the renderer.
type spy struct {
	driver.Driver
	bytes int
}

func (s *spy) Draw(state *driver.State, d *driver.Draw) {
	s.bytes += len(d.Streams[0].Buffer.Data)
	s.Driver.Draw(state, d)
}

func TestAnIndexedUPDrawCopiesOnlyItsVertices(t *testing.T) {
	dev := newDevice(t, Config{})
	seen := &spy{Driver: driver.CoreOf(dev).Driver}
	driver.CoreOf(dev).Driver = seen
	level := append(make([]byte, 1000*vertexSize), cover(0xff708090)...)
	ok(dev.SetFVF(vertexFVF))
	ok(dev.DrawIndexedPrimitiveUP(PT_TRIANGLELIST, 1000, 3, 1, Bytes([]uint16{1000, 1001, 1002}), FMT_INDEX16, level, vertexSize))
	equal(t, "the bytes copied", seen.bytes, 3*vertexSize)
	equal(t, "the picture", centre(dev), 0xff708090)
}

func TestUpdateTextureOfAnotherFormat(t *testing.T) {
	dev := newRetailDevice(t, Config{})
	source := must(dev.CreateTexture(4, 1, 1, 0, FMT_X8R8G8B8, POOL_SYSTEMMEM))
	null := must(dev.CreateTexture(4, 1, 1, USAGE_RENDERTARGET, FMT_NULL, POOL_DEFAULT))
	fails(t, dev.UpdateTexture(source, null), ErrInvalidCall)

	video := must(dev.CreateTexture(4, 1, 1, USAGE_DYNAMIC, FMT_YUY2, POOL_DEFAULT))
	ok(dev.UpdateTexture(source, video))
	copy(must(source.LockRect(0, &Rect{1, 0, 2, 1}, 0)).Bits, Bytes([]Color{0xffffffff}))
	ok(source.UnlockRect(0))
	ok(dev.UpdateTexture(source, video))
	got := [8]byte(must(video.LockRect(0, nil, LOCK_READONLY)).Bits)
	equal(t, "the video, white in its second texel", got, [8]byte{16, 128, 235, 128, 16, 128, 16, 128})
}
