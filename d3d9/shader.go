package d3d9

import (
	"slices"

	"github.com/cascade9/cascade9/caps"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/driver"
)

// VertexShader is a program that takes the place of transform, lighting and texture coordinate
// processing.
type VertexShader struct{ shader }

// PixelShader is a program that takes the place of the texture cascade and the specular add.
type PixelShader struct{ shader }

type shader struct {
	resource
	program *driver.Shader
	inputs  inputSignature // of a vertex shader
}

// CreateVertexShader makes a shader from the tokens of vs_1_1 to vs_3_0 bytecode. Package d3dx
// assembles text, and reads compiled files.
func (d *Device) CreateVertexShader(tokens []uint32) (*VertexShader, error) {
	s, err := d.newShader(tokens, bytecode.Vertex)
	if err != nil {
		return nil, d.conclude("CreateVertexShader", err)
	}
	s.inputs = inputsOf(s.program)
	return &VertexShader{s}, nil
}

// CreatePixelShader makes a shader from the tokens of ps_1_1 to ps_3_0 bytecode.
func (d *Device) CreatePixelShader(tokens []uint32) (*PixelShader, error) {
	s, err := d.newShader(tokens, bytecode.Pixel)
	if err != nil {
		return nil, d.conclude("CreatePixelShader", err)
	}
	return &PixelShader{s}, nil
}

func (d *Device) newShader(tokens []uint32, kind bytecode.Kind) (shader, error) {
	if d.closed {
		return shader{}, errClosed
	}
	program, err := driver.NewShader(tokens)
	if err != nil {
		return shader{}, invalid("%w", err)
	}
	if program.Version.Kind() != kind {
		return shader{}, invalid("token 0: %v is not a %v", program.Version, kind)
	}
	have := d.capsIn(d.config.VertexProcessing != CREATE_HARDWARE_VERTEXPROCESSING)
	if err := checkShaderCaps(program, &have); err != nil {
		return shader{}, err
	}
	d.core.Driver.ShaderCreated(program)
	return shader{resource: d.newResource(func() {}), program: program}, nil
}

// checkShaderCaps explains why a device with some caps cannot run a shader, if it cannot.
func checkShaderCaps(s *driver.Shader, have *caps.Caps) error {
	version, temporaries := have.PixelShaderVersion, have.PS20Caps.NumTemps
	if s.Version.Kind() == bytecode.Vertex {
		version, temporaries = have.VertexShaderVersion, have.VS20Caps.NumTemps
	}
	// Caps state 2_x as version 2.0 with more than the least of something.
	is2x := s.Version == bytecode.VS2x || s.Version == bytecode.PS2x
	has2x := temporaries > caps.LeastTemps
	switch {
	case version == 0:
		return invalid("the caps lack %vs", s.Version.Kind())
	case uint32(s.Version.Profile()) > version && !(is2x && has2x):
		return invalid("the shader is %v, and the caps allow %v", s.Version, bytecode.Profile(version))
	case s.Version.Major() == 2 && s.Temporaries > temporaries:
		return invalid("the shader names r%d, and the caps allow %d temporaries", s.Temporaries-1, temporaries)
	case s.Version.Kind() == bytecode.Pixel:
		return nil
	case s.Floats.Count > have.MaxVertexShaderConst:
		return invalid("the shader names c%d, and the caps allow %d constants; use software vertex processing",
			s.Floats.Count-1, have.MaxVertexShaderConst)
	case max(s.Ints.Count, s.Bools.Count) > hardwareFlowConstants && have.MaxVertexShaderConst < softwareFloats:
		return invalid("the shader names more than %d integer or boolean constants; use software vertex processing",
			hardwareFlowConstants)
	}
	return nil
}

// GetFunction returns a copy of the bytecode that the shader was made from.
func (s *shader) GetFunction() []uint32 {
	if s.program == nil {
		return nil
	}
	return slices.Clone(s.program.Tokens)
}

// Release gives up a reference, as [Texture.Release] does.
func (s *VertexShader) Release() {
	if s != nil {
		s.release()
	}
}

// Release gives up a reference, as [Texture.Release] does.
func (s *PixelShader) Release() {
	if s != nil {
		s.release()
	}
}

// SetVertexShader binds a shader, and keeps it alive while it is bound. nil chooses the
// fixed-function pipeline. Vertices that are already transformed pass any shader by.
func (d *Device) SetVertexShader(s *VertexShader) error {
	if s != nil {
		if err := s.usableOn(d); err != nil {
			return d.conclude("SetVertexShader", err)
		}
	}
	d.writable(item{kind: vertexShaderItem}).setVertexShader(s)
	return nil
}

// GetVertexShader returns the vertex shader, or nil.
func (d *Device) GetVertexShader() *VertexShader { return d.state.vertexShader }

// SetPixelShader binds a shader, and keeps it alive while it is bound. nil chooses the cascade.
func (d *Device) SetPixelShader(s *PixelShader) error {
	if s != nil {
		if err := s.usableOn(d); err != nil {
			return d.conclude("SetPixelShader", err)
		}
	}
	d.writable(item{kind: pixelShaderItem}).setPixelShader(s)
	return nil
}

// GetPixelShader returns the pixel shader, or nil.
func (d *Device) GetPixelShader() *PixelShader { return d.state.pixelShader }

func (s *settings) setVertexShader(shader *VertexShader) {
	old := s.vertexShader
	if old == shader {
		return
	}
	s.vertexShader = shader
	if shader != nil {
		shader.hold()
	}
	if old != nil {
		old.drop()
	}
	s.linkInputs()
}

func (s *settings) setPixelShader(shader *PixelShader) {
	old := s.pixelShader
	if old == shader {
		return
	}
	s.pixelShader, s.PixelShader = shader, nil
	s.Dirty |= driver.DirtyProgram | driver.DirtyPixelConstants
	if shader != nil {
		s.PixelShader = shader.program
		shader.hold()
	}
	if old != nil {
		old.drop()
	}
}

// linkInputs derives the vertex shader that runs, and how the streams feed it or the fixed pipeline.
func (s *settings) linkInputs() {
	var layout *driver.Layout
	var program *driver.Shader
	if s.declaration != nil {
		layout = s.declaration.layout
	}
	if s.vertexShader != nil && (layout == nil || !layout.Transformed) {
		program = s.vertexShader.program
		if layout != nil {
			layout = s.declaration.layoutFor(&s.vertexShader.inputs)
		}
	}
	store(s, &s.Layout, layout, driver.DirtyProgram)
	store(s, &s.VertexShader, program, driver.DirtyProgram|driver.DirtyVertexConstants)
}

// semantic is the usage and usage index that an input register is declared with.
type semantic struct {
	declared     bool
	usage, index uint8
}

type inputSignature [driver.ShaderInputs]semantic

func inputsOf(s *driver.Shader) (signature inputSignature) {
	for _, in := range s.Inputs {
		signature[in.Register.Index] = semantic{true, uint8(in.Usage), uint8(in.UsageIndex)}
	}
	return signature
}

// layoutFor feeds each input register from the element with its usage and index.
func (v *VertexDeclaration) layoutFor(inputs *inputSignature) *driver.Layout {
	if layout, known := v.linked[*inputs]; known {
		return layout
	}
	l := driver.Layout{Shaded: true}
	for register, in := range inputs {
		e, found := v.find(DeclUsage(in.usage), int(in.index))
		if in.declared && found && e.Type != DECLTYPE_UNUSED {
			l.Add(driver.Input(register), e.Stream, e.Offset, driver.ElementType(e.Type))
		}
	}
	if v.linked == nil {
		v.linked = map[inputSignature]*driver.Layout{}
	}
	v.linked[*inputs] = v.device.intern(l)
	return v.linked[*inputs]
}

// checkShaders finds what keeps the bound shaders from drawing in the present vertex processing.
func (d *Device) checkShaders() error {
	s := &d.state
	if s.VertexShader != nil && (d.limited || !d.software && usesSoftwareRegisters(s.VertexShader)) {
		if err := checkShaderCaps(s.VertexShader, new(d.GetDeviceCaps())); err != nil {
			return err
		}
	}
	if s.PixelShader != nil && d.limited {
		return checkShaderCaps(s.PixelShader, &d.hardware)
	}
	return nil
}

func usesSoftwareRegisters(s *driver.Shader) bool {
	return s.Floats.Count > hardwareFloats || max(s.Ints.Count, s.Bools.Count) > hardwareFlowConstants
}
