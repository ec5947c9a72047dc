package capture

import (
	"cmp"
	"encoding/binary"
	"image"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// exactFormats hold all that a target of each precision does.
var exactFormats = [...]pixel.Format{
	pixel.Unorm8: pixel.A8R8G8B8, pixel.Unorm16: pixel.A16B16G16R16,
	pixel.Half: pixel.A16B16G16R16F, pixel.Float: pixel.A32B32G32R32F,
}

// useContents has the set-up give a colour target the picture that it holds when it is first
// used, unless that use overwrites all of it.
func (r *Recorder) useContents(s driver.Surface, overwritten image.Rectangle) {
	t, whole := r.declare(s.Texture), s.Bounds()
	if t.filled[s.Index()] || t.autoMips && s.Level > 0 {
		return
	}
	t.filled[s.Index()] = true
	if overwritten == whole {
		return
	}
	info, _ := s.Texture.Format.Info()
	m := pixel.NewImage(exactFormats[info.Precision], whole.Dx(), whole.Dy(), 1)
	if err := r.next.Read(s, m); err != nil {
		r.err = cmp.Or(r.err, err)
		return
	}
	flat, name := uniform(m.Data, m.Format.RowBytes(1)), r.surface(s)
	if flat && isBlank(m, info) {
		return
	}
	t.inFrame = false
	if !flat && s.Texture.Samples > 1 {
		r.caveat("the frame draws over an earlier picture in %s, whose samples cannot be read one by one, "+
			"so the script starts from their averages", t.name)
	}
	switch {
	case info.Precision > pixel.Unorm16:
		r.setUp.stretchRect(r.plainSurface(m), whole, name, whole, false)
	case flat && m.Format == pixel.A8R8G8B8:
		r.movedTargets = true
		r.setUp.line("SetRenderTarget(0, %s);", name)
		r.setUp.line("Clear(0, NULL, D3DCLEAR_TARGET, 0x%08x, 1, 0);", binary.LittleEndian.Uint32(m.Data))
	default:
		r.paint(name, m)
	}
}

// isBlank reports whether the first texel is as in a new target of that format.
func isBlank(m pixel.Image, format pixel.Info) bool {
	var texel [1]pixel.RGBA
	m.Sub(pixel.Box{Right: 1, Bottom: 1, Back: 1}).Decode(texel[:], nil)
	for i, value := range [...]float32{texel[0].R, texel[0].G, texel[0].B, texel[0].A} {
		if format.Stored[i] && value != 0 {
			return false
		}
	}
	return true
}

// paint fills a target by drawing a texture over it, which every player of scripts can do.
func (r *Recorder) paint(target string, m pixel.Image) {
	out, name := r.setUp, r.newName("earlier")
	r.movedTargets = true
	out.print("%s = Texture(%d, %d, %s, ", name, m.Width, m.Height, formatName(m.Format))
	out.texels(m)
	out.line(");")
	out.line("SetRenderTarget(0, %s);", target)
	out.line("SetRenderState(D3DRS_ZENABLE, D3DZB_FALSE);")
	out.line("SetTextureStageState(0, D3DTSS_COLOROP, D3DTOP_SELECTARG1);")
	out.line("SetTexture(0, %s);", name)
	out.line("SetFVF(D3DFVF_XYZRHW | D3DFVF_TEX1);")
	right, bottom := float32(m.Width)-0.5, float32(m.Height)-0.5
	out.line("DrawPrimitiveUP(D3DPT_TRIANGLESTRIP, 2, {-0.5, -0.5, 0, 1, 0, 0,  %[1]v, -0.5, 0, 1, 1, 0,  "+
		"-0.5, %[2]v, 0, 1, 0, 1,  %[1]v, %[2]v, 0, 1, 1, 1});", right, bottom)
}
