// Blends up to four matrices of a palette, and lights the vertex as the fixed pipeline would.
vs_1_1

#define VIEW_PROJECTION c0
#define LAST_BONE       c4   // 1 for the bone whose weight the vertices leave out, and 0 for the others
#define TO_LIGHT        c5
#define DIFFUSE         c6   // the material's colour under the light
#define AMBIENT         c7   // and what it has without it
// The palette starts at c9, with three registers to a matrix.

def c8, 0, 1, 3, 0

dcl_position     v0
dcl_blendweight  v1   // the weights that a vertex lacks read as 0
dcl_blendindices v2
dcl_normal       v3
dcl_texcoord     v4

    // r0 has the four weights: the last is what the others leave of 1.
    mov r0.xyz, v1
    mov r0.w, c8.x
    dp3 r1.x, r0, c8.y
    sub r1.x, c8.y, r1.x
    mad r0, LAST_BONE, r1.x, r0

    // r2 to r4 sum the weighted matrices.
    mul r1, v2, c8.z
    mov a0.x, r1.x
    mul r2, c[a0.x + 9], r0.x
    mul r3, c[a0.x + 10], r0.x
    mul r4, c[a0.x + 11], r0.x
    mov a0.x, r1.y
    mad r2, c[a0.x + 9], r0.y, r2
    mad r3, c[a0.x + 10], r0.y, r3
    mad r4, c[a0.x + 11], r0.y, r4
    mov a0.x, r1.z
    mad r2, c[a0.x + 9], r0.z, r2
    mad r3, c[a0.x + 10], r0.z, r3
    mad r4, c[a0.x + 11], r0.z, r4
    mov a0.x, r1.w
    mad r2, c[a0.x + 9], r0.w, r2
    mad r3, c[a0.x + 10], r0.w, r3
    mad r4, c[a0.x + 11], r0.w, r4

    m4x3 r0.xyz, v0, r2
    mov r0.w, c8.y
    m4x4 oPos, r0, VIEW_PROJECTION

    m3x3 r0.xyz, v3, r2
    dp3 r1.x, r0, r0
    rsq r1.x, r1.x
    dp3 r1.y, r0, TO_LIGHT
    mul r1.x, r1.x, r1.y
    max r1.x, r1.x, c8.x
    mul r0.xyz, DIFFUSE, r1.x
    add oD0.xyz, r0, AMBIENT
    mov oD0.w, DIFFUSE.w
    mov oT0.xy, v4
