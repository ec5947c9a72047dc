// Package gltf turns a glTF 2.0 file, as JSON or binary, into model data.
//
// glTF is right-handed, with triangles anticlockwise from the front. Negating z and reversing each triangle gives the
// same picture in Direct3D's conventions.
package gltf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9/d3dx/internal/source"
	"github.com/cascade9/cascade9/d3d9/d3dx/modeldata"
)

// Limits on a file, beside those of package source.
const (
	maxJSONValues = 1 << 22 // counted as commas
	maxPlacements = 1 << 20 // primitives, counted once for each node that shows them

	// Accessors can be shared, or hold zeros that take no room, so a small file could decode to any size. The numbers
	// that are made of it may reach an allowance, and more for each byte of the file and its buffers.
	freeNumbers    = 1 << 24
	numbersPerByte = 32
	maxNumbers     = 1 << 28
)

var supportedExtensions = []string{
	"KHR_lights_punctual",
	"KHR_materials_emissive_strength",
	"KHR_materials_pbrSpecularGlossiness",
	"KHR_materials_unlit",
	"KHR_mesh_quantization",
	"KHR_texture_transform",
}

type reader struct {
	document
	source  *source.File
	buffers [][]byte

	numbers, allowedNumbers int64
	placements, faces       int64

	frames    []*modeldata.Frame // by node
	decoded   map[integer]values // by accessor
	meshes    map[meshKey][]*modeldata.Mesh
	skins     map[integer]*joints
	materials map[materialKey]*modeldata.Material
	pictures  map[integer]*modeldata.Image
}

// Read reads a .gltf or .glb file, which it tells apart by their contents.
func Read(src *source.File) (*modeldata.Model, error) {
	r := &reader{
		source:    src,
		decoded:   map[integer]values{},
		meshes:    map[meshKey][]*modeldata.Mesh{},
		skins:     map[integer]*joints{},
		materials: map[materialKey]*modeldata.Material{},
		pictures:  map[integer]*modeldata.Image{},
	}
	model, err := r.read()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", src.Name, err)
	}
	return model, nil
}

func (r *reader) read() (*modeldata.Model, error) {
	model := &modeldata.Model{Encoding: "glTF 2.0"}
	text := r.source.Data
	var chunk []byte
	var err error
	if isBinary(text) {
		model.Encoding = "glTF 2.0 binary"
		text, chunk, err = splitBinary(text)
		if err != nil {
			return nil, err
		}
	}
	if err := r.parse(text); err != nil {
		return nil, err
	}
	if err := r.checkSupport(); err != nil {
		return nil, err
	}
	if err := r.readBuffers(chunk); err != nil {
		return nil, err
	}
	r.allowedNumbers = min(freeNumbers+numbersPerByte*r.source.BytesRead(), maxNumbers)
	model.Frames, err = r.readNodes()
	if err != nil {
		return nil, err
	}
	model.Clips, err = r.readAnimations(model)
	return model, err
}

func (r *reader) checkSupport() error {
	switch {
	case r.Asset.Version == "":
		return errors.New("not a glTF file: it has no asset.version")
	case !strings.HasPrefix(r.Asset.Version+".", "2."):
		return fmt.Errorf("glTF version %.20q is not supported; export it as 2.0", r.Asset.Version)
	case r.Asset.MinVersion != "" && r.Asset.MinVersion != "2.0":
		return fmt.Errorf("the file needs glTF %.20q, and only 2.0 is supported", r.Asset.MinVersion)
	}
	lacking := unsupported(r.ExtensionsRequired)
	if lacking != "" {
		return fmt.Errorf("the file requires an extension that is not supported: %s", lacking)
	}
	lacking = unsupported(r.ExtensionsUsed)
	if lacking != "" {
		r.source.Warn("optional extensions are left out: %s", lacking)
	}
	return nil
}

// unsupported names the first few of some extensions that are not supported.
func unsupported(extensions []string) string {
	const mostNamed = 16
	var names []string
	for _, name := range extensions {
		if !slices.Contains(supportedExtensions, name) && len(names) < mostNamed {
			names = append(names, source.Quote(name))
		}
	}
	return strings.Join(names, ", ")
}

// spend counts items of some numbers each, before they are allocated.
func (r *reader) spend(items, numbersEach int) error {
	r.numbers += int64(items) * int64(numbersEach)
	if r.numbers > r.allowedNumbers {
		return fmt.Errorf("the file decodes to more numbers than the limit of %d for its size", r.allowedNumbers)
	}
	return nil
}
