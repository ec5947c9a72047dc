// Per-draw values in a buffer. Each vertex or instance knows where its draw's record starts,
// and the record where its matrices and material do, so draws share what did not change.

layout(location = 15) in int inRecord;

uniform samplerBuffer drawData;

vec4 drawVector(int at) { return texelFetch(drawData, at); }

mat4 drawMatrix(int at) {
    return mat4(drawVector(at), drawVector(at + 1), drawVector(at + 2), drawVector(at + 3));
}

// The starts of the palette, the material and the texture matrices.
ivec3 drawParts() { return ivec3(drawVector(inRecord).xyz); }

float tweenFactor() { return drawVector(inRecord).w; }

vec4 textureFactor() { return drawVector(inRecord + 1); }

// Which layers of their array textures stages 4n to 4n+3 read. See also settled.
vec4 textureLayers(int n) { return drawVector(inRecord + 2 + n); }

mat4 worldView(int index) { return drawMatrix(drawParts().x + 7 * index); }

// While clip planes are on, the world matrices run backwards from the start of the palette.
mat4 worldMatrix(int index) { return drawMatrix(drawParts().x - 4 - 4 * index); }

mat3 normalMatrix(int index) {
    int at = drawParts().x + 7 * index + 4;
    return mat3(drawVector(at).xyz, drawVector(at + 1).xyz, drawVector(at + 2).xyz);
}

vec4 materialDiffuse() { return drawVector(drawParts().y); }

vec4 materialAmbient() { return drawVector(drawParts().y + 1); }

vec4 materialSpecular() { return drawVector(drawParts().y + 2); }

vec4 materialEmissive() { return drawVector(drawParts().y + 3); }

// Emissive alpha has no meaning, so the power takes its place.
float materialPower() { return materialEmissive().a; }

mat4 textureMatrix(int stage) { return drawMatrix(drawParts().z + 4 * stage); }
