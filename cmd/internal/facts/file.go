package facts

import (
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/d3dx"

	"github.com/cascade9/cascade9/cmd/internal/scene"
)

// Texture describes an image file.
type Texture struct {
	Kind      scene.Kind           `json:"kind"`
	Container d3dx.ImageFileFormat `json:"container"`
	Type      string               `json:"type"`
	Format    string               `json:"format"`
	Width     int                  `json:"width"`
	Height    int                  `json:"height"`
	Depth     int                  `json:"depth"`
	Levels    int                  `json:"levels"`
}

var textureTypes = map[d3d9.ResourceType]string{
	d3d9.RTYPE_TEXTURE: "2d", d3d9.RTYPE_CUBETEXTURE: "cube", d3d9.RTYPE_VOLUMETEXTURE: "volume",
}

// OfTexture reads an image file.
func OfTexture(file scene.File) (Texture, error) {
	info, err := d3dx.ReadImageInfo(file.Folder, file.Name)
	return Texture{
		Kind: file.Kind, Container: info.ImageFileFormat, Type: textureTypes[info.ResourceType],
		Format: strings.TrimPrefix(info.Format.String(), "FMT_"),
		Width:  info.Width, Height: info.Height, Depth: info.Depth, Levels: info.MipLevels,
	}, err
}
