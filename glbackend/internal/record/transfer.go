package record

import (
	"image"
	"unsafe"

	"github.com/cascade9/cascade9/glbackend/internal/batch"
	"github.com/cascade9/cascade9/glbackend/internal/gl"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/pixel"
)

// tight returns an image like another, in a format and with no padding.
func tight(like pixel.Image, format pixel.Format) pixel.Image {
	m := pixel.Image{Format: format, Width: like.Width, Height: like.Height, Depth: like.Depth, Pitch: format.RowBytes(like.Width)}
	m.SlicePitch = m.Pitch * format.Rows(m.Height)
	return m
}

// upload copies texels into the batch, in the form that GL takes, to be put in a box of an image.
func (r *Recorder) upload(to batch.Image, format gl.Enum, box pixel.Box, texels pixel.Image) {
	sent := tight(texels, r.Features.Transfer(format).Format)
	if batch.Compressed(format) {
		sent = tight(texels, texels.Format)
	}
	var extent batch.Extent
	extent, sent.Data = r.reserve(sent.SlicePitch * sent.Depth)
	r.convert(sent, texels)
	listed(r, batch.DoUpload, &r.batch.Uploads, batch.Upload{To: to, Box: box, Data: extent})
}

// indexPalettes leave each index in blue, and say in green whether the texel has an alpha of its
// own; see throughPalette in filtering.glsl.
var indexPalettes = map[pixel.Format]*pixel.Palette{pixel.P8: indexPalette(0), pixel.A8P8: indexPalette(0xff00)}

func indexPalette(green uint32) *pixel.Palette {
	var p pixel.Palette
	for i := range p {
		p[i] = green | uint32(i)
	}
	return &p
}

// convert is pixel.Image.Convert without its allocations, for when one side is tight and in a form that travels.
func (r *Recorder) convert(to, from pixel.Image) {
	switch {
	case to.Format == from.Format:
		to.CopyFrom(from)
	case to.Format == pixel.A8R8G8B8 && to.Pitch == to.Format.RowBytes(to.Width):
		from.DecodeBGRA8(to.Data, indexPalettes[from.Format])
	case from.Format == pixel.A8R8G8B8 && from.Pitch == from.Format.RowBytes(from.Width):
		to.EncodeBGRA8(from.Data)
	case to.Format == pixel.A32B32G32R32F && to.Pitch == to.Format.RowBytes(to.Width):
		from.Decode(asColors(to.Data), nil)
	default:
		r.convertByStrips(to, from)
	}
}

func (r *Recorder) convertByStrips(to, from pixel.Image) {
	for z := range from.Depth {
		for y := 0; y < from.Height; y += pixel.BlockSize {
			strip := pixel.Box{Top: y, Front: z, Right: from.Width, Bottom: min(y+pixel.BlockSize, from.Height), Back: z + 1}
			r.floats = batch.Grow(r.floats[:0], from.Sub(strip).Texels())
			from.Sub(strip).Decode(r.floats, indexPalettes[from.Format])
			to.Sub(strip).Encode(r.floats)
		}
	}
}

// asColors saves converting a large texture twice.
func asColors(data []byte) []pixel.RGBA {
	return unsafe.Slice((*pixel.RGBA)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(pixel.RGBA{})))
}

func (r *Recorder) Read(src driver.Surface, dst pixel.Image) error {
	from := r.readable(src)
	transfer := r.Features.Transfer(r.formatOf(r.textureOf(src), false))
	if transfer.Format == pixel.A8R8G8B8 && dst.Format == batch.RGBABytes.Format {
		transfer = batch.RGBABytes
	}
	listed(r, batch.DoRead, &r.batch.Reads, batch.Read{From: from, As: transfer})
	r.batch.Replies.Pixels, r.pixels = r.pixels[:0], nil
	err := r.Wait()
	r.endFrame() // a program that only reads its pictures has no other end of a frame
	if err != nil {
		return err
	}
	received := tight(dst, transfer.Format)
	received.Data = r.pixels
	r.convert(dst, received)
	return nil
}

func (r *Recorder) Write(dst driver.Surface, at image.Point, src pixel.Image) {
	t, size := r.textureOf(dst), image.Pt(src.Width, src.Height)
	form := batch.Storage{Target: gl.TEXTURE_2D_ARRAY, Format: r.formatOf(t, false), Width: size.X, Height: size.Y, Depth: 1, Levels: 1, Samples: 1}
	staging := r.newStorage(form, batch.Own)
	command := batch.Copy{
		Source: batch.Image{Texture: staging.handle}, From: image.Rectangle{Max: size},
		Target: r.writable(dst), To: image.Rectangle{Min: at, Max: at.Add(size)},
	}
	if t.Role == driver.ColorTarget {
		command.Channels = batch.AllChannels
	}
	r.upload(command.Source, form.Format, src.Bounds(), src)
	listed(r, batch.DoCopy, &r.batch.Copies, command)
	r.deleteStorage(staging)
	r.submitIfFull()
}
