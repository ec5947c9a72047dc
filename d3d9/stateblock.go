package d3d9

import (
	"maps"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
)

// StateBlock is a saved part of a device's state. No block holds the render target, the
// depth buffer or the contents of resources.
type StateBlock struct {
	resource
	saved settings
	items []item
	held  map[item]bool // the same set, for a block that is recorded and not created
}

// writable returns the settings that a setter should change: those of the block being
// recorded, which from now on holds it, or else the device's.
func (d *Device) writable(it item) *settings {
	if d.recording == nil {
		return &d.state
	}
	return d.recording.record(it)
}

func (b *StateBlock) record(it item) *settings {
	if !b.held[it] {
		b.held[it] = true
		b.items = append(b.items, it)
	}
	return &b.saved
}

func (d *Device) newStateBlock() *StateBlock {
	b := &StateBlock{saved: newSettings()}
	b.resource = d.newResource(b.saved.unbind)
	return b
}

// BeginStateBlock starts recording. Until EndStateBlock, setters go into the block and do not
// change the device.
func (d *Device) BeginStateBlock() error {
	if d.recording != nil {
		return d.reject("BeginStateBlock", invalid("a block is already being recorded"))
	}
	d.recording = d.newStateBlock()
	d.recording.held = map[item]bool{}
	return nil
}

// EndStateBlock returns the block that holds every state set since BeginStateBlock.
func (d *Device) EndStateBlock() (*StateBlock, error) {
	b := d.recording
	if b == nil {
		return nil, d.reject("EndStateBlock", invalid("there was no BeginStateBlock"))
	}
	d.recording = nil
	return b, nil
}

// CreateStateBlock saves the pixel state, the vertex state or all state as it is now. All
// state includes the viewport and the scissor, so set those again if the target has changed size.
func (d *Device) CreateStateBlock(kind StateBlockType) (*StateBlock, error) {
	switch {
	case d.closed:
		return nil, d.reject("CreateStateBlock", errClosed)
	case d.recording != nil:
		return nil, d.reject("CreateStateBlock", invalid("a block is being recorded"))
	case kind < SBT_ALL || kind > SBT_VERTEXSTATE:
		return nil, d.reject("CreateStateBlock", invalid("%v is not a kind of block", kind))
	}
	b := d.newStateBlock()
	b.items = d.itemsOf(kind)
	return b, b.Capture()
}

func (d *Device) itemsOf(kind StateBlockType) []item {
	var items []item
	addStates := func(k itemKind, count int, rules []rule) {
		for state, r := range rules {
			wanted := kind == SBT_ALL || kind == SBT_PIXELSTATE && r.blocks&inPixel != 0 ||
				kind == SBT_VERTEXSTATE && r.blocks&inVertex != 0
			for i := 0; i < count && wanted && r.kind != nil; i++ {
				items = append(items, item{k, i, uint32(state)})
			}
		}
	}
	addStates(renderItem, 1, renderRules[:])
	addStates(stageItem, driver.Stages, stageRules[:])
	addStates(samplerItem, driver.Samplers, samplerRules[:])
	if kind == SBT_PIXELSTATE {
		return items
	}
	items = append(items, item{kind: declarationItem})
	for _, index := range slices.Sorted(maps.Keys(d.state.lights)) {
		items = append(items, item{kind: lightItem, index: index}, item{kind: lightEnableItem, index: index})
	}
	if kind == SBT_VERTEXSTATE {
		return items
	}
	for k, count := range [...]int{
		textureItem: driver.Samplers, streamItem: driver.Streams, clipPlaneItem: driver.ClipPlanes,
		materialItem: 1, viewportItem: 1, scissorItem: 1, indicesItem: 1, paletteItem: 1,
	} {
		for i := range count {
			items = append(items, item{kind: itemKind(k), index: i})
		}
	}
	for state := range TS_WORLD + driver.Worlds {
		if d.state.transform(state) != nil {
			items = append(items, item{kind: transformItem, state: uint32(state)})
		}
	}
	return items
}

// Capture saves the device's present value of each state that the block holds. As on Windows,
// a recorded block keeps its vertex declaration.
func (b *StateBlock) Capture() error {
	if err := b.ready(); err != nil {
		return b.device.reject("StateBlock.Capture", err)
	}
	for _, it := range b.items {
		if it.kind != declarationItem || b.held == nil {
			b.saved.copyItem(it, &b.device.state)
		}
	}
	return nil
}

// Apply sets each state that the block holds.
func (b *StateBlock) Apply() error {
	if err := b.ready(); err != nil {
		return b.device.reject("StateBlock.Apply", err)
	}
	for _, it := range b.items {
		b.device.state.copyItem(it, &b.saved)
	}
	return nil
}

func (b *StateBlock) ready() error {
	if err := b.usable(); err != nil {
		return err
	}
	if b.device.recording != nil {
		return invalid("another block is being recorded")
	}
	return nil
}
