// The general shader, which reads from uniforms what the others have built in. It draws a new
// state at once, while that state's own program compiles. The numbers of operations, arguments
// and modes are Direct3D's.

layout(std140) uniform Switches {
    int storedWeights;
    int indexScale;         // 0 without indexing, 255 for D3DCOLOR indices, and otherwise 1
    bool tweensPosition;
    bool tweensNormal;
    bool hasNormal;
    bool normalizes;
    bool localViewer;
    ivec4 materialSources;  // of diffuse, ambient, specular and emissive
    ivec3 lightEnds;        // where the directional, point and spot lights end
    int diffuseSource;      // 1 for the default, 2 for the vertex's and 3 for lighting
    int specularSource;
    int fogSource;          // see shadergen's fogSource
    int fogFormula;
    bool hasPointSize;
    bool scalesPoints;
    int stageCount;
    bool addsSpecular;
    int alphaFunc;
    ivec4 coordSwitches[8]; // generator, set, components in it, components from the matrix
    ivec4 colorSwitches[8]; // arguments 0 to 2, and the operation
    ivec4 alphaSwitches[8];
    ivec4 stageSwitches[8]; // has a texture, divisor or -1, bump operation before it, writes TEMP
};

vec3 generalPosition() { return tweensPosition ? tween(inPosition, inWeights) : inPosition.xyz; }

ivec4 generalIndices() { return indexScale == 0 ? ivec4(0, 1, 2, 3) : blendIndices(inIndices * float(indexScale)); }

vec4 generalWorld() {
    return toWorld(generalPosition(), blendWeights(inWeights, storedWeights), generalIndices(), storedWeights + 1);
}

Eye generalEye() {
    vec3 normal = !hasNormal ? vec3(0.0) : tweensNormal ? tween(inNormal, inIndices) : inNormal.xyz;
    Eye eye = blend(generalPosition(), normal, blendWeights(inWeights, storedWeights), generalIndices(), storedWeights + 1);
    eye.normal = normalizes ? unit(eye.normal) : eye.normal;
    return eye;
}

vec3 generalSight(Eye eye) { return localViewer ? localSight(eye) : DISTANT_SIGHT; }

Glow generalGlow(Eye eye) {
    Glow glow = ambientGlow();
    for (int n = 0; n < lightEnds.z; n++) {
        vec4 ray = n < lightEnds.x ? directionalRay(n) : pointRay(n, eye);
        ray = n < lightEnds.y ? ray : spotRay(n, ray);
        shine(glow, n, ray, eye);
        highlight(glow, n, ray, eye, generalSight(eye));
    }
    return glow;
}

vec4 generalMaterial(int source, vec4 own) { return source == 0 ? own : source == 1 ? inDiffuse : inSpecular; }

vec4 unlitDiffuse() { return diffuseSource == 2 ? inDiffuse : NO_DIFFUSE; }

vec4 unlitSpecular() { return specularSource == 2 ? inSpecular : NO_SPECULAR; }

// The fog that needs no camera space.
float unlitFog(vec4 position) { return fogSource == 5 ? storedDepth(position) : saturate(inSpecular.a); }

vec4 generalDiffuse(Glow glow) {
    if (diffuseSource < 3) {
        return unlitDiffuse();
    }
    return litDiffuse(glow, generalMaterial(materialSources.x, materialDiffuse()),
        generalMaterial(materialSources.y, materialAmbient()), generalMaterial(materialSources.w, materialEmissive()));
}

vec4 generalSpecular(Glow glow) {
    if (specularSource < 3) {
        return unlitSpecular();
    }
    return litSpecular(glow, generalMaterial(materialSources.z, materialSpecular()));
}

float generalVertexFog(Eye eye, vec4 position) {
    float d = fogSource == 4 ? length(eye.position.xyz) : abs(eye.position.z);
    float factor = fogFormula == 1 ? expFog(d) : fogFormula == 2 ? exp2Fog(d) : linearVertexFog(d);
    return fogSource == 3 || fogSource == 4 ? saturate(factor) : unlitFog(position);
}

float generalPointSize(Eye eye) {
    float size = hasPointSize ? inPointSize.x : pointSizes.x;
    return limitPoint(scalesPoints ? scalePoint(size, eye.position.xyz) : size);
}

vec4 storedCoords(int stage) {
    vec4 sets[8] = vec4[](inTexCoord0, inTexCoord1, inTexCoord2, inTexCoord3, inTexCoord4, inTexCoord5, inTexCoord6, inTexCoord7);
    return keep(sets[coordSwitches[stage].y], coordSwitches[stage].z);
}

vec4 generalCoords(int stage, Eye eye) {
    ivec4 s = coordSwitches[stage];
    vec3 sight = generalSight(eye);
    vec3 made = s.x == 1 ? eye.normal : s.x == 2 ? eye.position.xyz : s.x == 3 ? reflection(eye, sight) : sphereMap(eye, sight);
    vec4 source = s.x == 0 ? storedCoords(stage) : vec4(made, 0.0);
    return s.w == 0 ? source : transformCoords(source, s.z, stage, s.w);
}

// The sources of arguments, in the order of their numbers.
struct Registers {
    vec4 diffuse, current, texel, factor, specular, temp, constant;
};

vec4 generalArgument(int arg, Registers r) {
    int source = arg & 0xf;
    vec4 a = source == 0 ? r.diffuse : source == 1 ? r.current : source == 2 ? r.texel
        : source == 3 ? r.factor : source == 4 ? r.specular : source == 5 ? r.temp : r.constant;
    a = (arg & 0x40) != 0 ? a * r.texel : a;
    a = (arg & 0x10) != 0 ? complement(a) : a;
    return (arg & 0x20) != 0 ? a.aaaa : a;
}

vec4 generalOperation(ivec4 s, Registers r, vec4 unchanged) {
    vec4 a0 = generalArgument(s.x, r), a1 = generalArgument(s.y, r), a2 = generalArgument(s.z, r);
    vec4 result = unchanged;
    result = s.w == 2 ? a1 : result;
    result = s.w == 4 ? modulate(a1, a2) : result;
    result = s.w == 5 ? modulate2x(a1, a2) : result;
    result = s.w == 6 ? modulate4x(a1, a2) : result;
    result = s.w == 7 ? add(a1, a2) : result;
    result = s.w == 8 ? addSigned(a1, a2) : result;
    result = s.w == 9 ? addSigned2x(a1, a2) : result;
    result = s.w == 10 ? subtract(a1, a2) : result;
    result = s.w == 11 ? addSmooth(a1, a2) : result;
    result = s.w == 12 ? blendByAlpha(a1, a2, a0) : result;
    result = s.w == 15 ? blendPremultiplied(a1, a2, a0) : result;
    result = s.w == 18 ? modulateAlphaAddColor(a1, a2) : result;
    result = s.w == 19 ? modulateColorAddAlpha(a1, a2) : result;
    result = s.w == 20 ? modulateInvAlphaAddColor(a1, a2) : result;
    result = s.w == 21 ? modulateInvColorAddAlpha(a1, a2) : result;
    result = s.w == 24 ? dotProduct3(a1, a2) : result;
    result = s.w == 25 ? multiplyAdd(a0, a1, a2) : result;
    return s.w == 26 ? lerp(a0, a1, a2) : result;
}

// The shader that uses this declares stageCoords and stageTexel, which choose by the stage.
vec4 generalCascade(vec4 diffuse, vec4 specular, vec4 factor) {
    Registers r = Registers(diffuse, diffuse, NO_TEXTURE, factor, specular, vec4(0.0), vec4(0.0));
    for (int n = 0; n < stageCount; n++) {
        ivec4 s = stageSwitches[n];
        vec4 bump = r.texel, at = stageCoords(n);
        at = s.y < 0 ? at : divide(at, at[max(s.y, 0)]);
        at = s.z == 0 ? at : bumped(at, bump, max(n - 1, 0));
        r.texel = s.x == 0 ? NO_TEXTURE : stageTexel(n, at);
        r.texel *= s.z == 23 ? luminance(bump, max(n - 1, 0)) : 1.0;
        r.constant = stageConstant[n];
        // One copy of the operations serves both halves, which halves the time to compile.
        vec4 old = s.w == 0 ? r.current : r.temp, result = old;
        for (int part = 0; part <= int(colorSwitches[n] != alphaSwitches[n]); part++) {
            vec4 value = saturate(generalOperation(part == 0 ? colorSwitches[n] : alphaSwitches[n], r, old));
            result = vec4(part == 0 ? value.rgb : result.rgb, value.a);
        }
        r.current = s.w == 0 ? result : r.current;
        r.temp = s.w == 0 ? r.temp : result;
    }
    return addsSpecular ? addSpecular(r.current, specular) : r.current;
}

vec4 generalFog(vec4 color, float interpolated) {
    float depth = pixelDepth(interpolated), d = fogSource == 5 ? depth : pixelW();
    float table = fogFormula == 1 ? expFog(d) : fogFormula == 2 ? exp2Fog(d) : linearTableFog(d);
    return fogSource == 0 ? color : applyFog(color, fogSource < 5 ? interpolated : table);
}

// One less than a D3DCMPFUNC has a bit each for less, equal and greater.
bool generalAlphaPasses(vec4 color) {
    float level = alphaLevel(color);
    return ((alphaFunc - 1) & (level < alphaTest.x ? 1 : level == alphaTest.x ? 2 : 4)) != 0;
}
