// Runs on each vertex that tessellation makes, and moves it out along its normal.
vs_2_0

#define TO_CLIP  c0   // a matrix
#define TO_WORLD c4   // a matrix
#define EYE      c8
#define RELIEF   c9   // the height of white, how far the steepest slope tilts the normal, how much is gilded

def c10, 2, -1, 0, 0

dcl_position v0
dcl_normal   v1
dcl_sample   v2       // the texel of DMAPSAMPLER: the uphill direction in rgb, and the height in alpha

    mul r1.x, v2.w, RELIEF.x
    mov r0, v0
    mad r0.xyz, v1, r1.x, r0
    m4x3 r2.xyz, r0, TO_WORLD
    mov r2.w, v0.w
    m4x4 oPos, r2, TO_CLIP

    mad r1.xyz, v2, c10.x, c10.y
    mad r1.xyz, r1, -RELIEF.y, v1
    m3x3 oT0.xyz, r1, TO_WORLD
    sub oT1.xyz, EYE, r2
    mul oT2, v2.w, RELIEF.z
