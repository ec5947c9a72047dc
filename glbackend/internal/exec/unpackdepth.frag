// Writes the depth that packdepth.frag stored, where the texel has a bit of stencil.

uniform sampler2DArray source;
uniform vec4 settings; // the bit in x, or 0 for every texel, and the way from a pixel to its texel in yz

void main() {
    ivec4 bytes = ivec4(round(255.0 * texelFetch(source, ivec3(gl_FragCoord.xy + settings.yz, 0), 0)));
    int bit = int(settings.x);
    if ((bytes.r & bit) != bit) {
        discard;
    }
    gl_FragDepth = float(bytes.g | bytes.b << 8 | bytes.a << 16) / 16777215.0;
}
