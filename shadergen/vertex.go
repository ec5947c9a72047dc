package shadergen

import (
	"fmt"

	"github.com/cascade9/cascade9/d3d9"
)

func (k *Key) vertexShader() string {
	var w source
	w.headerf("// Passes that draw the same geometry must give the same depth.")
	w.headerf("invariant gl_Position;\n")
	if k.geometry.needed() {
		w.header.WriteString(block("out", "Corners", "v", k.cornerMembers()))
	} else {
		w.header.WriteString(block("out", "Varyings", "v", k.link.varyings()))
	}
	if k.link.General {
		writeGeneralVertex(&w, k)
	} else {
		k.vertex.writePosition(&w)
		k.vertex.writeColors(&w)
		k.vertex.writeFog(&w)
		k.writeCoords(&w)
		k.writePointSize(&w)
	}
	if k.link.Factor {
		w.linef("v.factor = textureFactor();")
	}
	for n := range 2 {
		if k.link.Layers>>(4*n)&0xf != 0 {
			w.linef("v.layers%d = textureLayers(%[1]d);", n)
		}
	}
	k.writeClipDistances(&w)
	w.linef("gl_Position = %s;", pick(k.geometry.needed(), "position", "toTarget(position)"))
	return w.link(&k.link)
}

func (v *vertexKey) writePosition(w *source) {
	if v.Pretransformed {
		w.linef("vec4 position = pretransformed(inPosition);")
		return
	}
	position, indices := v.position(), v.indices()
	normal := pick(v.TweenNormal, "tween(inNormal, inIndices)", pick(v.Normal, "inNormal.xyz", "vec3(0.0)"))
	if v.Weights == 0 {
		w.linef("Eye eye = transform(%s, %s, %s);", position, normal, pick(v.IndexScale == 0, "0", indices+".x"))
	} else {
		w.linef("Eye eye = blend(%s, %s, blendWeights(inWeights, %d), %s, %d);", position, normal, v.Weights, indices, v.Weights+1)
	}
	if v.Normalize {
		w.linef("eye.normal = unit(eye.normal);")
	}
	w.linef("vec4 position = project(eye.position);")
}

func (v *vertexKey) position() string {
	return pick(v.TweenPosition, "tween(inPosition, inWeights)", "inPosition.xyz")
}

func (v *vertexKey) indices() string {
	return map[uint8]string{0: "ivec4(0, 1, 2, 3)", 1: "blendIndices(inIndices)", 255: "blendIndices(255.0 * inIndices)"}[v.IndexScale]
}

func (k *Key) writeClipDistances(w *source) {
	switch v := &k.vertex; {
	case k.link.ClipPlanes == 0:
	case k.link.General:
		w.linef("vec4 world = generalWorld();")
	default:
		w.linef("vec4 world = toWorld(%s, blendWeights(inWeights, %d), %s, %d);", v.position(), v.Weights, v.indices(), v.Weights+1)
	}
	for n := range k.link.ClipPlanes {
		w.linef("%s = dot(clipPlanes[%d], world);", fmt.Sprintf(pick(k.geometry.needed(), "v.plane%d", "gl_ClipDistance[%d]"), n), n)
	}
}

func (v *vertexKey) sight() string { return pick(v.LocalViewer, "localSight(eye)", "DISTANT_SIGHT") }

func (v *vertexKey) writeColors(w *source) {
	if v.lit() {
		w.linef("Glow glow = ambientGlow();")
	}
	n := 0
	for kind, ray := range [...]string{"directionalRay(%d)", "pointRay(%d, eye)", "spotRay(%d, pointRay(%[1]d, eye))"} {
		for range v.Lights[kind] {
			w.linef("vec4 ray%d = %s;", n, fmt.Sprintf(ray, n))
			w.linef("shine(glow, %d, ray%[1]d, eye);", n)
			if v.Specular == litColor {
				w.linef("highlight(glow, %d, ray%[1]d, eye, %s);", n, v.sight())
			}
			n++
		}
	}
	material := func(which int, own string) string {
		return [...]string{own, "inDiffuse", "inSpecular"}[v.MaterialSources[which]]
	}
	if v.Diffuse != unusedColor {
		lit := fmt.Sprintf("litDiffuse(glow, %s, %s, %s)", material(diffuseMaterial, "materialDiffuse()"),
			material(ambientMaterial, "materialAmbient()"), material(emissiveMaterial, "materialEmissive()"))
		w.linef("v.diffuse = saturate(%s);", [...]string{defaultColor: "NO_DIFFUSE", vertexColor: "inDiffuse", litColor: lit}[v.Diffuse])
	}
	if v.Specular != unusedColor {
		lit := fmt.Sprintf("litSpecular(glow, %s)", material(specularMaterial, "materialSpecular()"))
		w.linef("v.specular = saturate(%s);", [...]string{defaultColor: "NO_SPECULAR", vertexColor: "inSpecular", litColor: lit}[v.Specular])
	}
}

func fogFunction(formula uint8, linear string) string {
	return [...]string{d3d9.FOG_EXP: "expFog", d3d9.FOG_EXP2: "exp2Fog", d3d9.FOG_LINEAR: linear}[formula]
}

func (v *vertexKey) writeFog(w *source) {
	switch v.Fog {
	case fogFromSpecular:
		w.linef("v.fog = saturate(inSpecular.a);")
	case fogFromDepth:
		w.linef("v.fog = storedDepth(position);")
	case fogFromZ, fogFromRange:
		distance := pick(v.Fog == fogFromZ, "abs(eye.position.z)", "length(eye.position.xyz)")
		w.linef("v.fog = saturate(%s(%s));", fogFunction(v.FogFormula, "linearVertexFog"), distance)
	}
}

func (k *Key) writeCoords(w *source) {
	for stage, c := range k.vertex.Coords {
		from := [...]string{
			passThrough:    fmt.Sprint("inTexCoord", c.Set),
			fromNormal:     "vec4(eye.normal, 0.0)",
			fromPosition:   "eye.position",
			fromReflection: fmt.Sprintf("vec4(reflection(eye, %s), 0.0)", k.vertex.sight()),
			fromSphereMap:  fmt.Sprintf("vec4(sphereMap(eye, %s), 0.0)", k.vertex.sight()),
		}[c.Generator]
		switch {
		case !k.link.Coords.has(stage):
		case c.Size == 0:
			w.linef("v.coords%d = vec4(0.0);", stage)
		case c.Count == 0:
			w.linef("v.coords%d = keep(%s, %d);", stage, from, c.Size)
		default:
			w.linef("v.coords%d = transformCoords(%s, %d, %[1]d, %[4]d);", stage, from, c.Size, c.Count)
		}
	}
}

func (k *Key) writePointSize(w *source) {
	size := pick(k.vertex.PointSize, "inPointSize.x", "pointSizes.x")
	if k.geometry.Shape == points {
		w.linef("v.pointSize = limitPoint(%s);", pick(k.vertex.ScalePoints, "scalePoint("+size+", eye.position.xyz)", size))
	}
}
