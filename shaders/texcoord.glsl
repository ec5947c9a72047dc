// Texture coordinates: generating, transforming, wrapping and projecting them.

vec3 reflection(Eye eye, vec3 sight) { return reflect(sight, eye.normal); }

vec3 sphereMap(Eye eye, vec3 sight) {
    return vec3(0.5 + 0.5 * unit(reflection(eye, sight) - vec3(0.0, 0.0, 1.0)).xy, 0.0);
}

// The first count components, and zeros.
vec4 keep(vec4 v, int count) { return mix(vec4(0.0), v, lessThan(ivec4(0, 1, 2, 3), ivec4(count))); }

// A source of size components gets one 1 after its last, so a 2D scroll is in the third row.
vec4 transformCoords(vec4 source, int size, int stage, int count) {
    vec4 padded = mix(keep(source, size), vec4(1.0), equal(ivec4(0, 1, 2, 3), ivec4(size)));
    return keep(textureMatrix(stage) * padded, count);
}

// Moves the chosen components by 1 where that brings them nearer to the first vertex's.
vec4 wrapNear(vec4 v, vec4 first, vec4 chosen) {
    return v + chosen * (vec4(lessThan(v - first, vec4(-0.5))) - vec4(greaterThan(v - first, vec4(0.5))));
}

// GPUs multiply by a reciprocal, so the divisor's own component would not come to exactly 1,
// which under COUNT2 is the boundary between the last row of texels and the first.
vec4 divide(vec4 coords, float divisor) {
    return divisor == 0.0 ? vec4(0.0) : mix(coords / divisor, vec4(1.0), equal(coords, vec4(divisor)));
}
