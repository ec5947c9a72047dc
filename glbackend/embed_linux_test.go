//go:build cgo

package glbackend_test

import (
	"image"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/d3d9/script"
	"github.com/cascade9/cascade9/glbackend"
	"github.com/cascade9/cascade9/internal/imagediff"
)

func TestDirectSharesDepth(t *testing.T) {
	g := newGame(t, 8, 4)
	g.fill(image.Rect(0, 0, 8, 1), 0.2, red)
	g.fill(image.Rect(0, 1, 8, 2), 0.8, red)
	dev := g.device(t, true)
	must(t, fill(dev, image.Rect(1, 0, 7, 3), 0.5, green), dev.Present())
	g.fill(image.Rect(2, 0, 3, 4), 0.49, blue)
	g.fill(image.Rect(5, 0, 6, 4), 0.51, blue)
	want := []string{
		"rrrrrrrr",
		"rgbggggr",
		".gbgggg.",
		"..b..b..",
	}
	wantRows(t, g.picture(), want...)
	wantRows(t, pictureOf(t, dev), want...)
}

func TestDirectClearsAndScissorsFromTheTop(t *testing.T) {
	g := newGame(t, 6, 5)
	dev := g.device(t, true)
	must(t,
		dev.Clear([]d3d9.Rect{{Right: 2, Bottom: 1}}, d3d9.CLEAR_TARGET, red, 0, 0),
		dev.Clear([]d3d9.Rect{{Top: 1, Right: 3, Bottom: 2}}, d3d9.CLEAR_ZBUFFER, 0, 0.1, 0),
		dev.SetScissorRect(d3d9.Rect{Left: 1, Top: 1, Right: 5, Bottom: 3}), dev.SetRenderState(d3d9.RS_SCISSORTESTENABLE, d3d9.TRUE),
		fill(dev, image.Rect(0, 0, 6, 5), 0.5, green),
		dev.ColorFill(dev.GetBackBuffer(), &d3d9.Rect{Left: 5, Top: 3, Right: 6, Bottom: 5}, blue),
		dev.Present(),
	)
	wantRows(t, g.picture(),
		"rr....",
		"...gg.",
		".gggg.",
		".....b",
		".....b",
	)
}

func TestDirectKeepsTheTopLeftRule(t *testing.T) {
	g := newGame(t, 8, 8)
	dev := g.device(t, true)
	at := func(x, y float32, c d3d9.Color) corner { return corner{x: x, y: y, rhw: 1, color: c} }
	halves := []corner{at(1, 1, red), at(5, 1, red), at(5, 5, red), at(1, 5, green), at(1, 1, green), at(5, 5, green)}
	must(t, dev.DrawPrimitiveUP(d3d9.PT_TRIANGLELIST, 2, d3d9.Bytes(halves), cornerSize), dev.Present())
	wantRows(t, g.picture(),
		"........",
		".rrrr...",
		".grrr...",
		".ggrr...",
		".gggr...",
		"........",
		"........",
		"........",
	)
}

func TestDirectKnowsFrontFromBack(t *testing.T) {
	g := newGame(t, 2, 3)
	dev := g.device(t, true)
	bothWindings := func(y int) {
		turned := quad(image.Rect(1, y, 2, y+1), 0.5, blue)
		turned[1], turned[2] = turned[2], turned[1]
		must(t, fill(dev, image.Rect(0, y, 1, y+1), 0.5, red), dev.DrawPrimitiveUP(d3d9.PT_TRIANGLESTRIP, 2, d3d9.Bytes(turned[:]), cornerSize))
	}
	must(t,
		dev.SetRenderState(d3d9.RS_STENCILENABLE, d3d9.TRUE), dev.SetRenderState(d3d9.RS_TWOSIDEDSTENCILMODE, d3d9.TRUE),
		dev.SetRenderState(d3d9.RS_STENCILPASS, d3d9.STENCILOP_INCR), dev.SetRenderState(d3d9.RS_CCW_STENCILPASS, d3d9.STENCILOP_DECR),
	)
	for y, mode := range []d3d9.Cull{d3d9.CULL_CCW, d3d9.CULL_CW, d3d9.CULL_NONE} {
		must(t, dev.SetRenderState(d3d9.RS_CULLMODE, mode))
		bothWindings(y)
	}
	must(t, dev.Present())
	wantRows(t, g.picture(), "r.", ".b", "rb")

	stencil := make([]int32, 6)
	gl.ReadPixels(0, 0, 2, 3, gl.STENCIL_INDEX, gl.INT, gl.Ptr(stencil))
	if want := []int32{1, 255, 0, 255, 1, 0}; !slices.Equal(stencil, want) {
		t.Errorf("from the bottom row up the host's stencil is %v, want %v", stencil, want)
	}
}

// The scripts check their own pixels against formulas, through the device's read-back.
// Without clip control the picture is moved by a step of the grid, to keep the top-left rule.
func TestScriptsInAHostileHostsFramebuffer(t *testing.T) {
	t.Run("extensions", func(t *testing.T) { playInAHostileHost(t, glbackend.Options{}) })
	t.Run("plain", func(t *testing.T) { playInAHostileHost(t, glbackend.Options{NoExtensions: true}) })
}

func playInAHostileHost(t *testing.T, opts glbackend.Options) {
	const root = "../testdata/"
	var paths []string
	for _, topic := range strings.Fields("api cascade fog format lighting lightmap output raster sampler shaders skinning texcoord") {
		found, err := fs.Glob(os.DirFS(root), topic+"/*.d3d")
		if len(found) == 0 {
			t.Fatalf("no scripts in %s%s (%v)", root, topic, err)
		}
		paths = append(paths, found...)
	}
	// A host's framebuffer can take neither another depth buffer nor other targets beside it.
	refused := map[string]string{
		"shaders/depth-values.d3d":    "only the device's own depth buffer",
		"shaders/several-targets.d3d": "cannot be one of several targets",
	}
	g := newGame(t, 1, 1)
	g.beHostile(t)
	dev, reference := newDevice(t, g.renderer(true, opts), 1, 1), newDevice(t, ref.Renderer(), 1, 1)
	for _, path := range paths {
		s, err := script.Load(root + path)
		must(t, err)
		config := s.Config()
		g.resize(config.Width, config.Height, int32(config.MultiSample))
		must(t, dev.Reset(config), reference.Reset(config), dev.Clear(nil, d3d9.CLEAR_TARGET|d3d9.CLEAR_ZBUFFER, 0, 1, 0))
		dev.Clear(nil, d3d9.CLEAR_STENCIL, 0, 0, 0) // refused if the script's format has none
		if reason := refused[path]; reason != "" {
			wantError(t, s.Play(dev).Err(), nil, reason)
			continue
		}
		if result := s.Play(dev); result.Err() != nil || result.Checks == 0 {
			t.Errorf("%s made %d checks:\n%v", path, result.Checks, result.Err())
		}
		must(t, s.Play(reference).Err())
		wantLike(t, path, pictureOf(t, reference), pictureOf(t, dev), imagediff.Renderers)
	}
}

func TestDirectRefusesAnotherDepthBuffer(t *testing.T) {
	dev := newGame(t, 4, 4).device(t, true)
	depth, err := dev.CreateDepthStencilSurface(4, 4, d3d9.FMT_D24S8, d3d9.MULTISAMPLE_NONE)
	must(t, err, dev.SetDepthStencilSurface(depth), fill(dev, image.Rect(0, 0, 4, 4), 0.5, red))
	wantError(t, dev.Present(), nil, "only the device's own depth buffer")
}

func TestPresentCopiesColourAlone(t *testing.T) {
	g := newGame(t, 5, 4)
	g.fill(image.Rect(0, 0, 5, 4), 0.1, blue)
	dev := g.device(t, false)
	must(t, fill(dev, image.Rect(0, 0, 2, 1), 0.5, red), dev.Finish())
	wantRows(t, g.picture(), "bbbbb", "bbbbb", "bbbbb", "bbbbb")
	must(t, dev.Present())
	g.fill(image.Rect(0, 0, 5, 4), 0.2, green) // behind what the host drew first
	wantRows(t, g.picture(), "rr...", ".....", ".....", ".....")
}

func TestMultisampledHost(t *testing.T) {
	for name, direct := range modes {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 4, 3)
			g.resize(4, 3, min(4, integer(gl.MAX_SAMPLES)))
			dev := g.device(t, direct)
			small, err := dev.CreateRenderTarget(1, 1, d3d9.FMT_A8R8G8B8, d3d9.MULTISAMPLE_NONE, false)
			must(t, err,
				dev.Clear(nil, everything, black, 1, 0), fill(dev, image.Rect(0, 0, 2, 1), 0.5, red),
				dev.ColorFill(small, nil, green), dev.StretchRect(small, nil, dev.GetBackBuffer(), &d3d9.Rect{Left: 2, Top: 1, Right: 4, Bottom: 3}, d3d9.TEXF_POINT),
				dev.Present(),
			)
			wantRows(t, pictureOf(t, g.device(t, true)), "rr..", "..gg", "..gg")
		})
	}
}

func TestResizeFollowsTheHost(t *testing.T) {
	for name, direct := range modes {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, 2, 2)
			dev := g.device(t, direct)
			must(t, fill(dev, image.Rect(0, 0, 2, 2), 0.5, blue), dev.Present())
			g.resize(5, 4, 0)
			must(t, dev.Resize(5, 4))
			drawFlag(t, dev)
			wantRows(t, g.picture(), flag...)
		})
	}
}

func TestWrappedTextureOnAStage(t *testing.T) {
	g := newGame(t, 2, 2)
	dev := g.device(t, true)
	name := newTexture(2, 2, red, green, blue, white)
	tex, err := glbackend.WrapTexture(dev, name, 2, 2)
	must(t, err, dev.SetTexture(0, tex))

	// With sRGB on the engine samples a copy, which must follow the host's changes too.
	for _, srgb := range []bool{false, true} {
		must(t, dev.SetSamplerStateBool(0, d3d9.SAMP_SRGBTEXTURE, srgb))
		for letter, color := range map[string]d3d9.Color{"r": red, "b": blue} {
			gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 1, 1, gl.BGRA, gl.UNSIGNED_BYTE, unsafe.Pointer(&color))
			must(t, fill(dev, image.Rect(0, 0, 2, 2), 0.5, white), dev.Present())
			wantRows(t, g.picture(), letter+"g", "bw")
		}
	}
	must(t, dev.SetTexture(0, nil))
	tex.Release()
	must(t, dev.Close())
	if !gl.IsTexture(name) {
		t.Error("the host's texture was deleted")
	}
}

func TestWrappedTextureAsATarget(t *testing.T) {
	const grey, encodedGrey d3d9.Color = 0xff373737, 0xff808080 // 1.055 × (55/255)^(1/2.4) − 0.055 = 128/255
	g := newGame(t, 2, 2)
	g.fill(image.Rect(0, 0, 2, 2), 0.1, blue)
	dev := g.device(t, true)
	name := newTexture(2, 2, green, green, green, green)
	tex, err := glbackend.WrapTexture(dev, name, 2, 2)
	must(t, err)
	surface, err := tex.GetSurfaceLevel(0)
	must(t, err, dev.SetRenderTarget(0, surface),
		fill(dev, image.Rect(0, 0, 1, 1), 0.5, red),
		dev.SetRenderState(d3d9.RS_SRGBWRITEENABLE, d3d9.TRUE), fill(dev, image.Rect(0, 1, 1, 2), 0.5, grey),
		dev.Present(),
	)
	if got, want := readTexture(name, 4), []d3d9.Color{red, green, encodedGrey, green}; !slices.Equal(got, want) {
		t.Errorf("the host's texture holds %v, want %v", got, want)
	}
	wantRows(t, g.picture(), "bb", "bb")
}

func TestWrapTextureRefuses(t *testing.T) {
	g := newGame(t, 2, 2)
	dev, flat, cube := g.device(t, true), newTexture(4, 2), generate(gl.GenTextures)
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, cube)
	for _, c := range []struct {
		dev           *d3d9.Device
		name          uint32
		width, height int
		want          string
	}{
		{dev, 0, 4, 2, "no texture 0"},
		{dev, 9999, 4, 2, "no texture 9999"},
		{dev, cube, 4, 2, "not a GL_TEXTURE_2D"},
		{dev, flat, 2, 4, "is 4×2, not 2×4"},
		{newDevice(t, ref.Renderer(), 1, 1), flat, 4, 2, "host's context"},
		{newDevice(t, debugRenderer(glbackend.Options{}), 1, 1), flat, 4, 2, "host's context"},
	} {
		_, err := glbackend.WrapTexture(c.dev, c.name, c.width, c.height)
		wantError(t, err, d3d9.ErrInvalidCall, c.want)
	}
	must(t, dev.Finish())
}

func TestBadHostsAreRefused(t *testing.T) {
	create := func(host glbackend.Host) error {
		_, err := d3d9.CreateDevice(glbackend.Renderer(host, glbackend.Options{}), d3d9.Config{Width: 1, Height: 1})
		return err
	}
	wantError(t, create(glbackend.Host{GetProcAddress: getProcAddress}), d3d9.ErrNotAvailable, "no OpenGL context is current")
	newGame(t, 1, 1)
	wantError(t, create(glbackend.Host{}), d3d9.ErrNotAvailable, "no GetProcAddress")
	wantError(t, create(glbackend.Host{GetProcAddress: getProcAddress, Framebuffer: 9999}), d3d9.ErrNotAvailable, "no framebuffer 9999")
}

func TestDevicesShareAContext(t *testing.T) {
	g := newGame(t, 3, 1)
	first, second := g.device(t, true), g.device(t, true)
	must(t,
		first.SetTexture(0, solidTexture(t, first, 2, red)), second.SetTexture(0, solidTexture(t, second, 2, green)),
		fill(first, image.Rect(0, 0, 2, 1), 0.3, white), fill(second, image.Rect(1, 0, 3, 1), 0.6, white),
		first.Present(), second.Present(),
	)
	wantRows(t, g.picture(), "rrg")
	must(t, first.Close(), fill(second, image.Rect(0, 0, 1, 1), 0.1, white), second.Present())
	wantRows(t, g.picture(), "grg")
}

func TestHostsOnSeveralThreads(t *testing.T) {
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() {
			t.Run("host", func(t *testing.T) {
				g := newGame(t, 5, 4)
				drawFlag(t, newDevice(t, debugRenderer(glbackend.Options{}), 5, 4))
				drawFlag(t, g.device(t, true))
				wantRows(t, g.picture(), flag...)
			})
		})
	}
	all.Wait()
}
