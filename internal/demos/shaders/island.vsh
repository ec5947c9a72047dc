// What the terrain demo's vertex shaders share. Each is put where the mark below is.
vs_3_0

#define TO_CLIP   c0   // a matrix: the camera's view and projection, or the sun's
#define TO_SHADOW c4   // a matrix: from the world to the shadow map's texels and depth
#define EYE       c8
#define LAND      c9   // 1 / the map's width, the height of white, the height of black, the wind's phase
#define HEIGHTS   s0   // VERTEXTEXTURESAMPLER0

#define world r0       // the vertex in the world
#define onMap r1       // where that is in the height map

def c20, 0, 0.5, 1, 0
#define ZERO c20.x
#define HALF c20.y
#define ONE  c20.z

dcl_2d HEIGHTS
dcl_position  o0
dcl_texcoord0 o1.xyz   // in the shadow map
dcl_texcoord1 o2.xyz   // towards the eye
dcl_texcoord2 o3.xy    // in the height map

// MAIN

    m4x4 o0, world, TO_CLIP
    m4x3 o1.xyz, world, TO_SHADOW
    sub o2.xyz, EYE, world
    mov o3.xy, onMap
