package vertex

import (
	"math/bits"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/fog"
	"github.com/cascade9/cascade9/d3d9/ref/internal/interpret"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/go-gl/mathgl/mgl32"
)

// Stage is a copy of the state that vertices depend on, so that they can be processed later.
type Stage struct {
	layout    *driver.Layout
	signature *Signature
	viewport  driver.Viewport
	planes    []clipPlane
	points    pointSizes
	fog       fog.Fog
	noise     *driver.Noise

	shader *interpret.Shader // nil for fixed function
	fixed  fixedFunction

	shaderRoom *interpret.Shader
}

type clipPlane struct {
	number int
	plane  exact.Vec
}

// EnabledPlanes returns a bit for each clip plane that applies.
func EnabledPlanes(s *driver.State) uint8 {
	if s.Layout.Transformed || !s.Render[d3d9.RS_CLIPPING].Bool() {
		return 0
	}
	return uint8(s.Render[d3d9.RS_CLIPPLANEENABLE] & (1<<driver.ClipPlanes - 1))
}

// Shared holds what the stages of successive draws have in common, and is too large to copy for each.
type Shared struct {
	lights, lightsArena []light
	worlds, worldsArena []mgl32.Mat4
	lightsKnown         bool
	worldsKnown         int // how many of the device's matrices worlds stands for
	worldsInUse         int // those from here on are the identity
	started             bool
}

// Reset must be called when no Stage is in use any more.
func (sh *Shared) Reset() {
	sh.lightsArena, sh.worldsArena = sh.lightsArena[:0], sh.worldsArena[:0]
	sh.lightsKnown, sh.worldsKnown = false, 0
}

// Matrices returns how many are held.
func (sh *Shared) Matrices() int { return len(sh.worldsArena) }

// Notice must see every draw.
func (sh *Shared) Notice(s *driver.State) {
	if s.Dirty&(driver.DirtyLights|driver.DirtyView) != 0 {
		sh.lightsKnown = false
	}
	if !sh.started {
		sh.started, sh.worldsInUse = true, driver.Worlds
	}
	for i, changed := range s.ChangedWorlds {
		if changed != 0 {
			sh.worldsKnown = 0
			sh.worldsInUse = max(sh.worldsInUse, 64*i+bits.Len64(changed))
		}
	}
}

var identity = mgl32.Ident4()

func (sh *Shared) worldsOf(s *driver.State, needed int) []mgl32.Mat4 {
	if sh.worldsKnown >= needed {
		return sh.worlds
	}
	for sh.worldsInUse > 1 && s.World[sh.worldsInUse-1] == identity {
		sh.worldsInUse--
	}
	start := len(sh.worldsArena)
	sh.worldsArena = append(sh.worldsArena, s.World[:min(needed, sh.worldsInUse)]...)
	sh.worlds, sh.worldsKnown = sh.worldsArena[start:], needed
	return sh.worlds
}

func (sh *Shared) lightsOf(s *driver.State) []light {
	if !sh.lightsKnown {
		start := len(sh.lightsArena)
		for i := range s.Lights {
			sh.lightsArena = append(sh.lightsArena, inCameraSpace(&s.Lights[i], &s.View))
		}
		sh.lights, sh.lightsKnown = sh.lightsArena[start:], true
	}
	return sh.lights
}

// Prepare copies the state. The signature and shared must last as long as the stage is used.
func (st *Stage) Prepare(s *driver.State, signature *Signature, shared *Shared, textures interpret.Binder, noise *driver.Noise) {
	st.layout, st.signature, st.viewport, st.noise = s.Layout, signature, s.Viewport, noise
	st.points, st.fog = pointSizesOf(s), fog.Of(s)
	st.planes = st.planes[:0]
	for enabled := EnabledPlanes(s); enabled != 0; enabled &= enabled - 1 {
		number := bits.TrailingZeros8(enabled)
		st.planes = append(st.planes, clipPlane{number, exact.FromArray(s.ClipPlanes[number])})
	}
	if s.VertexShader == nil {
		st.shader = nil
		st.fixed.prepare(s, signature, shared)
		return
	}
	if st.shaderRoom == nil {
		st.shaderRoom = new(interpret.Shader)
	}
	st.shader = st.shaderRoom
	st.shader.Prepare(s, s.VertexShader, &s.VertexConstants, textures)
}

// Workspace is the scratch memory of one core.
type Workspace struct {
	Textures *texture.Workspace
	machine  *interpret.Machine
	palette  palette
}

// Process fills a Vertex for each of refs.
func (st *Stage) Process(out []Vertex, source *Source, refs []Ref, w *Workspace) {
	if st.shader != nil {
		st.runShader(out, source, refs, w)
	} else {
		st.runFixedFunction(out, source, refs, w)
	}
	if st.noise == nil {
		return
	}
	for i := range refs {
		p := &out[i].Position
		dx, dy, dz := st.noise.Move(p.X/p.W, p.Y/p.W, p.Z/p.W)
		p.X, p.Y, p.Z = p.X+exact.Mul(dx, p.W), p.Y+exact.Mul(dy, p.W), p.Z+exact.Mul(dz, p.W)
	}
}

func (st *Stage) measurePlanes(out *Vertex, position exact.Vec) {
	for _, p := range st.planes {
		out.Planes[p.number] = p.plane.Dot4(position)
	}
}

// pointSizes is the states of a point's size.
type pointSizes struct {
	usual, least, greatest float32
	scaled                 bool
	attenuation            exact.Vec
}

func pointSizesOf(s *driver.State) pointSizes {
	r := &s.Render
	p := pointSizes{
		usual:    r[d3d9.RS_POINTSIZE].Float(),
		greatest: exact.Clamp(r[d3d9.RS_POINTSIZE_MAX].Float(), 0, driver.MaxPointSize),
		scaled:   r[d3d9.RS_POINTSCALEENABLE].Bool() && !s.Layout.Transformed,
		attenuation: exact.Vec{
			X: r[d3d9.RS_POINTSCALE_A].Float(),
			Y: r[d3d9.RS_POINTSCALE_B].Float(),
			Z: r[d3d9.RS_POINTSCALE_C].Float(),
		},
	}
	p.least = exact.Clamp(r[d3d9.RS_POINTSIZE_MIN].Float(), 0, p.greatest)
	return p
}

func (p *pointSizes) limit(size float32) float32 { return exact.Clamp(size, p.least, p.greatest) }
