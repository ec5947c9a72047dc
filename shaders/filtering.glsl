// Filtering from single texels, where each must be changed first or OpenGL lacks an address mode.

// The texels that one probe blends: those of a level, and then perhaps those of the next.
struct Taps {
    int count, perLevel, level;
    float next;
};

Taps tapsOf(Filtering f, float level, int axes) {
    bool linear = level > 0.0 ? f.minLinear : f.magLinear;
    int perLevel = linear ? 1 << axes : 1;
    level = clamp(level, 0.0, float(f.lastLevel));
    float first = f.mipLinear ? floor(level) : ceil(level - 0.5);
    float next = f.mipLinear ? level - first : 0.0;
    return Taps(next > 0.0 ? 2 * perLevel : perLevel, perLevel, int(first), next);
}

// Brings a texel's number to within the texture, unless it lies in the border. The half keeps the
// quotient away from whole numbers.
float addressed(float texel, float size, int mode) {
    float period = mode == TADDRESS_MIRROR ? 2.0 * size : size;
    float repeated = texel - period * floor((texel + 0.5) / period);
    if (mode == TADDRESS_WRAP || mode == TADDRESS_MIRROR) {
        return min(repeated, 2.0 * size - 1.0 - repeated);
    }
    return mode == TADDRESS_BORDER ? texel : clamp(texel, 0.0, size - 1.0);
}

struct Tap {
    ivec3 place;
    int level;
    float weight;
    bool inBorder;
};

Tap tapOf(Filtering f, Taps taps, int n, vec3 at, ivec3 baseSize) {
    bool smaller = n >= taps.perLevel, linear = taps.perLevel > 1;
    int level = taps.level + int(smaller);
    vec3 size = vec3(max(baseSize >> level, 1));
    vec3 texels = at * size - (linear ? 0.5 : 0.0);
    vec3 later = vec3((ivec3(n % taps.perLevel) >> ivec3(0, 1, 2)) & 1);
    vec3 shares = linear ? mix(1.0 - fract(texels), fract(texels), later) : vec3(1.0);
    vec3 texel = floor(texels) + later;
    texel = vec3(addressed(texel.x, size.x, f.address.x), addressed(texel.y, size.y, f.address.y), addressed(texel.z, size.z, f.address.z));
    vec3 inside = clamp(texel, vec3(0.0), size - 1.0);
    return Tap(ivec3(inside), level, shares.x * shares.y * shares.z * (smaller ? taps.next : 1.0 - taps.next), inside != texel);
}

vec3 decodeSRGB(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }

// A texel of P8 or A8P8 has its index in blue. Green says whether it has an alpha of its own.
vec4 throughPalette(vec4 texel, Filtering f) {
    int index = int(texel.b * 255.0 + 0.5);
    vec4 entry = unpackColor(paletteEntries[index / 4][index % 4]);
    return vec4(f.decodesSRGB ? decodeSRGB(entry.rgb) : entry.rgb, texel.g > 0.5 ? texel.a : entry.a);
}
