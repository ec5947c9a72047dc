package obj

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

const (
	maxLibraries = 1 << 10 // names that are looked for
	maxMaterials = 1 << 16 // that are used, and that are defined
)

// A library holds the materials that a model uses, and the definitions in its MTL files. Either may come first.
type library struct {
	files      *source.File
	used       []*modeldata.Material
	usedAs     map[string]*modeldata.Material
	defined    map[string]*definition
	caseless   map[string]*definition // by the name in lower case
	sought     map[string]bool        // by the name as written: whether it was found
	read       map[string]bool        // by the name in the file system
	incomplete bool                   // a library is missing, which explains any material that is
}

func newLibrary(src *source.File) library {
	return library{
		files:    src,
		usedAs:   map[string]*modeldata.Material{},
		defined:  map[string]*definition{},
		caseless: map[string]*definition{},
		sought:   map[string]bool{},
		read:     map[string]bool{},
	}
}

// use returns a material for define to fill in.
func (l *library) use(name string) *modeldata.Material {
	if l.usedAs[name] == nil && len(l.used) <= maxMaterials {
		l.usedAs[name] = &modeldata.Material{Name: name}
		l.used = append(l.used, l.usedAs[name])
	}
	return l.usedAs[name]
}

// addLibraries takes one name that may hold blanks, or several that do not.
func (l *library) addLibraries(names string) error {
	names = strings.Trim(names, `"`)
	found, err := l.addLibrary(names)
	if found || err != nil {
		return err
	}
	var missing []string
	for name := range strings.FieldsSeq(names) {
		ok, err := l.addLibrary(strings.Trim(name, `"`))
		if err != nil {
			return err
		}
		found = found || ok
		if !ok {
			missing = append(missing, name)
		}
	}
	if !found { // the two files are often renamed together
		missing = []string{names}
		found, err = l.addLibrary(l.ownLibrary())
		if found || err != nil {
			return err
		}
	}
	for _, name := range missing {
		l.incomplete = true
		l.files.Warn("material library %s was not found", source.Quote(name))
	}
	return nil
}

func (l *library) ownLibrary() string {
	name := path.Base(l.files.Name)
	return strings.TrimSuffix(name, path.Ext(name)) + ".mtl"
}

func (l *library) addLibrary(written string) (found bool, err error) {
	if found, known := l.sought[written]; known {
		return found, nil
	}
	if len(l.sought) == maxLibraries {
		return false, fmt.Errorf("there are more material libraries than the limit of %d", maxLibraries)
	}
	name, data, err := l.files.ReadNear(written)
	l.sought[written] = err == nil
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil || l.read[name] {
		return true, err
	}
	l.read[name] = true
	if err := l.parse(name, data); err != nil {
		return true, fmt.Errorf("%s: %w", name, err)
	}
	return true, nil
}

func (l *library) parse(name string, data []byte) error {
	var current *definition
	return eachStatement(data, func(s statement) error {
		if s.keyword != "newmtl" {
			if current == nil {
				return nil
			}
			return current.read(l.files, s)
		}
		if len(l.defined) == maxMaterials {
			return fmt.Errorf("there are more materials than the limit of %d", maxMaterials)
		}
		current = newDefinition(path.Dir(name))
		l.defined[nameOf(s)] = current
		l.caseless[strings.ToLower(nameOf(s))] = current
		return nil
	})
}

// define fills in the materials that are used.
func (l *library) define() error {
	if len(l.used) > maxMaterials {
		return fmt.Errorf("there are more materials than the limit of %d", maxMaterials)
	}
	if len(l.sought) == 0 && len(l.used) > 1 {
		if _, err := l.addLibrary(l.ownLibrary()); err != nil {
			return err
		}
	}
	for _, material := range l.used {
		name := material.Name
		d := cmp.Or(l.defined[name], l.caseless[strings.ToLower(name)])
		if d == nil {
			d = newDefinition("")
			if !meansNoMaterial(name) && !l.incomplete {
				l.files.Warn("material %.80q is not defined, so it is white", name)
			}
		}
		*material = *d.material(l.files)
		material.Name = name
	}
	return nil
}

// meansNoMaterial knows the names that Blender writes for a face without one.
func meansNoMaterial(name string) bool { return name == "" || name == "(null)" || name == "None" }
