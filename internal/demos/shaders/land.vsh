// Lifts a flat grid by the height map.
dcl_position v0

    mov world, v0
    mov onMap, ZERO                       // w is the mip level
    mul onMap.xy, v0.xz, LAND.x
    add onMap.xy, onMap, HALF
    texldl r2, onMap, HEIGHTS
    mad world.y, r2.x, LAND.y, LAND.z
