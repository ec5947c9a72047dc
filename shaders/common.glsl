// What every stage of the pipeline shares.

// What seldom changes from one draw to the next.
layout(std140) uniform Constants {
    mat4 projection;
    vec4 clipToPixels;      // scale in xy and offset in zw: the viewport
    vec4 pixelsToTarget;    // the same for the half pixel and the direction of y
    vec4 fogColor;
    vec3 fogRange;          // start, end, density
    float culledWinding;    // 1 for clockwise, -1 for counter-clockwise, 0 for neither
    vec3 pointSizes;        // RS_POINTSIZE, least, greatest
    float viewportHeight;
    vec3 pointScales;       // A, B, C
    float lastPixel;
    vec2 depthRange;        // MinZ and MaxZ - MinZ
    vec2 alphaTest;         // the reference, and the steps in which it counts
    vec2 lineDepthBias;     // constant and slope, for wireframe
    vec2 fogDepthBias;      // the same, for solid triangles
    float clipsDepth;
    vec4 clipPlanes[6];     // the enabled ones
    vec4 stageConstant[8];
    vec4 bumpMatrix[8];     // M00, M01, M10, M11
    vec4 bumpLuminance[8];  // scale and offset
    vec4 mostProbes[2];     // each stage's SAMP_MAXANISOTROPY
};

// Stands in for a divisor of zero, so that the quotient is huge and not infinite.
const float TINY = 1e-30;

float saturate(float v) { return clamp(v, 0.0, 1.0); }
vec4 saturate(vec4 v) { return clamp(v, 0.0, 1.0); }

// normalize, but zero for the zero vector.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), TINY)); }

// Positions travel as (x*w, y*w, z*w, w), with x and y in Direct3D's pixels and z from 0 to 1.
vec4 toTarget(vec4 p) {
    return vec4(p.xy * pixelsToTarget.xy + p.w * pixelsToTarget.zw, 2.0 * p.z - p.w, p.w);
}

// The depth that would be stored, times w.
float storedDepth(vec4 p) { return depthRange.x * p.w + depthRange.y * p.z; }
