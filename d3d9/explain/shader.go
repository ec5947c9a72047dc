package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/bytecode"
	"github.com/cascade9/cascade9/internal/bytecode/asm"
	"github.com/cascade9/cascade9/internal/driver"
)

// Shader is the vertex or pixel shader of a [Configuration].
type Shader struct {
	Name     string // such as "pixel shader 2"; a report numbers each kind in the order of first use
	Version  string // such as "ps_2_0"
	Assembly string
}

// shaderNames has, for each kind, the number of each shader by its code.
type shaderNames map[bytecode.Kind]map[string]int

// of returns a shader's name, and numbers it if it is new.
func (names shaderNames) of(shader *driver.Shader) string {
	kind := shader.Version.Kind()
	if names[kind] == nil {
		names[kind] = map[string]int{}
	}
	numbers := names[kind]
	if numbers[shader.Code] == 0 {
		numbers[shader.Code] = len(numbers) + 1
	}
	return fmt.Sprintf("%v %d", kind, numbers[shader.Code])
}

func (names shaderNames) heading(shader *driver.Shader) string {
	return fmt.Sprintf("%s (%v, %s)", names.of(shader), shader.Version, count(len(shader.Instructions), "instruction"))
}

func (names shaderNames) export(shader *driver.Shader) *Shader {
	if shader == nil {
		return nil
	}
	return &Shader{Name: names.of(shader), Version: shader.Version.String(), Assembly: disassemble(shader)}
}

func disassemble(shader *driver.Shader) string {
	text, _ := asm.Disassemble(shader.Tokens) // the device has accepted them
	return text
}

func (u *setup) describeVertexShader(l *listing, level detail) {
	s := u.state
	var inputs []string
	for _, input := range s.VertexShader.Inputs {
		inputs = append(inputs, fmt.Sprintf("%v = %s", input.Register, u.describeElement(input)))
	}
	l.add("shader", u.names.heading(s.VertexShader))
	l.add("inputs", inputs...)
	u.describeProgram(l, s.VertexShader, level)
	l.add("ignored", u.ignoredByVertexShader()...)
	planes := describeClipPlanes(s)
	if planes != "" {
		l.add("position", planes+" in clip space")
	}
	l.add("drawn as", u.describeShape())
	l.add("colours", describeFlatShading(s))
}

func (u *setup) describePixelShader(l *listing, level detail) {
	shader := u.state.PixelShader
	var inputs []string
	for _, input := range shader.Inputs {
		inputs = append(inputs, fmt.Sprintf("%s = %s", registerOf(shader, input), u.describeVarying(input)))
	}
	if shader.UsesPosition {
		inputs = append(inputs, "vPos = the pixel's place in the target")
	}
	if shader.UsesFace {
		inputs = append(inputs, "vFace = −1 for a counter-clockwise triangle, and 1 otherwise")
	}
	l.add("shader", u.names.heading(shader))
	l.add("inputs", inputs...)
	u.describeProgram(l, shader, level)
	l.add("ignored", u.ignoredByPixelShader()...)
}

// describeProgram lists a shader's constants, samplers and code.
func (u *setup) describeProgram(l *listing, shader *driver.Shader, level detail) {
	if level == inOutline {
		l.add("samplers", outlineSamplers(u.state, shader)...)
		return
	}
	l.add("constants", describeConstants(u.state, shader)...)
	l.add("samplers", describeSamplers(u.state, shader)...)
	code := strings.Split(strings.TrimSpace(disassemble(shader)), "\n")
	*l = append(*l, entry{label: "code", lines: code, codeOf: u.names.of(shader)})
}

func usageOf(s bytecode.Semantic) string { return fmt.Sprintf("%v%d", s.Usage, s.UsageIndex) }

// registerOf returns the likes of "t0" and "v1.zw". Only version 3 can share a register between usages.
func registerOf(shader *driver.Shader, s bytecode.Semantic) string {
	if shader.Version.Major() < 3 {
		return s.Register.String()
	}
	return bytecode.Dest{Register: s.Register, Mask: s.Mask}.String()
}

func indexOfUsage(all []bytecode.Semantic, usage bytecode.Usage, index int) int {
	return slices.IndexFunc(all, func(s bytecode.Semantic) bool { return s.Usage == usage && s.UsageIndex == index })
}

func hasInput(shader *driver.Shader, usage bytecode.Usage, index int) bool {
	return indexOfUsage(shader.Inputs, usage, index) >= 0
}

// outputOf returns the register in which a shader gives a usage, if it gives it.
func outputOf(shader *driver.Shader, usage bytecode.Usage, index int) (register string, written bool) {
	at := indexOfUsage(shader.Outputs, usage, index)
	if at < 0 {
		return "", false
	}
	return registerOf(shader, shader.Outputs[at]), true
}

// describeElement says what feeds an input of the vertex shader.
func (u *setup) describeElement(input bytecode.Semantic) string {
	usage := usageOf(input)
	if u.call.declaration == nil {
		return usage
	}
	e, found := u.call.element(d3d9.DeclUsage(input.Usage), input.UsageIndex)
	if !found {
		return "(0, 0, 0, 1), since the vertices have no " + usage
	}
	if e.Method == d3d9.DECLMETHOD_LOOKUPPRESAMPLED {
		return usage + ", the displacement map's next texel"
	}
	place := fmt.Sprintf("%s at byte %d of stream %d", withoutPrefix(e.Type), e.Offset, e.Stream)
	if e.Method == d3d9.DECLMETHOD_LOOKUP {
		return usage + ", the displacement map, read at the " + place
	}
	return usage + ", " + place
}

// withoutPrefix returns the likes of "FLOAT3" for DECLTYPE_FLOAT3.
func withoutPrefix(constant fmt.Stringer) string {
	_, name, _ := strings.Cut(constant.String(), "_")
	return name
}

// describeVarying says what feeds an input of the pixel shader.
func (u *setup) describeVarying(input bytecode.Semantic) string {
	s := u.state
	if input.Usage == bytecode.UsageTexCoord {
		text, fromVertices := u.describeCoordinates(input.UsageIndex)
		if fromVertices && obeysProjected(s.PixelShader) && isProjected(s, input.UsageIndex) {
			text += ", under TTFF_PROJECTED"
		}
		return text
	}
	isDiffuse := input.Usage == bytecode.UsageColor && input.UsageIndex == 0
	isSpecular := input.Usage == bytecode.UsageColor && input.UsageIndex == 1
	if s.VertexShader == nil {
		switch {
		case isDiffuse:
			return "diffuse"
		case isSpecular:
			return "specular"
		}
		return "(0, 0, 0, 1), since fixed-function vertices give no " + usageOf(input)
	}
	output, written := outputOf(s.VertexShader, input.Usage, input.UsageIndex)
	switch {
	case written:
		return "the vertex shader's " + output
	case isDiffuse:
		return "white, since the vertex shader does not write color0"
	}
	return "(0, 0, 0, 1), since the vertex shader does not write " + usageOf(input)
}

// obeysProjected reports whether TTFF_PROJECTED divides a pixel shader's coordinates.
func obeysProjected(shader *driver.Shader) bool { return shader.Version <= bytecode.PS13 }

// ignoredByVertexShader names what the shader replaces, and then those of its states that the program has turned on.
func (u *setup) ignoredByVertexShader() []string {
	s := u.state
	var set []string
	if len(s.Lights) > 0 && s.Render[d3d9.RS_LIGHTING].Bool() {
		set = append(set, describeLights(s.Lights))
	}
	if blendModeOf(s) != d3d9.VBF_DISABLE {
		set = append(set, "RS_VERTEXBLEND")
	}
	if s.Render[d3d9.RS_FOGENABLE].Bool() && d3d9.FogMode(s.Render[d3d9.RS_FOGVERTEXMODE]) != d3d9.FOG_NONE {
		set = append(set, "RS_FOGVERTEXMODE")
	}
	if s.Render[d3d9.RS_POINTSCALEENABLE].Bool() && u.drawsPoints() {
		set = append(set, "RS_POINTSCALEENABLE")
	}
	for stage := range driver.Stages {
		if s.Stage[stage][d3d9.TSS_TEXCOORDINDEX] != driver.Word(stage) {
			set = append(set, fmt.Sprintf("stage %d's TSS_TEXCOORDINDEX", stage))
		}
		if hasTextureMatrix(s, stage) {
			set = append(set, fmt.Sprint("TS_TEXTURE", stage))
		}
	}
	return []string{"the transforms, lighting, vertex blending, vertex fog and TSS_TEXCOORDINDEX", describeSetInVain(set)}
}

// ignoredByPixelShader is ignoredByVertexShader for the other kind.
func (u *setup) ignoredByPixelShader() []string {
	s := u.state
	replaced := []string{"the texture cascade", "the specular add"}
	var set []string
	later := stagesSetFrom(s, 1) // stage 0 has an operation by default
	if len(later) > 0 {
		set = append(set, "TSS_COLOROP of "+stageList(later))
	}
	if !obeysProjected(s.PixelShader) {
		replaced = append(replaced, "TTFF_PROJECTED")
		for stage := range driver.Stages {
			if isProjected(s, stage) {
				set = append(set, fmt.Sprintf("stage %d's TTFF_PROJECTED", stage))
			}
		}
	}
	if replacesFog(s.PixelShader) {
		replaced = append(replaced, "fog")
		if s.Render[d3d9.RS_FOGENABLE].Bool() {
			set = append(set, "RS_FOGENABLE")
		}
	}
	return []string{series(replaced), describeSetInVain(set)}
}

func replacesFog(pixelShader *driver.Shader) bool {
	return pixelShader != nil && pixelShader.Version == bytecode.PS30
}

func describeSetInVain(states []string) string {
	if len(states) == 0 {
		return ""
	}
	return "set to no effect: " + series(states)
}
