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

// ReadImageInfo returns the facts of an image file. It reads the whole file, so it fails for any that
// [LoadTexture] cannot read.
func ReadImageInfo(fsys fs.FS, name string) (ImageInfo, error) {
	file, err := readImageFile(fsys, name)
	if err != nil {
		return ImageInfo{}, err
	}
	return imageInfoOf(file), nil
}

func imageInfoOf(file *imagefile.File) ImageInfo {
	top := file.Images[0]
	info := ImageInfo{
		Width: top.Width, Height: top.Height, Depth: top.Depth,
		MipLevels:       file.Levels,
		Format:          d3d9.Format(file.Format),
		ResourceType:    resourceTypeOf(file),
		ImageFileFormat: ImageFileFormat(file.Container),
	}
	if file.Palette != nil {
		info.Palette = new([256]d3d9.Color)
		for i, entry := range file.Palette {
			info.Palette[i] = d3d9.Color(entry)
		}
	}
	return info
}

func resourceTypeOf(file *imagefile.File) d3d9.ResourceType {
	switch {
	case file.Volume:
		return d3d9.RTYPE_VOLUMETEXTURE
	case file.Faces == imagefile.CubeFaces:
		return d3d9.RTYPE_CUBETEXTURE
	}
	return d3d9.RTYPE_TEXTURE
}

// readImageFile names the file in every error.
func readImageFile(fsys fs.FS, name string) (*imagefile.File, error) {
	if fsys == nil {
		return nil, invalidTextureCall("%s: the file system is nil", name)
	}
	f, err := winpath.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return imagefile.Read(f, name)
}
