// The same shader as skin.vsh, in HLSL. "go generate" compiles it into skin.vso; that was done with vkd3d-compiler 2.1.

float4x4 viewProjection;
float4x3 palette[26];
float4 lastBone;  // 1 for the bone whose weight the vertices leave out, and 0 for the others
float3 toLight;
float4 diffuse;   // the material's colour under the light
float4 ambient;   // and what it has without it

struct Vertex {
    float4 position : POSITION;
    float3 weights : BLENDWEIGHT;
    float4 bones : BLENDINDICES;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

struct Lit {
    float4 position : POSITION;
    float4 color : COLOR0;
    float2 uv : TEXCOORD0;
};

Lit main(Vertex v)
{
    float4 weights = float4(v.weights, 0) + lastBone * (1 - dot(v.weights, 1));
    float3 position = 0;
    float3 normal = 0;
    [loop] for (int i = 0; i < 4; i++) {
        float4x3 bone = palette[(int)v.bones.x];
        position += weights.x * mul(v.position, bone);
        normal += weights.x * mul(v.normal, (float3x3)bone);
        // The next bone moves into x, since a vertex shader cannot index a vector.
        weights = weights.yzwx;
        v.bones = v.bones.yzwx;
    }

    Lit lit;
    lit.position = mul(float4(position, 1), viewProjection);
    lit.color.rgb = ambient.rgb + diffuse.rgb * max(dot(normalize(normal), toLight), 0);
    lit.color.a = diffuse.a;
    lit.uv = v.uv;
    return lit;
}
