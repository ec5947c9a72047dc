package imagediff

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/imagefile"
)

// maxFileBytes leaves room for headers and for run-length coding that fails to compress.
const maxFileBytes = imagefile.MaxDecodedBytes + imagefile.MaxDecodedBytes/2

// Load reads the first picture of a PNG, JPEG, BMP, TGA or DDS file. Its errors name the file.
func Load(path string) (*image.NRGBA, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	stat, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if stat.Size() > maxFileBytes {
		return nil, fmt.Errorf("%s: the file has %d bytes, over the limit of %d", path, stat.Size(), maxFileBytes)
	}
	data, err := io.ReadAll(io.LimitReader(f, maxFileBytes))
	if err != nil {
		return nil, err
	}
	file, err := imagefile.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return imagefile.ToNRGBA(file.Images[0], file.Palette), nil
}

// Save writes m as a PNG file, whole or not at all.
func Save(path string, m image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, m) })
}
