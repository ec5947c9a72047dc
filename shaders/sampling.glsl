// Reading textures. The shader that uses this declares functions such as sample0 for each sampler.

// What a sampler with no texture reads.
const vec4 NO_TEXTURE = vec4(0.0, 0.0, 0.0, 1.0);

// Without the half-pixel offset, pixel centres fall exactly between texels, and rounding noise
// would pick one or the other. Point sampling moves a hair, so that it is always the later one.
vec3 settled(vec3 at, int slot) { return at + samplings[slot].tieBreak; }

// The same along the u and v of the face that a direction meets, without leaving that face.
vec3 settledOnCube(vec3 at, int slot) {
    vec3 size = abs(at);
    float major = max(size.x, max(size.y, size.z));
    bool onZ = size.z == major, onY = !onZ && size.y == major;
    vec3 along = onZ ? vec3(at.z, -major, 0.0) : onY ? vec3(major, 0.0, at.y) : vec3(0.0, -major, -at.x);
    float hair = 2.0 * samplings[slot].tieBreak;
    vec3 reach = major * (1.0 - hair * vec3(onZ || onY, !onY, !onZ));
    return clamp(at + hair * along, -reach, reach);
}

// OpenGL leaves the zero direction undefined. Interpolation misses zero by a little, in any direction,
// and by 1/256 pixel more where the picture is moved to suit the driver's rule for edges.
vec3 cubeDirection(vec3 at, vec3 change) {
    return all(lessThanEqual(abs(at), change / 128.0)) ? vec3(0.0, 0.0, 1.0) : at;
}

// What OpenGL's samplers cannot do starts from a footprint. Anisotropic filtering is among that:
// drivers have filters of their own, but those differ, and some override the other sampler states.
struct Footprint {
    vec3 at;
    vec2 spread; // the longer side, along which the probes lie
    float probes, level;
};

Footprint footprintAt(vec3 at, float level) { return Footprint(at, vec2(0.0), 1.0, level); }

Footprint footprintOf(vec3 at, vec3 dx, vec3 dy, vec3 size, float bias) {
    return footprintAt(at, log2(max(max(length(dx * size), length(dy * size)), TINY)) + bias);
}

Footprint anisotropicFootprint(vec3 at, vec3 dx, vec3 dy, vec3 size, float bias, float mostProbes) {
    float across = length(dx * size), down = length(dy * size), longer = max(across, down);
    float ratio = longer / max(min(across, down), 1.0) - 1.0 / 32.0; // so that rounding adds no probe
    float probes = ratio > 1.0 ? min(ceil(ratio), mostProbes) : 1.0;
    float level = log2(max(longer / probes, TINY));
    level = longer > 1.0 ? max(level, 1.0 / 256.0) : level;
    return Footprint(at, down > across ? dy.xy : dx.xy, probes, level + bias);
}

// Probes count from 1.
vec3 probeOf(Footprint f, float n) { return vec3(f.at.xy + (n / (f.probes + 1.0) - 0.5) * f.spread, f.at.z); }

// OpenGL 3.3 lacks TADDRESS_MIRRORONCE: fold the chosen axes and let the sampler clamp.
vec3 mirrored(vec3 at, bvec3 axes) { return mix(at, abs(at), axes); }

// A face of a cube that is kept as six layers: its direction, and those in which its u and v grow.
struct CubeFace {
    vec3 outward, u, v;
    float number;
};

CubeFace cubeFaceOf(vec3 at) {
    vec3 size = abs(at), side = mix(vec3(1.0), vec3(-1.0), lessThan(at, vec3(0.0)));
    if (size.z >= max(size.x, size.y)) {
        return CubeFace(vec3(0.0, 0.0, side.z), vec3(side.z, 0.0, 0.0), vec3(0.0, -1.0, 0.0), 4.5 - 0.5 * side.z);
    }
    if (size.y >= size.x) {
        return CubeFace(vec3(0.0, side.y, 0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, side.y), 2.5 - 0.5 * side.y);
    }
    return CubeFace(vec3(side.x, 0.0, 0.0), vec3(0.0, 0.0, -side.x), vec3(0.0, -1.0, 0.0), 0.5 - 0.5 * side.x);
}

// Gives u, v and the face's number.
vec3 onCube(vec3 at) {
    CubeFace f = cubeFaceOf(at);
    return vec3(0.5 + 0.5 * vec2(dot(at, f.u), dot(at, f.v)) / max(dot(at, f.outward), TINY), f.number);
}

// The part of a change of direction that moves it across its face. NVIDIA's driver counts the rest too.
vec3 alongFace(vec3 at, vec3 change) {
    vec3 outward = cubeFaceOf(at).outward;
    return change - at * dot(change, outward) / max(dot(at, outward), TINY);
}

vec3 gradientOnCube(vec3 at, vec3 change) {
    CubeFace f = cubeFaceOf(at);
    vec3 across = alongFace(at, change);
    return vec3(dot(across, f.u), dot(across, f.v), 0.0) * 0.5 / max(dot(at, f.outward), TINY);
}

// Moves coordinates by the texel of a bump stage.
vec4 bumped(vec4 at, vec4 bump, int bumpStage) {
    return vec4(at.xy + bump.r * bumpMatrix[bumpStage].xy + bump.g * bumpMatrix[bumpStage].zw, at.zw);
}

float luminance(vec4 bump, int bumpStage) { return bump.b * bumpLuminance[bumpStage].x + bumpLuminance[bumpStage].y; }
