package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// resource counts the references to something that a device made.
type resource struct {
	device  *Device
	owners  int // references of the program's
	holds   int // references of the device and its state blocks
	destroy func()
}

func (d *Device) newResource(destroy func()) resource {
	return resource{device: d, owners: 1, destroy: destroy}
}

// AddRef adds a reference, which needs a Release of its own.
func (r *resource) AddRef() {
	if r.alive() {
		r.owners++
	}
}

// release gives up one of the program's references. One too many does nothing.
func (r *resource) release() {
	if r.owners > 0 {
		r.owners--
		r.collect()
	}
}

func (r *resource) alive() bool { return r.owners+r.holds > 0 }

func (r *resource) hold() { r.holds++ }

func (r *resource) drop() {
	r.holds--
	r.collect()
}

func (r *resource) collect() {
	if !r.alive() && !r.device.closed {
		r.destroy()
		r.destroy = nil // it may refer to much
	}
}

var (
	errBlank    = invalid("the resource is a zero value, which no device made")
	errReleased = invalid("the resource has been released")
	errForeign  = invalid("the resource belongs to another device")
)

func (r *resource) usable() error {
	switch {
	case r.device == nil:
		return errBlank
	case !r.alive():
		return errReleased
	case r.device.closed:
		return errClosed
	}
	return nil
}

func (r *resource) usableOn(d *Device) error {
	if r.device != d && r.device != nil {
		return errForeign
	}
	return r.usable()
}

// idSource deals out small numbers, and uses again those that are given back.
type idSource struct {
	next driver.ID
	free []driver.ID
}

func (s *idSource) take() driver.ID {
	n := len(s.free)
	if n > 0 {
		id := s.free[n-1]
		s.free = s.free[:n-1]
		return id
	}
	s.next++
	return s.next - 1
}

func (s *idSource) giveBack(id driver.ID) { s.free = append(s.free, id) }
