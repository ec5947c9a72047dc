package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// No renderer can read a texture while it draws into it. Such a draw reads a stand-in instead,
// which holds the texture as it was before the draw.

// standIn is a hidden copy of a target texture.
type standIn struct {
	*texture
	fresh []bool // which surfaces match, by driver.Surface.Index
}

// avoidFeedback makes a sampler read its texture, or the stand-in if the texture is being drawn into.
func (d *Device) avoidFeedback(slot int) error {
	s := &d.state
	t := s.textures[slot]
	first, last := s.levelsRead(slot)
	bound, overlaps := false, false
	for _, target := range d.targets {
		if target != nil && target.texture == t {
			bound = true
			overlaps = overlaps || first <= target.level && target.level <= last
		}
	}
	if d.depthBuffer != nil && d.depthBuffer.texture == t {
		bound, overlaps = true, d.writesDepth()
	}
	if !bound {
		store(s, &s.Textures[slot], &t.storage, driver.DirtyTextures|driver.DirtyProgram)
		return nil
	}
	if overlaps {
		err := d.tolerate(drawReadsTarget, 0, func() error {
			return invalid("sampler %d reads the texture that is being drawn into", slot)
		})
		if err != nil {
			return err
		}
	}
	if err := t.refreshStandIn(first, last); err != nil {
		return err
	}
	store(s, &s.Textures[slot], &t.standIn.storage, driver.DirtyTextures|driver.DirtyProgram)
	d.draws.outdatesCopies = true
	return nil
}

// levelsRead returns the mip levels of its texture that a sampler can read.
func (s *settings) levelsRead(slot int) (first, last int) {
	states := &s.Sampler[slot]
	if TextureFilter(states[SAMP_MIPFILTER]) == TEXF_NONE {
		return 0, 0
	}
	last = s.textures[slot].storage.Levels - 1
	return int(min(states[SAMP_MAXMIPLEVEL], driver.Word(last))), last
}

func (t *texture) refreshStandIn(firstLevel, lastLevel int) error {
	if t.standIn == nil {
		copied, err := t.device.newTexture(t.spec)
		if err != nil {
			return err
		}
		t.standIn = &standIn{copied, make([]bool, t.storage.Surfaces())}
	}
	automatic, readsMips := t.spec.usage&USAGE_AUTOGENMIPMAP != 0, lastLevel > 0
	if automatic {
		// The stand-in makes its own lower levels, since a capture has no call that could copy them.
		firstLevel, lastLevel = 0, 0
	}
	for i, fresh := range t.standIn.fresh {
		src := t.storage.Surface(i)
		if fresh || src.Level < firstLevel || src.Level > lastLevel {
			continue
		}
		t.device.core.Driver.Stretch(t.standIn.storage.Surface(i), src.Bounds(), src, src.Bounds(), false)
		t.standIn.fresh[i] = true
		t.standIn.touch()
	}
	if readsMips {
		t.standIn.mipFilter = t.mipFilter
		t.standIn.refreshMips()
	}
	return nil
}

// drawnInto notes what a draw into the surface has made stale.
func (s *Surface) drawnInto() {
	t := s.texture
	if t.spec.usage&USAGE_AUTOGENMIPMAP != 0 {
		t.mipsStale = true
	}
	if t.standIn != nil {
		t.standIn.fresh[s.storage().Index()] = false
		t.device.state.Dirty |= driver.DirtyTextures
	}
}
