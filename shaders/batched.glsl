// Per-draw values in one texture, which lets many draws be one. Package blocks describes its contents.

layout(location = 0) in int inRecord;

vec4 drawVector(int at) { return intBitsToFloat(drawTexel(at)); }

mat4 drawMatrix(int at) {
    return mat4(drawVector(at), drawVector(at + 1), drawVector(at + 2), drawVector(at + 3));
}

mat3 drawMatrix3(int at) { return mat3(drawVector(at).xyz, drawVector(at + 1).xyz, drawVector(at + 2).xyz); }

int paletteEntryAt(int index) { return recordPaletteAt(inRecord) + PALETTE_ENTRY_TEXELS * index; }

mat4 worldView(int index) { return entryWorldView(paletteEntryAt(index)); }

mat3 normalMatrix(int index) { return entryNormal(paletteEntryAt(index)); }

mat4 worldMatrix(int index) { return drawMatrix(recordPaletteAt(inRecord) - 4 * (index + 1)); }

mat4 textureMatrix(int stage) { return drawMatrix(recordTextureMatricesAt(inRecord) + 4 * stage); }

float tweenFactor() { return recordTweenFactor(inRecord); }

vec4 textureFactor() { return unpackColor(recordTextureFactor(inRecord)); }

vec4 materialDiffuse() { return storedDiffuse(recordMaterialAt(inRecord)); }

vec4 materialAmbient() { return storedAmbient(recordMaterialAt(inRecord)); }

vec4 materialSpecular() { return storedSpecular(recordMaterialAt(inRecord)); }

vec4 materialEmissive() { return vec4(storedEmissive(recordMaterialAt(inRecord)), 0.0); }

float materialPower() { return storedPower(recordMaterialAt(inRecord)); }

ivec4 vertexConstant(int n) { return drawTexel(recordVertexConstantsAt(inRecord) + n); }

// One of the four layers that an int holds.
float layerIn(int layers, int n) { return float((layers >> (8 * n)) & 0xff); }
