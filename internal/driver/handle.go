package driver

// Handle lets the project's packages reach what lies behind a public object without a method
// that users could call: the object embeds a Handle under an unexported name.
type Handle[T Core | Texture] struct{ target *T }

// NewHandle returns a handle to target.
func NewHandle[T Core | Texture](target *T) Handle[T] { return Handle[T]{target} }

func (h Handle[T]) behind() *T { return h.target }

// Core is the inside of a device. A tool that must see every draw, such as frame capture,
// replaces Driver with a wrapper of its own.
type Core struct {
	Driver   Driver
	Renderer Driver // the Driver that the device was made with
	State    *State

	// Refresh brings up to date the parts of State that draws derive.
	Refresh func()
	// Survey derives Cascade and Sampled afresh in a copy of State that a tool has changed.
	Survey func(*State)
	// TryResize is Device.Resize for a caller that has another size to try, so no hook hears of a failure.
	TryResize func(width, height int) error

	// Strict starts as the Config's. A script turns it on for the call inside ExpectError.
	Strict bool
	// InWindow says that a window shows the back buffer, and so ignores its alpha.
	InWindow bool
	// OnFailure, if set, sees every failed call, whatever hooks the Config has.
	OnFailure func(error)
}

// Device is a *d3d9.Device, or a bare Core.
type Device interface{ behind() *Core }

func (c *Core) behind() *Core { return c }

// CoreOf returns the inside of a device.
func CoreOf(d Device) *Core { return d.behind() }

// TextureOf returns the storage of a d3d9 texture or surface.
func TextureOf(t interface{ behind() *Texture }) *Texture { return t.behind() }
