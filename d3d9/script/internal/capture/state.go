package capture

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/names"
	"github.com/go-gl/mathgl/mgl32"
)

// shadow is the state that the script has set so far.
type shadow struct {
	driver.State
	depth                     string // the name of the depth buffer, or NULL
	software                  bool
	palette                   *[256]d3d9.Color // nil until one is set
	patchMode                 float32
	frequencies               [driver.Streams]d3d9.StreamFrequency
	vertexShader, pixelShader string // their names, or NULL

	// The last call that set each of these, or "" if what it holds is not to be relied on.
	format, indices string
	streams         [driver.Streams]string
}

func newShadow(config d3d9.Config, backBuffer *driver.Texture) shadow {
	s := shadow{State: deviceFacts().defaults, depth: "DepthBuffer", vertexShader: "NULL", pixelShader: "NULL"}
	s.VertexConstants, s.PixelConstants = driver.Constants{}, driver.Constants{} // share no memory with the defaults
	for i := range s.frequencies {
		s.frequencies[i] = 1
	}
	if config.NoDepthBuffer {
		s.depth, s.Render[d3d9.RS_ZENABLE] = "NULL", 0
	}
	s.setTarget(driver.Surface{Texture: backBuffer})
	return s
}

func (s *shadow) setTarget(target driver.Surface) {
	whole := target.Bounds()
	s.Targets[0], s.Scissor = target, whole
	s.Viewport = driver.Viewport{Width: whole.Dx(), Height: whole.Dy(), MaxZ: 1}
}

// set writes a call unless it is the last that was written for the same thing.
func (r *Recorder) set(last *string, format string, args ...any) {
	call := fmt.Sprintf(format, args...)
	if call != *last {
		*last = call
		r.frame.line("%s", call)
	}
}

// update stores a value of floats, and reports whether its bits changed, so that NaN equals NaN.
func update[T any](have *T, want T) bool {
	changed := !bytes.Equal(d3d9.Bytes([]T{*have}), d3d9.Bytes([]T{want}))
	*have = want
	return changed
}

func (r *Recorder) useStates(s *driver.State) {
	f, have := deviceFacts(), &r.have
	on := r.dev.GetSoftwareVertexProcessing()
	if on != have.software {
		have.software, r.software = on, true
		r.frame.line("SetSoftwareVertexProcessing(%s);", boolName(on))
	}
	if update(&have.patchMode, r.dev.GetNPatchMode()) {
		r.frame.line("SetNPatchMode(%s);", float(have.patchMode))
	}
	for state, value := range s.Render {
		r.setRenderState(d3d9.RenderState(state), value)
	}
	for i := range driver.Stages {
		r.setUnit("SetTextureStageState", strconv.Itoa(i), names.TextureStageState, f.stage[:], have.Stage[i][:], s.Stage[i][:])
		r.setTransform(d3d9.TS_TEXTURE0+d3d9.TransformState(i), &have.TextureMatrix[i], &s.TextureMatrix[i])
	}
	for i := range r.samplersOf(s).All {
		r.setUnit("SetSamplerState", samplerName(i), names.SamplerState, f.sampler[:], have.Sampler[i][:], s.Sampler[i][:])
	}
	r.setTransform(d3d9.TS_VIEW, &have.View, &s.View)
	r.setTransform(d3d9.TS_PROJECTION, &have.Projection, &s.Projection)
	for i := range s.World {
		r.setTransform(d3d9.TS_WORLDMATRIX(i), &have.World[i], &s.World[i])
	}
	for i, plane := range s.ClipPlanes {
		if update(&have.ClipPlanes[i], plane) {
			r.frame.line("SetClipPlane(%d, %s);", i, floats(plane[:]...))
		}
	}
	m := s.Material
	if update(&have.Material, m) {
		r.frame.line("SetMaterial({.Diffuse = %s, .Ambient = %s, .Specular = %s, .Emissive = %s, .Power = %s});",
			colorValue(m.Diffuse), colorValue(m.Ambient), colorValue(m.Specular), colorValue(m.Emissive), float(m.Power))
	}
	r.setLights(s.Lights)
	r.setViewport(s.Viewport)
	if have.Scissor != s.Scissor {
		have.Scissor = s.Scissor
		r.frame.line("SetScissorRect(%s);", rect(s.Scissor))
	}
}

func (r *Recorder) setRenderState(state d3d9.RenderState, value driver.Word) {
	if r.have.Render[state] != value {
		r.have.Render[state] = value
		r.frame.line("SetRenderState(%s, %s);", constant(names.RenderState, state), deviceFacts().render[state](value))
	}
}

func (r *Recorder) setUnit(call, unit string, states *names.Type, spellings []spelling, have, want []driver.Word) {
	for state, value := range want {
		if have[state] != value {
			have[state] = value
			r.frame.line("%s(%s, %s, %s);", call, unit, constant(states, uint32(state)), spellings[state](value))
		}
	}
}

func (r *Recorder) setTransform(state d3d9.TransformState, have, want *mgl32.Mat4) {
	if bytes.Equal(d3d9.Bytes(have[:]), d3d9.Bytes(want[:])) {
		return
	}
	*have = *want
	name := constant(names.TransformState, min(state, d3d9.TS_WORLD))
	if state > d3d9.TS_WORLD {
		name = fmt.Sprintf("D3DTS_WORLDMATRIX(%d)", uint32(state-d3d9.TS_WORLD))
	}
	r.frame.line("SetTransform(%s, %s);", name, floats(want[:]...))
}

func (r *Recorder) setViewport(v driver.Viewport) {
	if r.have.Viewport != v {
		r.have.Viewport = v
		r.frame.line("SetViewport({%d, %d, %d, %d, %s, %s});", v.X, v.Y, v.Width, v.Height, float(v.MinZ), float(v.MaxZ))
	}
}

// setLights numbers the lights that shine from 0, whatever indices the program gave them.
func (r *Recorder) setLights(lights []driver.Light) {
	had := r.have.Lights
	for i, l := range lights {
		if i >= len(had) || update(&had[i], l) {
			r.frame.light(i, l)
		}
	}
	for i := min(len(had), len(lights)); i < max(len(had), len(lights)); i++ {
		r.frame.line("LightEnable(%d, %s);", i, boolName(i < len(lights)))
	}
	r.have.Lights, r.lights = slices.Clone(lights), max(r.lights, len(lights))
}

func (t *text) light(index int, l driver.Light) {
	t.line("SetLight(%d, {.Type = %s, .Diffuse = %s, .Specular = %s, .Ambient = %s,",
		index, constant(names.LightType, l.Type), colorValue(l.Diffuse), colorValue(l.Specular), colorValue(l.Ambient))
	t.line("\t.Position = %s, .Direction = %s, .Range = %s, .Falloff = %s,",
		floats(l.Position[:]...), floats(l.Direction[:]...), float(l.Range), float(l.Falloff))
	t.line("\t.Attenuation0 = %s, .Attenuation1 = %s, .Attenuation2 = %s, .Theta = %s, .Phi = %s});",
		float(l.Attenuation[0]), float(l.Attenuation[1]), float(l.Attenuation[2]), float(l.Theta), float(l.Phi))
}

// setPalette asks the device, since a renderer is not told the palette of a displacement map.
func (r *Recorder) setPalette() {
	entries, err := r.dev.GetPaletteEntries(r.dev.GetCurrentTexturePalette())
	if err != nil || r.have.palette != nil && *r.have.palette == entries {
		return
	}
	r.have.palette = &entries
	r.frame.print("SetPaletteEntries(0, ")
	r.frame.list(len(entries), 8, func(dst []byte, i int) []byte {
		return append(dst, spellHex(driver.Word(entries[i]))...)
	})
	r.frame.line(");")
}
