// Copies the values that an image stores, whether or not it or its target is sRGB.

uniform sampler2DArray source;

uniform vec4 settings[4];
#define TO_ORIGIN      settings[0].xy // the rectangles, in GL's rows; a height may be negative
#define TO_SIZE        settings[0].zw
#define FROM_ORIGIN    settings[1].xy
#define FROM_SIZE      settings[1].zw
#define LAST_TEXEL     settings[2].xy
#define LEVEL          settings[2].z
#define LAYER          settings[2].w
#define LINEAR         (settings[3].x != 0.0)
#define SOURCE_DECODES (settings[3].y != 0.0)
#define TARGET_ENCODES (settings[3].z != 0.0)

out vec4 color;

vec3 encodeSRGB(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))); }

vec3 decodeSRGB(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }

vec4 stored(vec2 texel) {
    vec4 value = texelFetch(source, ivec3(clamp(texel, vec2(0.0), LAST_TEXEL), LAYER), int(LEVEL));
    return SOURCE_DECODES ? vec4(round(255.0 * encodeSRGB(value.rgb)) / 255.0, value.a) : value;
}

void main() {
    vec2 at = FROM_ORIGIN + (gl_FragCoord.xy - TO_ORIGIN) * FROM_SIZE / TO_SIZE;
    if (LINEAR) {
        vec2 first = floor(at - 0.5), share = at - 0.5 - first;
        vec4 upper = mix(stored(first), stored(first + vec2(1.0, 0.0)), share.x);
        vec4 lower = mix(stored(first + vec2(0.0, 1.0)), stored(first + vec2(1.0, 1.0)), share.x);
        color = mix(upper, lower, share.y);
    } else {
        color = stored(floor(at + sign(FROM_SIZE) / 1024.0)); // between two texels, the later one in the picture
    }
    color.rgb = TARGET_ENCODES ? decodeSRGB(color.rgb) : color.rgb;
}
