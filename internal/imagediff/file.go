package imagediff

import (
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/cascade9/cascade9/internal/atomicfile"
	"github.com/cascade9/cascade9/internal/hostfile"
	"github.com/cascade9/cascade9/internal/imagefile"
	"github.com/cascade9/cascade9/internal/pixel"
)

// Load reads the first picture of a PNG, JPEG, BMP, TGA or DDS file. Its errors name the file.
func Load(path string) (*image.NRGBA, error) {
	file, err := read(path)
	if err != nil {
		return nil, err
	}
	return imagefile.ToNRGBA(file.Images[0], file.Palette), nil
}

func read(path string) (*imagefile.File, error) {
	f, err := hostfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return imagefile.Read(f, path)
}

// Save writes m as a PNG file, whole or not at all.
func Save(path string, m image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, m) })
}

// CompareFiles compares every face, mip level and slice of two files, at the precision that they have. It returns
// the first part that does not match, or else the one that differs most. Against a container that cannot hold mip
// levels, only the top one counts.
func CompareFiles(wantPath, gotPath string, limits Limits) (Result, error) {
	want, err := read(wantPath)
	if err != nil {
		return Result{}, err
	}
	got, err := read(gotPath)
	if err != nil {
		return Result{}, err
	}
	withLevels := want.Container == imagefile.DDS && got.Container == imagefile.DDS
	wantParts, gotParts := partsOf(want, withLevels), partsOf(got, withLevels)

	worst := compareParts(wantParts[0], gotParts[0], limits)
	wantShape, gotShape := shapeOf(want, withLevels), shapeOf(got, withLevels)
	if wantShape != gotShape {
		worst.shape = fmt.Sprintf("the file has %s, want %s", gotShape, wantShape)
		worst.part = ""
	}
	for i := 1; i < len(wantParts) && worst.Match(); i++ {
		result := compareParts(wantParts[i], gotParts[i], limits)
		if !result.Match() || result.Worst > worst.Worst {
			worst = result
		}
	}
	if worst.Match() && worst.Worst == 0 && len(wantParts) > 1 {
		worst.part = fmt.Sprintf("in each of %d parts, such as the first", len(wantParts))
	}
	return worst, nil
}

// A part is one flat picture of a file.
type part struct {
	name    string
	image   pixel.Image
	palette *pixel.Palette
}

var faceNames = [imagefile.CubeFaces]string{"+X", "-X", "+Y", "-Y", "+Z", "-Z"}

func levelsOf(file *imagefile.File, withLevels bool) int {
	if withLevels {
		return file.Levels
	}
	return 1
}

func shapeOf(file *imagefile.File, withLevels bool) string {
	return fmt.Sprintf("%d face(s), %d slice(s) and %d level(s)", file.Faces, file.Images[0].Depth, levelsOf(file, withLevels))
}

func partsOf(file *imagefile.File, withLevels bool) (parts []part) {
	levels := levelsOf(file, withLevels)
	for face := range file.Faces {
		for level := range levels {
			m := file.Images[face*file.Levels+level]
			for slice := range m.Depth {
				var name []string
				if file.Faces > 1 {
					name = append(name, "face "+faceNames[face])
				}
				if levels > 1 {
					name = append(name, fmt.Sprint("level ", level))
				}
				if file.Volume {
					name = append(name, fmt.Sprint("slice ", slice))
				}
				flat := m.Sub(pixel.Box{Right: m.Width, Bottom: m.Height, Front: slice, Back: slice + 1})
				parts = append(parts, part{strings.Join(name, ", "), flat, file.Palette})
			}
		}
	}
	return parts
}

func (p part) fitsInBytes() bool {
	info, _ := p.image.Format.Info()
	return info.Precision == pixel.Unorm8 && !info.Signed
}

func compareParts(want, got part, limits Limits) Result {
	r := Result{Limits: limits, part: want.name}
	r.Want = imagefile.ToNRGBA(want.image, want.palette)
	r.Got = imagefile.ToNRGBA(got.image, got.palette)
	r.pair = bytePair{r.Want, r.Got, limits.Alpha}
	if !want.fitsInBytes() || !got.fitsInBytes() {
		floats := floatPair{
			want:     decodeFloats(want.image, want.palette),
			got:      decodeFloats(got.image, got.palette),
			channels: 3,
			rounded:  want.fitsInBytes() || got.fitsInBytes(),
		}
		if limits.Alpha {
			floats.channels++
		}
		r.pair = floats
	}
	r.measure()
	return r
}
