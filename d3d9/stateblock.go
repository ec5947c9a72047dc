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
	saved *settings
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
	return b.saved
}

func (d *Device) newStateBlock() *StateBlock {
	b := &StateBlock{saved: new(newSettings())}
	b.resource = d.newResource(func() {
		b.saved.unbind()
		b.saved, b.items, b.held = nil, nil, nil
	})
	return b
}

// BeginStateBlock starts recording. Until EndStateBlock, setters go into the block and do not
// change the device.
func (d *Device) BeginStateBlock() error {
	if d.recording != nil {
		return d.conclude("BeginStateBlock", invalid("a block is already being recorded"))
	}
	d.recording = d.newStateBlock()
	d.recording.held = map[item]bool{}
	return nil
}

// EndStateBlock returns the block that holds every state set since BeginStateBlock.
func (d *Device) EndStateBlock() (*StateBlock, error) {
	b := d.recording
	if b == nil {
		return nil, d.conclude("EndStateBlock", invalid("there was no BeginStateBlock"))
	}
	d.recording = nil
	return b, nil
}

// CreateStateBlock saves the pixel state, the vertex state or all state as it is now. All
// state includes the viewport and the scissor, so set those again if the target has changed size.
func (d *Device) CreateStateBlock(kind StateBlockType) (*StateBlock, error) {
	switch {
	case d.closed:
		return nil, d.conclude("CreateStateBlock", errClosed)
	case d.recording != nil:
		return nil, d.conclude("CreateStateBlock", invalid("a block is being recorded"))
	case kind < SBT_ALL || kind > SBT_VERTEXSTATE:
		return nil, d.conclude("CreateStateBlock", invalid("%v is not a kind of block", kind))
	}
	b := d.newStateBlock()
	b.items = d.itemsOf(kind)
	for _, it := range b.items {
		b.saved.copyItem(it, &d.state)
	}
	return b, nil
}

func (d *Device) itemsOf(kind StateBlockType) []item {
	var items []item
	wanted := [...]blockSet{SBT_PIXELSTATE: inPixel, SBT_VERTEXSTATE: inVertex}[kind]
	addStates := func(k itemKind, count int, rules []rule) {
		for state, r := range rules {
			if r.kind == nil || r.blocks&wanted != wanted {
				continue
			}
			for i := range count {
				items = append(items, item{k, i, uint32(state)})
			}
		}
	}
	addStates(renderItem, 1, renderRules[:])
	addStates(stageItem, driver.Stages, stageRules[:])
	addStates(samplerItem, driver.Samplers, samplerRules[:])
	if kind != SBT_VERTEXSTATE {
		items = append(items, item{kind: pixelShaderItem}, item{kind: allConstantsItem, state: uint32(pixelFloatFile)})
	}
	if kind == SBT_PIXELSTATE {
		return items
	}
	items = append(items, item{kind: declarationItem}, item{kind: patchModeItem})
	items = append(items, item{kind: vertexShaderItem}, item{kind: allConstantsItem, state: uint32(vertexFloatFile)})
	for stream := range driver.Streams {
		items = append(items, item{kind: frequencyItem, index: stream})
	}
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
// a block from CreateStateBlock keeps the offsets that its streams had at first.
func (b *StateBlock) Capture() error {
	if err := b.ready(); err != nil {
		return b.device.conclude("StateBlock.Capture", err)
	}
	created := b.held == nil
	for _, it := range b.items {
		if it.kind == streamItem && created {
			source := b.device.state.streams[it.index]
			source.offset = b.saved.streams[it.index].offset
			b.saved.setStream(it.index, source)
			continue
		}
		b.saved.copyItem(it, &b.device.state)
	}
	return nil
}

// Apply sets each state that the block holds. As on Windows, a block that has saved no vertex
// declaration leaves the device's in place.
func (b *StateBlock) Apply() error {
	if err := b.ready(); err != nil {
		return b.device.conclude("StateBlock.Apply", err)
	}
	for _, it := range b.items {
		if it.kind != declarationItem || b.saved.declaration != nil {
			b.device.state.copyItem(it, b.saved)
		}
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
