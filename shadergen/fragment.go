package shadergen

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
)

func (k *Key) fragmentShader() string {
	var w source
	w.header.WriteString(block("in", "Varyings", "v", k.link.varyings()))
	for i, st := range k.fragment.Stages {
		if st.Texture > noTexture {
			kind := [...]string{layerTexture: "2DArray", flatTexture: "2D", cubeTexture: "Cube", volumeTexture: "3D"}[st.Texture]
			w.headerf("uniform sampler%s sampler%d;", kind, i)
		}
	}
	// A multisampled pixel's centre can lie outside its triangle, and its colours outside 0 to 1.
	if k.link.Diffuse {
		w.linef("vec4 diffuse = saturate(v.diffuse);")
	}
	if k.link.Specular {
		w.linef("vec4 specular = saturate(v.specular);")
	}
	if k.link.General {
		writeGeneralFragment(&w, k)
	} else {
		w.linef("vec4 current = %s, temp = vec4(0.0);", pick(k.link.Diffuse, "diffuse", "vec4(0.0)"))
		for i := range k.fragment.Stages {
			k.fragment.Stages[i].write(&w, i, &k.link)
		}
		k.fragment.writeOutput(&w)
	}
	w.linef("outColor = current;")
	return w.link(&k.link)
}

// write emits a live stage. Both halves go in one assignment, because the alpha operation must
// see its arguments as they were before the colour one ran.
func (st *stageKey) write(w *source, i int, link *linkKey) {
	if *st == (stageKey{}) {
		return
	}
	w.linef("// stage %d", i)
	if st.Texture != unread {
		w.linef("vec4 texel%d = %s;", i, st.texel(i, link))
	}
	result := pick(st.ToTemp, "temp", "current")
	switch color, alpha := st.Color.call(i), st.Alpha.call(i); {
	case color == "" && alpha == "":
	case color == alpha:
		w.linef("%s = saturate(%s);", result, color)
	default:
		w.linef("%s = saturate(vec4(%s.rgb, %s.a));", result, pick(color != "", color, result), pick(alpha != "", alpha, result))
	}
}

func (st *stageKey) texel(i int, link *linkKey) string {
	texel, at := "NO_TEXTURE", fmt.Sprint("v.coords", i)
	if st.Divisor != 0 {
		at = fmt.Sprintf("divide(%s, %[1]s.%c)", at, "xyzw"[st.Divisor-1])
	}
	if st.Bump != 0 {
		at = fmt.Sprintf("bumped(%s, texel%d, %[2]d)", at, i-1)
	}
	layer := fmt.Sprintf("v.layers%d.%c", i/4, "xyzw"[i%4])
	if link.Layers.has(i) {
		at = fmt.Sprintf("settled(%s, %s)", at, layer)
	}
	if st.Texture != noTexture {
		texel = st.lookUp(i, at, layer)
	}
	if st.Bump.is(d3d9.TOP_BUMPENVMAPLUMINANCE) {
		texel += fmt.Sprintf(" * luminance(texel%d, %[1]d)", i-1)
	}
	return texel
}

func (st *stageKey) lookUp(i int, at, layer string) string {
	function, args := "lookUp", fmt.Sprintf("sampler%d, %s", i, at)
	switch m := st.MirrorOnce; {
	case st.Anisotropic:
		function, args = "lookUpAnisotropic", fmt.Sprintf("%s, bvec2(%t, %t), %d", args, m.has(0), m.has(1), i)
	case m != 0:
		function, args = "lookUpMirrored", fmt.Sprintf("%s, bvec3(%t, %t, %t)", args, m.has(0), m.has(1), m.has(2))
	}
	if st.Texture == layerTexture {
		args += ", " + layer
	}
	return fmt.Sprintf("%s(%s)", function, args)
}

// call returns the half's expression, or "" if it does nothing.
func (h *half) call(stage int) string {
	form := &opForms[h.Op]
	var args []string
	for _, i := range form.args {
		args = append(args, h.Args[i].expression(stage))
	}
	if form.function == "" {
		return strings.Join(args, "")
	}
	return fmt.Sprintf("%s(%s)", form.function, strings.Join(args, ", "))
}

func (a arg) expression(stage int) string {
	texel := fmt.Sprint("texel", stage)
	e := [...]string{
		d3d9.TA_DIFFUSE: "diffuse", d3d9.TA_CURRENT: "current", d3d9.TA_TEXTURE: texel, d3d9.TA_TFACTOR: "v.factor",
		d3d9.TA_SPECULAR: "specular", d3d9.TA_TEMP: "temp", d3d9.TA_CONSTANT: fmt.Sprintf("stageConstant[%d]", stage),
	}[a.source()]
	if a&premodulated != 0 {
		e = fmt.Sprintf("modulate(%s, %s)", e, texel)
	}
	if a&complemented != 0 {
		e = fmt.Sprintf("complement(%s)", e)
	}
	if a&replicated != 0 {
		e += ".aaaa"
	}
	return e
}

// failures has, for each alpha test, the comparison that makes a pixel fail it.
var failures = [...]string{
	d3d9.CMP_LESS: ">=", d3d9.CMP_EQUAL: "!=", d3d9.CMP_LESSEQUAL: ">",
	d3d9.CMP_GREATER: "<=", d3d9.CMP_NOTEQUAL: "==", d3d9.CMP_GREATEREQUAL: "<",
}

func (f *fragmentKey) writeOutput(w *source) {
	if f.AddSpecular {
		w.linef("current = addSpecular(current, specular);")
	}
	switch f.Fog {
	case fogFromVertex:
		w.linef("current = applyFog(current, v.fog);")
	case fogFromDepth, fogFromW:
		distance := pick(f.Fog == fogFromW, "pixelW()", "pixelDepth(v.fog)")
		w.linef("current = applyFog(current, %s(%s));", fogFunction(f.FogFormula, "linearTableFog"), distance)
	}
	if d3d9.CmpFunc(f.AlphaFunc) == d3d9.CMP_NEVER {
		w.linef("discard;")
	} else if f.AlphaFunc != 0 {
		w.linef("if (alphaLevel(current) %s alphaTest.x) discard;", failures[f.AlphaFunc])
	}
}
