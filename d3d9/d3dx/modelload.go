package d3dx

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/winpath"
	"github.com/cascade9/cascade9/internal/xfile"
	"github.com/cascade9/cascade9/skin"
)

// ModelOptions changes how a model is loaded. The zero value, like nil, suits most uses.
type ModelOptions struct {
	// Skinning is the fastest way of skinning to try. Whatever it is, a mesh that does not fit the device's caps
	// falls back to the next way.
	Skinning Skinning
	// PaletteSize limits the matrices of one draw to fewer than the caps allow. 0 sets no limit.
	PaletteSize int
	// Levels is the number of levels of detail to make besides the full one, up to 16. Each has about half the
	// triangles of the one before, and all share the full level's vertex buffers.
	Levels int
	// TicksPerSecond is the rate of animations whose file does not give one. If it is 0, the rate is D3DX's 4800,
	// or 30 where keys are so close together, or clips so short, that their times must be frame numbers.
	TicksPerSecond float64
}

const maxModelLevels = 16

func (o *ModelOptions) check() error {
	const call = "LoadModel"
	switch {
	case o.Skinning < SkinningNone || o.Skinning > SkinningCPU:
		return badArgument(call, "%v is not a way of skinning", o.Skinning)
	case o.PaletteSize < 0 || o.PaletteSize > skin.PaletteSize:
		return badArgument(call, "PaletteSize %d is not from 0 to %d", o.PaletteSize, skin.PaletteSize)
	case o.Levels < 0 || o.Levels > maxModelLevels:
		return badArgument(call, "Levels %d is not from 0 to %d", o.Levels, maxModelLevels)
	case !(o.TicksPerSecond >= 0 && o.TicksPerSecond <= math.MaxFloat32):
		return badArgument(call, "TicksPerSecond %v is negative or not finite", o.TicksPerSecond)
	}
	return nil
}

// LoadModel reads a .x file, text, binary or compressed, and the textures that it names. Meshes are prepared for the
// caps that the device has now. opts may be nil.
//
// Textures are looked for beside the model and never outside fsys, whatever Windows path and letter case the file
// uses. One that cannot be loaded is among [Model.Warnings], and the model draws without it.
func LoadModel(dev *d3d9.Device, fsys fs.FS, name string, opts *ModelOptions) (*Model, error) {
	if dev == nil || fsys == nil {
		return nil, badArgument("LoadModel", "the device or the file system is nil")
	}
	if opts == nil {
		opts = new(ModelOptions)
	}
	if err := opts.check(); err != nil {
		return nil, err
	}
	finder := winpath.NewFinder(fsys)
	name, err := finder.Find(name)
	if err != nil {
		return nil, err
	}
	data, err := readModelFile(fsys, name)
	if err != nil {
		return nil, err
	}
	file, err := xfile.Parse(name, data)
	if err != nil {
		return nil, err
	}
	l := modelLoader{
		Model:      &Model{device: dev, palette: new(skin.Palette)},
		name:       name,
		options:    *opts,
		fsys:       fsys,
		finder:     finder,
		materialOf: map[*xfile.Material]*Material{},
		textureOf:  map[string]d3d9.BaseTexture{},
	}
	if err := l.load(file); err != nil {
		l.Release()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return l.Model, nil
}

func readModelFile(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if err := xfile.CheckSize(info.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	data := bytes.NewBuffer(make([]byte, 0, max(0, info.Size())+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(f, xfile.MaxSize+1)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data.Bytes(), nil
}

type modelLoader struct {
	*Model
	name       string
	options    ModelOptions
	fsys       fs.FS
	finder     *winpath.Finder
	materialOf map[*xfile.Material]*Material
	textureOf  map[string]d3d9.BaseTexture // by path, or by name if it was not found
}

func (l *modelLoader) warn(format string, args ...any) {
	l.warnings = append(l.warnings, l.name+": "+fmt.Sprintf(format, args...))
}

func (l *modelLoader) load(file *xfile.File) (err error) {
	if len(file.Frames) == 0 && len(file.AnimationSets) == 0 {
		return errors.New("the file ends without a mesh, a frame or an animation")
	}
	for _, warning := range file.Warnings {
		l.warn("%s", warning)
	}
	bones := make([]skin.Bone, len(file.Frames))
	for i, frame := range file.Frames {
		bones[i] = skin.Bone{Name: frame.Name, Parent: frame.Parent, Rest: skin.Decompose(frame.Transform)}
	}
	if l.skeleton, err = skin.NewSkeleton(bones); err != nil {
		return err
	}
	l.rest = l.skeleton.NewPose()
	l.clips = makeClips(l.skeleton, file.AnimationSets, l.options.TicksPerSecond)
	l.facts = ModelFacts{Encoding: file.Encoding, Frames: len(bones), Animations: len(l.clips), LevelTriangles: make([]int, 1+l.options.Levels)}

	built, boneNames := map[*xfile.Mesh]*modelMesh{}, map[string]bool{}
	for i, frame := range file.Frames {
		for _, source := range frame.Meshes {
			if len(source.Triangles) == 0 {
				continue
			}
			if built[source] == nil {
				if built[source], err = l.buildMesh(source); err != nil {
					return fmt.Errorf("mesh %q: %w", source.Name, err)
				}
				for _, s := range source.Skins {
					boneNames[s.Bone] = true
				}
			}
			l.place(built[source], i, len(source.Positions))
		}
	}
	if len(l.placements) == 0 && len(l.clips) == 0 {
		l.warn("the file has no triangles, so the model draws nothing")
	}
	l.facts.Bones, l.facts.Materials, l.facts.Triangles = len(boneNames), len(l.materials), l.facts.LevelTriangles[0]
	return nil
}

func (l *modelLoader) place(mesh *modelMesh, frame, vertices int) {
	l.placements = append(l.placements, placement{mesh, frame})
	l.facts.Meshes++
	l.facts.Vertices += vertices
	l.facts.Draws += len(mesh.batches)
	l.facts.Skinning = max(l.facts.Skinning, mesh.skinning)
	for i, level := range mesh.levels {
		l.facts.LevelTriangles[i] += level.NumFaces()
	}
}

func (l *modelLoader) material(source *xfile.Material) *Material {
	if m := l.materialOf[source]; m != nil {
		return m
	}
	color := func(rgb []float32, alpha float32) d3d9.ColorValue {
		return d3d9.ColorValue{R: rgb[0], G: rgb[1], B: rgb[2], A: alpha}
	}
	m := &Material{Name: source.Name, TextureName: source.Texture, Texture: l.texture(source.Texture)}
	m.Diffuse = color(source.Diffuse[:], source.Diffuse[3])
	m.Ambient, m.Specular, m.Emissive, m.Power = m.Diffuse, color(source.Specular[:], 1), color(source.Emissive[:], 1), source.Power
	l.materialOf[source], l.materials = m, append(l.materials, m)
	return m
}

func (l *modelLoader) texture(written string) d3d9.BaseTexture {
	if written == "" {
		return nil
	}
	diffuse, _, _ := strings.Cut(written, "*") // MikuMikuDance puts a sphere map's name after it
	name, found := l.finder.FindNear(path.Dir(l.name), diffuse)
	if !found {
		name = "/" + written // no valid path starts so
	}
	texture, tried := l.textureOf[name]
	if tried {
		return texture
	}
	if !found {
		hint := ""
		if utf8.RuneCountInString(written) < len(written) {
			hint = "; names are read as UTF-8 or Windows-1252, and no other code page"
		}
		l.warn(`texture "%s" was not found%s`, printable(written), hint)
	} else if loaded, err := LoadTexture(l.device, l.fsys, name, nil); err != nil {
		l.warn("texture left out: %v", err)
	} else {
		texture, l.textures = loaded, append(l.textures, loaded)
	}
	l.textureOf[name] = texture
	return texture
}
