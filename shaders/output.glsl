// What follows the cascade or a pixel shader: specular, fog, the alpha test and clip planes. The
// shader that uses this declares pixelRHW.

vec4 addSpecular(vec4 color, vec4 specular) { return saturate(color + vec4(specular.rgb, 0.0)); }

// Fog factors, where 1 is no fog. When start is end, vertex fog covers everything...
float linearVertexFog(float d) {
    return fogRange.x == fogRange.y ? 0.0 : (fogRange.y - d) / (fogRange.y - fogRange.x);
}

// ...and table fog is a step.
float linearTableFog(float d) { return fogRange.x == fogRange.y ? float(d < fogRange.x) : linearVertexFog(d); }

float expFog(float d) { return exp(-d * fogRange.z); }

float exp2Fog(float d) { return exp(-(d * fogRange.z) * (d * fogRange.z)); }

float pixelW() { return 1.0 / pixelRHW(); }

// gl_FragCoord.z will not do, since depth that is not clipped may lie outside 0 to 1.
float pixelDepth(float depthTimesW) {
    float z = depthTimesW * gl_FragCoord.w;
    return z + fogDepthBias.x + fogDepthBias.y * max(abs(dFdx(z)), abs(dFdy(z)));
}

vec4 applyFog(vec4 color, float factor) {
    return vec4(fogColor.rgb + saturate(factor) * (color.rgb - fogColor.rgb), color.a);
}

// The alpha test compares whole numbers.
float alphaLevel(vec4 color) { return floor(saturate(color.a) * alphaTest.y + 0.5); }

// What fog sees of a pixel shader's colour.
vec4 inTargetRange(vec4 color) { return floatTarget ? color : saturate(color); }

// Direct3D counts rows from the top.
vec2 pixelPosition() {
    return floor(vec2(gl_FragCoord.x, flippedHeight == 0.0 ? gl_FragCoord.y : flippedHeight - gl_FragCoord.y));
}

float downwards() { return flippedHeight == 0.0 ? 1.0 : -1.0; }

bool outsideArea() {
    return any(lessThan(pixelPosition(), drawnArea.xy)) || any(greaterThanEqual(pixelPosition(), drawnArea.zw));
}

// Says whether any of four clip planes removes the pixel. Clipping the triangle itself would give it
// new corners, and so another depth than in a pass with other planes. A centre within 1/512 pixel
// of a cut counts as on it, and is kept if the cut is a left or a top edge.
bool cutAway(vec4 distances) {
    vec4 onScreen = distances * gl_FragCoord.w;
    vec4 right = dFdx(onScreen), down = dFdy(onScreen) * downwards();
    vec4 slope = max(abs(right), abs(down));
    vec4 inward = sign(mix(down, right, greaterThan(abs(right), slope / 4096.0)));
    return any(lessThan(onScreen + inward * slope / 512.0, vec4(0.0)));
}
