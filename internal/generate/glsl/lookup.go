package glsl

import (
	"fmt"

	"github.com/cascade9/cascade9/internal/driver"
	"github.com/cascade9/cascade9/internal/generate/blocks"
	"github.com/cascade9/cascade9/internal/generate/key"
	"github.com/cascade9/cascade9/internal/generate/translate"
)

// lookup writes the functions that read one sampler. Most need only one call of OpenGL's. The
// others find a footprint, and take each probe of it either from OpenGL or from single texels.
type lookup struct {
	key.Lookup
	Options
	*text
	slot               int
	sampler            string // its GLSL name
	suffix             string // of its functions
	allLinear, general bool   // as in the key
}

func (p *program) declareLookups(t *text, first, count int) {
	for slot := first; slot < first+count; slot++ {
		l := lookup{p.Lookup(slot), p.Options, t, slot, blocks.SamplerName(slot), translate.SamplerSuffix(slot), p.AllLinear, p.General}
		if p.Portable {
			l.makePortable()
		}
		switch {
		case l.Kind == key.NoTexture:
			l.declareFunctions("NO_TEXTURE", "NO_TEXTURE", "NO_TEXTURE", "NO_TEXTURE")
			continue
		case l.Anisotropic || l.needsProbes():
			l.declareByFootprint()
		default:
			l.declareDirect()
		}
		t.line("uniform %s %s;", l.samplerType(), l.sampler)
	}
}

// needsProbes reports whether one call of OpenGL's would not do, even without anisotropy.
func (l *lookup) needsProbes() bool {
	return l.MirrorOnce != 0 || l.ByTexels || l.Kind == key.CubeLayers
}

// makePortable leaves palettes to whoever makes the textures.
func (l *lookup) makePortable() {
	l.ByTexels = false
	if l.Reading == driver.ThroughPalette {
		l.Reading = driver.AsColor
	}
	switch l.Kind {
	case key.Layer:
		l.Kind = key.Flat
	case key.CubeLayers:
		l.Kind, l.Reading = key.Cube, driver.AsColor
	}
}

func (l *lookup) comparesInSampler() bool { return l.Reading == driver.AsComparison && !l.ByTexels }

func (l *lookup) samplerType() string {
	switch {
	case l.comparesInSampler():
		return "sampler2DShadow"
	case l.Kind == key.Flat:
		return "sampler2D"
	case l.Kind == key.Cube:
		return "samplerCube"
	case l.Kind == key.Volume:
		return "sampler3D"
	}
	return "sampler2DArray"
}

func (l *lookup) declareFunctions(plain, biased, atLevel, byGradients string) {
	l.line("vec4 %s%s(vec4 at) { return %s; }", translate.Sample, l.suffix, plain)
	l.line("vec4 %s%s(vec4 at, float bias) { return %s; }", translate.SampleBiased, l.suffix, biased)
	l.line("vec4 %s%s(vec4 at, float level) { return %s; }", translate.SampleLevel, l.suffix, atLevel)
	l.line("vec4 %s%s(vec4 at, vec3 dx, vec3 dy) { return %s; }", translate.SampleGradients, l.suffix, byGradients)
}

// state returns a field of the sampler's blocks.Sampling.
func (l *lookup) state(field string) string { return fmt.Sprintf("samplings[%d].%s", l.slot, field) }

// biased adds SAMP_MIPMAPLODBIAS to a level, unless OpenGL's sampler will.
func (l *lookup) biased(level string) string {
	if l.ES || l.ByTexels {
		return level + " + " + l.state("bias")
	}
	return level
}

// givenLevel returns a shader's level as OpenGL counts it.
func (l *lookup) givenLevel() string {
	if l.Portable {
		return "level"
	}
	return "level - " + l.state("baseLevel")
}

func (l *lookup) layer() string {
	if l.slot >= driver.FirstVertexSampler {
		return fmt.Sprintf("layerIn(recordVertexLayers(inRecord), %d)", l.slot-driver.FirstVertexSampler)
	}
	return fmt.Sprintf("layerIn(vLayers%d, %d)", l.slot/layersPerInt, l.slot%layersPerInt)
}

// settled takes a vec3.
func (l *lookup) settled(at string) string {
	switch {
	case l.Portable || l.allLinear:
		return at
	case l.Kind == key.Cube:
		return fmt.Sprintf("settledOnCube(%s, %d)", at, l.slot)
	}
	return fmt.Sprintf("settled(%s, %d)", at, l.slot)
}

// call returns a call of one of OpenGL's lookups, at a settled vec3, as a colour. third is the
// coordinate that is compared with depth, or a cube's face.
func (l *lookup) call(function, at, third, more string) string {
	switch {
	case l.comparesInSampler():
		at = fmt.Sprintf("vec3(%s.xy, saturate(%s))", at, third)
	case l.Kind == key.Flat:
		at += ".xy"
	case l.Kind == key.Layer:
		at = fmt.Sprintf("vec3(%s.xy, %s)", at, l.layer())
	case l.Kind == key.CubeLayers:
		at = fmt.Sprintf("vec3(%s.xy, %s)", at, third)
	}
	texel := fmt.Sprintf("%s(%s, %s%s)", function, l.sampler, at, more)
	if l.comparesInSampler() {
		return "vec4(" + texel + ")"
	}
	return l.depthAsColor(texel)
}

func (l *lookup) depthAsColor(texel string) string {
	switch l.Reading {
	case driver.AsDepth:
		return texel + ".rrrr"
	case driver.AsDepthInRed:
		return "vec4(" + texel + ".r, 0.0, 0.0, 1.0)"
	}
	return texel
}

// places returns the coordinates for a lookup that has derivatives, and for one that has none.
func (l *lookup) places() (varying, given string) {
	if l.Kind.Axes() == 0 {
		return "cubeDirection(at.xyz, fwidth(at.xyz))", "cubeDirection(at.xyz, vec3(0.0))"
	}
	return "at.xyz", "at.xyz"
}

// direct returns the usual lookup, as one call of OpenGL's.
func (l *lookup) direct() string {
	varying, _ := l.places()
	bias := ""
	if l.ES {
		bias = ", " + l.state("bias")
	}
	return l.call("texture", l.settled(varying), "at.z", bias)
}

func (l *lookup) declareDirect() {
	varying, given := l.places()
	varying, given = l.settled(varying), l.settled(given)
	dx, dy := "dx", "dy"
	if l.Kind.Axes() == 2 {
		dx, dy = "dx.xy", "dy.xy"
	} else if l.Kind == key.Cube {
		dx, dy = "alongFace(at.xyz, dx)", "alongFace(at.xyz, dy)"
	}
	if l.ES {
		dx, dy = dx+" * exp2("+l.state("bias")+")", dy+" * exp2("+l.state("bias")+")"
	}
	l.declareFunctions(
		l.direct(),
		l.call("texture", varying, "at.z", ", "+l.biased("bias")),
		l.call("textureLod", given, "at.z", ", "+l.biased(l.givenLevel())),
		l.call("textureGrad", given, "at.z", ", "+dx+", "+dy),
	)
}

func (l *lookup) declareByFootprint() {
	varying, given := l.places()
	byQuads := func(bias string) string {
		return l.filtered(l.footprint(varying, "dFdx(at.xyz)", "dFdy(at.xyz)", bias))
	}
	atLevel := given
	if l.Kind == key.CubeLayers {
		atLevel = "onCube(" + given + ")"
	}
	plain := byQuads("0.0")
	if l.general && !l.needsProbes() { // it stands in for lookups that are not anisotropic too
		plain = fmt.Sprintf("%s > 1.0 ? %s : %s", l.state("mostProbes"), plain, l.direct())
	}
	l.declareFunctions(
		plain,
		byQuads("bias"),
		l.filtered(fmt.Sprintf("footprintAt(%s, %s)", atLevel, l.givenLevel())),
		l.filtered(l.footprint(given, "dx", "dy", "0.0")),
	)
	l.declareProbe()
	l.open("vec4 filtered%s(Footprint f) {", l.suffix)
	if l.Anisotropic {
		l.line("vec4 sum = vec4(0.0);")
		l.line("for (float n = 1.0; n <= min(f.probes, %d.0); n++) sum += probe%s(probeOf(f, n), f.level);", driver.MaxAnisotropy, l.suffix)
		l.line("return sum / f.probes;")
	} else {
		l.line("return probe%s(f.at, f.level);", l.suffix)
	}
	l.close()
}

func (l *lookup) filtered(footprint string) string {
	return fmt.Sprintf("filtered%s(%s)", l.suffix, footprint)
}

func (l *lookup) footprint(at, dx, dy, bias string) string {
	size := fmt.Sprintf("vec3(textureSize(%s, 0).xy, 0)", l.sampler)
	switch l.Kind {
	case key.Volume:
		size = fmt.Sprintf("vec3(textureSize(%s, 0))", l.sampler)
	case key.CubeLayers:
		at, dx, dy = "onCube("+at+")", "gradientOnCube("+at+", "+dx+")", "gradientOnCube("+at+", "+dy+")"
	}
	if l.Anisotropic {
		return fmt.Sprintf("anisotropicFootprint(%s, %s, %s, %s, %s, %s)", at, dx, dy, size, bias, l.state("mostProbes"))
	}
	return fmt.Sprintf("footprintOf(%s, %s, %s, %s, %s)", at, dx, dy, size, bias)
}

func (l *lookup) declareProbe() {
	l.open("vec4 probe%s(vec3 at, float level) {", l.suffix)
	l.line("vec3 place = %s;", l.settled("at"))
	if l.MirrorOnce != 0 {
		l.line("place = mirrored(place, %s);", flags("bvec3", l.MirrorOnce, 3))
	}
	if l.ByTexels {
		l.writeTaps()
	} else {
		l.line("return %s;", l.call("textureLod", "place", "at.z", ", "+l.biased("level")))
	}
	l.close()
}

func (l *lookup) writeTaps() {
	axes, size := 2, fmt.Sprintf("ivec3(textureSize(%s, 0).xy, 1)", l.sampler)
	place, texel := "vec3(place.xy, 0.5)", "tap.place.xy"
	switch l.Kind {
	case key.Layer:
		texel = fmt.Sprintf("ivec3(tap.place.xy, %s)", l.layer())
	case key.CubeLayers:
		texel = "ivec3(tap.place.xy, at.z)"
	case key.Volume:
		axes, size = 3, fmt.Sprintf("textureSize(%s, 0)", l.sampler)
		place, texel = "place", "tap.place"
	}
	l.line("Filtering f = filterings[%d];", l.slot)
	l.line("Taps taps = tapsOf(f, %s, %d);", l.biased("level"), axes)
	l.line("vec4 sum = vec4(0.0);")
	l.open("for (int n = 0; n < taps.count; n++) {")
	l.line("Tap tap = tapOf(f, taps, n, %s, %s);", place, size)
	l.line("vec4 texel = texelFetch(%s, %s, tap.level);", l.sampler, texel)
	if l.Reading == driver.ThroughPalette {
		l.line("texel = throughPalette(texel, f);")
	}
	l.line("texel = tap.inBorder ? f.border : texel;")
	if l.Reading == driver.AsComparison {
		l.line("texel = vec4(saturate(at.z) <= texel.r);")
	}
	l.line("sum += tap.weight * %s;", l.depthAsColor("texel"))
	l.close()
	l.line("return sum;")
}
