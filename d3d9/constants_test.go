package d3d9_test

import (
	"fmt"
	"math"
	"testing"

	. "github.com/cascade9/cascade9/d3d9"
	"github.com/go-gl/mathgl/mgl32"
)

// checkFile tries the ends of a file of registers.
func checkFile[T comparable](t *testing.T, size int, value T, set, get func(int, []T) error) {
	t.Helper()
	var zero T
	for _, start := range []int{-1, size - 1, size, size + 1, math.MaxInt, math.MinInt} {
		fails(t, set(start, []T{value, value}), ErrInvalidCall, fmt.Sprint(size))
		fails(t, get(start, make([]T, 2)), ErrInvalidCall)
	}
	got := []T{value, value}
	ok(set(size, nil), get(size-2, got))
	equal(t, "the last two after refused calls", [2]T(got), [2]T{})

	given := []T{value}
	ok(set(size-1, given))
	clear(given)
	ok(get(size-2, got))
	equal(t, "the last two", [2]T(got), [2]T{zero, value})
}

func TestSizesOfConstantFiles(t *testing.T) {
	for name, test := range map[string]struct {
		processing   CreateFlags
		software     bool
		floats, flow int
		capsFloats   int
	}{
		"hardware":          {CREATE_HARDWARE_VERTEXPROCESSING, false, 256, 16, 256},
		"software":          {CREATE_SOFTWARE_VERTEXPROCESSING, true, 8192, 2048, 8192},
		"mixed in hardware": {CREATE_MIXED_VERTEXPROCESSING, false, 8192, 2048, 256},
		"mixed in software": {CREATE_MIXED_VERTEXPROCESSING, true, 8192, 2048, 8192},
	} {
		t.Run(name, func(t *testing.T) {
			dev := newRetailDevice(t, Config{VertexProcessing: test.processing})
			ok(dev.SetSoftwareVertexProcessing(test.software))
			equal(t, "MaxVertexShaderConst", dev.GetDeviceCaps().MaxVertexShaderConst, test.capsFloats)
			floats, ints := mgl32.Vec4{1, -2, 3e30, 4}, [4]int32{1, -2, 300, 4}
			checkFile(t, test.floats, floats, dev.SetVertexShaderConstantF, dev.GetVertexShaderConstantF)
			checkFile(t, test.flow, ints, dev.SetVertexShaderConstantI, dev.GetVertexShaderConstantI)
			checkFile(t, test.flow, true, dev.SetVertexShaderConstantB, dev.GetVertexShaderConstantB)
			checkFile(t, 224, floats, dev.SetPixelShaderConstantF, dev.GetPixelShaderConstantF)
			checkFile(t, 16, ints, dev.SetPixelShaderConstantI, dev.GetPixelShaderConstantI)
			checkFile(t, 16, true, dev.SetPixelShaderConstantB, dev.GetPixelShaderConstantB)
		})
	}
}

func TestConstantsKeepTheirBits(t *testing.T) {
	dev := newDevice(t, Config{})
	got := make([]mgl32.Vec4, 1)
	for _, bits := range []uint32{0, 0x80000000, 0x7fc00001, 0x7fc00002} {
		ok(dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{math.Float32frombits(bits)}}), dev.GetPixelShaderConstantF(0, got))
		equal(t, "the bits", math.Float32bits(got[0][0]), bits)
	}
}

func TestADrawKeepsTheConstantsThatItHad(t *testing.T) {
	dev := newDevice(t, Config{})
	ok(dev.SetPixelShader(pixelShader(dev)), dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{0, 0, 1, 1}}), draw(dev, 0))
	ok(dev.SetPixelShaderConstantF(0, []mgl32.Vec4{{1, 0, 0, 1}}))
	equal(t, "the colour", centre(dev), 0xff0000ff)
}

// registers is one of each file.
type registers struct {
	floats [1]mgl32.Vec4
	ints   [1][4]int32
	bools  [1]bool
}

// shaderState is what came with shaders, by the blocks that hold it.
type shaderState struct {
	vertex struct {
		shader    *VertexShader
		registers registers
		frequency StreamFrequency
		segments  float32
		offset    DWORD
	}
	pixel struct {
		shader    *PixelShader
		registers registers
	}
	vertexTexture, displacement BaseTexture
}

// setShaderState makes all of it differ between an even n and the odd one after.
func setShaderState(dev *Device, vs *VertexShader, ps *PixelShader, n int) {
	floats, ints, bools := []mgl32.Vec4{{float32(n)}}, [][4]int32{{int32(n)}}, []bool{n%2 == 0}
	ok(dev.SetVertexShader(vs), dev.SetPixelShader(ps),
		dev.SetVertexShaderConstantF(8191, floats), dev.SetVertexShaderConstantI(2047, ints), dev.SetVertexShaderConstantB(2047, bools),
		dev.SetPixelShaderConstantF(223, floats), dev.SetPixelShaderConstantI(15, ints), dev.SetPixelShaderConstantB(15, bools),
		dev.SetStreamSourceFreq(15, StreamFrequency(n)), dev.SetNPatchMode(float32(n)),
		dev.SetSamplerState(DMAPSAMPLER, SAMP_DMAPOFFSET, DWORD(n)),
		dev.SetTexture(VERTEXTEXTURESAMPLER3, solidTexture(dev, 0)), dev.SetTexture(DMAPSAMPLER, solidTexture(dev, 0)))
}

func shaderStateOf(dev *Device) (s shaderState) {
	v, p := &s.vertex.registers, &s.pixel.registers
	ok(dev.GetVertexShaderConstantF(8191, v.floats[:]), dev.GetPixelShaderConstantF(223, p.floats[:]),
		dev.GetVertexShaderConstantI(2047, v.ints[:]), dev.GetPixelShaderConstantI(15, p.ints[:]),
		dev.GetVertexShaderConstantB(2047, v.bools[:]), dev.GetPixelShaderConstantB(15, p.bools[:]))
	s.vertex.shader, s.pixel.shader = dev.GetVertexShader(), dev.GetPixelShader()
	s.vertex.frequency, s.vertex.segments = must(dev.GetStreamSourceFreq(15)), dev.GetNPatchMode()
	s.vertex.offset = DWORD(must(dev.GetSamplerState(DMAPSAMPLER, SAMP_DMAPOFFSET)))
	s.vertexTexture, s.displacement = must(dev.GetTexture(VERTEXTEXTURESAMPLER3)), must(dev.GetTexture(DMAPSAMPLER))
	return s
}

func TestBlocksHoldTheirPartOfTheShaderState(t *testing.T) {
	for _, kind := range []StateBlockType{SBT_ALL, SBT_VERTEXSTATE, SBT_PIXELSTATE} {
		dev := newDevice(t, Config{})
		block := must(dev.CreateStateBlock(kind))
		for _, when := range []string{"as created", "as captured"} {
			saved := shaderStateOf(dev)
			setShaderState(dev, vertexShader(dev), pixelShader(dev), 3)
			want := shaderStateOf(dev)
			switch kind {
			case SBT_ALL:
				want = saved
			case SBT_VERTEXSTATE:
				want.vertex = saved.vertex
			case SBT_PIXELSTATE:
				want.pixel = saved.pixel
			}
			ok(block.Apply())
			equal(t, fmt.Sprint("the state after ", kind, " ", when), shaderStateOf(dev), want)
			setShaderState(dev, vertexShader(dev), pixelShader(dev), 2)
			ok(block.Capture())
		}
	}
}

func TestRecordedBlocksHoldShaderState(t *testing.T) {
	dev := newDevice(t, Config{})
	before, vs, ps := shaderStateOf(dev), vertexShader(dev), pixelShader(dev)
	ok(dev.BeginStateBlock())
	setShaderState(dev, vs, ps, 2)
	block := must(dev.EndStateBlock())
	equal(t, "the state after recording", shaderStateOf(dev), before)
	ok(block.Apply())
	got := shaderStateOf(dev)
	setShaderState(dev, vs, ps, 2)
	equal(t, "the vertex state", got.vertex, shaderStateOf(dev).vertex)
	equal(t, "the pixel state", got.pixel, shaderStateOf(dev).pixel)
}

func TestRecordedBlocksHoldSingleRegisters(t *testing.T) {
	dev := newDevice(t, Config{})
	fill := func(x float32) { ok(dev.SetVertexShaderConstantF(0, []mgl32.Vec4{{x}, {x}, {x}})) }
	ok(dev.BeginStateBlock(), dev.SetVertexShaderConstantF(1, []mgl32.Vec4{{1}}))
	fails(t, dev.SetVertexShaderConstantF(2, make([]mgl32.Vec4, 8191)), ErrInvalidCall)
	block := must(dev.EndStateBlock())
	for _, saved := range []float32{1, 5} {
		var got [3]mgl32.Vec4
		fill(9)
		ok(block.Apply(), dev.GetVertexShaderConstantF(0, got[:]))
		equal(t, "the registers", got, [3]mgl32.Vec4{{9}, {saved}, {9}})
		fill(5)
		ok(block.Capture())
	}
}
