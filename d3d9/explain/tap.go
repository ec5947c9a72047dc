package explain

import (
	"fmt"
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// tap stands between a device and its driver for the length of a recording. It does not embed the
// driver, so that whoever adds a method to driver.Driver must decide here what to record of it.
type tap struct {
	next      driver.Driver
	recording *recording // nil once it has stopped
	watcher   *watcher   // nil unless a pixel is watched
}

var _ driver.Driver = (*tap)(nil)

func (t *tap) Draw(s *driver.State, d *driver.Draw) {
	if t.watcher != nil && !continuesCall(d) {
		t.watcher.beginCall()
	}
	t.next.Draw(s, d)
	if t.recording != nil {
		t.recording.noteDraw(s, d)
	}
	if t.watcher != nil {
		t.watcher.noteDraw(&t.recording.last, t.recording.lastIndex+1)
	}
}

// Repeat declines, so that every draw is seen.
func (t *tap) Repeat() []byte { return nil }

func (t *tap) Clear(c driver.Clear) {
	t.next.Clear(c)
	if t.watcher != nil {
		t.watcher.noteClear(c)
	}
}

func (t *tap) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	t.next.Stretch(dst, to, src, from, linear)
	if t.watcher == nil {
		return
	}
	if dst.Texture.Role == driver.DepthTarget {
		t.watcher.noteChange(dst, to, "copy from another depth buffer")
	} else {
		t.watcher.noteChange(dst, to, fmt.Sprintf("copy from %v of another surface", from))
	}
}

func (t *tap) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	t.next.Write(dst, at, src)
	if t.watcher == nil {
		return
	}
	area := image.Rect(0, 0, src.Width, src.Height).Add(at)
	if dst.Texture.Role == driver.DepthTarget {
		t.watcher.noteChange(dst, area, "copy depth from memory")
	} else {
		t.watcher.noteChange(dst, area, "copy from memory")
	}
}

func (t *tap) CreateTexture(texture *driver.Texture) error {
	if err := t.next.CreateTexture(texture); err != nil {
		return err
	}
	if t.watcher != nil && texture.Role == driver.ColorTarget {
		whole := driver.Surface{Texture: texture}
		t.watcher.noteChange(whole, whole.Bounds(), "a new back buffer")
	}
	return nil
}

// Preserve changes the back buffer only if a call that is recorded is about to overwrite it.
func (t *tap) Preserve(front, back *driver.Texture, overwritten bool) {
	t.next.Preserve(front, back, overwritten)
}

// The other methods neither draw nor change a target.

func (t *tap) Limits() driver.Limits                          { return t.next.Limits() }
func (t *tap) Stats() driver.Stats                            { return t.next.Stats() }
func (t *tap) TextureChanged(s driver.Surface, box pixel.Box) { t.next.TextureChanged(s, box) }
func (t *tap) DestroyTexture(texture *driver.Texture)         { t.next.DestroyTexture(texture) }
func (t *tap) BufferChanged(b *driver.Buffer, start, end int) { t.next.BufferChanged(b, start, end) }
func (t *tap) DestroyBuffer(b *driver.Buffer)                 { t.next.DestroyBuffer(b) }
func (t *tap) Read(src driver.Surface, dst pixel.Image) error { return t.next.Read(src, dst) }
func (t *tap) ShaderCreated(s *driver.Shader)                 { t.next.ShaderCreated(s) }
func (t *tap) CountSamples() driver.Counter                   { return t.next.CountSamples() }
func (t *tap) StopCounting()                                  { t.next.StopCounting() }
func (t *tap) Present(backBuffer driver.Surface) error        { return t.next.Present(backBuffer) }
func (t *tap) Finish() error                                  { return t.next.Finish() }
func (t *tap) Close() error                                   { return t.next.Close() }

func (t *tap) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	t.next.ProcessVertices(s, d, out)
}
