// From a vertex's attributes to camera space and pixels.

layout(location = 0) in vec4 inPosition;

layout(location = 1) in vec4 inNormal;

layout(location = 2) in vec4 inDiffuse;

layout(location = 3) in vec4 inSpecular;

layout(location = 4) in vec4 inPointSize;

layout(location = 5) in vec4 inWeights; // or, when tweening, the second position

layout(location = 6) in vec4 inIndices; // or, when tweening, the second normal

layout(location = 7) in vec4 inTexCoord0;

layout(location = 8) in vec4 inTexCoord1;

layout(location = 9) in vec4 inTexCoord2;

layout(location = 10) in vec4 inTexCoord3;

layout(location = 11) in vec4 inTexCoord4;

layout(location = 12) in vec4 inTexCoord5;

layout(location = 13) in vec4 inTexCoord6;

layout(location = 14) in vec4 inTexCoord7;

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
    for (int i = 0; i < matrices; i++) {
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
    for (int i = 0; i < matrices; i++) {
        sum += weights[i] * (worldMatrix(indices[i]) * vec4(position, 1.0));
    }
    return sum;
}

vec3 tween(vec4 first, vec4 second) { return first.xyz + tweenFactor() * (second.xyz - first.xyz); }

vec4 project(vec4 camera) {
    vec4 clip = projection * camera;
    return vec4(clip.xy * clipToPixels.xy + clip.w * clipToPixels.zw, clip.zw);
}

// An XYZRHW position. A reciprocal w of 0 counts as 1.
vec4 pretransformed(vec4 p) { return vec4(p.xyz, 1.0) / (p.w == 0.0 ? 1.0 : p.w); }

float scalePoint(float size, vec3 camera) {
    float d = length(camera);
    return size * viewportHeight * inversesqrt(max(dot(pointScales, vec3(1.0, d, d * d)), TINY));
}

float limitPoint(float size) { return clamp(size, pointSizes.y, pointSizes.z); }
