// The operations of the cascade. Each works on four channels, of which a stage keeps three or
// one, and the stage clamps the result.

vec4 complement(vec4 a) { return 1.0 - a; }

vec4 modulate(vec4 a1, vec4 a2) { return a1 * a2; }

vec4 modulate2x(vec4 a1, vec4 a2) { return 2.0 * a1 * a2; }

vec4 modulate4x(vec4 a1, vec4 a2) { return 4.0 * a1 * a2; }

vec4 add(vec4 a1, vec4 a2) { return a1 + a2; }

vec4 addSigned(vec4 a1, vec4 a2) { return a1 + a2 - 0.5; }

vec4 addSigned2x(vec4 a1, vec4 a2) { return 2.0 * (a1 + a2 - 0.5); }

vec4 subtract(vec4 a1, vec4 a2) { return a1 - a2; }

vec4 addSmooth(vec4 a1, vec4 a2) { return a1 + a2 - a1 * a2; }

// The four BLEND...ALPHA operations, which differ in whose alpha they take.
vec4 blendByAlpha(vec4 a1, vec4 a2, vec4 by) { return a2 + by.a * (a1 - a2); }

vec4 blendPremultiplied(vec4 a1, vec4 a2, vec4 by) { return a1 + a2 * (1.0 - by.a); }

vec4 modulateAlphaAddColor(vec4 a1, vec4 a2) { return a1 + a1.a * a2; }

vec4 modulateColorAddAlpha(vec4 a1, vec4 a2) { return a1 * a2 + a1.a; }

vec4 modulateInvAlphaAddColor(vec4 a1, vec4 a2) { return a1 + (1.0 - a1.a) * a2; }

vec4 modulateInvColorAddAlpha(vec4 a1, vec4 a2) { return (1.0 - a1) * a2 + a1.a; }

vec4 dotProduct3(vec4 a1, vec4 a2) { return vec4(4.0 * dot(a1.rgb - 0.5, a2.rgb - 0.5)); }

vec4 multiplyAdd(vec4 a0, vec4 a1, vec4 a2) { return a0 + a1 * a2; }

vec4 lerp(vec4 a0, vec4 a1, vec4 a2) { return a2 + a0 * (a1 - a2); }
