// Reading textures. A 2D texture is usually a layer of an array, so that draws with different
// textures can be one.

// What a stage with no texture reads.
const vec4 NO_TEXTURE = vec4(0.0, 0.0, 0.0, 1.0);

// Without the half-pixel offset, pixel centres fall exactly between texels, and rounding noise
// would pick one or the other. Point sampling moves a hair, so that it is always the later one.
// A quarter added to the stage's layer asks for that.
vec4 settled(vec4 at, float layer) { return at + fract(layer) / 32768.0; }

vec4 lookUp(sampler2DArray s, vec4 at, float layer) { return texture(s, vec3(at.xy, layer)); }
vec4 lookUp(sampler2D s, vec4 at) { return texture(s, at.xy); }
vec4 lookUp(sampler3D s, vec4 at) { return texture(s, at.xyz); }
vec4 lookUp(samplerCube s, vec4 at) { // OpenGL leaves the zero direction undefined
    return texture(s, vec3(at.xy, at.xyz == vec3(0.0) ? 1.0 : at.z));
}

// OpenGL 3.3 lacks TADDRESS_MIRRORONCE: fold the chosen axes and let the sampler clamp.
vec4 lookUpMirrored(sampler2DArray s, vec4 at, bvec3 axes, float layer) {
    return textureGrad(s, vec3(mix(at.xy, abs(at.xy), axes.xy), layer), dFdx(at.xy), dFdy(at.xy));
}
vec4 lookUpMirrored(sampler2D s, vec4 at, bvec3 axes) {
    return textureGrad(s, mix(at.xy, abs(at.xy), axes.xy), dFdx(at.xy), dFdy(at.xy));
}
vec4 lookUpMirrored(sampler3D s, vec4 at, bvec3 axes) {
    return textureGrad(s, mix(at.xyz, abs(at.xyz), axes), dFdx(at.xyz), dFdy(at.xyz));
}

// Anisotropic filtering spreads probes along the longer side of a pixel's footprint. Drivers have
// filters of their own, but those differ, and some override the other sampler states.
struct Probes {
    vec2 spread;
    float count, level;
};

Probes probesOf(vec2 at, vec2 size, int stage) {
    vec2 dx = dFdx(at), dy = dFdy(at);
    float across = length(dx * size), down = length(dy * size), longer = max(across, down);
    float ratio = longer / max(min(across, down), 1.0) - 1.0 / 32.0; // so that rounding adds no probe
    float count = ratio > 1.0 ? min(ceil(ratio), mostProbes[stage / 4][stage % 4]) : 1.0;
    float level = log2(max(longer / count, TINY));
    return Probes(down > across ? dy : dx, count, longer > 1.0 ? max(level, 1.0 / 256.0) : level);
}

vec2 probe(vec2 at, Probes p, float n, bvec2 mirrored) {
    at += (n / (p.count + 1.0) - 0.5) * p.spread;
    return mix(at, abs(at), mirrored);
}

vec4 lookUpAnisotropic(sampler2DArray s, vec4 at, bvec2 mirrored, int stage, float layer) {
    Probes p = probesOf(at.xy, vec2(textureSize(s, 0)), stage);
    vec4 sum = vec4(0.0);
    for (float n = 1.0; n <= p.count; n++) sum += textureLod(s, vec3(probe(at.xy, p, n, mirrored), layer), p.level);
    return sum / p.count;
}
vec4 lookUpAnisotropic(sampler2D s, vec4 at, bvec2 mirrored, int stage) {
    Probes p = probesOf(at.xy, vec2(textureSize(s, 0)), stage);
    vec4 sum = vec4(0.0);
    for (float n = 1.0; n <= p.count; n++) sum += textureLod(s, probe(at.xy, p, n, mirrored), p.level);
    return sum / p.count;
}

// Moves coordinates by the texel of the bump stage before theirs.
vec4 bumped(vec4 at, vec4 bump, int bumpStage) {
    return vec4(at.xy + bump.r * bumpMatrix[bumpStage].xy + bump.g * bumpMatrix[bumpStage].zw, at.zw);
}

float luminance(vec4 bump, int bumpStage) {
    return saturate(bump.b * bumpLuminance[bumpStage].x + bumpLuminance[bumpStage].y);
}
