// Code generated from the Go constants and structs by go generate ./internal/generate/blocks. DO NOT EDIT.

const int TOP_DISABLE = 1;
const int TOP_SELECTARG1 = 2;
const int TOP_SELECTARG2 = 3;
const int TOP_MODULATE = 4;
const int TOP_MODULATE2X = 5;
const int TOP_MODULATE4X = 6;
const int TOP_ADD = 7;
const int TOP_ADDSIGNED = 8;
const int TOP_ADDSIGNED2X = 9;
const int TOP_SUBTRACT = 10;
const int TOP_ADDSMOOTH = 11;
const int TOP_BLENDDIFFUSEALPHA = 12;
const int TOP_BLENDTEXTUREALPHA = 13;
const int TOP_BLENDFACTORALPHA = 14;
const int TOP_BLENDTEXTUREALPHAPM = 15;
const int TOP_BLENDCURRENTALPHA = 16;
const int TOP_PREMODULATE = 17;
const int TOP_MODULATEALPHA_ADDCOLOR = 18;
const int TOP_MODULATECOLOR_ADDALPHA = 19;
const int TOP_MODULATEINVALPHA_ADDCOLOR = 20;
const int TOP_MODULATEINVCOLOR_ADDALPHA = 21;
const int TOP_BUMPENVMAP = 22;
const int TOP_BUMPENVMAPLUMINANCE = 23;
const int TOP_DOTPRODUCT3 = 24;
const int TOP_MULTIPLYADD = 25;
const int TOP_LERP = 26;

const int TA_DIFFUSE = 0;
const int TA_CURRENT = 1;
const int TA_TEXTURE = 2;
const int TA_TFACTOR = 3;
const int TA_SPECULAR = 4;
const int TA_TEMP = 5;
const int TA_CONSTANT = 6;

const int FOG_NONE = 0;
const int FOG_EXP = 1;
const int FOG_EXP2 = 2;
const int FOG_LINEAR = 3;

const int MCS_MATERIAL = 0;
const int MCS_COLOR1 = 1;
const int MCS_COLOR2 = 2;

const int TADDRESS_WRAP = 1;
const int TADDRESS_MIRROR = 2;
const int TADDRESS_CLAMP = 3;
const int TADDRESS_BORDER = 4;
const int TADDRESS_MIRRORONCE = 5;

const int TA_SELECTMASK = 15;
const int COMPLEMENTED = 16;
const int REPLICATED = 32;
const int PREMODULATED = 64;
const int IN_ORDER = 0;
const int COLOR_INDICES = 2;
const int VERTEX_COLOR = 2;
const int LIT_COLOR = 3;
const int PASS_THROUGH = 0;
const int FROM_NORMAL = 1;
const int FROM_POSITION = 2;
const int FROM_REFLECTION = 3;
const int NO_FOG = 0;
const int FOG_FROM_SPECULAR = 1;
const int FOG_FROM_RANGE = 3;
const int FOG_INTERPOLATED = 4;
const int FOG_FROM_DEPTH = 5;
const int MAX_ITERATIONS = 255;
const int MAX_EXECUTED = 262144;
const int PALETTE_ENTRY_TEXELS = 7;
const int DATA_WIDTH = 1024;

layout(std140) uniform Constants {
    mat4 projection;
    vec4 clipToPixels; // scale in xy and offset in zw: the viewport
    vec4 pixelsToTarget; // the same for the half pixel and the direction of y
    vec4 fogColor;
    vec3 fogRange; // start, end, density
    float culledWinding; // 1 for clockwise, -1 for counter-clockwise, 0 for neither
    vec3 pointSizes; // RS_POINTSIZE, least, greatest
    float viewportHeight;
    vec3 pointScales; // A, B, C
    float lastPixel;
    vec2 depthRange; // MinZ and MaxZ - MinZ
    vec2 alphaTest; // the reference, and the steps in which it counts
    vec2 lineDepthBias; // constant and slope, for wireframe
    vec2 fogDepthBias; // the same, for solid triangles
    float clipsDepth;
    float flippedHeight; // the target's height if gl_FragCoord.y grows up the picture, and otherwise 0
    bool floatTarget; // target 0 keeps colours outside 0 to 1
    float vertexDepthBias; // RS_DEPTHBIAS before the viewport, where the rasteriser cannot add it
    vec4 clipPlanes[6]; // the enabled ones
    vec4 stageConstant[8];
    vec4 bumpMatrix[8]; // M00, M01, M10, M11
    vec4 bumpLuminance[8]; // scale and offset
    vec4 drawnArea; // left, top, right and bottom, in pixels
};

struct Light {
    vec3 diffuse;
    float range;
    vec3 specular;
    float falloff;
    vec3 ambient;
    float cosInner;
    vec3 position;
    float cosOuter;
    vec3 direction;
    vec3 attenuation;
};

layout(std140) uniform Lights {
    vec4 ambientLight;
    Light lights[8]; // directional, then point, then spot
};

struct Operation {
    ivec3 args;
    int op;
};

struct StageSwitch {
    int generator;
    int location; // which of the eight attributes of coordinates it reads
    int size; // components of the source, and of the matrix's result or 0
    int count; // components of the source, and of the matrix's result or 0
    Operation color;
    Operation alpha;
    bool hasTexture;
    int divisor; // a component, or -1
    int bump; // the operation of the stage before, or 0
    bool toTemp;
};

layout(std140) uniform Switches {
    int storedWeights;
    int indexSource;
    bool tweensPosition;
    bool tweensNormal;
    bool hasNormal;
    bool normalizes;
    bool localViewer;
    bool addsSpecular;
    int diffuseMaterial;
    int ambientMaterial;
    int specularMaterial;
    int emissiveMaterial;
    int directionalEnd; // where the lights of this kind end
    int pointEnd; // where the lights of this kind end
    int spotEnd; // where the lights of this kind end
    int stageCount;
    int diffuseSource;
    int specularSource;
    int vertexFogSource;
    int pixelFogSource;
    int fogFormula;
    int alphaTestFunction;
    StageSwitch stageSwitches[8];
};

struct Sampling {
    float tieBreak; // see settled
    float mostProbes; // SAMP_MAXANISOTROPY
    float bias; // SAMP_MIPMAPLODBIAS
    float baseLevel; // the level of the texture that OpenGL has as level 0
};

layout(std140) uniform Samplings {
    Sampling samplings[21];
};

struct Filtering {
    vec4 border;
    ivec3 address;
    int lastLevel;
    bool magLinear;
    bool minLinear;
    bool mipLinear;
    bool decodesSRGB; // the palette's colours
};

layout(std140) uniform Filterings {
    Filtering filterings[21];
};

layout(std140) uniform TexturePalette {
    ivec4 paletteEntries[64]; // four D3DCOLORs each
};

layout(std140) uniform PixelConstants {
    ivec4 pixelConstants[256];
};

int recordPaletteAt(int at) { return drawTexel(at + 0).x; }
int recordMaterialAt(int at) { return drawTexel(at + 0).y; }
int recordTextureMatricesAt(int at) { return drawTexel(at + 0).z; }
float recordTweenFactor(int at) { return drawVector(at + 0).w; }
ivec4 recordLayers(int at) { return drawTexel(at + 1); }
int recordVertexLayers(int at) { return drawTexel(at + 2).x; }
int recordTextureFactor(int at) { return drawTexel(at + 2).y; }
int recordVertexConstantsAt(int at) { return drawTexel(at + 2).z; }
int recordPixelConstantsAt(int at) { return drawTexel(at + 2).w; }

mat4 entryWorldView(int at) { return drawMatrix(at + 0); }
mat3 entryNormal(int at) { return drawMatrix3(at + 4); }

vec4 storedDiffuse(int at) { return drawVector(at + 0); }
vec4 storedAmbient(int at) { return drawVector(at + 1); }
vec4 storedSpecular(int at) { return drawVector(at + 2); }
vec3 storedEmissive(int at) { return drawVector(at + 3).xyz; }
float storedPower(int at) { return drawVector(at + 3).w; }
