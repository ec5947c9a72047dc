package devicetest

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
)

// A caller reads bytes as a sequence of calls. It finds the methods by reflection, so that a new
// one is tried without a change here.
type caller struct {
	t       *testing.T
	input   []byte
	dev     *d3d9.Device
	objects []reflect.Value // whatever any call has returned, whether or not it is still alive
	lent    [][]byte        // the memory of every lock, written to long after it ends
	history []string
	failed  int
}

// choose returns a number below n.
func (c *caller) choose(n int) int {
	if len(c.input) == 0 {
		return 0
	}
	b := c.input[0]
	c.input = c.input[1:]
	return int(b) % n
}

func pick[T any](c *caller, options ...T) T { return options[c.choose(len(options))] }

func (c *caller) fail(problem any) {
	c.t.Fatalf("%v\nafter\n%s", problem, strings.Join(c.history[max(0, len(c.history)-40):], "\n"))
}

// call makes a call with the arguments that are given, and invents the rest.
func (c *caller) call(receiver any, name string, given ...any) {
	method := reflect.ValueOf(receiver).MethodByName(name)
	args := make([]reflect.Value, method.Type().NumIn())
	var text []string
	for i := range args {
		if i < len(given) {
			args[i] = reflect.ValueOf(given[i]).Convert(method.Type().In(i))
		} else {
			args[i] = c.invent(method.Type().In(i))
		}
		text = append(text, describe(args[i]))
	}
	c.history = append(c.history, fmt.Sprintf("%s.%s(%s)", describe(reflect.ValueOf(receiver)), name, strings.Join(text, ", ")))
	for _, result := range method.Call(args) {
		c.keep(result.Interface())
	}
}

func describe(v reflect.Value) string {
	switch {
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return fmt.Sprintf("%v of %d", v.Type(), v.Len())
	case v.Kind() == reflect.Pointer && v.NumMethod() > 0 && v.Type().Elem().PkgPath() != "image":
		return fmt.Sprintf("%v@%x", v.Type(), v.Pointer())
	}
	return fmt.Sprintf("%.80s", fmt.Sprint(v))
}

func (c *caller) keep(result any) {
	switch result := result.(type) {
	case error:
		var code d3d9.Code
		if !errors.As(result, &code) || code == d3d9.ErrDriverInternalError || code == d3d9.ErrDeviceLost || strings.Contains(result.Error(), "%!") {
			c.fail(result)
		}
		c.history[len(c.history)-1] += " failed"
		c.failed++
	case d3d9.LockedRect:
		c.keep(result.Bits)
	case d3d9.LockedBox:
		c.keep(result.Bits)
	case []byte:
		c.lent = append(c.lent, result)
		copy(result, c.data())
	case interface{ Release() }, *d3d9.VertexDeclaration:
		if v := reflect.ValueOf(result); !v.IsNil() {
			c.objects = append(c.objects, v)
		}
	}
}

// stock makes one of everything, so that calls have something to work on from the start.
func (c *caller) stock(dev *d3d9.Device) {
	const argb = d3d9.FMT_A8R8G8B8
	c.call(dev, "GetBackBuffer")
	c.call(dev, "GetDepthStencilSurface")
	c.call(dev, "CreateVertexBuffer", 4096, pick(c, 0, d3d9.USAGE_DYNAMIC), vertexFVF, d3d9.POOL_DEFAULT)
	c.call(dev, "CreateIndexBuffer", 256, pick(c, 0, d3d9.USAGE_DYNAMIC), pick(c, d3d9.FMT_INDEX16, d3d9.FMT_INDEX32), d3d9.POOL_DEFAULT)
	c.call(dev, "CreateTexture", 8, 8, 0, pick(c, 0, d3d9.USAGE_AUTOGENMIPMAP)|d3d9.USAGE_RENDERTARGET, argb, d3d9.POOL_DEFAULT)
	c.call(c.objects[len(c.objects)-1].Interface(), "GetSurfaceLevel", 0)
	c.call(dev, "CreateTexture", 8, 8, 0, 0, argb, d3d9.POOL_SYSTEMMEM)
	c.call(dev, "CreateOffscreenPlainSurface", 8, 8, argb, d3d9.POOL_SYSTEMMEM)
	c.call(dev, "CreateQuery", d3d9.QUERYTYPE_OCCLUSION)
	c.call(dev, "CreateStateBlock", d3d9.SBT_ALL)
	c.call(dev, "CreateVertexDeclaration", vertexFVF.Elements())
	c.call(dev, "CreateVertexShader", c.shader(vertexVersions...))
	c.call(dev, "CreatePixelShader", c.shader(pixelVersions...))
}

// step makes any call of any object or, since few of those get far, one that is likely to be valid.
func (c *caller) step() {
	dev, small := c.dev, func() int { return 1 + c.choose(9) }
	format := func() reflect.Value { return c.invent(reflect.TypeFor[d3d9.Format]()) }
	usage := func() d3d9.Usage {
		return pick(c, 0, d3d9.USAGE_DYNAMIC, d3d9.USAGE_RENDERTARGET) | pick(c, 0, 0, d3d9.USAGE_AUTOGENMIPMAP)
	}
	primitive := func() int { return 1 + c.choose(6) }
	switch c.choose(26) {
	case 0, 1, 2, 3, 4, 5:
		c.callAny(dev)
	case 6, 7, 8, 9:
		c.callAny(pick(c, c.objects...).Interface())
	case 10, 11, 12, 13:
		c.call(dev, "SetRenderState")
	case 14:
		c.call(dev, "SetTextureStageState", c.choose(3))
		c.call(dev, "SetSamplerState", c.choose(2))
	case 15:
		c.call(dev, "SetTexture", pick(c, 0, 0, 1))
	case 16:
		c.call(dev, pick(c, "SetTransform", "SetTransform", "SetMaterial", "SetLight", "LightEnable", "SetClipPlane"))
	case 17:
		c.call(dev, "SetFVF", pick(c, d3d9.FVF_XYZ, d3d9.FVF_XYZRHW, d3d9.FVF_XYZB3|d3d9.FVF_LASTBETA_UBYTE4, d3d9.FVF_XYZB5)|d3d9.FVF(c.choose(48)<<4))
		c.call(dev, "DrawPrimitiveUP", primitive(), small(), c.data(), 4*small())
	case 18:
		c.call(dev, "DrawIndexedPrimitiveUP", primitive(), 0, 31, small(), d3d9.Bytes([]uint16{2, 0, 1, 9, 5, 5, 30, 3, 1}), d3d9.FMT_INDEX16, c.data(), 4*small())
	case 19:
		c.call(dev, "SetStreamSource", 0, c.invent(reflect.TypeFor[*d3d9.VertexBuffer]()).Interface(), c.choose(9), c.choose(40))
		c.call(dev, "SetIndices")
		c.call(dev, pick(c, "DrawPrimitive", "DrawIndexedPrimitive"), primitive())
	case 20:
		kind := pick(c, "CreateTexture", "CreateCubeTexture", "CreateVolumeTexture")
		sizes := []any{small(), small(), small()}[:map[string]int{"CreateCubeTexture": 1, "CreateTexture": 2, "CreateVolumeTexture": 3}[kind]]
		c.call(dev, kind, append(sizes, c.choose(2), usage(), format().Interface(), pick(c, 0, 0, 0, d3d9.POOL_MANAGED))...)
	case 21:
		c.call(dev, pick(c, "CreateRenderTarget", "CreateOffscreenPlainSurface"), small(), small(), format().Interface(), pick(c, 0, 0, 4))
		c.call(dev, "SetRenderTarget", 0)
		c.call(dev, "SetRenderState", d3d9.RS_ZENABLE, d3d9.FALSE)
	case 22:
		c.call(dev, pick(c, "StretchRect", "StretchRect", "ColorFill", "UpdateSurface", "UpdateTexture", "GetRenderTargetData", "ProcessVertices", "Clear"))
	case 23:
		copy(pick(c, c.lent...), c.data())
	case 24:
		c.call(dev, pick(c, "SetVertexShader", "SetPixelShader", "SetStreamSourceFreq", "SetNPatchMode"))
	case 25:
		c.call(dev, "SetVertexShader", (*d3d9.VertexShader)(nil))
		c.call(dev, "SetPixelShader", (*d3d9.PixelShader)(nil))
	}
}

func (c *caller) callAny(receiver any) {
	kind := reflect.TypeOf(receiver)
	name := kind.Method(c.choose(kind.NumMethod())).Name
	// After these two most calls do little, so they are kept rare.
	if name != "Close" && name != "BeginStateBlock" || c.choose(4) == 3 {
		c.call(receiver, name)
	}
}

// playCalls fails on a panic, an error without a code, or a failure of the renderer.
func playCalls(t *testing.T, r d3d9.Renderer, input []byte) *caller {
	c := &caller{t: t, input: input, lent: [][]byte{nil}}
	for _, r := range []d3d9.Renderer{reference, r} { // the first device only lends its resources
		dev, err := d3d9.CreateDevice(r, d3d9.Config{Width: 8, Height: 8, OnWarning: func(d3d9.Warning) {}})
		if err != nil {
			t.Fatal(err)
		}
		defer dev.Close()
		c.dev = dev
		c.stock(dev)
	}
	defer func() {
		if p := recover(); p != nil {
			c.fail(fmt.Sprintf("panic: %v\n%s", p, debug.Stack()))
		}
	}()
	for len(c.input) > 0 {
		c.step()
	}
	c.call(c.dev, "Finish")
	c.call(c.dev, "Close")
	return c
}

func randomBytes(seed uint64, n int) []byte {
	random, data := rand.New(rand.NewPCG(seed, 0)), make([]byte, n)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	return data
}

var sequences = flag.Int("sequences", 6, "how many sequences TestRandomCalls plays on each renderer")

func TestRandomCalls(t *testing.T) {
	eachRenderer(t, func(t *testing.T, r d3d9.Renderer) {
		var calls, failed, draws int
		for seed := range uint64(*sequences) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				c := playCalls(t, r, randomBytes(seed, 3000))
				calls, failed, draws = calls+len(c.history), failed+c.failed, draws+c.dev.Stats().Draws
			})
		}
		if t.Logf("%d calls, of which %d failed and %d drew", calls, failed, draws); failed == 0 || draws == 0 {
			t.Error("the calls must be of both kinds")
		}
	})
}

func fuzzCalls(f *testing.F, r d3d9.Renderer) {
	f.Add(randomBytes(1000, 500))
	f.Add(randomBytes(1001, 200))
	f.Fuzz(func(t *testing.T, input []byte) { playCalls(t, r, input) })
}

func FuzzCallsOnReference(f *testing.F) { fuzzCalls(f, reference) }
func FuzzCallsOnOpenGL(f *testing.F)    { fuzzCalls(f, openGL) }
