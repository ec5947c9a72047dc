// Per-draw values as plain uniforms. A matrix has D3DMATRIX's memory layout, untransposed.

uniform float uTweenFactor;

float tweenFactor() { return uTweenFactor; }

uniform vec4 uTextureFactor;

vec4 textureFactor() { return uTextureFactor; }

// World matrix times view, for each entry of the palette.
layout(std140) uniform Palette { mat4 uWorldView[256]; };

mat4 worldView(int index) { return uWorldView[index]; }

// The world matrices alone.
layout(std140) uniform Worlds { mat4 uWorld[256]; };

mat4 worldMatrix(int index) { return uWorld[index]; }

mat3 normalMatrix(int index) { return mat3(transpose(inverse(uWorldView[index]))); }

uniform vec4 uMaterialDiffuse;

vec4 materialDiffuse() { return uMaterialDiffuse; }

uniform vec4 uMaterialAmbient;

vec4 materialAmbient() { return uMaterialAmbient; }

uniform vec4 uMaterialSpecular;

vec4 materialSpecular() { return uMaterialSpecular; }

uniform vec4 uMaterialEmissive;

vec4 materialEmissive() { return uMaterialEmissive; }

uniform float uMaterialPower;

float materialPower() { return uMaterialPower; }

uniform mat4 uTextureMatrix[8];

mat4 textureMatrix(int stage) { return uTextureMatrix[stage]; }
