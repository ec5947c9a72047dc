package d3d9

import "fmt"

// mistake is a kind of wrong call that Windows lets pass.
type mistake uint8

const (
	unknownState mistake = iota
	valueOutsideEnum
	valueOfOtherType
	stagePastLast
	unknownSampler
	clipPlanePastLast
	viewportDepthOutside
	drawOfNoVertices
	drawWithoutPositions
	drawPastVertices
	drawPastIndices
	drawReadsTarget
	depthBufferTooSmall
	otherMultisampling
	lockOutsideSurface
	discardOfStatic
	secondUnlock
	updateWhileLocked
	updateOfOtherFormat
	updateOfOtherShape
	fillOfPalette
	queryStillOpen
)

// tolerate settles a mistake. A strict device returns the reason, for the call to fail with. Any
// other returns nil, so that the call goes on as it does on Windows, and warns once of each
// mistake and detail. Games repeat their mistakes in every frame, so reason is called only
// when its words are needed.
func (d *Device) tolerate(m mistake, detail int, reason func() error) error {
	if d.core.Strict {
		return reason()
	}
	if d.unspoken == nil && d.firstTime(warningKey{kind: WarnTolerated, mistake: m, detail: detail}) {
		d.unspoken = reason()
	}
	return nil
}

// speak gives the warning that tolerate has prepared, now that the name of the call is known.
func (d *Device) speak(call string) {
	reason := d.unspoken
	d.unspoken = nil
	if f, ok := reason.(*failure); ok {
		reason = f.why
	}
	d.warn(WarnTolerated, "%s: %v", call, reason)
}

// concludef is conclude for a call whose name has arguments, which are formatted only if needed.
func concludef[A, B any](d *Device, reason error, format string, a A, b B) error {
	if reason == nil && d.unspoken == nil {
		return nil
	}
	return d.conclude(fmt.Sprintf(format, a, b), reason)
}

// concludeAt is concludef for one argument.
func concludeAt[A any](d *Device, reason error, call string, argument A) error {
	return concludef(d, reason, "%s(%v)", call, argument)
}
