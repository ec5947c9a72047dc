package gltf

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strconv"
)

// These types are the parts of glTF's JSON that are read. A pointer is nil where the file leaves a property out.

type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsUsed     []string
	ExtensionsRequired []string
	Extensions         struct {
		Lights struct{ Lights []light } `json:"KHR_lights_punctual"`
	}

	Scene       *integer
	Scenes      []struct{ Nodes []integer }
	Nodes       []node
	Meshes      []mesh
	Skins       []skinning
	Animations  []animation
	Materials   []material
	Textures    []struct{ Sampler, Source *integer }
	Images      []picture
	Samplers    []sampler
	Accessors   []accessor
	BufferViews []bufferView
	Buffers     []buffer
}

type buffer struct {
	URI        string
	ByteLength integer
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride integer }

type accessor struct {
	BufferView                       *integer
	ByteOffset, ComponentType, Count integer
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count   integer
		Indices struct{ BufferView, ByteOffset, ComponentType integer }
		Values  struct{ BufferView, ByteOffset integer }
	}
}

type node struct {
	Name               string
	Children           []integer
	Mesh, Skin         *integer
	Matrix             []float32
	Translation, Scale []float32
	Rotation           []float32
	Weights            []float32
	Extensions         struct {
		Light *struct{ Light integer } `json:"KHR_lights_punctual"`
	}
}

type light struct {
	Type      string
	Color     *[3]float32
	Intensity *float32
	Range     float32
	Spot      struct {
		InnerConeAngle float32
		OuterConeAngle *float32
	}
}

type mesh struct {
	Name       string
	Primitives []primitive
	Weights    []float32
	Extras     json.RawMessage
}

type primitive struct {
	Attributes              attributes
	Indices, Material, Mode *integer
	Targets                 []attributes
}

// attributes gives the accessor of each attribute, by its name.
type attributes map[string]integer

type skinning struct {
	InverseBindMatrices *integer
	Joints              []integer
}

type animation struct {
	Name     string
	Channels []channel
	Samplers []curve
}

type channel struct {
	Sampler integer
	Target  struct {
		Node *integer
		Path string
	}
}

type curve struct {
	Input, Output integer
	Interpolation string
}

type material struct {
	Name                 string
	PBRMetallicRoughness struct {
		BaseColorFactor                 *[4]float32
		BaseColorTexture                *textureInfo
		MetallicFactor, RoughnessFactor *float32
		MetallicRoughnessTexture        *textureInfo
	}
	NormalTexture, OcclusionTexture, EmissiveTexture *textureInfo
	EmissiveFactor                                   [3]float32
	AlphaMode                                        string
	AlphaCutoff                                      *float32
	DoubleSided                                      bool
	Extensions                                       struct {
		Unlit    *struct{}                           `json:"KHR_materials_unlit"`
		Emission struct{ EmissiveStrength *float32 } `json:"KHR_materials_emissive_strength"`
		Glossy   *glossyMaterial                     `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type glossyMaterial struct {
	DiffuseFactor                             *[4]float32
	SpecularFactor                            *[3]float32
	GlossinessFactor                          *float32
	DiffuseTexture, SpecularGlossinessTexture *textureInfo
}

type textureInfo struct {
	Index, TexCoord integer
	Strength        *float32
	Extensions      struct {
		Transform *textureTransform `json:"KHR_texture_transform"`
	}
}

type textureTransform struct {
	Offset   [2]float32
	Rotation float32
	Scale    *[2]float32
	TexCoord *integer
}

type picture struct {
	Name, URI  string
	BufferView *integer
}

type sampler struct{ MagFilter, MinFilter, WrapS, WrapT integer }

// An integer is from 0 to 2³¹-1, as all of glTF's are. The file may write 100 as 100.0 or 1e2.
type integer int

func (i *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > math.MaxInt32 || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.20s", text), Type: reflect.TypeFor[integer]()}
	}
	*i = integer(value)
	return nil
}

// orDefault returns a property, or the value that it has when the file leaves it out.
func orDefault[T any](property *T, value T) T {
	if property == nil {
		return value
	}
	return *property
}

// element follows an index into one of the document's lists.
func element[T any](what string, list []T, index integer) (*T, error) {
	if int(index) >= len(list) {
		return nil, fmt.Errorf("there is no %s %d: the file has %d", what, index, len(list))
	}
	return &list[index], nil
}
