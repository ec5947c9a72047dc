// The instructions of vertex and pixel shaders that GLSL has no function for, or one that differs.

// Results stay finite, so that no multiplication by zero needs a special case.
const float LARGEST = 3.4028234e38;

float rcp(float v) { return v == 0.0 ? LARGEST : 1.0 / v; }

float rsq(float v) { return v == 0.0 ? LARGEST : inversesqrt(abs(v)); }

float logOf(float v) { return v == 0.0 ? -LARGEST : log2(abs(v)); }

float expOf(float v) { return min(exp2(v), LARGEST); }

float powOf(float base, float exponent) { return expOf(logOf(base) * exponent); }

vec4 expp(float v) { return vec4(expOf(floor(v)), fract(v), expOf(v), 1.0); }

vec4 nrm(vec4 v) { return v * rsq(dot(v.xyz, v.xyz)); }

vec4 dst(vec4 a, vec4 b) { return vec4(1.0, a.y * b.y, a.z, b.w); }

vec4 sincos(float angle) { return vec4(cos(angle), sin(angle), 0.0, 0.0); }

vec4 lit(vec4 v) {
    float highlight = v.x > 0.0 && v.y > 0.0 ? powOf(v.y, clamp(v.w, -127.9961, 127.9961)) : 0.0;
    return vec4(1.0, max(v.x, 0.0), highlight, 1.0);
}

// An address is kept within what an int holds. mova rounds halves away from zero.
vec4 flooredAddress(vec4 v) { return clamp(floor(v), -1048576.0, 1048576.0); }

vec4 roundedAddress(vec4 v) { return sign(v) * flooredAddress(abs(v) + 0.5); }

int turnsOf(ivec4 control) { return min(control.x, MAX_ITERATIONS); }

// What a shader that could run too long has spent on the turns of its loops.
int spent;

bool affords(int cost) {
    bool solvent = spent < MAX_EXECUTED;
    spent += solvent ? cost : 0;
    return solvent;
}

// _dz and _dw
vec4 dividedBy(vec4 v, float divisor) { return vec4(divisor == 0.0 ? vec2(1.0) : v.xy / divisor, v.zw); }

float depthQuotient(vec2 v) { return v.y == 0.0 ? 1.0 : v.x / v.y; }

// The normal may have any length.
vec4 reflected(vec3 normal, vec3 eye) {
    return vec4(normal * (2.0 * dot(normal, eye) / max(dot(normal, normal), TINY)) - eye, 0.0);
}
