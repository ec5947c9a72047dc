package blocks

import (
	"reflect"
	"strconv"

	"github.com/cascade9/cascade9/internal/driver"
)

var types = [Count]reflect.Type{
	ConstantsBlock:      reflect.TypeFor[Constants](),
	LightsBlock:         reflect.TypeFor[Lights](),
	SwitchesBlock:       reflect.TypeFor[Switches](),
	SamplingsBlock:      reflect.TypeFor[Samplings](),
	FilteringsBlock:     reflect.TypeFor[Filterings](),
	TexturePaletteBlock: reflect.TypeFor[TexturePalette](),
	PixelConstantsBlock: reflect.TypeFor[PixelConstants](),
}

// Name returns the block's name in GLSL.
func (b Block) Name() string { return types[b].Name() }

// Size returns its size in bytes.
func (b Block) Size() int { return int(types[b].Size()) }

// DataSampler is the name of the texture that holds the draws' records.
const DataSampler = "drawData"

// SamplerName returns the GLSL name of one of the device's samplers.
func SamplerName(slot int) string {
	if slot >= driver.FirstVertexSampler {
		return "vertexSampler" + strconv.Itoa(slot-driver.FirstVertexSampler)
	}
	return "sampler" + strconv.Itoa(slot)
}
