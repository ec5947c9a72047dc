package facts

import (
	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/d3d9"
)

// Device describes a device. The caps keep the names that they have in D3DCAPS9.
type Device struct {
	Renderer string
	Profile  string
	caps.Caps
}

// OfDevice asks a device.
func OfDevice(dev *d3d9.Device) Device {
	return Device{dev.RendererName(), dev.Config().Profile.String(), dev.GetDeviceCaps()}
}
