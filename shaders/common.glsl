// What every stage of the pipeline shares.

// Stands in for a divisor of zero, so that the quotient is huge and not infinite.
const float TINY = 1e-30;

float saturate(float v) { return clamp(v, 0.0, 1.0); }
vec2 saturate(vec2 v) { return clamp(v, 0.0, 1.0); }
vec3 saturate(vec3 v) { return clamp(v, 0.0, 1.0); }
vec4 saturate(vec4 v) { return clamp(v, 0.0, 1.0); }

vec4 unpackColor(int argb) { return vec4((ivec4(argb) >> ivec4(16, 8, 0, 24)) & 0xff) / 255.0; }

// normalize, but zero for the zero vector.
vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), TINY)); }

// Positions travel as (x*w, y*w, z*w, w), with x and y in Direct3D's pixels and z from 0 to 1.
vec4 toTarget(vec4 p) {
    return vec4(p.xy * pixelsToTarget.xy + p.w * pixelsToTarget.zw, 2.0 * p.z - p.w, p.w);
}

// The depth that would be stored, times w.
float storedDepth(vec4 p) { return depthRange.x * p.w + depthRange.y * p.z; }
