package ref

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/go-gl/mathgl/mgl32"
)

// newDevice makes a device whose every error fails the test.
func newDevice(t *testing.T, config d3d9.Config) *d3d9.Device {
	config.OnError = func(err error) { t.Fatal(err) }
	dev, _ := d3d9.CreateDevice(Renderer(), config)
	t.Cleanup(func() { dev.Close() })
	return dev
}

func pixelsOf(dev *d3d9.Device) []byte {
	picture, _ := dev.Image()
	return picture.Pix
}

func fillTexture(tex *d3d9.Texture, texels []d3d9.Color) {
	locked, _ := tex.LockRect(0, nil, 0)
	copy(locked.Bits, d3d9.Bytes(texels))
	tex.UnlockRect(0)
}

// busyScene has thousands of lit, textured, fogged and blended triangles, lines and points, so
// that any change of order shows.
func busyScene(t *testing.T, samples d3d9.MultisampleType) []byte {
	dev := newDevice(t, d3d9.Config{Width: 150, Height: 131, MultiSample: samples})
	random := rand.New(rand.NewPCG(3, 4))
	texels := make([]d3d9.Color, 32*32)
	for i := range texels {
		texels[i] = d3d9.Color(random.Uint32())
	}
	tex, _ := dev.CreateTexture(32, 32, 0, d3d9.USAGE_AUTOGENMIPMAP, d3d9.FMT_A8R8G8B8, d3d9.POOL_MANAGED)
	fillTexture(tex, texels)
	dev.SetTexture(0, tex)
	dev.SetSamplerState(0, d3d9.SAMP_MINFILTER, d3d9.TEXF_LINEAR)
	dev.SetSamplerState(0, d3d9.SAMP_MIPFILTER, d3d9.TEXF_LINEAR)
	dev.SetMaterial(d3d9.Material{Diffuse: d3d9.ColorValue{R: 1, G: 1, B: 1, A: 1}})
	dev.LightEnable(0, true)
	for state, value := range map[d3d9.RenderState]d3d9.Value{
		d3d9.RS_ALPHABLENDENABLE: d3d9.TRUE, d3d9.RS_SRCBLEND: d3d9.BLEND_BOTHSRCALPHA, d3d9.RS_ZFUNC: d3d9.CMP_NOTEQUAL,
		d3d9.RS_FOGENABLE: d3d9.TRUE, d3d9.RS_FOGTABLEMODE: d3d9.FOG_EXP,
	} {
		dev.SetRenderState(state, value)
	}
	const floats = 8 // a position, a normal and coordinates
	vertices := make([]float32, 3000*floats)
	var centre mgl32.Vec2
	for i := range vertices {
		if i%(3*floats) == 0 {
			centre = mgl32.Vec2{2*random.Float32() - 1, 2*random.Float32() - 1}
		}
		if vertices[i] = 2*random.Float32() - 1; i%floats < 2 {
			vertices[i] = centre[i%floats] + vertices[i]/3
		}
	}
	dev.SetFVF(d3d9.FVF_XYZ | d3d9.FVF_NORMAL | d3d9.FVF_TEX1)
	for _, primitive := range []d3d9.PrimitiveType{d3d9.PT_TRIANGLELIST, d3d9.PT_LINELIST, d3d9.PT_POINTLIST} {
		dev.DrawPrimitiveUP(primitive, 1000, d3d9.Bytes(vertices), 4*floats)
	}
	return pixelsOf(dev)
}

func TestSameBytesOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, samples := range []d3d9.MultisampleType{d3d9.MULTISAMPLE_NONE, d3d9.MULTISAMPLE_4_SAMPLES} {
		runtime.GOMAXPROCS(1)
		want := busyScene(t, samples)
		if bytes.Count(want, []byte{0}) > len(want)/2 {
			t.Fatal("the scene is mostly empty")
		}
		for _, cores := range []int{2, 7} {
			if runtime.GOMAXPROCS(cores); !bytes.Equal(busyScene(t, samples), want) {
				t.Errorf("with %v, %d cores draw another picture than 1", samples, cores)
			}
		}
	}
}

// A jittered grid that reaches past the target is added to it: every sample must get one layer.
func TestSharedEdgesAreDrawnOnce(t *testing.T) {
	const size, cells, cell, layer = 48, 8, 8, 64
	type vertex struct{ X, Y, Z, RHW float32 }
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 40 {
		dev := newDevice(t, d3d9.Config{Width: size, Height: size, MultiSample: [...]d3d9.MultisampleType{0, 2, 4, 8}[round%4]})
		steps := [...]int{1, 2, 16, 256, 1000}[round%5] // coarse ones put edges and corners on samples
		place := func(n int) float32 { return float32((n-1)*cell) + float32(random.IntN(3*steps))/float32(steps) }
		var vertices []vertex
		var indices []uint16
		for i := range uint16((cells + 1) * (cells + 1)) {
			x, y := int(i%(cells+1)), int(i/(cells+1))
			vertices = append(vertices, vertex{place(x), place(y), 0.5, 0.5 + random.Float32()})
			if below := i + cells + 1; x < cells && y < cells {
				indices = append(indices, [...][]uint16{{i, i + 1, below, i + 1, below, below + 1}, {i, i + 1, below + 1, i, below, below + 1}}[random.IntN(2)]...)
			}
		}
		for state, value := range map[d3d9.RenderState]d3d9.Value{
			d3d9.RS_CULLMODE: d3d9.CULL_NONE, d3d9.RS_ZENABLE: d3d9.FALSE, d3d9.RS_ALPHABLENDENABLE: d3d9.TRUE, d3d9.RS_DESTBLEND: d3d9.BLEND_ONE,
			d3d9.RS_SRCBLEND: d3d9.BLEND_BLENDFACTOR, d3d9.RS_BLENDFACTOR: d3d9.ARGB(layer, layer, layer, layer),
		} {
			dev.SetRenderState(state, value)
		}
		dev.SetFVF(d3d9.FVF_XYZRHW)
		dev.DrawIndexedPrimitiveUP(d3d9.PT_TRIANGLELIST, 0, len(vertices), len(indices)/3, d3d9.Bytes(indices), d3d9.FMT_INDEX16, d3d9.Bytes(vertices), 16)
		for i, level := range pixelsOf(dev) {
			if level != layer {
				t.Fatalf("round %d: pixel %d,%d has %v layers", round, i/4%size, i/4/size, float32(level)/layer)
			}
		}
	}
}

func drawPoint(dev *d3d9.Device, x int) {
	dev.SetFVF(d3d9.FVF_XYZRHW)
	dev.DrawPrimitiveUP(d3d9.PT_POINTLIST, 1, d3d9.Bytes([]float32{float32(x), 0, 0, 1}), 16)
}

// Decoding the second stage's texture runs the queue after the first's has been handed out.
func TestQueuedDrawsKeepTheTexelsOfEveryStage(t *testing.T) {
	dev := newDevice(t, d3d9.Config{Width: 3, Height: 1})
	var textures [2]*d3d9.Texture
	for stage := range textures {
		textures[stage], _ = dev.CreateTexture(1, 1, 1, 0, d3d9.FMT_X8R8G8B8, d3d9.POOL_MANAGED)
		dev.SetTexture(stage, textures[stage])
	}
	dev.SetTextureStageState(1, d3d9.TSS_COLOROP, d3d9.TOP_ADD)
	drawPoint(dev, 0)
	fillTexture(textures[1], []d3d9.Color{0x000007})
	drawPoint(dev, 1)
	fillTexture(textures[0], []d3d9.Color{0x090000})
	drawPoint(dev, 2)
	if got, want := pixelsOf(dev), []byte{0, 0, 0, 255, 0, 0, 7, 255, 9, 0, 7, 255}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQueuedDrawsKeepTheVerticesOfAStaticBuffer(t *testing.T) {
	type point struct {
		x, y, z, rhw float32
		color        d3d9.Color
	}
	const fvf, stride = d3d9.FVF_XYZRHW | d3d9.FVF_DIFFUSE, 20
	dev := newDevice(t, d3d9.Config{Width: 3, Height: 1})
	buffer, _ := dev.CreateVertexBuffer(stride, 0, fvf, d3d9.POOL_MANAGED)
	dev.SetFVF(fvf)
	dev.SetStreamSource(0, buffer, 0, stride)
	for frame := range byte(2) {
		for x := range byte(3) {
			buffer.Write(0, d3d9.Bytes([]point{{float32(x), 0, 0, 1, d3d9.XRGB(frame, x, 0)}}))
			dev.DrawPrimitive(d3d9.PT_POINTLIST, 0, 1)
		}
		if got, want := pixelsOf(dev), []byte{frame, 0, 0, 255, frame, 1, 0, 255, frame, 2, 0, 255}; !bytes.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestTextureThatComesBackHasItsNewTexelsAndLevel(t *testing.T) {
	dev := newDevice(t, d3d9.Config{Width: 5, Height: 1})
	other, _ := dev.CreateTexture(1, 1, 1, 0, d3d9.FMT_X8R8G8B8, d3d9.POOL_MANAGED)
	tex, _ := dev.CreateTexture(2, 1, 2, 0, d3d9.FMT_X8R8G8B8, d3d9.POOL_MANAGED)
	fillTexture(tex, []d3d9.Color{5, 5})
	for x, change := range []func(){
		func() { dev.SetTexture(0, other) },
		func() { dev.SetTexture(0, tex) },
		func() { tex.SetLOD(1) },
		func() { tex.SetLOD(0) },
		func() { fillTexture(tex, []d3d9.Color{9, 9}) },
	} {
		change()
		drawPoint(dev, x)
	}
	pixels := pixelsOf(dev)
	for x, want := range []byte{0, 5, 0, 5, 9} {
		if blue := pixels[4*x+2]; blue != want {
			t.Errorf("pixel %d has %d, want %d", x, blue, want)
		}
	}
}

// Other cores are still at work on the draw's vertices when ProcessVertices is called.
func TestProcessVerticesAfterALargeDraw(t *testing.T) {
	const points, stride = 20 * primitivesPerChunk, 12
	dev := newDevice(t, d3d9.Config{Width: 2, Height: 2})
	from, _ := dev.CreateVertexBuffer(points*stride, 0, d3d9.FVF_XYZ, d3d9.POOL_MANAGED)
	to, _ := dev.CreateVertexBuffer(16, 0, d3d9.FVF_XYZRHW, d3d9.POOL_SYSTEMMEM)
	dev.SetFVF(d3d9.FVF_XYZ)
	dev.SetStreamSource(0, from, 0, stride)
	dev.SetRenderStateBool(d3d9.RS_LIGHTING, false)
	dev.DrawPrimitive(d3d9.PT_POINTLIST, 0, points)
	dev.ProcessVertices(0, 0, 1, to, 0)
	got, _ := to.Lock(0, 0, d3d9.LOCK_READONLY)
	if want := d3d9.Bytes([]float32{1, 1, 0, 1}); !bytes.Equal(got, want) {
		t.Errorf("the origin became %v, want %v", got, want)
	}
	if centre := pixelsOf(dev)[12:]; !bytes.Equal(centre, []byte{255, 255, 255, 255}) {
		t.Errorf("the points are %v, want white", centre)
	}
}

func TestSmallDrawsDoNotAllocate(t *testing.T) {
	dev := newDevice(t, d3d9.Config{Width: 8, Height: 8})
	frame := func() {
		for i := range 100 {
			dev.SetRenderState(d3d9.RS_TEXTUREFACTOR, d3d9.Color(i))
			drawPoint(dev, i%8)
		}
		dev.Present()
	}
	if n := testing.AllocsPerRun(5, frame); n > 1 { // for handing the frame to the cores
		t.Errorf("100 draws allocate %v times", n)
	}
}

func TestHugeTargetsAreRefused(t *testing.T) {
	_, err := d3d9.CreateDevice(Renderer(), d3d9.Config{Width: 8192, Height: 8192, Format: d3d9.FMT_R5G6B5, MultiSample: d3d9.MULTISAMPLE_8_SAMPLES})
	if !errors.Is(err, d3d9.ErrOutOfVideoMemory) {
		t.Errorf("got %v", err)
	}
}

func TestSameBytesWithoutAssembly(t *testing.T) {
	defer func(accelerated bool) { lanes.Accelerated = accelerated }(lanes.Accelerated)
	for _, samples := range []d3d9.MultisampleType{d3d9.MULTISAMPLE_NONE, d3d9.MULTISAMPLE_4_SAMPLES} {
		accelerated := lanes.Accelerated
		want := busyScene(t, samples)
		lanes.Accelerated = false
		if !bytes.Equal(busyScene(t, samples), want) {
			t.Errorf("with %v, plain Go draws another picture than assembly", samples)
		}
		lanes.Accelerated = accelerated
	}
}

// The compiler fuses wherever it may on arm64, so its assembly shows each unguarded product.
func TestNoFusedMultiplyAdd(t *testing.T) {
	shared := []string{"..", "../../internal/matrix", "../../internal/driver", "../../internal/pixel", "../../internal/tessellate"}
	build := exec.Command("go", append([]string{"build", "-gcflags=-S", "./..."}, shared...)...)
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	if err != nil || !regexp.MustCompile(`\sFMULS\s`).Match(assembly) {
		t.Fatalf("got no assembly: %v\n%.500s", err, assembly)
	}
	for _, fused := range regexp.MustCompile(`\(\S+\)\tFN?M(ADD|SUB)[SD]\t`).FindAll(assembly, -1) {
		t.Errorf("%s", fused)
	}
}
