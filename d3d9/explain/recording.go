package explain

import (
	"slices"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// A recording sorts draws into configurations, and warns of those that are culled entirely.
type recording struct {
	recorder *Recorder
	dev      *d3d9.Device

	configurations []Configuration
	indices        map[identity]int // into configurations
	last           setup            // of the last draw
	lastIndex      int              // of its configuration

	culler      culler
	lastFate    fate // of the last call, over all its pieces so far
	lastWarning int  // the index of the warning that it has caused, or noWarning
	warned      map[fate]bool
}

const noWarning = -1

func newRecording(recorder *Recorder, dev *d3d9.Device) *recording {
	return &recording{
		recorder:    recorder,
		dev:         dev,
		indices:     map[identity]int{},
		last:        setup{names: shaderNames{}},
		lastWarning: noWarning,
		warned:      map[fate]bool{},
	}
}

// describedStates are the groups of state whose change can make another configuration.
const describedStates = driver.DirtyProgram | driver.DirtyOutput | driver.DirtyBlend | driver.DirtySamplers

func (r *recording) noteDraw(s *driver.State, d *driver.Draw) {
	c := callBehind(r.dev, d)
	changed := r.last.state == nil || c != r.last.call || s.Dirty&describedStates != 0
	r.last.state, r.last.call = s, c
	if changed {
		r.lastIndex = r.indexOf(&r.last)
	}
	configuration := &r.configurations[r.lastIndex]
	if !continuesCall(d) {
		configuration.Draws++
	}
	configuration.judgeIndices(&r.last, d)
	r.warnOfCulling(s, d)
}

// indexOf finds a setup's configuration, and adds it if it is new.
func (r *recording) indexOf(u *setup) int {
	id := u.identity()
	index, known := r.indices[id]
	if known {
		return index
	}
	c := u.configuration()
	c.Place = r.recorder.place()
	r.indices[id] = len(r.configurations)
	r.configurations = append(r.configurations, c)
	return r.indices[id]
}

// warnOfCulling gives each warning once. A call that comes in pieces is judged again after each.
func (r *recording) warnOfCulling(s *driver.State, d *driver.Draw) {
	f := r.culler.fateOf(s, d)
	if continuesCall(d) {
		f = max(f, r.lastFate)
		r.withdrawLastWarning()
	}
	r.lastFate, r.lastWarning = f, noWarning
	if (f == outOfView || f == facingAway) && !r.warned[f] {
		r.warned[f] = true
		r.lastWarning = len(r.recorder.warnings)
		r.recorder.Warn(f.warning(s))
	}
}

func (r *recording) withdrawLastWarning() {
	if r.lastWarning != noWarning {
		r.recorder.warnings = slices.Delete(r.recorder.warnings, r.lastWarning, r.lastWarning+1)
		r.warned[r.lastFate] = false
	}
}

// stop returns the configurations or, if nothing was drawn, the device's present one.
func (r *recording) stop() []Configuration {
	r.culler.close()
	if len(r.configurations) > 0 {
		return r.configurations
	}
	u := presentSetup(r.dev, d3d9.PT_TRIANGLELIST)
	u.assumeTextures(r.dev)
	return []Configuration{u.configuration()}
}
