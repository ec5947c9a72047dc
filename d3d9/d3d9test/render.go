package d3d9test

import (
	"cmp"
	"image"
	"testing"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// Render makes a device, calls draw, closes the device and returns its back buffer's picture.
//
// The device is strict, so it refuses the mistakes that Windows lets pass, and any call that fails
// counts even if draw ignores its error. Warnings are logged, unless config has a hook for them. On
// a failure Render marks the test as failed and returns an empty picture, which matches nothing.
func Render(t testing.TB, r d3d9.Renderer, config d3d9.Config, draw func(*d3d9.Device) error) *image.NRGBA {
	t.Helper()
	config.Strict = true
	if config.OnWarning == nil {
		config.OnWarning = func(w d3d9.Warning) { t.Logf("warning: %v", w) }
	}
	picture, err := render(r, config, draw)
	if err != nil {
		t.Errorf("cannot draw the scene: %v", err)
		return new(image.NRGBA)
	}
	return picture
}

func render(r d3d9.Renderer, config d3d9.Config, draw func(*d3d9.Device) error) (_ *image.NRGBA, err error) {
	dev, err := d3d9.CreateDevice(r, config)
	if err != nil {
		return nil, err
	}
	var ignored error
	driver.CoreOf(dev).OnFailure = func(err error) { ignored = cmp.Or(ignored, err) }
	defer func() { err = cmp.Or(err, ignored, dev.Close()) }()
	if err := draw(dev); err != nil {
		return nil, err
	}
	return dev.Image()
}

// Agree draws a scene on two renderers, as [Render] does, and reports whether the pictures match.
// They are usually the reference and OpenGL, with the limits of [BetweenRenderers].
//
// If they do not match, it marks the test as failed, and writes both pictures and their difference
// to the current directory in files named after the test.
func Agree(t testing.TB, want, got d3d9.Renderer, config d3d9.Config, draw func(*d3d9.Device) error, limits Limits) bool {
	t.Helper()
	if err := limits.check(); err != nil {
		t.Errorf("%v", err)
		return false
	}
	first, second := Render(t, want, config, draw), Render(t, got, config, draw)
	if first.Rect.Empty() || second.Rect.Empty() {
		return false
	}
	stem := fileName(t)
	return judge(t, "the renderers disagree", limits.compare(first, second),
		evidence{expected: stem + ".expected.png", actual: stem + ".actual.png", difference: stem + ".diff.png"})
}
