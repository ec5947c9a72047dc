// The general program, which reads from the block Switches what the others have built in. It draws
// a new state at once, while that state's own program compiles. When tweening, inWeights and
// inIndices hold the second position and normal.

vec3 generalPosition() { return tweensPosition ? tween(inPosition, inWeights) : inPosition.xyz; }

vec3 generalNormal() {
    if (!hasNormal) {
        return vec3(0.0);
    }
    return tweensNormal ? tween(inNormal, inIndices) : inNormal.xyz;
}

ivec4 generalIndices() {
    if (indexSource == IN_ORDER) {
        return ivec4(0, 1, 2, 3);
    }
    return blendIndices(indexSource == COLOR_INDICES ? 255.0 * inIndices : inIndices);
}

vec4 generalWorld() {
    return toWorld(generalPosition(), blendWeights(inWeights, storedWeights), generalIndices(), storedWeights + 1);
}

Eye generalEye() {
    Eye eye = blend(generalPosition(), generalNormal(), blendWeights(inWeights, storedWeights), generalIndices(), storedWeights + 1);
    eye.normal = normalizes ? unit(eye.normal) : eye.normal;
    return eye;
}

vec3 generalSight(Eye eye) { return localViewer ? localSight(eye) : DISTANT_SIGHT; }

Glow generalGlow(Eye eye) {
    Glow glow = ambientGlow();
    for (int n = 0; n < min(spotEnd, lights.length()); n++) {
        vec4 ray = n < directionalEnd ? directionalRay(n) : pointRay(n, eye);
        ray = n < pointEnd ? ray : spotRay(n, ray);
        shine(glow, n, ray, eye);
        highlight(glow, n, ray, eye, generalSight(eye));
    }
    return glow;
}

vec4 generalMaterial(int source, vec4 own) {
    if (source == MCS_MATERIAL) {
        return own;
    }
    return source == MCS_COLOR1 ? inDiffuse : inSpecular;
}

vec4 unlitDiffuse() { return diffuseSource == VERTEX_COLOR ? inDiffuse : NO_DIFFUSE; }

vec4 unlitSpecular() { return specularSource == VERTEX_COLOR ? inSpecular : NO_SPECULAR; }

vec4 generalDiffuse(Glow glow) {
    if (diffuseSource != LIT_COLOR) {
        return unlitDiffuse();
    }
    return litDiffuse(glow, generalMaterial(diffuseMaterial, materialDiffuse()),
        generalMaterial(ambientMaterial, materialAmbient()), generalMaterial(emissiveMaterial, materialEmissive()));
}

vec4 generalSpecular(Glow glow) {
    if (specularSource != LIT_COLOR) {
        return unlitSpecular();
    }
    return litSpecular(glow, generalMaterial(specularMaterial, materialSpecular()));
}

float generalExpFog(float d) { return fogFormula == FOG_EXP ? expFog(d) : exp2Fog(d); }

float generalVertexFog(Eye eye) {
    float d = vertexFogSource == FOG_FROM_RANGE ? length(eye.position.xyz) : abs(eye.position.z);
    float factor = fogFormula == FOG_LINEAR ? linearVertexFog(d) : generalExpFog(d);
    return vertexFogSource == FOG_FROM_SPECULAR ? inSpecular.a : factor;
}

// The shader that uses this declares coordsAttribute, which chooses among the eight.
vec4 storedCoords(int stage) { return keep(coordsAttribute(stageSwitches[stage].location), stageSwitches[stage].size); }

vec4 generalCoords(int stage, Eye eye) {
    int generator = stageSwitches[stage].generator, count = stageSwitches[stage].count;
    vec3 made = sphereMap(eye, generalSight(eye));
    made = generator == FROM_NORMAL ? eye.normal : made;
    made = generator == FROM_POSITION ? eye.position.xyz : made;
    made = generator == FROM_REFLECTION ? reflection(eye, generalSight(eye)) : made;
    vec4 source = generator == PASS_THROUGH ? storedCoords(stage) : vec4(made, 0.0);
    return count == 0 ? source : transformCoords(source, stageSwitches[stage].size, stage, count);
}

// No loop trusts a uniform for its end, so that even a damaged block cannot hang a GPU.
int activeStages() { return min(stageCount, stageSwitches.length()); }

// The sources of arguments.
struct Registers {
    vec4 diffuse, current, texel, factor, specular, temp, constant;
};

vec4 generalArgument(int arg, Registers r) {
    int source = arg & TA_SELECTMASK;
    vec4 value = r.diffuse;
    value = source == TA_CURRENT ? r.current : value;
    value = source == TA_TEXTURE ? r.texel : value;
    value = source == TA_TFACTOR ? r.factor : value;
    value = source == TA_SPECULAR ? r.specular : value;
    value = source == TA_TEMP ? r.temp : value;
    value = source == TA_CONSTANT ? r.constant : value;
    value = (arg & PREMODULATED) != 0 ? value * r.texel : value;
    value = (arg & COMPLEMENTED) != 0 ? complement(value) : value;
    return (arg & REPLICATED) != 0 ? value.aaaa : value;
}

// A key gives the operations that are missing here the form of another.
vec4 generalOperation(int op, ivec3 args, Registers r, vec4 unchanged) {
    vec4 a0 = generalArgument(args.x, r), a1 = generalArgument(args.y, r), a2 = generalArgument(args.z, r);
    vec4 result = unchanged;
    result = op == TOP_SELECTARG1 ? a1 : result;
    result = op == TOP_MODULATE ? modulate(a1, a2) : result;
    result = op == TOP_MODULATE2X ? modulate2x(a1, a2) : result;
    result = op == TOP_MODULATE4X ? modulate4x(a1, a2) : result;
    result = op == TOP_ADD ? add(a1, a2) : result;
    result = op == TOP_ADDSIGNED ? addSigned(a1, a2) : result;
    result = op == TOP_ADDSIGNED2X ? addSigned2x(a1, a2) : result;
    result = op == TOP_SUBTRACT ? subtract(a1, a2) : result;
    result = op == TOP_ADDSMOOTH ? addSmooth(a1, a2) : result;
    result = op == TOP_BLENDDIFFUSEALPHA ? blendByAlpha(a1, a2, a0) : result;
    result = op == TOP_BLENDTEXTUREALPHAPM ? blendPremultiplied(a1, a2, a0) : result;
    result = op == TOP_MODULATEALPHA_ADDCOLOR ? modulateAlphaAddColor(a1, a2) : result;
    result = op == TOP_MODULATECOLOR_ADDALPHA ? modulateColorAddAlpha(a1, a2) : result;
    result = op == TOP_MODULATEINVALPHA_ADDCOLOR ? modulateInvAlphaAddColor(a1, a2) : result;
    result = op == TOP_MODULATEINVCOLOR_ADDALPHA ? modulateInvColorAddAlpha(a1, a2) : result;
    result = op == TOP_DOTPRODUCT3 ? dotProduct3(a1, a2) : result;
    result = op == TOP_MULTIPLYADD ? multiplyAdd(a0, a1, a2) : result;
    return op == TOP_LERP ? lerp(a0, a1, a2) : result;
}

// One copy of the operations serves both halves, which halves the time to compile.
vec4 generalStage(StageSwitch s, Registers r, vec4 unchanged) {
    vec4 result = unchanged;
    int halves = s.color.op == s.alpha.op && s.color.args == s.alpha.args ? 1 : 2;
    for (int n = 0; n < halves; n++) {
        vec4 value = generalOperation(n == 0 ? s.color.op : s.alpha.op, n == 0 ? s.color.args : s.alpha.args, r, unchanged);
        result = vec4(n == 0 ? value.rgb : result.rgb, value.a);
    }
    return saturate(result);
}

// The shader that uses this declares stageCoords and stageTexel, which choose by the stage.
vec4 generalCascade(vec4 diffuse, vec4 specular, vec4 factor) {
    Registers r = Registers(diffuse, diffuse, NO_TEXTURE, factor, specular, vec4(0.0), vec4(0.0));
    for (int n = 0; n < activeStages(); n++) {
        StageSwitch s = stageSwitches[n];
        int previous = max(n - 1, 0);
        vec4 bump = r.texel, at = stageCoords(n);
        at = s.divisor < 0 ? at : divide(at, at[max(s.divisor, 0)]);
        at = s.bump == 0 ? at : bumped(at, bump, previous);
        r.texel = s.hasTexture ? stageTexel(n, at) : NO_TEXTURE;
        r.texel *= s.bump == TOP_BUMPENVMAPLUMINANCE ? saturate(luminance(bump, previous)) : 1.0;
        r.constant = stageConstant[n];
        vec4 result = generalStage(s, r, s.toTemp ? r.temp : r.current);
        r.current = s.toTemp ? r.current : result;
        r.temp = s.toTemp ? result : r.temp;
    }
    return addsSpecular ? addSpecular(r.current, specular) : r.current;
}

vec4 generalFog(vec4 color, float interpolated, float depthTimesW) {
    float depth = pixelDepth(depthTimesW);
    float d = pixelFogSource == FOG_FROM_DEPTH ? depth : pixelW();
    float table = fogFormula == FOG_LINEAR ? linearTableFog(d) : generalExpFog(d);
    return pixelFogSource == NO_FOG ? color : applyFog(color, pixelFogSource == FOG_INTERPOLATED ? interpolated : table);
}

// One less than a D3DCMPFUNC has a bit each for less, equal and greater.
bool generalAlphaPasses(vec4 color) {
    float level = alphaLevel(color);
    int outcome = level < alphaTest.x ? 0 : level == alphaTest.x ? 1 : 2;
    return (((alphaTestFunction - 1) >> outcome) & 1) != 0;
}
