// What differs in WebGL 2.

uniform isampler2D drawData;

ivec4 drawTexel(int at) { return texelFetch(drawData, ivec2(at % DATA_WIDTH, at / DATA_WIDTH), 0); }

// There is no GL_DEPTH_CLAMP, so depth that must not be clipped is clamped at each vertex.
vec4 unclipped(vec4 p) { return vec4(p.xy, clamp(p.z, min(p.w, 0.0), max(p.w, 0.0)), p.w); }

// A bias does not push a vertex past the near or the far plane.
vec4 depthBiased(vec4 p) {
    float z = p.z + vertexDepthBias * p.w;
    return vec4(p.xy, p.z >= 0.0 && p.z <= p.w ? clamp(z, 0.0, p.w) : z, p.w);
}
