// Package capture writes what a device's renderer is asked to do as a script.
//
// It stands between the device and its driver, so it sees only work that succeeded, and sees
// each resource first as it was when the recording began. It writes only the state that differs
// from what the script has set, and only the resources and vertices that are used.
package capture

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/script/internal/lang"
	"github.com/cascade9/cascade9/internal/driver"
)

// Recorder is a driver that passes everything on.
type Recorder struct {
	next    driver.Driver
	dev     *d3d9.Device
	stopped bool
	err     error
	caveats []string

	size         int    // of all the text so far
	target       string // the arguments of Target
	firstDepth   string // the depth buffer that it gives
	setUp, frame *text
	names        map[string]int // how many have been made with each prefix

	have         shadow
	lights       int  // the most that were on at once
	movedTargets bool // the frame leaves the device's own buffers
	movedDepth   bool
	extraTargets [driver.Targets]bool // those from 1 on that the frame sets
	software     bool                 // the frame uses software vertex processing

	backBuffer    *driver.Texture
	textures      map[*driver.Texture]*texture
	created       []*texture // in order, and also those since destroyed
	buffers       map[*driver.Buffer]*buffer
	declarations  map[*d3d9.VertexDeclaration]string
	shaders       map[string]string // names, by driver.Shader.Code
	earlierDepths []*depthBuffer
	queries       []*query
	counting      *query // nil between queries
}

// Start begins to record a device.
func Start(dev *d3d9.Device) *Recorder {
	core := driver.CoreOf(dev)
	r := &Recorder{
		next: core.Driver, dev: dev, names: map[string]int{},
		textures: map[*driver.Texture]*texture{}, buffers: map[*driver.Buffer]*buffer{},
		declarations: map[*d3d9.VertexDeclaration]string{}, shaders: map[string]string{},
	}
	r.setUp, r.frame = r.newText(), r.newText()
	r.target = r.adoptBuffers()
	r.firstDepth = r.have.depth
	core.Driver = r
	return r
}

// adoptBuffers starts from a device with default states, and returns the arguments that make one.
func (r *Recorder) adoptBuffers() string {
	config := r.dev.Config()
	r.backBuffer = driver.TextureOf(r.dev.GetBackBuffer())
	r.have = newShadow(config, r.backBuffer)
	var options []string
	for _, o := range []struct {
		unusual bool
		text    string
	}{
		{config.Format != d3d9.FMT_A8R8G8B8, ".Format = D3D" + config.Format.String()},
		{config.DepthFormat != d3d9.FMT_D24S8, ".DepthFormat = D3D" + config.DepthFormat.String()},
		{config.NoDepthBuffer, ".NoDepthBuffer = TRUE"},
		{config.MultiSample != d3d9.MULTISAMPLE_NONE, ".MultiSample = D3D" + config.MultiSample.String()},
		{config.IgnoreUnusedArg1, ".IgnoreUnusedArg1 = TRUE"},
	} {
		if o.unusual {
			options = append(options, o.text)
		}
	}
	arguments := fmt.Sprintf("%d, %d", config.Width, config.Height)
	if options != nil {
		arguments += ", {" + strings.Join(options, ", ") + "}"
	}
	return arguments
}

// recording reports whether to write, once the script has caught up with any Reset or Resize.
func (r *Recorder) recording() bool {
	if r.size > lang.MaxSourceBytes && r.err == nil {
		r.err = errors.New(lang.TooLarge)
	}
	if r.stopped || r.err != nil {
		return false
	}
	if driver.TextureOf(r.dev.GetBackBuffer()) != r.backBuffer {
		r.frame.line("Reset(%s);", r.adoptBuffers())
		r.frame.line("BeginScene();")
	}
	return true
}

func (r *Recorder) newName(prefix string) string {
	r.names[prefix]++
	return fmt.Sprint(prefix, r.names[prefix])
}

func (r *Recorder) caveat(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	if !slices.Contains(r.caveats, text) {
		r.caveats = append(r.caveats, text)
	}
}

// Frame is a finished recording.
type Frame struct {
	Source      []byte
	Caveats     []string     // the ways in which it may not replay exactly
	Picture     *image.NRGBA // of the back buffer at its end
	QueryChecks []byte
}

// Stop ends the recording.
func (r *Recorder) Stop(title string) (Frame, error) {
	if r.stopped {
		return Frame{}, errors.New("the recording has already stopped")
	}
	picture, err := r.dev.GetBackBuffer().Image()
	if err == nil && r.recording() {
		r.useContents(driver.Surface{Texture: r.backBuffer}, image.Rectangle{})
		r.writeEarlierDepths()
	}
	r.detach()
	r.endQuery()
	if err := cmp.Or(r.err, err); err != nil {
		return Frame{}, err
	}
	out := &text{size: new(int)}
	r.writeHead(out, title)
	r.writeBody(out)
	return Frame{out.Bytes(), r.caveats, picture, r.queryChecks()}, nil
}

// detach gives the device its driver back. A recorder that another has wrapped stays, idle,
// until that one stops.
func (r *Recorder) detach() {
	r.stopped, r.textures, r.buffers = true, nil, nil
	core := driver.CoreOf(r.dev)
	for {
		top, ok := core.Driver.(*Recorder)
		if !ok || !top.stopped {
			return
		}
		core.Driver = top.next
	}
}

func (r *Recorder) writeHead(out *text, title string) {
	out.comment(title)
	out.comment(fmt.Sprintf("A frame captured from %s, in version %d of the script format.",
		r.dev.RendererName(), lang.Version))
	for _, caveat := range r.caveats {
		out.comment("Caveat: " + caveat + ".")
	}
	out.line("Target(%s);", r.target)
}

// writeBody starts the frame by undoing whatever it sets, so that a benchmark or a viewer can repeat it.
func (r *Recorder) writeBody(out *text) {
	for i := range r.lights {
		out.line("LightEnable(%d, FALSE);", i)
	}
	out.line("defaults = CreateStateBlock(D3DSBT_ALL);")
	for _, t := range r.created {
		if !t.inFrame {
			out.Write(t.creation.Bytes())
		}
	}
	out.Write(r.setUp.Bytes())
	out.line("\nBeginScene();")
	for _, t := range r.created {
		if t.inFrame {
			out.Write(t.creation.Bytes())
		}
	}
	for i, used := range r.extraTargets {
		if used {
			out.line("SetRenderTarget(%d, NULL);", i)
		}
	}
	if r.movedTargets {
		out.line("SetRenderTarget(0, BackBuffer);")
	}
	if r.movedDepth {
		out.line("SetDepthStencilSurface(%s);", r.firstDepth)
	}
	if r.software {
		out.line("SetSoftwareVertexProcessing(FALSE);")
	}
	out.line("Apply(defaults);")
	out.Write(r.frame.Bytes())
	out.line("EndScene();")
}
