package imagediff

import (
	"image"
	"image/png"
	"io"
	"os"

	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/imagefile"
)

// Load reads the first picture of a PNG, JPEG, BMP, TGA or DDS file. Its errors name the file.
func Load(path string) (*image.NRGBA, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	file, err := imagefile.Read(f, path)
	if err != nil {
		return nil, err
	}
	return imagefile.ToNRGBA(file.Images[0], file.Palette), nil
}

// Save writes m as a PNG file, whole or not at all.
func Save(path string, m image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, m) })
}
