package d3dx

import (
	"io/fs"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/winpath"
)

// ImageFileFormat is a kind of image file. Its value is its usual name.
type ImageFileFormat string

// The values of ImageFileFormat. All can be read; PNG and DDS can be written.
const (
	IFF_BMP = ImageFileFormat(imagefile.BMP)
	IFF_DIB = ImageFileFormat(imagefile.DIB) // a BMP without its file header
	IFF_JPG = ImageFileFormat(imagefile.JPEG)
	IFF_TGA = ImageFileFormat(imagefile.TGA)
	IFF_PNG = ImageFileFormat(imagefile.PNG)
	IFF_DDS = ImageFileFormat(imagefile.DDS)
)

// ImageInfo holds the facts of an image file.
type ImageInfo struct {
	Width, Height, Depth int // Depth is 1 unless it is a volume
	MipLevels            int
	Format               d3d9.Format       // the file's own, or the nearest that holds it
	ResourceType         d3d9.ResourceType // RTYPE_TEXTURE, RTYPE_CUBETEXTURE or RTYPE_VOLUMETEXTURE
	ImageFileFormat      ImageFileFormat
	Palette              *[256]d3d9.Color // nil unless Format is FMT_P8 or FMT_A8P8
}

// ReadImageInfo returns the facts of an image file. It decodes no pixels, so Format has alpha wherever the file has
// room for it, even if [LoadTexture] would find it unused. It fails for a file that is past a limit or cut short.
func ReadImageInfo(fsys fs.FS, name string) (ImageInfo, error) {
	f, err := openImageFile(fsys, name)
	if err != nil {
		return ImageInfo{}, err
	}
	defer f.Close()
	source, err := imagefile.Open(f, name)
	if err != nil {
		return ImageInfo{}, err
	}
	return imageInfoOf(source.Header), nil
}

func imageInfoOf(h imagefile.Header) ImageInfo {
	info := ImageInfo{
		Width:           h.Size[0],
		Height:          h.Size[1],
		Depth:           h.Size[2],
		MipLevels:       h.Levels,
		Format:          d3d9.Format(h.Format),
		ResourceType:    resourceTypeOf(h.Faces, h.Volume),
		ImageFileFormat: ImageFileFormat(h.Container),
	}
	if h.Palette != nil {
		info.Palette = new([256]d3d9.Color)
		for i, entry := range h.Palette {
			info.Palette[i] = d3d9.Color(entry)
		}
	}
	return info
}

func resourceTypeOf(faces int, volume bool) d3d9.ResourceType {
	switch {
	case volume:
		return d3d9.RTYPE_VOLUMETEXTURE
	case faces == imagefile.CubeFaces:
		return d3d9.RTYPE_CUBETEXTURE
	}
	return d3d9.RTYPE_TEXTURE
}

func openImageFile(fsys fs.FS, name string) (fs.File, error) {
	if fsys == nil {
		return nil, invalidTextureCall("%s: the file system is nil", name)
	}
	return winpath.Open(fsys, name)
}

// readImageFile names the file in every error.
func readImageFile(fsys fs.FS, name string) (*imagefile.File, error) {
	f, err := openImageFile(fsys, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return imagefile.Read(f, name)
}
