// Stands one instance of the tree on the ground, and bends it in the wind.
dcl_position  v0   // stream 0: the tree's mesh
dcl_normal    v1
dcl_color0    v2
dcl_texcoord1 v3   // stream 1: this tree's x, z and size, and its place in the wind's cycle
dcl_color1    v4   // and its tint

dcl_texcoord3 o4.xyz
dcl_color     o5

def c21, 6.283185, -3.141593, 0.04, 0   // from a cycle to an angle; how far the top sways

    mov onMap, ZERO
    mul onMap.xy, v3, LAND.x
    add onMap.xy, onMap, HALF
    texldl r2, onMap, HEIGHTS
    mov world.xz, v3.xxyy
    mad world.y, r2.x, LAND.y, LAND.z
    mov world.w, ONE

    add r2.x, v3.w, LAND.w
    frc r2.x, r2.x
    mad r2.x, r2.x, c21.x, c21.y
    sincos r3.xy, r2.x
    mul r2.x, v0.y, v0.y                  // the foot stays still
    mul r2.x, r2.x, c21.z
    mov r4, v0
    mad r4.x, r2.x, r3.y, r4.x
    mad world.xyz, r4, v3.z, world

    mov o4.xyz, v1
    mov r2, v4
    mul o5, v2, r2
