package explain

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/internal/trace"
	"github.com/cascade9/cascade9/d3d9/ref"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// tap stands between a device and its driver for the length of a recording.
type tap struct {
	driver.Driver
	recorder *Recorder // nil once it has stopped
	dev      *d3d9.Device

	numbers   map[variant]int // of the report's configurations
	current   int             // the last draw's number, or -1
	primitive d3d9.PrimitiveType

	culler culler
	warned [kept]bool

	history   *History // nil unless a pixel is watched
	fragments []trace.Fragment
	picture   pixel.Image
}

// variant adds to an identity what changes only its verdicts.
type variant struct {
	identity
	software bool
}

func (t *tap) Draw(s *driver.State, d *driver.Draw) {
	t.fragments = nil
	t.Driver.Draw(s, d)
	if t.recorder == nil {
		return
	}
	t.count(s, d3d9.PrimitiveType(d.Primitive))
	t.recorder.report.Configurations[t.current].judgeIndices(s, d, t.dev.GetSoftwareVertexProcessing())
	t.warnOfCulling(s, d)
	if t.fragments != nil && s.Targets[0].Texture.BackBuffer {
		c := &t.recorder.report.Configurations[t.current]
		t.note(Event{
			Summary:   fmt.Sprintf("draw %d, in configuration %d", t.fragments[0].Draw+1, t.current+1),
			Fragments: t.fragments, After: t.fragments[len(t.fragments)-1].After.Color(),
			details: describeFragments(s, c.Stages, t.fragments),
		})
	}
}

func (t *tap) count(s *driver.State, primitive d3d9.PrimitiveType) {
	all := &t.recorder.report.Configurations
	if t.current < 0 || primitive != t.primitive || s.Dirty&(driver.DirtyProgram|driver.DirtyOutput) != 0 {
		c := describe(s, primitive)
		v := variant{c.identity, t.dev.GetSoftwareVertexProcessing()}
		if _, known := t.numbers[v]; !known {
			c.Place = t.recorder.place()
			c.Verdicts, c.invalid = judge(s, v.software)
			t.numbers[v], *all = len(*all), append(*all, c)
		}
		t.current, t.primitive = t.numbers[v], primitive
	}
	(*all)[t.current].Draws++
}

func (t *tap) warnOfCulling(s *driver.State, d *driver.Draw) {
	if t.culler.transformer == nil {
		t.culler.transformer, _ = driver.Open(ref.Renderer()) // it cannot fail
	}
	if f := t.culler.fateOf(s, d); f != kept && f != degenerate && !t.warned[f] {
		t.warned[f] = true
		t.recorder.Warn(f.warning(s))
	}
}

func (t *tap) Clear(c driver.Clear) {
	t.Driver.Clear(c)
	if t.history == nil || !t.history.point().In(c.Rect) {
		return
	}
	own := func(s driver.Surface) bool { return s.Texture != nil && s.Texture.BackBuffer }
	color, depth := c.Color && own(c.Target), own(c.Target) || own(c.DepthBuffer)
	e := Event{After: t.history.Last(), Summary: join(", ",
		when(color, fmt.Sprint("colour to ", d3d9.ColorValue(c.ColorValue).Color())),
		when(depth && c.Depth, fmt.Sprint("depth to ", c.DepthValue)),
		when(depth && c.Stencil, fmt.Sprint("stencil to ", c.StencilValue)))}
	if color {
		e.After = t.read(c.Target)
	}
	if e.Summary != "" {
		e.Summary = "clear " + e.Summary
		t.note(e)
	}
}

func (t *tap) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	t.Driver.Stretch(dst, to, src, from, linear)
	t.noteChange(dst, to, fmt.Sprintf("copy from %v of another surface", from))
}

func (t *tap) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	t.Driver.Write(dst, at, src)
	t.noteChange(dst, image.Rect(0, 0, src.Width, src.Height).Add(at), "copy from memory")
}

func (t *tap) CreateTexture(texture *driver.Texture) error {
	err := t.Driver.CreateTexture(texture)
	if whole := (driver.Surface{Texture: texture}); err == nil && texture.Role == driver.ColorTarget {
		t.noteChange(whole, whole.Bounds(), "a new back buffer")
	}
	return err
}

func (t *tap) noteChange(dst driver.Surface, area image.Rectangle, summary string) {
	switch {
	case t.history == nil || !dst.Texture.BackBuffer || !t.history.point().In(area):
	case dst.Texture.Role == driver.DepthTarget:
		t.note(Event{Summary: "copy from another depth buffer", After: t.history.Last()})
	default:
		t.note(Event{Summary: summary, After: t.read(dst)})
	}
}

func (t *tap) note(e Event) {
	e.Place = t.recorder.place()
	t.history.Events = append(t.history.Events, e)
}

// read returns the watched pixel of a colour target of the reference renderer.
func (t *tap) read(s driver.Surface) d3d9.Color {
	if size := s.Bounds().Size(); t.picture.Width != size.X || t.picture.Height != size.Y {
		t.picture = pixel.NewImage(pixel.A8R8G8B8, size.X, size.Y, 1)
	}
	driver.CoreOf(t.dev).Renderer.Read(s, t.picture) // only OpenGL can fail at this
	return d3d9.Color(binary.LittleEndian.Uint32(t.picture.Row(t.history.Y, 0)[4*t.history.X:]))
}
