package d3dx

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/gltf"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/obj"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/internal/xmodel"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
	"github.com/cascade9/cascade9/skin"
)

// ModelOptions changes how a model is loaded. The zero value, like nil, suits most uses.
type ModelOptions struct {
	// Skinning is the fastest way of skinning to try. Whatever it is, a mesh that does not fit the device's caps
	// falls back to the next way.
	Skinning Skinning
	// PaletteSize limits the matrices of one draw to fewer than the caps allow. 0 sets no limit.
	PaletteSize int
	// MaxInfluences keeps only the heaviest bones of each vertex; 0 keeps all. A device blends four at most, so a mesh
	// with more is skinned on the CPU.
	MaxInfluences int
	// Levels is the number of levels of detail to make besides the full one, up to 16. Each has about half the
	// triangles of the one before, and all share the full level's vertex buffers.
	Levels int
	// TicksPerSecond is the rate of the animations of a .x file that does not give one. If it is 0, the rate is D3DX's
	// 4800, or 30 where keys are so close together, or clips so short, that their times must be frame numbers.
	TicksPerSecond float64
	// Textures, if it is not nil, lets models share the textures that they have in common.
	Textures *TextureCache
}

const maxModelLevels = 16

func (o *ModelOptions) check(call string) error {
	switch {
	case o.Skinning < SkinningNone || o.Skinning > SkinningCPU:
		return badArgument(call, "%v is not a way of skinning", o.Skinning)
	case o.PaletteSize < 0 || o.PaletteSize > skin.PaletteSize:
		return badArgument(call, "PaletteSize %d is not from 0 to %d", o.PaletteSize, skin.PaletteSize)
	case o.MaxInfluences < 0:
		return badArgument(call, "MaxInfluences %d is negative", o.MaxInfluences)
	case o.Levels < 0 || o.Levels > maxModelLevels:
		return badArgument(call, "Levels %d is not from 0 to %d", o.Levels, maxModelLevels)
	case !(o.TicksPerSecond >= 0 && o.TicksPerSecond <= math.MaxFloat32):
		return badArgument(call, "TicksPerSecond %v is negative or not finite", o.TicksPerSecond)
	}
	return nil
}

// LoadModel reads a .x, .gltf, .glb or .obj file with its textures, and makes it ready to draw. It is [ReadModel] and
// then [CreateModel]. opts may be nil.
//
// A texture that cannot be loaded is among [Model.Warnings], and the model draws without it.
func LoadModel(dev *d3d9.Device, fsys fs.FS, name string, opts *ModelOptions) (*Model, error) {
	const call = "LoadModel"
	if dev == nil {
		return nil, badArgument(call, "the device is nil")
	}
	data, err := readModel(call, fsys, name, opts)
	if err != nil {
		return nil, err
	}
	model, err := CreateModel(dev, data, opts)
	if err != nil {
		return nil, errorIn(name, err)
	}
	for i := len(data.Warnings); i < len(model.warnings); i++ {
		model.warnings[i] = name + ": " + model.warnings[i]
	}
	return model, nil
}

// ReadModel reads a .x, .gltf, .glb or .obj file, and the files that it names, into plain data. It opens nothing
// outside fsys. Of opts, which may be nil, only TicksPerSecond counts.
func ReadModel(fsys fs.FS, name string, opts *ModelOptions) (*modeldata.Model, error) {
	return readModel("ReadModel", fsys, name, opts)
}

func readModel(call string, fsys fs.FS, name string, opts *ModelOptions) (*modeldata.Model, error) {
	if fsys == nil {
		return nil, badArgument(call, "the file system is nil")
	}
	opts = cmp.Or(opts, new(ModelOptions))
	if err := opts.check(call); err != nil {
		return nil, err
	}
	file, err := source.Open(fsys, name)
	if err != nil {
		return nil, err
	}
	model, err := readFormat(file, opts)
	if err != nil {
		return nil, err
	}
	hasMeshes := func(frame *modeldata.Frame) bool { return len(frame.Meshes) > 0 }
	if len(model.Clips) == 0 && !slices.ContainsFunc(model.AllFrames(), hasMeshes) {
		file.Warn("the file has no triangles, so the model draws nothing")
	}
	model.Warnings = file.Warnings()
	return model, nil
}

// readFormat goes by the file's extension, and takes any that it does not know as .x.
func readFormat(file *source.File, opts *ModelOptions) (*modeldata.Model, error) {
	switch strings.ToLower(path.Ext(file.Name)) {
	case ".gltf", ".glb":
		return gltf.Read(file)
	case ".obj":
		return obj.Read(file)
	case ".x":
		return xmodel.Read(file, opts.TicksPerSecond)
	}
	model, err := xmodel.Read(file, opts.TicksPerSecond)
	if err != nil {
		return nil, fmt.Errorf("%w; a model that is not named .gltf, .glb or .obj is read as .x", err)
	}
	return model, nil
}
