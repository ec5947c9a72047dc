package shadergen

import (
	"fmt"
	"strings"

	"github.com/cascade9/cascade9/d3d9"
	"github.com/cascade9/cascade9/internal/driver"
)

// General returns the key of a program that can draw what k's does, and the contents of its
// uniform block Switches that make it do so. Their size is the same for every key, and their
// layout may change with the GLSL.
//
// Nearly all keys have one of two general keys: one for XYZRHW vertices, which is far quicker to
// compile and to run, and one for the rest. The others differ by what GLSL cannot decide while
// it runs: the kinds of lookup, flat shading, clip planes and the geometry shader.
func (k Key) General() (general Key, switches []byte) {
	g := Key{vertex: vertexKey{Pretransformed: k.vertex.Pretransformed}, geometry: k.geometry, link: linkKey{
		General: true, Diffuse: true, Specular: true, Fog: true, Factor: true, Coords: 0xff, Layers: 0xff,
		Flat: k.link.Flat, ClipPlanes: k.link.ClipPlanes,
	}}
	for i, st := range k.fragment.Stages {
		g.fragment.Stages[i] = stageKey{Texture: max(st.Texture, layerTexture), MirrorOnce: st.MirrorOnce, Anisotropic: st.Anisotropic}
	}
	return g, d3d9.Bytes(k.switches())
}

func (k *Key) switches() []int32 {
	v, f, s := &k.vertex, &k.fragment, make([]int32, 24+4*4*driver.Stages)
	flag := func(on bool) int32 { return pick[int32](on, 1, 0) }
	stages := 0
	for i, st := range f.Stages {
		c := v.Coords[i]
		for table, row := range [...][4]int32{
			{int32(c.Generator), int32(c.Set), int32(c.Size), int32(c.Count)},
			st.Color.switches(), st.Alpha.switches(),
			{flag(st.Texture > noTexture), int32(st.Divisor) - 1, int32(st.Bump), flag(st.ToTemp)},
		} {
			copy(s[len(s)-4*((4-table)*driver.Stages-i):], row[:])
		}
		if st != (stageKey{}) {
			stages = i + 1
		}
	}
	m, l := v.MaterialSources, v.Lights
	copy(s, []int32{
		int32(v.Weights), int32(v.IndexScale), flag(v.TweenPosition), flag(v.TweenNormal),
		flag(v.Normal), flag(v.Normalize), flag(v.LocalViewer), 0,
		int32(m[0]), int32(m[1]), int32(m[2]), int32(m[3]),
		int32(l[0]), int32(l[0] + l[1]), int32(l[0] + l[1] + l[2]), int32(v.Diffuse),
		int32(v.Specular), int32(pick(f.Fog == fogFromW, fogFromW, v.Fog)), int32(max(v.FogFormula, f.FogFormula)), flag(v.PointSize),
		flag(v.ScalePoints), int32(stages), flag(f.AddSpecular), int32(pick(f.AlphaFunc == 0, uint8(d3d9.CMP_ALWAYS), f.AlphaFunc)),
	})
	return s
}

func (h *half) switches() [4]int32 {
	return [4]int32{int32(h.Args[0]), int32(h.Args[1]), int32(h.Args[2]), int32(h.Op)}
}

func writeGeneralVertex(w *source, k *Key) {
	if k.vertex.Pretransformed {
		w.linef("Eye eye = Eye(vec4(0.0), vec3(0.0));")
		w.linef("vec4 position = pretransformed(inPosition);")
		w.linef("v.diffuse = saturate(unlitDiffuse());")
		w.linef("v.specular = saturate(unlitSpecular());")
		w.linef("v.fog = unlitFog(position);")
	} else {
		w.linef("Eye eye = generalEye();")
		w.linef("vec4 position = project(eye.position);")
		w.linef("Glow glow = generalGlow(eye);")
		w.linef("v.diffuse = saturate(generalDiffuse(glow));")
		w.linef("v.specular = saturate(generalSpecular(glow));")
		w.linef("v.fog = generalVertexFog(eye, position);")
	}
	w.linef("vec4 coords[8];")
	w.linef("for (int n = 0; n < stageCount; n++) coords[n] = %s;", pick(k.vertex.Pretransformed, "storedCoords(n)", "generalCoords(n, eye)"))
	for stage := range driver.Stages {
		w.linef("v.coords%d = stageCount > %[1]d ? coords[%[1]d] : vec4(0.0);", stage)
	}
	if k.geometry.Shape == points {
		w.linef("v.pointSize = generalPointSize(eye);")
	}
}

func writeGeneralFragment(w *source, k *Key) {
	var coords, texels strings.Builder
	for i, st := range k.fragment.Stages {
		fmt.Fprintf(&coords, "    at = n == %d ? v.coords%[1]d : at;\n", i)
		fmt.Fprintf(&texels, "    if (n == %d) texel = %s;\n", i, st.lookUp(i, pick(st.Texture == cubeTexture, "at", "moved"), "layer"))
	}
	w.declaref("vec4 stageCoords(int n) {\n    vec4 at = vec4(0.0);\n%s    return at;\n}", &coords)
	w.declaref("vec4 stageTexel(int n, vec4 at) {\n    float layer = (n < 4 ? v.layers0 : v.layers1)[n & 3];\n    vec4 moved = settled(at, layer), texel = vec4(0.0);\n%s    return texel;\n}", &texels)
	w.linef("vec4 current = generalFog(generalCascade(diffuse, specular, v.factor), v.fog);")
	w.linef("if (!generalAlphaPasses(current)) discard;")
}

// CommonGeneralKeys returns the two general keys that nearly all keys have.
func CommonGeneralKeys() [2]Key {
	var keys [2]Key
	for i := range keys {
		keys[i], _ = Key{vertex: vertexKey{Pretransformed: i == 0}, geometry: geometryKey{Corners: 3}}.General()
	}
	return keys
}
