// What follows the cascade: specular, fog and the alpha test.

layout(location = 0) out vec4 outColor;

vec4 addSpecular(vec4 color, vec4 specular) { return saturate(color + vec4(specular.rgb, 0.0)); }

// Fog factors, where 1 is no fog. When start is end, vertex fog covers everything...
float linearVertexFog(float d) {
    return fogRange.x == fogRange.y ? 0.0 : (fogRange.y - d) / (fogRange.y - fogRange.x);
}

// ...and table fog is a step.
float linearTableFog(float d) { return fogRange.x == fogRange.y ? float(d < fogRange.x) : linearVertexFog(d); }

float expFog(float d) { return exp(-d * fogRange.z); }

float exp2Fog(float d) { return exp(-(d * fogRange.z) * (d * fogRange.z)); }

float pixelW() { return 1.0 / gl_FragCoord.w; }

// gl_FragCoord.z will not do, since depth that is not clipped may lie outside 0 to 1.
float pixelDepth(float depthTimesW) {
    float z = depthTimesW * gl_FragCoord.w;
    return z + fogDepthBias.x + fogDepthBias.y * max(abs(dFdx(z)), abs(dFdy(z)));
}

vec4 applyFog(vec4 color, float factor) {
    return vec4(fogColor.rgb + saturate(factor) * (color.rgb - fogColor.rgb), color.a);
}

// The alpha test compares whole numbers.
float alphaLevel(vec4 color) { return floor(color.a * alphaTest.y + 0.5); }
