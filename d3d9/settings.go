package d3d9

import (
	"image"
	"slices"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/matrix"
	"github.com/cascade9/cascade9/internal/pixel"
	"github.com/go-gl/mathgl/mgl32"
)

// settings is the state that setters write: the device's own, or a state block's. Its methods
// take valid values, and compare, store and mark dirty.
type settings struct {
	driver.State
	given       givenWords
	viewport    Viewport // as it was set
	textures    [driver.Samplers]*texture
	streams     [driver.Streams]streamSource
	indices     *IndexBuffer
	declaration *VertexDeclaration
	lights      map[int]Light
	enabled     []int // light indices, in order
	palette     int

	vertexShader   *VertexShader
	pixelShader    *PixelShader
	frequencies    [driver.Streams]StreamFrequency
	hasFrequencies bool // some stream's is not everyVertex
	patchMode      float32
}

// givenWords is the states as they were set. Those in driver.State differ where a value is
// outside its enum.
type givenWords struct {
	render  driver.RenderTable
	stage   [driver.Stages]driver.StageTable
	sampler [driver.Samplers]driver.SamplerTable
}

type streamSource struct {
	buffer         *VertexBuffer
	offset, stride int
}

// defaultLight is what LightEnable makes of an index that was never set.
var defaultLight = Light{Type: LIGHT_DIRECTIONAL, Diffuse: ColorValue{1, 1, 1, 0}, Direction: mgl32.Vec3{0, 0, 1}}

// newSettings returns Direct3D's defaults, apart from those that depend on the back buffer.
func newSettings() settings {
	s := settings{lights: map[int]Light{}}
	initialize := func(words []driver.Word, rules []rule) {
		for i := range rules {
			words[i] = rules[i].initial
		}
	}
	initialize(s.Render[:], renderRules[:])
	for i := range s.Sampler {
		initialize(s.Sampler[i][:], samplerRules[:])
	}
	for i := range s.Stage {
		initialize(s.Stage[i][:], stageRules[:])
		s.Stage[i][TSS_TEXCOORDINDEX] = driver.Word(i)
		s.TextureMatrix[i] = mgl32.Ident4()
	}
	s.Stage[0][TSS_COLOROP] = driver.Word(TOP_MODULATE)
	s.Stage[0][TSS_ALPHAOP] = driver.Word(TOP_SELECTARG1)
	s.View, s.Projection = mgl32.Ident4(), mgl32.Ident4()
	for i := range s.World {
		s.World[i] = mgl32.Ident4()
		s.ChangedWorlds[i/64] |= 1 << (i % 64)
	}
	for i := range s.frequencies {
		s.frequencies[i] = everyVertex
	}
	s.given = givenWords{s.Render, s.Stage, s.Sampler}
	s.Dirty = driver.DirtyAll
	return s
}

func rulesOf(kind itemKind) []rule {
	switch kind {
	case renderItem:
		return renderRules[:]
	case stageItem:
		return stageRules[:]
	}
	return samplerRules[:]
}

// words returns the places of a render, stage or sampler state.
func (s *settings) words(it item) (given, effective *driver.Word) {
	switch it.kind {
	case renderItem:
		return &s.given.render[it.state], &s.Render[it.state]
	case stageItem:
		return &s.given.stage[it.index][it.state], &s.Stage[it.index][it.state]
	}
	return &s.given.sampler[it.index][it.state], &s.Sampler[it.index][it.state]
}

func (s *settings) setWord(it item, w driver.Word) {
	given, effective := s.words(it)
	if *given != w {
		r := &rulesOf(it.kind)[it.state]
		*given = w
		s.SetWord(effective, r.effect(w), r.dirty)
	}
}

func store[T comparable](s *settings, field *T, value T, dirty driver.Dirty) {
	if *field != value {
		*field = value
		s.Dirty |= dirty
	}
}

// transform returns the place of a matrix, or nil if there is no such state.
func (s *settings) transform(state TransformState) *mgl32.Mat4 {
	switch {
	case state >= TS_WORLD && state < TS_WORLD+driver.Worlds:
		return &s.World[state-TS_WORLD]
	case state >= TS_TEXTURE0 && state <= TS_TEXTURE7:
		return &s.TextureMatrix[state-TS_TEXTURE0]
	case state == TS_VIEW:
		return &s.View
	case state == TS_PROJECTION:
		return &s.Projection
	}
	return nil
}

func (s *settings) setTransform(state TransformState, m *mgl32.Mat4) {
	place := s.transform(state)
	if *place == *m {
		return
	}
	if state == TS_PROJECTION && matrix.Affine(place) != matrix.Affine(m) {
		s.Dirty |= driver.DirtyProgram // it chooses the distance of table fog
	}
	*place = *m
	switch {
	case state >= TS_WORLD:
		s.Dirty |= driver.DirtyWorld
		s.ChangedWorlds[(state-TS_WORLD)/64] |= 1 << ((state - TS_WORLD) % 64)
	case state >= TS_TEXTURE0:
		s.Dirty |= driver.DirtyMaterial
	case state == TS_VIEW:
		s.Dirty |= driver.DirtyView
	default:
		s.Dirty |= driver.DirtyConstants
	}
}

func (s *settings) setTexture(slot int, t *texture) {
	old := s.textures[slot]
	if old == t {
		return
	}
	s.Dirty |= driver.DirtyTextures
	if old == nil || t == nil || !old.storage.SampledLike(&t.storage) {
		s.Dirty |= driver.DirtyProgram
	}
	s.textures[slot], s.Textures[slot] = t, nil
	if t != nil {
		s.Textures[slot] = &t.storage
		t.hold()
	}
	if old != nil {
		old.drop()
	}
}

func (s *settings) setStream(n int, source streamSource) {
	if source.buffer != nil {
		source.buffer.hold()
	}
	if s.streams[n].buffer != nil {
		s.streams[n].buffer.drop()
	}
	s.streams[n] = source
}

func (s *settings) setIndices(b *IndexBuffer) {
	if b != nil {
		b.hold()
	}
	if s.indices != nil {
		s.indices.drop()
	}
	s.indices = b
}

func (s *settings) setDeclaration(v *VertexDeclaration) {
	s.declaration = v
	s.linkInputs()
}

// leastDepthRange is what Windows gives a viewport whose MaxZ is not above its MinZ.
const leastDepthRange = 0.001

func (s *settings) setViewport(v Viewport) {
	s.viewport = v
	v.MinZ, v.MaxZ = saturate(v.MinZ), saturate(v.MaxZ)
	if v.MaxZ <= v.MinZ {
		v.MaxZ = min(v.MinZ+leastDepthRange, 1)
	}
	store(s, &s.Viewport, driver.Viewport(v), driver.DirtyOutput|driver.DirtyConstants)
}

// saturate clamps to 0 to 1, and makes NaN 0.
func saturate(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

func (s *settings) setScissor(r image.Rectangle) { store(s, &s.Scissor, r, driver.DirtyOutput) }

func (s *settings) setLight(index int, light Light) {
	old, exists := s.lights[index]
	if exists && old == light {
		return
	}
	s.lights[index] = light
	if s.lightEnabled(index) {
		s.Dirty |= driver.DirtyLights
	}
}

func (s *settings) lightEnabled(index int) bool {
	_, found := slices.BinarySearch(s.enabled, index)
	return found
}

func (s *settings) enableLight(index int, on bool) {
	if _, ok := s.lights[index]; !ok {
		s.lights[index] = defaultLight
	}
	at, found := slices.BinarySearch(s.enabled, index)
	switch {
	case on == found:
		return
	case on:
		s.enabled = slices.Insert(s.enabled, at, index)
	default:
		s.enabled = slices.Delete(s.enabled, at, at+1)
	}
	s.Dirty |= driver.DirtyLights
}

// gatherLights lists for the driver the enabled lights with the lowest indices.
func (s *settings) gatherLights() {
	var before, after [driver.Lights]uint32
	for i := range s.Lights {
		before[i] = s.Lights[i].Type
	}
	s.Lights = s.Lights[:0]
	for _, index := range s.enabled[:min(len(s.enabled), driver.Lights)] {
		l := s.lights[index]
		if l.Type < LIGHT_POINT || l.Type > LIGHT_DIRECTIONAL {
			continue
		}
		after[len(s.Lights)] = uint32(l.Type)
		s.Lights = append(s.Lights, driver.Light{
			Type:    uint32(l.Type),
			Diffuse: pixel.RGBA(l.Diffuse), Specular: pixel.RGBA(l.Specular), Ambient: pixel.RGBA(l.Ambient),
			Position: l.Position, Direction: l.Direction,
			Range: l.Range, Falloff: l.Falloff,
			Attenuation: mgl32.Vec3{l.Attenuation0, l.Attenuation1, l.Attenuation2},
			Theta:       l.Theta, Phi: l.Phi,
		})
	}
	if before != after {
		s.Dirty |= driver.DirtyProgram
	}
}

// unbind lets go of every resource.
func (s *settings) unbind() {
	for slot := range s.textures {
		s.setTexture(slot, nil)
	}
	for n := range s.streams {
		s.setStream(n, streamSource{})
	}
	s.setIndices(nil)
	s.setVertexShader(nil)
	s.setPixelShader(nil)
}
