package headless_test

import (
	"bytes"
	"errors"
	"image/color"
	"testing"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/glbackend/headless"
	"github.com/cascade9/cascade9/internal/chromium/inpage"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// watchContexts keeps the newest context in the page's variable gl, and hides some extensions from new ones.
func watchContexts(t *testing.T, hidden string) {
	inpage.Eval(t, `
		realGetContext = OffscreenCanvas.prototype.getContext;
		OffscreenCanvas.prototype.getContext = function (...args) {
			const context = (gl = realGetContext.apply(this, args));
			const real = context.getExtension.bind(context);
			context.getExtension = (name) => ("`+hidden+`".includes(name) ? null : real(name));
			return context;
		}`)
	t.Cleanup(func() { inpage.Eval(t, "OffscreenCanvas.prototype.getContext = realGetContext") })
}

func offscreenDevice(t *testing.T) *d3d9.Device {
	t.Helper()
	dev, err := d3d9.CreateDevice(headless.Renderer(glbackend.Options{}), d3d9.Config{Width: 4, Height: 2})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dev.Close() })
	return dev
}

func expectToDraw(t *testing.T, dev *d3d9.Device) {
	t.Helper()
	dev.Clear(nil, d3d9.CLEAR_TARGET, 0xff102030, 1, 0)
	picture, err := dev.Image()
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.NRGBAAt(3, 1); got != (color.NRGBA{0x10, 0x20, 0x30, 0xff}) {
		t.Errorf("the picture is %v", got)
	}
}

func playSource(t *testing.T, dev *d3d9.Device, source string) {
	t.Helper()
	s, err := script.Parse("scene", []byte(source), nil)
	if err == nil {
		err = s.Play(dev).Err()
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestBrowserLosesADeviceAndMakesAnother(t *testing.T) {
	watchContexts(t, "")
	dev := offscreenDevice(t)
	expectToDraw(t, dev)
	inpage.Eval(t, `gl.getExtension("WEBGL_lose_context").loseContext()`)
	dev.SetFVF(d3d9.FVF_XYZRHW)
	dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 1, make([]byte, 48), 16) // which needs a new program
	_, reading := dev.Image()
	for call, err := range map[string]error{"Image": reading, "Present": dev.Present(), "Finish": dev.Finish()} {
		if !errors.Is(err, d3d9.ErrDeviceLost) {
			t.Errorf("%s gave %v, want ErrDeviceLost", call, err)
		}
	}
	dev.Close()
	expectToDraw(t, offscreenDevice(t))
}

func TestBrowserKeepsAnOldDeviceWhileOthersComeAndGo(t *testing.T) {
	const moreThanAllowed = 20
	old := offscreenDevice(t)
	for range moreThanAllowed {
		offscreenDevice(t).Close()
	}
	expectToDraw(t, old)
}

func TestBrowserCapsFollowTheExtensions(t *testing.T) {
	watchContexts(t, "EXT_color_buffer_float EXT_float_blend OES_draw_buffers_indexed")
	dev := offscreenDevice(t)
	_, query := dev.CreateQuery(d3d9.QUERYTYPE_OCCLUSION)
	target := dev.CheckDeviceFormat(d3d9.USAGE_RENDERTARGET, d3d9.RTYPE_TEXTURE, d3d9.FMT_R32F)
	if !errors.Is(query, d3d9.ErrNotAvailable) || !errors.Is(target, d3d9.ErrNotAvailable) {
		t.Errorf("an occlusion query gave %v, and a float target %v", query, target)
	}
	c := dev.GetDeviceCaps()
	if c.RasterCaps&caps.PRASTERCAPS_MULTISAMPLE_TOGGLE != 0 || c.PrimitiveMiscCaps&caps.PMISCCAPS_INDEPENDENTWRITEMASKS != 0 {
		t.Errorf("the caps claim too much: %v and %v", c.RasterCaps, c.PrimitiveMiscCaps)
	}
	expectToDraw(t, dev)
}

func TestBrowserReadsDepthAndStencil(t *testing.T) {
	dev := offscreenDevice(t)
	dev.Clear(nil, d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, 0, 1, 0xa5)
	dev.Clear([]d3d9.Rect{{Right: 1, Bottom: 1}}, d3d9.CLEAR_ZBUFFER|d3d9.CLEAR_STENCIL, 0, 0.25, 0x5a)
	core, got := driver.CoreOf(dev), pixel.NewImage(pixel.D24S8, 4, 2, 1)
	core.Refresh()
	if err := core.Driver.Read(core.State.DepthBuffer, got); err != nil {
		t.Fatal(err)
	}
	want := append([]byte{0x5a, 0, 0, 0x40}, bytes.Repeat([]byte{0xa5, 0xff, 0xff, 0xff}, 7)...)
	if !bytes.Equal(got.Data, want) {
		t.Errorf("got % x\nwant % x", got.Data, want)
	}
}

func TestBrowserSteadyFrameAsksNothing(t *testing.T) {
	const frame = `
		SetFVF(D3DFVF_XYZRHW);
		triangle = {0,0,0,1, 4,0,0,1, 0,2,0,1};
		Clear(0, NULL, D3DCLEAR_TARGET, 0, 1, 0);
		DrawPrimitiveUP(D3DPT_TRIANGLELIST, 1, triangle);`
	watchContexts(t, "")
	dev := offscreenDevice(t)
	play := func() {
		playSource(t, dev, frame)
		if err := dev.Present(); err != nil {
			t.Fatal(err)
		}
	}
	play()
	play()
	inpage.Eval(t, `calls = [];
		for (const name in gl) {
			if (/^(get|check|read|drawElements)/.test(name)) {
				const real = gl[name].bind(gl);
				gl[name] = (...args) => (calls.push(name), real(...args));
			}
		}`)
	play()
	if calls := inpage.Eval(t, "calls.join()").String(); calls != "drawElements" {
		t.Errorf("the frame called %s, want one draw", calls)
	}
}
