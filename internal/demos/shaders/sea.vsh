// The sea stays flat.
dcl_position v0

    mov world, v0
    mul onMap.xy, v0.xz, LAND.x
    add onMap.xy, onMap, HALF
