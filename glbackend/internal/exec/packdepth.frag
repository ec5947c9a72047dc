// Writes the depth of a texel as three bytes, least first, after one for stencil.

uniform sampler2DArray source;
uniform vec4 settings; // a bit of stencil in x

out vec4 color;

void main() {
    const float STEPS = 16777215.0;
    int depth = int(min(round(STEPS * texelFetch(source, ivec3(gl_FragCoord.xy, 0), 0).r), STEPS));
    color = vec4(settings.x, vec3((ivec3(depth) >> ivec3(0, 8, 16)) & 0xff)) / 255.0;
}
