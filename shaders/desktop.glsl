// What differs in OpenGL 3.3.

uniform isamplerBuffer drawData;

ivec4 drawTexel(int at) { return texelFetch(drawData, at); }

// GL_DEPTH_CLAMP is on for a position whose depth must not be clipped.
vec4 unclipped(vec4 position) { return position; }
