package capture

import (
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// The Recorder has each method written out, so that one added to the interface cannot go unrecorded by oversight.
var _ driver.Driver = (*Recorder)(nil)

// Draw records the draw with the state and the resources that it needs. Of N-patches it records
// the triangles that the program gave.
func (r *Recorder) Draw(s *driver.State, d *driver.Draw) {
	layout, asked := s.Layout, d
	if d.Rebuilt != nil {
		layout, asked = d.Rebuilt.Layout, d.Rebuilt.Draw
	}
	laterPiece := d.Rebuilt != nil && d.Rebuilt.Piece > 0
	if r.recording() && !laterPiece {
		r.useTargets(s)
		r.useTextures(s)
		r.useStates(s)
		r.useShaders(s)
		r.beginQuery()
		r.draw(layout, asked)
	}
	r.next.Draw(s, d)
}

// Clear records a Clear or a ColorFill.
func (r *Recorder) Clear(c driver.Clear) {
	if r.recording() {
		r.clear(c)
	}
	r.next.Clear(c)
}

// Stretch records a StretchRect, or the making of a mipmap.
func (r *Recorder) Stretch(dst driver.Surface, to image.Rectangle, src driver.Surface, from image.Rectangle, linear bool) {
	if r.recording() {
		r.stretch(dst, to, src, from, linear)
	}
	r.next.Stretch(dst, to, src, from, linear)
}

// Write records a copy into a render target or a depth buffer.
func (r *Recorder) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	if r.recording() {
		r.write(dst, at, src)
	}
	r.next.Write(dst, at, src)
}

// CreateTexture notes a target that the frame makes.
func (r *Recorder) CreateTexture(t *driver.Texture) error {
	if !r.stopped && t.Role != driver.Plain {
		r.noteNewTarget(t)
	}
	return r.next.CreateTexture(t)
}

// TextureChanged notes what the script must write before it next uses the texture.
func (r *Recorder) TextureChanged(s driver.Surface, box pixel.Box) {
	if t, ok := r.textures[s.Texture]; ok {
		t.changed(s, box)
	}
	r.next.TextureChanged(s, box)
}

// BufferChanged does the same for a buffer.
func (r *Recorder) BufferChanged(b *driver.Buffer, start, end int) {
	if known, ok := r.buffers[b]; ok {
		known.changed(start, end)
	}
	r.next.BufferChanged(b, start, end)
}

// DestroyTexture forgets a texture.
func (r *Recorder) DestroyTexture(t *driver.Texture) {
	delete(r.textures, t)
	r.next.DestroyTexture(t)
}

// DestroyBuffer forgets a buffer.
func (r *Recorder) DestroyBuffer(b *driver.Buffer) {
	delete(r.buffers, b)
	r.next.DestroyBuffer(b)
}

// CountSamples records the start of an occlusion query.
func (r *Recorder) CountSamples() driver.Counter {
	r.endQuery()
	counter := r.next.CountSamples()
	if r.stopped {
		return counter
	}
	r.counting = &query{counter: counter}
	return r.counting
}

// StopCounting records its end.
func (r *Recorder) StopCounting() {
	r.endQuery()
	r.next.StopCounting()
}

// Repeat declines, so that every draw is recorded.
func (r *Recorder) Repeat() []byte { return nil }

// ShaderCreated is not recorded: the script creates each shader at its first draw.
func (r *Recorder) ShaderCreated(s *driver.Shader) { r.next.ShaderCreated(s) }

// ProcessVertices is not recorded: the script gets the vertices that come of it.
func (r *Recorder) ProcessVertices(s *driver.State, d *driver.Draw, out []driver.ProcessedVertex) {
	r.next.ProcessVertices(s, d, out)
}

// Read is not recorded: the script gets whatever the program makes of the picture.
func (r *Recorder) Read(src driver.Surface, dst pixel.Image) error { return r.next.Read(src, dst) }

// Preserve is not recorded, since the front buffer can only be read.
func (r *Recorder) Preserve(front, back *driver.Texture, overwritten bool) {
	r.next.Preserve(front, back, overwritten)
}

// Present draws nothing, and is not recorded.
func (r *Recorder) Present(backBuffer driver.Surface) error { return r.next.Present(backBuffer) }

// Finish draws nothing, and is not recorded.
func (r *Recorder) Finish() error { return r.next.Finish() }

// Close makes Stop fail.
func (r *Recorder) Close() error { return r.next.Close() }

// Limits are the renderer's.
func (r *Recorder) Limits() driver.Limits { return r.next.Limits() }

// Stats are the renderer's.
func (r *Recorder) Stats() driver.Stats { return r.next.Stats() }
