package d3d9

import "github.com/cascade9/cascade9/internal/driver"

// item names one piece of state that a block can hold.
type item struct {
	kind  itemKind
	index int    // of the stage, sampler, stream, light or plane
	state uint32 // the render, stage, sampler or transform state
}

type itemKind uint8

const (
	renderItem itemKind = iota
	stageItem
	samplerItem
	textureItem
	transformItem
	materialItem
	lightItem
	lightEnableItem
	clipPlaneItem
	viewportItem
	scissorItem
	streamItem
	indicesItem
	declarationItem
	paletteItem
	vertexShaderItem
	pixelShaderItem
	constantItem     // one register, of the file in state
	allConstantsItem // those of the kind of shader that has the file in state
	frequencyItem
	patchModeItem
)

// copyItem sets one piece of state to its value in from.
func (s *settings) copyItem(it item, from *settings) {
	i, state := it.index, it.state
	switch it.kind {
	case renderItem, stageItem, samplerItem:
		given, _ := from.words(it)
		s.setWord(it, *given)
	case textureItem:
		s.setTexture(i, from.textures[i])
	case transformItem:
		s.setTransform(TransformState(state), from.transform(TransformState(state)))
	case materialItem:
		store(s, &s.Material, from.Material, driver.DirtyMaterial)
	case lightItem:
		light, ok := from.lights[i]
		if !ok {
			light = defaultLight
		}
		s.setLight(i, light)
	case lightEnableItem:
		s.enableLight(i, from.lightEnabled(i))
	case clipPlaneItem:
		store(s, &s.ClipPlanes[i], from.ClipPlanes[i], driver.DirtyConstants)
	case viewportItem:
		s.setViewport(from.viewport)
	case scissorItem:
		s.setScissor(from.Scissor)
	case streamItem:
		s.setStream(i, from.streams[i])
	case indicesItem:
		s.setIndices(from.indices)
	case declarationItem:
		s.setDeclaration(from.declaration)
	case paletteItem:
		store(s, &s.palette, from.palette, driver.DirtyTextures)
	case vertexShaderItem:
		s.setVertexShader(from.vertexShader)
	case pixelShaderItem:
		s.setPixelShader(from.pixelShader)
	case constantItem:
		s.copyRegister(constantFile(state), i, from)
	case allConstantsItem:
		s.copyAllRegisters(constantFile(state), from)
	case frequencyItem:
		s.setFrequency(i, from.frequencies[i])
	case patchModeItem:
		s.patchMode = from.patchMode
	}
}
