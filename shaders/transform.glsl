// From a vertex's attributes to camera space and pixels.

// What a vertex without one has.
const vec4 NO_DIFFUSE = vec4(1.0);

const vec4 NO_SPECULAR = vec4(0.0, 0.0, 0.0, 1.0);

// A vertex in camera space.
struct Eye {
    vec4 position;
    vec3 normal;
};

Eye transform(vec3 position, vec3 normal, int index) {
    return Eye(worldView(index) * vec4(position, 1.0), normalMatrix(index) * normal);
}

// The weights of a vertex that stores count of them. The last is what the others leave of 1.
vec4 blendWeights(vec4 stored, int count) {
    stored = mix(vec4(0.0), stored, lessThan(ivec4(0, 1, 2, 3), ivec4(count)));
    return mix(stored, vec4(1.0 - stored.x - stored.y - stored.z), equal(ivec4(0, 1, 2, 3), ivec4(count)));
}

ivec4 blendIndices(vec4 stored) { return ivec4(clamp(stored + 0.5, 0.0, 255.0)); }

Eye blend(vec3 position, vec3 normal, vec4 weights, ivec4 indices, int matrices) {
    Eye sum = Eye(vec4(0.0), vec3(0.0));
    for (int i = 0; i < min(matrices, 4); i++) {
        Eye part = transform(position, normal, indices[i]);
        sum.position += weights[i] * part.position;
        sum.normal += weights[i] * part.normal;
    }
    return sum;
}

// A position in world space, for clip planes. In camera space, rounding would put geometry that
// lies in a plane on either side of it.
vec4 toWorld(vec3 position, vec4 weights, ivec4 indices, int matrices) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < min(matrices, 4); i++) {
        sum += weights[i] * (worldMatrix(indices[i]) * vec4(position, 1.0));
    }
    return sum;
}

vec3 tween(vec4 first, vec4 second) { return first.xyz + tweenFactor() * (second.xyz - first.xyz); }

vec4 toPixels(vec4 clip) { return vec4(clip.xy * clipToPixels.xy + clip.w * clipToPixels.zw, clip.zw); }

vec4 project(vec4 camera) { return toPixels(projection * camera); }

// XYZRHW vertices go to OpenGL with a w of 1 or -1, since dividing z*w by w would make their depth
// depend on rhw. Their other values travel multiplied by rhw, and the fragment shader divides by it.
float rhwOf(vec4 p) { return p.w == 0.0 ? 1.0 : p.w; }

vec4 pretransformed(vec4 p) { return vec4(p.xyz, 1.0) * sign(rhwOf(p)); }

float scalePoint(float size, vec3 camera) {
    float d = length(camera);
    return size * viewportHeight * inversesqrt(max(dot(pointScales, vec3(1.0, d, d * d)), TINY));
}

float limitPoint(float size) { return clamp(size, pointSizes.y, pointSizes.z); }
