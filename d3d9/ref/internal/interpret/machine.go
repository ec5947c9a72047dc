package interpret

import (
	"github.com/cascade9/cascade9/d3d9/ref/internal/exact"
	"github.com/cascade9/cascade9/d3d9/ref/internal/lanes"
	"github.com/cascade9/cascade9/d3d9/ref/internal/texture"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// regCoordinates holds the coordinates that ps_1_1 to ps_1_3 get in t#, apart from the colours there.
const regCoordinates = bytecode.RegDepth + 1

var fileSizes = [regCoordinates + 1]int{
	bytecode.RegTemp: 32, bytecode.RegInput: driver.ShaderInputs, bytecode.RegTexture: driver.Stages,
	bytecode.RegAddress: 1, bytecode.RegPixelPosition: 1, bytecode.RegFace: 1,
	bytecode.RegPosition: 1, bytecode.RegFog: 1, bytecode.RegPointSize: 1, bytecode.RegColor: 2,
	bytecode.RegTexCoord: driver.Stages, bytecode.RegOutput: 12,
	bytecode.RegTarget: driver.Targets, bytecode.RegDepth: 1,
	regCoordinates: driver.Stages,
}

// Machine is the registers and scratch memory of one core.
type Machine struct {
	operands [4]lanes.Vec // sources that are not simply a register's rows
	scratch  lanes.Vec
	dots     lanes.Vec // of texm3x2pad and texm3x3pad
	eye      lanes.Vec // the w of their coordinates
	zero     lanes.Row

	// A result is computed in spare rows, which then change places with the register's.
	results   [2]lanes.Rows // the second is for the other half of a co-issued pair
	files     [len(fileSizes)][]lanes.Rows
	predicate [4]lanes.Set
	loop      int // aL
	pads      int // how many of dots are filled
	lookups   int // how many have had noise
	spent     [lanes.Width]int32

	shader   *Shader
	n        lanes.Count
	textures *texture.Workspace

	// Killed is the pixels that texkill has removed.
	Killed lanes.Set
	// Noise, if set, has the errors of each lookup. They are numbered from Start on.
	Noise func(sampler, lookup int) *driver.StageNoise
	// Coarse is that of driver.Noise.
	Coarse *int
	// OnStep, if set, is called after each instruction, with the lanes that ran it.
	OnStep func(index int, active lanes.Set)
}

// NewMachine returns a machine that samples with a workspace.
func NewMachine(textures *texture.Workspace) *Machine {
	m := &Machine{textures: textures}
	for file, size := range fileSizes {
		storage := make([]lanes.Vec, size)
		for i := range storage {
			m.files[file] = append(m.files[file], storage[i].Rows())
		}
	}
	for i := range m.results {
		m.results[i] = new(lanes.Vec).Rows()
	}
	return m
}

// Start gets ready to run a shader on whole quads of lanes. The caller then fills its inputs.
func (m *Machine) Start(shader *Shader, n lanes.Count) {
	m.shader, m.n, m.lookups = shader, n, 0
	m.Killed, m.predicate, m.loop, m.pads = lanes.Set{}, [4]lanes.Set{}, 0, 0
	m.clear(bytecode.RegTemp, shader.Temporaries)
	if shader.Version.Kind() == bytecode.Vertex {
		m.clear(bytecode.RegAddress, 1)
	}
	if shader.RelativeInputs {
		m.clear(bytecode.RegInput, driver.ShaderInputs)
	}
	if shader.ColorsInTextureRegisters() {
		const stagesOfPS13 = 4
		m.clear(bytecode.RegTexture, stagesOfPS13)
	}
	if shader.Budgeted() {
		clear(m.spent[:n])
	}
	for _, output := range shader.Outputs {
		m.startOutput(output)
	}
}

func (m *Machine) clear(file bytecode.RegisterType, count int) {
	for _, register := range m.files[file][:count] {
		m.n.FillVec(register, exact.Vec{})
	}
}

func (m *Machine) startOutput(output bytecode.Semantic) {
	rows := m.Register(output.Register)
	if m.shader.Version.Kind() == bytecode.Pixel {
		m.n.FillVec(*rows, exact.Vec{})
		return
	}
	for component, value := range Unwritten(output.Usage, output.UsageIndex).Array() {
		if m.shader.Version < bytecode.VS30 || output.Mask.Has(bytecode.Component(component)) {
			m.n.Fill(rows[component], value)
		}
	}
}

// Unwritten returns the value of a vertex's output that nothing writes.
func Unwritten(usage bytecode.Usage, index int) exact.Vec {
	if usage == bytecode.UsageColor && index == 0 {
		return exact.Splat(1)
	}
	return exact.Vec{W: 1}
}

// Register returns the rows of a register that holds floats. They change with each instruction that writes it.
func (m *Machine) Register(r bytecode.Register) *lanes.Rows { return &m.files[r.Type][r.Index] }

// Input returns where the caller must put one of the shader's inputs.
func (m *Machine) Input(r bytecode.Register) lanes.Rows {
	if r.Type == bytecode.RegTexture && m.shader.ColorsInTextureRegisters() {
		r.Type = regCoordinates
	}
	return *m.Register(r)
}

// Run runs the shader.
func (m *Machine) Run() { m.runBlock(0, len(m.shader.Instructions), m.n.All()) }

// Written returns, for a trace, what an instruction has left in its destination.
func (m *Machine) Written(in *bytecode.Instruction, lane int) (value exact.Vec, ok bool) {
	switch {
	case in.Op == bytecode.OpSetP:
		var flags [4]float32
		for c, set := range m.predicate {
			if set.Has(lane) {
				flags[c] = 1
			}
		}
		return exact.FromArray(flags), true
	case in.Op == bytecode.OpTexDepth || in.Op == bytecode.OpTexM3x2Depth:
		return m.files[bytecode.RegDepth][0].At(lane), true
	case in.Op == bytecode.OpTexM3x2Pad || in.Op == bytecode.OpTexM3x3Pad:
		return exact.Splat(m.dots[m.pads-1][lane]), true
	case !in.Op.HasDest() || in.Op == bytecode.OpTexKill:
		return value, false
	}
	return m.Register(in.Dest.Register).At(lane), true
}
