package source

import (
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

const (
	maxPictures   = 1 << 14 // distinct names that are looked for
	maxNameLength = 1 << 10
	maxClimb      = 3 // folders above the model's parent
)

// otherExtensions are those under which a game may have shipped the artist's picture.
var otherExtensions = []string{".dds", ".png", ".tga", ".bmp", ".jpg", ".jpeg"}

// codePages are those in which Windows may have written a file's name. The file that exists says which it was.
var codePages = []encoding.Encoding{charmap.Windows1252, japanese.ShiftJIS, simplifiedchinese.GBK, charmap.Windows1251}

// spellings returns the names that some bytes may stand for.
func spellings(written string) []string {
	names := []string{written}
	if utf8.ValidString(written) {
		return names
	}
	for _, page := range codePages {
		name, err := page.NewDecoder().String(written)
		if err == nil {
			names = append(names, name)
		}
	}
	return names
}

// Picture reads a texture's file, given the bytes of its name in the model. If it cannot, it warns and returns nil.
func (f *File) Picture(written string) *modeldata.Image {
	return f.PictureFrom(path.Dir(f.Name), written)
}

// A pictureName is as a file in some folder gives it.
type pictureName struct{ folder, written string }

// PictureFrom is like Picture for a name in a file of another folder.
func (f *File) PictureFrom(folder, written string) *modeldata.Image {
	key := pictureName{folder, written}
	picture, tried := f.written[key]
	if tried || written == "" {
		return picture
	}
	if len(f.written) == maxPictures {
		f.Warn("textures past the limit of %d are left out", maxPictures)
		return nil
	}
	f.written[key] = f.readPicture(folder, written)
	return f.written[key]
}

func (f *File) readPicture(folder, written string) *modeldata.Image {
	name, found := f.findPicture(folder, written)
	if !found {
		f.Warn("texture %s was not found", Quote(written))
		return nil
	}
	thumbnail := strings.TrimSuffix(f.Name, path.Ext(f.Name)) + ".png"
	if name == thumbnail && !strings.EqualFold(path.Ext(strings.TrimSpace(written)), ".png") {
		f.Warn("texture %s was not found, so %s stands in; it may be a picture of the model", Quote(written), name)
	}
	if f.pictures[name] == nil {
		data, err := f.read(name, MaxTotalSize)
		if err != nil {
			f.Warn("texture left out: %v", err)
			return nil
		}
		f.pictures[name] = &modeldata.Image{Name: name, Data: data}
	}
	return f.pictures[name]
}

// findPicture prefers a nearer folder, and in one folder the extension that was written.
func (f *File) findPicture(own, written string) (name string, found bool) {
	if len(written) > maxNameLength {
		return "", false
	}
	var names []string
	for _, spelling := range spellings(strings.TrimSpace(written)) {
		spelling = slashed(spelling)
		names = append(names, spelling)
		for _, extension := range otherExtensions {
			names = append(names, strings.TrimSuffix(spelling, path.Ext(spelling))+extension)
		}
	}
	parent := path.Join(own, "..")
	for _, folder := range []string{own, path.Join(own, "textures"), parent, path.Join(parent, "textures")} {
		for _, candidate := range names {
			if name, ok := f.finder.FindNear(folder, candidate); ok && name != f.Name {
				return name, true
			}
		}
	}
	return f.findFromAbove(parent, names)
}

// findFromAbove tries paths that start at the folder in which a game ran. So far from the model, a file's own name
// is too little to go by.
func (f *File) findFromAbove(folder string, names []string) (name string, found bool) {
	for range maxClimb {
		folder = path.Join(folder, "..")
		for _, candidate := range names {
			if !fs.ValidPath(candidate) || !strings.Contains(candidate, "/") {
				continue
			}
			name, err := f.finder.Find(path.Join(folder, candidate))
			if err == nil {
				return name, true
			}
		}
	}
	return "", false
}
