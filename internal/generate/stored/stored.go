// Package stored is the form that keys have in a list of keys: one line of JSON each.
//
// Games ship such lists, so these types change only by gaining fields whose zero value means what
// their absence did. No field may be renamed, and no number may get another meaning.
package stored

type keyText struct {
	Vertex   vertex
	Geometry geometry
	Fragment fragment
	Link     link
}

type vertex struct {
	Pretransformed             bool  `json:",omitzero"`
	Weights                    uint8 `json:",omitzero"`
	IndexScale                 uint8 `json:",omitzero"` // see indexScales
	TweenPosition, TweenNormal bool  `json:",omitzero"`
	Normal, Normalize          bool  `json:",omitzero"`
	LocalViewer                bool  `json:",omitzero"`

	Diffuse, Specular uint8    `json:",omitzero"` // see colorSources
	MaterialSources   [4]uint8 `json:",omitzero"`
	Lights            [3]uint8 `json:",omitzero"`

	Fog                    uint8 `json:",omitzero"` // see vertexFogs
	FogFormula             uint8 `json:",omitzero"`
	PointSize, ScalePoints bool  `json:",omitzero"`

	Coords []coords `json:",omitempty"`

	Shader          []byte   `json:",omitempty"`
	Present         uint32   `json:",omitzero"`
	Samplers        []lookup `json:",omitempty"`
	Swapped, TenBit uint16   `json:",omitzero"`
}

type coords struct {
	Generator, Set, Size, Count uint8 `json:",omitzero"`
}

type geometry struct {
	Corners uint8
	Shape   uint8 `json:",omitzero"` // see shapes
	Sprites bool  `json:",omitzero"`
	Wrap    []int `json:",omitempty"`
}

type fragment struct {
	Stages      []stage `json:",omitempty"` // one for each sampler
	AddSpecular bool    `json:",omitzero"`
	Fog         uint8   `json:",omitzero"` // see fragmentFogs
	FogFormula  uint8   `json:",omitzero"`
	AlphaFunc   uint8   `json:",omitzero"`

	Shader      []byte `json:",omitempty"`
	KeepsToArea bool   `json:",omitzero"`
}

type stage struct {
	Color, Alpha half `json:",omitzero"`
	ToTemp       bool `json:",omitzero"`
	lookup
	Divisor uint8 `json:",omitzero"`
	Bump    uint8 `json:",omitzero"`
}

type lookup struct {
	Texture     uint8 `json:",omitzero"` // see textureKinds
	MirrorOnce  uint8 `json:",omitzero"`
	Anisotropic bool  `json:",omitzero"`
	Reading     uint8 `json:",omitzero"` // see readings
	ByTexels    bool  `json:",omitzero"`
}

type half struct {
	Op   uint8
	Args [3]uint8
}

// link has other fields in older lists. They follow from the rest, and are ignored.
type link struct {
	Flat       bool  `json:",omitzero"`
	ClipPlanes uint8 `json:",omitzero"`
}
