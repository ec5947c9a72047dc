// tint.pso is this file, compiled by vkd3d-compiler 2.1:
//   vkd3d-compiler -x hlsl -b d3dbc -p ps_2_0 -o tint.pso tint.hlsl

sampler2D picture;
float4 tint;
float brightness = 0.5;

float4 main(float2 uv : TEXCOORD0) : COLOR
{
    return tex2D(picture, uv) * tint * brightness;
}
