package agree

import (
	"fmt"
	"strings"
)

// transforms looks at the square from -1 to 1 in x and y from about 3 units away.
func (w *writer) transforms() {
	for _, index := range w.vertices.palette {
		set := func() { w.call("SetTransform", apply("D3DTS_WORLDMATRIX", index), w.worldMatrix()) }
		if index == w.vertices.palette[0] || w.chance(0.2) {
			w.value(set)
		} else {
			set()
		}
	}
	w.value(func() { w.call("SetTransform", "D3DTS_VIEW", w.viewMatrix()) })
	w.value(func() { w.call("SetTransform", "D3DTS_PROJECTION", w.projectionMatrix()) })
}

func (w *writer) viewMatrix() string {
	eye := list(w.around(0.7), w.around(0.7), w.between(-3.2, -2.8))
	return apply("LookAtLH", eye, list(0, 0, 0), list(w.around(0.3), 1, 0))
}

func (w *writer) projectionMatrix() string {
	near, far := pick(w, 0.5, 1, 1, 2, 2.7), pick(w, 3.4, 5, 8, 20) // some cut into the scene
	return pick(w,
		apply("PerspectiveFovLH", w.between(0.6, 0.8), w.between(0.9, 1.1), near, far),
		apply("PerspectiveFovLH", w.between(0.6, 0.8), 1.0, near, far),
		apply("OrthoLH", w.between(2, 2.4), w.between(2, 2.4), near, far))
}

// worldMatrix is near enough to the identity to keep things in view, and is seldom rigid.
func (w *writer) worldMatrix() string {
	return strings.Join([]string{
		apply("Scaling", w.between(0.8, 1.2), w.between(0.8, 1.2), pick(w, 1., 1, 1, 1, -1)*w.between(0.5, 1.6)),
		apply("Rotation"+pick(w, "X", "Y", "Z"), w.around(0.5)),
		apply("Translation", w.around(0.15), w.around(0.15), w.around(0.4)),
	}, " * ")
}

func (w *writer) lighting() {
	w.toggle("SPECULARENABLE", 0.4)
	w.toggle("NORMALIZENORMALS", 0.5)
	w.toggle("LOCALVIEWER", 0.6)
	if w.chance(0.5) {
		w.render("LIGHTING", false)
		return
	}
	w.toggle("COLORVERTEX", 0.7)
	for _, part := range []string{"DIFFUSE", "AMBIENT", "SPECULAR", "EMISSIVE"} {
		if w.chance(0.5) {
			w.mode(func() { w.render(part+"MATERIALSOURCE", w.oneOf("D3DMCS_", "MATERIAL MATERIAL COLOR1 COLOR2")) })
		}
	}
	w.value(func() { w.render("AMBIENT", w.color()&0xff7f7f7f) })
	w.value(func() {
		power := pick(w, 0, 1, w.between(0.5, 8), w.between(8, 50))
		w.call("SetMaterial", list[any](w.floats(4, 0, 1.2), w.floats(4, 0, 1), w.floats(4, 0, 1.2), w.floats(4, -0.05, 0.25), power))
	})
	lights := pick(w, 0, 1, 1, 2, 2, 3, 5, 8, 10)
	for _, index := range w.Perm(12)[:lights] {
		kind := w.oneOf("D3DLIGHT_", "DIRECTIONAL POINT SPOT")
		w.value(func() { w.call("SetLight", index, w.light(kind, 2/float64(lights+1))) })
		w.mode(func() { w.call("LightEnable", index, w.chance(0.9)) })
	}
}

func (w *writer) light(kind string, strength float64) string {
	theta := w.between(0.1, 1.2)
	return fmt.Sprintf("{.Type = %s, .Diffuse = %s, .Specular = %s, .Ambient = %s, .Position = %s, .Direction = %s, .Range = %.4f, "+
		".Falloff = %.4f, .Attenuation0 = %.4f, .Attenuation1 = %.4f, .Attenuation2 = %.4f, .Theta = %.4f, .Phi = %.4f}",
		kind, list(w.floats(4, -0.1, strength)...), list(w.floats(4, 0, strength)...), list(w.floats(4, 0, strength/4)...),
		list(w.around(1.5), w.around(1.5), w.between(-2.5, -0.5)), list(w.around(0.7), w.around(0.7), w.between(0.3, 2)),
		pick(w, 100, w.between(1.5, 4)), pick(w, 0, 1, w.between(0.5, 4)),
		w.between(0.3, 1), pick(w, 0, w.between(0, 0.4)), pick(w, 0, w.between(0, 0.2)), theta, theta+pick(w, 0, 0.5, 1, 1.8))
}

func (w *writer) fog() {
	if !w.chance(0.35) {
		return
	}
	w.toggle("FOGENABLE", 0.95)
	w.toggle("RANGEFOGENABLE", 0.4)
	w.mode(func() { w.render("FOGTABLEMODE", w.oneOf("D3DFOG_", "NONE NONE NONE LINEAR EXP EXP2")) })
	w.mode(func() { w.render("FOGVERTEXMODE", w.oneOf("D3DFOG_", "NONE LINEAR LINEAR EXP EXP2")) })
	w.value(func() { w.render("FOGCOLOR", w.color()) })
	w.value(func() { w.render("FOGDENSITY", w.between(0, 0.6)) })
	w.value(func() {
		start, end := w.between(0, 3), w.between(3.2, 7)
		if w.chance(0.3) { // for fog by depth
			start, end = w.between(-0.2, 0.4), w.between(0.6, 1.5)
		}
		ends := pick(w, [2]float64{start, end}, [2]float64{start, end}, [2]float64{start, end}, [2]float64{end, start}, [2]float64{start, start})
		w.render("FOGSTART", ends[0])
		w.render("FOGEND", ends[1])
	})
}

func (w *writer) rasterizer() {
	w.primitives = pick(w, triangles, triangles, triangles, triangles, triangles, triangles, triangles, triangles, lines, points)
	w.choice("CULLMODE", "D3DCULL_", "NONE NONE NONE NONE CW CCW")
	if w.chance(0.2) {
		w.mode(func() { w.render("SHADEMODE", w.oneOf("D3DSHADE_", "FLAT FLAT FLAT GOURAUD PHONG")) })
	}
	outlined := w.chance(0.08)
	if outlined {
		w.mode(func() { w.render("FILLMODE", w.oneOf("D3DFILL_", "WIREFRAME WIREFRAME POINT")) })
	}
	if outlined || w.primitives[0].corners == 2 {
		w.toggle("LASTPIXEL", 0.5)
	}
	if outlined || w.primitives[0].corners == 1 {
		w.pointStates()
	}
	if w.chance(0.15) {
		w.clipPlanes()
	}
	if w.chance(0.2) {
		w.value(func() {
			x, y, width, height := w.area(0.6)
			w.call("SetViewport", list[any](x, y, width, height, pick(w, 0, w.between(0, 0.4)), pick(w, 1, w.between(0.5, 1))))
		})
	}
	if w.chance(0.15) {
		w.value(func() { w.render("SCISSORTESTENABLE", w.chance(0.8)) })
		w.value(func() { w.call("SetScissorRect", w.rectangle(0.5)) })
	}
}

func (w *writer) pointStates() {
	w.toggle("POINTSPRITEENABLE", 0.5)
	w.toggle("POINTSCALEENABLE", 0.4)
	w.value(func() { w.render("POINTSIZE", pick(w, 1, w.between(2, 20), w.between(2, 20))) })
	w.value(func() { w.render("POINTSIZE_MIN", pick(w, 1, w.between(0, 5))) })
	w.value(func() { w.render("POINTSIZE_MAX", pick(w, 64, w.between(6, 16))) })
	for _, term := range []string{"A", "B", "C"} {
		w.value(func() { w.render("POINTSCALE_"+term, w.between(50, 600)) })
	}
}

func (w *writer) clipPlanes() {
	w.toggle("CLIPPING", 0.9)
	w.mode(func() { w.render("CLIPPLANEENABLE", w.IntN(64)&w.IntN(64)|1<<w.IntN(6)) })
	for i := range 6 {
		w.value(func() { w.call("SetClipPlane", i, append(w.floats(3, -1, 1), w.between(0.1, 0.9))) })
	}
}

const (
	comparisons  = "NEVER LESS LESS EQUAL LESSEQUAL LESSEQUAL GREATER GREATER NOTEQUAL NOTEQUAL GREATEREQUAL GREATEREQUAL ALWAYS ALWAYS"
	stencilOps   = "KEEP ZERO REPLACE INCRSAT DECRSAT INVERT INCR DECR"
	blendOps     = "ADD ADD ADD ADD SUBTRACT REVSUBTRACT MIN MAX"
	blendFactors = `ZERO ONE SRCCOLOR INVSRCCOLOR SRCALPHA INVSRCALPHA DESTALPHA INVDESTALPHA DESTCOLOR INVDESTCOLOR
		SRCALPHASAT BLENDFACTOR INVBLENDFACTOR`
)

func (w *writer) outputMerger() {
	if w.chance(0.2) {
		w.toggle("ALPHATESTENABLE", 0.95)
		w.mode(func() { w.render("ALPHAFUNC", w.oneOf("D3DCMP_", comparisons)) })
		w.value(func() { w.render("ALPHAREF", pick(w, 0, 255, w.count(40, 200), w.count(40, 200), 256+w.IntN(256))) })
	}
	w.choice("ZENABLE", "D3DZB_", "TRUE TRUE TRUE FALSE FALSE USEW")
	if w.chance(0.3) {
		w.choice("ZFUNC", "D3DCMP_", comparisons+" LESS LESSEQUAL")
		w.value(func() { w.render("ZWRITEENABLE", w.chance(0.6)) })
	}
	if w.chance(0.15) {
		w.value(func() { w.render("DEPTHBIAS", pick(w, 0, w.around(0.001), w.around(0.1))) })
		w.value(func() { w.render("SLOPESCALEDEPTHBIAS", pick(w, 0, w.around(4))) })
	}
	if w.chance(0.2) {
		w.stencil()
	}
	if w.chance(0.4) {
		w.blending()
	}
	if w.chance(0.12) {
		w.value(func() { w.render("COLORWRITEENABLE", w.IntN(16)|w.IntN(16)) })
	}
	if len(w.moreTargets) > 0 && w.chance(0.4) {
		w.value(func() { w.render(fmt.Sprint("COLORWRITEENABLE", w.count(1, 3)), w.IntN(16)|w.IntN(16)) })
	}
	if w.chance(0.1) {
		w.value(func() { w.render("SRGBWRITEENABLE", w.chance(0.8)) })
	}
}

func (w *writer) stencil() {
	w.value(func() { w.render("STENCILENABLE", w.chance(0.95)) })
	w.value(func() { w.render("TWOSIDEDSTENCILMODE", w.chance(0.4)) })
	w.value(func() { w.render("STENCILREF", pick(w, 0, 1, 1, 2, 255, 257)) })
	w.value(func() { w.render("STENCILMASK", pick[hex](w, 0xffffffff, 0xff, 1, 0xfe)) })
	w.value(func() { w.render("STENCILWRITEMASK", pick[hex](w, 0xffffffff, 0xff, 1, 0xfe)) })
	for _, side := range []string{"", "CCW_"} {
		w.choice(side+"STENCILFUNC", "D3DCMP_", comparisons+" ALWAYS ALWAYS")
		for _, outcome := range []string{"FAIL", "ZFAIL", "PASS"} {
			w.choice(side+"STENCIL"+outcome, "D3DSTENCILOP_", stencilOps)
		}
	}
}

func (w *writer) blending() {
	w.value(func() { w.render("ALPHABLENDENABLE", w.chance(0.9)) })
	w.value(func() { w.render("BLENDFACTOR", w.color()) })
	equation := func(suffix string) {
		w.choice("SRCBLEND"+suffix, "D3DBLEND_", blendFactors+" SRCALPHA SRCALPHA ONE BOTHSRCALPHA BOTHINVSRCALPHA")
		w.choice("DESTBLEND"+suffix, "D3DBLEND_", blendFactors+" INVSRCALPHA INVSRCALPHA")
		w.choice("BLENDOP"+suffix, "D3DBLENDOP_", blendOps)
	}
	equation("")
	if w.chance(0.3) {
		w.value(func() { w.render("SEPARATEALPHABLENDENABLE", w.chance(0.8)) })
		equation("ALPHA")
	}
}
