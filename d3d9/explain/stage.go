package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/shadergen"
)

// Stage is an active stage of the cascade.
type Stage struct {
	Color string // such as "rgb = texture × current × 2"
	Alpha string // such as "alpha = texture.a"; empty if the stage leaves alpha alone
	Dead  bool   // it cannot affect the result

	effects shadergen.StageEffects
	lookUp  string
}

// String returns both formulas on one line.
func (s Stage) String() string { return join("; ", s.Color, s.Alpha) }

// Formula returns one stage of a device's present cascade as a line such as
// "rgb = texture × current × 2; alpha = texture.a", or "" if the cascade ends before it.
func Formula(dev *d3d9.Device, stage int) string {
	length := len(shadergen.EffectsOf(dev))
	if stage < 0 || stage >= length {
		return ""
	}
	color, alpha := formulasOf(driver.CoreOf(dev).State, stage, stage == length-1)
	return join("; ", color, alpha)
}

func stagesOf(s *driver.State, needs shadergen.Needs, sprites bool) []Stage {
	effects := shadergen.EffectsOf(&driver.Core{State: s})
	stages := make([]Stage, len(effects))
	for i, e := range effects {
		st := &stages[i]
		st.effects, st.Dead = e, e.Color != shadergen.Live && e.Alpha != shadergen.Live
		st.Color, st.Alpha = formulasOf(s, i, i == len(stages)-1)
		if needs.Samplers>>i&1 != 0 {
			st.lookUp = lookUpOf(s, i, sprites)
		} else if s.Textures[i] == nil && !st.Dead && st.namesTexture() {
			st.lookUp = "texture = (0, 0, 0, 1), since none is bound"
		}
	}
	return stages
}

func (s Stage) namesTexture() bool {
	return strings.Contains(s.String(), "texture")
}

var effectNotes = [...]string{shadergen.Unchanged: "   (changes nothing)", shadergen.Unread: "   (never read)"}

func (s Stage) lines() []string {
	return []string{s.Color + effectNotes[s.effects.Color], when(s.Alpha != "", s.Alpha+effectNotes[s.effects.Alpha]), s.lookUp}
}

var (
	shapeNames = [...]string{driver.Flat: "2D", driver.Cube: "cube", driver.Volume: "volume"}
	generators = map[d3d9.TexCoordIndex]string{
		d3d9.TSS_TCI_CAMERASPACENORMAL:           "the camera-space normal",
		d3d9.TSS_TCI_CAMERASPACEPOSITION:         "the camera-space position",
		d3d9.TSS_TCI_CAMERASPACEREFLECTIONVECTOR: "the camera-space reflection vector",
		d3d9.TSS_TCI_SPHEREMAP:                   "sphere-map coordinates",
	}
)

// lookUpOf says where a stage that has a texture reads it.
func lookUpOf(s *driver.State, stage int, sprites bool) string {
	index, shape := d3d9.TexCoordIndex(s.Stage[stage][d3d9.TSS_TEXCOORDINDEX]), s.Textures[stage].Shape
	flags := d3d9.TextureTransformFlags(s.Stage[stage][d3d9.TSS_TEXTURETRANSFORMFLAGS])
	text, set := fmt.Sprintf("texture is %s, read at ", shapeNames[shape]), int(index&0xffff)
	switch generator := generators[index&^0xffff]; {
	case sprites:
		return text + "the place in the point sprite"
	case generator != "" && !s.Layout.Transformed:
		text += generator
	case set >= driver.Stages || !s.Layout.Has(driver.TexCoord0+driver.Input(set)):
		return text + fmt.Sprintf("(0, 0), since the vertices lack coordinate set %d", set)
	default:
		text += fmt.Sprint("coordinate set ", set)
	}
	kept := flags &^ d3d9.TTFF_PROJECTED
	return text + when(kept >= d3d9.TTFF_COUNT2 && kept <= d3d9.TTFF_COUNT4 && !s.Layout.Transformed, fmt.Sprint(" × TS_TEXTURE", stage)) +
		when(set < driver.Stages && s.Render[d3d9.RS_WRAP0+d3d9.RenderState(set%driver.Stages)] != 0, fmt.Sprint(", under RS_WRAP", set)) +
		when(flags&d3d9.TTFF_PROJECTED != 0 && shape != driver.Cube, ", projected") +
		when(slices.Contains(s.Sampler[stage][d3d9.SAMP_ADDRESSU:d3d9.SAMP_ADDRESSW+1], driver.Word(d3d9.TADDRESS_MIRRORONCE)), ", mirrored once") +
		when(shape == driver.Flat && d3d9.TextureFilter(s.Sampler[stage][d3d9.SAMP_MINFILTER]) == d3d9.TEXF_ANISOTROPIC && s.Sampler[stage][d3d9.SAMP_MAXANISOTROPY] > 1, ", anisotropically")
}

// endOf says why a cascade has no more than length stages.
func endOf(s *driver.State, length int) string {
	if length == driver.Stages {
		return "all 8 stages are in use"
	}
	text := fmt.Sprintf("stage %d's TSS_COLOROP is TOP_DISABLE", length)
	if color, _ := operationsOf(s, length); color.op != d3d9.TOP_DISABLE {
		lenient := *s
		lenient.IgnoreUnusedArg1 = true
		text = fmt.Sprintf("stage %d has no texture, and its %v reads TA_TEXTURE", length, color.op)
		if len(shadergen.EffectsOf(&driver.Core{State: &lenient})) > length {
			text = fmt.Sprintf("stage %d has no texture, and its TSS_COLORARG1 is TA_TEXTURE, which counts though %v does not use it", length, color.op)
		}
	}
	return text + when(length == 0, ", so the result is diffuse")
}

// skippedBy lists the stages after the end of the cascade that have an operation.
func skippedBy(s *driver.State, length int) (stages []int) {
	for i := length + 1; i < driver.Stages; i++ {
		if d3d9.TextureOp(s.Stage[i][d3d9.TSS_COLOROP]) != d3d9.TOP_DISABLE {
			stages = append(stages, i)
		}
	}
	return stages
}

// stageList returns the likes of "stage 1" and "stages 0, 1 and 3".
func stageList(stages []int) string {
	text := "stage" + when(len(stages) > 1, "s")
	for i, stage := range stages {
		text += fmt.Sprint(either(i == 0, " ", either(i == len(stages)-1, " and ", ", ")), stage)
	}
	return text
}
