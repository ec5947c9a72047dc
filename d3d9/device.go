package d3d9

import (
	"cmp"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Renderer is what a device draws with. Packages ref, headless and glbackend each have a
// function that returns one. A Renderer can make any number of devices.
type Renderer = driver.Renderer

// Config describes a device. Only Width and Height are required.
type Config struct {
	Width, Height int             // of the back buffer
	Format        Format          // of the back buffer; FMT_A8R8G8B8 if zero
	DepthFormat   Format          // FMT_D24S8 if zero
	NoDepthBuffer bool            // make no depth buffer, and start with RS_ZENABLE off
	MultiSample   MultisampleType // see Device.CheckDeviceMultiSampleType

	// VertexProcessing is CREATE_MIXED_VERTEXPROCESSING if zero, which starts in hardware.
	VertexProcessing CreateFlags

	// Profile makes the device report the caps of more limited hardware, and refuse to draw
	// beyond them.
	Profile caps.Profile

	// IgnoreUnusedArg1 follows Windows drivers instead of Microsoft's documentation where they
	// differ: a stage with no texture and TSS_COLORARG1 at TA_TEXTURE then ends the cascade
	// only if its operation reads that argument.
	IgnoreUnusedArg1 bool

	// Strict refuses the mistakes that Windows lets pass, as Direct3D's debug runtime did. Without
	// it such a call does what it does on Windows, and gives one warning.
	Strict bool

	// OnError, if set, sees each error that a call of the device or its resources returns.
	OnError func(error)

	// OnWarning is told once of each mistake that was let pass; if it is nil, log/slog is. If it is
	// set, draws also look for valid settings that are probably not meant. It runs in the middle of
	// a call, and must not change the device.
	OnWarning func(Warning)
}

type deviceHandle = driver.Handle[driver.Core]

// Device is an IDirect3DDevice9.
type Device struct {
	deviceHandle
	core      driver.Core
	state     settings
	recording *StateBlock

	config   Config
	limits   driver.Limits
	hardware caps.Caps // in hardware vertex processing
	limited  bool      // by a profile
	software bool
	inScene  bool
	closed   bool

	backBuffer, autoDepth *Surface
	front                 frontBuffer
	targets               [driver.Targets]*Surface
	depthBuffer           *Surface
	scratch               *Surface // see drawIntoScratch

	palettes   map[int]*pixel.Palette
	layouts    map[driver.Layout]*driver.Layout
	fvfs       map[FVF]*VertexDeclaration
	textureIDs idSource
	bufferIDs  idSource
	draws      drawing
	rebuilder  rebuilder
	occlusion  occlusion
	warned     map[warningKey]bool
	unspoken   error // see tolerate
	drawCount  int
}

// CreateDevice makes a device with Direct3D's default states, a back buffer cleared to 0, and
// a depth buffer cleared to 1 with stencil 0.
func CreateDevice(r Renderer, config Config) (*Device, error) {
	d := &Device{
		config:   config,
		palettes: map[int]*pixel.Palette{},
		layouts:  map[driver.Layout]*driver.Layout{},
		fvfs:     map[FVF]*VertexDeclaration{},
		warned:   map[warningKey]bool{},
	}
	drv, err := driver.Open(r)
	if err != nil {
		return nil, d.conclude("CreateDevice", ErrNotAvailable.because("%w", err))
	}
	d.core = driver.Core{
		Driver: drv, Renderer: drv, State: &d.state.State,
		Refresh: d.refresh, Survey: survey, TryResize: d.resize,
	}
	d.deviceHandle = driver.NewHandle(&d.core)
	d.limits = drv.Limits()
	if err := d.reset(config); err != nil {
		drv.Close() // the first failure is the one to report
		return nil, d.conclude("CreateDevice", err)
	}
	return d, nil
}

// Config returns the device's configuration, with defaults filled in.
func (d *Device) Config() Config { return d.config }

// Reset gives the device a new configuration, new buffers and the default states. Unlike in
// Direct3D, all resources and state blocks survive it. So do Profile, Strict and the hooks,
// which stand for the hardware and the runtime, unless the new configuration sets them.
func (d *Device) Reset(config Config) error {
	config.Profile = cmp.Or(config.Profile, d.config.Profile)
	config.Strict = config.Strict || d.config.Strict
	if config.OnError == nil {
		config.OnError = d.config.OnError
	}
	if config.OnWarning == nil {
		config.OnWarning = d.config.OnWarning
	}
	return d.conclude("Reset", d.reset(config))
}

func (d *Device) reset(config Config) error {
	config.Format = cmp.Or(config.Format, FMT_A8R8G8B8)
	config.DepthFormat = cmp.Or(config.DepthFormat, FMT_D24S8)
	config.VertexProcessing = cmp.Or(config.VertexProcessing, CREATE_MIXED_VERTEXPROCESSING)
	switch config.VertexProcessing {
	case CREATE_SOFTWARE_VERTEXPROCESSING, CREATE_HARDWARE_VERTEXPROCESSING, CREATE_MIXED_VERTEXPROCESSING:
	default:
		return invalid("%v is not one kind of vertex processing", config.VertexProcessing)
	}
	profile, err := caps.ParseProfile(config.Profile.String())
	if err != nil {
		return invalid("%w", err)
	}
	config.Profile = profile
	if err := d.replaceBuffers(config); err != nil {
		return err
	}
	d.hardware = config.Profile.Apply(fullCaps(d.limits))
	d.limited = config.Profile != caps.Full
	d.core.Strict = config.Strict
	d.software = config.VertexProcessing == CREATE_SOFTWARE_VERTEXPROCESSING
	if d.recording != nil {
		d.recording.Release()
	}
	d.recording, d.inScene = nil, false
	d.state.unbind()
	d.state = newSettings()
	d.state.VertexConstants.FloatLimit = d.GetDeviceCaps().MaxVertexShaderConst
	d.state.PixelConstants.FloatLimit = pixelFloats
	d.state.IgnoreUnusedArg1 = config.IgnoreUnusedArg1
	d.state.setWord(item{kind: renderItem, state: uint32(RS_ZENABLE)}, driver.Word(boolOf(!config.NoDepthBuffer)))
	d.bindBuffers()
	return nil
}

// Resize gives the device cleared buffers of a new size and makes them its targets, with the
// viewport and scissor to match. Unlike Reset, it keeps all other state.
func (d *Device) Resize(width, height int) error {
	return d.conclude("Resize", d.resize(width, height))
}

func (d *Device) resize(width, height int) error {
	config := d.config
	config.Width, config.Height = width, height
	if err := d.replaceBuffers(config); err != nil {
		return err
	}
	d.bindBuffers()
	return nil
}

func (d *Device) replaceBuffers(config Config) error {
	spec := textureSpec{
		width: config.Width, height: config.Height, format: config.Format,
		usage: USAGE_RENDERTARGET, samples: config.MultiSample, backBuffer: true,
	}
	if config.Format == FMT_NULL {
		return invalid("the back buffer cannot have FMT_NULL")
	}
	back, err := d.newSurface(spec)
	if err != nil {
		return err
	}
	var depth *Surface
	if !config.NoDepthBuffer {
		spec.format, spec.usage = config.DepthFormat, USAGE_DEPTHSTENCIL
		depth, err = d.newSurface(spec)
		if err != nil {
			back.texture.release()
			return err
		}
	}
	for _, old := range []*Surface{d.backBuffer, d.autoDepth} {
		if old != nil {
			old.texture.release()
		}
	}
	d.front.release()
	d.backBuffer, d.autoDepth, d.config = back, depth, config
	return nil
}

func (d *Device) bindBuffers() {
	for i := 1; i < driver.Targets; i++ {
		d.bind(&d.targets[i], nil)
	}
	d.bind(&d.targets[0], d.backBuffer)
	d.bind(&d.depthBuffer, d.autoDepth)
	d.resetViewport()
}

// Close frees the device and all its resources. Afterwards states can still be set and read,
// and each call that needs the renderer or a resource fails. A second Close does nothing.
func (d *Device) Close() error {
	if d.closed {
		return nil
	}
	d.closed = true
	return d.conclude("Close", rendererFailure(d.core.Driver.Close()))
}

// BeginScene marks the start of a frame's draws. Draws work without it too.
func (d *Device) BeginScene() error {
	if d.inScene {
		return d.conclude("BeginScene", invalid("a scene has already begun"))
	}
	d.inScene = true
	return nil
}

// EndScene ends what BeginScene began.
func (d *Device) EndScene() error {
	if !d.inScene {
		return d.conclude("EndScene", invalid("there was no BeginScene"))
	}
	d.inScene = false
	return nil
}

// Present ends a frame. It shows the back buffer where the renderer has a window or a host to
// show it in, and otherwise starts the work that is queued. The back buffer keeps its picture.
func (d *Device) Present() error {
	if d.closed {
		return d.conclude("Present", errClosed)
	}
	d.front.inBackBuffer = true
	d.state.Dirty |= driver.DirtyOutput // so that the next draw keeps the picture first
	return d.conclude("Present", rendererFailure(d.core.Driver.Present(d.backBuffer.storage())))
}

// Finish waits until everything has been drawn. Renderers queue their work, so a failure such
// as a lost context shows here, in Present or in a read-back, and not in the draw itself.
func (d *Device) Finish() error {
	if d.closed {
		return d.conclude("Finish", errClosed)
	}
	return d.conclude("Finish", rendererFailure(d.core.Driver.Finish()))
}

// SetSoftwareVertexProcessing switches a device that has mixed vertex processing. It changes
// what the caps report and a profile allows, never where the work is done.
func (d *Device) SetSoftwareVertexProcessing(software bool) error {
	if software != d.software && d.config.VertexProcessing != CREATE_MIXED_VERTEXPROCESSING {
		return d.conclude("SetSoftwareVertexProcessing", invalid("the device was made with %v", d.config.VertexProcessing))
	}
	store(&d.state, &d.software, software, driver.DirtyProgram|driver.DirtyVertexConstants)
	d.state.VertexConstants.FloatLimit = d.GetDeviceCaps().MaxVertexShaderConst
	return nil
}

// GetSoftwareVertexProcessing reports whether the device is in software vertex processing.
func (d *Device) GetSoftwareVertexProcessing() bool { return d.software }

// Stats counts a device's work since it was made.
type Stats struct {
	Draws           int // draw calls that succeeded
	GLDraws         int // OpenGL draw calls that they became, once queued work has started
	Programs        int // GLSL programs made
	PendingPrograms int // GLSL programs being compiled in the background
}

// Stats returns the device's counters. The reference renderer counts only Draws.
func (d *Device) Stats() Stats {
	s := d.core.Driver.Stats()
	return Stats{Draws: d.drawCount, GLDraws: s.Draws, Programs: s.Programs, PendingPrograms: s.PendingPrograms}
}

// RendererName describes what the device draws with, such as the OpenGL driver and version.
func (d *Device) RendererName() string { return d.limits.Name }
